//! The play screen's handling of each frame's input: its shortcuts, pausing, and leaving the
//! results. The game's own buttons arrive in `tick` instead.

use glam::IVec2;
use macroquad::input::KeyCode;
use snap8::collide::Cell;

use super::{Mode, Play, PlayKind};
use crate::app::context::{Context, Destination, Next};
use crate::app::gfx::{PICTURE, Rect};
use crate::app::input::{Input, Nav};
use crate::app::ui::{KeyRow, KeyTable, key, plain};
use crate::content::game::GameKind;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Restart,
    Hitboxes,
    /// Opens or shuts the panel of sliders for the run and the jump.
    Feel,
    /// Looks for a feel with which the level can be finished, and shows it in that panel.
    Fit,
    Edit,
    Lab,
    /// Shows the solver's route as a ghost.
    Route,
    /// Shows the way into the next place from which the level cannot be finished.
    Trap,
    /// Shades the cells that the solver has reached.
    Reach,
    /// Switches between an imported map's own art and the game's.
    Art,
    /// Opens the screen of an imported map's meanings.
    Meanings,
    /// Goes this many levels forward, or back if negative.
    Skip(isize),
}

impl Action {
    /// An exported game has no editor, lab or sliders.
    pub(super) fn is_offered(self, kind: GameKind) -> bool {
        kind != GameKind::Exported
            || !matches!(self, Action::Edit | Action::Lab | Action::Feel | Action::Fit)
    }
}

/// The pause menu lists these in two columns. F6, F9 and F11 are handled in `window`.
#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable(&[
    KeyRow("R", "restart", &[(key(KeyCode::R), Action::Restart)]),
    KeyRow("H", "hitboxes", &[(key(KeyCode::H), Action::Hitboxes)]),
    KeyRow("E", "editor", &[(key(KeyCode::E), Action::Edit)]),
    KeyRow("F/J", "feel, fit", &[(plain(KeyCode::F), Action::Feel), (plain(KeyCode::J), Action::Fit)]),
    KeyRow("L", "lab", &[(key(KeyCode::L), Action::Lab)]),
    KeyRow("G", "show route", &[(plain(KeyCode::G), Action::Route)]),
    KeyRow("K", "show a trap", &[(plain(KeyCode::K), Action::Trap)]),
    KeyRow("V", "show reach", &[(plain(KeyCode::V), Action::Reach)]),
    KeyRow("M", "switch art", &[(plain(KeyCode::M), Action::Art)]),
    KeyRow("F6/F9", "shot, gif", &[]),
    KeyRow("N", "meanings", &[(plain(KeyCode::N), Action::Meanings)]),
    KeyRow("F11", "fullscreen", &[]),
    KeyRow("[ ]", "level", &[
        (key(KeyCode::LeftBracket), Action::Skip(-1)), (key(KeyCode::PageUp), Action::Skip(-1)),
        (key(KeyCode::RightBracket), Action::Skip(1)), (key(KeyCode::PageDown), Action::Skip(1))]),
]);

impl Play {
    pub(super) fn handle_input(&mut self, ctx: &mut Context, input: &Input) -> Next {
        for action in input.shortcuts().filter_map(|press| KEYS.action(press)) {
            match action {
                _ if !action.is_offered(ctx.game.kind) => {}
                Action::Restart => self.restart(),
                Action::Hitboxes => {
                    ctx.shows_overlay ^= true;
                    self.feel.panel.is_open = false;
                }
                Action::Feel if self.offers_feel(ctx.game.kind) => self.toggle_feel_panel(ctx),
                Action::Fit if self.offers_feel(ctx.game.kind) => self.ask_for_fit(ctx),
                Action::Feel | Action::Fit => {
                    ctx.notify("A replay keeps the feel that it was recorded with.")
                }
                Action::Edit if self.kind == PlayKind::Playtest => return self.leave(),
                Action::Edit => return self.edit(ctx),
                Action::Lab => return Next::Push(Destination::Lab),
                Action::Route => self.solver_view.analysis.toggle_route(),
                Action::Reach => self.solver_view.analysis.shows_reach ^= true,
                // The overlay has the same key.
                Action::Meanings if ctx.shows_overlay => {}
                Action::Meanings => return self.open_meanings(),
                Action::Art => self.switch_art(ctx),
                Action::Trap => self.solver_view.analysis.next_trap(&self.live_level.start),
                Action::Skip(step) => _ = self.go_to_neighbour(step, ctx),
            }
            if matches!(action, Action::Route | Action::Reach | Action::Trap) {
                self.solver_view.analysis.ensure_started(&self.live_level.start);
                // Show the solver's legend again, if it has timed out.
                self.legend_end = None;
            }
        }
        let next = self.handle_feel_input(ctx, input);
        if !matches!(next, Next::Stay) {
            return next;
        }
        self.solver_view.analysis.follow_player(self.attempt.world());
        self.handle_overlay_input(ctx, input);
        let is_scripted = self.script.is_some() || matches!(self.kind, PlayKind::Replay(_));
        // Losing the focus stops play with no menu, until a menu key or R. If Esc is what resumes
        // it, that press does not open the menu too.
        let was_away = self.is_unfocused;
        self.is_unfocused |= input.lost_focus && !is_scripted;
        self.is_unfocused &= input.navs.is_empty() && !input.pressed(KeyCode::R);
        let ui_space = self.ui_space(ctx);
        let asks_for_menu = input.navs.contains(&Nav::Back) && !was_away
            || ui_space.clicked(&self.pause_button(ctx), input).is_some();
        let goes_on = input.has_fresh_nav()
            || ui_space.click_in(Rect { pos: IVec2::ZERO, size: PICTURE }, input).is_some();
        match self.mode {
            Mode::Playing if asks_for_menu => self.open_menu(),
            Mode::Cleared { .. } if goes_on => self.leave_results(ctx),
            Mode::Finished(_) if self.kind == PlayKind::Game => {
                return Next::Replace(Destination::Ending(self.total + self.score()));
            }
            _ => return self.handle_menu_input(ctx, input),
        }
        Next::Stay
    }

    fn switch_art(&self, ctx: &mut Context) {
        if self.live_level.imported_art.is_some() {
            ctx.shows_imported_art ^= true;
            ctx.notify(if ctx.shows_imported_art { "the map's own art" } else { "snap8's art" });
        } else if let Some(error) = &self.live_level.loaded.art_error {
            ctx.notify(error);
        }
    }

    pub(super) fn leave(&mut self) -> Next {
        if self.may_leave_trial() { Next::Back } else { Next::Stay }
    }

    pub(super) fn edit(&self, ctx: &mut Context) -> Next {
        if self.live_level.error.is_some() {
            ctx.notify("mend the text first: the editor opens only a level that can be read");
            return Next::Stay;
        }
        Next::Push(Destination::Editor {
            entry: self.live_level.entry.clone(),
            loaded: Box::new(self.live_level.loaded.clone()),
            focus: Some(Cell::at(self.attempt.world().player().body.centre())),
        })
    }
}
