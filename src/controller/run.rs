//! Running: the sideways speed moves towards the top speed, or towards zero, at a steady rate.

use super::{Controller, Fact, Feel, Host, Surroundings, Ticks};
use crate::collide::{PX, Sub};

/// Acceleration is in fixed point, since a slow start gains less than a sub-pixel in a tick. This
/// is one sub-pixel a tick.
const ONE: u64 = 1 << 20;

impl Controller {
    pub(super) fn run(&mut self, host: &mut impl Host, direction: i32, feel: &Feel) {
        // Left and right are ignored for a moment after a wall jump.
        if self.wall_lock > 0 {
            return host.note(Fact::WallLocked { left: self.wall_lock - 1 });
        }
        let (speed, target) = (self.velocity.x, direction * feel.run_speed);
        let on_ice = self.grounded && host.world().is_on_ice(self.body);
        let is_braking = speed * direction < 0 || (direction == 0 && self.grounded);
        let acceleration = if on_ice {
            // In the usual steps of 1/8 px, ice would grip too well to feel slippery.
            acceleration(feel.ice_ticks, PX / 16, feel)
        } else if let Some(ticks) = feel.brake_ticks.filter(|_| is_braking && self.grounded) {
            acceleration(ticks, PX / 8, feel)
        } else {
            let ticks = feel.air_ticks.filter(|_| !self.grounded).unwrap_or(feel.run_ticks);
            acceleration(ticks, PX / 8, feel) * if is_braking { 2 } else { 1 }
        };
        let gain = acceleration + u64::from(self.run_remainder);
        let most = (gain / ONE) as Sub;
        self.velocity.x = target.clamp(speed - most, speed + most);
        self.run_remainder = if self.velocity.x == target { 0 } else { (gain % ONE) as u32 };
        host.note(Fact::Ran { from: speed, to: self.velocity.x, on_ice });
    }
}

/// The acceleration that reaches top speed in `ticks`. It is rounded up to a multiple of `step` if
/// that saves at most one tick, since round speeds leave a solver fewer states to search.
#[inline]
fn acceleration(ticks: Ticks, step: Sub, feel: &Feel) -> u64 {
    let (top_speed, step) = (feel.run_speed.unsigned_abs(), step.unsigned_abs());
    let rounded = top_speed.div_ceil(ticks.max(1).saturating_mul(step)).max(1) * step;
    let is_too_quick = ticks > 2 && (1..=rounded.saturating_mul(ticks - 2)).contains(&top_speed);
    if is_too_quick && feel.options.exact_acceleration {
        (u64::from(top_speed) * ONE).div_ceil(ticks.into())
    } else {
        u64::from(rounded) * ONE
    }
}
