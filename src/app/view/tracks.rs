//! The dotted track that runs from a turn marker along the way of whatever turns at it.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell, Grid};
use snap8::level::{Level, Tile};

use super::tiles::{corner_of, visible_cells};
use crate::app::gfx::{Area, CELL, Canvas, Ink};

/// The most cells that a track is followed for, so that a frame costs the same on any level.
const LONGEST: i32 = 48;

/// Draws on a canvas whose corner is at the level's pixel `corner`.
pub fn draw(canvas: &mut Canvas, level: &Level, corner: IVec2) {
    for axis in [IVec2::X, IVec2::Y] {
        let beyond = axis * LONGEST * CELL;
        let near = visible_cells(corner - beyond, canvas.size() + 2 * beyond);
        for marker in near.filter(|&cell| level.tile(cell) == Tile::Turn) {
            for way in [axis, -axis] {
                let middle = corner_of(marker) - corner + CELL / 2 - 1;
                // Two dashes to a cell, and none if nothing runs that way.
                let cells = track(level, marker, way);
                for dash in (1..2 * cells + 2).filter(|_| cells > 0) {
                    let pos = middle + way * dash * CELL / 2;
                    canvas.fill(Area { pos, size: ivec2(2, 2) }, Ink::Lavender);
                }
            }
        }
    }
}

/// How many cells long the track is that leaves `marker` by `way`.
fn track(level: &Level, marker: Cell, way: IVec2) -> i32 {
    let cells = (1..=LONGEST).map(|step| marker.offset(way.x * step, way.y * step));
    let open = cells.take_while(|&cell| {
        let is_inside = level.bounds().overlaps(cell.bounds());
        is_inside && level.block(cell) != Block::Solid && level.tile(cell) != Tile::Turn
    });
    let runs_along = |cell| match level.tile(cell) {
        Tile::Lift => way.y != 0,
        Tile::Platform | Tile::Saw | Tile::Walker => way.x != 0,
        _ => false,
    };
    if open.clone().any(runs_along) { open.count() as i32 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_leaves_a_marker_only_towards_what_turns_at_it() {
        let level = Level::parse("P.+.*..#\n........\n..|.....\n########").unwrap();
        let ways = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
        assert_eq!(ways.map(|way| track(&level, Cell::new(2, 0), way)), [4, 0, 2, 0]);
    }
}
