//! Runs the library's searches against a clock, and words what they find. The commands, the window
//! and the web page all use the solver through this module, which draws and prints nothing.
//!
//! There are four searches:
//!
//! - The solver gives a *verdict*: finishable, with a route; impossible, with a proof; or unknown.
//! - The trap finder looks for *traps*, where the player stays alive but can no longer finish. On
//!   the way it finds *lost coins*, which no winning run takes, and *deadly checkpoints*, from
//!   which there is no way to the goal. Each is *proved*, or else only *suspected*.
//! - The fair search (`--fair`) looks for the *easiest route*: the one with the widest *margin*,
//!   which is how many ticks early or late any one press may be with the level still won.
//! - The fit search (`--fit`) looks for the least change of feel with which a level that has no
//!   route can be finished by a fair margin.
//!
//! Read [`job`] first: it runs any of them with a time limit, in short *steps*. Then there is a
//! driver for each use:
//!
//! | Driver | Runs | For |
//! |---|---|---|
//! | [`BlockingAnalysis`] | Each search to its end | `snap8 solve` and `snap8 check --solve` |
//! | [`LevelCheck`] | The solver and then the trap finder, for a [`Report`] | `snap8 export` |
//! | `VerdictQueue` | A `LevelCheck` on each level of a game | The page's list of levels, and its downloads |
//! | [`Survey`] | The solver and the fair search on each level of a game, in turns | What a change of feel does to its levels |
//! | [`LiveAnalysis`] | All four, a few milliseconds in each frame | The level that is being played or edited |
//!
//! [`wording`] has the sentences, and a [`Ghost`] is a route made ready to be drawn.

mod blocking;
mod ghost;
mod job;
mod level_check;
mod live;
mod report;
mod survey;
#[cfg(any(test, target_arch = "wasm32"))]
mod verdict_queue;
pub mod wording;

pub use blocking::{
    BlockingAnalysis, EasiestRoute, FitResult, PROGRESS_INTERVAL, TrapList, monotonic_time,
};
pub use ghost::Ghost;
pub use job::DEFAULT_TIME_LIMIT;
pub use level_check::LevelCheck;
pub use live::{FitProgress, LiveAnalysis, Review, RouteQuery};
pub use report::{Report, VerdictKind};
pub use survey::{Outcome, Standing, Survey, Surveys};
#[cfg(target_arch = "wasm32")]
pub use verdict_queue::VerdictQueue;
