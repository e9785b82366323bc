//! Puts a finished frame in the window. Nothing else talks to the graphics card.

use std::ops::Range;

use glam::Vec2;
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude as mq;

use super::{Area, Frame, Rgba, begin_frame, fingerprint, with_frame};

/// A frame is looked at in upright strips of this width.
const STRIP: usize = 256;
/// Each area that is sent or drawn has a cost of its own, so one may hold this many needless pixels.
const SLACK: i32 = 1000;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying highp vec2 uv;
void main() { gl_Position = Projection * vec4(position, 1); uv = texcoord; }";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv;
uniform sampler2D Texture;
void main() { gl_FragColor = vec4(texture2D(Texture, uv).rgb, 1); }";

/// Real pixels to one of the desktop's or the page's.
fn pixel_ratio() -> f32 {
    // miniquad asks a browser only once, and zooming the page changes the answer.
    #[cfg(target_arch = "wasm32")]
    if let Ok(ratio) = crate::platform::bridge::ask("ratio", "").parse() {
        return ratio;
    }
    dpi_scale()
}

pub struct Monitor {
    /// Copies without blending, which software OpenGL does faster.
    material: Option<mq::Material>,
    texture: mq::Texture2D,
    /// What the texture holds: for each strip, its rows.
    strips: Vec<Vec<Row>>,
}

/// One row of a strip.
#[derive(Clone, Default)]
struct Row {
    fingerprint: Option<u64>,
    /// The columns that have yet to be sent.
    unsent: Range<usize>,
    /// The columns that are not black. The window is cleared to black, so only they are drawn:
    /// under software OpenGL, most of a frame's cost is in the pixels that it draws.
    lit: Range<usize>,
}

impl Row {
    /// Looks at its new `pixels`, of which the first is in column `left`.
    fn update(&mut self, pixels: &[Rgba], left: usize) {
        let new = Some(fingerprint(pixels));
        self.unsent = 0..0;
        if std::mem::replace(&mut self.fingerprint, new) != new {
            let is_lit = |pixel: &Rgba| pixel[..3] != [0; 3];
            let end = pixels.iter().rposition(is_lit).map_or(0, |last| last + 1);
            let start = pixels[..end].iter().position(is_lit).unwrap_or(0);
            (self.unsent, self.lit) = (left..left + pixels.len(), left + start..left + end);
        }
    }
}

impl Monitor {
    pub fn new() -> Monitor {
        let shader = mq::ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let material = mq::load_material(shader, mq::MaterialParams::default()).ok();
        Monitor { material, texture: mq::Texture2D::empty(), strips: Vec::new() }
    }

    /// Begins a frame of the window's size.
    pub fn begin(&self) {
        begin_frame(Vec2::from(screen_size()).as_ivec2(), pixel_ratio());
    }

    pub fn present(&mut self) {
        let area = with_frame(|frame| {
            self.upload(frame);
            frame.viewport.area
        });
        self.material.iter().for_each(mq::gl_use_material);
        let corner = area.pos.as_vec2() / dpi_scale();
        let scale = area.size.as_vec2() / self.texture.size() / dpi_scale();
        for lit in self.strips.iter().flat_map(|rows| areas(rows, |row| &row.lit)) {
            let (pos, size) = (lit.pos.as_vec2(), lit.size.as_vec2());
            let source = Some(mq::Rect::new(pos.x, pos.y, size.x, size.y));
            let params = mq::DrawTextureParams {
                source,
                dest_size: Some(size * scale),
                ..Default::default()
            };
            let pos = corner + pos * scale;
            mq::draw_texture_ex(&self.texture, pos.x, pos.y, mq::WHITE, params);
        }
    }

    /// Sends the rows of each strip that have changed.
    fn upload(&mut self, frame: Frame) {
        let [width, height] = frame.size.to_array().map(|side| side as usize);
        if self.strips.is_empty() || self.texture.size() != frame.size.as_vec2() {
            let blank = vec![0; 4 * frame.pixels.len()];
            self.texture = mq::Texture2D::from_rgba8(width as u16, height as u16, &blank);
            self.texture.set_filter(mq::FilterMode::Nearest);
            self.strips = vec![vec![Row::default(); height]; width.div_ceil(STRIP)];
        }
        for (y, line) in frame.pixels.chunks(width).enumerate() {
            for (strip, pixels) in line.chunks(STRIP).enumerate() {
                self.strips[strip][y].update(pixels, strip * STRIP);
            }
        }
        for Area { pos, size } in self.strips.iter().flat_map(|rows| areas(rows, |row| &row.unsent))
        {
            let lines = frame.pixels.chunks(width).skip(pos.y as usize).take(size.y as usize);
            let parts: Vec<_> =
                lines.map(|line| &line[pos.x as usize..][..size.x as usize]).collect();
            let bytes = parts.concat().into_flattened();
            let image = mq::Image { bytes, width: size.x as u16, height: size.y as u16 };
            self.texture.update_part(&image, pos.x, pos.y, size.x, size.y);
        }
    }
}

/// A few areas that hold the chosen `columns` of each row.
fn areas(rows: &[Row], columns: fn(&Row) -> &Range<usize>) -> Vec<Area> {
    let mut areas: Vec<Area> = Vec::new();
    // The chosen pixels in the last area.
    let mut chosen = 0;
    for (columns, y) in rows.iter().map(columns).zip(0..).filter(|row| !row.0.is_empty()) {
        let row = Area::new(columns.start as i32, y, columns.len() as i32, 1);
        chosen += row.size.x;
        if let Some(area) = areas.last_mut() {
            let pos = area.pos.min(row.pos);
            let size = area.end().max(row.end()) - pos;
            if size.element_product() - chosen <= SLACK {
                *area = Area { pos, size };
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
    use super::Ink;
    let (mut rows, mut pixels) = (vec![Row::default(); 100], [[Ink::Black.0; STRIP]; 100]);
    let mut show = |pixels: &[[Rgba; STRIP]]| {
        rows.iter_mut().zip(pixels).for_each(|(row, pixels)| row.update(pixels, STRIP));
        (areas(&rows, |row| &row.unsent), areas(&rows, |row| &row.lit))
    };
    let whole = |y, height| Area::new(256, y, 256, height);
    assert_eq!(show(&pixels), (vec![whole(0, 100)], vec![]));
    [pixels[1][40], pixels[3][9], pixels[99][200]] = [Ink::Navy.0; 3];
    let lit = vec![Area::new(265, 1, 32, 3), Area::new(456, 99, 1, 1)];
    assert_eq!(show(&pixels), (vec![whole(1, 3), whole(99, 1)], lit.clone()));
    assert_eq!(show(&pixels), (vec![], lit));
}
