//! What the name, class and properties of a layer, tile or object say about it.

use crate::import::Solid;
use crate::import::meaning::{Meaning, meaning};
use crate::import::node::{Node, TEXT};
use crate::import::wording::is_named;
use crate::level::Tile;

/// Properties whose value is a class.
const CLASS_PROPERTIES: [&str; 4] = ["type", "kind", "class", "name"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Traits {
    /// What it is, if that is something other than solid.
    pub tile: Option<Tile>,
    /// Whether it says that it is solid, or that it is not.
    pub solid: Option<bool>,
    /// Whether it has a name like `ground`.
    pub is_terrain: bool,
    /// Whether `--solid` names it.
    pub is_asked: bool,
}

impl Traits {
    /// Properties count before the class, and the class before the name.
    /// A word that the user `asked` for as solid loses its usual meaning.
    pub fn of(node: &Node, asked: Option<&Solid>) -> Traits {
        let is_asked =
            |name| matches!(asked, Some(Solid::Property(wanted)) if is_named(name, wanted));
        let word = |word| match is_asked(word) {
            true => Traits { is_asked: true, ..Traits::default() },
            false => Traits::meaning(meaning(word)),
        };
        let property = |(name, value)| match meaning(name) {
            _ if is_asked(name) => Traits { is_asked: is_true(value), ..Traits::default() },
            // `collision: one-way` says more than `collision: true`.
            Some(Meaning::Collision) => {
                Traits { solid: Some(is_true(value)), ..Traits::meaning(meaning(value)) }
            }
            Some(Meaning::Is(tile)) if is_true(value) && is_switch(value) => {
                Traits::meaning(Some(Meaning::Is(tile)))
            }
            _ if CLASS_PROPERTIES.contains(&name) => word(value),
            _ => Traits::default(),
        };
        let names = [class(node), node.text("name")].map(word);
        properties(node).map(property).chain(names).fold(Traits::default(), Traits::or)
    }

    fn meaning(meaning: Option<Meaning>) -> Traits {
        let none = Traits::default();
        match meaning {
            Some(Meaning::Collision) => Traits { solid: Some(true), ..none },
            Some(Meaning::Scenery) => Traits { solid: Some(false), ..none },
            Some(Meaning::Terrain) => Traits { is_terrain: true, ..none },
            Some(Meaning::Is(tile)) => Traits { tile: Some(tile), ..none },
            None => none,
        }
    }

    /// These traits, and those of `other` where these say nothing.
    pub fn or(self, other: Traits) -> Traits {
        Traits {
            tile: self.tile.or(other.tile),
            solid: self.solid.or(other.solid),
            is_terrain: self.is_terrain || other.is_terrain,
            is_asked: self.is_asked || other.is_asked,
        }
    }
}

/// Tiled 1.9 calls it `class`, and the other versions `type`.
pub(super) fn class(node: &Node) -> &str {
    node.field("class").filter(|class| !class.is_empty()).unwrap_or_else(|| node.text("type"))
}

/// Names and values, from XML, from JSON, or from the plain object that JSON had before Tiled 1.2.
pub(super) fn properties(node: &Node) -> impl Iterator<Item = (&str, &str)> {
    node.all("properties").flat_map(|holder| {
        let is_one = holder.field("name").is_some() && holder.field("value").is_some();
        let listed = holder.all("property").chain(is_one.then_some(holder));
        let listed =
            listed.map(|one| (one.text("name"), one.field("value").unwrap_or(one.text(TEXT))));
        let plain = holder.fields.iter().filter(move |_| !is_one);
        listed.chain(plain.map(|(name, value)| (&**name, &**value)))
    })
}

/// A property with no text is a mark, and counts as true.
pub(super) fn is_true(value: &str) -> bool {
    !["false", "0", "no", "off", "none"].iter().any(|no| value.trim().eq_ignore_ascii_case(no))
}

/// Whether `value` could be a yes or no. `coins: 5` on a chest does not make the chest a coin.
fn is_switch(value: &str) -> bool {
    ["true", "1", "yes", "on", ""].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
}
