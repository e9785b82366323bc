//! Draws a level in the art of the cart or map that it was imported from, for play and for the level
//! menu's preview. The game adds only what that art leaves out.

use std::cell::RefCell;
use std::sync::Arc;

use glam::IVec2;
use snap8::collide::Cell;
use snap8::import::CartArt;
use snap8::map_art::{MapArt, MapRenderer, MapView, Pass};
use snap8::sim::World;

use super::tiles::{corner_of, visible_cells};
use super::{View, paths, patrol_lines};
use crate::app::gfx::{CELL, Canvas, Color, Image, Rect};
use crate::content::source::LoadedLevel;

pub enum ImportedArt {
    Cart(CartArt),
    /// The renderer updates its cache as it draws, and drawing has only `&self`.
    Map(Arc<MapArt>, RefCell<MapRenderer>),
}

impl ImportedArt {
    pub fn of(loaded: &LoadedLevel) -> Option<ImportedArt> {
        let map = |art: Arc<MapArt>| ImportedArt::Map(art.clone(), MapRenderer::new(art).into());
        loaded.art.clone().map(ImportedArt::Cart).or_else(|| loaded.map_art.clone().map(map))
    }
}

impl View {
    /// Draws the world in its `imported` art, or else in the game's. `behind_actors` draws between the
    /// level and the actors, and `window_scale` is the window's pixels to one of the canvas.
    ///
    /// A map needs more pixels than the canvas has. Then the level is drawn in the image that this
    /// returns, and the canvas is left transparent for what goes over it.
    pub fn draw_in(
        &self,
        imported: Option<&ImportedArt>,
        canvas: &mut Canvas,
        world: &World,
        window_scale: i32,
        behind_actors: &dyn Fn(&mut Canvas),
    ) -> Option<Image> {
        match imported {
            None => self.draw_scenery(canvas, world),
            Some(ImportedArt::Cart(art)) => self.draw_cart(canvas, world, art),
            Some(ImportedArt::Map(art, _)) => {
                canvas.fill(canvas.area(), Color::CLEAR);
                self.draw_left_out(canvas, world, &|cell| art.leaves_out(cell));
            }
        }
        behind_actors(canvas);
        self.draw_actors(canvas, world);
        let Some(ImportedArt::Map(art, renderer)) = imported else { return None };

        let map_scale = map_scale(art.cell_size(), window_scale);
        let mut image = Image::filled(canvas.size() * map_scale, Color::CLEAR);
        let view = MapView {
            corner: self.corner() * map_scale,
            cell_size: CELL * map_scale,
            time_ms: u64::from(self.time) * 1000 / 60,
        };
        renderer.borrow_mut().render(view, Pass::BehindPlayer, &mut image);
        canvas.composite_onto(&mut image);
        renderer.borrow_mut().render(view, Pass::InFrontOfPlayer, &mut image);
        // Beside a level that is narrower than the picture is wall, for which the map has no art.
        let inside = Rect::new(-self.corner().x, 0, world.level().width() * CELL, canvas.size().y);
        canvas.fill(canvas.area(), Color::Black);
        canvas.fill(inside, Color::CLEAR);
        Some(image)
    }

    fn draw_cart(&self, canvas: &mut Canvas, world: &World, art: &CartArt) {
        /// Sprites in each row of a cart's graphics.
        const ACROSS: i32 = 16;
        let level = world.level();
        // Sprite 0 is never drawn.
        let sprite = |cell: Cell| {
            let is_kept = cell == level.start() || !level.tile(cell).moves_or_vanishes();
            let index = usize::try_from(cell.y * level.width() + cell.x).ok();
            let index = index.filter(|_| is_kept && (0..level.width()).contains(&cell.x))?;
            art.sprites.get(index).map(|&number| i32::from(number)).filter(|&number| number != 0)
        };
        canvas.fill(canvas.area(), Color::Black);
        for cell in visible_cells(self.corner(), canvas.size()) {
            let Some(number) = sprite(cell) else { continue };
            let pos = corner_of(cell) - self.corner();
            let shift = IVec2::new(number % ACROSS, number / ACROSS) * CELL - pos;
            canvas.paint(Rect { pos, size: IVec2::splat(CELL) }, |pixel, _| {
                let at = pixel + shift;
                Color::from_index(art.sheet[(at.y * ACROSS * CELL + at.x) as usize])
            });
        }
        self.draw_left_out(canvas, world, &|cell| sprite(cell).is_none());
    }

    /// Draws in the game's own art what the imported art does not show.
    fn draw_left_out(
        &self,
        canvas: &mut Canvas,
        world: &World,
        is_left_out: &dyn Fn(Cell) -> bool,
    ) {
        patrol_lines::draw(canvas, world, self.corner());
        paths::draw(canvas, world.level(), self.corner());
        self.draw_tiles(canvas, world, Some(is_left_out));
    }
}

/// How many times the canvas's size a map is drawn, when its cells are `cell_size` map pixels. That
/// is the map's own resolution, but never more than the window shows.
fn map_scale(cell_size: i32, window_scale: i32) -> i32 {
    // A size that does not divide evenly is drawn twice as finely, to keep its pixels even.
    let wanted = if cell_size % CELL == 0 { cell_size / CELL } else { cell_size / (CELL / 2) + 1 };
    wanted.min(window_scale).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_is_drawn_at_its_own_resolution_but_no_finer_than_the_window() {
        assert_eq!([8, 16, 32, 64, 18, 1].map(|size| map_scale(size, 5)), [1, 2, 4, 5, 5, 1]);
        assert_eq!([map_scale(32, 2), map_scale(32, 16)], [2, 4]);
    }

    #[test]
    #[cfg(feature = "import")]
    fn a_carts_sprite_gives_way_only_to_what_moves_or_vanishes() {
        // Sprite 1 is peach, and stands at the right of the top row. The start is at the left.
        let sprites = format!("00000000{}\n", "f".repeat(8)).repeat(8);
        let cart =
            format!("pico-8 cartridge\n__gfx__\n{sprites}__gff__\n0001\n__map__\n0001\n0101\n");
        let mut options = snap8::import::Options::default();
        options.region = Some("0,0,2,2".parse().unwrap());
        let imported = snap8::import::read(cart.as_bytes(), &options, &mut |_| Err("".into()));
        let own = ImportedArt::Cart(imported.unwrap().art.unwrap());
        let peach_on = |rows| {
            let world = World::new(snap8::level::Level::parse(rows).unwrap());
            let (view, mut canvas) = (View::new(&world), Canvas::new(IVec2::splat(128)));
            view.draw_in(Some(&own), &mut canvas, &world, 1, &|_| {});
            let at = IVec2::new(CELL, 0) - view.corner();
            canvas.pixels()[(at.y * 128 + at.x) as usize] == Color::Peach
        };
        assert_eq!(["P#\n##", "PG\n##", "Po\n##"].map(peach_on), [true, true, false]);
    }
}
