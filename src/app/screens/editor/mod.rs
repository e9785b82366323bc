//! The level editor's screen. The edits themselves, and their undo history, are [`snap8::edit`]'s.
//!
//! Everything that the editor knows is in one [`State`]. Each frame, [`input`] turns key presses
//! and clicks into actions, [`commands`] carries those out on the state, and [`draw`] draws the
//! state. The [`panels`] are built afresh from the state whenever they are drawn or clicked.
//!
//! The state has five main parts, each in a folder:
//!
//! - [`document`]: the level, its undo history and its file, with saving and crash recovery.
//! - [`tools`]: the current tool, brush and selection, and what a drag or some typing does.
//! - [`level_list`]: the levels of the game that is being edited, if there is one.
//! - [`view`]: the camera, and the layout of the window.
//! - [`preview`]: what playing the level would be like: jump arcs, patrols, the solver's verdict.
//!
//! A *thing* is a tile with settings of its own, such as a saw with a path. In the level's text it
//! is a *digit*: a character that a header line defines. The *adjusted thing* is the one that the
//! Adjust tool has selected.
//!
//! Read [`state`] and [`action`] first, then [`commands`]. This file connects the editor to the
//! rest of the program, and is the only one that sees the [`Context`].

mod action;
mod commands;
mod dialog;
mod document;
mod draw;
mod input;
mod level_list;
mod messages;
mod panels;
mod preview;
mod state;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use glam::vec2;
use snap8::collide::Cell;
use snap8::sim::Buttons;

use crate::app::IN_BROWSER;
use crate::app::context::{Context, Destination, Next, PlaylistEntry, Screen};
use crate::app::gfx::{text_scale, window_size};
use crate::app::input::Input;
use crate::app::ui::TextPlacement;
use crate::content::feel;
use crate::content::game::{Game, GameKind, TRASH_FOLDER};
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::Result;
use action::SidePanel;
use commands::saving;
#[cfg(target_arch = "wasm32")]
pub use document::open::NEW_LEVEL;
use document::{Document, open};
use level_list::{LevelCommand, LevelList};
use state::State;
use tools::Modifiers;

/// The web page recognises this screen by the name of its type.
pub struct Editor {
    state: State,
    /// The cell to bring into view on the first frame. `None` once that frame has begun.
    first_focus: Option<Cell>,
    /// The map whose meanings are open over the editor. It is imported again afterwards.
    map_to_reopen: Option<LevelSource>,
}

impl Editor {
    /// Edits the level in a file, or a new level if there is no such file.
    pub fn file(source: &LevelSource) -> Result<Editor> {
        open::file(source).map(Editor::new)
    }

    /// Like [`Editor::file`], but a level with errors opens too.
    pub fn even_if_broken(source: &LevelSource) -> Editor {
        Editor::new(open::even_if_broken(source))
    }

    /// Edits a level that has been loaded, with `focus` in view.
    pub fn of(entry: &PlaylistEntry, loaded: &LoadedLevel, focus: Option<Cell>) -> Result<Editor> {
        open::loaded(entry, loaded, focus).map(Editor::new)
    }

    /// Edits a game's first level, with the list of levels open.
    pub fn game(game: &Game) -> Editor {
        let mut editor = Editor::even_if_broken(&game.levels[0].source);
        editor.state.panels.side = Some(SidePanel::Levels);
        editor
    }

    fn new(opened: open::Opened) -> Editor {
        let first_focus = opened.focus.or(Some(opened.draft.level().start()));
        Editor { state: State::new(Document::new(opened)), first_focus, map_to_reopen: None }
    }

    /// Takes in what has changed outside the editor: the time, the game, the window and the file.
    fn sync(&mut self, ctx: &mut Context) {
        let state = &mut self.state;
        (state.now, state.can_go_back) = (ctx.now, ctx.can_go_back);
        state.has_keyboard = ctx.prompts().has_keyboard();
        if self.first_focus.is_some() {
            state.tools.clipboard = ctx.clipboard.take();
            saving::resume(state, &mut ctx.drafts);
        }
        if let Some(keys) = ctx.feel_for_editor.take() {
            state.messages.report(feel::set_in_draft(&mut state.document.draft, &keys));
        }
        sync_level_list(state, ctx);
        state.set_window(window_size(), text_scale());
        if let Some(focus) = self.first_focus.take() {
            state.view.reset_camera(state.document.level(), focus);
        }
        saving::watch_file(state);
    }

