//! Renames one of a game's levels: the `name` in its header and its file, and also its undo history
//! and any recovery files, which are found by the file's name.

use std::path::Path;

use snap8::edit::{Draft, Edit};
use snap8::level::TextError;

use super::super::document::recovery::{self, RecoveredEdits};
use super::super::document::{Document, canonical_name};
use crate::content::game::{Game, GameLevel};
use crate::content::level_names;
use crate::content::source::LevelSource;
use crate::platform::{Error, Result, files};

/// Renames `level`, which is open in `document`, and returns its file's new path in the game.
pub fn rename_level(
    document: &mut Document,
    game: &Game,
    level: &GameLevel,
    new_name: &str,
) -> Result<String> {
    let (mut to_this_level, mut to_others): (Vec<_>, Vec<_>) =
        document.all_recovered_edits().partition(|edits| document.is_level_of(edits));
    // A cart or a map is never written to, so only its file is renamed.
    let (text, is_text_file) = text_with_name(&level.source, new_name)?;
    if is_text_file {
        let old_hash = recovery::hash(&level.source.root.read(&level.source.path)?);
        files::write_atomic(&level.source.path, &text)?;
        for edits in &mut to_this_level {
            // Or else restoring the edits would bring the old name back, and find a conflict.
            let draft = Draft::from_bytes_with(&edits.text, &game.manifest.defaults);
            if let Ok(renamed) = draft.and_then(|draft| with_name(draft, new_name)) {
                edits.text = renamed;
            }
            // `base` is the hash of the file that the edits were made to.
            if edits.header.base == Some(old_hash) {
                edits.header.base = Some(recovery::hash(&text));
            }
            edits.header.file = canonical_name(&level.source.path);
        }
    }
    let full_path = |file: &str| canonical_name(&game.root.resolve_case(&game.folder.join(file)));
    let old = full_path(&level.file);
    let new_file = game.rename_level(&level.file, new_name)?;
    let new = full_path(&new_file);
    // Puts the new path into a name that has the old one, and returns whether it had. The names of
    // an LDtk project's other levels have it too, and so does that of the text copy as which
    // an edited map is saved, such as `cave.tmx.edited.txt`.
    let update = |name: &mut String| {
        let is_edited_text =
            name.starts_with(&format!("{old}.")) && level_names::is_edited(Path::new(name));
        let is_affected = name.ends_with(&old) || is_edited_text;
        if is_affected {
            *name = name.replacen(&old, &new, 1);
        }
        is_affected
    };
    update(&mut document.origin.name);
    for RecoveredEdits { header, text, file } in to_this_level.iter_mut().chain(&mut to_others) {
        // Not `||`: both names must be updated.
        if update(&mut header.level) | update(&mut header.file) {
            file.write(header, text)?;
        }
    }
    Ok(new_file)
}

/// A level as text with another `name`, and whether its own file is text rather than a cart or map.
pub fn text_with_name(source: &LevelSource, name: &str) -> Result<(Vec<u8>, bool)> {
    let (loaded, in_file) = (source.load(&mut Vec::new())?, || Error::text(&source.path));
    let draft = match loaded.is_text {
        true => Draft::from_bytes_with(&source.root.read(&source.path)?, loaded.level.defaults())
            .map_err(in_file())?,
        false => Draft::new(loaded.level),
    };
    Ok((with_name(draft, name).map_err(in_file())?, loaded.is_text))
}

fn with_name(mut draft: Draft, name: &str) -> Result<Vec<u8>, TextError> {
    draft.apply(Edit::Set("name", name)).map(|()| draft.to_bytes())
}
