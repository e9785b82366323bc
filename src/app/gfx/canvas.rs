//! A picture to draw on, and the shapes that can be drawn.
//! Whatever falls outside the picture is left out.

use glam::{IVec2, ivec2};

use super::{Color, Image};

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub pos: IVec2,
    pub size: IVec2,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { pos: ivec2(x, y), size: ivec2(width, height) }
    }

    /// The pixel just past the bottom-right corner.
    pub fn end(self) -> IVec2 {
        self.pos + self.size
    }

    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.pos).all() && point.cmplt(self.end()).all()
    }

    pub fn grown(self, margin: i32) -> Rect {
        Rect { pos: self.pos - margin, size: self.size + 2 * margin }
    }

    /// Its outermost `width` pixels: the top, bottom, left and right.
    pub fn edges(self, width: i32) -> [Rect; 4] {
        let (Rect { pos, size }, far) = (self, self.end() - width);
        [
            Rect::new(pos.x, pos.y, size.x, width),
            Rect::new(pos.x, far.y, size.x, width),
            Rect::new(pos.x, pos.y, width, size.y),
            Rect::new(far.x, pos.y, width, size.y),
        ]
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.within(other).size.min_element() > 0
    }

    /// Takes a strip off the top and gives it back. It is no higher than what there is.
    pub fn cut_top(&mut self, height: i32) -> Rect {
        self.cut(1, height, false)
    }

    pub fn cut_bottom(&mut self, height: i32) -> Rect {
        self.cut(1, height, true)
    }

    pub fn cut_left(&mut self, width: i32) -> Rect {
        self.cut(0, width, false)
    }

    pub fn cut_right(&mut self, width: i32) -> Rect {
        self.cut(0, width, true)
    }

    fn cut(&mut self, axis: usize, length: i32, is_far_side: bool) -> Rect {
        let mut strip = *self;
        strip.size[axis] = length.min(self.size[axis]).max(0);
        self.size[axis] -= strip.size[axis];
        if is_far_side {
            strip.pos[axis] += self.size[axis];
        } else {
            self.pos[axis] += strip.size[axis];
        }
        strip
    }

    /// The part that is also in `other`. It may be empty.
    pub fn within(self, other: Rect) -> Rect {
        let pos = self.pos.max(other.pos);
        Rect { pos, size: (self.end().min(other.end()) - pos).max(IVec2::ZERO) }
    }
}

/// How a sprite is drawn.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Left and right change places.
    pub mirrored: bool,
    /// Changes its colours.
    pub recolour: Option<fn(Color) -> Color>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    size: IVec2,
    /// Row by row.
    pixels: Vec<Color>,
}

impl Canvas {
    /// A black picture.
    pub fn new(size: IVec2) -> Canvas {
        let size = size.max(IVec2::ONE);
        Canvas { size, pixels: vec![Color::Black; (size.x * size.y) as usize] }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The whole picture.
    pub fn area(&self) -> Rect {
        Rect { pos: IVec2::ZERO, size: self.size }
    }

    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    pub fn dot(&mut self, at: IVec2, color: Color) {
        if self.area().contains(at) {
            self.pixels[(at.y * self.size.x + at.x) as usize] = color;
        }
    }

    /// Gives each pixel of `area` the colour that `paint` makes from its place and old colour.
    #[inline]
    pub fn paint(&mut self, area: Rect, paint: impl Fn(IVec2, Color) -> Color) {
        let area = area.within(self.area());
        if area.size.x == 0 {
            return;
        }
        for y in area.pos.y..area.end().y {
            let row =
                &mut self.pixels[(y * self.size.x + area.pos.x) as usize..][..area.size.x as usize];
            for (pixel, x) in row.iter_mut().zip(area.pos.x..) {
                *pixel = paint(ivec2(x, y), *pixel);
            }
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.paint(area, |_, _| color);
    }

    /// Fills every second pixel, as on a chessboard.
    pub fn dither(&mut self, area: Rect, color: Color) {
        self.paint(area, |at, old| if (at.x + at.y) % 2 == 0 { color } else { old });
    }

    pub fn dim(&mut self, area: Rect) {
        self.paint(area, |_, old| old.dimmed());
    }

    /// The outermost pixels of `area`.
    pub fn outline(&mut self, area: Rect, color: Color) {
        area.edges(1).into_iter().for_each(|edge| self.fill(edge, color));
    }

    /// A dark box with a border, to put text in.
    pub fn panel(&mut self, area: Rect, border: Color) {
        self.fill(area.grown(1), Color::Black);
        self.outline(area, border);
    }

    pub fn disc(&mut self, centre: IVec2, radius: i32, color: Color) {
        let area = Rect { pos: centre, size: IVec2::ONE }.grown(radius);
        let is_inside = |at: IVec2| (at - centre).length_squared() <= radius * radius + radius / 2;
        self.paint(area, |at, old| if is_inside(at) { color } else { old });
    }

    pub fn sprite(&mut self, sprite: &Image, at: IVec2) {
        self.sprite_part(sprite, at, Rect { pos: IVec2::ZERO, size: sprite.size });
    }

    /// Draws only `part` of a sprite whose corner is at `at`.
    pub fn sprite_part(&mut self, sprite: &Image, at: IVec2, part: Rect) {
        let area = Rect { pos: at + part.pos, size: part.size };
        self.paint(area, |pixel, old| sprite.pixel(pixel - at).over(old));
    }

    /// Draws a sprite stretched to fill `area`.
    pub fn sprite_in(&mut self, sprite: &Image, area: Rect, style: Style) {
        self.paint(area, |pixel, old| {
            let mut offset = pixel - area.pos;
            if style.mirrored {
                offset.x = area.size.x - 1 - offset.x;
            }
            let color = sprite.pixel((2 * offset + 1) * sprite.size / (2 * area.size));
            style
                .recolour
                .filter(|_| !color.is_clear())
                .map_or(color, |change| change(color))
                .over(old)
        });
    }

    /// Copies another picture in, with its corner at `at`.
    pub fn paste(&mut self, other: &Canvas, at: IVec2) {
        self.paint(Rect { pos: at, size: other.size }, |pixel, _| {
            other.pixels[((pixel.y - at.y) * other.size.x + pixel.x - at.x) as usize]
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawing_past_any_edge_is_cut_off() {
        let mut canvas = Canvas::new(ivec2(4, 4));
        for (x, y) in [(-9, 0), (9, 3), (0, -9), (0, 9), (-2, -2), (3, 3)] {
            canvas.fill(Rect::new(x, y, 3, 3), Color::Red);
        }
        let red: Vec<usize> = (0..16).filter(|&i| canvas.pixels()[i] == Color::Red).collect();
        assert_eq!(red, [0, 15]);
    }
}
