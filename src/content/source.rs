//! Loads a level from a text file, a cart or a map. Every command and the window load levels
//! through [`LevelSource`], which adds the file reading, side files and caching that the library
//! leaves out.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use snap8::import::{self, CartArt, Document, Imported, LimitUsage, Options};
use snap8::level::{KeyValues, Level, TextError, decode, printable};
use snap8::map_art::{MapArt, OpenImage};
use snap8::replay::Replay;

use super::file_cache::{CacheStamp, FileCache};
use super::import_log::{self, Subject};
use super::map_images::MapImages;
use super::{defaults, import_warnings, link_warnings, side_file, toml_reader};
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, disk, files};

thread_local! {
    /// The files that levels share: LDtk projects, and whatever a map or project refers to.
    static DOCUMENTS: RefCell<FileCache<Rc<Document>>> = const { RefCell::new(FileCache::new()) };
}

/// Where a level's file is, and how to import it.
#[derive(Clone, Debug, Default)]
pub struct LevelSource {
    pub path: PathBuf,
    /// Import options for a cart or map. A text level takes none.
    pub options: Options,
    pub root: FileRoot,
    /// Read in place of the side file, if changes to that could not be saved.
    pub unsaved_side_file: Option<Arc<[u8]>>,
}

/// A level, with the art and the warnings that came from loading it.
#[derive(Clone, Debug)]
pub struct LoadedLevel {
    pub level: Level,
    /// Whether the file is a text level, which the editor may save over.
    pub is_text: bool,
    /// An LDtk project's levels, by the names that `options.level` takes. Otherwise empty.
    pub levels: Rc<[String]>,
    /// Which of `levels` this is.
    pub index: usize,
    /// A cart's own sprites.
    pub art: Option<CartArt>,
    /// A map's own art.
    pub map_art: Option<Arc<MapArt>>,
    /// Why some or all of the map's own art could not be loaded, as a message for the user.
    pub art_error: Option<String>,
    /// Signs that a cart or map was imported wrongly and cannot be played.
    pub warnings: Vec<&'static str>,
    /// A message for each channel that has no blocks, or nothing to work them.
    pub link_warnings: Vec<String>,
}

impl From<Level> for LoadedLevel {
    fn from(level: Level) -> LoadedLevel {
        let (levels, index, art, map_art, art_error, warnings) = Default::default();
        let link_warnings = link_warnings::warnings(&level);
        LoadedLevel {
            level,
            is_text: true,
            levels,
            index,
            art,
            map_art,
            art_error,
            warnings,
            link_warnings,
        }
    }
}

impl LevelSource {
    /// The same options for another file.
    pub fn with_path(&self, path: PathBuf) -> LevelSource {
        LevelSource { path, ..self.clone() }
    }

    /// The name for messages: the file, and the level's name if this picks one from an LDtk
    /// project.
    pub fn name(&self) -> String {
        let part = self.options.level.as_ref().map(|part| format!(" ({})", printable(part)));
        files::display_path(&self.path) + &part.unwrap_or_default()
    }

    /// A source for each level of an LDtk project, even a level that cannot be read. Any other
    /// file, or a source that already picks a level, gives itself.
    pub fn each_level(self) -> Vec<LevelSource> {
        let is_json = |bytes: &Vec<u8>| import::detect(bytes) == Some(import::Format::Json);
        let project = || {
            let version = CacheStamp::of(&self.root, &self.path);
            if let Some(document) = cached(&self.path, &version) {
                return Some(document);
            }
            let bytes = self.root.read_regular(&self.path).ok().filter(is_json)?;
            let document = Rc::new(Document::parse(&bytes, LimitUsage::default()).ok()?);
            cache(&self.path, version, &document);
            Some(document)
        };
        let project = self.options.level.is_none().then(project).flatten();
        let Some(project) = project.filter(|it| !it.levels().is_empty()) else {
            return vec![self];
        };
        let pick = |name: &String| {
            let mut source = self.clone();
            source.options.level = Some(name.clone());
            source
        };
        project.levels().iter().map(pick).collect()
    }

