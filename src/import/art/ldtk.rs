//! The look of an LDtk level: its background, tile layers, auto-layers and the tiles of entities.
//!
//! An IntGrid's own colours and an entity's box are the editor's marks, and are not drawn.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{parse_color, role_named};
use crate::import::Result;
use crate::import::files::beside;
use crate::import::layout::{Fates, Layout};
use crate::import::node::Node;
use crate::level::Tile;
use crate::map_art::{
    ImageRegion, LayerRole, LayerStyle, MapArtBuilder, Sprite, mirror, rectangle,
};

/// Definitions of layers, entities and tilesets, by their `uid`, which no two share.
type Definitions<'a> = BTreeMap<&'a str, &'a Node>;

struct Reader<'a, 'b> {
    definitions: Definitions<'a>,
    fates: &'a Fates,
    builder: &'a mut MapArtBuilder<'b>,
    /// How many times its own size the layer that is being read is shown, for its parallax.
    scale: f64,
}

/// A tile of a layer.
struct Placed {
    at: DVec2,
    /// Its corner in the tileset's picture.
    source: IVec2,
    /// Bit 0 mirrors it left to right, and bit 1 top to bottom.
    flips: u8,
    opacity: f32,
    fate: Option<Tile>,
}

pub(super) fn read(project: &Node, layout: &Layout, builder: &mut MapArtBuilder) -> Result<()> {
    let level = layout.node();
    builder.set_background(parse_color(level.text("__bgColor")));
    let size = level.pair(["pxWid", "pxHei"], DVec2::ZERO)?;
    background(level, size, builder)?;
    let definitions = project.child("defs").into_iter().flat_map(|defs| &defs.children);
    let definitions = definitions.filter_map(|node| Some((node.field("uid")?, node))).collect();
    let mut reader = Reader { definitions, fates: &layout.fates, builder, scale: 1.0 };
    // LDtk lists its layers from the front to the back.
    let layers = level.children.iter().rev().filter(|node| node.is("layerInstances"));
    layers
        .filter(|layer| layer.text("visible") != "false")
        .try_for_each(|one| reader.layer(one, size))
}

/// The first `N` numbers of a list. Those that are missing are 0.
fn list<const N: usize>(node: &Node, name: &str) -> Result<[f64; N]> {
    let mut list = [0.0; N];
    for (place, number) in list.iter_mut().zip(node.numbers(name)) {
        *place = number?;
    }
    Ok(list)
}

fn background(level: &Node, size: DVec2, builder: &mut MapArtBuilder) -> Result<()> {
    let (Some(path), Some(place)) = (level.field("bgRelPath"), level.child("__bgPos")) else {
        return Ok(());
    };
    let picture = builder.image(&beside("", path)?, None)?;
    let [x, y, width, height] = list(place, "cropRect")?.map(|length| length.round() as i32);
    builder.begin_layer(LayerStyle { role: LayerRole::Backdrop, ..LayerStyle::PLAIN });
    let sprite = if level.text("bgPos") == "Repeat" {
        // One copy is at the pivot, as a picture that did not repeat would be.
        let (pivot, one) =
            (level.pair(["bgPivotX", "bgPivotY"], DVec2::ZERO)?, picture.size.as_dvec2());
        let corner = -(pivot * (one - size)).round().rem_euclid(one);
        Sprite::tiled(picture, corner, size - corner)
    } else {
        let Some(cut) = picture.part(ivec2(x, y), ivec2(width, height)) else { return Ok(()) };
        let size = cut.size.as_dvec2() * DVec2::from(list(place, "scale")?);
        Sprite::still(cut, list(place, "topLeftPx")?.into(), size)
    };
    builder.place_once(sprite, DVec2::ZERO, None)
}

