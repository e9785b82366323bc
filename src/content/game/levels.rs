//! Finds a game's levels, their order and where its chapters start. It loads none of them.
//!
//! The levels are those that the manifest lists, or else the level files in `levels/` in order of
//! name.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Game, GameKind, LEVELS};
use crate::content::level_files::LevelFiles;
use crate::content::level_names;
use crate::content::manifest::{LevelRef, MANIFEST};
use crate::content::source::LevelSource;
use crate::content::toml_reader::TomlReader;
use crate::platform::letter_case::lower_name;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, disk, files};

const MAX_LEVELS: usize = 1000;

/// One level of a game. An LDtk project gives one for each level in it.
#[derive(Clone, Debug)]
pub struct GameLevel {
    pub source: LevelSource,
    /// The original map, if `source` is an edited copy of it. The editor cannot write maps, so it
    /// saves a text level beside the map, and the game plays that instead.
    pub map: Option<LevelSource>,
    /// Its file's path from the game's folder. For an edited map, that is the map's.
    pub file: String,
    /// The level's unique key in saved progress.
    pub key: String,
    /// The name of the chapter that starts here, if one does.
    pub chapter: Option<String>,
}

impl GameLevel {
    /// `source`, followed by the original map if there is one.
    pub fn sources(&self) -> impl Iterator<Item = &LevelSource> {
        [&self.source].into_iter().chain(&self.map)
    }

    /// Whether `source` is this level.
    pub fn is(&self, source: &LevelSource) -> bool {
        self.sources()
            .any(|own| own.path == source.path && own.options.level == source.options.level)
    }

    /// If the level is a map with an edited copy, makes the copy its source.
    fn use_edited_text(&mut self) {
        let LevelSource { path, root, options, .. } = &self.source;
        let text = level_names::edited_path(path, options.level.as_deref());
        if !lower_name(path).ends_with(".txt") && root.has(&text) {
            let text = LevelSource {
                path: root.resolve_case(&text),
                root: root.clone(),
                ..LevelSource::default()
            };
            self.map = Some(std::mem::replace(&mut self.source, text));
        }
    }

    /// The level's name in messages.
    pub fn name(&self) -> String {
        self.source.name()
    }
}

impl Game {
    /// Fills in `levels`. Errors point into `manifest_text`.
    pub(super) fn find_levels(
        &mut self,
        manifest_text: &str,
        dependencies: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let folder = self.path(LEVELS);
        let mut found = match LevelFiles::find(&self.root, &folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => LevelFiles::default(),
            found => found.map_err(Error::io("read", &folder))?,
        };
        // The other files are watched too: an empty one becomes a level when a grid is typed into
        // it.
        dependencies.extend([folder.clone()].into_iter().chain(found.others.clone()));
        match self.manifest.levels.clone() {
            None => {
                let mut keys = BTreeSet::new();
                for path in &found.levels {
                    self.add_file(self.relative_path(path), true, &mut keys, dependencies)?;
                }
            }
            Some(listed) => self.add_listed(&listed, manifest_text, &mut found, dependencies)?,
        }
        if self.levels.is_empty() {
            return Err(
                found.no_levels_error(&folder, "the game has no levels\nhelp: put one here")
            );
        }
        self.use_edited_maps(&mut found.backups, &mut found.others);
        // A map that the manifest leaves out takes its edits with it.
        let left_out = if self.manifest.levels.is_some() { &found.levels[..] } else { &[] };
        let is_left_out =
            |path| left_out.iter().any(|map| lower_name(path).starts_with(&lower_name(map)));
        let edited = found.backups.iter().filter(|path| level_names::is_edited(path));
        self.orphaned_edits = edited.filter(|path| !is_left_out(path)).cloned().collect();
        self.warnings.extend(found.skipped_message(&folder));
        self.warn_of_subfolders(&folder);
        self.mark_chapters(manifest_text);
        Ok(())
    }

    /// Adds the levels that the manifest lists, and takes their files out of `found`.
    fn add_listed(
        &mut self,
        listed: &[LevelRef],
        manifest_text: &str,
        found: &mut LevelFiles,
        dependencies: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let (mut keys, mut files, mut folders) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for level in listed {
            let parent = self.path(&level.path).parent().map(PathBuf::from);
            dependencies
                .extend(parent.filter(|it| {
                    folders.insert(it.clone()) && self.root.relative_name(it).is_ok()
                }));
            let file = self
                .check_listed(level, &mut files)
                .map_err(|(why, help)| self.error_at(manifest_text, level, &why, help))?;
            let is_in_levels = Path::new(&file).parent() == Some(Path::new(LEVELS));
            self.add_file(file, is_in_levels, &mut keys, dependencies)?;
        }
        let files: BTreeSet<_> = files.iter().map(|file| file.to_lowercase()).collect();
        for paths in [&mut found.levels, &mut found.backups, &mut found.others] {
            paths.retain(|path| !files.contains(&self.relative_path(path).to_lowercase()));
        }
        for path in &found.levels {
            self.warn(path, format!("this is left out, because `levels` in {MANIFEST} lacks it"));
        }
        Ok(())
    }

