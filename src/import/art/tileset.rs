//! The pictures of a Tiled map's tiles. One is opened only when a tile of it is drawn.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2};

use super::parse_color;
use crate::import::Result;
use crate::import::files::{Files, beside};
use crate::import::node::Node;
use crate::import::tiled::data::{GID_BITS, Gid};
use crate::import::tiled::tileset::anchor;
use crate::import::wording::named;
use crate::level::TextError;
use crate::map_art::{AnimationFrame, ImageRegion, MapArtBuilder, Sprite, mirror, rectangle};

const FLIPPED_ACROSS: Gid = 1 << 31;
const FLIPPED_DOWN: Gid = 1 << 30;
/// Rows and columns change places. With the other two, it makes the quarter turns.
const TRANSPOSED: Gid = 1 << 29;

/// The picture that a tileset, a tile or an image layer names, if any. `node` is in the file `from`.
pub(super) fn image(
    node: &Node,
    from: &str,
    builder: &mut MapArtBuilder,
) -> Result<Option<ImageRegion>> {
    let (path, clear) = match node.child("image") {
        Some(image) if image.child("data").is_some() => {
            let message = "a picture is embedded in the map, and only PNG files are read";
            return Err(TextError::new(message, ""));
        }
        Some(image) => (image.text("source"), image.text("trans")),
        None => (node.text("image"), node.text("transparentcolor")),
    };
    (!path.is_empty()).then(|| builder.image(&beside(from, path)?, parse_color(clear))).transpose()
}

/// The tileset of each first gid that `owner` lists, as it lists it. `owner` is a map or a template.
pub(super) fn listed(owner: &Node) -> Result<BTreeMap<Gid, &Node>> {
    let entry = |node| Ok((Node::number(node, "firstgid")?.unwrap_or(1), node));
    owner.either("tileset", "tilesets").map(entry).collect()
}

/// A tile's pictures, and what its tileset says about placing it.
pub(super) struct TileArt {
    frames: Arc<[AnimationFrame]>,
    /// That of its own picture.
    pub size: DVec2,
    /// The point of an object of it that the object's position gives, in the unit square.
    pub anchor: DVec2,
    /// Whether in a tile layer it is the size of a cell.
    pub fits_grid: bool,
    keeps_aspect: bool,
    offset: DVec2,
}

impl TileArt {
    /// This tile with the flips of `gid`, in a rectangle of `size` whose bottom-left is `foot`.
    pub fn sprite(&self, gid: Gid, foot: DVec2, size: DVec2) -> Sprite {
        let stretch = size / self.size;
        let scale = if self.keeps_aspect { DVec2::splat(stretch.min_element()) } else { stretch };
        let (mut room, mut drawn) = (size, self.size * scale);
        let mut flips = mirror([gid & FLIPPED_ACROSS != 0, gid & FLIPPED_DOWN != 0]);
        if gid & TRANSPOSED != 0 {
            let swap = DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO);
            [room, drawn] = [room, drawn].map(|size| swap.transform_vector2(size));
            flips *= swap;
        }
        let corner = foot - DVec2::Y * room + (room - drawn) / 2.0 + self.offset * scale;
        Sprite::new(self.frames.clone(), rectangle(corner, drawn) * flips)
    }
}

/// The tiles that have been looked up. Nodes are told apart by their addresses.
#[derive(Default)]
pub(super) struct Tiles {
    found: BTreeMap<(*const Node, u32), Option<Rc<TileArt>>>,
    /// For each tileset, which of its children describes each tile.
    described: BTreeMap<*const Node, BTreeMap<u32, usize>>,
    frames: usize,
}

/// The most frames in all of a map's animations. A tileset can be listed many times over cheaply.
const MAX_FRAMES: usize = 1 << 20;

