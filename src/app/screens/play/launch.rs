//! The constructors of [`Play`], which the command line and the screen stack call.

use std::path::PathBuf;
use std::rc::Rc;

use snap8::replay::Replay;
use snap8::sim::{Method, Script, World};

use super::{
    Attempt, LiveLevel, Mode, Outputs, OverlayState, Play, PlayKind, PlaylistEntry, Score, hud,
};
use crate::app::context::Playlist;
use crate::app::view::solver_view::SolverView;
use crate::content::game::Game;
use crate::content::source::{LevelSource, read_replay};
use crate::platform::{Result, disk, files, print_message};

impl Play {
    fn new(kind: PlayKind, playlist: Playlist, live_level: LiveLevel) -> Play {
        Play {
            attempt: Attempt::new(live_level.start.clone()),
            callout: Default::default(),
            shows_controls: matches!(kind, PlayKind::Game | PlayKind::Files),
            kind,
            is_map_test: false,
            playlist,
            live_level,
            mode: Mode::Playing,
            is_unfocused: false,
            warning: None,
            script: None,
            outputs: Outputs::default(),
            overlay: OverlayState::default(),
            feel: Default::default(),
            best: None,
            solver_view: SolverView::default(),
            total: Score::default(),
            earlier_attempts: Score::default(),
            ticks_open: 0,
            wipe_ticks: 0,
            speech: Default::default(),
            legend_end: None,
        }
    }

    /// Plays a game's levels, starting at `index`.
    pub fn game(game: &Rc<Game>, index: usize, method: Method) -> Play {
        let playlist = Playlist::of(game, index);
        let live_level = LiveLevel::new(playlist.chosen.clone(), method);
        live_level.error.iter().for_each(print_message);
        Play { wipe_ticks: hud::WIPE_TICKS, ..Play::new(PlayKind::Game, playlist, live_level) }
    }

    /// Plays a level file, or those in a folder. It is an error if the first does not load.
    pub fn files(source: &LevelSource, method: Method) -> Result<Play> {
        let playlist = Playlist::at(source)?;
        let live_level = LiveLevel::new(playlist.chosen.clone(), method).checked()?;
        Ok(Play::new(PlayKind::Files, playlist, live_level))
    }

    /// Plays a level, a folder or a replay, such as one that was dropped on the window.
    pub fn file(path: PathBuf) -> Result<Play> {
        if disk::size(&path).is_ok() && Replay::is_replay(&files::read(&path)?) {
            return Ok(Play::replay(&read_replay(&path)?));
        }
        Play::files(&LevelSource { path, ..LevelSource::default() }, Method::Exact)
    }

    /// Plays a map for the screen of its meanings, which is underneath.
    pub fn map_test(source: &LevelSource) -> Result<Play> {
        Ok(Play { is_map_test: true, ..Play::files(source, Method::Exact)? })
    }

    /// Playtests the editor's level, from wherever the player is in `start`.
    pub fn playtest(start: World) -> Play {
        Play::in_memory(PlayKind::Playtest, start)
    }

    /// Shows a replay. One that no longer plays as it was recorded is still shown, with a warning.
    pub fn replay(replay: &Replay) -> Play {
        let kind = PlayKind::Replay(replay.input().buttons().collect());
        let warn = |mismatch| format!("this is not the run that was recorded: {mismatch}");
        let warning = replay.verify().err().map(warn);
        Play { warning, ..Play::in_memory(kind, replay.start().clone()) }
    }

    fn in_memory(kind: PlayKind, start: World) -> Play {
        let entry = PlaylistEntry::InMemory(Box::new(start.level().clone()));
        let mut live_level = LiveLevel::new(entry.clone(), start.method());
        live_level.start = start;
        Play::new(kind, Playlist::single(entry), live_level)
    }

    /// Plays `script` before the player takes over, and writes to `outputs` (the trace and replay
    /// files) from tick 0.
    pub fn scripted(mut self, script: Option<Script>, mut outputs: Outputs) -> Result<Play> {
        outputs.trace(self.attempt.world())?;
        self.script = script.map(|script| Box::new(script.buttons()) as _);
        Ok(Play { outputs, ..self })
    }
}
