//! Divides a window of any shape between the *picture* (the game's own screen) and the overlay's
//! panel. Lengths are in *points*: the pixels of the tools' font.
//!
//! The picture comes first: it keeps at least three quarters of the width that it has in play. The
//! panel takes what is left, beside it or below it, and shows one [`Page`] at a time. Where too
//! little is left, the panel lies over the picture's edge.

use glam::{IVec2, ivec2};

use super::controls::ButtonGrid;
use crate::app::gfx::{PICTURE, Rect, TOOL_CHAR, Viewport};
use crate::app::ui::{FINGER_SIZE, UiSpace};

const GAP: i32 = 4;
const SCRUBBER_HEIGHT: i32 = 2 * TOOL_CHAR.y + 2;
/// The state panel with only the timers, which are always shown.
const MIN_STATE_SIZE: IVec2 = ivec2(14 * TOOL_CHAR.x, 3 * TOOL_CHAR.y);
const FULL_STATE_SIZE: IVec2 = ivec2(26 * TOOL_CHAR.x, 9 * TOOL_CHAR.y);
/// The narrowest that the magnifier can be and still show its captions.
const CLOSE_UP_WIDTH: i32 = 150;
/// The smallest area for the account and the log that is still easy to read.
const MIN_TEXT_SIZE: IVec2 = ivec2(36 * TOOL_CHAR.x, 9 * TOOL_CHAR.y);
/// The least room beside the picture for the close-up, the account and the log all at once.
const MIN_ROOM_FOR_ALL: IVec2 = ivec2(51 * TOOL_CHAR.x, 20 * TOOL_CHAR.y);
/// The legend's height when it runs along the bottom of the window.
const LEGEND_HEIGHT: i32 = 2 * super::legend::ROW_HEIGHT;
/// The most that a page takes: its width beside the picture, and its height below it.
const MAX_THICKNESS: IVec2 = ivec2(360, 420);

/// What the panel shows. One key or button goes through them in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    /// One plain sentence, and the legend if there is room.
    #[default]
    Summary,
    /// The *account*, which explains this tick in sentences, the *log* of the ticks round it, and
    /// the scrub bar. In a large window it has the close-up and the legend as well.
    Details,
    /// The two halves of `Details`, in a panel too narrow for that.
    Account,
    Log,
    /// The magnifier, and the player's state.
    CloseUp,
    Legend,
}

impl Page {
    fn has_scrubber(self) -> bool {
        matches!(self, Page::Details | Page::Log)
    }
}

#[derive(Clone, Copy)]
pub struct OverlayLayout {
    pub ui_space: UiSpace,
    /// In window pixels, since the picture's scale need not be a whole number of points.
    pub picture: Viewport,
    pub page: Page,
    pub next_page: Page,
    /// The area behind the page's parts, which hides any of the picture that it covers.
    pub panel: Rect,
    /// Where the page's main text is. The inspector or a load error may take its place.
    pub text: Rect,
    /// The magnifier's area and the state's.
    pub close_up: Option<(Rect, Rect)>,
    /// The legend's own area, in a large window.
    pub legend: Option<Rect>,
    pub scrubber: Option<Rect>,
    pub buttons: ButtonGrid,
}

impl OverlayLayout {
    /// With `is_touch`, the buttons and the scrub bar are large enough for a finger.
    pub fn new(ui_space: UiSpace, page: Page, is_touch: bool) -> OverlayLayout {
        let all = (page == Page::Details).then(|| OverlayLayout::all_parts(ui_space, is_touch));
        all.flatten().unwrap_or_else(|| OverlayLayout::one_page(ui_space, page, is_touch))
    }

