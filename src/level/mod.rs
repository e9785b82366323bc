//! A [`Level`]: a grid of [`Tile`]s and a header of settings. Also its text format.
//!
//! A level that has been read has at most 1024 cells a side and exactly one start, at
//! which the player fits. Writing it and reading it back gives an equal level.
//!
//! The game's content is declared in tables, which you extend by adding a row: `tile.rs`
//! has the tiles, `tuning.rs` the numbers that a header can set, `ability.rs` the abilities,
//! `preset.rs` the presets of feel and `theme.rs` the themes. `key_values.rs` combines a header with
//! its game's defaults. `read.rs` and `write.rs` are the text format, and `rewrite.rs` saves an
//! edited level without disturbing the rest of its file. `thing/` has tiles with settings of their
//! own, such as one fast saw, which a level writes as a digit.

#[macro_use]
mod table;

mod ability;
mod camera;
mod change;
mod comments;
mod decode;
mod derived;
mod direction;
pub(crate) mod entity;
mod error;
mod header;
mod jump;
mod key;
mod key_values;
mod preset;
mod read;
mod rewrite;
mod theme;
mod thing;
pub(crate) mod tile;
mod tuning;
mod water;
mod write;

use std::collections::BTreeMap;

use glam::ivec2;

pub(crate) use crate::collide::parse_pixels;
use crate::collide::{Aabb, Block, Cell, Grid, Ramp, TILE};
pub(crate) use change::HeaderAndComments;
use comments::{GridComments, HeaderLine};
pub(crate) use decode::normalise_whitespace;
use derived::DerivedData;
pub(crate) use error::{Line, quoted};
use key::{HeaderKey, Settings};
pub(crate) use rewrite::Original;
#[cfg(feature = "import")]
pub(crate) use thing::digits;
pub(crate) use tile::Touch;

pub use crate::controller::Ticks;
pub use key_values::KeyValues;
pub use {ability::Abilities, error::TextError, tile::Tile, tuning::Tuning};
// Public only so that the snap8 binary can use them.
#[doc(hidden)]
pub use {
    crate::collide::Pixels, ability::Ability, camera::CameraMode, decode::decode,
    decode::printable, direction::Direction, direction::Leg, key::Key, preset::Preset,
    theme::Theme, thing::Setting, thing::Thing, thing::Upgrade, water::is_under_water,
};

/// The most cells across or down.
pub(crate) const MAX_SIDE: i32 = 1024;
/// The most bytes of level text: 16 MiB.
#[doc(hidden)]
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// The most cells that hold something that moves. Each costs time on every tick.
const MAX_MOVING: usize = 20_000;
/// The only error in a grid that belongs to no cell. The editor recognises it by this message.
pub(crate) const NO_START: &str = "the level has no start";
/// The open air above a level ends at this row, so that no coordinate can overflow.
const SKY_ROW: i32 = -4096;

/// A grid of tiles and the settings that go with it.
///
/// ```
/// use snap8::collide::Cell;
/// use snap8::level::{Level, Tile};
///
/// let level = Level::parse("name: Tiny\n P G\n#####")?;
/// assert_eq!(level.tile(Cell::new(3, 0)), Tile::Goal);
/// assert_eq!(level.to_text(), "name: Tiny\n.P.G.\n#####\n");
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    width: i32,
    height: i32,
    /// Row by row.
    tiles: Vec<Tile>,
    /// The cells that hold a digit. Each has the tile of the thing that its digit stands for.
    digits: BTreeMap<Cell, char>,
    start: Cell,
    /// What is worked out from the tiles in advance, such as each cell's [`Block`].
    derived: DerivedData,
    settings: Settings,
    /// The order of the header's lines, and their comments, kept for writing the level back.
    header: Vec<HeaderLine>,
    grid_comments: GridComments,
}

impl Level {
    /// A level from its tiles, row by row, with default settings. [`Level::set`] changes those.
    pub fn from_tiles(width: i32, height: i32, tiles: Vec<Tile>) -> Result<Level, TextError> {
        if width < 1 || height < 1 || i64::from(width) * i64::from(height) != tiles.len() as i64 {
            let message = format!("{} tiles do not make a {width} x {height} grid", tiles.len());
            return Err(TextError::new(message, "give one tile for each cell, and at least one"));
        }
        let (digits, start, derived, settings, header, grid_comments) = Default::default();
        let level =
            Level { width, height, tiles, digits, start, derived, settings, header, grid_comments };
        level.validated().map_err(|(error, _)| error)
    }

    fn validated(mut self) -> Result<Level, (TextError, Cell)> {
        self.validate().map(|()| self)
    }

