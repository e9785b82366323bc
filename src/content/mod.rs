//! What a maker makes, as the program reads it: games, levels, side files, sprite sheets and tunes.

pub mod caption;
mod file_cache;
pub mod game;
pub mod level_files;
mod map_pictures;
mod playable;
mod remarks;
pub mod side_file;
pub mod source;
pub mod sprites;
