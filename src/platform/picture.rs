//! A picture in full colour, and its PNG file.

use std::path::Path;

use glam::{IVec2, ivec2};
use png::{ColorType, Transformations};

use super::ink::Ink;
use super::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub size: IVec2,
    /// Row by row.
    pub pixels: Vec<Ink>,
}

impl Picture {
    /// A picture of the colours that `ink` gives for each place.
    pub fn from_fn(size: IVec2, ink: impl Fn(IVec2) -> Ink) -> Picture {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        Picture { size, pixels: places.map(ink).collect() }
    }

    #[inline]
    pub fn pixel(&self, at: IVec2) -> Ink {
        self.pixels.get((at.y * self.size.x + at.x) as usize).copied().unwrap_or(Ink::CLEAR)
    }

    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|ink| ink.is_clear())
    }

    /// Reads any kind of PNG. `check` is given its size before it is unpacked, and must refuse,
    /// with the reason, one that is too large.
    pub fn from_png(
        path: &Path,
        bytes: &[u8],
        check: &dyn Fn(IVec2) -> Result<(), String>,
    ) -> Result<Picture> {
        let unreadable = |error| {
            let help = "help: save or export it again as a PNG";
            Error::refused(path, format!("cannot read it as a PNG picture: {error}\n{help}"))
        };
        let mut decoder = png::Decoder::new(bytes);
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        let size = IVec2::from([width, height].map(|side| side.try_into().unwrap_or(i32::MAX)));
        check(size).map_err(|reason| Error::refused(path, reason))?;
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut samples = vec![0; reader.output_buffer_size()];
        let pixels = match reader.next_frame(&mut samples).map_err(unreadable)?.color_type {
            ColorType::GrayscaleAlpha => {
                let grey = |&[grey, opacity]: &[u8; 2]| Ink([grey, grey, grey, opacity]);
                samples.as_chunks().0.iter().map(grey).collect()
            }
            _ => samples.as_chunks().0.iter().copied().map(Ink).collect(),
        };
        Ok(Picture { size, pixels })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let samples: Vec<u8> = self.pixels.iter().flat_map(|ink| ink.0).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x as u32, self.size.y as u32);
        encoder.set_color(ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut png| png.write_image_data(&samples));
        written.map(|()| bytes).map_err(|error| Error::Picture("png", error.into()))
    }
}

#[cfg(test)]
mod tests {
    use png::BitDepth::{Eight, One, Sixteen};

    use super::*;

    fn read(bytes: &[u8]) -> Result<Picture> {
        Picture::from_png(Path::new("a.png"), bytes, &|_| Ok(()))
    }

    #[test]
    fn every_kind_of_png_gives_the_same_picture() {
        let grey = Ink([9, 9, 9, 255]);
        for (colour, depth, samples, clear) in [
            (ColorType::Rgba, Eight, &[9, 9, 9, 255, 0, 0, 0, 0][..], &[][..]),
            (ColorType::Rgb, Eight, &[9, 9, 9, 0, 0, 0], &[0; 6]),
            (ColorType::Indexed, One, &[0b1000_0000], &[0]),
            (ColorType::Grayscale, Sixteen, &[9, 9, 0, 0], &[0; 2]),
            (ColorType::GrayscaleAlpha, Eight, &[9, 255, 0, 0], &[]),
        ] {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
            encoder.set_color(colour);
            encoder.set_depth(depth);
            if colour == ColorType::Indexed {
                encoder.set_palette(&[0, 0, 0, 9, 9, 9]);
            }
            if !clear.is_empty() {
                encoder.set_trns(clear);
            }
            encoder.write_header().unwrap().write_image_data(samples).unwrap();
            assert_eq!(read(&bytes).unwrap().pixels, [grey, Ink::CLEAR], "{colour:?}");
        }
    }

    #[test]
    fn a_png_that_is_cut_short_is_an_error_that_names_the_file() {
        let picture = Picture::from_fn(ivec2(9, 9), |at| Ink::from_index((at.x * at.y) as u8));
        let bytes = picture.to_png().unwrap();
        assert_eq!(read(&bytes).unwrap(), picture);
        for length in 0..bytes.len() - 24 {
            let error = read(&bytes[..length]).unwrap_err().to_string();
            assert!(error.starts_with("a.png: cannot read it as a PNG"), "{error}");
        }
    }
}
