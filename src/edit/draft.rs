//! [`Draft`]: a level being edited, with its undo history and the text that it was read from.
//! The editor makes every change to a level through one.

use std::mem;

use glam::IVec2;

use super::operations::Edit;
use super::undo_step::{SourceText, UndoStep};
use crate::level::{KeyValues, Level, Original, TextError};

/// A level being edited.
///
/// [`Draft::apply`] makes an edit that is one undo step. A drag is also one step, made of many
/// edits: call [`Draft::extend`] or [`Draft::revise`] as the pointer moves, then [`Draft::finish`].
/// Until it is finished, that step is the *open step*. The history has no limit.
///
/// ```
/// use snap8::collide::Cell;
/// use snap8::edit::{Draft, Edit};
/// use snap8::level::Tile;
///
/// let mut draft = Draft::from_bytes(b"; by hand\n p\n#####\n")?;
/// draft.apply(Edit::Line(Cell::new(3, 0), Cell::new(4, 0), Tile::Coin))?;
/// assert_eq!(draft.to_bytes(), b"; by hand\n p oo\n#####\n");
/// draft.undo();
/// assert!(!draft.has_unsaved_edits());
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    level: Level,
    /// The level as it was last saved or read.
    saved: Level,
    source: SourceText,
    corner: IVec2,
    undo_stack: Vec<UndoStep>,
    /// The undo step that a drag is still adding to.
    open_step: UndoStep,
    redo_stack: Vec<UndoStep>,
    revision: u64,
    has_erased_lone_portal: bool,
    /// The game's defaults each time that they have changed, the newest last.
    defaults: Vec<KeyValues>,
}

impl Draft {
    /// A draft of a level that was not read from text, such as an imported map.
    pub fn new(level: Level) -> Draft {
        let original = Original::plain(&level);
        Draft::with_text(level, original)
    }

    /// A draft of a level file. Saving keeps the file's comments, spacing and encoding.
    pub fn from_bytes(bytes: &[u8]) -> Result<Draft, TextError> {
        Draft::from_bytes_with(bytes, &KeyValues::default())
    }

    /// The same for a level of a game with these `defaults`, which are never written to its file.
    pub fn from_bytes_with(bytes: &[u8], defaults: &KeyValues) -> Result<Draft, TextError> {
        Original::read(bytes, defaults).map(|(level, original)| Draft::with_text(level, original))
    }

    fn with_text(level: Level, original: Original) -> Draft {
        Draft {
            saved: level.clone(),
            defaults: vec![level.defaults().clone()],
            level,
            source: SourceText { original, corner: IVec2::ZERO },
            corner: IVec2::ZERO,
            undo_stack: Vec::new(),
            open_step: UndoStep::default(),
            redo_stack: Vec::new(),
            revision: 0,
            has_erased_lone_portal: false,
        }
    }

    /// The level as it is now.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// A number that grows whenever the level may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Where the top-left cell is now, in the coordinates of the grid that the draft began with.
    /// Adding a column at the left makes it (-1, 0).
    pub fn corner(&self) -> IVec2 {
        self.corner
    }

    /// Makes an edit, as an undo step of its own.
    pub fn apply(&mut self, edit: Edit) -> Result<(), TextError> {
        self.finish();
        self.extend(edit)?;
        self.finish();
        Ok(())
    }

    /// Makes an edit and adds it to the open step, as a brush stroke does.
    pub fn extend(&mut self, edit: Edit) -> Result<(), TextError> {
        let mut step = UndoStep::default();
        let result = edit.apply_to(&mut self.level, &mut step);
        let has_erased_lone_portal = matches!(result, Ok(true));
        if step.is_empty() {
            return result.map(drop);
        }
        self.corner += step.corner_shift();
        let checked = result.and_then(|_| self.level.validate().map_err(|(error, _)| error));
        if checked.is_ok() {
            self.open_step.append(step);
            self.has_erased_lone_portal |= has_erased_lone_portal;
            self.revision += 1;
        } else {
            self.toggle(&mut step);
        }
        checked
    }

