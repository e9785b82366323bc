//! Opens and caches the images that a Tiled map or an LDtk level refers to, when a level is loaded,
//! and enforces the limits on them. Messages to users call them pictures.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;

use super::file_cache::{CacheStamp, FileCache};
use crate::platform::files::MAX_FILE_BYTES;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result};
use snap8::image::Image;

/// The most pixels of one image, across or down.
const MAX_SIDE: i32 = 16_384;
/// The most pixels of one image, and of all of a level's. A pixel takes four bytes.
const MAX_PIXELS: i64 = 4096 * 4096;
const MAX_TOTAL_PIXELS: i64 = 2 * MAX_PIXELS;
const MAX_FILES: usize = 1024;

thread_local! {
    /// Decoded images, each with the length of its file.
    static IMAGES: RefCell<FileCache<(Arc<Image>, usize)>> = const { RefCell::new(FileCache::new()) };
}

/// Reads the images of one level.
#[derive(Default)]
pub struct MapImages {
    /// Every file that was asked for, found or not, so that each can be watched for changes.
    pub tried: Vec<PathBuf>,
    /// The totals so far: decoded pixels, and bytes of files.
    pixels: i64,
    bytes: usize,
}

impl MapImages {
    /// The image at `path`. One that is cached counts towards the limits like any other.
    pub fn read(&mut self, root: &FileRoot, path: &Path) -> Result<Arc<Image>> {
        self.tried.push(path.into());
        let (version, refuse) = (CacheStamp::of(root, path), |why| Error::refused(path, why));
        let image = match IMAGES.with_borrow_mut(|cache| cache.get(path, &version)) {
            Some((image, file_bytes)) => {
                self.count_file(file_bytes).and(self.check_size(image.size)).map_err(refuse)?;
                image
            }
            None => {
                let bytes = root.read_referenced(path).map_err(refuse)?;
                self.count_file(bytes.len()).map_err(refuse)?;
                #[cfg(feature = "import")]
                let decode = Image::from_file;
                #[cfg(not(feature = "import"))]
                let decode = Image::from_png;
                let image = decode(&bytes, &|size| self.check_size(size))
                    .map_err(|why| Error::refused(path, why))?;
                let memory = size_of_val(&image.pixels[..]);
                let image = Arc::new(image);
                let entry = (image.clone(), bytes.len());
                IMAGES.with_borrow_mut(|cache| cache.insert(path, version, entry, memory));
                image
            }
        };
        self.pixels += image.size.as_i64vec2().element_product();
        Ok(image)
    }

    fn count_file(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.tried.len() > MAX_FILES || self.bytes > MAX_FILE_BYTES {
            let limits = format!("{MAX_FILES} files or {} MiB", MAX_FILE_BYTES >> 20);
            return Err(format!("it takes the pictures past {limits}"));
        }
        Ok(())
    }

    fn check_size(&self, size: IVec2) -> Result<(), String> {
        let (IVec2 { x, y }, pixels) = (size, size.as_i64vec2().element_product());
        if size.max_element() > MAX_SIDE || pixels > MAX_PIXELS {
            let limit = format!("{MAX_PIXELS} pixels, and {MAX_SIDE} on a side");
            Err(format!("it is {x} x {y}, and the limit for a picture is {limit}"))
        } else if self.pixels + pixels > MAX_TOTAL_PIXELS {
            Err(format!("it takes the pictures past the limit of {MAX_TOTAL_PIXELS} pixels in all"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::content::source::{LevelSource, LoadedLevel};
    use snap8::image::Color;

    fn png(size: IVec2) -> Vec<u8> {
        Image::from_fn(size, |_| Color::Red).to_png().unwrap()
    }

    /// A map whose one image is `art/tile.png`, and the files that loading it asked for.
    fn load(picture: Option<Vec<u8>>) -> (LoadedLevel, Vec<PathBuf>) {
        let map = "<map width='1' height='2' tilewidth='8' tileheight='8'>
            <tileset tilewidth='8' tileheight='8'><image source='tile.png'/></tileset>
            <layer name='ground'><data encoding='csv'>0,1</data></layer></map>";
        let files = [("art/map.tmx", Some(map.into())), ("art/tile.png", picture)];
        let files = files.into_iter().filter_map(|(name, bytes)| Some((name.into(), bytes?)));
        let (root, mut tried) = (FileRoot::Memory(Arc::new(files.collect())), Vec::new());
        let source = LevelSource { path: "art/map.tmx".into(), root, ..LevelSource::default() };
        (source.load(&mut tried).unwrap(), tried)
    }

    #[test]
    #[cfg(feature = "import")]
    fn an_image_that_cannot_be_used_is_still_watched_and_the_level_opens_without_it() {
        let (good, tried) = load(Some(png(ivec2(8, 8))));
        assert!(good.map_art.is_some() && good.art_error.is_none());
        assert!(tried.contains(&"art/tile.png".into()));
        for (picture, why) in [
            (None, "there is no such file"),
            (Some(b"\xFF\xD8\xFF\xE0 a JPEG".to_vec()), "cannot read this JPEG"),
            (Some(png(ivec2(16_385, 1))), "it is 16385 x 1, and the limit"),
        ] {
            let (loaded, asked) = load(picture);
            let error = loaded.art_error.unwrap();
            assert!(error.contains("tile.png: ") && error.contains(why), "{error}");
            assert_eq!((&loaded.level, &asked), (&good.level, &tried));
            assert!(loaded.map_art.is_none());
        }
    }

    #[test]
    fn the_limits_are_on_each_image_and_on_all_of_them() {
        let mut images = MapImages::default();
        assert!(
            images.check_size(ivec2(4096, 4096)).is_ok()
                && images.check_size(ivec2(4097, 4096)).is_err()
        );
        images.pixels = MAX_TOTAL_PIXELS - 64;
        let root = FileRoot::Memory(Arc::new([("a.png".into(), png(ivec2(8, 8)))].into()));
        assert!(images.read(&root, Path::new("a.png")).is_ok());
        let error = images.read(&root, Path::new("a.png")).err().unwrap().to_string();
        assert!(error.contains("pixels in all"), "{error}");
    }
}
