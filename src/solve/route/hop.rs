//! Hops: whole moves from one footing to the next, such as a step, a jump or a drop.
//!
//! A few kinds cross most of a level, with no world kept in the air. Each waits in the queue by
//! itself, so where the likeliest works the others are never played.

use super::edge::{Edge, Hold};
use super::resolution::{FOOTINGS, can_wait, crates, is_near_ladder};
use crate::collide::{Block, Cell, PX, TILE};
use crate::level::Tile;
use crate::sim::{Buttons, World};
use crate::solve::Problem;
use crate::solve::budget::hash_of;

/// The shortest hop, in ticks.
const SHORTEST: u16 = 4;
/// A hop that has got nowhere, or has not come down, ends after this many ticks.
const LONGEST_ON_FOOT: u16 = 32;
const LONGEST_IN_AIR: u16 = 600;

/// What a hop is put off by for each step down the ranks.
const RANK_DELAY: i32 = 15;

/// Whether a hop can begin or end in `world`.
pub fn has_footing(world: &World) -> bool {
    let player = world.player();
    let is_on_wall = world.contact().x != 0 && !player.held.has(Buttons::JUMP);
    can_wait(player)
        || player.swimming
        || (is_on_wall && world.level().tuning().abilities.wall_jump)
}

/// A hash of `world`, rounded. Crates count finely, as the player must fit behind them.
pub fn key(world: &World, pickups: u64) -> u64 {
    hash_of((FOOTINGS.key(world, pickups), layout(world)))
}

/// The place whose visits are counted.
pub fn region(world: &World, pickups: u64) -> u64 {
    hash_of((Cell::at(world.player().body.centre()), pickups, layout(world)))
}

fn layout(world: &World) -> u64 {
    crates(world).fold(0, |layout, body| hash_of((layout, body.pos / (2 * PX))))
}

/// What one cell of distance counts for. With crates, the way on is often the way back.
pub fn cell_weight(problem: &Problem) -> i32 {
    if problem.crates > 0 { 2 } else { 8 }
}

/// Lets go of jump once it has done its work, and says whether the hop from `before` is over.
pub fn follow(edge: &mut Edge, before: &World, world: &World) -> bool {
    let player = world.player();
    let has_jumped = edge.ticks > 0 && edge.last_buttons().has(Buttons::JUMP);
    if has_jumped && !player.jumping && !player.swimming {
        edge.release = edge.ticks;
    }
    if edge.ticks < SHORTEST || !has_footing(world) {
        return edge.ticks >= LONGEST_IN_AIR;
    }
    let has_landed = edge.release <= edge.ticks;
    if !has_landed && edge.hold.then.has(Buttons::JUMP) && edge.ticks <= edge.hold.turn.into() {
        return false;
    }
    // A wait goes on until something has moved, and a step until the player has.
    let measure = if edge.hold.then == Buttons::NONE { key } else { region };
    let has_moved = || measure(world, 0) != measure(before, 0);
    has_landed
        || edge.ticks >= LONGEST_ON_FOOT
        || (edge.ticks.is_multiple_of(SHORTEST) && has_moved())
}

/// Calls `found` with each hop that is worth trying, and how much it is put off. `ahead` is the
/// arrow that seems to lead to the end, if either does, and `visits` counts those to this region.
pub fn list(
    world: &World,
    ahead: Buttons,
    visits: i32,
    problem: &Problem,
    mut found: impl FnMut(Hold, i32),
) {
    use Buttons as B;
    let (player, weight) = (world.player(), cell_weight(problem));
    if problem.is_timed() && (problem.crates == 0 || world.entities().len() as i32 > problem.crates)
    {
        // Every wait is another visit, so visits count for little.
        found(Hold::steady(B::NONE), 2 * RANK_DELAY + weight * visits);
    }
    let mut add = |rank: i32, first: B, turn, then: B| {
        let is_back = (first | then).direction().x * ahead.direction().x < 0;
        let delay = RANK_DELAY * rank + FOOTINGS.spread * visits + weight * i32::from(is_back);
        found(Hold { first, turn, then }, delay);
    };
    for (on, back) in [(B::LEFT, B::RIGHT), (B::RIGHT, B::LEFT)] {
        let leap = on | B::JUMP;
        add(0, on, 0, on);
        add(1, leap, 0, leap);
        // Up and then over, down on the spot, a low jump, and round the end of a ledge.
        add(3, B::JUMP, 8, leap);
        add(4, leap, 12, B::JUMP);
        add(5, leap, 4, on);
        add(6, leap, 8, back | B::JUMP);
        let floor_ahead = world.tile(Cell::at(player.feet() + on.direction() * TILE / 2));
        if player.grounded && floor_ahead.block() == Block::Air {
            // A jump in coyote time, and two drops.
            add(2, on, 6, leap);
            add(3, on, 8, B::NONE);
            add(4, on, 8, back);
        }
        if problem.tuning().abilities.dash {
            add(3, leap, 16, on | B::DASH);
            add(3, leap, 16, on | B::UP | B::DASH);
        }
    }
    add(3, B::JUMP, 0, B::JUMP);
    let is_by_ladder = problem.has(Tile::Ladder) && is_near_ladder(world);
    if is_by_ladder {
        add(0, B::UP, 0, B::UP);
    }
    if is_by_ladder || player.swimming || world.tile(Cell::at(player.feet())) == Tile::OneWay {
        add(1, B::DOWN, 0, B::DOWN);
    }
}
