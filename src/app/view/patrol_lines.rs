//! Draws a dashed line behind a walker, platform or saw that goes back and forth in a straight
//! line, if a turn marker ends that line: it shows a player where the enemy or platform will turn.
//! It is drawn over an imported map's art too. For a thing that follows a path, see `paths`.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell, Grid};
use snap8::level::{Level, Tile};
use snap8::sim::{EntityKind, World};

use super::tiles::corner_of;
use crate::app::gfx::{CELL, Canvas, Color, Rect, to_pixels};

/// The most cells that a track is followed for, so that a frame costs the same on any level.
const MAX_CELLS: i32 = 64;

/// Draws the lines in view. `corner` is the level's pixel at the top left of the image.
pub fn draw(canvas: &mut Canvas, world: &World, corner: IVec2) {
    for entity in world.entities() {
        let axis = match entity.kind {
            EntityKind::Walker => IVec2::X,
            EntityKind::Platform | EntityKind::Saw => entity.velocity.signum().abs(),
            _ => continue,
        };
        // An entity that is out of view may still have a track that reaches into view.
        let beyond = axis * MAX_CELLS * CELL;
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

/// The two end cells of the track through `cell` along `axis`, if one of them is a turn marker.
/// A wall or the level's edge also ends a track.
fn track(level: &Level, cell: Cell, axis: IVec2) -> Option<[Cell; 2]> {
    let is_marker = |cell| level.tile(cell) == Tile::Turn;
    let ends = [-axis, axis].map(|direction| {
        let mut cells =
            (0..MAX_CELLS).map(|step| cell.offset(direction.x * step, direction.y * step));
        let is_end = |&cell: &Cell| {
            let next = cell.offset(direction.x, direction.y);
            let is_outside = !level.bounds().overlaps(next.bounds());
            is_marker(cell) || is_outside || level.block(next) == Block::Solid
        };
        cells.find(is_end).unwrap_or(cell.offset(direction.x * MAX_CELLS, direction.y * MAX_CELLS))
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
