//! Lengths as decimal pixels. Writing one and reading it back is exact, since a sub-pixel, 1/256
//! px, has eight decimal places.

use std::fmt;

use super::{PX, Sub};

const PLACES: usize = 8;
const SCALE: u64 = 10_u64.pow(PLACES as u32);

/// Shows a length in pixels, unrounded. `{:#}` always shows a decimal point.
///
/// ```
/// use snap8::collide::Pixels;
///
/// assert_eq!(format!("{} {} {:#}", Pixels(-384), Pixels(512), Pixels(512)), "-1.5 2 2.0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixels(pub Sub);

impl fmt::Display for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let scaled = u64::from(self.0.unsigned_abs()) * SCALE / PX as u64;
        write!(f, "{sign}{}", scaled / SCALE)?;
        match scaled % SCALE {
            0 if f.alternate() => f.write_str(".0"),
            0 => Ok(()),
            fraction => write!(f, ".{}", format!("{fraction:0PLACES$}").trim_end_matches('0')),
        }
    }
}

/// Reads decimal pixels, with a point or a comma, to the nearest sub-pixel.
/// A number too large for a length becomes the largest one, for the caller to refuse.
pub(crate) fn parse_pixels(text: &str) -> Option<Sub> {
    let (sign, digits) = match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let all = whole.bytes().chain(fraction.bytes());
    if all.clone().next().is_none() || !all.clone().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let scaled = all
        .chain(std::iter::repeat(b'0'))
        .take(whole.len() + PLACES)
        .fold(0_u64, |sum, byte| sum.saturating_mul(10).saturating_add(u64::from(byte - b'0')));
    let sub_pixels = scaled.saturating_mul(PX as u64).saturating_add(SCALE / 2) / SCALE;
    Some(sign * Sub::try_from(sub_pixels).unwrap_or(Sub::MAX))
}
