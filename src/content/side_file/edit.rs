//! Changes a side file in place, so that its author's comments and layout are kept.
//!
//! The file's *mappings* say which part of the map is which tile. They are either a table, such as
//! `[tile]` with `goal = ["tiles:3"]` under it, or a list, such as `tile = ["goal=tiles:3"]`.

use std::ops::Range;

use snap8::import::{Mapping, Selector};
use snap8::level::{Thing, Tile};
use toml::de::DeTable;

use super::{SYNTAX_HELP, is_start, one_or_many, read_options};
use crate::content::toml_reader::{Result, TomlReader, Value};

#[derive(Clone, Debug)]
pub enum Edit {
    /// Says that what the selector picks is this thing. A start replaces any other start.
    Set(Selector, Thing),
    /// Takes back whatever was said about this selector, so that the importer guesses again.
    Unset(Selector),
    /// Sets an option or a key of the level's header, such as `jump-height`, in place of any that
    /// gave the same quantity.
    Key(String, String),
}

/// `text` after an edit.
pub fn apply(text: &str, edit: &Edit) -> Result<String> {
    read_options(TomlReader(text))?;
    let (has_crlf, mut text) = (text.contains("\r\n"), text.replace("\r\n", "\n"));
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    // A splice moves all that follows it, so the text is parsed again after each.
    while let Some((span, new)) = next_removal(&text, &parse(&text)?, edit) {
        text.replace_range(span, &new);
    }
    let addition = match edit {
        Edit::Set(selector, thing) => Some(add_mapping(&text, &parse(&text)?, selector, thing)),
        Edit::Key(name, value) => Some(set_key(&text, &parse(&text)?, name, value)),
        Edit::Unset(_) => None,
    };
    if let Some((span, new)) = addition {
        text.replace_range(span, &new);
    }
    read_options(TomlReader(&text))?;
    Ok(if has_crlf { text.replace('\n', "\r\n") } else { text })
}

/// A range of bytes in the text, and its replacement.
type Splice = (Range<usize>, String);

fn parse(text: &str) -> Result<DeTable<'_>> {
    TomlReader(text).parse(|_| SYNTAX_HELP)
}

/// The keys of `table` that have one of `names`, in any spelling, with their spans and values.
fn entries<'a>(
    table: &'a DeTable,
    names: &[&str],
) -> impl DoubleEndedIterator<Item = (Range<usize>, &'a Value<'a>)> {
    let is_named = |key: &str| names.contains(&&*key.to_lowercase().replace(['_', ' '], "-"));
    let named = table.iter().filter(move |(key, _)| is_named(key.get_ref()));
    named.map(|(key, value)| (key.span(), value))
}

/// The splice that takes out one of the settings that `edit` replaces, if any is left.
fn next_removal(text: &str, root: &DeTable, edit: &Edit) -> Option<Splice> {
    let (selector, sets_start) = match edit {
        Edit::Set(selector, thing) => (selector, thing.tile == Tile::Start),
        Edit::Unset(selector) => (selector, false),
        Edit::Key(name, _) => {
            let rivals = [["jump-height", "jump-speed"], ["jump-ticks", "gravity"]];
            let [first, second] = rivals.into_iter().find(|pair| pair.contains(&name.as_str()))?;
            let (_, value) = entries(root, &[if name == first { second } else { first }]).next()?;
            return Some(remove_entry(text, value));
        }
    };
    // One file serves all of an LDtk project's levels, and each may have a start of its own.
    let level_of = |selector: &Selector| match selector {
        Selector::Cell(_, level) => level.clone(),
        _ => None,
    };
    if let Some((_, value)) = entries(root, &["start"]).next()
        && sets_start
        && level_of(selector).is_none()
    {
        return Some(remove_entry(text, value));
    }
    // `holder` is the key's value, which is `item` or a list. `prefix` begins the item's text.
    let removal = |mapping: Mapping, holder: &Value, item: &Value, prefix: &str| {
        let old = mapping.selector();
        let is_rival = sets_start && is_start(&mapping) && level_of(old) == level_of(selector);
        match (old, selector) {
            _ if is_rival || selector.includes(old) => Some(remove_item(text, holder, item)),
            (Selector::Tiles(all), Selector::Tiles(some)) if old.includes(selector) => {
                let rest = all.iter().copied().filter(|number| !some.contains(number));
                Some((item.span(), quoted(&format!("{prefix}{}", Selector::Tiles(rest.collect())))))
            }
            _ => None,
        }
    };
    entries(root, &["tile", "tiles"]).find_map(|(_, tiles)| match tiles.get_ref().as_table() {
        Some(table) => table.iter().find_map(|(tile, holder)| {
            one_or_many(holder).iter().find_map(|item| {
                let mapping = Mapping::new(tile.get_ref(), item.get_ref().as_str()?.parse().ok()?);
                removal(mapping.ok()?, holder, item, "")
            })
        }),
        None => one_or_many(tiles).iter().find_map(|item| {
            let written = item.get_ref().as_str()?;
            removal(written.parse().ok()?, tiles, item, &written[..=written.rfind('=')?])
        }),
    })
}

