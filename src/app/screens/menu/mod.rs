//! The screens around play. A game opens on its `title`, which leads to the level select
//! (`levels`), the `options`, and through the opening `story` to the first level. The `ending`
//! follows the last. `scenery` has the animated background and the logo that several of them share.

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
