//! Running: the sideways speed moves towards the top speed, or towards zero, at a steady rate.

use crate::collide::{PX, Sub, Watch};
use crate::level::Ticks;
use crate::sim::tick::Tick;
use crate::sim::{Fact, Rule};

/// Acceleration is in fixed point, since a slow start gains less than a sub-pixel in a tick. This
/// is one sub-pixel a tick.
const ONE: u64 = 1 << 20;

impl<W: Watch> Tick<'_, W> {
    pub(super) fn run(&mut self, direction: i32) {
        let (player, tuning) = (self.state.player, self.tuning());
        // Left and right are ignored for a moment after a wall jump.
        if player.wall_lock > 0 {
            return self.log.note(Fact::WallLocked { left: player.wall_lock - 1 });
        }
        let (speed, target) = (player.velocity.x, direction * tuning.run_speed);
        let on_ice = player.grounded && self.is_on_ice();
        let is_braking = speed * direction < 0 || (direction == 0 && player.grounded);
        let acceleration = if on_ice {
            // In the usual steps of 1/8 px, ice would grip too well to feel slippery.
            self.acceleration(tuning.ice_ticks, PX / 16)
        } else if let Some(ticks) = tuning.brake_ticks.filter(|_| is_braking && player.grounded) {
            self.acceleration(ticks, PX / 8)
        } else {
            let ticks = tuning.air_ticks.filter(|_| !player.grounded).unwrap_or(tuning.run_ticks);
            self.acceleration(ticks, PX / 8) * if is_braking { 2 } else { 1 }
        };
        let gain = acceleration + u64::from(player.run_remainder);
        let most = (gain / ONE) as Sub;
        let to = target.clamp(speed - most, speed + most);
        self.state.player.velocity.x = to;
        self.state.player.run_remainder = if to == target { 0 } else { (gain % ONE) as u32 };
        self.log.note(Fact::Ran { from: speed, to, on_ice });
    }

    /// The acceleration that reaches top speed in `ticks`. It is rounded up to a multiple of `step`
    /// if that saves at most one tick, since round speeds leave the solver fewer states to search.
    fn acceleration(&self, ticks: Ticks, step: Sub) -> u64 {
        let (top_speed, step) = (self.tuning().run_speed.unsigned_abs(), step.unsigned_abs());
        let rounded = top_speed.div_ceil(ticks * step).max(1) * step;
        let is_too_quick = ticks > 2 && (1..=rounded * (ticks - 2)).contains(&top_speed);
        // A replay that was recorded without this rule always rounds up.
        if is_too_quick && self.edition_has(Rule::FineAcceleration) {
            (u64::from(top_speed) * ONE).div_ceil(ticks.into())
        } else {
            u64::from(rounded) * ONE
        }
    }
}