    /// Finds the start, rebuilds the derived data and checks the grid. An error comes with its
    /// cell.
    pub(crate) fn validate(&mut self) -> Result<(), (TextError, Cell)> {
        let fail = |message: String, help: &str, cell| Err((TextError::new(message, help), cell));
        if self.width > MAX_SIDE || self.height > MAX_SIDE {
            return Err((too_large("the level is too large"), Cell::default()));
        }
        let starts: Vec<Cell> = self.cells_of(Tile::Start).take(2).collect();
        self.start = match starts[..] {
            [start] => start,
            [] => {
                let help = "put one `P` where the player should begin";
                return fail(NO_START.into(), help, Cell::default());
            }
            [first, second, ..] => {
                let (row, column) = (first.y + 1, first.x + 1);
                let message = format!("a second start: the first is in row {row}, column {column}");
                return fail(message, "keep exactly one `P`", second);
            }
        };
        if let Some((cell, _)) =
            self.cells().filter(|(_, tile)| tile.spawns_entity()).nth(MAX_MOVING)
        {
            let message = format!("more than the limit of {MAX_MOVING} moving things");
            return fail(message, "remove some, or split the level", cell);
        }
        self.derived = DerivedData::of(&self.tiles, self.width as usize);
        self.derived.portal_exits = self.pair_portals()?;
        let is_too_long = |&(cell, tile): &(Cell, Tile)| {
            tile.block().uphill().is_some() && Ramp::at(self, cell).is_none()
        };
        if let Some((cell, tile)) = self.cells().find(is_too_long) {
            let (glyph, most) = (tile.glyph(), Ramp::MAX_RUN);
            let message = format!("a ramp of more than {most} `{glyph}` in a row");
            let help = "a row is one ramp, one tile high: shorten it, or go on in the next row";
            return fail(message, help, cell);
        }
        if !self.has_room_for(self.hitbox_at(self.start)) {
            let size = Key::HITBOX.write(&self.settings);
            let message = format!("the player's {size} hitbox overlaps a solid at the start");
            let help = "clear room round the `P`, or set a smaller `hitbox`";
            return fail(message, help, self.start);
        }
        Ok(())
    }

    /// The level's `name`, if it has one.
    pub fn name(&self) -> Option<&str> {
        Some(self.settings.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The advice to show when the level begins, if there is any.
    pub fn hint(&self) -> Option<&str> {
        Some(self.settings.hint.as_str()).filter(|hint| !hint.is_empty())
    }

    /// How the level looks.
    #[doc(hidden)]
    pub fn theme(&self) -> Theme {
        self.settings.theme
    }

    /// How the picture keeps the player in view.
    #[doc(hidden)]
    pub fn camera(&self) -> CameraMode {
        self.settings.camera
    }

    /// How the level plays.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.settings.tuning
    }

    /// Cells across.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Cells down.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The area of the grid.
    pub fn bounds(&self) -> Aabb {
        Aabb::new(ivec2(0, 0), ivec2(self.width, self.height) * TILE)
    }

    /// The cell of the `P`.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// What `cell` holds. Beyond the left and right edges is wall; above and below is air.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.look_up(&self.tiles, cell, Tile::Solid, Tile::Air)
    }

    /// The entry for `cell` in a table that goes row by row. Outside, it is `wall` or `air`.
    #[inline]
    fn look_up<T: Copy>(&self, table: &[T], cell: Cell, wall: T, air: T) -> T {
        // As unsigned numbers, negative ones are huge, so one comparison checks both ends.
        let unsigned = |n: i32| u64::from(n.cast_unsigned());
        let (x, y, width) = (unsigned(cell.x), unsigned(cell.y), unsigned(self.width));
        if x >= width {
            return wall;
        }
        match usize::try_from(y * width + x).ok().and_then(|index| table.get(index)) {
            Some(&entry) => entry,
            None if cell.y < SKY_ROW => wall,
            None => air,
        }
    }

    #[inline]
    pub(crate) fn has_water(&self) -> bool {
        self.derived.has_water
    }

    #[inline]
    pub(crate) fn has_conveyors(&self) -> bool {
        self.derived.has_conveyors
    }

    #[inline]
    pub(crate) fn has_channels(&self) -> bool {
        self.derived.has_channels
    }

    #[inline]
    pub(crate) fn has_changing_blocks(&self) -> bool {
        self.derived.has_changing_blocks
    }

    /// Every cell and its tile, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let rows = self.tiles.chunks(self.width.max(1) as usize).zip(0..);
        rows.flat_map(|(row, y)| row.iter().zip(0..).map(move |(&tile, x)| (Cell::new(x, y), tile)))
    }

    /// Every cell that holds `wanted`, row by row.
    pub fn cells_of(&self, wanted: Tile) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&(_, tile)| tile == wanted).map(|(cell, _)| cell)
    }

    /// The least common multiple of the periods of its timed tiles.
    pub(crate) fn cycle(&self) -> Ticks {
        let timed = Tile::ALL.iter().filter_map(|tile| Some((tile, tile.attributes().period?)));
        timed.filter(|(tile, _)| self.tiles.contains(tile)).fold(1, |cycle, (_, period)| {
            let period = period(self.tuning());
            let mut multiples = (1..=period).filter_map(|count| count.checked_mul(cycle));
            multiples.find(|multiple| multiple % period == 0).unwrap_or(Ticks::MAX)
        })
    }

    /// The player's hitbox when centred in `cell`, with feet on its lower edge.
    #[doc(hidden)]
    pub fn hitbox_at(&self, cell: Cell) -> Aabb {
        let size = self.tuning().hitbox;
        Aabb::new(cell.bounds().pos + ivec2((TILE - size.x) / 2, TILE - size.y), size)
    }

    /// Whether `body` is clear of every solid that the level places, open blocks included.
    #[doc(hidden)]
    pub fn has_room_for(&self, body: Aabb) -> bool {
        !Cell::under(body).any(|cell| {
            self.tile(cell).fills_cell()
                || Ramp::at(self, cell).is_some_and(|ramp| ramp.overlaps(body))
        })
    }
}

impl Grid for Level {
    #[inline]
    fn block(&self, cell: Cell) -> Block {
        self.look_up(&self.derived.blocks, cell, Block::Solid, Block::Air)
    }

    #[inline]
    fn has_ramps(&self) -> bool {
        self.derived.has_ramps
    }
}

pub(crate) fn too_large(what: &str) -> TextError {
    let message = format!("{what}: the limit is {MAX_SIDE} x {MAX_SIDE} cells");
    TextError::new(message, "make the level smaller, or split it")
}
