//! Puts a finished frame in the window. Nothing else talks to the graphics card.

use glam::{IVec2, Vec2};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude as mq;

use super::{Area, Frame, Ink, Rgba, begin_frame, with_frame};

/// Changes are looked for in squares of this side.
const BLOCK: usize = 32;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying highp vec2 uv;
void main() { gl_Position = Projection * vec4(position, 1); uv = texcoord; }";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv;
uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv); }";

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
    shown: Vec<Rgba>,
}

impl Monitor {
    pub fn new() -> Monitor {
        let shader = mq::ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let material = mq::load_material(shader, mq::MaterialParams::default()).ok();
        Monitor { material, texture: mq::Texture2D::empty(), shown: Vec::new() }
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
        let [pos, size] = [area.pos, area.size].map(|pixels| pixels.as_vec2() / dpi_scale());
        let params = mq::DrawTextureParams { dest_size: Some(size), ..Default::default() };
        mq::draw_texture_ex(&self.texture, pos.x, pos.y, mq::WHITE, params);
    }

    fn upload(&mut self, frame: Frame) {
        let IVec2 { x: width, y: height } = frame.size;
        if self.shown.len() != frame.pixels.len() || self.texture.width() != width as f32 {
            let blank = vec![0; 4 * frame.pixels.len()];
            self.texture = mq::Texture2D::from_rgba8(width as u16, height as u16, &blank);
            self.texture.set_filter(mq::FilterMode::Nearest);
            self.shown = vec![Ink::CLEAR.0; frame.pixels.len()];
        }
        for Area { pos, size } in changes(&self.shown, frame.pixels, width as usize) {
            let mut rgba = Vec::with_capacity(size.element_product() as usize);
            for y in pos.y..pos.y + size.y {
                let start = (y * width + pos.x) as usize;
                let row = &frame.pixels[start..][..size.x as usize];
                rgba.extend_from_slice(row);
                self.shown[start..][..row.len()].copy_from_slice(row);
            }
            let bytes = rgba.into_flattened();
            let image = mq::Image { bytes, width: size.x as u16, height: size.y as u16 };
            self.texture.update_part(&image, pos.x, pos.y, size.x, size.y);
        }
    }
}

/// Areas that hold every difference between two pictures: at most one in each band of rows.
fn changes(old: &[Rgba], new: &[Rgba], width: usize) -> Vec<Area> {
    let bands = old.chunks(BLOCK * width).zip(new.chunks(BLOCK * width)).enumerate();
    let changed = bands.filter_map(|(band, (old, new))| {
        let (mut left, mut right) = (width, 0);
        for (old, new) in old.chunks(width).zip(new.chunks(width)).filter(|(old, new)| old != new) {
            let mut differs = old.chunks(BLOCK).zip(new.chunks(BLOCK)).map(|(old, new)| old != new);
            left = left.min(differs.clone().position(|differs| differs)? * BLOCK);
            right = right.max((differs.rposition(|differs| differs)? + 1) * BLOCK).min(width);
        }
        let [x, y, height] = [left, band * BLOCK, new.len() / width].map(|length| length as i32);
        (left < right).then(|| Area::new(x, y, right as i32 - x, height))
    });
    changed.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_blocks_that_changed_are_sent() {
        let (old, mut new) = (vec![[0; 4]; 100 * 70], vec![[0; 4]; 100 * 70]);
        assert_eq!(changes(&old, &new, 100), []);
        (new[40], new[69 * 100 + 99]) = ([1; 4], [1; 4]);
        assert_eq!(changes(&old, &new, 100), [Area::new(32, 0, 32, 32), Area::new(96, 64, 4, 6)]);
    }
}
