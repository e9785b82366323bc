//! The proofs of `snap8::collide`, on its public API.

mod allocation;
mod broad_phase;
mod every_step;
mod mover;
mod moving_solids;
mod oracle;
mod random;
mod segments;
mod shape_oracle;
mod shapes;
