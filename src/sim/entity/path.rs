//! Moves a platform or a saw along the `path` that the level gives it: a list of straight legs.
//!
//! A tick's move stops at a corner of the path. So each move is along one axis, and every lap takes
//! the same whole number of ticks.

use glam::IVec2;

use super::Entity;
use crate::collide::{Mover, Sub, TILE, Watch};
use crate::level::Leg;
use crate::sim::tick::{EntityId, Tick};

/// Where an entity is on its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PathProgress {
    /// The digit that stands for this entity in the level's text, by which its path is looked up.
    digit: char,
    /// How far it is to the next corner.
    left: Sub,
    /// The index of the leg that it is on.
    leg: u8,
    is_returning: bool,
}

impl PathProgress {
    /// At the beginning of `path`, if it has one.
    pub(super) fn start(digit: char, path: &[Leg]) -> Option<PathProgress> {
        Some(PathProgress { digit, left: path.first()?.cells * TILE, leg: 0, is_returning: false })
    }

    /// Its leg, and which way it is going along it.
    pub fn stage(self) -> (u8, bool) {
        (self.leg, self.is_returning)
    }

    fn heading(self, path: &[Leg]) -> IVec2 {
        path[usize::from(self.leg)].direction.vector() * if self.is_returning { -1 } else { 1 }
    }

    fn turn_back(&mut self, path: &[Leg]) {
        self.is_returning ^= true;
        self.left = path[usize::from(self.leg)].cells * TILE - self.left;
    }

    /// Goes on from a corner. Past the last one, a loop begins again and any other path turns back.
    fn turn_corner(&mut self, path: &[Leg]) {
        let next = i32::from(self.leg) + if self.is_returning { -1 } else { 1 };
        let count = path.len() as i32;
        let is_loop = || path.iter().map(|leg| leg.vector()).sum::<IVec2>() == IVec2::ZERO;
        if (0..count).contains(&next) || is_loop() {
            self.leg = next.rem_euclid(count) as u8;
            self.left = path[usize::from(self.leg)].cells * TILE;
        } else {
            self.turn_back(path);
        }
    }
}

impl<W: Watch> Tick<'_, W> {
    /// How far an entity goes along its path in this tick. It turns back if it is stopped.
    pub(super) fn follow_path(&mut self, id: EntityId, mut progress: PathProgress) -> IVec2 {
        let Entity { body, velocity, .. } = *self.entity(id);
        let Some(thing) = self.level.meaning(progress.digit) else { return IVec2::ZERO };
        let (path, speed) = (&thing.path, velocity.abs().max_element());
        let wanted = progress.heading(path) * speed.min(progress.left);
        let moved = Mover::new(&self.terrain().for_patrols()).sweep(body, wanted);
        let motion = moved.body.pos - body.pos;
        progress.left -= motion.abs().max_element();
        if motion != wanted {
            progress.turn_back(path);
        }
        if progress.left == 0 {
            progress.turn_corner(path);
        }
        let entity = self.entity(id);
        (entity.velocity, entity.progress) = (progress.heading(path) * speed, Some(progress));
        motion
    }
}
