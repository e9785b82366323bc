//! Where a platform or a lift goes if nothing stops it, for `Problem::scan` and the proofs.
//! Either can be given any direction or path, so its tile alone does not say.

use glam::{IVec2, ivec2};

use crate::collide::{Aabb, Cell, TILE};
use crate::level::{Direction, Level, MAX_SIDE, Thing};

/// A platform's course in one direction from its start.
pub struct Track {
    pub body: Aabb,
    /// The straight legs that remain, in cells. The next leg is the last in the list.
    pub legs: Vec<IVec2>,
}

impl Track {
    /// Both courses of the platform whose leftmost cell is `cell`. Without a path it goes on,
    /// either way, until something stops it. A path has a second course only if it is a loop: a
    /// platform that is stopped on a loop goes round it backwards.
    pub fn both_from(cell: Cell, level: &Level) -> [Track; 2] {
        let body = Aabb::new(
            cell.bounds().pos,
            ivec2(level.columns_of_thing(cell).len() as i32, 1) * TILE,
        );
        let thing = level.thing(cell).cloned().unwrap_or_else(|| Thing::from(level.tile(cell)));
        let path = || thing.path.iter().map(|leg| leg.vector());
        let ways = if level.tuning_at(cell).platform_speed == 0 {
            [vec![], vec![]]
        } else if thing.path.is_empty() {
            let ahead = thing.facing().map_or(IVec2::ZERO, Direction::vector) * MAX_SIDE;
            [vec![ahead], vec![-ahead]]
        } else if path().sum::<IVec2>() == IVec2::ZERO {
            [path().rev().collect(), path().map(|leg| -leg).collect()]
        } else {
            [path().rev().collect(), vec![]]
        };
        ways.map(|legs| Track { body, legs })
    }

    /// Takes one cell off the next leg, and gives its direction.
    pub fn next_step(&mut self) -> Option<IVec2> {
        let leg = self.legs.pop()?;
        self.legs.extend(Some(leg - leg.signum()).filter(|&rest| rest != IVec2::ZERO));
        Some(leg.signum())
    }
}
