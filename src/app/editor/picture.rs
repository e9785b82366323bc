//! The picture of the editor, from the back to the front: the tiles, the marks on them, the bars.
//!
//! The tiles have a canvas of their own, so that they can be zoomed by whole numbers of window
//! pixels whatever the scale of the bars.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell};
use snap8::edit;
use snap8::level::Tile;
use snap8::sim::Status;

use super::Editor;
use super::arc::Flight;
use super::pointer::{DragKind, Tool};
use super::sheet::Sheet;
use crate::app::display::{Display, Viewport};
use crate::app::gfx::{Area, CELL, Canvas, Ink, SCREEN};
use crate::app::pen::Pen;
use crate::app::view::tiles::{TilePainter, corner_of};

/// The most pixels of sprites that are drawn in a frame. Beyond that, a cell is one colour.
const MOST_PIXELS: i32 = 1 << 20;
/// The smallest cell that has grid lines round it, in window pixels.
const GRID_ZOOM: i32 = 16;

/// Draws a tile as the game does, with an arrow on those whose sprite does not say which way
/// they go.
pub fn draw_tile(painter: &TilePainter, canvas: &mut Canvas, cell: Cell, at: IVec2) {
    let tile = (painter.tile)(cell);
    painter.draw(canvas, cell, at);
    match tile {
        _ if (painter.tile)(cell.offset(-1, 0)) == tile => {}
        Tile::Platform => canvas.label("→", at + ivec2(2, 1), Ink::White),
        Tile::Lift => canvas.label("↑", at + ivec2(2, 1), Ink::White),
        _ => {}
    }
}

/// The colour of a tile from far away.
fn far_ink(tile: Tile) -> Option<Ink> {
    Some(match tile {
        Tile::Air => return None,
        Tile::Start => Ink::White,
        Tile::Goal | Tile::Checkpoint | Tile::Spring => Ink::Green,
        Tile::Coin | Tile::Key => Ink::Yellow,
        Tile::Ice => Ink::Blue,
        Tile::Turn => Ink::Slate,
        Tile::Platform | Tile::Lift | Tile::Crate => Ink::Silver,
        _ if tile.block() == Block::Solid => Ink::Brown,
        _ if tile.block() == Block::OneWay => Ink::Peach,
        _ => Ink::Red,
    })
}

impl Editor {
    pub(super) fn draw_all(&self, display: &mut Display) {
        let pen = Pen { clip: self.layout().view() };
        let [tiles, question] = &mut *self.layers.borrow_mut();
        self.draw_tiles(tiles, display.canvas_of(self.layout().size));
        self.draw_grid(pen);
        self.flights().iter().for_each(|flight| self.draw_flight(pen, flight));
        self.draw_cursor(pen);
        self.draw_sheets(display, question);
    }

    /// The width of a line that should be seen, in window pixels.
    fn stroke(&self) -> i32 {
        (self.layout().scale * 2 / 3).max(1)
    }

    /// What the next click would put in the level.
    fn preview(&self) -> Vec<(Cell, Tile)> {
        let paints = matches!(self.tool_in_hand(), Tool::Brush | Tool::Rectangle | Tool::Fill);
        match (
            self.cursor().filter(|_| self.drag.is_none() && self.grip().is_none()),
            &self.clipboard,
        ) {
            (Some(cell), Some(clip)) if self.is_pasting => {
                let seen = self.camera.cells_in(self.layout().view());
                clip.tiles_at(self.paste_corner(cell))
                    .filter(|tile| seen.contains(tile.0))
                    .collect()
            }
            (Some(cell), _) if paints && self.tile != Tile::Air => vec![(cell, self.tile)],
            _ => Vec::new(),
        }
    }

    /// Shows the tiles. It also copies them to `screen`, which screenshots are taken from.
    fn draw_tiles(&self, display: &mut Display, screen: &mut Canvas) {
        screen.fill(screen.area(), Ink::Black);
        let (level, zoom) = (self.draft.level(), self.camera.zoom);
        let (whole, seen) = (edit::Area::of(level), self.camera.cells_in(self.layout().view()));
        let Some(seen) = seen.overlap(whole) else { return };
        let has_sprites = zoom % CELL == 0 && (seen.size() * CELL).element_product() <= MOST_PIXELS;
        let side = if has_sprites { CELL } else { 1 };
        let canvas = display.canvas_of(seen.size() * side);
        canvas.fill(canvas.area(), Ink::Navy);

        let preview = self.preview();
        let tile = |cell: Cell| match preview
            .binary_search_by_key(&(cell.y, cell.x), |(at, _)| (at.y, at.x))
        {
            Ok(index) if cell != level.start() && whole.contains(cell) => preview[index].1,
            _ => level.tile(cell),
        };
        let painter =
            TilePainter { tile: &tile, theme: level.theme(), height: level.height(), time: 0 };
        for cell in seen.cells() {
            let at = corner_of(cell) - corner_of(seen.first());
            if has_sprites {
                draw_tile(&painter, canvas, cell, at);
            } else if let Some(ink) = far_ink(tile(cell)) {
                canvas.dot(at / CELL, ink);
            }
        }
        if has_sprites {
            self.advisor.draw(canvas, corner_of(seen.first()), self.now);
        } else {
            self.advisor.draw_from_afar(canvas, seen.first());
        }
        let (all, viewport) =
            (canvas.area(), Viewport { area: self.camera.place(seen), scale: zoom / side });
        let scale = self.layout().scale;
        screen.paint(screen.area(), |pixel, old| {
            let at = (pixel * scale - viewport.area.pos).div_euclid(IVec2::splat(viewport.scale));
            if all.contains(at) {
                canvas.pixels()[(at.y * all.size.x + at.x) as usize]
            } else {
                old
            }
        });
        display.show_parts(viewport, &[all]);
    }

