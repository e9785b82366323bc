//! The help dialog: the table of shortcuts, or of gestures on a touch screen, in as many columns
//! and pages as the window needs.

use glam::{IVec2, ivec2};

use super::super::action::{Action, KEYS};
use super::super::dialog::Answer;
use crate::app::IN_BROWSER;
use crate::app::gfx::{Color, Rect, TOOL_CHAR};
use crate::app::ui::{Panel, TOOL_BUTTON_HEIGHT};

/// The space inside the border of this or any other dialog.
pub const MARGIN: i32 = 10;
/// The width of a shortcut's keys, in letters.
const KEYS_WIDTH: i32 = 14;
/// The width of its keys and its meaning together, in letters.
const COLUMN_WIDTH: i32 = 37;
const LINE_HEIGHT: i32 = TOOL_CHAR.y + 1;
/// The space that the margins and the row of buttons take.
const OVERHEAD: IVec2 = ivec2(2 * MARGIN, 3 * MARGIN + TOOL_BUTTON_HEIGHT);

/// The help for those with no keyboard, in the form of [`lines`].
const GESTURES: [(&str, &str); 13] = [
    ("", "Draw"),
    ("tap, or drag", "use the lit tool"),
    ("top buttons", "tools, undo and zoom"),
    ("the palette", "choose a tile"),
    ("", ""),
    ("", "View"),
    ("two fingers", "pan, and pinch to zoom"),
    ("", ""),
    ("", "Level"),
    ("drag a handle", "resize"),
    ("Tune", "feel, name and theme"),
    ("the verdict", "tap to read it all"),
    ("Play", "try it, and come back"),
];

/// Each line's keys and their meaning. A line with no keys is a heading.
fn lines(has_keyboard: bool) -> Vec<(&'static str, &'static str)> {
    if !has_keyboard {
        return GESTURES.into();
    }
    let mut lines = KEYS.help();
    // In the browser every edit is saved, and there is no quitting.
    lines.retain(|line| !(IN_BROWSER && ["Ctrl+S", "Ctrl+Q"].contains(&line.0)));
    lines
}

/// The columns and the rows of a page.
fn grid(window: Rect, has_keyboard: bool) -> IVec2 {
    let max =
        ((window.size - OVERHEAD) / ivec2(COLUMN_WIDTH * TOOL_CHAR.x, LINE_HEIGHT)).max(IVec2::ONE);
    let needed = |count: i32| lines(has_keyboard).len().div_ceil(count as usize) as i32;
    let columns = needed(max.y).max(2).min(max.x);
    ivec2(columns, needed(columns).min(max.y))
}

pub fn page_count(window: Rect, has_keyboard: bool) -> usize {
    lines(has_keyboard).len().div_ceil(grid(window, has_keyboard).element_product() as usize)
}

pub fn panel(window: Rect, page: usize, has_keyboard: bool) -> Panel<Action> {
    let (grid, last) = (grid(window, has_keyboard), page_count(window, has_keyboard) - 1);
    let (page, per_page) = (page.min(last), grid.element_product());
    let size = grid * ivec2(COLUMN_WIDTH * TOOL_CHAR.x, LINE_HEIGHT) + OVERHEAD;
    let mut panel = Panel::tools(Rect { pos: (window.size - size) / 2, size }, Some(Color::White));
    for ((keys, meaning), index) in
        lines(has_keyboard).into_iter().skip(page * per_page as usize).zip(0..per_page)
    {
        let at = MARGIN
            + ivec2(index / grid.y * COLUMN_WIDTH * TOOL_CHAR.x, index % grid.y * LINE_HEIGHT);
        match keys {
            "" => panel.label(meaning, at.x, at.y, Color::Blue),
            _ => {
                panel.label(keys, at.x, at.y, Color::Yellow);
                panel.label(meaning, at.x + KEYS_WIDTH * TOOL_CHAR.x, at.y, Color::White);
            }
        }
    }
    let mut at = ivec2(MARGIN, size.y - MARGIN - TOOL_BUTTON_HEIGHT);
    panel.button("Close", &mut at, Action::Answer(Answer::Cancel)).is_highlighted = true;
    for (text, by, is_enabled) in [("◀ Back", -1, page > 0), ("More ▶", 1, page < last)] {
        if last > 0 {
            panel.button(text, &mut at, Action::TurnPage(by)).action.take_if(|_| !is_enabled);
        }
    }
    panel
}
