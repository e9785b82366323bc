//! Draws the map. Its own art, with an outline round each area that has a meaning, is a
//! [`Background`], which is kept until something changes. The player, whatever else moves and the
//! solver's route go over that in each frame, and then the selection is lit up. Zoomed far out there
//! are no sprites and many cells, so there the lighting is kept with the background.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::edit::CellRect;
use snap8::import::Kind;
use snap8::level::{Level, Tile};
use snap8::map_art::{MapRenderer, MapView, Pass};

use super::map::{OpenMap, is_object};
use super::state::{Selection, State};
use crate::app::clock::Seconds;
use crate::app::gfx::{
    CELL, Canvas, Color, Font, Image, Pen, Rect, TOOL_CHAR, Viewport, window_pen,
};
use crate::app::view::tile_icons::flat_color;
use crate::app::view::tiles::corner_of;

/// What is round the map.
const SURROUND: Color = Color([16, 18, 28, 255]);
/// The most selected cells in view that each get a ring.
const MAX_RINGS: usize = 20;

#[derive(Default)]
pub struct Background {
    /// A cart, or a map that is refused, has none. It is drawn from its kinds' pictures instead.
    renderer: Option<MapRenderer>,
    /// The last image, with the tiling and the selection that it was drawn for.
    cached: Option<((Tiling, Selection), Image)>,
}

/// The cells that an image of the map shows, and the side of each in the image's pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tiling {
    cells: CellRect,
    side: i32,
}

impl Tiling {
    /// Whether the cells are large enough for the game's sprites.
    fn has_sprites(self) -> bool {
        self.side % CELL == 0
    }

    fn square(self, cell: Cell) -> Rect {
        let first = self.cells.first();
        Rect {
            pos: ivec2(cell.x - first.x, cell.y - first.y) * self.side,
            size: IVec2::splat(self.side),
        }
    }

    /// Those of a kind's cells that are shown.
    fn cells_of(self, kind: &Kind) -> impl Iterator<Item = Cell> {
        let below_top = &kind.cells[kind.cells.partition_point(|it| it.y < self.cells.first().y)..];
        let rows = below_top.iter().copied().take_while(move |it| it.y <= self.cells.last().y);
        rows.filter(move |&cell| self.cells.contains(cell))
    }

    /// Draws each edge of `cell` beyond which the neighbour is not `alike`.
    fn outline(
        self,
        canvas: &mut Canvas,
        cell: Cell,
        width: i32,
        color: Color,
        alike: impl Fn(Cell) -> bool,
    ) {
        let neighbours = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell.offset(x, y));
        for (edge, neighbour) in self.square(cell).edges(width).into_iter().zip(neighbours) {
            if !alike(neighbour) {
                canvas.fill(edge, color);
            }
        }
    }
}

impl Background {
    pub fn of(map: &OpenMap) -> Background {
        let art = map.loaded.as_ref().ok().and_then(|loaded| loaded.map_art.clone());
        Background { renderer: art.map(MapRenderer::new), cached: None }
    }

    fn image(&mut self, state: &State, tiling: Tiling) -> Image {
        let key = (tiling, state.selection.clone());
        let old = self.cached.take().filter(|(old_key, _)| *old_key == key);
        let image = old.map(|(_, image)| image).unwrap_or_else(|| {
            let mut canvas = self.art(&state.map, tiling);
            state.map.level().inspect(|level| outline_meanings(&mut canvas, level, tiling));
            if !tiling.has_sprites() {
                light_selection(&mut canvas, state, tiling);
            }
            canvas.image().clone()
        });
        self.cached.insert((key, image)).1.clone()
    }

