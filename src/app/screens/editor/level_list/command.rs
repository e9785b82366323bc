//! [`LevelCommand`]: what the user can do with a game's levels, and the change that each command
//! makes to the game's files. The editor's screen then rereads the game, and opens the next level.

use super::super::document::Document;
use super::super::document::open::NEW_LEVEL;
use super::list::LevelList;
use super::rename::{rename_level, text_with_name};
use crate::content::game::Game;
use crate::platform::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelCommand {
    /// Opens the level at this index.
    Open(usize),
    /// Opens the level this many places on, wrapping round.
    OpenNext(i32),
    New,
    /// Copies the open level.
    Duplicate,
    /// Gives the open level the name in [`LevelList::new_name`].
    Rename,
    /// Moves the open level this many places on.
    Move(i32),
    Delete,
    /// Brings back the level that was last deleted.
    Undelete,
}

/// Changes the game's files. If that makes a level's file, returns its path in the game.
pub fn change_files(
    command: LevelCommand,
    list: &mut LevelList,
    game: &Game,
    document: &mut Document,
) -> Result<Option<String>> {
    let open_level = list.index_of(document).and_then(|i| game.levels.get(i).zip(list.rows.get(i)));
    let new_file = match (command, open_level) {
        (LevelCommand::Open(_) | LevelCommand::OpenNext(_), _) => None,
        (LevelCommand::New, _) => {
            Some(game.add_level(format!("name: New Level\n{NEW_LEVEL}\n").as_bytes())?)
        }
        (LevelCommand::Undelete, _) => {
            list.deleted.pop().map(|deleted| game.restore_level(&deleted)).transpose()?
        }
        (_, None) => return Err(Error::refused(document.file.path(), "it is not in the game")),
        (LevelCommand::Duplicate, Some((level, row))) => {
            let (text, _) = text_with_name(&level.source, &format!("{} copy", row.name))?;
            Some(game.add_level_after(&level.file, &text)?)
        }
        (LevelCommand::Rename, Some((level, _))) => {
            Some(rename_level(document, game, level, &list.new_name)?)
        }
        (LevelCommand::Move(by), Some((level, _))) => {
            game.move_level(&level.file, by as isize)?;
            None
        }
        (LevelCommand::Delete, Some((level, _))) => {
            list.deleted.push(game.delete_level(&level.file)?);
            None
        }
    };
    Ok(new_file)
}
