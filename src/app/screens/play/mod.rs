//! The screen on which levels are played: a game's, loose files, the editor's level or a replay.
//!
//! This file has its state and its tick. Read `attempt` (the world being played, and its history)
//! and `draw` next. The other files each add one job to [`Play`]:
//!
//! - `launch`: the constructors.
//! - `keys`, `menu`: shortcuts, and the pause menu.
//! - `hud`, `results`: the coin count, and the box after a win.
//! - `speech`, `placement`, `stuck`: hints and signs, inside the picture.
//! - `notices`: a maker's messages, beside it.
//! - `live_level`: reloading the level when its file changes.
//! - `feel`, `feel_panel`: trying another run and jump with sliders, and keeping it.
//! - `map`: offering the screen of a map's meanings.
//! - `overlay`: the hitbox overlay.
//! - `record`, `outputs`: saving best times, and the files of `--trace` and `--record`.

mod attempt;
mod draw;
mod feel;
mod feel_panel;
mod hud;
mod keys;
mod launch;
mod live_level;
mod map;
mod menu;
mod notices;
mod outputs;
mod overlay;
mod placement;
mod record;
mod results;
mod speech;
mod stuck;

use snap8::level::Ticks;
use snap8::sim::{Buttons, Status};

use crate::app::context::{BestRun, Context, Next, Playlist, PlaylistEntry, Score, Screen};
use crate::app::input::Input;
use crate::app::ui::MenuCursor;
use crate::app::ui::callout::Callout;
use crate::app::view::overlay::time_controls::TimeAction;
use crate::app::view::solver_view::SolverView;
use crate::platform::print_message;
use attempt::{Attempt, Disqualification};
use feel::FeelState;
use live_level::LiveLevel;
pub use outputs::Outputs;
use overlay::OverlayState;
use speech::Speech;

/// How long the notices that time out stay after the player next moves.
const LEGEND_TICKS: Ticks = 180;

/// Time from reaching a goal until the results box covers the picture.
const RESULTS_DELAY: Ticks = 12;

/// What is being played.
#[derive(PartialEq, Eq)]
enum PlayKind {
    /// A game's levels. Only here is progress saved.
    Game,
    /// A level file, or a folder of them.
    Files,
    /// The editor's level. The editor is the screen underneath.
    Playtest,
    /// A replay, with the buttons of each tick, which are used in place of the player's.
    Replay(Vec<Buttons>),
}

enum Mode {
    Playing,
    Paused(MenuCursor),
    /// The goal was reached `ticks` ago, and the results are shown.
    Cleared {
        ticks: Ticks,
        is_record: bool,
        /// The ticks of the wipe that leaves them: 0 until the player goes on.
        wipe: Ticks,
    },
    /// There is no next level.
    Finished(MenuCursor),
}

pub struct Play {
    kind: PlayKind,
    /// Whether the screen underneath has the meanings of the map that is being played.
    is_map_test: bool,
    playlist: Playlist,
    live_level: LiveLevel,
    attempt: Attempt,
    mode: Mode,
    /// Whether play is stopped because the window lost the focus. No menu opens: the player may be
    /// editing the level in another window, and wants to see it.
    is_unfocused: bool,
    /// The rest of the `--input` script, which is played before the player takes over.
    script: Option<Box<dyn Iterator<Item = Buttons>>>,
    outputs: Outputs,
    overlay: OverlayState,
    feel: FeelState,
    /// The best run of this level.
    best: Option<BestRun>,
    /// Runs the solver on this level in the background, and draws its results.
    solver_view: SolverView,
    /// The sum of the levels played before this one.
    total: Score,
    /// The time and deaths of this level's attempts before the present one.
    earlier_attempts: Score,
    /// A message to show as soon as the window is open.
    warning: Option<String>,
    /// Ticks since this level was opened.
    ticks_open: Ticks,
    /// The ticks left of the wipe that reveals the level.
    wipe_ticks: Ticks,
    speech: Speech,
    /// The `ticks_open` at which a map's warnings and the text that explains the solver's marks
    /// disappear. It is set when the player moves. A reload or one of the solver's keys clears it,
    /// which shows them again.
    legend_end: Option<Ticks>,
    /// Whether the opening card lists the controls, as it does on the first level played.
    shows_controls: bool,
    /// The box that shows the notices.
    callout: Callout,
}

impl Play {
    fn load_best_run(&mut self, ctx: &Context) {
        let level = self.playlist.game_level();
        self.best = level
            .and_then(|level| BestRun::load(&ctx.progress, &level.key, &self.live_level.start));
    }

    /// Adds the time and deaths of an attempt that is about to be replaced to `earlier_attempts`.
    /// After the last level, and in a replay, all the totals start again instead.
    fn end_attempt(&mut self) {
        if matches!(self.mode, Mode::Finished(_)) || matches!(self.kind, PlayKind::Replay(_)) {
            (self.total, self.earlier_attempts) = Default::default();
        } else {
            self.earlier_attempts = self.score().unfinished();
        }
    }

