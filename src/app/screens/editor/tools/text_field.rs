//! The text that a side panel can change, and [`TextEntry`], the typing of it. The level changes
//! with each letter, and all the letters together are one undo step.

use snap8::edit::{Draft, Edit};
use snap8::level::{Level, TextError, Thing};

use super::tool_state::ToolState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextField {
    /// A key of the level's header that holds text.
    Key(&'static str),
    /// The text of the sign that the Adjust tool has selected.
    Sign,
    /// A new name for the level and its file. Unlike the others, it takes effect only on Enter.
    NewLevelName,
}

impl TextField {
    pub fn label(self) -> &'static str {
        match self {
            TextField::Key(name) => name,
            TextField::Sign => "text",
            TextField::NewLevelName => "new name",
        }
    }

    pub fn value(self, tools: &ToolState, level: &Level) -> String {
        match self {
            TextField::Key(key) => level.get(key).unwrap_or_default(),
            TextField::Sign => tools.adjusted_thing(level).map(|it| it.text).unwrap_or_default(),
            TextField::NewLevelName => String::new(),
        }
    }
}

pub struct TextEntry {
    pub field: TextField,
    /// What has been typed, with the trailing spaces that the level does not keep.
    pub text: String,
}

impl TextEntry {
    /// Puts the text into the level. This replaces the edit made for the previous letter, whose
    /// undo step is not yet finished.
    pub fn apply(&mut self, tools: &ToolState, draft: &mut Draft) -> Result<(), TextError> {
        match self.field {
            TextField::Key(key) => draft.revise(Edit::Set(key, &self.text)),
            TextField::Sign => {
                self.text = self.text.chars().take(Thing::MAX_TEXT).collect();
                tools.adjust(draft, |sign| sign.text = self.text.trim().into())
            }
            TextField::NewLevelName => Ok(()),
        }
    }
}
