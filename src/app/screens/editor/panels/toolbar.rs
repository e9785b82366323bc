//! The toolbar: greys out or lights up each of the buttons that `view::toolbar_layout` has placed.

use super::super::action::Action;
use super::super::state::State;
use super::super::view::toolbar_layout;
use crate::app::gfx::Color;
use crate::app::ui::Panel;

pub fn panel(state: &State) -> Panel<Action> {
    let (layout, draft) = (state.view.layout, &state.document.draft);
    let (width, has_game) = (layout.toolbar.size.x, state.level_list.is_some());
    let mut panel = Panel::tools(layout.toolbar, Some(Color::Navy));
    for (area, kind, action) in toolbar_layout::buttons(width, layout.is_narrow(), has_game) {
        let is_enabled = match action {
            Action::Undo => draft.can_undo() || state.has_just_deleted_level(),
            Action::Redo => draft.can_redo(),
            Action::Leave => state.can_go_back,
            _ => true,
        };
        panel.add(area, kind, is_enabled.then_some(action)).is_highlighted = is_on(state, action);
    }
    panel
}

/// Whether the tool, the preview or the panel that `action` turns on is on already.
pub fn is_on(state: &State, action: Action) -> bool {
    let solver_view = &state.preview.solver_view;
    match action {
        Action::SelectTool(tool) => tool == state.tools.active_tool(),
        Action::ToggleArc => state.preview.shows_arc,
        Action::ToggleRoute => solver_view.analysis.shows_route,
        Action::ToggleReach => solver_view.analysis.shows_reach,
        Action::NextTrap => solver_view.trap_caption().is_some(),
        Action::TogglePanel(panel) => state.panels.side == Some(panel),
        _ => false,
    }
}
