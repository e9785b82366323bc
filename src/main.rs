//! The `snap8` program.
fn main() {}
