//! Reads and writes PNG files: sprite sheets, maps' images and screenshots.

use glam::IVec2;
use png::{ColorType, Transformations};

use super::{Color, Image};

impl Image {
    /// Reads any kind of PNG. `check` is given its size before it is decoded, and must refuse,
    /// with the reason, one that is too large.
    pub fn from_png(
        bytes: &[u8],
        check: &dyn Fn(IVec2) -> Result<(), String>,
    ) -> Result<Image, String> {
        let unreadable = |error| {
            let help = "help: save or export it again as a PNG";
            format!("cannot read it as a PNG picture: {error}\n{help}")
        };
        let mut decoder = png::Decoder::new(bytes);
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        let size = IVec2::from([width, height].map(|side| side.try_into().unwrap_or(i32::MAX)));
        check(size)?;
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut samples = vec![0; reader.output_buffer_size()];
        let pixels = match reader.next_frame(&mut samples).map_err(unreadable)?.color_type {
            ColorType::GrayscaleAlpha => {
                let grey = |&[grey, opacity]: &[u8; 2]| Color([grey, grey, grey, opacity]);
                samples.as_chunks().0.iter().map(grey).collect()
            }
            _ => samples.as_chunks().0.iter().copied().map(Color).collect(),
        };
        Ok(Image { size, pixels })
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let samples: Vec<u8> = self.pixels.iter().flat_map(|color| color.0).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x as u32, self.size.y as u32);
        encoder.set_color(ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut png| png.write_image_data(&samples));
        written.map(|()| bytes)
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;
    use png::BitDepth::{Eight, One, Sixteen};

    use super::*;

    fn read(bytes: &[u8]) -> Result<Image, String> {
        Image::from_png(bytes, &|_| Ok(()))
    }

    #[test]
    fn every_kind_of_png_gives_the_same_image() {
        let grey = Color([9, 9, 9, 255]);
        for (color, depth, samples, clear) in [
            (ColorType::Rgba, Eight, &[9, 9, 9, 255, 0, 0, 0, 0][..], &[][..]),
            (ColorType::Rgb, Eight, &[9, 9, 9, 0, 0, 0], &[0; 6]),
            (ColorType::Indexed, One, &[0b1000_0000], &[0]),
            (ColorType::Grayscale, Sixteen, &[9, 9, 0, 0], &[0; 2]),
            (ColorType::GrayscaleAlpha, Eight, &[9, 255, 0, 0], &[]),
        ] {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == ColorType::Indexed {
                encoder.set_palette(&[0, 0, 0, 9, 9, 9]);
            }
            if !clear.is_empty() {
                encoder.set_trns(clear);
            }
            encoder.write_header().unwrap().write_image_data(samples).unwrap();
            assert_eq!(read(&bytes).unwrap().pixels, [grey, Color::CLEAR], "{color:?}");
        }
    }

    #[test]
    fn a_png_that_is_cut_short_is_an_error() {
        let image = Image::from_fn(ivec2(9, 9), |at| Color::from_index((at.x * at.y) as u8));
        let bytes = image.to_png().unwrap();
        assert_eq!(read(&bytes).unwrap(), image);
        // The last bytes are checksums and the end marker, which the pixels do not need.
        for length in 0..bytes.len() - 24 {
            let error = read(&bytes[..length]).unwrap_err();
            assert!(error.starts_with("cannot read it as a PNG"), "{error}");
        }
    }
}
