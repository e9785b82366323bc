//! Editions of the rules. A replay or a best time is played by the edition that it was made with,
//! so mending a rule breaks neither. Everything else is played by the latest.

/// An edition of the rules, which is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules(u32);

/// A rule that the first edition lacks. Its code asks `follows`, and without it does nothing.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// A pinned player pushes crates on, or slides out.
    FairCrush,
    /// There is no corner nudge towards death.
    SafeNudge,
    /// A player enters an opening in a wall at any speed.
    Openings,
    /// A crate drops into a hole at any speed.
    Holes,
    /// A jump keeps the speed of what it left.
    Momentum,
    /// A jump never slows a rise.
    KeptRise,
    /// A jump that is pressed in a dash waits for its end.
    JumpAfterDash,
    /// The fall cap counts all of a tick's way down.
    WholeFallCap,
    /// A respawn can be survived.
    SafeRespawn,
    /// Among thousands, the furthest bullets vanish and the furthest crates hold still.
    CrowdLimits,
    /// A dash that clips the top or bottom of a wall is slid round it.
    DashNudge,
    /// A jump with no arrow held, just before a landing, is buffered and is no wall jump.
    BufferBeforeWallJump,
    /// A held jump leaps out of water only towards a bank.
    DeliberateLeap,
    /// Reaching top speed takes `run-ticks` or `ice-ticks`, however small the gain in a tick.
    FineAcceleration,
}

impl Rules {
    /// The edition of a stored run that names none.
    pub const FIRST: Rules = Rules(1);
    /// The edition of a new [`World`](super::World).
    pub const LATEST: Rules = Rules(3);

    /// The edition with this number, unless it is newer than this snap8.
    pub fn numbered(number: u32) -> Option<Rules> {
        (Rules::FIRST.0..=Rules::LATEST.0).contains(&number).then_some(Rules(number))
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn have(self, rule: Rule) -> bool {
        use Rule::*;
        let since = match rule {
            FairCrush | SafeNudge | Openings | Holes | Momentum | KeptRise | JumpAfterDash
            | WholeFallCap | SafeRespawn | CrowdLimits => 2,
            DashNudge | BufferBeforeWallJump | DeliberateLeap | FineAcceleration => 3,
        };
        self.0 >= since
    }
}
