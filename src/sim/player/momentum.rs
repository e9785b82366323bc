//! A player who leaves a moving solid keeps its speed, so a jump from it is as one from a floor.

use glam::{IVec2, ivec2};

use crate::collide::Watch;
use crate::sim::tick::Tick;
use crate::sim::{Buttons, Fact, Player, Rule};

impl<W: Watch> Tick<'_, W> {
    /// Notes that the solid under the player's feet has moved by `motion`, and them by `gone`.
    pub(crate) fn ride_along(&mut self, motion: IVec2, gone: IVec2) {
        if !self.follows(Rule::Momentum) {
            return;
        }
        self.ride = IVec2::select(motion.cmpeq(IVec2::ZERO), self.ride, motion);
        let player = &mut self.state.player;
        if (gone.y..0).contains(&player.velocity.y) {
            // A lift has caught up with a slower rise, which is a landing.
            player.velocity.y = 0;
        }
    }

    /// Takes on the speed of this tick's ride. A lift on its way down takes nothing from a jump.
    pub(super) fn take_momentum(&mut self) {
        if self.state.player.grounded {
            self.state.player.momentum = ivec2(self.ride.x, self.ride.y.min(0));
        }
    }

    /// What momentum adds to this tick's move. Steering against it holds it off, so that it never
    /// shortens a jump.
    pub(super) fn drift(&mut self, buttons: Buttons) -> IVec2 {
        let Player { momentum, velocity, .. } = self.state.player;
        if self.ride != IVec2::ZERO {
            // The ride has already made its part of this tick's move.
            let raised = if momentum.y < 0 { -self.fallen() } else { 0 };
            return ivec2(0, raised.min(-velocity.y).max(0));
        }
        if momentum.x == 0 || momentum.x * buttons.direction().x < 0 {
            return IVec2::ZERO;
        }
        self.log.note(Fact::Drifted { speed: momentum.x });
        ivec2(momentum.x, 0)
    }
}
