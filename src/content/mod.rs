//! Loads what authors make: levels, games, sprite sheets and tunes. Both the commands and the
//! window read their files through this module, which has no graphics or sound of its own.
//!
//! Start with [`source`], which turns a path into a level, and then [`game`]. Each group below
//! imports only from its own and those above it.
//!
//! | Group | Modules |
//! |---|---|
//! | Shared tools | `toml_reader`, `file_cache` |
//! | One kind of file each | [`manifest`], `side_file`, [`sprites`], [`tune`] |
//! | One level | [`source`], [`defaults`], `map_images`, `import_log`, `import_warnings`, `link_warnings` and [`caption`] |
//! | Finding levels in a folder | `level_names`, [`level_files`] |
//! | Whole games | [`game`], and [`starter`] for a new one |
//! | Changing how they play | [`feel`] |
//!
//! A *cart* is a PICO-8 cartridge, and a *map* is a file from Tiled or LDtk. The *side file* of
//! either holds its import options: `cave.p8.toml` beside `cave.p8`.

pub mod caption;
pub mod defaults;
pub mod feel;
mod file_cache;
pub mod game;
mod import_log;
mod import_warnings;
pub mod level_files;
pub mod level_names;
mod link_warnings;
pub mod manifest;
mod map_images;
pub mod side_file;
pub mod source;
pub mod sprites;
pub mod starter;
mod toml_reader;
pub mod tune;
