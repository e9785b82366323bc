//! Draws lines, shapes and text in the framebuffer, for tools and notices. Lengths are given in
//! window pixels, and are rounded to the framebuffer's *points*. Translucent colours are blended.

use glam::{IVec2, Vec2};

use super::{Canvas, Color, Font, Rect, Viewport, frame, text_scale, window_size};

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
    /// Lends the framebuffer, and the clip rectangle in its points.
    fn draw(self, draw: impl FnOnce(&mut Canvas, Rect)) {
        let clip = to_points(self.clip);
        frame::draw(|framebuffer| draw(framebuffer, clip));
    }

    pub fn fill(self, area: Rect, color: Color) {
        let area = to_points(area);
        self.draw(|framebuffer, clip| framebuffer.blend(area.intersection(clip), color));
    }

    /// A canvas, enlarged, with its corner at that of `viewport`. Its pixels come out even if the
    /// viewport's scale is in [`whole_points`].
    pub fn picture(self, canvas: &Canvas, viewport: Viewport) {
        let dest = to_points(viewport.area_of(canvas.area()));
        self.draw(|framebuffer, clip| framebuffer.blit_scaled(canvas.image(), dest, clip));
    }

    /// The outermost `width` pixels of `area`.
    pub fn outline(self, area: Rect, width: i32, color: Color) {
        area.edges(whole_points(width)).into_iter().for_each(|edge| self.fill(edge, color));
    }

    pub fn line(self, from: Vec2, to: Vec2, width: i32, color: Color) {
        let point = text_scale();
        let (from, to, width) = (from / point as f32, to / point as f32, (width / point).max(1));
        // One run of pixels across the line for each pixel along its longer axis.
        // `along` and `across` are indices of axes: 0 for x and 1 for y.
        let along = usize::from((to - from).abs().y > (to - from).abs().x);
        let (across, slope) = (1 - along, (to - from) / (to - from)[along]);
        let mut run = Rect { pos: IVec2::ZERO, size: IVec2::ONE };
        run.size[across] = (width as f32 * slope.length()).round() as i32;
        self.draw(|framebuffer, clip| {
            let first = (from.min(to)[along].round() as i32).max(clip.pos[along]);
            let end = (from.max(to)[along].round() as i32).min(clip.end()[along]);
            for step in first..end {
                let middle = from[across] + (step as f32 + 0.5 - from[along]) * slope[across];
                run.pos[along] = step;
                run.pos[across] = (middle - run.size[across] as f32 / 2.0).round() as i32;
                framebuffer.blend(run.intersection(clip), color);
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
        let (centre, radius) = (centre / text_scale() as f32, radius / text_scale() as f32);
        self.draw(|framebuffer, clip| {
            for y in (centre.y - radius).round() as i32..(centre.y + radius).round() as i32 {
                let half = (radius.powi(2) - (y as f32 + 0.5 - centre.y).powi(2)).max(0.0).sqrt();
                let [left, right] = [centre.x - half, centre.x + half].map(|x| x.round() as i32);
                framebuffer.blend(Rect::new(left, y, right - left, 1).intersection(clip), color);
            }
        });
    }

    /// One line in the tools' font, enlarged `scale` times. That should be in [`whole_points`].
    pub fn text(self, text: &str, at: IVec2, scale: i32, color: Color) {
        let (at, scale) = (nearest_point(at), (scale / text_scale()).max(1));
        self.draw(|framebuffer, clip| {
            Font::Tool.dots(text, |dot| {
                let square = Rect { pos: at + dot * scale, size: IVec2::splat(scale) };
                framebuffer.blend(square.intersection(clip), color);
            });
        });
    }
}

/// A length in window pixels, rounded down to a whole number of points, but to at least one.
pub fn whole_points(pixels: i32) -> i32 {
    (pixels / text_scale()).max(1) * text_scale()
}

fn nearest_point(pixel: IVec2) -> IVec2 {
    let point = IVec2::splat(text_scale());
    (pixel + point / 2).div_euclid(point)
}

/// Converts an area in window pixels to points. One that is thinner than a point does not vanish.
pub(super) fn to_points(area: Rect) -> Rect {
    let pos = nearest_point(area.pos);
    Rect { pos, size: (nearest_point(area.end()) - pos).max(area.size.min(IVec2::ONE)) }
}