impl<'a> Reader<'a, '_> {
    /// The definition whose `uid` is the field `name` of `node`. Without one, `node` stands in.
    fn definition<'n>(&self, node: &'n Node, name: &str) -> &'n Node
    where
        'a: 'n,
    {
        self.definitions.get(node.text(name)).copied().unwrap_or(node)
    }

    /// A tileset's picture. LDtk's built-in icons have none that can be read.
    fn picture(&mut self, path: Option<&str>) -> Result<Option<ImageRegion>> {
        path.map(|path| self.builder.image(&beside("", path)?, None)).transpose()
    }

    fn layer(&mut self, layer: &Node, level_size: DVec2) -> Result<()> {
        let definition = self.definition(layer, "layerDefUid");
        let parallax = definition.pair(["parallaxFactorX", "parallaxFactorY"], DVec2::ZERO)?;
        let scales = definition.text("parallaxScaling") != "false";
        self.scale = if scales { (1.0 - parallax.x).max(0.01) } else { 1.0 };
        let own = layer.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], DVec2::ZERO)?;
        self.builder.begin_layer(LayerStyle {
            offset: if scales { own * self.scale } else { own - parallax * level_size / 2.0 },
            parallax,
            tint: [1.0, 1.0, 1.0, layer.number("__opacity")?.unwrap_or(1.0)],
            role: role_named(layer.text("__identifier")).unwrap_or(LayerRole::Ordinary),
        });
        self.tiles(layer, definition)?;
        layer.all("entityInstances").try_for_each(|entity| self.entity(entity))
    }

    fn sprite(&mut self, sprite: Sprite) -> Result<u32> {
        let transform = rectangle(DVec2::ZERO, DVec2::splat(self.scale)) * sprite.transform;
        self.builder.add_sprite(Sprite { transform, ..sprite })
    }

    fn tiles(&mut self, layer: &Node, definition: &Node) -> Result<()> {
        let (tileset, grid) =
            (self.definition(layer, "__tilesetDefUid"), layer.size("__gridSize")?);
        let side = tileset.number::<u16>("tileGridSize")?.map_or(grid, f64::from);
        let mut tiles = self.auto_tiles(layer, grid)?;
        self.hand_tiles(layer, tileset, side, &mut tiles)?;
        tiles.retain(|tile| self.builder.keeps(tile.fate));
        let path = layer.field("__tilesetRelPath").or(tileset.field("relPath"));
        let Some(sheet) = self.picture(path.filter(|_| !tiles.is_empty()))? else { return Ok(()) };
        let corner = definition.pair(["tilePivotX", "tilePivotY"], DVec2::ZERO)? * (grid - side);
        let mut sprites = BTreeMap::new();
        for Placed { at, source, flips, opacity, fate } in tiles {
            let key = (source.to_array(), flips, opacity.to_bits());
            let sprite = match sprites.get(&key) {
                Some(&sprite) => sprite,
                None => {
                    let Some(cut) = sheet.part(source, IVec2::splat(side as i32)) else { continue };
                    let size = cut.size.as_dvec2();
                    let sprite = Sprite::still(cut, corner, size);
                    let transform = sprite.transform * mirror([flips & 1 != 0, flips & 2 != 0]);
                    *sprites.entry(key).or_insert(self.sprite(Sprite {
                        transform,
                        opacity,
                        ..sprite
                    })?)
                }
            };
            self.builder.place(sprite, at * self.scale, fate)?;
        }
        Ok(())
    }

    /// The tiles that rules put in `layer`. Each shares the fate of the IntGrid's value under it.
    fn auto_tiles(&self, layer: &Node, grid: f64) -> Result<Vec<Placed>> {
        let numbers: Vec<f64> = layer.numbers("autoLayerTiles").collect::<Result<_>>()?;
        let values: Vec<u32> = layer.numbers("intGridCsv").collect::<Result<_>>()?;
        let columns = layer.number::<u32>("__cWid")?.map_or(0.0, f64::from);
        let tile = |&[x, y, left, top, flips, opacity]: &[f64; 6]| {
            let cell = (dvec2(x, y) / grid).round();
            let is_inside = cell.min_element() >= 0.0 && cell.x < columns;
            let value = values.get((cell.y * columns + cell.x) as usize).filter(|_| is_inside);
            let fate = value.and_then(|&value| self.fates.tile(layer, value));
            let (at, source) = (dvec2(x, y), dvec2(left, top).as_ivec2());
            Placed { at, source, flips: flips as u8, opacity: opacity as f32, fate }
        };
        Ok(numbers.as_chunks().0.iter().map(tile).collect())
    }

    /// Adds the tiles that were placed by hand. `side` is that of a tile in `tileset`.
    fn hand_tiles(
        &self,
        layer: &Node,
        tileset: &Node,
        side: f64,
        tiles: &mut Vec<Placed>,
    ) -> Result<()> {
        let [padding, spacing] = tileset.pair(["padding", "spacing"], DVec2::ZERO)?.to_array();
        let width = tileset.number::<f64>("pxWid")?.unwrap_or(0.0) - 2.0 * padding;
        let columns = ((width / (side + spacing)).ceil() as u32).max(1);
        for tile in layer.all("gridTiles") {
            let id: u32 = tile.number("t")?.unwrap_or(0);
            let place = dvec2((id % columns).into(), (id / columns).into());
            tiles.push(Placed {
                at: list(tile, "px")?.into(),
                source: (padding + place * (side + spacing)).as_ivec2(),
                flips: tile.number("f")?.unwrap_or(0),
                opacity: 1.0,
                fate: self.fates.tile(layer, id),
            });
        }
        Ok(())
    }

    fn entity(&mut self, entity: &Node) -> Result<()> {
        let fate = self.fates.object(entity);
        let (true, Some(tile)) = (self.builder.keeps(fate), entity.child("__tile")) else {
            return Ok(());
        };
        let path = self.definition(tile, "tilesetUid").field("relPath");
        // Before LDtk 1.0 the rectangle was a list.
        let [x, y, width, height] = list(tile, "srcRect")?;
        let pos = tile.pair(["x", "y"], dvec2(x, y))?.as_ivec2();
        let size = tile.pair(["w", "h"], dvec2(width, height))?.as_ivec2();
        let Some(cut) = self.picture(path)?.and_then(|sheet| sheet.part(pos, size)) else {
            return Ok(());
        };
        let definition = self.definition(entity, "defUid");
        let room = entity.pair(["width", "height"], cut.size.as_dvec2())?;
        let pivot = DVec2::from(list(entity, "__pivot")?);
        let at = DVec2::from(list(entity, "px")?) - pivot * room;
        let opacity = definition.number("tileOpacity")?.unwrap_or(1.0);
        for sprite in fitted(cut, room, pivot, definition)? {
            let sprite = self.sprite(Sprite { opacity, ..sprite })?;
            self.builder.place(sprite, at * self.scale, fate)?;
        }
        Ok(())
    }
}

