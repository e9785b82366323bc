//! A level's [`Standing`] in a survey. `wording::survey` turns it into text for the user.

use snap8::level::Ticks;

use super::check::Check;
use crate::analysis::VerdictKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Checking,
    /// Finishable, but the easiest route that was found has only this margin. Until the standing is
    /// settled, that is only a suspicion.
    Tight(Ticks),
    Verdict(VerdictKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub outcome: Outcome,
    /// Whether the level is known to have done better with the feel that the game was opened with.
    pub is_regression: bool,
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
        Standing { outcome: Outcome::Checking, is_regression: false, is_settled: false };
    /// The standing of a level that cannot be read.
    pub(super) const BROKEN: Standing = Standing {
        outcome: Outcome::Verdict(VerdictKind::Broken),
        is_regression: false,
        is_settled: true,
    };

    /// From the checks so far: `now` with the present feel, and `first` with the feel that the game
    /// was opened with.
    pub(super) fn of(now: Option<&Check>, first: Option<&Check>) -> Standing {
        let Some((now, verdict)) = now.and_then(|now| Some((now, now.verdict?))) else {
            return Standing::CHECKING;
        };
        let is_settled = now.next_work().is_none();
        let was_fair = first.is_some_and(Check::is_fair);
        // A short search often misses a long level's fair route. Its failure is worth a mention only
        // if a fair route was found with the first feel.
        if let Some(margin) = now.narrow_margin().filter(|_| is_settled || was_fair) {
            return Standing {
                outcome: Outcome::Tight(margin),
                is_regression: was_fair,
                is_settled,
            };
        }
        let outcome = Outcome::Verdict(verdict);
        let had_route = first.is_some_and(|first| first.verdict == Some(VerdictKind::Finishable));
        Standing { outcome, is_regression: outcome.is_trouble() && had_route, is_settled }
    }
}
