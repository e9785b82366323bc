//! The options that a user can give for a cart or map, and how each is written as text, on the
//! command line or in a *side file*, such as `cave.p8.toml` beside `cave.p8`.

use std::fmt;
use std::str::FromStr;

use super::messages::matches_name;
use super::region::MAX_COORDINATE;
use super::{Mapping, Region};
use crate::collide::Cell;
use crate::level::{MAX_SIDE, TextError, quoted};

/// Overrides for the importer's guesses. Cells are numbered as the map's editor numbers them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What is solid.
    pub solid: Option<Selector>,
    /// Which level of an LDtk project.
    pub level: Option<String>,
    /// Which rectangle of the map's cells.
    pub region: Option<Region>,
    /// Where the player starts.
    pub start: Option<Start>,
    /// Which parts of the map are which tiles. Where two select the same part, the later counts.
    pub tiles: Vec<Mapping>,
    /// Keys of the level's header, such as `name`, and their values, which replace the map's own.
    pub keys: Vec<(String, String)>,
}

impl Options {
    /// Refuses `--level` for a `format` that holds only one map.
    pub(super) fn expect_no_level(&self, format: &str) -> Result<(), TextError> {
        let help = "leave out `--level`; `--region X,Y,W,H` picks a part of the map";
        match self.level {
            Some(_) => Err(TextError::new(format!("{format} has no levels to choose from"), help)),
            None => Ok(()),
        }
    }

    /// Refuses any selector that `format` does not support. `syntax` lists those that it does.
    pub(super) fn expect_selectors(
        &self,
        format: &str,
        syntax: &str,
        is_supported: &dyn Fn(&Selector) -> bool,
    ) -> Result<(), TextError> {
        let is_for_tile_only =
            |it: &&Selector| matches!(it, Selector::InLayer(..) | Selector::Cell(..));
        if let Some(selector) = self.solid.iter().find(is_for_tile_only) {
            let message = format!("`{selector}` can add to what is solid, but not replace it");
            return Err(TextError::new(message, format!("write `--tile 'solid={selector}'`")));
        }
        let mut selectors = self.solid.iter().chain(self.tiles.iter().map(Mapping::selector));
        let Some(selector) = selectors.find(|it| !is_supported(it)) else { return Ok(()) };
        let message = format!("`{selector}` does not apply to {format}");
        Err(TextError::new(message, format!("give `--solid` or `--tile` one of: {syntax}")))
    }
}

/// Selects parts of a cart or map: the value of `--solid`, and the `WHAT` of `--tile TILE=WHAT`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selector {
    /// `flag:N`: a cart's sprites that have this flag, 0 to 7.
    Flag(u8),
    /// `tiles:A,B`: these sprites of a cart, or these global tile IDs of a Tiled map, or tile IDs
    /// in LDtk.
    Tiles(Vec<u32>),
    /// `any`: every cell that is not empty.
    Any,
    /// `layer:NAME`: this layer, or every layer in this group.
    Layer(String),
    /// `property:NAME`: the tiles, objects and layers of a Tiled map with this property or class.
    Property(String),
    /// `values:A,B`: these values of an LDtk IntGrid.
    Values(Vec<u32>),
    /// `name:NAME`: whatever has this name, class or tag.
    Name(String),
    /// One [`Kind`](super::Kind) in the layer of this name: `tiles:A@LAYER`, `values:A@LAYER` or
    /// `object:NAME@LAYER`, which holds a [`Selector::Name`]. `any@LAYER` is all of its kinds.
    /// Unlike the selectors above, it leaves the guess at what else is solid as it was.
    InLayer(Box<Selector>, String),
    /// `cell:X,Y`: this cell, whatever the map has there. `cell:X,Y@LEVEL` is for one level of an
    /// LDtk project.
    Cell(Cell, Option<String>),
}

impl Selector {
    /// Higher for the kinds of selector that tend to select less, like specificity in CSS.
    pub fn specificity(&self) -> u8 {
        match self {
            Selector::Any => 0,
            Selector::Layer(_) => 1,
            Selector::Flag(_) | Selector::Property(_) => 2,
            Selector::Tiles(_) | Selector::Values(_) => 3,
            Selector::Name(_) => 4,
            Selector::InLayer(inner, _) if **inner == Selector::Any => 5,
            Selector::InLayer(..) => 6,
            Selector::Cell(..) => 7,
        }
    }

    /// The selector of the objects called `name`, which may be empty, in `layer`.
    pub(super) fn objects(name: &str, layer: &str) -> Selector {
        // The first `@` in the text begins the layer's name.
        Selector::Name(name.replace('@', "_")).in_layer(layer)
    }

    pub(super) fn in_layer(self, layer: &str) -> Selector {
        Selector::InLayer(Box::new(self), layer.into())
    }

