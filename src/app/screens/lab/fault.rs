//! Detects a *fault*: one of the four classic bugs of tile collision, which the lab's first page
//! shows and counts. See [`FaultKind`].
//!
//! It looks only at where the player was and is, so every collision method is judged alike.

use glam::IVec2;
use snap8::collide::{Aabb, Axis, Block, Cell, Grid, Mover, PX, Sub, TILE};
use snap8::level::{Level, Pixels};
use snap8::sim::World;

/// A smaller gap does not show on the screen, and is not counted.
const VISIBLE_GAP: Sub = PX;
/// How far ahead to look for what stopped the player: further than any move in the lab.
const LOOK_AHEAD: Sub = 16 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// Stopped short of a ceiling or a wall.
    Gap,
    /// Stopped short of a floor, and so had to fall again.
    Lag,
    /// Passed through a floor.
    Tunnel,
    /// Ended inside a tile.
    Corner,
}

impl FaultKind {
    pub const ALL: [FaultKind; 4] =
        [FaultKind::Gap, FaultKind::Lag, FaultKind::Tunnel, FaultKind::Corner];

    pub fn name(self) -> &'static str {
        ["gap", "lag", "tunnel", "corner"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// The gap, the piece of floor that was skipped, or the overlap.
    pub area: Aabb,
    /// The player's hitbox before the move.
    pub from: Aabb,
    /// And after it.
    pub to: Aabb,
    /// The size of the gap, of the move through the floor, or of the overlap's lesser side.
    pub length: Sub,
}

impl Fault {
    /// The fault, if any, in the tick that took the player from `from` to where they are in
    /// `world`.
    pub fn find(from: Aabb, world: &World) -> Option<Fault> {
        let (level, to) = (world.level(), world.player().body);
        let fault = |kind, area, length| Fault { kind, area, from, to, length };
        if !Mover::new(level).is_free(from) {
            // Starting inside a tile is the result of an earlier fault, and not a new one.
            return None;
        }
        if let Some(tile) = solids(level, to).next() {
            let overlap = intersection(to, tile);
            return Some(fault(FaultKind::Corner, overlap, overlap.size.min_element()));
        }
        let path = from.stretched(to.pos - from.pos);
        let is_skipped = |tile: &Aabb| {
            let is_in_line = |body: Aabb| intersection(body, *tile).size.x > 0;
            is_in_line(from) && is_in_line(to)
        };
        if let Some(tile) = solids(level, path).find(is_skipped) {
            let floor = Aabb::new(to.pos.with_y(tile.pos.y), to.size.with_y(TILE));
            return Some(fault(FaultKind::Tunnel, floor, (to.pos.y - from.pos.y).abs()));
        }
        [Axis::Y, Axis::X].into_iter().find_map(|axis| {
            let side = axis.vector(axis.of(world.contact()), 0);
            // A box can touch a ledge and slide off it in one move. So the gap is also measured
            // from where it would be if it had moved on this axis only.
            let one_axis = from.moved(axis.vector(axis.of(to.pos - from.pos), 0));
            let gap = free_distance(level, to, side).min(free_distance(level, one_axis, side));
            let ahead = to.moved(side * axis.of(to.size)).stretched(side * gap);
            let kind = if side.y > 0 { FaultKind::Lag } else { FaultKind::Gap };
            (gap >= VISIBLE_GAP)
                .then(|| fault(kind, intersection(to.stretched(side * gap), ahead), gap))
        })
    }

    /// What happened, in a few words.
    pub fn summary(self) -> String {
        let length = Pixels(self.length);
        match self.kind {
            FaultKind::Gap => format!("{length} px short"),
            FaultKind::Lag => format!("{length} px too high"),
            FaultKind::Tunnel => "skipped the floor".into(),
            FaultKind::Corner => format!("{length} px inside"),
        }
    }
}

/// The solid tiles that `area` overlaps.
pub fn solids(level: &Level, area: Aabb) -> impl Iterator<Item = Aabb> {
    Cell::under(area).filter(|&cell| level.block(cell) == Block::Solid).map(Cell::bounds)
}

/// How far `body` could still move in the direction `side`.
fn free_distance(level: &Level, body: Aabb, side: IVec2) -> Sub {
    (Mover::new(level).sweep(body, side * LOOK_AHEAD).body.pos - body.pos).dot(side)
}

/// The intersection of two boxes. On an axis where they do not overlap, its size is zero or
/// negative.
pub fn intersection(a: Aabb, b: Aabb) -> Aabb {
    let pos = a.pos.max(b.pos);
    Aabb::new(pos, a.end().min(b.end()) - pos)
}
