//! [`Messages`]: where any part of the editor leaves a message for the user. At the end of a
//! frame, the screen shows the newest one as a toast.

use snap8::level::TextError;

use crate::app::clock::Seconds;
use crate::app::gfx::Color;
use crate::app::ui::Toast;

#[derive(Default)]
pub struct Messages {
    newest: Option<(String, Color)>,
}

impl Messages {
    pub fn inform(&mut self, text: &str) {
        self.newest = Some((text.into(), Color::Yellow));
    }

    pub fn warn(&mut self, text: &str) {
        self.newest = Some((text.into(), Color::Orange));
    }

    /// Says why an edit was refused, if it was.
    pub fn report(&mut self, edit_result: Result<(), TextError>) {
        if let Err(error) = edit_result {
            self.warn(&format!("{}: {}", error.message(), error.help()));
        }
    }

    pub fn clear(&mut self) {
        self.newest = None;
    }

    #[cfg(test)]
    pub fn take_text(&mut self) -> String {
        self.newest.take().map(|(text, _)| text).unwrap_or_default()
    }

    pub fn take_toast(&mut self, now: Seconds) -> Option<Toast> {
        self.newest.take().map(|(text, color)| Toast::new(&text, color, now))
    }
}
