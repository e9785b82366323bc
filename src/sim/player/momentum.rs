//! Momentum from moving platforms. A player who jumps or walks off one keeps its velocity, so a
//! jump straight up from a platform lands on the same spot of it.
//!
//! `ride_motion` is how far the solid under the player has moved in this tick.

use glam::{IVec2, ivec2};

use crate::collide::Watch;
use crate::sim::tick::Tick;
use crate::sim::{Buttons, Fact, Player, Rule};

impl<W: Watch> Tick<'_, W> {
    /// Records that the solid under the player has moved by `motion`, and the player by
    /// `travelled`.
    pub(crate) fn record_ride(&mut self, motion: IVec2, travelled: IVec2) {
        if !self.edition_has(Rule::Momentum) {
            return;
        }
        self.ride_motion = IVec2::select(motion.cmpeq(IVec2::ZERO), self.ride_motion, motion);
        let player = &mut self.state.player;
        if (travelled.y..0).contains(&player.velocity.y) {
            // A lift has caught up with a slower rise, which is a landing.
            player.velocity.y = 0;
        }
    }

    /// Copies the velocity of the platform underfoot. A lift on its way down does not weaken a
    /// jump.
    pub(super) fn take_momentum(&mut self) {
        if self.state.player.grounded {
            self.state.player.momentum = ivec2(self.ride_motion.x, self.ride_motion.y.min(0));
        }
    }

    /// What momentum adds to this tick's move. It adds nothing while the player steers against it,
    /// so that it never shortens a jump.
    pub(super) fn momentum_motion(&mut self, buttons: Buttons) -> IVec2 {
        let Player { momentum, velocity, .. } = self.state.player;
        if self.ride_motion != IVec2::ZERO {
            // The platform has already moved the player in this tick. If it lifted them, take that
            // distance off the jump's first move, or they would rise by it twice.
            let risen_this_tick = if momentum.y < 0 { -self.fallen_this_tick() } else { 0 };
            return ivec2(0, risen_this_tick.min(-velocity.y).max(0));
        }
        if momentum.x == 0 || momentum.x * buttons.direction().x < 0 {
            return IVec2::ZERO;
        }
        self.log.note(Fact::KeptMomentum { speed: momentum.x });
        ivec2(momentum.x, 0)
    }
}