    fn restart(&mut self) {
        self.end_attempt();
        self.attempt = Attempt::new(self.live_level.start.clone());
        self.mode = Mode::Playing;
    }

    /// Adds this level's score to the total (only the time and deaths, unless it was won), and
    /// starts another level.
    fn open(&mut self, entry: PlaylistEntry, ctx: &Context) {
        let is_won = self.attempt.world().status() == Status::Won;
        self.total = self.total + if is_won { self.score() } else { self.score().unfinished() };
        self.earlier_attempts = Score::default();
        self.live_level = self.live_level.followed_by(entry);
        self.live_level.error.iter().for_each(print_message);
        self.attempt = Attempt::new(self.live_level.start.clone());
        (self.mode, self.overlay.inspected, self.wipe_ticks) =
            (Mode::Playing, None, hud::WIPE_TICKS);
        (self.ticks_open, self.speech, self.legend_end, self.shows_controls) =
            (0, Speech::default(), None, false);
        self.callout.reset_position();
        self.solver_view.analysis.level_entered(&self.live_level.start);
        self.load_best_run(ctx);
    }

    /// The name of the level that is `step` after this one in its LDtk project.
    fn sibling(&self, step: isize) -> Option<&String> {
        let loaded = &self.live_level.loaded;
        let sibling = loaded.levels.get(loaded.index.checked_add_signed(step)?);
        // In a game, each of a project's levels is in the playlist already.
        sibling.filter(|_| self.kind != PlayKind::Game)
    }

    fn has_next_level(&self) -> bool {
        self.sibling(1).is_some() || self.playlist.neighbour(1).is_some()
    }

    /// Opens the next level (`step` is 1) or the previous one (-1): within an LDtk project first,
    /// and then in the playlist. Returns whether there was one.
    fn go_to_neighbour(&mut self, step: isize, ctx: &Context) -> bool {
        if let (Some(name), PlaylistEntry::File(source)) =
            (self.sibling(step), &self.live_level.entry)
        {
            let mut source = source.clone();
            // `--region` and `--start` were meant only for the level that they were given with.
            (source.options.level, source.options.region, source.options.start) =
                (Some(name.clone()), None, None);
            self.open(PlaylistEntry::File(source), ctx);
            return true;
        }
        let index = self.playlist.neighbour(step);
        if let Some(index) = index {
            self.playlist.choose(index);
            self.open(self.playlist.chosen.clone(), ctx);
        }
        index.is_some()
    }

    /// Hot reloading: picks up any change to the playlist or to this level's files.
    fn reload_if_changed(&mut self, ctx: &mut Context) {
        if self.playlist.refresh(ctx) {
            self.live_level.follow_rename(&self.playlist.chosen);
            self.load_best_run(ctx);
        }
        if let Some(world) = self.live_level.reload(ctx.now, self.attempt.world()) {
            let [old, new] = [self.attempt.world().level(), world.level()];
            if (old.name(), old.hint()) != (new.name(), new.hint()) {
                self.speech.repeat_hint();
            }
            self.end_attempt();
            self.attempt.continue_in(world);
            self.solver_view.analysis.level_edited(&self.live_level.start);
            self.legend_end = None;
            if !matches!(self.mode, Mode::Paused(_)) {
                self.mode = Mode::Playing;
            }
            self.load_best_run(ctx);
        }
    }

    /// One tick of the clock in [`Mode::Playing`]: steps the world, unless the overlay has paused
    /// or is rewinding it.
    fn play_tick(&mut self, ctx: &mut Context, held: Buttons) {
        let action = if ctx.shows_overlay {
            self.overlay.time.next_action(&ctx.button_queue)
        } else {
            TimeAction::Run
        };
        if self.live_level.is_retuned() {
            self.attempt.disqualification = Some(Disqualification::Retuned);
        } else if action != TimeAction::Run {
            self.attempt.disqualification.get_or_insert(Disqualification::Stopped);
        } else if self.overlay.time.time_scale() < 1.0 {
            self.attempt.disqualification.get_or_insert(Disqualification::Slowed);
        }
        match action {
            TimeAction::Wait => return,
            TimeAction::Rewind(ticks) => {
                self.attempt.seek(self.attempt.timeline.position().saturating_sub(ticks))
            }
            // With no button held, a step forward after a rewind repeats the buttons that were
            // played.
            TimeAction::Step if held == Buttons::NONE => {
                self.step(ctx, self.attempt.timeline.next_buttons().unwrap_or(held));
            }
            TimeAction::Step | TimeAction::Run => self.step(ctx, held),
        }
        // The overlay's inspector stays on the entity that was selected.
        self.follow_inspected();
    }

