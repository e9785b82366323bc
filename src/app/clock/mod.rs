//! The fixed timestep: tells the main loop how many ticks to run in each frame, so that there are
//! 60 a second whatever the monitor's refresh rate.
//!
//! Elapsed time goes into an accumulator, and each tick takes one tick's worth out. With a jittery
//! timer, a plain accumulator would give a 60 Hz monitor frames of 0 and 2 ticks. So a frame runs
//! the usual number of ticks for its monitor, as long as that keeps the accumulator within
//! [`MAX_DRIFT`] of zero. On a faster monitor, what is usual is a tick in every second frame at
//! 120 Hz, in every fourth at 240 Hz, and none in the frames between.

mod vsync;

use std::time::Duration;

use macroquad::miniquad::date;
use snap8::level::Ticks;
use snap8::sim::TICK_RATE;

pub use crate::platform::Seconds;
use vsync::Vsync;

/// The length of a tick at full speed.
pub const TICK: Seconds = 1.0 / TICK_RATE as Seconds;
/// How far the game may run ahead of real time or behind it, in ticks.
const MAX_DRIFT: f64 = 0.75;
/// The most ticks in one frame. The rest of a longer stall is dropped, not caught up.
const MAX_CATCH_UP: f64 = 6.0;
/// The weight of the newest frame in the moving average of the frame time.
const SMOOTHING: f64 = 0.05;
/// How far the measured frames to a tick may be from the whole number in use before that changes.
/// It is over a half, so that a monitor halfway between two numbers does not flip between them.
const CADENCE_HYSTERESIS: f64 = 0.7;

pub struct Clock {
    last_frame_at: Seconds,
    /// Elapsed time that has not been simulated yet, in ticks. Negative if the game is ahead.
    accumulator: f64,
    average_frame_time: Seconds,
    /// The usual number of frames from one tick to the next: at least 1.
    cadence: f64,
    /// The frames that have run no tick since the last that did.
    idle_frames: f64,
    vsync: Vsync,
}

impl Clock {
    pub fn new(now: Seconds) -> Clock {
        Clock {
            last_frame_at: now,
            accumulator: 0.0,
            average_frame_time: TICK,
            cadence: 1.0,
            idle_frames: 0.0,
            vsync: Vsync::new(now),
        }
    }

    /// The number of ticks to run in a frame drawn at `now`. `time_scale` is 1 for full speed.
    pub fn advance(&mut self, now: Seconds, time_scale: f64) -> u32 {
        let elapsed = (now - self.last_frame_at).clamp(0.0, MAX_CATCH_UP * TICK);
        self.last_frame_at = now;
        self.vsync.count_frame(now);
        self.accumulator += elapsed * time_scale / TICK;
        self.average_frame_time += (elapsed - self.average_frame_time) * SMOOTHING;
        let frames_per_tick = TICK / (self.average_frame_time * time_scale);
        if (frames_per_tick - self.cadence).abs() > CADENCE_HYSTERESIS {
            self.cadence = frames_per_tick.round().max(1.0);
        }
        let usual = self.usual_ticks(time_scale);
        let ticks = if (self.accumulator - usual).abs() <= MAX_DRIFT {
            usual
        } else {
            self.accumulator.round()
        };
        let ticks = ticks.clamp(0.0, MAX_CATCH_UP);
        self.accumulator -= ticks;
        self.idle_frames = if ticks > 0.0 { 0.0 } else { self.idle_frames + 1.0 };
        ticks as u32
    }

    /// The ticks that the next frame runs if it keeps to the cadence. On a slow monitor that rounds
    /// up from 0.7, and not from 0.5, so that the 1.5 ticks of a 40 Hz frame always give 1.
    fn usual_ticks(&self, time_scale: f64) -> f64 {
        if self.idle_frames + 1.0 < self.cadence {
            return 0.0;
        }
        (self.average_frame_time * time_scale / TICK + 0.3).floor().max(1.0)
    }

