//! [`Draft`]: a level, the way back to how it was, and the file that it came from.

use std::mem;

use glam::IVec2;

use super::Edit;
use super::step::{Manner, Step};
use crate::level::{Level, Original, TextError};

/// A level being edited.
///
/// [`Draft::apply`] makes an edit that is one undo step. A drag is also one step, made of many
/// edits: [`Draft::extend`] or [`Draft::revise`] as the pointer moves, then [`Draft::finish`].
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
    saved: Level,
    manner: Manner,
    corner: IVec2,
    done: Vec<Step>,
    /// The step that a drag is still making.
    open: Step,
    undone: Vec<Step>,
    revision: u64,
}

impl Draft {
    /// A draft of a level that has no text of its own.
    pub fn new(level: Level) -> Draft {
        let original = Original::plain(&level);
        Draft::of(level, original)
    }

    /// A draft of a level file. It will be saved in the manner in which the file was typed.
    pub fn from_bytes(bytes: &[u8]) -> Result<Draft, TextError> {
        Original::read(bytes).map(|(level, original)| Draft::of(level, original))
    }

    fn of(level: Level, original: Original) -> Draft {
        Draft {
            saved: level.clone(),
            level,
            manner: Manner { original, corner: IVec2::ZERO },
            corner: IVec2::ZERO,
            done: Vec::new(),
            open: Step::default(),
            undone: Vec::new(),
            revision: 0,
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

    /// Where the top-left cell is in the grid that the draft began with. Resizing moves it.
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

    /// Makes an edit as a further part of the open step, as a brush does.
    pub fn extend(&mut self, edit: Edit) -> Result<(), TextError> {
        let mut step = Step::default();
        let made = edit.make(&mut self.level, &mut step);
        if step.is_empty() {
            return made;
        }
        self.corner += step.corner();
        let checked = made.and_then(|()| self.level.validate().map_err(|(error, _)| error));
        if checked.is_ok() {
            self.open.append(step);
            self.revision += 1;
        } else {
            self.flip(&mut step);
        }
        checked
    }

    /// Makes an edit in place of the open step, as a slider or a rubber band does.
    /// If the edit is refused, the open step stays as it was.
    pub fn revise(&mut self, edit: Edit) -> Result<(), TextError> {
        let mut earlier = mem::take(&mut self.open);
        self.flip(&mut earlier);
        self.extend(edit).inspect_err(|_| {
            self.flip(&mut earlier);
            self.open = earlier;
        })
    }

    /// Takes a level file in place of the level, as an undo step of its own. The file that the
    /// draft would write anyway makes no step.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), TextError> {
        if bytes != self.to_bytes() {
            let (level, original) = Original::read(bytes)?;
            self.finish();
            let mut step = Step::to_file(level, Manner { original, corner: self.corner });
            self.flip(&mut step);
            self.open = step;
            self.finish();
        }
        Ok(())
    }

    /// Closes the open step. If it changed anything, what was undone can no longer be redone.
    pub fn finish(&mut self) {
        if !self.open.is_empty() {
            self.done.push(mem::take(&mut self.open));
            self.undone.clear();
        }
    }

    /// Takes back the open step and forgets it.
    pub fn cancel(&mut self) {
        let mut step = mem::take(&mut self.open);
        self.flip(&mut step);
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty() || !self.open.is_empty()
    }

    /// Whether there is a step to make again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.open.is_empty()
    }

    /// Takes back the last step, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.finish();
        let Some(mut step) = self.done.pop() else { return false };
        self.flip(&mut step);
        self.undone.push(step);
        true
    }

    /// Makes the last step that was undone again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.finish();
        let Some(mut step) = self.undone.pop() else { return false };
        self.flip(&mut step);
        self.done.push(step);
        true
    }

    fn flip(&mut self, step: &mut Step) {
        if !step.is_empty() {
            self.corner += step.flip(&mut self.level, &mut self.manner);
            self.revision += 1;
            // Validating finds the start again. It cannot fail: the level was like this before.
            let checked = self.level.validate();
            debug_assert_eq!(checked, Ok(()));
        }
    }

    /// The level file. Lines whose meaning has not changed are as they were, byte for byte.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.manner.original.rewrite(&self.level, self.corner - self.manner.corner)
    }

    /// Notes that the level as it is now has been stored.
    pub fn mark_saved(&mut self) {
        self.saved.clone_from(&self.level);
    }

    /// Whether the level differs from the one that was last stored, or read.
    pub fn has_unsaved_edits(&self) -> bool {
        self.level != self.saved
    }
}
