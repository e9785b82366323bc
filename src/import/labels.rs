//! What the name, class, tags and properties of a layer, tile or object say about it.

use std::cmp::Reverse;
use std::rc::Rc;

use super::meaning::{By, Kind, Meaning, is_just, is_one_word, meaning, mentions, tile_named};
use super::outline::Outline;
use super::wording::{is_named, short};
use super::{Options, Solid};
use crate::level::{Setting, Tile};

/// The keys of the labels that are not properties. Tags add up; a name or a class replaces another.
pub(super) const NAME: &str = "#name";
pub(super) const CLASS: &str = "#class";
pub(super) const TAG: &str = "#tag";

/// Properties whose value is a class.
const CLASS_PROPERTIES: &str = "type kind class name";
/// The most labels that anything keeps. Those that say nothing go first.
const MOST_LABELS: usize = 24;
/// The most characters of a setting.
const LONGEST_VALUE: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Traits {
    /// What it is, if it is known to be more than solid or not.
    pub kind: Option<Kind>,
    /// Whether it says that it is solid, or that it is not.
    pub solid: Option<bool>,
    /// Whether it has a collision shape or a static body.
    pub has_body: bool,
    /// Whether it has a name like `ground 2`.
    pub is_terrain: bool,
    /// Whether its name is no more than `ground`, `wall` or the like.
    pub is_ground: bool,
    /// Whether its name is no more than `platform`.
    pub is_platform: bool,
    /// Whether `--solid` names it.
    pub is_asked: bool,
}

impl Traits {
    pub fn of(kind: Kind) -> Traits {
        Traits { kind: Some(kind), ..Traits::default() }
    }

    /// What the user says about something that those choices pick which pass `test`.
    pub fn told(options: &Options, test: &dyn Fn(&Solid) -> bool) -> Traits {
        let index = options.tiles.iter().rposition(|mapping| test(&mapping.what));
        Traits {
            kind: index.map(|index| Kind { by: By::Option(index), ..options.tiles[index].kind }),
            is_asked: options.solid.as_ref().is_some_and(test),
            ..Traits::default()
        }
    }

    /// The same for choices by number. Those are solid whatever their names are.
    pub fn numbered(options: &Options, test: &dyn Fn(&Solid) -> bool) -> Traits {
        let told = Traits::told(options, &|what| *what == Solid::Any || test(what));
        Traits { kind: told.kind.or(told.is_asked.then_some(Kind::guessed(Tile::Solid))), ..told }
    }

    fn named(name: &str) -> Traits {
        let none = Traits::default();
        match (tile_named(name).filter(|kind| kind.tile != Tile::Solid), meaning(name)) {
            (Some(kind), _) => Traits::of(kind),
            (_, Some(Meaning::Is(tile))) => Traits::of(Kind::guessed(tile)),
            (_, Some(Meaning::Collision)) => Traits { solid: Some(true), ..none },
            (_, Some(Meaning::Scenery)) => Traits { solid: Some(false), ..none },
            (_, Some(Meaning::Terrain)) => Traits {
                is_terrain: true,
                is_ground: is_just(name, "ground terrain wall floor"),
                is_platform: is_just(name, "platform"),
                ..none
            },
            (None, None) => none,
        }
    }

    /// These traits, and those of `other` where these say nothing. The user has the last word.
    pub fn or(self, other: Traits) -> Traits {
        let by = |traits: Traits| traits.kind.map(|kind| kind.by);
        let is_overruled = other.kind.is_some_and(Kind::is_told) && by(other) > by(self);
        Traits {
            kind: self.kind.filter(|_| !is_overruled).or(other.kind),
            solid: self.solid.or(other.solid),
            has_body: self.has_body || other.has_body,
            is_terrain: self.is_terrain || other.is_terrain,
            is_ground: self.is_ground || other.is_ground,
            is_platform: self.is_platform || other.is_platform,
            is_asked: self.is_asked || other.is_asked,
        }
    }

    /// These traits of an object, which `moves` if it has a path or a speed. A plain `platform`
    /// that does is a moving one.
    pub fn moving_if(self, moves: bool) -> Traits {
        let is_ferry = moves && self.is_platform && !self.is_asked;
        Traits { kind: self.kind.or(is_ferry.then_some(Kind::guessed(Tile::Platform))), ..self }
    }

    /// What something with these traits is in a `layer`, if either says.
    pub fn kind_in(self, layer: Traits) -> Option<Kind> {
        let lent = |kind: Kind| if kind.is_told() { kind } else { Kind { by: By::Layer, ..kind } };
        self.or(Traits { kind: layer.kind.map(lent), ..layer }).kind
    }

    /// The same for an object, which may be `alone` in its layer.
    pub fn object_in(
        self,
        layer: Traits,
        name: &str,
        alone: bool,
        shape: &Outline,
    ) -> Option<Kind> {
        let size = shape.size();
        match self.kind_in(layer) {
            // A layer of spawns may hold the enemies' too, under their own names.
            Some(Kind { tile: Tile::Start, by: By::Layer, .. }) if !name.is_empty() && !alone => {
                mentions(name, "player hero").then_some(Kind::guessed(Tile::Start))
            }
            None if self.is_platform && !self.is_asked && self.solid.is_none() && size.x > 0.0 => {
                Some(Kind::guessed(if size.y < 1.5 { Tile::OneWay } else { Tile::Solid }))
            }
            kind => kind,
        }
    }
}

