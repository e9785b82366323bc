//! A game: a manifest, levels, and perhaps a sprite sheet and tunes, in a folder or in memory.
//!
//! This file opens a [`Game`] and packs it for export. Then read:
//! - `levels`: which levels it has, and in what order;
//! - `assets`: its sprite sheet and tunes, and warnings about files that go unused;
//! - `progress_keys`: the names under which its progress is saved;
//! - `organize`: adding, renaming, moving and deleting levels, for the editor;
//! - `campaign`: the built-in game.
//!
//! A game is only data. Every file is read through a [`FileRoot`], which keeps a downloaded game
//! from reaching any file outside its folder.

mod assets;
mod campaign;
mod levels;
mod organize;
mod progress_keys;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use snap8::level::decode;

pub use super::manifest::LEVELS;
use super::manifest::{Edit, MANIFEST, Manifest, apply_edit};
use super::toml_reader;
use crate::platform::files::{self, MAX_FILE_BYTES};
use crate::platform::letter_case::lower_name;
use crate::platform::root::{FileRoot, MemoryFiles};
use crate::platform::{Error, Result};
pub use levels::GameLevel;
pub use organize::{DeletedLevel, TRASH_FOLDER};
#[cfg(target_arch = "wasm32")]
pub use organize::{file_stem, numbered_names};

/// Where a game comes from, which decides what its menus offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// snap8's built-in game, with the lab and the editor.
    Campaign,
    /// A folder that its author has opened, with the editor.
    Project,
    /// A game as its players get it, with no lab or editor.
    Exported,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub kind: GameKind,
    /// The prefix of the paths of all its files. It is empty for a game in memory.
    pub folder: PathBuf,
    pub root: FileRoot,
    pub manifest: Manifest,
    /// The manifest's `id`, or else one made from a hash of the folder's path.
    pub id: String,
    /// At least one. They have been found, but not loaded.
    pub levels: Vec<GameLevel>,
    /// The [`GameLevel::key`] of every level.
    level_keys: BTreeSet<String>,
    /// Messages about likely mistakes that do not stop the game from running.
    pub warnings: Vec<String>,
    /// Edited copies of maps whose map, or whose level of a project, has been renamed or removed.
    orphaned_edits: Vec<PathBuf>,
}

impl Game {
    /// The game's folder, if `path` is a game's folder or its manifest.
    pub fn folder_at(path: &Path) -> Option<&Path> {
        let folder = if lower_name(path) == MANIFEST { path.parent()? } else { path };
        FileRoot::Folder(folder.into()).has(&folder.join(MANIFEST)).then_some(folder)
    }

    /// Whether a file is a level of the game whose folder it lies in, or of the campaign
    /// when the program runs from its source tree.
    pub fn is_level_of_any_game(path: &Path) -> bool {
        let absolute = std::path::absolute(path).unwrap_or_default();
        let games = absolute.ancestors().filter_map(Game::folder_at).flat_map(Game::open);
        games.chain([Game::campaign()].into_iter().filter(Game::is_on_disk)).any(|game| {
            let mut sources = game.levels.iter().flat_map(GameLevel::sources);
            sources.any(|source| files::is_same_file(&source.path, path))
        })
    }

    /// If `folder` is the `levels/` of a game or of snap8's source tree, the folder above it.
    pub fn folder_above_levels(folder: &Path) -> Option<PathBuf> {
        let absolute = Path::new(".").join(folder).canonicalize().ok()?;
        let above = absolute.parent().filter(|_| lower_name(&absolute) == LEVELS)?;
        let is_game = Game::folder_at(above).is_some() || campaign::is_checkout(above);
        // Prefer the path as the user wrote it to the canonical one.
        let as_written = folder.parent().filter(|_| lower_name(folder) == LEVELS);
        is_game.then(|| as_written.unwrap_or(above).into())
    }

    /// The path of one of the game's files, in the letter case that it has on the disk.
    pub fn path(&self, file: &str) -> PathBuf {
        self.root.resolve_case(&self.folder.join(file))
    }

    /// The game in a folder, opened by its author.
    pub fn open(folder: &Path) -> Result<Game> {
        Game::read(GameKind::Project, folder.into(), FileRoot::Folder(folder.into()))
    }

    /// An exported game, from the files of its zip.
    pub fn from_files(files: MemoryFiles) -> Result<Game> {
        Game::read(GameKind::Exported, PathBuf::new(), FileRoot::Memory(Arc::new(files)))
    }

