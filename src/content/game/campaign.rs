//! The campaign: the game that is built into snap8. src/build.rs embeds its levels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Game, GameKind, LEVELS};
use crate::platform::root::{FileRoot, MemoryFiles};

pub(super) const MANIFEST_TEXT: &str = include_str!("../../../assets/campaign.toml");
/// The name and bytes of each file that was in `levels/` when the program was built.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

impl Game {
    /// The campaign. When snap8 runs inside its own source tree, the levels are read from `levels/`
    /// there, so that edits show without a rebuild.
    pub fn campaign() -> Game {
        let on_disk =
            checkout().and_then(|at| Game::read(GameKind::Campaign, at, FileRoot::Anywhere).ok());
        on_disk.unwrap_or_else(Game::built_in)
    }

    pub(super) fn built_in() -> Game {
        let mut files = MemoryFiles::new();
        for &(name, bytes) in BUILT_IN {
            files.insert(format!("{LEVELS}/{name}"), bytes.into());
        }
        Game::read(GameKind::Campaign, PathBuf::new(), FileRoot::Memory(Arc::new(files)))
            .expect("assets/campaign.toml and levels/ are a game")
    }
}

/// The root of snap8's source tree, if the current folder is inside it.
fn checkout() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let root = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    is_checkout(root).then(|| if root == here { PathBuf::new() } else { root.into() })
}

/// Whether `folder` holds snap8's `Cargo.toml`, and not another project's.
pub(super) fn is_checkout(folder: &Path) -> bool {
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let name = concat!("name = \"", env!("CARGO_PKG_NAME"), "\"");
    manifest.lines().any(|line| line.trim() == name)
}

#[test]
fn the_list_of_built_in_levels_survives_a_move_of_the_projects_folder() {
    let list = include_str!(concat!(env!("OUT_DIR"), "/levels.rs"));
    assert_eq!(list.matches(r#"concat!(env!("CARGO_MANIFEST_DIR")"#).count(), BUILT_IN.len());
}
