//! What the page has the program work out for it, so that it reads, checks and exports a game
//! with the same code as the commands. assets/web/calls.js is the other end.

use std::path::{Path, PathBuf};

use serde::Serialize;
use snap8::level::{TextError, decode};

use super::judge::Judge;
use crate::content::game::{Edit, Game, MANIFEST, Manifest, edited};
use crate::content::source::LevelSource;
use crate::content::sprites::{SHEET_FILE, read_sheet, starter_sheet};
use crate::export::{Player, zip};
use crate::platform::bridge::request;
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result, files};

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
        ("map", [path]) => return Ok(json(&read_map(path))),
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
        ("zip", names) => give("export", &zip_of(names)?)?,
        ("html" | "itch", []) => give("export", &export(folder, name == "itch")?)?,
        _ => return Err(Error::refused(Path::new(name), "there is no such call")),
    }
    Ok("null".into())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an answer has only strings for keys")
}

/// A game that has been dropped on the page.
#[derive(Serialize)]
struct About<'a> {
    title: &'a str,
    author: &'a str,
    id: &'a str,
    story: &'a str,
    ending: &'a str,
    order: Vec<String>,
}

impl About<'_> {
    fn of(game: &Game) -> About<'_> {
        let Manifest { title, author, id, story, ending, .. } = &game.manifest;
        About { title, author, id, story, ending, order: game.order() }
    }
}

/// Why a map cannot be read, if it cannot, and every file that it asked for.
fn read_map(path: &str) -> (Option<String>, Vec<PathBuf>) {
    let mut tried = Vec::new();
    let mut source = LevelSource { path: path.into(), ..LevelSource::default() };
    let loaded = source.load(&mut tried);
    // Each level of a project may have files of its own.
    for other in loaded.iter().flat_map(|first| first.levels.iter().skip(1)) {
        source.options.level = Some(other.clone());
        let _ = source.load(&mut tried);
    }
    (loaded.err().map(|error| error.to_string()), tried)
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
