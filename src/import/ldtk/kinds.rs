//! Lists the kinds of value, tile and entity in an LDtk level, with their cells and pictures.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use super::art::open_image;
use super::entity::Entity;
use super::level::{CellValue, LdtkLayer, LdtkLevel};
use crate::image::Image;
use crate::import::builder::{KindListBuilder, PartKey};
use crate::import::labels::Labels;
use crate::import::polygon::Polygon;
use crate::import::{Options, Result};
use crate::map_art::{ImageRegion, MapArtBuilder};

/// `cell_size` is the side of a cell of snap8's level, in LDtk's pixels.
pub(super) fn add_layers(
    list: &mut KindListBuilder,
    level: &LdtkLevel,
    cell_size: f64,
    options: &Options,
    images: &mut MapArtBuilder,
) -> Result<()> {
    for layer in level.layers.iter().rev() {
        let mut kinds = BTreeMap::new();
        for &value in layer.value_hints.keys() {
            let key = PartKey::Tiles { layer: layer.index, id: value };
            let name = layer.label_table().get(&layer.id_of(value)).map_or("", Labels::description);
            let kind = list.add_part(key, layer.selector_of(value), name);
            list.kinds[kind].picture = value_picture(layer, value, images);
            kinds.insert(value, kind);
        }
        let size = DVec2::splat(layer.grid_size / cell_size);
        for (corner, value) in layer.cells() {
            let square = Polygon::rectangle((corner + layer.offset) / cell_size, size);
            list.add_instance(kinds[&value], square.cell_bounds())?;
        }
        for (index, entity) in layer.entities.iter().enumerate() {
            let (key, labels) =
                (PartKey::Object { layer: layer.index, index }, entity.labels(options));
            let kind = list.add_part(key, layer.entity_selector(entity), labels.display_name());
            if list.kinds[kind].picture.is_none() {
                list.kinds[kind].picture = entity_picture(entity, images);
            }
            list.add_instance(kind, layer.outline_of(entity, cell_size).cell_bounds())?;
        }
    }
    Ok(())
}

/// A tile's square of its tileset, or one pixel of an IntGrid value's colour.
fn value_picture(
    layer: &LdtkLayer,
    value: CellValue,
    images: &mut MapArtBuilder,
) -> Option<ImageRegion> {
    if layer.is_int_grid {
        let color = *layer.def.value_colors.get(&value)?;
        return Some(ImageRegion::whole(Image::filled(IVec2::ONE, color).into()));
    }
    let (corner, side) = layer.tile_square(layer.id_of(value)).ok()?;
    open_image(images, layer.image_path?).ok()??.part(corner.as_ivec2(), IVec2::splat(side as i32))
}

fn entity_picture(entity: &Entity, images: &mut MapArtBuilder) -> Option<ImageRegion> {
    let tile = entity.tile.clone().ok()??;
    open_image(images, tile.image_path).ok()??.part(tile.pos, tile.size)
}
