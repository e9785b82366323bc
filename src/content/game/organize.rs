//! Adds, renames, reorders and deletes a game's levels for the editor, keeping the files and the
//! manifest in step.
//!
//! A level is named by its file's path from the game's folder. No level is ever overwritten or
//! erased. Call [`Game::reread`] to see a change.
//!
//! An imported map, say `cave.tmx`, moves with its *side file* of import options, `cave.tmx.toml`,
//! and with the *edited copies* that the editor saves as text, such as `cave.tmx.edited.txt`.

use std::path::{Path, PathBuf};

use super::{Game, LEVELS};
use crate::content::level_names;
use crate::content::manifest::{Edit, MANIFEST};
use crate::content::side_file;
use crate::platform::{Error, Result, disk, files, letter_case};

/// The subfolder to which deleted levels are moved.
pub const TRASH_FOLDER: &str = ".deleted";
/// The most characters of a level's name that go into its file name.
const MAX_STEM: usize = 40;

/// What is needed to undo the deletion of a level.
pub struct DeletedLevel {
    file: String,
    trash_path: PathBuf,
    /// Where it was in the order of levels.
    index: usize,
    /// The manifest before and after.
    manifests: [Vec<u8>; 2],
}

/// A method that gives a `String` gives the level's new path from the game's folder.
impl Game {
    /// Adds a level at the end. Its file name has the next number, padded like the last level's.
    pub fn add_level(&self, text: &[u8]) -> Result<String> {
        let order = self.order();
        let digits = order.last().map(|last| number_of(last)).unwrap_or_default();
        let number = digits.parse::<u32>().map_or(order.len(), |last| last as usize) + 1;
        let file = format!("{LEVELS}/{number:0width$}-level.txt", width = digits.len());
        self.insert(self.unused_name(&file), text, order.len())
    }

    /// Adds a text level straight after `file`, with a file name based on that one.
    pub fn add_level_after(&self, file: &str, text: &[u8]) -> Result<String> {
        let copy = self.unused_name(&format!("{}_copy.txt", split_extension(file).0));
        self.insert(copy, text, self.index_of(file) + 1)
    }

    fn insert(&self, file: String, text: &[u8], index: usize) -> Result<String> {
        files::write_atomic(&self.create_folder_for(&file)?, text)?;
        let mut order = self.order();
        order.insert(index, file.clone());
        self.save_order(&order).map(|()| file)
    }

    /// Renames a level's file to match `name`, keeping its number, its extension and its position.
    pub fn rename_level(&self, file: &str, name: &str) -> Result<String> {
        let stem = format!("{}-{}", number_of(file), file_stem(name));
        let stem = stem.trim_matches('-');
        let folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
        let wanted = format!("{folder}{stem}{}", split_extension(file).1);
        if stem.is_empty() || letter_case::same(&wanted, file) {
            return Ok(file.into());
        }
        let (new, mut order) = (self.unused_name(&wanted), self.order());
        order[self.index_of(file)].clone_from(&new);
        // The manifest goes first, since it is the one that may be refused.
        files::check_writable(&self.path(file))?;
        self.edit(Edit::Rename(file, &new))?;
        self.move_files(&self.path(file), &self.path(&new))?;
        self.reread(&mut Vec::new())?.save_order(&order).map(|()| new)
    }

    /// Moves a level `by` positions later, or earlier if negative. It stops at either end.
    pub fn move_level(&self, file: &str, by: isize) -> Result<()> {
        let (mut order, from) = (self.order(), self.index_of(file));
        let file = order.remove(from);
        order.insert(from.saturating_add_signed(by).min(order.len()), file);
        self.save_order(&order)
    }

    /// Moves a level to the [`TRASH_FOLDER`].
    pub fn delete_level(&self, file: &str) -> Result<DeletedLevel> {
        let (mut order, index, path) = (self.order(), self.index_of(file), self.path(file));
        order.remove(index);
        if order.is_empty() {
            return Err(Error::refused(&path, "a game needs at least one level"));
        }
        let name = file.rsplit('/').next().unwrap_or(file);
        let trash_path =
            self.create_folder_for(&self.unused_name(&format!("{TRASH_FOLDER}/{name}")))?;
        let before = self.manifest_bytes()?;
        // `Edit::Order` also moves a chapter's start off the deleted level.
        match self.manifest.chapters.iter().any(|(_, first)| first.refers_to(file)) {
            true => self.edit(Edit::Order(&order))?,
            false => self.save_order(&order)?,
        }
        self.move_files(&path, &trash_path)?;
        Ok(DeletedLevel {
            file: file.into(),
            trash_path,
            index,
            manifests: [before, self.manifest_bytes()?],
        })
    }

