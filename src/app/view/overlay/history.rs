//! What the overlay knows of recent ticks: the *account* of the present one (the sentences that say
//! why it went as it did), a log of the notable ones, and the player's trail.
//!
//! The play screen keeps a [`TickHistory`] only while the overlay is on. It learns about earlier
//! ticks by simulating them again from the timeline.

use std::collections::{BTreeMap, VecDeque};

use snap8::collide::{Aabb, Probe};
use snap8::level::Ticks;
use snap8::sim::{Account, Buttons, World};
use snap8::timeline::Timeline;

use super::summary::Summary;

/// How far back the trail goes. An account also needs this much history to explain a missed jump.
pub const TRAIL_TICKS: Ticks = 45;
/// How many ticks are simulated again when the log has to be extended backwards.
const LOG_TICKS: Ticks = 600;
/// While time runs, a tested cell fades for this long. Most are tested in one tick only, which is
/// too short to see.
pub const PROBE_FADE_TICKS: Ticks = 16;
/// While time runs, the sentence on something that was over in a tick stays for this long.
const READING_TICKS: Ticks = 90;

pub struct TickHistory {
    /// A copy of the present world, which `account` steps in order to observe each tick.
    world: World,
    pub account: Account,
    /// The news of each tick that had any: the sentences of its account that are not routine.
    pub log: BTreeMap<Ticks, String>,
    /// The earliest tick that has been simulated for the log.
    log_start: Ticks,
    /// For each recent tick, the player's hitbox at its start and the buttons newly pressed in it.
    pub trail: VecDeque<(Aabb, Buttons)>,
    /// The cells that were tested lately, each with the number of ticks since.
    pub recent_probes: Vec<(Probe, Ticks)>,
    /// The summary of the present tick.
    summary: Summary,
    /// The last summary that was fleeting, and the ticks for which it is still to be shown.
    held_summary: (Summary, Ticks),
}

impl TickHistory {
    pub fn of(timeline: &Timeline) -> TickHistory {
        let mut history = TickHistory {
            world: timeline.world().clone(),
            account: Account::default(),
            log: BTreeMap::new(),
            log_start: Ticks::MAX,
            trail: VecDeque::new(),
            recent_probes: Vec::new(),
            summary: Summary::AT_START,
            held_summary: (Summary::AT_START, 0),
        };
        history.catch_up(timeline);
        history
    }

    /// Updates the history after `timeline` has seeked.
    pub fn catch_up(&mut self, timeline: &Timeline) {
        let now = timeline.position();
        let is_logged = self.log_start <= now.saturating_sub(LOG_TICKS / 2);
        let start = now.saturating_sub(if is_logged { TRAIL_TICKS } else { LOG_TICKS });
        self.log_start = self.log_start.min(if is_logged { now } else { start });
        (self.world, self.account) = (timeline.world_at(start), Account::default());
        self.trail.clear();
        self.recent_probes.clear();
        (self.summary, self.held_summary.1) = (Summary::AT_START, 0);
        for tick in start + 1..=now {
            self.simulate_tick(&timeline.buttons()[..tick as usize]);
            // The first ticks are only a warm-up: the account does not yet know what went before.
            if start == 0 || tick >= start + TRAIL_TICKS {
                self.log_news(tick);
            }
        }
    }

    /// Updates the history after `timeline` has stepped once.
    pub fn step(&mut self, timeline: &Timeline) {
        self.simulate_tick(timeline.buttons());
        self.log_news(timeline.position());
        if timeline.next_buttons().is_none() {
            // The timeline ends here, so any later news is of ticks that were rewound and replaced.
            self.log.split_off(&(timeline.position() + 1));
        }
    }

    /// Simulates one tick. `buttons` are those of every tick up to and including it.
    fn simulate_tick(&mut self, buttons: &[Buttons]) {
        if self.trail.len() == TRAIL_TICKS as usize {
            self.trail.pop_front();
        }
        self.trail.push_back((self.world.player().body, pressed(buttons)));
        let events = self.account.step(&mut self.world, buttons[buttons.len() - 1]);
        self.summary = Summary::of(&self.world, &self.account, &events);
        self.held_summary = match self.summary.is_fleeting {
            true => (self.summary, READING_TICKS),
            false => (self.held_summary.0, self.held_summary.1.saturating_sub(1)),
        };
        let probes = &self.account.probes;
        self.recent_probes.retain_mut(|(old, age)| {
            *age += 1;
            *age < PROBE_FADE_TICKS && probes.iter().all(|new| new.cell != old.cell)
        });
        self.recent_probes.extend(probes.iter().map(|&probe| (probe, 0)));
    }

    /// The summary's sentence. If time is stopped, it is that of the present tick.
    pub fn sentence(&self, is_stopped: bool) -> &'static str {
        let (held, ticks_left) = self.held_summary;
        if ticks_left > 0 && !is_stopped { held.sentence } else { self.summary.sentence }
    }

    /// Puts the account's news in the log under `tick`.
    fn log_news(&mut self, tick: Ticks) {
        match self.account.news().collect::<Vec<_>>().join(" ") {
            news if news.is_empty() => self.log.remove(&tick),
            news => self.log.insert(tick, news),
        };
    }
}

/// The buttons that are down in the last tick of `buttons` and were not in the one before.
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
    fn a_coin_is_told_of_for_long_enough_to_read_unless_time_is_stopped() {
        let mut timeline = Timeline::new(World::new(Level::parse("Po...#\n######").unwrap()));
        let mut history = TickHistory::of(&timeline);
        let mut run = |ticks| {
            for _ in 0..ticks {
                timeline.step(Buttons::RIGHT, &mut ());
                history.step(&timeline);
            }
            [false, true].map(|is_stopped| history.sentence(is_stopped).contains("picked it up"))
        };
        assert_eq!([run(60), run(60)], [[true, false], [false, false]]);
    }

    #[test]
    fn a_tick_is_told_alike_when_played_and_when_gone_back_to() {
        let level = Level::parse("P.....\n##....\n......\n......\n......\n####^#").unwrap();
        let mut timeline = Timeline::new(World::new(level));
        let mut history = TickHistory::of(&timeline);
        let mut told = Vec::new();
        for buttons in "22 R, 3 RJ, 60 R, ".repeat(12).parse::<Script>().unwrap().buttons() {
            timeline.step(buttons, &mut ());
            history.step(&timeline);
            told.push((history.account.sentences().collect::<Vec<_>>(), history.trail.clone()));
        }
        assert!(history.log.values().any(|news| news.contains("after coyote time ended")));
        let mut late = TickHistory::of(&timeline);
        for tick in (1..=timeline.position()).rev().step_by(7) {
            timeline.seek(tick, &mut ());
            late.catch_up(&timeline);
            let again = (late.account.sentences().collect(), late.trail.clone());
            assert_eq!(again, told[tick as usize - 1]);
        }
        assert_eq!(late.log, history.log);

        timeline.step(Buttons::LEFT, &mut ());
        late.step(&timeline);
        assert!(late.log.keys().all(|&tick| tick <= timeline.position()));
    }
}
