//! What a level's check found, in words, and whether that stops an export.

use std::fmt;

use serde::Serialize;
use snap8::sim::TICK_RATE;
use snap8::solve::{Trap, Verdict};

use crate::content::caption;
use crate::content::source::LoadedLevel;

/// It displays as the verdict and its reason.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// A [`Verdict`]'s name, `trap` for a finishable level with a proved trap, or `broken`.
    pub verdict: &'static str,
    /// The words that follow the verdict. The first line sums up, and any others give details.
    pub reason: String,
    /// Whether an export goes no further unless it is forced.
    pub stops_export: bool,
    /// What the maker should be told, though it does not stop an export.
    pub warnings: Vec<String>,
    /// False while the search for traps goes on.
    pub is_final: bool,
    /// Whether more time might have settled more.
    #[serde(skip)]
    pub timed_out: bool,
}

impl Report {
    /// For a level that cannot be read.
    #[cfg(target_arch = "wasm32")]
    pub fn broken(reason: String) -> Report {
        let verdict = "broken";
        Report { verdict, reason, stops_export: true, is_final: true, ..Report::default() }
    }

    pub(super) fn of(verdict: &Verdict, timed_out: bool) -> Report {
        let mut warnings = Vec::new();
        let reason = match verdict {
            Verdict::Finishable(route) => {
                let seconds = f64::from(route.ticks()) / f64::from(TICK_RATE);
                format!("in {} ticks ({seconds:.1} s)", route.ticks())
            }
            Verdict::Impossible(proof) => proof.to_string(),
            Verdict::Unknown(attempt) => {
                warnings.push("it is unknown whether this can be finished: play it through".into());
                attempt.to_string()
            }
        };
        Report {
            verdict: verdict.name(),
            reason,
            stops_export: matches!(verdict, Verdict::Impossible(_)),
            warnings,
            is_final: !matches!(verdict, Verdict::Finishable(_)),
            timed_out,
        }
    }

    /// A finishable level's report once the search for traps has ended.
    pub(super) fn with_traps(mut self, traps: &[Trap], timed_out: bool) -> Report {
        let (proved, suspected): (Vec<_>, Vec<_>) = traps.iter().partition(|trap| trap.is_proved);
        if let Some(Trap { cell, .. }) = proved.first() {
            (self.verdict, self.stops_export) = ("trap", true);
            self.reason = format!("the player can get stuck at {},{}", cell.x, cell.y);
            for trap in proved {
                self.reason += &format!("\n  {trap}\n    way in: {}", trap.input);
            }
        }
        self.warnings.extend(suspected.iter().map(ToString::to_string));
        if timed_out {
            self.warnings.push("time ran out before the search for traps had ended".into());
        }
        Report { is_final: true, timed_out, ..self }
    }

    /// What to warn of that needs no search: a map's missing picture, and words that will be cut.
    pub fn warnings_on_loading(loaded: &LoadedLevel) -> Vec<String> {
        loaded.art_fault.iter().cloned().chain(caption::warnings(&loaded.level)).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.verdict == "finishable" { "" } else { ":" };
        write!(f, "{}{colon} {}", self.verdict, self.reason)
    }
}

/// A verdict in one line.
pub fn summary(verdict: &Verdict) -> String {
    Report::of(verdict, false).to_string()
}
