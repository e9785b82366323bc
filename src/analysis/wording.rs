//! Every sentence in which the program states what the searches found. The parts that the library
//! words itself are the `Display` of `Proof`, `Trap`, `Coverage` and `Timing`.

use snap8::sim::TICK_RATE;
use snap8::solve::{Trap, Verdict};

use super::VerdictKind;

pub(super) const UNKNOWN_WARNING: &str =
    "it is unknown whether this can be finished: play it through";
pub(super) const TRAPS_TIMED_OUT: &str = "time ran out before the search for traps had ended";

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

/// The verdict beside a level in the editor's list.
pub fn list_label(verdict: VerdictKind) -> &'static str {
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

/// The reason for the verdict `trap`, if any of `traps` is proved.
pub(super) fn trap_reason(traps: &[Trap]) -> Option<String> {
    let mut proved = traps.iter().filter(|trap| trap.is_proved).peekable();
    let cell = proved.peek()?.cell;
    let heading = format!("the player can get stuck at {},{}", cell.x, cell.y);
    Some(indented(heading, proved.map(trap_with_way_in)))
}

fn trap_with_way_in(trap: &Trap) -> String {
    format!("{trap}\n    way in: {}", trap.input)
}

fn indented(heading: String, lines: impl Iterator<Item = String>) -> String {
    lines.fold(heading, |text, line| text + "\n  " + &line)
}
