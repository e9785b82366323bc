//! Decides which files in a folder are levels, for games and for commands that are given a folder.
//!
//! A file is a level if it holds a grid, a cart or a map, whatever its extension, and is not named
//! like a backup. A level with an error in it still counts, so that the error gets reported.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use snap8::import::{self, Format};
use snap8::level::{Key, Level, Tile, decode, printable};
use snap8::replay::Replay;

use crate::content::level_names;
use crate::content::level_names::{FolderNames, MAP_EXTENSIONS};
use crate::platform::letter_case::lower_name;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, disk, print_message};

/// How much of a text is looked at for a grid.
const SAMPLE_BYTES: usize = 64 << 10;

/// A folder's files, sorted into kinds, each in order of name. Hidden files are in none, and nor
/// are a map's tilesets, images and *side file* (`NAME.tmx.toml`, say, with its import options).
#[derive(Debug, Default)]
pub struct LevelFiles {
    pub levels: Vec<PathBuf>,
    /// Levels that are named like a backup, a sync conflict or the `.edited.txt` copy that the
    /// editor saves of a map.
    pub backups: Vec<PathBuf>,
    /// Files that are not levels.
    pub others: Vec<PathBuf>,
}

impl LevelFiles {
    pub fn find(root: &FileRoot, folder: &Path) -> io::Result<LevelFiles> {
        let paths = level_names::natural_order(root.list(folder)?);
        let names = FolderNames::of(&paths);
        let (mut found, mut parts_of_maps) = (LevelFiles::default(), BTreeSet::new());
        for path in paths {
            let (name, bytes) = (lower_name(&path), root.read_regular(&path));
            let is_level = is_level(&name, bytes.as_deref().ok());
            let format = bytes.as_deref().ok().and_then(import::detect);
            if let (Some(Format::Xml | Format::Json), Ok(bytes)) = (format, &bytes) {
                parts_of_maps.extend(quoted_files(bytes, &names));
            }
            parts_of_maps.extend(format.filter(|_| is_level).map(|_| name + ".toml"));
            match is_level {
                true if names.is_backup(&path) || names.is_edited_map(&path) => {
                    found.backups.push(path)
                }
                true => found.levels.push(path),
                false => found.others.push(path),
            }
        }
        found.others.retain(|path| !parts_of_maps.contains(&lower_name(path)));
        Ok(found)
    }

    /// Like [`LevelFiles::find`], for a folder that the user named. Having no levels is an error.
    pub fn in_folder(folder: &Path) -> Result<LevelFiles> {
        let found =
            LevelFiles::find(&FileRoot::Anywhere, folder).map_err(Error::io("read", folder))?;
        match found.levels.is_empty() {
            true => Err(found.no_levels_error(folder, "the folder has no levels")),
            false => Ok(found),
        }
    }

    /// The error for a folder with no levels, which says what it has instead.
    pub fn no_levels_error(&self, folder: &Path, message: &str) -> Error {
        let instead = self.skipped_message(folder).map(|files| format!("\n{files}"));
        Error::refused(folder, message.to_string() + &instead.unwrap_or_default())
    }

    /// A message that names the files that are skipped, if there are any.
    pub fn skipped_message(&self, folder: &Path) -> Option<String> {
        let (edited, backups): (Vec<_>, _) =
            self.backups.iter().cloned().partition(|path| level_names::is_edited(path));
        let kinds = [
            (&self.others, "not a level"),
            (&backups, "named as a spare copy"),
            (&edited, "the edited copy of a map that is not played"),
        ];
        let name =
            |path: &PathBuf| printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let lists = kinds.iter().filter(|kind| !kind.0.is_empty()).map(|(paths, why)| {
            format!("{} ({why})", paths.iter().map(name).collect::<Vec<_>>().join(", "))
        });
        let lists = lists.collect::<Vec<_>>().join("; ");
        (!lists.is_empty())
            .then(|| Error::refused(folder, format!("passed over {lists}")).to_string())
    }
}

/// The files among `names` that a map or a tileset has in quotes, and so probably refers to.
fn quoted_files(bytes: &[u8], names: &FolderNames) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let paths = text.split(['"', '\'']).filter(|quoted| quoted.contains('.'));
    paths.map(|path| lower_name(path.as_ref())).filter(|name| names.has(name)).collect()
}