    /// Reads the level. Every file that it tried to read, found or not, is added to `dependencies`,
    /// for the caller to watch or pack. For a cart or map, it prints what the importer assumed.
    pub fn load(&self, dependencies: &mut Vec<PathBuf>) -> Result<LoadedLevel> {
        let mut images = MapImages::default();
        let mut open = |relative: &str| {
            let read = images.read(&self.root, &self.resolve(relative));
            read.map_err(|error| error.to_string())
        };
        let loaded = self.read(dependencies, Some(&mut open));
        dependencies.append(&mut images.tried);
        loaded
    }

    /// The `[defaults]` of the game that the level belongs to, if any. Its manifest is added to
    /// `dependencies`.
    pub fn defaults(&self, dependencies: &mut Vec<PathBuf>) -> Result<KeyValues> {
        defaults::for_level(&self.root, &self.path, dependencies)
    }

    /// Resolves a path that is written in the level's file.
    fn resolve(&self, relative: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(relative)
    }

    /// With no `images` to open them, a map is read without its art.
    fn read(
        &self,
        dependencies: &mut Vec<PathBuf>,
        images: Option<&mut OpenImage>,
    ) -> Result<LoadedLevel> {
        dependencies.push(self.path.clone());
        let (path, version) = (&self.path, CacheStamp::of(&self.root, &self.path));
        if let Some(document) = cached(path, &version) {
            return self
                .import(&document, dependencies, images)
                .inspect_err(|_| import_log::forget(path));
        }
        let bytes = self.root.read(path)?;
        if bytes.starts_with(b"PK\x03\x04") {
            let why = "this is a zip\nhelp: unpack it, and name the folder that has game.toml";
            return Err(Error::refused(path, why));
        }
        if Replay::is_replay(&bytes) {
            return Err(Error::refused(
                path,
                "this is a replay: use `snap8 replay` or `snap8 verify`",
            ));
        }
        if import::detect(&bytes).is_some() {
            let parsed = Document::parse(&bytes, LimitUsage::default()).map(Rc::new);
            drop(bytes);
            let loaded = parsed.map_err(Error::text(path)).and_then(|document| {
                if !document.levels().is_empty() {
                    cache(path, version, &document);
                }
                self.import(&document, dependencies, images)
            });
            return loaded.inspect_err(|_| import_log::forget(path));
        }
        let defaults = self.defaults(dependencies)?;
        let level = Level::from_bytes_with(&bytes, &defaults).map_err(|error| {
            let map = path.with_extension("");
            if side_file::path_for(&map) != *path || !self.root.has(&map) {
                return Error::text(path)(error);
            }
            let help = format!("open {}, which reads it", files::display_path(&map));
            Error::refused(path, format!("this is a side file, not a level\nhelp: {help}"))
        })?;
        if self.options != Options::default() {
            return Err(Error::refused(
                path,
                "this is a text level, and --solid, --tile, --level, --region and --start \
                 are for carts and maps\nhelp: leave them out, and edit the level's own text",
            ));
        }
        Ok(level.into())
    }

    fn import(
        &self,
        document: &Document,
        dependencies: &mut Vec<PathBuf>,
        images: Option<&mut OpenImage>,
    ) -> Result<LoadedLevel> {
        let (options, wants_art) = (self.merged_options(dependencies)?, images.is_some());
        let mut open = |relative: &str, usage| self.open_document(relative, usage, dependencies);
        let (Imported { mut level, summary, index, art, .. }, map_art) = document
            .import(&options, &mut open, images)
            .map_err(|error| self.explain_error(error, &options))?;
        level.set_defaults(&self.defaults(dependencies)?).map_err(Error::text(&self.path))?;
        let levels = document.levels();
        let warnings = import_warnings::warnings(&level);
        import_log::print_summary(&self.path, index, &summary, &warnings);
        let warnings = warnings.iter().map(|warning| warning.fact).collect();
        let (map_art, art_error) = match map_art {
            None => (None, None),
            Some(Ok(art)) => {
                let error = format!("some of the map's art is missing: {}", art.missing.join("; "));
                let error = (!art.missing.is_empty()).then_some(error);
                (Some(Arc::new(art)), error)
            }
            Some(Err(why)) => (None, Some(format!("the map is drawn in snap8's art: {why}"))),
        };
        if wants_art {
            let lines = art_error.iter().map(|error| format!("warning: {error}")).collect();
            import_log::print_if_changed(&self.path, Subject::Art(index), lines);
        }
        Ok(LoadedLevel {
            is_text: false,
            levels,
            index,
            art,
            map_art,
            art_error,
            warnings,
            ..level.into()
        })
    }

