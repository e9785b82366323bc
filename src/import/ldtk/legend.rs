//! What a project's definitions call its IntGrid values and its tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use crate::import::labels::{Label, Labels, NAME, TAG, Traits};
use crate::import::meaning::Kind;
use crate::import::node::Node;
use crate::import::wording::over_limit;
use crate::import::{Options, Result};
use crate::level::Tile;

/// The most tags on all of a project's tiles.
const MAX_TAGS: usize = 250_000;

/// The labels of each value or tile.
pub(super) type Legend = BTreeMap<u32, Labels>;

#[derive(Default)]
pub(super) struct Legends<'a> {
    /// By the layer's name, with whether it has parallax.
    layers: BTreeMap<&'a str, (Rc<Legend>, bool)>,
    /// By the tileset's uid.
    tilesets: BTreeMap<&'a str, Rc<Legend>>,
}

impl<'a> Legends<'a> {
    pub fn of(root: &'a Node, options: &Options) -> Result<Legends<'a>> {
        let (mut legends, mut tags) = (Legends::default(), 0);
        for node in root.child("defs").into_iter().flat_map(|defs| &defs.children) {
            if node.is("layers") {
                let parallax = node.pair(["parallaxFactorX", "parallaxFactorY"], DVec2::ZERO)?;
                let entry = (values(node, options)?.into(), parallax != DVec2::ZERO);
                legends.layers.insert(node.text("identifier"), entry);
            } else if node.is("tilesets") {
                legends.tilesets.insert(node.text("uid"), tiles(node, options, &mut tags)?.into());
            }
        }
        Ok(legends)
    }

    pub fn values(&self, layer: &str) -> Rc<Legend> {
        self.layers.get(layer).map(|entry| entry.0.clone()).unwrap_or_default()
    }

    pub fn is_distant(&self, layer: &str) -> bool {
        self.layers.get(layer).is_some_and(|entry| entry.1)
    }

    pub fn tiles(&self, tileset: &str) -> Rc<Legend> {
        self.tilesets.get(tileset).cloned().unwrap_or_default()
    }
}

/// A value goes by its own name, and then by that of its group.
fn values(layer: &Node, options: &Options) -> Result<Legend> {
    let (mut legend, mut groups) = (Legend::new(), BTreeMap::new());
    for group in layer.all("intGridValuesGroups") {
        groups.insert(group.text("uid"), group.text("identifier"));
    }
    for (entry, position) in layer.all("intGridValues").zip(1..) {
        let mut labels = Labels::default();
        labels.add(Label::word(NAME, entry.text("identifier"), false, options));
        labels.add(Label::word(
            TAG,
            groups.get(entry.text("groupUid")).unwrap_or(&""),
            false,
            options,
        ));
        legend.insert(entry.number("value")?.unwrap_or(position), labels);
    }
    // A plain `platform` is the ground itself, unless there is other ground to tell it from.
    let is_ground =
        |own: Traits| !own.is_platform && own.kind.is_none() && own.solid != Some(false);
    if legend.values().map(Labels::traits).any(is_ground) {
        for labels in legend.values_mut().filter(|labels| labels.traits().is_platform) {
            labels.add(Label::saying(TAG, "ledge".into(), Traits::of(Kind::guessed(Tile::OneWay))));
        }
    }
    Ok(legend)
}

/// A tile goes by its tags, and by its custom data as one more.
fn tiles(tileset: &Node, options: &Options, tags: &mut usize) -> Result<Legend> {
    let mut legend = Legend::new();
    for (list, word, ids) in
        [("enumTags", "enumValueId", "tileIds"), ("customData", "data", "tileId")]
    {
        for node in tileset.all(list) {
            for id in node.numbers(ids) {
                *tags += 1;
                if *tags > MAX_TAGS {
                    return Err(over_limit(format!("more than the limit of {MAX_TAGS} tags")));
                }
                legend.entry(id?).or_default().add(Label::word(
                    TAG,
                    node.text(word),
                    false,
                    options,
                ));
            }
        }
    }
    Ok(legend)
}
