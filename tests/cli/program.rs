//! Finds the `snap8` executable, for tests/cli, tests/window and benches/commands.

use std::path::PathBuf;

/// The executable that Cargo has just built, or another that the variable `SNAP8_PROGRAM` names.
pub fn path() -> PathBuf {
    let path = std::env::var_os("SNAP8_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_snap8").into());
    // Absolute, because it is run from other folders.
    std::path::absolute(path).unwrap()
}
