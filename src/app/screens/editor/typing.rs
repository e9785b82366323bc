//! Typing words into a panel. The level changes with each letter, and all of them are one undo step.

use macroquad::input::KeyCode;
use snap8::edit::Edit;
use snap8::level::Thing;

use super::action::Action;
use super::form::Control;
use super::levels::Request;
use super::{Editor, Mode};
use crate::app::input::Press;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A header key that holds words.
    Key(&'static str),
    /// The text of the adjusted sign.
    Sign,
    /// A new name for the level and its file, which are changed only by Enter.
    Level,
}

impl Field {
    fn name(self) -> &'static str {
        match self {
            Field::Key(name) => name,
            Field::Sign => "text",
            Field::Level => "new name",
        }
    }
}

pub struct Typing {
    field: Field,
    /// With the trailing spaces that the level does not keep.
    text: String,
}

impl Editor {
    fn words_in(&self, field: Field) -> String {
        match (&self.mode, field) {
            (Mode::Typing(typing), _) if typing.field == field => typing.text.clone(),
            (_, Field::Key(key)) => self.value_of(key),
            (_, Field::Level) => String::new(),
            (_, Field::Sign) => self.adjusted_thing().map(|sign| sign.text).unwrap_or_default(),
        }
    }

    pub(super) fn is_typing_in(&self, field: Field) -> bool {
        matches!(&self.mode, Mode::Typing(typing) if typing.field == field)
    }

    pub(super) fn text_box(&self, field: Field, lines: usize) -> Control {
        let (name, text, is_typed) = (field.name(), self.words_in(field), self.is_typing_in(field));
        Control::Words { name, text, lines, is_typed, click: Action::Type(field) }
    }

    pub(super) fn begin_typing(&mut self, field: Field) {
        self.mode = Mode::Typing(Typing { field, text: self.words_in(field) });
        // A phone shows its keyboard only for a field of the browser's own.
        #[cfg(target_arch = "wasm32")]
        if !self.has_keys {
            let request = format!("{}\n{}", field.name(), self.words_in(field));
            if let Some(words) =
                crate::platform::bridge::request("prompt", request).strip_prefix('+')
            {
                self.retype(|text| *text = words.into());
            }
            self.finish_gesture();
        }
    }

    /// Changes the words that are being typed, and the level with them.
    pub(super) fn retype(&mut self, change: impl FnOnce(&mut String)) {
        let Mode::Typing(Typing { field, text }) = &mut self.mode else { return };
        change(text);
        if *field == Field::Sign {
            *text = text.chars().take(Thing::MAX_TEXT).collect();
        }
        match (*field, text.clone()) {
            (Field::Key(key), text) => self.revise(Edit::Set(key, &text)),
            (Field::Level, _) => {}
            (Field::Sign, text) => self.adjust(|sign| sign.text = text.trim().into()),
        }
    }

    pub(super) fn take_typing_key(&mut self, press: Press) {
        match press.key {
            KeyCode::Backspace if press.ctrl => self.retype(String::clear),
            KeyCode::Backspace => self.retype(|text| _ = text.pop()),
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Tab => {
                let is_renamed = self.is_typing_in(Field::Level);
                self.new_name = self.words_in(Field::Level).trim().into();
                self.finish_gesture();
                if is_renamed && !self.new_name.is_empty() {
                    self.ask_for(Request::Rename);
                }
            }
            KeyCode::Escape => {
                self.draft.cancel();
                self.mode = Mode::Ready;
            }
            _ => {}
        }
    }
}
