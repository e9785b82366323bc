//! The command line. The comments on the items here are the text of `--help`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Args, Parser, Subcommand};
use snap8::import::{Mapping, Options, Region, Solid, Start};
use snap8::sim::Method;

use super::export::Export;
use super::overwrite::Overwrite;
use super::solve::{Solve, Solving};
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
    /// The arguments. On wrong usage it says so and exits with status 2.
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
    Play(Play),
    /// Make a small game to start from, in a new folder
    New {
        /// A folder that is empty or does not exist yet
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Make its level a map for this editor, with every tile ready to place
        #[arg(long, value_name = "EDITOR", ignore_case = true)]
        with: Option<super::new::MapEditor>,
    },
    /// Check a game, and pack it as a program, one web page, or a zip for itch.io
    Export(Export),
    /// Play an input script with no window, and print one JSON line a tick
    Run(Run),
    /// Check that levels can be read
    Check(Check),
    /// Print a level in the text format
    Convert {
        /// A level
        file: PathBuf,
        /// Write to this file instead
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        overwrite: Overwrite,
        #[command(flatten)]
        reading: Reading,
    },
    /// Search for a way to the goal; exits with 3 if there is none and 4 if it cannot tell
    Solve(Solve),
    /// Edit a level with the mouse, or start a new one
    Edit {
        /// A level, or a name for a new one; a cart or map is saved as a text copy
        file: PathBuf,
        #[command(flatten)]
        reading: Reading,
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

/// How to read a level.
#[derive(Debug, Args)]
#[command(next_help_heading = "PICO-8 carts, Tiled maps and LDtk projects")]
pub struct Reading {
    /// What is solid: flag:N, tiles:A,B, any, layer:NAME, property:NAME, name:NAME or values:A,B
    #[arg(long, value_name = "WHAT")]
    solid: Option<Solid>,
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

impl Reading {
    /// The game at `path`, if it is one. Its maps must read alike wherever it is played.
    pub fn game(&self, path: &Path) -> Result<Option<Game>> {
        let Some(folder) = Game::folder_at(path) else { return Ok(None) };
        if self.source(path.into()).options != Options::default() {
            let why = "this is a game, which takes no options for carts and maps\n\
                       help: put them in the map's side file, such as `cave.p8.toml`";
            return Err(Error::refused(path, why));
        }
        Game::open(folder).map(Some)
    }

    pub fn source(&self, path: PathBuf) -> LevelSource {
        let mut options = Options::default();
        (options.solid, options.level) = (self.solid.clone(), self.level.clone());
        (options.region, options.start) = (self.region, self.start);
        options.tiles = self.tile.clone();
        LevelSource { path, options, ..LevelSource::default() }
    }
}

// What `play` and `run` share.
#[derive(Debug, Args)]
pub struct Playing {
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
pub struct Play {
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
    pub playing: Playing,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Debug, Args)]
pub struct Run {
    /// A level
    pub file: PathBuf,
    /// Runs of COUNT BUTTONS with buttons L R U D J X, such as "30 R, 12 RJ, 20", or a file of them
    #[arg(long, value_name = "SCRIPT")]
    pub input: String,
    /// Add the field "explain" to each line: what happened in that tick, in plain sentences
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Debug, Args)]
#[command(mut_group("solving", |options| options.requires("solve")))]
pub struct Check {
    /// Levels, folders of levels, or games
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
    /// Fail too unless the solver finds a way through each level that has a goal
    #[arg(long)]
    pub solve: bool,
    #[command(flatten)]
    pub solving: Solving,
    #[command(flatten)]
    pub reading: Reading,
}
