//! Keeps a *feel*, which is a few header keys, in an author's files: a text level's header, a map's
//! side file, or the game's `[defaults]`. Comments and layout stay, and each change can be undone.

use std::path::PathBuf;

use snap8::edit::{Draft, Edit};
use snap8::level::{KeyValues, TextError, decode};

use super::game::{Game, GameLevel};
use super::manifest::{self, MANIFEST};
use super::source::{LevelSource, LoadedLevel};
use super::{defaults, side_file};
use crate::platform::root::FileRoot;
use crate::platform::{Error, Result, disk, files, letter_case};

/// A change that has been made to a file.
pub struct FileEdit {
    pub path: PathBuf,
    /// `None` if there was no file.
    before: Option<Vec<u8>>,
    after: Vec<u8>,
}

impl FileEdit {
    /// Replaces the file at `path`, which need not exist, with what `change` makes of its bytes.
    fn write(path: PathBuf, change: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<FileEdit> {
        let before = disk::exists(&path).then(|| files::read(&path)).transpose()?;
        let after = change(before.as_deref().unwrap_or_default())?;
        files::write_atomic(&path, &after)?;
        Ok(FileEdit { path, before, after })
    }

    /// Puts the file back as it was, unless that would lose a later change to it.
    pub fn undo(&self) -> Result<()> {
        if files::read(&self.path)? != self.after {
            return Err(Error::refused(&self.path, "it has changed since, so it is left as it is"));
        }
        files::write_atomic(&self.path, self.before.as_deref().unwrap_or_default())?;
        if self.before.is_none() {
            // An empty side file says nothing, so it does no harm if it cannot be removed.
            let _ = std::fs::remove_file(&self.path);
        }
        Ok(())
    }
}

/// Sets `keys` in a draft, as one undo step. If one is refused, none is set.
pub fn set_in_draft(draft: &mut Draft, keys: &KeyValues) -> Result<(), TextError> {
    draft.finish();
    let result = keys.iter().try_for_each(|(key, value)| draft.extend(Edit::Set(key, value)));
    if result.is_ok() {
        draft.finish()
    } else {
        draft.cancel()
    }
    result
}

/// Whether the level is in a file that can be changed, unlike a built-in one or a pipe.
pub fn can_keep_for(source: &LevelSource) -> bool {
    !matches!(source.root, FileRoot::Memory(_)) && disk::version(&source.path).is_some()
}

/// Writes `keys` for the level that was `loaded` from `source`. A map's own file is not touched.
pub fn keep_for_level(
    source: &LevelSource,
    loaded: &LoadedLevel,
    keys: &KeyValues,
) -> Result<FileEdit> {
    if loaded.is_text {
        return FileEdit::write(source.path.clone(), |bytes| {
            let edited = Draft::from_bytes_with(bytes, loaded.level.defaults())
                .and_then(|mut draft| set_in_draft(&mut draft, keys).map(|()| draft.to_bytes()));
            edited.map_err(Error::text(&source.path))
        });
    }
    let path = source.root.resolve_case(&side_file::path_for(&source.path));
    FileEdit::write(path.clone(), |bytes| {
        let edited = keys.iter().try_fold(decode(bytes), |text, (key, value)| {
            side_file::edit::apply(&text, &side_file::edit::Edit::Key(key.into(), value.into()))
        });
        edited.map(Vec::from).map_err(Error::text(path))
    })
}

/// The game in a folder that has `source` among its levels, if there is one.
pub fn game_of(source: &LevelSource) -> Option<Game> {
    let is_on_disk = !matches!(source.root, FileRoot::Memory(_));
    let (folder, file) =
        defaults::nearest_game(&source.root, &source.path).filter(|_| is_on_disk)?;
    let game = Game::open(&folder).ok()?;
    let is_source = |own: &LevelSource| {
        game.root.relative_name(&own.path).is_ok_and(|name| letter_case::same(&name, &file))
    };
    let has_source = game.levels.iter().flat_map(GameLevel::sources).any(is_source);
    has_source.then_some(game)
}

/// Writes `keys` into the game's `[defaults]`. A preset takes the place of the keys that it covers.
pub fn keep_for_game(game: &Game, keys: &KeyValues) -> Result<FileEdit> {
    let path = game.path(MANIFEST);
    // The file may have been saved since `game` was read.
    let game = game.reread(&mut Vec::new())?;
    let defaults = keys.over(&game.manifest.defaults).map_err(Error::text(&path))?;
    FileEdit::write(path, |_| game.edited_manifest(manifest::Edit::Defaults(&defaults)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn keys(all: &[(&str, &str)]) -> KeyValues {
        let mut keys = KeyValues::default();
        all.iter().for_each(|(key, value)| keys.insert(key, value).unwrap());
        keys
    }

    #[test]
    fn a_feel_is_kept_among_comments_and_undone_unless_the_file_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let (level, manifest) = (folder.path().join("levels/1.txt"), folder.path().join(MANIFEST));
        let text = "; mine\r\njump-speed: 3 ; high\r\nP G\r\n###\r\n";
        let toml = "format = 1\ntitle = 'A' # a\n[defaults]\nrun-speed = 2\nbat-speed = 1\n";
        fs::create_dir(level.parent().unwrap()).unwrap();
        fs::write(&level, text).unwrap();
        fs::write(&manifest, toml).unwrap();
        let read = |path| fs::read_to_string(path).unwrap();

        let source = LevelSource { path: level.clone(), ..LevelSource::default() };
        let loaded = source.load_without_art().unwrap();
        let kept = keep_for_level(&source, &loaded, &keys(&[("jump-height", "40")])).unwrap();
        assert_eq!(read(&level), text.replace("jump-speed: 3", "jump-height: 40"));
        kept.undo().unwrap();
        assert_eq!(read(&level), text);

        let game = game_of(&source).unwrap();
        let kept = keep_for_game(&game, &keys(&[("feel", "tight")])).unwrap();
        assert_eq!(read(&manifest), toml.replace("run-speed = 2\n", "") + "feel = \"tight\"\n");
        fs::write(&manifest, read(&manifest) + "# later\n").unwrap();
        assert!(kept.undo().is_err() && read(&manifest).ends_with("# later\n"));
    }

    #[cfg(feature = "import")]
    #[test]
    fn a_map_keeps_its_feel_in_its_side_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.tmx");
        let map = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
            <layer name="solid" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>"#;
        fs::write(&path, map).unwrap();
        let (side, source) =
            (side_file::path_for(&path), LevelSource { path, ..Default::default() });
        let keep = || {
            let loaded = source.load_without_art().unwrap();
            keep_for_level(&source, &loaded, &keys(&[("jump-height", "40")])).unwrap()
        };
        keep().undo().unwrap();
        assert!(!side.exists());
        fs::write(&side, "# mine\njump-speed = 3\n").unwrap();
        keep();
        assert_eq!(fs::read_to_string(&side).unwrap(), "# mine\njump-height = \"40\"\n");
        assert_eq!(source.level().unwrap().get("jump-height").unwrap(), "40");
        assert_eq!(fs::read_to_string(&source.path).unwrap(), map);
    }
}