    /// Gives each chapter's name to its first level.
    fn mark_chapters(&mut self, manifest_text: &str) {
        let mut first_in_file = BTreeMap::new();
        for (index, level) in self.levels.iter().enumerate() {
            first_in_file.entry(level.file.to_lowercase()).or_insert(index);
        }
        for (name, first) in &self.manifest.chapters {
            let file = self.root.relative_name(&self.folder.join(&first.path)).unwrap_or_default();
            match first_in_file.get(&file.to_lowercase()).map(|&index| &mut self.levels[index]) {
                Some(level) if level.chapter.is_none() => level.chapter = Some(name.clone()),
                _ if self.kind == GameKind::Campaign => {}
                _ => {
                    let help = "name one of the game's levels, at which no other chapter starts";
                    let error =
                        self.error_at(manifest_text, first, "no chapter can start here", help);
                    self.warnings.push(error.to_string());
                }
            }
        }
    }

    /// An error that points at where the manifest names `level`.
    fn error_at(&self, manifest_text: &str, level: &LevelRef, message: &str, help: &str) -> Error {
        Error::text(self.path(MANIFEST))(TomlReader(manifest_text).error(
            level.span.clone(),
            message,
            help,
        ))
    }

    /// Replaces maps with their edited copies, which were taken for `backups` or `others`, and
    /// removes them from those lists of skipped files.
    fn use_edited_maps(&mut self, backups: &mut Vec<PathBuf>, others: &mut Vec<PathBuf>) {
        self.levels.iter_mut().for_each(GameLevel::use_edited_text);
        let mut used = BTreeSet::new();
        for level in &self.levels {
            let Some(map) = &level.map else { continue };
            // The web page cannot delete a file.
            let remedy =
                if cfg!(target_arch = "wasm32") { "drop its new version" } else { "delete it" };
            let why = format!(
                "this is played in place of {}\nhelp: {remedy} to play the map again",
                files::display_path(&map.path)
            );
            self.warnings.push(Error::refused(&level.source.path, why).to_string());
            used.insert(&level.source.path);
        }
        [backups, others].into_iter().for_each(|paths| paths.retain(|path| !used.contains(path)));
    }

    /// `path` relative to the game's folder, with `/` as the separator.
    pub(super) fn relative_path(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.folder).unwrap_or(path).iter();
        parts.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// A map is often copied in with its folder, whose levels count only if they are listed.
    fn warn_of_subfolders(&mut self, folder: &Path) {
        let entries = match self.root {
            FileRoot::Memory(_) => return,
            _ => disk::list(folder).unwrap_or_default(),
        };
        let used: BTreeSet<_> =
            self.levels.iter().flat_map(|it| it.source.path.ancestors()).collect();
        for subfolder in level_names::natural_order(entries) {
            let has_levels =
                || LevelFiles::find(&self.root, &subfolder).is_ok_and(|it| !it.levels.is_empty());
            if disk::is_dir(&subfolder) && !used.contains(&*subfolder) && has_levels() {
                let why = "the files in this folder are not played\n\
                           help: move a level up to levels/, or list it in `levels` in game.toml";
                self.warnings.push(Error::refused(&subfolder, why).to_string());
            }
        }
    }

    /// The normalised path of a level that the manifest lists, or an error message and its help.
    /// `files` collects the paths, to catch one that is listed twice.
    fn check_listed(
        &self,
        level: &LevelRef,
        files: &mut BTreeSet<String>,
    ) -> Result<String, (String, &'static str)> {
        let (path, name) = (self.folder.join(&level.path), &level.path);
        let refuse = |why: &str| {
            (
                format!("`{name}` cannot be a level: {why}"),
                "keep the level in the game's folder, \
             and give its path from there, such as `levels/a.txt`",
            )
        };
        if Path::new(name).has_root() || name.get(1..3) == Some(":/") {
            return Err(refuse("it is an absolute path"));
        }
        let file = self.root.relative_name(&path).map_err(|error| refuse(&error.to_string()))?;
        if !self.root.has(&path) {
            let help = "take it out of `levels`, or give its path from the game's folder, \
                        such as `levels/a.txt`";
            Err((refuse("there is no such file").0, help))
        } else if !files.insert(file.clone()) {
            Err((format!("`{name}` is listed twice"), "keep one, or list a copy of the file"))
        } else {
            Ok(file)
        }
    }

    /// Adds the levels in a file. A file that is directly in `levels/` has its stem in its key,
    /// unless that key is already among `keys`. Any other has its whole path.
    fn add_file(
        &mut self,
        file: String,
        is_in_levels: bool,
        keys: &mut BTreeSet<String>,
        dependencies: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let source = LevelSource {
            path: self.path(&file),
            root: self.root.clone(),
            ..LevelSource::default()
        };
        let short_key = self.key(&level_names::stem(&source.path));
        let is_free = !keys.contains(&short_key);
        let key = if is_in_levels && is_free { short_key } else { self.key(&format!("./{file}")) };
        // A project that cannot be read is one level, which shows the error.
        let is_project = file.to_lowercase().ends_with(".ldtk");
        dependencies.extend(is_project.then(|| source.path.clone()));
        for source in if is_project { source.each_level() } else { vec![source] } {
            let key = match &source.options.level {
                Some(name) => format!("{key}/{name}"),
                None => {
                    keys.insert(key.clone());
                    key.clone()
                }
            };
            self.levels.push(GameLevel {
                source,
                map: None,
                file: file.clone(),
                key,
                chapter: None,
            });
        }
        if self.levels.len() > MAX_LEVELS {
            let why = format!("the game has more than the limit of {MAX_LEVELS} levels");
            return Err(Error::refused(&self.folder.join(MANIFEST), why));
        }
        Ok(())
    }

    /// The paths of the levels' files from the game's folder, in order, each once.
    pub fn order(&self) -> Vec<String> {
        let mut files: Vec<_> = self.levels.iter().map(|level| level.file.clone()).collect();
        files.dedup();
        files
    }
}
