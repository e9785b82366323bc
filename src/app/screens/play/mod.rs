//! The screen on which levels are played: a game's, files, the editor's level or a replay.
//!
//! This file has its state and its tick. `launch` has the ways in, `keys` the keys, `menu` the menus,
//! `overlay` the hitbox overlay, and `draw` the picture.

mod attempt;
mod draw;
mod hud;
mod keys;
mod launch;
mod live_level;
mod menu;
mod notices;
mod outputs;
mod overlay;
mod record;
mod stuck;

use snap8::level::Ticks;
use snap8::sim::{Buttons, Status};

use crate::app::context::{Context, Entry, Next, Playlist, Score, Screen, best_run};
use crate::app::input::Input;
use crate::app::ui::MenuCursor;
use crate::app::ui::callout::Callout;
use crate::app::view::ghost::Ghost;
use crate::app::view::overlay::time_travel::Motion;
use crate::app::view::solver_view::SolverView;
use crate::platform::print_message;
use attempt::{Assist, Attempt};
use live_level::LiveLevel;
pub use outputs::Outputs;
use overlay::OverlayState;

/// Time from reaching a goal until the next level.
const CLEARED_TICKS: Ticks = 120;

/// Time to enjoy a win before the figures cover it.
const CHEER_TICKS: Ticks = 12;

/// Why levels are being played.
#[derive(PartialEq, Eq)]
enum Purpose {
    /// Progress is saved.
    Game,
    Files,
    /// The editor is waiting underneath.
    Trial,
    /// These buttons are held, and not the player's.
    Replay(Vec<Buttons>),
}

enum Mode {
    Playing,
    Paused(MenuCursor),
    /// The goal was reached this long ago.
    Cleared {
        ticks: Ticks,
        is_record: bool,
    },
    /// There is no next level.
    Finished(MenuCursor),
}

pub struct Play {
    purpose: Purpose,
    playlist: Playlist,
    live: LiveLevel,
    attempt: Attempt,
    mode: Mode,
    /// Whether play is held because the window lost the focus. No menu opens: the player may be
    /// editing the level in another window, and wants to see it.
    is_away: bool,
    /// Buttons that are held before the player takes over.
    script: Option<Box<dyn Iterator<Item = Buttons>>>,
    outputs: Outputs,
    overlay: OverlayState,
    best: Option<Ghost>,
    solver_view: SolverView,
    /// The levels played before this one.
    total: Score,
    /// The time and deaths of this level's attempts before the present one.
    earlier_attempts: Score,
    /// Something to tell the player as soon as the window is open.
    warning: Option<String>,
    /// Ticks since this level was opened.
    age: Ticks,
    /// Time left in the wipe that opens it.
    wipe: Ticks,
    /// The age at which the opening captions go, once the player has moved.
    captions_end: Option<Ticks>,
    /// The same for a map's warnings and the solver's legend, which a save or one of its keys brings back.
    legend_end: Option<Ticks>,
    /// Whether the captions name the keys.
    teaches_keys: bool,
    /// Shows them, and the other notices.
    callout: Callout,
}

impl Play {
    fn find_best(&mut self, ctx: &Context) {
        let level = self.playlist.game_level();
        self.best = level.and_then(|level| best_run(&ctx.progress, &level.key, &self.live.start));
    }

    /// Keeps the time and deaths of an attempt that is about to be replaced. After the last level,
    /// and in a replay, the count begins again.
    fn end_attempt(&mut self) {
        if matches!(self.mode, Mode::Finished(_)) || matches!(self.purpose, Purpose::Replay(_)) {
            (self.total, self.earlier_attempts) = Default::default();
        } else {
            self.earlier_attempts = self.score().unfinished();
        }
    }

    fn restart(&mut self) {
        self.end_attempt();
        self.attempt = Attempt::new(self.live.start.clone());
        self.mode = Mode::Playing;
    }

    fn open(&mut self, entry: Entry, ctx: &Context) {
        let is_won = self.attempt.world().status() == Status::Won;
        self.total = self.total + if is_won { self.score() } else { self.score().unfinished() };
        self.earlier_attempts = Score::default();
        self.live = LiveLevel::new(entry, self.live.start.method());
        self.live.error.iter().for_each(print_message);
        self.attempt = Attempt::new(self.live.start.clone());
        (self.mode, self.overlay.inspected, self.wipe) = (Mode::Playing, None, hud::WIPE_TICKS);
        (self.age, self.captions_end, self.legend_end, self.teaches_keys) = (0, None, None, false);
        self.callout.reset_position();
        self.solver_view.turn_to(&self.live.start);
        self.find_best(ctx);
    }

    /// Opens the level after this one or before it: in an LDtk project first, then in the list.
    /// Says whether there was one.
    fn go_to_neighbour(&mut self, step: isize, ctx: &Context) -> bool {
        let loaded = &self.live.loaded;
        let sibling =
            loaded.index.checked_add_signed(step).and_then(|index| loaded.levels.get(index));
        // A game lists a project's levels itself.
        let sibling = sibling.filter(|_| self.purpose != Purpose::Game);
        if let (Some(name), Entry::File(source)) = (sibling, &self.live.entry) {
            let mut source = source.clone();
            // A region or a start was meant for the level that it was given with.
            (source.options.level, source.options.region, source.options.start) =
                (Some(name.clone()), None, None);
            self.open(Entry::File(source), ctx);
            return true;
        }
        let index = self.playlist.neighbour(step);
        if let Some(index) = index {
            self.playlist.choose(index);
            self.open(self.playlist.chosen.clone(), ctx);
        }
        index.is_some()
    }

