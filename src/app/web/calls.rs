//! Calls: jobs that the page has the engine do, so that it reads, checks and exports a game with
//! the same code as the desktop program. assets/web/engine/calls.js is the other end.
//!
//! A call has a name, a temporary folder on the *virtual disk* (the files that the page serves to
//! the engine), and text arguments. The page puts any input files in that folder, and the call
//! writes any output files there. The result is JSON.
//!
//! | Call | Arguments | Input files | Result or output |
//! |---|---|---|---|
//! | `limits` | | | [`Limits`] |
//! | `examples` | | | Groups of levels to start from |
//! | `decodeText` | | `text` | Its text, from any encoding that a level may have |
//! | `standaloneText` | A level's path on the disk | | Its text with its game's defaults written in, or null if it has none |
//! | `unzip` | A zip's name | That zip | Writes its files |
//! | `classify` | The dropped files' paths | Those files | [`Dropped`] |
//! | `describeGame` | | A game | [`GameDescription`] |
//! | `textLevels` | Paths of levels | A game | Those that are text, and not maps |
//! | `mapFiles` | A map's path | A game | The paths of the files that the map is made of |
//! | `readMap` | A map's path on the disk | | Its error or null, and the paths that it refers to |
//! | `newLevelFile` | A level's name, the paths in use | | A path for it in a game |
//! | `editManifest` | See [`edit_manifest`] | | The new text |
//! | `copyDefaults` | Two manifests | | The second, with the `[defaults]` of the first |
//! | `starterSheet` | | | Writes the starter sprite sheet |
//! | `sheetBlocks` | | | The named blocks in each row of a sprite sheet |
//! | `checkSheet` | A PNG's name | That PNG | Fails unless it is a sprite sheet |
//! | `listLevels` | | | The open game's [`LevelList`] |
//! | `checkLevel` | An index in that list, milliseconds | | Null while solving, then a `Report` |
//! | `zip` | The title, paths in the open game | | Writes a zip of those files |
//! | `zipLevels` | Names of levels | Their texts, as `0`, `1` and so on | Writes a zip of them |
//! | `html`, `itch` | The title | The web player | Writes the open game's export |
//!
//! `checkLevel` runs the export check for the time that it is given, so the page calls it in each
//! frame. A finishable level is then searched for places to get stuck, which takes far longer: the
//! page can show the verdict at once, but a download must go on calling until the report's
//! `isFinal`. Unless it is forced, a download stops at any report's `stopsExport`, and at any of
//! the list's `errors`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use snap8::level::{KeyValues, TextError, decode};

use super::dropped::{Dropped, is_map};
use super::examples;
use crate::analysis::{Report, VerdictQueue};
use crate::content::game::{self, Game, GameLevel, LEVELS};
use crate::content::manifest::{self, Edit, MANIFEST, Manifest, apply_edit};
use crate::content::source::LevelSource;
use crate::content::sprites::{SHEET_FILE, block_rows, read_sheet, starter_sheet};
use crate::export::{WebPlayer, zip};
use crate::platform::bridge::request;
use crate::platform::page_wording::without_command_line;
use crate::platform::root::{FileRoot, MemoryFiles};
use crate::platform::{Error, Result, files, letter_case};

/// The folder on the virtual disk where the page mounts the open game.
pub const GAME_FOLDER: &str = "game";
/// Separates a call's name, its folder and its arguments.
const SEPARATOR: char = '\x1f';

/// Runs the call in a `call` message, and sends the page its result or its error.
pub fn handle(message: &str, verdicts: &mut VerdictQueue) {
    let parts: Vec<&str> = message.split(SEPARATOR).collect();
    let [name, folder, ref args @ ..] = parts[..] else { return };
    request("callStarted", "");
    match run(name, Path::new(folder), args, verdicts) {
        Ok(json) => request("callResult", json),
        Err(error) => request("callError", error.to_string()),
    };
}