    /// Whether this selects all that `kind` does, going by their numbers and names alone.
    pub fn includes(&self, kind: &Selector) -> bool {
        use Selector::*;
        match (self, kind) {
            (InLayer(inner, layer), InLayer(kind, kind_layer)) => {
                (**inner == Any || inner.includes(kind)) && matches_name(layer, kind_layer)
            }
            (Tiles(all), Tiles(some)) | (Values(all), Values(some)) => {
                some.iter().all(|number| all.contains(number))
            }
            (Name(name), Name(other)) => matches_name(name, other),
            _ => self == kind,
        }
    }
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Selector, String> {
        let (kind, value) = text.split_once(':').unwrap_or((text, ""));
        if let Some((inner, place)) = text.split_once('@') {
            let (kind, value) = inner.split_once(':').unwrap_or((inner, ""));
            match kind.trim().to_lowercase().as_str() {
                "any" | "tiles" | "tile" | "values" | "value" => {
                    return Ok(inner.parse::<Selector>()?.in_layer(place));
                }
                "object" => return Ok(Selector::objects(value, place)),
                "cell" => return Ok(Selector::Cell(value.parse::<Start>()?.0, Some(place.into()))),
                // In any other, the `@` is part of a name.
                _ => {}
            }
        }
        match kind.trim().to_lowercase().as_str() {
            "cell" => Ok(Selector::Cell(value.parse::<Start>()?.0, None)),
            "object" => Err("write `object:NAME@LAYER`, or `name:NAME` for every layer".into()),
            "any" if value.is_empty() => Ok(Selector::Any),
            "flag" => match value.trim().parse() {
                Ok(flag @ 0..8) => Ok(Selector::Flag(flag)),
                _ => Err("a flag is one number from 0 to 7, as in `flag:0`".into()),
            },
            "tiles" | "tile" => numbers(value).map(Selector::Tiles),
            "values" | "value" => numbers(value).map(Selector::Values),
            "layer" | "property" | "name" if value.is_empty() => {
                Err(format!("write `{kind}:NAME`"))
            }
            "layer" => Ok(Selector::Layer(value.into())),
            "property" => Ok(Selector::Property(value.into())),
            "name" => Ok(Selector::Name(value.into())),
            _ => Err(
                "use flag:N, tiles:A,B, any, layer:NAME, property:NAME, name:NAME, values:A,B or cell:X,Y"
                    .into(),
            ),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |numbers: &[u32]| Vec::from_iter(numbers.iter().map(u32::to_string)).join(",");
        match self {
            Selector::Flag(flag) => write!(f, "flag:{flag}"),
            Selector::Tiles(tiles) => write!(f, "tiles:{}", joined(tiles)),
            Selector::Any => f.write_str("any"),
            Selector::Layer(name) => write!(f, "layer:{name}"),
            Selector::Property(name) => write!(f, "property:{name}"),
            Selector::Name(name) => write!(f, "name:{name}"),
            Selector::Values(values) => write!(f, "values:{}", joined(values)),
            Selector::InLayer(inner, layer) => match &**inner {
                Selector::Name(name) => write!(f, "object:{name}@{layer}"),
                inner => write!(f, "{inner}@{layer}"),
            },
            Selector::Cell(cell, None) => write!(f, "cell:{},{}", cell.x, cell.y),
            Selector::Cell(cell, Some(level)) => write!(f, "cell:{},{}@{level}", cell.x, cell.y),
        }
    }
}

impl FromStr for Region {
    type Err = String;

    fn from_str(text: &str) -> Result<Region, String> {
        let [x, y, width, height] = coordinates(text, "X,Y,W,H in cells, as in `0,0,16,16`")?;
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("the width and the height are each from 1 to {MAX_SIDE} cells"));
        }
        Ok(Region::new(x, y, width, height))
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{},{}", self.left, self.top, self.width(), self.height())
    }
}

/// The cell of the map in which the player starts: `X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start(pub Cell);

impl FromStr for Start {
    type Err = String;

    fn from_str(text: &str) -> Result<Start, String> {
        coordinates(text, "X,Y in cells, as in `2,13`").map(|[x, y]| Start(Cell::new(x, y)))
    }
}

fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    let number = |word: &str| match word.trim() {
        "" => Err("a number is missing: write numbers with commas between them".into()),
        word => {
            word.parse().map_err(|_| format!("{} is not a whole number in range", quoted(word)))
        }
    };
    text.split(',').map(number).collect()
}

/// Exactly `N` coordinates. `syntax` says how to write them, for the error.
fn coordinates<const N: usize>(text: &str, syntax: &str) -> Result<[i32; N], String> {
    let all: Vec<i32> = numbers(text).map_err(|message| format!("{message}; give {syntax}"))?;
    match all.iter().find(|number| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(*number)) {
        Some(number) => Err(format!("{number} is beyond any map")),
        None => all.try_into().map_err(|_| format!("give {syntax}")),
    }
}
