//! Divides a window of any shape between the *picture* (the game's own screen) and the overlay's
//! panels, so that nothing covers the picture. Lengths are in *points*: the pixels of the tools'
//! font, each a whole number of window pixels. It is tested from 340x340 points up.
//!
//! The buttons, the scrub bar and the legend run along the bottom. The picture takes the top left.
//! The *close-up* (the magnifier with the player's state) is to its right, and the text is beside
//! that or below, whichever leaves the larger picture. The text is the *account*, which explains
//! this tick in sentences, and the *log* of what happened in the ticks round it.

use glam::IVec2;

use crate::app::gfx::{PICTURE, Rect, TOOL_CHAR, Viewport};
use crate::app::ui::{TOOL_BUTTON_HEIGHT, UiSpace};

const GAP: i32 = 4;
const SCRUBBER_HEIGHT: i32 = 2 * TOOL_CHAR.y + 2;
/// The state panel with only the timers, which are always shown.
const MIN_STATE_SIZE: IVec2 = IVec2::new(14 * TOOL_CHAR.x, 3 * TOOL_CHAR.y);
const FULL_STATE_SIZE: IVec2 = IVec2::new(26 * TOOL_CHAR.x, 9 * TOOL_CHAR.y);
/// The narrowest that the magnifier can be and still show all its captions.
const CLOSE_UP_WIDTH: i32 = 150;
/// The width at which most of an account's sentences take one line.
const TEXT_WIDTH: i32 = 51 * TOOL_CHAR.x;
/// The smallest area for the account and the log that is still easy to read.
const MIN_TEXT_SIZE: IVec2 = IVec2::new(40 * TOOL_CHAR.x, 8 * TOOL_CHAR.y + 2 * GAP);
/// A smaller window shows the legend only when asked.
const MIN_WINDOW_FOR_LEGEND: IVec2 = IVec2::new(900, 500);

#[derive(Clone, Copy)]
pub struct OverlayLayout {
    pub ui_space: UiSpace,
    /// In window pixels, since the picture's scale need not be a whole number of points.
    pub picture: Viewport,
    pub magnifier: Rect,
    pub state: Rect,
    pub account: Rect,
    pub log: Rect,
    pub legend: Option<Rect>,
    pub scrubber: Rect,
    pub buttons: Rect,
}

impl OverlayLayout {
    pub fn on(ui_space: UiSpace) -> OverlayLayout {
        let (window, pixels_per_point) = (ui_space.bounds(), ui_space.0.scale);
        let mut rest = window.grown(-GAP);
        let buttons = take_bottom(&mut rest, TOOL_BUTTON_HEIGHT);
        let scrubber = take_bottom(&mut rest, SCRUBBER_HEIGHT);
        let has_legend = window.size.cmpge(MIN_WINDOW_FOR_LEGEND).all();
        let legend = has_legend.then(|| take_bottom(&mut rest, 3 * TOOL_CHAR.y));

        // The picture's scale, and its side in points, when that side may be at most `max_side`.
        let fit_picture = |max_side: i32| {
            let scale = (max_side * pixels_per_point / PICTURE.x).max(1);
            (scale, (scale * PICTURE.x + pixels_per_point - 1) / pixels_per_point)
        };
        // The picture as it would be beside the text, and as it would be above it.
        let beside = fit_picture(rest.size.y.min(rest.size.x - TEXT_WIDTH - GAP));
        let above = |spare: i32| {
            fit_picture((rest.size.y - MIN_TEXT_SIZE.y - GAP).min(rest.size.x - spare))
        };
        // The magnifier gives up some of its width before the picture gets too small to play.
        let above = Some(above(CLOSE_UP_WIDTH))
            .filter(|fit| fit.1 > PICTURE.x)
            .unwrap_or(above(MIN_STATE_SIZE.x + 2 * GAP));
        let is_beside = beside.0 >= above.0 && rest.size.x > beside.1 + TEXT_WIDTH;
        let (scale, side) = if is_beside { beside } else { above };
        let corner = ui_space.to_window(rest).pos;
        let picture = Viewport { area: Rect { pos: corner, size: PICTURE * scale }, scale };

        let close_up = if is_beside {
            take_left(&mut rest, side);
            let spare = rest.size.x - MIN_TEXT_SIZE.x - GAP;
            if spare >= CLOSE_UP_WIDTH {
                let width = (rest.size.x * 2 / 5).min(spare);
                take_left(&mut rest, width)
            } else {
                let height = (rest.size.y * 2 / 5).min(rest.size.x - FULL_STATE_SIZE.x);
                take_top(&mut rest, height)
            }
        } else {
            let mut row = take_top(&mut rest, side);
            take_left(&mut row, side);
            row
        };
        let (magnifier, state) = split_close_up(close_up);
        let (account, log) = split_text(rest);
        OverlayLayout {
            ui_space,
            picture,
            magnifier,
            state,
            account,
            log,
            legend,
            scrubber,
            buttons,
        }
    }

