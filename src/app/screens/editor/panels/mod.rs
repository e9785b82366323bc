//! The panels round the level. Each is a function from the editor's state to a [`Panel`] of
//! widgets, as in an immediate-mode interface: the same one is built to draw and to click on.
//!
//! [`toolbar`], [`palette`] and [`status_bar`] are always there. The side panel is a [`Form`],
//! which is filled by [`tuning`], [`thing_settings`] or [`levels`]. A [`dialog`] covers them all,
//! and the [`help`] is one. Lengths are in *points* throughout: pixels of the editor's font.

pub mod dialog;
mod fields;
pub mod help;
mod levels;
pub mod palette;
pub mod status_bar;
mod thing_settings;
mod tips;
mod toolbar;
mod tuning;

use super::action::{Action, SidePanel};
use super::dialog::Dialog;
use super::level_list::LevelCommand;
use super::state::{Mode, State};
use crate::app::gfx::Rect;
use crate::app::ui::Panel;
use crate::app::ui::form::Form;

/// Every panel that has a place in the layout, which is all but a dialog.
pub fn docked(state: &State) -> Vec<Panel<Action>> {
    let mut panels = vec![toolbar::panel(state), palette::panel(state), status_bar::panel(state)];
    let side_area = state.view.layout.side_panel;
    panels.extend(side_form(state).map(|form| form.panel(side_area, state.panels.side_page)));
    panels.retain(|panel| panel.area.size.min_element() > 0);
    panels
}

pub fn open_dialog(state: &State) -> Option<Panel<Action>> {
    let (window, file) = (state.view.layout.window, state.document.file.name());
    Some(dialog::panel(state.dialog()?, window, &file, state.has_keyboard))
}

/// The tip in the status bar. It is a panel apart because it depends on the widget under the
/// mouse, which may be one of the status bar's.
pub fn tip(state: &State) -> Panel<Action> {
    let hovered = hovered_widget(state).map(|(action, _)| action);
    status_bar::tip_panel(state, &tips::tip(state, hovered))
}

/// The action and the area of the widget under the mouse.
pub fn hovered_widget(state: &State) -> Option<(Action, Rect)> {
    let panels = match open_dialog(state) {
        Some(dialog) => vec![dialog],
        None if state.hovered_cell().is_some() => return None,
        None => docked(state),
    };
    panels.iter().find_map(|panel| panel.hit(state.view.mouse_in_points()))
}

fn side_form(state: &State) -> Option<Form<Action>> {
    state.has_side_panel().then(|| match (state.panels.side, &state.level_list) {
        (Some(SidePanel::Levels), Some(list)) => levels::form(state, list),
        (Some(_), _) => tuning::form(state),
        (None, _) => thing_settings::form(state),
    })
}

/// Turns the pages of the help if that is open, or else of the side panel.
pub fn turn_page(state: &mut State, by: i32) {
    let turned = |page: usize, page_count: usize| {
        let last = page_count.saturating_sub(1);
        page.min(last).saturating_add_signed(by as isize).min(last)
    };
    let layout = state.view.layout;
    if let Mode::Dialog(Dialog::Help { page }) = &mut state.mode {
        *page = turned(*page, help::page_count(layout.window, state.has_keyboard));
    } else if let Some(form) = side_form(state) {
        let page_count = form.pages(layout.side_panel).len();
        state.panels.side_page = turned(state.panels.side_page, page_count);
    }
}

/// If the list of levels is showing, turns it to the page that has the open level.
pub fn turn_to_open_level(state: &mut State) {
    state.update_layout();
    let (Some(SidePanel::Levels), Some(list)) = (state.panels.side, &state.level_list) else {
        return;
    };
    let open = list.index_of(&state.document).map(|i| Action::Level(LevelCommand::Open(i)));
    let pages = levels::form(state, list).pages(state.view.layout.side_panel);
    let has_open_level = |page: &Vec<Panel<Action>>| {
        page.iter().flat_map(|control| &control.widgets).any(|widget| widget.action == open)
    };
    state.panels.side_page = pages.iter().position(has_open_level).unwrap_or_default();
}