/// Removes `item` from the list `holder` with its comma, or the whole key if it has no other item.
fn remove_item(text: &str, holder: &Value, item: &Value) -> Splice {
    let line_start = start_of_line(text, holder.span().start);
    let is_only_item = one_or_many(holder).len() == 1;
    if is_only_item && !text[holder.span()].contains('\n') {
        let after = text[holder.span().end..].trim_start_matches([' ', '\t']);
        // In an inline table a key shares its line, or has a comma after it.
        return match text[line_start..holder.span().start].contains('{')
            || after.starts_with([',', '}'])
        {
            true => (holder.span(), "[]".into()),
            false => remove_entry(text, holder),
        };
    }
    // Comments may stand between an item and its comma.
    let Range { start, end } = item.span();
    let lines = text[end..].split_inclusive('\n');
    let comments = lines.take_while(|line| line.trim().is_empty() || line.trim().starts_with('#'));
    let gap = end..end + comments.map(str::len).sum::<usize>();
    match text[gap.end..].trim_start().strip_prefix(',') {
        Some(rest) => (start..text.len() - rest.trim_start_matches(' ').len(), text[gap].into()),
        None => (start..end, String::new()),
    }
}

/// Removes a key and its `value`. A comment beside them stays.
fn remove_entry(text: &str, value: &Value) -> Splice {
    let after = text[value.span().end..].trim_start_matches([' ', '\t']);
    let end = text.len() - after.strip_prefix('\n').unwrap_or(after).len();
    (start_of_line(text, value.span().start)..end, String::new())
}

fn add_mapping(text: &str, root: &DeTable, selector: &Selector, thing: &Thing) -> Splice {
    let (tile, what) = (thing.to_string(), quoted(&selector.to_string()));
    let is_bare = tile.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let entry = format!("{} = {what}", if is_bare { tile.clone() } else { quoted(&tile) });
    let insert = |at: usize, new: String| (at..at, new);
    let Some((key, tiles)) = entries(root, &["tile", "tiles"]).next_back() else {
        let gap = if text.is_empty() { "" } else { "\n" };
        return insert(text.len(), format!("{gap}[tile]\n{entry}\n"));
    };
    let Some(table) = tiles.get_ref().as_table() else {
        return append_item(text, tiles, &quoted(&format!("{tile}={selector}")));
    };
    if let Some(list) = table.get(&*tile) {
        return append_item(text, list, &what);
    }
    let last_end = table.values().map(|value| value.span().end).max();
    let next_line = end_of_line(text, last_end.unwrap_or(key.end));
    match text[key.end..].trim_start().chars().next() {
        Some(']') => insert(next_line, format!("{entry}\n")),
        Some('.') => insert(next_line, format!("{}.{entry}\n", &text[key])),
        // An inline table.
        _ => match last_end {
            Some(end) => insert(end, format!(", {entry}")),
            None => insert(tiles.span().start + 1, entry),
        },
    }
}

/// Adds `item` to the end of `list`. A single value becomes a list.
fn append_item(text: &str, list: &Value, item: &str) -> Splice {
    match list.get_ref().as_array().map(|items| items.last()) {
        None => (list.span(), format!("[{}, {item}]", &text[list.span()])),
        Some(None) => (list.span().start + 1..list.span().start + 1, item.into()),
        Some(Some(last)) => {
            // It goes just inside the bracket, so that a comment stays beside its own item.
            let (gap, close) = (last.span().end..list.span().end - 1, list.span().end - 1);
            let has_comma = text[gap.clone()].lines().any(|line| line.trim().starts_with(','));
            let comma = if has_comma { "" } else { "," };
            let new = match text[gap.clone()].contains('\n') {
                true => format!("{comma}{}    {item},\n", &text[gap.clone()]),
                false => format!(", {item}"),
            };
            (gap.start..close, new)
        }
    }
}

/// Replaces the key's value, or adds the key below the comments that begin the file.
fn set_key(text: &str, root: &DeTable, name: &str, value: &str) -> Splice {
    if let Some((_, old)) = entries(root, &[name]).next_back() {
        return (old.span(), quoted(value));
    }
    let comments = text.split_inclusive('\n').take_while(|line| line.starts_with('#'));
    let at = comments.map(str::len).sum();
    (at..at, format!("{name} = {}\n", quoted(value)))
}

