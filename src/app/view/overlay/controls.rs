//! The overlay's keys, and its row of buttons. One table defines both.

use macroquad::input::KeyCode;

use super::layout::OverlayLayout;
use super::time_controls::{REWIND_KEY, TimeCommand, TimeControls};
use crate::app::gfx::{Font, Rect};
use crate::app::input::Press;
use crate::app::ui::{Keys, Panel, Row, WidgetKind, held, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlayAction {
    Time(TimeCommand),
    /// Seeks to the next mark on the timeline, or to the previous one.
    Mark {
        is_forward: bool,
    },
    Legend,
    Hide,
}

#[rustfmt::skip]
const KEYS: Keys<OverlayAction> = Keys(&[
    Row("Bksp", "Rewind", &[(key(REWIND_KEY), OverlayAction::Time(TimeCommand::Rewind))]),
    Row("B", "←Mark", &[(held(KeyCode::B), OverlayAction::Mark { is_forward: false })]),
    Row(",", "←Tick", &[(held(KeyCode::Comma), OverlayAction::Time(TimeCommand::Step(-1)))]),
    Row("P", "Pause", &[(key(KeyCode::P), OverlayAction::Time(TimeCommand::Freeze))]),
    Row(".", "Tick→", &[(held(KeyCode::Period), OverlayAction::Time(TimeCommand::Step(1)))]),
    Row("N", "Mark→", &[(held(KeyCode::N), OverlayAction::Mark { is_forward: true })]),
    Row("S", "Slow", &[(key(KeyCode::S), OverlayAction::Time(TimeCommand::Slow))]),
    Row("T", "Trail", &[(key(KeyCode::T), OverlayAction::Time(TimeCommand::Trail))]),
    Row("?", "Legend", &[(key(KeyCode::Slash), OverlayAction::Legend)]),
    // The play screen handles this key, since it also switches the overlay on.
    Row("H", "Hide", &[]),
]);

impl OverlayAction {
    pub fn of(press: &Press) -> Option<OverlayAction> {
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

/// The row of buttons, with the longest labels that fit. They name their keys if `has_keys`.
pub fn buttons(
    layout: &OverlayLayout,
    time: &TimeControls,
    shows_legend: bool,
    has_keys: bool,
) -> Panel<OverlayAction> {
    const GAP: i32 = 3;
    // Each button has three labels, from the longest to the shortest.
    let rows = KEYS.0.iter().map(|Row(key, word, shortcuts)| {
        let control = shortcuts.first().map_or(OverlayAction::Hide, |pair| pair.1);
        let word = if control == OverlayAction::Time(TimeCommand::Freeze) && time.is_frozen {
            "Play"
        } else {
            word
        };
        let keyed = if has_keys { format!("[{key}] {word}") } else { word.into() };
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
        panel.add(Rect::new(x, 0, width, size.y), kind, *control).is_lit = match *control {
            OverlayAction::Time(key) => time.is_on(key),
            control => control == OverlayAction::Legend && shows_legend,
        };
        x += width + GAP;
    }
    panel
}
