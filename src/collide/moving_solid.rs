//! What a moving solid does to a box: it carries, pushes or crushes it.
//!
//! The solid moves on x and then on y. Whether the box rides is settled before each axis,
//! pushing comes before carrying, and the box is moved by [`Mover`], so walls stop it as usual.

use glam::IVec2;

use super::{Aabb, Axis, Grid, Mover, Watch};

/// The strongest thing that a moving solid did to a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shove {
    /// The solid passed it by.
    Missed,
    /// It stood on the solid and went along, as far as walls let it.
    Carried,
    /// It was in the way, and ended flush against the solid. Lifting is pushing upward.
    Pushed,
    /// It was in the way and had nowhere to go. It stops at the obstacle, not inside it.
    Crushed,
}

/// Where a moving solid left a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shoved {
    /// The box, at its new place.
    pub body: Aabb,
    /// What happened to it.
    pub shove: Shove,
}

impl<G: Grid + ?Sized> Mover<'_, G> {
    /// What happens to `body` when `solid` moves by `motion`. Leave `solid` itself out of
    /// [`Mover::with_solids`].
    pub fn shove(&self, body: Aabb, solid: Aabb, motion: IVec2) -> Shoved {
        self.shove_watched(body, solid, motion, &mut ())
    }

    /// Like [`Mover::shove`], and reports to `watch` every probe and step.
    pub fn shove_watched(
        &self,
        mut body: Aabb,
        mut solid: Aabb,
        motion: IVec2,
        watch: &mut impl Watch,
    ) -> Shoved {
        let mut shove = Shove::Missed;
        for axis in [Axis::X, Axis::Y] {
            let travel = axis.of(motion);
            let gap = solid.gap_to(axis, travel, body);
            if (0..travel.abs()).contains(&gap) && solid.overlaps_on(axis.other(), body) {
                let push = axis.vector(travel - gap * travel.signum(), 0);
                let moved = self.sweep_watched(body, push, watch);
                body = moved.body;
                if moved.contact != IVec2::ZERO {
                    return Shoved { body, shove: Shove::Crushed };
                }
                shove = Shove::Pushed;
            } else if travel != 0 && body.rests_on(solid) {
                let carry = axis.vector(travel, 0);
                // Following a ramp down would take the rider into the solid.
                let sticks_to_ramps = false;
                body = if self.grid.has_ramps() {
                    self.sweep_among_ramps(body, carry, sticks_to_ramps, watch).body
                } else {
                    self.sweep_watched(body, carry, watch).body
                };
                shove = shove.max(Shove::Carried);
            }
            solid = solid.moved(axis.vector(travel, 0));
        }
        Shoved { body, shove }
    }
}
