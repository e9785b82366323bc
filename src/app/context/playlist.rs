//! The list of levels that the play screen and the level select move through: a game's levels, a
//! folder's, or a single one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use snap8::level::Level;

use super::Context;
use crate::content::game::{Game, GameLevel};
use crate::content::level_files::LevelFiles;
use crate::content::level_names;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::root::FileRoot;
use crate::platform::watcher::Watcher;
use crate::platform::{Result, disk, files};

/// One level to play.
#[derive(Clone, Debug)]
pub enum PlaylistEntry {
    /// A level in a file, which is reloaded whenever it changes.
    File(LevelSource),
    /// A level that is in no file: the editor's, or a replay's.
    InMemory(Box<Level>),
}

impl PlaylistEntry {
    /// The file's name without its extension, which is shown for a level that has no `name`.
    pub fn id(&self) -> String {
        match self {
            PlaylistEntry::File(source) => level_names::stem(&source.path),
            PlaylistEntry::InMemory(_) => String::new(),
        }
    }

    /// Reads the level. The files that it depends on are added to `files_to_watch`.
    pub fn load(&self, files_to_watch: &mut Vec<PathBuf>) -> Result<LoadedLevel> {
        match self {
            PlaylistEntry::File(source) => source.load(files_to_watch),
            PlaylistEntry::InMemory(level) => Ok(LoadedLevel::from(Level::clone(level))),
        }
    }

    /// What identifies the level: its file and, in an LDtk project, the name of the level there.
    fn identity(&self) -> Option<(&Path, Option<&str>)> {
        let PlaylistEntry::File(source) = self else { return None };
        Some((&source.path, source.options.level.as_deref()))
    }

    fn is(&self, other: &PlaylistEntry) -> bool {
        self.identity().is_some() && self.identity() == other.identity()
    }
}

/// Levels in order, and which is selected. It keeps up with files that are added, renamed or
/// removed.
#[derive(Clone)]
pub struct Playlist {
    /// Never empty.
    pub entries: Vec<PlaylistEntry>,
    /// The index of `chosen`. If that level's file has been removed, this is where it was, and may
    /// be one past the end.
    pub index: usize,
    pub chosen: PlaylistEntry,
    origin: Origin,
    /// A message that names the folder's files that are not played, and whether it has been shown.
    skipped_files: (Option<String>, bool),
}

/// Where the list comes from, and so how it is refreshed.
#[derive(Clone)]
enum Origin {
    Fixed,
    Folder(Box<LevelSource>, Watcher),
    Game(Rc<Game>),
}

impl Playlist {
    pub fn single(entry: PlaylistEntry) -> Playlist {
        Playlist::new(vec![entry], Origin::Fixed)
    }

    /// The levels at a path: the file itself, or those in the folder.
    pub fn at(source: &LevelSource) -> Result<Playlist> {
        if !disk::is_dir(&source.path) {
            return Ok(Playlist::single(PlaylistEntry::File(source.clone())));
        }
        let mut watcher = Watcher::default();
        watcher.watch(std::slice::from_ref(&source.path));
        let (entries, skipped_files) = in_folder(source, &mut watcher)?;
        let playlist = Playlist::new(entries, Origin::Folder(Box::new(source.clone()), watcher));
        Ok(Playlist { skipped_files: (skipped_files, false), ..playlist })
    }

    /// A game's levels, with the one at `index` selected.
    pub fn of(game: &Rc<Game>, index: usize) -> Playlist {
        let mut playlist = Playlist::new(in_game(game), Origin::Game(game.clone()));
        playlist.choose(index);
        playlist
    }

    fn new(entries: Vec<PlaylistEntry>, origin: Origin) -> Playlist {
        Playlist {
            chosen: entries[0].clone(),
            entries,
            index: 0,
            origin,
            skipped_files: (None, false),
        }
    }

    pub fn choose(&mut self, index: usize) {
        self.index = index.min(self.entries.len() - 1);
        self.chosen = self.entries[self.index].clone();
    }

    /// The game's levels, in the order of `entries`. Empty if the list is not a game's.
    pub fn game_levels(&self) -> &[GameLevel] {
        if let Origin::Game(game) = &self.origin { &game.levels } else { &[] }
    }

    /// The selected level, if it belongs to a game.
    pub fn game_level(&self) -> Option<&GameLevel> {
        let PlaylistEntry::File(chosen) = &self.chosen else { return None };
        self.game_levels().get(self.index).filter(|level| level.is(chosen))
    }

    fn is_selected_removed(&self) -> bool {
        !self.entries.get(self.index).is_some_and(|entry| entry.is(&self.chosen))
    }

    /// The index of the level after the chosen one, for a `step` of 1, or before it, for -1.
    pub fn neighbour(&self, step: isize) -> Option<usize> {
        // When the selected level has been removed, the next one has moved up to its index.
        let has_moved_up =
            step > 0 && self.is_selected_removed() && !matches!(self.origin, Origin::Fixed);
        let index = self.index.checked_add_signed(step - isize::from(has_moved_up));
        index.filter(|&index| index < self.entries.len())
    }

