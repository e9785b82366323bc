//! The pictures that a map refers to, and the limits on them.

use std::path::{Path, PathBuf};

use glam::IVec2;

use super::files::MAX_FILE_BYTES;
use super::ink::Rgba;
use super::picture::Picture;
use super::root::Root;
use super::{Error, Result};

/// The most pixels of one picture, across or down.
const MAX_SIDE: i32 = 16_384;
/// The most pixels of one picture, and of all of a level's. A pixel takes four bytes.
const MAX_PIXELS: i64 = 4096 * 4096;
const MAX_TOTAL: i64 = 2 * MAX_PIXELS;
const MAX_FILES: usize = 1024;

/// Reads the pictures of one level.
#[derive(Default)]
pub struct MapPictures {
    /// Every file that was asked for, found or not.
    pub tried: Vec<PathBuf>,
    pixels: i64,
    bytes: usize,
}

impl MapPictures {
    /// The size and the pixels of the picture at `path`.
    pub fn read(&mut self, root: &Root, path: &Path) -> Result<(IVec2, Vec<Rgba>)> {
        self.tried.push(path.into());
        let bytes = root.read_referenced(path).map_err(|why| Error::refused(path, why))?;
        self.bytes += bytes.len();
        if self.tried.len() > MAX_FILES || self.bytes > MAX_FILE_BYTES {
            let limits = format!("{MAX_FILES} files or {} MiB", MAX_FILE_BYTES >> 20);
            return Err(Error::refused(path, format!("it takes the pictures past {limits}")));
        }
        let Picture { size, pixels } = Picture::from_png(path, &bytes, &|size| self.check(size))?;
        self.pixels += pixels.len() as i64;
        Ok((size, pixels.into_iter().map(|ink| ink.0).collect()))
    }

    fn check(&self, size: IVec2) -> Result<(), String> {
        let (IVec2 { x, y }, pixels) = (size, size.as_i64vec2().element_product());
        if size.max_element() > MAX_SIDE || pixels > MAX_PIXELS {
            let limit = format!("{MAX_PIXELS} pixels, and {MAX_SIDE} on a side");
            Err(format!("it is {x} x {y}, and the limit for a picture is {limit}"))
        } else if self.pixels + pixels > MAX_TOTAL {
            Err(format!("it takes the pictures past the limit of {MAX_TOTAL} pixels in all"))
        } else {
            Ok(())
        }
    }
}
