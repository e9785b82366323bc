//! The picture of the editor, from the back to the front: the tiles, the marks on them, the bars.
//!
//! The tiles have a canvas of their own, so that they can be zoomed by whole numbers of window
//! pixels whatever the scale of the bars.

use glam::{IVec2, ivec2};
use snap8::collide::{Block, Cell, Shape};
use snap8::edit;
use snap8::level::{Theme, Tile};
use snap8::sim::Status;

use super::Editor;
use super::action::Action;
use super::arc::Flight;
use super::pointer::{DragKind, Tool};
use crate::app::gfx::{Area, CELL, Canvas, Display, Ink, Pen, SCREEN, Viewport};
use crate::app::ui::Panel;
use crate::app::view::tiles::{TilePainter, corner_of};

/// The most pixels of sprites that are drawn in a frame. Beyond that, a cell is one colour.
const MOST_PIXELS: i32 = 1 << 20;
/// The smallest cell that has grid lines round it, in window pixels.
const GRID_ZOOM: i32 = 16;

/// Draws a tile as the game does, with an arrow on those whose sprite does not say which way
/// they go.
fn draw_tile(painter: &TilePainter, canvas: &mut Canvas, cell: Cell, at: IVec2) {
    let tile = (painter.tile)(cell);
    painter.draw(canvas, cell, at);
    match tile {
        _ if (painter.tile)(cell.offset(-1, 0)) == tile => {}
        Tile::Platform => canvas.label("→", at + ivec2(2, 1), Ink::White),
        Tile::Lift => canvas.label("↑", at + ivec2(2, 1), Ink::White),
        _ => {}
    }
}

