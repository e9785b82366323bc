//! A map's art while a reader is putting it together, and the limits on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2};

use super::layer::{Role, squares_of};
use super::stamp::{Bitmap, Cut, bounds, premultiplied};
use super::{Layer, MapArt, OpenBitmap, Piece, Rgba, Stamp, cover, painter};
use crate::import::Result;
use crate::import::layout::Layout;
use crate::import::meaning::{Meaning, meaning};
use crate::import::wording::{over_limit, short};
use crate::level::{Level, TextError, Tile};

/// Eight full layers of the largest level. Each piece takes about 25 bytes.
const MAX_PIECES: usize = 8 << 20;
/// Each takes about 150 bytes.
const MAX_STAMPS: usize = 1 << 20;
/// Each is laid on the view in every frame.
const MAX_PLANES: usize = 32;
/// The most parallax, either way. It keeps a layer's place within 32 bits.
const MAX_DRIFT: f64 = 100.0;
/// What lies this many cells outside the level is never on screen, unless it has parallax.
const MARGIN: i32 = 16;
/// Behind a map that has no colour of its own. Black outlines show on it.
const DARK_GREY: Rgba = [0x30, 0x30, 0x38, 0xFF];

pub(super) struct Collage<'a> {
    /// The level's top-left corner, in the map's pixels. Readers give places as the map does.
    origin: DVec2,
    cell: DVec2,
    /// The level's size in cells.
    cells: IVec2,
    background: Rgba,
    open: &'a mut OpenBitmap<'a>,
    /// By path.
    pictures: BTreeMap<String, Arc<Bitmap>>,
    stamps: Vec<Stamp>,
    layers: Vec<Layer>,
    /// Added to the place of each piece of the last layer.
    shift: DVec2,
    pieces: usize,
}

/// How a layer is shown.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// Where it is when the middle of the view is at the map's (0, 0).
    pub offset: DVec2,
    /// As a [`Layer`]'s.
    pub drift: DVec2,
    /// Red, green, blue and opacity, from 0 to 1.
    pub tint: [f32; 4],
    pub role: Role,
}

impl Look {
    pub const PLAIN: Look =
        Look { offset: DVec2::ZERO, drift: DVec2::ZERO, tint: [1.0; 4], role: Role::Ordinary };
}

/// The role that a layer's name gives it, if any.
pub(super) fn role_named(name: &str) -> Option<Role> {
    let folded = short(name).to_lowercase();
    let mut words = folded.split(|c: char| !c.is_alphabetic());
    if words.any(|word| ["foreground", "front", "fg", "above"].contains(&word)) {
        return Some(Role::Foreground);
    }
    (meaning(name) == Some(Meaning::Scenery)).then_some(Role::Backdrop)
}

/// The colour that is written `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(super) fn colour(text: &str) -> Option<Rgba> {
    let digits = text.trim().trim_start_matches('#');
    let [opacity, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, opacity]),
        _ => None,
    }
}

impl<'a> Collage<'a> {
    pub fn new(layout: &Layout, open: &'a mut OpenBitmap<'a>) -> Collage<'a> {
        let window = layout.window;
        Collage {
            origin: dvec2(window.left.into(), window.top.into()) * layout.cell,
            cell: layout.cell,
            cells: IVec2::new(window.width(), window.height()),
            background: DARK_GREY,
            open,
            pictures: BTreeMap::new(),
            stamps: Vec::new(),
            layers: Vec::new(),
            shift: DVec2::ZERO,
            pieces: 0,
        }
    }

    pub fn set_background(&mut self, text: &str) {
        let colour = premultiplied(colour(text).unwrap_or_default());
        self.background = super::stamp::over(colour, DARK_GREY);
    }

    /// The whole picture at `path`, in which the colour `clear` is not drawn.
    pub fn picture(&mut self, path: &str, clear: Option<Rgba>) -> Result<Cut> {
        if !self.pictures.contains_key(path) {
            let bitmap = (self.open)(path).map_err(|reason| TextError::new(reason, ""))?;
            self.pictures.insert(path.into(), bitmap);
        }
        let (bitmap, clear) =
            (self.pictures[path].clone(), premultiplied(clear.unwrap_or_default()));
        Ok(Cut { pos: IVec2::ZERO, size: bitmap.size(), bitmap, clear })
    }

    /// Keeps `stamp`, and gives the number that [`Collage::put`] takes.
    pub fn stamp(&mut self, mut stamp: Stamp) -> Result<u32> {
        if self.stamps.len() == MAX_STAMPS {
            return Err(over_limit(format!("more than {MAX_STAMPS} objects and kinds of tile")));
        }
        stamp.opacity = stamp.opacity.clamp(0.0, 1.0);
        self.stamps.push(stamp);
        Ok(self.stamps.len() as u32 - 1)
    }

    /// Begins a layer in front of those so far.
    pub fn begin(&mut self, look: Look) {
        let drift = look.drift.min(DVec2::splat(MAX_DRIFT)).max(DVec2::splat(-MAX_DRIFT));
        let [red, green, blue, opacity] = look.tint.map(|part| part.clamp(0.0, 1.0));
        let tint = [red * opacity, green * opacity, blue * opacity, opacity];
        self.shift = look.offset - self.origin + drift * self.origin;
        self.layers.push(Layer::new(tint, drift, look.role));
    }

    /// Whether the art keeps a tile or object of the last layer that was made into `fate`.
    pub fn keeps(&mut self, fate: Option<Tile>) -> bool {
        if let (Some(Tile::Start), Some(layer)) = (fate, self.layers.last_mut()) {
            layer.has_start = true;
        }
        !fate.is_some_and(Tile::comes_and_goes)
    }

    /// Adds a piece to the last layer.
    pub fn put(&mut self, stamp: u32, at: DVec2, fate: Option<Tile>) -> Result<()> {
        let Some(layer) = self.layers.last_mut() else { return Ok(()) };
        let piece = Piece { at: (at + self.shift).as_vec2(), stamp, fate };
        let shape = piece.shape(&self.stamps);
        let (first, last) = squares_of(bounds(shape), self.cell);
        let is_near = last.min_element() >= -MARGIN && first.cmplt(self.cells + MARGIN).all();
        if shape.is_finite() && (is_near || layer.drift != DVec2::ZERO) {
            layer.push(piece, &self.stamps, self.cell);
            self.pieces += 1;
        }
        match self.pieces > MAX_PIECES {
            true => Err(over_limit(format!("more than {MAX_PIECES} tiles and objects to draw"))),
            false => Ok(()),
        }
    }

    /// Adds a piece whose stamp no other has.
    pub fn put_one(&mut self, stamp: Stamp, at: DVec2, fate: Option<Tile>) -> Result<()> {
        let stamp = self.stamp(stamp)?;
        self.put(stamp, at, fate)
    }

    pub fn finish(self, level: &Level) -> Result<Option<MapArt>> {
        let Collage { cell, background, stamps, mut layers, .. } = self;
        if self.pieces == 0 {
            return Ok(None);
        }
        layers.retain(|layer| layer.has_start || !layer.pieces.is_empty());
        let (behind, bare) = cover::survey(level, cell, &layers, &stamps)?;
        if painter::planes(&layers, behind).len() > MAX_PLANES {
            return Err(over_limit(format!("layers scroll at more than {MAX_PLANES} depths")));
        }
        Ok(Some(MapArt { cell, background, stamps, layers, behind, columns: level.width(), bare }))
    }
}