    /// Carries out the level command that the last key or click asked for, if there is one.
    fn run_level_command(&mut self, ctx: &mut Context) {
        let state = &mut self.state;
        let Some(command) = state.level_command.take().filter(|_| !IN_BROWSER) else { return };
        ctx.reload_game();
        sync_level_list(state, ctx);
        let only_opens = matches!(command, LevelCommand::Open(_) | LevelCommand::OpenNext(_));
        if ctx.game_error.is_some() && !only_opens {
            return state.messages.warn("Mend the game's file first");
        }
        let Some(list) = &mut state.level_list else { return };
        let (index, count) = (list.index_of(&state.document), ctx.game.levels.len());
        let changed = level_list::change_files(command, list, &ctx.game, &mut state.document);
        ctx.reload_game();
        let levels = &ctx.game.levels;
        let next = match (changed, command) {
            (Err(error), _) => return state.messages.warn(&error.to_string()),
            (Ok(Some(file)), _) => levels.iter().position(|level| level.file == file),
            (_, LevelCommand::Open(index)) => Some(index),
            (_, LevelCommand::OpenNext(by)) => {
                Some(index.map_or(0, |at| (at as i32 + by).rem_euclid(count as i32) as usize))
            }
            (_, LevelCommand::Delete) => index.map(|at| at.min(levels.len() - 1)),
            _ => None,
        };
        if let Some(level) = next.and_then(|index| levels.get(index)) {
            self.switch_to(Editor::even_if_broken(&level.source), ctx);
        }
        let state = &mut self.state;
        sync_level_list(state, ctx);
        panels::turn_to_open_level(state);
        if matches!(command, LevelCommand::Delete | LevelCommand::Undelete) {
            // Until the next edit, Undo brings back a deleted level.
            state.revision_at_delete = Some(state.document.draft.revision());
        }
        if command == LevelCommand::Delete {
            state
                .messages
                .inform(&format!("Moved the level to {TRASH_FOLDER}/. Undo brings it back"));
        }
    }

    /// Closes this level, and becomes the editor `next` with the same tool and open panel.
    fn switch_to(&mut self, next: Editor, ctx: &mut Context) {
        saving::autosave(&mut self.state);
        self.close(ctx);
        // A message about the old level would be wrong for the new one.
        ctx.toast = None;
        let old = std::mem::replace(self, next);
        self.state.carry_over(old.state);
        self.sync(ctx);
    }

    /// Shows the newest message as the program's toast.
    fn show_message(&mut self, ctx: &mut Context) {
        ctx.toast = self.state.messages.take_toast(ctx.now).or(ctx.toast.take());
    }
}

/// Keeps the list of levels up to date with the game. The web page has a list of its own.
fn sync_level_list(state: &mut State, ctx: &mut Context) {
    let game = &ctx.game.clone();
    if IN_BROWSER || game.kind != GameKind::Project {
        return;
    }
    if state.level_list.is_none() && game.levels.iter().any(|level| state.document.is_from(level)) {
        state.level_list = Some(LevelList::new(game));
    }
    if let Some(list) = &mut state.level_list {
        list.set_game(game);
        if state.panels.side == Some(SidePanel::Levels) {
            list.update(ctx.update_survey(game));
        }
    }
}

impl Screen for Editor {
    fn enter(&mut self, ctx: &mut Context) {
        self.sync(ctx);
        self.state.update_preview();
    }

    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        ctx.sound.music(None);
        if let Some(map) = self.map_to_reopen.take() {
            self.switch_to(Editor::even_if_broken(&map), ctx);
        }
        self.sync(ctx);
        let had_dialog = self.state.dialog().is_some();
        for (index, &event) in input.events.iter().enumerate() {
            if input::can_skip(&self.state, event, input.events.get(index + 1)) {
                continue;
            }
            let next = input::handle(&mut self.state, event);
            self.run_level_command(ctx);
            if let Next::Push(Destination::Meanings(map)) = &next {
                self.map_to_reopen = Some(map.clone());
            }
            if !matches!(next, Next::Stay) {
                // The releases of these keys will go to another screen.
                self.state.tools.modifiers = Modifiers::default();
                saving::autosave(&mut self.state);
                self.show_message(ctx);
                return next;
            }
        }
        let state = &mut self.state;
        if input.lost_focus {
            state.tools.modifiers = Modifiers::default();
            state.finish_gesture();
        }
        state.view.mouse = input.mouse.as_ivec2();
        state.view.clamp_camera(state.document.level());
        saving::autosave_if_due(state);
        state.update_preview();
        if state.dialog().is_some() && !had_dialog {
            // An old message would cover the new dialog.
            ctx.toast = None;
        }
        self.show_message(ctx);
        Next::Stay
    }

    fn tick(&mut self, _: &mut Context, _: Buttons) {
        input::mouse::auto_scroll(&mut self.state);
    }

    fn draw(&self, _: &mut Context) {
        draw::draw(&self.state);
    }

    #[cfg(target_arch = "wasm32")]
    fn level_path(&self) -> std::path::PathBuf {
        self.state.document.file.path().into()
    }

    fn toast_placement(&self, _: &Context) -> TextPlacement {
        let layout = self.state.view.layout;
        TextPlacement { area: layout.level_pixels(), anchor: vec2(0.5, 0.0), scale: layout.scale }
    }

    fn may_close(&mut self) -> bool {
        saving::may_close(&mut self.state)
    }

    fn close(&mut self, ctx: &mut Context) {
        let State { document, tools, .. } = &mut self.state;
        ctx.clipboard = tools.clipboard.take();
        // If the level was saved to a file other than the one opened, play goes on with that file.
        ctx.saved_copy = document.saved_copy().or(document.file.edited_map());
        document.store_draft(&mut ctx.drafts);
    }
}
