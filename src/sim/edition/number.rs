//! The number of an edition. The build script reads this file too, so it imports nothing.

/// An edition of the rules, which is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edition(u32);

impl Edition {
    /// The edition of a stored run that names none.
    pub const FIRST: Edition = Edition(1);
    /// The edition of a new [`World`](crate::sim::World).
    pub const LATEST: Edition = Edition(3);

    /// The edition with this number, unless it is newer than this snap8.
    pub fn numbered(number: u32) -> Option<Edition> {
        (Edition::FIRST.0..=Edition::LATEST.0).contains(&number).then_some(Edition(number))
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }
}
