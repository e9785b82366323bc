//! The screens around the game.

mod ending;
mod levels;
mod options;
mod scenery;
mod story;
mod title;

pub use ending::Ending;
pub use levels::LevelSelect;
pub use options::OptionsMenu;
pub use story::Story;
pub use title::Title;
