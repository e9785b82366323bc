//! The time of impact: when, during a move, something is hit. Kept as a fraction, so that comparing
//! is exact.

use std::cmp::Ordering;

use glam::{I64Vec2, IVec2};

use super::rounding::scale;

/// A fraction of a move: 0 at its start and 1 at its end. Times are ordered, so the first of
/// several hits is the one with the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Time {
    numerator: i64,
    denominator: i64,
}

impl Time {
    /// The start of the move.
    pub const START: Time = Time { numerator: 0, denominator: 1 };

    /// The end of the move.
    pub const END: Time = Time { numerator: 1, denominator: 1 };

    /// `denominator` is above zero. Lowest terms make equal times equal field by field.
    pub(crate) fn new(numerator: i64, denominator: i64) -> Time {
        let (mut divisor, mut rest) = (denominator, numerator.abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Time { numerator: numerator / divisor, denominator: denominator / divisor }
    }

    /// The numerator and the denominator, in lowest terms.
    pub const fn fraction(self) -> (i64, i64) {
        (self.numerator, self.denominator)
    }

    /// This fraction of `motion`, to the nearest sub-pixel.
    pub fn of(self, motion: IVec2) -> IVec2 {
        scale(motion, self.numerator.into(), self.denominator.into())
    }

    /// This fraction of `motion`, with each part rounded the way that `direction` points.
    pub(super) fn rounded_towards(self, motion: IVec2, direction: IVec2) -> IVec2 {
        let up = direction.as_i64vec2().signum().max(I64Vec2::ZERO) * (self.denominator - 1);
        let scaled = motion.as_i64vec2() * self.numerator + up;
        let rounded = scaled.div_euclid(I64Vec2::splat(self.denominator)).as_ivec2();
        IVec2::select(direction.cmpeq(IVec2::ZERO), self.of(motion), rounded)
    }
}

impl Ord for Time {
    fn cmp(&self, other: &Time) -> Ordering {
        let across = |a: &Time, b: &Time| i128::from(a.numerator) * i128::from(b.denominator);
        across(self, other).cmp(&across(other, self))
    }
}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Time) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
