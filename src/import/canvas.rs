//! The grid that a reader draws on, and how it becomes a level.
//!
//! Cells are numbered as the map numbers them. What is drawn outside the window is dropped. Where
//! two things share a cell the stronger stays, so the order of a map's layers does not matter.

use std::collections::BTreeSet;

use super::outline::Outline;
use super::wording::{counted, list, over_limit};
use super::{Imported, Options, Region, Result, start};
use crate::collide::Cell;
use crate::level::{Level, MAX_SIDE, TextError, Tile, printable};

/// What can be drawn, from the weakest to the strongest.
const STRENGTH: [Tile; 6] =
    [Tile::Air, Tile::Coin, Tile::SpikesUp, Tile::OneWay, Tile::Goal, Tile::Solid];
/// The most cells and edges that a map's shapes may cost: the largest level, 32 times over.
const MAX_WORK: usize = 32 << 20;

pub(super) struct Canvas {
    pub window: Region,
    /// Row by row.
    tiles: Vec<Tile>,
    /// The first start that the map marks in the window.
    pub marked: Option<Cell>,
    left_out: BTreeSet<String>,
    work: usize,
}

impl Canvas {
    /// Air, over the part of the `whole` map that `region` picks.
    pub fn new(whole: Region, region: Option<Region>) -> Result<Canvas> {
        let window = region.unwrap_or(whole);
        if whole.union(window) != whole {
            let message = format!("the region {window} reaches outside the map");
            return Err(TextError::new(message, format!("keep `--region` within {whole}")));
        }
        if window.width().max(window.height()) > MAX_SIDE {
            let size = format!("{} x {}", window.width(), window.height());
            let message = format!("the map is {size} cells: the limit is {MAX_SIDE} x {MAX_SIDE}");
            let help = format!("pick a part of {whole} with `--region X,Y,W,H`");
            return Err(TextError::new(message, help));
        }
        let tiles = vec![Tile::Air; (window.width() * window.height()) as usize];
        Ok(Canvas { window, tiles, marked: None, left_out: BTreeSet::new(), work: 0 })
    }

    /// What `cell` holds, if it is in the window.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.window.index_of(cell).map(|index| self.tiles[index])
    }

    pub fn put(&mut self, cell: Cell, tile: Tile) {
        let Some(index) = self.window.index_of(cell) else { return };
        let strength = |tile| STRENGTH.iter().position(|&other| other == tile);
        if tile == Tile::Start {
            self.marked.get_or_insert(cell);
        } else if strength(tile) > strength(self.tiles[index]) {
            self.tiles[index] = tile;
        }
    }

    /// Draws an object. A start or a coin is one cell, whatever its size.
    pub fn draw(&mut self, outline: &Outline, tile: Tile) -> Result<()> {
        match tile {
            Tile::Air => {}
            Tile::Start => self.put(outline.feet(), tile),
            Tile::Coin => self.put(outline.middle(), tile),
            _ if !outline.has_area() => self.fill(outline.bounds(), tile)?,
            _ => {
                let Some(seen) = outline.bounds().overlap(self.window) else { return Ok(()) };
                for y in seen.top..seen.bottom {
                    self.spend(outline.0.len())?;
                    outline.runs(y).into_iter().try_for_each(|run| self.fill(run, tile))?;
                }
            }
        }
        Ok(())
    }

    pub fn fill(&mut self, area: Region, tile: Tile) -> Result<()> {
        let Some(area) = area.overlap(self.window) else { return Ok(()) };
        area.cells().for_each(|cell| self.put(cell, tile));
        self.spend((area.width() * area.height()) as usize)
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(over_limit("the map's shapes cover its cells too many times over"));
        }
        Ok(())
    }

    /// Notes for the summary that `what` is not in the level.
    pub fn leave_out(&mut self, what: String) {
        self.left_out.insert(what);
    }

    pub fn count(&self, wanted: Tile) -> usize {
        self.tiles.iter().filter(|&&tile| tile == wanted).count()
    }

    /// Places the start and makes the level. `solid` says what was taken as solid.
    pub fn finish(mut self, solid: &str, options: &Options) -> Result<Imported> {
        let (start, how) = start::choose(&self, options.start, solid)?;
        let summary = self.summary(solid, &format!("{},{} ({how})", start.x, start.y));
        let turned = |(cell, &tile)| match tile {
            _ if cell == start => Tile::Start,
            Tile::SpikesUp => self.spikes_at(cell),
            _ => tile,
        };
        self.tiles = self.window.cells().zip(&self.tiles).map(turned).collect();
        let level = Level::from_tiles(self.window.width(), self.window.height(), self.tiles)?;
        Ok(Imported { level, summary, levels: Vec::new(), index: 0, art: None })
    }

    /// Spikes that face away from what they are fixed to.
    fn spikes_at(&self, cell: Cell) -> Tile {
        let beside = |x, y| self.tile(cell.offset(x, y));
        let (solid, air) = (Some(Tile::Solid), Some(Tile::Air));
        match (beside(0, 1), beside(0, -1), beside(-1, 0), beside(1, 0)) {
            (None | Some(Tile::Solid | Tile::OneWay), ..) => Tile::SpikesUp,
            (_, above, ..) if above == solid => Tile::SpikesDown,
            (.., left, right) if (left, right) == (solid, air) => Tile::SpikesRight,
            (.., left, right) if (left, right) == (air, solid) => Tile::SpikesLeft,
            _ => Tile::SpikesUp,
        }
    }

    fn summary(&self, solid: &str, start: &str) -> String {
        let cells = counted(self.count(Tile::Solid), "cell");
        let mut line = format!("solid: {solid} ({cells}); start: {start}");
        let others = [
            (Tile::OneWay, "one-way cell"),
            (Tile::SpikesUp, "spike"),
            (Tile::Coin, "coin"),
            (Tile::Goal, "goal cell"),
        ];
        let others = others.map(|(tile, name)| (self.count(tile), name));
        if others.iter().any(|&(count, _)| count > 0) {
            let found = others.iter().filter(|&&(count, _)| count > 0);
            line += &format!("; also: {}", list(found.map(|&(count, name)| counted(count, name))));
        }
        if !self.left_out.is_empty() {
            line += &format!("; left out: {}", list(&self.left_out));
        }
        printable(&line)
    }
}
