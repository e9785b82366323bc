//! Turns a designer's `jump-height` and `jump-ticks` into the speed and gravity that the game uses.
//!
//! The schoolbook formulas, `v = 2h/t` and `g = v/t`, miss by several pixels here: the game moves in
//! whole ticks and sub-pixels, and halves gravity at the top of a held jump (the *hang*). So this
//! file adds the rise up tick by tick, and searches for the values that give the wanted one.

use std::iter::successors;

use super::{Pixels, TextError, Ticks, Tuning};
use crate::collide::{PX, Sub, px};

/// The most that `jump-speed` and `gravity` can be.
const MOST: Sub = px(64);
/// Values are rounded to the coarsest of these that will do, because round speeds leave the solver
/// fewer states to search.
const STEPS: [Sub; 6] = [PX / 8, PX / 16, PX / 32, PX / 64, PX / 128, 1];

/// What a header asks of a held jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JumpShape {
    pub height: Option<Sub>,
    /// The time to its top.
    pub ticks: Option<Ticks>,
}

/// The three tuning values that decide how a held jump rises.
#[derive(Clone, Copy)]
pub(super) struct Rise {
    speed: Sub,
    gravity: Sub,
    hang_speed: Sub,
}

impl Rise {
    pub fn of(tuning: &Tuning) -> Rise {
        Rise { speed: tuning.jump_speed, gravity: tuning.gravity, hang_speed: tuning.hang_speed }
    }

    /// The upward speed in each tick. A rise with no gravity is cut off after 10 seconds.
    fn speeds(self) -> impl Iterator<Item = Sub> {
        let Rise { speed, gravity, hang_speed } = self;
        let slowed = move |&speed: &Sub| {
            Some(speed - if speed <= hang_speed { (gravity + 1) / 2 } else { gravity })
        };
        successors(Some(speed), slowed).take_while(|&speed| speed > 0).take(600)
    }

    pub fn height(self) -> Sub {
        self.speeds().sum()
    }

    pub fn ticks(self) -> Ticks {
        self.speeds().count() as Ticks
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
    ///
    /// A low, slow jump needs a gravity that falls between two sub-pixels. A longer or shorter hang
    /// makes up the difference, if `may_change_hang`.
    pub(super) fn apply(self, tuning: &mut Tuning, may_change_hang: bool) -> Result<(), TextError> {
        if self == JumpShape::default() {
            return Ok(());
        }
        let given = Rise::of(tuning);
        let other_hangs = (0..px(2)).step_by(4).filter(|_| may_change_hang && self.ticks.is_some());
        let mut hangs = [given.hang_speed].into_iter().chain(other_hangs);
        let rise = hangs.find_map(|hang_speed| self.best(Rise { hang_speed, ..given }));
        let rise = rise.ok_or_else(|| self.out_of_reach(given))?;
        (tuning.jump_speed, tuning.gravity) = (rise.speed, rise.gravity);
        tuning.hang_speed = rise.hang_speed;
        Ok(())
    }

    /// The best rise of this shape, if one is within 1 of it. What the shape leaves open is `given`.
    fn best(self, given: Rise) -> Option<Rise> {
        let with_speed_for_height = |gravity| {
            let rise = |speed| Rise { speed, gravity, ..given };
            let least = |height| least_that(|speed| rise(speed).height() >= height);
            rise(self.height.map_or(given.speed, least))
        };
        let gravities = self.ticks.map_or(vec![given.gravity], |ticks| {
            round_values_near(least_that(|gravity| with_speed_for_height(gravity).ticks() <= ticks))
        });
        let rises = gravities.into_iter().map(with_speed_for_height).flat_map(|rise| {
            let speeds = self.height.map_or(vec![rise.speed], |_| round_values_near(rise.speed));
            speeds.into_iter().map(move |speed| Rise { speed, ..rise })
        });
        let scored = rises.filter_map(|rise| {
            let over = self.height.map_or(0, |height| rise.height() - height);
            let late = self.ticks.map_or(0, |ticks| rise.ticks().abs_diff(ticks));
            let is_near = over.abs() <= PX && late <= 1 && rise.gravity > 0;
            // A jump of 32 px should get onto a ledge of 32 px, so falling short is the worst miss.
            is_near.then_some(((!(0..PX).contains(&over), late), rise))
        });
        // Of equals, this keeps the first, which is the roundest.
        scored.min_by_key(|&(misses, _)| misses).map(|(_, rise)| rise)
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

/// The least value from 1 to [`MOST`] that `is_enough`, by binary search.
fn least_that(is_enough: impl Fn(Sub) -> bool) -> Sub {
    let (mut too_little, mut enough) = (0, MOST);
    while enough - too_little > 1 {
        let middle = too_little.midpoint(enough);
        *(if is_enough(middle) { &mut enough } else { &mut too_little }) = middle;
    }
    enough
}

/// The multiples of each of [`STEPS`] on either side of `value`, the roundest first.
fn round_values_near(value: Sub) -> Vec<Sub> {
    let below = |step: Sub| (value - 1) / step * step;
    let near = STEPS.into_iter().flat_map(|step| [below(step) + step, below(step)]);
    near.filter(|&near| near > 0).collect()
}
