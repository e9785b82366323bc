//! What the Tiled and LDtk importers share in making a [`MapArt`], which is how a map looks in its
//! own editor. Each walks its format's layers from the back to the front, and hands every tile,
//! object and image to a [`MapArtBuilder`].

use glam::{DVec2, IVec2, ivec2};

use super::keywords::{Meaning, meaning};
use super::messages::shortened;
use super::{Region, Result};
use crate::image::Color;
use crate::level::Level;
use crate::map_art::{LayerRole, MapArt, MapArtBuilder, OpenImage};

/// The art of `level`, which is the `region` of a map whose cells are `cell_size` pixels.
/// It is `None` if `add_layers` places no image. After an error, the level plays without art.
pub(super) fn build(
    level: &Level,
    region: Region,
    cell_size: DVec2,
    open: &mut OpenImage,
    add_layers: impl FnOnce(&mut MapArtBuilder) -> Result<()>,
) -> Option<Result<MapArt, String>> {
    // A new closure shortens the lifetime in `OpenImage` to that of the builder's borrow.
    let mut open = |path: &str| open(path);
    let (first_cell, size) =
        (ivec2(region.left, region.top), ivec2(region.width(), region.height()));
    let mut builder = MapArtBuilder::new(first_cell, size, cell_size, &mut open);
    let art = add_layers(&mut builder).and_then(|()| builder.finish(level));
    art.map_err(|error| error.message().to_string()).transpose()
}

/// Calls `read` with a builder that serves only to open images, each once.
pub(super) fn with_images<T>(
    open: &mut OpenImage,
    read: impl FnOnce(&mut MapArtBuilder) -> T,
) -> T {
    let mut open = |path: &str| open(path);
    read(&mut MapArtBuilder::new(IVec2::ZERO, IVec2::ZERO, DVec2::ONE, &mut open))
}

/// Whether a layer's name marks it as a foreground or as a backdrop, if either.
pub(super) fn role_named(name: &str) -> Option<LayerRole> {
    let lowercase = shortened(name).to_lowercase();
    let mut words = lowercase.split(|c: char| !c.is_alphabetic());
    if words.any(|word| ["foreground", "front", "fg", "above"].contains(&word)) {
        return Some(LayerRole::Foreground);
    }
    (meaning(name) == Some(Meaning::Scenery)).then_some(LayerRole::Backdrop)
}

/// The colour that is written `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(super) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color([red, green, blue, u8::MAX])),
        8 => Some(Color([red, green, blue, alpha])),
        _ => None,
    }
}
