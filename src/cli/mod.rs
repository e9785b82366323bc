//! Arguments, and the commands that need no window.

pub mod args;
pub mod commands;
pub mod export;
pub mod new;
mod fair;
pub mod solve;
mod traps;
