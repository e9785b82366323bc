//! In-place changes to a [`Level`], for the editor. They check nothing, so that one edit can be
//! made of several. The caller ends with [`Level::validate`], and undoes them if that fails.
//!
//! A *digit* is a grid character that the header defines, as in `1: walker, speed 1.5`.

use std::mem;
use std::ops::Range;

use glam::IVec2;

use super::{GridComments, HeaderKey, HeaderLine, Key, Level, Settings, TextError, Tile};
use crate::collide::Cell;

/// Everything in a level but its tiles: the header and the comments.
#[derive(Clone, Debug)]
pub(crate) struct HeaderAndComments {
    settings: Settings,
    header: Vec<HeaderLine>,
    grid_comments: GridComments,
}

impl Level {
    /// The value of a header key as it would be written, whether or not the header has the key.
    /// That of a digit is empty if it stands for nothing.
    pub fn get(&self, key: &str) -> Result<String, TextError> {
        Ok(HeaderKey::named(key)?.write(&self.settings))
    }

    /// The keys that decide how it plays and do not have their defaults.
    pub(crate) fn changed_keys(&self) -> impl Iterator<Item = Key> {
        Key::tuning().filter(|key| key.write(&self.settings) != key.default_value())
    }

    /// Fills a range of cells, counted row by row, with a tile's glyph or a defined digit.
    pub(crate) fn fill(&mut self, cells: Range<usize>, glyph: char) {
        let Some((tile, digit)) = self.settings.resolve(glyph) else { return };
        for index in cells.start as i32..cells.end as i32 {
            let cell = Cell::new(index % self.width, index / self.width);
            match digit {
                Some(digit) => self.digits.insert(cell, digit),
                None => self.digits.remove(&cell),
            };
        }
        self.tiles[cells].fill(tile);
    }

    pub(crate) fn header_and_comments(&self) -> HeaderAndComments {
        let Level { settings, header, grid_comments, .. } = self;
        HeaderAndComments {
            settings: settings.clone(),
            header: header.clone(),
            grid_comments: grid_comments.clone(),
        }
    }

    pub(crate) fn swap_header_and_comments(&mut self, other: &mut HeaderAndComments) {
        mem::swap(&mut self.settings, &mut other.settings);
        mem::swap(&mut self.header, &mut other.header);
        mem::swap(&mut self.grid_comments, &mut other.grid_comments);
        self.refresh_digits();
    }

    /// Makes the grid `size` cells, with what was at `corner` as its top-left cell. New cells are
    /// air. No comment is lost: each keeps to its row or the nearest one, and those below the last
    /// row stay last.
    pub(crate) fn reframe(&mut self, corner: IVec2, size: IVec2) {
        let rows = (0..size.y).flat_map(|y| (0..size.x).map(move |x| Cell::new(x, y)));
        let old = rows.map(|cell| cell.offset(corner.x, corner.y));
        let is_inside = |cell: Cell| (0..self.width).contains(&cell.x);
        self.tiles =
            old.map(|cell| if is_inside(cell) { self.tile(cell) } else { Tile::Air }).collect();
        let moved =
            self.digits.iter().map(|(cell, &digit)| (cell.offset(-corner.x, -corner.y), digit));
        self.digits = moved
            .filter(|(cell, _)| (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y))
            .collect();
        let mut previous = None;
        // `beside` says that a comment is on its row's line, and not on a line of its own below it.
        self.grid_comments.relocate(|old, beside| {
            let is_footer = !beside && old == self.height - 1;
            let moved = if is_footer { size.y - 1 } else { old - corner.y };
            let row = moved.clamp(0, size.y - 1);
            let is_first_of_row = previous.replace(row) != Some(row);
            (row, beside && row == moved && is_first_of_row)
        });
        (self.width, self.height) = size.into();
    }
}
