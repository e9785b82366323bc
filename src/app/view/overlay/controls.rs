//! The overlay's keys and its buttons. One table defines both.

use macroquad::input::KeyCode as K;

use super::layout::{OverlayLayout, Page};
use super::time_controls::{REWIND_KEY, TimeCommand, TimeControls};
use crate::app::gfx::{Font, Rect};
use crate::app::input::{KeyPress, Prompts};
use crate::app::ui::{
    FINGER_SIZE, KeyRow, KeyTable, Panel, TOOL_BUTTON_HEIGHT, WidgetKind, key, repeating,
};

/// Between buttons, in points.
const GAP: i32 = 3;
/// The width at which a button has room to name its key.
const WIDTH_WITH_KEY: i32 = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlayAction {
    Time(TimeCommand),
    /// Seeks to the next mark on the timeline. Each press, jump, landing and death has a mark.
    NextMark,
    PreviousMark,
    NextPage,
    Hide,
}

/// A key that the player has bound to one of the game's buttons does nothing else, so each key that
/// can be bound has a spare.
#[rustfmt::skip]
const KEYS: KeyTable<OverlayAction> = { use {OverlayAction::*, TimeCommand::*}; KeyTable(&[
    KeyRow("Bksp", "Rewind", &[(key(REWIND_KEY), Time(Rewind))]),
    KeyRow("B 1", "←Mark", &[(repeating(K::B), PreviousMark), (repeating(K::Key1), PreviousMark)]),
    KeyRow(", 2", "←Step", &[(repeating(K::Comma), Time(Step(-1))), (repeating(K::Key2), Time(Step(-1)))]),
    KeyRow("P 3", "Pause", &[(key(K::P), Time(Freeze)), (key(K::Key3), Time(Freeze))]),
    KeyRow(". 4", "Step→", &[(repeating(K::Period), Time(Step(1))), (repeating(K::Key4), Time(Step(1)))]),
    KeyRow("N 5", "Mark→", &[(repeating(K::N), NextMark), (repeating(K::Key5), NextMark)]),
    KeyRow("S 6", "Slow", &[(key(K::S), Time(Slow)), (key(K::Key6), Time(Slow))]),
    KeyRow("T 7", "Trail", &[(key(K::T), Time(Trail)), (key(K::Key7), Time(Trail))]),
    // The play screen handles this key, since it also switches the overlay on.
    KeyRow("H", "Hide", &[]),
    // It is last, so that it stays under the finger as the pages turn.
    KeyRow("I ?", "More", &[(key(K::I), NextPage), (key(K::Slash), NextPage)]),
])};

impl OverlayAction {
    pub fn of(press: &KeyPress) -> Option<OverlayAction> {
        KEYS.action(press)
    }

    fn of_row(row: &KeyRow<OverlayAction>) -> OverlayAction {
        row.2.first().map_or(OverlayAction::Hide, |pair| pair.1)
    }
}

/// The rows of [`KEYS`] that have a button on `page`. The others' keys work there too.
fn rows_on(page: Page) -> impl Iterator<Item = &'static KeyRow<OverlayAction>> {
    use {OverlayAction::*, TimeCommand::*};
    KEYS.0.iter().filter(move |row| match OverlayAction::of_row(row) {
        Hide | NextPage => true,
        NextMark | PreviousMark | Time(Rewind | Trail) => matches!(page, Page::Details | Page::Log),
        Time(_) => page != Page::Log,
    })
}

/// Where a page's buttons are, in points.
#[derive(Clone, Copy)]
pub struct ButtonGrid {
    pub area: Rect,
    columns: usize,
    row_height: i32,
}

impl ButtonGrid {
    /// As many rows as it takes to make each button wide enough: for a finger if `is_touch`, and
    /// otherwise for its key's name, if three rows will do.
    pub fn at_bottom_of(mut area: Rect, page: Page, is_touch: bool) -> ButtonGrid {
        let count = rows_on(page).count();
        let rows_at =
            |width: i32| count.div_ceil(((area.size.x + GAP) / (width + GAP)).max(1) as usize);
        let (rows, row_height) = match is_touch {
            true => (rows_at(FINGER_SIZE), FINGER_SIZE),
            false => (rows_at(WIDTH_WITH_KEY).min(3), TOOL_BUTTON_HEIGHT),
        };
        let area = area.cut_bottom(rows as i32 * (row_height + GAP) - GAP);
        ButtonGrid { area, columns: count.div_ceil(rows), row_height }
    }
}

