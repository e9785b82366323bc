//! The Ramp tool: works out the tiles of a slope that is dragged from one cell to another.

use glam::{IVec2, ivec2};

use super::cell_rect::{CellRect, to_cell, to_vector};
use crate::collide::{Block, Cell, Ramp};
use crate::level::{Level, Tile};

/// The tiles to paint: ramps along the diagonal between two cells, solid ground from them down to
/// whatever is below, and air in place of any ground above them.
pub(super) fn slope(level: &Level, from: Cell, to: Cell) -> Vec<(Cell, Tile)> {
    let (low, high, uphill) = ends(level, from, to);
    let (width, height) = ((high.x - low.x).abs() + 1, low.y - high.y + 1);
    let ramp = if uphill > 0 { Tile::RampRight } else { Tile::RampLeft };
    let mut tiles = Vec::new();
    for along in 0..width {
        // Each row has one run of ramp cells. Runs differ by at most one cell, the longest lowest.
        let (x, surface) = (low.x + uphill * along, low.y - along * height / width);
        let at = |y| Cell::new(x, y);
        let over = (high.y..surface).map(at).filter(|&cell| is_ground(level, cell));
        let gap = (low.y + 1..level.height()).map(at);
        let gap = gap.take_while(|&cell| level.tile(cell) == Tile::Air);
        tiles.extend(over.map(|cell| (cell, Tile::Air)));
        tiles.push((at(surface), ramp));
        tiles.extend((surface + 1..=low.y).map(at).chain(gap).map(|cell| (cell, Tile::Solid)));
    }
    tiles
}

fn is_ground(level: &Level, cell: Cell) -> bool {
    CellRect::of(level).contains(cell)
        && !matches!(level.tile(cell).block(), Block::Air | Block::OneWay)
}

/// The lowest and the highest cell of the slope, and whether it rises to the right (1) or the left.
fn ends(level: &Level, from: Cell, to: Cell) -> (IVec2, IVec2, i32) {
    let whole = CellRect::of(level);
    let [mut from, mut to] =
        [from, to].map(|end| to_vector(end).clamp(IVec2::ZERO, whole.size() - 1));
    let direction = if to.x < from.x { -1 } else { 1 };
    let is_solid =
        |at: IVec2| whole.contains(to_cell(at)) && level.tile(to_cell(at)).block() == Block::Solid;
    // Pointing at a floor means the foot of the slope stands on it.
    let is_floor = |at: IVec2| at.y > 0 && is_solid(at) && !is_solid(at - IVec2::Y);
    let lifted = |at: IVec2| at - IVec2::Y * i32::from(is_floor(at));
    match from.y.cmp(&to.y) {
        std::cmp::Ordering::Greater => from = lifted(from),
        std::cmp::Ordering::Less => to = lifted(to),
        _ if is_floor(from) && is_floor(to) => (from, to) = (lifted(from), lifted(to)),
        _ => {}
    }
    // A horizontal drag rises in its own direction, unless it leads away from a ledge.
    let is_at_ledge =
        |at: IVec2, direction: i32| is_solid(at) || is_solid(at + IVec2::X * direction);
    let descends = match to.y - from.y {
        0 => is_at_ledge(from, -direction) && !is_at_ledge(to, direction),
        drop => drop > 0,
    };
    // The drag is cut short where no ramp is steep or gentle enough.
    let size = (to - from).abs() + 1;
    let size = ivec2(size.x.min(size.y * Ramp::MAX_RUN), size.y.min(size.x));
    let to = from + (size - 1) * (to - from).signum();
    if descends { (to, from, -direction) } else { (from, to, direction) }
}
