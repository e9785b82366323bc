//! Puts a finished frame in the window. Nothing else talks to the graphics card.

use std::ops::Range;

use glam::{Vec2, vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude as mq;

use super::{Frame, Rgba, begin_frame, with_frame};

/// A frame is looked at in squares of this side. A row of them is a band.
const BLOCK: usize = 16;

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
    /// What the texture holds.
    bands: Vec<Band>,
}

#[derive(Clone, Default)]
struct Band {
    /// Row by row.
    pixels: Vec<Rgba>,
    /// The columns that are not black. The window is cleared to black, so only they are drawn:
    /// under software OpenGL, most of a frame's cost is in the pixels that it draws.
    lit: Vec<Range<usize>>,
}

impl Monitor {
    pub fn new() -> Monitor {
        let shader = mq::ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let material = mq::load_material(shader, mq::MaterialParams::default()).ok();
        Monitor { material, texture: mq::Texture2D::empty(), bands: Vec::new() }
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
        let mut top = 0.0;
        for bands in self.bands.chunk_by(|above, below| above.lit == below.lit) {
            let height = ((bands.len() * BLOCK) as f32).min(self.texture.height() - top);
            for columns in &bands[0].lit {
                let part = mq::Rect::new(columns.start as f32, top, columns.len() as f32, height);
                let (source, dest_size) = (Some(part), Some(part.size() * scale));
                let params = mq::DrawTextureParams { source, dest_size, ..Default::default() };
                let pos = corner + vec2(part.x, part.y) * scale;
                mq::draw_texture_ex(&self.texture, pos.x, pos.y, mq::WHITE, params);
            }
            top += height;
        }
    }

    /// Sends the part of each band that has changed.
    fn upload(&mut self, frame: Frame) {
        let [width, height] = frame.size.to_array().map(|side| side as usize);
        if self.bands.is_empty() || self.texture.size() != frame.size.as_vec2() {
            let blank = vec![0; 4 * frame.pixels.len()];
            self.texture = mq::Texture2D::from_rgba8(width as u16, height as u16, &blank);
            self.texture.set_filter(mq::FilterMode::Nearest);
            self.bands = vec![Band::default(); height.div_ceil(BLOCK)];
        }
        let pairs = self.bands.iter_mut().zip(frame.pixels.chunks(BLOCK * width));
        for ((band, pixels), top) in pairs.zip((0..).step_by(BLOCK)) {
            band.pixels.resize(pixels.len(), [0; 4]);
            let Some(columns) = changed(&band.pixels, pixels, width) else { continue };
            let mut bytes = Vec::with_capacity(4 * BLOCK * columns.len());
            for (old, new) in band.pixels.chunks_mut(width).zip(pixels.chunks(width)) {
                old[columns.clone()].copy_from_slice(&new[columns.clone()]);
                bytes.extend_from_slice(new[columns.clone()].as_flattened());
            }
            band.lit = lit(pixels, width);
            let [left, across, down] =
                [columns.start, columns.len(), pixels.len() / width].map(|length| length as i32);
            let image = mq::Image { bytes, width: across as u16, height: down as u16 };
            self.texture.update_part(&image, left, top, across, down);
        }
    }
}

/// The columns, in whole blocks, that hold every difference between two bands.
fn changed(old: &[Rgba], new: &[Rgba], width: usize) -> Option<Range<usize>> {
    let (mut left, mut right) = (width, 0);
    for (old, new) in old.chunks(width).zip(new.chunks(width)) {
        // Only what lies outside the columns found so far is compared.
        if old[..left] != new[..left] {
            let mut blocks = old.chunks(BLOCK).zip(new.chunks(BLOCK));
            left = blocks.position(|(old, new)| old != new)? * BLOCK;
        }
        if left < width && old[right..] != new[right..] {
            let mut blocks = old.chunks(BLOCK).zip(new.chunks(BLOCK));
            right = ((blocks.rposition(|(old, new)| old != new)? + 1) * BLOCK).min(width);
        }
    }
    (left < right).then_some(left..right)
}

/// The runs of a band's blocks that are not wholly black.
fn lit(band: &[Rgba], width: usize) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for left in (0..width).step_by(BLOCK) {
        let right = (left + BLOCK).min(width);
        if band.chunks(width).any(|row| !is_black(&row[left..right])) {
            match runs.last_mut() {
                Some(run) if run.end == left => run.end = right,
                _ => runs.push(left..right),
            }
        }
    }
    runs
}

fn is_black(pixels: &[Rgba]) -> bool {
    let all = pixels.iter().fold(0, |all, &pixel| all | u32::from_le_bytes(pixel));
    all.to_le_bytes()[..3] == [0; 3]
}

#[test]
fn only_the_blocks_that_changed_are_sent_and_only_lit_ones_drawn() {
    use super::Ink;
    let (old, mut new) = (vec![Ink::Black.0; 100 * 3], vec![Ink::Black.0; 100 * 3]);
    assert_eq!((changed(&old, &new, 100), lit(&new, 100)), (None, vec![]));
    new[140] = Ink::Navy.0;
    assert_eq!(changed(&old, &new, 100), Some(32..48));
    (new[99], new[220]) = (Ink::Navy.0, Ink::Navy.0);
    assert_eq!((changed(&old, &new, 100), lit(&new, 100)), (Some(16..100), vec![16..48, 96..100]));
}
