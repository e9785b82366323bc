//! What the names and properties of a layer, tile or object say about it.
//!
//! A *label* is one name, class, tag or property. Each is interpreted as it is read, by the user's
//! options first and by `keywords` otherwise, into *hints*: which tile it suggests, whether it
//! says "solid", and so on. The Tiled and LDtk readers collect the [`Labels`] of each part of a
//! map, and decide what the part becomes from their combined [`Hints`].

use std::cmp::Reverse;
use std::rc::Rc;

use super::keywords::{
    Evidence, Meaning, TileMatch, contains_one_of, is_name_like, is_one_of, is_one_word,
    is_same_name, meaning, tile_named,
};
use super::messages::{matches_name, shortened};
use super::polygon::Polygon;
use super::{Options, Selector};
use crate::level::{Setting, Tile, Upgrade};

/// The keys of the labels that are not properties. An object keeps the tags that it inherits from
/// a template or a tile, but its own name or class replaces the inherited one.
pub(super) const NAME: &str = "#name";
pub(super) const CLASS: &str = "#class";
pub(super) const TAG: &str = "#tag";

/// The names of the properties whose value is taken as a class.
const CLASS_PROPERTIES: &str = "type kind class name";
/// The most labels that one layer, tile or object keeps. Meaningless ones are dropped first.
const MAX_LABELS: usize = 24;
/// The most characters of a property's value.
const MAX_VALUE_LENGTH: usize = 1000;

/// What one or more labels say about the layer, tile or object that has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hints {
    /// The tile that it is, if the labels say more than whether it is solid.
    pub tile_match: Option<TileMatch>,
    /// Whether it says that it is solid, or that it is not.
    pub solid: Option<bool>,
    /// Whether it has a collision shape, or a `bodyType` of `static` as in maps made for Box2D.
    pub has_body: bool,
    /// Whether it has a name like `ground 2`.
    pub is_terrain: bool,
    /// Whether its name is no more than `ground`, `wall` or the like.
    pub is_ground: bool,
    /// Whether its name is no more than `platform`.
    pub is_platform: bool,
    /// Whether it is marked as a `spawn`, with no word on what spawns there.
    pub is_any_spawn: bool,
    /// Whether `--solid` selects it.
    pub is_selected_as_solid: bool,
}

impl Hints {
    pub fn from_match(tile_match: TileMatch) -> Hints {
        Hints { tile_match: Some(tile_match), ..Hints::default() }
    }

    /// What the user's options say about something. `selects` tests whether a selector selects it.
    pub fn from_options(options: &Options, selects: &dyn Fn(&Selector) -> bool) -> Hints {
        let index = options.tiles.iter().rposition(|mapping| selects(&mapping.selector));
        Hints {
            tile_match: index.map(|index| options.mapped(index)),
            is_selected_as_solid: options.solid.as_ref().is_some_and(selects),
            ..Hints::default()
        }
    }

    /// The same for a tile that may be selected by its ID. If `--solid` selects it that way, it is
    /// solid whatever its name is.
    pub fn from_options_by_id(options: &Options, selects: &dyn Fn(&Selector) -> bool) -> Hints {
        let hints = Hints::from_options(options, &|it| *it == Selector::Any || selects(it));
        let solid = hints.is_selected_as_solid.then_some(TileMatch::guessed(Tile::Solid));
        Hints { tile_match: hints.tile_match.or(solid), ..hints }
    }

    fn from_name(name: &str) -> Hints {
        let none = Hints::default();
        match (tile_named(name).filter(|it| it.tile != Tile::Solid), meaning(name)) {
            (Some(tile_match), _) => Hints::from_match(tile_match),
            (_, Some(Meaning::Tile(tile))) => Hints {
                is_any_spawn: is_one_of(name, "spawn spawnpoint"),
                ..Hints::from_match(TileMatch {
                    is_flag: is_one_of(name, "flag"),
                    ..TileMatch::guessed(tile)
                })
            },
            (_, Some(Meaning::Collision)) => Hints { solid: Some(true), ..none },
            (_, Some(Meaning::Scenery)) => Hints { solid: Some(false), ..none },
            (_, Some(Meaning::Terrain)) => Hints {
                is_terrain: true,
                is_ground: is_one_of(name, "ground terrain wall floor"),
                is_platform: is_one_of(name, "platform"),
                ..none
            },
            (None, None) => none,
        }
    }

