//! Which levels a game has, in what order, and where its chapters start.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use snap8::level::TextError;

use super::manifest::Mention;
use super::{Game, LEVELS, MANIFEST, Role};
use crate::platform::root::Root;
use crate::platform::source::Source;
use crate::platform::{Error, Result, disk, files, listing};

const MAX_LEVELS: usize = 1000;

/// One level of a game. An LDtk project gives one for each of its own.
#[derive(Clone, Debug)]
pub struct GameLevel {
    pub source: Source,
    /// Its file's path from the game's folder.
    pub file: String,
    /// What its record is kept under. No other level has it.
    pub key: String,
    /// The name of the chapter that starts here, if one does.
    pub chapter: Option<String>,
}

impl GameLevel {
    /// Whether `source` is this level.
    pub fn is(&self, source: &Source) -> bool {
        self.source.path == source.path && self.source.options.level == source.options.level
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        let part = self.source.options.level.as_ref().map(|part| format!(" ({part})"));
        files::shown(&self.source.path) + &part.unwrap_or_default()
    }
}

impl Game {
    /// Fills in `levels`, for the manifest whose text this is.
    pub(super) fn find_levels(&mut self, text: &str, tried: &mut Vec<PathBuf>) -> Result<()> {
        let (folder, manifest) = (self.folder.join(LEVELS), self.folder.join(MANIFEST));
        let fault = |level: &Mention, message: &str, help: &str| {
            Error::text(&manifest)(TextError::in_text(text, level.span.start, message, help))
        };
        tried.push(folder.clone());
        let found = match self.root.list(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            files => listing::levels_among(files.map_err(Error::io("read", &folder))?),
        };
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let found = found.iter().map(|path| format!("{LEVELS}/{}", name(path)));
        match self.manifest.levels.clone() {
            None => found.into_iter().try_for_each(|file| self.add(file, tried))?,
            Some(listed) => {
                for level in &listed {
                    let parent = self.folder.join(&level.path).parent().map(PathBuf::from);
                    tried.extend(
                        parent.filter(|it| !tried.contains(it) && self.root.name_of(it).is_ok()),
                    );
                    let file =
                        self.listed(level).map_err(|(why, help)| fault(level, &why, help))?;
                    self.add(file, tried)?;
                }
                for file in found.filter(|file| self.levels.iter().all(|it| it.file != *file)) {
                    let why = format!("this is left out, because `levels` in {MANIFEST} lacks it");
                    self.warnings.push(Error::refused(&self.folder.join(file), why).to_string());
                }
            }
        }
        self.warn_of_subfolders(&folder);
        for (name, first) in &self.manifest.chapters {
            let file = self.root.name_of(&self.folder.join(&first.path)).unwrap_or_default();
            match self.levels.iter_mut().find(|level| level.file == file) {
                Some(level) if level.chapter.is_none() => level.chapter = Some(name.clone()),
                _ if self.role == Role::Campaign => {}
                _ => {
                    let help = "name one of the game's levels, at which no other chapter starts";
                    self.warnings.push(fault(first, "no chapter can start here", help).to_string());
                }
            }
        }
        if self.levels.is_empty() {
            return Err(Error::refused(&folder, "the game has no levels\nhelp: put one here"));
        }
        Ok(())
    }

    /// A map is often copied in with its folder, whose levels count only if they are listed.
    fn warn_of_subfolders(&mut self, folder: &Path) {
        let entries = match self.root {
            Root::Bundle(_) => return,
            _ => disk::list(folder).unwrap_or_default(),
        };
        for inner in listing::levels_among(entries) {
            let files = listing::levels_among(self.root.list(&inner).unwrap_or_default());
            let is_used = self.levels.iter().any(|level| level.source.path.starts_with(&inner));
            if !files.is_empty() && !is_used {
                let why = "the files in this folder are not played\n\
                           help: move a level up to levels/, or list it in `levels` in game.toml";
                self.warnings.push(Error::refused(&inner, why).to_string());
            }
        }
    }

    /// The file that the manifest lists, or what is wrong and the cure.
    fn listed(&self, level: &Mention) -> Result<String, (String, &'static str)> {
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
        } else if self.levels.iter().any(|level| level.file == file) {
            Err((format!("`{name}` is listed twice"), "keep one, or list a copy of the file"))
        } else {
            Ok(file)
        }
    }

    fn add(&mut self, file: String, tried: &mut Vec<PathBuf>) -> Result<()> {
        let path = self.folder.join(&file);
        let source = Source { path, root: self.root.clone(), ..Source::default() };
        let short = self.key(&listing::stem(&source.path));
        let is_plain = Path::new(&file).parent() == Some(Path::new(LEVELS));
        let is_free = self.levels.iter().all(|level| level.key != short);
        let key = if is_plain && is_free { short } else { self.key(&format!("./{file}")) };
        // A project that cannot be read is one level, which shows the fault.
        let is_project = file.to_lowercase().ends_with(".ldtk");
        let parts = is_project.then(|| source.load(tried).ok()).flatten().map(|it| it.levels);
        let whole = GameLevel { source, file, key, chapter: None };
        match parts.filter(|parts| !parts.is_empty()) {
            None => self.levels.push(whole),
            Some(parts) => self.levels.extend(parts.into_iter().map(|part| {
                let mut level = GameLevel { key: format!("{}/{part}", whole.key), ..whole.clone() };
                level.source.options.level = Some(part);
                level
            })),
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
