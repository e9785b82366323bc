//! Every sentence in which the program states what the searches found: verdicts in this file, and
//! the rest in [`traps`], [`timing`] and [`fit`]. They build on the phrases that the library gives as the
//! `Display` of `Proof`, `Trap`, `Coverage` and `Timing`.
//!
//! The *badge* is the one-line summary of a level in the window.

pub mod fit;
pub mod survey;
pub mod timing;
pub mod traps;

use snap8::level::Ticks;
use snap8::sim::TICK_RATE;
use snap8::solve::{Attempt, Proof, Verdict};

use super::ghost::Ghost;
use super::live::RouteQuery;
use super::report::VerdictKind;

/// An export's warning.
pub(super) const UNKNOWN_WARNING: &str =
    "it is unknown whether this can be finished: play it through";

/// The verdict's word in the commands' output and in JSON.
pub(super) fn name(verdict: VerdictKind) -> &'static str {
    match verdict {
        VerdictKind::Finishable => "finishable",
        VerdictKind::Trap => "trap",
        VerdictKind::Unknown => "unknown",
        VerdictKind::Impossible | VerdictKind::NoGoal => "impossible",
        VerdictKind::Broken => "broken",
    }
}

/// The verdict beside a level in a list.
fn list_label(verdict: VerdictKind) -> &'static str {
    match verdict {
        VerdictKind::Finishable => "✓ finishable",
        VerdictKind::NoGoal => "no goal",
        _ => name(verdict),
    }
}

/// The words that follow the verdict's name.
pub fn reason(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Finishable(route) => {
            let seconds = f64::from(route.ticks()) / f64::from(TICK_RATE);
            format!("in {} ticks ({seconds:.1} s)", route.ticks())
        }
        Verdict::Impossible(proof) => proof.to_string(),
        Verdict::Unknown(attempt) => attempt.to_string(),
    }
}

pub(super) fn with_reason(verdict: VerdictKind, reason: &str) -> String {
    let colon = if verdict == VerdictKind::Finishable { "" } else { ":" };
    format!("{}{colon} {reason}", name(verdict))
}

/// The verdict and its reason in one line, as the commands print it.
pub fn summary(verdict: &Verdict) -> String {
    with_reason(VerdictKind::of(verdict), &reason(verdict))
}

/// The verdict's part of the badge.
pub fn badge(level: &RouteQuery, format_time: fn(Ticks) -> String) -> String {
    match level.solver().verdict() {
        None => format!("solving: {} states", level.solver().progress().states),
        Some(Verdict::Finishable(first_route)) => {
            // Give the time of the route that is shown: the easiest, once that has been found.
            let ticks = level.ghost.as_ref().map_or(first_route.ticks(), Ghost::ticks);
            format!("✓ finishable in {}", format_time(ticks))
        }
        Some(Verdict::Impossible(Proof::NoGoal)) => "a sandbox: there is no goal".into(),
        Some(Verdict::Impossible(proof)) => format!("impossible: {proof}"),
        Some(Verdict::Unknown(Attempt { untaught: Some(name), .. })) => {
            // `name` is that of a tile, an ability or a setting in the level.
            format!("unknown: no route found, and proofs do not cover {name}")
        }
        Some(_) => "unknown: no route found, and no proof that there is none".into(),
    }
}

/// The verdict on the rest of the way, from where the player is.
pub fn from_player(query: &RouteQuery, format_time: fn(Ticks) -> String) -> String {
    match query.solver().verdict() {
        None => "from here: solving".into(),
        Some(Verdict::Finishable(route)) => {
            format!("from here: {} to go", format_time(route.ticks()))
        }
        Some(Verdict::Impossible(Proof::NoGoal)) => String::new(),
        Some(Verdict::Impossible(proof)) => format!("no route from here: {proof}"),
        Some(Verdict::Unknown(_)) => "no route was found from here".into(),
    }
}