    /// What the `text` of a `property` says when it is taken as a name, as in `Surface = Spikes`.
    /// Any real name beats it.
    fn from_text(property: &str, text: &str, options: &Options) -> Hints {
        if is_setting(property) || !is_name_like(text) {
            return Hints::default();
        }
        let hints = Label::name(CLASS, text, false, options).hints;
        let weakened = |it: TileMatch| match it.is_from_user() {
            true => Some(it),
            false => (it.tile != Tile::Air).then_some(TileMatch { evidence: Evidence::Weak, ..it }),
        };
        // `Light = Shadow` does not take a wall away.
        let solid = hints.solid.filter(|&is_solid| is_solid);
        Hints { tile_match: hints.tile_match.and_then(weakened), solid, ..hints }
    }

    /// These hints, and those of `other` where these say nothing. A `--tile` option always wins.
    pub fn or(self, other: Hints) -> Hints {
        let evidence = |hints: Hints| hints.tile_match.map(|tile_match| tile_match.evidence);
        let is_overruled = other.tile_match.is_some_and(TileMatch::is_from_user)
            && evidence(other) > evidence(self);
        Hints {
            tile_match: self.tile_match.filter(|_| !is_overruled).or(other.tile_match),
            solid: self.solid.or(other.solid),
            has_body: self.has_body || other.has_body,
            is_terrain: self.is_terrain || other.is_terrain,
            is_ground: self.is_ground || other.is_ground,
            is_platform: self.is_platform || other.is_platform,
            is_any_spawn: self.is_any_spawn || other.is_any_spawn,
            is_selected_as_solid: self.is_selected_as_solid || other.is_selected_as_solid,
        }
    }

    /// Makes an object that is called just `platform` a moving platform if it `moves`, which is to
    /// say that it has a path or a speed.
    pub fn moving_if(self, moves: bool) -> Hints {
        let is_moving_platform = moves && self.is_platform && !self.is_selected_as_solid;
        let platform = is_moving_platform.then_some(TileMatch::guessed(Tile::Platform));
        Hints { tile_match: self.tile_match.or(platform), ..self }
    }

    /// The tile that these hints name, or else the one that the hints of the `layer` name.
    pub fn match_in_layer(self, layer: Hints) -> Option<TileMatch> {
        let inherited = |it: TileMatch| match it.is_from_user() {
            true => it,
            false => TileMatch { evidence: Evidence::Weak, ..it },
        };
        self.or(Hints { tile_match: layer.tile_match.map(inherited), ..layer }).tile_match
    }

    /// The same for an object, whose shape counts too. `is_alone` says that its layer has no other.
    pub fn match_object_in_layer(
        self,
        layer: Hints,
        name: &str,
        is_alone: bool,
        shape: &Polygon,
    ) -> Option<TileMatch> {
        let size = shape.size();
        let is_plain_platform =
            self.is_platform && !self.is_selected_as_solid && self.solid.is_none();
        match self.match_in_layer(layer) {
            // The class `spawn` on an object called `potion` is where that potion appears.
            Some(TileMatch { tile: Tile::Start, evidence: Evidence::Guess, .. })
                if self.is_any_spawn
                    && is_name_like(name)
                    && !contains_one_of(
                        name,
                        "player hero start spawn spawnpoint p default main",
                    ) =>
            {
                None
            }
            // A layer of spawns may hold the enemies' too, under their own names.
            Some(TileMatch { tile: Tile::Start, evidence: Evidence::Weak, .. })
                if !name.is_empty() && !is_alone =>
            {
                contains_one_of(name, "player hero").then_some(TileMatch::guessed(Tile::Start))
            }
            // One object called `brick` is there to be broken, unlike a wall that is tiled with them.
            None if is_one_of(name, "brick")
                && size.max_element() < 1.5
                && self.solid.or(layer.solid).is_none()
                && !self.is_selected_as_solid
                && !layer.is_selected_as_solid =>
            {
                Some(TileMatch::guessed(Tile::BreakableBrick))
            }
            // An object that is called just `platform` is one-way if it is one cell high.
            None if is_plain_platform && size.x > 0.0 => {
                Some(TileMatch::guessed(if size.y < 1.5 { Tile::OneWay } else { Tile::Solid }))
            }
            tile_match => tile_match,
        }
    }
}

