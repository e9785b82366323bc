//! Division and square roots that round alike on both sides of zero, so that mirroring the
//! input mirrors the result. Products of lengths are taken in wider integers first.

use glam::{IVec2, ivec2};

use super::Sub;

/// The fractional bits of [`fine_length`].
pub(super) const FINE_BITS: u32 = 32;

/// The dot product, which does not fit a [`Sub`].
#[inline]
pub(super) fn dot(a: IVec2, b: IVec2) -> i64 {
    a.as_i64vec2().dot(b.as_i64vec2())
}

/// The square root, rounded up.
pub(super) fn sqrt_ceil(square: i128) -> i128 {
    let root = square.isqrt();
    root + i128::from(root * root < square)
}

/// The length of `vector` with [`FINE_BITS`] fractional bits, rounded up.
pub(super) fn fine_length(vector: IVec2) -> i128 {
    sqrt_ceil(i128::from(dot(vector, vector)) << (2 * FINE_BITS))
}

/// `value / divisor`, rounded away from zero. The divisor is above zero.
pub(super) fn divide_outward(value: i128, divisor: i128) -> Sub {
    ((value + value.signum() * (divisor - 1)) / divisor) as Sub
}

/// `vector * times / over`, rounded to the nearest. `over` is above zero.
pub(super) fn scale(vector: IVec2, times: i128, over: i128) -> IVec2 {
    let part = |part: Sub| {
        let value = i128::from(part) * times;
        ((value + value.signum() * (over / 2)) / over) as Sub
    };
    ivec2(part(vector.x), part(vector.y))
}

/// `direction`, made `length` long. Zero stays zero.
pub(super) fn with_length(direction: IVec2, length: Sub) -> IVec2 {
    scale(direction, i128::from(length) << FINE_BITS, fine_length(direction).max(1))
}
