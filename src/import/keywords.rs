//! What a single name in a map stands for: a tile, if it is a name from snap8's own table of tiles
//! ([`Tile::name`]), or else a guess from the keywords that map makers commonly use. `labels`
//! combines the results.
//!
//! Names are compared word by word, ignoring case, plurals, digits and separators, so
//! `OneWay_platforms2` is `one way platform`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::level::{Tile, Touch};

/// Only this many characters of a name are looked at, and only this many words.
const MAX_NAME_LENGTH: usize = 100;
const MAX_WORDS: usize = 8;

/// The tile that a part of a map has been matched to, and on what evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileMatch {
    pub tile: Tile,
    /// Whether the builder is to turn it to suit the solids round it. That is so for `spikes`, and
    /// not for `left spikes`.
    pub auto_orients: bool,
    /// Whether it is called just `flag`, which is a checkpoint if the level has another goal.
    pub is_flag: bool,
    pub evidence: Evidence,
}

/// Why a part of a map is taken for a tile, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// The name of the layer that it is in, or the text of some property.
    Weak,
    /// A keyword, a shape, or a rule for what is solid.
    Guess,
    /// A name from the table of tiles.
    TileName,
    /// The `--tile` option at this index of [`Options::tiles`](super::Options::tiles).
    Mapping(usize),
}

impl TileMatch {
    /// This very tile, facing the way that it does.
    pub fn exact(tile: Tile) -> TileMatch {
        TileMatch { tile, auto_orients: false, is_flag: false, evidence: Evidence::TileName }
    }

    pub fn guessed(tile: Tile) -> TileMatch {
        TileMatch {
            tile,
            auto_orients: can_auto_orient(tile),
            is_flag: false,
            evidence: Evidence::Guess,
        }
    }

    /// Whether it comes from a `--tile` option.
    pub fn is_from_user(self) -> bool {
        matches!(self.evidence, Evidence::Mapping(_))
    }
}

/// Whether the solids round `tile` can show which way it should face: spikes and ramps.
fn can_auto_orient(tile: Tile) -> bool {
    tile.attributes().touch == Touch::Kill || tile.block().uphill().is_some()
}

/// What a name says about the layer, tile or object that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It says outright that it is solid.
    Collision,
    /// It is usually solid, as `ground` is.
    Terrain,
    /// It is only drawn.
    Scenery,
    Tile(Tile),
}

/// Words that count anywhere in a name, with spaces between them. Two neighbouring words of a name
/// are also tried joined, so `one way` finds `oneway`. The first row that matches wins.
const KEYWORDS: &[(Meaning, &str)] = &[
    (Meaning::Scenery, "nocollision nocollide noncolliding noncollidable nonsolid notsolid"),
    (
        Meaning::Tile(Tile::OneWay),
        "oneway jumpthrough jumpthru semisolid passthrough dropthrough fallthrough",
    ),
    (Meaning::Tile(Tile::Ladder), "ladder climbable rope vine"),
    (Meaning::Tile(Tile::Water), "water"),
    (Meaning::Tile(Tile::Air), "waterfall air empty"),
    (Meaning::Tile(Tile::SpikesUp), "spike hazard lava deadly death kill killing danger"),
    (Meaning::Tile(Tile::Coin), "coin gem collectible collectable"),
    (Meaning::Tile(Tile::BreakableBrick), "breakable destructible"),
    (Meaning::Collision, "collision collide collider collidable solid blocked blocking"),
    (Meaning::Scenery, SCENERY),
    (Meaning::Terrain, "ground terrain wall floor platform block obstacle land main level world"),
];
const SCENERY: &str =
    "background backdrop bg sky parallax decoration decor deco scenery shadow light";

/// The row of [`KEYWORDS`] that each word is on.
static KEYWORD_ROWS: LazyLock<BTreeMap<&str, usize>> = LazyLock::new(|| {
    let mut rows = BTreeMap::new();
    for (row, (_, list)) in KEYWORDS.iter().enumerate() {
        list.split(' ').for_each(|word| _ = rows.insert(word, row));
    }
    rows
});