fn run(name: &str, folder: &Path, args: &[&str], verdicts: &mut VerdictQueue) -> Result<String> {
    let input = |name: &str| files::read(&folder.join(name));
    let output = |name: &str, bytes: &[u8]| files::write_atomic(&folder.join(name), bytes);
    match (name, args) {
        ("limits", []) => json(LIMITS),
        ("examples", []) => json(examples::groups()),
        ("decodeText", []) => json(decode(&input("text")?)),
        ("standaloneText", [path]) => json(standalone_text(path.into())),
        ("unzip", [name]) => {
            let unpacked = zip::unpack(Path::new(name), &input(name)?)?;
            // In a `write` request, a line break ends the path.
            let mut writable = unpacked.iter().filter(|(path, _)| !path.contains(char::is_control));
            json(writable.try_for_each(|(path, bytes)| output(path, bytes))?)
        }
        ("classify", paths) => json(Dropped::classify(folder, paths)?),
        ("describeGame", []) => json(GameDescription::of(&Game::open(folder)?)),
        ("textLevels", paths) => {
            json(paths.iter().filter(|path| !is_map(&folder.join(path))).collect::<Vec<_>>())
        }
        ("mapFiles", [file]) => json(map_files(folder, file)),
        ("readMap", [path]) => json(read_map(path.into())),
        ("newLevelFile", [name, taken @ ..]) => json(new_level_file(name, taken)),
        ("editManifest", [text, old_order, new_order, fields @ ..]) => {
            json(edit_manifest(text, old_order, new_order, fields).map_err(Error::text(MANIFEST))?)
        }
        ("copyDefaults", [from, to]) => {
            let copy = |from: Manifest| apply_edit(to, &[], Edit::Defaults(&from.defaults));
            json(Manifest::parse(from).and_then(copy).map_err(Error::text(MANIFEST))?)
        }
        ("starterSheet", []) => json(output(SHEET_FILE, &starter_sheet()?)?),
        ("sheetBlocks", []) => json(block_rows()),
        ("checkSheet", [name]) => json(read_sheet(Path::new(name), &input(name)?).map(drop)?),
        ("listLevels", []) => {
            let game = Game::open(Path::new(GAME_FOLDER))?;
            verdicts.set_levels(&game.levels);
            json(LevelList::of(&game))
        }
        ("checkLevel", [index, millis]) => {
            let seconds = f64::from(millis.parse::<u32>().unwrap_or_default()) / 1000.0;
            json(verdicts.advance(index.parse().unwrap_or_default(), seconds).map(for_page))
        }
        ("zip", [title, paths @ ..]) => {
            json(output(&file_name(title, "game", ".zip"), &zip_of(paths)?)?)
        }
        ("zipLevels", names) => json(output("my-levels.zip", &zip_of_levels(folder, names)?)?),
        ("html" | "itch", [title]) => {
            let is_zipped = name == "itch";
            let extension = if is_zipped { "-itch.zip" } else { ".html" };
            json(output(&file_name(title, "game", extension), &export(folder, is_zipped)?)?)
        }
        _ => Err(Error::refused(Path::new(name), "there is no such call")),
    }
}

/// A call's result. `()` gives `null`.
fn json(value: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value).expect("a result has only strings for keys"))
}

fn for_page(report: Report) -> Report {
    let warnings = report.warnings.iter().map(|it| without_command_line(it));
    let warnings = warnings.filter(|it| !it.is_empty()).collect();
    Report { reason: without_command_line(&report.reason), warnings, ..report }
}

/// The limits that the page applies before the engine sees any data.
#[derive(Serialize)]
struct Limits {
    /// The most files in one drop.
    files: usize,
    /// The most bytes in one drop.
    bytes: u64,
    /// The most characters of a title or an author.
    line: usize,
    /// The most characters of a story or an ending.
    prose: usize,
}

const LIMITS: Limits = Limits {
    files: zip::MAX_FILES,
    bytes: zip::MAX_BYTES,
    line: manifest::MAX_LINE,
    prose: manifest::MAX_PROSE,
};

/// A file's name, made from `title`, or from `fallback` if the title has no letters or digits.
fn file_name(title: &str, fallback: &str, extension: &str) -> String {
    let stem = game::file_stem(title);
    format!("{}{extension}", if stem.is_empty() { fallback } else { &stem })
}

/// The path in a game for a new text level called `name`. It is none of the paths in `taken`.
fn new_level_file(name: &str, taken: &[&str]) -> String {
    let wanted = format!("{LEVELS}/{}", file_name(name, "untitled", ".txt"));
    let is_free = |file: &String| !taken.iter().any(|other| letter_case::same(file, other));
    game::numbered_names(&wanted).find(is_free).unwrap_or_default()
}

/// A game that has been dropped on the page. Its paths are in the case that its files have.
#[derive(Serialize)]
struct GameDescription<'a> {
    title: &'a str,
    author: &'a str,
    id: &'a str,
    story: &'a str,
    ending: &'a str,
    /// The paths of its levels' files, in order.
    order: Vec<String>,
    /// The path of its game.toml.
    manifest: String,
    /// The path of its sprite sheet, which need not exist.
    sheet: String,
}

impl GameDescription<'_> {
    fn of(game: &Game) -> GameDescription<'_> {
        let Manifest { title, author, id, story, ending, .. } = &game.manifest;
        let spelled = |file: &str| game.root.relative_name(&game.path(file)).unwrap_or_default();
        let order = game.order().iter().map(|file| spelled(file)).collect();
        let (manifest, sheet) = (spelled(MANIFEST), spelled(SHEET_FILE));
        GameDescription { title, author, id, story, ending, order, manifest, sheet }
    }
}

