//! Rewrites the `[defaults]` of `game.toml`. Only the entries that change are touched.

use std::ops::Range;

use snap8::level::{Key, KeyValues};
use toml::de::DeTable;

use super::edit::{Splice, line_around, quoted};

/// The changes to `text`, which was parsed as `manifest`, that turn its `old` defaults into `new`.
pub fn splices(text: &str, manifest: &DeTable, old: &KeyValues, new: &KeyValues) -> Vec<Splice> {
    let entry = |(key, value)| format!("{key} = {}", as_toml(value));
    let added = new.iter().filter(|(key, _)| !old.has(key)).map(entry);
    let Some(table) = manifest.get("defaults") else {
        let lines: String = added.map(|entry| entry + "\n").collect();
        let heading = if text.ends_with('\n') { "\n[defaults]\n" } else { "\n\n[defaults]\n" };
        let whole = (text.len()..text.len(), format!("{heading}{lines}"));
        return Vec::from_iter((!lines.is_empty()).then_some(whole));
    };
    // TOML has three ways to write a table. An inline one, in braces, is written afresh.
    let prefix = match text[table.span()].chars().next() {
        Some('[') => "",
        Some('{') => {
            let entries: Vec<_> = new.iter().map(entry).collect();
            return vec![(table.span(), format!("{{ {} }}", entries.join(", ")))];
        }
        _ => "defaults.",
    };
    let (mut splices, mut last) = (Vec::new(), table.span());
    for (name, value) in table.get_ref().as_table().into_iter().flatten() {
        let key = Key::named(name.get_ref()).map_or("", Key::name);
        let [before, after] = [old, new].map(|keys| keys.iter().find(|it| it.0 == key));
        match after {
            _ if after == before => {}
            Some((_, changed)) => splices.push((value.span(), as_toml(changed))),
            None => splices.push(remove_entry(text, value.span())),
        }
        last = std::cmp::max_by_key(last, value.span(), |span| span.end);
    }
    // New entries go on the lines after the last one.
    let end = line_around(text, last).end;
    let lines: String = added.map(|entry| format!("\n{prefix}{entry}")).collect();
    splices.push((end..end, lines));
    splices
}

/// Removes the line of the entry whose value is at `value`, but for any comment on it.
fn remove_entry(text: &str, value: Range<usize>) -> Splice {
    let line = line_around(text, value.clone());
    match text[value.end..line.end].find('#') {
        Some(comment) => (line.start..value.end + comment, String::new()),
        None => (line.start.saturating_sub(1)..line.end, String::new()),
    }
}

/// A header's value in TOML: a number as it is, and anything else in quotes.
fn as_toml(value: &str) -> String {
    let is_number = value.parse::<f64>().is_ok_and(|it| it.is_finite() && it.to_string() == value);
    if is_number { value.into() } else { quoted(value) }
}
