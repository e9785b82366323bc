//! The game's side of the web page: its text box, its buttons and its storage.
//!
//! The text box is a file, [`TEXT_BOX`], on the disk in memory. So typing reloads the level just as
//! saving a file does, and the editor saves into the box. docs/web.md lists the messages.

mod request;

use std::path::Path;

use macroquad::input::KeyCode;
use macroquad::window::next_frame;
use snap8::level::{Level, TextError, Tile};
use snap8::replay::Replay;
use snap8::sim::Buttons;

use super::input::controls::Control;
use super::input::{Input, Press};
use super::shell::playlist::Entry;
use super::shell::{Destination, Next, Screen, Shell};
use crate::platform::source::Source;
use crate::platform::{disk, files, listing};
pub use request::Request;

const TEXT_BOX: &str = "level.txt";
/// The keys that the page has buttons for.
const SHORTCUTS: [KeyCode; 6] =
    [KeyCode::H, KeyCode::R, KeyCode::G, KeyCode::V, KeyCode::F6, KeyCode::F9];

/// Gives the page a level and the glyphs to show, and waits for the saved files that it keeps.
pub async fn connect() {
    if let Some(Entry::BuiltIn { bytes, .. }) = Entry::campaign().first() {
        Request::send("sample", bytes);
    }
    let glyphs: Vec<_> =
        Tile::ALL.iter().map(|tile| format!("{} {}", tile.glyph(), tile.name())).collect();
    Request::send("glyphs", glyphs.join("\n").as_bytes());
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
    /// What the page was last told of: the level on the screen, and whether edits are unsaved.
    level_id: String,
    is_unsaved: bool,
}

impl Page {
    /// Sends and takes a frame's messages. Gives the screen that the page asks for, if it does.
    pub fn exchange(
        &mut self,
        screens: &[Box<dyn Screen>],
        shell: &mut Shell,
        input: &mut Input,
    ) -> Option<Next> {
        self.report_screens(screens);
        report_files();
        let messages = self.listening.replace(Request::send("listen", &[]))?.answer()?;
        let is_followed = self.level_id == listing::stem(Path::new(TEXT_BOX));
        let mut next = None;
        for (kind, body) in messages.split_terminator('\0').filter_map(|text| text.split_once(' '))
        {
            match (kind, Control::named(body)) {
                ("file", _) => put_file(body),
                ("title", _) => next = Some(Next::Stay),
                ("lab", _) => next = Some(Next::Push(Destination::Lab)),
                ("play", _) => next = play_text_box(false).map(Next::Push),
                ("typed", _) => next = play_text_box(is_followed).map(Next::Push),
                ("edit", _) => next = edit_text_box().map(Next::Push),
                ("key", _) => input.presses.extend(shortcut(body)),
                ("press", Some(control)) => control.press(&mut shell.pad, input),
                ("release", Some(control)) => control.release(&mut shell.pad),
                _ => {}
            }
        }
        next
    }

    fn report_screens(&mut self, screens: &[Box<dyn Screen>]) {
        let level_id = screens.last().map(|screen| screen.level_id()).unwrap_or_default();
        if level_id != self.level_id {
            let entry = Entry::campaign().into_iter().find(|entry| entry.id() == level_id);
            if let Some(Entry::BuiltIn { bytes, .. }) = entry {
                Request::send("source", bytes);
            }
            self.level_id = level_id;
        }
        let is_unsaved = screens.iter().any(|screen| screen.has_unsaved_edits());
        if std::mem::replace(&mut self.is_unsaved, is_unsaved) != is_unsaved {
            Request::send("unsaved", is_unsaved.to_string().as_bytes());
        }
    }
}

fn report_files() {
    for (path, bytes) in disk::take_changes() {
        let path = files::shown(&path);
        match bytes {
            Some(bytes) => Request::send("write", &[path.as_bytes(), b"\n", &bytes].concat()),
            None => Request::send("remove", path.as_bytes()),
        };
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

fn text_box() -> Source {
    Source { path: TEXT_BOX.into(), ..Source::default() }
}

fn edit_text_box() -> Option<Destination> {
    let level =
        Level::from_bytes(&files::read(&text_box().path).ok()?).map_err(report_fault).ok()?;
    let (entry, loaded) = (Entry::File(text_box()), Box::new(level.into()));
    Some(Destination::Editor { entry, loaded, is_built_in: false, focus: None })
}

/// Tells the page what the text box holds, and gives a screen for it unless one is following it.
fn play_text_box(is_followed: bool) -> Option<Destination> {
    let bytes = files::read(&text_box().path).ok()?;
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
        return Some(Destination::File(TEXT_BOX.into()));
    }
    let level = Level::from_bytes(&bytes).map_err(report_fault).ok()?;
    Request::send("good", format!("{} × {} cells", level.width(), level.height()).as_bytes());
    (!is_followed).then(|| Destination::File(TEXT_BOX.into()))
}

fn report_fault(error: TextError) {
    Request::send("fault", error.to_string().as_bytes());
}
