//! The tileset image of the starter projects for Tiled and LDtk, and the auto-tiling rules that
//! pick a cell's variant from its neighbours.
//!
//! The first four columns have the 16 variants of ground, with gentle ramps below. The other
//! columns have one variant for each tile.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::level::{Level, Theme, Tile};

use super::tiles;
use crate::app::gfx::{CELL, Canvas, Color};
use crate::app::view::tiles::TilePainter;
use snap8::image::Image;

pub const COLUMNS: i32 = 12;
const GROUND_COLUMNS: i32 = 4;
pub const SKY: &str = "#29adff";
pub const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// What a neighbour must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Neighbor {
    Anything,
    Ground,
    NotGround,
    Same,
}

/// One 8x8 tile of the tileset, and the neighbours with which it is used.
pub struct Variant {
    /// Its index in the tileset, row by row.
    pub id: i32,
    pub tile: Tile,
    /// In the order of [`SIDES`].
    pub neighbors: [Neighbor; 4],
}

pub fn is_ground(tile: Tile) -> bool {
    matches!(tile, Tile::Solid | Tile::Ice | Tile::RampLeft | Tile::RampRight)
}

/// Every variant, in order of priority: a cell shows the first that fits it.
pub fn variants() -> Vec<Variant> {
    use Neighbor::*;
    let ground = (0..16).map(|index| {
        let (x, y) = (index % GROUND_COLUMNS, index / GROUND_COLUMNS);
        let joins = [x == 1 || x == 2, x < 2, y == 1 || y == 2, y < 2];
        let neighbors = joins.map(|joins| if joins { Ground } else { NotGround });
        Variant { id: y * COLUMNS + x, tile: Tile::Solid, neighbors }
    });
    let ramps = (0..4).map(|x| {
        let mut neighbors = [Anything; 4];
        neighbors[1 - x as usize % 2] = Same;
        let tile = if x < 2 { Tile::RampRight } else { Tile::RampLeft };
        Variant { id: 4 * COLUMNS + x, tile, neighbors }
    });
    let plain = tiles().map(|tile| Variant { id: id_of(tile), tile, neighbors: [Anything; 4] });
    ground.chain(ramps).chain(plain).collect()
}

/// The id of the variant that `tile` has when its neighbours do not matter.
pub fn id_of(tile: Tile) -> i32 {
    // Air, which is tile 0, has no variant.
    let (index, across) = (tile as i32 - 1, COLUMNS - GROUND_COLUMNS);
    index / across * COLUMNS + GROUND_COLUMNS + index % across
}

/// The top left pixel of a variant in the image.
pub fn corner(id: i32) -> IVec2 {
    ivec2(id % COLUMNS, id / COLUMNS) * CELL
}

/// The image's size in pixels.
pub fn size() -> IVec2 {
    ivec2(
        COLUMNS * CELL,
        variants().iter().map(|variant| corner(variant.id).y + CELL).max().unwrap(),
    )
}

/// The index in [`variants`] of the variant that `cell` shows. Above and below the level is ground.
pub fn variant_at(level: &Level, cell: Cell) -> Option<usize> {
    let fits = |variant: &Variant, (neighbor, (x, y)): (Neighbor, (i32, i32))| {
        let is_inside = (0..level.height()).contains(&(cell.y + y));
        let other = if is_inside { level.tile(cell.offset(x, y)) } else { Tile::Solid };
        match neighbor {
            Neighbor::Anything => true,
            Neighbor::Same => other == variant.tile,
            wanted => is_ground(other) == (wanted == Neighbor::Ground),
        }
    };
    variants().iter().position(|variant| {
        variant.tile == level.tile(cell)
            && variant.neighbors.into_iter().zip(SIDES).all(|it| fits(variant, it))
    })
}

/// Draws each variant with the game's own tile painter, among neighbours that bring it out.
pub fn image() -> Image {
    const MIDDLE: Cell = Cell::new(2, 2);
    let mut canvas = Canvas::new(size());
    canvas.paint(canvas.area(), |_, _| Color::CLEAR);
    for variant in variants() {
        let is =
            |wanted, side| variant.neighbors.into_iter().zip(SIDES).any(|it| it == (wanted, side));
        // These connect to neighbours of the same kind, so the tileset shows their middle piece.
        let (is_column, is_row) =
            (matches!(variant.tile, Tile::Ladder | Tile::Water), variant.tile == Tile::OneWay);
        let tile = |cell: Cell| match (cell.x - MIDDLE.x, cell.y - MIDDLE.y) {
            side if side == (0, 0) || is(Neighbor::Same, side) => variant.tile,
            (x, y) if (is_column && x == 0) || (is_row && y == 0) => variant.tile,
            (_, 1) if variant.tile.block().uphill().is_some() => Tile::Solid,
            (x, 0) if variant.tile.block().uphill() == Some(x.signum()) => Tile::Solid,
            (x, y)
                if (x == 0 || is(Neighbor::Ground, (x, 0)))
                    && (y == 0 || is(Neighbor::Ground, (0, y))) =>
            {
                Tile::Solid
            }
            _ => Tile::Air,
        };
        let painter = TilePainter { tile: &tile, theme: Theme::default(), height: 5, time: 0 };
        painter.draw(&mut canvas, MIDDLE, corner(variant.id));
    }
    Image { size: size(), pixels: canvas.pixels().into() }
}