/// Whether a file is meant as a level, even if it has errors or cannot be read.
fn is_level(name: &str, bytes: Option<&[u8]>) -> bool {
    // A manual may quote a whole level.
    let is_manual = name.starts_with("readme") || name.ends_with(".md");
    !is_manual
        && (MAP_EXTENSIONS.iter().any(|extension| name.ends_with(extension))
            || bytes.map_or(level_names::has_level_extension(name), holds_level))
}

fn holds_level(bytes: &[u8]) -> bool {
    match import::detect(bytes) {
        Some(Format::Cart) => true,
        Some(Format::Xml) => {
            decode(bytes).split("<map").skip(1).any(|it| it.starts_with(char::is_whitespace))
        }
        Some(Format::Json) => is_json_map(&decode(bytes)),
        // An image is a cart only if it is named as one.
        Some(_) => false,
        None if Replay::is_replay(bytes) => false,
        None => {
            let sample = decode(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
            let is_binary = sample.lines().next().is_some_and(|line| line.contains('\0'));
            !is_binary
                && (is_mostly_grid(&sample)
                    || ends_in_grid(&sample)
                    || Level::from_bytes(bytes).is_ok())
        }
    }
}

/// Looks for keys that a Tiled map or an LDtk project has and a tileset lacks. The JSON may be
/// invalid.
fn is_json_map(text: &str) -> bool {
    let has = |key: &str| {
        text.split(&format!("\"{key}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'))
    };
    ["infinite", "jsonVersion", "defs"].into_iter().any(has) || has("layers") && has("tilewidth")
}

/// Whether the text ends in rows of tiles that have a start and a goal, whatever is above them.
fn ends_in_grid(text: &str) -> bool {
    let grid: String = text.trim_end().lines().rev().take_while(|line| is_row(line)).collect();
    [Tile::Start, Tile::Goal].iter().all(|tile| grid.to_uppercase().contains(tile.glyph()))
}

/// Whether rows of tiles and header lines are at least as many as the lines of anything else.
fn is_mostly_grid(text: &str) -> bool {
    let (mut rows, mut header, mut prose) = (0, 0, 0);
    for line in text.lines().map(str::trim) {
        let content = line.split(';').next().unwrap_or_default();
        let key = content.split_once(':').map(|(key, _)| key.trim().to_lowercase());
        if key.is_some_and(|key| Key::all().any(|it| it.name() == key) || key.parse::<u8>().is_ok())
        {
            header += 1;
        } else if is_row(content) {
            // A line of `-` or `=` alone is as likely to underline a heading.
            rows += usize::from(content.contains(['#', '.', 'P', 'p', 'G', 'g']));
        } else if !content.is_empty() && !content.starts_with(['#', '/']) {
            // Those two start a comment in other languages, which is a common mistake in a level.
            prose += 1;
        }
    }
    if rows > 0 { rows + header >= prose } else { header > 0 && prose == 0 }
}

/// Whether at least half of a line is tiles. Many letters are glyphs, so words do not count.
fn is_row(line: &str) -> bool {
    let is_word = |run: &&str| run.chars().any(|letter| !run.starts_with(letter));
    let is_tile = |&glyph: &char| glyph != ' ' && Tile::from_glyph(glyph).is_some();
    let tiles_in = |text: &str| text.chars().filter(is_tile).count();
    let words = line.split(|glyph: char| !glyph.is_alphabetic()).filter(is_word);
    let tiles = tiles_in(line) - words.map(tiles_in).sum::<usize>();
    tiles > 0 && 2 * tiles >= line.chars().filter(|&glyph| glyph != ' ').count()
}

/// `path` itself, or the level files in it if it is a folder. Any others are named in a warning.
pub fn levels_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !disk::is_dir(path) {
        return Ok(vec![path.into()]);
    }
    let found = LevelFiles::in_folder(path)?;
    found.skipped_message(path).iter().for_each(|files| print_message(format!("warning: {files}")));
    Ok(found.levels)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    const GOOD: &str = "P..G\n####\n";

    fn sorted(files: &[(&str, &[u8])]) -> [Vec<String>; 3] {
        let files = files.iter().map(|(name, bytes)| (format!("d/{name}"), bytes.to_vec()));
        let root = FileRoot::Memory(Arc::new(files.collect()));
        let found = LevelFiles::find(&root, Path::new("d")).unwrap();
        [found.levels, found.backups, found.others]
            .map(|paths| paths.iter().map(|path| lower_name(path)).collect())
    }

    #[test]
    fn a_level_may_have_any_name_but_that_of_a_backup() {
        let kinds_of = |name| sorted(&[("a.txt", GOOD.as_bytes()), (name, GOOD.as_bytes())]);
        let levels = "b|b.lvl|B.TXT|1.5|a.2.txt|old.txt|2.save.the.cat.txt|3-the-conflict.txt|\
                      b (conflict).txt|a-copy.txt|a_copy.txt|a (2).txt|a - Copy.txt";
        for name in levels.split('|') {
            assert_eq!(kinds_of(name)[0].len(), 2, "{name}");
        }
        let backups = "a.txt.save|a.txt.save.1|a.txt.old|a.old|b.old|b.lvl.bak|a.txt~|#a.txt#|\
                      a.txt.2|b.txt_v2|a.prev|a.old.txt|a (conflicted copy).txt|a [Conflict].txt|\
                      b (Ann's conflicted copy 2026-01-02).txt|a (Kopie mit Konflikt).txt|\
                      a.sync-conflict-20260102-030405-ABCDEFG.txt|a-DESKTOP-AB12.txt|a_BACKUP_123.txt";
        for name in backups.split('|') {
            assert_eq!(kinds_of(name), [vec!["a.txt".into()], vec![name.to_lowercase()], vec![]]);
        }
    }

    #[test]
    fn a_level_with_an_error_is_still_a_level() {
        for text in [
            "...G\n####",
            "P.PG\n####",
            "P.?.G",
            "P\tG\n###",
            "My Level\nP..G\n####",
            "nmae: Cave\nP..G\n####",
            "name: Cave\ngravity 2\ntheem: shore\nP..G\n####",
            "# one\n# two\n// three\nP..G\n####",
            "1: wlaker\n2: saw\nP1.2G",
            "name: Cave\n",
            "name Four\nhint Jump over it\ntheme shore\nP..G\n####\n",
            "P…G\n####",
            "<map width='2' height=",
            "{ \"height\":2, \"infinite\":false, \"layers\":[",
        ] {
            assert!(Level::parse(text).is_err() && holds_level(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn each_campaign_level_is_a_level_with_any_one_line_spoiled() {
        for path in levels_in(Path::new("levels")).unwrap() {
            let text = std::fs::read_to_string(&path).unwrap();
            for line in text.lines().filter(|line| !line.is_empty()) {
                let spoiled = text.replacen(line, "oops, some words", 1);
                assert!(is_mostly_grid(&spoiled), "{path:?}: {line}");
            }
        }
    }

    #[test]
    fn notes_images_and_tilesets_are_not_levels() {
        for bytes in [
            &b""[..],
            b"todo",
            b"Ideas\n=====\n- a boss\n- good wood\n",
            b"name: maybe Cave?\nmake the pit wider",
            b"Try this:\nP..G\n####\nor a wider pit.\nAsk Bob what he thinks.",
            b"# Levels\n\nThey go in order of name.",
            b"[ZoneTransfer]\r\nZoneId=3\r\n",
            b"\xFF\xD8\xFF\xE0\0\x10JFIF\0\n....\n####",
            b"8BPS\0\x01\0\0\n....\n####",
            b"\x89PNG\r\n",
            b"-1,-1,0\n3,3,3",
            b"solid = \"any\"",
            b"<?xml version='1.0'?><tileset name='map'/>",
            br#"{"columns":4, "image":"a.png", "tilewidth":8, "type":"tileset"}"#,
            br#"{"frames":[], "meta":{"layers":[]}}"#,
        ] {
            assert!(!holds_level(bytes), "{}", decode(bytes));
        }
    }

    #[test]
    fn the_parts_of_a_map_are_not_reported_as_skipped() {
        let [levels, backups, others] = sorted(&[
            ("a.tmx", b"<map width='1'><tileset source='t.json'/></map>"),
            ("A.TMX.TOML", b""),
            ("t.json", br#"{"image":"./T.png"}"#),
            ("t.png", b"\x89PNG"),
            ("gone.tmx.toml", b""),
            ("sketch.png", b"\x89PNG"),
            (".hidden", GOOD.as_bytes()),
            ("README.txt", GOOD.as_bytes()),
        ]);
        assert_eq!((levels, backups.len()), (vec!["a.tmx".into()], 0));
        assert_eq!(others, ["gone.tmx.toml", "readme.txt", "sketch.png"]);
    }
}
