//! One attempt at a level, which lasts until a restart or a reload and may include deaths. It holds
//! the timeline of worlds, and keeps in step with it everything that depends on the present tick.

use snap8::level::Ticks;
use snap8::sim::{Buttons, Event, EventKind, Script, World};
use snap8::solve::StuckDetector;
use snap8::timeline::Timeline;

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
    /// The ticks on which the player respawned at the start, and not at a checkpoint. Each begins a
    /// new *run*, which is what a best time measures.
    run_starts: Vec<Ticks>,
    /// Why this attempt cannot set a best time, if it cannot.
    pub disqualification: Option<Disqualification>,
    pub stuck_detector: StuckDetector,
}

/// Something that rules out a best time: a use of the overlay's time controls, or a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disqualification {
    Stopped,
    Slowed,
    Rewound,
    Reloaded,
}

impl Disqualification {
    /// Short enough for one line of the results.
    pub fn reason(self) -> &'static str {
        match self {
            Disqualification::Stopped => "time was stopped",
            Disqualification::Slowed => "time was slowed",
            Disqualification::Rewound => "time was rewound",
            Disqualification::Reloaded => "the level was reloaded",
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
            run_starts: Vec::new(),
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
        let now = self.timeline.position();
        // Different buttons replace any rewound future, and the respawns in it.
        if self.timeline.next_buttons() != Some(buttons) {
            self.run_starts.retain(|&start| start <= now);
        }
        let events = self.timeline.step(buttons, &mut ());
        self.view.tick(self.timeline.world(), &events);
        self.stuck_detector.watch(self.timeline.world());
        self.marks.step(&self.timeline, &events);
        self.history.iter_mut().for_each(|history| history.step(&self.timeline));
        if events.iter().any(|event| event.kind == EventKind::Respawned)
            && self.world().checkpoint().is_none()
        {
            self.run_starts.push(now + 1);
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

    /// The tick on which the present run began.
    fn run_start(&self) -> Ticks {
        let past = self.run_starts.iter().filter(|&&start| start <= self.timeline.position());
        past.copied().max().unwrap_or(0)
    }

    /// The length of the present run.
    pub fn run_ticks(&self) -> Ticks {
        self.timeline.position() - self.run_start()
    }

    /// The buttons of the present run.
    pub fn run(&self) -> Script {
        self.timeline.buttons()[self.run_start() as usize..].iter().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Status;

    use super::*;
    use crate::analysis::Ghost;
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
    fn the_run_of_a_win_leaves_out_the_lives_before_it() {
        let start = World::new(Level::parse("^.P..G\n######").unwrap());
        let mut attempt = Attempt::new(start.clone());
        while attempt.world().status() != Status::Won {
            let has_died = attempt.world().deaths() > 0;
            attempt.step(if has_died { Buttons::RIGHT } else { Buttons::LEFT });
        }
        assert_eq!(attempt.run().to_string(), format!("{} R", attempt.run_ticks()));
        assert_eq!(Ghost::winning(&start, &attempt.run()).unwrap().ticks(), attempt.run_ticks());
    }
}