    /// Call it once a frame. Picks up changes to the game or the folder, and any copy that the
    /// editor has saved. Returns whether the list may have changed.
    pub fn refresh(&mut self, ctx: &mut Context) -> bool {
        let has_changed = match &mut self.origin {
            Origin::Fixed => false,
            Origin::Folder(_, watcher) => watcher.poll(ctx.now),
            Origin::Game(game) => !Rc::ptr_eq(&std::mem::replace(game, ctx.game.clone()), game),
        };
        if has_changed {
            self.relist();
        }
        if let Some(copy) = ctx.saved_copy.take() {
            self.use_saved_copy(copy).iter().for_each(|message| ctx.notify(message));
            return true;
        }
        if let (Some(message), is_shown @ false) = &mut self.skipped_files {
            ctx.notify_briefly(message);
            *is_shown = true;
        }
        has_changed
    }

    /// Handles the editor having saved the selected level to another file, `path`, and returns a
    /// message that says which of the two is played.
    ///
    /// A built-in level is replaced by the copy, which sets no records. An imported map that is
    /// played outside a game is not, since its author may still be changing it in Tiled or LDtk.
    fn use_saved_copy(&mut self, path: PathBuf) -> Option<String> {
        let name = files::display_path(&path);
        match &self.chosen {
            PlaylistEntry::File(LevelSource { root: FileRoot::Memory(_), .. }) => {
                self.entries[self.index] =
                    PlaylistEntry::File(LevelSource { path, ..LevelSource::default() });
                self.choose(self.index);
                Some(format!("Playing your copy: {name}"))
            }
            // A game picks up a map's edited copy when it reloads.
            _ if matches!(self.origin, Origin::Game(_)) && level_names::is_edited(&path) => None,
            PlaylistEntry::File(source) if source.path == path => None,
            _ if cfg!(target_arch = "wasm32") => {
                Some("This is the original. Your edits are among your levels.".into())
            }
            _ => Some(format!("This is the original. To play your edits: snap8 play {name}")),
        }
    }

    /// Lists the levels again. If the selected one has gone and a new one has appeared, that is
    /// taken to be a rename, and the new one is selected.
    pub fn relist(&mut self) {
        let new = match &mut self.origin {
            Origin::Fixed => None,
            Origin::Folder(source, watcher) => {
                in_folder(source, watcher).ok().map(|(new, skipped)| {
                    if skipped != self.skipped_files.0 {
                        self.skipped_files = (skipped, false);
                    }
                    new
                })
            }
            Origin::Game(game) => Some(in_game(game)),
        };
        let Some(new) = new else { return };
        let was_there = !self.is_selected_removed();
        let old = std::mem::replace(&mut self.entries, new);
        let old: BTreeSet<_> = old.iter().map(PlaylistEntry::identity).collect();
        let is_new = |entry: &PlaylistEntry| was_there && !old.contains(&entry.identity());
        let same = self.entries.iter().position(|entry| entry.is(&self.chosen));
        let same_index = self.entries.get(self.index).is_some_and(is_new).then_some(self.index);
        match same.or(same_index).or_else(|| self.entries.iter().position(is_new)) {
            Some(index) => self.choose(index),
            None => self.index = self.index.min(self.entries.len()),
        }
    }
}

/// Lists a folder's levels, with a message that names any files that were skipped. Those are
/// watched too, since an edit may turn one into a level.
fn in_folder(
    folder: &LevelSource,
    watcher: &mut Watcher,
) -> Result<(Vec<PlaylistEntry>, Option<String>)> {
    let found = LevelFiles::in_folder(&folder.path)?;
    watcher.watch(&[&found.others[..], std::slice::from_ref(&folder.path)].concat());
    let entries =
        found.levels.iter().map(|path| PlaylistEntry::File(folder.with_path(path.clone())));
    Ok((entries.collect(), found.skipped_message(&folder.path)))
}

fn in_game(game: &Game) -> Vec<PlaylistEntry> {
    game.levels.iter().map(|level| PlaylistEntry::File(level.source.clone())).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_map_that_is_played_alone_says_that_it_lacks_the_saved_edits() {
        let edited = || PathBuf::from("a.tmx.edited.txt");
        let message = |path| {
            Playlist::single(PlaylistEntry::File(LevelSource { path, ..LevelSource::default() }))
                .use_saved_copy(edited())
        };
        assert!(message("a.tmx".into()).unwrap().ends_with("snap8 play a.tmx.edited.txt"));
        assert_eq!(message(edited()), None);
    }

    #[test]
    fn the_place_in_a_folder_is_kept_as_levels_are_added_renamed_and_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        ["b", "d", "f"].iter().for_each(|name| fs::write(path(name), "P").unwrap());
        let mut list =
            Playlist::at(&LevelSource { path: path(""), ..LevelSource::default() }).unwrap();
        list.choose(1);
        let mut around = || {
            list.relist();
            let name = |step| list.neighbour(step).map_or("-".into(), |at| list.entries[at].id());
            name(-1) + &list.chosen.id() + &name(1)
        };
        fs::write(path("c"), "P").unwrap();
        assert_eq!(around(), "cdf");
        fs::rename(path("d"), path("a")).unwrap();
        assert_eq!(around(), "-ab");
        fs::remove_file(path("a")).unwrap();
        assert_eq!(around(), "-ab");
        fs::write(path("z"), "P").unwrap();
        assert_eq!(around(), "-ab");
        fs::write(path("a"), "P").unwrap();
        assert_eq!(around(), "-ab");
    }
}
