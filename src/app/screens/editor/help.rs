//! The help sheet.

use glam::{IVec2, ivec2};

use super::action::Action;
use super::question::Answer;
use super::sheet::{BUTTON, MARGIN, Sheet, button_width};
use crate::app::gfx::{CHAR, Ink};

/// Two columns of keys and what they do. A line with no keys is a heading.
const HELP: [[(&str, &str); 17]; 2] = [
    [
        ("", "tools"),
        ("B  X", "brush, eraser"),
        ("R  F", "rectangle, fill"),
        ("I  Ctrl+click", "eyedropper"),
        ("right button", "erase"),
        ("Shift+click", "line"),
        ("1-9  [ ]", "choose a tile"),
        ("S", "select, then move"),
        ("Ctrl+A  Del", "select all, clear"),
        ("Ctrl+C X V", "copy, cut, paste"),
        ("M", "mirror a paste"),
        ("Ctrl+Z  Y", "undo, redo"),
        ("", ""),
        ("", "file"),
        ("Ctrl+S", "save"),
        ("Esc", "cancel, or leave"),
        ("Ctrl+Q", "quit"),
    ],
    [
        ("", "view"),
        ("wheel  + -", "zoom"),
        ("0", "the whole level"),
        ("Space+drag", "pan"),
        ("middle drag", "pan"),
        ("←→↑↓", "pan"),
        ("", ""),
        ("", "level"),
        ("T", "tune, name, theme"),
        ("drag a handle", "resize"),
        ("", ""),
        ("", "try it"),
        ("E", "play, and come back"),
        ("P", "play from the cursor"),
        ("J", "jump arc"),
        ("G", "the solver's route"),
        ("V", "what can be reached"),
    ],
];

pub fn sheet(within: IVec2) -> Sheet {
    const COLUMN: i32 = 35 * CHAR.x;
    const KEYS: i32 = 14 * CHAR.x;
    const LINE: i32 = CHAR.y + 1;
    let bottom = MARGIN + HELP[0].len() as i32 * LINE + 2;
    let mut sheet =
        Sheet::centred(ivec2(2 * COLUMN + 2 * MARGIN, bottom + BUTTON + MARGIN), within);
    for (column, x) in HELP.iter().zip([MARGIN, MARGIN + COLUMN]) {
        for (&(keys, meaning), row) in column.iter().zip(0..) {
            let y = MARGIN + row * LINE;
            if keys.is_empty() {
                sheet.label(meaning, x, y, Ink::Lavender);
            } else {
                sheet.label(keys, x, y, Ink::Yellow);
                sheet.label(meaning, x + KEYS, y, Ink::White);
            }
        }
    }
    let text = "Esc: close";
    let mut at = ivec2((sheet.area.size.x - button_width(text)) / 2, bottom);
    sheet.button(text, &mut at, Action::Answer(Answer::Cancel));
    sheet
}
