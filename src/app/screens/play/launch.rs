//! The ways into the play screen.

use std::path::PathBuf;
use std::rc::Rc;

use snap8::replay::Replay;
use snap8::sim::{Method, Script, World};

use super::{Attempt, Entry, LiveLevel, Mode, Outputs, OverlayState, Play, Purpose, Score, hud};
use crate::app::context::Playlist;
use crate::app::view::solver_view::SolverView;
use crate::content::game::Game;
use crate::content::source::LevelSource;
use crate::platform::{Result, disk, files, print_message};

impl Play {
    fn new(purpose: Purpose, playlist: Playlist, live: LiveLevel) -> Play {
        Play {
            attempt: Attempt::new(live.start.clone()),
            callout: Default::default(),
            teaches_keys: matches!(purpose, Purpose::Game | Purpose::Files),
            purpose,
            playlist,
            live,
            mode: Mode::Playing,
            is_away: false,
            warning: None,
            script: None,
            outputs: Outputs::default(),
            overlay: OverlayState::default(),
            best: None,
            solver_view: SolverView::default(),
            total: Score::default(),
            earlier_attempts: Score::default(),
            age: 0,
            wipe: 0,
            captions_end: None,
            legend_end: None,
        }
    }

    /// A game's levels, from the one at `index`.
    pub fn game(game: &Rc<Game>, index: usize, method: Method) -> Play {
        let playlist = Playlist::of(game, index);
        let live = LiveLevel::new(playlist.chosen.clone(), method);
        live.error.iter().for_each(print_message);
        Play { wipe: hud::WIPE_TICKS, ..Play::new(Purpose::Game, playlist, live) }
    }

    /// A file, or the files in a folder. The first must be a good level.
    pub fn files(source: &LevelSource, method: Method) -> Result<Play> {
        let playlist = Playlist::at(source)?;
        let live = LiveLevel::new(playlist.chosen.clone(), method).checked()?;
        Ok(Play::new(Purpose::Files, playlist, live))
    }

    /// A level, a folder or a replay, as when one is dropped on the window.
    pub fn file(path: PathBuf) -> Result<Play> {
        if disk::size(&path).is_ok() && Replay::is_replay(&files::read(&path)?) {
            return Ok(Play::replay(&files::read_replay(&path)?));
        }
        Play::files(&LevelSource { path, ..LevelSource::default() }, Method::Exact)
    }

    /// The editor's level, from wherever the player is in `start`.
    pub fn trial(start: World) -> Play {
        Play::given(Purpose::Trial, start)
    }

    /// One that no longer plays as it was recorded is still shown, with a warning.
    pub fn replay(replay: &Replay) -> Play {
        let purpose = Purpose::Replay(replay.input().buttons().collect());
        let warn = |mismatch| format!("this is not the run that was recorded: {mismatch}");
        let warning = replay.verify().err().map(warn);
        Play { warning, ..Play::given(purpose, replay.start().clone()) }
    }

    fn given(purpose: Purpose, start: World) -> Play {
        let entry = Entry::InMemory(Box::new(start.level().clone()));
        let mut live = LiveLevel::new(entry.clone(), start.method());
        live.start = start;
        Play::new(purpose, Playlist::single(entry), live)
    }

    /// Holds the buttons of `script` first, and writes to `outputs` from tick 0.
    pub fn scripted(mut self, script: Option<Script>, mut outputs: Outputs) -> Result<Play> {
        outputs.trace(self.attempt.world())?;
        self.script = script.map(|script| Box::new(script.buttons()) as _);
        Ok(Play { outputs, ..self })
    }
}
