//! The state abstraction with which the trap finder looks for soft locks. A *place* is the floor
//! that the player is on, together with all that play can change for good.

use glam::{IVec2, ivec2};

use crate::collide::{Block, Cell, Grid, TILE};
use crate::level::{Thing, Ticks, Tile, Touch};
use crate::sim::{Buttons, Entity, EntityKind, Status, TICK_RATE, World};
use crate::solve::Stepper;
use crate::solve::budget::hash_of;

/// To count as at rest, a player must stay alive for this long with no button held.
const REST_TICKS: Ticks = 2 * TICK_RATE;
/// The longest wait for a slide or a crate's fall to end.
const SETTLE_TICKS: Ticks = 90;
/// Floors are cut at every multiple of this many columns, so that each is quick to search from.
const LONGEST_FLOOR: i32 = 16;
/// A crate further above or below than this seldom changes what can be done from a floor.
const NEAR_ROWS: i32 = 3;

/// A stretch of ground, all of which can be walked to, or whatever else holds the player up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Floor {
    /// Wherever the search begins, which may be in the air.
    Start,
    /// A row of cells that the player stands in: the first, and how many.
    Cells(Cell, i32),
    /// The platform or crate with this index.
    Entity(usize),
    /// No ground: the player stays alive by a cycle of moves, which passes through this cell.
    Cycle(Cell),
}

/// Worlds in the same place are taken to have the same future. That is a guess, and proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub floor: Floor,
    /// How many crates are on the floor to the left of the player, which tells the two sides of a
    /// crate apart.
    pub side: usize,
    /// The *layout*: a hash of the level's memory, the crates' cells and the enemies left.
    pub layout: u64,
    /// Whether a block that is higher than the floor has crumbled. It may shut a way by growing
    /// back.
    pub has_crumbled_above: bool,
}

impl Floor {
    fn under(world: &World) -> Floor {
        let (body, level) = (world.player().body, world.level());
        let is_in_the_way = |cell: Cell| {
            let tile = level.tile(cell);
            tile.attributes().touch == Touch::Kill || tile == Tile::Spring
        };
        // Neighbouring cells are on one floor only if they agree in all of this.
        let kind = |cell: Cell| {
            (level.tile(cell.offset(0, 1)), level.tile(cell).block(), is_in_the_way(cell))
        };
        let is_flat = |&cell: &Cell| {
            let below = world.tile(cell.offset(0, 1));
            body.end().y % TILE == 0 && (below.block() != Block::Air || below == Tile::Ladder)
        };
        let feet = [body.centre().x, body.pos.x, body.end().x - 1]
            .map(|x| Cell::at(ivec2(x, body.end().y - 1)));
        let flat = feet.into_iter().filter(is_flat).min_by_key(|&cell| is_in_the_way(cell));
        let carries = |entity: &Entity| entity.kind.is_solid() && body.rests_on(entity.body);
        if let (None, Some(index)) = (flat, world.entities().iter().position(carries)) {
            return Floor::Entity(index);
        }
        let cell = flat.unwrap_or(feet[0]);
        let extent = |way: i32| {
            let joins = |next: &Cell| {
                next.x.div_euclid(LONGEST_FLOOR) == cell.x / LONGEST_FLOOR
                    && kind(*next) == kind(cell)
            };
            (1..).map(|count| cell.offset(way * count, 0)).take_while(joins).count() as i32
        };
        let left = extent(-1);
        Floor::Cells(cell.offset(-left, 0), left + 1 + extent(1))
    }

    pub fn is_cycle(self) -> bool {
        matches!(self, Floor::Cycle(_))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (first, length) = match self {
            Floor::Cells(first, length) => (first, length),
            Floor::Start | Floor::Entity(_) | Floor::Cycle(_) => (Cell::new(0, 0), 0),
        };
        (0..length).map(move |x| first.offset(x, 0))
    }
}

impl Place {
    pub fn start(world: &World) -> Place {
        Place { floor: Floor::Start, side: 0, layout: layout(world), has_crumbled_above: false }
    }

    pub fn in_cycle(world: &World) -> Place {
        let floor = Floor::Cycle(Cell::at(world.player().body.centre()));
        Place { floor, ..Place::start(world) }
    }

    /// `None` unless the player stands and no crate is falling.
    pub fn of(world: &World) -> Option<Place> {
        let is_falling = |entity: &Entity| entity.velocity != IVec2::ZERO;
        if !world.player().grounded || entities_of(world, EntityKind::Crate).any(is_falling) {
            return None;
        }
        let (floor, x) = (Floor::under(world), world.player().body.centre().x);
        let behind = entities_of(world, EntityKind::Crate).filter(|one| one.body.centre().x < x);
        let side = behind.filter(|one| floor.cells().any(|cell| cell == cell_of(one))).count();
        Some(Place {
            floor,
            side,
            layout: layout(world),
            has_crumbled_above: hole(world).is_some(),
        })
    }

    /// This place with no crate, and with each crate that is about level with the player as the
    /// only one. Layouts of crates multiply, but these *features* only add up.
    pub fn features(self, world: &World) -> impl Iterator<Item = Place> {
        let (rest, row) = (layout_without_crates(world), Cell::at(world.player().body.centre()).y);
        let crates = entities_of(world, EntityKind::Crate).map(cell_of);
        let near = crates.filter(move |cell| (cell.y - row).abs() <= NEAR_ROWS).map(Some);
        near.chain([None]).map(move |cell| Place { layout: hash_of((rest, cell)), ..self })
    }
}

