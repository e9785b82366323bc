//! Draws lines, shapes and text in the framebuffer, at the window's own resolution, for tools and
//! notices. Lengths are window pixels, and translucent colours are blended.

use glam::{IVec2, Vec2};

use super::{Canvas, Color, Font, Rect, Viewport, frame, window_size};

/// A pen that may draw anywhere in the window.
pub fn window_pen() -> Pen {
    Pen { clip: Rect { pos: IVec2::ZERO, size: window_size() } }
}

/// Draws in the framebuffer, clipped to one rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub clip: Rect,
}

impl Pen {
    pub fn fill(self, area: Rect, color: Color) {
        frame::draw(|framebuffer| framebuffer.blend(area.intersection(self.clip), color));
    }

    /// A canvas, enlarged, with its corner at that of `viewport`.
    pub fn picture(self, canvas: &Canvas, viewport: Viewport) {
        let dest = viewport.area_of(canvas.area());
        frame::draw(|framebuffer| framebuffer.blit_scaled(canvas.image(), dest, self.clip));
    }

    /// The outermost `width` pixels of `area`.
    pub fn outline(self, area: Rect, width: i32, color: Color) {
        area.edges(width).into_iter().for_each(|edge| self.fill(edge, color));
    }

    pub fn line(self, from: Vec2, to: Vec2, width: i32, color: Color) {
        // One run of pixels across the line for each pixel along its longer axis.
        // `along` and `across` are indices of axes: 0 for x and 1 for y.
        let along = usize::from((to - from).abs().y > (to - from).abs().x);
        let (across, slope) = (1 - along, (to - from) / (to - from)[along]);
        let first = (from.min(to)[along].round() as i32).max(self.clip.pos[along]);
        let end = (from.max(to)[along].round() as i32).min(self.clip.end()[along]);
        let mut run = Rect { pos: IVec2::ZERO, size: IVec2::ONE };
        run.size[across] = (width as f32 * slope.length()).round() as i32;
        frame::draw(|framebuffer| {
            for step in first..end {
                let middle = from[across] + (step as f32 + 0.5 - from[along]) * slope[across];
                run.pos[along] = step;
                run.pos[across] = (middle - run.size[across] as f32 / 2.0).round() as i32;
                framebuffer.blend(run.intersection(self.clip), color);
            }
        });
    }

    /// A line with a head at `to`.
    pub fn arrow(self, from: Vec2, to: Vec2, width: i32, color: Color) {
        let back = (from - to).clamp_length_max(4.0 * width as f32);
        for tail in [from, to + back + back.perp() * 0.6, to + back - back.perp() * 0.6] {
            self.line(tail, to, width, color);
        }
    }

    /// The closed outline through `corners`.
    pub fn polygon(self, corners: &[Vec2], width: i32, color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, width, color);
        }
    }

    pub fn circle(self, centre: Vec2, radius: f32, width: i32, color: Color) {
        const SIDES: usize = 32;
        let angle = |side| side as f32 * std::f32::consts::TAU / SIDES as f32;
        let corners: [Vec2; SIDES] =
            std::array::from_fn(|side| centre + Vec2::from_angle(angle(side)) * radius);
        self.polygon(&corners, width, color);
    }

    /// A filled circle.
    pub fn disc(self, centre: Vec2, radius: f32, color: Color) {
        for y in (centre.y - radius).round() as i32..(centre.y + radius).round() as i32 {
            let half = (radius.powi(2) - (y as f32 + 0.5 - centre.y).powi(2)).max(0.0).sqrt();
            let [left, right] = [centre.x - half, centre.x + half].map(|x| x.round() as i32);
            self.fill(Rect::new(left, y, right - left, 1), color);
        }
    }

    /// One line in the tools' font, enlarged `scale` times.
    pub fn text(self, text: &str, at: IVec2, scale: i32, color: Color) {
        frame::draw(|framebuffer| {
            Font::Tool.dots(text, |dot| {
                let square = Rect { pos: at + dot * scale, size: IVec2::splat(scale) };
                framebuffer.blend(square.intersection(self.clip), color);
            });
        });
    }
}
