//! What is certain about a crate at rest that only the player can move.

use glam::ivec2;

use super::zones::is_passable;
use crate::collide::{Aabb, Cell, TILE};
use crate::sim::EntityKind;
use crate::solve::Problem;

/// With more crates than this, none is looked at so closely.
const MOST_CRATES: i32 = 16;
/// The deepest nook that is looked into, in cells.
const DEEPEST_NOOK: i32 = 8;

/// Whether a crate rests wholly on floor that never goes, and so stays put until it is touched.
pub fn may_sleep(body: Aabb, problem: &Problem) -> bool {
    let is_firm = |cell: Cell| !is_passable(problem.start.level(), cell.offset(0, 1));
    problem.crates <= MOST_CRATES && body.pos.y % TILE == 0 && Cell::under(body).all(is_firm)
}

/// All the room that a crate which [`may_sleep`] has left, if the player can never get to that
/// `side` of it: a wall or another such crate is too near, or it shuts the mouth of a nook.
pub fn cornered(body: Aabb, side: i32, problem: &Problem) -> Option<Aabb> {
    let (start, level) = (&problem.start, problem.start.level());
    // A gap of a whole cell may have a hole in it.
    let width = problem.tuning().hitbox.x.min(TILE);
    let with_gap = body.stretched(ivec2(side * width, 0));
    let mut crates = start.entities().iter().filter(|one| one.kind == EntityKind::Crate);
    // The player cannot push two crates at once.
    if crates
        .any(|one| one.body != body && one.body.overlaps(with_gap) && may_sleep(one.body, problem))
    {
        return Some(with_gap);
    }
    let far = if side < 0 { with_gap.pos.x } else { with_gap.end().x - 1 };
    let mouth = Cell::at(ivec2(far, body.pos.y));
    let is_wall = |cell: Cell, dy| !is_passable(level, cell.offset(0, dy));
    let mut room = body;
    for cell in (0..=DEEPEST_NOOK).map(|depth| mouth.offset(side * depth, 0)) {
        if is_wall(cell, 0) {
            let player = start.player().body;
            let is_behind = (player.pos.x - body.pos.x).signum() == side && player.overlaps(room);
            return (!is_behind).then_some(room);
        }
        if !is_wall(cell, -1) || !is_wall(cell, 1) {
            break;
        }
        room = body.stretched(cell.bounds().pos - body.pos);
    }
    None
}
