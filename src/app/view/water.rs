//! Draws water for the tile painter, behind whatever else is in the cell.

use glam::IVec2;
use snap8::collide::{Block, Cell};
use snap8::level::{Tile, is_under_water};

use super::tiles::TilePainter;
use crate::app::gfx::{Canvas, art, noise};

impl TilePainter<'_> {
    /// Draws the water in `cell`, if it has any. `tile` looks up cells in the level as it was
    /// written.
    pub(super) fn draw_water(
        &self,
        canvas: &mut Canvas,
        tile: &dyn Fn(Cell) -> Tile,
        cell: Cell,
        at: IVec2,
    ) {
        if !is_under_water(tile, cell) {
            return;
        }
        let above = cell.offset(0, -1);
        let (name, frame) = if tile(above).block() == Block::Solid || is_under_water(tile, above) {
            // Each cell plays the four glint frames once in a cycle of 24, from a random offset, so
            // few cells glint at once.
            let phase = (self.time / 12).wrapping_add(noise(cell.x, cell.y)) % 24;
            ("water", if phase < 4 { phase } else { 0 })
        } else {
            ("waves", self.time / 10)
        };
        if let Some(strip) = art().themed(self.theme, name) {
            canvas.sprite(strip.frame(frame), at);
        }
    }
}
