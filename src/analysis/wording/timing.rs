//! How tight the easiest route is, in words, for the commands and for the window.

use snap8::solve::Timing;

use crate::analysis::blocking::EasiestRoute;

/// What `--fair` prints.
pub fn sentence(easiest: &EasiestRoute) -> String {
    match &easiest.timing {
        None => "time ran out before the route's margin was measured: raise --timeout".into(),
        Some(timing) if easiest.timed_out => {
            format!("{timing} (time ran out, so a longer --timeout may find an easier one)")
        }
        Some(timing) => timing.to_string(),
    }
}

/// The timing's part of the *badge*, which is the window's one-line summary of what the solver has
/// found. An example is `timing: tight, ±2 ticks`.
pub fn badge(timing: &Timing) -> String {
    let margin = match timing.margin() {
        0 | Timing::MAX_MARGIN => String::new(),
        1 => ", ±1 tick".into(),
        ticks => format!(", ±{ticks} ticks"),
    };
    format!("timing: {}{margin}", timing.grade())
}
