//! The account of the present tick, the news of those round it, and the player's trail.
//!
//! It exists only while the overlay is on, and learns of earlier ticks by playing them again.

use std::collections::{BTreeMap, VecDeque};

use snap8::collide::Aabb;
use snap8::level::Ticks;
use snap8::sim::{Account, Buttons, World};
use snap8::timeline::Timeline;

/// How far back the trail goes. That is also enough for an account to explain a missed jump.
pub const TRAIL_TICKS: Ticks = 45;
/// How far back the log is filled in at a time.
const LOG_TICKS: Ticks = 600;

pub struct Story {
    /// A copy of the present, which the account plays.
    world: World,
    pub account: Account,
    /// The news of each tick that had some.
    pub log: BTreeMap<Ticks, String>,
    /// The earliest tick that has been played for the log.
    log_start: Ticks,
    /// Where the player was as each of the last ticks began, and what was newly pressed in it.
    pub trail: VecDeque<(Aabb, Buttons)>,
}

impl Story {
    pub fn of(timeline: &Timeline) -> Story {
        let mut story = Story {
            world: timeline.world().clone(),
            account: Account::default(),
            log: BTreeMap::new(),
            log_start: Ticks::MAX,
            trail: VecDeque::new(),
        };
        story.catch_up(timeline);
        story
    }

    /// Follows `timeline` after a seek.
    pub fn catch_up(&mut self, timeline: &Timeline) {
        let now = timeline.position();
        let is_logged = self.log_start <= now.saturating_sub(LOG_TICKS / 2);
        let start = now.saturating_sub(if is_logged { TRAIL_TICKS } else { LOG_TICKS });
        self.log_start = self.log_start.min(if is_logged { now } else { start });
        (self.world, self.account) = (timeline.world_at(start), Account::default());
        self.trail.clear();
        for tick in start + 1..=now {
            self.play(&timeline.buttons()[..tick as usize]);
            // Until then the account does not know what went before.
            if start == 0 || tick >= start + TRAIL_TICKS {
                self.note(tick);
            }
        }
    }

    /// Follows `timeline` after one step.
    pub fn step(&mut self, timeline: &Timeline) {
        self.play(timeline.buttons());
        self.note(timeline.position());
        if timeline.next_buttons().is_none() {
            self.log.split_off(&(timeline.position() + 1));
        }
    }

    /// Plays the last of `buttons`.
    fn play(&mut self, buttons: &[Buttons]) {
        if self.trail.len() == TRAIL_TICKS as usize {
            self.trail.pop_front();
        }
        self.trail.push_back((self.world.player().body, pressed(buttons)));
        self.account.step(&mut self.world, buttons[buttons.len() - 1]);
    }

    fn note(&mut self, tick: Ticks) {
        match self.account.news().collect::<Vec<_>>().join(" ") {
            news if news.is_empty() => self.log.remove(&tick),
            news => self.log.insert(tick, news),
        };
    }
}

/// The buttons that are newly down in the last of these ticks.
pub fn pressed(buttons: &[Buttons]) -> Buttons {
    let mut held = buttons.iter().rev().copied();
    held.next().unwrap_or(Buttons::NONE).without(held.next().unwrap_or(Buttons::NONE))
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Script;

    use super::*;

    #[test]
    fn a_tick_is_told_alike_when_played_and_when_gone_back_to() {
        let level = Level::parse("P.....\n##....\n......\n......\n......\n####^#").unwrap();
        let mut timeline = Timeline::new(World::new(level));
        let mut story = Story::of(&timeline);
        let mut told = Vec::new();
        for buttons in "22 R, 3 RJ, 60 R, ".repeat(12).parse::<Script>().unwrap().buttons() {
            timeline.step(buttons, &mut ());
            story.step(&timeline);
            told.push((story.account.sentences().collect::<Vec<_>>(), story.trail.clone()));
        }
        assert!(story.log.values().any(|news| news.contains("after coyote time ended")));
        let mut late = Story::of(&timeline);
        for tick in (1..=timeline.position()).rev().step_by(7) {
            timeline.seek(tick, &mut ());
            late.catch_up(&timeline);
            let again = (late.account.sentences().collect(), late.trail.clone());
            assert_eq!(again, told[tick as usize - 1]);
        }
        assert_eq!(late.log, story.log);

        timeline.step(Buttons::LEFT, &mut ());
        late.step(&timeline);
        assert!(late.log.keys().all(|&tick| tick <= timeline.position()));
    }
}