    /// Puts a deleted level back in its place, and in its chapter if the manifest has not
    /// changed since.
    pub fn restore_level(&self, deleted: &DeletedLevel) -> Result<String> {
        let DeletedLevel { trash_path, index, manifests: [before, after], .. } = deleted;
        let (file, mut order) = (self.unused_name(&deleted.file), self.order());
        self.move_files(trash_path, &self.create_folder_for(&file)?)?;
        if file == deleted.file && self.manifest_bytes()? == *after {
            files::write_atomic(&self.path(MANIFEST), before)?;
        } else {
            order.insert(order.len().min(*index), file.clone());
            self.save_order(&order)?;
        }
        Ok(file)
    }

    /// Saves the order of the levels. A manifest with no `levels` gets one only if the files' names
    /// no longer give this order.
    fn save_order(&self, order: &[String]) -> Result<()> {
        let paths: Vec<PathBuf> = order.iter().map(PathBuf::from).collect();
        let names = level_names::FolderNames::of(&paths);
        let would_be_found = !paths.iter().any(|path| names.is_backup(path))
            && level_names::natural_order(paths.clone()) == paths;
        if self.manifest.levels.is_none() && would_be_found {
            return Ok(());
        }
        self.edit(Edit::Order(order))
    }

    fn index_of(&self, file: &str) -> usize {
        self.order().iter().position(|other| other == file).unwrap_or_default()
    }

    /// `file`, with a number added if that name is taken, even by a leftover side file.
    fn unused_name(&self, file: &str) -> String {
        let names = numbered_names(file);
        let is_free = |path: &PathBuf| !self.root.has(path) && self.companions(path).is_empty();
        self.relative_path(&names.map(|name| self.path(&name)).find(is_free).unwrap_or_default())
    }

    /// Makes the folder for a file, and gives the file's path.
    fn create_folder_for(&self, file: &str) -> Result<PathBuf> {
        let path = self.path(file);
        let folder = path.parent().unwrap_or(&self.folder);
        // In a downloaded game, the folder could be a symbolic link that leads out of the game.
        self.root.relative_name(folder).map_err(Error::io("write", &path))?;
        disk::create_dir_all(folder).map_err(Error::io("create", folder))?;
        Ok(path)
    }

    /// The files that belong to a map: its side file and edited copies. Each comes with the
    /// extension that it adds to the map's name.
    fn companions(&self, map: &Path) -> Vec<(PathBuf, String)> {
        let side = self.root.resolve_case(&side_file::path_for(map));
        let name = letter_case::lower_name(map) + ".";
        let siblings = self.root.list(map.parent().unwrap_or(map)).unwrap_or_default();
        let edited =
            siblings.into_iter().filter(|it| level_names::is_edited(it)).filter_map(|path| {
                let file_name = path.file_name()?.to_str()?;
                let extension =
                    file_name.splitn(name.matches('.').count() + 1, '.').last()?.to_string();
                letter_case::lower_name(&path).starts_with(&name).then_some((path, extension))
            });
        self.root.has(&side).then(|| (side, "toml".into())).into_iter().chain(edited).collect()
    }

    /// Moves a level's file, and its companions with it.
    fn move_files(&self, from: &Path, to: &Path) -> Result<()> {
        disk::rename(from, to).map_err(Error::io("move", from))?;
        self.companions(from).iter().try_for_each(|(file, extension)| {
            let to: &Path = &to.with_added_extension(extension);
            disk::rename(file, to).map_err(Error::io("move", file))
        })
    }
}

/// A level's name or a game's title as the stem of a file's name: `The Mill!` gives `the-mill`.
pub fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(MAX_STEM).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// The names to try for a new file, without end: `a.txt`, `a_2.txt`, `a_3.txt` and so on.
pub fn numbered_names(file: &str) -> impl Iterator<Item = String> {
    let (stem, extension) = split_extension(file);
    let numbered = (2..).map(move |number| format!("{stem}_{number}{extension}"));
    [file.to_string()].into_iter().chain(numbered)
}

/// A path without its extension, and that extension with its dot.
fn split_extension(file: &str) -> (&str, &str) {
    let name_at = file.rfind('/').map_or(0, |slash| slash + 1);
    file.split_at((name_at + level_names::stem(Path::new(file)).len()).min(file.len()))
}

