//! The library under snap8, a PICO-8-style tile platformer. It touches no file or clock, only
//! its `overlay` draws, and with `default-features = false` it does not depend on macroquad.
//!
//! [`controller`] and [`collide`] stand alone, for use in any 2D game. The other modules are the game: a
//! [`level::Level`] is played as a [`sim::World`], and a [`solve::Solver`] says whether it can be
//! finished. The hidden modules serve the `snap8` program, and may change in any release.

pub mod collide;
pub mod controller;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod image;
#[doc(hidden)]
pub mod import;
pub mod level;
#[doc(hidden)]
pub mod map_art;
#[cfg(feature = "overlay")]
pub mod overlay;
#[doc(hidden)]
pub mod replay;
pub mod sim;
pub mod solve;
#[doc(hidden)]
pub mod timeline;

pub use glam::{IVec2, ivec2};

/// Runs the manual's examples. tests/docs.rs fails if a page that has one is missing here.
#[cfg(all(doctest, feature = "overlay"))]
#[doc = include_str!("../docs/programming.md")]
struct Manual;