    /// Lines between the cells, stronger ones a screen apart, and the level's edge and handles.
    fn draw_grid(&self, pen: Pen) {
        let whole = edit::Area::of(self.draft.level());
        let grid = self.camera.place(whole);
        let seen = self.camera.cells_in(pen.clip).overlap(whole);
        if let Some(seen) = seen.filter(|_| self.camera.zoom >= GRID_ZOOM) {
            let tint = |line: i32| {
                Ink::White.faded(if line % (SCREEN.x / CELL) == 0 { 0.3 } else { 0.08 })
            };
            for x in seen.first().x..=seen.last().x {
                pen.fill(
                    Area::new(grid.pos.x + x * self.camera.zoom, grid.pos.y, 1, grid.size.y),
                    tint(x),
                );
            }
            for y in seen.first().y..=seen.last().y {
                pen.fill(
                    Area::new(grid.pos.x, grid.pos.y + y * self.camera.zoom, grid.size.x, 1),
                    tint(y),
                );
            }
        }
        pen.outline(grid.grown(self.stroke()), self.stroke(), Ink::Lavender);
        let held = match self.drag.map(|drag| drag.kind) {
            Some(DragKind::Resize(_, side, _)) => Some(side),
            Some(_) => None,
            None => self.grip(),
        };
        for (side, grip) in self.grips() {
            pen.fill(
                grip.grown(-self.stroke()),
                if held == Some(side) { Ink::Yellow } else { Ink::Lavender },
            );
        }
    }

    /// A dot for the feet on every second tick, and the hitbox where the jump ends.
    fn draw_flight(&self, pen: Pen, flight: &Flight) {
        let ink = match flight.end.status() {
            Status::Playing => Ink::White,
            Status::Dead => Ink::Red,
            Status::Won => Ink::Yellow,
        };
        let size = IVec2::splat(self.stroke() + 1);
        for &feet in flight.path.iter().step_by(2) {
            pen.fill(
                Area { pos: self.camera.point(feet).as_ivec2() - size / 2, size },
                ink.faded(0.8),
            );
        }
        let body = flight.end.player().body;
        let [pos, end] = [body.pos, body.end()].map(|point| self.camera.point(point).as_ivec2());
        pen.outline(Area { pos, size: end - pos }, 1, ink.faded(0.8));
    }

    fn draw_cursor(&self, pen: Pen) {
        let frame = |cells, ink: Ink| {
            let area = self.camera.place(cells).grown(self.stroke());
            pen.outline(area.grown(1), self.stroke() + 2, Ink::Black);
            pen.outline(area, self.stroke(), ink);
        };
        if let Some(area) = self.selection {
            pen.fill(self.camera.place(area), Ink::Yellow.faded(0.15));
            frame(area, Ink::Yellow);
        }
        let whole = edit::Area::of(self.draft.level());
        let Some(cell) = self.cursor() else { return };
        match (self.drag.map(|drag| drag.kind), &self.clipboard) {
            (Some(DragKind::Rectangle(from, _)), _) => {
                frame(edit::Area::between(from, cell), Ink::White)
            }
            (None, Some(clip)) if self.is_pasting => {
                frame(clip.area_at(self.paste_corner(cell)), Ink::Yellow)
            }
            (None | Some(DragKind::Stroke(_)), _) if whole.contains(cell) => {
                let ink = if self.tool_in_hand() == Tool::Eraser { Ink::Red } else { Ink::White };
                frame(edit::Area::between(cell, cell), ink);
            }
            _ => {}
        }
    }

    fn draw_sheets(&self, screen: &mut Display, top: &mut Display) {
        let layout = self.layout();
        let window = Area { pos: IVec2::ZERO, size: layout.size * layout.scale };
        let mut bars = self.bars();
        bars.extend([self.status_bar()].into_iter().chain(self.message_sheet()));
        let pointer = self.drag.is_none().then_some(self.mouse / layout.scale);
        let show = |display: &mut Display, sheets: &[Sheet], pointer| {
            sheets.iter().for_each(|sheet| sheet.draw(display.canvas_of(layout.size), pointer));
            let parts: Vec<Area> = sheets.iter().map(|sheet| sheet.area).collect();
            display.show_parts(Viewport { area: window, scale: layout.scale }, &parts);
        };
        show(screen, &bars, pointer.filter(|_| self.question.is_none()));
        if let Some(question) = self.question_sheet() {
            Pen { clip: window }.fill(window, Ink::Black.faded(0.6));
            show(top, &[question], pointer);
        }
    }
}
