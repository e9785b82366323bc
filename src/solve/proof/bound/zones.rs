//! The cells that a platform, lift, crate or walker could ever be in.

use glam::{IVec2, ivec2};

use super::crates::{cornered, may_sleep};
use crate::collide::{Aabb, Block, Cell, Grid, TILE};
use crate::level::{Level, Tile};
use crate::sim::{Entity, EntityKind};
use crate::solve::{CellMap, Fuel, Problem, track::Track};

/// With more crates than this, a heap of them is taken to reach anywhere.
const TALLEST_HEAP: i32 = 4;

bitflags::bitflags! {
    /// The ways in which things move through a cell.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Motion: u8 {
        /// A platform, where its track is level.
        const ACROSS = 1;
        /// A platform, where its track goes up or down.
        const UP_AND_DOWN = 2;
        /// A walker: along its ledge, and down if that goes.
        const PACING = 4;
        /// A crate: away from where the player can stand, and down.
        const PUSHED = 8;
        /// A crate where more than the player may move it. There, it or a walker goes sideways
        /// and down, and up on a lift or a ramp.
        const LOOSE = 16;
        /// A crate that the player cannot get behind, or has not come near.
        const CORNERED = 32;

        const RAILS = Self::ACROSS.bits() | Self::UP_AND_DOWN.bits();
        /// A crate that may be at rest.
        const STILL = Self::PUSHED.bits() | Self::CORNERED.bits();
        /// What may carry or shove the player.
        const DRIVEN = Self::RAILS.bits() | Self::LOOSE.bits();
    }
}

/// A flood from where each thing is. One row stands for the whole sky, and the last row for
/// the pit. Platforms come first, so they are marked before what they may shove.
pub struct Zones {
    marks: CellMap<Motion>,
    /// How many platforms, and how many entities, have been looked at.
    platforms_seeded: usize,
    seeded: usize,
    open: Vec<(Cell, Motion)>,
    /// What is left to mark of a platform's tracks.
    tracks: Vec<Track>,
    /// Crates on firm ground that nothing has come near. They stay put until something does.
    asleep: Vec<Aabb>,
}

impl Zones {
    pub fn new(level: &Level) -> Zones {
        let (open, tracks, asleep) = Default::default();
        Zones { marks: CellMap::new(level), platforms_seeded: 0, seeded: 0, open, tracks, asleep }
    }

    /// Whether something that moves in one of these ways can be in `cell`.
    pub fn has(&self, cell: Cell, motion: Motion) -> bool {
        self.marks[cell].intersects(motion)
    }

    /// The same for any cell of `area`.
    pub fn has_in(&self, area: Aabb, motion: Motion) -> bool {
        Cell::under(area).any(|cell| self.has(cell, motion))
    }

    /// Floods on, and says whether it is complete.
    pub fn advance(&mut self, problem: &Problem, fuel: &mut Fuel) -> bool {
        while fuel.is_left() {
            fuel.burn(1);
            if let Some(track) = self.tracks.pop() {
                fuel.burn((track.body.size.x / (4 * TILE)) as usize);
                self.slide(track, problem.start.level());
            } else if let Some(&cell) = problem.platforms.get(self.platforms_seeded) {
                self.platforms_seeded += 1;
                self.tracks.extend(Track::both_from(cell, problem.start.level()));
            } else if let Some((cell, motion)) = self.open.pop() {
                self.spread(cell, motion, problem);
            } else if let Some(entity) = problem.start.entities().get(self.seeded) {
                self.seeded += 1;
                self.seed(entity, problem);
            } else if !self
                .wake(problem, |zones, body| zones.has_in(body.grown(TILE), Motion::PUSHED))
            {
                return true;
            }
        }
        false
    }

    /// Wakes the crates that `is_disturbed` accepts, and says whether there were any. The zones
    /// must then be flooded on.
    pub fn wake(
        &mut self,
        problem: &Problem,
        mut is_disturbed: impl FnMut(&Zones, Aabb) -> bool,
    ) -> bool {
        let (woken, asleep): (Vec<Aabb>, _) =
            self.asleep.iter().partition(|&&body| is_disturbed(self, body));
        self.asleep = asleep;
        woken.iter().for_each(|&body| self.seed_resting_crate(body, problem));
        !woken.is_empty()
    }

    fn seed_resting_crate(&mut self, body: Aabb, problem: &Problem) {
        let room = [-1, 1].into_iter().find_map(|side| cornered(body, side, problem));
        match room.filter(|_| !problem.has_drives()) {
            Some(room) => Cell::under(room).for_each(|cell| self.enter(cell, Motion::CORNERED)),
            None => Cell::under(body).for_each(|cell| self.enter(cell, Motion::PUSHED)),
        }
    }

    fn seed(&mut self, &Entity { kind, body, .. }: &Entity, problem: &Problem) {
        let is_driven = |cell| self.may_be_driven(cell, Motion::PUSHED, problem.start.level());
        let motion = match kind {
            // One crate may pass a shove on to another.
            EntityKind::Crate if problem.has_drives() && problem.crates > 1 => Motion::LOOSE,
            EntityKind::Crate if may_sleep(body, problem) && !Cell::under(body).any(is_driven) => {
                Cell::under(body).for_each(|cell| self.enter(cell, Motion::CORNERED));
                return self.asleep.push(body);
            }
            EntityKind::Crate => Motion::PUSHED,
            EntityKind::Walker => Motion::PACING,
            _ => return,
        };
        Cell::under(body).for_each(|cell| self.enter(cell, motion));
    }

