//! Makes the art of an LDtk level from its background, its visible tile layers and auto-layers, and
//! the tiles of its entities.
//!
//! An IntGrid's own colours and an entity's box are only marks for the editor, and are not drawn.
//! Nor is what moves or vanishes in the game, for which [`MapArtBuilder::keeps`] is false.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2Swizzles, dvec2, ivec2};

use super::definitions::RenderMode;
use super::entity::Entity;
use super::level::{BackgroundFit, BackgroundImage, LdtkLayer, LdtkLevel, TileInstance};
use crate::import::Result;
use crate::import::art::role_named;
use crate::import::builder::{ImportedAs, PartKey, Turns};
use crate::import::parse::resolve_path;
use crate::level::Tile;
use crate::map_art::{
    ImageRegion, LayerRole, LayerStyle, MapArtBuilder, Sprite, SpriteId, mirror, rectangle, turn,
};

pub(super) fn add_layers(
    builder: &mut MapArtBuilder,
    level: &LdtkLevel,
    imported_as: &ImportedAs,
    turns: &Turns,
) -> Result<()> {
    let level_size = level.size.clone()?;
    builder.set_background(level.background_color);
    if let Some(background) = level.background_image.as_ref().map_err(Clone::clone)? {
        add_background(builder, background, level_size)?;
    }
    for layer in level.layers.iter().rev().filter(|layer| !layer.is_hidden) {
        let parallax = layer.def.parallax;
        let (scale, offset) = if layer.def.has_parallax_scaling {
            let scale = (1.0 - parallax.x).max(0.01);
            (scale, layer.offset * scale)
        } else {
            (1.0, layer.offset - parallax * level_size / 2.0)
        };
        let tint = [1.0, 1.0, 1.0, layer.opacity.clone()?];
        let role = role_named(layer.name).unwrap_or(LayerRole::Ordinary);
        builder.begin_layer(LayerStyle { offset, parallax, tint, role });
        let mut art =
            LayerArt { layer, source: level.source_of(layer), imported_as, turns, builder, scale };
        art.add_tiles()?;
        for (index, entity) in layer.entities.iter().enumerate() {
            art.add_entity(index, entity)?;
        }
    }
    Ok(())
}

pub(super) fn open_image(builder: &mut MapArtBuilder, path: &str) -> Result<Option<ImageRegion>> {
    Ok(builder.image(&resolve_path("", path)?, None))
}

fn add_background(
    builder: &mut MapArtBuilder,
    background: &BackgroundImage,
    level_size: DVec2,
) -> Result<()> {
    let Some(image) = open_image(builder, background.path)? else { return Ok(()) };
    builder.begin_layer(LayerStyle { role: LayerRole::Backdrop, ..LayerStyle::PLAIN });
    let sprite = match background.fit {
        BackgroundFit::Repeat { pivot } => {
            let size = image.size.as_dvec2();
            let corner = -(pivot * (size - level_size)).round().rem_euclid(size);
            Sprite::tiled(image, corner, level_size - corner)
        }
        BackgroundFit::Once { crop, scale, top_left } => {
            let [x, y, width, height] = crop.map(|length| length.round() as i32);
            let Some(region) = image.part(ivec2(x, y), ivec2(width, height)) else { return Ok(()) };
            let size = region.size.as_dvec2() * scale;
            Sprite::still(region, top_left, size)
        }
    };
    builder.place_once(sprite, DVec2::ZERO, None)
}

/// The art of one layer while its tiles and entities are being added.
struct LayerArt<'a, 'b> {
    layer: &'a LdtkLayer<'a>,
    /// The layer whose IntGrid values place its auto-layer tiles.
    source: &'a LdtkLayer<'a>,
    imported_as: &'a ImportedAs,
    turns: &'a Turns,
    builder: &'a mut MapArtBuilder<'b>,
    /// How much the layer's parallax scales it.
    scale: f64,
}

impl LayerArt<'_, '_> {
    fn add_scaled_sprite(&mut self, sprite: Sprite) -> Result<SpriteId> {
        let transform = rectangle(DVec2::ZERO, DVec2::splat(self.scale)) * sprite.transform;
        self.builder.add_sprite(Sprite { transform, ..sprite })
    }

    fn add_tiles(&mut self) -> Result<()> {
        let layer = self.layer;
        let (_, tile_size) = layer.tile_square(0)?;
        let mut tiles = self.tiles()?;
        tiles.retain(|&(_, imported_as)| self.builder.keeps(imported_as));
        let Some(path) = layer.image_path.filter(|_| !tiles.is_empty()) else { return Ok(()) };
        let Some(image) = open_image(self.builder, path)? else { return Ok(()) };
        let corner = layer.def.tile_pivot.clone()? * (layer.grid_size - tile_size);
        // Tiles that look the same share a sprite.
        let mut sprites = BTreeMap::new();
        for (TileInstance { pos, source, flips, opacity }, imported_as) in tiles {
            let source = source.as_ivec2();
            let key = (source.to_array(), flips, opacity.to_bits());
            let sprite = match sprites.get(&key) {
                Some(&sprite) => sprite,
                None => {
                    let size = IVec2::splat(tile_size as i32);
                    let Some(region) = image.part(source, size) else { continue };
                    let size = region.size.as_dvec2();
                    let mut sprite = Sprite { opacity, ..Sprite::still(region, corner, size) };
                    sprite.transform *= mirror(flips);
                    *sprites.entry(key).or_insert(self.add_scaled_sprite(sprite)?)
                }
            };
            self.builder.place(sprite, pos * self.scale, imported_as)?;
        }
        Ok(())
    }