/// Words that count only if the rest of the name is [`FILLER_WORDS`]: `enemy spawn` is not the
/// start.
const STANDALONE_KEYWORDS: &[(Tile, &str)] = &[
    (Tile::Checkpoint, "checkpoint save savepoint"),
    (Tile::Goal, "goal exit finish end win flag next nextlevel"),
    (Tile::Start, "start starting spawn player hero playerstart playerspawn spawnpoint startpoint"),
    (Tile::Switch, "lever"),
    (Tile::PressurePlate, "plate"),
    (Tile::Portal, "teleporter teleport"),
    (Tile::Coin, "gold treasure fruit"),
];
const FILLER_WORDS: &str =
    "player level point position pos location marker zone area door flag line";

/// Each way to spell a name from the table of tiles, with its words run together.
static TILE_NAMES: LazyLock<BTreeMap<String, TileMatch>> = LazyLock::new(|| {
    let mut names = BTreeMap::new();
    // Backwards, so that a noun that several tiles share, such as `turret`, means the first.
    for &tile in Tile::ALL.iter().rev() {
        let exact = TileMatch::exact(tile);
        // The noun is the name without its direction: `spikes` for `left spikes`.
        let noun = words(&tile.noun().collect::<Vec<_>>().join(" ")).concat();
        names.insert(noun, TileMatch { auto_orients: can_auto_orient(tile), ..exact });
        // The variant's own name gives `one way`, `crumble` and `spikes up`.
        for mut words in [words(tile.name()), words(&format!("{tile:?}"))] {
            names.insert(words.concat(), exact);
            // Either order will do: `left spikes` or `spikes left`.
            words.reverse();
            names.insert(words.concat(), exact);
        }
    }
    // In a map this far more often means the ground or a ledge than a moving platform.
    names.remove("platform");
    names
});

/// The tile that `name` is the name of.
pub(super) fn tile_named(name: &str) -> Option<TileMatch> {
    TILE_NAMES.get(&words(name).concat()).copied()
}

/// What `name` stands for, if it has a keyword.
pub(super) fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    let is_alone = |list| {
        words.iter().all(|word| is_listed(list, word) || is_listed(FILLER_WORDS, word))
            && words.iter().any(|word| is_listed(list, word))
    };
    if let Some(&(tile, _)) = STANDALONE_KEYWORDS.iter().find(|(_, list)| is_alone(list)) {
        return Some(Meaning::Tile(tile));
    }
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    let row =
        words.iter().chain(&pairs).filter_map(|word| KEYWORD_ROWS.get(word.as_str())).min()?;
    Some(match KEYWORDS[*row].0 {
        Meaning::Tile(Tile::Ladder | Tile::Water) if contains_one_of(name, SCENERY) => {
            Meaning::Scenery
        }
        // A `shadow gem` is still a gem, so fewer words count here.
        Meaning::Tile(Tile::Coin | Tile::SpikesUp)
            if contains_one_of(name, "background backdrop bg parallax") =>
        {
            Meaning::Scenery
        }
        // In `light wall` the first word describes the second, unlike in `wall light`.
        Meaning::Scenery
            if let [first, last] = &words[..]
                && is_listed("light shadow sky", first)
                && is_listed("ground wall floor platform block", last) =>
        {
            Meaning::Terrain
        }
        meaning => meaning,
    })
}

/// Whether `name` as a whole is one of the words in `list`, which has spaces between them.
pub(super) fn is_one_of(name: &str, list: &str) -> bool {
    is_listed(list, &words(name).concat())
}

/// Whether `name` has one of the words in `list`.
pub(super) fn contains_one_of(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_listed(list, word))
}

/// Whether `text` could be a name, as a sentence, a path, a number or a boolean could not.
pub(super) fn is_name_like(text: &str) -> bool {
    (1..=3).contains(&words(text).len())
        && !text.contains(['.', '/', ',', '#'])
        && !is_one_of(text, "true false ye no on off none null")
}

/// Whether `name` is one word.
pub(super) fn is_one_word(name: &str) -> bool {
    words(name).len() == 1
}

/// Whether two names differ only in case, separators, digits and plurals.
pub(super) fn is_same_name(name: &str, other: &str) -> bool {
    words(name).concat() == words(other).concat()
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of `name` in lower case and singular. It splits camel case too.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in name.chars().take(MAX_NAME_LENGTH) {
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
    spaced.split_whitespace().take(MAX_WORDS).map(singular).collect()
}
