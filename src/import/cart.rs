//! Imports PICO-8 carts, as text (`.p8`) or as an image (`.p8.png`).
//!
//! Either form is first decoded into the console's memory, and the level is made from the map, the
//! sprites and the sprite flags there. The cart's program is never read.

use glam::{IVec2, ivec2};

use super::builder::{Flips, KindListBuilder, LevelBuilder, PartInfo, PartKey};
use super::keywords::TileMatch;
use super::labels::{Hints, Labels};
use super::messages::{counted, damaged, list, shortened};
use super::{CartArt, Format, Imported, KindList, Options, Region, Result, Selector, detect};
use crate::collide::{Block, Cell};
use crate::image::{Color, Image};
use crate::level::{Line, TextError, Tile, decode};
use crate::map_art::ImageRegion;

// Addresses in a cart's memory.
const SPRITES: usize = 0;
/// Map rows 32 to 63. The same bytes are sprites 128 to 255, and nothing says which a cart means.
const LOWER_MAP: usize = 0x1000;
const UPPER_MAP: usize = 0x2000;
const FLAGS: usize = 0x3000;
/// How much of the memory is read.
const MEMORY: usize = 0x3100;

const WHOLE_MAP: Region = Region::new(0, 0, 128, 64);
const UPPER_ROWS: Region = Region::new(0, 0, 128, 32);
const LOWER_ROWS: Region = Region::new(0, 32, 128, 32);
/// The size of a cart's PNG image, in pixels.
const PNG_SIZE: (u32, u32) = (160, 205);

/// A section of a text cart: lines of hex digits that fill a range of memory.
struct Section {
    heading: &'static str,
    memory: std::ops::Range<usize>,
    bytes_per_line: usize,
    /// How far left each of a byte's two digits is shifted. Sprites have the low digit first.
    shifts: [u8; 2],
}

const SECTIONS: &[Section] = &[
    Section { heading: "__gfx__", memory: SPRITES..UPPER_MAP, bytes_per_line: 64, shifts: [0, 4] },
    Section { heading: "__map__", memory: UPPER_MAP..FLAGS, bytes_per_line: 128, shifts: [4, 0] },
    Section { heading: "__gff__", memory: FLAGS..MEMORY, bytes_per_line: 128, shifts: [4, 0] },
];

pub(super) fn import(bytes: &[u8], options: &Options) -> Result<Imported> {
    let memory = &read_memory(bytes)?;
    let (mut builder, solid) = place(memory, options)?;
    let imported = builder.finish(solid, &[])?;
    let mut sprites: Vec<u8> = builder.region.cells().map(|cell| sprite_at(memory, cell)).collect();
    // The sprite that marks the start is usually the hero, and must not stay behind as scenery.
    if let Some(index) = builder.marked_start.and_then(|(cell, _)| builder.region.index_of(cell)) {
        sprites[index] = 0;
    }
    Ok(Imported { art: Some(CartArt { sheet: sheet(memory), sprites }), ..imported })
}

/// Lists the sprites that the map shows.
pub(super) fn kinds(bytes: &[u8], options: &Options) -> Result<KindList> {
    let memory = &read_memory(bytes)?;
    let (builder, solid) = place(memory, options)?;
    let mut list = KindListBuilder::new(builder, solid);
    let color = |index| if index == 0 { Color::CLEAR } else { Color::from_index(index) };
    let pixels = sheet(memory).into_iter().map(color).collect();
    let sheet = ImageRegion::whole(Image { size: IVec2::splat(128), pixels }.into());
    for sprite in 1..=u8::MAX {
        let key = PartKey::Tiles { layer: 0, id: sprite.into() };
        let index = list.add_part(key, Selector::Tiles(vec![sprite.into()]), "");
        let (kind, corner) =
            (&mut list.kinds[index], ivec2((sprite % 16).into(), (sprite / 16).into()));
        kind.picture = sheet.part(corner * 8, IVec2::splat(8));
        kind.groups
            .extend((0..8).map(Selector::Flag).filter(|it| selects(it, sprite, &memory[FLAGS..])));
    }
    for cell in list.region().cells() {
        if let Some(index) = sprite_at(memory, cell).checked_sub(1) {
            list.add_instance(index.into(), Region::of_cell(cell))?;
        }
    }
    Ok(list.finish())
}