    /// The area of the account and the log together.
    pub fn text(&self) -> Rect {
        Rect { pos: self.account.pos, size: self.log.end() - self.account.pos }
    }
}

fn split_close_up(mut area: Rect) -> (Rect, Rect) {
    let IVec2 { x: width, y: height } = area.size;
    if width > height + MIN_STATE_SIZE.x + 2 * GAP {
        let width = (width - FULL_STATE_SIZE.x).max(height);
        (take_left(&mut area, width), area)
    } else {
        let state =
            take_bottom(&mut area, (height - width).clamp(MIN_STATE_SIZE.y, FULL_STATE_SIZE.y));
        (area, state)
    }
}

fn split_text(mut area: Rect) -> (Rect, Rect) {
    let IVec2 { x: width, y: height } = area.size;
    if width > 2 * MIN_TEXT_SIZE.x && height < 2 * MIN_TEXT_SIZE.y {
        (take_left(&mut area, width / 2), area)
    } else {
        (take_top(&mut area, (height * 3 / 5 / TOOL_CHAR.y).min(11) * TOOL_CHAR.y), area)
    }
}

// Each takes a strip off one side of `area`, and a gap after it.

fn take_top(area: &mut Rect, height: i32) -> Rect {
    (area.cut_top(height), area.cut_top(GAP)).0
}

fn take_bottom(area: &mut Rect, height: i32) -> Rect {
    (area.cut_bottom(height), area.cut_bottom(GAP)).0
}

fn take_left(area: &mut Rect, width: i32) -> Rect {
    (area.cut_left(width), area.cut_left(2 * GAP)).0
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::app::ui::TEST_WINDOW_SIZES;

    fn layout(window: IVec2, scale: i32) -> OverlayLayout {
        OverlayLayout::on(UiSpace(Viewport {
            area: Rect { pos: IVec2::ZERO, size: window * scale },
            scale,
        }))
    }

    #[test]
    fn nothing_covers_anything_else_and_each_part_has_room_to_be_read() {
        let widths = (340..2000).step_by(23);
        let windows = widths.flat_map(|x| (340..1100).step_by(19).map(move |y| ivec2(x, y)));
        for (window, scale) in
            windows.chain(TEST_WINDOW_SIZES).flat_map(|window| [1, 2, 3].map(|by| (window, by)))
        {
            let parts = layout(window, scale);
            let panels = [
                parts.magnifier,
                parts.state,
                parts.account,
                parts.log,
                parts.scrubber,
                parts.buttons,
            ];
            let panels =
                panels.into_iter().chain(parts.legend).map(|area| parts.ui_space.to_window(area));
            let areas: Vec<_> = panels.chain([parts.picture.area]).collect();
            for (index, &area) in areas.iter().enumerate() {
                assert_eq!(area.intersection(parts.ui_space.0.area), area, "{window} x{scale}");
                assert!(
                    !areas[..index].iter().any(|other| other.overlaps(area)),
                    "{window} x{scale}"
                );
            }
            assert!(parts.state.size.cmpge(MIN_STATE_SIZE).all(), "{window} x{scale}");
            assert!(parts.magnifier.size.min_element() >= 75, "{window} x{scale}");
            assert!(parts.account.size.cmpge(ivec2(38, 5) * TOOL_CHAR).all(), "{window} x{scale}");
            assert!(parts.log.size.cmpge(ivec2(38, 3) * TOOL_CHAR).all(), "{window} x{scale}");
        }
    }

    #[test]
    fn a_laptop_keeps_a_large_picture_and_the_legend() {
        for window in [ivec2(1366, 657), ivec2(1024, 768), ivec2(960, 640)] {
            assert!(layout(window, 1).picture.scale >= 4 && layout(window, 1).legend.is_some());
        }
    }

    #[test]
    fn a_window_too_small_to_use_is_still_laid_out() {
        for window in [ivec2(1, 1), ivec2(100, 900), ivec2(900, 60)] {
            assert_eq!(layout(window, 1).picture.scale, 1);
        }
    }
}