/// The page's buttons, each with the longest label that fits.
pub fn buttons(
    layout: &OverlayLayout,
    time: &TimeControls,
    prompts: Prompts,
) -> Panel<OverlayAction> {
    let ButtonGrid { area, columns, row_height } = layout.buttons;
    let (mut panel, rows) = (Panel::tools(area, None), rows_on(layout.page).collect::<Vec<_>>());
    for (line, y) in rows.chunks(columns).zip((0..).step_by((row_height + GAP) as usize)) {
        let left = |column: usize| (area.size.x + GAP) * column as i32 / line.len() as i32;
        for (column, row) in line.iter().enumerate() {
            let (action, width) =
                (OverlayAction::of_row(row), left(column + 1) - left(column) - GAP);
            let (word, short) = match (action, layout.next_page) {
                (OverlayAction::Time(TimeCommand::Freeze), _) if time.is_frozen => ("Play", "▶"),
                (OverlayAction::Time(TimeCommand::Rewind), _) => (row.1, "◀◀"),
                (OverlayAction::NextPage, Page::Log) => ("Log", "Log"),
                (OverlayAction::NextPage, Page::CloseUp) => ("Zoom", "Zoom"),
                (OverlayAction::NextPage, Page::Legend) => ("Legend", "Key"),
                (OverlayAction::NextPage, Page::Summary) => ("Less", "Less"),
                _ => (row.1, row.1),
            };
            let keyed = |word| Some(format!("[{}] {word}", row.working_key(prompts)?));
            let mut labels = [keyed(word), keyed(short), Some(word.into())].into_iter().flatten();
            let label = labels.find(|label| Font::Tool.width(label) + 4 <= width);
            let kind = WidgetKind::Button(label.unwrap_or(short.into()));
            panel.add(Rect::new(left(column), y, width, row_height), kind, action).is_highlighted =
                matches!(action, OverlayAction::Time(command) if time.is_on(command));
        }
    }
    panel
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::app::input::Device;
    use crate::app::input::bindings::JUMP;
    use crate::app::view::overlay::layout::tests::{PAGES, PHONES, layout};

    #[test]
    fn a_button_names_a_key_that_works_whatever_the_player_has_bound() {
        let slow_button = |bound: &[K]| {
            let mut prompts = Prompts::default();
            bound.iter().zip([JUMP, 0]).for_each(|(&key, to)| prompts.bindings.bind(to, key));
            let layout = layout(ivec2(960, 640), 1.0, Page::Summary, false);
            let widget = buttons(&layout, &TimeControls::default(), prompts).widgets.remove(3);
            let WidgetKind::Button(label) = widget.kind else { panic!() };
            label
        };
        assert_eq!(slow_button(&[]), "[S] Slow");
        assert_eq!(slow_button(&[K::S]), "[6] Slow");
        assert_eq!(slow_button(&[K::S, K::Key6]), "Slow");
    }

    #[test]
    fn on_a_phone_every_button_is_as_large_as_a_finger_and_names_no_key() {
        let prompts = Prompts { device: Device::Touch, ..Prompts::default() };
        for (phone, ratio) in PHONES.into_iter().flat_map(|it| [1, 2, 3].map(|ratio| (it, ratio))) {
            for page in PAGES {
                let layout = layout(phone * ratio, ratio as f32, page, true);
                for widget in buttons(&layout, &TimeControls::default(), prompts).widgets {
                    let (WidgetKind::Button(label), area) = (widget.kind, widget.area) else {
                        panic!()
                    };
                    assert!(area.size.min_element() >= 44, "{label} on {phone}");
                    assert_eq!(area.intersection(layout.ui_space.bounds()), area);
                    assert!(Font::Tool.width(&label) < area.size.x && !label.contains('['));
                }
            }
        }
    }
}
