//! The editing tools: their state, and the edits that they make to a *draft*, the level with its
//! undo history. Nothing here knows about the camera or the panels: `input` and `commands` call it
//! with cells and values.
//!
//! Read `tool` and `tool_state` first. The other three are the gestures, each of which changes the
//! level as it goes and is one undo step: `drag`, `number_field` (a slider) and `text_field`.

mod drag;
mod number_field;
mod text_field;
mod tool;
mod tool_state;

pub use drag::{Drag, DragKind, Paint, with_side_moved};
pub use number_field::NumberField;
pub use text_field::{TextEntry, TextField};
pub use tool::Tool;
pub use tool_state::{Modifiers, Selection, ToolState, cells_of_thing, thing_in};