pub fn entities_of(world: &World, kind: EntityKind) -> impl Iterator<Item = &Entity> {
    world.entities().iter().filter(move |entity| entity.kind == kind)
}

pub fn is_rising(world: &World) -> bool {
    world.player().velocity.y < 0
}

pub fn cell_of(entity: &Entity) -> Cell {
    Cell::at(entity.body.centre())
}

/// A block above the player's feet that has crumbled, and is yet to grow back.
fn hole(world: &World) -> Option<Cell> {
    let is_above = |cell: &Cell| cell.bounds().end().y <= world.player().body.end().y;
    let cracked = world.state.memory.timers.iter().map(|crack| crack.0);
    cracked.filter(is_above).find(|&cell| world.tile(cell) == Tile::Air)
}

/// See [`Place::layout`].
pub fn layout(world: &World) -> u64 {
    let cells = entities_of(world, EntityKind::Crate).map(cell_of);
    cells.fold(hash_of((layout_without_crates(world), tight_gaps(world))), |all, cell| {
        hash_of((all, cell))
    })
}

/// How many crates are too near the next one for the player to get between. Their cells do not tell.
fn tight_gaps(world: &World) -> usize {
    let crates = || entities_of(world, EntityKind::Crate).map(|one| one.body);
    let width = ivec2(world.player().body.size.x, 0);
    let pairs = crates().zip(crates().skip(1));
    pairs.filter(|&(one, next)| one.stretched(width).stretched(-width).overlaps(next)).count()
}

fn layout_without_crates(world: &World) -> u64 {
    let used = hash_of((world.state.memory.layout(), entities_of(world, EntityKind::Bat).count()));
    // A walker is known by its row, except where ramps keep changing that.
    let row = |walker| if world.level().has_ramps() { 0 } else { cell_of(walker).y };
    entities_of(world, EntityKind::Walker).fold(used, |all, walker| hash_of((all, row(walker))))
}

/// Lets go of every button. If the player comes to a stand and would then live for [`REST_TICKS`],
/// returns that world, its place and the ticks that it took to stop.
pub fn come_to_rest(world: &World, stepper: &mut Stepper) -> Option<(World, Place, Ticks)> {
    let mut wait = |world: &mut World| {
        stepper.step(world, Buttons::NONE);
        world.status() == Status::Playing
    };
    let mut world = world.clone();
    for ticks in 1..=SETTLE_TICKS {
        if !wait(&mut world) {
            break;
        }
        if world.player().velocity == IVec2::ZERO
            && let Some(place) = Place::of(&world)
        {
            let mut later = world.clone();
            for _ in 0..REST_TICKS {
                if !wait(&mut later) {
                    return None;
                } else if later.state == world.state {
                    break;
                }
            }
            return Some((world, place, ticks));
        }
    }
    None
}

/// The mistake that leads into a trap. Traps with the same cause are reported as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Going where there is no way back from.
    Ground,
    /// Opening this door.
    Door(Cell),
    /// Touching a switch on this channel.
    Switch(u8),
    /// Breaking this brick.
    Brick(Cell),
    /// Moving the crate with this index to the left (-1), to the right (1) or only down (0).
    Crate(usize, i32),
    /// Doing away with a walker, and then standing in this row.
    Walker(i32),
    /// The same with a bat.
    Bat(i32),
    /// Staying while a crumbled block grows back.
    Regrowth,
}

impl Cause {
    /// Whether two traps with this cause are the same only if they share a cell of floor.
    pub fn is_told_apart_by_floor(self) -> bool {
        matches!(self, Cause::Ground | Cause::Regrowth)
    }

    /// What has changed for good between two worlds.
    pub fn between(before: &World, after: &World) -> Cause {
        let [was, is] = [before, after].map(|world| &world.state.memory.lasting);
        let removed = |tile| is.removed.iter().find(|&cell| before.tile(cell) == tile);
        if let Some(door) = removed(Tile::Door) {
            return Cause::Door(door);
        }
        let toggled = was.toggled.xor(is.toggled);
        if let Some(channel) = (1..=Thing::MAX_CHANNEL).find(|&channel| toggled.contains(channel)) {
            return Cause::Switch(channel);
        }
        let mut crates = entities_of(after, EntityKind::Crate).map(cell_of);
        for (index, was) in entities_of(before, EntityKind::Crate).map(cell_of).enumerate() {
            match crates.next() {
                Some(is) if is == was => {}
                is => return Cause::Crate(index, is.map_or(0, |is| (is.x - was.x).signum())),
            }
        }
        if tight_gaps(after) != tight_gaps(before) {
            let [was, is] = [before, after].map(|world| entities_of(world, EntityKind::Crate));
            let pushes = was.zip(is).map(|(was, is)| is.body.pos.x - was.body.pos.x).enumerate();
            if let Some((index, push)) = pushes.max_by_key(|(_, push)| push.abs()) {
                return Cause::Crate(index, push.signum());
            }
        }
        let is_one_gone =
            |kind| entities_of(after, kind).count() < entities_of(before, kind).count();
        let row = Cell::at(after.player().body.centre()).y;
        match removed(Tile::BreakableBrick) {
            Some(brick) => Cause::Brick(brick),
            None if is_one_gone(EntityKind::Walker) => Cause::Walker(row),
            None if is_one_gone(EntityKind::Bat) => Cause::Bat(row),
            None => Cause::Ground,
        }
    }
}
