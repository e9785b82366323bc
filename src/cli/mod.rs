//! Arguments, and the commands that need no window.

pub mod args;
pub mod check;
pub mod commands;
pub mod export;
mod fair;
pub mod new;
pub mod overwrite;
pub mod solve;
mod traps;
