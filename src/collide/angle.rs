//! Angles with an integer sine, which gives the same bits on every machine.

use glam::{IVec2, ivec2};

use super::Sub;

/// A direction, with 65,536 to a turn. Zero points right, and since y is downward the angle
/// grows clockwise.
///
/// ```
/// use snap8::{collide::Angle, ivec2};
///
/// assert_eq!(Angle::QUARTER.direction(100), ivec2(0, 100));
/// assert_eq!(Angle::from_degrees(-60).direction(100), ivec2(50, -87));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

/// The fractional bits of a sine.
const SINE_BITS: u32 = 30;
const ONE: i64 = 1 << SINE_BITS;
/// π/2, with [`SINE_BITS`] fractional bits.
const HALF_PI: i64 = 1_686_629_713;

impl Angle {
    /// A right angle.
    pub const QUARTER: Angle = Angle(1 << 14);

    /// Half a turn.
    pub const HALF: Angle = Angle(1 << 15);

    /// The angle nearest to so many degrees.
    pub const fn from_degrees(degrees: i32) -> Angle {
        Angle((((degrees.rem_euclid(360) << 16) + 180) / 360) as u16)
    }

    /// The vector that goes `length` this way, to the nearest sub-pixel. Mirrored angles give
    /// exactly mirrored vectors.
    pub fn direction(self, length: Sub) -> IVec2 {
        let cosine = Angle(self.0.wrapping_add(Angle::QUARTER.0)).sine();
        let part = |ratio: i64| {
            let value = ratio * i64::from(length);
            (((value.abs() + ONE / 2) >> SINE_BITS) * value.signum()) as Sub
        };
        ivec2(part(cosine), part(self.sine()))
    }

    /// Every angle is folded into the first quarter, which is what makes mirrors exact.
    fn sine(self) -> i64 {
        let in_half = self.0 % Angle::HALF.0;
        let in_quarter = in_half.min(Angle::HALF.0 - in_half);
        let x = i64::from(in_quarter) * HALF_PI / i64::from(Angle::QUARTER.0);
        let square = (x * x) >> SINE_BITS;
        // Taylor's series from the inside out: x (1 - x²/(2·3) (1 - x²/(4·5) (1 - ...))).
        let series = [14 * 15, 12 * 13, 10 * 11, 8 * 9, 6 * 7, 4 * 5, 2 * 3]
            .into_iter()
            .fold(ONE, |inner, divisor| ONE - ((square * inner) >> SINE_BITS) / divisor);
        let sine = (x * series) >> SINE_BITS;
        if self.0 < Angle::HALF.0 { sine } else { -sine }
    }
}