    /// Every part at once, if the window has room. The buttons, the scrub bar and the legend run
    /// along the bottom, and the rest is to the right of the picture.
    fn all_parts(ui_space: UiSpace, is_touch: bool) -> Option<OverlayLayout> {
        let mut rest = ui_space.bounds().grown(-GAP);
        let buttons = take_buttons(&mut rest, Page::Details, is_touch);
        let scrubber = take_scrubber(&mut rest, is_touch);
        let max_side = rest.size.y.min(rest.size.x - MIN_ROOM_FOR_ALL.x - 2 * GAP);
        let (scale, side) = picture_sizes(ui_space).find(|&(_, side)| side <= max_side)?;
        let has_legend = rest.size.x >= 900 && rest.size.y >= side + GAP + LEGEND_HEIGHT;
        let legend = has_legend.then(|| take_bottom(&mut rest, LEGEND_HEIGHT));
        let picture = picture_at(ui_space, take_left(&mut rest, side).pos, scale);
        let (panel, IVec2 { x: width, y: height }) = (rest, rest.size);
        let spare = width - MIN_TEXT_SIZE.x - 2 * GAP;
        let close_up = match spare >= CLOSE_UP_WIDTH && width > height {
            true => take_left(&mut rest, (width * 2 / 5).min(spare)),
            false => take_top(&mut rest, (height * 2 / 5).min(width - FULL_STATE_SIZE.x)),
        };
        (height >= MIN_ROOM_FOR_ALL.y).then_some(OverlayLayout {
            ui_space,
            picture,
            page: Page::Details,
            next_page: Page::Summary,
            panel,
            text: rest,
            close_up: Some(split_close_up(close_up)),
            legend,
            scrubber: Some(scrubber),
            buttons,
        })
    }

    fn one_page(ui_space: UiSpace, page: Page, is_touch: bool) -> OverlayLayout {
        let (picture, panel) = place_panel(ui_space, page, is_touch);
        let is_narrow = panel.size.x < MIN_TEXT_SIZE.x + 2 * GAP;
        let page = if page == Page::Details && is_narrow { Page::Account } else { page };
        let is_roomy = page == Page::Summary && panel.size.min_element() >= 200;
        let mut text = panel.grown(if is_roomy { -3 * GAP } else { -GAP });
        let buttons = take_buttons(&mut text, page, is_touch);
        let scrubber = page.has_scrubber().then(|| take_scrubber(&mut text, is_touch));
        let close_up = (page == Page::CloseUp).then(|| split_close_up(text));
        let next_page = match page {
            Page::Summary => Page::Details,
            Page::Account => Page::Log,
            Page::Details | Page::Log => Page::CloseUp,
            Page::CloseUp => Page::Legend,
            Page::Legend => Page::Summary,
        };
        let legend = None;
        OverlayLayout {
            ui_space,
            picture,
            page,
            next_page,
            panel,
            text,
            close_up,
            legend,
            scrubber,
            buttons,
        }
    }
}

/// The scales that the picture may have, from the largest down, each with its side in points.
fn picture_sizes(ui_space: UiSpace) -> impl Iterator<Item = (i32, i32)> {
    let Viewport { area: window, scale: point } = ui_space.0;
    let in_play = Viewport::fitting(PICTURE, window.size).scale;
    let scales = (1..=in_play).rev().take_while(move |scale| 4 * scale >= 3 * in_play);
    scales.map(move |scale| (scale, (scale * PICTURE.x + point - 1) / point))
}

fn picture_at(ui_space: UiSpace, corner: IVec2, scale: i32) -> Viewport {
    Viewport { area: Rect { pos: corner * ui_space.0.scale, size: PICTURE * scale }, scale }
}

