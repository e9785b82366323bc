//! Traps, lost coins and deadly checkpoints in words: first for the commands, then for the window.
//!
//! A *lost* coin is one that no winning run takes. The *badge* is the window's one-line summary of
//! a level, and the *review* is the search for its traps and its easiest route.

use snap8::collide::Cell;
use snap8::solve::{Coverage, Trap, TrapFinder, Warning};

use crate::analysis::blocking::TrapList;
use crate::analysis::live::{LiveAnalysis, Review};

/// An export's warning.
pub const TIMED_OUT: &str = "time ran out before the search for traps had ended";

/// The reason for the verdict `trap`, if any of `traps` is proved.
pub fn reason(traps: &[Trap]) -> Option<String> {
    let mut proved = traps.iter().filter(|trap| trap.is_proved).peekable();
    let cell = proved.peek()?.cell;
    let heading = format!("the player can get stuck at {},{}", cell.x, cell.y);
    Some(indented(heading, proved.map(with_way_in)))
}

/// What `--traps` prints: a line that sums up, and a line or two for each finding.
pub fn listing(list: &TrapList) -> String {
    let count = match (list.traps.len(), list.coverage) {
        (_, Coverage::NoRoute | Coverage::Crowded) => "traps".into(),
        (0, _) => "no trap found".into(),
        (count, _) => counted(count, "trap"),
    };
    let checkpoints = list.bad_checkpoints.iter().map(|Warning { cell, is_proved, .. }| {
        let leads = if *is_proved { "leads" } else { "seems to lead" };
        let (x, y) = (cell.x, cell.y);
        format!("warning: the checkpoint at {x},{y} {leads} only to death or a restart")
    });
    let coins = list.lost_coins.iter().map(|Warning { cell, is_proved, .. }| {
        let run = if *is_proved { "no winning run" } else { "no winning run that was found" };
        format!("warning: {run} takes the coin at {},{}", cell.x, cell.y)
    });
    let lines = list.traps.iter().map(with_way_in).chain(checkpoints).chain(coins);
    indented(format!("{count}: {}", list.coverage), lines)
}

/// The badge's count of each kind of finding, such as `2 traps` and `1 suspected lost coin`.
pub fn counts(finder: &TrapFinder) -> Vec<String> {
    let are_proved = |list: &[Warning]| list.iter().map(|warning| warning.is_proved).collect();
    let kinds: [(_, Vec<bool>); 3] = [
        ("trap", finder.traps().iter().map(|trap| trap.is_proved).collect()),
        ("deadly checkpoint", are_proved(finder.bad_checkpoints())),
        ("lost coin", are_proved(finder.lost_coins())),
    ];
    let mut counts = Vec::new();
    for (name, are_proved) in kinds {
        for (wanted, certainty) in [(true, ""), (false, "suspected ")] {
            let count = are_proved.iter().filter(|&&is_proved| is_proved == wanted).count();
            counts.extend((count > 0).then(|| counted(count, &format!("{certainty}{name}"))));
        }
    }
    counts
}

/// The end of the badge, which says how far the review has got. `None` if the counts say it all.
pub fn progress(review: &Review) -> Option<&'static str> {
    match review.finder().coverage() {
        _ if review.is_finding_traps() || review.is_finding_timing() => Some("checking…"),
        Coverage::Complete(_) => review.finder().traps().is_empty().then_some("no trap found"),
        Coverage::Partial(_) => Some("traps: partly searched"),
        _ => Some("traps: not searched"),
    }
}

/// What was found at `cell`, if anything.
pub fn at_cell(finder: &TrapFinder, cell: Cell) -> Option<String> {
    if let Some(trap) = finder.traps().iter().find(|trap| trap.ground.contains(&cell)) {
        return Some(trap.to_string());
    }
    let is_proved = |list: &[Warning]| Some(list.iter().find(|it| it.cell == cell)?.is_proved);
    let text = match (is_proved(finder.lost_coins()), is_proved(finder.bad_checkpoints())) {
        (Some(true), _) => "No winning run takes this coin",
        (Some(false), _) => "No winning run was found that takes this coin",
        (_, Some(true)) => "There is no way on from this checkpoint: it leads only to death",
        (_, Some(false)) => "No way on was found from this checkpoint",
        (None, None) => return None,
    };
    Some(text.into())
}

/// The selected trap, or why there is none to show. `None` unless a trap has been asked for.
pub fn caption(analysis: &LiveAnalysis) -> Option<String> {
    let level = analysis.level_query().filter(|_| analysis.wants_trap())?;
    let has_no_route = level.solver().verdict().is_some() && level.route().is_none();
    Some(match analysis.review() {
        Some(review) if let Some((number, trap)) = review.selected_trap() => {
            format!("{number} of {}: {trap}", review.finder().traps().len())
        }
        _ if has_no_route => format!("traps: {}", Coverage::NoRoute),
        Some(review) if !review.is_finding_traps() => {
            format!("no trap found: {}", review.finder().coverage())
        }
        _ => "looking for traps…".into(),
    })
}

fn with_way_in(trap: &Trap) -> String {
    format!("{trap}\n    way in: {}", trap.input)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn indented(heading: String, lines: impl Iterator<Item = String>) -> String {
    lines.fold(heading, |text, line| text + "\n  " + &line)
}
