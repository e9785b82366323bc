//! Turns a header's `jump-height` and `jump-ticks` into tuning values, or into an error.

use super::{Pixels, TextError, Ticks, Tuning};
use crate::collide::{PX, Sub};
pub(super) use crate::controller::{JumpShape, Rise};

/// Values are rounded to the coarsest of these that will do, because round speeds leave the solver
/// fewer states to search.
const STEPS: [Sub; 6] = [PX / 8, PX / 16, PX / 32, PX / 64, PX / 128, 1];

impl Rise {
    pub(super) fn of(tuning: &Tuning) -> Rise {
        Rise { speed: tuning.jump_speed, gravity: tuning.gravity, hang_speed: tuning.hang_speed }
    }
}

impl Tuning {
    /// The height of a held jump, and the time to its top.
    pub(crate) fn held_jump(&self) -> (Sub, Ticks) {
        (Rise::of(self).height(), Rise::of(self).ticks())
    }
}

impl JumpShape {
    /// Sets `jump_speed` to give the height, and `gravity` to give the time, each to within 1.
    pub(super) fn apply(self, tuning: &mut Tuning, may_change_hang: bool) -> Result<(), TextError> {
        if self == JumpShape::default() {
            return Ok(());
        }
        let given = Rise::of(tuning);
        let rise = self.rise(given, &STEPS, may_change_hang);
        let rise = rise.ok_or_else(|| self.out_of_reach(given))?;
        (tuning.jump_speed, tuning.gravity) = (rise.speed, rise.gravity);
        tuning.hang_speed = rise.hang_speed;
        Ok(())
    }

    fn out_of_reach(self, given: Rise) -> TextError {
        let pixels = |key: &str, value: Sub| format!("`{key}: {}`", Pixels(value));
        let height = self.height.map(|height| pixels("jump-height", height));
        let ticks = self.ticks.map(|ticks| format!("`jump-ticks: {ticks}`"));
        let help = match (&height, &ticks) {
            (None, _) => "give `jump-height` with `jump-ticks`, or `gravity` with `jump-speed`",
            (_, None) => "give `jump-ticks` with `jump-height`, or `jump-speed` with `gravity`",
            _ => "leave `hang-speed` out, or make the jump higher or quicker",
        };
        let height = height.unwrap_or_else(|| pixels("jump-speed", given.speed));
        let ticks = ticks.unwrap_or_else(|| pixels("gravity", given.gravity));
        TextError::new(format!("no jump has both {height} and {ticks}"), help)
    }
}
