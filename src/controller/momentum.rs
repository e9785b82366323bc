//! Riding a moving solid. A character who jumps or walks off one keeps its velocity as *momentum*,
//! so a jump straight up from a platform lands on the same spot of it.

use glam::{IVec2, ivec2};
use smallvec::SmallVec;

use super::{Buttons, Controller, Fact, Feel, Host, Surroundings};
use crate::collide::{Aabb, Mover, PX, Shove, Sub};

/// What has moved a character in this tick, before its own move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ride {
    /// The motion of the solid that it stood on.
    pub motion: IVec2,
    /// How far down it has gone.
    pub fallen: Sub,
    /// Whether it has been carried.
    pub is_carried: bool,
}

impl Controller {
    /// Lets a `solid` that moves by `motion` carry, push or crush the character. Call it for each
    /// moving solid before [`step`](Self::step), with the box that the solid is moving *from*.
    ///
    /// It allocates only if more than 32 other solids are within reach of the character.
    pub fn ride(
        &mut self,
        world: &impl Surroundings,
        solid: Aabb,
        motion: IVec2,
        feel: &Feel,
    ) -> Shove {
        let (before, moved_solid) = (self.body, solid.moved(motion));
        // What stands on two solids is carried only once in a tick.
        if self.ride.is_carried && before.rests_on(solid) && motion.y >= 0 {
            return Shove::Missed;
        }
        // A ramp can take a box as far up or down as it goes across.
        let reach = before.stretched(motion).grown(motion.x.abs() + PX);
        let is_other =
            |other: &Aabb| other.overlaps(reach) && ![solid, moved_solid].contains(other);
        let others: SmallVec<[Aabb; 32]> =
            world.solids(reach).as_ref().iter().copied().filter(is_other).collect();
        let shoved = Mover::new(world).with_solids(&others).shove(before, solid, motion);
        self.body = shoved.body;
        self.ride.fallen += self.body.pos.y - before.pos.y;
        self.ride.is_carried |= shoved.shove == Shove::Carried && self.body != before;
        if before.rests_on(solid) || self.body.rests_on(moved_solid) {
            self.record_ride(motion, self.body.pos - before.pos, feel);
        }
        shoved.shove
    }

    /// Records that the solid underfoot has moved by `motion`, and the character by `travelled`.
    pub(crate) fn record_ride(&mut self, motion: IVec2, travelled: IVec2, feel: &Feel) {
        if !feel.options.keeps_momentum {
            return;
        }
        self.ride.motion = IVec2::select(motion.cmpeq(IVec2::ZERO), self.ride.motion, motion);
        if (travelled.y..0).contains(&self.velocity.y) {
            // A lift has caught up with a slower rise, which is a landing.
            self.velocity.y = 0;
        }
    }

    /// Copies the velocity of the solid underfoot. A lift on its way down does not weaken a jump.
    #[inline]
    pub(super) fn take_momentum(&mut self) {
        if self.grounded {
            self.momentum = ivec2(self.ride.motion.x, self.ride.motion.y.min(0));
        }
    }

    /// What momentum adds to this tick's move. It adds nothing while the character steers against
    /// it, so that it never shortens a jump.
    pub(super) fn momentum_motion(&self, host: &mut impl Host, buttons: Buttons) -> IVec2 {
        if self.ride.motion != IVec2::ZERO {
            // The solid has already moved the character in this tick. If it lifted them, take that
            // distance off the jump's first move, or they would rise by it twice.
            let risen = if self.momentum.y < 0 { -self.ride.fallen } else { 0 };
            return ivec2(0, risen.min(-self.velocity.y).max(0));
        }
        if self.momentum.x == 0 || self.momentum.x * buttons.direction().x < 0 {
            return IVec2::ZERO;
        }
        host.note(Fact::KeptMomentum { speed: self.momentum.x });
        ivec2(self.momentum.x, 0)
    }
}
