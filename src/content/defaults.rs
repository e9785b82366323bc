//! Finds the game that a level's file belongs to, for the `[defaults]` in its `game.toml`.
//!
//! A file belongs to the nearest game above it if it is under that game's `levels/`, is listed in
//! its manifest, or lies beside the manifest, where the editor saves its copies.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use snap8::level::{KeyValues, decode};

use super::file_cache::{CacheStamp, FileCache};
use super::manifest::{LEVELS, MANIFEST, Manifest};
use super::toml_reader;
#[cfg(target_arch = "wasm32")]
use crate::platform::bridge;
use crate::platform::letter_case;
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result};

thread_local! {
    static MANIFESTS: RefCell<FileCache<Rc<Manifest>>> = const { RefCell::new(FileCache::new()) };
}

/// The defaults for the level at `path`, which need not exist yet. The manifest that they come
/// from is added to `dependencies`.
pub fn for_level(
    root: &FileRoot,
    path: &Path,
    dependencies: &mut Vec<PathBuf>,
) -> Result<KeyValues> {
    let Some((folder, file)) = nearest_game(root, path) else { return Ok(KeyValues::default()) };
    let sandbox = match root {
        FileRoot::Anywhere => &FileRoot::Folder(folder.clone()),
        _ => root,
    };
    let manifest_path = sandbox.resolve_case(&folder.join(MANIFEST));
    dependencies.push(manifest_path.clone());
    let is_in_place = file.split_once('/').is_none_or(|(top, _)| letter_case::same(top, LEVELS));
    // A map's edited copy is named after the map.
    let is_listed = |manifest: &Manifest| {
        let names = file.match_indices('.').map(|(dot, _)| &file[..dot]).chain([&file[..]]);
        names.into_iter().any(|name| manifest.levels.iter().flatten().any(|it| it.refers_to(name)))
    };
    match read_manifest(sandbox, &manifest_path) {
        Ok(manifest) if is_in_place || is_listed(&manifest) => Ok(manifest.defaults.clone()),
        Err(error) if is_in_place => Err(error),
        _ => Ok(KeyValues::default()),
    }
}

/// The folder of the nearest game above `path`, and the path from there.
pub(super) fn nearest_game(root: &FileRoot, path: &Path) -> Option<(PathBuf, String)> {
    let from = |folder: &Path, path: &Path| {
        Some((folder.into(), FileRoot::Folder(folder.into()).relative_name(path).ok()?))
    };
    match root {
        FileRoot::Folder(folder) => from(folder, path),
        FileRoot::Memory(_) => {
            let file = root.relative_name(path).ok()?;
            root.has(Path::new(MANIFEST)).then(|| (PathBuf::new(), file))
        }
        FileRoot::Anywhere => {
            // The page's text box has a path of its own for each level, even for one in its game.
            #[cfg(target_arch = "wasm32")]
            let path = &PathBuf::from(bridge::request("pathInGame", &*path.to_string_lossy()));
            let search = |path: &Path| {
                let is_game = |it: &&Path| FileRoot::Folder(it.into()).has(&it.join(MANIFEST));
                from(path.ancestors().skip(1).find(is_game)?, path)
            };
            // The path as it was typed makes shorter messages, but may start inside the game.
            let in_full = || Path::new(".").join(path).parent()?.canonicalize().ok();
            search(path).or_else(|| search(&in_full()?.join(path.file_name()?)))
        }
    }
}

/// A file that never mentions defaults is not parsed. It may be another program's `game.toml`.
fn read_manifest(root: &FileRoot, path: &Path) -> Result<Rc<Manifest>> {
    let version = CacheStamp::of(root, path);
    if let Some(manifest) = MANIFESTS.with_borrow_mut(|cache| cache.get(path, &version)) {
        return Ok(manifest);
    }
    let bytes = root.read(path)?;
    toml_reader::check_size(path, &bytes)?;
    let text = decode(&bytes);
    let parsed = text.contains("defaults").then(|| Manifest::parse(&text)).transpose();
    let manifest = Rc::new(parsed.map_err(Error::text(path))?.unwrap_or_default());
    MANIFESTS.with_borrow_mut(|cache| cache.insert(path, version, manifest.clone(), text.len()));
    Ok(manifest)
}
