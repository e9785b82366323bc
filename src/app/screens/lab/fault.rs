//! Recognises the four faults of tile collision in a tick's move.
//!
//! It looks only at where the player was and is, so every method is judged alike.

use glam::IVec2;
use snap8::collide::{Aabb, Axis, Block, Cell, Grid, Mover, PX, Sub, TILE};
use snap8::level::{Level, Pixels};
use snap8::sim::World;

/// A smaller gap does not show on the screen, and is let pass.
const VISIBLE_GAP: Sub = PX;
/// How far ahead to look for what stopped the player: further than any move in the lab.
const REACH: Sub = 16 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Stopped short of a ceiling or a wall.
    Gap,
    /// Stopped short of a floor, and so had to fall again.
    Lag,
    /// Passed through a floor.
    Tunnel,
    /// Ended inside a tile.
    Corner,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Gap, Kind::Lag, Kind::Tunnel, Kind::Corner];

    pub fn name(self) -> &'static str {
        ["gap", "lag", "tunnel", "corner"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: Kind,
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
    /// What went wrong in the tick that took the player from `from` to where they are in `world`.
    pub fn find(from: Aabb, world: &World) -> Option<Fault> {
        let (level, to) = (world.level(), world.player().body);
        let fault = |kind, area, length| Fault { kind, area, from, to, length };
        if !Mover::new(level).is_free(from) {
            // Being stuck is what came of an earlier fault, and not a new one.
            return None;
        }
        if let Some(tile) = solids(level, to).next() {
            let overlap = common(to, tile);
            return Some(fault(Kind::Corner, overlap, overlap.size.min_element()));
        }
        let path = from.stretched(to.pos - from.pos);
        let is_skipped = |tile: &Aabb| {
            let is_in_line = |body: Aabb| common(body, *tile).size.x > 0;
            is_in_line(from) && is_in_line(to)
        };
        if let Some(tile) = solids(level, path).find(is_skipped) {
            let floor = Aabb::new(to.pos.with_y(tile.pos.y), to.size.with_y(TILE));
            return Some(fault(Kind::Tunnel, floor, (to.pos.y - from.pos.y).abs()));
        }
        [Axis::Y, Axis::X].into_iter().find_map(|axis| {
            let side = axis.vector(axis.of(world.contact()), 0);
            // A box can touch a ledge and leave it in one move, so look from both ends.
            let beside = from.moved(axis.vector(axis.of(to.pos - from.pos), 0));
            let gap = room(level, to, side).min(room(level, beside, side));
            let ahead = to.moved(side * axis.of(to.size)).stretched(side * gap);
            let kind = if side.y > 0 { Kind::Lag } else { Kind::Gap };
            (gap >= VISIBLE_GAP).then(|| fault(kind, common(to.stretched(side * gap), ahead), gap))
        })
    }

    /// What happened, in a few words.
    pub fn summary(self) -> String {
        let length = Pixels(self.length);
        match self.kind {
            Kind::Gap => format!("{length} px short"),
            Kind::Lag => format!("{length} px too high"),
            Kind::Tunnel => "skipped the floor".into(),
            Kind::Corner => format!("{length} px inside"),
        }
    }
}

/// The solid tiles that `area` overlaps.
pub fn solids(level: &Level, area: Aabb) -> impl Iterator<Item = Aabb> {
    Cell::under(area).filter(|&cell| level.block(cell) == Block::Solid).map(Cell::bounds)
}

/// How far `body` could still go towards `side`.
fn room(level: &Level, body: Aabb, side: IVec2) -> Sub {
    (Mover::new(level).sweep(body, side * REACH).body.pos - body.pos).dot(side)
}

/// The part that two boxes share. On an axis where they share none, its size is not above zero.
pub fn common(a: Aabb, b: Aabb) -> Aabb {
    let pos = a.pos.max(b.pos);
    Aabb::new(pos, a.end().min(b.end()) - pos)
}
