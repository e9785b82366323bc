//! The buttons: the whole of what a player can say in one tick.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign};

use glam::{IVec2, ivec2};

/// The buttons that are held during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Buttons = Buttons(0);
    /// Runs left.
    pub const LEFT: Buttons = Buttons(1);
    /// Runs right.
    pub const RIGHT: Buttons = Buttons(2);
    /// Climbs and swims up, and aims a dash upward.
    pub const UP: Buttons = Buttons(4);
    /// Drops through a one-way platform, climbs and swims down, and aims a dash downward.
    pub const DOWN: Buttons = Buttons(8);
    /// Jumps.
    pub const JUMP: Buttons = Buttons(16);
    /// Dashes, if that is allowed.
    pub const DASH: Buttons = Buttons(32);

    /// In a [`World`](crate::sim::World), gives up this life, to go back to the last checkpoint. A
    /// menu holds it for one tick. Its letter in a script is `Q`. The controller ignores it.
    pub const GIVE_UP: Buttons = Buttons(64);

    /// Each of the six buttons with its letter in an input script.
    #[doc(hidden)]
    pub const LETTERS: [(char, Buttons); 6] = [
        ('L', Buttons::LEFT),
        ('R', Buttons::RIGHT),
        ('U', Buttons::UP),
        ('D', Buttons::DOWN),
        ('J', Buttons::JUMP),
        ('X', Buttons::DASH),
    ];

    /// Every letter of a script.
    pub(crate) fn letters() -> impl Iterator<Item = (char, Buttons)> {
        Buttons::LETTERS.into_iter().chain([('Q', Buttons::GIVE_UP)])
    }

    /// Whether all of `buttons` are held.
    #[inline]
    pub const fn has(self, buttons: Buttons) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// These buttons, less `buttons`.
    #[inline]
    #[must_use]
    pub const fn without(self, buttons: Buttons) -> Buttons {
        Buttons(self.0 & !buttons.0)
    }

    /// These buttons if `is_held`, and otherwise none.
    #[inline]
    #[must_use]
    pub const fn when(self, is_held: bool) -> Buttons {
        if is_held { self } else { Buttons::NONE }
    }

    /// Where the arrows point: -1, 0 or 1 on each axis. Opposite arrows cancel.
    #[inline]
    pub fn direction(self) -> IVec2 {
        let held = |button| i32::from(self.has(button));
        ivec2(held(Buttons::RIGHT) - held(Buttons::LEFT), held(Buttons::DOWN) - held(Buttons::UP))
    }
}

impl BitOr for Buttons {
    type Output = Buttons;
    #[inline]
    fn bitor(self, other: Buttons) -> Buttons {
        Buttons(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Buttons) {
        self.0 |= other.0;
    }
}

impl BitAnd for Buttons {
    type Output = Buttons;
    #[inline]
    fn bitand(self, other: Buttons) -> Buttons {
        Buttons(self.0 & other.0)
    }
}

/// The letters of the held buttons, as in an input script.
impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut held = Buttons::letters().filter(|row| self.has(row.1));
        held.try_for_each(|(letter, _)| write!(f, "{letter}"))
    }
}
