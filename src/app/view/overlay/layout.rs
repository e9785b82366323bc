//! Where the picture and each panel go, in a window of any shape. Lengths are points.

use glam::IVec2;

use crate::app::gfx::{LETTER, Rect, SCREEN, Viewport};
use crate::app::ui::{TOOL_BUTTON, UiSpace};

const GAP: i32 = 4;
const TRACK_HEIGHT: i32 = 2 * LETTER.y + 2;
/// The timers, which are always shown.
const LEAST_STATE: IVec2 = IVec2::new(14 * LETTER.x, 3 * LETTER.y);
const WHOLE_STATE: IVec2 = IVec2::new(26 * LETTER.x, 9 * LETTER.y);
/// The least at which the magnifier shows all its words.
const CLOSE_UP_WIDTH: i32 = 150;
/// The width at which most sentences take one line, and the least that is still easy to read.
const TEXT_WIDTH: i32 = 51 * LETTER.x;
const LEAST_TEXT: IVec2 = IVec2::new(40 * LETTER.x, 8 * LETTER.y + 2 * GAP);
/// A smaller window shows the legend only when asked.
const ROOM_FOR_LEGEND: IVec2 = IVec2::new(900, 500);

#[derive(Clone, Copy)]
pub struct Layout {
    pub ui_space: UiSpace,
    /// In window pixels, since the picture's scale need not be a whole number of points.
    pub picture: Viewport,
    pub magnifier: Rect,
    pub state: Rect,
    pub account: Rect,
    pub log: Rect,
    pub legend: Option<Rect>,
    pub track: Rect,
    pub buttons: Rect,
}

impl Layout {
    pub fn on(ui_space: UiSpace) -> Layout {
        let (room, point) = (ui_space.room(), ui_space.0.scale);
        let mut rest = room.grown(-GAP);
        let buttons = bottom(&mut rest, TOOL_BUTTON);
        let track = bottom(&mut rest, TRACK_HEIGHT);
        let has_legend = room.size.cmpge(ROOM_FOR_LEGEND).all();
        let legend = has_legend.then(|| bottom(&mut rest, 3 * LETTER.y));

        // The picture's scale and its side in points, if that may be up to `most`.
        let fitted = |most: i32| {
            let scale = (most * point / SCREEN.x).max(1);
            (scale, (scale * SCREEN.x + point - 1) / point)
        };
        let beside = fitted(rest.size.y.min(rest.size.x - TEXT_WIDTH - GAP));
        let above =
            |spare: i32| fitted((rest.size.y - LEAST_TEXT.y - GAP).min(rest.size.x - spare));
        // The magnifier gives up some of its width before the picture gets too small to play.
        let above = Some(above(CLOSE_UP_WIDTH))
            .filter(|fit| fit.1 > SCREEN.x)
            .unwrap_or(above(LEAST_STATE.x + 2 * GAP));
        let is_beside = beside.0 >= above.0 && rest.size.x > beside.1 + TEXT_WIDTH;
        let (scale, side) = if is_beside { beside } else { above };
        let corner = ui_space.to_window(rest).pos;
        let picture = Viewport { area: Rect { pos: corner, size: SCREEN * scale }, scale };

        let close_up = if is_beside {
            left(&mut rest, side);
            let spare = rest.size.x - LEAST_TEXT.x - GAP;
            if spare >= CLOSE_UP_WIDTH {
                let width = (rest.size.x * 2 / 5).min(spare);
                left(&mut rest, width)
            } else {
                let height = (rest.size.y * 2 / 5).min(rest.size.x - WHOLE_STATE.x);
                top(&mut rest, height)
            }
        } else {
            let mut row = top(&mut rest, side);
            left(&mut row, side);
            row
        };
        let (magnifier, state) = split_close_up(close_up);
        let (account, log) = split_text(rest);
        Layout { ui_space, picture, magnifier, state, account, log, legend, track, buttons }
    }

    /// The account and the log together.
    pub fn text(&self) -> Rect {
        Rect { pos: self.account.pos, size: self.log.end() - self.account.pos }
    }
}

fn split_close_up(mut area: Rect) -> (Rect, Rect) {
    let IVec2 { x: width, y: height } = area.size;
    if width > height + LEAST_STATE.x + 2 * GAP {
        let width = (width - WHOLE_STATE.x).max(height);
        (left(&mut area, width), area)
    } else {
        let state = bottom(&mut area, (height - width).clamp(LEAST_STATE.y, WHOLE_STATE.y));
        (area, state)
    }
}

fn split_text(mut area: Rect) -> (Rect, Rect) {
    let IVec2 { x: width, y: height } = area.size;
    if width > 2 * LEAST_TEXT.x && height < 2 * LEAST_TEXT.y {
        (left(&mut area, width / 2), area)
    } else {
        (top(&mut area, (height * 3 / 5 / LETTER.y).min(11) * LETTER.y), area)
    }
}

// Each takes a strip off one side of `area`, and a gap after it.

fn top(area: &mut Rect, height: i32) -> Rect {
    (area.cut_top(height), area.cut_top(GAP)).0
}

fn bottom(area: &mut Rect, height: i32) -> Rect {
    (area.cut_bottom(height), area.cut_bottom(GAP)).0
}

fn left(area: &mut Rect, width: i32) -> Rect {
    (area.cut_left(width), area.cut_left(2 * GAP)).0
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::app::ui::ROOMS;

    fn layout(room: IVec2, scale: i32) -> Layout {
        Layout::on(UiSpace(Viewport { area: Rect { pos: IVec2::ZERO, size: room * scale }, scale }))
    }

    #[test]
    fn nothing_covers_anything_else_and_each_part_has_room_to_be_read() {
        let widths = (340..2000).step_by(23);
        let rooms = widths.flat_map(|x| (340..1100).step_by(19).map(move |y| ivec2(x, y)));
        for (room, scale) in rooms.chain(ROOMS).flat_map(|room| [1, 2, 3].map(|by| (room, by))) {
            let all = layout(room, scale);
            let panels = [all.magnifier, all.state, all.account, all.log, all.track, all.buttons];
            let panels =
                panels.into_iter().chain(all.legend).map(|one| all.ui_space.to_window(one));
            let areas: Vec<_> = panels.chain([all.picture.area]).collect();
            for (index, &area) in areas.iter().enumerate() {
                assert_eq!(area.within(all.ui_space.0.area), area, "{room} x{scale}");
                assert!(
                    !areas[..index].iter().any(|other| other.overlaps(area)),
                    "{room} x{scale}"
                );
            }
            assert!(all.state.size.cmpge(LEAST_STATE).all(), "{room} x{scale}");
            assert!(all.magnifier.size.min_element() >= 75, "{room} x{scale}");
            assert!(all.account.size.cmpge(ivec2(38, 5) * LETTER).all(), "{room} x{scale}");
            assert!(all.log.size.cmpge(ivec2(38, 3) * LETTER).all(), "{room} x{scale}");
        }
    }

    #[test]
    fn a_laptop_keeps_a_large_picture_and_the_legend() {
        for room in [ivec2(1366, 657), ivec2(1024, 768), ivec2(960, 640)] {
            assert!(layout(room, 1).picture.scale >= 4 && layout(room, 1).legend.is_some());
        }
    }

    #[test]
    fn a_window_too_small_to_use_is_still_laid_out() {
        for room in [ivec2(1, 1), ivec2(100, 900), ivec2(900, 60)] {
            assert_eq!(layout(room, 1).picture.scale, 1);
        }
    }
}
