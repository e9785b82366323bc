//! Finds a way to the goal. Nothing here proves anything, so it is free to guess.

mod distance_field;
pub mod heuristic;
mod resolution;
pub mod search;
pub mod simplifier;
