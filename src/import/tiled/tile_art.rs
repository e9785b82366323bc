//! Finds the images of a Tiled map's tiles, for `art`. An image is opened only when a tile that is
//! drawn needs it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2};

use super::data::{GID_BITS, Gid};
use super::tileset::{AtlasGrid, ImageSource, TileImages};
use super::tileset_cache::{LoadedTileset, TileRef};
use crate::import::Result;
use crate::import::builder::Flips;
use crate::import::messages::backquoted;
use crate::import::parse::resolve_path;
use crate::level::TextError;
use crate::map_art::{AnimationFrame, ImageRegion, MapArtBuilder, Sprite, mirror, rectangle};

/// The most frames in all of a map's animations. A tileset can be listed many times over cheaply.
const MAX_FRAMES: usize = 1 << 20;

/// A tile's image, or the frames of its animation.
#[derive(Clone)]
pub(super) struct TileArt {
    frames: Arc<[AnimationFrame]>,
    /// The size of the tile's own image, which the frames are stretched to.
    pub size: DVec2,
}

impl TileArt {
    pub fn first_frame(&self) -> ImageRegion {
        self.frames[0].region.clone()
    }

    /// The sprite of `tile`, with its flips, in a rectangle of `size` at `bottom_left`.
    pub fn sprite(&self, tile: &TileRef, bottom_left: DVec2, size: DVec2) -> Sprite {
        let (tileset, flips) = (tile.tileset(), Flips::from_gid(tile.gid));
        let stretch = size / self.size;
        let scale =
            if tileset.keeps_aspect { DVec2::splat(stretch.min_element()) } else { stretch };
        let (mut box_size, mut drawn_size) = (size, self.size * scale);
        let mut flip = mirror([flips.x, flips.y]);
        if flips.swaps_axes {
            let swap = DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO);
            [box_size, drawn_size] = [box_size, drawn_size].map(|it| swap.transform_vector2(it));
            flip *= swap;
        }
        let top_left = bottom_left - DVec2::Y * box_size;
        let corner = top_left + (box_size - drawn_size) / 2.0 + tileset.offset * scale;
        Sprite::new(self.frames.clone(), rectangle(corner, drawn_size) * flip)
    }
}

/// The art of each tile that has been looked up, so that objects of one tile share their frames.
#[derive(Default)]
pub(super) struct TileArtCache {
    /// By the tileset's number, and the gid without its flips.
    tiles: BTreeMap<(usize, Gid), Option<TileArt>>,
    /// Counted against [`MAX_FRAMES`].
    frame_count: usize,
}

impl TileArtCache {
    /// The art of `tile`, if it has an image.
    pub fn get(&mut self, tile: &TileRef, builder: &mut MapArtBuilder) -> Result<Option<TileArt>> {
        let key = (tile.source.number, tile.gid & GID_BITS);
        if !self.tiles.contains_key(&key) {
            let art = self.load(&tile.source, tile.local_id, builder)?;
            self.tiles.insert(key, art);
        }
        Ok(self.tiles[&key].clone())
    }

    fn load(
        &mut self,
        source: &LoadedTileset,
        id: u32,
        builder: &mut MapArtBuilder,
    ) -> Result<Option<TileArt>> {
        if let Some(why) = &source.why_missing {
            builder.note_missing(format!("tileset {}: {why}", backquoted(&source.path)));
            return Ok(None);
        }
        let Some(own_region) = tile_region(source, id, builder)? else { return Ok(None) };
        let (mut frames, mut end_ms) = (Vec::new(), 0);
        for &(id, duration) in tile_images(source, id)?.iter().flat_map(|tile| &tile.frames) {
            end_ms += u64::from(duration);
            let region = tile_region(source, id, builder)?;
            frames.extend(region.map(|region| AnimationFrame { region, end_ms }));
        }
        self.frame_count += frames.len();
        if self.frame_count > MAX_FRAMES {
            return Err(TextError::new(format!("more than {MAX_FRAMES} frames of animation"), ""));
        }
        let size = own_region.size.as_dvec2();
        if frames.is_empty() {
            frames.push(AnimationFrame { region: own_region, end_ms: 0 });
        }
        Ok(Some(TileArt { frames: frames.into(), size }))
    }
}

/// Opens an image that is named in the file `from`, which is empty for the map itself.
pub(super) fn open_image(
    image: &ImageSource,
    from: &str,
    builder: &mut MapArtBuilder,
) -> Result<Option<ImageRegion>> {
    let ImageSource::File { path, color_key } = image else {
        builder.note_missing("a picture is embedded in the map, and only files are read".into());
        return Ok(None);
    };
    Ok(builder.image(&resolve_path(from, path)?, *color_key))
}

fn tile_images(source: &LoadedTileset, id: u32) -> Result<Option<&TileImages>> {
    source.tileset.tile_images.get(&id).map(Result::as_ref).transpose().map_err(Clone::clone)
}

/// What tile `id` shows: its own image, if the tileset is a collection of separate images, or else
/// its square of the atlas.
fn tile_region(
    source: &LoadedTileset,
    id: u32,
    builder: &mut MapArtBuilder,
) -> Result<Option<ImageRegion>> {
    if let Some(TileImages { image: Some(image), pos, size, .. }) = tile_images(source, id)? {
        let Some(image) = open_image(image, &source.path, builder)? else { return Ok(None) };
        return Ok(image.part(pos.as_ivec2(), size.or(image.size.as_dvec2()).as_ivec2()));
    }
    let Some(atlas) = &source.tileset.atlas else { return Ok(None) };
    let Some(image) = open_image(&atlas.image, &source.path, builder)? else { return Ok(None) };
    let AtlasGrid { tile_size, margin, spacing } = atlas.grid.clone()?;
    let step = tile_size.saturating_add(IVec2::splat(spacing));
    let count = (image.size - margin + spacing).max(IVec2::ZERO) / step;
    let id = i32::try_from(id).ok().filter(|&id| id < count.element_product());
    let corner = id.map(|id| IVec2::new(id % count.x, id / count.x) * step + margin);
    Ok(corner.and_then(|corner| image.part(corner, tile_size)))
}