fn start_of_line(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The start of the next line.
fn end_of_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1)
}

/// `text` as a TOML string, which a JSON string is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(mapping: &str) -> Edit {
        let mapping: Mapping = mapping.parse().unwrap();
        Edit::Set(mapping.selector().clone(), mapping.thing().clone())
    }

    #[test]
    fn an_edit_changes_only_its_own_words() {
        let unset = |what: &str| Edit::Unset(what.parse().unwrap());
        let key = || Edit::Key("run-speed".into(), "2".into());
        for (before, edit, after) in [
            ("", set("goal=tiles:3"), "[tile]\ngoal = \"tiles:3\"\n"),
            (
                "# a\r\n[tile] # b",
                set("left turret=any"),
                "# a\r\n[tile] # b\r\n\"left turret\" = \"any\"\r\n",
            ),
            (
                "[tile]\ngoal = 'any' # a\n",
                set("goal=flag:1"),
                "[tile]\ngoal = ['any', \"flag:1\"] # a\n",
            ),
            (
                "[tile]\nice = 'any' # a\nkey = 'flag:1'\n",
                unset("any"),
                "[tile]\n# a\nkey = 'flag:1'\n",
            ),
            (
                "tile = ['ice=tiles:3,4']\n",
                set("key=tiles:3"),
                "tile = [\"ice=tiles:4\", \"key=tiles:3\"]\n",
            ),
            ("start = [1, 1]\n", set("start=cell:2,2"), "[tile]\nstart = \"cell:2,2\"\n"),
            (
                "[tile]\nstart = ['cell:1,1@A', 'cell:1,1@B']\n",
                set("start=cell:2,2@A"),
                "[tile]\nstart = ['cell:1,1@B', \"cell:2,2@A\"]\n",
            ),
            ("# a\n[tile]\n", key(), "# a\nrun-speed = \"2\"\n[tile]\n"),
            ("run_speed = 1 # a\n", key(), "run_speed = \"2\" # a\n"),
        ] {
            assert_eq!(apply(before, &edit).unwrap(), after);
        }
    }

    #[test]
    fn any_edits_to_any_layout_keep_the_comments_and_give_the_meanings_asked_for() {
        let mut random = fastrand::Rng::with_seed(1);
        for layout in [
            "# 1\nname = 'A' # 2\n[tile] # 3\nice = 'tiles:1' # 4\nkey = [\n  'tiles:2', # 5\n  'tiles:3' # 6\n]",
            "tile = [ # 1\n  'ice=tiles:1' # 2\n  , 'key=tiles:2,3', # 3\n]\nname = 'A'",
            "tile = { ice = 'tiles:1', key = ['tiles:2', 'tiles:3'] } # 1",
            "Tiles.ice = 'tiles:1' # 1\nTiles.key = 'tiles:2,3'\nname = 'A' # 2",
        ] {
            let mut text = layout.to_string();
            let mut wanted = [None, Some(Tile::Ice), Some(Tile::Key), Some(Tile::Key), None];
            for _ in 0..200 {
                let number = random.usize(1..5);
                let selector = Selector::Tiles(vec![number as u32]);
                wanted[number] =
                    random.choice([None, Some(Tile::Ice), Some(Tile::SpikesLeft)]).unwrap();
                let edit = match wanted[number] {
                    Some(tile) => Edit::Set(selector, tile.into()),
                    None => Edit::Unset(selector),
                };
                text = apply(&text, &edit).unwrap();
                let mappings = read_options(TomlReader(&text)).unwrap().tiles;
                let meanings = [0, 1, 2, 3, 4].map(|number| {
                    let picks =
                        |it: &&Mapping| it.selector().includes(&Selector::Tiles(vec![number]));
                    mappings.iter().rfind(picks).map(|it| it.thing().tile)
                });
                assert_eq!(meanings, wanted, "{text}");
                assert_eq!(text.matches("# ").count(), layout.matches("# ").count(), "{text}");
            }
        }
    }

    #[test]
    fn every_tile_of_the_palette_is_stored_as_itself() {
        let things =
            ["walker, speed 1.5, right", "sign, Say \"hi\" = 1"].map(|it| it.parse().unwrap());
        for thing in Tile::ALL.iter().map(|&tile| Thing::from(tile)).chain(things) {
            for text in ["", "tile = []"] {
                let text = apply(text, &Edit::Set(Selector::Any, thing.clone())).unwrap();
                assert_eq!(read_options(TomlReader(&text)).unwrap().tiles[0].thing(), &thing);
            }
        }
    }
}
