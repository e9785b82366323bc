//! The solver run against a clock, and its answers in words, for the commands and the page alike.

mod export_check;
mod report;

pub use export_check::{DEFAULT_TIME_LIMIT, ExportCheck};
pub use report::{Report, summary};
