//! What a user can say about a cart or map, and how each choice is spelt on the command line.

use std::fmt;
use std::str::FromStr;

use super::Mapping;
use super::wording::list;
use crate::collide::Cell;
use crate::level::{MAX_SIDE, TextError, quoted};

/// No cell of a map is further from (0, 0), so sums of coordinates cannot overflow.
pub(super) const FAR: i32 = 1 << 28;

/// Choices that replace a reader's own. Cells are numbered as the map's editor numbers them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What is solid.
    pub solid: Option<Solid>,
    /// Which level of an LDtk project.
    pub level: Option<String>,
    /// Which part of the map.
    pub region: Option<Region>,
    /// Where the player starts.
    pub start: Option<Start>,
    /// What else is what. Where two pick the same thing, the later counts.
    pub tiles: Vec<Mapping>,
    /// Header keys and their values, which replace the map's own.
    pub keys: Vec<(String, String)>,
}

impl Options {
    /// Refuses `level` for `what`, a format that holds one map.
    pub(super) fn expect_no_level(&self, what: &str) -> Result<(), TextError> {
        let help = "leave out `--level`; `--region X,Y,W,H` picks a part of the map";
        match self.level {
            Some(_) => Err(TextError::new(format!("{what} has no levels to choose from"), help)),
            None => Ok(()),
        }
    }

    /// Refuses a choice that means nothing in `format`, which takes only the `kinds` that `fit`.
    pub(super) fn expect_only(
        &self,
        format: &str,
        kinds: &str,
        fit: &dyn Fn(&Solid) -> bool,
    ) -> Result<(), TextError> {
        let solid = self.solid.iter().map(|what| ("--solid", String::new(), what));
        let tiles = self.tiles.iter().map(|it| ("--tile", format!("{}=", it.name), &it.what));
        let Some((option, tile, what)) = solid.chain(tiles).find(|(.., what)| !fit(what)) else {
            return Ok(());
        };
        let message = format!("`{option} {tile}{what}` does not apply to {format}");
        Err(TextError::new(message, format!("give `{option}` one of: {kinds}")))
    }
}

/// Which parts of a cart or map to take as solid, or as some other tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solid {
    /// `flag:N`: a cart's sprites that have this flag, 0 to 7.
    Flag(u8),
    /// `tiles:A,B`: these sprites of a cart, or these global tile IDs of a Tiled map, or tile IDs in LDtk.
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
}

impl Solid {
    /// Higher for the kinds of choice that tend to pick less.
    pub fn precision(&self) -> u8 {
        match self {
            Solid::Any => 0,
            Solid::Layer(_) => 1,
            Solid::Flag(_) | Solid::Property(_) => 2,
            Solid::Tiles(_) | Solid::Values(_) => 3,
            Solid::Name(_) => 4,
        }
    }
}

impl FromStr for Solid {
    type Err = String;

    fn from_str(text: &str) -> Result<Solid, String> {
        let (kind, value) = text.split_once(':').unwrap_or((text, ""));
        match kind.trim().to_lowercase().as_str() {
            "any" if value.is_empty() => Ok(Solid::Any),
            "flag" => match value.trim().parse() {
                Ok(flag @ 0..8) => Ok(Solid::Flag(flag)),
                _ => Err("a flag is one number from 0 to 7, as in `flag:0`".into()),
            },
            "tiles" | "tile" => numbers(value).map(Solid::Tiles),
            "values" | "value" => numbers(value).map(Solid::Values),
            "layer" | "property" | "name" if value.is_empty() => {
                Err(format!("write `{kind}:NAME`"))
            }
            "layer" => Ok(Solid::Layer(value.into())),
            "property" => Ok(Solid::Property(value.into())),
            "name" => Ok(Solid::Name(value.into())),
            _ => Err(
                "use flag:N, tiles:A,B, any, layer:NAME, property:NAME, name:NAME or values:A,B"
                    .into(),
            ),
        }
    }
}

impl fmt::Display for Solid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |numbers: &[u32]| list(numbers).replace(", ", ",");
        match self {
            Solid::Flag(flag) => write!(f, "flag:{flag}"),
            Solid::Tiles(tiles) => write!(f, "tiles:{}", joined(tiles)),
            Solid::Any => f.write_str("any"),
            Solid::Layer(name) => write!(f, "layer:{name}"),
            Solid::Property(name) => write!(f, "property:{name}"),
            Solid::Name(name) => write!(f, "name:{name}"),
            Solid::Values(values) => write!(f, "values:{}", joined(values)),
        }
    }
}

/// A rectangle of a map's cells: `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub(super) left: i32,
    pub(super) top: i32,
    /// The first column beyond it.
    pub(super) right: i32,
    /// The first row below it.
    pub(super) bottom: i32,
}

impl Region {
    pub(super) const fn new(left: i32, top: i32, width: i32, height: i32) -> Region {
        Region { left, top, right: left + width, bottom: top + height }
    }

    pub(super) const fn of(cell: Cell) -> Region {
        Region::new(cell.x, cell.y, 1, 1)
    }

    pub(super) const fn width(self) -> i32 {
        self.right - self.left
    }

    pub(super) const fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// Where `cell` comes among its cells, row by row, if it is one of them.
    pub(super) fn index_of(self, cell: Cell) -> Option<usize> {
        let inside =
            (self.left..self.right).contains(&cell.x) && (self.top..self.bottom).contains(&cell.y);
        inside.then(|| ((cell.y - self.top) * self.width() + cell.x - self.left) as usize)
    }

    /// Its cells, row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }

    /// The smallest region that holds both.
    pub(super) fn union(self, other: Region) -> Region {
        Region {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that are in both, if there are any.
    pub(super) fn overlap(self, other: Region) -> Option<Region> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Region { left, top, right, bottom })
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

fn coordinates<const N: usize>(text: &str, shape: &str) -> Result<[i32; N], String> {
    let all: Vec<i32> = numbers(text).map_err(|fault| format!("{fault}; give {shape}"))?;
    match all.iter().find(|number| !(-FAR..=FAR).contains(*number)) {
        Some(number) => Err(format!("{number} is beyond any map")),
        None => all.try_into().map_err(|_| format!("give {shape}")),
    }
}
