//! The levels to be played, wherever they come from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use snap8::level::Level;

use super::Context;
use crate::content::game::{Game, GameLevel};
use crate::content::level_files::LevelFiles;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::root::FileRoot;
use crate::platform::watcher::Watcher;
use crate::platform::{Result, disk, files, listing};

/// One level to play.
#[derive(Clone, Debug)]
pub enum Entry {
    /// It is loaded again whenever it is saved.
    File(LevelSource),
    /// One that is in no file: the editor's, or a replay's.
    Given(Box<Level>),
}

impl Entry {
    /// What a level with no `name` is called.
    pub fn id(&self) -> String {
        match self {
            Entry::File(source) => listing::stem(&source.path),
            Entry::Given(_) => String::new(),
        }
    }

    /// Reads the level. The files that it depends on are added to `tried`.
    pub fn load(&self, tried: &mut Vec<PathBuf>) -> Result<LoadedLevel> {
        match self {
            Entry::File(source) => source.load(tried),
            Entry::Given(level) => Ok(LoadedLevel::from(Level::clone(level))),
        }
    }

    /// Its file, and which of a project's levels it is.
    fn place(&self) -> Option<(&Path, Option<&str>)> {
        let Entry::File(source) = self else { return None };
        Some((&source.path, source.options.level.as_deref()))
    }

    fn is(&self, other: &Entry) -> bool {
        self.place().is_some() && self.place() == other.place()
    }
}

/// Levels in order, and the place among them. It follows levels that are added, renamed or removed.
#[derive(Clone)]
pub struct Playlist {
    /// At least one.
    pub entries: Vec<Entry>,
    /// Where `chosen` is, or was until its file went.
    pub index: usize,
    pub chosen: Entry,
    origin: Origin,
    /// Names the files in a folder that are not played, and says whether that has been shown.
    passed_over: (Option<String>, bool),
}

#[derive(Clone)]
enum Origin {
    Fixed,
    Folder(Box<LevelSource>, Watcher),
    Game(Rc<Game>),
}

impl Playlist {
    pub fn single(entry: Entry) -> Playlist {
        Playlist::new(vec![entry], Origin::Fixed)
    }

    /// The levels at a path: the file itself, or those in the folder.
    pub fn at(source: &LevelSource) -> Result<Playlist> {
        if !disk::is_dir(&source.path) {
            return Ok(Playlist::single(Entry::File(source.clone())));
        }
        let mut watcher = Watcher::default();
        watcher.follow(std::slice::from_ref(&source.path));
        let (entries, passed_over) = in_folder(source, &mut watcher)?;
        let playlist = Playlist::new(entries, Origin::Folder(Box::new(source.clone()), watcher));
        Ok(Playlist { passed_over: (passed_over, false), ..playlist })
    }

    pub fn of(game: &Rc<Game>, index: usize) -> Playlist {
        let mut playlist = Playlist::new(in_game(game), Origin::Game(game.clone()));
        playlist.choose(index);
        playlist
    }

    fn new(entries: Vec<Entry>, origin: Origin) -> Playlist {
        Playlist {
            chosen: entries[0].clone(),
            entries,
            index: 0,
            origin,
            passed_over: (None, false),
        }
    }

    pub fn choose(&mut self, index: usize) {
        self.index = index.min(self.entries.len() - 1);
        self.chosen = self.entries[self.index].clone();
    }

    /// A game's levels, which match `entries`. Other levels have no records and no chapters.
    pub fn game_levels(&self) -> &[GameLevel] {
        if let Origin::Game(game) = &self.origin { &game.levels } else { &[] }
    }

    pub fn game_level(&self) -> Option<&GameLevel> {
        let Entry::File(chosen) = &self.chosen else { return None };
        self.game_levels().get(self.index).filter(|level| level.is(chosen))
    }

    fn is_gone(&self) -> bool {
        !self.entries.get(self.index).is_some_and(|entry| entry.is(&self.chosen))
    }

