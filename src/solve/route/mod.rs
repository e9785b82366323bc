//! Finds a way to the goal. Nothing here proves anything, so it is free to guess.

mod distance_field;
mod heuristic;
mod resolution;
mod search;
mod simplifier;

pub use resolution::RESOLUTIONS;
pub use {search::Search, simplifier::Simplifier};
