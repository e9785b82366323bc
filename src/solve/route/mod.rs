//! The route search, which finds inputs that win. It proves nothing, so it is free to guess.
//!
//! It is a greedy best-first search that steps the real `World`. Two things keep it small:
//!
//! - **Macro-actions.** It begins with whole moves, such as a step, a jump, a drop or a wait, which
//!   cross most levels in few nodes. While they keep getting nearer to the goal, nothing else runs.
//! - **State abstraction.** When macro-actions stall, it also tries *primitive* actions: one set of
//!   buttons held for a few ticks. States that round to the same key are merged. That can lose a
//!   route, so five *resolutions* run side by side, from coarse to nearly exact.
//!
//! The macro-actions and each resolution have an open list and a closed set of their own, and share
//! the work by weight. Each goes on from what the others find: a fine resolution makes one hard
//! jump, and macro-actions run on from the landing.
//!
//! Read `search` first. `edge` is an action, `open_list` holds the actions that wait,
//! `macro_action` lists the whole moves, and `resolution` rounds states. `heuristic` and
//! `distance_field` estimate the distance to the goal, and `push_cost` orders the layouts of
//! crates. `simplifier` checks and tidies the route that is found.

mod distance_field;
mod edge;
mod heuristic;
mod macro_action;
mod open_list;
mod push_cost;
mod resolution;
mod search;
mod simplifier;

pub use resolution::{RESOLUTIONS, has_air_jump};
pub use {search::RouteSearch, simplifier::Simplifier};
