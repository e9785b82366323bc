//! The summary: one line that tells the user what was taken as solid and as the start, what else
//! the level holds, what was left out, and an example of the option that would bring that in.
//! A *selector* is how such an option names a part of the map, as in `layer:Ground`.

use std::collections::BTreeSet;

use super::{Footprint, LevelBuilder};
use crate::import::Selector;
use crate::import::keywords::{Evidence, Meaning, meaning};
use crate::import::messages::{counted, list, shortened};
use crate::level::{Key, TextError, Tile, Touch, printable};

/// What the summary has to say besides the level's own tiles.
#[derive(Default)]
pub struct Notes {
    left_out: BTreeSet<String>,
    /// The most specific selector of anything that was left out, for the example of `--tile`.
    example: Option<Selector>,
    /// The header keys that the map sets.
    pub keys: Vec<Key>,
}

impl Notes {
    /// Notes that the part of the map called `title` is not in the level.
    pub fn leave_out(&mut self, title: String) {
        self.left_out.insert(title);
    }

    /// The same for something that `--tile` could place, by `selector`.
    pub fn leave_out_with_selector(&mut self, title: String, selector: Selector) {
        self.leave_out(title);
        let rank = |it: &Selector| (it.specificity(), layer_meaning(it) != Some(Meaning::Scenery));
        if self.example.as_ref().is_none_or(|old| rank(&selector) > rank(old)) {
            self.example = Some(selector);
        }
    }

    /// Notes that a `property` of `owner` could not be read.
    pub fn bad_property(&mut self, property: &str, owner: &str, error: &TextError) {
        self.leave_out(format!(
            "`{property}` of {owner} ({}: {})",
            error.message(),
            shortened(error.help())
        ));
    }
}

impl LevelBuilder<'_> {
    /// `solid` and `start` describe what was taken as solid and as the start.
    pub(super) fn summary(&self, solid: &str, start: &str) -> String {
        let (tile_counts, notes) = (self.tile_counts(), &self.notes);
        let cells = counted(tile_counts[Tile::Solid as usize], "cell");
        let mut line = format!("solid: {solid} ({cells}); start: {start}");
        let mut add = |heading: &str, items: Vec<String>| {
            if !items.is_empty() {
                line += &format!("; {heading}: {}", list(items));
            }
        };
        add("also", other_tiles(&tile_counts));
        add("keys", notes.keys.iter().map(|key| key.name().into()).collect());
        // The `--tile` options that selected nothing.
        let is_unused = |&index: &usize| {
            self.parts.iter().all(|it| it.tile_match.evidence != Evidence::Mapping(index))
        };
        let unused = (0..self.options.tiles.len()).filter(is_unused);
        let unused = unused.map(|index| self.options.tiles[index].selector.to_string());
        add("nothing is", unused.collect());
        add("left out", notes.left_out.iter().cloned().collect());
        if let Some(selector) = &notes.example {
            let tile = match layer_meaning(selector) {
                Some(Meaning::Terrain | Meaning::Collision) => Tile::Solid,
                _ if tile_counts[Tile::Goal as usize] == 0 => Tile::Goal,
                _ => Tile::Coin,
            };
            let option = shell_quoted(&format!("{}={selector}", tile.name()));
            line += &format!("; say what one is, as in `--tile {option}`");
        }
        printable(&line)
    }
}

/// What the name stands for, if `selector` is a layer.
fn layer_meaning(selector: &Selector) -> Option<Meaning> {
    if let Selector::Layer(name) = selector { meaning(name) } else { None }
}

/// How many there are of each tile but air, solids and the start. Tiles that differ only in
/// direction count together.
fn other_tiles(tile_counts: &[usize]) -> Vec<String> {
    const LISTED_FIRST: [Tile; 4] = [Tile::OneWay, Tile::SpikesUp, Tile::Coin, Tile::Goal];
    let mut counts: Vec<(String, usize)> = Vec::new();
    for &tile in
        LISTED_FIRST.iter().chain(Tile::ALL.iter().filter(|tile| !LISTED_FIRST.contains(tile)))
    {
        let noun = tile.noun().collect::<Vec<_>>().join(" ");
        let noun = match Footprint::of(tile) {
            _ if [Tile::Air, Tile::Solid, Tile::Start].contains(&tile) => continue,
            _ if tile == Tile::OneWay => "one-way cell".into(),
            _ if tile.attributes().touch == Touch::Kill => noun.trim_end_matches('s').into(),
            Footprint::Area | Footprint::TopRow | Footprint::Column => noun + " cell",
            _ => noun,
        };
        match counts.iter_mut().find(|(other, _)| *other == noun) {
            Some((_, count)) => *count += tile_counts[tile as usize],
            None => counts.push((noun, tile_counts[tile as usize])),
        }
    }
    counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(noun, count)| counted(*count, noun))
        .collect()
}

/// `text`, quoted if a shell needs that.
fn shell_quoted(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "=:,._-".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
