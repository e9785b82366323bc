//! The starters' picture of tiles, and which of them a cell shows.
//!
//! The first four columns are the ground's edges, with gentle ramps below. The table of tiles follows.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::level::{Level, Theme, Tile};

use super::super::tiles::TilePainter;
use super::tiles;
use crate::app::gfx::{CELL, Canvas, Color};
use snap8::image::Image;

pub const COLUMNS: i32 = 12;
const GROUND_COLUMNS: i32 = 4;
pub const SKY: &str = "#29adff";
pub const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// What a neighbour must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Beside {
    Anything,
    Ground,
    NotGround,
    Same,
}

/// One tile of the picture.
pub struct Look {
    pub id: i32,
    pub tile: Tile,
    /// In the order of [`SIDES`].
    pub beside: [Beside; 4],
}

pub fn is_ground(tile: Tile) -> bool {
    matches!(tile, Tile::Solid | Tile::Ice | Tile::RampLeft | Tile::RampRight)
}

/// Of those that fit a cell, it shows the first.
pub fn looks() -> Vec<Look> {
    use Beside::*;
    let ground = (0..16).map(|index| {
        let (x, y) = (index % GROUND_COLUMNS, index / GROUND_COLUMNS);
        let joins = [x == 1 || x == 2, x < 2, y == 1 || y == 2, y < 2];
        let beside = joins.map(|joins| if joins { Ground } else { NotGround });
        Look { id: y * COLUMNS + x, tile: Tile::Solid, beside }
    });
    let ramps = (0..4).map(|x| {
        let mut beside = [Anything; 4];
        beside[1 - x as usize % 2] = Same;
        let tile = if x < 2 { Tile::RampRight } else { Tile::RampLeft };
        Look { id: 4 * COLUMNS + x, tile, beside }
    });
    let plain = tiles().map(|tile| Look { id: id_of(tile), tile, beside: [Anything; 4] });
    ground.chain(ramps).chain(plain).collect()
}

/// The look that `tile` has by itself.
pub fn id_of(tile: Tile) -> i32 {
    let (index, across) = (tile as i32 - 1, COLUMNS - GROUND_COLUMNS);
    index / across * COLUMNS + GROUND_COLUMNS + index % across
}

pub fn corner(id: i32) -> IVec2 {
    ivec2(id % COLUMNS, id / COLUMNS) * CELL
}

/// In pixels.
pub fn size() -> IVec2 {
    ivec2(COLUMNS * CELL, looks().iter().map(|look| corner(look.id).y + CELL).max().unwrap())
}

/// Which of [`looks`] `cell` shows. Outside the level is ground.
pub fn look_at(level: &Level, cell: Cell) -> Option<usize> {
    let fits = |look: &Look, (beside, (x, y)): (Beside, (i32, i32))| {
        let is_inside = (0..level.height()).contains(&(cell.y + y));
        let other = if is_inside { level.tile(cell.offset(x, y)) } else { Tile::Solid };
        match beside {
            Beside::Anything => true,
            Beside::Same => other == look.tile,
            wanted => is_ground(other) == (wanted == Beside::Ground),
        }
    };
    looks().iter().position(|look| {
        look.tile == level.tile(cell) && look.beside.into_iter().zip(SIDES).all(|it| fits(look, it))
    })
}

pub fn picture() -> Image {
    const MIDDLE: Cell = Cell::new(2, 2);
    let mut canvas = Canvas::new(size());
    canvas.paint(canvas.area(), |_, _| Color::CLEAR);
    for look in looks() {
        let is = |wanted, side| look.beside.into_iter().zip(SIDES).any(|it| it == (wanted, side));
        // These join up with their like, so each shows its middle piece.
        let (is_column, is_row) =
            (matches!(look.tile, Tile::Ladder | Tile::Water), look.tile == Tile::OneWay);
        let tile = |cell: Cell| match (cell.x - MIDDLE.x, cell.y - MIDDLE.y) {
            side if side == (0, 0) || is(Beside::Same, side) => look.tile,
            (x, y) if (is_column && x == 0) || (is_row && y == 0) => look.tile,
            (_, 1) if look.tile.block().uphill().is_some() => Tile::Solid,
            (x, 0) if look.tile.block().uphill() == Some(x.signum()) => Tile::Solid,
            (x, y)
                if (x == 0 || is(Beside::Ground, (x, 0)))
                    && (y == 0 || is(Beside::Ground, (0, y))) =>
            {
                Tile::Solid
            }
            _ => Tile::Air,
        };
        let painter = TilePainter { tile: &tile, theme: Theme::default(), height: 5, time: 0 };
        painter.draw(&mut canvas, MIDDLE, corner(look.id));
    }
    Image { size: size(), pixels: canvas.pixels().into() }
}
