//! The things that fill the window.

pub mod editor;
pub mod lab;
pub mod menu;
pub mod play;
