//! [`Clip`]: tiles that have been copied, to paste into any level.

use glam::IVec2;

use super::Area;
use super::area::{cell, vector};
use crate::collide::Cell;
use crate::level::{Level, Tile};

/// A rectangle of tiles. It never holds a start, because a level has only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    size: IVec2,
    /// Row by row.
    tiles: Vec<Tile>,
}

impl Clip {
    /// What `level` has in `area`. `None` if the area is outside it.
    pub fn copy(level: &Level, area: Area) -> Option<Clip> {
        let area = area.overlap(Area::of(level))?;
        let tile = |cell| if cell == level.start() { Tile::Air } else { level.tile(cell) };
        Some(Clip { size: area.size(), tiles: area.cells().map(tile).collect() })
    }

    /// Cells across and down.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The area that it covers with its top-left cell at `at`.
    pub fn area_at(&self, at: Cell) -> Area {
        Area::between(at, cell(vector(at) + self.size - 1))
    }

    /// What it puts in `cell`, counted from its top-left one. Air puts nothing.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let is_inside = self.area_at(Cell::default()).contains(cell);
        let tile = is_inside.then(|| self.tiles[(cell.y * self.size.x + cell.x) as usize]);
        tile.filter(|&tile| tile != Tile::Air)
    }

    /// Every tile but air, and where it goes with the top-left cell at `at`.
    pub(super) fn tiles_at(&self, at: Cell) -> impl Iterator<Item = (Cell, Tile)> {
        let placed = self.area_at(at).cells().zip(self.tiles.iter().copied());
        placed.filter(|&(_, tile)| tile != Tile::Air)
    }

    /// Its mirror image, left to right. Spikes and turrets turn round.
    #[must_use]
    pub fn mirrored(&self) -> Clip {
        let rows = self.tiles.chunks(self.size.x as usize);
        Clip {
            size: self.size,
            tiles: rows.flat_map(|row| row.iter().rev()).map(|tile| tile.mirrored()).collect(),
        }
    }
}
