//! The window's picture while a frame is being drawn, in memory.
//!
//! A frame has two layers: the game's picture, which the graphics card enlarges, and over it a clear
//! sheet of the window's size for tools and notices. Both are drawn in software. That costs less
//! than many small shapes do under software OpenGL, gives screenshots and GIFs what the window
//! shows, and lets tests draw with no display.

use std::cell::RefCell;

use glam::{IVec2, ivec2};

use super::scene::lay;
use super::{Canvas, Color, Rect, Rgba, Scene, Viewport};

/// A window twice this size has text twice as large.
const ROOM: IVec2 = ivec2(900, 520);
/// The most pixels across that a film keeps of the game's picture.
const FILMED: i32 = 256;

/// Pixels, and where they are in the window.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Row by row, each colour multiplied by its opacity. Under the lowest layer is black.
    pub pixels: &'a [Rgba],
    pub size: IVec2,
    pub viewport: Viewport,
    /// A film keeps one pixel in this many, across and down.
    pub grain: i32,
}

#[derive(Default)]
pub(super) struct Sheet {
    size: IVec2,
    text_scale: i32,
    pixels: Vec<Rgba>,
    /// Whether `pixels` has been cleared for this frame.
    is_begun: bool,
    /// The game's picture, which lies under `pixels`.
    picture: Option<(Scene, Viewport)>,
    /// The pixels of the last frame's picture, which the next is drawn over.
    spare: Vec<Rgba>,
}

thread_local! {
    static SHEET: RefCell<Sheet> = RefCell::new(Sheet { size: ROOM, text_scale: 1, ..Sheet::default() });
}

/// Begins an empty frame. `pixel_ratio` is the monitor's pixels to one of the desktop or the page.
pub fn begin_frame(window: IVec2, pixel_ratio: f32) {
    SHEET.with_borrow_mut(|sheet| {
        sheet.size = window.max(IVec2::ONE);
        // Browsers report a ratio of 2 as 2.0000002.
        let least = (pixel_ratio - 0.001).ceil() as i32;
        sheet.text_scale = (window / ROOM).min_element().max(least).max(1);
        sheet.is_begun = false;
        if let Some((scene, _)) = sheet.picture.take() {
            sheet.spare = scene.pixels;
        }
    });
}

/// In real pixels of the monitor, whatever scaling the desktop applies.
pub fn window_size() -> IVec2 {
    SHEET.with_borrow(|sheet| sheet.size)
}

/// The window pixels in a point, which is the unit of the tools' text and layout.
pub fn text_scale() -> i32 {
    SHEET.with_borrow(|sheet| sheet.text_scale)
}

pub(super) fn take_spare() -> Vec<Rgba> {
    SHEET.with_borrow_mut(|sheet| std::mem::take(&mut sheet.spare))
}

/// Lends out the game's picture and the sheet over it, each if it was drawn in this frame.
pub(super) fn with_layers<T>(read: impl FnOnce([Option<Frame>; 2]) -> T) -> T {
    SHEET.with_borrow(|sheet| {
        let picture = sheet.picture.as_ref().map(|&(ref scene, viewport)| {
            let grain = ((scene.size.x + FILMED - 1) / FILMED).min(scene.detail);
            Frame { pixels: &scene.pixels, size: scene.size, viewport, grain }
        });
        read([picture, sheet.is_begun.then(|| sheet.frame())])
    })
}

/// Lends out what has been drawn in this frame, as one layer.
pub fn with_frame<T>(read: impl FnOnce(Frame) -> T) -> T {
    with_layers(|layers| match layers {
        [Some(only), None] | [None, Some(only)] => read(only),
        _ => read(SHEET.with_borrow(Sheet::flattened).frame()),
    })
}

/// Like [`with_frame`], but the game's picture comes without the notices round it.
pub fn with_picture<T>(read: impl FnOnce(Frame) -> T) -> T {
    with_layers(|[picture, _]| match picture {
        Some(picture) => read(picture),
        None => with_frame(read),
    })
}

pub(super) fn draw(change: impl FnOnce(&mut Sheet)) {
    SHEET.with_borrow_mut(|sheet| {
        sheet.begin();
        change(sheet);
    });
}

/// Draws the game's picture: as the lower layer, unless it has something to cover.
pub(super) fn show(scene: Scene, viewport: Viewport) {
    if SHEET.with_borrow(|sheet| sheet.is_begun || sheet.picture.is_some()) {
        draw(|sheet| sheet.paste_scene(&scene, viewport));
    } else {
        SHEET.with_borrow_mut(|sheet| sheet.picture = Some((scene, viewport)));
    }
}

impl Sheet {
    fn area(&self) -> Rect {
        Rect { pos: IVec2::ZERO, size: self.size }
    }

