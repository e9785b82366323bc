//! The frame that is being drawn: the game's small *picture*, and over it the *framebuffer*, a
//! transparent layer as large as the window, for tools and messages.
//!
//! It is a thread-local, so that a [`Pen`](super::Pen) can draw from anywhere. The `Display` and
//! pens write to it, and the `Presenter`, screenshots and tests read it.

use std::cell::RefCell;

use glam::{IVec2, ivec2};

use super::{Canvas, Image, Rect, Viewport};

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
            frame.framebuffer.clear_to_size(frame.window_size);
        }
        draw(&mut frame.framebuffer);
    });
}

/// Makes `picture` the frame's lower layer. If something has been drawn already, the picture has to
/// cover that, and so is enlarged into the framebuffer instead.
pub(super) fn show_picture(picture: Image, viewport: Viewport) {
    if FRAME.with_borrow(|frame| frame.is_framebuffer_used || frame.picture.is_some()) {
        draw(|framebuffer| framebuffer.blit_scaled(&picture, viewport.area, viewport.area));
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
        read([picture, frame.is_framebuffer_used.then(|| whole_window(&frame.framebuffer))])
    })
}

/// Lends all that has been drawn in this frame, as one layer.
pub fn with_frame<T>(read: impl FnOnce(FrameLayer) -> T) -> T {
    with_layers(|layers| match layers {
        [Some(only), None] | [None, Some(only)] => read(only),
        [picture, framebuffer] => {
            let mut flat = Canvas::new(window_size());
            if let Some((picture, framebuffer)) = picture.zip(framebuffer) {
                flat.blit_scaled(picture.image, picture.area, picture.area);
                flat.paint(flat.area(), |at, old| {
                    framebuffer.image.pixel(at).premultiplied_over(old)
                });
            }
            read(whole_window(&flat))
        }
    })
}

/// Like [`with_frame`], but the game's picture comes without the messages that are drawn over it.
pub fn with_picture<T>(read: impl FnOnce(FrameLayer) -> T) -> T {
    with_layers(|[picture, _]| match picture {
        Some(picture) => read(picture),
        None => with_frame(read),
    })
}

/// A canvas of the window's size as a layer. Its text is enlarged `text_scale` times, so a GIF can
/// keep one pixel in that many and lose none of it.
fn whole_window(canvas: &Canvas) -> FrameLayer<'_> {
    FrameLayer { image: canvas.image(), area: canvas.area(), gif_step: text_scale() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::{Color, window_pen};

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
    fn a_screenshot_has_both_layers_and_a_gif_only_the_picture() {
        let [black, navy, white] = [Color::Black, Color::Navy, Color::White];
        let picture = Image { size: ivec2(2, 1), pixels: vec![black, navy] };
        begin_frame(ivec2(4, 2), 1.0);
        show_picture(picture, Viewport { area: Rect::new(-1, 0, 4, 2), scale: 2 });
        assert_eq!(with_frame(|frame| frame.image.pixels.clone()), [black, navy]);
        window_pen().fill(Rect::new(3, 1, 9, 9), Color::White);
        window_pen().fill(Rect::new(1, 1, 1, 1), Color::Black.faded(0.5));
        let enlarged = [black, navy, navy, black, black, Color([14, 21, 41, 255]), navy, white];
        assert_eq!(with_frame(|frame| frame.image.pixels.clone()), enlarged);
        assert_eq!(with_picture(|frame| frame.image.pixels.clone()), [black, navy]);
    }
}
