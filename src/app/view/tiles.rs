//! Draws the tiles: which sprite and frame each has, and how terrain joins its neighbours
//! (autotiling). The [`View`] and the editor share the [`TilePainter`].
//!
//! Only the cells on the canvas are visited, so a frame costs the same in any size of level.

use glam::{IVec2, ivec2};
use snap8::collide::{Aabb, Cell, PX, Ramp, WithRamps};
use snap8::level::{Theme, Ticks, Tile};
use snap8::sim::World;

use super::{View, mechanisms};
use crate::app::gfx::{
    CELL, Canvas, Color, PICTURE, Rect, SpriteStyle, Strip, art, noise, to_pixels,
};

/// The cells that show on a canvas of `size` whose top left is the level pixel `corner`.
pub fn visible_cells(corner: IVec2, size: IVec2) -> impl Iterator<Item = Cell> {
    let [first, last] =
        [corner, corner + size - 1].map(|pixel| pixel.div_euclid(IVec2::splat(CELL)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
}

/// The level pixel at the top left of `cell`.
pub fn corner_of(cell: Cell) -> IVec2 {
    ivec2(cell.x, cell.y) * CELL
}

impl View {
    /// Draws the tiles in view. Over a map's own art, `only` picks the cells that the art leaves
    /// out.
    pub fn draw_tiles(
        &self,
        canvas: &mut Canvas,
        world: &World,
        only: Option<&dyn Fn(Cell) -> bool>,
    ) {
        let level = world.level();
        // Entities have left the cells that they started in, and draw themselves.
        let tile = |cell| match world.tile(cell) {
            tile if tile == Tile::Start || tile.spawns_entity() => Tile::Air,
            tile => tile,
        };
        let (theme, height) = (level.theme(), level.height());
        let painter = TilePainter { tile: &tile, theme, height, time: self.time };
        for cell in visible_cells(self.corner(), canvas.size()) {
            let at = corner_of(cell) - self.corner();
            if only.is_some_and(|is_left_out| !is_left_out(cell)) {
                continue;
            }
            // A coin in the map's own water needs none of the game's behind it.
            if only.is_none() || tile(cell) == Tile::Water {
                painter.draw_water(canvas, &|cell| level.tile(cell), cell, at);
            }
            if mechanisms::draw(canvas, level, Some(world), cell, at, self.time) {
                continue;
            }
            if tile(cell) == Tile::Air && world.timer(cell).is_some() {
                // A tile that is away for a time: dots mark the corners of where it will grow back.
                for corner in [ivec2(1, 1), ivec2(6, 1), ivec2(1, 6), ivec2(6, 6)] {
                    canvas.dot(at + corner, Color::Brown);
                }
            } else if only.is_none() || tile(cell) != Tile::Air {
                painter.draw_frame(canvas, cell, at, self.frame_in_play(world, cell));
            }
        }
    }

    /// The animation frame of a tile whose sprite depends on the state of the world.
    fn frame_in_play(&self, world: &World, cell: Cell) -> Option<u32> {
        let tuning = world.level().tuning();
        match world.tile(cell) {
            Tile::Spring if self.effects.is_sprung(cell) => Some(1),
            Tile::Checkpoint if world.checkpoint() == Some(cell) => Some(1 + self.time / 10 % 2),
            Tile::Crumble => Some(1 + 2 * world.timer(cell)? / tuning.crumble_ticks),
            // Each frame moves the belt by a pixel. Above 3 px a tick it would seem to run
            // backwards, so the speed is capped.
            Tile::ConveyorLeft | Tile::ConveyorRight => {
                let speed = world.level().tuning_at(cell).conveyor_speed.min(3 * PX).unsigned_abs();
                Some(self.time.wrapping_mul(speed) / PX.unsigned_abs())
            }
            _ => None,
        }
    }
}

/// Draws tiles that join up with their neighbours.
pub struct TilePainter<'a> {
    /// What each cell holds.
    pub tile: &'a dyn Fn(Cell) -> Tile,
    pub theme: Theme,
    /// The level's height in cells. Terrain in the bottom row is drawn as if it went on below.
    pub height: i32,
    pub time: Ticks,
}

impl TilePainter<'_> {
    /// Draws `cell` with its top left at `at`. The start and the tiles that spawn entities are
    /// drawn as the player and those entities.
    pub fn draw(&self, canvas: &mut Canvas, cell: Cell, at: IVec2) {
        self.draw_water(canvas, self.tile, cell, at);
        self.draw_frame(canvas, cell, at, None);
    }

    /// Draws the tile in `cell`, at `frame` if one is given and otherwise at its usual frame.
    fn draw_frame(&self, canvas: &mut Canvas, cell: Cell, at: IVec2, frame: Option<u32>) {
        let tile = (self.tile)(cell);
        let Some((strip_name, usual_frame)) = self.sprite_of(tile, cell) else { return };
        let art = art();
        let Some(strip) = art.themed(self.theme, strip_name) else { return };
        if matches!(tile, Tile::Solid | Tile::Ice | Tile::RampRight | Tile::RampLeft) {
            return self.draw_terrain(canvas, strip, cell, at);
        }
        let sprite = strip.frame(frame.unwrap_or(usual_frame));
        if matches!(tile, Tile::TurretLeft | Tile::Walker | Tile::ConveyorLeft) {
            let style = SpriteStyle { mirrored: true, ..SpriteStyle::default() };
            canvas.sprite_in(sprite, Rect { pos: at, size: sprite.size }, style);
        } else {
            canvas.sprite(sprite, at);
        }
    }

    /// The table of sprites: the name of a tile's strip of frames in `assets/sprites.txt`, and the
    /// frame to draw. A tile with no row here uses the first frame of the strip with its own name.
    fn sprite_of(&self, tile: Tile, cell: Cell) -> Option<(&'static str, u32)> {
        let same = |dx, dy| (self.tile)(cell.offset(dx, dy)) == tile;
        let piece = || row_piece(same(-1, 0), same(1, 0));
        let (animation_step, random) = (self.time / 8, noise(cell.x, cell.y));
        // Trim is decoration, such as grass, in a third of the empty cells above solid ground.
        let has_trim = || random.is_multiple_of(3) && (self.tile)(cell.offset(0, 1)) == Tile::Solid;
        Some(match tile {
            Tile::Air => has_trim().then_some(("trim", random / 3))?,
            Tile::RampRight | Tile::RampLeft => ("solid", 0),
            Tile::OneWay => ("one_way", piece()),
            Tile::Platform | Tile::Lift => ("platform", piece()),
            Tile::SpikesUp => ("spikes", 0),
            Tile::SpikesDown => ("spikes", 1),
            Tile::SpikesLeft => ("spikes", 2),
            Tile::SpikesRight => ("spikes", 3),
            Tile::Coin => {
                ("coin", (animation_step.wrapping_add_signed(cell.x) % 8).saturating_sub(4))
            }
            Tile::Ladder => ("ladder", u32::from(!same(0, -1))),
            Tile::Water => return None,
            Tile::Goal => ("goal", animation_step),
            Tile::Door => ("door", u32::from(same(0, 1))),
            Tile::Start => ("idle", 0),
            Tile::Crumble => ("crumble", 0),
            Tile::Turn => ("turn", 0),
            Tile::TurretLeft | Tile::TurretRight => ("turret", 0),
            Tile::Crate => ("wooden_crate", 0),
            Tile::Beam => ("hub", 0),
            Tile::ConveyorLeft | Tile::ConveyorRight => ("conveyor", self.time / 2),
            Tile::PressurePlate => ("plate", 0),
            Tile::RedBlock => ("red_block", 0),
            Tile::BlueBlock => ("blue_block", 0),
            Tile::AbilityPickup => ("pickup", 0),
            Tile::BreakableBrick => ("brick", 0),
            _ => (tile.name(), 0),
        })
    }

    /// Autotiles ground and ice. Each quarter of the tile takes its frame from the three neighbours
    /// that touch its corner: 0, 5 and 6 are the interior, 1 a top or bottom edge, 2 a side, 3 an
    /// outer corner and 4 an inner corner.
    ///
    /// A ramp is the same ground, cut along its slope, with the top edge bent to follow the cut.
    fn draw_terrain(&self, canvas: &mut Canvas, strip: &Strip, cell: Cell, at: IVec2) {
        const HALF: i32 = CELL / 2;
        let tile = (self.tile)(cell);
        // In a level that fills the screen, a roof goes on above the first row too.
        let top = if self.height * CELL < PICTURE.y { i32::MIN } else { 0 };
        let joins = |dx: i32, dy: i32| {
            let other =
                (self.tile)(Cell::new(cell.x + dx, (cell.y + dy).clamp(top, self.height - 1)));
            match (tile.block().uphill(), other.block().uphill()) {
                _ if tile == Tile::Ice => other == Tile::Ice,
                (Some(uphill), _) if dy < 0 || dx == -uphill || other == tile => true,
                // A ramp joins by its underside and by its tall side.
                (_, Some(uphill)) => dy < 0 || dx == -uphill,
                _ => matches!(other, Tile::Solid | Tile::Ice),
            }
        };
        // Near a ramp's low end, its top edge runs on into the tile below.
        let grid = WithRamps(|cell| (self.tile)(cell).block());
        let above = || Ramp::at(&grid, cell.offset(0, -1)).filter(|_| tile == Tile::Solid);
        let ramp = Ramp::at(&grid, cell).or_else(above);
        let interior_frame = [0, 0, 0, 5, 6][noise(cell.x, cell.y) as usize % 5];
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let frame = match (joins(dx, 0), joins(0, dy)) {
                (true, true) if joins(dx, dy) => interior_frame,
                (true, false) => 1,
                (false, true) => 2,
                (false, false) => 3,
                (true, true) => 4,
            };
            let quarter = Rect::new(dx.max(0) * HALF, dy.max(0) * HALF, HALF, HALF);
            let Some(ramp) = ramp else {
                canvas.sprite_part(strip.frame(frame), at, quarter);
                continue;
            };
            canvas.paint(Rect { pos: at + quarter.pos, ..quarter }, |pixel, old| {
                let offset = pixel - at;
                match depth_in(ramp, corner_of(cell) + offset) {
                    ..0 => Color::CLEAR,
                    depth @ 0..HALF => strip.frame(1).pixel(ivec2(offset.x, depth)),
                    _ => strip.frame(frame).pixel(offset),
                }
                .over(old)
            });
        }
    }
}

/// How many pixels below the surface of `ramp` the level pixel `pixel` is. Negative if it is above.
fn depth_in(ramp: Ramp, pixel: IVec2) -> i32 {
    let column = Aabb::new(pixel * PX, IVec2::splat(PX));
    pixel.y - to_pixels(IVec2::splat(ramp.floor_under(column))).y
}

/// The frame for one piece of a platform, whose frames are: alone, left end, middle, right end.
pub fn row_piece(joins_left: bool, joins_right: bool) -> u32 {
    match (joins_left, joins_right) {
        (false, false) => 0,
        (false, true) => 1,
        (true, true) => 2,
        (true, false) => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_has_a_sprite_in_every_theme() {
        for &theme in Theme::ALL {
            let painter = TilePainter { tile: &|_| Tile::Air, theme, height: 1, time: 0 };
            for (block, _) in
                Tile::ALL.iter().flat_map(|&tile| painter.sprite_of(tile, Cell::default()))
            {
                let is_there = art().themed(theme, block).is_some();
                assert!(is_there, "assets/sprites.txt has no `{block}` for {theme:?}");
            }
        }
    }
}
