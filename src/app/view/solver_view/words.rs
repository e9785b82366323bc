//! What the solver has found, in words.

use snap8::collide::Cell;
use snap8::level::Ticks;
use snap8::solve::{Attempt, Coverage, Proof, Timing, Trap, Verdict, Warning};

use super::SolverView;
use super::query::Query;
use super::review::Review;
use super::run::Run;
use crate::app::clock::clock_text;
use crate::app::gfx::Color;
use crate::app::ui::Lines;

/// No level of the campaign has a narrower margin. One that does turns the badge orange.
const LEAST_FAIR_MARGIN: Ticks = 2;

impl SolverView {
    /// All of it in one line, the most pressing first. `None` until a level has been asked about.
    pub fn badge(&self) -> Option<(String, Color)> {
        self.findings().map(|(parts, color)| (parts.join(" · "), color))
    }

    fn findings(&self) -> Option<(Vec<String>, Color)> {
        let (verdict, color) = verdict(self.level.as_ref()?);
        let Some(review) = self.review() else { return Some((vec![verdict], color)) };
        let mut parts = review.problems();
        let is_harsh = review.timing().is_some_and(|timing| timing.margin() < LEAST_FAIR_MARGIN);
        let color = if parts.is_empty() && !is_harsh { color } else { Color::Orange };
        parts.push(if parts.is_empty() { verdict } else { verdict.replace("✓ ", "") });
        parts.extend(review.timing().map(|timing| format!("timing: {}", grade(timing))));
        let extent = match review.finder.coverage() {
            _ if review.seeks_traps() || review.seeks_timing() => Some("checking…"),
            Coverage::Complete(_) => review.finder.traps().is_empty().then_some("no trap found"),
            Coverage::Partial(_) => Some("traps: partly searched"),
            _ => Some("traps: not searched"),
        };
        parts.extend(extent.map(String::from));
        Some((parts, color))
    }

    /// The badge, and then a line each on the timing, the search for traps and every kind of mark.
    pub fn report(&self) -> String {
        let mut lines: Vec<String> = self.badge().into_iter().map(|badge| badge.0).collect();
        if let Some(review) = self.review() {
            lines.extend(review.timing().map(|timing| format!("Timing: {timing}")));
            if !review.seeks_traps() {
                lines.push(format!("Traps: {}", review.finder.coverage()));
            }
            lines.extend(review.legend().map(String::from));
        }
        lines.join("\n")
    }

    /// What the mark on `cell` means, if it has one.
    pub fn about(&self, cell: Cell) -> Option<String> {
        let review = self.review()?;
        let finder = &review.finder;
        let warning = |list: &[Warning], words: [&str; 2]| {
            let found = list.iter().find(|warning| warning.cell == cell)?;
            Some(words[usize::from(found.is_proved)].to_string())
        };
        let coin =
            ["No winning run was found that takes this coin", "No winning run takes this coin"];
        let checkpoint = [
            "No way on was found from this checkpoint",
            "There is no way on from this checkpoint: it leads only to death",
        ];
        let is_tightest = |timing: &&Timing| timing.tightest().is_some_and(|one| one.cell == cell);
        (finder.traps().iter().find(|trap| trap.ground.contains(&cell)).map(Trap::to_string))
            .or_else(|| warning(finder.lost_coins(), coin))
            .or_else(|| warning(finder.bad_checkpoints(), checkpoint))
            .or_else(|| review.timing().filter(is_tightest).map(Timing::to_string))
    }

    /// The trap whose way in was asked for, or why there is none to show.
    pub fn trap_caption(&self) -> Option<String> {
        let (level, review) = (self.level.as_ref()?, self.review.as_ref()?);
        review.chosen?;
        let count = review.finder.traps().len();
        Some(match self.review().and_then(Review::shown_trap) {
            Some((number, trap)) => format!("{number} of {count}: {trap}"),
            None if level.solver.verdict().is_some() && level.script().is_none() => {
                format!("traps: {}", Coverage::NoRoute)
            }
            None if review.is_outdated || review.seeks_traps() => "looking for traps…".into(),
            None => format!("no trap found: {}", review.finder.coverage()),
        })
    }

    /// What play shows: the badge, with `separator` between its parts, and what was asked for.
    pub fn notices(&self, separator: &str) -> Lines {
        let badge = self.findings().map(|(parts, color)| (parts.join(separator), color));
        let route = self.shown().filter(|_| self.here.is_some()).map(from_here);
        let trap = self.trap_caption().map(|caption| (caption, Color::Pink));
        [badge, route, trap].into_iter().flatten().collect()
    }

