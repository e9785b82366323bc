//! How a run is timed ([`Stopwatch`]), and a level's stored record, played again for its time and
//! its ghost ([`BestRun`]).

use snap8::collide::{Aabb, PX};
use snap8::level::Ticks;
use snap8::sim::{Buttons, Edition, EntityKind, Player, Script, Status, TICK_RATE, World};

use crate::app::saves::Progress;

/// Times one run. The level moves from the moment that it opens, so that it can be watched, but
/// standing still before the first press takes no time. Being moved does, by a platform, a belt or
/// a fall: otherwise a ride towards the goal would be free.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    pub ticks: Ticks,
    has_started: bool,
}

impl Stopwatch {
    /// Takes a tick with these `buttons`, in which the player's body went `from` one place `to`
    /// another. Returns whether it counted.
    pub fn tick(&mut self, buttons: Buttons, from: Aabb, to: Aabb) -> bool {
        self.has_started |= buttons != Buttons::NONE;
        let counts = self.has_started || from != to;
        self.ticks += Ticks::from(counts);
        counts
    }
}

/// The ghost at one reading of the stopwatch.
pub struct GhostFrame {
    pub player: Player,
    /// The platform or crate that it stands on. The level on screen may have that somewhere else,
    /// since the two runs need not have waited equally long before their first press.
    pub support: Option<Aabb>,
}

/// A winning run, with a frame for each reading of its stopwatch from 0.
pub struct BestRun(Vec<GhostFrame>);

impl BestRun {
    /// Replays the stored best run of the level with `level_key`, under the edition of the rules
    /// (the version of the physics) that it was set with. `None` if there is none, or if it no
    /// longer wins.
    pub fn load(progress: &Progress, level_key: &str, start: &World) -> Option<BestRun> {
        /// A damaged file with a huge tick count must not hang the game. No best run takes half an
        /// hour.
        const MAX_TICKS: Ticks = 30 * 60 * TICK_RATE;
        let record = progress.levels.get(level_key)?;
        let script: Script = record.best.as_ref()?.parse().ok()?;
        let edition = record.rules.map_or(Some(Edition::FIRST), Edition::numbered)?;
        (script.ticks() <= MAX_TICKS)
            .then(|| BestRun::play(start.clone().with_edition(edition), &script))?
    }

    /// `None` if `script` does not win.
    pub fn play(mut world: World, script: &Script) -> Option<BestRun> {
        let (mut frames, mut stopwatch) = (vec![frame_of(&world)], Stopwatch::default());
        for buttons in script.buttons() {
            let from = world.player().body;
            world.step(buttons);
            if stopwatch.tick(buttons, from, world.player().body) {
                frames.push(frame_of(&world));
            }
            if world.status() == Status::Won {
                return Some(BestRun(frames));
            }
        }
        None
    }

    /// Its time, by the [`Stopwatch`].
    pub fn ticks(&self) -> Ticks {
        self.0.len() as Ticks - 1
    }

    /// The ghost when its stopwatch read `ticks`, unless it had finished by then.
    pub fn at(&self, ticks: Ticks) -> Option<&GhostFrame> {
        self.0.get(ticks as usize)
    }
}

fn frame_of(world: &World) -> GhostFrame {
    let player = *world.player();
    let lowered = Aabb { pos: player.body.pos + glam::ivec2(0, PX), ..player.body };
    let support = world.entities().iter().find(|entity| {
        matches!(entity.kind, EntityKind::Crate | EntityKind::Platform)
            && entity.body.overlaps(lowered)
    });
    GhostFrame { player, support: support.map(|entity| entity.body) }
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::replay::Replay;

    use super::*;

    /// The time of the `best` in a file of progress, whose record ends with `more` fields.
    fn best_ticks(start: &World, best: &str, more: &str) -> Option<Ticks> {
        let text =
            format!(r#"{{"format":1,"levels":{{"a":{{"coins":0,"best":"{best}"{more}}}}}}}"#);
        BestRun::load(&serde_json::from_str(&text).unwrap(), "a", start).map(|run| run.ticks())
    }

    #[test]
    fn a_best_run_is_played_by_the_rules_that_it_was_set_with() {
        let bytes = include_bytes!("../../../tests/campaign/replays/09-the-ferry.replay");
        let run = Replay::from_bytes(bytes).unwrap().input();
        let start =
            World::new(Level::parse(include_str!("../../../levels/09-the-ferry.txt")).unwrap());
        // It stands still for one tick before its first press.
        assert_eq!(best_ticks(&start, &run.to_string(), ""), Some(run.ticks() - 1));
        assert_eq!(best_ticks(&start, &run.to_string(), r#","rules":2"#), None);
    }

    #[test]
    fn a_best_time_has_any_return_to_the_checkpoint_but_no_wait_before_the_first_press() {
        let start = World::new(Level::parse("PF.G\n####").unwrap());
        let time = |run| best_ticks(&start, run, r#","rules":2"#).unwrap();
        assert_eq!([time("60 R"), time("500, 60 R"), time("9 R, 1 Q, 60 R")], [16, 16, 44]);
        assert!(time("1 R, 500, 60 R") > 500);
    }

    #[test]
    fn a_ride_to_the_goal_with_no_press_takes_its_whole_time_and_the_ghost_has_its_platform() {
        let start = World::new(Level::parse("P.....G.\n-.......").unwrap());
        let run = BestRun::play(start.clone(), &"600".parse().unwrap()).unwrap();
        let mut world = start;
        while world.status() != Status::Won {
            world.step(Buttons::NONE);
        }
        assert!(world.tick() > 30 && world.tick() - run.ticks() <= 1);
        assert_eq!(run.at(run.ticks()).unwrap().support, Some(world.entities()[0].body));
    }
}
