//! Sorts the files that were dropped on the page into a game, maps, levels and a sprite sheet, by
//! the rules that the desktop program uses for a folder. assets/web/import/open.js acts on the
//! result.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use snap8::import;
use snap8::replay::Replay;

use crate::content::game::Game;
use crate::content::level_files::LevelFiles;
use crate::content::level_names;
use crate::content::side_file;
use crate::content::sprites::SHEET_FILE;
use crate::platform::letter_case::lower_name;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, files};

/// What a drop holds. Paths are relative to the drop. Each list has a folder's files in the order
/// in which a game would play them, and outer folders before inner ones.
#[derive(Default, Serialize)]
pub struct Dropped {
    /// The outermost folder that is a game. If there is one, nothing else is filled in.
    game: Option<PathBuf>,
    /// Each map or cart, and the path that its side file (of import options) has or would have.
    maps: Vec<(PathBuf, PathBuf)>,
    /// Text levels and replays.
    levels: Vec<PathBuf>,
    /// A file that is named as a sprite sheet.
    sheet: Option<PathBuf>,
    /// A message that names the files that are neither levels nor maps.
    skipped: Option<String>,
}

impl Dropped {
    /// Sorts the files at `paths`, which are relative to `top`.
    pub fn classify(top: &Path, paths: &[&str]) -> Result<Dropped> {
        let relative = |path: &Path| path.strip_prefix(top).unwrap_or(path).to_path_buf();
        let folders = paths.iter().flat_map(|path| Path::new(path).ancestors().skip(1));
        let folders: BTreeSet<_> = folders.map(|folder| top.join(folder)).collect();
        let mut folders = level_names::natural_order(folders.into_iter().collect());
        folders.sort_by_key(|folder| folder.components().count());
        if let Some(game) = folders.iter().find(|folder| Game::folder_at(folder).is_some()) {
            return Ok(Dropped { game: Some(relative(game)), ..Dropped::default() });
        }
        let (mut levels, mut backups, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for folder in folders {
            let found = LevelFiles::find(&FileRoot::Anywhere, &folder);
            let found = found.map_err(Error::io("read", &folder))?;
            levels.extend(found.levels);
            backups.extend(found.backups);
            others.extend(found.others);
        }
        let sheet = others.iter().find(|path| is_sprite_sheet(path)).map(|path| relative(path));
        let mut dropped = Dropped { sheet, ..Dropped::default() };
        // A backup, such as `a.txt.bak`, that comes with no level beside it was chosen on purpose.
        if levels.is_empty() {
            levels = std::mem::take(&mut backups);
        }
        for path in &levels {
            let name = relative(path);
            match is_map(path) {
                true => dropped.maps.push((name.clone(), side_file::path_for(&name))),
                false => dropped.levels.push(name),
            }
        }
        let is_replay = |path: &PathBuf| files::read(path).is_ok_and(|it| Replay::is_replay(&it));
        let (replays, others): (Vec<_>, _) = others.into_iter().partition(is_replay);
        dropped.levels.extend(replays.iter().map(|path| relative(path)));
        dropped.skipped = LevelFiles { levels, backups, others }.skipped_message(top);
        Ok(dropped)
    }
}

/// Whether a level's file is a map or a cart, and so cannot be shown in the page's text box.
pub fn is_map(path: &Path) -> bool {
    let name = lower_name(path);
    level_names::MAP_EXTENSIONS.iter().any(|extension| name.ends_with(extension))
        || files::read(path).is_ok_and(|bytes| import::detect(&bytes).is_some())
}

/// The page offers a sheet to start from, and a browser numbers a file that is downloaded again, so
/// `sprites (1).png` counts too.
fn is_sprite_sheet(path: &Path) -> bool {
    let name = lower_name(path);
    let without_number = || {
        let (stem, rest) = name.split_once('(')?;
        let (number, extension) = rest.split_once(')')?;
        number.parse::<u32>().ok().map(|_| format!("{}{extension}", stem.trim_end()))
    };
    without_number().as_ref().unwrap_or(&name) == SHEET_FILE
}
