//! Which levels a game has, in what order, and where its chapters start.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use snap8::level::TextError;

use super::manifest::Mention;
use super::{Game, LEVELS, MANIFEST, Role};
use crate::content::level_files::LevelFiles;
use crate::content::source::LevelSource;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, disk, files, listing};

const MAX_LEVELS: usize = 1000;

/// One level of a game. An LDtk project gives one for each of its own.
#[derive(Clone, Debug)]
pub struct GameLevel {
    pub source: LevelSource,
    /// The map that it was made from, if `source` is the text that the editor saved for one.
    pub map: Option<LevelSource>,
    /// Its file's path from the game's folder. For an edited map, that is the map's.
    pub file: String,
    /// What its record is kept under. No other level has it.
    pub key: String,
    /// The name of the chapter that starts here, if one does.
    pub chapter: Option<String>,
}

impl GameLevel {
    /// Its source, and then any map that that stands in for.
    pub fn sources(&self) -> impl Iterator<Item = &LevelSource> {
        [&self.source].into_iter().chain(&self.map)
    }

    /// Whether `source` is this level.
    pub fn is(&self, source: &LevelSource) -> bool {
        self.sources()
            .any(|own| own.path == source.path && own.options.level == source.options.level)
    }

    /// Takes the text that the editor saved for its map, if there is one.
    fn use_edited_text(&mut self) {
        let LevelSource { path, root, options } = &self.source;
        let text = listing::edited_path(path, options.level.as_deref());
        if !listing::lower_name(path).ends_with(".txt") && root.has(&text) {
            let text = LevelSource {
                path: root.find(&text),
                root: root.clone(),
                ..LevelSource::default()
            };
            self.map = Some(std::mem::replace(&mut self.source, text));
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.source.name()
    }
}

impl Game {
    /// Fills in `levels`, for the manifest whose text this is.
    pub(super) fn find_levels(&mut self, text: &str, tried: &mut Vec<PathBuf>) -> Result<()> {
        let (folder, manifest) = (self.path(LEVELS), self.path(MANIFEST));
        let fault = |level: &Mention, message: &str, help: &str| {
            Error::text(&manifest)(TextError::in_text(text, level.span.start, message, help))
        };
        let mut found = match LevelFiles::find(&self.root, &folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => LevelFiles::default(),
            found => found.map_err(Error::io("read", &folder))?,
        };
        // An empty file becomes a level when a grid is typed into it.
        tried.extend([folder.clone()].into_iter().chain(found.others.clone()));
        let mut keys = BTreeSet::new();
        match self.manifest.levels.clone() {
            None => {
                for path in &found.levels {
                    self.add(self.file_at(path), true, &mut keys, tried)?;
                }
            }
            Some(listed) => {
                let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
                for level in &listed {
                    let parent = self.path(&level.path).parent().map(PathBuf::from);
                    tried.extend(
                        parent.filter(|it| {
                            folders.insert(it.clone()) && self.root.name_of(it).is_ok()
                        }),
                    );
                    let file = self
                        .listed(level, &mut files)
                        .map_err(|(why, help)| fault(level, &why, help))?;
                    let is_plain = Path::new(&file).parent() == Some(Path::new(LEVELS));
                    self.add(file, is_plain, &mut keys, tried)?;
                }
                let files: BTreeSet<_> = files.iter().map(|file| file.to_lowercase()).collect();
                for paths in [&mut found.levels, &mut found.copies, &mut found.others] {
                    paths.retain(|path| !files.contains(&self.file_at(path).to_lowercase()));
                }
                for path in &found.levels {
                    let why = format!("this is left out, because `levels` in {MANIFEST} lacks it");
                    self.warnings.push(Error::refused(path, why).to_string());
                }
            }
        }
        if self.levels.is_empty() {
            return Err(found.none_in(&folder, "the game has no levels\nhelp: put one here"));
        }
        self.use_edited_maps(&mut found.copies, &mut found.others);
        self.warnings.extend(found.passed_over(&folder));
        self.warn_of_subfolders(&folder);
        // Backwards, so that a project's first level is the one that is kept.
        let files =
            self.levels.iter().map(|level| level.file.to_lowercase()).zip(0..self.levels.len());
        let places: BTreeMap<_, _> = files.rev().collect();
        for (name, first) in &self.manifest.chapters {
            let file = self.root.name_of(&self.folder.join(&first.path)).unwrap_or_default();
            match places.get(&file.to_lowercase()).map(|&place| &mut self.levels[place]) {
                Some(level) if level.chapter.is_none() => level.chapter = Some(name.clone()),
                _ if self.role == Role::Campaign => {}
                _ => {
                    let help = "name one of the game's levels, at which no other chapter starts";
                    self.warnings.push(fault(first, "no chapter can start here", help).to_string());
                }
            }
        }
        Ok(())
    }

    /// Puts edited text in place of maps, and takes it out of the files that are passed over.
    fn use_edited_maps(&mut self, copies: &mut Vec<PathBuf>, others: &mut Vec<PathBuf>) {
        self.levels.iter_mut().for_each(GameLevel::use_edited_text);
        let mut used = BTreeSet::new();
        for level in &self.levels {
            let Some(map) = &level.map else { continue };
            let why = format!(
                "this is played in place of {}\nhelp: delete it to play the map again",
                files::shown(&map.path)
            );
            self.warnings.push(Error::refused(&level.source.path, why).to_string());
            used.insert(&level.source.path);
        }
        [copies, others].into_iter().for_each(|paths| paths.retain(|path| !used.contains(path)));
    }

    /// The path from the game's folder of a file in it.
    pub(super) fn file_at(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.folder).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// A map is often copied in with its folder, whose levels count only if they are listed.
    fn warn_of_subfolders(&mut self, folder: &Path) {
        let entries = match self.root {
            FileRoot::Memory(_) => return,
            _ => disk::list(folder).unwrap_or_default(),
        };
        let used: BTreeSet<_> =
            self.levels.iter().flat_map(|it| it.source.path.ancestors()).collect();
        for inner in listing::in_order(entries) {
            let has_levels =
                || LevelFiles::find(&self.root, &inner).is_ok_and(|it| !it.levels.is_empty());
            if disk::is_dir(&inner) && !used.contains(&*inner) && has_levels() {
                let why = "the files in this folder are not played\n\
                           help: move a level up to levels/, or list it in `levels` in game.toml";
                self.warnings.push(Error::refused(&inner, why).to_string());
            }
        }
    }

    /// The file that the manifest lists, or what is wrong and the cure. It is added to `files`.
    fn listed(
        &self,
        level: &Mention,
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
        let file = self.root.name_of(&path).map_err(|error| refuse(&error.to_string()))?;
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

    /// Adds the levels in a file. One that `is_plain`, directly in `levels/`, has a short key unless
    /// that is already among `keys`.
    fn add(
        &mut self,
        file: String,
        is_plain: bool,
        keys: &mut BTreeSet<String>,
        tried: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let source = LevelSource {
            path: self.path(&file),
            root: self.root.clone(),
            ..LevelSource::default()
        };
        let short = self.key(&listing::stem(&source.path));
        let is_free = !keys.contains(&short);
        let key = if is_plain && is_free { short } else { self.key(&format!("./{file}")) };
        // A project that cannot be read is one level, which shows the fault.
        let is_project = file.to_lowercase().ends_with(".ldtk");
        tried.extend(is_project.then(|| source.path.clone()));
        for source in if is_project { source.each_level() } else { vec![source] } {
            let key = match &source.options.level {
                Some(part) => format!("{key}/{part}"),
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
