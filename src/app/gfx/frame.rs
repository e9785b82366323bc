//! The frame that is being drawn: the game's small *picture*, and over it the *framebuffer*, a
//! transparent layer for tools and messages. That covers the window with one pixel to a *point*, so
//! a frame costs no more on a high-DPI monitor.
//!
//! It is a thread-local, so that a [`Pen`](super::Pen) can draw from anywhere. The `Display` and
//! pens write to it, and the `Presenter`, screenshots and tests read it.

use std::cell::RefCell;

use glam::{IVec2, ivec2};

use super::pen::to_points;
use super::{Canvas, Color, Image, Rect, Viewport};

/// The tools (the overlay, the lab and the editor) are enlarged by the number of times that this
/// size fits in the window.
const TEXT_SCALE_STEP: IVec2 = ivec2(900, 520);
/// The most pixels across that a GIF keeps of a map's own art.
const MAX_GIF_ART_WIDTH: i32 = 256;

/// One layer of a frame, or both of them flattened.
#[derive(Clone, Copy)]
pub struct FrameLayer<'a> {
    /// Premultiplied. Under the lowest layer is black.
    pub image: &'a Image,
    /// The part of the window that the image is stretched over.
    pub area: Rect,
    /// A GIF keeps one pixel in this many, across and down.
    pub gif_step: i32,
}

struct Frame {
    window_size: IVec2,
    text_scale: i32,
    picture: Option<(Image, Viewport)>,
    framebuffer: Canvas,
    /// Most frames of play draw nothing in the framebuffer, and then it is neither cleared nor shown.
    is_framebuffer_used: bool,
}

thread_local! {
    static FRAME: RefCell<Frame> = RefCell::new(Frame {
        window_size: TEXT_SCALE_STEP,
        text_scale: 1,
        picture: None,
        framebuffer: Canvas::new(IVec2::ONE),
        is_framebuffer_used: false,
    });
}

/// Begins an empty frame. `pixel_ratio` is the monitor's pixels to one of the desktop or the page.
pub fn begin_frame(window_size: IVec2, pixel_ratio: f32) {
    FRAME.with_borrow_mut(|frame| {
        frame.window_size = window_size.max(IVec2::ONE);
        // Browsers report a ratio of 2 as 2.0000002.
        let min_scale = (pixel_ratio - 0.001).ceil() as i32;
        frame.text_scale = (window_size / TEXT_SCALE_STEP).min_element().max(min_scale).max(1);
        (frame.picture, frame.is_framebuffer_used) = (None, false);
    });
}

/// In real pixels of the monitor, whatever scaling the desktop applies.
pub fn window_size() -> IVec2 {
    FRAME.with_borrow(|frame| frame.window_size)
}

/// The window pixels in a point, which is the unit of the tools' text and layout.
pub fn text_scale() -> i32 {
    FRAME.with_borrow(|frame| frame.text_scale)
}

/// Lends the framebuffer to draw on. The first call in a frame clears it.
pub(super) fn draw(draw: impl FnOnce(&mut Canvas)) {
    FRAME.with_borrow_mut(|frame| {
        if !std::mem::replace(&mut frame.is_framebuffer_used, true) {
            let Frame { window_size, text_scale, .. } = *frame;
            frame.framebuffer.clear_to_size((window_size + text_scale - 1) / text_scale);
        }
        draw(&mut frame.framebuffer);
    });
}

/// Makes `picture` the frame's lower layer. If something has been drawn already, the picture has to
/// cover that, and so is enlarged into the framebuffer instead.
pub(super) fn show_picture(picture: Image, viewport: Viewport) {
    if FRAME.with_borrow(|frame| frame.is_framebuffer_used || frame.picture.is_some()) {
        let area = to_points(viewport.area);
        draw(|framebuffer| framebuffer.blit_scaled(&picture, area, area));
    } else {
        FRAME.with_borrow_mut(|frame| frame.picture = Some((picture, viewport)));
    }
}

/// Lends the picture and the framebuffer, each if it was drawn in this frame.
pub(super) fn with_layers<T>(read: impl FnOnce([Option<FrameLayer>; 2]) -> T) -> T {
    FRAME.with_borrow(|frame| {
        let picture = frame.picture.as_ref().map(|(image, Viewport { area, scale })| {
            let pixels_per_canvas_pixel = image.size.x * scale / area.size.x;
            let step_to_fit = (image.size.x + MAX_GIF_ART_WIDTH - 1) / MAX_GIF_ART_WIDTH;
            FrameLayer { image, area: *area, gif_step: step_to_fit.min(pixels_per_canvas_pixel) }
        });
        read([picture, frame.is_framebuffer_used.then(|| whole_window(frame.framebuffer.image()))])
    })
}

