//! Puts a finished frame in the window, for the main loop. Nothing else talks to the graphics card.
//!
//! The *picture*, the game's own view, is small and is uploaded whole. The *framebuffer* lies over
//! it, for text and the *tools* (the overlay, the lab and the editor). It covers the
//! window, and under software OpenGL most of a frame's cost is in the pixels that are uploaded and
//! drawn. So it is cut into vertical strips, and each row of a strip is hashed. Only rows whose
//! hash changed are uploaded, and only the parts that are not transparent are drawn.

use std::ops::Range;

use glam::{IVec2, Vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, date};
use macroquad::prelude as mq;

use super::frame::with_layers;
use super::{Color, Image, Rect, begin_frame, hash_pixels, text_scale};
use crate::platform::print_message;

const STRIP_WIDTH: usize = 256;
/// Each rectangle that is uploaded or drawn has a fixed cost, so rows are merged into one for as
/// long as that adds no more than this many pixels.
const MAX_WASTED_PIXELS: i32 = 1000;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying highp vec2 uv;
void main() { gl_Position = Projection * vec4(position, 1); uv = texcoord; }";

/// A material that draws a texture with `blend`, or with none as if the texture were opaque.
fn material(blend: Option<BlendState>) -> Option<mq::Material> {
    let opacity = if blend.is_some() { "pixel.a" } else { "1" };
    let fragment = &format!(
        "#version 100
varying highp vec2 uv;
uniform sampler2D Texture;
void main() {{ highp vec4 pixel = texture2D(Texture, uv); gl_FragColor = vec4(pixel.rgb, {opacity}); }}"
    );
    let pipeline_params = mq::PipelineParams { color_blend: blend, ..Default::default() };
    let params = mq::MaterialParams { pipeline_params, ..Default::default() };
    mq::load_material(mq::ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment }, params).ok()
}

/// The monitor's pixels to one of the page's or the desktop's. A desktop's scale is rounded up,
/// unless the window would then be too small for the tools.
fn pixel_ratio(window: IVec2) -> f32 {
    // miniquad asks a browser only once, and zooming the page changes the answer.
    #[cfg(target_arch = "wasm32")]
    if let Ok(ratio) = crate::platform::bridge::request("pixelRatio", "").parse() {
        return ratio;
    }
    /// In points: room for all of the editor's buttons, and for the overlay beside a large picture.
    const TOOLS_MIN_SIZE: IVec2 = IVec2::new(760, 420);
    let tools_fit = window.cmpge(TOOLS_MIN_SIZE * desktop_scale()).all();
    if tools_fit { desktop_scale() as f32 } else { dpi_scale().floor() }
}

/// The desktop's scale as a whole number, since the tools' font is a bitmap. It is rounded up
/// unless it is within 0.2 of the number below: 110% gives 1, and 125% to 200% give 2.
pub fn desktop_scale() -> i32 {
    ((dpi_scale() - 0.2).ceil() as i32).max(1)
}

pub struct Presenter {
    /// For the lowest layer. Software OpenGL is faster when it need not blend.
    opaque_material: Option<mq::Material>,
    blended_material: Option<mq::Material>,
    picture: mq::Texture2D,
    framebuffer: mq::Texture2D,
    /// For each strip, what the `framebuffer` texture holds in each of its rows.
    strips: Vec<Vec<Row>>,
    /// When this frame began, in seconds.
    began: f64,
    /// With `SNAP8_FRAME_TIMES` set, the milliseconds that the game itself takes for each frame go
    /// to standard error, for `benches/window`.
    prints_frame_times: bool,
}

/// One row of a strip. Columns are counted from the left of the window.
#[derive(Clone, Default)]
struct Row {
    hash: Option<u64>,
    /// The columns to upload in this frame: all of the row's, or none.
    dirty: Range<usize>,
    /// From the first column that is not transparent to the last.
    visible: Range<usize>,
}

impl Row {
    /// Takes in this frame's `pixels`, of which the first is in column `left`.
    fn update(&mut self, pixels: &[Color], left: usize) {
        let hash = Some(hash_pixels(pixels));
        self.dirty = 0..0;
        if self.hash != hash {
            let is_visible = |pixel: &Color| !pixel.is_clear();
            let end = pixels.iter().rposition(is_visible).map_or(0, |last| last + 1);
            let start = pixels[..end].iter().position(is_visible).unwrap_or(0);
            *self =
                Row { hash, dirty: left..left + pixels.len(), visible: left + start..left + end };
        }
    }
}

impl Presenter {
    pub fn new() -> Presenter {
        let one_minus_alpha = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let premultiplied = BlendState::new(Equation::Add, BlendFactor::One, one_minus_alpha);
        Presenter {
            opaque_material: material(None),
            blended_material: material(Some(premultiplied)),
            picture: blank_texture(IVec2::ONE),
            framebuffer: blank_texture(IVec2::ONE),
            strips: Vec::new(),
            began: 0.0,
            prints_frame_times: std::env::var_os("SNAP8_FRAME_TIMES").is_some(),
        }
    }

    /// Begins a frame of the window's size.
    pub fn begin(&mut self) {
        self.began = date::now();
        let window = Vec2::from(screen_size()).as_ivec2();
        begin_frame(window, pixel_ratio(window));
    }