    /// Parses a file that the level's file refers to, or takes it from the cache.
    fn open_document(
        &self,
        relative: &str,
        usage: LimitUsage,
        dependencies: &mut Vec<PathBuf>,
    ) -> Result<Result<Rc<Document>, TextError>, String> {
        let path = self.resolve(relative);
        dependencies.push(path.clone());
        let version = CacheStamp::of(&self.root, &path);
        if let Some(document) = cached(&path, &version) {
            return Ok(Ok(document));
        }
        let parsed = Document::parse(&self.root.read_referenced(&path)?, usage);
        Ok(parsed.map(Rc::new).inspect(|document| cache(&path, version, document)))
    }

    /// Lists the kinds of tile, value and object in a cart or map, even one that is refused.
    pub fn kinds(&self) -> Result<import::KindList> {
        let bytes = self.root.read(&self.path)?;
        if import::detect(&bytes).is_none() {
            return Err(Error::refused(
                &self.path,
                "only a cart or a map has kinds, not a text level",
            ));
        }
        let (options, mut images) = (self.merged_options(&mut Vec::new())?, MapImages::default());
        let mut open = |relative: &str, usage| self.open_document(relative, usage, &mut Vec::new());
        let mut open_image = |relative: &str| {
            images.read(&self.root, &self.resolve(relative)).map_err(|error| error.to_string())
        };
        cached(&self.path, &CacheStamp::of(&self.root, &self.path))
            .map_or_else(|| Document::parse(&bytes, LimitUsage::default()).map(Rc::new), Ok)
            .and_then(|document| document.kinds(&options, &mut open, &mut open_image))
            .map_err(|error| self.explain_error(error, &options))
    }

    /// Whether this is a cart or map that can be read, but is refused until its maker says what is
    /// solid or where to start. A side file cannot mend what an option has asked for.
    pub fn needs_meanings(&self) -> bool {
        let Options { solid, region, start, tiles, .. } = &self.options;
        let has_no_options =
            solid.is_none() && region.is_none() && start.is_none() && tiles.is_empty();
        let is_refused = |list: import::KindList| list.refusal.is_some() && !list.kinds.is_empty();
        has_no_options && disk::size(&self.path).is_ok() && self.kinds().is_ok_and(is_refused)
    }

    /// Adds this file's name to `error`. If the error is about an option, and the side file sets
    /// some, it names the side file too.
    fn explain_error(&self, error: TextError, used: &Options) -> Error {
        let (message, help) = (error.message(), error.help());
        if *used == self.options || !help.contains("`--") {
            return Error::text(&self.path)(error);
        }
        let side = files::display_path(&side_file::path_for(&self.path));
        Error::refused(&self.path, format!("{message}\nhelp: {help}; {side} sets options too"))
    }

    /// The side file's options, if there is one, overridden by `self.options`.
    pub fn merged_options(&self, dependencies: &mut Vec<PathBuf>) -> Result<Options> {
        let path = side_file::path_for(&self.path);
        dependencies.push(path.clone());
        let bytes = match &self.unsaved_side_file {
            Some(bytes) => bytes.to_vec(),
            None if !self.root.has(&path) => return Ok(self.options.clone()),
            None => self.root.read_regular(&path).map_err(Error::io("read", &path))?,
        };
        toml_reader::check_size(&path, &bytes)?;
        side_file::read(&decode(&bytes), &self.options).map_err(Error::text(&path))
    }

    /// Reads just the level, for a command. No image is opened.
    pub fn level(&self) -> Result<Level> {
        Ok(self.load_without_art()?.level)
    }

    pub fn load_without_art(&self) -> Result<LoadedLevel> {
        self.read(&mut Vec::new(), None)
    }
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    Replay::from_bytes(&files::read(path)?).map_err(Error::text(path))
}

fn cached(path: &Path, version: &CacheStamp) -> Option<Rc<Document>> {
    DOCUMENTS.with_borrow_mut(|cache| cache.get(path, version))
}

fn cache(path: &Path, version: CacheStamp, document: &Rc<Document>) {
    DOCUMENTS
        .with_borrow_mut(|cache| cache.insert(path, version, document.clone(), document.memory()));
}
