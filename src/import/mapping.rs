//! `--tile TILE=WHAT`: the user's word for what a part of a cart or map is.

use std::str::FromStr;

use super::Solid;
use super::meaning::{By, Kind, tile_named};
use crate::level::Thing;

/// `TILE=WHAT`. `TILE` is a name from the table of tiles, and may go on with a thing's settings.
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
    pub(super) kind: Kind,
    pub(super) thing: Thing,
    pub(super) what: Solid,
}

impl Mapping {
    /// Says that `what` is `tile`. The error says what to write instead.
    pub fn new(tile: &str, what: Solid) -> Result<Mapping, String> {
        let (kind, thing) = match tile_named(tile) {
            Some(kind) => (kind, kind.tile.into()),
            None => {
                let thing = tile.parse::<Thing>();
                let thing =
                    thing.map_err(|error| format!("{}: {}", error.message(), error.help()))?;
                (Kind { tile: thing.tile, is_loose: false, by: By::Name }, thing)
            }
        };
        Ok(Mapping { name: tile.trim().into(), kind, thing, what })
    }

    /// What it picks.
    pub fn what(&self) -> &Solid {
        &self.what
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
        let (tile, what) = splits.find(|(_, what)| what.parse::<Solid>().is_ok()).unwrap_or(first);
        Mapping::new(tile, what.parse()?)
    }
}
