//! What the search for a *fit*, a feel with which a level can be finished, has found, in words.

use snap8::level::{Key, Level};
use snap8::solve::{Fit, Proof, Verdict};

/// Whether a fit is worth offering beside this verdict. No jump gets through a wall or finds a goal.
pub fn may_help(verdict: &Verdict) -> bool {
    !matches!(
        verdict,
        Verdict::Finishable(_) | Verdict::Impossible(Proof::NoGoal | Proof::WalledOff(_))
    )
}

/// What the keys of `fit` change in `level`, such as `jump-height 34 (was 26)`, and how it plays.
pub fn sentence(level: &Level, fit: &Fit) -> String {
    let change = |(key, value): (&str, &str)| {
        let old = Key::named(key).ok().and_then(|key| key.number(*level.tuning()));
        format!("{key} {value} (was {})", old.unwrap_or_default())
    };
    let changes: Vec<_> = fit.keys.iter().map(change).collect();
    let margin = match fit.margin {
        None => "its margin was not measured in time".into(),
        Some(ticks) if fit.is_fair() => format!("every press may be {ticks} ticks early or late"),
        Some(ticks) => format!("no fair route was found: the widest margin is {ticks}"),
    };
    format!("it can be finished with {}; {margin}", changes.join(" and "))
}

/// For a search that has found nothing.
pub fn none_found(timed_out: bool) -> &'static str {
    match timed_out {
        true => "time ran out before a jump was found that finishes it",
        false => "no higher jump, faster run or air jump was found that finishes it",
    }
}
