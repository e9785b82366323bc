//! The proofs of `snap8::collide`, on its public API.

mod allocation;
mod broad_phase;
mod every_ramp_step;
mod every_step;
#[cfg(feature = "app")]
mod from_scratch;
mod mover;
mod moving_solids;
mod oracle;
mod ramp_oracle;
mod ramps;
mod random;
mod segments;
mod shape_oracle;
mod shapes;
