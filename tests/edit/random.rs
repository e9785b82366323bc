//! Seeded random level files, typed in every style that the format allows, and random edits.

use fastrand::Rng;
use snap8::collide::Cell;
use snap8::edit::{CellRect, CopiedTiles, Edit};
use snap8::ivec2;
use snap8::level::{Level, Tile};

/// Lines to put above the grid.
const HEADER: &[&str] = &[
    "; a comment",
    "   ;indented  ",
    "",
    "  ",
    "NAME :  Café; bar ",
    "hint:",
    " Run_Speed:1,50   ; brisk",
    "gravity: .250;plain",
    "abilities: Wall Jump dash",
    "theme: WORKS",
    "1 :Walker  right ; mine",
    "2: sign: A; b",
];
/// Header keys and values to set, valid and invalid.
const SETTINGS: &[(&str, &[&str])] = &[
    ("name", &["", "A: b ; c", "  Größe ", "雪", "two\nlines"]),
    ("hint", &["Jump!", ""]),
    ("gravity", &["0.25", "1", "-1", "x"]),
    ("run-speed", &["1.5", "2"]),
    ("hitbox", &["6x7", "12x14", "32x32"]),
    ("abilities", &["none", "dash", "air-jump, dash"]),
    ("theme", &["summit", "works"]),
    ("1", &["walker, speed 2", "saw, path R2 U1", "coin, up"]),
    ("2", &["sign, Größe; x", "sign"]),
    ("colour", &["red"]),
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A file that can be read, and its level.
pub fn file(rng: &mut Rng) -> (String, Level) {
    loop {
        let text = text(rng);
        if let Ok(level) = Level::parse(&text) {
            return (text, level);
        }
    }
}

fn text(rng: &mut Rng) -> String {
    let mut lines: Vec<String> = (0..rng.usize(..5)).map(|_| pick(rng, HEADER).into()).collect();
    let glyphs: Vec<char> =
        pick(rng, &["....#=o^", "    #Ogs\u{A0}", ". #kK", "..#12"]).chars().collect();
    let (height, is_ragged) = (rng.usize(1..7), rng.bool());
    let start = rng.usize(..height);
    for y in 0..height {
        let width = if is_ragged { rng.usize(..8) } else { 7 };
        let mut row: Vec<char> = (0..width).map(|_| pick(rng, &glyphs)).collect();
        if y == start {
            row.insert(rng.usize(..=width), pick(rng, &['P', 'p']));
            row.truncate(7);
        }
        lines.push(String::from_iter(row) + pick(rng, &["", "", "", "  ", ";a", "    ; b: c "]));
        lines.extend(pick(rng, &[None, None, None, Some("  ; between")]).map(String::from));
    }
    lines.extend((0..rng.usize(..3)).map(|_| pick(rng, &["", " ", "; footer"]).into()));
    let end = pick(rng, &["\n", "\n", "\r\n", "\r"]);
    let (opening, closing) =
        (pick(rng, &["", "", "\u{FEFF}"]), pick(rng, &[end, end, "", "\u{1A}"]));
    format!("{opening}{}{closing}", lines.join(end))
}

/// A cell in the level or a little outside it.
pub fn cell(rng: &mut Rng, level: &Level) -> Cell {
    Cell::new(rng.i32(-2..level.width() + 2), rng.i32(-2..level.height() + 2))
}

/// Air half of the time, so that rows and columns empty out.
pub fn tile(rng: &mut Rng) -> Tile {
    if rng.bool() { Tile::Air } else { pick(rng, Tile::ALL) }
}

pub fn edit<'a>(rng: &mut Rng, level: &Level, copied: &'a CopiedTiles) -> Edit<'a> {
    let (a, b, tile) = (cell(rng, level), cell(rng, level), tile(rng));
    match rng.u8(..11) {
        0 => Edit::Line(a, b, tile),
        1 => Edit::Rectangle(CellRect::between(a, b), tile),
        2 => Edit::Fill(a, tile),
        3 => Edit::Paste(copied, a),
        4 => Edit::Move(CellRect::between(a, b), ivec2(rng.i32(-3..4), rng.i32(-3..4))),
        5 | 6 => Edit::Resize(CellRect::between(a, b)),
        7 => Edit::Portals(a, b),
        8 => Edit::Link(a, b),
        9 => Edit::Unlink(a),
        _ => {
            let (key, values) = pick(rng, SETTINGS);
            Edit::Set(key, pick(rng, values))
        }
    }
}
