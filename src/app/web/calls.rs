//! What the page has the program work out for it, so that it reads, checks and exports a game
//! with the same code as the commands. assets/web/calls.js is the other end.

use std::path::{Path, PathBuf};

use serde::Serialize;
use snap8::level::{TextError, decode};

use super::dropped::{Dropped, is_map};
use super::judge::Judge;
use crate::content::game::{self, Edit, Game, LEVELS, MANIFEST, Manifest, edited};
use crate::content::source::LevelSource;
use crate::content::sprites::{SHEET_FILE, read_sheet, starter_sheet};
use crate::export::{Player, zip};
use crate::platform::bridge::request;
use crate::platform::root::{FileRoot, MemoryFiles};
use crate::platform::{Error, Result, files, letter_case};

/// Where the page has the game that is being made.
pub const GAME: &str = "game";
/// Parts a call's name, its own folder and its values.
const SEPARATOR: char = '\x1f';

/// Carries out a call. Files come and go in its folder, and the answer is JSON.
pub fn answer(call: &str, judge: &mut Judge) {
    let parts: Vec<&str> = call.split(SEPARATOR).collect();
    let [name, folder, ref values @ ..] = parts[..] else { return };
    request("calling", "");
    match carry_out(name, Path::new(folder), values, judge) {
        Ok(json) => request("answer", json),
        Err(error) => request("refusal", error.to_string()),
    };
}

fn carry_out(name: &str, folder: &Path, values: &[&str], judge: &mut Judge) -> Result<String> {
    let give = |name: &str, bytes: &[u8]| files::write_atomic(&folder.join(name), bytes);
    match (name, values) {
        ("text", []) => return Ok(json(&decode(&files::read(&folder.join("text"))?))),
        ("limits", []) => return Ok(json(&LIMITS)),
        ("classify", []) => return Ok(json(&Dropped::classify(folder)?)),
        ("textLevels", levels) => {
            let is_text = |file: &&&str| !is_map(&folder.join(file));
            return Ok(json(&levels.iter().filter(is_text).collect::<Vec<_>>()));
        }
        ("newLevelFile", [name, taken @ ..]) => return Ok(json(&new_level_file(name, taken))),
        ("map", [path]) => return Ok(json(&read_map(path.into()))),
        ("mapFiles", [file]) => return Ok(json(&map_files(folder, file))),
        ("describe", []) => return Ok(json(&About::of(&Game::open(folder)?))),
        ("manifest", [text, old, new, words @ ..]) => {
            return Ok(json(&manifest(text, old, new, words).map_err(Error::text(MANIFEST))?));
        }
        ("levels", []) => return Ok(json(&judge.take_up(Game::open(Path::new(GAME))?))),
        ("judge", [index, millis]) => {
            let number = |text: &str| text.parse::<u32>().unwrap_or_default();
            let seconds = f64::from(number(millis)) / 1000.0;
            return Ok(json(&judge.work(number(index) as usize, seconds)));
        }
        ("starter", []) => give(SHEET_FILE, &starter_sheet()?)?,
        ("sheet", [name]) => _ = read_sheet(Path::new(name), &files::read(&folder.join(name))?)?,
        ("unzip", [name]) => {
            let unpacked = zip::unpack(Path::new(name), &files::read(&folder.join(name))?)?;
            // A line break would end the name in a request.
            for (name, bytes) in unpacked.iter().filter(|file| !file.0.contains(char::is_control)) {
                give(name, bytes)?;
            }
        }
        ("zip", [title, names @ ..]) => give(&file_name(title, "game", ".zip"), &zip_of(names)?)?,
        ("html", [title]) => give(&file_name(title, "game", ".html"), &export(folder, false)?)?,
        ("itch", [title]) => give(&file_name(title, "game", "-itch.zip"), &export(folder, true)?)?,
        _ => return Err(Error::refused(Path::new(name), "there is no such call")),
    }
    Ok("null".into())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an answer has only strings for keys")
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
    line: game::MAX_LINE,
    prose: game::MAX_PROSE,
};

