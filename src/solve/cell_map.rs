//! One value for each cell of a level, and for one row of sky above it.

use std::ops::{Index, IndexMut};

use crate::collide::Cell;
use crate::level::Level;

/// A grid of values, indexed by cell. A cell beyond an edge is clamped to that edge.
pub struct CellMap<T> {
    width: i32,
    height: i32,
    /// Row by row, from the sky down.
    values: Vec<T>,
}

impl<T: Clone + Default> CellMap<T> {
    pub fn new(level: &Level) -> CellMap<T> {
        let (width, height) = (level.width(), level.height());
        CellMap { width, height, values: vec![T::default(); (width * (height + 1)) as usize] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    /// Whether `cell` is in the level itself.
    #[inline]
    pub fn is_inside(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    #[inline]
    fn index_of(&self, cell: Cell) -> usize {
        let row = cell.y.clamp(-1, self.height - 1) + 1;
        (row * self.width + cell.x.clamp(0, self.width - 1)) as usize
    }
}

impl<T: Clone + Default> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.index_of(cell)]
    }
}

impl<T: Clone + Default> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        &mut self.values[index]
    }
}
