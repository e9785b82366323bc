//! The parallax backdrop behind the tiles, drawn by code for each theme. Each layer scrolls by a
//! fraction of the camera's motion, so that it seems further away.

use glam::{IVec2, ivec2};
use snap8::level::{Theme, Ticks};

use crate::app::gfx::{Canvas, Color, Image, Rect, art, noise};

/// Fills the canvas. `scroll` is how far the camera is right of and above the level's bottom-left.
pub fn draw(canvas: &mut Canvas, theme: Theme, scroll: IVec2, time: Ticks) {
    let mut layers = Layers { canvas, scroll, time: (time % (1 << 24)) as i32 };
    BACKDROPS[theme as usize](&mut layers);
    art().own("own_backdrop").inspect(|image| layers.custom(image));
}

/// One for each theme, in the order of `Theme::ALL`. A theme's tiles are the `THEME/...` blocks of
/// `assets/sprites.txt`.
const BACKDROPS: [fn(&mut Layers); Theme::ALL.len()] = [
    |layers| layers.meadow(),
    |layers| layers.works(),
    |layers| layers.summit(),
    |layers| layers.shore(),
    |layers| layers.castle(),
];

struct Layers<'a> {
    canvas: &'a mut Canvas,
    scroll: IVec2,
    time: i32,
}

