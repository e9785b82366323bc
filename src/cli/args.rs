//! Every command and option, as clap parses them for `main`. The doc comments on the commands and
//! on the fields are the text of `--help`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Args, Parser, Subcommand};
use snap8::import::{Mapping, Options, Region, Selector, Start};
use snap8::sim::Method;

use super::convert::ConvertOutput;
use super::overwrite::Overwrite;
use crate::content::game::Game;
use crate::content::source::LevelSource;
use crate::platform::{Error, Result};

/// A tile platformer that shows how its collisions work.
///
/// With no command, plays the built-in levels. Left and Right run, Up jumps, H shows the hitboxes
/// and Esc pauses.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Start with the hitbox overlay on
    #[arg(long)]
    pub hitboxes: bool,
}

impl Cli {
    /// Parses the arguments. On wrong usage it says so and exits with status 2.
    pub fn read() -> Cli {
        Cli::try_parse().unwrap_or_else(|mut error| {
            if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
                && Path::new(word).exists()
            {
                let tip = format!("to play it, run `snap8 play {word}`");
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a level, a folder of levels or a game, reloading each file when it is saved
    Play(PlayArgs),
    /// Make a small game to start from, in a new folder
    New {
        /// A folder that is empty or does not exist yet
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Make its level a map for this editor, with every tile ready to place
        #[arg(long, value_name = "EDITOR", ignore_case = true)]
        with: Option<MapEditor>,
    },
    /// Check a game, and pack it as a program, one web page, or a zip for itch.io
    Export(ExportArgs),
    /// Play an input script with no window, and print one JSON line a tick
    Run(RunArgs),
    /// Check that levels can be read
    Check(CheckArgs),
    /// Print a level in the text format
    Convert {
        /// A level
        file: PathBuf,
        #[command(flatten)]
        output: ConvertOutput,
        #[command(flatten)]
        overwrite: Overwrite,
        #[command(flatten)]
        import: ImportOptions,
    },
    /// Search for a way to the goal; exits with 3 if there is none and 4 if it cannot tell
    Solve(SolveArgs),
    /// Edit a level with the mouse, or start a new one
    Edit {
        /// A level, or a name for a new one; a cart or map is saved as a text copy
        file: PathBuf,
        #[command(flatten)]
        import: ImportOptions,
    },
    /// Open the collision lab: three ways of moving side by side, and every shape test
    Lab,
    /// Watch a replay
    Replay {
        /// A replay
        file: PathBuf,
        /// Start with the hitbox overlay on
        #[arg(long)]
        hitboxes: bool,
    },
    /// Check that replays still play as they were recorded
    Verify {
        /// Replays
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
}

/// How to import a level that is not in the text format.
#[derive(Debug, Args)]
#[command(next_help_heading = "PICO-8 carts, Tiled maps and LDtk projects")]
pub struct ImportOptions {
    /// What is solid: flag:N, tiles:A,B, any, layer:NAME, property:NAME, name:NAME or values:A,B
    #[arg(long, value_name = "WHAT")]
    solid: Option<Selector>,
    /// What another tile is, such as goal=tiles:33 or spring=name:Bouncer; FILE.toml can hold these options
    #[arg(long, value_name = "TILE=WHAT")]
    tile: Vec<Mapping>,
    /// Which level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Which part of the map, in cells
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    region: Option<Region>,
    /// The cell of the map in which the player starts
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Start>,
}

impl ImportOptions {
    /// The game at `path`, if it is one. A game takes none of these options, because its maps must
    /// be read the same way wherever it is played.
    pub fn game(&self, path: &Path) -> Result<Option<Game>> {
        let Some(folder) = Game::folder_at(path) else { return Ok(None) };
        if self.source(path.into()).options != Options::default() {
            let why = "this is a game, which takes no options for carts and maps\n\
                       help: put them in the map's side file, such as `cave.p8.toml`";
            return Err(Error::refused(path, why));
        }
        Game::open(folder).map(Some)
    }

    /// The level at `path`, to be read with these options.
    pub fn source(&self, path: PathBuf) -> LevelSource {
        let mut options = Options::default();
        (options.solid, options.level) = (self.solid.clone(), self.level.clone());
        (options.region, options.start) = (self.region, self.start);
        options.tiles = self.tile.clone();
        LevelSource { path, options, ..LevelSource::default() }
    }
}

// The options that `play` and `run` share.
#[derive(Debug, Args)]
pub struct SimulationOptions {
    /// Save the run to this file as a replay
    #[arg(long, value_name = "OUT")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
    /// How the player is moved; naive and snap go wrong on purpose
    #[arg(long, value_name = "M", default_value = "exact", ignore_case = true, value_parser = methods())]
    pub method: Method,
}

fn methods() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.map(Method::name)).try_map(|name| name.parse::<Method>())
}

#[derive(Debug, Args)]
pub struct PlayArgs {
    /// A level, a folder of levels, or a folder with a game.toml
    #[arg(value_name = "FILE|DIR")]
    pub path: PathBuf,
    /// Start with the hitbox overlay on
    #[arg(long)]
    pub hitboxes: bool,
    /// Hold these buttons first, such as "30 R, 12 RJ, 20", or those in this file
    #[arg(long, value_name = "SCRIPT")]
    pub input: Option<String>,
    /// Write one JSON line a tick to this file, as it plays
    #[arg(long, value_name = "OUT")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub simulation: SimulationOptions,
    #[command(flatten)]
    pub import: ImportOptions,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// A level
    pub file: PathBuf,
    /// Runs of COUNT BUTTONS with buttons L R U D J X, such as "30 R, 12 RJ, 20", or a file of them
    #[arg(long, value_name = "SCRIPT")]
    pub input: String,
    /// Add the field "explain" to each line: what happened in that tick, in plain sentences
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub simulation: SimulationOptions,
    #[command(flatten)]
    pub import: ImportOptions,
}

#[derive(Debug, Args)]
#[command(mut_group("solver", |options| options.requires("solve")))]
pub struct CheckArgs {
    /// Levels, folders of levels, or games
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
    /// Fail too unless the solver finds a way through each level that has a goal
    #[arg(long)]
    pub solve: bool,
    #[command(flatten)]
    pub solver: SolverOptions,
    #[command(flatten)]
    pub import: ImportOptions,
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// A level
    pub file: PathBuf,
    /// Print one JSON object, not the level with the route drawn on it
    #[arg(long)]
    pub json: bool,
    /// Play this input script first, or the one in this file, and solve from where it ends
    #[arg(long, value_name = "SCRIPT")]
    pub after: Option<String>,
    /// If there is no route, look for the least change of jump or run that gives a fair one
    #[arg(long, conflicts_with = "after")]
    pub fit: bool,
    /// Save the route to this file as a replay
    #[arg(short, long, value_name = "REPLAY")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
    #[command(flatten)]
    pub solver: SolverOptions,
    #[command(flatten)]
    pub import: ImportOptions,
}

/// What to search for, and for how long.
#[derive(Debug, Args)]
#[group(id = "solver")]
pub struct SolverOptions {
    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub timeout: Duration,
    /// Count only a route that takes every coin
    #[arg(long)]
    pub coins: bool,
    /// Look for places where the player can get stuck
    #[arg(long)]
    pub traps: bool,
    /// Look for the route that asks least of a player's timing, and say how tight it is
    #[arg(long)]
    pub fair: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

#[derive(Debug, Args)]
pub struct ExportArgs {
    /// A game's folder
    #[arg(value_name = "DIR")]
    pub game: PathBuf,
    /// OUT/ for a folder with a program, OUT.html for one page, or OUT.zip for itch.io
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The folder that the web build made [default: snap8-web beside this program, or else target/site in its source]
    #[arg(long, value_name = "SITE")]
    pub player: Option<PathBuf>,
    /// Go on even if a level is broken, is impossible or has a proved trap
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub overwrite: Overwrite,
    /// Give up on solving a level and finding its traps after this long, and warn of it [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
}

/// A map editor that a new game's level can be made for.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum MapEditor {
    Tiled,
    Ldtk,
}
