//! Turns the times of drawn frames into 60 ticks a second, whatever the screen's rate.
//!
//! Ticks are owed as time passes. A frame runs the usual number for its screen for as long as
//! that keeps the debt within [`SLACK`], so that a jittery timer does not give a 60 Hz screen
//! frames of 0 and 2 ticks.

use std::time::Duration;

use macroquad::miniquad::date;
use snap8::level::Ticks;
use snap8::sim::TICK_RATE;

pub use crate::platform::Seconds;

/// The length of a tick at full speed.
pub const TICK: Seconds = 1.0 / TICK_RATE as Seconds;
/// How far the game may run ahead of real time or behind it, in ticks.
const SLACK: f64 = 0.75;
/// The most ticks in one frame. After a longer stall the game goes on from where it was.
const MAX_CATCH_UP: f64 = 6.0;
/// The weight of the newest frame in the average length of a frame.
const SMOOTHING: f64 = 0.05;

pub struct Clock {
    last: Seconds,
    /// In ticks.
    owed: f64,
    frame_length: Seconds,
}

impl Clock {
    pub fn new(now: Seconds) -> Clock {
        Clock { last: now, owed: 0.0, frame_length: TICK }
    }

    /// The number of ticks to run in a frame drawn at `now`. `pace` is 1 for full speed.
    pub fn advance(&mut self, now: Seconds, pace: f64) -> u32 {
        let elapsed = (now - self.last).clamp(0.0, MAX_CATCH_UP * TICK);
        self.last = now;
        self.owed += elapsed * pace / TICK;
        self.frame_length += (elapsed - self.frame_length) * SMOOTHING;
        let usual = self.usual_ticks(pace);
        let ticks = if (self.owed - usual).abs() <= SLACK { usual } else { self.owed.round() };
        let ticks = ticks.clamp(0.0, MAX_CATCH_UP);
        self.owed -= ticks;
        ticks as u32
    }

    /// The ticks in an average frame. Half a tick rounds down, so that 120 Hz always gives 0.
    fn usual_ticks(&self, pace: f64) -> f64 {
        (self.frame_length * pace / TICK + 0.3).floor()
    }

    /// Sleeps until a tick is due, and gives the time. A browser paces the frames itself.
    pub fn wait(&self, pace: f64) -> Seconds {
        if !super::IN_BROWSER {
            std::thread::sleep(Duration::from_secs_f64(self.time_to_sleep(date::now(), pace)));
        }
        date::now()
    }

    /// How long to sleep at `now` so that the frame has a tick to show. At a slow pace it is
    /// short enough that keys are still answered 60 times a second.
    fn time_to_sleep(&self, now: Seconds, pace: f64) -> Seconds {
        /// Waking just after the tick is due keeps rounding from putting it off.
        const MARGIN: f64 = 0.01;
        let due = if self.usual_ticks(pace) > 0.0 { 1.0 - SLACK } else { SLACK };
        let until_due = ((due + MARGIN - self.owed) * TICK / pace).min((1.0 + SLACK) * TICK);
        let longest = if pace < 0.5 { TICK } else { until_due };
        (until_due.min(longest) - (now - self.last).max(0.0)).max(0.0)
    }

    /// Frames a second, on average.
    pub fn frame_rate(&self) -> f64 {
        1.0 / self.frame_length
    }
}

/// Minutes, seconds and hundredths.
pub fn clock_text(ticks: Ticks) -> String {
    let seconds = ticks / TICK_RATE;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks % TICK_RATE * 100 / TICK_RATE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks of each frame in a minute on a screen whose timer is off by up to `jitter`.
    fn ticks_by_frame(hertz: f64, jitter: Seconds) -> Vec<u32> {
        let mut random = fastrand::Rng::with_seed(60);
        let mut clock = Clock::new(0.0);
        let times = (1..=(hertz * 60.0) as u32).map(|frame| f64::from(frame) / hertz);
        times.map(|time| clock.advance(time + (random.f64() * 2.0 - 1.0) * jitter, 1.0)).collect()
    }

    #[test]
    fn times_read_as_on_a_stopwatch() {
        assert_eq!([0, 90, 3659].map(clock_text), ["0:00.00", "0:01.50", "1:00.98"]);
    }

    #[test]
    fn a_minute_has_3600_ticks_on_any_screen() {
        for hertz in [30.0, 50.0, 59.94, 60.0, 75.0, 120.0, 144.0, 240.0] {
            for jitter in [0.0, 0.002] {
                let total: u32 = ticks_by_frame(hertz, jitter).iter().sum();
                assert!(total.abs_diff(3600) <= 1, "{total} ticks at {hertz} Hz");
            }
        }
    }

    #[test]
    fn jitter_does_not_make_frames_uneven() {
        assert!(ticks_by_frame(60.0, 0.004).iter().all(|&ticks| ticks == 1));
        assert!(ticks_by_frame(30.0, 0.002)[60..].iter().all(|&ticks| ticks == 2));
        for hertz in [144.0, 240.0] {
            assert!(ticks_by_frame(hertz, 0.002).iter().all(|&ticks| ticks <= 1));
        }
    }

    #[test]
    fn a_slightly_slow_screen_catches_up_rarely_and_never_skips() {
        let frames = ticks_by_frame(59.94, 0.002);
        assert!(!frames.contains(&0));
        assert!(frames.iter().filter(|&&ticks| ticks == 2).count() <= 4);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let mut clock = Clock::new(0.0);
        assert_eq!(clock.advance(30.0, 1.0), 6);
        let after: Vec<u32> =
            (1..=60).map(|n| clock.advance(30.0 + f64::from(n) * TICK, 1.0)).collect();
        assert_eq!(after, [1; 60]);
    }

    #[test]
    fn a_clock_that_is_set_back_does_not_stop_the_game() {
        let mut clock = Clock::new(100.0);
        assert_eq!(clock.advance(50.0, 1.0), 0);
        assert!(clock.time_to_sleep(20.0, 1.0) <= 2.0 * TICK);
        assert_eq!(clock.advance(50.0 + TICK, 1.0), 1);
    }

    #[test]
    fn without_vsync_it_sleeps_so_that_each_frame_has_one_tick() {
        for (work, pace) in [(0.0007, 1.0), (0.005, 1.0), (0.014, 1.0), (0.002, 0.75)] {
            let (mut clock, mut now) = (Clock::new(0.0), 0.0);
            for _ in 0..600 {
                now += work;
                now += clock.time_to_sleep(now, pace);
                assert_eq!(clock.advance(now, pace), 1);
            }
            assert!((now * pace - 10.0).abs() < 2.0 * TICK, "600 ticks took {now} s");
        }
    }

    #[test]
    fn slow_motion_runs_fewer_ticks_in_as_many_frames() {
        let (mut clock, mut now, mut ticks) = (Clock::new(0.0), 0.0, 0);
        while now < 8.0 {
            let sleep = clock.time_to_sleep(now + 0.001, 0.125);
            assert!(sleep <= TICK);
            now += 0.001 + sleep;
            ticks += clock.advance(now, 0.125);
        }
        assert_eq!(ticks, 60);
    }
}
