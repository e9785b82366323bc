//! The route search's macro-actions: whole moves, such as a step, a jump or a drop.
//!
//! Each begins and ends with the player *supported*: standing, climbing, swimming or able to jump
//! off a wall. So no state in mid-air is stored. Each is queued separately, and where the likeliest
//! works the others are never simulated.
//!
//! An [`Edge`] is a macro-action that is being played. Its [`Input`] holds the buttons `first`
//! until `switch_tick`, and the buttons `then` from there on.

use super::edge::{Edge, Input};
use super::resolution::{
    MACRO_RESOLUTION, crates, has_air_jump, is_near_ladder, is_standing_or_climbing,
};
use crate::collide::{Block, Cell, PX, TILE};
use crate::level::{Ticks, Tile};
use crate::sim::{Buttons, World};
use crate::solve::Problem;
use crate::solve::budget::hash_of;

/// The shortest macro-action, in ticks.
const SHORTEST: u16 = 4;
/// A macro-action that has got nowhere, or has not landed, ends after this many ticks.
const LONGEST_ON_FOOT: u16 = 32;
const LONGEST_IN_AIR: u16 = 600;

/// The time to the top of the default jump.
const DEFAULT_RISE: Ticks = 16;

/// `list` ranks its moves by how likely they are to help, from 0 for the likeliest. Each rank adds
/// this penalty to a move's priority, so that it is tried later.
const RANK_PENALTY: i32 = 15;

/// Whether a macro-action can begin or end in `world`.
pub fn is_supported(world: &World) -> bool {
    let player = world.player();
    let is_on_wall = world.contact().x != 0 && !player.held.has(Buttons::JUMP);
    let is_standing_or_climbing = is_standing_or_climbing(player);
    is_standing_or_climbing || player.swimming || (is_on_wall && world.abilities().wall_jump)
}

/// The key of `world` in the closed set. Crates are rounded to only 2 pixels, because it matters
/// whether the player fits behind one. `situation` is a hash of the coins and the level's memory.
pub fn key(world: &World, situation: u64) -> u64 {
    hash_of((MACRO_RESOLUTION.key(world, situation), crate_positions(world)))
}

/// The region whose visits are counted. The more visits it has had, the later its moves are tried.
/// `stage` stands for what the player has taken, opened and flipped.
pub fn region(world: &World, stage: u64) -> u64 {
    hash_of((Cell::at(world.player().body.centre()), stage, crate_positions(world)))
}

fn crate_positions(world: &World) -> u64 {
    crates(world).fold(0, |hash, body| hash_of((hash, body.pos / (2 * PX))))
}

/// What one cell of distance adds to a priority. It is less with crates, which often call for going
/// away from the goal.
pub fn cell_weight(problem: &Problem) -> i32 {
    if problem.crates > 0 { 2 } else { 8 }
}

/// Call it before each tick of `edge`, which began in `before` and has got to `world`. It releases
/// Jump once the jump has ended, and says whether the macro-action is over.
pub fn update(edge: &mut Edge, before: &World, world: &World) -> bool {
    let player = world.player();
    let has_jumped = edge.ticks > 0 && edge.last_buttons().has(Buttons::JUMP);
    let jumps_again = edge.input.jump_period > 0 && has_air_jump(world) && !is_supported(world);
    if has_jumped && !player.jumping && !player.swimming && !jumps_again {
        edge.release_tick = edge.ticks;
    }
    if edge.ticks < SHORTEST || !is_supported(world) {
        return edge.ticks >= LONGEST_IN_AIR;
    }
    // The player is supported here, so if Jump has been let go, the jump has landed.
    let has_landed = edge.release_tick <= edge.ticks;
    if !has_landed
        && edge.input.then.has(Buttons::JUMP)
        && edge.ticks <= edge.input.switch_tick.into()
    {
        return false;
    }
    // A wait goes on until something has moved, and a step until the player has.
    let measure = if edge.input.then == Buttons::NONE { key } else { region };
    let has_moved = || measure(world, 0) != measure(before, 0);
    has_landed
        || edge.ticks >= LONGEST_ON_FOOT
        || (edge.ticks.is_multiple_of(SHORTEST) && has_moved())
}

