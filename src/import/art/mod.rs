//! Reads how a Tiled map or an LDtk level looks in its own editor, as a [`MapArt`].
//!
//! `tiled` and `ldtk` each walk their format's layers from the back to the front, and hand every
//! tile, object and image to a [`MapArtBuilder`]. `tileset` finds the images of Tiled's tiles.

mod ldtk;
mod tiled;
mod tileset;

use glam::ivec2;

use super::Result;
use super::files::Files;
use super::layout::Layout;
use super::meaning::{Meaning, meaning};
use super::node::Node;
use super::wording::short;
use crate::image::Color;
use crate::level::Level;
use crate::map_art::{LayerRole, MapArt, MapArtBuilder, OpenImage};

/// The art of the map `root`, from which `level` was made. `None` if no image shows in it.
pub(super) fn read(
    root: &Node,
    layout: &Layout,
    level: &Level,
    files: &mut Files,
    open: &mut OpenImage,
) -> Result<Option<MapArt>> {
    let (mut open, window) = (|path: &str| open(path), layout.window);
    let (first_cell, size) =
        (ivec2(window.left, window.top), ivec2(window.width(), window.height()));
    let mut builder = MapArtBuilder::new(first_cell, size, layout.cell, &mut open);
    match super::ldtk::is_ldtk(root) {
        true => ldtk::read(root, layout, &mut builder)?,
        false => tiled::read(layout, files, &mut builder)?,
    }
    builder.finish(level)
}

/// The role that a layer's name gives it, if any.
fn role_named(name: &str) -> Option<LayerRole> {
    let lowercase = short(name).to_lowercase();
    let mut words = lowercase.split(|c: char| !c.is_alphabetic());
    if words.any(|word| ["foreground", "front", "fg", "above"].contains(&word)) {
        return Some(LayerRole::Foreground);
    }
    (meaning(name) == Some(Meaning::Scenery)).then_some(LayerRole::Backdrop)
}

/// The colour that is written `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color([red, green, blue, u8::MAX])),
        8 => Some(Color([red, green, blue, alpha])),
        _ => None,
    }
}
