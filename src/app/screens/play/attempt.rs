//! One go at a level, from its start or a reload: the history, its picture and its story.

use snap8::level::Ticks;
use snap8::sim::{Buttons, Event, EventKind, Script, World};
use snap8::solve::Lookout;
use snap8::timeline::Timeline;

use crate::app::view::View;
use crate::app::view::overlay::story::Story;
use crate::app::view::overlay::track::Marks;

pub struct Attempt {
    pub timeline: Timeline,
    pub view: View,
    pub marks: Marks,
    /// Kept only while the overlay is on.
    pub story: Option<Story>,
    /// The ticks on which the player came back to the start, with the level as new.
    starts: Vec<Ticks>,
    /// A help that it had, because of which its time sets no record.
    pub assist: Option<Assist>,
    pub lookout: Lookout,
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
        Attempt {
            view,
            timeline,
            marks: Marks::default(),
            story: None,
            starts: Vec::new(),
            assist: None,
            lookout: Lookout::default(),
        }
    }

    /// Goes on in another world, without a jump of the camera.
    pub fn continue_in(&mut self, world: World) {
        let old = std::mem::replace(self, Attempt::new(world));
        (self.view, self.assist) = (old.view, Some(Assist::Reloaded));
        self.view.tick(self.timeline.world(), &[]);
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    /// Begins or stops keeping the story.
    pub fn keep_story(&mut self, is_wanted: bool) {
        let story = self.story.take();
        self.story = is_wanted.then(|| story.unwrap_or_else(|| Story::of(&self.timeline)));
    }

    pub fn step(&mut self, buttons: Buttons) -> Vec<Event> {
        let now = self.timeline.position();
        if self.timeline.next_buttons() != Some(buttons) {
            self.starts.retain(|&start| start <= now);
        }
        let events = self.timeline.step(buttons, &mut ());
        self.view.tick(self.timeline.world(), &events);
        self.lookout.watch(self.timeline.world());
        self.marks.step(&self.timeline, &events);
        self.story.iter_mut().for_each(|story| story.step(&self.timeline));
        if events.iter().any(|event| event.kind == EventKind::Respawned)
            && self.world().checkpoint().is_none()
        {
            self.starts.push(now + 1);
        }
        events
    }

    /// Makes `tick` the present, or the last tick played if it is past that.
    pub fn seek(&mut self, tick: Ticks) {
        self.timeline.seek(tick, &mut ());
        self.lookout.watch(self.timeline.world());
        self.view.cut_to(self.timeline.world());
        self.story.iter_mut().for_each(|story| story.catch_up(&self.timeline));
        self.assist = Some(Assist::Rewound);
    }

    /// The tick on which the player last set out from the start.
    fn run_start(&self) -> Ticks {
        let past = self.starts.iter().filter(|&&start| start <= self.timeline.position());
        past.copied().max().unwrap_or(0)
    }

    /// Ticks since then.
    pub fn run_ticks(&self) -> Ticks {
        self.timeline.position() - self.run_start()
    }

    /// The buttons since then.
    pub fn run(&self) -> Script {
        self.timeline.buttons()[self.run_start() as usize..].iter().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Status;

    use super::*;
    use crate::app::gfx::{Canvas, SCREEN};
    use crate::app::view::ghost::Ghost;

    #[test]
    fn going_back_from_a_death_leaves_none_of_its_particles() {
        let start = World::new(Level::parse("P.....^\n#######").unwrap());
        let mut attempt = Attempt::new(start);
        while attempt.world().status() != Status::Dead {
            attempt.step(Buttons::RIGHT);
        }
        attempt.seek(0);
        let mut canvas = Canvas::new(SCREEN);
        attempt.view.draw_actors(&mut canvas, attempt.world());
        let (blank, x) = (Canvas::new(SCREEN).pixels()[0], 16 - attempt.view.corner().x);
        let mut rows = canvas.pixels().chunks(SCREEN.x as usize);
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
