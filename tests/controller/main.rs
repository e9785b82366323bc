//! `snap8::controller`, on its public API and with no game around it.

mod abilities;
mod edge;
mod map;
mod properties;
mod reports;
mod riding;
