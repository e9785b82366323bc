//! The engine's side of the web page. Here the *engine* is this program, compiled to wasm, and the
//! *page* is the JavaScript in assets/web/, whose page.js introduces it. The engine decides
//! everything about levels and games; the page shows and stores.
//!
//! In a browser the page is the engine's disk (`platform/disk/memory.rs`). Each of the user's
//! levels is a file on it, the open game is the folder `game/`, and a dropped map is in `map/`. So
//! typing in the text box reloads a level just as saving a file does, the editor saves into the text
//! box, and games, saves and screenshots run the same code as on a desktop.
//!
//! The two sides talk in three ways. Read this file first, then `calls.rs` and `dropped.rs`.
//!
//! **Requests** go from the engine to the page, and get a response at once (`platform/bridge.rs`).
//! Beside the file requests that `memory.rs` makes, there are these:
//!
//! | Request | Body | Response |
//! |---|---|---|
//! | `messages` | | The page's queued messages |
//! | `screens` | The open screens, a line break and the top one's level's path | |
//! | `runningGame` | `campaign` or `game` | |
//! | `newLevelText`, `sampleLevel` | The text of an empty level; of the first example | |
//! | `campaignLevel` | The text of the campaign's level that is on screen | |
//! | `pathInGame` | A level's path | Its path in the open game, or else the same path |
//! | `feelChanges` | What a new feel does to the open game: a summary, then a line for each level | |
//! | `glyphs` | A line for each tile: its glyph and its name | |
//! | `levelValid`, `levelInvalid` | What a checked file holds; its error | |
//! | `openEditor` | Nothing: the title's menu wants a level to edit | |
//! | `prompt` | A label, a line break and a text to change | `+` and the new text, unless cancelled |
//! | `stderr` | What the desktop program would print | |
//! | `callStarted`, `callResult`, `callError` | Nothing; a call's result; its error | |
//! | `exportedGame` | | An exported page's game, as a zip |
//! | `fatalError` | Why that game cannot be opened | |
//! | `pixelRatio` | | Device pixels to one CSS pixel |
//! | `samplesWanted` | | How many audio samples to mix |
//! | `sound` | Those samples | |
//!
//! **Messages** go from the page to the engine, which fetches them once in each frame. Each is a
//! kind, a space and a body, and ends with a NUL.
//!
//! | Message | Asks the engine to |
//! |---|---|
//! | `check`, `play`, `edit` | Parse the level at a path; also play it; also edit it |
//! | `map` | Play the map at a path, or show its meanings if it is plainly not ready |
//! | `meanings` | Show the meanings of the map at a path |
//! | `game` | Play the open game, from a level if one is named |
//! | `title`, `lab` | Go to the campaign's title; open the lab over the present screen |
//! | `survey` | Read the open game again, for `feelChanges` |
//! | `key` | Act as if a shortcut key had been pressed |
//! | `touch` | Name the touch buttons in its prompts, in place of keys |
//! | `press`, `release` | Hold or let go of a touch button |
//! | `call` | Run a call |
//!
//! **Calls** are messages that get a result back, such as a verdict or a zip. `calls.rs` lists them.

mod calls;
mod dropped;
mod examples;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use macroquad::input::KeyCode;
use macroquad::miniquad::date;
use snap8::level::{Level, TextError, Tile};
use snap8::replay::Replay;
use snap8::sim::Buttons;

use super::context::{Context, Destination, Next, PlaylistEntry};
use super::input::controls::Control;
use super::input::{Device, Input, InputEvent, KeyPress};
use super::screens::Stack;
use super::screens::editor::NEW_LEVEL;
use crate::analysis::{Standing, Survey, VerdictQueue, wording};
use crate::content::defaults;
use crate::content::game::{Game, GameKind};
use crate::content::source::LevelSource;
use crate::export::zip;
use crate::platform::bridge::{request, request_bytes};
use crate::platform::page_wording::without_command_line;
use crate::platform::root::FileRoot;
use crate::platform::{Result, files, letter_case};

/// The keys that the page has buttons for.
const SHORTCUTS: [KeyCode; 9] = [
    KeyCode::F,
    KeyCode::J,
    KeyCode::H,
    KeyCode::R,
    KeyCode::G,
    KeyCode::V,
    KeyCode::K,
    KeyCode::F6,
    KeyCode::F9,
];

