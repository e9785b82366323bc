//! Decodes a tile layer's data, in every encoding and compression that Tiled writes.
//!
//! A map's layers may decompress to at most [`MAX_BYTES`] between them, and decompression stops at
//! the size that a layer declares.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::collide::Cell;
use crate::import::messages::{backquoted, counted, damaged, over_limit, shortened};
use crate::import::parse::{Node, TEXT, numbers};
use crate::import::region::MAX_COORDINATE;
use crate::import::{MAX_BYTES, Region, Result};
use crate::level::TextError;

/// A *gid* is Tiled's global tile ID: a tile's number among all of a map's tilesets, with its
/// flips in the top bits. 0 is no tile.
pub(super) type Gid = u32;

/// The bits of a gid that are not flips or rotation.
pub(super) const GID_BITS: Gid = 0x0FFF_FFFF;
const GID_BYTES: usize = size_of::<Gid>();
/// A smaller chunk counts as this many cells, since each takes a while to start decompressing.
const MIN_CHUNK_CELLS: usize = 64;

/// A rectangle of tiles: a whole layer, or one chunk of an infinite map's.
pub(super) struct Chunk {
    area: Region,
    gids: Vec<Gid>,
}

impl Chunk {
    /// The cells that have a tile, each with its gid and that gid's flips.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Gid)> {
        self.area.cells().zip(self.gids.iter().copied()).filter(|&(_, gid)| gid & GID_BITS != 0)
    }
}

/// Decodes the layers of one map.
pub(super) struct LayerDecoder {
    /// The size of a layer that gives none. An infinite map has none to give.
    map_area: Option<Region>,
    /// The decoded size so far, counted against [`MAX_BYTES`].
    bytes: usize,
}

impl LayerDecoder {
    pub fn new(map_area: Option<Region>) -> LayerDecoder {
        LayerDecoder { map_area, bytes: 0 }
    }

    pub fn fills_map(&self, chunk: &Chunk) -> bool {
        self.map_area == Some(chunk.area) && chunk.gids.iter().all(|gid| gid & GID_BITS != 0)
    }

    /// The tiles of `layer`, moved by `offset` cells.
    pub fn chunks(&mut self, layer: &Node, offset: Cell) -> Result<Vec<Chunk>> {
        // XML has an element for the data; JSON keeps it all in the layer.
        let data = layer.child("data").unwrap_or(layer);
        let format = (data.text("encoding"), data.text("compression"));
        let chunks: Vec<_> = data.children_named_either("chunk", "chunks").collect();
        if chunks.is_empty() && (self.map_area.is_some() || !content(data).is_empty()) {
            let area = area_of(layer, offset, self.map_area)?;
            return Ok(vec![self.decode(data, area, format)?]);
        }
        let decode = |chunk: &Node| {
            let at = |name| {
                Ok(chunk.number::<i32>(name)?.unwrap_or(0).clamp(-MAX_COORDINATE, MAX_COORDINATE))
            };
            let corner = Cell::new(offset.x + at("x")?, offset.y + at("y")?);
            self.decode(chunk, area_of(chunk, corner, None)?, format)
        };
        chunks.into_iter().map(decode).collect()
    }

    /// `format` is the encoding and the compression.
    fn decode(&mut self, data: &Node, area: Region, format: (&str, &str)) -> Result<Chunk> {
        let cells = (area.width() as usize).saturating_mul(area.height() as usize);
        self.bytes =
            self.bytes.saturating_add(cells.max(MIN_CHUNK_CELLS).saturating_mul(GID_BYTES));
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(over_limit(format!("the layers unpack past the limit of {limit} MiB")));
        }
        let gids = gids(data, format, cells)?;
        if gids.len() != cells {
            let found =
                if gids.len() < cells { counted(gids.len(), "tile") } else { "more".into() };
            let size = format!("{} x {}", area.width(), area.height());
            return Err(damaged(format!("it should have {size} tiles, but its data has {found}")));
        }
        Ok(Chunk { area, gids })
    }
}

/// The cells of a map, layer or chunk, from `corner`. The size is `default` unless `node` has one.
pub(super) fn area_of(node: &Node, corner: Cell, default: Option<Region>) -> Result<Region> {
    let side = |name, default: Option<i32>| match default {
        Some(side) if node.field(name).is_none() => Ok(side),
        _ => node.required_size(name).map(|side| (side as i32).min(MAX_COORDINATE)),
    };
    let width = side("width", default.map(Region::width))?;
    Ok(Region::new(corner.x, corner.y, width, side("height", default.map(Region::height))?))
}

/// The encoded tiles: the text of an XML element, or a JSON field.
fn content(data: &Node) -> &str {
    data.field(TEXT).unwrap_or_else(|| data.text("data"))
}

/// The gids in `data`: all of them, or one more than the `cells` that there should be.
fn gids(data: &Node, format: (&str, &str), cells: usize) -> Result<Vec<Gid>> {
    match format {
        ("base64", compression) => {
            let digits = content(data).replace(|c: char| c.is_whitespace() || c == '=', "");
            let compressed =
                STANDARD_NO_PAD.decode(digits).map_err(|error| invalid("base64", error))?;
            let bytes = decompress(&compressed, compression, (cells + 1) * GID_BYTES)?;
            Ok(bytes.as_chunks().0.iter().copied().map(Gid::from_le_bytes).collect())
        }
        ("", _) if content(data).is_empty() => {
            data.children_named("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0))).collect()
        }
        ("csv" | "", _) => numbers(content(data), "data").take(cells + 1).collect(),
        (other, _) => Err(unknown("encoding", other)),
    }
}

/// At most `max_bytes` of the bytes that `compressed` holds.
fn decompress(compressed: &[u8], compression: &str, max_bytes: usize) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(compressed),
        "zlib" => Box::new(ZlibDecoder::new(compressed)),
        "gzip" => Box::new(GzDecoder::new(compressed)),
        "zstd" => return decompress_zstd(compressed, max_bytes),
        other => return Err(unknown("compression", other)),
    };
    let mut bytes = Vec::new();
    reader
        .take(max_bytes as u64)
        .read_to_end(&mut bytes)
        .map_err(|error| invalid(compression, error))?;
    Ok(bytes)
}

/// Avoids ruzstd's `Read`, which first fills zstd's whole history buffer (its *window*), of a size
/// that the data chooses.
fn decompress_zstd(mut compressed: &[u8], max_bytes: usize) -> Result<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    let is_whole = decoder
        .init(&mut compressed)
        .and_then(|()| {
            decoder.decode_blocks(&mut compressed, BlockDecodingStrategy::UptoBytes(max_bytes))
        })
        .map_err(|error| invalid("zstd", error))?;
    let bytes = is_whole.then(|| decoder.collect()).flatten();
    bytes.ok_or_else(|| damaged("its data unpacks to more tiles than it should have"))
}

fn invalid(format: &str, error: impl ToString) -> TextError {
    damaged(format!("its data is not valid {format}: {}", shortened(&error.to_string())))
}

fn unknown(what: &str, name: &str) -> TextError {
    let help = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV";
    TextError::new(format!("unknown {what} {}", backquoted(name)), help)
}
