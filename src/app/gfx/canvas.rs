//! A [`Canvas`] draws shapes and sprites into an [`Image`], clipped to its edges. The game's small
//! picture is drawn with one, and so is the *framebuffer*, the transparent layer over it. `font`
//! adds the methods that draw text.

use std::ops::Range;

use glam::{IVec2, ivec2};

use super::{Color, Image, Rect};

/// How a sprite is drawn.
#[derive(Clone, Copy, Default)]
pub struct SpriteStyle {
    /// Flipped horizontally.
    pub mirrored: bool,
    /// A palette swap, applied to each pixel that is not clear.
    pub recolor: Option<fn(Color) -> Color>,
}

/// Its image is opaque, or else premultiplied if it was cleared to transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    image: Image,
}

impl From<Image> for Canvas {
    fn from(image: Image) -> Canvas {
        Canvas { image }
    }
}

impl Canvas {
    /// A black canvas, of at least one pixel.
    pub fn new(size: IVec2) -> Canvas {
        Canvas { image: Image::filled(size.max(IVec2::ONE), Color::Black) }
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    pub(super) fn into_image(self) -> Image {
        self.image
    }

    pub fn size(&self) -> IVec2 {
        self.image.size
    }

    /// The whole canvas.
    pub fn area(&self) -> Rect {
        Rect { pos: IVec2::ZERO, size: self.size() }
    }

    /// Row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.image.pixels
    }

    /// Makes it transparent and of `size`, reusing its memory.
    pub(super) fn clear_to_size(&mut self, size: IVec2) {
        self.image.size = size;
        self.image.pixels.resize(size.element_product() as usize, Color::CLEAR);
        self.image.pixels.fill(Color::CLEAR);
    }

    /// The indices of the pixels in row `y` of `area`, which lies inside the canvas.
    #[inline]
    fn row(&self, area: Rect, y: i32) -> Range<usize> {
        let start = (y * self.size().x + area.pos.x) as usize;
        start..start + area.size.x as usize
    }

    /// Sets one pixel.
    pub fn dot(&mut self, at: IVec2, color: Color) {
        if self.area().contains(at) {
            self.image.pixels[(at.y * self.image.size.x + at.x) as usize] = color;
        }
    }

    /// Sets each pixel of `area` to the colour that `shade` makes from its position and old colour.
    #[inline]
    pub fn paint(&mut self, area: Rect, shade: impl Fn(IVec2, Color) -> Color) {
        let area = area.intersection(self.area());
        if area.size.x == 0 {
            return;
        }
        for y in area.pos.y..area.end().y {
            let row = self.row(area, y);
            for (pixel, x) in self.image.pixels[row].iter_mut().zip(area.pos.x..) {
                *pixel = shade(ivec2(x, y), *pixel);
            }
        }
    }

    /// Sets every pixel of `area` to `color`, with no blending.
    pub fn fill(&mut self, area: Rect, color: Color) {
        let area = area.intersection(self.area());
        for y in (area.pos.y..area.end().y).filter(|_| area.size.x > 0) {
            let row = self.row(area, y);
            self.image.pixels[row].fill(color);
        }
    }

    /// Blends `color` over `area`.
    pub(super) fn blend(&mut self, area: Rect, color: Color) {
        let color = color.premultiplied();
        if color.is_opaque() {
            self.fill(area, color);
        } else {
            self.paint(area, |_, old| color.premultiplied_over(old));
        }
    }

    /// Fills every second pixel, as on a chessboard.
    pub fn dither(&mut self, area: Rect, color: Color) {
        self.paint(area, |at, old| if (at.x + at.y) % 2 == 0 { color } else { old });
    }

    /// Darkens `area`, as behind a menu.
    pub fn dim(&mut self, area: Rect) {
        self.paint(area, |_, old| old.dimmed());
    }

    /// Draws the outermost pixels of `area`.
    pub fn outline(&mut self, area: Rect, color: Color) {
        area.edges(1).into_iter().for_each(|edge| self.fill(edge, color));
    }

    /// A dark box with a border, to put text in.
    pub fn panel(&mut self, area: Rect, border: Color) {
        self.fill(area.grown(1), Color::Black);
        self.outline(area, border);
    }

