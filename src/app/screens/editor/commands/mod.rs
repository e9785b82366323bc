//! Carries out each [`Action`], whether it came from a key or from a button. Start at [`perform`].
//! Saving, autosaving and the answers to dialogs are in [`saving`].

pub mod saving;

use snap8::edit::{CellRect, CopiedTiles, Edit};
use snap8::level::{Thing, Tile};
use snap8::sim::World;

use super::action::{Action, SidePanel};
use super::dialog::{Answer, Dialog, Exit};
use super::level_list::LevelCommand;
use super::panels::{self, palette};
use super::preview::world_with_player_in;
use super::state::{Mode, State};
use super::tools::{Selection, TextEntry, TextField, Tool, with_side_moved};
use crate::analysis::FitProgress;
use crate::app::IN_BROWSER;
use crate::app::context::{Destination, Next};
use crate::content::feel;

/// An arrow key pans by the view's shorter side divided by this.
const PAN_STEPS: i32 = 10;

/// Carries out `action`, and returns which screen comes next.
pub fn perform(state: &mut State, action: Action) -> Next {
    // Only these can happen in the middle of a gesture, which is a drag or some typing.
    if !matches!(action, Action::Pan(_) | Action::ZoomIn | Action::ZoomOut | Action::Escape) {
        state.finish_gesture();
    }
    let view = state.view.layout.level_pixels();
    let State { document, tools, preview, messages, .. } = state;
    match action {
        Action::SelectTool(tool) => select_tool(state, tool),
        Action::PickBrush(index) => pick_brush(state, index),
        Action::NextBrush(step) => {
            let count = palette::brushes(state.level()).len() as i32;
            let index = (palette::brush_index(state) as i32 + step).rem_euclid(count);
            pick_brush(state, index as usize);
        }
        Action::NextPalettePage => state.panels.palette_page += 1,
        Action::TurnPage(by) => panels::turn_page(state, by),
        Action::TogglePanel(panel) => toggle_panel(state, panel),
        Action::Help => state.mode = Mode::Dialog(Dialog::Help { page: 0 }),

        Action::Undo => undo(state),
        Action::Redo => {
            tools.deselect();
            document.draft.redo();
        }
        Action::SelectAll => {
            tools.set_tool(Tool::Select);
            tools.select(Some(CellRect::of(document.level())));
        }
        Action::Copy | Action::Cut | Action::ClearSelection => copy_or_clear(state, action),
        Action::Paste if tools.clipboard.is_none() => messages.warn("Nothing has been copied yet"),
        Action::Paste => tools.selection = Selection::Pasting,
        Action::Mirror if tools.is_pasting() => {
            tools.clipboard = tools.clipboard.as_ref().map(CopiedTiles::mirrored);
        }
        Action::Mirror => messages.warn("M mirrors what is being pasted"),

        Action::Pan(direction) => {
            state.view.camera.origin -= direction * view.size.min_element() / PAN_STEPS;
        }
        Action::ZoomIn | Action::ZoomOut => {
            let pivot = state.hovered_cell().map_or(view.pos + view.size / 2, |_| state.view.mouse);
            state.view.camera = state.view.camera.zoomed(action == Action::ZoomIn, pivot);
        }
        Action::ZoomToFit => state.view.camera = state.view.fitted_camera(document.level()),

        Action::ShowVerdict => messages.inform(&preview.solver_view.report()),
        Action::Fit => {
            preview.solver_view.analysis.ask_for_fit(&preview.start);
            (state.panels.side, state.panels.side_page) = (Some(SidePanel::Tuning), 0);
        }
        Action::KeepFit => {
            if let Some(FitProgress::Found { fit, .. }) =
                preview.solver_view.analysis.fit_progress()
            {
                messages.report(feel::set_in_draft(&mut document.draft, &fit.keys));
            }
        }
        Action::ToggleArc => preview.shows_arc = !preview.shows_arc,
        Action::ToggleRoute => preview.solver_view.analysis.toggle_route(),
        Action::ToggleReach => preview.solver_view.analysis.shows_reach ^= true,
        Action::NextTrap => preview.solver_view.analysis.next_trap(&preview.start),

        // The mouse starts a drag for this.
        Action::DragSlider(_) => {}
        Action::StepNumber(field, steps) => {
            messages.report(field.step(steps, tools, &mut document.draft));
        }
        Action::ToggleAbility(ability) => {
            let abilities = document.level().abilities_with_toggled(ability);
            state.apply(Edit::Set("abilities", &abilities));
        }
        Action::SetKey(key, value) => state.apply(Edit::Set(key, value)),
        Action::EditText(TextField::NewLevelName) => {
            if require_game(state) {
                state.panels.side = Some(SidePanel::Levels);
                begin_typing(state, TextField::NewLevelName);
            }
        }
        Action::EditText(field) => begin_typing(state, field),
        Action::Resize(side, cells) => {
            tools.deselect();
            let bounds = with_side_moved(CellRect::of(document.level()), side, side * cells);
            state.apply(Edit::Resize(bounds));
        }
        Action::SetDirection(direction) => messages
            .report(tools.adjust(&mut document.draft, |thing| *thing = thing.turned(direction))),
        Action::SetUpgrade(upgrade) => {
            messages.report(tools.adjust(&mut document.draft, |thing| thing.upgrade = upgrade));
        }
        Action::BeginLink => {
            tools.link_start = tools.adjusted_cell(document.level());
            messages.inform("Now choose what to link it to");
        }
        Action::Unlink => {
            if let Some(cell) = tools.adjusted_cell(document.level()) {
                state.apply(Edit::Unlink(cell));
            }
        }
        Action::ResetThing => {
            messages.report(tools.adjust(&mut document.draft, |thing| *thing = thing.tile.into()));
        }
        Action::UseAsBrush => {
            if let Some(thing) = state.adjusted_thing() {
                set_brush(state, thing);
            }
        }
        Action::Level(command) => request_level_command(state, command),

        Action::Meanings => match document.unedited_map() {
            Some(map) => return Next::Push(Destination::Meanings(map.clone())),
            None => messages.warn("Meanings are for a cart or a map that has not been painted on"),
        },
        Action::Play => return playtest(World::new(document.level().clone())),
        Action::PlayFromCursor => return play_from_cursor(state),
        Action::Save => return saving::answer(state, Answer::Save, None),
        Action::Escape => return escape(state),
        Action::Leave => return leave(state),
        Action::Quit => return Next::Quit,
        Action::Answer(answer) => {
            let exit = state.dialog().and_then(Dialog::exit);
            state.mode = Mode::Idle;
            return saving::answer(state, answer, exit);
        }
    }
    // An action's edit is a whole undo step.
    if state.drag().is_none() {
        state.document.draft.finish();
    }
    Next::Stay
}

