//! Imports PICO-8 carts, Tiled maps and LDtk projects as a [`Level`], and a map's art as a
//! [`MapArt`]. One cell of the map is one cell of the level.
//!
//! None of these formats says what is solid or where the player starts. So the importers guess from
//! names, let [`Options`] override each guess, and report what they took in a short summary.
//! [`Document::kinds`] lists all that a map holds, so that its maker can say what each thing is.
//!
//! # The pipeline
//!
//! 1. **Parse.** [`detect`] tells the format, and `parse` turns XML or JSON into a tree, which a
//!    [`Document`] holds. To make many levels from the same files, keep their documents.
//! 2. **Read.** `tiled` or `ldtk` reads the tree once into a typed map of layers, tilesets, tiles
//!    and objects. A cart is simpler, and `cart` does steps 1 to 3 for it.
//! 3. **Interpret.** A layer is made of *parts*: a part is one object, or all the cells of the
//!    layer that hold the same tile or value. `labels` and `keywords` turn each part's names and
//!    properties into hints, and the format's own rules decide from those which tile it becomes.
//! 4. **Build the level.** `builder` puts the parts on a grid, with `polygon` to rasterise their
//!    shapes. It then chooses the start, and writes the summary.
//! 5. **Build the art**, if it is wanted, from the same typed map and from what each part became.
//!    The art leaves out whatever moves or vanishes in the game.
//!
//! To follow one import, read `document`, `tiled/mod.rs`, `labels` and `builder/mod.rs`.
//!
//! # Hostile files
//!
//! Whatever the bytes are, time and memory are bounded: `usage` limits the files, and each later
//! step has `MAX_` constants for the work that a small file could multiply. Text from a map reaches
//! a message only through `messages`, so it cannot add a line or control the terminal.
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
mod builder;
#[cfg(feature = "import")]
mod cart;
#[cfg_attr(not(feature = "import"), path = "disabled.rs")]
mod document;
mod keywords;
mod kinds;
#[cfg(feature = "import")]
mod labels;
#[cfg(feature = "import")]
mod ldtk;
mod mapping;
mod messages;
mod options;
#[cfg(feature = "import")]
mod parse;
#[cfg(feature = "import")]
mod polygon;
mod region;
#[cfg(feature = "import")]
mod tiled;
mod usage;

use std::rc::Rc;
use std::sync::Arc;

use crate::image::{Color, Image};
use crate::level::{Level, TextError, decode};
use crate::map_art::MapArt;
pub use document::Document;
pub use kinds::{Kind, KindList};
pub use mapping::Mapping;
pub use options::{Options, Selector, Start};
pub use region::Region;
pub use usage::LimitUsage;

type Result<T, E = TextError> = std::result::Result<T, E>;

/// The most bytes of a cart or map and the files that it refers to: 64 MiB.
/// Its layers may decompress to as much again.
pub const MAX_BYTES: usize = 64 << 20;
/// How many bytes [`detect`] looks at.
const SNIFFED_BYTES: usize = 4096;

/// What kind of file a cart or map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A PICO-8 cart as text.
    Cart,
    /// A PNG image, which may hold a PICO-8 cart.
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
    /// A few short lines: what was taken as solid and as the start, and what was not understood.
    /// They name no option of the command line.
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

/// Like [`Open`], but gives the file parsed, so it may come from a cache. To parse a file that is
/// not cached, pass the [`LimitUsage`] on to [`Document::parse`]. The inner error is from parsing,
/// and the outer one is why the file could not be opened.
pub type OpenDocument<'a> =
    dyn FnMut(&str, LimitUsage) -> Result<Result<Rc<Document>, TextError>, String> + 'a;

/// Gives the size and the RGBA pixels, row by row, of an image that a map refers to, or the reason
/// why not. The path is as [`Open`] gets it. Limiting the images' size is this function's job.
pub type OpenPixels<'a> = dyn FnMut(&str) -> Result<(glam::IVec2, Vec<[u8; 4]>), String> + 'a;

/// How an XML file may begin. `<!` alone would not do: in a text level it is spikes and a sign.
const XML_OPENINGS: [&str; 7] =
    ["<?xml", "<!--", "<!DOCTYPE", "<!doctype", "<map", "<tileset", "<template"];

/// The format of a file, by its first bytes. `None` means that it can only be a text level.
pub fn detect(bytes: &[u8]) -> Option<Format> {
    if bytes.starts_with(b"\x89PNG") {
        return Some(Format::Png);
    }
    // `{` and `<` are glyphs of a text level too, so each test goes on to a character that no level
    // has there.
    let head = decode(&bytes[..bytes.len().min(SNIFFED_BYTES)]);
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

/// Like [`read`], and given a way to open images, it also reads a map's art. A map has none if
/// no image shows in it. Art that cannot be read gives the reason, and the level is still good.
pub fn read_with_art(
    bytes: &[u8],
    options: &Options,
    open: &mut Open,
    open_pixels: Option<&mut OpenPixels>,
) -> Result<ImportedWithArt, TextError> {
    let mut open = |path: &str, usage| Ok(Document::parse(&open(path)?, usage).map(Rc::new));
    let mut images = open_pixels.map(|open| {
        move |path: &str| {
            let (size, pixels) = open(path)?;
            Ok(Arc::new(Image { size, pixels: pixels.into_iter().map(Color).collect() }))
        }
    });
    let document = Document::parse(bytes, LimitUsage::default())?;
    let (imported, art) = document.import(options, &mut open, images.as_mut().map(|it| it as _))?;
    Ok((Imported { levels: document.levels().to_vec(), ..imported }, art))
}
