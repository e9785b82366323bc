//! Trying another *feel*, which is how the player runs and jumps, in the middle of play.
//!
//! The sliders change the *trial*: header keys that lie over the level's own and are in no file. It
//! goes along from level to level until it is *kept* (saved to a file) or *put back* (discarded).
//! `feel_panel` has the controls.
//!
//! A *fit* is a change of feel that the solver suggests, to make a level finishable. The *survey*
//! runs the solver on all of the game's levels, to show which ones a feel makes worse.

use std::rc::Rc;

use snap8::collide::Sub;
use snap8::level::{Key, KeyValues, Pixels, TextError};

use super::feel_panel::FeelPanel;
use super::live_level::carried_over;
use super::{Disqualification, Mode, Play, PlayKind, PlaylistEntry};
use crate::analysis::{FitProgress, Survey};
use crate::app::IN_BROWSER;
use crate::app::context::{Context, Next};
use crate::app::view::sliders::{FeelAction, NumberRange};
use crate::content::feel::{self, FileEdit};
use crate::content::game::{Game, GameKind};
use crate::content::side_file;
use crate::platform::{Result, files};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Feel(FeelAction),
    KeepForLevel,
    KeepForGame,
    PutBack,
    /// Undoes the last keep.
    Undo,
    /// Goes to the game's level at this index.
    Open(usize),
    TurnPage(i32),
    Close,
}

#[derive(Default)]
pub struct FeelState {
    pub panel: FeelPanel,
    /// The game of a level that was opened by its own path.
    game_of_file: Option<Rc<Game>>,
    /// The latest is last.
    pub kept: Vec<Keep>,
    /// Whether leaving has been refused once for the present trial.
    pub has_warned: bool,
}

/// One press of a button that keeps a feel.
pub struct Keep {
    /// The write to the file, which can be undone.
    change: FileEdit,
    /// The trial that there was before it.
    trial: KeyValues,
    /// The keys that it wrote. Those of a fit are more than the trial.
    keys: KeyValues,
}

impl Play {
    /// A replay must play as it was recorded, and an exported game as its author made it.
    pub(super) fn offers_feel(&self, kind: GameKind) -> bool {
        kind != GameKind::Exported && !matches!(self.kind, PlayKind::Replay(_))
    }

    pub(super) fn has_trial(&self) -> bool {
        self.live_level.trial != KeyValues::default()
    }

    /// The game that the level belongs to.
    pub(super) fn own_game(&self, ctx: &Context) -> Option<Rc<Game>> {
        let is_in_game = self.playlist.game_level().is_some();
        is_in_game.then(|| ctx.game.clone()).or_else(|| self.feel.game_of_file.clone())
    }

