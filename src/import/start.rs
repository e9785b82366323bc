//! Where the player starts: where the user says, where the map says, or somewhere with room.

use std::cmp::Reverse;

use super::canvas::Canvas;
use super::{Result, Start};
use crate::collide::{Block, Cell};
use crate::level::{TextError, Tile, Touch};

/// The start, and how it was found. `solid` says what was taken as solid.
pub(super) fn choose(
    canvas: &Canvas,
    asked: Option<Start>,
    solid: &str,
) -> Result<(Cell, &'static str)> {
    if let Some(Start(cell)) = asked {
        return check(canvas, cell).map(|()| (cell, "as asked"));
    }
    match canvas.marked.and_then(|(marked, _)| Some((marked, free_above(canvas, marked)?))) {
        Some((marked, cell)) if cell == marked => Ok((cell, "marked")),
        Some((_, cell)) => Ok((cell, "just above its mark")),
        None => pick(canvas, solid),
    }
}

fn pick(canvas: &Canvas, solid: &str) -> Result<(Cell, &'static str)> {
    match roomiest(canvas) {
        Some(cell) if is_on_ground(canvas, cell) => Ok((cell, "picked; `--start X,Y` moves it")),
        Some(cell) => Ok((cell, "in mid-air: no free cell has ground under it")),
        None => {
            let message = format!("with {solid} solid, there is no free cell to start in");
            Err(TextError::new(message, "use `--solid` to make less solid, or another `--region`"))
        }
    }
}

fn check(canvas: &Canvas, cell: Cell) -> Result<()> {
    let fault = match canvas.tile(cell) {
        None => format!("outside the cells {} (X,Y,W,H)", canvas.window),
        Some(tile) if is_wall(tile) => "inside a solid".into(),
        Some(_) => return Ok(()),
    };
    let example = roomiest(canvas).map(|free| format!(", such as `--start {},{}`", free.x, free.y));
    let help = format!("give a free cell as the map numbers it{}", example.unwrap_or_default());
    Err(TextError::new(format!("the start {},{} is {fault}", cell.x, cell.y), help))
}

/// `cell` or the nearest free one above it. Marks are often put on the ground's upper edge.
fn free_above(canvas: &Canvas, cell: Cell) -> Option<Cell> {
    let mut column = (canvas.window.top..=cell.y).rev().map(|y| Cell::new(cell.x, y));
    column.find(|&cell| matches!(canvas.tile(cell), Some(Tile::Air | Tile::Water | Tile::Ladder)))
}

/// The leftmost good place to stand, in the space that has the most of them.
fn roomiest(canvas: &Canvas) -> Option<Cell> {
    let floors = floor_space(canvas);
    let free = canvas.window.cells().zip(floors).filter(|&(cell, _)| is_air(canvas, cell));
    let merit =
        |&(cell, floor): &(Cell, u32)| (comfort(canvas, cell), floor, Reverse(cell.x), cell.y);
    free.max_by_key(merit).map(|(cell, _)| cell)
}

/// How good a start `cell` is. The tests are in order of importance, so arrays compare.
fn comfort(canvas: &Canvas, cell: Cell) -> [bool; 4] {
    let sides = [-1, 1].map(|step| cell.offset(step, 0));
    let can_jump = is_open(canvas, cell.offset(0, -1));
    let can_step = sides.iter().any(|&side| is_open(canvas, side));
    let can_walk = sides.iter().any(|&side| is_open(canvas, side) && is_on_ground(canvas, side));
    [is_on_ground(canvas, cell), can_step || can_jump, can_walk, can_jump]
}

/// For each cell, how much floor there is in the connected space that holds it.
/// Floor under a roof counts double, so that a closed room beats the top of its own roof.
fn floor_space(canvas: &Canvas) -> Vec<u32> {
    let window = canvas.window;
    let is_roof = |cell| canvas.tile(cell).is_some_and(is_wall);
    let highest_roof = |x| (window.top..window.bottom).find(|&y| is_roof(Cell::new(x, y)));
    let roofs: Vec<_> = (window.left..window.right).map(highest_roof).collect();
    let worth = |&cell: &Cell| {
        let is_roofed = roofs[(cell.x - window.left) as usize].is_some_and(|y| y < cell.y);
        u32::from(is_on_ground(canvas, cell)) * (1 + u32::from(is_roofed))
    };
    let mut seen: Vec<bool> = window.cells().map(is_roof).collect();
    let mut floors = vec![0; seen.len()];
    for cell in window.cells() {
        let space = flood(canvas, cell, &mut seen);
        let floor = space.iter().map(worth).sum();
        space.iter().filter_map(|&cell| window.index_of(cell)).for_each(|at| floors[at] = floor);
    }
    floors
}

/// The cells joined to `from` that have not been `seen`, which they then are.
fn flood(canvas: &Canvas, from: Cell, seen: &mut [bool]) -> Vec<Cell> {
    let mut is_new = |&cell: &Cell| {
        canvas.window.index_of(cell).is_some_and(|at| !std::mem::replace(&mut seen[at], true))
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

fn is_air(canvas: &Canvas, cell: Cell) -> bool {
    canvas.tile(cell) == Some(Tile::Air)
}

/// Whether the player can go into `cell` and live.
fn is_open(canvas: &Canvas, cell: Cell) -> bool {
    canvas.tile(cell).is_some_and(|tile| !is_wall(tile) && tile.attributes().touch != Touch::Kill)
}

fn is_on_ground(canvas: &Canvas, cell: Cell) -> bool {
    canvas
        .tile(cell.offset(0, 1))
        .is_some_and(|below| matches!(below.block(), Block::Solid | Block::OneWay))
}
