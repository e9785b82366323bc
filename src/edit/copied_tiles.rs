//! [`CopiedTiles`]: the contents of the editor's clipboard, which can be pasted into any level.

use std::collections::BTreeMap;

use glam::IVec2;

use super::cell_rect::{CellRect, to_cell, to_vector};
use crate::collide::Cell;
use crate::level::{Level, Thing, Tile};

const AIR: char = Tile::Air.glyph();

/// A rectangle of tiles and *things*, which are tiles with settings of their own, written as
/// digits. It never holds the player's start, because a level has only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CopiedTiles {
    size: IVec2,
    /// Row by row.
    glyphs: Vec<char>,
    /// The thing that each digit in `glyphs` stands for.
    things: BTreeMap<char, Thing>,
}

impl CopiedTiles {
    /// Copies `area` of `level`. `None` if the area is wholly outside the level.
    pub fn copy(level: &Level, area: CellRect) -> Option<CopiedTiles> {
        let area = area.overlap(CellRect::of(level))?;
        let glyph = |cell| if cell == level.start() { AIR } else { level.glyph(cell) };
        let placed = level.placed_things().filter(|&(cell, _)| area.contains(cell));
        let things: BTreeMap<_, _> = placed.map(|(cell, thing)| (glyph(cell), thing)).collect();
        let things = things.into_iter().map(|(digit, thing)| (digit, thing.clone())).collect();
        Some(CopiedTiles { size: area.size(), glyphs: area.cells().map(glyph).collect(), things })
    }

    /// Cells across and down.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The area that it covers with its top-left cell at `at`.
    pub fn area_at(&self, at: Cell) -> CellRect {
        CellRect::between(at, to_cell(to_vector(at) + self.size - 1))
    }

    /// The tile in `cell`, counted from the top-left one. `None` for air, which is not pasted.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let tile = self.thing(cell).map(|thing| thing.tile);
        tile.or(Tile::from_glyph(self.glyph(cell)?)).filter(|&tile| tile != Tile::Air)
    }

    fn thing(&self, cell: Cell) -> Option<&Thing> {
        self.things.get(&self.glyph(cell)?)
    }

    fn glyph(&self, cell: Cell) -> Option<char> {
        let is_inside = self.area_at(Cell::default()).contains(cell);
        is_inside.then(|| self.glyphs[(cell.y * self.size.x + cell.x) as usize])
    }

    /// What pasting with the top-left cell at `at` writes: each cell that is not air, its glyph,
    /// and its thing if the glyph is a digit.
    pub(super) fn glyphs_at(&self, at: Cell) -> impl Iterator<Item = (Cell, char, Option<&Thing>)> {
        let placed = self.area_at(at).cells().zip(self.glyphs.iter().copied());
        placed
            .filter(|pair| pair.1 != AIR)
            .map(|(cell, glyph)| (cell, glyph, self.things.get(&glyph)))
    }

    /// Its mirror image, left to right. Spikes, turrets and things turn round.
    #[must_use]
    pub fn mirrored(&self) -> CopiedTiles {
        let mirror = |&glyph| Tile::from_glyph(glyph).map_or(glyph, |tile| tile.mirrored().glyph());
        let rows = self.glyphs.chunks(self.size.x as usize);
        CopiedTiles {
            size: self.size,
            glyphs: rows.flat_map(|row| row.iter().rev()).map(mirror).collect(),
            things: self.things.iter().map(|(&digit, thing)| (digit, thing.mirrored())).collect(),
        }
    }
}