    fn art(&mut self, map: &OpenMap, tiling: Tiling) -> Canvas {
        let (Tiling { cells, side }, first) = (tiling, tiling.cells.first());
        let mut image = Image::filled(cells.size() * side, Color::Black);
        if let Some(renderer) = &mut self.renderer {
            let view =
                MapView { corner: ivec2(first.x, first.y) * side, cell_size: side, time_ms: 0 };
            renderer.render(view, Pass::BehindPlayer, &mut image);
            renderer.render(view, Pass::InFrontOfPlayer, &mut image);
            // An object that has no picture and no meaning would otherwise not be seen at all.
            let mut canvas = Canvas::from(image);
            let is_unseen =
                |it: &&Kind| is_object(it) && it.picture.is_none() && it.taken_for == [Tile::Air];
            for kind in map.kinds().iter().filter(is_unseen) {
                let has = |cell: Cell| {
                    kind.cells.binary_search_by_key(&(cell.y, cell.x), |it| (it.y, it.x)).is_ok()
                };
                tiling
                    .cells_of(kind)
                    .for_each(|cell| tiling.outline(&mut canvas, cell, 1, Color::Lavender, has));
            }
            return canvas;
        }
        let mut canvas = Canvas::from(image);
        for kind in map.kinds() {
            let size = IVec2::splat(side);
            let picture = kind.picture.as_ref().map(|picture| picture.to_image(size));
            let picture =
                picture.unwrap_or_else(|| Image::filled(size, Color::Lavender.faded(0.7)));
            tiling.cells_of(kind).for_each(|cell| canvas.sprite(&picture, tiling.square(cell).pos));
        }
        canvas
    }
}

/// Tints each cell that is not air with its tile's colour, and outlines each area of one colour.
/// Solid ground is white, and keeps its own look inside the outline.
fn outline_meanings(canvas: &mut Canvas, level: &Level, tiling: Tiling) {
    let color_at = |cell| match level.tile(cell) {
        Tile::Start => None,
        tile if tile == Tile::Solid || tile.block().uphill().is_some() => Some(Color::White),
        tile => flat_color(tile),
    };
    for cell in tiling.cells.cells() {
        let Some(color) = color_at(cell) else { continue };
        let square = tiling.square(cell);
        if let Some(uphill) = level.tile(cell).block().uphill() {
            let row_at = |x| if uphill > 0 { tiling.side - 1 - x } else { x };
            (0..tiling.side).for_each(|x| canvas.dot(square.pos + ivec2(x, row_at(x)), color));
            continue;
        }
        let tint = color.faded(if color == Color::White { 0.12 } else { 0.35 });
        canvas.paint(square, |_, old| tint.over(old));
        if tiling.side > 2 {
            tiling.outline(canvas, cell, 1, color, |other| color_at(other) == Some(color));
        }
    }
}

/// Dims all but the selected cells, and outlines those.
fn light_selection(canvas: &mut Canvas, state: &State, tiling: Tiling) {
    if state.scope().is_none() {
        return;
    }
    let (kinds, size) = (state.kinds_in_scope(), tiling.cells.size());
    let index = |cell: Cell| {
        let first = tiling.cells.first();
        tiling
            .cells
            .contains(cell)
            .then(|| ((cell.y - first.y) * size.x + cell.x - first.x) as usize)
    };
    let mut lit = vec![false; size.element_product() as usize];
    let cells = kinds.iter().flat_map(|kind| tiling.cells_of(kind)).chain(state.selection.cell);
    cells.filter_map(index).for_each(|at| lit[at] = true);
    let shade = Color::Black.faded(0.55).premultiplied();
    let is_lit = |cell| index(cell).is_some_and(|at| lit[at]);
    for cell in tiling.cells.cells() {
        match is_lit(cell) {
            true => tiling.outline(canvas, cell, 1 + tiling.side / 16, Color::Yellow, is_lit),
            false => canvas.paint(tiling.square(cell), |_, old| shade.premultiplied_over(old)),
        }
    }
    // A few small cells would be hard to find without a ring round each.
    let few: Vec<_> =
        tiling.cells.cells().filter(|&cell| is_lit(cell)).take(MAX_RINGS + 1).collect();
    if tiling.side <= CELL && few.len() <= MAX_RINGS {
        few.iter().for_each(|&cell| canvas.outline(tiling.square(cell).grown(3), Color::Yellow));
    }
}

