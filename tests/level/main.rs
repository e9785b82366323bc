//! The level text format: what it means, how it may be saved, and what is said when it is wrong.

mod errors;
mod feel;
mod meaning;
mod memory;
mod saved_by_people;
mod things;
