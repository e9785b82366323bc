//! The solver run against a clock, and its answers in words, for the commands and the page alike.

mod job;
mod level_check;
mod report;
mod verdict_queue;
pub mod wording;

pub use job::DEFAULT_TIME_LIMIT;
pub use level_check::{CheckDepth, LevelCheck};
pub use report::{Report, VerdictKind};
pub use verdict_queue::VerdictQueue;
