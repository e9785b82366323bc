//! How each tile looks. Only the cells on the canvas are visited, so a frame costs the same on
//! any size of level.

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::level::{Theme, Ticks, Tile};

use crate::app::gfx::{ART, Area, CELL, Canvas, SCREEN, Sprite, Strip, Style, noise};

/// The cells that show on a canvas of `size` whose corner is at the level's pixel `corner`.
pub fn visible_cells(corner: IVec2, size: IVec2) -> impl Iterator<Item = Cell> {
    let [first, last] =
        [corner, corner + size - 1].map(|pixel| pixel.div_euclid(IVec2::splat(CELL)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
}

/// The level's pixel at the corner of `cell`.
pub fn corner_of(cell: Cell) -> IVec2 {
    ivec2(cell.x, cell.y) * CELL
}

/// Draws tiles that join up with their neighbours.
pub struct TilePainter<'a> {
    /// What each cell holds.
    pub tile: &'a dyn Fn(Cell) -> Tile,
    pub theme: Theme,
    /// The level's rows. Terrain in the last one is drawn as if it went on below.
    pub height: i32,
    pub time: Ticks,
}

impl TilePainter<'_> {
    /// Draws `cell` with its corner at `at`. The start and the entities are drawn as they begin.
    pub fn draw(&self, canvas: &mut Canvas, cell: Cell, at: IVec2) {
        let tile = (self.tile)(cell);
        let (terrain, trim) = match self.theme {
            Theme::Works => (&ART.works, &ART.works_trim),
            Theme::Summit => (&ART.summit, &ART.summit_trim),
            _ => (&ART.meadow, &ART.meadow_trim),
        };
        let chance = noise(cell.x, cell.y);
        match tile {
            Tile::Solid => self.draw_terrain(canvas, terrain, cell, at),
            Tile::Ice => self.draw_terrain(canvas, &ART.ice, cell, at),
            Tile::Air
                if chance.is_multiple_of(3) && (self.tile)(cell.offset(0, 1)) == Tile::Solid =>
            {
                canvas.sprite(trim.frame(chance / 3), at);
            }
            Tile::TurretLeft | Tile::Walker => {
                let style = Style { mirrored: true, ..Style::default() };
                let strip = if tile == Tile::Walker { &ART.walker } else { &ART.turret };
                canvas.sprite_in(strip.frame(0), Area { pos: at, size: IVec2::splat(CELL) }, style);
            }
            _ => self.sprite(tile, cell).into_iter().for_each(|sprite| canvas.sprite(sprite, at)),
        }
    }

    fn sprite(&self, tile: Tile, cell: Cell) -> Option<&'static Sprite> {
        let same = |dx, dy| (self.tile)(cell.offset(dx, dy)) == tile;
        let piece = || row_piece(same(-1, 0), same(1, 0));
        let beat = self.time / 8;
        let (strip, frame) = match tile {
            Tile::OneWay => (&ART.one_way, piece()),
            Tile::Platform | Tile::Lift => (&ART.platform, piece()),
            Tile::SpikesUp => (&ART.spikes, 0),
            Tile::SpikesDown => (&ART.spikes, 1),
            Tile::SpikesLeft => (&ART.spikes, 2),
            Tile::SpikesRight => (&ART.spikes, 3),
            Tile::Coin => (&ART.coin, (beat.wrapping_add_signed(cell.x) % 8).saturating_sub(4)),
            Tile::Goal => (&ART.goal, beat),
            Tile::Door => (&ART.door, u32::from(same(0, 1))),
            Tile::Start => (&ART.idle, 0),
            Tile::Checkpoint => (&ART.checkpoint, 0),
            Tile::Spring => (&ART.spring, 0),
            Tile::Crumble => (&ART.crumble, 0),
            Tile::Key => (&ART.key, 0),
            Tile::Turn => (&ART.turn, 0),
            Tile::TurretRight => (&ART.turret, 0),
            Tile::Crate => (&ART.wooden_crate, 0),
            Tile::Saw => (&ART.saw, 0),
            Tile::Ball => (&ART.ball, 0),
            Tile::Beam => (&ART.hub, 0),
            _ => return None,
        };
        Some(strip.frame(frame))
    }

    /// Each quarter of the tile looks at the three neighbours that touch its corner.
    fn draw_terrain(&self, canvas: &mut Canvas, strip: &Strip, cell: Cell, at: IVec2) {
        const HALF: i32 = CELL / 2;
        let tile = (self.tile)(cell);
        // In a level that fills the screen, a roof goes on above the first row too.
        let top = if self.height * CELL < SCREEN.y { i32::MIN } else { 0 };
        let joins = |dx: i32, dy: i32| {
            let other =
                (self.tile)(Cell::new(cell.x + dx, (cell.y + dy).clamp(top, self.height - 1)));
            other == tile || (tile == Tile::Solid && other == Tile::Ice)
        };
        let inside = [0, 0, 0, 5, 6][noise(cell.x, cell.y) as usize % 5];
        for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let frame = match (joins(dx, 0), joins(0, dy)) {
                (true, true) if joins(dx, dy) => inside,
                (true, false) => 1,
                (false, true) => 2,
                (false, false) => 3,
                (true, true) => 4,
            };
            let quarter = Area::new(dx.max(0) * HALF, dy.max(0) * HALF, HALF, HALF);
            canvas.sprite_part(strip.frame(frame), at, quarter);
        }
    }
}

/// The frame of a strip that goes: alone, left end, middle, right end.
pub fn row_piece(joins_left: bool, joins_right: bool) -> u32 {
    match (joins_left, joins_right) {
        (false, false) => 0,
        (false, true) => 1,
        (true, true) => 2,
        (true, false) => 3,
    }
}
