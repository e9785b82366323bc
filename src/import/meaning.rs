//! What the names of layers, tiles, objects and values stand for: those in the table of tiles, and
//! a few usual ones besides.
//!
//! A name is compared word by word, in any case, singular or plural: `OneWay_platforms2` is
//! `one way platform`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::level::{Tile, Touch};

/// Names are told apart by this many characters, and this many words.
const LONGEST: usize = 100;
const MOST_WORDS: usize = 8;

/// Which tile something is, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    pub tile: Tile,
    /// Whether it is to face whichever way suits the solids round it, as plain `spikes` do.
    pub is_loose: bool,
    pub by: By,
}

/// From the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum By {
    /// The name of the layer that it is in.
    Layer,
    Guess,
    /// A name from the table of tiles.
    Name,
    /// This one of [`Options::tiles`](super::Options::tiles).
    Option(usize),
}

impl Kind {
    pub fn guessed(tile: Tile) -> Kind {
        Kind { tile, is_loose: is_wall_mounted(tile), by: By::Guess }
    }

    /// Whether the user said so.
    pub fn is_told(self) -> bool {
        matches!(self.by, By::Option(_))
    }
}

/// Whether the solids round it can say which way it faces.
fn is_wall_mounted(tile: Tile) -> bool {
    tile.attributes().touch == Touch::Kill || tile.block().uphill().is_some()
}

/// What a name says about the thing that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It says outright that it is solid.
    Collision,
    /// It is usually solid, as `ground` is.
    Terrain,
    /// It is only drawn.
    Scenery,
    Is(Tile),
}

/// Names that mean something wherever they come in a longer one. The first line that fits counts.
const WITHIN: &[(Meaning, &str)] = &[
    (Meaning::Scenery, "nocollision nocollide noncolliding noncollidable nonsolid notsolid"),
    (
        Meaning::Is(Tile::OneWay),
        "oneway jumpthrough jumpthru semisolid passthrough dropthrough fallthrough",
    ),
    (Meaning::Is(Tile::Ladder), "ladder climbable rope vine"),
    (Meaning::Is(Tile::Water), "water"),
    (Meaning::Is(Tile::Air), "waterfall air empty"),
    (Meaning::Is(Tile::SpikesUp), "spike hazard lava deadly death kill killing danger"),
    (Meaning::Is(Tile::Coin), "coin gem collectible collectable"),
    (Meaning::Collision, "collision collide collider collidable solid blocked blocking"),
    (Meaning::Scenery, SCENERY),
    (Meaning::Terrain, "ground terrain wall floor platform block obstacle land main level world"),
];
const SCENERY: &str =
    "background backdrop bg sky parallax decoration decor deco scenery shadow light";

/// The line of [`WITHIN`] that each word is on.
static LINES: LazyLock<BTreeMap<&str, usize>> = LazyLock::new(|| {
    let mut lines = BTreeMap::new();
    for (line, (_, list)) in WITHIN.iter().enumerate() {
        list.split(' ').for_each(|word| _ = lines.insert(word, line));
    }
    lines
});

/// Names that mean something only among [`FILLERS`]: `enemy spawn` is not the start.
const ALONE: &[(Tile, &str)] = &[
    (Tile::Checkpoint, "checkpoint"),
    (Tile::Goal, "goal exit finish end win flag"),
    (Tile::Start, "start starting spawn player hero playerstart playerspawn spawnpoint startpoint"),
    (Tile::Coin, "gold treasure fruit"),
];
const FILLERS: &str = "player level point position pos location marker zone area door flag line";

/// Each way to spell a name from the table of tiles, with its words run together.
static NAMES: LazyLock<BTreeMap<String, Kind>> = LazyLock::new(|| {
    let mut names = BTreeMap::new();
    // Backwards, so that `turret` is the first of its twins.
    for &tile in Tile::ALL.iter().rev() {
        let exact = Kind { tile, is_loose: false, by: By::Name };
        let noun = words(&tile.noun().collect::<Vec<_>>().join(" ")).concat();
        names.insert(noun, Kind { is_loose: is_wall_mounted(tile), ..exact });
        // The variant's own name gives `one way`, `crumble` and `spikes up`.
        for mut words in [words(tile.name()), words(&format!("{tile:?}"))] {
            names.insert(words.concat(), exact);
            words.reverse();
            names.insert(words.concat(), exact);
        }
    }
    // Far more often it is the ground, or a ledge.
    names.remove("platform");
    names
});

/// The tile that `name` is the name of.
pub(super) fn tile_named(name: &str) -> Option<Kind> {
    NAMES.get(&words(name).concat()).copied()
}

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
    Some(match WITHIN[*line].0 {
        Meaning::Is(Tile::Ladder | Tile::Water) if mentions(name, SCENERY) => Meaning::Scenery,
        meaning => meaning,
    })
}

/// Whether `name` is just one of the words in `list`.
pub(super) fn is_just(name: &str, list: &str) -> bool {
    has(list, &words(name).concat())
}

/// Whether `name` has one of the words in `list`.
pub(super) fn mentions(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| has(list, word))
}

/// Whether `name` is one word.
pub(super) fn is_one_word(name: &str) -> bool {
    words(name).len() == 1
}

/// Whether two names differ only in case, joints and number.
pub(super) fn is_same(name: &str, other: &str) -> bool {
    words(name).concat() == words(other).concat()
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
