//! Editions of the rules, which keep old replays and best times valid when a rule is changed.
//!
//! A replay stores only buttons, so it must be played by the rules that it was recorded with. Each
//! changed rule is therefore a [`Rule`] that the earlier editions turn off. New play always uses
//! the latest edition.

/// An edition of the rules, which is stored as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edition(u32);

/// A rule that was added after the first edition. It applies only if `Tick::edition_has` says so.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// Before being crushed, the player pushes crates out of the way or slides aside.
    FairCrush,
    /// Corner correction never moves the player into a hazard.
    SafeNudge,
    /// A player who falls past a gap in a wall, and presses towards it, enters it at any speed.
    Openings,
    /// A sliding crate drops into a hole of its own width at any speed.
    Holes,
    /// A jump keeps the velocity of the platform that it left.
    Momentum,
    /// Jumping never slows a player who is already rising faster.
    KeptRise,
    /// A jump that is pressed in a dash waits for its end.
    JumpAfterDash,
    /// The limit on a tick's fall includes any drop through a one-way platform, or ride down on a
    /// moving one, earlier in that tick.
    WholeFallCap,
    /// A respawn waits until the checkpoint is safe.
    SafeRespawn,
    /// When there are thousands, the furthest bullets vanish and the furthest crates stop moving.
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

impl Edition {
    /// The edition of a stored run that names none.
    pub const FIRST: Edition = Edition(1);
    /// The edition of a new [`World`](super::World).
    pub const LATEST: Edition = Edition(3);

    /// The edition with this number, unless it is newer than this snap8.
    pub fn numbered(number: u32) -> Option<Edition> {
        (Edition::FIRST.0..=Edition::LATEST.0).contains(&number).then_some(Edition(number))
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn has(self, rule: Rule) -> bool {
        use Rule::*;
        let since = match rule {
            FairCrush | SafeNudge | Openings | Holes | Momentum | KeptRise | JumpAfterDash
            | WholeFallCap | SafeRespawn | CrowdLimits => 2,
            DashNudge | BufferBeforeWallJump | DeliberateLeap | FineAcceleration => 3,
        };
        self.0 >= since
    }
}