/// A name, class, tag or property, and what it was taken to mean.
pub(super) struct Label {
    /// [`NAME`], [`CLASS`], [`TAG`], or a property's name in lower case.
    key: Box<str>,
    value: Box<str>,
    hints: Hints,
    /// Whether it is the name or class of a layer or group.
    is_on_layer: bool,
}

impl Label {
    /// A [`NAME`], [`CLASS`] or [`TAG`]. One that an option selects loses its usual meaning.
    pub fn name(key: &str, text: &str, is_layer: bool, options: &Options) -> Label {
        let from_options = Hints::from_options(options, &|selector| match selector {
            Selector::Name(name) | Selector::Property(name) => matches_name(text, name),
            Selector::Layer(name) => is_layer && key == NAME && matches_name(text, name),
            _ => false,
        });
        let hints =
            if from_options == Hints::default() { Hints::from_name(text) } else { from_options };
        Label { is_on_layer: is_layer, ..Label::new(key, shortened(text), hints) }
    }

    /// A property whose value is text, a number or a boolean. An empty one says nothing, except
    /// that on a tile a one-word name such as `solid` counts as true: early Tiled had no booleans.
    pub fn property(name: &str, value: &str, is_on_tile: bool, options: &Options) -> Label {
        let (none, from_name) = (Hints::default(), Hints::from_name(name));
        let selects =
            |it: &Selector| matches!(it, Selector::Property(it) if matches_name(name, it));
        let hints = match Hints::from_options(options, &selects) {
            from_options if from_options != none && is_true(value) => from_options,
            from_options if from_options != none => none,
            _ if value.trim().is_empty() && !(is_on_tile && is_one_word(name)) => none,
            // `collision: one-way` says more than `collision: true`.
            _ if from_name.solid == Some(true) => Hints {
                solid: Some(is_true(value)),
                tile_match: Hints::from_name(value).tile_match,
                ..none
            },
            _ if from_name.tile_match.is_some() && is_plain_yes(value) => from_name,
            _ if is_one_of(name, CLASS_PROPERTIES) => {
                Label::name(CLASS, value, false, options).hints
            }
            _ if is_one_of(name, Setting::Ability.name())
                && Upgrade::ALL.iter().any(|it| is_same_name(it.name(), value)) =>
            {
                Hints::from_match(TileMatch {
                    evidence: Evidence::Weak,
                    ..TileMatch::guessed(Tile::AbilityPickup)
                })
            }
            // Maps made for Box2D mark their bodies as `static` or `dynamic`. A dynamic one is a
            // crate, but on the weakest evidence, so that any name beats it.
            _ if is_one_of(name, "bodytype") && matches_name(value, "dynamic") => {
                Hints::from_match(TileMatch {
                    evidence: Evidence::Weak,
                    ..TileMatch::guessed(Tile::Crate)
                })
            }
            _ if is_one_of(name, "bodytype") => {
                Hints { has_body: matches_name(value, "static"), ..none }
            }
            _ if is_on_tile || contains_one_of(name, "type kind class") => {
                Hints::from_text(name, value, options)
            }
            _ => none,
        };
        Label::new(name, value.chars().take(MAX_VALUE_LENGTH).collect(), hints)
    }

    /// This property with its text taken as a name, if it meant nothing. That is for an object with
    /// no other name: a `Button` whose `target` is `door` is no door.
    pub fn or_named_by_text(self, options: &Options) -> Label {
        match self.hints == Hints::default() {
            true => Label { hints: Hints::from_text(&self.key, &self.value, options), ..self },
            false => self,
        }
    }

    pub fn new(key: &str, value: String, hints: Hints) -> Label {
        Label {
            key: shortened(key).trim().to_lowercase().into(),
            value: value.into(),
            hints,
            is_on_layer: false,
        }
    }

    /// What it calls its owner: its text, or the name of a property that is true or a number.
    fn word(&self) -> Option<&str> {
        match is_name_like(&self.value) {
            true => Some(&self.value),
            false => (!self.key.starts_with('#') && is_true(&self.value)).then_some(&self.key),
        }
    }