    /// Simulates one tick, and plays its sounds, records it and checks for a win.
    fn step(&mut self, ctx: &mut Context, held: Buttons) {
        let Some(buttons) = self.buttons(ctx, held) else {
            // With the overlay on, stay at the end of the replay, so that it can be rewound.
            if !ctx.shows_overlay {
                self.mode = Mode::Finished(MenuCursor::default());
            }
            return;
        };
        if buttons != Buttons::NONE {
            self.legend_end.get_or_insert(self.ticks_open + LEGEND_TICKS);
        }
        for event in self.attempt.step(buttons) {
            if self.attempt.view.is_near(event.at) {
                ctx.sound.event(event.kind);
            }
        }
        ctx.check(self.outputs.ticked(&self.attempt.timeline));
        if self.attempt.world().status() == Status::Won {
            self.mode = Mode::Cleared { ticks: 0, is_record: self.save_progress(ctx), wipe: 0 };
        }
    }

    /// The buttons for the next tick, or `None` at the end of a replay.
    fn buttons(&mut self, ctx: &mut Context, held: Buttons) -> Option<Buttons> {
        if let PlayKind::Replay(buttons) = &self.kind {
            return buttons.get(self.attempt.timeline.position() as usize).copied();
        }
        let scripted = self.script.as_mut().map(Iterator::next);
        if scripted == Some(None) {
            self.script = None;
            ctx.check(self.outputs.save_replay(&self.attempt.timeline));
        }
        Some(scripted.flatten().unwrap_or(held))
    }

    /// This level's score, over all its attempts.
    fn score(&self) -> Score {
        let (world, ticks) = (self.attempt.world(), self.attempt.ticks());
        self.earlier_attempts + Score::of(world, ticks, self.live_level.total_coins)
    }
}

impl Screen for Play {
    fn enter(&mut self, ctx: &mut Context) {
        self.load_best_run(ctx);
    }

    fn shows_load_errors(&self) -> bool {
        true
    }

    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        self.warning.take().iter().for_each(|warning| ctx.warn(warning));
        self.reload_if_changed(ctx);
        ctx.sound.music(Some(self.live_level.start.level().theme()));
        self.solve_map();
        let next = self.handle_input(ctx, input);
        self.solver_view.analysis.update();
        self.update_survey(ctx);
        if !ctx.shows_overlay {
            self.overlay.switch_off();
        }
        self.attempt.keep_history(ctx.shows_overlay);
        // Screen shake would move the picture under the overlay's outlines.
        self.attempt.view.shakes = ctx.options.shake && !ctx.shows_overlay;
        next
    }

    fn tick(&mut self, ctx: &mut Context, buttons: Buttons) {
        (self.ticks_open, self.wipe_ticks) =
            (self.ticks_open.saturating_add(1), self.wipe_ticks.saturating_sub(1));
        match self.mode {
            Mode::Playing if self.is_unfocused => {}
            Mode::Playing => self.play_tick(ctx, buttons),
            Mode::Paused(_) => {}
            Mode::Cleared { .. } if self.overlay.time.is_frozen => {}
            Mode::Cleared { .. } => self.tick_results(ctx),
            Mode::Finished(_) => self.attempt.view.tick(self.attempt.timeline.world(), &[]),
        }
        if self.is_speaking() {
            self.tick_speech(ctx);
        }
        // Opening the next level makes a new attempt, which has no history yet.
        self.attempt.keep_history(ctx.shows_overlay);
    }

    fn draw(&self, ctx: &mut Context) {
        self.draw_all(ctx);
    }

    fn time_scale(&self, ctx: &Context) -> f64 {
        let is_playing = matches!(self.mode, Mode::Playing);
        if is_playing { ctx.options.time_scale() * self.overlay.time.time_scale() } else { 1.0 }
    }

    #[cfg(target_arch = "wasm32")]
    fn level_path(&self) -> std::path::PathBuf {
        let crate::app::context::PlaylistEntry::File(source) = &self.live_level.entry else {
            return Default::default();
        };
        source.path.clone()
    }

    fn open_level(&mut self, ctx: &mut Context, index: usize) -> Next {
        // The level select kept its copy of the playlist up to date, and `index` refers to that.
        // Bring this one up to date too.
        self.playlist.refresh(ctx);
        self.playlist.relist();
        self.playlist.choose(index);
        self.open(self.playlist.chosen.clone(), ctx);
        Next::Stay
    }

    fn may_close(&mut self) -> bool {
        self.may_leave_trial()
    }

    fn close(&mut self, ctx: &mut Context) {
        self.drop_trial(ctx);
        ctx.check(self.outputs.finish(&self.attempt.timeline));
    }
}

#[test]
fn a_restart_keeps_the_time_and_the_deaths_so_far() {
    let level = snap8::level::Level::parse("P^o\n###").unwrap();
    let mut play = Play::playtest(snap8::sim::World::new(level));
    for attempts in 1..=3 {
        while play.attempt.world().deaths() == 0 {
            play.attempt.step(Buttons::RIGHT);
        }
        let ticks = attempts * play.attempt.world().tick();
        play.restart();
        let all = Score { levels: 1, ticks, deaths: attempts, coins: 0, total_coins: 1 };
        assert_eq!((play.score(), play.total), (all, Score::default()));
    }
}