pub fn draw(state: &State, now: Seconds) {
    let (pen, camera) = (Pen { clip: state.map_area() }, state.camera);
    window_pen().fill(window_pen().clip, SURROUND);
    // The image keeps one size while the map is dragged, so that the renderer keeps its cache.
    let size = (pen.clip.size / camera.zoom + 2).min(state.map.size());
    let corner = camera.cell_at(pen.clip.pos);
    let first = ivec2(corner.x, corner.y).clamp(IVec2::ZERO, state.map.size() - size);
    let first = Cell::new(first.x, first.y);
    let cells = CellRect::between(first, first.offset(size.x - 1, size.y - 1));
    let tiling = Tiling { cells, side: camera.zoom / camera.scale };

    let mut image = state.background.borrow_mut().image(state, tiling);
    let canvas = match tiling.has_sprites() {
        true => {
            sprites(state, cells, now).composite_onto(&mut image);
            let mut canvas = image.into();
            light_selection(&mut canvas, state, tiling);
            canvas
        }
        false => image.into(),
    };
    pen.picture(&canvas, Viewport { area: camera.rect_of(cells), scale: camera.scale });
    if let Some((world, _)) = &state.run {
        if !tiling.has_sprites() {
            pen.fill(camera.rect_of_box(world.player().body).grown(state.scale), Color::Red);
        }
        flag(state, pen, world.level().start(), "start", Color::White);
        state.map.goal.into_iter().for_each(|goal| flag(state, pen, goal, "goal", Color::Green));
    }
    let hovered = camera.cell_at(state.mouse);
    if state.has_keyboard && pen.clip.contains(state.mouse) && state.map.contains(hovered) {
        let placed = state.placing.and_then(|_| state.map.free_cell_above(hovered));
        let square =
            camera.rect_of(CellRect::between(placed.unwrap_or(hovered), placed.unwrap_or(hovered)));
        pen.outline(
            square.grown(state.scale),
            state.scale,
            if placed.is_some() { Color::Green } else { Color::White },
        );
    }
}

/// What the game draws of the run in `cells`, on a transparent canvas in the game's own pixels.
fn sprites(state: &State, cells: CellRect, now: Seconds) -> Canvas {
    let mut canvas = Canvas::from(Image::filled(cells.size() * CELL, Color::CLEAR));
    if let (Some((world, view)), Ok(loaded)) = (&state.run, &state.map.loaded) {
        let (mut view, corner) = (view.borrow_mut(), corner_of(cells.first()));
        let is_left_out = |cell| match (&loaded.map_art, loaded.level.tile(cell)) {
            (Some(art), _) => art.leaves_out(cell),
            (None, tile) => tile != Tile::Solid,
        };
        view.aim(corner);
        view.draw_tiles(&mut canvas, world, Some(&is_left_out));
        state.solver_view.draw(&mut canvas, corner, now);
        view.draw_actors(&mut canvas, world);
    }
    canvas
}

/// A word above a cell, which can be found at any zoom.
fn flag(state: &State, pen: Pen, cell: Cell, text: &str, color: Color) {
    let (square, scale) = (state.camera.rect_of(CellRect::between(cell, cell)), state.scale);
    if square.overlaps(pen.clip) {
        let size = ivec2(Font::Tool.width(text) + 4, TOOL_CHAR.y) * scale;
        let pos = square.pos + ivec2((square.size.x - size.x) / 2, -size.y - 3 * scale);
        let pos = pos.min(pen.clip.end() - size).max(pen.clip.pos);
        pen.fill(Rect { pos, size }, color);
        pen.text(text, pos + ivec2(2 * scale, 0), scale, Color::Black);
    }
}
