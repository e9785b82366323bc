//! The game's side of the web page: its levels and its buttons.
//!
//! Each of the page's levels is a file to the game. So typing reloads a level just as saving a file
//! does, and the editor saves into the text box. docs/web.md lists the messages.

mod calls;
mod dropped;
mod judge;

use std::path::{Path, PathBuf};

use macroquad::input::KeyCode;
use snap8::level::{Level, TextError, Tile};
use snap8::replay::Replay;
use snap8::sim::Buttons;

use super::context::{Context, Destination, Entry, Next};
use super::input::controls::Control;
use super::input::{Device, Input, Press, Signal};
use super::screens::Stack;
use super::screens::editor::NEW_LEVEL;
use crate::content::game::{Game, Role};
use crate::content::source::LevelSource;
use crate::export::zip;
use crate::platform::bridge::{request, request_bytes};
use crate::platform::{Result, files, letter_case};
use judge::Judge;

/// The keys that the page has buttons for.
const SHORTCUTS: [KeyCode; 6] =
    [KeyCode::H, KeyCode::R, KeyCode::G, KeyCode::V, KeyCode::F6, KeyCode::F9];

/// Gives the page the text of a new level, a level to show and the glyphs.
pub fn connect() {
    request("blank", NEW_LEVEL);
    send_built_in("sample", |_| true);
    let glyphs: Vec<_> =
        Tile::ALL.iter().map(|tile| format!("{} {}", tile.glyph(), tile.name())).collect();
    request("glyphs", glyphs.join("\n"));
}

/// The game in the page, if that is an exported one.
pub fn exported_game() -> Result<Option<Game>> {
    let bundle = request_bytes("bundle", &[]);
    if bundle.is_empty() {
        return Ok(None);
    }
    let game = zip::unpack(Path::new("the game"), &bundle).and_then(Game::of);
    game.map(Some).inspect_err(|error| _ = request("failed", error.to_string()))
}

/// Gives the page the text of the campaign's first level whose path is wanted.
fn send_built_in(kind: &str, is_wanted: impl Fn(&Path) -> bool) {
    let level = Game::campaign().levels.into_iter().find(|level| is_wanted(&level.source.path));
    if let Some(Ok(text)) = level.map(|level| level.source.root.read(&level.source.path)) {
        request(kind, text);
    }
}

#[derive(Default)]
pub struct Page {
    /// What the page was last told of: the open screens, and the level on the top one.
    showing: (Vec<&'static str>, PathBuf),
    /// Whose game it was last told that they show.
    role: Option<Role>,
    judge: Judge,
}

impl Page {
    /// Sends and takes a frame's messages, and goes to the screen that the page asks for.
    pub fn exchange(&mut self, screens: &mut Stack, ctx: &mut Context, input: &mut Input) {
        self.report(screens, ctx.game.role);
        let messages = request("messages", "");
        let mut next = None;
        for (kind, body) in messages.split_terminator('\0').filter_map(|text| text.split_once(' '))
        {
            let path = Path::new(body);
            match (kind, Control::named(body)) {
                ("title", _) => next = Some(Next::Game(Game::campaign().into())),
                ("lab", _) => open_lab(screens, ctx),
                ("game", _) => play_game(body, screens, ctx),
                ("map", _) => next = Some(play(path)),
                ("check", _) => _ = check(path),
                ("play", _) => next = check(path).map(|_| play(path)),
                ("edit", _) => next = check(path).map(|contents| edit(path, contents)),
                ("call", _) => calls::answer(body, &mut self.judge),
                ("key", _) => press_shortcut(body, input),
                ("touch", _) => ctx.device = Device::Touch,
                ("press", Some(control)) => control.press(&mut ctx.button_queue, input),
                ("release", Some(control)) => control.release(&mut ctx.button_queue),
                _ => {}
            }
        }
        if let Some(next) = next {
            go_from_title(next, screens, ctx);
        }
    }

    fn report(&mut self, screens: &Stack, role: Role) {
        if self.role.replace(role) != Some(role) {
            request("whose", if role == Role::Campaign { "campaign" } else { "game" });
        }
        let names: Vec<_> = screens.0.iter().map(|screen| screen.name()).collect();
        let path = screens.0.last().map(|screen| screen.level_path()).unwrap_or_default();
        if (&names, &path) == (&self.showing.0, &self.showing.1) {
            return;
        }
        request("showing", format!("{}\n{}", names.join(" "), path.display()));
        if role == Role::Campaign {
            send_built_in("source", |other| other == path);
        }
        self.showing = (names, path);
    }
}

/// What the page opens goes straight over the title, unless a screen has work to ask about.
fn go_from_title(next: Next, screens: &mut Stack, ctx: &mut Context) {
    screens.go(Next::Quit, ctx);
    if screens.0.len() == 1 {
        screens.go(next, ctx);
    }
}

/// The lab lies over a run, which goes on when it is left.
fn open_lab(screens: &mut Stack, ctx: &mut Context) {
    if screens.0.last().is_some_and(|screen| screen.name() != "Lab") {
        screens.go(Next::Push(Destination::Lab), ctx);
    }
}

/// Shows the page's game from the level in `file`, or from its title if it has no such level.
fn play_game(file: &str, screens: &mut Stack, ctx: &mut Context) {
    match Game::open(Path::new(calls::GAME)) {
        Ok(game) => {
            let index = game.levels.iter().position(|level| level.file == file).or_else(|| {
                game.levels.iter().position(|level| letter_case::same(&level.file, file))
            });
            screens.go(Next::Game(game.into()), ctx);
            if let Some(index) = index {
                go_from_title(Next::Push(Destination::Game(index)), screens, ctx);
            }
        }
        Err(error) => ctx.warn(&error.to_string()),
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
    let report_fault = |error: TextError| request("fault", error.to_string());
    let bytes = files::read(path).ok()?;
    if !Replay::is_replay(&bytes) {
        let level = Level::from_bytes(&bytes).map_err(report_fault).ok()?;
        request("good", format!("{} × {} cells", level.width(), level.height()));
        return Some(Contents::Level(level.into()));
    }
    match Replay::from_bytes(&bytes).map_err(report_fault).ok()?.verify() {
        Ok(end) => {
            let (status, ticks, sum) = (end.status().name(), end.tick(), end.checksum());
            request(
                "good",
                format!("Replay verified: {status} at tick {ticks}, checksum {sum:08x}"),
            )
        }
        Err(mismatch) => request("fault", mismatch.to_string()),
    };
    Some(Contents::Replay)
}

fn play(path: &Path) -> Next {
    Next::Push(Destination::File(path.into()))
}

/// A replay cannot be painted, so it is played.
fn edit(path: &Path, contents: Contents) -> Next {
    let Contents::Level(level) = contents else { return play(path) };
    let entry = Entry::File(LevelSource { path: path.into(), ..LevelSource::default() });
    let loaded = Box::new((*level).into());
    Next::Push(Destination::Editor { entry, loaded, focus: None })
}
