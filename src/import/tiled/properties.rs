//! Reads the name, class and custom properties of a Tiled layer, tile or object. Each becomes a
//! *label*: its text, with what that suggests, such as which of snap8's tiles is meant.

use crate::import::Options;
use crate::import::labels::{CLASS, Hints, Label, Labels, NAME};
use crate::import::parse::{Node, TEXT};

/// What the labels belong to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Layer,
    Tile,
    Object,
}

pub(super) struct Property<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// Whether it points at an object, a file or a colour, and so is neither true nor false.
    pub is_reference: bool,
}

/// Properties count before the class, and the class before the name.
pub(super) fn labels(node: &Node, owner: Owner, options: &Options) -> Labels {
    let mut labels = Labels::default();
    let names = ["name", "class", "type", "template", "gid"];
    let is_nameless = owner == Owner::Object && names.iter().all(|it| node.text(it).is_empty());
    for Property { name, value, is_reference } in properties(node) {
        labels.add(match is_reference {
            // A reference to object 0 is no reference.
            true if value == "0" => Label::new(name, String::new(), Hints::default()),
            true => Label::new(name, object_reference(value), Hints::default()),
            false if is_nameless => {
                Label::property(name, value, false, options).or_named_by_text(options)
            }
            false => Label::property(name, value, owner == Owner::Tile, options),
        });
    }
    let is_layer = owner == Owner::Layer;
    // A JSON layer's `type` is what it holds.
    let class = if is_layer { node.text("class") } else { class(node) };
    for (key, word) in [(CLASS, class), (NAME, node.text("name"))] {
        if !word.is_empty() {
            labels.add(Label::name(key, word, is_layer, options));
        }
    }
    labels
}

/// The value of a label that refers to the object with this `id`.
pub(super) fn object_reference(id: &str) -> String {
    // Cut to 20 characters, which is more than any real ID has.
    format!("#{id:.20}")
}

/// The class of a tile or object. Tiled 1.9 calls it `class`, and the other versions `type`.
fn class(node: &Node) -> &str {
    node.field("class").filter(|class| !class.is_empty()).unwrap_or_else(|| node.text("type"))
}

/// The custom properties of `node`: from XML, from JSON, or from the plain object that JSON had
/// before Tiled 1.2.
pub(super) fn properties(node: &Node) -> Vec<Property<'_>> {
    let mut all = Vec::new();
    for holder in node.children_named("properties") {
        let has_value = holder.field("value").is_some() || holder.child("value").is_some();
        if has_value && holder.field("name").is_some() {
            all.push(property(holder));
        } else {
            all.extend(holder.children_named("property").map(property));
            let plain = holder.fields.iter();
            all.extend(plain.map(|(name, value)| Property { name, value, is_reference: false }));
        }
    }
    all
}

fn property(node: &Node) -> Property<'_> {
    const SWITCHES: [&str; 2] = ["enabled", "active"];
    let value = match node.text("type") {
        // A property whose type is a class is true unless one of its members turns it off.
        "class" => {
            let in_json =
                node.child("value").and_then(|it| SWITCHES.iter().find_map(|name| it.field(name)));
            let in_xml = properties(node).into_iter().find(|it| SWITCHES.contains(&it.name));
            in_json.or(in_xml.map(|member| member.value)).unwrap_or("true")
        }
        _ => node.field("value").unwrap_or(node.text(TEXT)),
    };
    let is_reference = matches!(node.text("type"), "object" | "file" | "color");
    Property { name: node.text("name"), value, is_reference }
}
