//! Turns a jump's height and its time to the top into the speed and gravity that give them.
//!
//! The schoolbook formulas, `v = 2h/t` and `g = v/t`, miss by several pixels here: a character moves in
//! whole ticks and sub-pixels, and has half gravity at the top of a held jump (the *hang*). So this
//! file adds the rise up tick by tick, and searches for the values that give the wanted one.

use std::iter::successors;

use super::{Feel, TICK_RATE, Ticks};
use crate::collide::{PX, Sub, px};

/// The most that a jump's speed and gravity can be.
const MOST: Sub = px(64);
/// The longest rise that is added up.
const LONGEST: Ticks = 10 * TICK_RATE;

impl Feel {
    /// This feel, with a held jump that rises by `height` and takes `ticks` to get there. Fewer
    /// ticks make the same jump snappier.
    ///
    /// It sets `jump_speed` and `gravity`, and for a low, slow jump `hang_speed`. The jump is never
    /// too low, and is right to within a tick and an eighth of a tile. `None` if there is no such
    /// jump. It is a search, so call it when the jump changes, and not in every step.
    ///
    /// ```
    /// use snap8::controller::{Feel, Scale};
    ///
    /// let snappy = Feel::default().with_jump(Scale::new(24.0).length(72.0), 12).unwrap();
    /// assert!(snappy.gravity > Feel::default().gravity);
    /// ```
    #[must_use]
    pub fn with_jump(self, height: Sub, ticks: Ticks) -> Option<Feel> {
        if height <= 0 || !(1..LONGEST - 1).contains(&ticks) {
            return None;
        }
        let given =
            Rise { speed: self.jump_speed, gravity: self.gravity, hang_speed: self.hang_speed };
        let shape = JumpShape { height: Some(height), ticks: Some(ticks) };
        let rise = shape.rise(given, &[1], true).filter(|rise| rise.height() >= height)?;
        Some(Feel {
            jump_speed: rise.speed,
            gravity: rise.gravity,
            hang_speed: rise.hang_speed,
            ..self
        })
    }
}

/// What is asked of a held jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JumpShape {
    pub height: Option<Sub>,
    /// The time to its top.
    pub ticks: Option<Ticks>,
}

/// The three values of a [`Feel`] that decide how a held jump rises.
#[derive(Clone, Copy)]
pub(crate) struct Rise {
    pub speed: Sub,
    pub gravity: Sub,
    pub hang_speed: Sub,
}

impl Rise {
    /// The upward speed in each tick. A rise with no gravity is cut off at [`LONGEST`].
    fn speeds(self) -> impl Iterator<Item = Sub> {
        let Rise { speed, gravity, hang_speed } = self;
        let slowed = move |&speed: &Sub| {
            Some(speed - if speed <= hang_speed { (gravity + 1) / 2 } else { gravity })
        };
        successors(Some(speed), slowed).take_while(|&speed| speed > 0).take(LONGEST as usize)
    }

    pub fn height(self) -> Sub {
        self.speeds().sum()
    }

    pub fn ticks(self) -> Ticks {
        self.speeds().count() as Ticks
    }
}

impl JumpShape {
    /// A rise with this height and time, to within a pixel and a tick. Its speed and gravity are
    /// multiples of the first of `steps` that will do.
    ///
    /// A low, slow jump needs a gravity that falls between two sub-pixels. A longer or shorter hang
    /// makes up the difference, if `may_change_hang`.
    pub fn rise(self, given: Rise, steps: &[Sub], may_change_hang: bool) -> Option<Rise> {
        let other_hangs = (0..px(2)).step_by(4).filter(|_| may_change_hang && self.ticks.is_some());
        let mut hangs = [given.hang_speed].into_iter().chain(other_hangs);
        hangs.find_map(|hang_speed| self.best(Rise { hang_speed, ..given }, steps))
    }

    /// The best rise of this shape, if one is within 1 of it. What the shape leaves open is `given`.
    fn best(self, given: Rise, steps: &[Sub]) -> Option<Rise> {
        let with_speed_for_height = |gravity| {
            let rise = |speed| Rise { speed, gravity, ..given };
            let least = |height| least_that(|speed| rise(speed).height() >= height);
            rise(self.height.map_or(given.speed, least))
        };
        let gravities = self.ticks.map_or(vec![given.gravity], |ticks| {
            let least = least_that(|gravity| with_speed_for_height(gravity).ticks() <= ticks);
            round_values_near(least, steps)
        });
        let rises = gravities.into_iter().map(with_speed_for_height).flat_map(|rise| {
            let speeds =
                self.height.map_or(vec![rise.speed], |_| round_values_near(rise.speed, steps));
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

/// The multiples of each of `steps` on either side of `value`, the roundest first.
fn round_values_near(value: Sub, steps: &[Sub]) -> Vec<Sub> {
    let below = |step: Sub| (value - 1) / step * step;
    let near = steps.iter().flat_map(|&step| [below(step) + step, below(step)]);
    near.filter(|&near| near > 0).collect()
}
