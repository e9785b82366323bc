//! Small pictures of tiles for the tools: a palette's buttons, and a colour for a zoomed-out view.

use glam::IVec2;
use snap8::collide::{Block, Cell};
use snap8::level::{Direction, Theme, Thing, Tile};

use super::tiles::TilePainter;
use crate::app::gfx::{CELL, Canvas, Color, Font, Rect, TOOL_CHAR};

/// An image of a tile as it looks with no neighbours.
pub fn tile_sprite(tile: Tile, theme: Theme) -> Canvas {
    let mut canvas = Canvas::new(IVec2::splat(CELL));
    canvas.fill(canvas.area(), Color::Navy);
    let alone = |cell| if cell == Cell::default() { tile } else { Tile::Air };
    // In a level one row high, the tile would be drawn as if it went on below.
    let painter = TilePainter { tile: &alone, theme, height: 2, time: 0 };
    painter.draw(&mut canvas, Cell::default(), IVec2::ZERO);
    canvas
}

/// What a thing's sprite does not show: its digit, and arrows for the direction that it starts in.
pub fn thing_label(digit: Option<char>, thing: &Thing) -> String {
    let needs_arrow =
        thing.direction.is_some() || matches!(thing.tile, Tile::Platform | Tile::Lift);
    let direction = thing.facing().filter(|_| needs_arrow && thing.path.is_empty());
    let IVec2 { x, y } = direction.map_or(IVec2::ZERO, Direction::vector);
    let arrow = |sign: i32, arrows: [char; 2]| (sign != 0).then(|| arrows[usize::from(sign > 0)]);
    [digit, arrow(y, ['↑', '↓']), arrow(x, ['←', '→'])].into_iter().flatten().collect()
}

/// A sprite scaled up to fit inside the border of a square button, with a label in its corner.
pub fn button_image(sprite: &Canvas, label: &str, size: i32, is_current: bool) -> Canvas {
    let (mut canvas, scale) = (Canvas::new(IVec2::splat(size - 2)), size / CELL);
    canvas.fill(canvas.area(), if is_current { Color::Yellow } else { Color::Navy });
    canvas.paint(canvas.area().grown(-1), |pixel, _| {
        sprite.pixels()[((pixel.y - 1) / scale * CELL + (pixel.x - 1) / scale) as usize]
    });
    canvas.fill(Rect::new(1, 1, Font::Tool.width(label) + 1, TOOL_CHAR.y - 2), Color::Black);
    canvas.write(Font::Tool, label, IVec2::X, Color::Yellow);
    canvas
}

/// The colour of a tile that is one pixel.
pub fn flat_color(tile: Tile) -> Option<Color> {
    Some(match tile {
        Tile::Air => return None,
        Tile::Start => Color::White,
        Tile::Goal | Tile::Checkpoint | Tile::Spring => Color::Green,
        Tile::Coin | Tile::Key => Color::Yellow,
        Tile::Ice | Tile::Water => Color::Blue,
        Tile::Ladder | Tile::Sign => Color::Peach,
        Tile::Turn => Color::Slate,
        Tile::Platform | Tile::Lift | Tile::Crate => Color::Silver,
        _ if tile.block() == Block::OneWay => Color::Peach,
        _ if tile.block() != Block::Air => Color::Brown,
        _ => Color::Red,
    })
}
