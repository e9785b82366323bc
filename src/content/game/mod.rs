//! A game: a manifest, levels, and perhaps its own art and tunes, in a folder or in memory.
//!
//! docs/games.md describes the folder. Every file is read through a [`FileRoot`], which keeps a
//! stranger's game from reaching any other.

mod arrange;
mod campaign;
mod edit;
mod identity;
mod levels;
mod manifest;
mod starter;
#[cfg(test)]
mod tests;
pub mod tune;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use snap8::level::{Theme, decode};

use super::caption;
use super::sprites::{SHEET_FILE, Sprites, read_sheet};
use crate::platform::files;
use crate::platform::files::MAX_FILE_BYTES;
use crate::platform::root::{FileRoot, MemoryFiles};
use crate::platform::{Error, Result, listing};
pub use arrange::{BIN, Deleted};
pub use edit::{Edit, edited};
pub use levels::GameLevel;
pub use manifest::{MAX_LINE, Manifest};
pub use starter::starter;
use tune::{TITLE, Tune, Tunes};
#[cfg(target_arch = "wasm32")]
pub use {
    arrange::{file_stem, numbered_names},
    manifest::MAX_PROSE,
};

pub const MANIFEST: &str = "game.toml";
/// The folder in which levels are found.
pub const LEVELS: &str = "levels";
const TUNES: &str = "tunes";

/// Whom a game is shown to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is snap8's own, with the lab and the editor.
    Campaign,
    /// Its maker, who can edit its levels.
    Making,
    /// A friend, who sees the game alone.
    Shipped,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub role: Role,
    /// What the paths of its files start with. In a bundle it is empty.
    pub folder: PathBuf,
    pub root: FileRoot,
    pub manifest: Manifest,
    /// The manifest's, or else one that is made from the folder's place.
    pub id: String,
    /// At least one. None has been read yet.
    pub levels: Vec<GameLevel>,
    /// What its maker has most likely overlooked.
    pub warnings: Vec<String>,
}

impl Game {
    /// The folder of the game that `path` names, by that folder or by its manifest.
    pub fn folder_at(path: &Path) -> Option<&Path> {
        let folder = if listing::lower_name(path) == MANIFEST { path.parent()? } else { path };
        FileRoot::Folder(folder.into()).has(&folder.join(MANIFEST)).then_some(folder)
    }

    /// Whether a file is a level of the game whose folder it lies in, or of a checkout's campaign.
    pub fn any_has_level(path: &Path) -> bool {
        let full = std::path::absolute(path).unwrap_or_default();
        let games = full.ancestors().filter_map(Game::folder_at).flat_map(Game::open);
        games.chain([Game::campaign()].into_iter().filter(Game::is_on_disk)).any(|game| {
            let mut sources = game.levels.iter().flat_map(GameLevel::sources);
            sources.any(|source| files::is_same_file(&source.path, path))
        })
    }

    /// The folder of the game that a new level in `folder` would join, or a checkout's.
    pub fn folder_above_levels(folder: &Path) -> Option<PathBuf> {
        let full = Path::new(".").join(folder).canonicalize().ok()?;
        let above = full.parent().filter(|_| listing::lower_name(&full) == LEVELS)?;
        let is_game = Game::folder_at(above).is_some() || campaign::is_checkout(above);
        // As the user wrote it, where that can be.
        let short = folder.parent().filter(|_| listing::lower_name(folder) == LEVELS);
        is_game.then(|| short.unwrap_or(above).into())
    }

    /// The path of one of its files, as the disk spells it.
    pub fn path(&self, file: &str) -> PathBuf {
        self.root.find(&self.folder.join(file))
    }

    /// The game in a folder, for its maker.
    pub fn open(folder: &Path) -> Result<Game> {
        Game::read(Role::Making, folder.into(), FileRoot::Folder(folder.into()))
    }

    /// An exported game.
    pub fn of(files: MemoryFiles) -> Result<Game> {
        Game::read(Role::Shipped, PathBuf::new(), FileRoot::Memory(Arc::new(files)))
    }

