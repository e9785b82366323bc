//! Lists the kinds of tile and object in a Tiled map, with their cells and pictures.

use glam::dvec2;

use super::map::Map;
use super::tile_art::TileArtCache;
use crate::import::builder::KindListBuilder;
use crate::import::{Region, Result};
use crate::map_art::MapArtBuilder;

pub(super) fn add_layers(
    list: &mut KindListBuilder,
    map: &Map,
    images: &mut MapArtBuilder,
) -> Result<()> {
    let mut art = TileArtCache::default();
    for (layer_index, layer) in map.layers.iter().enumerate() {
        // The kind of each of the layer's parts.
        let mut kinds = Vec::new();
        for (index, part) in layer.parts.iter().enumerate() {
            let name = part.tile.as_ref().map_or("", |tile| tile.def().labels.description());
            let name = if part.display_name.is_empty() { name } else { &part.display_name };
            let kind =
                list.add_part(part.key(layer_index, index), part.selector(&layer.name), name);
            if let (None, Some(tile)) = (&list.kinds[kind].picture, &part.tile) {
                list.kinds[kind].picture =
                    art.get(tile, images).ok().flatten().map(|it| it.first_frame());
            }
            if part.object.is_some() {
                // A point on the map's bottom edge counts as the cell above it.
                let (area, last_row) = (part.outline.cell_bounds(), list.region().bottom - 1);
                let top =
                    if area.top == last_row + 1 && !part.has_area() { last_row } else { area.top };
                list.add_instance(kind, Region { top, ..area })?;
            }
            kinds.push(kind);
        }
        for (cell, index) in layer.tiles() {
            let offset = dvec2(cell.x.into(), cell.y.into());
            let outline = layer.parts[index].outline.map(&|corner| corner + offset);
            list.add_instance(kinds[index], outline.cell_bounds())?;
        }
    }
    Ok(())
}