    /// The layer's auto-layer tiles and then those that were placed by hand, each with the level's
    /// tile that it was imported as. An auto-layer tile counts as the IntGrid value under it.
    fn tiles(&self) -> Result<Vec<(TileInstance, Option<Tile>)>> {
        let LayerArt { layer, source, .. } = *self;
        let imported_as = |layer: &LdtkLayer, id| {
            self.imported_as.get(&PartKey::Tiles { layer: layer.index, id }).copied()
        };
        let mut tiles = Vec::new();
        for tile in layer.auto_tiles()? {
            let value = source.int_grid_value_at(tile.pos);
            tiles.push((tile, value.and_then(|value| imported_as(source, value))));
        }
        for (pos, value) in (!layer.is_int_grid).then(|| layer.cells()).into_iter().flatten() {
            let ((source, _), flips) =
                (layer.tile_square(layer.id_of(value))?, layer.flips_of(value));
            let tile = TileInstance { pos, source, flips: [flips.x, flips.y], opacity: 1.0 };
            tiles.push((tile, imported_as(layer, value)));
        }
        Ok(tiles)
    }

    fn add_entity(&mut self, index: usize, entity: &Entity) -> Result<()> {
        let key = PartKey::Object { layer: self.layer.index, index };
        let imported_as = self.imported_as.get(&key).copied();
        if !self.builder.keeps(imported_as) {
            return Ok(());
        }
        let Some(tile) = entity.tile.clone()? else { return Ok(()) };
        let Some(image) = open_image(self.builder, tile.image_path)? else { return Ok(()) };
        let Some(region) = image.part(tile.pos, tile.size) else { return Ok(()) };
        let size = entity.size.or(region.size.as_dvec2());
        let corner = entity.pos - entity.pivot * size;
        let [from, to] = self.turns.get(&key).copied().unwrap_or_default();
        // The sprites are fitted to the entity as it lies before it is turned.
        let unturned = if from.perp_dot(to) == 0 { size } else { size.yx() };
        let turn = rectangle(DVec2::ZERO, size)
            * turn([from, to])
            * rectangle(DVec2::ZERO, unturned.recip());
        for sprite in entity_sprites(region, unturned, entity.pivot, tile.def.render_mode) {
            let transform = if from == to { sprite.transform } else { turn * sprite.transform };
            let sprite =
                self.add_scaled_sprite(Sprite { opacity: tile.def.opacity, transform, ..sprite })?;
            self.builder.place(sprite, corner * self.scale, imported_as)?;
        }
        Ok(())
    }
}

/// The sprites that fit `region` to an entity of `size`.
fn entity_sprites(region: ImageRegion, size: DVec2, pivot: DVec2, mode: RenderMode) -> Vec<Sprite> {
    let source_size = region.size.as_dvec2();
    let stretch = size / source_size;
    let (scale, cropped_size) = match mode {
        RenderMode::Repeat => return vec![Sprite::tiled(region, DVec2::ZERO, size)],
        RenderMode::NineSlice(borders) => return nine_slices(&region, size, borders),
        RenderMode::Stretch => (stretch, source_size),
        RenderMode::Cover => (DVec2::splat(stretch.max_element()), size / stretch.max_element()),
        RenderMode::FullSizeCropped => (DVec2::ONE, size.min(source_size)),
        RenderMode::FullSizeUncropped => (DVec2::ONE, source_size),
        RenderMode::FitInside => (DVec2::splat(stretch.min_element()), source_size),
    };
    let crop_corner = (pivot * (source_size - cropped_size)).round();
    let cropped = region.part(crop_corner.as_ivec2(), cropped_size.round().as_ivec2());
    let drawn_size = cropped_size * scale;
    Vec::from_iter(cropped.map(|it| Sprite::still(it, pivot * (size - drawn_size), drawn_size)))
}

/// The corners at their own size, and the edges and the middle repeated between them.
fn nine_slices(region: &ImageRegion, size: DVec2, borders: [f64; 4]) -> Vec<Sprite> {
    let [top, right, bottom, left] = borders;
    // The four vertical lines that bound the slices are the x of these, and the horizontal the y.
    let lines = |size: DVec2| [DVec2::ZERO, dvec2(left, top), size - dvec2(right, bottom), size];
    let (from, to) = (lines(region.size.as_dvec2()), lines(size));
    let slice = |index: usize| {
        let (column, row) = (index % 3, index / 3);
        let corner =
            |lines: [DVec2; 4], next: usize| dvec2(lines[column + next].x, lines[row + next].y);
        let [source, target] = [from, to].map(|lines| corner(lines, 0));
        let part = region.part(source.as_ivec2(), (corner(from, 1) - source).as_ivec2())?;
        Some(Sprite::tiled(part, target, corner(to, 1) - target))
    };
    (0..9).filter_map(slice).collect()
}
