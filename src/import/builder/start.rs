//! Chooses the cell in which the player starts: the one that `--start` gives, or else the one that
//! the map marks, or else a place with ground and room to move.

use std::cmp::Reverse;

use super::LevelBuilder;
use crate::collide::{Block, Cell};
use crate::import::Result;
use crate::level::{TextError, Tile, Touch};

/// The start, and the summary's words for how it was found. `solid` describes what was taken as
/// solid, for the error when no cell is free.
pub(super) fn choose(
    builder: &LevelBuilder,
    requested: Option<Cell>,
    solid: &str,
) -> Result<(Cell, &'static str)> {
    if let Some(cell) = requested {
        return check_requested(builder, cell).map(|()| (cell, "as asked"));
    }
    match builder.marked_start.and_then(|(marked, _)| Some((marked, free_above(builder, marked)?)))
    {
        Some((marked, cell)) if cell == marked => Ok((cell, "marked")),
        Some((_, cell)) => Ok((cell, "just above its mark")),
        None => pick_automatically(builder, solid),
    }
}

fn pick_automatically(builder: &LevelBuilder, solid: &str) -> Result<(Cell, &'static str)> {
    match best_free_cell(builder) {
        Some(cell) if is_on_ground(builder, cell) => Ok((cell, "picked")),
        Some(cell) => Ok((cell, "in mid-air: no free cell has ground under it")),
        None => {
            let message = format!("with {solid} solid, there is no free cell to start in");
            Err(TextError::new(message, "use `--solid` to make less solid, or another `--region`"))
        }
    }
}

fn check_requested(builder: &LevelBuilder, cell: Cell) -> Result<()> {
    let problem = match builder.tile(cell) {
        None => format!("outside the cells {} (X,Y,W,H)", builder.region),
        Some(tile) if is_wall(tile) => "inside a solid".into(),
        Some(_) => return Ok(()),
    };
    let example =
        best_free_cell(builder).map(|free| format!(", such as `--start {},{}`", free.x, free.y));
    let help = format!("give a free cell as the map numbers it{}", example.unwrap_or_default());
    Err(TextError::new(format!("the start {},{} is {problem}", cell.x, cell.y), help))
}

/// `cell` or the nearest free one above it. A map's start object is often put on the ground's
/// upper edge, which belongs to the solid cell below.
fn free_above(builder: &LevelBuilder, cell: Cell) -> Option<Cell> {
    let mut column = (builder.region.top..=cell.y).rev().map(|y| Cell::new(cell.x, y));
    column.find(|&cell| matches!(builder.tile(cell), Some(Tile::Air | Tile::Water | Tile::Ladder)))
}

/// The leftmost good place to stand, in the connected space that has the most floor.
fn best_free_cell(builder: &LevelBuilder) -> Option<Cell> {
    let floors = floor_space(builder);
    let free = builder.region.cells().zip(floors).filter(|&(cell, _)| is_air(builder, cell));
    let score =
        |&(cell, floor): &(Cell, u32)| (suitability(builder, cell), floor, Reverse(cell.x), cell.y);
    free.max_by_key(score).map(|(cell, _)| cell)
}

/// How good a start `cell` is. The tests are in order of importance, so a greater array is better.
fn suitability(builder: &LevelBuilder, cell: Cell) -> [bool; 4] {
    let sides = [-1, 1].map(|step| cell.offset(step, 0));
    let can_jump = is_passable(builder, cell.offset(0, -1));
    let can_step = sides.iter().any(|&side| is_passable(builder, side));
    let can_walk =
        sides.iter().any(|&side| is_passable(builder, side) && is_on_ground(builder, side));
    [is_on_ground(builder, cell), can_step || can_jump, can_walk, can_jump]
}

/// For each cell, how much floor there is in the connected space that holds it.
/// Floor under a roof counts double, so that a closed room beats the top of its own roof.
/// A space with something to go for counts three times, so that it beats a hollow in the ground.
fn floor_space(builder: &LevelBuilder) -> Vec<u32> {
    let region = builder.region;
    let is_roof = |cell| builder.tile(cell).is_some_and(is_wall);
    let highest_roof = |x| (region.top..region.bottom).find(|&y| is_roof(Cell::new(x, y)));
    let roofs: Vec<_> = (region.left..region.right).map(highest_roof).collect();
    let floor_value = |&cell: &Cell| {
        let is_roofed = roofs[(cell.x - region.left) as usize].is_some_and(|y| y < cell.y);
        u32::from(is_on_ground(builder, cell)) * (1 + u32::from(is_roofed))
    };
    let mut seen: Vec<bool> = region.cells().map(is_roof).collect();
    let mut floors = vec![0; seen.len()];
    for cell in region.cells() {
        let space = flood_fill(builder, cell, &mut seen);
        let weight = if space.iter().any(|&cell| is_prize(builder, cell)) { 3 } else { 1 };
        let floor = weight * space.iter().map(floor_value).sum::<u32>();
        space.iter().filter_map(|&cell| region.index_of(cell)).for_each(|at| floors[at] = floor);
    }
    floors
}

/// The cells connected to `from` that are not yet `seen`. It marks them as seen.
fn flood_fill(builder: &LevelBuilder, from: Cell, seen: &mut [bool]) -> Vec<Cell> {
    let mut is_new = |&cell: &Cell| {
        builder.region.index_of(cell).is_some_and(|at| !std::mem::replace(&mut seen[at], true))
    };
    let mut space: Vec<Cell> = Some(from).into_iter().filter(&mut is_new).collect();
    let mut done = 0;
    while let Some(&cell) = space.get(done) {
        let around = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| cell.offset(x, y));
        space.extend(around.into_iter().filter(&mut is_new));
        done += 1;
    }
    space
}

fn is_wall(tile: Tile) -> bool {
    tile.block() == Block::Solid
}

fn is_prize(builder: &LevelBuilder, cell: Cell) -> bool {
    matches!(builder.tile(cell), Some(Tile::Goal | Tile::Coin | Tile::Key | Tile::Checkpoint))
}

fn is_air(builder: &LevelBuilder, cell: Cell) -> bool {
    builder.tile(cell) == Some(Tile::Air)
}

/// Whether the player can go into `cell` and live.
fn is_passable(builder: &LevelBuilder, cell: Cell) -> bool {
    builder.tile(cell).is_some_and(|tile| !is_wall(tile) && tile.attributes().touch != Touch::Kill)
}

fn is_on_ground(builder: &LevelBuilder, cell: Cell) -> bool {
    builder
        .tile(cell.offset(0, 1))
        .is_some_and(|below| matches!(below.block(), Block::Solid | Block::OneWay))
}