    /// The index of the level after the chosen one, for a `step` of 1, or before it, for -1.
    pub fn neighbour(&self, step: isize) -> Option<usize> {
        let is_filled = step > 0 && self.is_gone() && !matches!(self.origin, Origin::Fixed);
        let index = self.index.checked_add_signed(step - isize::from(is_filled));
        index.filter(|&index| index < self.entries.len())
    }

    /// Takes in any change to the list, and says whether there was one.
    pub fn follow(&mut self, ctx: &mut Context) -> bool {
        let has_changed = match &mut self.origin {
            Origin::Fixed => false,
            Origin::Folder(_, watcher) => watcher.poll(ctx.now),
            Origin::Game(game) => !Rc::ptr_eq(&std::mem::replace(game, ctx.game.clone()), game),
        };
        if has_changed {
            self.relist();
        }
        if let Some(copy) = ctx.saved_copy.take() {
            self.take_copy(copy).iter().for_each(|news| ctx.notify(news));
            return true;
        }
        if let (Some(message), is_shown @ false) = &mut self.passed_over {
            ctx.notify_briefly(message);
            *is_shown = true;
        }
        has_changed
    }

    /// The editor has saved the chosen level to another file. A built-in level gives way to that,
    /// with no record at stake. A map that is played alone stays, since its own editor may be open.
    /// Returns a message that says which is played.
    fn take_copy(&mut self, path: PathBuf) -> Option<String> {
        let name = files::shown(&path);
        match &self.chosen {
            Entry::File(LevelSource { root: FileRoot::Memory(_), .. }) => {
                self.entries[self.index] =
                    Entry::File(LevelSource { path, ..LevelSource::default() });
                self.choose(self.index);
                Some(format!("Playing your copy: {name}"))
            }
            // A game takes its maps' edited text by itself.
            _ if matches!(self.origin, Origin::Game(_)) && listing::is_edited(&path) => None,
            Entry::File(source) if source.path == path => None,
            _ => Some(format!("This is the original. To play your edits: snap8 play {name}")),
        }
    }

    /// Lists the levels again. If the chosen one has gone as another came, it was renamed.
    pub fn relist(&mut self) {
        let new = match &mut self.origin {
            Origin::Fixed => None,
            Origin::Folder(source, watcher) => {
                in_folder(source, watcher).ok().map(|(new, rest)| {
                    if rest != self.passed_over.0 {
                        self.passed_over = (rest, false);
                    }
                    new
                })
            }
            Origin::Game(game) => Some(in_game(game)),
        };
        let Some(new) = new else { return };
        let was_there = !self.is_gone();
        let old = std::mem::replace(&mut self.entries, new);
        let old: BTreeSet<_> = old.iter().map(Entry::place).collect();
        let is_new = |entry: &Entry| was_there && !old.contains(&entry.place());
        let same = self.entries.iter().position(|entry| entry.is(&self.chosen));
        let in_place = self.entries.get(self.index).is_some_and(is_new).then_some(self.index);
        match same.or(in_place).or_else(|| self.entries.iter().position(is_new)) {
            Some(index) => self.choose(index),
            None => self.index = self.index.min(self.entries.len()),
        }
    }
}

/// A folder's levels, and what is passed over. That is watched too, since it may become a level.
fn in_folder(folder: &LevelSource, watcher: &mut Watcher) -> Result<(Vec<Entry>, Option<String>)> {
    let found = LevelFiles::in_folder(&folder.path)?;
    watcher.follow(&[&found.others[..], std::slice::from_ref(&folder.path)].concat());
    let entries = found.levels.iter().map(|path| Entry::File(folder.with_path(path.clone())));
    Ok((entries.collect(), found.passed_over(&folder.path)))
}

fn in_game(game: &Game) -> Vec<Entry> {
    game.levels.iter().map(|level| Entry::File(level.source.clone())).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_map_that_is_played_alone_says_that_it_lacks_the_saved_edits() {
        let edited = || PathBuf::from("a.tmx.edited.txt");
        let news = |path| {
            Playlist::single(Entry::File(LevelSource { path, ..LevelSource::default() }))
                .take_copy(edited())
        };
        assert!(news("a.tmx".into()).unwrap().ends_with("snap8 play a.tmx.edited.txt"));
        assert_eq!(news(edited()), None);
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
