//! Draws a dashed line along the path of each platform or saw that has a `path` setting, to show a
//! player where it will go. It is drawn over the game's art and an imported map's alike.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::level::Level;

use super::tiles::corner_of;
use crate::app::gfx::{CELL, Canvas, Color, Rect};

/// The distance from one dash to the next, in pixels.
const DASH_SPACING: i32 = CELL / 2;

/// Draws the paths in view. `corner` is the level's pixel at the top left of the image.
pub fn draw(canvas: &mut Canvas, level: &Level, corner: IVec2) {
    for (cell, thing) in level.placed_things().filter(|(_, thing)| !thing.path.is_empty()) {
        // A platform of several cells has one path, which is drawn for its leftmost cell.
        if level.glyph(cell.offset(-1, 0)) == level.glyph(cell)
            && level.columns_of_thing(cell).len() > 1
        {
            continue;
        }
        let width_in_cells = level.columns_of_thing(cell).len() as i32;
        let middle = ivec2(width_in_cells, 1) * CELL / 2 - 1;
        let on_canvas = |cell: Cell| corner_of(cell) + middle - corner;
        for segment in thing.corners(cell).windows(2) {
            let (from, to) = (on_canvas(segment[0]), on_canvas(segment[1]));
            // Only the dashes on the canvas, however long the segment is.
            let (first, last) = (from.min(to), from.max(to).min(canvas.size()));
            let first = first - first.min(IVec2::ZERO) / DASH_SPACING * DASH_SPACING;
            if first.cmpgt(last).any() {
                continue;
            }
            for y in (first.y..=last.y).step_by(DASH_SPACING as usize) {
                for x in (first.x..=last.x).step_by(DASH_SPACING as usize) {
                    // Light over dark, so that one of the two shows on any backdrop.
                    canvas.fill(Rect::new(x, y, 2, 1), Color::Silver);
                    canvas.fill(Rect::new(x, y + 1, 2, 1), Color::Navy);
                }
            }
        }
    }
}
