//! PICO-8 carts, as text or as a picture. Only sprites, map and flags are read, never the program.

use super::brush::{Flips, Part};
use super::canvas::Canvas;
use super::labels::{Labels, Traits};
use super::meaning::Kind;
use super::node::Node;
use super::wording::{counted, damaged, list, short, tally};
use super::{CartArt, Imported, Options, Region, Result, Solid};
use crate::collide::{Block, Cell};
use crate::level::{Line, TextError, Tile};

/// Where things are in a cart's memory.
const SPRITES: usize = 0;
/// Map rows 32 to 63. The same bytes are sprites 128 to 255, and nothing says which a cart means.
const LOWER_MAP: usize = 0x1000;
const UPPER_MAP: usize = 0x2000;
const FLAGS: usize = 0x3000;
const MEMORY: usize = 0x3100;

const WHOLE_MAP: Region = Region::new(0, 0, 128, 64);
const UPPER_ROWS: Region = Region::new(0, 0, 128, 32);
const LOWER_ROWS: Region = Region::new(0, 32, 128, 32);
/// The size of a cart's picture, in pixels.
const PICTURE: (u32, u32) = (160, 205);

/// A part of a text cart: lines of hex digits that fill a part of memory.
struct Section {
    heading: &'static str,
    memory: std::ops::Range<usize>,
    bytes_a_line: usize,
    /// How far each of a byte's two digits is shifted.
    shifts: [u8; 2],
}

const SECTIONS: &[Section] = &[
    Section { heading: "__gfx__", memory: SPRITES..UPPER_MAP, bytes_a_line: 64, shifts: [0, 4] },
    Section { heading: "__map__", memory: UPPER_MAP..FLAGS, bytes_a_line: 128, shifts: [4, 0] },
    Section { heading: "__gff__", memory: FLAGS..MEMORY, bytes_a_line: 128, shifts: [4, 0] },
];