    /// A filled circle.
    pub fn disc(&mut self, centre: IVec2, radius: i32, color: Color) {
        let area = Rect { pos: centre, size: IVec2::ONE }.grown(radius);
        // Without the `radius / 2`, a lone pixel would stick out of each of the four sides.
        let is_inside = |at: IVec2| (at - centre).length_squared() <= radius * radius + radius / 2;
        self.paint(area, |at, old| if is_inside(at) { color } else { old });
    }

    /// Blends a sprite on, with its top-left corner at `at`.
    pub fn sprite(&mut self, sprite: &Image, at: IVec2) {
        self.sprite_part(sprite, at, Rect { pos: IVec2::ZERO, size: sprite.size });
    }

    /// Draws only `part` of a sprite whose corner is at `at`.
    pub fn sprite_part(&mut self, sprite: &Image, at: IVec2, part: Rect) {
        let area = Rect { pos: at + part.pos, size: part.size };
        self.paint(area, |pixel, old| sprite.pixel(pixel - at).over(old));
    }

    /// Draws a sprite stretched to fill `area`.
    pub fn sprite_in(&mut self, sprite: &Image, area: Rect, style: SpriteStyle) {
        self.paint(area, |pixel, old| {
            let mut offset = pixel - area.pos;
            if style.mirrored {
                offset.x = area.size.x - 1 - offset.x;
            }
            let color = sprite.pixel((2 * offset + 1) * sprite.size / (2 * area.size));
            style
                .recolor
                .filter(|_| !color.is_clear())
                .map_or(color, |change| change(color))
                .over(old)
        });
    }

    /// Copies another canvas in, with its top-left corner at `at`.
    pub fn paste(&mut self, other: &Canvas, at: IVec2) {
        self.blit_scaled(&other.image, Rect { pos: at, size: other.size() }, self.area());
    }

    /// Copies `source` in, stretched over `dest` and clipped to `clip`. It samples the nearest
    /// pixel to each pixel's centre, as the graphics card does.
    pub(super) fn blit_scaled(&mut self, source: &Image, dest: Rect, clip: Rect) {
        let area = dest.intersection(clip).intersection(self.area());
        if area.size.x == 0 {
            return;
        }
        let to_source = |at: i32, axis: usize| {
            let twice_centre = i64::from(2 * (at - dest.pos[axis]) + 1);
            (twice_centre * i64::from(source.size[axis]) / i64::from(2 * dest.size[axis])) as usize
        };
        let columns: Vec<_> = (area.pos.x..area.end().x).map(|x| to_source(x, 0)).collect();
        for y in area.pos.y..area.end().y {
            let row = self.row(area, y);
            if y > area.pos.y && to_source(y, 1) == to_source(y - 1, 1) {
                // Most rows of an enlarged image repeat the one above.
                let above = self.row(area, y - 1);
                self.image.pixels.copy_within(above, row.start);
                continue;
            }
            let source_row = &source.pixels[to_source(y, 1) * source.size.x as usize..];
            for (pixel, &column) in self.image.pixels[row].iter_mut().zip(&columns) {
                *pixel = source_row[column];
            }
        }
    }

    /// Blends this canvas over `target`, whose size is a whole multiple of its own.
    pub fn composite_onto(&self, target: &mut Image) {
        let (width, scale) = (self.size().x as usize, (target.size.x / self.size().x) as usize);
        // A band is the `scale` rows of the target that lie under one row of this canvas.
        let bands = target.pixels.chunks_mut(width * scale * scale);
        for (band, colors) in bands.zip(self.pixels().chunks(width)) {
            for (x, color) in colors.iter().enumerate().filter(|(_, color)| !color.is_clear()) {
                for row in 0..scale {
                    for pixel in &mut band[(row * width + x) * scale..][..scale] {
                        *pixel = color.premultiplied_over(*pixel);
                    }
                }
            }
        }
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

    #[test]
    fn a_canvas_hides_dims_or_shows_the_image_under_it() {
        let mut canvas = Canvas::new(ivec2(3, 1));
        let colors = [Color::Red, Color::CLEAR.dimmed(), Color::CLEAR];
        canvas.paint(canvas.area(), |at, _| colors[at.x as usize]);
        let below = Color([100, 200, 50, 255]);
        let mut image = Image::filled(canvas.size() * 2, below);
        canvas.composite_onto(&mut image);
        let row = [[Color::Red; 2], [Color([40, 80, 20, 255]); 2], [below; 2]].concat();
        assert_eq!(image.pixels, row.repeat(2));
    }
}
