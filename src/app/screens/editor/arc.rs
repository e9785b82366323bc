//! The jump arc: where a running jump from a cell goes, found by playing it in a real [`World`].

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell};
use snap8::edit::{CellRect, Draft, Edit};
use snap8::level::{Level, Ticks, Tile};
use snap8::sim::{Buttons, Status, World};

use super::Editor;
use super::pointer::{DragKind, Tool};

/// The longest run-up and the longest flight that are played.
const RUN_UP_TICKS: Ticks = 30;
const FLIGHT_TICKS: Ticks = 150;

/// One jump.
pub struct Flight {
    /// Where the player's feet were on each tick.
    pub path: Vec<IVec2>,
    /// The world when they landed, died or won.
    pub end: World,
}

/// The jumps from one cell of one version of a level.
pub struct Arcs {
    /// A copy of the level, to put a ledge in.
    scratch: Draft,
    from: Option<Cell>,
    flights: Vec<Flight>,
}

impl Arcs {
    fn new(level: &Level) -> Arcs {
        Arcs { scratch: Draft::new(level.clone()), from: None, flights: Vec::new() }
    }

    /// Jumps left and right from `cell`. In mid-air, a ledge is imagined under it.
    fn jump_from(&mut self, cell: Cell) {
        if self.from.replace(cell) == Some(cell) {
            return;
        }
        self.scratch.cancel();
        let below = cell.offset(0, 1);
        if self.scratch.level().tile(below).block() == Block::Air {
            // If this is refused there is nothing to stand on, and so no arc.
            let _ = self.scratch.extend(Edit::Line(below, below, Tile::OneWay));
        }
        let start = standing_in(self.scratch.level(), cell).filter(|world| world.player().grounded);
        let both =
            |start: World| [Buttons::LEFT, Buttons::RIGHT].map(|way| fly(start.clone(), way));
        self.flights = start.into_iter().flat_map(both).collect();
    }
}

/// The level with the player in `cell`, if they fit there.
pub fn standing_in(level: &Level, cell: Cell) -> Option<World> {
    World::new(level.clone()).restarted_at(level.hitbox_at(cell).pos)
}

fn feet(world: &World) -> IVec2 {
    let body = world.player().body;
    ivec2(body.centre().x, body.end().y)
}

/// Runs to the edge of the cell, then holds jump. With the dash, dashes at the top.
fn fly(mut world: World, way: Buttons) -> Flight {
    let cell = Cell::at(feet(&world));
    let mut path = vec![feet(&world)];
    let mut step = |world: &mut World, buttons| {
        world.step(buttons);
        path.push(feet(world));
        world.status() == Status::Playing
    };
    for _ in 0..RUN_UP_TICKS {
        if !step(&mut world, way) || Cell::at(feet(&world)) != cell || world.contact().x != 0 {
            break;
        }
    }
    for tick in 0..FLIGHT_TICKS {
        let is_falling = tick > 0 && world.player().velocity.y >= 0;
        let dash = if is_falling { Buttons::DASH } else { Buttons::NONE };
        if !step(&mut world, way | Buttons::JUMP | dash) || world.player().grounded {
            break;
        }
    }
    Flight { path, end: world }
}

impl Editor {
    /// Whether the arc is wanted now. It would be in the way of any drag but a slider's.
    fn wants_arc(&self) -> bool {
        let is_idle = matches!(self.drag_kind(), None | Some(DragKind::Slider(..)));
        let is_busy = self.selection().is_some() || self.tool == Tool::Adjust;
        let is_aimed = self.side == Some(super::Side::Settings)
            || (self.cursor_in_level().is_some() && !is_busy);
        self.shows_arc && is_idle && is_aimed && !self.is_pasting()
    }

    fn cursor_in_level(&self) -> Option<Cell> {
        self.cursor().filter(|&cell| CellRect::of(self.draft.level()).contains(cell))
    }

    pub(super) fn flights(&self) -> &[Flight] {
        self.arcs.as_ref().filter(|_| self.wants_arc()).map_or(&[], |arcs| &arcs.flights)
    }

    pub(super) fn aim_arcs(&mut self) {
        if self.wants_arc() {
            let (level, cursor) = (self.draft.level(), self.cursor_in_level());
            let from = cursor.unwrap_or(level.start());
            // Pointing at the ground means standing on it.
            let from =
                if level.has_room_for(level.hitbox_at(from)) { from } else { from.offset(0, -1) };
            self.arcs.get_or_insert_with(|| Arcs::new(level)).jump_from(from);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(text: &str, from: Cell) -> Vec<(Status, i32)> {
        let mut arcs = Arcs::new(&Level::parse(text).unwrap());
        arcs.jump_from(from);
        let row = |flight: &Flight| Cell::at(feet(&flight.end)).y;
        arcs.flights.iter().map(|flight| (flight.end.status(), row(flight))).collect()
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