    fn take_saved_level(&mut self, ctx: &mut Context) {
        if self.playlist.refresh(ctx) {
            self.live.follow_rename(&self.playlist.chosen);
            self.find_best(ctx);
        }
        if let Some(world) = self.live.reload(ctx.now, self.attempt.world()) {
            self.end_attempt();
            self.attempt.continue_in(world);
            self.solver_view.ask(&self.live.start);
            self.legend_end = None;
            if !matches!(self.mode, Mode::Paused(_)) {
                self.mode = Mode::Playing;
            }
            self.find_best(ctx);
        }
    }

    fn play_tick(&mut self, ctx: &mut Context, held: Buttons) {
        let motion = if ctx.hitboxes {
            self.overlay.time.next_motion(&ctx.button_queue)
        } else {
            Motion::Flow
        };
        if motion != Motion::Flow {
            self.attempt.assist.get_or_insert(Assist::Stopped);
        } else if self.overlay.time.time_scale() < 1.0 {
            self.attempt.assist.get_or_insert(Assist::Slowed);
        }
        match motion {
            Motion::Stand => return,
            Motion::Back(ticks) => {
                self.attempt.seek(self.attempt.timeline.position().saturating_sub(ticks))
            }
            // With nothing held, stepping on after stepping back retraces the same ticks.
            Motion::Step if held == Buttons::NONE => {
                self.step(ctx, self.attempt.timeline.next_buttons().unwrap_or(held));
            }
            Motion::Step | Motion::Flow => self.step(ctx, held),
        }
        self.follow_inspected();
    }

    fn step(&mut self, ctx: &mut Context, held: Buttons) {
        let Some(buttons) = self.buttons(ctx, held) else {
            // With the overlay on, the end of a replay waits to be rewound.
            if !ctx.hitboxes {
                self.mode = Mode::Finished(MenuCursor::default());
            }
            return;
        };
        if buttons != Buttons::NONE {
            self.captions_end.get_or_insert(self.age + hud::READING_TICKS);
            self.legend_end.get_or_insert(self.age + 2 * hud::READING_TICKS);
        }
        for event in self.attempt.step(buttons) {
            if self.attempt.view.is_near(event.at) {
                ctx.sound.event(event.kind);
            }
        }
        ctx.check(self.outputs.ticked(&self.attempt.timeline));
        if self.attempt.world().status() == Status::Won {
            self.mode = Mode::Cleared { ticks: 0, is_record: self.save_progress(ctx) };
        }
    }

    /// The buttons for the next tick, or `None` at the end of a replay.
    fn buttons(&mut self, ctx: &mut Context, held: Buttons) -> Option<Buttons> {
        if let Purpose::Replay(buttons) = &self.purpose {
            return buttons.get(self.attempt.timeline.position() as usize).copied();
        }
        let scripted = self.script.as_mut().map(Iterator::next);
        if scripted == Some(None) {
            self.script = None;
            ctx.check(self.outputs.save_replay(&self.attempt.timeline));
        }
        Some(scripted.flatten().unwrap_or(held))
    }

    /// This level's, over all its attempts.
    fn score(&self) -> Score {
        self.earlier_attempts + Score::of(self.attempt.world(), self.live.total_coins)
    }
}

impl Screen for Play {
    fn enter(&mut self, ctx: &mut Context) {
        self.find_best(ctx);
    }

    fn shows_load_errors(&self) -> bool {
        true
    }

    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        self.warning.take().iter().for_each(|warning| ctx.warn(warning));
        self.take_saved_level(ctx);
        ctx.sound.music(Some(self.live.start.level().theme()));
        let next = self.take_keys(ctx, input);
        self.solver_view.work();
        if !ctx.hitboxes {
            self.overlay = OverlayState::default();
        }
        self.attempt.keep_story(ctx.hitboxes);
        // The overlay's lines must lie still on what they outline.
        self.attempt.view.shakes = ctx.options.shake && !ctx.hitboxes;
        next
    }

    fn tick(&mut self, ctx: &mut Context, buttons: Buttons) {
        (self.age, self.wipe) = (self.age.saturating_add(1), self.wipe.saturating_sub(1));
        match &mut self.mode {
            Mode::Playing if self.is_away => {}
            Mode::Playing => self.play_tick(ctx, buttons),
            Mode::Paused(_) => {}
            Mode::Cleared { .. } if self.overlay.time.is_frozen => {}
            Mode::Cleared { ticks: CLEARED_TICKS.., .. } => {
                if !self.go_to_neighbour(1, ctx) {
                    self.mode = Mode::Finished(MenuCursor::default());
                }
            }
            Mode::Cleared { ticks, .. } => {
                *ticks += 1;
                self.attempt.view.tick(self.attempt.timeline.world(), &[]);
            }
            Mode::Finished(_) => self.attempt.view.tick(self.attempt.timeline.world(), &[]),
        }
        // The next level may have been opened.
        self.attempt.keep_story(ctx.hitboxes);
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
        let crate::app::context::Entry::File(source) = &self.live.entry else {
            return Default::default();
        };
        source.path.clone()
    }

    fn open_level(&mut self, ctx: &mut Context, index: usize) -> Next {
        // The list has followed the files while this screen lay under it.
        self.playlist.refresh(ctx);
        self.playlist.relist();
        self.playlist.choose(index);
        self.open(self.playlist.chosen.clone(), ctx);
        Next::Stay
    }

    fn close(&mut self, ctx: &mut Context) {
        ctx.check(self.outputs.finish(&self.attempt.timeline));
    }
}

#[test]
fn a_restart_keeps_the_time_and_the_deaths_so_far() {
    let level = snap8::level::Level::parse("P^o\n###").unwrap();
    let mut play = Play::trial(snap8::sim::World::new(level));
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
