//! Loads a game's sprite sheet and tunes, and warns of files and text that will not be used as the
//! author expects. `dependencies` collects the files tried, for the caller to watch or pack.

use std::path::PathBuf;

use snap8::level::{Theme, decode};

use super::{Game, GameKind};
use crate::content::caption;
use crate::content::level_names;
use crate::content::manifest::{MANIFEST, Manifest};
use crate::content::sprites::{SHEET_FILE, Sprites, read_sheet};
use crate::content::tune::{TITLE, Tune, Tunes};
use crate::platform::letter_case::lower_name;
use crate::platform::{Error, Result, files};

/// The subfolder that holds the tunes.
const TUNES: &str = "tunes";

/// The path from the game's folder of every asset that a game can have.
pub fn files() -> impl Iterator<Item = String> {
    [SHEET_FILE.into()].into_iter().chain(tune_files().map(|(_, file)| file))
}

/// The name of each tune that a game can have, and its path from the game's folder.
fn tune_files() -> impl Iterator<Item = (&'static str, String)> {
    let names = [TITLE].into_iter().chain(Theme::ALL.iter().map(|theme| theme.name()));
    names.map(|name| (name, format!("{TUNES}/{name}.txt")))
}

impl Game {
    /// The path and bytes of a file that need not exist. The campaign has none.
    pub(super) fn read_optional(
        &self,
        name: &str,
        dependencies: &mut Vec<PathBuf>,
    ) -> Result<Option<(PathBuf, Vec<u8>)>> {
        if self.kind == GameKind::Campaign {
            return Ok(None);
        }
        let path = self.path(name);
        dependencies.push(path.clone());
        self.root.has(&path).then(|| Ok((path.clone(), self.root.read(&path)?))).transpose()
    }

    /// The sprites that the game's own sheet replaces. The sheet is added to `dependencies`.
    pub fn sprites(&self, dependencies: &mut Vec<PathBuf>) -> Result<Sprites> {
        let sheet = self.read_optional(SHEET_FILE, dependencies)?;
        sheet.map_or(Ok(Sprites::default()), |(path, bytes)| read_sheet(&path, &bytes))
    }

    /// The game's own tunes. Every file that could hold one is added to `dependencies`.
    pub fn tunes(&self, dependencies: &mut Vec<PathBuf>) -> Result<Tunes> {
        let mut tunes = Tunes::new();
        dependencies.extend(self.root.spellings(&self.folder.join(TUNES)));
        for (name, file) in tune_files() {
            if let Some((path, bytes)) = self.read_optional(&file, dependencies)? {
                let tune = Tune::parse(&decode(&bytes)).map_err(Error::text(path))?;
                tunes.push((name, tune.into()));
            }
        }
        Ok(tunes)
    }

    pub(super) fn warn_of_assets(&mut self) {
        self.warn_of_case_duplicates();
        self.warn_of_unplayed_tunes();
        self.warn_of_misnamed_sheet();
        self.warn_of_missing_glyphs();
    }

    /// Linux can hold both `sprites.png` and `Sprites.PNG`, of which only one is used.
    fn warn_of_case_duplicates(&mut self) {
        for file in [MANIFEST.into()].into_iter().chain(files()) {
            let (all, used) = (self.root.spellings(&self.folder.join(&file)), self.path(&file));
            for duplicate in all.iter().filter(|&duplicate| all.len() > 1 && *duplicate != used) {
                let why =
                    format!("{} is used, and not this\nhelp: keep one", files::display_path(&used));
                self.warn(duplicate, why);
            }
        }
    }

    fn warn_of_unplayed_tunes(&mut self) {
        let found = level_names::natural_order(
            self.root.list(&self.folder.join(TUNES)).unwrap_or_default(),
        );
        let names = level_names::FolderNames::of(&found);
        let is_unplayed = |path: &&PathBuf| {
            let file = format!("{TUNES}/{}", lower_name(path));
            !tune_files().any(|tune| tune.1 == file) && !names.is_backup(path)
        };
        for path in found.iter().filter(is_unplayed) {
            let names: Vec<_> = tune_files().map(|tune| tune.1).collect();
            let why = format!("this is never played\nhelp: the tunes are {}", names.join(", "));
            self.warn(path, why);
        }
    }

    fn warn_of_misnamed_sheet(&mut self) {
        if self.kind != GameKind::Project || self.root.has(&self.folder.join(SHEET_FILE)) {
            return;
        }
        for path in self.root.list(&self.folder).unwrap_or_default() {
            if level_names::stem(&path).to_lowercase().starts_with("sprite") {
                let why = format!("this is not the sheet\nhelp: save it as {SHEET_FILE}");
                self.warn(&path, why);
            }
        }
    }

    fn warn_of_missing_glyphs(&mut self) {
        let Manifest { title, author, story, ending, .. } = &self.manifest;
        let text = [title, author, story, ending].map(String::as_str).concat();
        if let Some(letter) = text.chars().find(|&letter| !caption::is_in_font(letter)) {
            let why = format!("the font lacks `{letter}`, which is drawn as a box");
            self.warn(&self.folder.join(MANIFEST), why);
        }
    }

    /// The errors that stop an export, though not play: a broken sprite sheet or tune, and edits to
    /// a map that would be left out.
    pub fn export_errors(&self) -> Vec<Error> {
        let dependencies = &mut Vec::new();
        let why = "these edits are not played, because their map has been renamed or removed\n\
                   help: rename this file to match the map, as `cave.tmx.edited.txt` matches `cave.tmx`, \
                   or take `.edited` out of its name to make it a level";
        let orphans = self.orphaned_edits.iter().map(|path| Error::refused(path, why));
        let assets = [self.sprites(dependencies).err(), self.tunes(dependencies).err()];
        assets.into_iter().flatten().chain(orphans).collect()
    }
}