/// An entity's tile in its `room`, in the way that its `definition` asks.
fn fitted(cut: ImageRegion, room: DVec2, pivot: DVec2, definition: &Node) -> Result<Vec<Sprite>> {
    let whole = cut.size.as_dvec2();
    let stretch = room / whole;
    // How much it is enlarged, and how much of it is kept.
    let (scale, kept) = match definition.text("tileRenderMode") {
        "Repeat" => return Ok(vec![Sprite::tiled(cut, DVec2::ZERO, room)]),
        "NineSlice" => return Ok(nine_slices(&cut, room, list(definition, "nineSliceBorders")?)),
        "Stretch" => (stretch, whole),
        "Cover" => (DVec2::splat(stretch.max_element()), room / stretch.max_element()),
        "FullSizeCropped" | "Crop" => (DVec2::ONE, room.min(whole)),
        "FullSizeUncropped" => (DVec2::ONE, whole),
        _ => (DVec2::splat(stretch.min_element()), whole),
    };
    let part = cut.part((pivot * (whole - kept)).round().as_ivec2(), kept.round().as_ivec2());
    let size = kept * scale;
    Ok(Vec::from_iter(part.map(|part| Sprite::still(part, pivot * (room - size), size))))
}

/// The corners at their own size, and the edges and the middle repeated between them.
fn nine_slices(
    cut: &ImageRegion,
    room: DVec2,
    [top, right, bottom, left]: [f64; 4],
) -> Vec<Sprite> {
    let lines = |size: DVec2| [DVec2::ZERO, dvec2(left, top), size - dvec2(right, bottom), size];
    let (from, to) = (lines(cut.size.as_dvec2()), lines(room));
    let slice = |index: usize| {
        let (column, row) = (index % 3, index / 3);
        let corner =
            |lines: [DVec2; 4], next: usize| dvec2(lines[column + next].x, lines[row + next].y);
        let [source, target] = [from, to].map(|lines| corner(lines, 0));
        let part = cut.part(source.as_ivec2(), (corner(from, 1) - source).as_ivec2())?;
        Some(Sprite::tiled(part, target, corner(to, 1) - target))
    };
    (0..9).filter_map(slice).collect()
}
