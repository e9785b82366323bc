//! The look of a Tiled map: its visible tile layers, tile objects and image layers.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2, dvec2};

use super::tileset::{TileArt, Tiles, image, listed};
use super::{parse_color, role_named};
use crate::collide::Cell;
use crate::import::Result;
use crate::import::files::{Files, beside};
use crate::import::layout::Layout;
use crate::import::node::Node;
use crate::import::tiled::data::{GID_BITS, Gid, Patch, Unpacker, area_of};
use crate::map_art::{LayerRole, LayerStyle, MapArtBuilder, Sprite};

/// How far an image layer that repeats reaches each way, in pixels.
const ENDLESS: f64 = (1 << 24) as f64;

struct Reader<'a, 'b, 'c> {
    layout: &'a Layout<'a>,
    files: &'a mut Files<'b>,
    builder: &'a mut MapArtBuilder<'c>,
    tilesets: BTreeMap<Gid, &'a Node>,
    tiles: Tiles,
    unpacker: Unpacker,
}

pub(super) fn read(layout: &Layout, files: &mut Files, builder: &mut MapArtBuilder) -> Result<()> {
    let map = layout.node();
    builder.set_background(parse_color(map.text("backgroundcolor")));
    let area = (!is_on(map, "infinite")).then(|| area_of(map, Cell::default(), None));
    let (tilesets, unpacker) = (listed(map)?, Unpacker::new(area.transpose()?));
    Reader { layout, files, builder, tilesets, tiles: Tiles::default(), unpacker }
        .group(map, LayerStyle::PLAIN)
}

/// XML says 1 or 0, and JSON true or false.
fn is_on(node: &Node, name: &str) -> bool {
    matches!(node.text(name), "1" | "true")
}

fn is_hidden(node: &Node) -> bool {
    node.field("visible").is_some() && !is_on(node, "visible")
}

/// The look of a layer or group that is in a group with the look `outer`.
fn inherit(node: &Node, outer: LayerStyle) -> Result<LayerStyle> {
    let own = parse_color(node.text("tintcolor")).map_or([u8::MAX; 4], |color| color.0);
    let mut tint = [0, 1, 2, 3].map(|part| outer.tint[part] * f32::from(own[part]) / 255.0);
    tint[3] *= node.number::<f32>("opacity")?.unwrap_or(1.0);
    Ok(LayerStyle {
        offset: outer.offset + node.pair(["offsetx", "offsety"], DVec2::ZERO)?,
        parallax: 1.0
            - (1.0 - outer.parallax) * node.pair(["parallaxx", "parallaxy"], DVec2::ONE)?,
        tint,
        role: role_named(node.text("name")).unwrap_or(outer.role),
    })
}

