//! The *zones*: the cells that a platform, lift, crate, walker or bat could ever be in. To prove a
//! level impossible, the solver flood-fills where the player can go. That fill ignores time, and
//! treats an entity as being everywhere in its zone at once.

use glam::{IVec2, ivec2};

use super::crates::{may_sleep, space_if_stuck};
use super::mechanisms::stops_lone_crate;
use crate::collide::{Aabb, Block, Cell, Grid, TILE};
use crate::level::{Level, Tile};
use crate::sim::{Entity, EntityKind};
use crate::solve::{Budget, CellMap, Problem, track::Track};

/// With more crates than this, a stack of them is assumed to reach anywhere.
const TALLEST_STACK: i32 = 4;

bitflags::bitflags! {
    /// Which entities may be in a cell.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Zone: u8 {
        /// A platform, where its track is level.
        const PLATFORM_SIDEWAYS = 1;
        /// A platform, where its track goes up or down.
        const PLATFORM_VERTICAL = 2;
        /// A walker. Its zone spreads along its ledge, and down where the floor may vanish.
        const WALKER = 4;
        /// A crate. Its zone spreads down, and sideways where the player can stand to push it.
        const PUSHED_CRATE = 8;
        /// A crate where something other than the player may move it. There a crate or a walker
        /// goes sideways and down, and up on a lift or a ramp.
        const CARRIED_CRATE = 16;
        /// A crate that the player cannot get behind, or has not come near.
        const STUCK_CRATE = 32;
        /// A bat. It may be lured anywhere that walls and turn markers allow.
        const BAT = 64;

        const PLATFORM = Self::PLATFORM_SIDEWAYS.bits() | Self::PLATFORM_VERTICAL.bits();
        /// What the player may stomp.
        const ENEMY = Self::WALKER.bits() | Self::BAT.bits();
        /// A crate that may be at rest.
        const RESTING_CRATE = Self::PUSHED_CRATE.bits() | Self::STUCK_CRATE.bits();
        /// What may carry or shove the player.
        const MOVING_SOLID = Self::PLATFORM.bits() | Self::CARRIED_CRATE.bits();
    }
}

/// A flood fill from each entity's start. All cells above the level share one row of `marks`, and
/// those below it count as its bottom row. Platforms go first, so that they are marked before what
/// they may shove.
pub struct Zones {
    marks: CellMap<Zone>,
    /// How many platforms, and how many entities, have been looked at.
    platforms_seeded: usize,
    seeded: usize,
    open: Vec<(Cell, Zone)>,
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

    /// Whether `cell` is in any of these zones.
    pub fn has(&self, cell: Cell, zone: Zone) -> bool {
        self.marks[cell].intersects(zone)
    }

    /// The same for any cell of `area`.
    pub fn has_in(&self, area: Aabb, zone: Zone) -> bool {
        Cell::under(area).any(|cell| self.has(cell, zone))
    }

    /// Fills more cells, and says whether the zones are complete.
    pub fn advance(&mut self, problem: &Problem, budget: &Budget) -> bool {
        while budget.has_work_left() {
            budget.spend(1);
            if let Some(track) = self.tracks.pop() {
                budget.spend((track.body.size.x / (4 * TILE)) as usize);
                self.slide(track, problem.start.level());
            } else if let Some(&cell) = problem.platforms.get(self.platforms_seeded) {
                self.platforms_seeded += 1;
                self.tracks.extend(Track::both_from(cell, problem.start.level()));
            } else if let Some((cell, zone)) = self.open.pop() {
                self.spread(cell, zone, problem);
            } else if let Some(entity) = problem.start.entities().get(self.seeded) {
                self.seeded += 1;
                self.seed(entity, problem);
            } else if !self
                .wake(problem, |zones, body| zones.has_in(body.grown(TILE), Zone::PUSHED_CRATE))
            {
                return true;
            }
        }
        false
    }

