//! Opens a level for editing, and decides which file it will be saved to.
//!
//! | The level is | It is saved |
//! |---|---|
//! | A text file | Over that file |
//! | A cart or a Tiled or LDtk map in a game | As `MAP.edited.txt`, which the game plays instead |
//! | Any other cart or map | As a copy, beside it |
//! | Built in, in a replay, or from a pipe | As a copy, in the current folder |

use std::path::{Path, PathBuf};

use snap8::collide::Cell;
use snap8::edit::Draft;
use snap8::import::{self, Options};
use snap8::level::Level;

use super::file::{LevelFile, canonical_name};
use super::origin::{Origin, built_in_name};
use super::recovery::{self, MapVersion};
use crate::app::IN_BROWSER;
use crate::app::context::PlaylistEntry;
use crate::content::game::Game;
use crate::content::level_names;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result};

/// One screen with a floor, a start and a goal, so that it can be played at once.
pub const NEW_LEVEL: &str = "\
................
................
................
................
................
................
................
................
................
................
................
................
................
..P..........G..
################
################";

/// A level that has been opened, from which a `Document` is made.
pub struct Opened {
    pub draft: Draft,
    pub file: LevelFile,
    pub origin: Origin,
    /// Why only part of the level could be read, with advice.
    pub load_error: Option<String>,
    /// A cell to bring into view, in place of the level's start.
    pub focus: Option<Cell>,
}

/// Opens the level in a file, or a new level if there is no such file.
pub fn file(source: &LevelSource) -> Result<Opened> {
    let level = if LevelFile::is_vacant(&source.path)? {
        let level =
            Level::from_bytes_with(NEW_LEVEL.as_bytes(), &source.defaults(&mut Vec::new())?);
        level.map_err(Error::text(&source.path))?.into()
    } else {
        source.load(&mut Vec::new())?
    };
    loaded(&PlaylistEntry::File(source.clone()), &level, None)
}

/// Like [`file()`], but a level with errors opens too, so that it can be mended, moved or deleted.
/// If none of it can be read, the draft is one cell with the player's start in it, and is never
/// saved over the file.
pub fn even_if_broken(source: &LevelSource) -> Opened {
    file(source).unwrap_or_else(|error| {
        let repaired = || {
            let bytes = source.root.read_regular(&source.path).ok()?;
            let is_text = matches!(error, Error::Text(..)) && import::detect(&bytes).is_none();
            let defaults = source.defaults(&mut Vec::new()).unwrap_or_default();
            let draft = is_text.then(|| Draft::repaired(&bytes, &defaults))??;
            Some((draft, LevelFile::at(&source.path).ok()?))
        };
        let (advice, (draft, file)) = match repaired() {
            Some(found) => ("This is what can be read of it. Saving makes it the level", found),
            None => {
                let start = Draft::from_bytes(b"P\n").expect("a start is a level");
                ("Mend its file, or delete it", (start, LevelFile::copy_of(&source.path)))
            }
        };
        let origin = Origin { source: Some(source.clone()), ..Origin::file(&source.path) };
        Opened { draft, file, origin, load_error: Some(format!("{error}\n{advice}")), focus: None }
    })
}

/// Opens a level that has been loaded already, such as the one that is being played.
pub fn loaded(entry: &PlaylistEntry, loaded: &LoadedLevel, focus: Option<Cell>) -> Result<Opened> {
    let PlaylistEntry::File(source) = entry else {
        let (name, read_only_level) = ("a replay's level".into(), Some(loaded.level.clone()));
        return Ok(Opened {
            draft: Draft::new(loaded.level.clone()),
            file: LevelFile::copy_of(Path::new("level")),
            origin: Origin { name, read_only_level, source: None, map: None },
            load_error: None,
            focus,
        });
    };
    let LevelSource { path, root, .. } = source;
    let is_built_in = matches!(root, FileRoot::Memory(_));
    // An LDtk project holds several levels in one file.
    let name_in_project = loaded.levels.get(loaded.index);
    let new_copy = || LevelFile::copy_of(Path::new(&format!("{}.txt", entry.id())));
    let mut map = None;
    let (file, text) = if is_built_in {
        (new_copy(), root.read(path).ok().filter(|_| loaded.is_text))
    } else if !LevelFile::is_regular(path) {
        (new_copy(), None)
    } else if loaded.is_text {
        let file = LevelFile::at(path)?;
        let text = file.last_contents().map(Vec::from);
        (file, text)
    } else {
        let mut bytes = root.read(path)?;
        bytes.extend(name_in_project.iter().flat_map(|name| name.bytes()));
        map = Some(MapVersion { file: canonical_name(path), hash: recovery::hash(&bytes) });
        match edited_path_in_game(source, name_in_project) {
            Some(path) if root.has(&path) => {
                let edited = LevelSource { path, root: root.clone(), ..LevelSource::default() };
                return Ok(even_if_broken(&edited));
            }
            Some(path) => (LevelFile::at(&path)?, None),
            None => (LevelFile::copy_of(path), None),
        }
    };
    let draft = match text.filter(|text| !text.trim_ascii().is_empty()) {
        Some(text) => Draft::from_bytes_with(&text, loaded.level.defaults())
            .map_err(Error::text(file.name()))?,
        None => Draft::new(loaded.level.clone()),
    };
    let name = match name_in_project {
        Some(name) => format!("{name} in {}", canonical_name(path)),
        None if is_built_in => built_in_name(&entry.id()),
        None => canonical_name(path),
    };
    let read_only_level = file.is_unsaved_copy().then(|| loaded.level.clone());
    let origin = Origin { name, read_only_level, source: Some(source.clone()), map };
    Ok(Opened { draft, file, origin, load_error: None, focus })
}

/// The path of a map's `.edited.txt` file. `None` unless the map is a game's level and is being
/// read as the game reads it, with no import options from the command line.
fn edited_path_in_game(map: &LevelSource, name_in_project: Option<&String>) -> Option<PathBuf> {
    let mut options = map.options.clone();
    options.level = None;
    let is_in_game =
        || matches!(map.root, FileRoot::Folder(_)) || Game::is_level_of_any_game(&map.path);
    let path = level_names::edited_path(&map.path, name_in_project.map(String::as_str));
    (!IN_BROWSER && options == Options::default() && is_in_game())
        .then(|| map.root.resolve_case(&path))
}
