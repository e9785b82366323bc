//! What `snap8 solve` prints without `--json`: the level's grid with marks on it, and the verdict.

use std::io::{self, Write};

use snap8::collide::Cell;
use snap8::level::{Level, Tile};
use snap8::sim::{Script, World};
use snap8::solve::{Solver, Verdict};

use crate::analysis::{EasiestRoute, wording};

/// Marks air that the route goes through, or that the search reached. No tile has this glyph.
const TRAIL: char = '@';
/// Marks the press that can be the fewest ticks early or late. No tile has this glyph.
const TIGHTEST: char = '?';
/// The most coins and goals that are listed as not reached.
const MAX_LISTED: usize = 10;

/// For a finishable level: the route on the grid, and then as an input script.
pub fn write_route(
    out: &mut dyn Write,
    start: &World,
    verdict: &Verdict,
    route: &Script,
    easiest: Option<&EasiestRoute>,
) -> io::Result<()> {
    let (trail, tightest) = (trail(start, route), easiest.and_then(EasiestRoute::tightest_cell));
    write_grid(out, start.level(), tightest, |cell| trail.binary_search(&cell).is_ok())?;
    write!(out, "{}; {TRAIL} marks the route", wording::summary(verdict))?;
    if tightest.is_some() {
        write!(out, ", and {TIGHTEST} its tightest press")?;
    }
    writeln!(out, "\n{route}")?;
    easiest.map_or(Ok(()), |easiest| writeln!(out, "{}", wording::timing::sentence(easiest)))
}

/// For any other level: the cells that the search reached, and the coins and goals that it did not.
pub fn write_reach(
    out: &mut dyn Write,
    level: &Level,
    verdict: &Verdict,
    solver: &Solver,
) -> io::Result<()> {
    write_grid(out, level, None, |cell| solver.has_reached(cell))?;
    writeln!(out, "{}\n{TRAIL} marks where the search got to", wording::summary(verdict))?;
    let mut missed = solver.missed();
    for cell in missed.by_ref().take(MAX_LISTED) {
        writeln!(out, "not reached: the {} at {},{}", level.tile(cell).name(), cell.x, cell.y)?;
    }
    match missed.count() {
        0 => Ok(()),
        more => writeln!(out, "not reached: {more} more"),
    }
}

/// The cells that the player's centre goes through, sorted.
fn trail(start: &World, route: &Script) -> Vec<Cell> {
    let mut world = start.clone();
    let step = |buttons| {
        world.step(buttons);
        Cell::at(world.player().body.centre())
    };
    let mut cells: Vec<Cell> = route.buttons().map(step).collect();
    cells.sort_unstable();
    cells
}

fn write_grid(
    out: &mut dyn Write,
    level: &Level,
    tightest: Option<Cell>,
    is_on_trail: impl Fn(Cell) -> bool,
) -> io::Result<()> {
    // A press in the sky above the level is marked in the top row.
    let tightest = tightest.map(|cell| Cell::new(cell.x, cell.y.max(0)));
    let glyph = |cell| match level.tile(cell) {
        _ if tightest == Some(cell) => TIGHTEST,
        Tile::Air if is_on_trail(cell) => TRAIL,
        tile => tile.glyph(),
    };
    (0..level.height()).try_for_each(|y| {
        let row: String = (0..level.width()).map(|x| glyph(Cell::new(x, y))).collect();
        writeln!(out, "{row}")
    })
}
