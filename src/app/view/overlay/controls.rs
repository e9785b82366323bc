//! The overlay's keys, and its row of buttons. One table defines both.

use macroquad::input::KeyCode;

use super::layout::OverlayLayout;
use super::time_controls::{REWIND_KEY, TimeCommand, TimeControls};
use crate::app::gfx::{Font, Rect};
use crate::app::input::KeyPress;
use crate::app::ui::{KeyRow, KeyTable, Panel, WidgetKind, key, repeating};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlayAction {
    Time(TimeCommand),
    /// Seeks to the next mark on the timeline, or to the previous one. Each press, jump, landing
    /// and death has a mark.
    Mark {
        is_forward: bool,
    },
    Legend,
    Hide,
}

#[rustfmt::skip]
const KEYS: KeyTable<OverlayAction> = KeyTable(&[
    KeyRow("Bksp", "Rewind", &[(key(REWIND_KEY), OverlayAction::Time(TimeCommand::Rewind))]),
    KeyRow("B", "←Mark", &[(repeating(KeyCode::B), OverlayAction::Mark { is_forward: false })]),
    KeyRow(",", "←Tick", &[(repeating(KeyCode::Comma), OverlayAction::Time(TimeCommand::Step(-1)))]),
    KeyRow("P", "Pause", &[(key(KeyCode::P), OverlayAction::Time(TimeCommand::Freeze))]),
    KeyRow(".", "Tick→", &[(repeating(KeyCode::Period), OverlayAction::Time(TimeCommand::Step(1)))]),
    KeyRow("N", "Mark→", &[(repeating(KeyCode::N), OverlayAction::Mark { is_forward: true })]),
    KeyRow("S", "Slow", &[(key(KeyCode::S), OverlayAction::Time(TimeCommand::Slow))]),
    KeyRow("T", "Trail", &[(key(KeyCode::T), OverlayAction::Time(TimeCommand::Trail))]),
    KeyRow("?", "Legend", &[(key(KeyCode::Slash), OverlayAction::Legend)]),
    // The play screen handles this key, since it also switches the overlay on.
    KeyRow("H", "Hide", &[]),
]);

impl OverlayAction {
    pub fn of(press: &KeyPress) -> Option<OverlayAction> {
        KEYS.action(press)
    }

    /// The shortest label for its button, if it has one shorter than its word.
    fn symbol(self, time: &TimeControls) -> Option<&'static str> {
        Some(match self {
            OverlayAction::Time(TimeCommand::Rewind) => "◀◀",
            OverlayAction::Mark { is_forward } => {
                if is_forward {
                    "→•"
                } else {
                    "•←"
                }
            }
            OverlayAction::Time(TimeCommand::Step(by)) => {
                if by > 0 {
                    "+1"
                } else {
                    "−1"
                }
            }
            OverlayAction::Time(TimeCommand::Freeze) => {
                if time.is_frozen {
                    "▶"
                } else {
                    "⏸"
                }
            }
            OverlayAction::Legend => "?",
            OverlayAction::Hide => "×",
            OverlayAction::Time(_) => return None,
        })
    }
}

/// Each key and its use, followed by two spaces, as the legend takes them.
pub fn key_list() -> String {
    KEYS.help().into_iter().map(|(key, word)| format!("[{key}] {word}  ")).collect()
}

/// The row of buttons, with the longest labels that fit. They name their keys if `has_keyboard`.
pub fn buttons(
    layout: &OverlayLayout,
    time: &TimeControls,
    shows_legend: bool,
    has_keyboard: bool,
) -> Panel<OverlayAction> {
    const GAP: i32 = 3;
    // Each button has three labels, from the longest to the shortest.
    let rows = KEYS.0.iter().map(|KeyRow(key, word, shortcuts)| {
        let control = shortcuts.first().map_or(OverlayAction::Hide, |pair| pair.1);
        let word = if control == OverlayAction::Time(TimeCommand::Freeze) && time.is_frozen {
            "Play"
        } else {
            word
        };
        let keyed = if has_keyboard { format!("[{key}] {word}") } else { word.into() };
        (control, [keyed, word.into(), control.symbol(time).unwrap_or(word).into()])
    });
    let rows: Vec<_> =
        rows.filter(|row| row.0 != OverlayAction::Legend || layout.legend.is_none()).collect();
    let Rect { size, .. } = layout.buttons;
    let padding = |label_index: usize| {
        let text: i32 = rows.iter().map(|row| Font::Tool.width(&row.1[label_index])).sum();
        (size.x + GAP - text) / rows.len() as i32 - GAP
    };
    let label_index = (0..2).find(|&label_index| padding(label_index) >= 4).unwrap_or(2);
    let (mut panel, mut x) = (Panel::tools(layout.buttons, None), 0);
    for (control, labels) in &rows {
        let width = (Font::Tool.width(&labels[label_index]) + padding(label_index)).max(1);
        let kind = WidgetKind::Button(labels[label_index].clone());
        panel.add(Rect::new(x, 0, width, size.y), kind, *control).is_highlighted = match *control {
            OverlayAction::Time(key) => time.is_on(key),
            control => control == OverlayAction::Legend && shows_legend,
        };
        x += width + GAP;
    }
    panel
}
