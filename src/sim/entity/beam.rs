//! Beams: deadly rotated boxes that turn about their cell.
//!
//! The tip of the fastest beam moves about its own thickness in a tick, so testing it at each
//! tick's angle leaves no gap that a player fits in.

use glam::IVec2;

use super::{Entity, EntityKind};
use crate::collide::{Angle, Cell, Obb, px};
use crate::level::Tuning;

pub(super) const HALF_SIZE: IVec2 = IVec2::new(px(19), px(1));

/// A beam does not travel, so its `velocity` holds its direction: negative x for anticlockwise.
pub(super) fn spawn(cell: Cell, facing: IVec2, tuning: &Tuning) -> Entity {
    let beam = Entity::new(EntityKind::Beam, cell.bounds(), facing.min(IVec2::ZERO));
    Entity { period: tuning.beam_ticks, ..beam }
}

pub(super) fn shape(beam: &Entity) -> Obb {
    // `clock / period` of a turn, where an `Angle` has 2^16 to a turn.
    let angle = (beam.clock << u16::BITS) / beam.period;
    let angle = if beam.velocity.x < 0 { angle.wrapping_neg() } else { angle };
    Obb::new(beam.body.centre(), HALF_SIZE, Angle(angle as u16))
}
