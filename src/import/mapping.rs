//! `--tile TILE=WHAT`: the user says which tile a part of a cart or map becomes.

use std::str::FromStr;

use super::Selector;
use super::keywords::{TileMatch, tile_named};
use crate::level::Thing;

/// `TILE=WHAT`. `TILE` is the name of one of snap8's tiles, which settings such as a speed may
/// follow. `WHAT` is a [`Selector`].
///
/// ```
/// use snap8::import::{Mapping, Options};
///
/// let mut options = Options::default();
/// options.tiles.push("goal=tiles:33".parse()?);
/// options.tiles.push(Mapping::new("walker, speed 1", "name:Slime".parse()?)?);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// `TILE` as it was written.
    pub(super) name: String,
    /// The tile that `TILE` names, and whether it is to be turned to suit the solids round it.
    pub(super) tile_match: TileMatch,
    /// The tile, with the settings that `TILE` gave it.
    pub(super) thing: Thing,
    pub(super) selector: Selector,
}

impl Mapping {
    /// Maps whatever `selector` selects to `tile`. The error says what to write instead.
    pub fn new(tile: &str, selector: Selector) -> Result<Mapping, String> {
        let (tile_match, thing) = match tile_named(tile) {
            Some(tile_match) => (tile_match, tile_match.tile.into()),
            None => {
                let thing = tile.parse::<Thing>();
                let thing =
                    thing.map_err(|error| format!("{}: {}", error.message(), error.help()))?;
                (TileMatch::exact(thing.tile), thing)
            }
        };
        Ok(Mapping { name: tile.trim().into(), tile_match, thing, selector })
    }

    /// The `WHAT`.
    pub fn selector(&self) -> &Selector {
        &self.selector
    }
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Mapping, String> {
        // A setting or a name may have an `=` of its own.
        let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let first = splits.clone().next().filter(|(tile, _)| !tile.trim().is_empty());
        let first =
            first.ok_or("write TILE=WHAT, as in `goal=tiles:33` or `spring=name:Bouncer`")?;
        let (tile, selector) =
            splits.find(|(_, selector)| selector.parse::<Selector>().is_ok()).unwrap_or(first);
        Mapping::new(tile, selector.parse()?)
    }
}
