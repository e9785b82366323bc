//! Renaming one of a game's levels, along with all that is kept under its name.

use std::path::Path;

use snap8::edit::{Draft, Edit};
use snap8::level::TextError;

use super::Editor;
use super::recovery::{self, Orphan};
use super::store::full_name;
use crate::content::game::{Game, GameLevel};
use crate::content::source::LevelSource;
use crate::platform::{Error, Result, files, listing};

impl Editor {
    /// Gives the open level the name that was typed, and returns its file's new path in the game.
    pub(super) fn rename(&mut self, game: &Game, level: &GameLevel) -> Result<String> {
        let folder = self.recovery_folder.as_deref();
        let orphans = folder.map(recovery::orphans).into_iter().flatten();
        let (mut own, mut others): (Vec<_>, Vec<_>) =
            orphans.partition(|it| self.is_level_of(&it.about));
        if let (text, true) = named(&level.source, &self.new_name)? {
            let before = recovery::hash(&level.source.root.read(&level.source.path)?);
            files::write_atomic(&level.source.path, &text)?;
            for orphan in &mut own {
                // Or else restoring the edits would bring the old name back, and find a conflict.
                let draft = Draft::from_bytes(&orphan.text);
                if let Ok(renamed) = draft.and_then(|draft| with_name(draft, &self.new_name)) {
                    orphan.text = renamed;
                }
                if orphan.about.base == Some(before) {
                    orphan.about.base = Some(recovery::hash(&text));
                }
                orphan.about.file = full_name(&level.source.path);
            }
        }
        let full = |file: &str| full_name(&game.root.find(&game.folder.join(file)));
        let old = full(&level.file);
        let file = game.rename_level(&level.file, &self.new_name)?;
        let new = full(&file);
        // A project's other levels, and a map's edited text, are named after the file too.
        let follow = |name: &mut String| {
            let is_edited_text =
                name.starts_with(&format!("{old}.")) && listing::is_edited(Path::new(name));
            let is_affected = name.ends_with(&old) || is_edited_text;
            if is_affected {
                *name = name.replacen(&old, &new, 1);
            }
            is_affected
        };
        // The undo history is shelved under this name.
        follow(&mut self.origin.name);
        for Orphan { about, text, recovery } in own.iter_mut().chain(&mut others) {
            if follow(&mut about.level) | follow(&mut about.file) {
                recovery.write(about, text)?;
            }
        }
        Ok(file)
    }
}

/// A level's text under another name, and whether its file is such a text.
pub fn named(source: &LevelSource, name: &str) -> Result<(Vec<u8>, bool)> {
    let (loaded, fault) = (source.load(&mut Vec::new())?, || Error::text(&source.path));
    let draft = match loaded.is_text {
        true => Draft::from_bytes(&source.root.read(&source.path)?).map_err(fault())?,
        false => Draft::new(loaded.level),
    };
    Ok((with_name(draft, name).map_err(fault())?, loaded.is_text))
}

fn with_name(mut draft: Draft, name: &str) -> Result<Vec<u8>, TextError> {
    draft.apply(Edit::Set("name", name)).map(|()| draft.to_bytes())
}
