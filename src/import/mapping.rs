//! `--tile TILE=WHAT`: the user says which tile a part of a cart or map becomes.

use std::str::FromStr;

use super::keywords::{Evidence, TileMatch, tile_named};
use super::{Options, Selector};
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
        Ok(Mapping { tile_match, thing, selector })
    }

    /// The `TILE`, with its settings.
    pub fn thing(&self) -> &Thing {
        &self.thing
    }

    /// The `WHAT`.
    pub fn selector(&self) -> &Selector {
        &self.selector
    }
}

impl Options {
    /// The tile that the mapping at `index` gives.
    pub(super) fn mapped(&self, index: usize) -> TileMatch {
        TileMatch { evidence: Evidence::Mapping(index), ..self.tiles[index].tile_match }
    }

    /// What a part of the kind that `kind` selects becomes: `so_far`, unless a mapping names that
    /// kind. This comes after all guessing, so that naming one kind changes no other.
    pub(super) fn overrule(&self, so_far: Option<TileMatch>, kind: &Selector) -> Option<TileMatch> {
        let index = self.tiles.iter().rposition(|mapping| mapping.selector.includes(kind));
        index.map(|it| self.mapped(it)).into_iter().chain(so_far).max_by_key(|it| it.evidence)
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
