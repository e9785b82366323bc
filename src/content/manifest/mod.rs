//! A game's manifest, `game.toml`: its title, story and other text, the order of its levels, and
//! the defaults for their headers.
//!
//! This file reads it, and `edit` changes it for the editor and the web page.

mod defaults;
mod edit;

use std::ops::Range;

use snap8::level::{Key, KeyValues, TextError, printable};

use super::toml_reader::{Result, TomlReader, Value};
use crate::platform::letter_case;
pub use edit::{Edit, apply_edit};

/// The manifest's file name.
pub const MANIFEST: &str = "game.toml";
/// The subfolder of a game that holds the levels.
pub const LEVELS: &str = "levels";
/// The newest version of the file format.
const FORMAT: &str = "1";
/// The most characters of a title, an author, an id or a chapter's name.
pub const MAX_LINE: usize = 80;
/// The most characters of a story or an ending.
pub const MAX_PROSE: usize = 4000;
const MAX_PATH: usize = 1024;
const KEYS: [&str; 9] =
    ["format", "title", "author", "id", "story", "ending", "levels", "chapters", "defaults"];

/// The contents of `game.toml`. Text for display has had its control characters replaced, so it is
/// safe to print. A string whose key is absent is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub title: String,
    pub author: String,
    /// Identifies the game in saved progress.
    pub id: String,
    /// Shown before the first level.
    pub story: String,
    /// Shown after the last level.
    pub ending: String,
    /// With `None`, the files in `levels/` are played in order of name.
    pub levels: Option<Vec<LevelRef>>,
    /// Each chapter's name and first level.
    pub chapters: Vec<(String, LevelRef)>,
    /// The header keys of every level that does not set them itself.
    pub defaults: KeyValues,
}

/// A level's file, as the manifest refers to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRef {
    /// Relative to the game's folder, with `/` as the separator.
    pub path: String,
    /// Where the quoted path is in the manifest's text, in bytes.
    pub span: Range<usize>,
}

impl LevelRef {
    /// Whether this names `path`, ignoring case and a leading `./`.
    pub fn refers_to(&self, path: &str) -> bool {
        letter_case::same(self.path.trim_start_matches("./"), path)
    }
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Manifest> {
        let toml = TomlReader(text);
        let table = toml.parse(syntax_help)?;
        // Checked first, because a newer format may have keys that this one lacks.
        check_format(toml, table.get("format"))?;
        let mut manifest = Manifest::default();
        for (key, value) in &table {
            match &key.get_ref()[..] {
                "format" => {}
                "title" => manifest.title = read_line(toml, value)?,
                "author" => manifest.author = read_line(toml, value)?,
                "id" => manifest.id = read_id(toml, value)?,
                "story" => manifest.story = read_prose(toml, value)?,
                "ending" => manifest.ending = read_prose(toml, value)?,
                "levels" => manifest.levels = Some(read_levels(toml, value)?),
                "chapters" => manifest.chapters = read_chapters(toml, value)?,
                "defaults" => manifest.defaults = read_defaults(toml, value)?,
                other => return Err(unknown_key(toml, other, key.span())),
            }
        }
        if manifest.title.is_empty() {
            let span = table.get("title").map_or(0..0, Value::span);
            return Err(toml.error(span, "the game has no title", "write `title = \"My Game\"`"));
        }
        Ok(manifest)
    }
}

/// Advice to go with one of the TOML parser's error messages.
fn syntax_help(message: &str) -> &'static str {
    if message.contains("duplicate") {
        "keep one of the two"
    } else if message.contains("escape") || message.contains("unicode") {
        "write `/` in a path, and `\\\\` for a backslash"
    } else if message.contains("array") {
        "write a list as `[\"levels/a.txt\", \"levels/b.txt\"]`"
    } else {
        "write `key = \"text\"`, with straight quotes; text of several lines goes between `\"\"\"`"
    }
}

fn unknown_key(toml: TomlReader, key: &str, span: Range<usize>) -> TextError {
    let key: String = key.chars().take(MAX_LINE).collect();
    let is_near = |known: &&str| strsim::osa_distance(&key.to_lowercase(), known) <= 2;
    let help = match KEYS.into_iter().filter(|known| known.len() > 2).find(is_near) {
        _ if Key::named(&key).is_ok() => {
            "to set it for every level, put it under a line `[defaults]`".into()
        }
        Some(known) => format!("did you mean `{known}`?"),
        None => format!("the keys are {}", KEYS.join(", ")),
    };
    toml.error(span, &format!("there is no key `{key}`"), &help)
}

