//! The jump arc: where a running jump from a cell goes, found by playing it in a real [`World`].
//!
//! It is one held jump each way at the level's first tick, so coyote time, wall jumps and good
//! timing reach further than the arc shows.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell};
use snap8::edit::{Draft, Edit};
use snap8::level::{Level, Ticks, Tile};
use snap8::sim::{Buttons, Status, World};

/// The longest run-up and the longest flight that are played.
const RUN_UP_TICKS: Ticks = 30;
const FLIGHT_TICKS: Ticks = 150;

pub struct Jump {
    /// Where the player's feet were on each tick.
    pub path: Vec<IVec2>,
    /// The world when they landed, died or won.
    pub end: World,
}

/// The jumps to the left and right from one cell, kept until the cell or the level changes.
pub struct JumpArcs {
    /// A copy of the level, to put a ledge in.
    scratch: Draft,
    from: Option<Cell>,
    pub jumps: Vec<Jump>,
}

impl JumpArcs {
    pub fn new(level: &Level) -> JumpArcs {
        JumpArcs { scratch: Draft::new(level.clone()), from: None, jumps: Vec::new() }
    }

    /// Jumps left and right from `cell`. In mid-air, a ledge is imagined under it.
    pub fn jump_from(&mut self, cell: Cell) {
        if self.from.replace(cell) == Some(cell) {
            return;
        }
        // Takes away the ledge that was imagined for the last cell.
        self.scratch.cancel();
        let below = cell.offset(0, 1);
        if self.scratch.level().tile(below).block() == Block::Air {
            // If this is refused there is nothing to stand on, and so no arc.
            let _ = self.scratch.extend(Edit::Line(below, below, Tile::OneWay));
        }
        let start = world_with_player_in(self.scratch.level(), cell)
            .filter(|world| world.player().grounded);
        let both_ways = |start: World| {
            [Buttons::LEFT, Buttons::RIGHT].map(|direction| play_jump(start.clone(), direction))
        };
        self.jumps = start.into_iter().flat_map(both_ways).collect();
    }
}

/// The level at tick 0 with the player in `cell`, if they fit there.
pub fn world_with_player_in(level: &Level, cell: Cell) -> Option<World> {
    World::new(level.clone()).restarted_at(level.hitbox_at(cell).pos)
}

fn feet(world: &World) -> IVec2 {
    let body = world.player().body;
    ivec2(body.centre().x, body.end().y)
}

/// Runs to the edge of the cell, then holds jump. If the level allows a dash, dashes at the top.
fn play_jump(mut world: World, direction: Buttons) -> Jump {
    let cell = Cell::at(feet(&world));
    let mut path = vec![feet(&world)];
    let mut step = |world: &mut World, buttons| {
        world.step(buttons);
        path.push(feet(world));
        world.status() == Status::Playing
    };
    for _ in 0..RUN_UP_TICKS {
        if !step(&mut world, direction) || Cell::at(feet(&world)) != cell || world.contact().x != 0
        {
            break;
        }
    }
    for tick in 0..FLIGHT_TICKS {
        let is_falling = tick > 0 && world.player().velocity.y >= 0;
        let dash = if is_falling { Buttons::DASH } else { Buttons::NONE };
        if !step(&mut world, direction | Buttons::JUMP | dash) || world.player().grounded {
            break;
        }
    }
    Jump { path, end: world }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(text: &str, from: Cell) -> Vec<(Status, i32)> {
        let mut arcs = JumpArcs::new(&Level::parse(text).unwrap());
        arcs.jump_from(from);
        let row = |jump: &Jump| Cell::at(feet(&jump.end)).y;
        arcs.jumps.iter().map(|jump| (jump.end.status(), row(jump))).collect()
    }

    #[test]
    fn an_arc_clears_the_gaps_that_the_player_clears() {
        let level = "........P.......\n........#...####";
        let [(left, _), right] = ends(level, Cell::new(8, 0))[..] else { panic!() };
        assert_eq!((left, right), (Status::Dead, (Status::Playing, 1)));
        assert_eq!(ends(&format!("jump-speed: 1\n{level}"), Cell::new(8, 0))[1].0, Status::Dead);
    }

    #[test]
    fn there_is_an_arc_from_mid_air_and_none_from_inside_a_wall() {
        let level = "................\n................\nP...............\n################";
        assert_eq!(ends(level, Cell::new(8, 0)), [(Status::Playing, 3); 2]);
        assert_eq!(ends(level, Cell::new(8, 3)), []);
    }
}
