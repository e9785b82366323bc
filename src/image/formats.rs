//! Reads the picture files that map editors accept: PNG, JPEG, GIF, BMP and Aseprite. Of an
//! animation it reads the first frame.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::{Rgb888, RgbColor};
use glam::{IVec2, ivec2};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Color, Image};

/// Given a picture's size before it is decoded, it refuses one that is too large, with the reason.
type SizeCheck<'a> = &'a dyn Fn(IVec2) -> Result<(), String>;

impl Image {
    /// Reads a picture in any of the formats, which it tells by the file's first bytes.
    pub fn from_file(bytes: &[u8], check: SizeCheck) -> Result<Image, String> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Image::from_png(bytes, check),
            [0xFF, 0xD8, ..] => read_jpeg(bytes, check),
            [b'G', b'I', b'F', ..] => read_gif(bytes, check),
            [_, _, _, _, 0xE0, 0xA5, ..] => read_aseprite(bytes, check),
            [b'B', b'M', ..] => read_bmp(bytes, check),
            _ => Err("it is no PNG, JPEG, GIF, BMP or Aseprite picture".into()),
        }
    }
}

/// The error for a file that its decoder refuses. The decoders' own messages are for programmers.
fn unreadable(format: &str) -> String {
    format!("cannot read this {format} picture\nhelp: save or export it again as a PNG")
}

fn checked_size((width, height): (usize, usize), check: SizeCheck) -> Result<IVec2, String> {
    let size = IVec2::from([width, height].map(|side| side.try_into().unwrap_or(i32::MAX)));
    if size.min_element() == 0 {
        return Err("the picture is empty".into());
    }
    check(size).map(|()| size)
}

/// The image whose pixels are grey, RGB or RGBA `samples`.
fn from_samples(size: IVec2, samples: &[u8]) -> Option<Image> {
    let channels = (samples.len() / size.element_product() as usize).max(1);
    let pixels = samples.chunks(channels).map(|pixel| match *pixel {
        [grey] => Some(Color([grey, grey, grey, u8::MAX])),
        [red, green, blue] => Some(Color([red, green, blue, u8::MAX])),
        _ => pixel.try_into().ok().map(Color),
    });
    let pixels: Vec<_> = pixels.collect::<Option<_>>()?;
    (pixels.len() == size.element_product() as usize).then_some(Image { size, pixels })
}

fn read_jpeg(bytes: &[u8], check: SizeCheck) -> Result<Image, String> {
    let error = || unreadable("JPEG");
    // The limit on size is left to `check`.
    let side = u16::MAX.into();
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|_| error())?;
    let size = checked_size(decoder.dimensions().ok_or_else(error)?, check)?;
    from_samples(size, &decoder.decode().map_err(|_| error())?).ok_or_else(error)
}

/// Any alpha channel is ignored.
fn read_bmp(bytes: &[u8], check: SizeCheck) -> Result<Image, String> {
    let bmp = tinybmp::Bmp::<Rgb888>::from_slice(bytes).map_err(|_| unreadable("BMP"))?;
    let size = bmp.as_raw().header().image_size;
    let size = checked_size((size.width as usize, size.height as usize), check)?;
    let mut image = Image::filled(size, Color::CLEAR);
    for Pixel(at, color) in bmp.pixels().take(image.pixels.len()) {
        if (0..size.x).contains(&at.x) && (0..size.y).contains(&at.y) {
            image.pixels[(at.y * size.x + at.x) as usize] =
                Color([color.r(), color.g(), color.b(), u8::MAX]);
        }
    }
    Ok(image)
}

fn read_gif(bytes: &[u8], check: SizeCheck) -> Result<Image, String> {
    let error = || unreadable("GIF");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(|_| error())?;
    let size = checked_size((decoder.width().into(), decoder.height().into()), check)?;
    // A frame may cover only a part of the picture.
    let frame = decoder.next_frame_info().ok().flatten().ok_or_else(error)?;
    let corner = ivec2(frame.left.into(), frame.top.into());
    let frame_size = checked_size((frame.width.into(), frame.height.into()), check)?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(|_| error())?;
    let frame = from_samples(frame_size, &samples).ok_or_else(error)?;
    Ok(Image::from_fn(size, |at| {
        match (0..frame_size.x).contains(&(at.x - corner.x))
            && (0..frame_size.y).contains(&(at.y - corner.y))
        {
            true => frame.pixel(at - corner),
            false => Color::CLEAR,
        }
    }))
}

/// Reads the visible layers, blended. A *cel* is one layer's image in one frame.
///
/// The crate trusts its input, and would panic on what is checked here before each call to it.
fn read_aseprite(bytes: &[u8], check: SizeCheck) -> Result<Image, String> {
    /// The most layers times frames, for each of which the crate keeps a slot.
    const MAX_CELS: usize = 1 << 20;
    /// The most pixels in all the cels of the first frame.
    const MAX_CEL_PIXELS: i64 = 1 << 26;
    let error = || unreadable("Aseprite");
    let raw = parse_raw_file(bytes).map_err(|_| error())?;
    let size = checked_size((raw.header.width.into(), raw.header.height.into()), check)?;
    let chunks = || raw.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks().filter(|chunk| matches!(chunk, Chunk::Layer(_))).count();
    let is_damaged = |chunk: &Chunk| match chunk {
        Chunk::Cel(cel) => usize::from(cel.layer_index) >= layers,
        Chunk::Layer(layer) => matches!(layer.blend_mode, BlendMode::Unknown(_)),
        _ => false,
    };
    if layers.saturating_mul(raw.frames.len()) > MAX_CELS || chunks().any(is_damaged) {
        return Err(error());
    }
    let (file, mut cel_pixels) = (AsepriteFile::load(bytes).map_err(|_| error())?, 0);
    for cel in &file.frames.first().ok_or_else(error)?.cels {
        let pixels = checked_size((cel.size.0.into(), cel.size.1.into()), check)?.element_product();
        let (image, mut samples) = (&file.images[cel.image_index], vec![0; 4 * pixels as usize]);
        let is_raw_rgba = !image.compressed && raw.header.color_depth == ColorDepth::Rgba;
        cel_pixels += i64::from(pixels);
        if cel_pixels > MAX_CEL_PIXELS || is_raw_rgba && image.data.len() != samples.len() {
            return Err(error());
        }
        file.load_image(cel.image_index, &mut samples).map_err(|_| error())?;
    }
    let mut samples = vec![0; 4 * size.element_product() as usize];
    file.render_frame(0, &mut samples, &LayerSelection::Visible).map_err(|_| error())?;
    from_samples(size, &samples).ok_or_else(error)
}