    /// The game whose manifest lies beside the program, if one does.
    pub fn beside_program() -> Result<Option<Game>> {
        let program = std::env::current_exe().unwrap_or_default();
        let game = program.parent().and_then(Game::folder_at).map(Game::open).transpose()?;
        Ok(game.map(|game| Game { role: Role::Shipped, ..game }))
    }

    fn read(role: Role, folder: PathBuf, root: FileRoot) -> Result<Game> {
        let (manifest, id, levels, warnings) = Default::default();
        Game { role, folder, root, manifest, id, levels, warnings }.reread(&mut Vec::new())
    }

    /// The game as it is now. The files and folders that decide that are added to `tried`.
    pub fn reread(&self, tried: &mut Vec<PathBuf>) -> Result<Game> {
        let path = self.path(MANIFEST);
        tried.push(path.clone());
        let text = decode(&self.manifest_bytes()?);
        let manifest = Manifest::parse(&text).map_err(Error::text(path))?;
        let (folder, root) = (self.folder.clone(), self.root.clone());
        let (id, levels, warnings) = Default::default();
        let mut game = Game { role: self.role, folder, root, manifest, id, levels, warnings };
        game.id = game.find_id();
        game.find_levels(&text, tried)?;
        game.warn_of_twins();
        game.warn_of_unplayed_tunes();
        game.warn_of_misnamed_sheet();
        game.warn_of_missing_letters();
        Ok(game)
    }

    fn manifest_bytes(&self) -> Result<Vec<u8>> {
        if self.role == Role::Campaign {
            return Ok(campaign::MANIFEST.into());
        }
        let path = self.path(MANIFEST);
        let bytes = self.root.read(&path)?;
        if bytes.len() > manifest::MAX_BYTES {
            let why = format!("the file is over the limit of {} KiB", manifest::MAX_BYTES >> 10);
            return Err(Error::refused(&path, why));
        }
        Ok(bytes)
    }

    /// The path and bytes of a file that a game may do without. The campaign has none.
    fn extra(&self, name: &str, tried: &mut Vec<PathBuf>) -> Result<Option<(PathBuf, Vec<u8>)>> {
        if self.role == Role::Campaign {
            return Ok(None);
        }
        let path = self.path(name);
        tried.push(path.clone());
        self.root.has(&path).then(|| Ok((path.clone(), self.root.read(&path)?))).transpose()
    }

    /// What its maker has drawn.
    pub fn sprites(&self, tried: &mut Vec<PathBuf>) -> Result<Sprites> {
        let sheet = self.extra(SHEET_FILE, tried)?;
        sheet.map_or(Ok(Sprites::default()), |(path, bytes)| read_sheet(&path, &bytes))
    }

    pub fn tunes(&self, tried: &mut Vec<PathBuf>) -> Result<Tunes> {
        let mut tunes = Tunes::new();
        tried.extend(self.root.spellings(&self.folder.join(TUNES)));
        for (name, file) in tune_files() {
            if let Some((path, bytes)) = self.extra(&file, tried)? {
                let tune = Tune::parse(&decode(&bytes)).map_err(Error::text(path))?;
                tunes.push((name, tune.into()));
            }
        }
        Ok(tunes)
    }

    /// Linux can hold both `sprites.png` and `Sprites.PNG`, of which only one is used.
    fn warn_of_twins(&mut self) {
        let files = [MANIFEST, SHEET_FILE].map(String::from);
        for file in files.into_iter().chain(tune_files().map(|tune| tune.1)) {
            let (all, used) = (self.root.spellings(&self.folder.join(&file)), self.path(&file));
            for twin in all.iter().filter(|&twin| all.len() > 1 && *twin != used) {
                let why = format!("{} is used, and not this\nhelp: keep one", files::shown(&used));
                self.warnings.push(Error::refused(twin, why).to_string());
            }
        }
    }

    fn warn_of_unplayed_tunes(&mut self) {
        let found = listing::in_order(self.root.list(&self.folder.join(TUNES)).unwrap_or_default());
        let names = listing::Names::of(&found);
        let is_unplayed = |path: &&PathBuf| {
            let file = format!("{TUNES}/{}", listing::lower_name(path));
            !tune_files().any(|tune| tune.1 == file) && !names.is_spare_copy(path)
        };
        for path in found.iter().filter(is_unplayed) {
            let names: Vec<_> = tune_files().map(|tune| tune.1).collect();
            let why = format!("this is never played\nhelp: the tunes are {}", names.join(", "));
            self.warnings.push(Error::refused(path, why).to_string());
        }
    }

