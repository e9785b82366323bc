//! Makes the art of a Tiled map from its visible tile layers, tile objects and image layers.
//!
//! Shapes and text are only marks for the editor, and are not drawn. Nor is what moves or vanishes
//! in the game, for which [`MapArtBuilder::keeps`] is false.
//!
//! A *part* of a layer is one object, or all the cells that hold the same tile.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2, dvec2};

use super::map::{ImageLayer, LayerKind, Map, TiledLayer};
use super::part::Object;
use super::tile_art::{TileArtCache, open_image};
use super::tileset_cache::TileRef;
use crate::import::Result;
use crate::import::builder::{ImportedAs, Turns};
use crate::level::Setting;
use crate::map_art::{LayerRole, LayerStyle, MapArtBuilder, Sprite, SpriteId};

/// How far an image layer that repeats reaches each way, in pixels.
const REPEAT_REACH: f64 = (1 << 24) as f64;

pub(super) fn add_layers(
    builder: &mut MapArtBuilder,
    map: &Map,
    imported_as: &ImportedAs,
    turns: &Turns,
) -> Result<()> {
    builder.set_background(map.background);
    let origin = map.parallax_origin.clone()?;
    let mut art = TiledArt { map, imported_as, turns, builder, tiles: TileArtCache::default() };
    for (index, layer) in map.layers.iter().enumerate().filter(|(_, layer)| !layer.is_hidden) {
        let mut style = layer.style.clone()?;
        style.offset -= style.parallax * origin;
        let is_visible = style.tint[3] > 0.0;
        match &layer.kind {
            _ if !is_visible => {}
            LayerKind::Tiles => art.add_tile_layer(index, layer, style)?,
            LayerKind::Objects { is_sorted_by_y } => {
                art.add_object_layer(index, layer, style, *is_sorted_by_y)?
            }
            LayerKind::Image(image) => art.add_image_layer(image, style)?,
            LayerKind::Unknown => {}
        }
    }
    Ok(())
}

/// The art of one map while its layers are being added.
struct TiledArt<'a, 'b> {
    map: &'a Map<'a>,
    imported_as: &'a ImportedAs,
    turns: &'a Turns,
    builder: &'a mut MapArtBuilder<'b>,
    tiles: TileArtCache,
}

impl TiledArt<'_, '_> {
    fn add_tile_layer(
        &mut self,
        layer_index: usize,
        layer: &TiledLayer,
        style: LayerStyle,
    ) -> Result<()> {
        self.builder.begin_layer(style);
        let mut cells: Vec<_> = layer.tiles().collect();
        // The order shows where large tiles overlap.
        let [step_x, step_y] =
            ["left", "up"].map(|word| if self.map.render_order.contains(word) { -1 } else { 1 });
        cells.sort_by_key(|(cell, _)| (cell.y * step_y, cell.x * step_x));
        let mut sprites = BTreeMap::new();
        for (cell, index) in cells {
            let (sprite, imported_as) = match sprites.get(&index) {
                Some(&known) => known,
                None => {
                    let part = &layer.parts[index];
                    let imported_as = self.imported_as.get(&part.key(layer_index, index)).copied();
                    let sprite = match &part.tile {
                        Some(tile) if self.builder.keeps(imported_as) => self.tile_sprite(tile)?,
                        _ => None,
                    };
                    *sprites.entry(index).or_insert((sprite, imported_as))
                }
            };
            if let Some(sprite) = sprite {
                // The style has the layer's exact offset, so the rounded one is taken off again.
                let cell = cell.offset(-layer.cell_offset.x, -layer.cell_offset.y);
                let pos = dvec2(cell.x.into(), cell.y.into()) * self.map.cell_size;
                self.builder.place(sprite, pos, imported_as)?;
            }
        }
        Ok(())
    }

    /// Adds the sprite of a tile in a tile layer, which stands on the bottom left of its cell.
    fn tile_sprite(&mut self, tile: &TileRef) -> Result<Option<SpriteId>> {
        let Some(art) = self.tiles.get(tile, self.builder)? else { return Ok(None) };
        let size = if tile.tileset().fits_grid { self.map.cell_size } else { art.size };
        self.builder.add_sprite(art.sprite(tile, DVec2::Y * self.map.cell_size, size)).map(Some)
    }

    fn add_object_layer(
        &mut self,
        layer_index: usize,
        layer: &TiledLayer,
        style: LayerStyle,
        is_sorted_by_y: bool,
    ) -> Result<()> {
        self.builder.begin_layer(style);
        let parts = layer.parts.iter().enumerate();
        let mut objects: Vec<_> =
            parts.filter_map(|(index, part)| Some((part.object.as_ref()?, part, index))).collect();
        if is_sorted_by_y {
            objects.sort_by(|(a, ..), (b, ..)| a.pos.y.total_cmp(&b.pos.y));
        }
        for (object, part, index) in objects {
            let imported_as = self.imported_as.get(&part.key(layer_index, index)).copied();
            if self.builder.keeps(imported_as)
                && !object.is_hidden
                && let Some(tile) = &part.tile
                && let Some(sprite) = self.object_sprite(object, tile)?
            {
                // A direction on the tile itself says which way its picture already faces.
                let is_drawn_turned = tile.def().labels.value(Setting::Direction.name()).is_some();
                let sprite = match self.turns.get(&part.key(layer_index, index)) {
                    Some(&facings) if !is_drawn_turned => sprite.turned(facings),
                    _ => sprite,
                };
                self.builder.place_once(sprite, object.pos, imported_as)?;
            }
        }
        Ok(())
    }

    fn object_sprite(&mut self, object: &Object, tile: &TileRef) -> Result<Option<Sprite>> {
        let Some(art) = self.tiles.get(tile, self.builder)? else { return Ok(None) };
        let size = DVec2::select(object.shape.size.cmpeq(DVec2::ZERO), art.size, object.shape.size);
        // The object's position is that of its anchor, so the bottom left is measured from there.
        let sprite = art.sprite(tile, (DVec2::Y - tile.tileset().anchor) * size, size);
        let transform = DAffine2::from_angle(object.shape.degrees.to_radians()) * sprite.transform;
        Ok(Some(Sprite { transform, opacity: object.opacity.clone()?, ..sprite }))
    }

    fn add_image_layer(&mut self, layer: &ImageLayer, style: LayerStyle) -> Result<()> {
        let Some(image) = &layer.image else { return Ok(()) };
        // The empty path says that the map itself names the image, and not a tileset's file.
        let Some(image) = open_image(image, "", self.builder)? else { return Ok(()) };
        // The role helps to decide whether this art counts as showing the level's terrain.
        let role = match style.role {
            LayerRole::Ordinary if layer.repeats.contains(&true) => LayerRole::Backdrop,
            // A single image may be the whole level, painted by hand.
            LayerRole::Ordinary => LayerRole::Painting,
            role => role,
        };
        self.builder.begin_layer(LayerStyle { role, ..style });
        let size = image.size.as_dvec2();
        let reach = DVec2::from(layer.repeats.map(f64::from)) * (REPEAT_REACH / size).ceil() * size;
        let sprite = Sprite::tiled(image, -reach, size + 2.0 * reach);
        self.builder.place_once(sprite, layer.pos.clone()?, None)
    }
}
