//! The overlay's controls. One table gives each its key and its button.

use macroquad::input::KeyCode;

use super::layout::Layout;
use super::time_travel::{REWIND, TimeKey, TimeTravel};
use crate::app::gfx::{Font, Rect};
use crate::app::input::Press;
use crate::app::ui::{Keys, Panel, Row, WidgetKind, held, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Time(TimeKey),
    /// Goes to the next mark, or to the one before.
    Mark {
        is_forward: bool,
    },
    Legend,
    Hide,
}

#[rustfmt::skip]
const KEYS: Keys<Control> = Keys(&[
    Row("Bksp", "Rewind", &[(key(REWIND), Control::Time(TimeKey::Rewind))]),
    Row("B", "←Mark", &[(held(KeyCode::B), Control::Mark { is_forward: false })]),
    Row(",", "←Tick", &[(held(KeyCode::Comma), Control::Time(TimeKey::Step(-1)))]),
    Row("P", "Pause", &[(key(KeyCode::P), Control::Time(TimeKey::Freeze))]),
    Row(".", "Tick→", &[(held(KeyCode::Period), Control::Time(TimeKey::Step(1)))]),
    Row("N", "Mark→", &[(held(KeyCode::N), Control::Mark { is_forward: true })]),
    Row("S", "Slow", &[(key(KeyCode::S), Control::Time(TimeKey::Slow))]),
    Row("T", "Trail", &[(key(KeyCode::T), Control::Time(TimeKey::Trail))]),
    Row("?", "Legend", &[(key(KeyCode::Slash), Control::Legend)]),
    // The play screen answers this key, since it also shows the overlay.
    Row("H", "Hide", &[]),
]);

impl Control {
    pub fn of(press: &Press) -> Option<Control> {
        KEYS.action(press)
    }

    /// What its button says where there is no room for a word.
    fn sign(self, time: &TimeTravel) -> Option<&'static str> {
        Some(match self {
            Control::Time(TimeKey::Rewind) => "◀◀",
            Control::Mark { is_forward } => {
                if is_forward {
                    "→•"
                } else {
                    "•←"
                }
            }
            Control::Time(TimeKey::Step(by)) => {
                if by > 0 {
                    "+1"
                } else {
                    "−1"
                }
            }
            Control::Time(TimeKey::Freeze) => {
                if time.is_frozen {
                    "▶"
                } else {
                    "⏸"
                }
            }
            Control::Legend => "?",
            Control::Hide => "×",
            Control::Time(_) => return None,
        })
    }
}

/// Each key and its use, with two spaces after it.
pub fn key_list() -> String {
    KEYS.help().into_iter().map(|(key, word)| format!("[{key}] {word}  ")).collect()
}

/// The row of buttons, with the longest labels that fit. They name their keys if `has_keys`.
pub fn buttons(
    layout: &Layout,
    time: &TimeTravel,
    shows_legend: bool,
    has_keys: bool,
) -> Panel<Control> {
    const GAP: i32 = 3;
    let rows = KEYS.0.iter().map(|Row(key, word, does)| {
        let control = does.first().map_or(Control::Hide, |pair| pair.1);
        let word =
            if control == Control::Time(TimeKey::Freeze) && time.is_frozen { "Play" } else { word };
        let keyed = if has_keys { format!("[{key}] {word}") } else { word.into() };
        (control, [keyed, word.into(), control.sign(time).unwrap_or(word).into()])
    });
    let rows: Vec<_> =
        rows.filter(|row| row.0 != Control::Legend || layout.legend.is_none()).collect();
    let Rect { size, .. } = layout.buttons;
    let spare = |length: usize| {
        let text: i32 = rows.iter().map(|row| Font::Tool.width(&row.1[length])).sum();
        (size.x + GAP - text) / rows.len() as i32 - GAP
    };
    let length = (0..2).find(|&length| spare(length) >= 4).unwrap_or(2);
    let (mut panel, mut x) = (Panel::tools(layout.buttons, None), 0);
    for (control, labels) in &rows {
        let width = (Font::Tool.width(&labels[length]) + spare(length)).max(1);
        let kind = WidgetKind::Button(labels[length].clone());
        panel.add(Rect::new(x, 0, width, size.y), kind, *control).is_lit = match *control {
            Control::Time(key) => time.is_on(key),
            control => control == Control::Legend && shows_legend,
        };
        x += width + GAP;
    }
    panel
}
