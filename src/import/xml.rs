//! XML text to a [`Node`]. Entities that a file declares are never expanded.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Result;
use super::node::{Budget, Node, Partial, at_byte};
use super::wording::{damaged, named, short};
use crate::level::TextError;

/// The root element of `text`.
pub(super) fn parse(text: &str, budget: &mut Budget) -> Result<Node> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(invalid);
        match event.and_then(|event| take(event, &mut open, budget)) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) => {}
            Err(error) => return Err(at_byte(error, text, offset)),
        }
    }
}

fn add_text(element: &mut Partial, text: &str, budget: &mut Budget) -> Result<()> {
    if text.trim().is_empty() {
        return Ok(());
    }
    element.text.get_or_insert_default().push_str(text);
    budget.count(0)
}

/// Adds `event` to the elements that are `open`. Gives the root when it ends.
fn take(event: Event, open: &mut Vec<Partial>, budget: &mut Budget) -> Result<Option<Node>> {
    match (event, open.last_mut()) {
        (Event::Start(start), _) => open.push(begin(&start, open.len(), budget)?),
        (Event::Text(text), Some(element)) => add_text(element, &text, budget)?,
        (Event::CData(text), Some(element)) => add_text(element, &text, budget)?,
        (Event::End(_), _) => match (open.pop().map(Partial::finish), open.last_mut()) {
            (Some(node), Some(parent)) => parent.children.push(node),
            (root, _) => return Ok(root),
        },
        (Event::Eof, Some(element)) => {
            return Err(damaged(format!("the file ends inside {}", named(&element.tag))));
        }
        (Event::Eof, None) => return Err(damaged("the file ends before its first element")),
        _ => {}
    }
    Ok(None)
}

fn begin(start: &BytesStart, depth: usize, budget: &mut Budget) -> Result<Partial> {
    budget.count(depth)?;
    let mut fields = Vec::new();
    // Looking for repeated attributes would cost more than reading them. The first one counts.
    for attribute in start.attributes().with_checks(false) {
        budget.count(depth)?;
        let attribute = attribute.map_err(invalid)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)?;
        fields.push((attribute.key.0.into(), value.into()));
    }
    Ok(Partial { tag: start.name().0.into(), fields, ..Partial::default() })
}

fn invalid(error: impl ToString) -> TextError {
    damaged(format!("not valid XML: {}", short(&error.to_string())))
}
