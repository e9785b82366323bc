//! The places where the player's top-left corner can be, in whole pixels, and what each offers.
//!
//! Every tile's box and every hitbox has whole-pixel edges. So if the player fits at some place,
//! they fit at the four whole places round it, and any real path has a path on this lattice within
//! a pixel of it. Each test here looks a pixel further to allow for that. Places are worked out
//! 64 at a time, when a flood first gets to them.

use glam::{IVec2, ivec2};

use super::{Launch, flight::Speeds, zones::Zones};
use crate::collide::{Aabb, Block, Cell, MAX_STEP, PX, Sub, TILE};
use crate::level::{Level, Tile};
use crate::sim::{Hitbox, Role, WALL_REACH};
use crate::solve::budget::{Chunked, Id};
use crate::solve::{Fuel, Garbage, Problem};

/// The side of a patch, in places.
const SIDE: i32 = TILE / PX;

bitflags::bitflags! {
    /// What is true of one place. The low bits are [`Launch::flag`]s.
    #[derive(Clone, Copy, PartialEq)]
    pub struct Flags: u16 {
        /// The player can be here.
        const OPEN = 1 << 8;
        /// A corner nudge may move the player through here, which takes no time.
        const NUDGE = 1 << 9;
        /// A goal, a key or a coin may be touched from here.
        const PRIZE = 1 << 10;
        /// Some flight has been here.
        const VISITED = 1 << 11;
    }
}

/// Eight by eight places.
pub struct Patch {
    pub flags: [Flags; 64],
    /// The places that flight number `flight` has been to, a bit each.
    pub seen: u64,
    pub flight: u32,
}

/// The level as the bound sees it.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub level: &'a Level,
    pub zones: &'a Zones,
    pub speeds: Speeds,
    /// Whether a key has been reached, so that any door may be open or shut.
    pub has_key: bool,
}

pub struct Lattice {
    /// The highest row. The player is clear of the grid there, so it stands for the whole sky.
    pub top: i32,
    /// In patches.
    size: IVec2,
    /// Row by row: one more than the patch's id, or 0.
    index: Vec<Id>,
    patches: Chunked<Patch>,
}

impl Lattice {
    pub fn new(problem: &Problem) -> Lattice {
        let level = problem.start.level();
        let sky = level.tuning().hitbox.y / TILE + 1;
        // A player who is shoved into the pit has the rest of that tick to get out.
        let pit = i32::from(problem.has_moving_solids());
        let size = ivec2(level.width(), sky + level.height() + pit);
        let index = vec![0; size.element_product() as usize];
        Lattice { top: -sky * SIDE, size, index, patches: Chunked::default() }
    }

    pub fn bytes(&self) -> usize {
        self.patches.bytes() + size_of_val(&self.index[..])
    }

    /// The patch that holds `place`, and the number of the place in it.
    pub fn patch(
        &mut self,
        place: IVec2,
        geometry: Geometry,
        fuel: &mut Fuel,
    ) -> Option<(&mut Patch, usize)> {
        let from_top = place - ivec2(0, self.top);
        let (at, within) = (from_top >> SIDE.ilog2(), from_top & (SIDE - 1));
        if at.min_element() < 0 || at.cmpge(self.size).any() {
            return None;
        }
        let entry = &mut self.index[(at.y * self.size.x + at.x) as usize];
        if *entry == 0 {
            let flags = geometry.flags_of_patch(place - within, fuel);
            *entry = 1 + self.patches.push(Patch { flags, seen: 0, flight: 0 });
        }
        Some((&mut self.patches[*entry - 1], (within.y * SIDE + within.x) as usize))
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.patches.discard(garbage);
    }
}

/// `length`, rounded up to whole pixels, and one more for the lattice.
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

