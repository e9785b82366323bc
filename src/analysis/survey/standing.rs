//! A level's [`Standing`] in a survey. Its words are in `wording::survey`.

use snap8::level::Ticks;

use super::check::{Check, FAIR_MARGIN};
use crate::analysis::VerdictKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Checking,
    /// Finishable, but the easiest route that was found has only this margin.
    Tight(Ticks),
    Verdict(VerdictKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub outcome: Outcome,
    /// Whether the level is known to have done better with the feel that the game was opened with.
    pub is_new: bool,
    /// False while a longer search may yet find a route, or an easier one.
    pub is_settled: bool,
}

impl Outcome {
    /// Whether another feel might mend it.
    pub fn is_trouble(self) -> bool {
        use VerdictKind::{Impossible, Unknown};
        matches!(self, Outcome::Tight(_) | Outcome::Verdict(Impossible | Unknown))
    }
}

impl Standing {
    pub const CHECKING: Standing =
        Standing { outcome: Outcome::Checking, is_new: false, is_settled: false };
    pub(super) const BROKEN: Standing = Standing {
        outcome: Outcome::Verdict(VerdictKind::Broken),
        is_new: false,
        is_settled: true,
    };

    /// From the checks with the present feel and with the first, as far as they have got.
    pub(super) fn of(now: Option<&Check>, first: Option<&Check>) -> Standing {
        let Some((now, verdict)) = now.and_then(|now| Some((now, now.verdict?))) else {
            return Standing::CHECKING;
        };
        // The solver's own route is nearly always tight, so it says nothing until it has been eased.
        let narrow = now.margin.filter(|&margin| margin < FAIR_MARGIN && now.easings > 0);
        let outcome = narrow.map_or(Outcome::Verdict(verdict), Outcome::Tight);
        let was_better = |first: &Check| match narrow {
            Some(_) => first.margin > narrow,
            None => first.verdict == Some(VerdictKind::Finishable),
        };
        let is_new = outcome.is_trouble() && first.is_some_and(was_better);
        Standing { outcome, is_new, is_settled: now.next_work().is_none() }
    }
}
