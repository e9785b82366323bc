//! A run to watch: where the player is on each tick of a script.

use snap8::level::Ticks;
use snap8::sim::{Player, Script, Status, World};

pub struct Ghost {
    /// From tick 0 until the run ends.
    pub frames: Vec<Player>,
}

impl Ghost {
    /// The run, if `script` wins from `start`. A level may have changed since it was made.
    pub fn winning(start: &World, script: &Script) -> Option<Ghost> {
        let mut world = start.clone();
        let mut frames = vec![*world.player()];
        for buttons in script.buttons() {
            world.step(buttons);
            frames.push(*world.player());
            if world.status() == Status::Won {
                return Some(Ghost { frames });
            }
        }
        None
    }

    pub fn ticks(&self) -> Ticks {
        self.frames.len() as Ticks - 1
    }
}
