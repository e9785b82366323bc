//! The side file of a cart or map: `cave.p8.toml` beside `cave.p8`. It holds the import options
//! that could also be given on the command line, and header keys for the level. `source` reads it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use snap8::import::{Mapping, Options};
use snap8::level::{Key, Level, Tile};
use toml::de::DeValue;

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
    options.solid = command_line.solid.clone().or(options.solid);
    options.level = command_line.level.clone().or(options.level);
    options.region = command_line.region.or(options.region);
    options.start = command_line.start.or(options.start);
    options.tiles.extend_from_slice(&command_line.tiles);
    options.keys.extend_from_slice(&command_line.keys);
    Ok(options)
}

fn read_options(toml: TomlReader) -> Result<Options> {
    let table = toml.parse(|_| SYNTAX_HELP)?;
    // Checked first, because a newer format may have keys that this one lacks.
    if let Some(value) = table.get("format")
        && as_argument(toml, value)? != FORMAT
    {
        let message = format!("this snap8 reads side files in format {FORMAT}");
        return Err(toml.error(value.span(), &message, "open it with a newer snap8"));
    }
    let mut options = Options::default();
    for (key, value) in &table {
        let name = key.get_ref().to_lowercase();
        let message = &format!("cannot read `{name}`");
        match &*name {
            "format" => {}
            "tile" | "tiles" => read_tiles(toml, value, &mut options.tiles)?,
            "solid" => options.solid = Some(parse_argument(toml, value, message)?),
            "level" => options.level = Some(as_argument(toml, value)?),
            "region" => options.region = Some(parse_argument(toml, value, message)?),
            "start" => options.start = Some(parse_argument(toml, value, message)?),
            _ => options.keys.push(read_header_key(toml, &name, key.span(), value)?),
        }
    }
    Ok(options)
}

/// A header key and its value. They are tried on an empty level now, so that an error can point
/// into the side file.
fn read_header_key(
    toml: TomlReader,
    name: &str,
    name_span: Range<usize>,
    value: &Value,
) -> Result<(String, String)> {
    const SIZE: i32 = 9;
    let mut tiles = vec![Tile::Air; (SIZE * SIZE) as usize];
    tiles[(SIZE * SIZE / 2) as usize] = Tile::Start;
    let mut level = Level::from_tiles(SIZE, SIZE, tiles)?;
    // A key of one character would define a new glyph for the grid, which a side file may not do.
    if name.chars().count() < 2 || level.get(name).is_err() {
        let typo = level.get(name).err().filter(|error| error.help().starts_with("did you"));
        let help = typo.as_ref().map_or(KEYS_HELP, |error| error.help());
        return Err(toml.error(name_span, &format!("unknown key `{name:.40}`"), help));
    }
    let text = as_argument(toml, value)?;
    level.set(name, &text).map_err(|it| toml.error(value.span(), it.message(), it.help()))?;
    Ok((name.into(), text))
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
    as_argument(toml, value)?.parse().map_err(|why: String| toml.error(value.span(), message, &why))
}

/// A value as it would be typed on the command line. A list is joined with commas.
fn as_argument(toml: TomlReader, value: &Value) -> Result<String> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Array(items) => {
            let items: Result<Vec<_>> = items.iter().map(|item| as_argument(toml, item)).collect();
            Ok(items?.join(","))
        }
        DeValue::Table(_) => {
            Err(toml.error(value.span(), "a table where a value should be", KEYS_HELP))
        }
        // TOML allows `1_000`.
        _ => Ok(toml.source(value.span()).replace('_', "")),
    }
}

/// The items of a list, or the one value.
fn one_or_many<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}