impl Tiles {
    /// The tile `gid` of `tilesets`, which are listed in the file `from`, if it has a picture.
    pub fn get(
        &mut self,
        gid: Gid,
        (tilesets, from): (&BTreeMap<Gid, &Node>, &str),
        files: &mut Files,
        builder: &mut MapArtBuilder,
    ) -> Result<Option<Rc<TileArt>>> {
        let gid = gid & GID_BITS;
        let Some((first, &entry)) = tilesets.range(..=gid).next_back() else { return Ok(None) };
        let (id, key) = (gid - first, (entry as *const Node, gid));
        if let Some(tile) = self.found.get(&key) {
            return Ok(tile.clone());
        }
        let tile = match entry.field("source") {
            Some(source) => {
                let path = beside(from, source)?;
                let missing = |why| TextError::new(format!("tileset {}: {why}", named(&path)), "");
                self.read(&*files.read(&path)?.map_err(missing)?, &path, id, builder)?
            }
            None => self.read(entry, from, id, builder)?,
        };
        Ok(self.found.entry(key).or_insert(tile.map(Rc::new)).clone())
    }

    fn read(
        &mut self,
        set: &Node,
        from: &str,
        id: u32,
        builder: &mut MapArtBuilder,
    ) -> Result<Option<TileArt>> {
        let described = self.described.entry(set).or_insert_with(|| {
            let tiles = set.children.iter().enumerate();
            let tiles = tiles.filter(|(_, node)| node.is("tile") || node.is("tiles"));
            tiles.filter_map(|(index, tile)| Some((tile.text("id").parse().ok()?, index))).collect()
        });
        let node = |id: u32| {
            described.get(&id).map(|&index| &set.children[index]).or_else(|| {
                // Before Tiled 1.2, JSON kept each tile under its number.
                set.child("tiles")?.child(&id.to_string())
            })
        };
        let Some(own) = cut(set, node(id), from, id, builder)? else { return Ok(None) };
        let (mut frames, mut end_ms) = (Vec::new(), 0);
        // XML has frames in one animation, and JSON a list of them under that name.
        let animations = node(id).into_iter().flat_map(|tile| tile.all("animation"));
        for frame in animations.flat_map(|one| one.all("frame").chain([one])) {
            let Some(id) = frame.number("tileid")? else { continue };
            end_ms += u64::from(frame.number::<u32>("duration")?.unwrap_or(0));
            frames.extend(
                cut(set, node(id), from, id, builder)?
                    .map(|cut| AnimationFrame { region: cut, end_ms }),
            );
        }
        self.frames += frames.len();
        if self.frames > MAX_FRAMES {
            return Err(TextError::new(format!("more than {MAX_FRAMES} frames of animation"), ""));
        }
        let size = own.size.as_dvec2();
        if frames.is_empty() {
            frames.push(AnimationFrame { region: own, end_ms: 0 });
        }
        let offset = set.child("tileoffset").map(|offset| offset.pair(["x", "y"], DVec2::ZERO));
        Ok(Some(TileArt {
            frames: frames.into(),
            size,
            anchor: anchor(set.text("objectalignment")),
            fits_grid: set.text("tilerendersize") == "grid",
            keeps_aspect: set.text("fillmode") == "preserve-aspect-fit",
            offset: offset.transpose()?.unwrap_or_default(),
        }))
    }
}

/// The picture of tile `id`: its own in a collection, or else a square of the tileset's.
fn cut(
    set: &Node,
    tile: Option<&Node>,
    from: &str,
    id: u32,
    builder: &mut MapArtBuilder,
) -> Result<Option<ImageRegion>> {
    if let Some(tile) = tile
        && let Some(picture) = image(tile, from, builder)?
    {
        let size = tile.pair(["width", "height"], picture.size.as_dvec2())?;
        return Ok(picture.part(tile.pair(["x", "y"], DVec2::ZERO)?.as_ivec2(), size.as_ivec2()));
    }
    let Some(sheet) = image(set, from, builder)? else { return Ok(None) };
    let size = DVec2::new(set.size("tilewidth")?, set.size("tileheight")?).as_ivec2();
    let gap = |name| Ok(i32::from(set.number::<u16>(name)?.unwrap_or(0)));
    let (margin, spacing) = (gap("margin")?, gap("spacing")?);
    let step = size.saturating_add(IVec2::splat(spacing));
    let grid = (sheet.size - margin + spacing).max(IVec2::ZERO) / step;
    let id = i32::try_from(id).ok().filter(|&id| id < grid.element_product());
    Ok(id.and_then(|id| sheet.part(IVec2::new(id % grid.x, id / grid.x) * step + margin, size)))
}
