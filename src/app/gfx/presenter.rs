//! Puts a finished frame in the window. Nothing else talks to the graphics card.

use std::ops::Range;

use glam::{IVec2, Vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude as mq;

use super::sheet::with_layers;
use super::{Frame, Rect, Rgba, begin_frame, fingerprint};

/// The sheet is looked at in upright strips of this width.
const STRIP: usize = 256;
/// Each area that is sent or drawn has a cost of its own, so one may hold this many needless pixels.
const SLACK: i32 = 1000;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying highp vec2 uv;
void main() { gl_Position = Projection * vec4(position, 1); uv = texcoord; }";

/// Shows a texture's pixel as it is, or else as if it were opaque.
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

/// Real pixels to one of the page's or the desktop's. A desktop's is rounded down in a small window.
fn pixel_ratio(window: IVec2) -> f32 {
    // miniquad asks a browser only once, and zooming the page changes the answer.
    #[cfg(target_arch = "wasm32")]
    if let Ok(ratio) = crate::platform::bridge::request("pixelRatio", "").parse() {
        return ratio;
    }
    /// In points: room for all of the editor's buttons, and for the overlay beside a large picture.
    const TOOLS: IVec2 = IVec2::new(760, 420);
    let tools_fit = window.cmpge(TOOLS * desktop_scale()).all();
    if tools_fit { desktop_scale() as f32 } else { dpi_scale().floor() }
}

/// The desktop's scale as a whole number, since the tools' font is a bitmap: 2 from 125% to 200%.
pub fn desktop_scale() -> i32 {
    ((dpi_scale() - 0.2).ceil() as i32).max(1)
}

pub struct Presenter {
    /// For the lowest layer. Software OpenGL is faster when it need not blend.
    copy: Option<mq::Material>,
    blend: Option<mq::Material>,
    picture: mq::Texture2D,
    sheet: mq::Texture2D,
    /// What `sheet` holds: for each strip, its rows.
    strips: Vec<Vec<Row>>,
}

/// One row of a strip.
#[derive(Clone, Default)]
struct Row {
    fingerprint: Option<u64>,
    /// The columns that have yet to be sent.
    unsent: Range<usize>,
    /// The columns that are not clear. Only they are drawn: under software OpenGL,
    /// most of a frame's cost is in the pixels that it draws.
    lit: Range<usize>,
}

impl Row {
    /// Looks at its new `pixels`, of which the first is in column `left`.
    fn update(&mut self, pixels: &[Rgba], left: usize) {
        let new = Some(fingerprint(pixels));
        self.unsent = 0..0;
        if std::mem::replace(&mut self.fingerprint, new) != new {
            let is_lit = |pixel: &Rgba| *pixel != [0; 4];
            let end = pixels.iter().rposition(is_lit).map_or(0, |last| last + 1);
            let start = pixels[..end].iter().position(is_lit).unwrap_or(0);
            (self.unsent, self.lit) = (left..left + pixels.len(), left + start..left + end);
        }
    }
}

impl Presenter {
    pub fn new() -> Presenter {
        let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        Presenter {
            copy: material(None),
            blend: material(Some(BlendState::new(Equation::Add, BlendFactor::One, rest))),
            picture: blank(IVec2::ONE),
            sheet: blank(IVec2::ONE),
            strips: Vec::new(),
        }
    }

    /// Begins a frame of the window's size.
    pub fn begin(&self) {
        let window = Vec2::from(screen_size()).as_ivec2();
        begin_frame(window, pixel_ratio(window));
    }

    pub fn present(&mut self) {
        with_layers(|[picture, sheet]| {
            self.copy.iter().for_each(mq::gl_use_material);
            if let Some(Frame { pixels, size, viewport, .. }) = picture {
                if self.picture.size() != size.as_vec2() {
                    self.picture = blank(size);
                }
                self.picture.update_from_bytes(size.x as u32, size.y as u32, pixels.as_flattened());
                draw(&self.picture, Rect { pos: IVec2::ZERO, size }, viewport.area);
                self.blend.iter().for_each(mq::gl_use_material);
            }
            if let Some(sheet) = sheet {
                self.upload(sheet);
                for lit in self.strips.iter().flat_map(|rows| areas(rows, |row| &row.lit)) {
                    draw(&self.sheet, lit, lit);
                }
            }
        });
    }

    /// Sends the rows of each strip that have changed.
    fn upload(&mut self, frame: Frame) {
        let [width, height] = frame.size.to_array().map(|side| side as usize);
        if self.strips.is_empty() || self.sheet.size() != frame.size.as_vec2() {
            self.sheet = blank(frame.size);
            self.strips = vec![vec![Row::default(); height]; width.div_ceil(STRIP)];
        }
        for (y, line) in frame.pixels.chunks(width).enumerate() {
            for (strip, pixels) in line.chunks(STRIP).enumerate() {
                self.strips[strip][y].update(pixels, strip * STRIP);
            }
        }
        for Rect { pos, size } in self.strips.iter().flat_map(|rows| areas(rows, |row| &row.unsent))
        {
            let lines = frame.pixels.chunks(width).skip(pos.y as usize).take(size.y as usize);
            let parts: Vec<_> =
                lines.map(|line| &line[pos.x as usize..][..size.x as usize]).collect();
            let bytes = parts.concat().into_flattened();
            let image = mq::Image { bytes, width: size.x as u16, height: size.y as u16 };
            self.sheet.update_part(&image, pos.x, pos.y, size.x, size.y);
        }
    }
}

fn blank(size: IVec2) -> mq::Texture2D {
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

/// A few areas that hold the chosen `columns` of each row.
fn areas(rows: &[Row], columns: fn(&Row) -> &Range<usize>) -> Vec<Rect> {
    let mut areas: Vec<Rect> = Vec::new();
    // The chosen pixels in the last area.
    let mut chosen = 0;
    for (columns, y) in rows.iter().map(columns).zip(0..).filter(|row| !row.0.is_empty()) {
        let row = Rect::new(columns.start as i32, y, columns.len() as i32, 1);
        chosen += row.size.x;
        if let Some(area) = areas.last_mut() {
            let pos = area.pos.min(row.pos);
            let size = area.end().max(row.end()) - pos;
            if size.element_product() - chosen <= SLACK {
                *area = Rect { pos, size };
                continue;
            }
        }
        areas.push(row);
        chosen = row.size.x;
    }
    areas
}

#[test]
fn only_the_rows_that_changed_are_sent_and_only_lit_parts_drawn() {
    use super::Color;
    let (mut rows, mut pixels) = (vec![Row::default(); 100], [[Color::CLEAR.0; STRIP]; 100]);
    let mut show = |pixels: &[[Rgba; STRIP]]| {
        rows.iter_mut().zip(pixels).for_each(|(row, pixels)| row.update(pixels, STRIP));
        (areas(&rows, |row| &row.unsent), areas(&rows, |row| &row.lit))
    };
    let whole = |y, height| Rect::new(256, y, 256, height);
    assert_eq!(show(&pixels), (vec![whole(0, 100)], vec![]));
    [pixels[1][40], pixels[3][9], pixels[99][200]] = [Color::Navy.0; 3];
    let lit = vec![Rect::new(265, 1, 32, 3), Rect::new(456, 99, 1, 1)];
    assert_eq!(show(&pixels), (vec![whole(1, 3), whole(99, 1)], lit.clone()));
    assert_eq!(show(&pixels), (vec![], lit));
}
