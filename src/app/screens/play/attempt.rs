//! One attempt at a level, which lasts until a restart or a reload and may include deaths. It holds
//! the timeline of worlds, and keeps in step with it everything that depends on the present tick.

use snap8::level::Ticks;
use snap8::sim::{Buttons, Event, EventKind, Script, World};
use snap8::solve::StuckDetector;
use snap8::timeline::Timeline;

use crate::app::context::Stopwatch;
use crate::app::view::View;
use crate::app::view::overlay::history::TickHistory;
use crate::app::view::overlay::scrubber::Marks;

pub struct Attempt {
    pub timeline: Timeline,
    pub view: View,
    /// The marks on the overlay's scrub bar.
    pub marks: Marks,
    /// Kept only while the overlay is on.
    pub history: Option<TickHistory>,
    /// One for each tick of the timeline, from 0.
    timings: Vec<Timing>,
    /// Why this attempt cannot set a best time, if it cannot.
    pub disqualification: Option<Disqualification>,
    pub stuck_detector: StuckDetector,
}

/// The times at one tick. A *run*, which is what a best time measures, begins with the attempt and
/// whenever the player respawns at the start, and not at a checkpoint.
#[derive(Clone, Copy, Default)]
struct Timing {
    /// The tick on which the present run began.
    run_start: Ticks,
    run: Stopwatch,
    /// The sum of the runs before it.
    earlier_runs: Ticks,
}

/// Something that rules out a best time: a use of the overlay's time controls, a reload or a trial feel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disqualification {
    Stopped,
    Slowed,
    Rewound,
    Reloaded,
    Retuned,
}

impl Disqualification {
    /// Short enough for one line of the results.
    pub fn reason(self) -> &'static str {
        match self {
            Disqualification::Stopped => "time was stopped",
            Disqualification::Slowed => "time was slowed",
            Disqualification::Rewound => "time was rewound",
            Disqualification::Reloaded => "the level was reloaded",
            Disqualification::Retuned => "the feel was changed",
        }
    }
}

impl Attempt {
    pub fn new(world: World) -> Attempt {
        let (view, timeline) = (View::new(&world), Timeline::new(world));
        Attempt {
            view,
            timeline,
            marks: Marks::default(),
            history: None,
            timings: vec![Timing::default()],
            disqualification: None,
            stuck_detector: StuckDetector::default(),
        }
    }