/// The picture, and the panel for one page. The picture shrinks and leaves the window's centre no
/// more than the page needs.
fn place_panel(ui_space: UiSpace, page: Page, is_touch: bool) -> (Viewport, Rect) {
    let window = ui_space.bounds().size;
    // The panel's thickness: x is its width if it is beside the picture, and y its height if below.
    let below = |text_height: i32| {
        let mut probe = Rect::new(0, 0, window.x - 2 * GAP, window.y);
        take_buttons(&mut probe, page, is_touch);
        if page.has_scrubber() {
            take_scrubber(&mut probe, is_touch);
        }
        window.y - probe.size.y + text_height + 2 * GAP
    };
    let (least, wanted) = if page == Page::Summary {
        let least = ivec2(2 * FINGER_SIZE + 3 * GAP, below(2 * TOOL_CHAR.y));
        (least, ivec2(CLOSE_UP_WIDTH, below(3 * TOOL_CHAR.y)))
    } else {
        let height = below(MIN_TEXT_SIZE.y);
        (ivec2(CLOSE_UP_WIDTH, height), ivec2(MIN_TEXT_SIZE.x + 2 * GAP, height))
    };
    let (scale, side) = (picture_sizes(ui_space))
        .find(|&(_, side)| (window - side).cmpge(wanted).any())
        .or(picture_sizes(ui_space).last())
        .expect("the scale that the picture has in play is allowed");
    let spare = window - side;
    // The axis along which the panel follows the picture: 0 for beside it, and 1 for below.
    let need = if spare.cmpge(wanted).any() { wanted } else { least };
    let axis = usize::from(spare.x * need.y < spare.y * need.x);
    let mut size = window.with_y(window.y.min(side.max(MAX_THICKNESS.y)));
    size[axis] = spare[axis].min(MAX_THICKNESS[axis]).max(least[axis]).min(window[axis]);
    let (mut corner, mut pos) = ((spare / 2).max(IVec2::ZERO), (window - size) / 2);
    corner[axis] = corner[axis].min(spare[axis] - size[axis]).max(0);
    pos[axis] = (corner[axis] + side).min(window[axis] - size[axis]);
    (picture_at(ui_space, corner, scale), Rect { pos, size })
}

fn split_close_up(mut area: Rect) -> (Rect, Rect) {
    let IVec2 { x: width, y: height } = area.size;
    if width > height + MIN_STATE_SIZE.x + 2 * GAP {
        let width = (width - FULL_STATE_SIZE.x).max(height).min(width - MIN_STATE_SIZE.x - 2 * GAP);
        (take_left(&mut area, width), area)
    } else {
        let state =
            take_bottom(&mut area, (height - width).clamp(MIN_STATE_SIZE.y, FULL_STATE_SIZE.y));
        (area, state)
    }
}

/// Divides the text of [`Page::Details`] between the account and the log.
pub fn split_text(mut area: Rect) -> (Rect, Rect) {
    let IVec2 { x: width, y: height } = area.size;
    if width > 2 * MIN_TEXT_SIZE.x && height < 2 * MIN_TEXT_SIZE.y {
        (take_left(&mut area, width / 2), area)
    } else {
        (area.cut_top((height * 3 / 5 / TOOL_CHAR.y).min(11) * TOOL_CHAR.y), area)
    }
}

// Each takes a strip off one side of `area`, and a gap after it.

fn take_buttons(area: &mut Rect, page: Page, is_touch: bool) -> ButtonGrid {
    let grid = ButtonGrid::at_bottom_of(*area, page, is_touch);
    take_bottom(area, grid.area.size.y);
    grid
}

fn take_scrubber(area: &mut Rect, is_touch: bool) -> Rect {
    // With the gap on each side, this is as high as a finger.
    take_bottom(area, if is_touch { FINGER_SIZE - 2 * GAP } else { SCRUBBER_HEIGHT })
}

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
pub(super) mod tests {
    use super::*;
    use crate::app::gfx::begin_frame;

    pub const PAGES: [Page; 5] =
        [Page::Summary, Page::Details, Page::Log, Page::CloseUp, Page::Legend];
    /// The canvas on phones of 390x844, 844x390 and 640x280, in CSS pixels.
    pub const PHONES: [IVec2; 3] = [ivec2(390, 692), ivec2(546, 390), ivec2(342, 280)];

    /// `window` is in real pixels.
    pub fn layout(window: IVec2, ratio: f32, page: Page, is_touch: bool) -> OverlayLayout {
        begin_frame(window, ratio);
        OverlayLayout::new(UiSpace::tools(), page, is_touch)
    }

