//! Computes the flags of each position on the pixel grid: whether the player fits, what could
//! launch them, and whether they may touch a goal, a pickup, a door or a mechanism.
//!
//! Every tile's box and every hitbox has whole-pixel edges. So if the player fits at some position,
//! they fit at the four whole-pixel positions round it, and any real path has a path on the grid
//! within a pixel of it. Each test here looks a pixel further to allow for that. A ramp's face is
//! the exception, so the player may sink into it a little.
//!
//! A [`Launch`] is what begins a time in the air, such as a jump or a spring. An entity's *zone* is
//! every cell that it could ever be in. To *ride* is to be carried by a platform, a lift or a
//! moving crate, and *momentum* is the sideways speed that the player keeps from one. A *step* is
//! a piece of a tick's move, at most `MAX_STEP` long. To be *nudged* is to be slid past a corner.

use glam::{IVec2, ivec2};

use super::mechanisms::Mechanisms;
use super::pixel_grid::{Flags, SIDE};
use super::zones::{Zone, Zones, is_conveyor_or_ramp};
use super::{Launch, Unlocked, flight::Speeds};
use crate::collide::{Aabb, Block, Cell, Grid, MAX_STEP, PX, Ramp, Shape, Sub, TILE};
use crate::level::{Level, Tile, is_under_water};
use crate::sim::{Hitbox, Role, WALL_REACH, World};
use crate::solve::Budget;

/// How far from a ramp's face the pixel grid may have feet that rest on it: a pixel for each axis.
const FACE_MARGIN: Sub = 2 * PX;

/// The level as this proof sees it: where in doubt, it lets the player do more than they can.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub level: &'a Level,
    start: &'a World,
    zones: &'a Zones,
    pub speeds: &'a Speeds,
    pub unlocked: &'a Unlocked,
    mechanisms: &'a Mechanisms,
}

/// `length`, rounded up to whole pixels, and one more for the pixel grid.
fn margin(length: Sub) -> Sub {
    (length + 2 * PX - 1) / PX * PX
}

fn widened(body: Aabb, margin: Sub) -> Aabb {
    Aabb::new(body.pos - ivec2(margin, 0), body.size + ivec2(2 * margin, 0))
}

/// `body` at each whole pixel up to `margin` to either side.
fn shifts(body: Aabb, margin: Sub) -> impl Iterator<Item = Aabb> {
    (-margin / PX..=margin / PX).map(move |pixels| body.moved(ivec2(pixels * PX, 0)))
}

/// The thin strip just above (-1) or below (1) `body`.
fn strip(body: Aabb, side: i32) -> Aabb {
    let edge = if side > 0 { body.end().y } else { body.pos.y - 1 };
    Aabb::new(ivec2(body.pos.x, edge), ivec2(body.size.x, 1))
}

impl<'a> Geometry<'a> {
    pub fn new(
        start: &'a World,
        speeds: &'a Speeds,
        zones: &'a Zones,
        unlocked: &'a Unlocked,
        mechanisms: &'a Mechanisms,
    ) -> Self {
        Geometry { level: start.level(), start, zones, speeds, unlocked, mechanisms }
    }

    /// What is in `cell`, less what has been taken, opened or broken for good.
    pub fn tile(self, cell: Cell) -> Tile {
        match self.level.tile(cell) {
            Tile::Door | Tile::Key | Tile::Coin | Tile::AbilityPickup | Tile::BreakableBrick => {
                self.start.tile(cell)
            }
            Tile::RedBlock | Tile::BlueBlock if !self.may_flip(cell) => self.start.tile(cell),
            tile => tile,
        }
    }

    pub fn block(self, cell: Cell) -> Block {
        if self.tile(cell) == Tile::Air { Block::Air } else { self.level.block(cell) }
    }

    pub fn body_at(self, position: IVec2) -> Aabb {
        Aabb::new(position * PX, self.level.tuning().hitbox)
    }

    /// How far to the side of a ceiling's corner, or of an entity, it can have an effect:
    /// the player may be past it when the tick ends, and be nudged or jump off it from there.
    fn side_reach(self) -> Sub {
        margin(self.speeds.sideways + self.level.tuning().corner_nudge.max(WALL_REACH))
    }