pub fn select_tool(state: &mut State, tool: Tool) {
    state.tools.set_tool(tool);
    // The Adjust tool's own panel takes the side panel's place.
    state.panels.side.take_if(|_| tool == Tool::Adjust);
}

fn pick_brush(state: &mut State, index: usize) {
    let (_, brush) = palette::brushes(state.level()).swap_remove(index);
    set_brush(state, brush);
}

/// Sets the brush, turns the palette to it, and selects a tool that paints it.
pub fn set_brush(state: &mut State, brush: Thing) {
    state.tools.brush = brush;
    state.panels.palette_page = palette::brush_index(state) / palette::page_length(state);
    let tool = state.tools.tool;
    select_tool(
        state,
        if matches!(tool, Tool::Rectangle | Tool::Fill) { tool } else { Tool::Brush },
    );
}

fn toggle_panel(state: &mut State, panel: SidePanel) {
    if panel != SidePanel::Levels || require_game(state) {
        state.panels.side = (state.panels.side != Some(panel)).then_some(panel);
        state.panels.side_page = 0;
        panels::turn_to_open_level(state);
    }
}

fn undo(state: &mut State) {
    if state.has_just_deleted_level() {
        request_level_command(state, LevelCommand::Undelete);
    } else {
        state.tools.deselect();
        state.document.draft.undo();
    }
}

