//! The library under snap8. It touches no window, file or clock.

pub mod collide;
pub mod edit;
pub mod import;
pub mod level;
pub mod replay;
pub mod sim;
pub mod solve;
pub mod timeline;

pub use glam::{IVec2, ivec2};