    fn warn_of_misnamed_sheet(&mut self) {
        if self.role != Role::Making || self.root.has(&self.folder.join(SHEET_FILE)) {
            return;
        }
        for path in self.root.list(&self.folder).unwrap_or_default() {
            if listing::stem(&path).to_lowercase().starts_with("sprite") {
                let why = format!("this is not the sheet\nhelp: save it as {SHEET_FILE}");
                self.warnings.push(Error::refused(&path, why).to_string());
            }
        }
    }

    fn warn_of_missing_letters(&mut self) {
        let Manifest { title, author, story, ending, .. } = &self.manifest;
        let words = [title, author, story, ending].map(String::as_str).concat();
        if let Some(letter) = words.chars().find(|&letter| !caption::is_in_font(letter)) {
            let why = format!("the font lacks `{letter}`, which is drawn as a box");
            self.warnings.push(Error::refused(&self.folder.join(MANIFEST), why).to_string());
        }
    }

    /// What is wrong with its files, but for the levels.
    pub fn faults(&self) -> Vec<Error> {
        let tried = &mut Vec::new();
        self.sprites(tried).err().into_iter().chain(self.tunes(tried).err()).collect()
    }

    /// Whether its files can change.
    pub fn is_on_disk(&self) -> bool {
        !matches!(self.root, FileRoot::Memory(_))
    }

    /// The manifest after an edit, in UTF-8 with the line ends that it had.
    fn edited(&self, edit: Edit) -> Result<Vec<u8>> {
        let old = self.manifest_bytes()?;
        let new = edited(&decode(&old), &self.order(), edit)
            .map_err(Error::text(self.folder.join(MANIFEST)))?;
        Ok(if old.contains(&b'\r') { new.replace('\n', "\r\n") } else { new }.into())
    }

    /// Changes the manifest on the disk. Read the game again to see the change.
    pub fn edit(&self, edit: Edit) -> Result<()> {
        let path = self.path(MANIFEST);
        if !matches!(self.root, FileRoot::Folder(_)) {
            return Err(Error::refused(&path, "only a game in a folder can be changed"));
        }
        files::write_atomic(&path, &self.edited(edit)?)
    }

    /// Every file that the game needs, and no other. The manifest is given the game's id, so that
    /// all exports share their progress. A level that cannot be read is packed as it is.
    pub fn pack(&self) -> Result<MemoryFiles> {
        let mut needed = vec![self.folder.join(SHEET_FILE)];
        needed.extend(tune_files().map(|(_, file)| self.folder.join(file)));
        for source in self.levels.iter().flat_map(GameLevel::sources) {
            let _ = source.load(&mut needed);
        }
        let manifest = match self.manifest.id.is_empty() {
            true => self.edited(Edit::Set("id", &self.id))?,
            false => self.manifest_bytes()?,
        };
        let mut size = manifest.len();
        let mut bundle = MemoryFiles::from([(MANIFEST.into(), manifest)]);
        for path in needed.iter().filter(|path| self.root.has(path)) {
            // What lies outside was not read, and the level has done without it or failed.
            let name = self.root.name_of(&self.root.find(path)).and(self.root.name_of(path));
            let Some(name) = name.ok().filter(|it| !bundle.contains_key(it)) else { continue };
            let bytes = self.root.read(path)?;
            size += bytes.len();
            if size > MAX_FILE_BYTES {
                let why = format!("the game is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
                return Err(Error::refused(&self.folder.join(MANIFEST), why));
            }
            bundle.insert(name, bytes);
        }
        Ok(bundle)
    }
}

/// The name of each tune that a game can have, and its path from the game's folder.
fn tune_files() -> impl Iterator<Item = (&'static str, String)> {
    let names = [TITLE].into_iter().chain(Theme::ALL.iter().map(|theme| theme.name()));
    names.map(|name| (name, format!("{TUNES}/{name}.txt")))
}