    /// Whether, since the last call, an edit has removed one portal and so erased the other of its
    /// pair. That one may be far out of sight, so an editor should say so.
    pub fn take_lone_portal_notice(&mut self) -> bool {
        mem::take(&mut self.has_erased_lone_portal)
    }

    /// Undoes the open step and makes this edit instead, as a slider or a dragged rectangle does.
    /// If the edit is refused, the open step stays as it was.
    pub fn revise(&mut self, edit: Edit) -> Result<(), TextError> {
        let mut earlier = mem::take(&mut self.open_step);
        self.toggle(&mut earlier);
        self.extend(edit).inspect_err(|_| {
            self.toggle(&mut earlier);
            self.open_step = earlier;
        })
    }

    /// Replaces the whole level with the one in `bytes`, as an undo step of its own. Nothing
    /// happens if they are the bytes that the draft would save.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), TextError> {
        if bytes != self.to_bytes() {
            let (level, original) = Original::read(bytes, self.level.defaults())?;
            self.finish();
            let mut step =
                UndoStep::replacing_file(level, SourceText { original, corner: self.corner });
            self.toggle(&mut step);
            self.open_step = step;
            self.finish();
        }
        Ok(())
    }

    /// Follows a change to the game's defaults. That is no edit: it is neither saved nor undone.
    pub fn set_defaults(&mut self, defaults: &KeyValues) -> Result<(), TextError> {
        if defaults != self.level.defaults() {
            self.level.set_defaults(defaults)?;
            // If this fails, the level as it was saved is broken, and so does need saving.
            let _ = self.saved.set_defaults(defaults);
            self.defaults.push(defaults.clone());
            self.revision += 1;
        }
        Ok(())
    }

    /// Closes the open step. If it changed anything, what was undone can no longer be redone.
    pub fn finish(&mut self) {
        if !self.open_step.is_empty() {
            self.undo_stack.push(mem::take(&mut self.open_step));
            self.redo_stack.clear();
        }
    }

    /// Undoes the open step, which cannot then be redone.
    pub fn cancel(&mut self) {
        let mut step = mem::take(&mut self.open_step);
        self.toggle(&mut step);
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty() || !self.open_step.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty() && self.open_step.is_empty()
    }

    /// Undoes the last step, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.finish();
        let Some(mut step) = self.undo_stack.pop() else { return false };
        self.toggle(&mut step);
        self.redo_stack.push(step);
        true
    }

    /// Redoes the last step that was undone, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.finish();
        let Some(mut step) = self.redo_stack.pop() else { return false };
        self.toggle(&mut step);
        self.undo_stack.push(step);
        true
    }

    /// Undoes `step` if it is done, and redoes it if it is undone.
    fn toggle(&mut self, step: &mut UndoStep) {
        if !step.is_empty() {
            self.corner += step.toggle(&mut self.level, &mut self.source);
            self.revision += 1;
            // Validating also updates the level's start cell. It succeeds with some of the defaults,
            // nearly always the newest, because the level has been in this state before.
            let level = &mut self.level;
            let mut fits =
                |defaults| level.set_defaults(defaults).is_ok() && level.validate().is_ok();
            let is_valid = self.defaults.iter().rev().any(&mut fits);
            debug_assert!(is_valid);
        }
    }

    /// The level file to save. Lines whose meaning has not changed are as they were, byte for byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.source.original.rewrite(&self.level, self.corner - self.source.corner)
    }

    /// Notes that the level as it is now has been saved.
    pub fn mark_saved(&mut self) {
        self.saved.clone_from(&self.level);
    }

    /// Whether the level differs from the one that was last saved or read.
    pub fn has_unsaved_edits(&self) -> bool {
        self.level != self.saved
    }
}
