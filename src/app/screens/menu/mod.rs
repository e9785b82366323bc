//! The screens around the game.

mod ending;
mod levels;
mod options;
mod title;

pub use ending::Ending;
pub use levels::LevelSelect;
pub use options::OptionsMenu;
pub use title::Title;