    pub fn present(&mut self) {
        with_layers(|[picture, framebuffer]| {
            let picture = picture.map(|layer| {
                let whole = Rect { pos: IVec2::ZERO, size: layer.image.size };
                (whole, copy_for_upload(layer.image, whole), layer.area)
            });
            let changes = framebuffer.map(|layer| self.changed_parts(layer.image));
            if self.prints_frame_times {
                print_message(format!("frame: {:.3}", (date::now() - self.began) * 1e3));
            }

            self.opaque_material.iter().for_each(mq::gl_use_material);
            if let Some((whole, pixels, area)) = picture {
                if self.picture.size() != whole.size.as_vec2() {
                    self.picture = blank_texture(whole.size);
                }
                self.picture.update(&pixels);
                draw(&self.picture, whole, area);
                self.blended_material.iter().for_each(mq::gl_use_material);
            }
            if let Some(changes) = changes {
                for (Rect { pos, size }, pixels) in changes {
                    self.framebuffer.update_part(&pixels, pos.x, pos.y, size.x, size.y);
                }
                for rows in &self.strips {
                    for part in merge_rows(rows, |row| &row.visible) {
                        let [pos, size] = [part.pos, part.size].map(|points| points * text_scale());
                        draw(&self.framebuffer, part, Rect { pos, size });
                    }
                }
            }
        });
    }

    /// The parts of `framebuffer` that differ from its texture, with their pixels.
    fn changed_parts(&mut self, framebuffer: &Image) -> Vec<(Rect, mq::Image)> {
        let [width, height] = framebuffer.size.to_array().map(|side| side as usize);
        if self.strips.is_empty() || self.framebuffer.size() != framebuffer.size.as_vec2() {
            self.framebuffer = blank_texture(framebuffer.size);
            self.strips = vec![vec![Row::default(); height]; width.div_ceil(STRIP_WIDTH)];
        }
        for (y, line) in framebuffer.pixels.chunks(width).enumerate() {
            for (strip, pixels) in line.chunks(STRIP_WIDTH).enumerate() {
                self.strips[strip][y].update(pixels, strip * STRIP_WIDTH);
            }
        }
        let parts = self.strips.iter().flat_map(|rows| merge_rows(rows, |row| &row.dirty));
        parts.map(|part| (part, copy_for_upload(framebuffer, part))).collect()
    }
}

fn copy_for_upload(image: &Image, Rect { pos, size }: Rect) -> mq::Image {
    let mut pixels = Vec::with_capacity(size.element_product() as usize);
    for y in pos.y..pos.y + size.y {
        let row = &image.pixels[(y * image.size.x + pos.x) as usize..][..size.x as usize];
        pixels.extend(row.iter().map(|color| color.0));
    }
    mq::Image { bytes: pixels.into_flattened(), width: size.x as u16, height: size.y as u16 }
}

fn blank_texture(size: IVec2) -> mq::Texture2D {
    let bytes = vec![0; 4 * size.element_product() as usize];
    let texture = mq::Texture2D::from_rgba8(size.x as u16, size.y as u16, &bytes);
    texture.set_filter(mq::FilterMode::Nearest);
    texture
}

/// Draws a `part` of a texture so that it fills an area of the window.
fn draw(texture: &mq::Texture2D, part: Rect, area: Rect) {
    let source =
        mq::Rect::new(part.pos.x as _, part.pos.y as _, part.size.x as _, part.size.y as _);
    let [pos, size] = [area.pos, area.size].map(|length| length.as_vec2() / dpi_scale());
    let params =
        mq::DrawTextureParams { source: Some(source), dest_size: Some(size), ..Default::default() };
    mq::draw_texture_ex(texture, pos.x, pos.y, mq::WHITE, params);
}

/// A few rectangles that between them cover the given `columns` of each row of a strip.
fn merge_rows(rows: &[Row], columns: fn(&Row) -> &Range<usize>) -> Vec<Rect> {
    let mut areas: Vec<Rect> = Vec::new();
    // How many pixels of the last rectangle need covering.
    let mut needed = 0;
    for (columns, y) in rows.iter().map(columns).zip(0..).filter(|row| !row.0.is_empty()) {
        let row = Rect::new(columns.start as i32, y, columns.len() as i32, 1);
        needed += row.size.x;
        if let Some(area) = areas.last_mut() {
            let pos = area.pos.min(row.pos);
            let size = area.end().max(row.end()) - pos;
            if size.element_product() - needed <= MAX_WASTED_PIXELS {
                *area = Rect { pos, size };
                continue;
            }
        }
        areas.push(row);
        needed = row.size.x;
    }
    areas
}

#[test]
fn only_the_rows_that_changed_are_uploaded_and_only_visible_parts_drawn() {
    let (mut rows, mut pixels) = (vec![Row::default(); 100], [[Color::CLEAR; STRIP_WIDTH]; 100]);
    let mut show = |pixels: &[[Color; STRIP_WIDTH]]| {
        rows.iter_mut().zip(pixels).for_each(|(row, pixels)| row.update(pixels, STRIP_WIDTH));
        (merge_rows(&rows, |row| &row.dirty), merge_rows(&rows, |row| &row.visible))
    };
    let whole = |y, height| Rect::new(256, y, 256, height);
    assert_eq!(show(&pixels), (vec![whole(0, 100)], vec![]));
    [pixels[1][40], pixels[3][9], pixels[99][200]] = [Color::Navy; 3];
    let visible = vec![Rect::new(265, 1, 32, 3), Rect::new(456, 99, 1, 1)];
    assert_eq!(show(&pixels), (vec![whole(1, 3), whole(99, 1)], visible.clone()));
    assert_eq!(show(&pixels), (vec![], visible));
}
