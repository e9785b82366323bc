//! The side file of a cart or map: its options and header keys, in `NAME.toml` beside it.

use std::path::{Path, PathBuf};

use snap8::import::{Mapping, Options};
use snap8::level::{Key, Level, TextError, Tile};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The newest version of the file. One that does not say is in this version.
const FORMAT: &str = "1";
pub const MAX_BYTES: usize = 256 << 10;
const OPTIONS: &str = "solid, level, region, start, a `[tile]` table, or a level's header key";

type Value<'a> = Spanned<DeValue<'a>>;
type Result<T> = std::result::Result<T, TextError>;

/// `cave.p8.toml` for `cave.p8`.
pub fn path_for(map: &Path) -> PathBuf {
    map.with_added_extension("toml")
}

/// The options that `text` gives, with those of the command line, `typed`, over them.
pub fn read(text: &str, typed: &Options) -> Result<Options> {
    let mut options = Reader(text).options()?;
    // Its cells are those of the level that it names.
    if let (Some(own), Some(asked)) = (&options.level, &typed.level)
        && !own.eq_ignore_ascii_case(asked)
    {
        (options.region, options.start) = (None, None);
    }
    options.solid = typed.solid.clone().or(options.solid);
    options.level = typed.level.clone().or(options.level);
    options.region = typed.region.or(options.region);
    options.start = typed.start.or(options.start);
    options.tiles.extend_from_slice(&typed.tiles);
    options.keys.extend_from_slice(&typed.keys);
    Ok(options)
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn fault(&self, value: &Value, message: &str, help: &str) -> TextError {
        TextError::in_text(self.0, value.span().start, message, help)
    }

    fn options(&self) -> Result<Options> {
        let table = DeTable::parse(self.0).map(Spanned::into_inner).map_err(|error| {
            let help = "write each key once, as `key = \"text\"`; several choices go in `[ ]`";
            TextError::in_text(
                self.0,
                error.span().map_or(0, |span| span.start),
                error.message(),
                help,
            )
        })?;
        // First, because a newer format may have keys that this one lacks.
        if let Some(value) = table.get("format")
            && self.text(value)? != FORMAT
        {
            let message = format!("this snap8 reads side files in format {FORMAT}");
            return Err(self.fault(value, &message, "open it with a newer snap8"));
        }
        let mut options = Options::default();
        for (key, value) in &table {
            let name = key.get_ref().to_lowercase();
            let unread = |why: String| self.fault(value, &format!("cannot read `{name}`"), &why);
            match &*name {
                "format" => {}
                "tile" | "tiles" => self.tiles(value, &mut options.tiles)?,
                "solid" => options.solid = Some(self.text(value)?.parse().map_err(unread)?),
                "level" => options.level = Some(self.text(value)?),
                "region" => options.region = Some(self.text(value)?.parse().map_err(unread)?),
                "start" => options.start = Some(self.text(value)?.parse().map_err(unread)?),
                _ => options.keys.push(self.header_key(&name, key.span().start, value)?),
            }
        }
        Ok(options)
    }

    /// A key and its value, tried on an empty level so that a fault has a place in this file.
    fn header_key(&self, name: &str, at: usize, value: &Value) -> Result<(String, String)> {
        const SIDE: i32 = 9;
        let mut tiles = vec![Tile::Air; (SIDE * SIDE) as usize];
        tiles[(SIDE * SIDE / 2) as usize] = Tile::Start;
        let mut level = Level::from_tiles(SIDE, SIDE, tiles)?;
        if name.chars().count() < 2 || level.get(name).is_err() {
            let slip = level.get(name).err().filter(|error| error.help().starts_with("did you"));
            let help = slip.map_or(format!("use {OPTIONS}"), |error| error.help().into());
            return Err(TextError::in_text(
                self.0,
                at,
                &format!("unknown key `{name:.40}`"),
                &help,
            ));
        }
        let text = self.text(value)?;
        level.set(name, &text).map_err(|error| self.fault(value, error.message(), error.help()))?;
        Ok((name.into(), text))
    }

    /// A table of tiles, or a list of what `--tile` takes.
    fn tiles(&self, value: &Value, all: &mut Vec<Mapping>) -> Result<()> {
        let Some(table) = value.get_ref().as_table() else {
            for one in each(value) {
                all.push(
                    self.text(one)?
                        .parse()
                        .map_err(|why: String| self.fault(one, "cannot read `tile`", &why))?,
                );
            }
            return Ok(());
        };
        for (key, value) in table {
            let (tile, at) = (key.get_ref(), key.span().start);
            if Key::all().any(|key| key.name() == tile) || ["level", "region"].contains(&&**tile) {
                let message = format!("`{tile}` is in the table of tiles");
                return Err(TextError::in_text(self.0, at, &message, "move it above `[tile]`"));
            }
            for one in each(value) {
                let what = self.text(one)?.parse();
                let what = what
                    .map_err(|why: String| self.fault(one, "cannot tell what this picks", &why))?;
                let mapping = Mapping::new(tile, what);
                let mapping = mapping
                    .map_err(|why| TextError::in_text(self.0, at, "cannot read this tile", &why))?;
                // A table has no order, so the more particular choice goes later and wins.
                let is_broader =
                    |other: &Mapping| other.what().precision() <= mapping.what().precision();
                all.insert(all.partition_point(is_broader), mapping);
            }
        }
        Ok(())
    }

    /// A value as it would be typed on the command line. A list has commas.
    fn text(&self, value: &Value) -> Result<String> {
        Ok(match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Array(all) => {
                all.iter().map(|one| self.text(one)).collect::<Result<Vec<_>>>()?.join(",")
            }
            DeValue::Table(_) => {
                return Err(self.fault(
                    value,
                    "a table where a value should be",
                    &format!("use {OPTIONS}"),
                ));
            }
            _ => self.0[value.span()].replace('_', ""),
        })
    }
}

/// The items of a list, or the one value.
fn each<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |all| all)
}
