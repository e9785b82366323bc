//! What a [`LevelCheck`](super::LevelCheck) found, and whether that stops an export. The commands
//! print it, and the web page gets it as JSON.

use std::fmt;

use serde::{Serialize, Serializer};
use snap8::solve::{Proof, Trap, Verdict};

use super::wording;
use crate::content::caption;
use crate::content::source::LoadedLevel;

/// A verdict without its details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictKind {
    Finishable,
    /// Finishable, but it is proved that the player can get stuck.
    Trap,
    Unknown,
    Impossible,
    /// Impossible only because there is no goal, which a sandbox need not have.
    NoGoal,
    /// The level cannot be read.
    Broken,
}

impl VerdictKind {
    pub fn of(verdict: &Verdict) -> VerdictKind {
        match verdict {
            Verdict::Finishable(_) => VerdictKind::Finishable,
            Verdict::Impossible(Proof::NoGoal) => VerdictKind::NoGoal,
            Verdict::Impossible(_) => VerdictKind::Impossible,
            Verdict::Unknown(_) => VerdictKind::Unknown,
        }
    }
}

impl Serialize for VerdictKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(wording::name(*self))
    }
}

/// It displays as the verdict and its reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub verdict: VerdictKind,
    /// The words that follow the verdict. The first line sums up, and any others give details.
    pub reason: String,
    /// Whether an export goes no further unless it is forced.
    pub stops_export: bool,
    /// What the level's author should be told, though it does not stop an export.
    pub warnings: Vec<String>,
    /// Whether a search for a feel that finishes the level is worth offering.
    pub may_fit: bool,
    /// False while the search for traps goes on.
    pub is_final: bool,
    /// Whether a search ran out of time, so that a longer limit might find more.
    #[serde(skip)]
    pub timed_out: bool,
}

impl Report {
    pub(super) fn new(verdict: &Verdict, timed_out: bool) -> Report {
        let is_unknown = matches!(verdict, Verdict::Unknown(_));
        Report {
            verdict: VerdictKind::of(verdict),
            reason: wording::reason(verdict),
            stops_export: matches!(verdict, Verdict::Impossible(_)),
            warnings: Vec::from_iter(is_unknown.then(|| wording::UNKNOWN_WARNING.into())),
            may_fit: wording::fit::may_help(verdict),
            is_final: true,
            timed_out,
        }
    }

    /// For a level that cannot be read.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(super) fn broken(reason: String) -> Report {
        let (verdict, warnings) = (VerdictKind::Broken, Vec::new());
        Report {
            verdict,
            reason,
            stops_export: true,
            warnings,
            may_fit: false,
            is_final: true,
            timed_out: false,
        }
    }

    /// A finishable level's report once the search for traps has ended.
    pub(super) fn with_traps(mut self, traps: &[Trap], timed_out: bool) -> Report {
        if let Some(reason) = wording::traps::reason(traps) {
            (self.verdict, self.reason, self.stops_export) = (VerdictKind::Trap, reason, true);
        }
        let suspected = traps.iter().filter(|trap| !trap.is_proved);
        self.warnings.extend(suspected.map(Trap::to_string));
        self.warnings.extend(timed_out.then(|| wording::traps::TIMED_OUT.into()));
        Report { is_final: true, timed_out, ..self }
    }

    /// The warnings that need no search: a map's missing image, a channel with only one end, and
    /// text too long to be shown whole.
    pub fn warnings_on_loading(loaded: &LoadedLevel) -> Vec<String> {
        loaded
            .art_error
            .iter()
            .chain(&loaded.link_warnings)
            .cloned()
            .chain(caption::warnings(&loaded.level))
            .collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&wording::with_reason(self.verdict, &self.reason))
    }
}
