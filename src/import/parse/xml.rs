//! Parses XML into a [`Node`]. Entities that a file declares are never expanded, since a few of
//! them can expand to gigabytes.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::node::{Node, NodeBuilder, at_byte};
use crate::import::messages::{backquoted, damaged, shortened};
use crate::import::{LimitUsage, Result};
use crate::level::TextError;

/// The root element of `text`.
pub fn parse(text: &str, usage: &mut LimitUsage) -> Result<Node> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut stack = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(invalid);
        match event.and_then(|event| handle_event(event, &mut stack, usage)) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) => {}
            Err(error) => return Err(at_byte(error, text, offset)),
        }
    }
}

fn add_text(element: &mut NodeBuilder, text: &str, usage: &mut LimitUsage) -> Result<()> {
    // Space before any text only lays out the file.
    if element.text.is_none() && text.trim().is_empty() {
        return Ok(());
    }
    element.text.get_or_insert_default().push_str(text);
    // Text counts towards the limit on values. It nests nothing, so its depth is given as 0.
    usage.count_value(0)
}

/// Applies `event` to the `stack` of unclosed elements. Returns the root element once it is closed.
fn handle_event(
    event: Event,
    stack: &mut Vec<NodeBuilder>,
    usage: &mut LimitUsage,
) -> Result<Option<Node>> {
    match (event, stack.last_mut()) {
        (Event::Start(start), _) => stack.push(begin_element(&start, stack.len(), usage)?),
        (Event::Text(text), Some(element)) => add_text(element, &text, usage)?,
        (Event::CData(text), Some(element)) => add_text(element, &text, usage)?,
        (Event::GeneralRef(name), Some(element)) => {
            add_text(element, &unescape(&format!("&{};", &*name)).map_err(invalid)?, usage)?;
        }
        (Event::End(_), _) => match (stack.pop().map(NodeBuilder::finish), stack.last_mut()) {
            (Some(node), Some(parent)) => parent.children.push(node),
            (root, _) => return Ok(root),
        },
        (Event::Eof, Some(element)) => {
            return Err(damaged(format!("the file ends inside {}", backquoted(&element.tag))));
        }
        (Event::Eof, None) => return Err(damaged("the file ends before its first element")),
        _ => {}
    }
    Ok(None)
}

fn begin_element(start: &BytesStart, depth: usize, usage: &mut LimitUsage) -> Result<NodeBuilder> {
    usage.count_value(depth)?;
    let mut fields = Vec::new();
    // Looking for repeated attributes would cost more than reading them. The first one counts.
    for attribute in start.attributes().with_checks(false) {
        usage.count_value(depth)?;
        let attribute = attribute.map_err(invalid)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)?;
        fields.push((attribute.key.0.into(), value.into()));
    }
    Ok(NodeBuilder { tag: start.name().0.into(), fields, ..NodeBuilder::default() })
}

fn invalid(error: impl ToString) -> TextError {
    damaged(format!("not valid XML: {}", shortened(&error.to_string())))
}
