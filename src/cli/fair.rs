//! `--fair`: the search for the easiest route against a clock, and its answer in words.

use std::time::Instant;

use snap8::collide::Cell;
use snap8::sim::{Script, World};
use snap8::solve::{FairSearch, Target, Timing};

use super::solve::{SLICE, show_progress};

/// Marks the tightest press. No tile has it.
pub const TIGHTEST: char = 'X';

pub struct Fairness {
    /// `None` if time ran out before the first route was measured.
    timing: Option<Timing>,
    is_cut_short: bool,
}

impl Fairness {
    /// Puts the easiest route found in the place of `route`, which wins from `world`. `before` led
    /// to that world.
    pub fn search(
        world: &World,
        before: &Script,
        route: &mut Script,
        target: Target,
        deadline: Option<Instant>,
    ) -> Fairness {
        let held = before.buttons().last().unwrap_or_default();
        let mut search =
            FairSearch::new(world.clone(), route.clone()).with_target(target).with_held(held);
        let mut shown = None;
        while !search.is_idle() && deadline.is_none_or(|end| Instant::now() < end) {
            search.advance(SLICE);
            if let Some(margin) =
                search.best().map(Timing::margin).filter(|&now| shown != Some(now))
            {
                shown = Some(margin);
                show_progress(&format!("looking for a wider margin than {margin}"));
            }
        }
        show_progress("");
        let timing = search.best().cloned();
        timing.iter().for_each(|timing| route.clone_from(&timing.route));
        Fairness { timing, is_cut_short: !search.is_idle() }
    }

    pub fn tightest(&self) -> Option<Cell> {
        Some(self.timing.as_ref()?.tightest()?.cell)
    }

    pub fn text(&self) -> String {
        match &self.timing {
            None => "time ran out before the route's margin was measured: raise --timeout".into(),
            Some(timing) if self.is_cut_short => {
                format!("{timing} (time ran out, so a longer --timeout may find an easier one)")
            }
            Some(timing) => timing.to_string(),
        }
    }

    /// Its fields, each after a comma.
    pub fn json(&self) -> String {
        let margin =
            self.timing.as_ref().map_or("null".into(), |timing| timing.margin().to_string());
        let tightest = self.timing.as_ref().and_then(Timing::tightest).map(|change| {
            let (Cell { x, y }, tick) = (change.cell, change.tick);
            format!(",\"tightest\":{{\"cell\":[{x},{y}],\"tick\":{tick}}}")
        });
        format!(",\"margin\":{margin}{}", tightest.unwrap_or_default())
    }
}