fn read_memory(bytes: &[u8]) -> Result<Vec<u8>> {
    match detect(bytes) {
        Some(Format::Png) => read_png(bytes),
        _ => read_text(&decode(bytes)),
    }
}

/// The palette index of each pixel of the sprite sheet.
fn sheet(memory: &[u8]) -> Vec<u8> {
    memory[SPRITES..UPPER_MAP].iter().flat_map(|byte| [byte & 15, byte >> 4]).collect()
}

/// Reads a `.p8`. Whatever it leaves out is zero.
fn read_text(text: &str) -> Result<Vec<u8>> {
    let mut memory = vec![0; MEMORY];
    let (mut section, mut row) = (None, 0);
    for line in Line::all(text).filter(|line| !line.text.trim().is_empty()) {
        let content = line.text.trim();
        if content.starts_with("__") && content.ends_with("__") {
            (section, row) = (SECTIONS.iter().find(|section| section.heading == content), 0);
        } else if let Some(section) = section {
            let bytes = memory[section.memory.clone()].chunks_mut(section.bytes_per_line).nth(row);
            read_line(line, section, bytes.unwrap_or_default())?;
            row += 1;
        }
    }
    Ok(memory)
}

/// Decodes one line's hex digits into `bytes`.
fn read_line(line: Line, section: &Section, bytes: &mut [u8]) -> Result<()> {
    let digits = line.text.trim();
    bytes.fill(0);
    for (index, digit) in digits.chars().take(bytes.len() * 2).enumerate() {
        let Some(value) = digit.to_digit(16) else {
            let message = format!("`{digit}` in {} is not a hex digit", section.heading);
            return Err(damaged(message).at(line, line.offset_of(digits) + index));
        };
        bytes[index / 2] |= (value as u8) << section.shifts[index % 2];
    }
    Ok(())
}

