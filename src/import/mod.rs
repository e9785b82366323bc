//! PICO-8 carts, Tiled maps and LDtk projects as a [`Level`].
//!
//! One cell of the map is one cell of the level. None of these formats says what is solid, so each
//! reader goes by the usual names and reports what it took. Whatever the bytes are, time and memory
//! are bounded, and nothing that comes out can start a line or drive a terminal.
//!
//! To make many levels from the same files, parse each file once, as a [`Document`].
//!
//! Without the `import` feature the types are still here, and [`read`] says what the build lacks.
//!
//! ```
//! # #[cfg(feature = "import")] {
//! use snap8::import::{self, Options};
//!
//! let map = br#"<map width="3" height="2" tilewidth="16" tileheight="16">
//!   <layer name="Ground"><data encoding="csv">0,0,0, 1,1,1</data></layer>
//! </map>"#;
//! let imported = import::read(map, &Options::default(), &mut |_| Err("no such file".into()))?;
//! assert_eq!(imported.level.to_text(), "P..\n###\n");
//! # }
//! # Ok::<(), snap8::level::TextError>(())
//! ```
#![cfg_attr(not(feature = "import"), allow(dead_code))]

#[cfg(feature = "import")]
mod art;
#[cfg(feature = "import")]
mod brush;
#[cfg(feature = "import")]
mod canvas;
#[cfg(feature = "import")]
mod cart;
mod document;
#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
mod finish;
#[cfg(feature = "import")]
mod json;
#[cfg(feature = "import")]
mod labels;
#[cfg(feature = "import")]
mod layout;
#[cfg(feature = "import")]
mod ldtk;
mod mapping;
mod meaning;
mod node;
mod options;
mod outline;
#[cfg(feature = "import")]
mod start;
#[cfg(feature = "import")]
mod summary;
#[cfg(feature = "import")]
mod tiled;
mod wording;
#[cfg(feature = "import")]
mod xml;

use std::rc::Rc;
use std::sync::Arc;

use crate::image::{Color, Image};
use crate::level::{Level, TextError, decode};
use crate::map_art::MapArt;
pub use document::{Document, OpenDocument};
pub use mapping::Mapping;
pub use node::Budget;
pub use options::{Options, Region, Solid, Start};

type Result<T, E = TextError> = std::result::Result<T, E>;

/// The most bytes of a cart or map and the files that it refers to: 64 MiB.
/// Its layers may unpack to as much again.
pub const MAX_BYTES: usize = 64 << 20;
/// How many bytes [`detect`] looks at.
const SNIFFED: usize = 4096;

/// What kind of file a cart or map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A PICO-8 cart as text.
    Cart,
    /// A picture, which may hold a PICO-8 cart.
    Png,
    /// XML, which may be a Tiled map.
    Xml,
    /// JSON, which may be a Tiled map or an LDtk project.
    Json,
}

/// A level that was made from a cart or map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The level.
    pub level: Level,
    /// One line: what was taken as solid and as the start, and what was left out.
    pub summary: String,
    /// An LDtk project's levels, each by a name that picks it alone as [`Options::level`].
    /// Empty for the other formats.
    pub levels: Vec<String>,
    /// Which of `levels` this is.
    pub index: usize,
    /// A cart's own sprites.
    pub art: Option<CartArt>,
}

/// A level, and its map's art or the reason why that cannot be read.
type ImportedWithArt = (Imported, Option<Result<MapArt, String>>);

/// A cart's sprites, and which one each cell of its level shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CartArt {
    /// 128 x 128 palette indices, row by row. Colour 0 is transparent.
    /// Sprite `n` is the 8 x 8 square in column `n % 16` of row `n / 16`.
    pub sheet: Vec<u8>,
    /// The sprite of each cell of the level, row by row. Sprite 0 is not drawn.
    pub sprites: Vec<u8>,
}

/// Gives the bytes of a file that a map refers to, or the reason why not.
/// The path is relative to the main file's folder unless the map made it absolute.
pub type Open<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// Gives the size and the RGBA pixels, row by row, of an image that a map refers to, or the reason
/// why not. The path is as [`Open`] gets it. Limiting the images' size is this function's job.
pub type OpenPicture<'a> = dyn FnMut(&str) -> Result<(glam::IVec2, Vec<[u8; 4]>), String> + 'a;

/// `<!` alone would not do: it is spikes and a sign.
const XML_OPENINGS: [&str; 7] =
    ["<?xml", "<!--", "<!DOCTYPE", "<!doctype", "<map", "<tileset", "<template"];

/// The format of a file, by its first bytes. `None` means that it can only be a text level.
pub fn detect(bytes: &[u8]) -> Option<Format> {
    if bytes.starts_with(b"\x89PNG") {
        return Some(Format::Png);
    }
    // `{` and `<` are glyphs, so each test goes on to a character that no level has there.
    let head = decode(&bytes[..bytes.len().min(SNIFFED)]);
    let head = head.trim_start();
    if head.starts_with("pico-8 cartridge") {
        Some(Format::Cart)
    } else if XML_OPENINGS.iter().any(|s| head.starts_with(s)) {
        Some(Format::Xml)
    } else {
        head.strip_prefix('{')?.trim_start().starts_with('"').then_some(Format::Json)
    }
}

/// Reads a cart or map. `open` is asked for the tilesets, templates and levels that it refers to.
pub fn read(bytes: &[u8], options: &Options, open: &mut Open) -> Result<Imported, TextError> {
    Ok(read_with_art(bytes, options, open, None)?.0)
}

/// Like [`read`], and given a way to open `pictures`, it also reads a map's art. A map has none if
/// no picture shows in it. Art that cannot be read gives the reason, and the level is still good.
pub fn read_with_art(
    bytes: &[u8],
    options: &Options,
    open: &mut Open,
    pictures: Option<&mut OpenPicture>,
) -> Result<ImportedWithArt, TextError> {
    let mut open = |path: &str, budget| Ok(Document::parse(&open(path)?, budget).map(Rc::new));
    let mut images = pictures.map(|open| {
        move |path: &str| {
            let (size, pixels) = open(path)?;
            Ok(Arc::new(Image { size, pixels: pixels.into_iter().map(Color).collect() }))
        }
    });
    let document = Document::parse(bytes, Budget::default())?;
    let (imported, art) = document.import(options, &mut open, images.as_mut().map(|it| it as _))?;
    Ok((Imported { levels: document.levels().to_vec(), ..imported }, art))
}
