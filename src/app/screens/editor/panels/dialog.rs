//! Lays out a dialog: a title, some text, and a button for each answer.

use glam::ivec2;

use super::super::action::Action;
use super::super::dialog::Dialog;
use super::super::document::SaveError;
use super::help::{self, MARGIN};
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR};
use crate::app::ui::ellipsis::cut_start;
use crate::app::ui::{KeyRow, Panel, TOOL_BUTTON_HEIGHT};

const MAX_WIDTH: i32 = 480;
/// A path or an error message is cut to this many lines.
const MAX_LINES: usize = 5;

/// The dialog in the middle of `window`. `file` is the name of the level's file.
pub fn panel(dialog: &Dialog, window: Rect, file: &str, has_keyboard: bool) -> Panel<Action> {
    let width = MAX_WIDTH.min(window.size.x - MARGIN);
    let shorten = |text| cut_start(text, MAX_LINES * Font::Tool.columns_in(width - 2 * MARGIN));
    let file = shorten(file);
    let (title, text) = match dialog {
        Dialog::Help { page } => return help::panel(window, *page, has_keyboard),
        Dialog::Unsaved(_) => ("Save the changes?", format!("They would go to {file}")),
        Dialog::NotSaved(SaveError::Conflict, _) => (
            "The level was changed elsewhere",
            format!("Something else has written to {file}. Overwriting loses that change."),
        ),
        Dialog::NotSaved(SaveError::Failed(why), _) => {
            ("Not saved. Your edits are still here", shorten(why))
        }
        Dialog::Restore { has_file_changed } => (
            "Restore your unsaved edits?",
            format!("The editor ended before they were saved to {file}. ")
                + match has_file_changed {
                    true => "That file has changed since, so saving will ask which to keep.",
                    false => "Restoring changes no file, and can be undone.",
                },
        ),
    };
    let mut panel = Panel::tools(Rect::new(0, 0, width, 0), Some(Color::White));
    let mut at = ivec2(MARGIN, MARGIN);
    for (text, color) in [(title, Color::Yellow), (&text, Color::White)] {
        panel.paragraph(text, color, &mut at, width - 2 * MARGIN);
        at.y += TOOL_CHAR.y / 2;
    }
    for (index, KeyRow(key, label, shortcuts)) in dialog.answers().0.iter().enumerate() {
        let text = if has_keyboard { format!("{label} ({key})") } else { label.to_string() };
        let (_, answer) = shortcuts[0];
        let action = Action::Answer(answer);
        panel.flow(&text, &mut at, width - MARGIN, action).is_highlighted = index == 0;
    }
    // Only now is its height known, so that it can be centred.
    panel.area.size.y = at.y + TOOL_BUTTON_HEIGHT + MARGIN;
    panel.area.pos = (window.size - panel.area.size) / 2;
    panel.widgets.iter_mut().for_each(|widget| widget.area.pos += panel.area.pos);
    panel
}