impl Geometry<'_> {
    fn body_at(self, place: IVec2) -> Aabb {
        Aabb::new(place * PX, self.level.tuning().hitbox)
    }

    /// How far to the side of a ceiling's corner, or of a thing that moves, it can have an effect:
    /// the player may be past it when the tick ends, and be nudged or jump off it from there.
    fn side_reach(self) -> Sub {
        margin(self.speeds.sideways + self.level.tuning().corner_nudge.max(WALL_REACH))
    }

    fn flags_of_patch(self, corner: IVec2, fuel: &mut Fuel) -> [Flags; 64] {
        let bodies = self.body_at(corner).stretched(IVec2::splat(TILE));
        let around = widened(bodies.grown(PX), self.side_reach());
        let cells = Cell::under(around).count();
        fuel.burn(cells);
        if Cell::under(around).all(|c| self.level.tile(c) == Tile::Air && !self.zones.contains(c)) {
            return [Flags::OPEN; 64];
        }
        fuel.burn(8 * cells);
        let place = |number: usize| corner + ivec2(number as i32 % SIDE, number as i32 / SIDE);
        std::array::from_fn(|number| self.flags(self.body_at(place(number))))
    }

    fn flags(self, body: Aabb) -> Flags {
        // A goal beats a hazard on the same step, so spikes stop nobody who is that near to one.
        let is_winning = || self.has(body.grown(margin(MAX_STEP)), |tile| tile == Tile::Goal);
        if !self.fits(body) || (self.has_spikes(body) && !is_winning()) {
            return Flags::empty();
        }
        let is_prize = |tile| matches!(tile, Tile::Goal | Tile::Key | Tile::Coin);
        let near = body.grown(PX);
        let rides = Cell::under(widened(near, self.side_reach())).any(|c| self.zones.contains(c));
        let has_footing = self.has_footing(body);
        let mut flags = Flags::OPEN;
        flags.set(Launch::Jump.flag(), has_footing || self.has_wall(body));
        flags.set(Launch::Ledge.flag(), has_footing && self.may_lose_footing(body));
        flags.set(Launch::Ride.flag(), rides);
        flags.set(Launch::Spring.flag(), self.may_spring(body));
        flags.set(Flags::NUDGE, self.may_be_nudged(body));
        flags.set(Flags::PRIZE, self.has(near, is_prize));
        flags
    }

    /// The cells that the player may be overlapping when the lattice has them at `place`.
    pub fn cells_touched(self, place: IVec2) -> impl Iterator<Item = Cell> {
        let body = self.body_at(place);
        let bodies = shifts(body, PX).chain(shifts(body.moved(ivec2(0, PX)), PX));
        bodies.filter(move |&body| self.fits(body)).flat_map(Cell::under)
    }

    fn has(self, area: Aabb, accepts: impl Fn(Tile) -> bool) -> bool {
        Cell::under(area).any(|cell| accepts(self.level.tile(cell)))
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

    /// Whether `body` is clear of all that is always solid.
    fn fits(self, body: Aabb) -> bool {
        !self.has(body, |tile| tile.block() == Block::Solid && !self.may_vanish(tile))
    }

    fn may_vanish(self, tile: Tile) -> bool {
        tile == Tile::Crumble || (tile == Tile::Door && self.has_key)
    }

    /// Whether `body` fits, and could be stopped by the tiles that are flush with its `side`.
    fn is_against(self, body: Aabb, side: i32, stops: impl Fn(Block) -> bool) -> bool {
        self.has(strip(body, side), |tile| stops(tile.block())) && self.fits(body)
    }

    fn has_footing(self, body: Aabb) -> bool {
        if body.end().y % TILE != 0 {
            return false;
        }
        // A step can be stopped by a ledge and still end beside it. The lattice's path goes down
        // to the ledge and then along it, unless spikes that the real step missed are in the way.
        let step = margin(self.speeds.sideways.min(MAX_STEP));
        let swept = widened(body, step).stretched(ivec2(0, -MAX_STEP));
        let reach = if self.has_spikes(swept) { step } else { PX };
        shifts(body, reach).any(|body| self.is_against(body, 1, |block| block != Block::Air))
    }

    /// Whether the floor ends here, may go, or can be dashed up from.
    fn may_lose_footing(self, body: Aabb) -> bool {
        let is_firm = |tile: Tile| tile.block() != Block::Air && !self.may_vanish(tile);
        self.level.tuning().abilities.dash
            || !shifts(body, PX).all(|body| self.has(strip(body, 1), is_firm))
    }

    fn has_wall(self, body: Aabb) -> bool {
        let near = widened(body, margin(WALL_REACH)).stretched(ivec2(0, PX));
        self.level.tuning().abilities.wall_jump
            && body.end().y >= 0
            && self.has(near, |tile| tile.block() == Block::Solid)
    }

    fn may_spring(self, body: Aabb) -> bool {
        let has_spring = |area| self.meets(area, |tile, _| tile == Tile::Spring);
        // A player who rises through a spring and hits a ceiling in one tick launches from there.
        let path = widened(body, self.side_reach()).stretched(ivec2(0, self.speeds.upward));
        has_spring(body.grown(PX)) || (self.may_have_bumped(body) && has_spring(path))
    }

    fn may_have_bumped(self, body: Aabb) -> bool {
        let has_ceiling = |body| self.is_against(body, -1, |block| block == Block::Solid);
        body.pos.y % TILE == 0 && shifts(body, self.side_reach()).any(has_ceiling)
    }

    fn may_be_nudged(self, body: Aabb) -> bool {
        let nudge = self.level.tuning().corner_nudge;
        let has_headroom = |body: Aabb| self.fits(body.stretched(IVec2::NEG_Y));
        nudge > 0 && self.may_have_bumped(body) && shifts(body, margin(nudge)).any(has_headroom)
    }
}
