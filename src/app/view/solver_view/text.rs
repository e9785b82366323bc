//! The solver view's lines of text and their colours, for play's notices and the editor's status
//! bar.
//!
//! The *badge* is the one-line summary of a level: `1 trap · finishable in 0:01.36 · timing: easy`.
//! A *trap* is a place where the player can stay alive but no longer finish. The *reach* is the
//! cells that the solver has got the player into. A *query* is a search for a route to the goal,
//! from the level's start or from where the player is.

use macroquad::input::KeyCode;
use snap8::collide::Cell;
use snap8::level::Ticks;
use snap8::solve::Timing;

use super::SolverView;
use crate::analysis::{Outcome, Review, RouteQuery, Standing, VerdictKind, wording};
use crate::app::clock::clock_text;
use crate::app::gfx::Color;
use crate::app::input::Prompts;
use crate::app::ui::Lines;

/// A route's *margin* is how many ticks early or late its tightest key press may be. No level of
/// the campaign has a narrower one than this. A level that does turns the badge orange.
const MIN_FAIR_MARGIN: Ticks = 2;

impl SolverView {
    /// `None` until the solver has been started on the level.
    pub fn badge(&self) -> Option<(String, Color)> {
        self.badge_with(" · ")
    }

    /// The badge with `separator` between its parts, of which the worst news comes first.
    fn badge_with(&self, separator: &str) -> Option<(String, Color)> {
        let level = self.analysis.level_query()?;
        let (verdict, color) = (wording::badge(level, clock_text), color_of(level, Color::Green));
        let Some(review) = self.analysis.review() else { return Some((verdict, color)) };
        let mut parts = wording::traps::counts(review.finder());
        let is_harsh = review.timing().is_some_and(|timing| timing.margin() < MIN_FAIR_MARGIN);
        let color = if parts.is_empty() && !is_harsh { color } else { Color::Orange };
        parts.push(if parts.is_empty() { verdict } else { verdict.replace("✓ ", "") });
        parts.extend(review.timing().map(wording::timing::badge));
        parts.extend(wording::traps::progress(review).map(String::from));
        Some((parts.join(separator), color))
    }

    /// The badge, and then a line each on the timing, the search for traps and every kind of mark.
    pub fn report(&self) -> String {
        let mut lines = Vec::from_iter(self.badge().map(|(text, _)| text));
        if let Some(review) = self.analysis.review() {
            lines.extend(review.timing().map(|timing| format!("Timing: {timing}")));
            if !review.is_finding_traps() {
                lines.push(format!("Traps: {}", review.finder().coverage()));
            }
            lines.extend(legend_of(review).map(String::from));
        }
        lines.join("\n")
    }

    /// What the mark on `cell` means, if it has one.
    pub fn tooltip(&self, cell: Cell) -> Option<String> {
        let review = self.analysis.review()?;
        let is_tightest = |timing: &&Timing| timing.tightest().is_some_and(|it| it.cell == cell);
        wording::traps::at_cell(review.finder(), cell)
            .or_else(|| review.timing().filter(is_tightest).map(Timing::to_string))
    }

    /// The trap whose way in was asked for, or why there is none to show.
    pub fn trap_caption(&self) -> Option<String> {
        wording::traps::caption(&self.analysis)
    }

    /// What play shows: the badge, with `separator` between its parts, and then the route from the
    /// player and the selected trap, if they were asked for.
    pub fn notices(&self, separator: &str) -> Lines {
        let route = (self.analysis.player_query())
            .map(|query| (wording::from_player(query, clock_text), color_of(query, Color::Yellow)));
        let trap = self.trap_caption().map(|caption| (caption, Color::Pink));
        [self.badge_with(separator), route, trap].into_iter().flatten().collect()
    }

    /// What the marks in play mean, and those of the keys that show them which work. `None`
    /// until the solver has been started on the level.
    pub fn legend(&self, prompts: Prompts) -> Option<(String, Color)> {
        self.analysis.level_query()?;
        let review = self.analysis.review();
        let mut lines: Vec<_> = review.into_iter().flat_map(legend_of).collect();
        lines.extend(self.analysis.shows_reach.then_some("Outline: the reach"));
        let has_traps = review.is_some_and(|review| !review.finder().traps().is_empty());
        let named = |key, text| prompts.is_free(key).then_some(text);
        let keys = [named(KeyCode::G, "G route"), named(KeyCode::V, "V reach")];
        let keys = keys.into_iter().flatten().collect::<Vec<_>>().join("  ");
        lines.extend(Some(keys.as_str()).filter(|keys| !keys.is_empty()));
        lines.extend(named(KeyCode::K, "K way into a trap").filter(|_| has_traps));
        Some((lines.join("\n"), Color::Silver))
    }
}

/// A line for each kind of mark that `review` has put on the level. A checkpoint is *bad* if no way
/// to the goal was found after coming back at it, and a coin is *lost* if no winning run was found
/// that takes it.
fn legend_of(review: &Review) -> impl Iterator<Item = &'static str> {
    let (finder, traps) = (review.finder(), review.finder().traps());
    let marks = [
        (traps.iter().any(|trap| trap.is_proved), "Stripes: a trap"),
        (traps.iter().any(|trap| !trap.is_proved), "Dots: perhaps a trap"),
        (!traps.is_empty(), "Green floor: safe"),
        (!finder.bad_checkpoints().is_empty(), "Crossed flag: no way on"),
        (!finder.lost_coins().is_empty(), "Crossed coin: lost"),
        (review.timing().and_then(Timing::tightest).is_some(), "Blue: tightest press"),
    ];
    marks.into_iter().filter_map(|(is_shown, line)| is_shown.then_some(line))
}

/// The words beside a level in a list of a game's levels, and their colour.
pub fn standing_label(standing: Standing) -> (String, Color) {
    let color = match standing.outcome {
        Outcome::Checking => Color::Lavender,
        Outcome::Verdict(VerdictKind::Finishable) => Color::Green,
        Outcome::Tight(_) if standing.is_settled && !standing.is_regression => Color::Green,
        Outcome::Tight(_) | Outcome::Verdict(VerdictKind::Unknown) => Color::Orange,
        Outcome::Verdict(_) => Color::Pink,
    };
    (wording::survey::label(standing), color)
}

/// The colour in which the query's verdict is written.
fn color_of(query: &RouteQuery, if_finishable: Color) -> Color {
    match query.solver().verdict().map(VerdictKind::of) {
        None | Some(VerdictKind::NoGoal) => Color::Silver,
        Some(VerdictKind::Finishable) => if_finishable,
        Some(VerdictKind::Impossible) => Color::Red,
        Some(_) => Color::Orange,
    }
}
