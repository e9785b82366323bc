//! Editions of the rules, which keep old replays and best times valid when a rule is changed.
//!
//! A replay stores only buttons, so it must be played by the rules that it was recorded with. Each
//! changed rule is therefore one of the controller's [`Options`], or a [`Rule`] of the game, that
//! the earlier editions turn off. New play always uses the latest edition.

mod number;

use crate::controller::Options;
pub use number::Edition;

/// A rule that was added after the first edition. It applies only if `Tick::edition_has` says so.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// Before being crushed, the player pushes crates out of the way or slides aside.
    FairCrush,
    /// A sliding crate drops into a hole of its own width at any speed.
    Holes,
    /// A respawn waits until the checkpoint is safe.
    SafeRespawn,
    /// When there are thousands, the furthest bullets vanish and the furthest crates stop moving.
    CrowdLimits,
}

impl Edition {
    /// The controller's options in this edition.
    #[inline]
    pub(crate) fn options(self) -> Options {
        let since = |number| self.number() >= number;
        Options {
            safe_nudges: since(2),
            enters_openings: since(2),
            keeps_momentum: since(2),
            keeps_rise: since(2),
            jump_waits_for_dash: since(2),
            caps_whole_fall: since(2),
            dash_nudges: since(3),
            buffer_beats_wall_jump: since(3),
            leaps_only_at_banks: since(3),
            exact_acceleration: since(3),
        }
    }

    /// Whether a rule of the game's own is in this edition.
    #[inline]
    pub(crate) fn has(self, rule: Rule) -> bool {
        let since = match rule {
            Rule::FairCrush | Rule::Holes | Rule::SafeRespawn | Rule::CrowdLimits => 2,
        };
        self.number() >= since
    }
}

#[test]
fn the_latest_edition_has_the_options_that_a_new_controller_has() {
    assert_eq!(Edition::LATEST.options(), crate::controller::Feel::default().options);
}