    /// Sleeps until a tick is due, and returns the time on waking. It does not sleep where a
    /// browser or a fast monitor schedules the frames.
    pub fn wait(&self, time_scale: f64) -> Seconds {
        if !super::IN_BROWSER && !self.vsync.paces_frames() {
            std::thread::sleep(Duration::from_secs_f64(
                self.time_to_sleep(date::now(), time_scale),
            ));
        }
        date::now()
    }

    /// How long to sleep at `now` so that the next frame runs a tick. In slow motion the sleep is
    /// capped, so that input is still handled 60 times a second.
    fn time_to_sleep(&self, now: Seconds, time_scale: f64) -> Seconds {
        /// In ticks. Waking slightly late keeps a rounding error from delaying the tick by a frame.
        const MARGIN: f64 = 0.01;
        let due = if self.usual_ticks(time_scale) > 0.0 { 1.0 - MAX_DRIFT } else { MAX_DRIFT };
        let until_due =
            ((due + MARGIN - self.accumulator) * TICK / time_scale).min((1.0 + MAX_DRIFT) * TICK);
        let longest = if time_scale < 0.5 { TICK } else { until_due };
        (until_due.min(longest) - (now - self.last_frame_at).max(0.0)).max(0.0)
    }

    /// Frames a second, on average.
    pub fn frame_rate(&self) -> f64 {
        1.0 / self.average_frame_time
    }
}

/// Formats a duration as minutes, seconds and hundredths, such as `1:00.98`.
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

    /// The frames from each tick to the next, once the clock has had two seconds to settle.
    fn gaps_between_ticks(hertz: f64, jitter: Seconds) -> Vec<usize> {
        let frames = ticks_by_frame(hertz, jitter).into_iter().enumerate();
        let ticks = frames.flat_map(|(frame, ticks)| std::iter::repeat_n(frame, ticks as usize));
        let ticks: Vec<_> = ticks.skip(120).collect();
        ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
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
        for (hertz, even_gaps) in [(120.0, 2..=2), (144.0, 2..=3), (165.0, 2..=3), (240.0, 4..=4)] {
            for jitter in [0.0, 0.001, 0.002] {
                let gaps = gaps_between_ticks(hertz, jitter);
                let uneven = gaps.iter().filter(|&gap| !even_gaps.contains(gap)).count();
                assert_eq!(uneven, 0, "at {hertz} Hz with {jitter} s of jitter");
            }
        }
    }

    #[test]
    fn only_a_fast_monitor_at_a_multiple_of_60_hz_is_left_to_pace_the_frames() {
        let paces = |hertz: f64| {
            let (mut clock, mut random) = (Clock::new(0.0), fastrand::Rng::with_seed(60));
            for frame in 1..3000 {
                let stalls = f64::from(frame / 500) * 0.2;
                clock.advance(f64::from(frame) / hertz + stalls + random.f64() * 0.002, 1.0);
            }
            clock.vsync.paces_frames()
        };
        assert_eq!([119.88, 120.0, 180.0, 240.0].map(paces), [true; 4]);
        assert_eq!([60.0, 75.0, 144.0, 165.0, 900.0].map(paces), [false; 5]);
    }

    #[test]
    fn a_fast_screen_that_is_slightly_slow_catches_up_rarely() {
        let gaps = gaps_between_ticks(119.88, 0.002);
        assert!(gaps.iter().filter(|&&gap| gap != 2).count() <= 8);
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
        for (work, time_scale) in [(0.0007, 1.0), (0.005, 1.0), (0.014, 1.0), (0.002, 0.75)] {
            let (mut clock, mut now) = (Clock::new(0.0), 0.0);
            for _ in 0..600 {
                now += work;
                now += clock.time_to_sleep(now, time_scale);
                assert_eq!(clock.advance(now, time_scale), 1);
            }
            assert!((now * time_scale - 10.0).abs() < 2.0 * TICK, "600 ticks took {now} s");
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