    /// Marks a platform's cells, and slides it a cell on unless any part of it would be stopped.
    fn slide(&mut self, mut track: Track, level: &Level) {
        let way = track.next_step().unwrap_or_default();
        let motion = if way.y == 0 { Motion::ACROSS } else { Motion::UP_AND_DOWN };
        Cell::under(track.body).for_each(|cell| self.marks[cell] |= motion);
        let is_on_rails = |cell: Cell| {
            self.marks.is_inside(cell) && is_passable(level, cell) && level.tile(cell) != Tile::Turn
        };
        let body = track.body.moved(way * TILE);
        if way != IVec2::ZERO && Cell::under(body).all(is_on_rails) {
            Cell::under(body).for_each(|cell| self.marks[cell] |= motion);
            self.tracks.push(Track { body, ..track });
        }
    }

    fn spread(&mut self, cell: Cell, motion: Motion, problem: &Problem) {
        let level = problem.start.level();
        let is_driven = motion == Motion::LOOSE || self.may_be_driven(cell, motion, level);
        if is_driven && motion == Motion::PUSHED {
            self.marks[cell] |= Motion::LOOSE;
        }
        for way in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y] {
            let to = cell.offset(way.x, way.y);
            let can_move = match (motion, way.y) {
                (Motion::CORNERED, _) => false,
                (_, -1) => is_driven && self.can_rise(cell, problem),
                _ if is_driven => true,
                (_, 1) => level.tile(to) != Tile::OneWay,
                (Motion::PACING, _) => level.block(to.offset(0, 1)) != Block::Air,
                _ => can_be_pushed(cell, way.x, problem),
            };
            if can_move && is_passable(level, to) {
                self.enter(to, motion);
            }
        }
    }

    fn enter(&mut self, cell: Cell, motion: Motion) {
        if !self.has(cell, motion) {
            self.marks[cell] |= motion;
            self.open.push((cell, motion));
            if motion != Motion::PACING {
                // A crate here may shove a walker that was marked before it.
                let around = Cell::under(cell.bounds().grown(TILE));
                let walkers = around.filter(|&cell| self.marks[cell].contains(Motion::PACING));
                self.open.extend(walkers.map(|cell| (cell, Motion::PACING)));
            }
        }
    }

    /// Whether something other than the player may shove, carry or lift a thing in `cell`.
    fn may_be_driven(&self, cell: Cell, motion: Motion, level: &Level) -> bool {
        let solids =
            if motion == Motion::PUSHED { Motion::RAILS } else { Motion::DRIVEN | Motion::STILL };
        // A pinned player passes a shove on to a crate.
        let between =
            if motion == Motion::PUSHED { level.tuning().hitbox.max_element() } else { 0 };
        let around = cell.bounds().grown(TILE + between);
        self.has_in(around, solids) || Cell::under(around).any(|cell| drives(level.tile(cell)))
    }

    /// Whether a loose thing in `cell` can be lifted out of it.
    fn can_rise(&self, cell: Cell, problem: &Problem) -> bool {
        // What is on its way up takes along whatever is heaped on it, the player included.
        let player = problem.tuning().hitbox.max_element();
        let is_by_lift = match problem.crates {
            heap @ ..=TALLEST_HEAP => {
                self.has_in(cell.bounds().grown((heap + 1) * TILE + player), Motion::UP_AND_DOWN)
            }
            _ => problem.has_vertical_track,
        };
        let may_be_heaped = problem.crates > 0 && problem.start.entities().len() > 1;
        is_by_lift
            || (may_be_heaped && problem.has_ramps())
            || problem.start.level().block(cell).uphill().is_some()
    }
}

/// Whether `tile` carries or lifts what goes along it.
pub fn drives(tile: Tile) -> bool {
    tile.attributes().conveys || tile.block().uphill().is_some()
}

/// Whether `cell` is, or may become, something other than a wall.
pub fn is_passable(level: &Level, cell: Cell) -> bool {
    let tile = level.tile(cell);
    matches!(tile, Tile::Door | Tile::Crumble) || tile.block() != Block::Solid
}

/// Whether the player could push a crate out of `cell`, to that `side`. A crate that is falling
/// is in two rows, and may be pushed in either.
fn can_be_pushed(cell: Cell, side: i32, problem: &Problem) -> bool {
    let level = problem.start.level();
    let has_room_behind = |dy| [0, -side].iter().all(|&dx| is_passable(level, cell.offset(dx, dy)));
    let is_footing = |cell: Cell| {
        let is_floor = level.block(cell) != Block::Air && is_passable(level, cell.offset(0, -1));
        is_floor || level.tile(cell).attributes().is_water
    };
    // The push that takes it over the cell's far side may begin that much further back.
    let reach = (level.tuning().hitbox + ivec2(level.tuning().push_speed, 0) + TILE - 1) / TILE;
    let rows = if level.has_water() { -1 - reach.y } else { 0 }..=reach.y + 1;
    let mut behind = rows.flat_map(|dy| (0..=reach.x).map(move |dx| ivec2(-side * dx, dy)));
    // With more than one, the player may stand on one and push a row or a stack of them.
    let can_stand = problem.crates > 1 || behind.any(|by| is_footing(cell.offset(by.x, by.y)));
    can_stand && (problem.crates > TALLEST_HEAP || (-1..=problem.crates).any(has_room_behind))
}
