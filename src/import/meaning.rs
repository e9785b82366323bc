//! What the usual names of layers, tiles, objects and values stand for.
//!
//! A name is compared word by word, in any case, singular or plural: `OneWay_platforms2` is
//! `one way platform`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::level::Tile;

/// Names are told apart by this many characters, and this many words.
const LONGEST: usize = 100;
const MOST_WORDS: usize = 8;

/// What a name says about the thing that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It says outright that it is solid.
    Collision,
    /// It is usually solid, as `ground` is.
    Terrain,
    /// It is only drawn.
    Scenery,
    /// It is this tile. Ladders and water are [`Tile::Air`].
    Is(Tile),
}

/// Names that mean something wherever they come in a longer one. The first line that fits counts.
const WITHIN: &[(Meaning, &str)] = &[
    (Meaning::Scenery, "nocollision nocollide noncolliding noncollidable nonsolid notsolid"),
    (
        Meaning::Is(Tile::OneWay),
        "oneway jumpthrough jumpthru semisolid passthrough dropthrough fallthrough",
    ),
    (Meaning::Is(Tile::Air), "ladder climbable rope vine water waterfall air empty"),
    (Meaning::Is(Tile::SpikesUp), "spike hazard lava deadly death kill danger"),
    (Meaning::Is(Tile::Coin), "coin gem collectible collectable"),
    (Meaning::Collision, "collision collide collider collidable solid blocked blocking"),
    (
        Meaning::Scenery,
        "background backdrop bg sky parallax decoration decor deco scenery shadow light",
    ),
    (Meaning::Terrain, "ground terrain wall floor platform block obstacle land main level world"),
];

/// The line of [`WITHIN`] that each word is on.
static LINES: LazyLock<BTreeMap<&str, usize>> = LazyLock::new(|| {
    let lines = WITHIN.iter().enumerate();
    lines.flat_map(|(line, (_, list))| list.split(' ').map(move |word| (word, line))).collect()
});

/// Names that mean something only among [`FILLERS`]: `enemy spawn` is not the start.
const ALONE: &[(Tile, &str)] = &[
    (Tile::Goal, "goal exit finish end win"),
    (Tile::Start, "start starting spawn player hero playerstart playerspawn spawnpoint startpoint"),
];
const FILLERS: &str = "player level point position pos location marker zone area door flag line";

/// What `name` stands for, if it is a usual one.
pub(super) fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    let is_alone = |list| {
        words.iter().all(|word| has(list, word) || has(FILLERS, word))
            && words.iter().any(|word| has(list, word))
    };
    if let Some(&(tile, _)) = ALONE.iter().find(|(_, list)| is_alone(list)) {
        return Some(Meaning::Is(tile));
    }
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    let line = words.iter().chain(&pairs).filter_map(|word| LINES.get(word.as_str())).min()?;
    Some(WITHIN[*line].0)
}

/// Whether `name` is just `platform`.
pub(super) fn is_platform(name: &str) -> bool {
    words(name) == ["platform"]
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of `name` in lower case and singular. A capital after a small letter begins one.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in name.chars().take(LONGEST) {
        if c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        last = c;
    }
    let singular = |word: &str| match word.strip_suffix('s') {
        Some(stem) if word != "pos" && !stem.ends_with('s') => stem.into(),
        _ => word.into(),
    };
    spaced.split_whitespace().take(MOST_WORDS).map(singular).collect()
}