/// A name, class, tag or property.
pub(super) struct Label {
    /// In lower case.
    key: Box<str>,
    value: Box<str>,
    traits: Traits,
}

impl Label {
    /// A [`NAME`], [`CLASS`] or [`TAG`]. A word that the user picks loses its usual meaning.
    pub fn word(key: &str, word: &str, is_layer: bool, options: &Options) -> Label {
        let told = Traits::told(options, &|what| match what {
            Solid::Name(name) | Solid::Property(name) => is_named(word, name),
            Solid::Layer(name) => is_layer && key == NAME && is_named(word, name),
            _ => false,
        });
        let traits = if told == Traits::default() { Traits::named(word) } else { told };
        Label::saying(key, short(word), traits)
    }

    /// A property whose value is text, a number or a truth. An empty one says nothing, except that
    /// on a tile `solid` or the like `is_mark`: Tiled had no booleans at first.
    pub fn property(name: &str, value: &str, is_mark: bool, options: &Options) -> Label {
        let (none, named) = (Traits::default(), Traits::named(name));
        let picks = |what: &Solid| matches!(what, Solid::Property(it) if is_named(name, it));
        let traits = match Traits::told(options, &picks) {
            told if told != none && is_true(value) => told,
            told if told != none => none,
            _ if value.trim().is_empty() && !(is_mark && is_one_word(name)) => none,
            // `collision: one-way` says more than `collision: true`.
            _ if named.solid == Some(true) => {
                Traits { solid: Some(is_true(value)), kind: Traits::named(value).kind, ..none }
            }
            _ if named.kind.is_some() && is_switch(value) => named,
            _ if is_just(name, CLASS_PROPERTIES) => {
                Label::word(CLASS, value, false, options).traits
            }
            // As physics engines have it.
            _ if is_just(name, "bodytype") && is_named(value, "dynamic") => {
                Traits::of(Kind { by: By::Layer, ..Kind::guessed(Tile::Crate) })
            }
            _ => {
                Traits { has_body: is_just(name, "bodytype") && is_named(value, "static"), ..none }
            }
        };
        Label::saying(name, value.chars().take(LONGEST_VALUE).collect(), traits)
    }

    pub fn saying(key: &str, value: String, traits: Traits) -> Label {
        Label { key: short(key).trim().to_lowercase().into(), value: value.into(), traits }
    }

    fn weight(&self) -> (Option<By>, bool) {
        let is_setting = Setting::ALL.iter().any(|setting| *self.key == *setting.name());
        (self.traits.kind.map(|kind| kind.by), is_setting || self.traits != Traits::default())
    }
}

/// The labels of one thing, in the order in which they count.
#[derive(Clone, Default)]
pub(super) struct Labels(Vec<Rc<Label>>);

impl Labels {
    /// Adds a label after those that are as sure as it is: a name from the table beats a guess.
    pub fn add(&mut self, label: Label) {
        if label.key.starts_with('#') && label.value.is_empty() {
            return;
        }
        let weight = Reverse(label.weight());
        self.0.insert(self.0.partition_point(|it| Reverse(it.weight()) <= weight), label.into());
        self.0.truncate(MOST_LABELS);
    }

    /// Those that `own` does not replace.
    pub fn without(&self, own: &Labels, are_names_replaced: bool) -> Labels {
        let is_kept = |label: &&Rc<Label>| match &*label.key {
            TAG => true,
            NAME | CLASS if !are_names_replaced => true,
            _ => own.0.iter().all(|it| it.key != label.key),
        };
        Labels(self.0.iter().filter(is_kept).cloned().collect())
    }

    /// These, and then `more`.
    pub fn then(mut self, more: Labels) -> Labels {
        self.0.extend(more.0);
        if self.0.len() > MOST_LABELS {
            self.0.retain(|label| label.weight().1);
            self.0.truncate(MOST_LABELS);
        }
        self
    }

    /// These, and those that they inherit from a template or a tile.
    pub fn over(self, base: &Labels) -> Labels {
        let inherited = base.without(&self, true);
        self.then(inherited)
    }

    pub fn traits(&self) -> Traits {
        self.0.iter().fold(Traits::default(), |all, label| all.or(label.traits))
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        let label = self.0.iter().find(|label| *label.key == *key)?;
        Some(&*label.value).filter(|value| !value.trim().is_empty())
    }

    /// Whether it has a path, or a speed other than 0.
    pub fn moves(&self) -> bool {
        [Setting::Path, Setting::Speed].iter().any(|it| self.value(it.name()).is_some_and(is_true))
    }

    /// Its name, or failing that its class. It may be empty.
    pub fn title(&self) -> &str {
        self.value(NAME).or(self.value(CLASS)).unwrap_or_default()
    }
}

/// Whether `value` is anything but a no.
pub(super) fn is_true(value: &str) -> bool {
    !["false", "0", "no", "off", "none"].iter().any(|no| value.trim().eq_ignore_ascii_case(no))
}

/// Whether `value` is a yes. `coins: 5` on a chest does not make the chest a coin.
fn is_switch(value: &str) -> bool {
    ["true", "1", "yes", "on", ""].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
}
