//! The dashed track that a patrol runs on, where a turn marker ends it.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell, Grid};
use snap8::level::{Level, Tile};
use snap8::sim::{EntityKind, World};

use super::tiles::corner_of;
use crate::app::gfx::{CELL, Canvas, Color, Rect, to_pixels};

/// The most cells that a track is followed for, so that a frame costs the same on any level.
const LONGEST: i32 = 64;

/// Draws on a canvas whose corner is at the level's pixel `corner`.
pub fn draw(canvas: &mut Canvas, world: &World, corner: IVec2) {
    for entity in world.entities() {
        let axis = match entity.kind {
            EntityKind::Walker => IVec2::X,
            EntityKind::Platform | EntityKind::Saw => entity.velocity.signum().abs(),
            _ => continue,
        };
        let beyond = axis * LONGEST * CELL;
        let near = Rect { pos: corner - beyond, size: canvas.size() + 2 * beyond }.grown(2 * CELL);
        if axis.element_sum() != 1 || !near.contains(to_pixels(entity.body.centre())) {
            continue;
        }
        for ends in Cell::under(entity.body).filter_map(|cell| track(world.level(), cell, axis)) {
            let [first, last] = ends.map(|end| corner_of(end) - corner + CELL / 2 - 1);
            // Two dashes to a cell.
            for along in (0..=(last - first).dot(axis)).step_by(CELL as usize / 2) {
                // Two tones, so that it shows on any backdrop.
                let pos = first + axis * along;
                canvas.fill(Rect { pos, size: ivec2(2, 2) }, Color::Navy);
                canvas.fill(Rect { pos, size: axis + 1 }, Color::Lavender);
            }
        }
    }
}

/// The two ends of the track through `cell`, if one of them is a marker.
fn track(level: &Level, cell: Cell, axis: IVec2) -> Option<[Cell; 2]> {
    let is_marker = |cell| level.tile(cell) == Tile::Turn;
    let ends = [-axis, axis].map(|way| {
        let mut cells = (0..LONGEST).map(|step| cell.offset(way.x * step, way.y * step));
        let is_end = |&cell: &Cell| {
            let next = cell.offset(way.x, way.y);
            let is_outside = !level.bounds().overlaps(next.bounds());
            is_marker(cell) || is_outside || level.block(next) == Block::Solid
        };
        cells.find(is_end).unwrap_or(cell.offset(way.x * LONGEST, way.y * LONGEST))
    });
    ends.into_iter().any(is_marker).then_some(ends)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_joins_a_marker_to_the_other_end_of_the_patrol() {
        let level = Level::parse("P.+.*..#\n........\n########").unwrap();
        let saw = Cell::new(4, 0);
        assert_eq!(track(&level, saw, IVec2::X), Some([Cell::new(2, 0), Cell::new(6, 0)]));
        assert_eq!(track(&level, saw, IVec2::Y), None);
    }
}