    pub fn flags_of_chunk(self, corner: IVec2, budget: &Budget) -> [Flags; 64] {
        let bodies = self.body_at(corner).stretched(IVec2::splat(TILE));
        let around = widened(bodies.grown(PX), self.side_reach());
        let cells = Cell::under(around).count();
        budget.spend(cells);
        if !self.has(around, |tile| tile != Tile::Air) && !self.zones.has_in(around, Zone::all()) {
            return [Flags::PASSABLE; 64];
        }
        budget.spend(8 * cells);
        let position = |number: usize| corner + ivec2(number as i32 % SIDE, number as i32 / SIDE);
        std::array::from_fn(|number| self.flags(self.body_at(position(number))))
    }

    fn flags(self, body: Aabb) -> Flags {
        // A goal beats a hazard on the same step, so spikes stop nobody who is that near to one.
        // By a ramp a step bends, and only the straight line between its ends is tested for them.
        let spares = |tile: Tile| tile == Tile::Goal || tile.block().uphill().is_some();
        let is_spared = || self.has(body.grown(margin(MAX_STEP)), spares);
        if !self.fits(body) || self.has_fallen_out(body) || (self.has_spikes(body) && !is_spared())
        {
            return Flags::empty();
        }
        let is_trigger = |tile: Tile| {
            let role = tile.attributes().touch.role();
            tile == Tile::Door
                || (tile != Tile::Spring && matches!(role, Some(Role::Pickup | Role::Trigger)))
        };
        let near = body.grown(PX);
        let has_floor = self.has_floor(body);
        let is_ledge = self.may_be_on_crate(body) || (has_floor && self.may_lose_floor(body));
        // To graze a ledge or a wall is to touch it in passing, with no landing. That slows a fall,
        // and leaves momentum and coyote time alone.
        let has_wall = self.has_wall(body);
        let is_grazed = (is_ledge || has_wall) && self.speeds.momentum > 0;
        let rides = self.zones.has_in(widened(near, self.side_reach()), Zone::MOVING_SOLID);
        // A ramp lifts a rising player without slowing them, so whatever gave them their speed (a
        // lift, a spring or water) can launch them again from its face.
        let on_ramp = self.depths_in_ramps(near).any(|depth| depth.abs() <= FACE_MARGIN + PX);
        let ramp_keeps = |speed: Sub| on_ramp && speed > 0;
        let mut flags = Flags::PASSABLE;
        flags.set(Launch::Jump.flag(), has_floor || has_wall);
        flags.set(Launch::Ledge.flag(), is_ledge);
        flags.set(Launch::Fall.flag(), is_grazed);
        flags.set(Launch::Graze.flag(), is_grazed && self.may_have_left_ride(body));
        flags.set(Launch::Ride.flag(), rides || ramp_keeps(self.speeds.lift));
        flags.set(Launch::Stomp.flag(), self.may_stomp(body));
        flags.set(Launch::Spring.flag(), self.may_spring(body) || ramp_keeps(self.speeds.spring));
        flags.set(Launch::Climb.flag(), on_ramp || self.has(near, |tile| tile == Tile::Ladder));
        flags.set(Launch::Swim.flag(), self.may_swim(body) || ramp_keeps(self.speeds.swim));
        flags.set(Flags::FREE_SIDEWAYS, self.may_be_nudged(body) || self.may_be_conveyed(body));
        flags.set(
            Flags::TRIGGER,
            self.has(near, is_trigger) || self.bricks_hit(body).next().is_some(),
        );
        flags
    }

    /// The cells that the player may be overlapping when the pixel grid has them at `body`.
    pub fn cells_touched(self, body: Aabb) -> impl Iterator<Item = Cell> {
        let bodies = shifts(body, PX).chain(shifts(body.moved(ivec2(0, PX)), PX));
        bodies.filter(move |&body| self.fits(body)).flat_map(Cell::under)
    }

    /// The bricks that the player's head may be hitting when the pixel grid has them at `body`.
    pub fn bricks_hit(self, body: Aabb) -> impl Iterator<Item = Cell> {
        let overhead =
            (body.pos.y % TILE == 0).then(|| widened(strip(body, -1), self.side_reach()));
        overhead.into_iter().flat_map(Cell::under).filter(move |&cell| {
            self.tile(cell) == Tile::BreakableBrick && !self.is_wall(cell.offset(0, 1))
        })
    }

    fn has(self, area: Aabb, accepts: impl Fn(Tile) -> bool) -> bool {
        Cell::under(area).any(|cell| accepts(self.tile(cell)))
    }

