//! Editions of the rules. A replay or a best time is played by the edition that it was made with,
//! so mending a rule breaks neither. Everything else is played by the latest.

/// An edition of the rules, which is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules(u32);

impl Rules {
    /// The edition of a stored run that names none.
    pub const FIRST: Rules = Rules(1);
    /// The edition of a new [`World`](super::World).
    pub const LATEST: Rules = Rules(2);

    /// The edition with this number, unless it is newer than this snap8.
    pub fn numbered(number: u32) -> Option<Rules> {
        (Rules::FIRST.0..=Rules::LATEST.0).contains(&number).then_some(Rules(number))
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }
}