impl Layers<'_> {
    /// Draws a game's own backdrop image. It repeats sideways and stands on the bottom of the
    /// picture, and its top row is extended upwards.
    fn custom(&mut self, image: &Image) {
        let top = self.canvas.size().y - image.size.y + self.scroll.y.max(0) / 8;
        let shift = ivec2(self.scroll.x / 4, -top);
        self.canvas.paint(self.canvas.area(), |pixel, old| {
            let IVec2 { x, y } = pixel + shift;
            image.pixel(ivec2(x.rem_euclid(image.size.x), y.max(0))).over(old)
        });
    }

    fn meadow(&mut self) {
        self.canvas.fill(self.canvas.area(), Color::Blue);
        for (index, at) in self.scatter(4, ivec2(-self.time / 24, 0), 8) {
            self.canvas.sprite(art().cloud.frame(index), ivec2(at.x, at.y.rem_euclid(48)));
        }
        self.ridge(5, Color::Lavender, |x| 40 + zigzag(x + 20, 90, 22) + zigzag(x, 34, 6));
        self.ridge(2, Color::Navy, |x| 18 + humps(x, 70, 12) + humps(x, 9, 3));
    }

    fn works(&mut self) {
        self.canvas.fill(self.canvas.area(), Color::Black);
        let (size, shift) = (self.canvas.size(), ivec2(self.scroll.x, -self.scroll.y) / 3);
        // Pillars with braces between them, and a pipe across.
        self.canvas.paint(self.canvas.area(), |pixel, old| {
            let IVec2 { x, y } = (pixel + shift + ivec2(20, 4096)) & 63;
            let is_pillar =
                x < 14 && (!(2..12).contains(&x) || (x + y) & 15 < 2 || (x - y) & 15 < 2);
            let is_pipe =
                (28..33).contains(&y) && y != 29 || (27..34).contains(&y) && (36..39).contains(&x);
            if is_pillar || is_pipe { Color::Navy } else { old }
        });
        self.canvas.dither(Rect::new(0, size.y - 14 + self.scroll.y / 3, size.x, 14), Color::Plum);
        for (index, at) in self.scatter(7, ivec2(0, -self.time / 4), 2) {
            let sway = humps(self.time + 40 * index as i32, 120, 6);
            self.canvas
                .dot(at + ivec2(sway, 0), if index % 2 == 0 { Color::Brown } else { Color::Plum });
        }
    }

    fn summit(&mut self) {
        self.canvas.fill(self.canvas.area(), Color::Black);
        for (index, at) in self.scatter(40, IVec2::ZERO, 16) {
            let twinkles = noise(index as i32, self.time / 20).is_multiple_of(9);
            self.canvas.dot(at, if twinkles { Color::Silver } else { Color::Slate });
        }
        self.canvas.disc(ivec2(98, 24), 8, Color::Lavender);
        self.canvas.disc(ivec2(94, 21), 7, Color::Black);
        let peaks = |x| 44 + zigzag(x + 10, 76, 34) + zigzag(x, 22, 6);
        self.ridge(6, Color::Slate, peaks);
        self.ridge(6, Color::Navy, |x| (peaks(x) - 1).min(66 + zigzag(x, 8, 4)));
        for (index, at) in self.scatter(16, ivec2(-self.time / 5, self.time / 3), 1) {
            self.canvas
                .dot(at + ivec2(humps(self.time + 30 * index as i32, 90, 5), 0), Color::Lavender);
        }
    }

    fn shore(&mut self) {
        let size = self.canvas.size();
        let horizon = size.y - 44 + self.scroll.y / 16;
        self.canvas.fill(self.canvas.area(), Color::Plum);
        for (index, at) in self.scatter(14, IVec2::ZERO, 16) {
            let twinkles = noise(index as i32, self.time / 24).is_multiple_of(7);
            self.canvas
                .dot(at / ivec2(1, 2), if twinkles { Color::Peach } else { Color::Lavender });
        }
        // The glow is in stripes, which close up towards the horizon.
        for (above, height) in [(27, 1), (20, 1), (15, 2), (10, 3), (6, 6)] {
            self.canvas.fill(Rect::new(0, horizon - above, size.x, height), Color::Brown);
        }
        let sun = ivec2(size.x * 2 / 3, horizon - 3);
        self.canvas.disc(sun, 13, Color::Pink);
        self.canvas.fill(Rect::new(0, horizon, size.x, size.y), Color::Lavender);
        for row in 0..6 {
            let half = 9 - row + humps(self.time + 25 * row, 80, 4);
            self.canvas
                .fill(Rect::new(sun.x - half, horizon + 1 + 3 * row, 2 * half, 1), Color::Pink);
        }
        self.ridge(4, Color::Slate, |x| {
            (zigzag(x + 8, 150, 200) - 140).min(42 + zigzag(x, 12, 3)).max(8)
        });
    }

    /// A dark hall with pointed windows. It has no red or blue, which belong to the blocks.
    fn castle(&mut self) {
        self.canvas.fill(self.canvas.area(), Color::Navy);
        for (index, at) in self.scatter(70, IVec2::ZERO, 16) {
            let twinkles = noise(index as i32, self.time / 20).is_multiple_of(9);
            self.canvas.dot(at, if twinkles { Color::Silver } else { Color::Lavender });
        }
        // The wall covers that sky, except in the panes.
        let shift = ivec2(self.scroll.x, -self.scroll.y) / 4;
        self.canvas.paint(self.canvas.area(), |pixel, sky| {
            let at = pixel + shift;
            let bay = at.rem_euclid(ivec2(48, 64));
            let (across, down) = ((bay.x - 16).abs(), bay.y - 12);
            // Each side of the arch is an arc about a point beyond the other side.
            let arc = ivec2(across + 8, (16 - down).max(0)).length_squared();
            let is_in_window = |margin: i32| arc < (17 + margin).pow(2) && down < 36 + margin;
            let is_bar = across == 0 || down % 12 == 0;
            let stone = ivec2(at.x + (at.y & 4), at.y);
            let is_worn = noise(stone.x >> 3, stone.y >> 2).is_multiple_of(7);
            let is_mortar = stone.x & 7 == 0 || stone.y & 3 == 0;
            if is_in_window(0) && !is_bar {
                sky
            } else if is_worn && !is_mortar && !is_in_window(2) {
                Color::Navy
            } else {
                Color::Black
            }
        });
    }

    /// Draws hills that are `height(x)` pixels tall, and scroll at `1 / depth` of the camera's
    /// speed.
    fn ridge(&mut self, depth: i32, color: Color, height: impl Fn(i32) -> i32) {
        let size = self.canvas.size();
        for x in 0..size.x {
            let top = size.y - height(x + self.scroll.x / depth) + self.scroll.y / (2 * depth);
            self.canvas.fill(Rect::new(x, top, 1, size.y), color);
        }
    }

    /// `count` numbered positions for clouds, stars and the like. They are random but fixed, offset
    /// by `drift`, scroll at `1 / depth` of the camera's speed, and wrap round just outside the
    /// canvas.
    fn scatter(
        &self,
        count: u32,
        drift: IVec2,
        depth: i32,
    ) -> impl Iterator<Item = (u32, IVec2)> + use<> {
        const MARGIN: i32 = 24;
        let span = self.canvas.size() + MARGIN;
        let shift = drift + ivec2(-self.scroll.x, self.scroll.y) / depth;
        (0..count).map(move |index| {
            let home = ivec2(
                index as i32 * span.x / count as i32,
                noise(index as i32, count as i32) as i32,
            );
            (index, (home + shift).rem_euclid(span) - MARGIN)
        })
    }
}

/// A triangle wave from 0 to `height`.
fn zigzag(x: i32, period: i32, height: i32) -> i32 {
    (2 * x.rem_euclid(period) - period).abs() * height / period
}

/// A row of parabolic humps from 0 to `height`.
fn humps(x: i32, period: i32, height: i32) -> i32 {
    let along = x.rem_euclid(period);
    4 * along * (period - along) * height / (period * period)
}