/// Reads a `.p8.png`, in which each pixel hides a byte in the low bits of its four channels.
fn read_png(bytes: &[u8]) -> Result<Vec<u8>> {
    let broken = |error: png::DecodingError| match error {
        png::DecodingError::IoError(_) => damaged("the PNG is cut short"),
        other => damaged(format!("not a valid PNG: {}", shortened(&other.to_string()))),
    };
    let mut decoder = png::Decoder::new(bytes);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    if (width, height) != PNG_SIZE {
        return Err(not_a_cart(&format!("it is {width} x {height} pixels, not 160 x 205")));
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    if reader.output_color_type() != (png::ColorType::Rgba, png::BitDepth::Eight) {
        return Err(not_a_cart("its pixels are not 8-bit RGBA"));
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    reader.next_frame(&mut pixels).map_err(broken)?;
    let pixels = pixels.as_chunks::<4>().0;
    if pixels.iter().all(|&[.., alpha]| alpha == u8::MAX) {
        return Err(not_a_cart("no data is hidden in its pixels"));
    }
    let byte = |&[r, g, b, a]: &[u8; 4]| (a & 3) << 6 | (r & 3) << 4 | (g & 3) << 2 | b & 3;
    Ok(pixels.iter().map(byte).collect())
}

fn not_a_cart(reason: &str) -> TextError {
    let help = "use a .p8.png as PICO-8 saved it: a screenshot or a resized copy holds no map";
    TextError::new(format!("this PNG is not a PICO-8 cart: {reason}"), help)
}

/// Hands the map to a builder, all the cells that show the same sprite as one part. It also returns
/// the summary's words for what is solid, or the reason why nothing is.
fn place<'a>(memory: &[u8], options: &'a Options) -> Result<(LevelBuilder<'a>, Result<String>)> {
    options.expect_no_level("a cart")?;
    let is_supported = |selector: &Selector| {
        matches!(
            selector,
            Selector::Flag(_) | Selector::Tiles(_) | Selector::Any | Selector::Cell(_, None)
        )
    };
    options.expect_selectors("a cart", "flag:N, tiles:A,B, any, cell:X,Y", &is_supported)?;
    let mut builder = LevelBuilder::new(WHOLE_MAP, options.region.or(Some(UPPER_ROWS)), options);
    // The sprite in each cell, row by row.
    let sprites: Vec<u8> = builder.region.cells().map(|cell| sprite_at(memory, cell)).collect();
    let flags = &memory[FLAGS..MEMORY];
    let solid = options.solid.as_ref().unwrap_or(&Selector::Flag(0));
    let (mut counts, mut part_ids) = ([0; 256], [None; 256]);
    sprites.iter().for_each(|&sprite| counts[usize::from(sprite)] += 1);
    let (mut air_sprites, mut has_ground) = (0, false);
    for sprite in (1..=u8::MAX).filter(|&sprite| counts[usize::from(sprite)] > 0) {
        let mapped =
            Hints::from_options(options, &|selector| selects(selector, sprite, flags)).tile_match;
        let Some(tile_match) =
            mapped.or(selects(solid, sprite, flags).then_some(TileMatch::guessed(Tile::Solid)))
        else {
            air_sprites += 1;
            continue;
        };
        has_ground |= tile_match.tile.block() != Block::Air;
        let part = PartInfo {
            title: format!("sprite {sprite}"),
            key: PartKey::Tiles { layer: 0, id: sprite.into() },
            labels: &Labels::default(),
            reference: "",
            path: None,
            flips: Flips::default(),
            is_hidden: false,
        };
        part_ids[usize::from(sprite)] = builder.add_part(Some(tile_match), part)?;
    }
    for (cell, &sprite) in builder.region.cells().zip(&sprites) {
        part_ids[usize::from(sprite)].into_iter().for_each(|id| builder.put(cell, id));
    }
    builder.notes.taken_for_air.extend((air_sprites > 0).then(|| counted(air_sprites, "sprite")));
    if options.region.is_none() && memory[LOWER_MAP..UPPER_MAP].iter().any(|&byte| byte != 0) {
        builder.notes.unused.insert(format!("rows 32-63 (the region {LOWER_ROWS})"));
    }
    let solid =
        if has_ground { Ok(solid.to_string()) } else { Err(nothing_solid(solid, &sprites, flags)) };
    Ok((builder, solid))
}

fn sprite_at(memory: &[u8], cell: Cell) -> u8 {
    let upper = UPPER_ROWS.index_of(cell).map(|index| UPPER_MAP + index);
    let lower = LOWER_ROWS.index_of(cell).map(|index| LOWER_MAP + index);
    upper.or(lower).map_or(0, |address| memory[address])
}

/// Whether `selector` selects `sprite`.
fn selects(selector: &Selector, sprite: u8, flags: &[u8]) -> bool {
    let is_chosen = match selector {
        Selector::Flag(flag) => flags[usize::from(sprite)].unbounded_shr((*flag).into()) & 1 == 1,
        Selector::Tiles(tiles) => tiles.contains(&sprite.into()),
        other => *other == Selector::Any,
    };
    is_chosen && sprite != 0
}

/// The error for a `solid` that selects nothing. It says what each flag would select.
fn nothing_solid(solid: &Selector, sprites: &[u8], flags: &[u8]) -> TextError {
    if sprites.iter().all(|&sprite| sprite == 0) {
        let help = format!("pick another part with `--region`; rows 32-63 are {LOWER_ROWS}");
        return TextError::new("this part of the cart's map is empty", help);
    }
    let describe = |selector| {
        let count = sprites.iter().filter(|&&sprite| selects(&selector, sprite, flags)).count();
        (count > 0).then(|| format!("{selector} ({})", counted(count, "cell")))
    };
    let choices = list((0..8).map(Selector::Flag).chain([Selector::Any]).filter_map(describe));
    let help =
        format!("give `--solid` one of: {choices}, or tiles:A,B from `snap8 convert FILE --kinds`");
    TextError::new(format!("{solid} makes nothing solid"), help)
}
