//! The game's side of the web page: its text box, its buttons and its storage.
//!
//! The text box is a file, [`TEXT_BOX`], on the disk in memory. So typing reloads the level just as
//! saving a file does, and the editor saves into the box. docs/web.md lists the messages.

use std::path::Path;

use macroquad::input::KeyCode;
use snap8::level::{Level, TextError, Tile};
use snap8::replay::Replay;
use snap8::sim::Buttons;

use super::input::controls::Control;
use super::input::{Input, Press};
use super::shell::{Destination, Entry, Next, Screen, Shell};
use crate::platform::bridge::ask;
use crate::platform::source::Source;
use crate::platform::{disk, files, listing};

const TEXT_BOX: &str = "level.txt";
/// The keys that the page has buttons for.
const SHORTCUTS: [KeyCode; 6] =
    [KeyCode::H, KeyCode::R, KeyCode::G, KeyCode::V, KeyCode::F6, KeyCode::F9];

/// Gives the page a level and the glyphs to show, and takes the saved files that it keeps.
pub fn connect() {
    if let Some(Entry::BuiltIn { bytes, .. }) = Entry::campaign().first() {
        ask("sample", bytes);
    }
    let glyphs: Vec<_> =
        Tile::ALL.iter().map(|tile| format!("{} {}", tile.glyph(), tile.name())).collect();
    ask("glyphs", glyphs.join("\n"));
    ask("saves", "").split_terminator('\0').for_each(disk::receive);
}

#[derive(Default)]
pub struct Page {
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
        let messages = ask("messages", "");
        let is_followed = self.level_id == listing::stem(Path::new(TEXT_BOX));
        let mut next = None;
        for (kind, body) in messages.split_terminator('\0').filter_map(|text| text.split_once(' '))
        {
            match (kind, Control::named(body)) {
                ("file", _) => disk::receive(body),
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
                ask("source", bytes);
            }
            self.level_id = level_id;
        }
        let is_unsaved = screens.iter().any(|screen| screen.has_unsaved_edits());
        if std::mem::replace(&mut self.is_unsaved, is_unsaved) != is_unsaved {
            ask("unsaved", is_unsaved.to_string());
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
                ask("good", note)
            }
            Err(mismatch) => ask("fault", mismatch.to_string()),
        };
        return Some(Destination::File(TEXT_BOX.into()));
    }
    let level = Level::from_bytes(&bytes).map_err(report_fault).ok()?;
    ask("good", format!("{} × {} cells", level.width(), level.height()));
    (!is_followed).then(|| Destination::File(TEXT_BOX.into()))
}

fn report_fault(error: TextError) {
    ask("fault", error.to_string());
}