    /// Lets the sleeping crates that `is_disturbed` accepts be pushed, and says whether there were
    /// any. If so, [`Zones::advance`] has more to do.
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
        let room = [-1, 1].into_iter().find_map(|side| space_if_stuck(body, side, problem));
        match room.filter(|_| !problem.may_carry_crates()) {
            Some(room) => Cell::under(room).for_each(|cell| self.enter(cell, Zone::STUCK_CRATE)),
            None => Cell::under(body).for_each(|cell| self.enter(cell, Zone::PUSHED_CRATE)),
        }
    }

    fn seed(&mut self, &Entity { kind, body, .. }: &Entity, problem: &Problem) {
        let is_carried =
            |cell| self.may_be_carried(cell, Zone::PUSHED_CRATE, problem.start.level());
        let zone = match kind {
            // One crate may pass a shove on to another.
            EntityKind::Crate if problem.may_carry_crates() && problem.crates > 1 => {
                Zone::CARRIED_CRATE
            }
            EntityKind::Crate if may_sleep(body, problem) && !Cell::under(body).any(is_carried) => {
                Cell::under(body).for_each(|cell| self.enter(cell, Zone::STUCK_CRATE));
                return self.asleep.push(body);
            }
            EntityKind::Crate => Zone::PUSHED_CRATE,
            EntityKind::Walker => Zone::WALKER,
            EntityKind::Bat => Zone::BAT,
            _ => return,
        };
        Cell::under(body).for_each(|cell| self.enter(cell, zone));
    }

    /// Marks a platform's cells, and slides it a cell on unless any part of it would be stopped.
    fn slide(&mut self, mut track: Track, level: &Level) {
        let way = track.next_step().unwrap_or_default();
        let zone = if way.y == 0 { Zone::PLATFORM_SIDEWAYS } else { Zone::PLATFORM_VERTICAL };
        Cell::under(track.body).for_each(|cell| self.marks[cell] |= zone);
        let is_on_track = |cell: Cell| {
            self.marks.is_inside(cell) && is_passable(level, cell) && level.tile(cell) != Tile::Turn
        };
        let body = track.body.moved(way * TILE);
        if way != IVec2::ZERO && Cell::under(body).all(is_on_track) {
            Cell::under(body).for_each(|cell| self.marks[cell] |= zone);
            self.tracks.push(Track { body, ..track });
        }
    }

    fn spread(&mut self, cell: Cell, zone: Zone, problem: &Problem) {
        let level = problem.start.level();
        let is_carried = zone == Zone::CARRIED_CRATE || self.may_be_carried(cell, zone, level);
        if is_carried && zone == Zone::PUSHED_CRATE {
            self.marks[cell] |= Zone::CARRIED_CRATE;
        }
        for way in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y] {
            let to = cell.offset(way.x, way.y);
            let can_move = match (zone, way.y) {
                (Zone::STUCK_CRATE, _) => false,
                // The marker's own cell is included, as a stomp may come from there.
                (Zone::BAT, _) => self.marks.is_inside(to) && level.tile(cell) != Tile::Turn,
                (_, -1) => is_carried && self.can_rise(cell, problem),
                _ if is_carried => true,
                (_, 1) => level.tile(to) != Tile::OneWay,
                (Zone::WALKER, _) => level.block(to.offset(0, 1)) != Block::Air,
                _ => can_be_pushed(cell, way.x, problem) && !stops_lone_crate(to, problem, self),
            };
            if can_move && is_passable(level, to) {
                self.enter(to, zone);
            }
        }
    }

    fn enter(&mut self, cell: Cell, zone: Zone) {
        if !self.has(cell, zone) {
            self.marks[cell] |= zone;
            self.open.push((cell, zone));
            // What was marked before may now go further: a crate here may shove a walker, and an
            // enemy may keep a block open for a crate.
            let other = if Zone::ENEMY.contains(zone) { Zone::PUSHED_CRATE } else { Zone::WALKER };
            let around = Cell::under(cell.bounds().grown(TILE));
            let marked = around.filter(|&cell| self.marks[cell].contains(other));
            self.open.extend(marked.map(|cell| (cell, other)));
        }
    }

    /// Whether something other than the player may shove, carry or lift an entity in `cell`.
    fn may_be_carried(&self, cell: Cell, zone: Zone, level: &Level) -> bool {
        let solids = if zone == Zone::PUSHED_CRATE {
            Zone::PLATFORM
        } else {
            Zone::MOVING_SOLID | Zone::RESTING_CRATE
        };
        // A player who is caught between a platform and a crate passes the shove on.
        let between =
            if zone == Zone::PUSHED_CRATE { level.tuning().hitbox.max_element() } else { 0 };
        let around = cell.bounds().grown(TILE + between);
        self.has_in(around, solids)
            || Cell::under(around).any(|cell| is_conveyor_or_ramp(level.tile(cell)))
    }

    /// Whether a crate or a walker in `cell` can be lifted out of it.
    fn can_rise(&self, cell: Cell, problem: &Problem) -> bool {
        // What is on its way up takes along whatever is stacked on it, the player included.
        let player = problem.tuning().hitbox.max_element();
        let is_by_lift = match problem.crates {
            stack @ ..=TALLEST_STACK => self
                .has_in(cell.bounds().grown((stack + 1) * TILE + player), Zone::PLATFORM_VERTICAL),
            _ => problem.has_vertical_track,
        };
        let may_be_stacked = problem.crates > 0 && problem.start.entities().len() > 1;
        is_by_lift
            || (may_be_stacked && problem.has_ramps())
            || problem.start.level().block(cell).uphill().is_some()
    }
}

/// Whether `tile` carries or lifts what goes along it.
pub fn is_conveyor_or_ramp(tile: Tile) -> bool {
    tile.attributes().conveys || tile.block().uphill().is_some()
}

/// Whether `cell` is, or may become, something other than a wall.
pub fn is_passable(level: &Level, cell: Cell) -> bool {
    let tile = level.tile(cell);
    tile.comes_and_goes() || tile.block() != Block::Solid
}

/// Whether the player could push a crate out of `cell`, to that `side`. A crate that is falling
/// is in two rows, and may be pushed in either.
fn can_be_pushed(cell: Cell, side: i32, problem: &Problem) -> bool {
    let level = problem.start.level();
    let has_room_behind = |dy| [0, -side].iter().all(|&dx| is_passable(level, cell.offset(dx, dy)));
    let can_stand_on = |cell: Cell| {
        let is_floor = level.block(cell) != Block::Air && is_passable(level, cell.offset(0, -1));
        is_floor || level.tile(cell).attributes().is_water
    };
    // The push that takes it over the cell's far side may begin that much further back.
    let reach = (level.tuning().hitbox + ivec2(level.tuning().push_speed, 0) + TILE - 1) / TILE;
    let rows = if level.has_water() { -1 - reach.y } else { 0 }..=reach.y + 1;
    let mut behind = rows.flat_map(|dy| (0..=reach.x).map(move |dx| ivec2(-side * dx, dy)));
    // With more than one, the player may stand on one and push a row or a stack of them.
    let can_stand = problem.crates > 1 || behind.any(|by| can_stand_on(cell.offset(by.x, by.y)));
    can_stand && (problem.crates > TALLEST_STACK || (-1..=problem.crates).any(has_room_behind))
}