    pub(super) fn survey<'a>(&self, ctx: &'a Context) -> Option<&'a Survey> {
        ctx.surveys.get(&*self.own_game(ctx)?)
    }

    /// Once a frame: lets the survey of the game's levels work, if anyone is waiting for it.
    pub(super) fn update_survey(&mut self, ctx: &mut Context) {
        if std::mem::take(&mut self.live_level.is_newly_loaded) {
            self.feel.game_of_file = match &self.live_level.entry {
                PlaylistEntry::File(source) if self.kind == PlayKind::Files => {
                    feel::game_of(source).map(Rc::new)
                }
                _ => None,
            };
            self.feel.game_of_file.iter().for_each(|game| ctx.surveys.of(game).set_game(game));
        }
        let Some(game) = self.own_game(ctx).filter(|game| game.kind != GameKind::Exported) else {
            return;
        };
        let survey = ctx.surveys.of(&game);
        survey.set_trial(&self.live_level.trial);
        let is_wanted = survey.has_new_feel() || self.feel.panel.is_open;
        // A drag would have it start again at each step.
        if is_wanted && !self.feel.panel.is_dragging() {
            ctx.update_survey(&game);
        }
    }

    pub(super) fn perform_feel(&mut self, action: Action, ctx: &mut Context) -> Next {
        let trial = self.live_level.trial.clone();
        match action {
            Action::Feel(FeelAction::Drag(_)) => {}
            Action::Feel(FeelAction::Step(key, steps)) => {
                self.try_number(key, |range| range.stepped(steps), ctx);
            }
            Action::Feel(FeelAction::Preset(name)) => {
                let mut preset = KeyValues::default();
                self.try_feel(preset.insert("feel", name).map(|()| preset), ctx);
            }
            Action::Feel(FeelAction::Fit) => self.ask_for_fit(ctx),
            Action::Feel(FeelAction::KeepFit) => {
                // The fit was found with the trial in place, so the two are kept together.
                if let Some(FitProgress::Found { fit, .. }) =
                    self.solver_view.analysis.fit_progress()
                    && let Ok(keys) = fit.keys.over(&trial)
                {
                    return self.keep_for_level(keys, ctx);
                }
            }
            Action::KeepForGame if !self.has_trial() && self.has_just_kept_for_level() => {
                self.move_keep_to_game(ctx);
            }
            Action::KeepForLevel | Action::KeepForGame | Action::PutBack if !self.has_trial() => {
                ctx.notify("Nothing has been changed: drag a slider first.");
            }
            Action::KeepForLevel => return self.keep_for_level(trial, ctx),
            Action::KeepForGame => self.keep_for_game(ctx),
            Action::PutBack => self.try_feel(Ok(KeyValues::default()), ctx),
            Action::Undo => self.undo_keep(ctx),
            Action::Open(index) => self.open_from_survey(index, ctx),
            Action::TurnPage(by) => self.turn_feel_page(by, ctx),
            Action::Close => self.feel.panel.is_open = false,
        }
        Next::Stay
    }

    pub(super) fn ask_for_fit(&mut self, ctx: &mut Context) {
        self.solver_view.analysis.ask_for_fit(&self.live_level.start);
        self.open_feel_panel(ctx);
    }

    /// Tries the value for `key` that `choose` picks from its range.
    pub(super) fn try_number(
        &mut self,
        key: Key,
        choose: impl Fn(&NumberRange) -> Sub,
        ctx: &mut Context,
    ) {
        let level = self.live_level.start.level();
        let range = NumberRange::in_level(key, level);
        if choose(&range) == range.value {
            return;
        }
        let mut trial = self.live_level.trial.clone();
        let mut change = || {
            // Pin the height too, so that a new time to the top leaves it unchanged, whichever file
            // the trial is saved to.
            if key.name() == "jump-ticks" {
                trial.insert("jump-height", &level.get("jump-height")?)?;
            }
            trial.insert(key.name(), &Pixels(choose(&range)).to_string())
        };
        self.try_feel(change().map(|()| trial), ctx);
    }

    fn try_feel(&mut self, trial: Result<KeyValues, TextError>, ctx: &mut Context) {
        match trial.and_then(|trial| self.live_level.set_trial(trial)) {
            Ok(()) => self.go_on_with_new_feel(ctx),
            Err(error) => ctx.notify(error.message()),
        }
    }

    fn go_on_with_new_feel(&mut self, ctx: &Context) {
        let (old, start) = (self.attempt.world(), &self.live_level.start);
        // A replay can begin anywhere, but only with the player at rest in an untouched level.
        // So while recording, the level restarts and only the player's position is carried over.
        let world = match self.outputs.is_recording() {
            true => carried_over(old, start),
            false => old.retuned_as(start),
        };
        let world = world.unwrap_or_else(|| start.clone());
        self.end_attempt();
        self.attempt.continue_in(world);
        self.attempt.disqualification = Some(Disqualification::Retuned);
        self.solver_view.analysis.level_edited(&self.live_level.start);
        self.feel.has_warned = false;
        if !matches!(self.mode, Mode::Paused(_)) {
            self.mode = Mode::Playing;
        }
        self.load_best_run(ctx);
    }

    /// Whether the level has no file of its own to keep a feel in, so that the editor must take it.
    pub(super) fn keeps_in_editor(&self) -> bool {
        !matches!(&self.live_level.entry, PlaylistEntry::File(source) if feel::can_keep_for(source))
    }

    fn keep_for_level(&mut self, keys: KeyValues, ctx: &mut Context) -> Next {
        match &self.live_level.entry {
            _ if self.live_level.error.is_some() => ctx.notify("Mend the level's text first."),
            PlaylistEntry::File(source) if !self.keeps_in_editor() => {
                let kept = feel::keep_for_level(source, &self.live_level.loaded, &keys);
                self.after_keep(kept, keys, ctx);
            }
            _ => {
                ctx.feel_for_editor = Some(keys);
                self.try_feel(Ok(KeyValues::default()), ctx);
                return if self.kind == PlayKind::Playtest { Next::Back } else { self.edit(ctx) };
            }
        }
        Next::Stay
    }

    fn keep_for_game(&mut self, ctx: &mut Context) {
        let Some(game) = self.own_game(ctx) else { return };
        let tried = *self.live_level.start.level().tuning();
        let keys = self.live_level.trial.clone();
        self.after_keep(feel::keep_for_game(&game, &keys), keys, ctx);
        if *self.live_level.start.level().tuning() != tried {
            ctx.notify(
                "Kept for the game. This level plays otherwise: its own keys beat the game's.",
            );
        }
    }

    /// Whether the latest keep was for the level that is being played.
    fn has_just_kept_for_level(&self) -> bool {
        let PlaylistEntry::File(source) = &self.live_level.entry else { return false };
        let paths = [source.path.clone(), side_file::path_for(&source.path)];
        self.feel.kept.last().is_some_and(|keep| paths.contains(&keep.change.path))
    }

    /// Takes what has just been kept for the level out of it again, and keeps it for the game.
    /// Left in the level, it would beat every later change to the game's feel.
    fn move_keep_to_game(&mut self, ctx: &mut Context) {
        while self.has_just_kept_for_level()
            && let Some(keep) = self.feel.kept.pop()
        {
            let Ok(keys) = self.live_level.trial.over(&keep.keys) else { break };
            if let Err(error) = keep.change.undo() {
                ctx.warn(&error.to_string());
                break;
            }
            self.live_level.trial = keys;
        }
        if self.has_trial() {
            self.reload_after_write(ctx);
            self.keep_for_game(ctx);
        }
    }

    fn after_keep(&mut self, kept: Result<FileEdit>, keys: KeyValues, ctx: &mut Context) {
        match kept {
            Ok(kept) => {
                let place = format!("Kept in {}", files::display_path(&kept.path));
                ctx.notify(if IN_BROWSER { "Kept." } else { &place });
                let trial = std::mem::take(&mut self.live_level.trial);
                self.feel.kept.push(Keep { change: kept, trial, keys });
                self.reload_after_write(ctx);
            }
            Err(error) => ctx.warn(&error.to_string()),
        }
    }

    /// Puts the file back, and the feel on trial again unless another is.
    fn undo_keep(&mut self, ctx: &mut Context) {
        let Some(Keep { change, trial, .. }) = self.feel.kept.pop() else { return };
        if let Err(error) = change.undo() {
            return ctx.warn(&error.to_string());
        }
        if !self.has_trial() {
            self.live_level.trial = trial;
        }
        ctx.notify("The file is as it was.");
        self.reload_after_write(ctx);
    }

    /// Reloads the game and the level after this screen has changed one of their files.
    fn reload_after_write(&mut self, ctx: &mut Context) {
        ctx.reload_game();
        self.live_level.load_now();
        self.go_on_with_new_feel(ctx);
    }

    fn open_from_survey(&mut self, index: usize, ctx: &mut Context) {
        let level = self.survey(ctx).and_then(|survey| survey.game().levels.get(index));
        let Some(source) = level.map(|level| level.source.clone()) else { return };
        if self.kind == PlayKind::Game {
            self.playlist.choose(index);
        }
        self.open(PlaylistEntry::File(source), ctx);
    }

    /// Whether the screen may close. With a trial, the first answer is no, and the panel says why.
    pub(super) fn may_leave_trial(&mut self) -> bool {
        if !self.has_trial() || std::mem::replace(&mut self.feel.has_warned, true) {
            return true;
        }
        self.feel.panel = FeelPanel::opened();
        false
    }

    /// Names the keys of a trial that is being left, so that they can be typed in after all.
    pub(super) fn drop_trial(&mut self, ctx: &mut Context) {
        let keys = self.live_level.trial.iter().map(|(key, value)| format!("{key}: {value}"));
        if self.has_trial() {
            ctx.warn(&format!("This feel was not kept: {}", keys.collect::<Vec<_>>().join(", ")));
        }
        if let Some(game) = self.own_game(ctx) {
            ctx.surveys.of(&game).set_trial(&KeyValues::default());
        }
    }
}
