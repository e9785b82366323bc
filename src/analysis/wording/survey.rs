//! What the survey of a game's levels has found, in words.

use super::{list_label, name};
use crate::analysis::{Outcome, Standing, Survey, VerdictKind};

/// The words beside a level in a list, such as `now tight ±1`. An ellipsis says that a search goes on.
pub fn label(standing: Standing) -> String {
    let now = if standing.is_regression { "now " } else { "" };
    let more = if standing.is_settled { "" } else { "…" };
    match standing.outcome {
        Outcome::Checking => "…".into(),
        Outcome::Tight(_) if !standing.is_settled => "perhaps tight…".into(),
        Outcome::Tight(margin) => format!("{now}tight ±{margin}"),
        Outcome::Verdict(verdict @ VerdictKind::Finishable) => list_label(verdict).into(),
        Outcome::Verdict(verdict) => format!("{now}{}{more}", list_label(verdict)),
    }
}

/// What the change of feel has done to the game, such as `Of 8 levels, 2 are now impossible.`
pub fn summary(survey: &Survey) -> String {
    let all: Vec<_> = survey.standings().collect();
    let word = |standing: &Standing| match standing.outcome {
        Outcome::Verdict(verdict) => name(verdict),
        _ if standing.is_settled => "tight",
        _ => "perhaps tight",
    };
    let counts =
        ["impossible", "unknown", "tight", "perhaps tight"].into_iter().filter_map(|wanted| {
            let count = all.iter().filter(|it| it.is_regression && word(it) == wanted).count();
            let verb = if count == 1 { "is" } else { "are" };
            let now = if wanted == "perhaps tight" { "" } else { "now " };
            (count > 0).then(|| format!("{count} {verb} {now}{wanted}"))
        });
    let (counts, open) = (counts.collect::<Vec<_>>(), survey.open_count());
    let found = match (&counts[..], open) {
        ([], 0) => "none was found to be worse".into(),
        ([], _) => "none is worse so far".into(),
        _ => counts.join(", "),
    };
    let rest = if open == 0 { String::new() } else { format!(" Still checking {open}.") };
    format!("Of {} level{}, {found}.{rest}", all.len(), if all.len() == 1 { "" } else { "s" })
}
