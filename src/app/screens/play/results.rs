//! The results of a level, which stay until the player goes on, and the total after the last level.

use snap8::level::Ticks;
use snap8::sim::Status;

use super::hud::{self, WIPE_TICKS};
use super::{Mode, Play, PlayKind, RESULTS_DELAY};
use crate::app::context::{Context, Score};
use crate::app::gfx::{CELL, Canvas, Color, PICTURE, Rect};
use crate::app::input::Prompts;
use crate::app::ui::{MenuClick, MenuCursor, Panel, ROW_HEIGHT};

/// Time from reaching a goal until a press goes on, so that a last jump does not skip the results.
const GUARD_TICKS: Ticks = 36;
/// Time from reaching a goal until an `--input` script, which presses no key, goes on.
const SCRIPT_TICKS: Ticks = 120 - WIPE_TICKS;

impl Play {
    /// Whether the one level that was played was the last. Its results then get the closing menu,
    /// since a total would only repeat them.
    fn is_only_level(&self) -> bool {
        self.kind != PlayKind::Game && self.total == Score::default() && !self.has_next_level()
    }

    /// One tick of [`Mode::Cleared`].
    pub(super) fn tick_results(&mut self, ctx: &Context) {
        let (is_only_level, is_scripted) = (self.is_only_level(), self.script.is_some());
        let Mode::Cleared { ticks, wipe, .. } = &mut self.mode else { return };
        *ticks = ticks.saturating_add(1);
        if *wipe > 0 || is_scripted && *ticks >= SCRIPT_TICKS {
            *wipe += 1;
        }
        let is_over = *wipe > WIPE_TICKS || is_only_level && *ticks >= GUARD_TICKS;
        self.attempt.view.tick(self.attempt.timeline.world(), &[]);
        if is_over && !self.go_to_neighbour(1, ctx) {
            self.mode = Mode::Finished(MenuCursor::default());
        }
    }

    /// Starts the wipe that leaves the results, unless they have only just appeared.
    pub(super) fn leave_results(&mut self, ctx: &mut Context) {
        if let Mode::Cleared { ticks: GUARD_TICKS.., wipe: wipe @ 0, .. } = &mut self.mode {
            *wipe = 1;
            ctx.tap_guard.screen_changed();
        }
    }

    /// The times in a level's results. One that equals the winning run's is left out.
    fn times(&self) -> Vec<(&'static str, Ticks)> {
        let time = self.attempt.run_ticks();
        let best = self.best.as_ref().map(|best| ("best", best.ticks()));
        let others = best.into_iter().chain([("all tries", self.score().ticks)]);
        [("time", time)].into_iter().chain(others.filter(|other| other.1 != time)).collect()
    }

    /// The top of a box of this `height`: in the half of the picture that the player is not in.
    fn results_top(&self, height: i32) -> i32 {
        let is_player_low = self.player_area().pos.y > PICTURE.y / 2;
        let top = if is_player_low { CELL + 2 } else { PICTURE.y - CELL - height };
        top.min(PICTURE.y - 2 - height)
    }

    /// Draws [`Mode::Cleared`]. Returns the results' area, once they are shown.
    pub(super) fn draw_cleared(&self, canvas: &mut Canvas, prompts: Prompts) -> Option<Rect> {
        let Mode::Cleared { ticks: ticks @ RESULTS_DELAY.., is_record, wipe } = self.mode else {
            return None;
        };
        if self.is_only_level() {
            return None;
        }
        let mut notes = Vec::new();
        if let Some(why) = self.attempt.disqualification.filter(|_| self.kind == PlayKind::Game) {
            notes
                .extend(["this try sets no best:", why.reason()].map(|note| (note, Color::Orange)));
        }
        let go_on = if ticks >= GUARD_TICKS { prompts.go_on() } else { String::new() };
        notes.push((&go_on, Color::Blue));
        let (score, times) = (self.score(), self.times());
        let spare = notes.len() as i32 * ROW_HEIGHT;
        let top = self.results_top(score.height(&times, spare));
        let title = if is_record { "new best!" } else { "clear!" };
        let (area, below) = score.draw(canvas, title, &times, top, spare);
        for ((note, color), row) in notes.into_iter().zip(0..) {
            canvas.centred(note, below + row * ROW_HEIGHT, color);
        }
        hud::draw_wipe(canvas, wipe);
        Some(area)
    }

    /// The score and the times that [`Mode::Finished`] shows.
    fn totals(&self) -> (Score, Vec<(&'static str, Ticks)>) {
        let total = self.total + self.score();
        (total, if self.is_only_level() { self.times() } else { vec![("time", total.ticks)] })
    }

    /// The area that the box of totals leaves for a menu of this `height`.
    pub(super) fn closing_menu_area(&self, height: i32) -> Rect {
        let (total, times) = self.totals();
        let whole = total.height(&times, height);
        Rect::new(17, self.results_top(whole) + whole - height - 3, 94, height)
    }

    /// Draws [`Mode::Finished`] with its menu, and returns their area.
    pub(super) fn draw_finished(&self, canvas: &mut Canvas, list: &Panel<MenuClick>) -> Rect {
        let has_won = self.attempt.world().status() == Status::Won;
        let title = if has_won { "finished!" } else { "end of the replay" };
        let (total, times) = self.totals();
        let spare = list.widgets.iter().map(|widget| widget.area.size.y).sum();
        let top = self.results_top(total.height(&times, spare));
        let (area, _) = total.draw(canvas, title, &times, top, spare);
        list.draw(canvas, None);
        area
    }
}

#[test]
fn the_results_show_each_time_once() {
    use snap8::sim::{Buttons, World};

    use crate::app::context::BestRun;

    let start = World::new(snap8::level::Level::parse("P..G\n####").unwrap());
    let best = |script: &str| BestRun::play(start.clone(), &script.parse().unwrap());
    let mut play = Play::playtest(start.clone());
    (0..100).for_each(|_| drop(play.attempt.step(Buttons::NONE)));
    while play.attempt.world().status() != Status::Won {
        play.attempt.step(Buttons::RIGHT);
    }
    play.best = best("60 R");
    assert_eq!(play.times(), [("time", 16)]);
    (play.best, play.earlier_attempts.ticks) = (best("5 D, 60 R"), 30);
    assert_eq!(play.times(), [("time", 16), ("best", 21), ("all tries", 46)]);
}
