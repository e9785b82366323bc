//! The picture of the editor, from the back to the front: the tiles, the marks on them, the bars.

use glam::IVec2;
use snap8::collide::{Block, Cell};
use snap8::edit;
use snap8::level::{Theme, Tile};

use super::Editor;
use super::pointer::Tool;
use crate::app::gfx::{CELL, Canvas, Color, Pen, Rect, Viewport, window_pen};
use crate::app::view::tiles::{TilePainter, corner_of};

/// The most pixels of sprites that are drawn in a frame. Beyond that, a cell is one colour.
const MOST_PIXELS: i32 = 1 << 20;

/// A picture of a tile with nothing round it.
pub fn swatch(tile: Tile, theme: Theme) -> Canvas {
    let mut canvas = Canvas::new(IVec2::splat(CELL));
    canvas.fill(canvas.area(), Color::Navy);
    let alone = |cell| if cell == Cell::default() { tile } else { Tile::Air };
    let painter = TilePainter { tile: &alone, theme, height: 2, time: 0 };
    painter.draw(&mut canvas, Cell::default(), IVec2::ZERO);
    canvas
}

/// The colour of a tile from far away.
fn far_color(tile: Tile) -> Option<Color> {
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

impl Editor {
    pub(super) fn draw_all(&self) {
        let (pen, ui_space) = (Pen { clip: self.layout.view() }, self.layout.ui_space());
        self.show_tiles(pen);
        self.draw_marks(pen);
        let pointer = self.drag().is_none().then_some(self.mouse.as_vec2());
        for bar in self.bars().iter().chain([&self.tip_panel()]) {
            ui_space.show(bar, pointer.filter(|_| self.question().is_none()));
        }
        if let Some(question) = self.question_panel() {
            window_pen().fill(window_pen().clip, Color::Black.faded(0.6));
            ui_space.show(&question, pointer);
        }
    }

    /// The cell in which a click would do something to the tiles.
    fn aim(&self) -> Option<Cell> {
        self.cursor().filter(|_| self.drag().is_none() && self.grip().is_none())
    }

    fn show_tiles(&self, pen: Pen) {
        let (zoom, whole) = (self.camera.zoom, edit::CellRect::of(self.draft.level()));
        let Some(seen) = self.camera.cells_in(pen.clip).overlap(whole) else { return };
        let has_sprites = zoom % CELL == 0 && (seen.size() * CELL).element_product() <= MOST_PIXELS;
        let side = if has_sprites { CELL } else { 1 };
        let mut canvas = Canvas::new(seen.size() * side);
        self.draw_tiles(&mut canvas, seen, has_sprites);
        pen.picture(&canvas, Viewport { area: self.camera.place(seen), scale: zoom / side });
    }

    /// The cells of `seen`, with what is about to be pasted and what the solver has found.
    fn draw_tiles(&self, canvas: &mut Canvas, seen: edit::CellRect, has_sprites: bool) {
        let (level, corner) = (self.draft.level(), corner_of(seen.first()));
        let paste = self.clipboard.as_ref().zip(self.aim()).filter(|_| self.is_pasting());
        let paste = paste.map(|(clip, cell)| (clip, self.paste_corner(cell)));
        let tile =
            |cell: Cell| match paste.and_then(|(clip, at)| clip.tile(cell.offset(-at.x, -at.y))) {
                Some(pasted) if cell != level.start() && seen.contains(cell) => pasted,
                _ => level.tile(cell),
            };
        let painter =
            TilePainter { tile: &tile, theme: level.theme(), height: level.height(), time: 0 };
        canvas.fill(canvas.area(), Color::Navy);
        for cell in seen.cells() {
            let at = corner_of(cell) - corner;
            if has_sprites {
                painter.draw(canvas, cell, at);
            } else if let Some(color) = far_color(tile(cell)) {
                canvas.dot(at / CELL, color);
            }
        }
        if has_sprites {
            self.solver_view.draw(canvas, corner, self.now);
            self.draw_brush(canvas, corner);
        } else {
            self.solver_view.draw_from_afar(canvas, seen.first());
        }
    }

    /// The chosen tile on every second pixel of the cursor's cell, so that what is there shows too.
    fn draw_brush(&self, canvas: &mut Canvas, corner: IVec2) {
        let paints = matches!(self.tool_in_hand(), Tool::Brush | Tool::Rectangle | Tool::Fill);
        let level = self.draft.level();
        let aim = self.aim().filter(|&cell| level.tile(cell) != self.brush.tile);
        let Some(cell) = aim.filter(|_| paints && !self.is_pasting()) else { return };
        let swatch = swatch(self.brush.tile, level.theme());
        let pos = corner_of(cell) - corner;
        canvas.paint(Rect { pos, size: swatch.size() }, |pixel, old| match pixel - pos {
            at if (at.x + at.y) % 2 == 0 => swatch.pixels()[(at.y * CELL + at.x) as usize],
            _ => old,
        });
    }
}
