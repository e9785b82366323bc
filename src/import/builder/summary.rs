//! The summary: a few short lines that tell the user what was taken as solid and as the start, what
//! else the level holds, and what the importer could not understand or use. It states facts only,
//! so the window and the page can show it as it is.

use std::collections::BTreeSet;

use super::{Footprint, LevelBuilder};
use crate::import::Selector;
use crate::import::keywords::Evidence;
use crate::import::messages::{counted, list, short_list, shortened};
use crate::level::{Key, TextError, Tile, Touch, printable};

/// The most names on one line. The list of kinds has them all.
const MAX_NAMES: usize = 5;

/// What the summary has to say besides the level's own tiles.
#[derive(Default)]
pub struct Notes {
    /// The titles of the layers and parts that mean nothing to the game. They may still be drawn.
    pub taken_for_air: BTreeSet<String>,
    /// The names that meant nothing to the importer, on parts that became walls.
    pub taken_for_solid: BTreeSet<String>,
    /// What could not be read or found no place, each with the reason.
    pub unused: BTreeSet<String>,
    /// The header keys that the map sets.
    pub keys: Vec<Key>,
}

impl Notes {
    /// Notes that a `property` of `owner` could not be read.
    pub fn bad_property(&mut self, property: &str, owner: &str, error: &TextError) {
        let (message, help) = (error.message(), shortened(error.help()));
        self.unused.insert(format!("`{property}` of {owner} ({message}: {help})"));
    }
}

impl LevelBuilder<'_> {
    /// `solid` and `start` describe what was taken as solid and as the start.
    pub(super) fn summary(&self, solid: &str, start: &str) -> String {
        let (tile_counts, notes) = (self.tile_counts(), &self.notes);
        let cells = counted(tile_counts[Tile::Solid as usize], "cell");
        let mut lines = vec![format!("solid: {solid} ({cells}); start: {start}")];
        for (heading, items) in [
            ("also", list(other_tiles(&tile_counts))),
            ("keys", list(notes.keys.iter().map(|key| key.name()))),
            ("taken for solid", short_list(&notes.taken_for_solid, MAX_NAMES)),
            ("taken for air", short_list(&notes.taken_for_air, MAX_NAMES)),
            ("nothing is", short_list(self.idle_selectors(), MAX_NAMES)),
            ("not used", list(&notes.unused)),
        ] {
            lines.extend((items != "none").then(|| format!("{heading}: {items}")));
        }
        Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
    }

    /// The selectors of the user's mappings that selected nothing, except other levels' cells.
    fn idle_selectors(&self) -> impl Iterator<Item = &Selector> {
        let used: BTreeSet<_> = self.parts.iter().map(|it| it.tile_match.evidence).collect();
        let mappings = self.options.tiles.iter().enumerate();
        let idle = mappings.filter(move |(index, _)| !used.contains(&Evidence::Mapping(*index)));
        idle.map(|(_, it)| &it.selector).filter(|it| !matches!(it, Selector::Cell(_, Some(_))))
    }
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
