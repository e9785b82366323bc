//! How water looks. It lies behind whatever stands in it.

use glam::IVec2;
use snap8::collide::{Block, Cell};
use snap8::level::{Tile, is_under_water};

use super::tiles::TilePainter;
use crate::app::gfx::{Canvas, art, noise};

impl TilePainter<'_> {
    /// Draws the water in `cell`, if it has any. `tile` gives the cells as the level has them.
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
        let (block, frame) = if tile(above).block() == Block::Solid || is_under_water(tile, above) {
            // Few cells glint at once: the strip's frames are a small part of each cell's round.
            let beat = (self.time / 12).wrapping_add(noise(cell.x, cell.y)) % 24;
            ("water", if beat < 4 { beat } else { 0 })
        } else {
            ("waves", self.time / 10)
        };
        if let Some(strip) = art().themed(self.theme, block) {
            canvas.sprite(strip.frame(frame), at);
        }
    }
}
