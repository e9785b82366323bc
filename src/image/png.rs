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
        // The decoder's own messages name its internal types.
        let unreadable = |_| {
            let help = "help: save or export it again as a PNG";
            format!("cannot read it as a PNG picture: it is damaged, cut short or no PNG\n{help}")
        };
        let bytes = pixel_chunks(bytes);
        let mut decoder = png::Decoder::new(&bytes[..]);
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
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

/// A PNG file with only the chunks that make its pixels. Some programs repeat or misplace the
/// others, which viewers overlook and the `png` crate refuses.
fn pixel_chunks(file: &[u8]) -> Vec<u8> {
    const SIGNATURE_BYTES: usize = 8;
    /// A chunk's length, name and checksum.
    const FRAME_BYTES: usize = 12;
    /// Where the header has the colour type, and the bit of it that means an alpha channel.
    const COLOR_TYPE_AT: usize = 25;
    const HAS_ALPHA: u8 = 4;
    let (signature, mut rest) = file.split_at(SIGNATURE_BYTES.min(file.len()));
    let mut kept = signature.to_vec();
    let mut wants_transparency = file.get(COLOR_TYPE_AT).is_some_and(|it| it & HAS_ALPHA == 0);
    while let Some(&[a, b, c, d, ref name @ ..]) = rest.first_chunk::<8>() {
        let length = (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(FRAME_BYTES);
        let (chunk, after) = rest.split_at(length.min(rest.len()));
        let is_kept = match name {
            b"IHDR" | b"PLTE" | b"IDAT" | b"IEND" => true,
            b"tRNS" => std::mem::take(&mut wants_transparency),
            _ => false,
        };
        if is_kept {
            kept.extend(chunk);
        }
        rest = after;
    }
    kept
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
    fn repeated_and_needless_chunks_are_overlooked() {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(ColorType::Rgba);
        let mut writer = encoder.write_header().unwrap();
        for name in [png::chunk::pHYs, png::chunk::pHYs, png::chunk::tRNS] {
            writer.write_chunk(name, &[0; 9]).unwrap();
        }
        writer.write_image_data(&[1, 2, 3, 4]).unwrap();
        drop(writer);
        assert_eq!(read(&bytes).unwrap().pixels, [Color([1, 2, 3, 4])]);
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
