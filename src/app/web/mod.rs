//! The game's side of the web page: its text box, its buttons and its storage.
//!
//! The text box is a file, [`TEXT_BOX`], on the disk in memory. So typing reloads the level just as
//! saving a file does, and the editor saves into the box. docs/web.md lists the messages.

mod request;

use std::path::Path;

use macroquad::input::KeyCode;
use macroquad::window::next_frame;
use snap8::level::{Level, TextError};
use snap8::replay::Replay;
use snap8::sim::{Buttons, Method};

use super::Next;
use super::controls::Control;
use super::input::{Input, Press};
use super::pad::Pad;
use super::play::{Entry, Play};
use crate::cli::source::Source;
use crate::cli::{disk, files};
pub use request::Request;

const TEXT_BOX: &str = "level.txt";
/// The keys that the page has buttons for.
const SHORTCUTS: [KeyCode; 6] =
    [KeyCode::H, KeyCode::R, KeyCode::G, KeyCode::V, KeyCode::F6, KeyCode::F9];

/// Waits until the page has handed over the files that it keeps, and gives it a level to show.
pub async fn fetch_saves() {
    if let Some(Entry::BuiltIn { bytes, .. }) = Entry::campaign().first() {
        Request::send("sample", bytes);
    }
    let request = Request::send("saves", &[]);
    next_frame().await;
    request.answer().unwrap_or_default().split_terminator('\0').for_each(put_file);
}

/// Takes a path, a line break and the file's text.
fn put_file(message: &str) {
    if let Some((path, text)) = message.split_once('\n') {
        disk::put(Path::new(path), text.as_bytes());
    }
}

#[derive(Default)]
pub struct Page {
    /// Its answer is the messages that the page had before this frame.
    listening: Option<Request>,
    /// The built-in level that was last sent to the text box, unless that has changed since.
    sent: Option<&'static str>,
}

impl Page {
    /// Sends and takes a frame's messages. Gives the screen that the page asks for, if it does.
    pub fn exchange(
        &mut self,
        shown: Option<&Entry>,
        pad: &mut Pad,
        input: &mut Input,
    ) -> Option<Next> {
        self.report(shown);
        let messages = self.listening.replace(Request::send("listen", &[]))?.answer()?;
        let mut next = None;
        for (kind, body) in messages.split_terminator('\0').filter_map(|text| text.split_once(' '))
        {
            match kind {
                "file" => put_file(body),
                "title" => next = Some(Next::Stay),
                "play" => next = play_text_box(false).map(|play| Next::Push(Box::new(play))),
                "typed" => {
                    next = play_text_box(follows_text_box(shown))
                        .map(|play| Next::Push(Box::new(play)))
                }
                "key" => input.presses.extend(shortcut(body)),
                "press" => Control::named(body).into_iter().for_each(|it| it.press(pad, input)),
                "release" => Control::named(body).into_iter().for_each(|it| it.release(pad)),
                _ => {}
            }
        }
        next
    }

    fn report(&mut self, shown: Option<&Entry>) {
        match shown {
            Some(&Entry::BuiltIn { name, bytes }) if self.sent != Some(name) => {
                self.sent = Some(name);
                Request::send("source", bytes);
            }
            Some(Entry::BuiltIn { .. }) => {}
            _ => self.sent = None,
        }
        for (path, bytes) in disk::take_changes() {
            let path = files::shown(&path);
            match bytes {
                Some(bytes) => Request::send("write", &[path.as_bytes(), b"\n", &bytes].concat()),
                None => Request::send("remove", path.as_bytes()),
            };
        }
    }
}

fn shortcut(name: &str) -> Option<Press> {
    let key = SHORTCUTS.into_iter().find(|key| format!("{key:?}") == name)?;
    Some(Press {
        key,
        ctrl: false,
        shift: false,
        alt: false,
        repeat: false,
        buttons: Buttons::NONE,
    })
}

fn follows_text_box(shown: Option<&Entry>) -> bool {
    matches!(shown, Some(Entry::File(source)) if source.path == Path::new(TEXT_BOX))
}

/// Tells the page what the text box holds, and gives a screen for it unless one is following it.
fn play_text_box(is_followed: bool) -> Option<Play> {
    let source = Source { path: TEXT_BOX.into(), ..Source::default() };
    let bytes = files::read(&source.path).ok()?;
    if Replay::is_replay(&bytes) {
        let replay = Replay::from_bytes(&bytes).map_err(report_fault).ok()?;
        match replay.verify() {
            Ok(end) => {
                let (status, ticks, sum) = (end.status().name(), end.tick(), end.checksum());
                let note = format!("Replay verified: {status} at tick {ticks}, checksum {sum:08x}");
                Request::send("good", note.as_bytes())
            }
            Err(mismatch) => Request::send("fault", mismatch.to_string().as_bytes()),
        };
        return Some(Play::replay(&replay));
    }
    let level = Level::from_bytes(&bytes).map_err(report_fault).ok()?;
    Request::send("good", format!("{} × {} cells", level.width(), level.height()).as_bytes());
    (!is_followed).then(|| Play::files(&source, Method::Exact).ok()).flatten()
}

fn report_fault(error: TextError) {
    Request::send("fault", error.to_string().as_bytes());
}