    /// Starts a new attempt in the world of a reloaded level, keeping the camera where it is.
    pub fn continue_in(&mut self, world: World) {
        let old = std::mem::replace(self, Attempt::new(world));
        (self.view, self.disqualification) = (old.view, Some(Disqualification::Reloaded));
        self.view.tick(self.timeline.world(), &[]);
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    /// Builds or drops the overlay's history, according to `is_wanted`.
    pub fn keep_history(&mut self, is_wanted: bool) {
        let history = self.history.take();
        self.history =
            is_wanted.then(|| history.unwrap_or_else(|| TickHistory::of(&self.timeline)));
    }

    pub fn step(&mut self, buttons: Buttons) -> Vec<Event> {
        let (mut timing, from) = (self.timing(), self.world().player().body);
        // Different buttons replace any rewound future.
        let is_new = self.timeline.next_buttons() != Some(buttons);
        let events = self.timeline.step(buttons, &mut ());
        self.view.tick(self.timeline.world(), &events);
        self.stuck_detector.watch(self.timeline.world());
        self.marks.step(&self.timeline, &events);
        self.history.iter_mut().for_each(|history| history.step(&self.timeline));
        timing.run.tick(buttons, from, self.world().player().body);
        let now = self.timeline.position();
        if events.iter().any(|event| event.kind == EventKind::Respawned)
            && self.world().checkpoint().is_none()
        {
            let earlier_runs = timing.earlier_runs + timing.run.ticks;
            timing = Timing { run_start: now, run: Stopwatch::default(), earlier_runs };
        }
        if is_new {
            self.timings.truncate(now as usize);
            self.timings.push(timing);
        }
        events
    }

    /// Goes to `tick`, or to the last tick played if that is earlier.
    pub fn seek(&mut self, tick: Ticks) {
        self.timeline.seek(tick, &mut ());
        self.stuck_detector.watch(self.timeline.world());
        self.view.cut_to(self.timeline.world());
        self.history.iter_mut().for_each(|history| history.catch_up(&self.timeline));
        self.disqualification = Some(Disqualification::Rewound);
    }

    fn timing(&self) -> Timing {
        self.timings[self.timeline.position() as usize]
    }

    /// The time of the present run, by its stopwatch.
    pub fn run_ticks(&self) -> Ticks {
        self.timing().run.ticks
    }

    /// The time of all its runs.
    pub fn ticks(&self) -> Ticks {
        self.timing().earlier_runs + self.run_ticks()
    }

    /// The buttons of the present run.
    pub fn run(&self) -> Script {
        self.timeline.buttons()[self.timing().run_start as usize..].iter().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Status;

    use super::*;
    use crate::app::context::BestRun;
    use crate::app::gfx::{Canvas, PICTURE};

    #[test]
    fn going_back_from_a_death_leaves_none_of_its_particles() {
        let start = World::new(Level::parse("P.....^\n#######").unwrap());
        let mut attempt = Attempt::new(start);
        while attempt.world().status() != Status::Dead {
            attempt.step(Buttons::RIGHT);
        }
        attempt.seek(0);
        let mut canvas = Canvas::new(PICTURE);
        attempt.view.draw_actors(&mut canvas, attempt.world());
        let (blank, x) = (Canvas::new(PICTURE).pixels()[0], 16 - attempt.view.corner().x);
        let mut rows = canvas.pixels().chunks(PICTURE.x as usize);
        assert!(rows.all(|row| row[x as usize..].iter().all(|&color| color == blank)));
    }

    #[test]
    fn going_to_a_tick_in_another_room_shows_that_room_at_once() {
        let hall = format!("camera: rooms\nP\n{}", "#".repeat(48));
        let mut attempt = Attempt::new(World::new(Level::parse(&hall).unwrap()));
        for _ in 0..300 {
            attempt.step(Buttons::RIGHT);
        }
        for (tick, left) in [(0, 0), (300, 256), (150, 128)] {
            attempt.seek(tick);
            assert_eq!(attempt.view.corner().x, left);
        }
    }

    #[test]
    fn the_clock_starts_with_the_first_press_and_follows_a_rewind() {
        let mut attempt = Attempt::new(World::new(Level::parse("P....\n#####").unwrap()));
        let play = |attempt: &mut Attempt, script: &str| {
            script.parse::<Script>().unwrap().buttons().for_each(|held| drop(attempt.step(held)));
            attempt.run_ticks()
        };
        assert_eq!([play(&mut attempt, "50"), play(&mut attempt, "1 D, 9")], [0, 10]);
        attempt.seek(40);
        assert_eq!(play(&mut attempt, "5"), 0);
        attempt.seek(55);
        assert_eq!(attempt.run_ticks(), 5);
        attempt.seek(40);
        assert_eq!(play(&mut attempt, "30"), 0);
    }

    #[test]
    fn the_run_of_a_win_leaves_out_the_lives_before_it() {
        let start = World::new(Level::parse("^.P..G\n######").unwrap());
        let mut attempt = Attempt::new(start.clone());
        while attempt.world().status() != Status::Won {
            let has_died = attempt.world().deaths() > 0;
            attempt.step(if has_died { Buttons::RIGHT } else { Buttons::LEFT });
        }
        assert_eq!(attempt.run().to_string(), format!("{} R", attempt.run_ticks()));
        assert_eq!(BestRun::play(start, &attempt.run()).unwrap().ticks(), attempt.run_ticks());
    }
}
