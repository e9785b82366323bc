//! The text of the status bar's tip, which explains whatever is under the mouse.

use super::super::action::{Action, KEYS, SidePanel};
use super::super::level_list::LevelCommand;
use super::super::state::{Mode, State};
use super::super::tools::{DragKind, TextField};
use super::palette;

/// `hovered` is the action of the widget under the mouse.
pub fn tip(state: &State, hovered: Option<Action>) -> String {
    let is_resizing = matches!(state.drag(), Some(DragKind::Resize(..)));
    let solver_view = &state.preview.solver_view;
    match (&state.mode, hovered) {
        (Mode::Dialog(_), _) => String::new(),
        (Mode::Typing(_), _) => "Type, then Enter. Esc cancels".into(),
        _ if is_resizing || state.hovered_handle().is_some() => "Drag to resize the level".into(),
        (_, Some(action)) if matches!(state.drag(), None | Some(DragKind::Slider(..))) => {
            widget_tip(state, action)
        }
        _ => (state.hovered_cell().and_then(|cell| solver_view.tooltip(cell)))
            .or_else(|| solver_view.trap_caption())
            .or_else(|| meanings_offer(state))
            .unwrap_or_else(|| state.tools.active_tool().tip(state.has_keyboard)),
    }
}

/// For a map that cannot be finished as it was imported.
fn meanings_offer(state: &State) -> Option<String> {
    let has_no_route = state.preview.solver_view.analysis.found_no_route();
    (has_no_route && state.has_keyboard && state.document.unedited_map().is_some())
        .then(|| "N: point at this map's walls and its goal".into())
}

/// The name of a widget's action, then its shortcut, then any more that there is to say.
fn widget_tip(state: &State, action: Action) -> String {
    let (name, more) = match action {
        Action::SelectTool(tool) => return tool.tip(state.has_keyboard),
        Action::DragSlider(field) | Action::StepNumber(field, _) => return field.tip(),
        Action::NextTrap if let Some(caption) = state.preview.solver_view.trap_caption() => {
            return caption;
        }
        Action::ShowVerdict => ("The solver's verdict", ": choose it to read it in full"),
        Action::PickBrush(index) => {
            let (glyph, thing) = palette::brushes(state.level()).swap_remove(index);
            return format!("{glyph} {thing}: {}", thing.tile.about());
        }
        Action::Fit => ("Look for the least change of jump or run that finishes the level", ""),
        Action::KeepFit => ("Put these keys in the header", ". Undo takes them out"),
        Action::SetKey("feel", _) => ("A preset for the run and the jump. Sliders override it", ""),
        Action::Undo => ("Undo", ""),
        Action::Redo => ("Redo", ""),
        Action::ZoomIn | Action::ZoomOut if !state.has_keyboard => {
            ("Zoom", ": or pinch with two fingers")
        }
        Action::Play if !state.has_keyboard => ("Play", ": try the level as it is"),
        Action::ZoomIn => ("Zoom in", ": +, or the wheel. 0 shows it all"),
        Action::ZoomOut => ("Zoom out", ": -, or the wheel. 0 shows it all"),
        Action::ToggleArc => ("Jump arc", ": a running jump from the cursor, each way"),
        Action::ToggleRoute => ("Route", ": the solver's way to the goal"),
        Action::NextTrap => ("Trap", ": the way into the next place to get stuck"),
        Action::ToggleReach => ("Reach", ": where the player has been found to get to"),
        Action::TogglePanel(SidePanel::Tuning) => {
            ("Tune", ": gravity, run, jump, name, theme and the rest")
        }
        Action::Play => ("Play", ": try the level as it is. P starts at the cursor"),
        Action::Save => ("Save", ""),
        Action::Leave => ("Leave the editor", ""),
        Action::Help => ("Help", ""),
        Action::NextPalettePage => ("More tiles", ""),
        Action::ToggleAbility(ability) => (ability.about(), ""),
        Action::SetKey("theme", _) => ("The look and the music", ""),
        Action::SetKey(..) => ("Follow the player, or show a screen at a time", ""),
        Action::EditText(TextField::Sign) => ("Shown when the player is near", ""),
        Action::TogglePanel(SidePanel::Levels) => ("Levels", ": the game's, each with its verdict"),
        Action::Level(LevelCommand::Open(_)) => ("Open this level", ""),
        Action::Level(LevelCommand::New) => ("A new level at the end", ""),
        Action::Level(LevelCommand::Duplicate) => ("A copy of this level, after it", ""),
        Action::Level(LevelCommand::Move(_)) => ("Move this level", ""),
        Action::Level(LevelCommand::Delete) => ("Delete this level", ". That can be undone"),
        Action::EditText(TextField::NewLevelName) => ("Rename this level and its file", ""),
        Action::EditText(_) => ("Shown as the level begins", ""),
        Action::Resize(..) => ("At the right or the top. The handles resize any side", ""),
        Action::SetDirection(_) => ("The way that it faces, sets off or turns", ""),
        Action::SetUpgrade(_) => ("What it gives for the rest of the level", ""),
        Action::BeginLink => {
            ("Link it to what you choose next", ". Dragging from it does the same")
        }
        Action::Unlink => ("Part it from all that it is linked to", ""),
        Action::UseAsBrush => ("Paint more things with these settings", ""),
        Action::ResetThing => ("Make it like the others of its kind", ""),
        _ => ("", ""),
    };
    // The zoom buttons' tips name their keys already.
    let shows_key = state.has_keyboard && !matches!(action, Action::ZoomIn | Action::ZoomOut);
    let key = KEYS.name_for(action).filter(|_| shows_key).map(|key| format!(" ({key})"));
    format!("{name}{}{more}", key.unwrap_or_default())
}
