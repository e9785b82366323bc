//! Typing words into a panel. The level changes with each letter, and all of them are one undo step.

use macroquad::input::KeyCode;
use snap8::edit::Edit;
use snap8::level::Thing;

use super::action::Action;
use super::form::Control;
use super::{Editor, Mode};
use crate::app::input::Press;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A header key that holds words.
    Key(&'static str),
    /// The text of the adjusted sign.
    Sign,
}

impl Field {
    fn name(self) -> &'static str {
        if let Field::Key(name) = self { name } else { "text" }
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
            (_, Field::Sign) => self.adjusted_thing().map(|sign| sign.text).unwrap_or_default(),
        }
    }

    pub(super) fn text_box(&self, field: Field, lines: usize) -> Control {
        let is_typed = matches!(&self.mode, Mode::Typing(typing) if typing.field == field);
        let (name, text) = (field.name(), self.words_in(field));
        Control::Words { name, text, lines, is_typed, click: Action::Type(field) }
    }

    pub(super) fn begin_typing(&mut self, field: Field) {
        self.mode = Mode::Typing(Typing { field, text: self.words_in(field) });
        // A phone shows its keyboard only for a field of the browser's own.
        #[cfg(target_arch = "wasm32")]
        if !self.has_keys {
            let request = format!("{}\n{}", field.name(), self.words_in(field));
            if let Some(words) = crate::platform::bridge::ask("prompt", request).strip_prefix('+') {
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
            (Field::Sign, text) => self.adjust(|sign| sign.text = text.trim().into()),
        }
    }

    pub(super) fn take_typing_key(&mut self, press: Press) {
        match press.key {
            KeyCode::Backspace if press.ctrl => self.retype(String::clear),
            KeyCode::Backspace => self.retype(|text| _ = text.pop()),
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Tab => self.finish_gesture(),
            KeyCode::Escape => {
                self.draft.cancel();
                self.mode = Mode::Ready;
            }
            _ => {}
        }
    }
}