    /// The game whose manifest lies beside the program, if one does.
    pub fn beside_program() -> Result<Option<Game>> {
        let program = std::env::current_exe().unwrap_or_default();
        let game = program.parent().and_then(Game::folder_at).map(Game::open).transpose()?;
        Ok(game.map(|game| Game { kind: GameKind::Exported, ..game }))
    }

    fn read(kind: GameKind, folder: PathBuf, root: FileRoot) -> Result<Game> {
        Game::empty(kind, folder, root).reread(&mut Vec::new())
    }

    /// A game of which nothing has been read yet.
    fn empty(kind: GameKind, folder: PathBuf, root: FileRoot) -> Game {
        let (manifest, id, levels, level_keys, warnings, orphaned_edits) = Default::default();
        Game { kind, folder, root, manifest, id, levels, level_keys, warnings, orphaned_edits }
    }

    /// Reads the manifest and finds the levels again. Every file and folder that the result depends
    /// on is added to `dependencies`, even if it is missing, so that the caller can watch them.
    pub fn reread(&self, dependencies: &mut Vec<PathBuf>) -> Result<Game> {
        let path = self.path(MANIFEST);
        dependencies.push(path.clone());
        let text = decode(&self.manifest_bytes()?);
        let mut game = Game::empty(self.kind, self.folder.clone(), self.root.clone());
        game.manifest = Manifest::parse(&text).map_err(Error::text(path))?;
        game.id = game.find_id();
        game.find_levels(&text, dependencies)?;
        game.level_keys = game.levels.iter().map(|level| level.key.clone()).collect();
        game.warn_of_assets();
        Ok(game)
    }

    fn warn(&mut self, path: &Path, message: impl ToString) {
        self.warnings.push(Error::refused(path, message).to_string());
    }

    fn manifest_bytes(&self) -> Result<Vec<u8>> {
        if self.kind == GameKind::Campaign {
            return Ok(campaign::MANIFEST_TEXT.into());
        }
        let path = self.path(MANIFEST);
        let bytes = self.root.read(&path)?;
        toml_reader::check_size(&path, &bytes)?;
        Ok(bytes)
    }

    /// Whether the game's files are on the disk, where they can change.
    pub fn is_on_disk(&self) -> bool {
        !matches!(self.root, FileRoot::Memory(_))
    }

    /// The manifest after an edit, in UTF-8 with the line endings that it had.
    pub(super) fn edited_manifest(&self, edit: Edit) -> Result<Vec<u8>> {
        let old = self.manifest_bytes()?;
        let new = apply_edit(&decode(&old), &self.order(), edit)
            .map_err(Error::text(self.folder.join(MANIFEST)))?;
        Ok(if old.contains(&b'\r') { new.replace('\n', "\r\n") } else { new }.into())
    }

    /// Changes the manifest on the disk. Read the game again to see the change.
    pub fn edit(&self, edit: Edit) -> Result<()> {
        let path = self.path(MANIFEST);
        if !matches!(self.root, FileRoot::Folder(_)) {
            return Err(Error::refused(&path, "only a game in a folder can be changed"));
        }
        files::write_atomic(&path, &self.edited_manifest(edit)?)
    }

    /// Every file that the game needs, and no other. The manifest is given the game's id, so that
    /// all exports share their progress. A level that cannot be read is packed as it is.
    pub fn pack(&self) -> Result<MemoryFiles> {
        let mut needed: Vec<_> = assets::files().map(|file| self.folder.join(file)).collect();
        for source in self.levels.iter().flat_map(GameLevel::sources) {
            // Loading is how the tilesets and images that a map refers to are found.
            let _ = source.load(&mut needed);
        }
        let manifest_path = self.path(MANIFEST);
        needed.retain(|path| *path != manifest_path);
        let manifest = match self.manifest.id.is_empty() {
            true => self.edited_manifest(Edit::Set("id", &self.id))?,
            false => self.manifest_bytes()?,
        };
        let mut size = manifest.len();
        let mut packed = MemoryFiles::from([(MANIFEST.into(), manifest)]);
        for path in needed.iter().filter(|path| self.root.has(path)) {
            // A file outside the game's folder has no name here. It was never read, so it is left
            // out.
            let name = self
                .root
                .relative_name(&self.root.resolve_case(path))
                .and(self.root.relative_name(path));
            let Some(name) = name.ok().filter(|it| !packed.contains_key(it)) else { continue };
            let bytes = self.root.read(path)?;
            size += bytes.len();
            if size > MAX_FILE_BYTES {
                let why = format!("the game is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
                return Err(Error::refused(&self.folder.join(MANIFEST), why));
            }
            packed.insert(name, bytes);
        }
        Ok(packed)
    }
}