/// The digits that a file's name starts with.
fn number_of(file: &str) -> String {
    level_names::stem(Path::new(file)).chars().take_while(char::is_ascii_digit).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const PLAIN: &str = "format = 1 # mine\ntitle = 'T'\n";

    fn game_of(folder: &Path, manifest: &str) -> Game {
        fs::create_dir(folder.join(LEVELS)).unwrap();
        for name in ["01-a", "02-b", "03-c"] {
            fs::write(folder.join(format!("levels/{name}.txt")), format!("P;{name}")).unwrap();
        }
        fs::write(folder.join(MANIFEST), manifest).unwrap();
        Game::open(folder).unwrap()
    }

    /// The stems of the levels as they are on the disk, with `>` where a chapter starts.
    fn listed(game: &mut Game) -> String {
        *game = game.reread(&mut Vec::new()).unwrap();
        assert_eq!(game.warnings, [""; 0]);
        let name = |level: &super::super::GameLevel| {
            ">".repeat(level.chapter.iter().len()) + &level_names::stem(&level.source.path)
        };
        game.levels.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_manifest_lists_levels_only_once_their_names_no_longer_give_the_order() {
        let folder = tempfile::tempdir().unwrap();
        let game = &mut game_of(folder.path(), PLAIN);
        game.add_level(b"P").unwrap();
        assert_eq!(listed(game), "01-a 02-b 03-c 04-level");
        game.add_level_after("levels/01-a.txt", b"P").unwrap();
        assert_eq!(listed(game), "01-a 01-a_copy 02-b 03-c 04-level");
        game.rename_level("levels/02-b.txt", "../The Déep: End").unwrap();
        assert_eq!(listed(game), "01-a 01-a_copy 02-the-déep-end 03-c 04-level");
        assert_eq!(game.manifest_bytes().unwrap(), PLAIN.as_bytes());
        game.move_level("levels/03-c.txt", -9).unwrap();
        assert_eq!(listed(game), "03-c 01-a 01-a_copy 02-the-déep-end 04-level");
        game.rename_level("levels/01-a_copy.txt", "A").unwrap();
        assert_eq!(listed(game), "03-c 01-a 01-a_2 02-the-déep-end 04-level");
        assert_eq!(fs::read(folder.path().join("levels/01-a.txt")).unwrap(), b"P;01-a");
        assert!(game.manifest_bytes().unwrap().starts_with(b"format = 1 # mine"));
    }

    #[test]
    fn deleted_levels_come_back_whole_in_their_places_and_chapters() {
        let folder = tempfile::tempdir().unwrap();
        let manifest = format!("{PLAIN}[chapters]\nTwo = 'levels/02-b.txt'\n");
        let game = &mut game_of(folder.path(), &manifest);
        let first = game.delete_level("levels/02-b.txt").unwrap();
        assert_eq!(listed(game), "01-a >03-c");
        let second = game.delete_level("levels/01-a.txt").unwrap();
        assert_eq!(listed(game), ">03-c");
        let last = game.delete_level("levels/03-c.txt").err().unwrap();
        assert!(last.to_string().ends_with("a game needs at least one level"));
        game.restore_level(&second).unwrap();
        assert_eq!(listed(game), "01-a >03-c");
        game.restore_level(&first).unwrap();
        assert_eq!(listed(game), "01-a >02-b 03-c");
        assert_eq!(game.manifest_bytes().unwrap(), manifest.as_bytes());
        assert_eq!(fs::read(folder.path().join("levels/02-b.txt")).unwrap(), b"P;02-b");
    }

    #[test]
    fn a_renamed_map_keeps_its_own_side_file_and_takes_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let game = &mut game_of(folder.path(), PLAIN);
        let path = |name: &str| folder.path().join(LEVELS).join(name);
        for name in ["a.tmx", "A.TMX.TOML", "b.tmx", "New.tmx.toml"] {
            fs::write(path(name), name).unwrap();
        }
        for (old, new) in
            [("levels/a.tmx", "levels/new_2.tmx"), ("levels/b.tmx", "levels/new_3.tmx")]
        {
            *game = game.reread(&mut Vec::new()).unwrap();
            assert_eq!(game.rename_level(old, "New").unwrap(), new);
        }
        let side = |name: &str| fs::read_to_string(path(name)).unwrap_or_default();
        let sides = ["New.tmx.toml", "new_2.tmx.toml", "new_3.tmx.toml"].map(side);
        assert_eq!(sides, ["New.tmx.toml", "A.TMX.TOML", ""]);
    }

    #[test]
    fn a_level_that_comes_back_does_not_replace_a_new_one_of_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let game = &mut game_of(folder.path(), PLAIN);
        let deleted = game.delete_level("levels/02-b.txt").unwrap();
        fs::write(folder.path().join("levels/02-b.txt"), "P;new").unwrap();
        listed(game);
        game.restore_level(&deleted).unwrap();
        assert_eq!(listed(game), "01-a 02-b_2 02-b 03-c");
        assert_eq!(fs::read(folder.path().join("levels/02-b.txt")).unwrap(), b"P;new");
    }
}
