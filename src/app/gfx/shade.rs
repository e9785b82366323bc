//! The colours of the window: the sixteen inks, and mixtures of two for what is seen through.
//! There are few enough for a byte a pixel, and for a GIF.

use std::sync::{LazyLock, OnceLock};

use super::Ink;

/// An index into [`SHADES`]. The first sixteen are the inks.
pub type Shade = u8;

/// The one index that is never drawn.
pub const NO_SHADE: Shade = Shade::MAX;

/// Two parts of one ink and one part of another, for every pair, as RGBA.
pub static SHADES: LazyLock<[[u8; 4]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let [most, rest] = [index, index + index / 16].map(|ink| Ink::ALL[ink % 16].rgba());
        std::array::from_fn(|part| ((2 * u16::from(most[part]) + u16::from(rest[part])) / 3) as u8)
    })
});

/// The steps of opacity from clear to opaque.
const STEPS: usize = 16;

/// An ink that may be seen through.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    ink: Ink,
    /// From 0 to [`STEPS`].
    opacity: usize,
}

impl Ink {
    /// This colour at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Tint {
        Tint { ink: self, opacity: ((opacity * STEPS as f32).round() as usize).min(STEPS) }
    }
}

impl From<Ink> for Tint {
    fn from(ink: Ink) -> Tint {
        Tint { ink, opacity: STEPS }
    }
}

impl Tint {
    #[inline]
    pub(super) fn paint(self, pixels: &mut [Shade]) {
        /// For each tint, what it makes of each shade.
        static MIXED: [[OnceLock<Box<[Shade; 256]>>; STEPS]; 16] =
            [const { [const { OnceLock::new() }; STEPS] }; 16];
        let Some(mixed) = MIXED[self.ink as usize].get(self.opacity) else {
            return pixels.fill(self.ink as Shade);
        };
        let mixed = mixed.get_or_init(|| Box::new(SHADES.map(|ground| self.over(ground))));
        pixels.iter_mut().for_each(|pixel| *pixel = mixed[usize::from(*pixel)]);
    }

    /// The shade nearest to this tint on `ground`.
    fn over(self, ground: [u8; 4]) -> Shade {
        let rgb = |[r, g, b, _]: [u8; 4]| glam::ivec3(r.into(), g.into(), b.into());
        let shift = (rgb(self.ink.rgba()) - rgb(ground)) * self.opacity as i32 / STEPS as i32;
        let (wanted, shades) = (rgb(ground) + shift, &*SHADES);
        let distance = |shade: &Shade| rgb(shades[usize::from(*shade)]).distance_squared(wanted);
        (0..NO_SHADE).min_by_key(distance).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inks_are_exact_and_a_faded_one_lies_between_itself_and_its_ground() {
        assert_eq!(SHADES[..16], Ink::ALL.map(Ink::rgba));
        let mut pixel = [Ink::Black as Shade];
        Ink::Green.faded(0.33).paint(&mut pixel);
        assert_eq!(SHADES[usize::from(pixel[0])], [0, 0xE4 / 3, 0x36 / 3, 0xFF]);
    }
}
