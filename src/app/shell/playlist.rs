//! The levels to be played, wherever they come from.

use std::path::PathBuf;

use snap8::level::Level;

use crate::platform::source::{Loaded, Source};
use crate::platform::{Error, Result, files, listing};

/// The name and bytes of each file that was in `levels/` when the program was built.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// One level to play.
#[derive(Clone, Debug)]
pub enum Entry {
    /// It is loaded again whenever it is saved.
    File(Source),
    BuiltIn {
        name: &'static str,
        bytes: &'static [u8],
    },
    /// One that is in no file: the editor's, or a replay's.
    Given(Box<Level>),
}

impl Entry {
    /// The levels at a path: the file itself, or those in the folder.
    pub fn all_at(source: &Source) -> Result<Vec<Entry>> {
        let paths = files::levels_in(&source.path)?;
        Ok(paths.into_iter().map(|path| Entry::File(source.with_path(path))).collect())
    }

    /// The game's own levels. Run from its checkout these are the files, so that edits show.
    pub fn campaign() -> Vec<Entry> {
        let on_disk = checkout_levels()
            .and_then(|path| Entry::all_at(&Source { path, ..Source::default() }).ok());
        on_disk.unwrap_or_else(|| {
            BUILT_IN.iter().map(|&(name, bytes)| Entry::BuiltIn { name, bytes }).collect()
        })
    }

    /// What progress is saved under, and what a level with no `name` is called.
    pub fn id(&self) -> String {
        match self {
            Entry::File(source) => listing::stem(&source.path),
            Entry::BuiltIn { name, .. } => (*name).into(),
            Entry::Given(_) => String::new(),
        }
    }

    /// Reads the level. The files that it depends on are added to `tried`.
    pub fn load(&self, tried: &mut Vec<PathBuf>) -> Result<Loaded> {
        match self {
            Entry::File(source) => source.load(tried),
            Entry::BuiltIn { name, bytes } => {
                Level::from_bytes(bytes).map(Loaded::from).map_err(Error::text(name))
            }
            Entry::Given(level) => Ok(Loaded::from(Level::clone(level))),
        }
    }
}

/// `levels/`, if the current folder is in this package's source. Another project's is not taken.
fn checkout_levels() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let root = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    let manifest = std::fs::read_to_string(root.join("Cargo.toml")).ok()?;
    let name = concat!("name = \"", env!("CARGO_PKG_NAME"), "\"");
    let is_ours = manifest.lines().any(|line| line.trim() == name);
    is_ours.then(|| if root == here { "levels".into() } else { root.join("levels") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_levels_is_built_in() {
        let on_disk: Vec<String> = Entry::campaign().iter().map(Entry::id).collect();
        assert!(matches!(Entry::campaign()[0], Entry::File(_)));
        assert_eq!(on_disk, BUILT_IN.iter().map(|level| level.0).collect::<Vec<_>>());
    }
}
