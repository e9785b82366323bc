//! Finds a way to the goal. Nothing here proves anything, so it is free to guess.

mod distance_field;
mod edge;
mod heuristic;
mod hop;
mod queue;
mod resolution;
mod search;
mod simplifier;
mod toil;

pub use resolution::RESOLUTIONS;
pub use {search::Search, simplifier::Simplifier};