fn check_format(toml: TomlReader, value: Option<&Value>) -> Result<()> {
    let help = format!("start the file with `format = {FORMAT}`");
    let Some(value) = value else { return Err(toml.error(0..0, "`format` is missing", &help)) };
    match value.get_ref().as_integer().map(|number| number.as_str()) {
        Some(FORMAT) => Ok(()),
        Some(number) if number.parse::<u32>().is_ok_and(|number| number > 0) => {
            let message = format!("this game is from a newer snap8 (format {number})");
            let help = format!("update snap8: this one reads format {FORMAT}");
            Err(toml.error(value.span(), &message, &help))
        }
        _ => Err(toml.error(value.span(), "this is not the number of a format", &help)),
    }
}

fn read_line(toml: TomlReader, value: &Value) -> Result<String> {
    Ok(printable(toml.string(value, MAX_LINE)?).trim().into())
}

fn read_prose(toml: TomlReader, value: &Value) -> Result<String> {
    let lines = toml.string(value, MAX_PROSE)?.lines();
    let lines: Vec<String> = lines.map(|line| printable(line).trim().into()).collect();
    Ok(lines.join("\n").trim().into())
}

/// The id becomes part of a file name, so it has no capitals: some file systems ignore case.
fn read_id(toml: TomlReader, value: &Value) -> Result<String> {
    let id = toml.string(value, MAX_LINE)?;
    if id.is_empty() || !id.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
        let help = "use a to z, 0 to 9 and `-`, as in `id = \"moth-7c41e9\"`";
        return Err(toml.error(value.span(), "this cannot be an id", help));
    }
    Ok(id.into())
}

fn read_level(toml: TomlReader, value: &Value) -> Result<LevelRef> {
    Ok(LevelRef { path: toml.string(value, MAX_PATH)?.replace('\\', "/"), span: value.span() })
}

fn read_levels(toml: TomlReader, value: &Value) -> Result<Vec<LevelRef>> {
    let help = "write `levels = [\"levels/a.txt\", \"levels/b.txt\"]`, or leave it out";
    let list = value.get_ref().as_array().filter(|list| !list.is_empty());
    let list =
        list.ok_or_else(|| toml.error(value.span(), "this is not a list of levels", help))?;
    list.iter().map(|item| read_level(toml, item)).collect()
}

fn read_chapters(toml: TomlReader, value: &Value) -> Result<Vec<(String, LevelRef)>> {
    let help = "write `[chapters]`, and under it a line such as `\"Caves\" = \"levels/a.txt\"`";
    let table = value.get_ref().as_table();
    let table = table.ok_or_else(|| toml.error(value.span(), "these are not chapters", help))?;
    let mut chapters = Vec::new();
    for (key, first_level) in table {
        let name = key.get_ref();
        toml.check_length(name, MAX_LINE, key.span())?;
        // A top-level key that is added at the end of the file lands in this table.
        if KEYS.contains(&toml.source(key.span())) {
            let message = format!("`{name}` is under `[chapters]`");
            return Err(toml.error(key.span(), &message, "move it above that line"));
        }
        chapters.push((printable(name), read_level(toml, first_level)?));
    }
    Ok(chapters)
}

fn read_defaults(toml: TomlReader, value: &Value) -> Result<KeyValues> {
    let help = "write `[defaults]`, and under it a line such as `jump-height = 32`";
    let table = value.get_ref().as_table();
    let table = table.ok_or_else(|| toml.error(value.span(), "these are not defaults", help))?;
    // A top-level key that is added at the end of the file lands in this table.
    let is_stray = |name: &str| name != "format" && KEYS.contains(&name);
    if let Some(key) = table.keys().find(|key| is_stray(key.get_ref())) {
        let message = format!("`{}` is under `[defaults]`", key.get_ref());
        return Err(toml.error(key.span(), &message, "move it above that line"));
    }
    toml.header_keys(table.iter())
}
