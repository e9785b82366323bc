//! The one line that says what a map was taken to hold, what was left out, and how to place that.

use std::collections::BTreeSet;

use super::Solid;
use super::brush::Footprint;
use super::canvas::Canvas;
use super::meaning::{By, Meaning, meaning};
use super::wording::{counted, list, short};
use crate::level::{Key, TextError, Tile, Touch, printable};

/// What the summary has to say besides the level's own tiles.
#[derive(Default)]
pub(super) struct Notes {
    left_out: BTreeSet<String>,
    /// What picks the most particular thing that was left out.
    example: Option<Solid>,
    /// The header keys that the map sets.
    pub keys: Vec<Key>,
}

impl Notes {
    /// Notes that `what` is not in the level.
    pub fn leave_out(&mut self, what: String) {
        self.left_out.insert(what);
    }

    /// The same for something that `--tile` could place, by `choice`.
    pub fn offer(&mut self, what: String, choice: Solid) {
        self.leave_out(what);
        let worth = |it: &Solid| (it.precision(), layer_meaning(it) != Some(Meaning::Scenery));
        if self.example.as_ref().is_none_or(|old| worth(&choice) > worth(old)) {
            self.example = Some(choice);
        }
    }

    /// Notes that a `property` of `owner` could not be read.
    pub fn refuse(&mut self, property: &str, owner: &str, error: &TextError) {
        self.leave_out(format!(
            "`{property}` of {owner} ({}: {})",
            error.message(),
            short(error.help())
        ));
    }
}

impl Canvas<'_> {
    pub fn summary(&self, solid: &str, start: &str) -> String {
        let (census, notes) = (self.census(), &self.notes);
        let cells = counted(census[Tile::Solid as usize], "cell");
        let mut line = format!("solid: {solid} ({cells}); start: {start}");
        let mut add = |heading: &str, items: Vec<String>| {
            if !items.is_empty() {
                line += &format!("; {heading}: {}", list(items));
            }
        };
        add("also", others(&census));
        add("keys", notes.keys.iter().map(|key| key.name().into()).collect());
        let is_idle =
            |&index: &usize| self.strokes.iter().all(|it| it.kind.by != By::Option(index));
        let idle = (0..self.options.tiles.len()).filter(is_idle);
        add("nothing is", idle.map(|index| self.options.tiles[index].what.to_string()).collect());
        add("left out", notes.left_out.iter().cloned().collect());
        if let Some(choice) = &notes.example {
            let tile = match layer_meaning(choice) {
                Some(Meaning::Terrain | Meaning::Collision) => Tile::Solid,
                _ if census[Tile::Goal as usize] == 0 => Tile::Goal,
                _ => Tile::Coin,
            };
            let option = shell_word(&format!("{}={choice}", tile.name()));
            line += &format!("; say what one is, as in `--tile {option}`");
        }
        printable(&line)
    }
}

/// What the name stands for, if `choice` is a layer.
fn layer_meaning(choice: &Solid) -> Option<Meaning> {
    if let Solid::Layer(name) = choice { meaning(name) } else { None }
}

/// How many there are of each tile but air, solids and the start. Twins count together.
fn others(census: &[usize]) -> Vec<String> {
    const FIRST: [Tile; 4] = [Tile::OneWay, Tile::SpikesUp, Tile::Coin, Tile::Goal];
    let mut counts: Vec<(String, usize)> = Vec::new();
    for &tile in FIRST.iter().chain(Tile::ALL.iter().filter(|tile| !FIRST.contains(tile))) {
        let noun = tile.noun().collect::<Vec<_>>().join(" ");
        let noun = match Footprint::of(tile) {
            _ if [Tile::Air, Tile::Solid, Tile::Start].contains(&tile) => continue,
            _ if tile == Tile::OneWay => "one-way cell".into(),
            _ if tile.attributes().touch == Touch::Kill => noun.trim_end_matches('s').into(),
            Footprint::Area | Footprint::TopRow | Footprint::Column => noun + " cell",
            _ => noun,
        };
        match counts.iter_mut().find(|(other, _)| *other == noun) {
            Some((_, count)) => *count += census[tile as usize],
            None => counts.push((noun, census[tile as usize])),
        }
    }
    counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(noun, count)| counted(*count, noun))
        .collect()
}

/// `text` as one word of a shell's command.
fn shell_word(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "=:,._-".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
