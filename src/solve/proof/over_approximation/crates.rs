//! Tells when a resting crate cannot move, so that its *zone*, the cells that the proof assumes it
//! could ever be in, can stay small.

use glam::ivec2;

use super::zones::is_passable;
use crate::collide::{Aabb, Cell, TILE};
use crate::level::Tile;
use crate::sim::EntityKind;
use crate::solve::Problem;

/// With more crates than this, every crate is assumed to move.
const MAX_CRATES: i32 = 16;
/// The deepest alcove that is examined, in cells.
const DEEPEST_ALCOVE: i32 = 8;

/// Whether a crate rests wholly on floor that never goes, and so stays put until it is touched.
pub fn may_sleep(body: Aabb, problem: &Problem) -> bool {
    let is_firm = |cell: Cell| !is_passable(problem.start.level(), cell.offset(0, 1));
    problem.crates <= MAX_CRATES && body.pos.y % TILE == 0 && Cell::under(body).all(is_firm)
}

/// If the player can never get to that `side` (-1 or 1) of a resting crate to push it, returns all
/// the space that the crate can still occupy. That is so when a wall or another resting crate is
/// too near, or when the crate shuts the mouth of an alcove that has no portal.
pub fn space_if_stuck(body: Aabb, side: i32, problem: &Problem) -> Option<Aabb> {
    let (start, level) = (&problem.start, problem.start.level());
    // A gap beside the crate counts as too narrow if the player does not fit in it. It must also be
    // less than a cell, or the crate could be pushed into it and fall through a hole in its floor.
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
    for cell in (0..=DEEPEST_ALCOVE).map(|depth| mouth.offset(side * depth, 0)) {
        if is_wall(cell, 0) {
            let player = start.player().body;
            let starts_in_alcove =
                (player.pos.x - body.pos.x).signum() == side && player.overlaps(room);
            let has_portal = Cell::under(room).any(|cell| level.tile(cell) == Tile::Portal);
            return (!starts_in_alcove && !has_portal).then_some(room);
        }
        if !is_wall(cell, -1) || !is_wall(cell, 1) {
            break;
        }
        room = body.stretched(cell.bounds().pos - body.pos);
    }
    None
}
