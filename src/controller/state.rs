//! [`Controller`]: a character's whole state, and the ways to change it between steps.

use glam::{IVec2, ivec2};

use super::{Buttons, Ride, Ticks};
use crate::collide::{Aabb, Sub};

/// A character that runs and jumps. It is plain data: copy it to save, rewind or predict.
///
/// Any public field may be changed between steps. Keep the `body` out of every solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Controller {
    /// The hitbox.
    pub body: Aabb,
    /// In sub-pixels a tick.
    pub velocity: IVec2,
    /// Whether it stood on something when the last step ended.
    pub grounded: bool,
    /// Whether it is holding on to a ladder.
    pub climbing: bool,
    /// Whether its middle was under water when the last step ended.
    pub swimming: bool,
    /// Whether the dash has been used since the last landing.
    pub dash_spent: bool,
    /// The air jumps that have been used since the last landing.
    pub air_jumps_used: u32,
    /// Time left in the dash.
    pub dash: Ticks,
    /// Coyote time: the ticks left in which to jump after walking off a ledge.
    pub coyote: Ticks,
    /// The jump buffer: the ticks for which a press of jump is still remembered.
    pub buffer: Ticks,
    /// Time left in which a wall jump or a knockback ignores left and right.
    pub(crate) wall_lock: Ticks,
    /// Time left in which no ladder can be taken hold of.
    pub(crate) ladder_lock: Ticks,
    /// The velocity of the moving solid that it last stood on. Its upward part is added to a jump
    /// once, and its sideways part to each move in the air.
    pub(crate) momentum: IVec2,
    /// What moving solids have done to it since the last step.
    pub(crate) ride: Ride,
    /// The fraction of a sub-pixel of running speed that is carried over to the next tick.
    pub(crate) run_remainder: u32,
    /// Whether it is in a jump that letting go will cut short.
    pub(crate) jumping: bool,
    /// Whether a dash with no arrow held goes left.
    pub(crate) aims_left: bool,
    /// Whether it has been put somewhere, and has yet to look for ground and water there.
    pub(crate) is_newly_placed: bool,
    /// The buttons that were held in the last tick, by which a new press is detected. Only those
    /// that act on a press are kept, so that a solver has fewer states to tell apart.
    pub(crate) held: Buttons,
}

impl Controller {
    /// A character at rest. If `body` is on a floor, it can jump in its first step.
    pub fn new(body: Aabb) -> Controller {
        Controller { body, is_newly_placed: true, ..Controller::default() }
    }

    /// Puts the top-left corner of the body at `pos`. The velocity is kept, but nothing of the
    /// ground or ladder that is left behind, and a held button is not pressed again.
    pub fn teleport(&mut self, pos: IVec2) {
        self.body.pos = pos;
        (self.grounded, self.climbing, self.coyote) = (false, false, 0);
        (self.momentum, self.ride) = (IVec2::ZERO, Ride::default());
        self.is_newly_placed = true;
    }

    /// Throws the character upward at `speed`, as a spring or a stomp does. Letting go of
    /// jump does not cut it short. It ends a dash, and gives back the dash and the air jumps.
    pub fn bounce(&mut self, speed: Sub) {
        self.launch(speed, false);
        (self.dash, self.momentum.y) = (0, 0);
        self.refill();
    }

    /// Throws the character at `velocity`, as a blow does. It is a [`bounce`](Self::bounce) after
    /// which running and ladders, which would undo it at once, are ignored for `ticks`.
    pub fn knock_back(&mut self, velocity: IVec2, ticks: Ticks) {
        self.bounce(-velocity.y);
        (self.velocity.x, self.momentum.x) = (velocity.x, 0);
        (self.wall_lock, self.ladder_lock) = (ticks, ticks);
    }

    /// The middle of the body's bottom edge.
    pub fn feet(&self) -> IVec2 {
        ivec2(self.body.centre().x, self.body.end().y)
    }

    /// Sends the character upward at `speed`. With `is_jump`, letting go of jump cuts it short.
    #[inline]
    pub(super) fn launch(&mut self, speed: Sub, is_jump: bool) {
        self.velocity.y = -speed;
        (self.jumping, self.climbing) = (is_jump, false);
        (self.grounded, self.coyote, self.buffer) = (false, 0, 0);
    }

    /// Gives back the air jumps, and the dash unless one is under way.
    #[inline]
    pub(super) fn refill(&mut self) {
        self.air_jumps_used = 0;
        self.dash_spent &= self.dash > 0;
    }

    /// Zeroes the velocity on each axis that has a `contact`.
    #[inline]
    pub(super) fn stop(&mut self, contact: IVec2) {
        let kept = 1 - contact.abs();
        (self.velocity, self.momentum) = (self.velocity * kept, self.momentum * kept);
        self.run_remainder *= kept.x.unsigned_abs();
    }
}