/// What there is to check in a game.
#[derive(Serialize)]
struct LevelList {
    /// Each level's file, and its name in that file if that is an LDtk project.
    levels: Vec<(String, Option<String>)>,
    /// The errors in the game's other files.
    errors: Vec<String>,
    /// Likely mistakes in its folder, such as files that are passed over.
    warnings: Vec<String>,
}

impl LevelList {
    fn of(game: &Game) -> LevelList {
        let name = |level: &GameLevel| (level.file.clone(), level.source.options.level.clone());
        let errors = game.export_errors().iter().map(ToString::to_string).collect();
        let levels = game.levels.iter().map(name).collect();
        LevelList { levels, errors, warnings: game.warnings.clone() }
    }
}

/// A level as a link must hold it, if its own text will not do.
fn standalone_text(path: PathBuf) -> Option<String> {
    let level = LevelSource { path, ..LevelSource::default() }.level().ok()?;
    (*level.defaults() != KeyValues::default()).then(|| level.standalone().to_text())
}

/// Imports a map. Returns its error, if it has one, and every path that was read or looked for.
fn read_map(path: PathBuf) -> (Option<String>, Vec<PathBuf>) {
    let mut tried = Vec::new();
    let mut source = LevelSource { path, ..LevelSource::default() };
    let loaded = source.load(&mut tried);
    // Each level of an LDtk project may have files of its own.
    for other in loaded.iter().flat_map(|first| first.levels.iter().skip(1)) {
        source.options.level = Some(other.clone());
        let _ = source.load(&mut tried);
    }
    // A game's manifest gives the map its defaults, but is no part of it.
    tried.retain(|path| letter_case::lower_name(path) != MANIFEST);
    (loaded.err().map(|error| error.to_string()), tried)
}

/// The files in a game's `folder` that the map `file` is made of, by their paths from there.
fn map_files(folder: &Path, file: &str) -> Vec<String> {
    let root = FileRoot::Folder(folder.into());
    let (_, tried) = read_map(folder.join(file));
    let found = tried.iter().filter(|path| root.has(path));
    found.filter_map(|path| root.relative_name(&root.resolve_case(path)).ok()).collect()
}

/// The manifest `text` with a new order of levels and new text fields. Its comments and chapters
/// stay. Each order has one path to a line, and `fields` is keys and values by turns.
fn edit_manifest(
    text: &str,
    old_order: &str,
    new_order: &str,
    fields: &[&str],
) -> Result<String, TextError> {
    let lines = |list: &str| list.lines().map(String::from).collect::<Vec<_>>();
    let mut text = text.to_string();
    if old_order != new_order {
        text = apply_edit(&text, &lines(old_order), Edit::Order(&lines(new_order)))?;
    }
    for [key, value] in fields.as_chunks().0 {
        text = apply_edit(&text, &[], Edit::Set(key, value))?;
    }
    Ok(text)
}

/// A zip of these files of the open game.
fn zip_of(names: &[&str]) -> Result<Vec<u8>> {
    let mut all = MemoryFiles::new();
    for name in names {
        all.insert(name.to_string(), files::read(&Path::new(GAME_FOLDER).join(name))?);
    }
    zip::check_limits(&all).map(|()| zip::pack(&all))
}

/// A zip of the levels in `folder`, which are numbered from 0 and have these `names`. Each file's
/// name starts with a number, so that no two are the same and they open again in this order.
fn zip_of_levels(folder: &Path, names: &[&str]) -> Result<Vec<u8>> {
    let mut all = MemoryFiles::new();
    for (index, name) in names.iter().enumerate() {
        let file = format!("{}-{}", index + 1, file_name(name, "level", ".txt"));
        all.insert(file, files::read(&folder.join(index.to_string()))?);
    }
    Ok(zip::pack(&all))
}

/// The open game as one HTML file, or as that file in a zip for itch.io. `site` is the folder that
/// holds the web player's files.
fn export(site: &Path, is_zipped: bool) -> Result<Vec<u8>> {
    let read = |name| files::read(&site.join(name));
    let web_player = WebPlayer {
        template: decode(&read("player.html")?),
        wasm: read("snap8.wasm")?,
        notices: decode(&read("LICENSES.txt")?),
    };
    let game = Game::open(Path::new(GAME_FOLDER))?;
    let (title, all) = (&game.manifest.title, game.pack()?);
    if is_zipped {
        web_player.itch_zip(title, &all)
    } else {
        web_player.page(title, &all).map(Vec::from)
    }
}