/// Sends the page what it needs at the start: an empty level, a sample level and the glyphs.
pub fn connect() {
    request("newLevelText", NEW_LEVEL);
    request("sampleLevel", examples::EXAMPLES[0]);
    let glyphs: Vec<_> =
        Tile::ALL.iter().map(|tile| format!("{} {}", tile.glyph(), tile.name())).collect();
    request("glyphs", glyphs.join("\n"));
}

/// The game that is embedded in an exported page. snap8's own page has none.
pub fn exported_game() -> Result<Option<Game>> {
    let zipped = request_bytes("exportedGame", &[]);
    if zipped.is_empty() {
        return Ok(None);
    }
    let game = zip::unpack(Path::new("the game"), &zipped).and_then(Game::from_files);
    game.map(Some).inspect_err(|error| _ = request("fatalError", error.to_string()))
}

/// Sends the page the text of the campaign's level at `path`, if there is one.
fn send_campaign_level(path: &Path) {
    let level = Game::campaign().levels.into_iter().find(|level| level.source.path == path);
    if let Some(Ok(text)) = level.map(|level| level.source.root.read(&level.source.path)) {
        request("campaignLevel", text);
    }
}

/// The engine's state for talking to the page.
pub struct Page {
    /// What the page was last told: the names of the open screens, and the top one's level.
    reported_screens: (Vec<&'static str>, PathBuf),
    reported_kind: Option<GameKind>,
    /// Checks the open game's levels as `snap8 export` does.
    verdicts: VerdictQueue,
    /// The page's open game, whose list shows what a change of feel does to each level.
    surveyed_game: Option<Rc<Game>>,
    reported_changes: String,
}

impl Default for Page {
    fn default() -> Page {
        let verdicts = VerdictQueue::new(date::now);
        Page {
            reported_screens: Default::default(),
            reported_kind: None,
            verdicts,
            surveyed_game: None,
            reported_changes: String::new(),
        }
    }
}

impl Page {
    /// Runs once in each frame: reports the open screens, and acts on the page's messages.
    pub fn exchange(&mut self, screens: &mut Stack, ctx: &mut Context, input: &mut Input) {
        self.report_screens(screens, ctx.game.kind);
        self.report_feel_changes(ctx);
        let messages = request("messages", "");
        let mut next = None;
        for (kind, body) in messages.split_terminator('\0').filter_map(|text| text.split_once(' '))
        {
            let path = Path::new(body);
            match (kind, Control::named(body)) {
                ("title", _) => next = Some(Next::Game(Game::campaign().into())),
                ("lab", _) => open_lab(screens, ctx),
                ("game", _) => play_game(body, screens, ctx),
                ("map", _) => next = Some(open_map(path)),
                ("meanings", _) => next = Some(meanings(path)),
                ("check", _) => _ = check(path),
                ("play", _) => next = check(path).map(|_| play(path)),
                ("edit", _) => next = check(path).map(|contents| edit(path, contents)),
                ("call", _) => calls::handle(body, &mut self.verdicts),
                ("survey", _) => {
                    self.surveyed_game =
                        Game::open(Path::new(calls::GAME_FOLDER)).ok().map(Rc::new);
                    self.surveyed_game.iter().for_each(|game| ctx.surveys.of(game).set_game(game));
                }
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

    /// Lets the survey of the open game work while that has a new feel, and tells the page of each
    /// level that is the worse for it.
    fn report_feel_changes(&mut self, ctx: &mut Context) {
        let has_new_feel =
            |game: &&Rc<Game>| ctx.surveys.get(game).is_some_and(Survey::has_new_feel);
        let changes = self.surveyed_game.as_ref().filter(has_new_feel).map(|game| {
            let survey = ctx.update_survey(game);
            let label = |it: Standing| {
                if it.is_regression { wording::survey::label(it) } else { String::new() }
            };
            let lines =
                [wording::survey::summary(survey)].into_iter().chain(survey.standings().map(label));
            lines.collect::<Vec<_>>().join("\n")
        });
        let changes = changes.unwrap_or_default();
        if changes != self.reported_changes {
            request("feelChanges", &changes);
            self.reported_changes = changes;
        }
    }

    /// Tells the page which screens are open and whose game they show, if that has changed.
    fn report_screens(&mut self, screens: &Stack, kind: GameKind) {
        if self.reported_kind.replace(kind) != Some(kind) {
            request("runningGame", if kind == GameKind::Campaign { "campaign" } else { "game" });
        }
        let names: Vec<_> = screens.0.iter().map(|screen| screen.name()).collect();
        let path = screens.0.last().map(|screen| screen.level_path()).unwrap_or_default();
        if (&names, &path) == (&self.reported_screens.0, &self.reported_screens.1) {
            return;
        }
        request("screens", format!("{}\n{}", names.join(" "), path.display()));
        if kind == GameKind::Campaign {
            send_campaign_level(&path);
        }
        self.reported_screens = (names, path);
    }
}

/// Closes every screen above the title, and opens `next`. If a screen stays open to ask about
/// unsaved work, `next` is dropped.
fn go_from_title(next: Next, screens: &mut Stack, ctx: &mut Context) {
    // In a browser, quitting leaves the title open.
    screens.go(Next::Quit, ctx);
    if screens.0.len() == 1 {
        screens.go(next, ctx);
    }
}

/// Opens the lab on top of the other screens, so that a run goes on when the lab is closed.
fn open_lab(screens: &mut Stack, ctx: &mut Context) {
    if screens.0.last().is_some_and(|screen| screen.name() != "Lab") {
        screens.go(Next::Push(Destination::Lab), ctx);
    }
}

/// Plays the page's open game from the level in `file`, or from its title if it has no such level.
fn play_game(file: &str, screens: &mut Stack, ctx: &mut Context) {
    match Game::open(Path::new(calls::GAME_FOLDER)) {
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

/// Presses a shortcut key for one of the page's buttons. The press holds no game button, so it
/// works even if the user has bound that key to an action.
fn press_shortcut(name: &str, input: &mut Input) {
    let Some(key) = SHORTCUTS.into_iter().find(|key| format!("{key:?}") == name) else { return };
    let buttons = Buttons::NONE;
    let press = KeyPress { key, ctrl: false, shift: false, alt: false, repeat: false, buttons };
    input.presses.push(press);
    input.events.push(InputEvent::KeyDown(press));
}

/// What one of the page's files holds.
enum Contents {
    Level(Box<Level>),
    Replay,
}

/// Reads a file, and tells the page what it holds or what is wrong with it.
fn check(path: &Path) -> Option<Contents> {
    let report_error =
        |error: TextError| request("levelInvalid", without_command_line(&error.to_string()));
    let bytes = files::read(path).ok()?;
    if !Replay::is_replay(&bytes) {
        let defaults = defaults::for_level(&FileRoot::Anywhere, path, &mut Vec::new());
        let level = Level::from_bytes_with(&bytes, &defaults.unwrap_or_default());
        let level = level.map_err(report_error).ok()?;
        request("levelValid", format!("{} × {} cells", level.width(), level.height()));
        return Some(Contents::Level(level.into()));
    }
    match Replay::from_bytes(&bytes).map_err(report_error).ok()?.verify() {
        Ok(end) => {
            let (status, ticks, sum) = (end.status().name(), end.tick(), end.checksum());
            request(
                "levelValid",
                format!("Replay verified: {status} at tick {ticks}, checksum {sum:08x}"),
            )
        }
        Err(mismatch) => request("levelInvalid", mismatch.to_string()),
    };
    Some(Contents::Replay)
}

fn play(path: &Path) -> Next {
    Next::Push(Destination::File(path.into()))
}

fn meanings(path: &Path) -> Next {
    Next::Push(Destination::Meanings(LevelSource { path: path.into(), ..LevelSource::default() }))
}

/// Plays a map, unless the importer warns that it cannot be played as it stands.
fn open_map(path: &Path) -> Next {
    let source = LevelSource { path: path.into(), ..LevelSource::default() };
    match source.load(&mut Vec::new()) {
        Ok(loaded) if loaded.warnings.is_empty() => play(path),
        _ => meanings(path),
    }
}

/// Opens a level in the editor. A replay cannot be edited, so it is played.
fn edit(path: &Path, contents: Contents) -> Next {
    let Contents::Level(level) = contents else { return play(path) };
    let entry = PlaylistEntry::File(LevelSource { path: path.into(), ..LevelSource::default() });
    let loaded = Box::new((*level).into());
    Next::Push(Destination::Editor { entry, loaded, focus: None })
}
