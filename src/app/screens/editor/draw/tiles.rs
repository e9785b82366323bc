//! Draws the visible cells of the level into one image, and scales that up to the window. The image
//! also has the solver's findings, and a preview of the brush or of the tiles being pasted.
//!
//! Close up, a cell is its 8x8 sprite. Zoomed far out, it is one pixel of a flat colour.

use glam::IVec2;
use snap8::collide::Cell;
use snap8::edit::CellRect;

use super::super::state::State;
use super::super::tools::Tool;
use crate::app::gfx::{CELL, Canvas, Color, Pen, Rect, Viewport};
use crate::app::view::mechanisms;
use crate::app::view::tile_icons::{flat_color, tile_sprite};
use crate::app::view::tiles::{TilePainter, corner_of};

/// The most pixels of sprites that are drawn in a frame. Beyond that, cells are flat colours.
const MAX_SPRITE_PIXELS: i32 = 1 << 20;

pub fn draw(state: &State, pen: Pen) {
    let camera = state.view.camera;
    let Some(visible) = camera.cells_in(pen.clip).overlap(CellRect::of(state.level())) else {
        return;
    };
    // `zoom` is a cell's size in window pixels, and `scale` the window pixels in a UI point.
    // Sprites are drawn only if each of their pixels is a whole number of points.
    let has_sprites = camera.zoom % (CELL * camera.scale) == 0
        && (visible.size() * CELL).element_product() <= MAX_SPRITE_PIXELS;
    let cell_size = if has_sprites { CELL } else { 1 };
    let mut canvas = Canvas::new(visible.size() * cell_size);
    draw_cells(state, &mut canvas, visible, has_sprites);
    let scale = camera.zoom / cell_size;
    pen.picture(&canvas, Viewport { area: camera.rect_of(visible), scale });
}

fn draw_cells(state: &State, canvas: &mut Canvas, visible: CellRect, has_sprites: bool) {
    let (level, corner) = (state.level(), corner_of(visible.first()));
    let paste = target_cell(state).and_then(|cell| state.tools.paste_at(cell));
    let tile =
        |cell: Cell| match paste.and_then(|(tiles, at)| tiles.tile(cell.offset(-at.x, -at.y))) {
            Some(pasted) if cell != level.start() && visible.contains(cell) => pasted,
            _ => level.tile(cell),
        };
    let painter =
        TilePainter { tile: &tile, theme: level.theme(), height: level.height(), time: 0 };
    canvas.fill(canvas.area(), Color::Navy);
    for cell in visible.cells() {
        let at = corner_of(cell) - corner;
        if has_sprites {
            let is_pasted_over = tile(cell) != level.tile(cell);
            // `mechanisms` draws tiles that show their settings, such as switches and portals, and
            // returns false for the rest. With no world, they look as they do at the start.
            if is_pasted_over || !mechanisms::draw(canvas, level, None, cell, at, 0) {
                painter.draw(canvas, cell, at);
            }
        } else if let Some(color) = flat_color(tile(cell)) {
            canvas.dot(at / CELL, color);
        }
    }
    if has_sprites {
        state.preview.solver_view.draw(canvas, corner, state.now);
        draw_brush(state, canvas, corner);
    } else {
        state.preview.solver_view.draw_zoomed_out(canvas, visible.first());
    }
}

/// The cell that a click would edit.
fn target_cell(state: &State) -> Option<Cell> {
    state.hovered_cell().filter(|_| state.drag().is_none() && state.hovered_handle().is_none())
}

/// Dithers the brush's sprite over the cell under the mouse, so that the tile there shows too.
/// `corner` is the level's pixel at the top left of the image.
fn draw_brush(state: &State, canvas: &mut Canvas, corner: IVec2) {
    let (tools, level) = (&state.tools, state.level());
    let paints = matches!(tools.active_tool(), Tool::Brush | Tool::Rectangle | Tool::Fill);
    let target = target_cell(state).filter(|&cell| level.tile(cell) != tools.brush.tile);
    let Some(cell) = target.filter(|_| paints && !tools.is_pasting()) else { return };
    let sprite = tile_sprite(tools.brush.tile, level.theme());
    let pos = corner_of(cell) - corner;
    canvas.paint(Rect { pos, size: sprite.size() }, |pixel, old| match pixel - pos {
        at if (at.x + at.y) % 2 == 0 => sprite.pixels()[(at.y * CELL + at.x) as usize],
        _ => old,
    });
}