/// Copies the selection, clears it, or for [`Action::Cut`] does both.
fn copy_or_clear(state: &mut State, action: Action) {
    let Some(area) = state.tools.selected_area() else {
        return state.messages.warn("Nothing is selected: press S, then drag a box");
    };
    if action != Action::ClearSelection {
        let copied = CopiedTiles::copy(state.level(), area);
        state.tools.clipboard = copied.or(state.tools.clipboard.take());
        state.messages.inform(if state.has_keyboard { "Copied. Ctrl+V pastes" } else { "Copied" });
    }
    if action != Action::Copy {
        state.apply(Edit::Rectangle(area, Tile::Air));
    }
}

pub fn begin_typing(state: &mut State, field: TextField) {
    let text = field.value(&state.tools, state.level());
    state.mode = Mode::Typing(TextEntry { field, text });
    // A phone shows its keyboard only for a field of the browser's own, so the web page prompts
    // for the text. Its reply starts with `+` unless the user cancelled.
    #[cfg(target_arch = "wasm32")]
    if !state.has_keyboard {
        let request = format!("{}\n{}", field.label(), field.value(&state.tools, state.level()));
        if let Some(reply) = crate::platform::bridge::request("prompt", request).strip_prefix('+') {
            state.edit_text(|text| *text = reply.into());
        }
        state.finish_gesture();
    }
}

/// Returns whether the level is part of a game. If it is not, tells the user how to make one.
fn require_game(state: &mut State) -> bool {
    if state.level_list.is_none() {
        state.messages.warn(match IN_BROWSER {
            true => "The page keeps the list of levels, beside the game",
            false => "This is not a game's level. `snap8 new DIR` makes a game to edit",
        });
    }
    state.level_list.is_some()
}

/// Queues `command` for the screen to run. Every command but a move closes the open level, so the
/// user is first asked about its unsaved edits.
pub fn request_level_command(state: &mut State, command: LevelCommand) {
    let open_index = state.level_list.as_ref().and_then(|list| list.index_of(&state.document));
    if !require_game(state) || open_index.map(LevelCommand::Open) == Some(command) {
        return;
    }
    if state.document.would_lose_work() && !matches!(command, LevelCommand::Move(_)) {
        state.mode = Mode::Dialog(Dialog::Unsaved(Exit::Level(command)));
    } else {
        state.level_command = Some(command);
    }
}

fn playtest(start: World) -> Next {
    Next::Push(Destination::Playtest(Box::new(start)))
}

fn play_from_cursor(state: &mut State) -> Next {
    let start = state.hovered_cell().and_then(|cell| world_with_player_in(state.level(), cell));
    start.map(playtest).unwrap_or_else(|| {
        state.messages.warn("Point at a place where the player fits, then press P");
        Next::Stay
    })
}

/// Cancels the first of these that there is: a drag, a link, a selection, a panel, the editor.
fn escape(state: &mut State) -> Next {
    if state.drag().is_some() {
        state.cancel_gesture();
        state.tools.deselect();
    } else if state.tools.link_start.is_some() {
        state.tools.link_start = None;
    } else if state.tools.selection != Selection::None {
        state.tools.selection = Selection::None;
    } else if state.panels.side.is_some() {
        state.panels.side = None;
    } else if state.tools.tool == Tool::Adjust {
        select_tool(state, Tool::Brush);
    } else {
        return leave(state);
    }
    Next::Stay
}

fn leave(state: &mut State) -> Next {
    // In the browser this saves an edit of this very frame, which would else be asked about.
    saving::autosave(state);
    if state.document.would_lose_work() {
        state.mode = Mode::Dialog(Dialog::Unsaved(Exit::Back));
    } else if state.can_go_back {
        return Next::Back;
    } else {
        // One Esc too many should not close the window.
        state.messages.inform("Ctrl+Q quits");
    }
    Next::Stay
}