/// Reads a `.p8`. Whatever it leaves out is zero.
pub(super) fn read_text(text: &str, options: &Options) -> Result<Imported> {
    let mut memory = vec![0; MEMORY];
    let (mut section, mut row) = (None, 0);
    for line in Line::all(text).filter(|line| !line.text.trim().is_empty()) {
        let content = line.text.trim();
        if content.starts_with("__") && content.ends_with("__") {
            (section, row) = (SECTIONS.iter().find(|section| section.heading == content), 0);
        } else if let Some(section) = section {
            let bytes = memory[section.memory.clone()].chunks_mut(section.bytes_a_line).nth(row);
            read_line(line, section, bytes.unwrap_or_default())?;
            row += 1;
        }
    }
    read_memory(&memory, options)
}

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
pub(super) fn read_png(bytes: &[u8], options: &Options) -> Result<Imported> {
    let broken = |error: png::DecodingError| match error {
        png::DecodingError::IoError(_) => damaged("the PNG is cut short"),
        other => damaged(format!("not a valid PNG: {}", short(&other.to_string()))),
    };
    let mut decoder = png::Decoder::new(bytes);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    if (width, height) != PICTURE {
        return Err(no_cart(&format!("it is {width} x {height} pixels, not 160 x 205")));
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    if reader.output_color_type() != (png::ColorType::Rgba, png::BitDepth::Eight) {
        return Err(no_cart("its pixels are not 8-bit RGBA"));
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    reader.next_frame(&mut pixels).map_err(broken)?;
    let pixels = pixels.as_chunks::<4>().0;
    if pixels.iter().all(|&[.., alpha]| alpha == u8::MAX) {
        return Err(no_cart("no data is hidden in its pixels"));
    }
    let byte = |&[r, g, b, a]: &[u8; 4]| (a & 3) << 6 | (r & 3) << 4 | (g & 3) << 2 | b & 3;
    read_memory(&pixels.iter().map(byte).collect::<Vec<u8>>(), options)
}

fn no_cart(reason: &str) -> TextError {
    let help = "use a .p8.png as PICO-8 saved it: a screenshot or a resized copy holds no map";
    TextError::new(format!("this PNG is not a PICO-8 cart: {reason}"), help)
}

fn read_memory(memory: &[u8], options: &Options) -> Result<Imported> {
    options.expect_no_level("a cart")?;
    let fits = |what: &Solid| matches!(what, Solid::Flag(_) | Solid::Tiles(_) | Solid::Any);
    options.expect_only("a cart", "flag:N, tiles:A,B, any", &fits)?;
    let mut canvas = Canvas::new(WHOLE_MAP, options.region.or(Some(UPPER_ROWS)), options)?;
    let mut sprites: Vec<u8> = canvas.window.cells().map(|cell| sprite_at(memory, cell)).collect();
    let flags = &memory[FLAGS..MEMORY];
    let solid = options.solid.as_ref().unwrap_or(&Solid::Flag(0));
    let (mut counts, mut brushes) = ([0; 256], [None; 256]);
    sprites.iter().for_each(|&sprite| counts[usize::from(sprite)] += 1);
    let (mut unused, mut has_ground) = (Vec::new(), false);
    for sprite in (1..=u8::MAX).filter(|&sprite| counts[usize::from(sprite)] > 0) {
        let told = Traits::told(options, &|what| picks(what, sprite, flags)).kind;
        let Some(kind) = told.or(picks(solid, sprite, flags).then_some(Kind::guessed(Tile::Solid)))
        else {
            unused.push(sprite);
            continue;
        };
        has_ground |= kind.tile.block() != Block::Air;
        let part = Part {
            title: format!("sprite {sprite}"),
            choice: Solid::Any,
            id: (&Node::default(), 0),
            labels: &Labels::default(),
            path: None,
            flips: Flips::default(),
            is_object: false,
            is_hidden: false,
        };
        brushes[usize::from(sprite)] = canvas.brush(Some(kind), part)?;
    }
    if !has_ground {
        return Err(nothing_solid(solid, &sprites, flags));
    }
    for (cell, &sprite) in canvas.window.cells().zip(&sprites) {
        brushes[usize::from(sprite)].into_iter().for_each(|brush| canvas.put(cell, brush));
    }
    canvas.notes.leave_out("the program".into());
    if options.solid.is_none() {
        let flags_left =
            (1..8).map(Solid::Flag).filter(|flag| options.tiles.iter().all(|it| it.what != *flag));
        sizes(flags_left, &sprites, flags)
            .into_iter()
            .for_each(|flag| canvas.notes.leave_out(flag));
    }
    // A goal or a start is likeliest to be a sprite that is used once.
    if let Some(&rarest) = unused.iter().min_by_key(|&&sprite| counts[usize::from(sprite)]) {
        let numbers = Solid::Tiles(unused.iter().copied().map(u32::from).collect());
        canvas.notes.offer(numbers.to_string(), Solid::Tiles(vec![rarest.into()]));
    }
    if options.region.is_none() && memory[LOWER_MAP..UPPER_MAP].iter().any(|&byte| byte != 0) {
        canvas.notes.leave_out(format!("rows 32-63 (`--region {LOWER_ROWS}`)"));
    }
    let sheet = memory[SPRITES..UPPER_MAP].iter().flat_map(|byte| [byte & 15, byte >> 4]).collect();
    let imported = canvas.finish(&solid.to_string(), &[])?;
    // The player leaves the sprite that marks the start.
    if let Some(index) = canvas.marked.and_then(|(cell, _)| canvas.window.index_of(cell)) {
        sprites[index] = 0;
    }
    Ok(Imported { art: Some(CartArt { sheet, sprites }), ..imported })
}

fn sprite_at(memory: &[u8], cell: Cell) -> u8 {
    let upper = UPPER_ROWS.index_of(cell).map(|index| UPPER_MAP + index);
    let lower = LOWER_ROWS.index_of(cell).map(|index| LOWER_MAP + index);
    upper.or(lower).map_or(0, |address| memory[address])
}

/// Whether `choice` picks `sprite`.
fn picks(choice: &Solid, sprite: u8, flags: &[u8]) -> bool {
    let is_chosen = match choice {
        Solid::Flag(flag) => flags[usize::from(sprite)].unbounded_shr((*flag).into()) & 1 == 1,
        Solid::Tiles(tiles) => tiles.contains(&sprite.into()),
        _ => true,
    };
    is_chosen && sprite != 0
}

/// Says what each other choice would make solid.
fn nothing_solid(solid: &Solid, sprites: &[u8], flags: &[u8]) -> TextError {
    let drawn = || sprites.iter().copied().filter(|&sprite| sprite != 0);
    if drawn().next().is_none() {
        let help = format!("pick another part with `--region`; rows 32-63 are {LOWER_ROWS}");
        return TextError::new("this part of the cart's map is empty", help);
    }
    let choices = list(sizes((0..8).map(Solid::Flag).chain([Solid::Any]), sprites, flags));
    let sprites = tally(drawn().map(u32::from));
    let help = format!("give `--solid` one of: {choices}, or tiles:A,B from {sprites}");
    TextError::new(format!("{solid} makes nothing solid"), help)
}

/// Those of `choices` that would make something solid, each with how much.
fn sizes(choices: impl Iterator<Item = Solid>, sprites: &[u8], flags: &[u8]) -> Vec<String> {
    let size = |choice| {
        let cells = sprites.iter().filter(|&&sprite| picks(&choice, sprite, flags));
        let count = cells.count();
        (count > 0).then(|| format!("{choice} ({})", counted(count, "cell")))
    };
    choices.filter_map(size).collect()
}
