//! The game's side of the web page: its levels and its buttons.
//!
//! Each of the page's levels is a file to the game. So typing reloads a level just as saving a file
//! does, and the editor saves into the text box. docs/web.md lists the messages.

use std::path::Path;

use macroquad::input::KeyCode;
use snap8::level::{Level, TextError, Tile};
use snap8::replay::Replay;
use snap8::sim::Buttons;

use super::input::controls::Control;
use super::input::{Device, Input, Press, Signal};
use super::screens::editor::NEW_LEVEL;
use super::shell::{Destination, Entry, Next, Screen, Shell};
use crate::platform::bridge::ask;
use crate::platform::files;
use crate::platform::game::Game;
use crate::platform::source::Source;

/// The keys that the page has buttons for.
const SHORTCUTS: [KeyCode; 6] =
    [KeyCode::H, KeyCode::R, KeyCode::G, KeyCode::V, KeyCode::F6, KeyCode::F9];

/// Gives the page the text of a new level, a level to show and the glyphs.
pub fn connect() {
    ask("blank", NEW_LEVEL);
    send_built_in("sample", |_| true);
    let glyphs: Vec<_> =
        Tile::ALL.iter().map(|tile| format!("{} {}", tile.glyph(), tile.name())).collect();
    ask("glyphs", glyphs.join("\n"));
}

/// Gives the page the text of the campaign's first level whose name is wanted.
fn send_built_in(kind: &str, is_wanted: impl Fn(&str) -> bool) {
    let level = Game::campaign().levels.into_iter().find(|level| is_wanted(&level.key));
    if let Some(Ok(text)) = level.map(|level| level.source.root.read(&level.source.path)) {
        ask(kind, text);
    }
}

#[derive(Default)]
pub struct Page {
    /// What the page was last told of: the open screens, and the level on the top one.
    showing: (Vec<&'static str>, String),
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
        let mut next = None;
        for (kind, body) in messages.split_terminator('\0').filter_map(|text| text.split_once(' '))
        {
            let path = Path::new(body);
            match (kind, Control::named(body)) {
                ("title", _) => next = Some(Next::Stay),
                ("lab", _) => next = Some(Next::Push(Destination::Lab)),
                ("check", _) => _ = check(path),
                ("play", _) => next = check(path).map(|_| play(path)),
                ("edit", _) => next = check(path).map(|contents| edit(path, contents)),
                ("key", _) => press_shortcut(body, input),
                ("touch", _) => shell.device = Device::Touch,
                ("press", Some(control)) => control.press(&mut shell.pad, input),
                ("release", Some(control)) => control.release(&mut shell.pad),
                _ => {}
            }
        }
        next
    }

    fn report_screens(&mut self, screens: &[Box<dyn Screen>]) {
        let names: Vec<_> = screens.iter().map(|screen| screen.name()).collect();
        let level_id = screens.last().map(|screen| screen.level_id()).unwrap_or_default();
        if (&names, &level_id) == (&self.showing.0, &self.showing.1) {
            return;
        }
        ask("showing", format!("{}\n{level_id}", names.join(" ")));
        send_built_in("source", |id| id == level_id);
        self.showing = (names, level_id);
    }
}

/// A button of the page does as its key does, even if the player has given that key to an action.
fn press_shortcut(name: &str, input: &mut Input) {
    let Some(key) = SHORTCUTS.into_iter().find(|key| format!("{key:?}") == name) else { return };
    let buttons = Buttons::NONE;
    let press = Press { key, ctrl: false, shift: false, alt: false, repeat: false, buttons };
    input.presses.push(press);
    input.signals.push(Signal::KeyDown(press));
}

/// What one of the page's files holds.
enum Contents {
    Level(Box<Level>),
    Replay,
}

/// Reads a file, and tells the page what it holds or what is wrong with it.
fn check(path: &Path) -> Option<Contents> {
    let report_fault = |error: TextError| ask("fault", error.to_string());
    let bytes = files::read(path).ok()?;
    if !Replay::is_replay(&bytes) {
        let level = Level::from_bytes(&bytes).map_err(report_fault).ok()?;
        ask("good", format!("{} × {} cells", level.width(), level.height()));
        return Some(Contents::Level(level.into()));
    }
    match Replay::from_bytes(&bytes).map_err(report_fault).ok()?.verify() {
        Ok(end) => {
            let (status, ticks, sum) = (end.status().name(), end.tick(), end.checksum());
            ask("good", format!("Replay verified: {status} at tick {ticks}, checksum {sum:08x}"))
        }
        Err(mismatch) => ask("fault", mismatch.to_string()),
    };
    Some(Contents::Replay)
}

fn play(path: &Path) -> Next {
    Next::Push(Destination::File(path.into()))
}

/// A replay cannot be painted, so it is played.
fn edit(path: &Path, contents: Contents) -> Next {
    let Contents::Level(level) = contents else { return play(path) };
    let entry = Entry::File(Source { path: path.into(), ..Source::default() });
    let loaded = Box::new((*level).into());
    Next::Push(Destination::Editor { entry, loaded, is_built_in: false, focus: None })
}
