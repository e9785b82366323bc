//! Seeded worlds and shapes for the property tests, and the bridge to the oracle.

use fastrand::Rng;
use snap8::collide::{Aabb, Angle, Block, Cell, Circle, Grid, Obb, Shape, Sub};
use snap8::{IVec2, ivec2};

use crate::oracle::{Oracle, Pair, Tile};

/// Runs `check` on so many cases. The same ones come up every time.
pub fn cases(count: usize, mut check: impl FnMut(&mut Rng)) {
    let mut rng = Rng::with_seed(8);
    (0..count).for_each(|_| check(&mut rng));
}

/// A vector with each part within `±most`.
pub fn vector(rng: &mut Rng, most: Sub) -> IVec2 {
    ivec2(rng.i32(-most..=most), rng.i32(-most..=most))
}

/// A size with each part from 1 to `most`.
pub fn size(rng: &mut Rng, most: Sub) -> IVec2 {
    ivec2(rng.i32(1..=most), rng.i32(1..=most))
}

/// A box whose position and size are within `most`.
pub fn aabb(rng: &mut Rng, most: Sub) -> Aabb {
    Aabb::new(vector(rng, most), size(rng, most))
}

/// Any shape whose position and size are within `most`.
pub fn shape(rng: &mut Rng, most: Sub) -> Shape {
    let at = vector(rng, most);
    match rng.u8(..4) {
        0 => at.into(),
        1 => aabb(rng, most).into(),
        2 => Circle::new(at, rng.i32(1..=most)).into(),
        _ => Obb::new(at, size(rng, most), Angle(rng.u16(..))).into(),
    }
}

/// `aabb`, mirrored about x = 0.
pub fn mirrored(aabb: Aabb) -> Aabb {
    Aabb::new(ivec2(-aabb.end().x, aabb.pos.y), aabb.size)
}

/// An endless grid of scattered tiles.
#[derive(Clone, Copy, Debug)]
pub struct Scatter {
    seed: u64,
    solid_percent: u8,
    one_way_percent: u8,
}

impl Scatter {
    pub fn new(rng: &mut Rng) -> Scatter {
        Scatter { one_way_percent: rng.u8(0..20), ..Scatter::of_solids(rng) }
    }

    pub fn of_solids(rng: &mut Rng) -> Scatter {
        Scatter { seed: rng.u64(..), solid_percent: rng.u8(2..35), one_way_percent: 0 }
    }
}

impl Grid for Scatter {
    fn block(&self, cell: Cell) -> Block {
        let place = (i64::from(cell.x) << 32) + i64::from(cell.y);
        match Rng::with_seed(self.seed.wrapping_add_signed(place)).u8(..100) {
            roll if roll < self.solid_percent => Block::Solid,
            roll if roll < self.solid_percent + self.one_way_percent => Block::OneWay,
            _ => Block::Air,
        }
    }
}

/// Where the oracle says that a move ends, and its contact.
pub fn oracle_sweep(grid: &impl Grid, body: Aabb, motion: IVec2) -> (Aabb, IVec2) {
    let oracle = Oracle { tiles: tiles_of(grid), size: pair(body.size) };
    let (end, contact) = oracle.sweep(pair(body.pos), pair(motion));
    (Aabb::new(vector_of(end), body.size), vector_of(contact))
}

/// `grid` as the oracles take it.
pub fn tiles_of(grid: &impl Grid) -> impl Fn(i64, i64) -> Tile {
    |x, y| match grid.block(Cell::new(x as i32, y as i32)) {
        Block::Solid => Tile::Solid,
        Block::OneWay => Tile::OneWay,
        Block::RampRight => Tile::Ramp(1),
        Block::RampLeft => Tile::Ramp(-1),
        _ => Tile::Air,
    }
}

pub fn block_of(tile: Tile) -> Block {
    match tile {
        Tile::Air => Block::Air,
        Tile::Solid => Block::Solid,
        Tile::OneWay => Block::OneWay,
        Tile::Ramp(1) => Block::RampRight,
        Tile::Ramp(_) => Block::RampLeft,
    }
}

pub fn pair(vector: IVec2) -> Pair {
    vector.as_i64vec2().to_array()
}

pub fn vector_of([x, y]: Pair) -> IVec2 {
    ivec2(x as i32, y as i32)
}