    /// What the marks in play mean, and the keys. `None` until a level has been asked about.
    pub fn legend(&self, has_keys: bool) -> Option<(String, Color)> {
        self.level.as_ref()?;
        let mut lines: Vec<_> = self.review().into_iter().flat_map(Review::legend).collect();
        lines.extend(self.shows_reach.then_some("Outline: the reach"));
        if has_keys {
            let has_traps = self.review().is_some_and(|review| !review.finder.traps().is_empty());
            lines.push("G route  V reach");
            lines.extend(has_traps.then_some("K way into a trap"));
        }
        Some((lines.join("\n"), Color::Silver))
    }
}

impl Review {
    /// Counts of what a maker should look at.
    fn problems(&self) -> Vec<String> {
        let proofs = |list: &[Warning]| list.iter().map(|warning| warning.is_proved).collect();
        let kinds: [(_, Vec<bool>); 3] = [
            ("trap", self.finder.traps().iter().map(|trap| trap.is_proved).collect()),
            ("deadly checkpoint", proofs(self.finder.bad_checkpoints())),
            ("lost coin", proofs(self.finder.lost_coins())),
        ];
        let mut counts = Vec::new();
        for (name, proofs) in kinds {
            for (is_proved, certainty) in [(true, ""), (false, "suspected ")] {
                match proofs.iter().filter(|&&proof| proof == is_proved).count() {
                    0 => {}
                    1 => counts.push(format!("1 {certainty}{name}")),
                    count => counts.push(format!("{count} {certainty}{name}s")),
                }
            }
        }
        counts
    }

    fn legend(&self) -> impl Iterator<Item = &'static str> {
        let (finder, traps) = (&self.finder, self.finder.traps());
        let marks = [
            (traps.iter().any(|trap| trap.is_proved), "Stripes: a trap"),
            (traps.iter().any(|trap| !trap.is_proved), "Dots: perhaps a trap"),
            (!traps.is_empty(), "Green floor: safe"),
            (!finder.bad_checkpoints().is_empty(), "Crossed flag: deadly"),
            (!finder.lost_coins().is_empty(), "Crossed coin: lost"),
            (self.timing().and_then(Timing::tightest).is_some(), "Blue: tightest press"),
        ];
        marks.into_iter().filter_map(|(is_shown, words)| is_shown.then_some(words))
    }
}

fn grade(timing: &Timing) -> String {
    match timing.margin() {
        0 | Timing::AMPLE => timing.grade().into(),
        1 => format!("{}, ±1 tick", timing.grade()),
        ticks => format!("{}, ±{ticks} ticks", timing.grade()),
    }
}

fn verdict(Query { solver, route, .. }: &Query) -> (String, Color) {
    match solver.verdict() {
        None => (format!("solving: {} states", solver.progress().states), Color::Silver),
        Some(Verdict::Finishable(first)) => {
            // The ghost takes the easiest route once there is one.
            let ticks = route.as_ref().map_or(first.ticks(), Run::ticks);
            (format!("✓ finishable in {}", clock_text(ticks)), Color::Green)
        }
        Some(Verdict::Impossible(Proof::NoGoal)) => {
            ("a sandbox: there is no goal".into(), Color::Silver)
        }
        Some(Verdict::Impossible(proof)) => (format!("impossible: {proof}"), Color::Red),
        Some(Verdict::Unknown(Attempt { untaught: Some(name), .. })) => {
            (format!("unknown: no route found, and proofs do not cover {name}"), Color::Orange)
        }
        Some(_) => {
            ("unknown: no route found, and no proof that there is none".into(), Color::Orange)
        }
    }
}

fn from_here(Query { solver, .. }: &Query) -> (String, Color) {
    match solver.verdict() {
        None => ("from here: solving".into(), Color::Silver),
        Some(Verdict::Finishable(route)) => {
            (format!("from here: {} to go", clock_text(route.ticks())), Color::Yellow)
        }
        Some(Verdict::Impossible(Proof::NoGoal)) => (String::new(), Color::Silver),
        Some(Verdict::Impossible(proof)) => (format!("no route from here: {proof}"), Color::Red),
        Some(Verdict::Unknown(_)) => ("no route was found from here".into(), Color::Orange),
    }
}