impl Reader<'_, '_, '_> {
    fn group(&mut self, group: &Node, outer: LayerStyle) -> Result<()> {
        // Parallax moves nothing when the middle of the view is at this point.
        let origin =
            self.layout.node().pair(["parallaxoriginx", "parallaxoriginy"], DVec2::ZERO)?;
        for node in group.children.iter().filter(|node| !is_hidden(node)) {
            let kind = if node.is("layers") { node.text("type") } else { &node.tag };
            let read = match kind {
                "group" => {
                    self.group(node, inherit(node, outer)?)?;
                    continue;
                }
                "layer" | "tilelayer" => Self::tile_layer,
                "objectgroup" => Self::object_layer,
                "imagelayer" => Self::image_layer,
                _ => continue,
            };
            let look = inherit(node, outer)?;
            if look.tint[3] > 0.0 {
                read(
                    self,
                    node,
                    LayerStyle { offset: look.offset - look.parallax * origin, ..look },
                )?;
            }
        }
        Ok(())
    }

    fn tile(&mut self, gid: Gid) -> Result<Option<Rc<TileArt>>> {
        self.tiles.get(gid, (&self.tilesets, ""), self.files, self.builder)
    }

    fn tile_layer(&mut self, layer: &Node, look: LayerStyle) -> Result<()> {
        self.builder.begin_layer(look);
        let patches = self.unpacker.patches(layer, Cell::default())?;
        let mut tiles: Vec<_> = patches.iter().flat_map(Patch::tiles).collect();
        // The order shows where large tiles overlap.
        let order = self.layout.node().text("renderorder");
        let [across, down] = ["left", "up"].map(|way| if order.contains(way) { -1 } else { 1 });
        tiles.sort_by_key(|(cell, _)| (cell.y * down, cell.x * across));
        let (mut kinds, size) = (BTreeMap::new(), self.layout.cell);
        for (cell, gid) in tiles {
            let (sprite, fate) = match kinds.get(&gid) {
                Some(&kind) => kind,
                None => {
                    let fate = self.layout.fates.tile(layer, gid & GID_BITS);
                    let tile = if self.builder.keeps(fate) { self.tile(gid)? } else { None };
                    let sprite = tile.map(|tile| {
                        let room = if tile.fits_grid { size } else { tile.size };
                        self.builder.add_sprite(tile.sprite(gid, DVec2::Y * size, room))
                    });
                    *kinds.entry(gid).or_insert((sprite.transpose()?, fate))
                }
            };
            if let Some(sprite) = sprite {
                self.builder.place(sprite, dvec2(cell.x.into(), cell.y.into()) * size, fate)?;
            }
        }
        Ok(())
    }

    fn object_layer(&mut self, layer: &Node, look: LayerStyle) -> Result<()> {
        self.builder.begin_layer(look);
        let placed = |object| Ok((Node::pair(object, ["x", "y"], DVec2::ZERO)?, object));
        let mut objects: Vec<_> =
            layer.either("object", "objects").map(placed).collect::<Result<_>>()?;
        if layer.text("draworder") != "index" {
            objects.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        }
        for (at, object) in objects {
            let fate = self.layout.fates.object(object);
            if self.builder.keeps(fate)
                && let Some(sprite) = self.object(object)?
            {
                self.builder.place_once(sprite, at, fate)?;
            }
        }
        Ok(())
    }

    /// The sprite of a visible tile object. Shapes and text have none.
    fn object(&mut self, object: &Node) -> Result<Option<Sprite>> {
        let path = object.field("template").map(|path| beside("", path)).transpose()?;
        let path = path.unwrap_or_default();
        let template = if path.is_empty() { None } else { self.files.read(&path)?.ok() };
        let template = template.unwrap_or_default();
        let base = template.child("object").unwrap_or(object);
        let giver = |name| if object.field(name).is_some() { object } else { base };
        let gid = giver("gid").number::<Gid>("gid")?.filter(|_| !is_hidden(giver("visible")));
        let Some(gid) = gid else { return Ok(None) };
        let tile = match object.field("gid") {
            Some(_) => self.tile(gid)?,
            None => self.tiles.get(gid, (&listed(&template)?, &path), self.files, self.builder)?,
        };
        let Some(tile) = tile else { return Ok(None) };
        let size =
            object.pair(["width", "height"], base.pair(["width", "height"], DVec2::ZERO)?)?;
        let size = DVec2::select(size.cmpeq(DVec2::ZERO), tile.size, size);
        let sprite = tile.sprite(gid, (DVec2::Y - tile.anchor) * size, size);
        let degrees: f64 = giver("rotation").number("rotation")?.unwrap_or(0.0);
        let transform = DAffine2::from_angle(degrees.to_radians()) * sprite.transform;
        let opacity = giver("opacity").number("opacity")?.unwrap_or(1.0);
        Ok(Some(Sprite { transform, opacity, ..sprite }))
    }

    fn image_layer(&mut self, layer: &Node, look: LayerStyle) -> Result<()> {
        let Some(picture) = image(layer, "", self.builder)? else { return Ok(()) };
        let repeats = DVec2::from(["repeatx", "repeaty"].map(|name| is_on(layer, name).into()));
        self.builder.begin_layer(match look.role {
            LayerRole::Ordinary if repeats == DVec2::ZERO => {
                LayerStyle { role: LayerRole::Painting, ..look }
            }
            LayerRole::Ordinary => LayerStyle { role: LayerRole::Backdrop, ..look },
            _ => look,
        });
        let size = picture.size.as_dvec2();
        let reach = repeats * (ENDLESS / size).ceil() * size;
        // Before Tiled 0.15, an image layer had a position in place of an offset.
        let at = layer.pair(["x", "y"], DVec2::ZERO)?;
        self.builder.place_once(Sprite::tiled(picture, -reach, size + 2.0 * reach), at, None)
    }
}