    /// Whether `area` overlaps the hitbox of a tile that `accepts` accepts.
    fn meets(self, area: Aabb, accepts: impl Fn(Tile, Role) -> bool) -> bool {
        Cell::under(area).any(|cell| {
            let tile = self.level.tile(cell);
            Hitbox::of_tile(tile, cell).is_some_and(|hitbox| {
                accepts(tile, hitbox.role) && hitbox.shape.overlaps(area.into())
            })
        })
    }

    fn has_spikes(self, area: Aabb) -> bool {
        self.meets(area, |_, role| role == Role::Hazard)
    }

    /// Whether `body` is below the level, too far from all that could have shoved it there in this
    /// tick to get out again.
    fn has_fallen_out(self, body: Aabb) -> bool {
        let near = widened(body.grown(2 * TILE + body.size.y), self.side_reach());
        body.pos.y >= self.level.bounds().end().y
            && !self.zones.has_in(near, Zone::MOVING_SOLID | Zone::RESTING_CRATE)
    }

    pub fn spikes_in(self, cell: Cell) -> Option<Aabb> {
        match Hitbox::of_tile(self.level.tile(cell), cell)? {
            Hitbox { shape: Shape::Box(spikes), role: Role::Hazard } => Some(spikes),
            _ => None,
        }
    }

    /// Whether `cell` is always solid.
    pub fn is_wall(self, cell: Cell) -> bool {
        self.block(cell) == Block::Solid && !self.may_vanish(cell)
    }

    pub fn spring_in(self, cell: Cell) -> Option<Aabb> {
        let spring =
            Hitbox::of_tile(Tile::Spring, cell).filter(|_| self.tile(cell) == Tile::Spring);
        spring.map(|hitbox| hitbox.shape.bounds())
    }

    pub fn enemy_in(self, cell: Cell) -> Option<Aabb> {
        self.zones.has(cell, Zone::ENEMY).then(|| cell.bounds())
    }

    /// Whether only walls, floors, spikes and bounces can change the next tick's move from `body`,
    /// so that the proof's last pass, `arcs`, can follow it by the real rules.
    pub fn is_plain(self, body: Aabb) -> bool {
        let near = body.grown(margin(MAX_STEP + self.level.tuning().corner_nudge));
        let is_wet = |cell| is_under_water(|cell| self.level.tile(cell), cell);
        !(self.has(near, |tile| tile == Tile::Ladder || is_conveyor_or_ramp(tile))
            || self.zones.has_in(near, Zone::MOVING_SOLID | Zone::RESTING_CRATE)
            || Cell::under(near).any(is_wet))
    }

    /// Whether `body` is clear of all that is always solid.
    fn fits(self, body: Aabb) -> bool {
        !Cell::under(body).any(|cell| self.is_wall(cell))
            && self.depths_in_ramps(body).all(|depth| depth <= FACE_MARGIN)
    }

    /// How far the feet are below the face of each ramp whose cells `body` is in.
    fn depths_in_ramps(self, body: Aabb) -> impl Iterator<Item = Sub> {
        let cells = self.level.has_ramps().then(|| Cell::under(body)).into_iter().flatten();
        let ramps = cells.filter_map(move |cell| Ramp::at(self.level, cell));
        ramps.map(move |ramp| body.end().y - ramp.floor_under(body))
    }

    fn may_swim(self, body: Aabb) -> bool {
        let middle = widened(Aabb::new(body.centre(), ivec2(1, PX)), margin(1));
        Cell::under(middle).any(|cell| is_under_water(|cell| self.level.tile(cell), cell))
    }

    fn may_be_conveyed(self, body: Aabb) -> bool {
        let floor = widened(strip(body, 1), margin(self.speeds.conveyor));
        body.end().y % TILE == 0 && self.has(floor, |tile| tile.attributes().conveys)
    }