/// A file's name, made from `title`, or from `fallback` if the title has no letters or digits.
fn file_name(title: &str, fallback: &str, ending: &str) -> String {
    let stem = game::file_stem(title);
    format!("{}{ending}", if stem.is_empty() { fallback } else { &stem })
}

/// The path in a game for a new text level called `name`. It is none of the paths in `taken`.
fn new_level_file(name: &str, taken: &[&str]) -> String {
    let wanted = format!("{LEVELS}/{}", file_name(name, "level", ".txt"));
    let is_free = |file: &String| !taken.iter().any(|other| letter_case::same(file, other));
    game::numbered_names(&wanted).find(is_free).unwrap_or_default()
}

/// A game that has been dropped on the page. Its paths are in the case that its files have.
#[derive(Serialize)]
struct About<'a> {
    title: &'a str,
    author: &'a str,
    id: &'a str,
    story: &'a str,
    ending: &'a str,
    order: Vec<String>,
    manifest: String,
    /// The game need not have this file.
    sheet: String,
}

impl About<'_> {
    fn of(game: &Game) -> About<'_> {
        let Manifest { title, author, id, story, ending, .. } = &game.manifest;
        let spelled = |file: &str| game.root.name_of(&game.path(file)).unwrap_or_default();
        let order = game.order().iter().map(|file| spelled(file)).collect();
        let (manifest, sheet) = (spelled(MANIFEST), spelled(SHEET_FILE));
        About { title, author, id, story, ending, order, manifest, sheet }
    }
}

/// Why a map cannot be read, if it cannot, and every file that it asked for.
fn read_map(path: PathBuf) -> (Option<String>, Vec<PathBuf>) {
    let mut tried = Vec::new();
    let mut source = LevelSource { path, ..LevelSource::default() };
    let loaded = source.load(&mut tried);
    // Each level of a project may have files of its own.
    for other in loaded.iter().flat_map(|first| first.levels.iter().skip(1)) {
        source.options.level = Some(other.clone());
        let _ = source.load(&mut tried);
    }
    (loaded.err().map(|error| error.to_string()), tried)
}

/// The files in a game's `folder` that the map `file` is made of, by their paths from there.
fn map_files(folder: &Path, file: &str) -> Vec<String> {
    let root = FileRoot::Folder(folder.into());
    let (_, tried) = read_map(folder.join(file));
    let found = tried.iter().filter(|path| root.has(path));
    found.filter_map(|path| root.name_of(&root.find(path)).ok()).collect()
}

/// A manifest with a new order of levels, one to a line, and new words, each after its key.
/// Its comments and chapters stay.
fn manifest(text: &str, old: &str, new: &str, words: &[&str]) -> Result<String, TextError> {
    let lines = |list: &str| list.lines().map(String::from).collect::<Vec<_>>();
    let mut text = text.to_string();
    if old != new {
        text = edited(&text, &lines(old), Edit::Order(&lines(new)))?;
    }
    for [key, value] in words.as_chunks().0 {
        text = edited(&text, &[], Edit::Set(key, value))?;
    }
    Ok(text)
}

/// These files of the game's folder.
fn zip_of(names: &[&str]) -> Result<Vec<u8>> {
    let mut all = MemoryFiles::new();
    for name in names {
        all.insert(name.to_string(), files::read(&Path::new(GAME).join(name))?);
    }
    zip::check_limits(&all).map(|()| zip::pack(&all))
}

/// The game as one page. `site` has the player's files.
fn export(site: &Path, is_zipped: bool) -> Result<Vec<u8>> {
    let read = |name| files::read(&site.join(name));
    let player = Player {
        template: decode(&read("player.html")?),
        wasm: read("snap8.wasm")?,
        notices: decode(&read("LICENSES.txt")?),
    };
    let game = Game::open(Path::new(GAME))?;
    let (title, all) = (&game.manifest.title, game.pack()?);
    if is_zipped { player.itch(title, &all) } else { player.page(title, &all).map(Vec::from) }
}
