//! One go at a level, from its start or a reload: the history, its picture and its probes.

use snap8::collide::Probe;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Event, EventKind, Script, World};
use snap8::timeline::Timeline;

use crate::app::view::View;

pub struct Attempt {
    pub timeline: Timeline,
    pub view: View,
    /// What the present tick tested.
    pub probes: Vec<Probe>,
    /// The tick on which the player last stood at the start with the level as new.
    run_start: Ticks,
    /// A help that it had, because of which its time sets no record.
    pub assist: Option<Assist>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assist {
    Stopped,
    Slowed,
    Rewound,
    Reloaded,
}

impl Assist {
    /// Short enough for one line of the results.
    pub fn reason(self) -> &'static str {
        match self {
            Assist::Stopped => "time was stopped",
            Assist::Slowed => "time was slowed",
            Assist::Rewound => "time was rewound",
            Assist::Reloaded => "the level was reloaded",
        }
    }
}

impl Attempt {
    pub fn new(world: World) -> Attempt {
        let (view, timeline) = (View::new(&world), Timeline::new(world));
        Attempt { view, timeline, probes: Vec::new(), run_start: 0, assist: None }
    }

    /// Goes on in another world, without a jump of the camera.
    pub fn continue_in(&mut self, world: World) {
        self.view.tick(&world, &[]);
        (self.timeline, self.run_start, self.assist) =
            (Timeline::new(world), 0, Some(Assist::Reloaded));
        self.probes.clear();
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn step(&mut self, buttons: Buttons) -> Vec<Event> {
        self.probes.clear();
        let events = self.timeline.step(buttons, &mut self.probes);
        self.view.tick(self.timeline.world(), &events);
        if events.iter().any(|event| event.kind == EventKind::Respawned)
            && self.world().checkpoint().is_none()
        {
            self.run_start = self.timeline.position();
        }
        events
    }

    pub fn step_back(&mut self, ticks: Ticks) {
        self.probes.clear();
        self.timeline.seek(self.timeline.position().saturating_sub(ticks), &mut self.probes);
        self.view.tick(self.timeline.world(), &[]);
        self.run_start = self.run_start.min(self.timeline.position());
        self.assist = Some(Assist::Rewound);
    }

    /// Ticks since the player last set out from the start.
    pub fn run_ticks(&self) -> Ticks {
        self.timeline.position() - self.run_start
    }

    /// The buttons since then.
    pub fn run(&self) -> Script {
        self.timeline.buttons()[self.run_start as usize..].iter().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Status;

    use super::*;
    use crate::app::view::ghost::Ghost;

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