    fn frame(&self) -> Frame<'_> {
        let viewport = Viewport { area: self.area(), scale: 1 };
        Frame { pixels: &self.pixels, size: self.size, viewport, grain: self.text_scale }
    }

    fn begin(&mut self) {
        if !std::mem::replace(&mut self.is_begun, true) {
            self.pixels.resize(self.size.element_product() as usize, Color::CLEAR.0);
            self.pixels.as_flattened_mut().fill(0);
        }
    }

    /// A sheet with both layers on it.
    fn flattened(&self) -> Sheet {
        let mut flat = Sheet { size: self.size, text_scale: self.text_scale, ..Sheet::default() };
        flat.begin();
        if let Some((scene, viewport)) = &self.picture {
            flat.paste_scene(scene, *viewport);
            for (ground, &top) in flat.pixels.chunks_mut(1).zip(&self.pixels) {
                lay(Color(top), ground);
            }
        }
        flat
    }

    /// Where row `y` of `area` is in `pixels`.
    fn row(&self, area: Rect, y: i32) -> std::ops::Range<usize> {
        let start = (y * self.size.x + area.pos.x) as usize;
        start..start + area.size.x as usize
    }

    #[inline]
    pub fn fill(&mut self, area: Rect, color: Color) {
        let area = area.within(self.area());
        if area.size.x == 1 && area.size.y > 0 {
            // An upright line, of which the overlay has hundreds.
            let first = self.row(area, area.pos.y).start;
            let column = self.pixels[first..].iter_mut().step_by(self.size.x as usize);
            let line = column.take(area.size.y as usize);
            return line.for_each(|pixel| *pixel = color.over(Color(*pixel)).0);
        }
        for y in (area.pos.y..area.end().y).filter(|_| area.size.x > 0) {
            let row = self.row(area, y);
            match &mut self.pixels[row] {
                row if color.is_opaque() => row.fill(color.0),
                row => row.iter_mut().for_each(|pixel| *pixel = color.over(Color(*pixel)).0),
            }
        }
    }

    /// One line of the tools' font.
    pub fn write(&mut self, text: &str, at: IVec2, scale: i32, color: Color, clip: Rect) {
        let clip = clip.within(self.area());
        super::Font::Tool.dots(text, |dot| {
            let pos = at + dot * scale;
            if scale > 1 {
                self.fill(Rect { pos, size: IVec2::splat(scale) }.within(clip), color);
            } else if clip.contains(pos) {
                self.pixels[(pos.y * self.size.x + pos.x) as usize] = color.0;
            }
        });
    }

    /// The part in `clip` of a canvas that lies at `viewport`.
    pub fn paste(&mut self, canvas: &Canvas, viewport: Viewport, clip: Rect) {
        let whole = Rect { pos: viewport.area.pos, size: canvas.size() * viewport.scale };
        self.stretch(canvas.size(), |index| canvas.pixels()[index].0, whole, clip);
    }

    pub fn paste_scene(&mut self, scene: &Scene, viewport: Viewport) {
        let size = scene.size / scene.detail * viewport.scale;
        let whole = Rect { size, ..viewport.area };
        self.stretch(scene.size, |index| scene.pixels[index], whole, viewport.area);
    }

    /// The part in `clip` of a picture of `size` that fills `whole`. Each pixel is taken at its
    /// middle, as the graphics card takes it.
    fn stretch(&mut self, size: IVec2, pixel: impl Fn(usize) -> Rgba, whole: Rect, clip: Rect) {
        let area = whole.within(clip).within(self.area());
        let source = |at: i32, axis: usize| {
            let middle = i64::from(2 * (at - whole.pos[axis]) + 1);
            (middle * i64::from(size[axis]) / i64::from(2 * whole.size[axis])) as usize
        };
        let columns: Vec<_> = (area.pos.x..area.end().x).map(|x| source(x, 0)).collect();
        for y in (area.pos.y..area.end().y).filter(|_| area.size.x > 0) {
            let row = self.row(area, y);
            if y > area.pos.y && source(y, 1) == source(y - 1, 1) {
                let above = self.row(area, y - 1);
                self.pixels.copy_within(above, row.start);
            } else {
                let start = source(y, 1) * size.x as usize;
                for (place, &column) in self.pixels[row].iter_mut().zip(&columns) {
                    *place = pixel(start + column);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::window_pen;

    #[test]
    fn a_point_is_never_smaller_than_a_pixel_of_the_page() {
        for (ratio, scale) in [(0.5, 1), (1.0, 1), (1.25, 2), (2.000_000_2, 2), (2.625, 3)] {
            begin_frame((ivec2(375, 553).as_vec2() * ratio).as_ivec2(), ratio);
            assert_eq!(text_scale(), scale, "{ratio}");
        }
        begin_frame(ivec2(1920, 1080), 1.0);
        assert_eq!(text_scale(), 2);
    }

    #[test]
    fn a_screenshot_has_both_layers_and_a_film_only_the_picture() {
        let [black, navy, white] = [Color::Black.0, Color::Navy.0, Color::White.0];
        let mut canvas = Canvas::new(ivec2(2, 1));
        canvas.dot(ivec2(1, 0), Color::Navy);
        begin_frame(ivec2(4, 2), 1.0);
        show(Scene::from(&canvas), Viewport { area: Rect::new(-1, 0, 4, 2), scale: 2 });
        assert_eq!(with_frame(|frame| frame.pixels.to_vec()), [black, navy]);
        window_pen().fill(Rect::new(3, 1, 9, 9), Color::White);
        window_pen().fill(Rect::new(1, 1, 1, 1), Color::Black.faded(0.5));
        let enlarged = [black, navy, navy, black, black, [14, 21, 41, 255], navy, white];
        assert_eq!(with_frame(|frame| frame.pixels.to_vec()), enlarged);
        assert_eq!(with_picture(|frame| frame.pixels.to_vec()), [black, navy]);
    }
}
