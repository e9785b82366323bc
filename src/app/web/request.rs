//! The one way to reach the page. assets/web/game.js is the other end.
//!
//! Declaring an import of our own would be `unsafe`. So a request is made by asking miniquad for a
//! file named `KIND ADDRESS LENGTH`. The page copies those bytes out of the game's memory before
//! the call returns, and its answer arrives as the file's contents before the next frame.

use std::cell::Cell;
use std::rc::Rc;

/// A request that has been sent. Drop it if the answer does not matter.
pub struct Request(Rc<Cell<Option<String>>>);

impl Request {
    pub fn send(kind: &str, bytes: &[u8]) -> Request {
        let answer = Rc::new(Cell::new(None));
        let mailbox = Rc::clone(&answer);
        let name = format!("{kind} {} {}", bytes.as_ptr().expose_provenance(), bytes.len());
        macroquad::miniquad::fs::load_file(&name, move |file| {
            mailbox.set(file.ok().and_then(|bytes| String::from_utf8(bytes).ok()));
        });
        Request(answer)
    }

    /// Takes the answer, if it has come.
    pub fn answer(&self) -> Option<String> {
        self.0.take()
    }
}