    /// Every page, with and without touch, in many windows from `least` points up.
    fn each_layout(least: IVec2, mut check: impl FnMut(OverlayLayout, &str)) {
        let widths = (least.x..2000).step_by(53);
        let windows = widths.flat_map(|x| (least.y..1200).step_by(41).map(move |y| ivec2(x, y)));
        for window in windows.chain(PHONES) {
            for ratio in [1.0, 1.25, 1.5, 2.0, 2.625, 3.0] {
                for (page, is_touch) in PAGES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                    let pixels = (window.as_vec2() * ratio).as_ivec2();
                    let case = format!("{page:?} in {window} at {ratio}, touch {is_touch}");
                    let layout = layout(pixels, ratio, page, is_touch);
                    if layout.ui_space.bounds().size.cmpge(least).all() {
                        check(layout, &case);
                    }
                }
            }
        }
    }

    fn covers_picture(layout: OverlayLayout) -> bool {
        layout.ui_space.to_window(layout.panel).overlaps(layout.picture.area)
    }

    /// Whether what the panel leaves of the picture is three quarters of its size in play.
    fn keeps_three_quarters_uncovered(layout: OverlayLayout) -> bool {
        let (window, picture) = (layout.ui_space.0.area, layout.picture.area);
        let hidden = layout.ui_space.to_window(layout.panel).intersection(picture).size;
        let in_play = Viewport::fitting(PICTURE, window.size).area.size.x;
        4 * (picture.size.x - hidden.min_element()) >= 3 * in_play
    }

    #[test]
    fn the_picture_never_loses_more_than_a_quarter_of_its_width() {
        each_layout(IVec2::ONE, |layout, case| {
            let (window, picture) = (layout.ui_space.0.area, layout.picture.area);
            let in_play = Viewport::fitting(PICTURE, window.size).area;
            let shown = |picture: Rect| picture.intersection(window).size.x;
            assert!(4 * shown(picture) >= 3 * shown(in_play), "{case}");
        });
    }

    #[test]
    fn at_first_sight_the_panel_leaves_three_quarters_of_the_picture_uncovered() {
        each_layout(ivec2(342, 280), |layout, case| {
            assert!(
                layout.page != Page::Summary || keeps_three_quarters_uncovered(layout),
                "{case}"
            );
        });
    }

    #[test]
    fn the_parts_are_in_the_window_apart_and_large_enough_to_read() {
        each_layout(ivec2(400, 400), |layout, case| {
            let mut areas = vec![layout.buttons.area];
            areas.extend((layout.page != Page::CloseUp).then_some(layout.text));
            areas.extend(layout.legend.into_iter().chain(layout.scrubber));
            if let Some((magnifier, state)) = layout.close_up {
                assert!(state.size.cmpge(MIN_STATE_SIZE).all(), "{case}");
                assert!(magnifier.size.min_element() >= 75, "{case}");
                areas.extend([magnifier, state]);
            }
            for (index, &area) in areas.iter().enumerate() {
                assert_eq!(area.intersection(layout.ui_space.bounds()), area, "{case}");
                assert!(!areas[..index].iter().any(|other| other.overlaps(area)), "{case}");
                let is_over = layout.ui_space.to_window(area).overlaps(layout.picture.area);
                assert!(!is_over || area.intersection(layout.panel) == area, "{case}");
            }
            if layout.page == Page::Details {
                assert!(layout.text.size.cmpge(ivec2(36, 7) * TOOL_CHAR).all(), "{case}");
            }
        });
    }

    #[test]
    fn on_a_phone_every_page_leaves_three_quarters_of_the_pictures_width_uncovered() {
        for (phone, ratio) in PHONES.into_iter().flat_map(|it| [1, 2, 3].map(|ratio| (it, ratio))) {
            for page in PAGES {
                let layout = layout(phone * ratio, ratio as f32, page, true);
                assert!(keeps_three_quarters_uncovered(layout), "{page:?} on {phone} at {ratio}");
            }
        }
    }

    #[test]
    fn a_laptop_keeps_its_whole_picture_at_first_and_then_shows_every_part_at_once() {
        for (window, ratio) in [
            (ivec2(960, 640), 1.0),
            (ivec2(1366, 657), 1.0),
            (ivec2(1920, 960), 2.0),
            (ivec2(1920, 1080), 1.0),
            (ivec2(3840, 2160), 2.0),
        ] {
            let [summary, details] =
                [Page::Summary, Page::Details].map(|page| layout(window, ratio, page, false));
            assert_eq!(summary.picture.scale, Viewport::fitting(PICTURE, window).scale);
            assert!(!covers_picture(summary) && !covers_picture(details), "{window}");
            assert!(details.close_up.is_some() && details.next_page == Page::Summary, "{window}");
        }
    }
}