/// Lends all that has been drawn in this frame, as one layer that is no finer than the framebuffer.
pub fn with_frame<T>(read: impl FnOnce(FrameLayer) -> T) -> T {
    with_layers(|layers| match layers {
        [Some(only), None] | [None, Some(only)] => read(only),
        [Some(picture), Some(framebuffer)] => {
            let below = stretched(picture.image, to_points(picture.area), framebuffer.image.size);
            read(whole_window(&blended(below, framebuffer.image)))
        }
        [None, None] => read(whole_window(&Image::filled(IVec2::ONE, Color::Black))),
    })
}

/// The window, pixel for pixel. With nothing drawn over the picture, its margins are left out.
pub fn screenshot() -> Image {
    with_layers(|layers| {
        let area = match layers {
            [Some(picture), None] => picture.area,
            _ => Rect { pos: IVec2::ZERO, size: window_size() },
        };
        layers.iter().flatten().fold(Image::filled(area.size, Color::Black), |below, layer| {
            let dest = Rect { pos: layer.area.pos - area.pos, ..layer.area };
            blended(below, &stretched(layer.image, dest, area.size))
        })
    })
}

/// A transparent image of `size`, with `image` stretched over `dest`.
fn stretched(image: &Image, dest: Rect, size: IVec2) -> Image {
    let mut canvas = Canvas::new(IVec2::ONE);
    canvas.clear_to_size(size);
    canvas.blit_scaled(image, dest, dest);
    canvas.into_image()
}

/// A premultiplied image over another of the same size.
fn blended(mut below: Image, above: &Image) -> Image {
    for (pixel, color) in below.pixels.iter_mut().zip(&above.pixels) {
        if !color.is_clear() {
            *pixel = color.premultiplied_over(*pixel);
        }
    }
    below
}

/// Like [`with_frame`], but the game's picture comes without the messages that are drawn over it.
pub fn with_picture<T>(read: impl FnOnce(FrameLayer) -> T) -> T {
    with_layers(|[picture, _]| match picture {
        Some(picture) => read(picture),
        None => with_frame(read),
    })
}

/// An image with one pixel to a point, as a layer.
fn whole_window(image: &Image) -> FrameLayer<'_> {
    let area = Rect { pos: IVec2::ZERO, size: image.size * text_scale() };
    FrameLayer { image, area, gif_step: 1 }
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
    fn a_monitor_of_twice_the_density_has_the_same_framebuffer() {
        for window in [ivec2(960, 640), ivec2(1920, 1080)] {
            let [plain, dense] = [1, 2].map(|ratio| {
                begin_frame(window * ratio, ratio as f32);
                let (pen, point) = (window_pen(), text_scale());
                let [from, to] = [ivec2(3, 40), ivec2(90, 61)].map(|at| (at * point).as_vec2());
                pen.text("snap", IVec2::splat(5 * point), point, Color::White);
                pen.arrow(from, to, 2 * point, Color::Red);
                pen.disc(to, (9 * point) as f32, Color::Blue.faded(0.5));
                pen.outline(pen.clip, point, Color::Green);
                with_frame(|frame| frame.image.clone())
            });
            assert!(plain == dense && plain.size.x == 960, "{window}");
        }
    }

    #[test]
    fn a_screenshot_keeps_a_picture_whose_pixels_are_not_whole_points() {
        let [black, navy, white] = [Color::Black, Color::Navy, Color::White];
        begin_frame(ivec2(7, 1), 2.0);
        let picture = Image { size: ivec2(2, 1), pixels: vec![black, navy] };
        show_picture(picture, Viewport { area: Rect::new(0, 0, 6, 3), scale: 3 });
        window_pen().fill(Rect::new(0, 0, 1, 1), white);
        assert_eq!(screenshot().pixels, [white, white, black, navy, navy, navy, black]);
    }

    #[test]
    fn a_screenshot_has_both_layers_and_a_gif_only_the_picture() {
        let [black, navy, white] = [Color::Black, Color::Navy, Color::White];
        let picture = Image { size: ivec2(2, 1), pixels: vec![black, navy] };
        begin_frame(ivec2(4, 2), 1.0);
        show_picture(picture, Viewport { area: Rect::new(-1, 0, 4, 2), scale: 2 });
        assert_eq!(with_frame(|frame| frame.image.pixels.clone()), [black, navy]);
        window_pen().fill(Rect::new(3, 1, 9, 9), Color::White);
        window_pen().fill(Rect::new(1, 1, 1, 1), Color::Black.faded(0.5));
        let enlarged = [black, navy, navy, black, black, Color([14, 21, 41, 255]), navy, white];
        // Under the lowest layer is black.
        let flat = with_frame(|frame| frame.image.pixels.clone());
        assert_eq!(flat.iter().map(|pixel| pixel.faded(1.0)).collect::<Vec<_>>(), enlarged);
        assert_eq!(screenshot().pixels, enlarged);
        assert_eq!(with_picture(|frame| frame.image.pixels.clone()), [black, navy]);
    }
}