/// Calls `found` with each macro-action that is worth trying, and its priority penalty. `ahead` is
/// the arrow that the heuristic favours, if any, and `visits` counts earlier visits to this region.
pub fn list(
    world: &World,
    ahead: Buttons,
    visits: i32,
    problem: &Problem,
    mut found: impl FnMut(Input, i32),
) {
    use Buttons as B;
    let (player, weight) = (world.player(), cell_weight(problem));
    if problem.changes_over_time()
        && (problem.crates == 0 || world.entities().len() as i32 > problem.crates)
    {
        // Every wait is another visit to the same region, so here visits count for little.
        found(Input::constant(B::NONE), 2 * RANK_PENALTY + weight * visits);
    }
    let mut add_input = |rank: i32, input: Input| {
        let is_back = (input.first | input.then).direction().x * ahead.direction().x < 0;
        let penalty = RANK_PENALTY * rank
            + MACRO_RESOLUTION.crowding_penalty * visits
            + weight * i32::from(is_back);
        found(input, penalty);
    };
    // The times below suit the default jump, and are stretched to this level's.
    let scaled = |ticks: Ticks| (ticks * problem.rise_ticks / DEFAULT_RISE).clamp(2, 255) as u8;
    if has_air_jump(world) && !world.abilities().air_jump {
        for (on, back) in [(B::LEFT, B::RIGHT), (B::RIGHT, B::LEFT)] {
            // Air jumps: at each top, for height; low down, for length; straight up and then
            // sideways; and out and back.
            for (rank, first, switch_tick, then, period) in [
                (2, on, 0, on, 16),
                (2, on, 0, on, 28),
                (4, B::NONE, 24, on, 16),
                (6, on, 16, back, 16),
            ] {
                let [first, then] = [first | B::JUMP, then | B::JUMP];
                let [switch_tick, jump_period] = [switch_tick, period].map(scaled);
                add_input(rank, Input { first, switch_tick, then, jump_period });
            }
        }
    }
    let mut add = |rank: i32, first: B, switch_tick, then: B| {
        add_input(rank, Input { first, switch_tick, then, jump_period: 0 });
    };
    for (on, back) in [(B::LEFT, B::RIGHT), (B::RIGHT, B::LEFT)] {
        let leap = on | B::JUMP;
        add(0, on, 0, on);
        add(1, leap, 0, leap);
        // Straight up and then sideways; sideways and then straight down; a low jump; and out and
        // back, round the end of a ledge.
        add(3, B::JUMP, scaled(8), leap);
        add(4, leap, scaled(12), B::JUMP);
        add(5, leap, 4, on);
        add(6, leap, scaled(8), back | B::JUMP);
        let floor_ahead = world.tile(Cell::at(player.feet() + on.direction() * TILE / 2));
        if player.grounded && floor_ahead.block() == Block::Air {
            // A jump in coyote time, and two drops.
            add(2, on, 6, leap);
            add(3, on, 8, B::NONE);
            add(4, on, 8, back);
        }
        if world.abilities().dash {
            add(3, leap, scaled(16), on | B::DASH);
            add(3, leap, scaled(16), on | B::UP | B::DASH);
            if problem.has(Tile::BreakableBrick) {
                add(2, on, 1, on | B::DASH);
            }
        }
    }
    add(3, B::JUMP, 0, B::JUMP);
    if world.abilities().dash && world.tile(Cell::at(player.feet())) == Tile::BreakableBrick {
        add(2, B::NONE, 1, B::DOWN | B::DASH);
    }
    if world.portal().is_some() {
        // Down is let go first, in case the last move ended with it held.
        add(0, B::NONE, 1, B::DOWN);
    }
    let is_by_ladder = problem.has(Tile::Ladder) && is_near_ladder(world);
    if is_by_ladder {
        add(0, B::UP, 0, B::UP);
    }
    if is_by_ladder || player.swimming || world.tile(Cell::at(player.feet())) == Tile::OneWay {
        add(1, B::DOWN, 0, B::DOWN);
    }
}
