//! The list of keys, in as many columns as fit and as many pages as that takes.

use glam::{IVec2, ivec2};

use super::action::{Action, KEYS};
use super::question::{Answer, MARGIN};
use crate::app::IN_BROWSER;
use crate::app::gfx::{Color, LETTER, Rect};
use crate::app::ui::{Panel, TOOL_BUTTON};

/// In letters: the keys, and the keys with their meaning.
const KEYS_WIDTH: i32 = 14;
const COLUMN: i32 = 37;
const LINE: i32 = LETTER.y + 1;
/// The margins and the buttons.
const FRAME: IVec2 = ivec2(2 * MARGIN, 3 * MARGIN + TOOL_BUTTON);

fn lines() -> Vec<(&'static str, &'static str)> {
    let mut lines = KEYS.help();
    // A page saves by itself, and cannot quit.
    lines.retain(|line| !(IN_BROWSER && ["Ctrl+S", "Ctrl+Q"].contains(&line.0)));
    lines
}

/// The columns and the rows of a page.
fn grid(room: Rect) -> IVec2 {
    let most = ((room.size - FRAME) / ivec2(COLUMN * LETTER.x, LINE)).max(IVec2::ONE);
    let needed = |count: i32| lines().len().div_ceil(count as usize) as i32;
    let columns = needed(most.y).max(2).min(most.x);
    ivec2(columns, needed(columns).min(most.y))
}

pub fn pages(room: Rect) -> usize {
    lines().len().div_ceil(grid(room).element_product() as usize)
}

pub fn panel(room: Rect, page: usize) -> Panel<Action> {
    let (grid, last) = (grid(room), pages(room) - 1);
    let (page, length) = (page.min(last), grid.element_product());
    let size = grid * ivec2(COLUMN * LETTER.x, LINE) + FRAME;
    let mut panel = Panel::tools(Rect { pos: (room.size - size) / 2, size }, Some(Color::White));
    for ((keys, meaning), index) in lines().into_iter().skip(page * length as usize).zip(0..length)
    {
        let at = MARGIN + ivec2(index / grid.y * COLUMN * LETTER.x, index % grid.y * LINE);
        match keys {
            "" => panel.label(meaning, at.x, at.y, Color::Lavender),
            _ => {
                panel.label(keys, at.x, at.y, Color::Yellow);
                panel.label(meaning, at.x + KEYS_WIDTH * LETTER.x, at.y, Color::White);
            }
        }
    }
    let mut at = ivec2(MARGIN, size.y - MARGIN - TOOL_BUTTON);
    panel.button("Close", &mut at, Action::Answer(Answer::Cancel)).is_lit = true;
    for (text, by, can) in [("◀ Back", -1, page > 0), ("More ▶", 1, page < last)] {
        if last > 0 {
            panel.button(text, &mut at, Action::Turn(by)).action.take_if(|_| !can);
        }
    }
    panel
}
