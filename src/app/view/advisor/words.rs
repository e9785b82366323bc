//! What the advisor has found, in words.

use snap8::collide::Cell;
use snap8::solve::{Attempt, Coverage, Proof, Timing, Trap, Verdict, Warning};

use super::Advisor;
use super::query::Query;
use super::review::Review;
use crate::app::clock::clock_text;
use crate::app::gfx::Ink;
use crate::app::ui::Lines;

impl Advisor {
    /// All of it in one line, the most pressing first. `None` until a level has been asked about.
    pub fn badge(&self) -> Option<(String, Ink)> {
        let (verdict, ink) = verdict(self.level.as_ref()?);
        let Some(review) = self.review() else { return Some((verdict, ink)) };
        let mut parts = review.problems();
        let ink = if parts.is_empty() { ink } else { Ink::Orange };
        let has_traps = !review.finder.traps().is_empty();
        parts.push(if parts.is_empty() { verdict } else { verdict.replace("✓ ", "") });
        parts.extend(review.timing().map(|timing| format!("timing: {}", grade(timing))));
        if review.seeks_traps() || review.seeks_timing() {
            parts.push("checking…".into());
        } else if !has_traps && matches!(review.finder.coverage(), Coverage::Complete(_)) {
            parts.push("no trap found".into());
        }
        Some((parts.join(" · "), ink))
    }

    /// The badge in full sentences.
    pub fn report(&self) -> String {
        let mut sentences: Vec<String> = self.badge().into_iter().map(|badge| badge.0).collect();
        if let Some(review) = self.review() {
            sentences.extend(review.timing().map(Timing::to_string));
            sentences.push(format!("traps: {}", review.finder.coverage()));
        }
        sentences.join(". ")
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

    /// What play shows: the badge, what was asked for, what the marks mean, and the keys.
    pub fn notices(&self, has_keys: bool) -> Lines {
        let mut lines: Lines = self.badge().into_iter().collect();
        if lines.is_empty() {
            return lines;
        }
        lines.extend(self.shown().filter(|_| self.here.is_some()).map(from_here));
        lines.extend(self.trap_caption().map(|caption| (caption, Ink::Pink)));
        let mut legend = self.review().map(Review::legend).unwrap_or_default();
        legend.extend(self.shows_reach.then_some("Green: the reach"));
        let has_traps = self.review().is_some_and(|review| !review.finder.traps().is_empty());
        let keys = if has_traps { "G route  V reach  K trap" } else { "G route  V reach" };
        legend.extend(has_keys.then_some(keys));
        lines.push((legend.join("\n"), Ink::Silver));
        lines
    }
}

impl Review {
    /// Counts of what a maker should look at.
    fn problems(&self) -> Vec<String> {
        let [proved, suspected] = self.trap_counts();
        let counts = [
            (proved, "trap"),
            (suspected, "suspected trap"),
            (self.finder.bad_checkpoints().len(), "deadly checkpoint"),
            (self.finder.lost_coins().len(), "lost coin"),
        ];
        let found = counts.into_iter().filter(|&(count, _)| count > 0);
        found
            .map(|(count, name)| format!("{count} {name}{}", if count > 1 { "s" } else { "" }))
            .collect()
    }

    fn trap_counts(&self) -> [usize; 2] {
        let traps = self.finder.traps();
        [true, false]
            .map(|is_proved| traps.iter().filter(|trap| trap.is_proved == is_proved).count())
    }

    fn legend(&self) -> Vec<&'static str> {
        let [proved, suspected] = self.trap_counts();
        let crosses = self.finder.bad_checkpoints().len() + self.finder.lost_coins().len();
        let marks = [
            (proved > 0, "Stripes: stuck for good"),
            (suspected > 0, "Dots: perhaps stuck"),
            (crosses > 0, "Cross: on no way to win"),
            (self.timing().and_then(Timing::tightest).is_some(), "Corners: tightest press"),
        ];
        marks.into_iter().filter_map(|(is_shown, words)| is_shown.then_some(words)).collect()
    }
}

fn grade(timing: &Timing) -> String {
    match timing.margin() {
        0 | Timing::AMPLE => timing.grade().into(),
        1 => format!("{}, ±1 tick", timing.grade()),
        ticks => format!("{}, ±{ticks} ticks", timing.grade()),
    }
}

fn verdict(Query { solver, .. }: &Query) -> (String, Ink) {
    match solver.verdict() {
        None => (format!("solving: {} states", solver.progress().states), Ink::Silver),
        Some(Verdict::Finishable(route)) => {
            (format!("✓ finishable in {}", clock_text(route.ticks())), Ink::Green)
        }
        Some(Verdict::Impossible(Proof::NoGoal)) => {
            ("a sandbox: there is no goal".into(), Ink::Silver)
        }
        Some(Verdict::Impossible(proof)) => (format!("impossible: {proof}"), Ink::Red),
        Some(Verdict::Unknown(Attempt { untaught: Some(name), .. })) => {
            (format!("unknown: no route found, and proofs do not cover {name}"), Ink::Orange)
        }
        Some(_) => ("unknown: no route found, and no proof that there is none".into(), Ink::Orange),
    }
}

fn from_here(Query { solver, .. }: &Query) -> (String, Ink) {
    match solver.verdict() {
        None => ("from here: solving".into(), Ink::Silver),
        Some(Verdict::Finishable(route)) => {
            (format!("from here: {} to go", clock_text(route.ticks())), Ink::Yellow)
        }
        Some(Verdict::Impossible(Proof::NoGoal)) => (String::new(), Ink::Silver),
        Some(Verdict::Impossible(proof)) => (format!("no route from here: {proof}"), Ink::Red),
        Some(Verdict::Unknown(_)) => ("no route was found from here".into(), Ink::Orange),
    }
}