    /// Orders labels by the strength of their evidence, and then by whether they mean anything.
    fn rank(&self) -> (Option<Evidence>, bool) {
        let evidence = self.hints.tile_match.map(|it| it.evidence);
        (evidence, is_setting(&self.key) || self.hints != Hints::default())
    }
}

/// The labels of one layer, tile or object. Where they disagree, the earlier one wins.
#[derive(Clone, Default)]
pub(super) struct Labels(Vec<Rc<Label>>);

impl Labels {
    pub const NONE: Labels = Labels(Vec::new());

    /// Adds a label after all those of the same or a higher rank, so the exact name of one of
    /// snap8's tiles beats a guess from a keyword.
    pub fn add(&mut self, label: impl Into<Rc<Label>>) {
        let label = label.into();
        if label.key.starts_with('#') && label.value.is_empty() {
            return;
        }
        let rank = Reverse(label.rank());
        self.0.insert(self.0.partition_point(|it| Reverse(it.rank()) <= rank), label);
        self.0.truncate(MAX_LABELS);
    }

    /// These inherited labels, without those that one of `own` overrides by having the same key.
    /// A template's name is replaced by its object's, but a layer's name is not.
    pub fn without(&self, own: &Labels, are_names_replaced: bool) -> Labels {
        let is_kept = |label: &&Rc<Label>| match &*label.key {
            TAG => true,
            NAME | CLASS if !are_names_replaced => true,
            _ => own.0.iter().all(|it| it.key != label.key),
        };
        Labels(self.0.iter().filter(is_kept).cloned().collect())
    }

    /// These, and then `more`, which count for less.
    pub fn followed_by(mut self, more: Labels) -> Labels {
        self.0.extend(more.0);
        if self.0.len() > MAX_LABELS {
            // Keep only those that mean something.
            self.0.retain(|label| label.rank().1);
            self.0.truncate(MAX_LABELS);
        }
        self
    }

    /// These, and those that they inherit from a template or a tile.
    pub fn inheriting(self, base: &Labels) -> Labels {
        let inherited = base.without(&self, true);
        self.followed_by(inherited)
    }

    /// What they all say together.
    pub fn hints(&self) -> Hints {
        self.0.iter().fold(Hints::default(), |all, label| all.or(label.hints))
    }

    /// The value of the label with this `key`, unless it is empty.
    pub fn value(&self, key: &str) -> Option<&str> {
        let label = self.0.iter().find(|label| *label.key == *key)?;
        Some(&*label.value).filter(|value| !value.trim().is_empty())
    }

    /// Its references to objects, such as `#12`.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|label| &*label.value).filter(|value| value.starts_with('#'))
    }

    /// Whether it has a path, or a speed other than 0.
    pub fn moves(&self) -> bool {
        [Setting::Path, Setting::Speed].iter().any(|it| self.value(it.name()).is_some_and(is_true))
    }

    /// The first of its names, tags and properties that means nothing to the importer.
    pub fn unknown_name(&self) -> Option<&str> {
        let mut unknown = self.0.iter().filter(|label| !label.is_on_layer && !label.rank().1);
        unknown.find_map(|label| label.word())
    }

    /// What to call it in a list: its name or class, or else a tag or a property.
    pub fn description(&self) -> &str {
        let other = self.0.iter().find_map(|label| label.word());
        self.value(NAME).or(self.value(CLASS)).or(other).unwrap_or_default()
    }

    /// Its name, or failing that its class. It may be empty.
    pub fn display_name(&self) -> &str {
        self.value(NAME).or(self.value(CLASS)).unwrap_or_default()
    }
}

fn is_setting(property: &str) -> bool {
    Setting::ALL.iter().any(|setting| property.trim().eq_ignore_ascii_case(setting.name()))
}

/// Whether `value` is anything but `false`, `0` or the like.
pub(super) fn is_true(value: &str) -> bool {
    !["false", "0", "no", "off", "none"].iter().any(|no| value.trim().eq_ignore_ascii_case(no))
}

/// Whether `value` is `true`, `1` or the like. `coins: 5` on a chest does not make the chest a
/// coin.
fn is_plain_yes(value: &str) -> bool {
    ["true", "1", "yes", "on", ""].iter().any(|yes| value.trim().eq_ignore_ascii_case(yes))
}
