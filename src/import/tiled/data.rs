//! A tile layer's data, in every encoding that Tiled writes.
//!
//! A map's layers unpack to at most [`MAX_BYTES`] between them, and unpacking stops at the size
//! that a layer declares.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::collide::Cell;
use crate::import::node::{Node, TEXT, numbers};
use crate::import::options::FAR;
use crate::import::wording::{counted, damaged, named, over_limit, short};
use crate::import::{MAX_BYTES, Region, Result};
use crate::level::TextError;

/// A tile's number among all of a map's tilesets. 0 is no tile.
pub(in crate::import) type Gid = u32;

/// The bits of a gid that are not flips or rotation.
pub(in crate::import) const GID_BITS: Gid = 0x0FFF_FFFF;
const GID_BYTES: usize = size_of::<Gid>();
/// A smaller chunk counts as this many cells, since each takes a while to start unpacking.
const LEAST_CELLS: usize = 64;

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map's.
pub(in crate::import) struct Patch {
    area: Region,
    gids: Vec<Gid>,
}

impl Patch {
    /// The cells that have a tile, each with its gid and that gid's flips.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Gid)> {
        self.area.cells().zip(self.gids.iter().copied()).filter(|&(_, gid)| gid & GID_BITS != 0)
    }
}

/// Reads the layers of one map.
pub(in crate::import) struct Unpacker {
    /// The size of a layer that gives none. An infinite map has none to give.
    map: Option<Region>,
    bytes: usize,
}

impl Unpacker {
    pub fn new(map: Option<Region>) -> Unpacker {
        Unpacker { map, bytes: 0 }
    }

    pub fn fills_map(&self, patch: &Patch) -> bool {
        self.map == Some(patch.area) && patch.gids.iter().all(|gid| gid & GID_BITS != 0)
    }

    /// The tiles of `layer`, moved by `shift`.
    pub fn patches(&mut self, layer: &Node, shift: Cell) -> Result<Vec<Patch>> {
        // XML has an element for the data; JSON keeps it all in the layer.
        let data = layer.child("data").unwrap_or(layer);
        let packing = (data.text("encoding"), data.text("compression"));
        let chunks: Vec<_> = data.either("chunk", "chunks").collect();
        if chunks.is_empty() && (self.map.is_some() || !content(data).is_empty()) {
            let area = area_of(layer, shift, self.map)?;
            return Ok(vec![self.patch(data, area, packing)?]);
        }
        let chunk = |chunk: &Node| {
            let at = |name| Ok(chunk.number::<i32>(name)?.unwrap_or(0).clamp(-FAR, FAR));
            let corner = Cell::new(shift.x + at("x")?, shift.y + at("y")?);
            self.patch(chunk, area_of(chunk, corner, None)?, packing)
        };
        chunks.into_iter().map(chunk).collect()
    }

    fn patch(&mut self, data: &Node, area: Region, packing: (&str, &str)) -> Result<Patch> {
        let cells = (area.width() as usize).saturating_mul(area.height() as usize);
        self.bytes = self.bytes.saturating_add(cells.max(LEAST_CELLS).saturating_mul(GID_BYTES));
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(over_limit(format!("the layers unpack past the limit of {limit} MiB")));
        }
        let gids = gids(data, packing, cells)?;
        if gids.len() != cells {
            let found =
                if gids.len() < cells { counted(gids.len(), "tile") } else { "more".into() };
            let size = format!("{} x {}", area.width(), area.height());
            return Err(damaged(format!("it should have {size} tiles, but its data has {found}")));
        }
        Ok(Patch { area, gids })
    }
}

/// The cells of a map, layer or chunk, from `corner`. The size is `usual` unless `node` has one.
pub(in crate::import) fn area_of(
    node: &Node,
    corner: Cell,
    usual: Option<Region>,
) -> Result<Region> {
    let side = |name, usual: Option<i32>| match usual {
        Some(side) if node.field(name).is_none() => Ok(side),
        _ => node.size(name).map(|side| (side as i32).min(FAR)),
    };
    let width = side("width", usual.map(Region::width))?;
    Ok(Region::new(corner.x, corner.y, width, side("height", usual.map(Region::height))?))
}

fn content(data: &Node) -> &str {
    data.field(TEXT).unwrap_or_else(|| data.text("data"))
}

/// The gids in `data`: all of them, or one more than the `cells` that there should be.
fn gids(data: &Node, packing: (&str, &str), cells: usize) -> Result<Vec<Gid>> {
    match packing {
        ("base64", compression) => {
            let digits = content(data).replace(|c: char| c.is_whitespace() || c == '=', "");
            let packed =
                STANDARD_NO_PAD.decode(digits).map_err(|error| invalid("base64", error))?;
            let bytes = unpack(&packed, compression, (cells + 1) * GID_BYTES)?;
            Ok(bytes.as_chunks().0.iter().copied().map(Gid::from_le_bytes).collect())
        }
        ("", _) if content(data).is_empty() => {
            data.all("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0))).collect()
        }
        ("csv" | "", _) => numbers(content(data), "data").take(cells + 1).collect(),
        (other, _) => Err(unknown("encoding", other)),
    }
}

/// At most `most` of the bytes that `packed` holds.
fn unpack(packed: &[u8], compression: &str, most: usize) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => return unpack_zstd(packed, most),
        other => return Err(unknown("compression", other)),
    };
    let mut bytes = Vec::new();
    reader
        .take(most as u64)
        .read_to_end(&mut bytes)
        .map_err(|error| invalid(compression, error))?;
    Ok(bytes)
}

/// Avoids ruzstd's `Read`, which first unpacks a whole window, of a size that the data chooses.
fn unpack_zstd(mut packed: &[u8], most: usize) -> Result<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    let is_whole = decoder
        .init(&mut packed)
        .and_then(|()| decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(most)))
        .map_err(|error| invalid("zstd", error))?;
    let bytes = is_whole.then(|| decoder.collect()).flatten();
    bytes.ok_or_else(|| damaged("its data unpacks to more tiles than it should have"))
}

fn invalid(format: &str, error: impl ToString) -> TextError {
    damaged(format!("its data is not valid {format}: {}", short(&error.to_string())))
}

fn unknown(what: &str, name: &str) -> TextError {
    let help = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV";
    TextError::new(format!("unknown {what} {}", named(name)), help)
}
