//! The side file of a cart or map: `cave.p8.toml` beside `cave.p8`. It holds the import options
//! that could also be given on the command line, and header keys for the level. `source` reads it,
//! [`edit`] changes its text, and [`history`] saves and undoes those changes.

pub mod edit;
pub mod history;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use snap8::import::{Mapping, Options, Selector};
use snap8::level::{Key, Tile};

use super::toml_reader::{Result, TomlReader, Value};

/// The newest version of the file format, which is assumed if a file has no `format`.
const FORMAT: &str = "1";
const KEYS_HELP: &str =
    "use solid, level, region, start, a `[tile]` table, or a level's header key";
const SYNTAX_HELP: &str = "write each key once, as `key = \"text\"`; several choices go in `[ ]`";

/// `cave.p8.toml` for `cave.p8`.
pub fn path_for(map: &Path) -> PathBuf {
    map.with_added_extension("toml")
}

/// The options in a side file's `text`, overridden by those from the command line.
pub fn read(text: &str, command_line: &Options) -> Result<Options> {
    let mut options = read_options(TomlReader(text))?;
    // The file's region and start are cells of the level that it names, and fit no other.
    if let (Some(in_file), Some(asked_for)) = (&options.level, &command_line.level)
        && !in_file.eq_ignore_ascii_case(asked_for)
    {
        (options.region, options.start) = (None, None);
    }
    if command_line.start.is_some() {
        options.tiles.retain(|it| !(is_start(it) && matches!(it.selector(), Selector::Cell(..))));
    }
    options.solid = command_line.solid.clone().or(options.solid);
    options.level = command_line.level.clone().or(options.level);
    options.region = command_line.region.or(options.region);
    options.start = command_line.start.or(options.start);
    options.tiles.extend_from_slice(&command_line.tiles);
    options.keys.extend_from_slice(&command_line.keys);
    Ok(options)
}

fn is_start(mapping: &Mapping) -> bool {
    mapping.thing().tile == Tile::Start
}

fn read_options(toml: TomlReader) -> Result<Options> {
    let table = toml.parse(|_| SYNTAX_HELP)?;
    // Checked first, because a newer format may have keys that this one lacks.
    if let Some(value) = table.get("format")
        && toml.as_typed(value)? != FORMAT
    {
        let message = format!("this snap8 reads side files in format {FORMAT}");
        return Err(toml.error(value.span(), &message, "open it with a newer snap8"));
    }
    let (mut options, mut header) = (Options::default(), Vec::new());
    for (key, value) in &table {
        let name = key.get_ref().to_lowercase();
        let message = &format!("cannot read `{name}`");
        match &*name {
            "format" => {}
            "tile" | "tiles" => read_tiles(toml, value, &mut options.tiles)?,
            "solid" => options.solid = Some(parse_argument(toml, value, message)?),
            "level" => options.level = Some(toml.as_typed(value)?),
            "region" => options.region = Some(parse_argument(toml, value, message)?),
            "start" => options.start = Some(parse_argument(toml, value, message)?),
            _ => {
                check_header_key(toml, &name, key.span())?;
                header.push((key, value));
            }
        }
    }
    let header = toml.header_keys(header.into_iter())?;
    options.keys.extend(header.iter().map(|(key, value)| (key.into(), value.into())));
    // The keys are set one by one, and setting `jump-ticks` would replace an earlier `jump-speed`.
    options.keys.sort_by_cached_key(|(key, _)| (key != "jump-ticks", key.clone()));
    Ok(options)
}

/// Refuses a `name` that is no key of a level's header.
fn check_header_key(toml: TomlReader, name: &str, span: Range<usize>) -> Result<()> {
    let Err(error) = Key::named(name) else { return Ok(()) };
    let is_typo = name.chars().count() > 1 && error.help().starts_with("did you");
    let help = if is_typo { error.help() } else { KEYS_HELP };
    Err(toml.error(span, &format!("unknown key `{name:.40}`"), help))
}

/// Reads `tile`, which is either a list of what `--tile` takes or a table with a key for each tile.
fn read_tiles(toml: TomlReader, value: &Value, mappings: &mut Vec<Mapping>) -> Result<()> {
    let Some(table) = value.get_ref().as_table() else {
        for item in one_or_many(value) {
            mappings.push(parse_argument(toml, item, "cannot read `tile`")?);
        }
        return Ok(());
    };
    for (key, value) in table {
        let tile = key.get_ref();
        if Key::all().any(|key| key.name() == tile) || ["level", "region"].contains(&&**tile) {
            let message = format!("`{tile}` is in the table of tiles");
            return Err(toml.error(key.span(), &message, "move it above `[tile]`"));
        }
        for item in one_or_many(value) {
            let selector = parse_argument(toml, item, "cannot tell what this picks")?;
            let mapping = Mapping::new(tile, selector)
                .map_err(|why| toml.error(key.span(), "cannot read this tile", &why))?;
            // A table has no order, so the more specific selector goes later, where it wins.
            let is_broader = |other: &Mapping| {
                other.selector().specificity() <= mapping.selector().specificity()
            };
            mappings.insert(mappings.partition_point(is_broader), mapping);
        }
    }
    Ok(())
}

/// Parses a value as the command line does. If that fails, the parser's error becomes the help.
fn parse_argument<T>(toml: TomlReader, value: &Value, message: &str) -> Result<T>
where
    T: FromStr<Err = String>,
{
    toml.as_typed(value)?.parse().map_err(|why: String| toml.error(value.span(), message, &why))
}

/// The items of a list, or the one value.
fn one_or_many<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}
