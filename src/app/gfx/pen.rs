//! Thin lines and small text at the window's own resolution, on top of the picture.
//! Lengths are window pixels.

use std::sync::LazyLock;

use glam::{IVec2, Vec2, ivec2};
use macroquad::miniquad::window::dpi_scale;
use macroquad::prelude as mq;

use super::display::crisp_texture;
use super::font::{GLYPHS, glyph_index};
use super::{Area, CHAR, Ink};

/// A palette colour that may be seen through.
#[derive(Clone, Copy, Debug)]
pub struct Tint(mq::Color);

impl Ink {
    /// This colour at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Tint {
        Tint(mq::Color::from(self.rgba()).with_alpha(opacity))
    }
}

impl From<Ink> for Tint {
    fn from(ink: Ink) -> Tint {
        ink.faded(1.0)
    }
}

/// Draws in the window, and nowhere outside one area of it.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub clip: Area,
}

impl Pen {
    pub fn fill(self, area: Area, tint: impl Into<Tint>) {
        let area = area.within(self.clip);
        if area.size.min_element() > 0 {
            let (pos, size) = (area.pos.as_vec2() / dpi_scale(), area.size.as_vec2() / dpi_scale());
            mq::draw_rectangle(pos.x, pos.y, size.x, size.y, tint.into().0);
        }
    }

    /// The outermost `width` pixels of `area`.
    pub fn outline(self, area: Area, width: i32, tint: impl Into<Tint>) {
        let tint = tint.into();
        area.edges(width).into_iter().for_each(|edge| self.fill(edge, tint));
    }

    pub fn line(self, from: Vec2, to: Vec2, width: i32, tint: impl Into<Tint>) {
        // The part of the line, from 0 to 1, that is inside the clip on both axes.
        let times = |corner: IVec2| (corner.as_vec2() + 0.01 - from) / (to - from);
        let (near, far) = (times(self.clip.pos), times(self.clip.end()));
        let (enters, leaves) =
            (near.min(far).max_element().max(0.0), near.max(far).min_element().min(1.0));
        if enters < leaves {
            let [a, b] = [enters, leaves].map(|time| from.lerp(to, time) / dpi_scale());
            mq::draw_line(a.x, a.y, b.x, b.y, width as f32 / dpi_scale(), tint.into().0);
        }
    }

    /// A line with a head at `to`.
    pub fn arrow(self, from: Vec2, to: Vec2, width: i32, tint: impl Into<Tint>) {
        let tint = tint.into();
        let back = (from - to).clamp_length_max(4.0 * width as f32);
        for tail in [from, to + back + back.perp() * 0.6, to + back - back.perp() * 0.6] {
            self.line(tail, to, width, tint);
        }
    }

    /// The closed outline through `corners`.
    pub fn polygon(self, corners: &[Vec2], width: i32, tint: impl Into<Tint>) {
        let tint = tint.into();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, width, tint);
        }
    }

    pub fn circle(self, centre: Vec2, radius: f32, width: i32, tint: impl Into<Tint>) {
        const SIDES: usize = 32;
        let angle = |side| side as f32 * std::f32::consts::TAU / SIDES as f32;
        let corners: [Vec2; SIDES] =
            std::array::from_fn(|side| centre + Vec2::from_angle(angle(side)) * radius);
        self.polygon(&corners, width, tint);
    }

    /// A small filled circle. It is not clipped.
    pub fn disc(self, centre: Vec2, radius: f32, ink: Ink) {
        let centre = centre / dpi_scale();
        mq::draw_circle(centre.x, centre.y, radius / dpi_scale(), Tint::from(ink).0);
    }

    /// One line of text in the pixel font, enlarged `scale` times. It is not clipped.
    pub fn text(self, text: &str, at: IVec2, scale: i32, ink: Ink) {
        static FONT: LazyLock<mq::Texture2D> = LazyLock::new(font_texture);
        let dest_size = Some((CHAR * scale).as_vec2() / dpi_scale());
        for (character, column) in text.chars().zip(0..) {
            let Some(index) = glyph_index(character) else { continue };
            let source =
                mq::Rect::new(0.0, (index as i32 * CHAR.y) as f32, CHAR.x as f32, CHAR.y as f32);
            let pos = (at + ivec2(column * CHAR.x * scale, 0)).as_vec2() / dpi_scale();
            let params =
                mq::DrawTextureParams { dest_size, source: Some(source), ..Default::default() };
            mq::draw_texture_ex(&FONT, pos.x, pos.y, Tint::from(ink).0, params);
        }
    }
}

/// Every character in white, one below another.
fn font_texture() -> mq::Texture2D {
    let pixels = GLYPHS.iter().flat_map(|(_, glyph)| {
        (0..CHAR.x * CHAR.y).map(move |index| {
            let at = ivec2(index % CHAR.x, index / CHAR.x);
            if at.x < glyph.size.x && glyph.pixel(at).is_some() { [u8::MAX; 4] } else { [0; 4] }
        })
    });
    crisp_texture(CHAR * ivec2(1, GLYPHS.len() as i32), &pixels.flatten().collect::<Vec<u8>>())
}