/// A picture of a tile with nothing round it.
pub fn swatch(tile: Tile, theme: Theme) -> Canvas {
    let mut canvas = Canvas::new(IVec2::splat(CELL));
    canvas.fill(canvas.area(), Ink::Navy);
    let alone = |cell| if cell == Cell::default() { tile } else { Tile::Air };
    let painter = TilePainter { tile: &alone, theme, height: 2, time: 0 };
    draw_tile(&painter, &mut canvas, Cell::default(), IVec2::ZERO);
    canvas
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
        self.show_tiles(tiles);
        self.draw_grid(pen);
        self.draw_motion(pen);
        self.flights().iter().for_each(|flight| self.draw_flight(pen, flight));
        self.draw_cursor(pen);
        self.draw_panels(display, question);
    }

    /// The width of a line that should be seen, in window pixels.
    fn stroke(&self) -> i32 {
        (self.layout().scale * 2 / 3).max(1)
    }

    /// The cell in which a click would do something to the tiles.
    fn aim(&self) -> Option<Cell> {
        self.cursor().filter(|_| self.drag().is_none() && self.grip().is_none())
    }

    fn show_tiles(&self, display: &mut Display) {
        let (layout, zoom) = (self.layout(), self.camera.zoom);
        let whole = edit::Area::of(self.draft.level());
        let Some(seen) = self.camera.cells_in(layout.view()).overlap(whole) else { return };
        let has_sprites = zoom % CELL == 0 && (seen.size() * CELL).element_product() <= MOST_PIXELS;
        let side = if has_sprites { CELL } else { 1 };
        let canvas = display.canvas_of(seen.size() * side);
        self.draw_tiles(canvas, seen, has_sprites);

        let viewport = Viewport { area: self.camera.place(seen), scale: zoom / side };
        let all = canvas.area();
        display.show_parts(viewport, &[all]);
    }

    /// The cells of `seen`, with what is about to be pasted and what the solver has found.
    fn draw_tiles(&self, canvas: &mut Canvas, seen: edit::Area, has_sprites: bool) {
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
        canvas.fill(canvas.area(), Ink::Navy);
        for cell in seen.cells() {
            let at = corner_of(cell) - corner;
            if has_sprites {
                draw_tile(&painter, canvas, cell, at);
            } else if let Some(ink) = far_ink(tile(cell)) {
                canvas.dot(at / CELL, ink);
            }
        }
        if has_sprites {
            self.advisor.draw(canvas, corner, self.now);
            self.draw_brush(canvas, corner);
        } else {
            self.advisor.draw_from_afar(canvas, seen.first());
        }
    }

    /// The chosen tile on every second pixel of the cursor's cell, so that what is there shows too.
    fn draw_brush(&self, canvas: &mut Canvas, corner: IVec2) {
        let paints = matches!(self.tool_in_hand(), Tool::Brush | Tool::Rectangle | Tool::Fill);
        let level = self.draft.level();
        let aim = self.aim().filter(|&cell| level.tile(cell) != self.tile);
        let Some(cell) = aim.filter(|_| paints && !self.is_pasting()) else { return };
        let swatch = swatch(self.tile, level.theme());
        let pos = corner_of(cell) - corner;
        canvas.paint(Area { pos, size: swatch.size() }, |pixel, old| match pixel - pos {
            at if (at.x + at.y) % 2 == 0 => swatch.pixels()[(at.y * CELL + at.x) as usize],
            _ => old,
        });
    }

    /// Where things will go, which their tiles do not show: tracks, and the circles of beams.
    fn draw_motion(&self, pen: Pen) {
        for area in self.tracks.iter().map(|&track| self.camera.place_box(track)) {
            pen.fill(area, Ink::Blue.faded(0.12));
            pen.outline(area, 1, Ink::Blue.faded(0.6));
        }
        for entity in self.start.entities() {
            if let Shape::Rotated(beam) = entity.shape() {
                let centre = self.camera.point(beam.centre);
                let radius = self.camera.point(beam.centre + beam.half_size).x - centre.x;
                if pen.clip.grown(radius as i32).contains(centre.as_ivec2()) {
                    pen.circle(centre, radius, self.stroke(), Ink::Red.faded(0.6));
                }
            }
        }
    }

    /// Lines between the cells, stronger ones a screen apart, and the level's edge and handles.
    fn draw_grid(&self, pen: Pen) {
        let whole = edit::Area::of(self.draft.level());
        let grid = self.grid();
        let seen = self.camera.cells_in(pen.clip).overlap(whole);
        if let Some(seen) = seen.filter(|_| self.camera.zoom >= GRID_ZOOM) {
            let tint = |line: i32| {
                Ink::White.faded(if line % (SCREEN.x / CELL) == 0 { 0.3 } else { 0.08 })
            };
            for x in seen.first().x..=seen.last().x {
                let left = grid.pos.x + x * self.camera.zoom;
                pen.fill(Area::new(left, grid.pos.y, 1, grid.size.y), tint(x));
            }
            for y in seen.first().y..=seen.last().y {
                let top = grid.pos.y + y * self.camera.zoom;
                pen.fill(Area::new(grid.pos.x, top, grid.size.x, 1), tint(y));
            }
        }
        pen.outline(grid.grown(self.stroke()), self.stroke(), Ink::Lavender);
        let held = match self.drag_kind() {
            Some(DragKind::Resize(_, side, _)) => Some(side),
            Some(_) => None,
            None => self.grip(),
        };
        for (side, grip) in self.grips() {
            let ink = if held == Some(side) { Ink::Yellow } else { Ink::Lavender };
            pen.fill(grip.grown(-self.stroke()), ink);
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
            let pos = self.camera.point(feet).as_ivec2() - size / 2;
            pen.fill(Area { pos, size }, ink.faded(0.8));
        }
        pen.outline(self.camera.place_box(flight.end.player().body), 1, ink.faded(0.8));
    }

    fn draw_cursor(&self, pen: Pen) {
        let frame = |cells, ink: Ink| {
            let area = self.camera.place(cells).grown(self.stroke());
            pen.outline(area.grown(1), self.stroke() + 2, Ink::Black);
            pen.outline(area, self.stroke(), ink);
        };
        if let Some(area) = self.selection() {
            pen.fill(self.camera.place(area), Ink::Yellow.faded(0.15));
            frame(area, Ink::Yellow);
        }
        let whole = edit::Area::of(self.draft.level());
        let Some(cell) = self.cursor() else { return };
        match (self.drag_kind(), &self.clipboard) {
            (Some(DragKind::Rectangle(from, _)), _) => {
                frame(edit::Area::between(from, cell), Ink::White)
            }
            (None, Some(clip)) if self.is_pasting() => {
                frame(clip.area_at(self.paste_corner(cell)), Ink::Yellow)
            }
            (None | Some(DragKind::Stroke(_)), _) if whole.contains(cell) => {
                let ink = if self.tool_in_hand() == Tool::Eraser { Ink::Red } else { Ink::White };
                frame(edit::Area::between(cell, cell), ink);
            }
            _ => {}
        }
    }

    fn draw_panels(&self, screen: &mut Display, top: &mut Display) {
        let layout = self.layout();
        let window = Area { pos: IVec2::ZERO, size: layout.size * layout.scale };
        let mut bars = self.bars();
        bars.push(self.status_bar());
        let pointer = self.drag().is_none().then_some(self.mouse / layout.scale);
        let show = |display: &mut Display, panels: &[Panel<Action>], pointer| {
            panels.iter().for_each(|panel| panel.draw(display.canvas_of(layout.size), pointer));
            let parts: Vec<Area> = panels.iter().map(|panel| panel.area).collect();
            display.show_parts(Viewport { area: window, scale: layout.scale }, &parts);
        };
        show(screen, &bars, pointer.filter(|_| self.question().is_none()));
        if let Some(question) = self.question_panel() {
            Pen { clip: window }.fill(window, Ink::Black.faded(0.6));
            show(top, &[question], pointer);
        }
    }
}