    fn may_vanish(self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::Crumble => true,
            Tile::Door => self.unlocked.has(self.level, cell),
            Tile::RedBlock | Tile::BlueBlock => self.may_flip(cell),
            Tile::BreakableBrick => self.speeds.abilities.dash || self.mechanisms.may_be_hit(cell),
            _ => false,
        }
    }

    fn may_flip(self, block: Cell) -> bool {
        self.mechanisms.may_flip(block, self.level, self.zones)
    }

    /// Whether a crate may be in `area`, where it does all that a solid tile would. Platforms and
    /// the crates that they move need no such test: a ride begins from anywhere near them.
    fn may_have_crate(self, area: Aabb) -> bool {
        self.zones.has_in(area, Zone::RESTING_CRATE)
    }

    /// Whether the feet may be on a crate that only the player moves, which is like a ledge.
    fn may_be_on_crate(self, body: Aabb) -> bool {
        self.may_have_crate(widened(strip(body, 1), margin(self.speeds.sideways)))
    }

    fn may_stomp(self, body: Aabb) -> bool {
        self.zones.has_in(body.grown(PX), Zone::ENEMY)
            && self.cells_touched(body).any(|cell| self.zones.has(cell, Zone::ENEMY))
    }

    /// Whether the player may have been on something that moves, within coyote time.
    fn may_have_left_ride(self, body: Aabb) -> bool {
        let reach = self.speeds.coyote_reach + 2 * PX;
        let area = Aabb::new(body.pos - reach, body.size + 2 * reach);
        self.zones.has_in(area, Zone::MOVING_SOLID)
    }

    /// Whether `body` fits, and could be stopped by the tiles that are flush with its `side`.
    fn is_against(self, body: Aabb, side: i32, stops: impl Fn(Block) -> bool) -> bool {
        // A column of doors opens as one, so a player in one of its cells cannot meet the next.
        let is_door = |cell| self.tile(cell) == Tile::Door;
        let is_inside_door = |cell: Cell| is_door(cell) && is_door(cell.offset(0, -side));
        Cell::under(strip(body, side)).any(|cell| stops(self.block(cell)) && !is_inside_door(cell))
            && self.fits(body)
    }

    fn has_floor(self, body: Aabb) -> bool {
        if body.end().y % TILE != 0 {
            return false;
        }
        // A step can be stopped by a ledge and still end beside it. The pixel grid's path goes down
        // to the ledge and then along it, unless spikes that the real step missed are in the way.
        let step = margin(self.speeds.sideways.min(MAX_STEP));
        let swept = widened(body, step).stretched(ivec2(0, -MAX_STEP));
        let reach = if self.has_spikes(swept) { step } else { PX };
        let is_flat = |block| matches!(block, Block::Solid | Block::OneWay);
        shifts(body, reach).any(|body| self.is_against(body, 1, is_flat))
    }

    /// Whether the floor ends here, may go, or can be dashed up from.
    fn may_lose_floor(self, body: Aabb) -> bool {
        let is_firm = |cell| {
            matches!(self.tile(cell).block(), Block::Solid | Block::OneWay)
                && !self.may_vanish(cell)
        };
        self.speeds.abilities.dash
            || !shifts(body, PX).all(|body| Cell::under(strip(body, 1)).any(is_firm))
    }

    fn has_wall(self, body: Aabb) -> bool {
        let near = widened(body, margin(WALL_REACH)).stretched(ivec2(0, PX));
        self.speeds.abilities.wall_jump
            && body.end().y >= 0
            && (self.has(near, |tile| tile.block().stops(false)) || self.may_have_crate(near))
    }

    fn may_spring(self, body: Aabb) -> bool {
        let has_spring = |area| self.meets(area, |tile, _| tile == Tile::Spring);
        // A player who rises through a spring and hits a ceiling in one tick launches from there.
        let by_ramp = if self.level.has_ramps() { self.speeds.sideways } else { 0 };
        let path =
            widened(body, self.side_reach()).stretched(ivec2(0, self.speeds.upward + by_ramp));
        has_spring(body.grown(PX)) || (self.may_have_bumped(body) && has_spring(path))
    }

    fn may_have_bumped(self, body: Aabb) -> bool {
        let has_ceiling = |body| self.is_against(body, -1, |block| block.stops(false));
        // A crate that is falling may be met at any height.
        self.may_have_crate(widened(strip(body, -1), self.side_reach()))
            || (body.pos.y % TILE == 0 && shifts(body, self.side_reach()).any(has_ceiling))
    }

    fn may_be_nudged(self, body: Aabb) -> bool {
        let nudge = self.level.tuning().corner_nudge;
        let has_headroom = |body: Aabb| self.fits(body.stretched(IVec2::NEG_Y));
        nudge > 0 && self.may_have_bumped(body) && shifts(body, margin(nudge)).any(has_headroom)
    }
}
