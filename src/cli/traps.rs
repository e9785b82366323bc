//! `--traps`: the search for traps against a clock, and its findings in words.

use std::time::Instant;

use serde_json::{Value, json};
use snap8::sim::{Script, World};
use snap8::solve::{Coverage, Trap, TrapFinder, Warning};

use super::solve::{SLICE, show_progress};

/// What the search found, with each way in beginning at the level's start.
pub struct Findings {
    traps: Vec<Trap>,
    checkpoints: Vec<Warning>,
    coins: Vec<Warning>,
    coverage: Coverage,
}

impl Findings {
    /// Searches from `world`, which `before` led to. There must be a route from it.
    pub fn search(world: &World, before: &Script, deadline: Option<Instant>) -> Findings {
        let mut finder = TrapFinder::new(world.clone());
        show_progress("looking for traps");
        while !finder.is_idle() && deadline.is_none_or(|end| Instant::now() < end) {
            finder.advance(SLICE);
        }
        show_progress("");
        let mut traps = finder.traps().to_vec();
        for trap in &mut traps {
            trap.input = before.buttons().chain(trap.input.buttons()).collect();
        }
        let (checkpoints, coins) = (finder.bad_checkpoints().into(), finder.lost_coins().into());
        Findings { traps, checkpoints, coins, coverage: finder.coverage() }
    }

    pub fn without_route() -> Findings {
        Findings { traps: vec![], checkpoints: vec![], coins: vec![], coverage: Coverage::NoRoute }
    }

    pub fn has_proved_trap(&self) -> bool {
        self.traps.iter().any(|trap| trap.is_proved)
    }

    /// A line that sums up, and a line or two for each finding.
    pub fn text(&self) -> String {
        let count = match (self.traps.len(), self.coverage) {
            (_, Coverage::NoRoute | Coverage::Crowded) => "traps".into(),
            (0, _) => "no trap found".into(),
            (1, _) => "1 trap".into(),
            (count, _) => format!("{count} traps"),
        };
        let traps = self.traps.iter().map(|trap| format!("{trap}\n    way in: {}", trap.input));
        let checkpoints = self.checkpoints.iter().map(|Warning { cell, is_proved, .. }| {
            let leads = if *is_proved { "leads" } else { "seems to lead" };
            let (x, y) = (cell.x, cell.y);
            format!("warning: the checkpoint at {x},{y} {leads} only to death or a restart")
        });
        let coins = self.coins.iter().map(|Warning { cell, is_proved, .. }| {
            let run = if *is_proved { "no winning run" } else { "no winning run that was found" };
            format!("warning: {run} takes the coin at {},{}", cell.x, cell.y)
        });
        let lines = traps.chain(checkpoints).chain(coins);
        lines.fold(format!("{count}: {}", self.coverage), |text, line| text + "\n  " + &line)
    }

    /// More fields for a JSON object, each after a comma.
    pub fn json(&self) -> String {
        let traps = self.traps.iter().map(|Trap { cell, input, is_proved, .. }| {
            let (x, y) = (cell.x, cell.y);
            format!("{{\"cell\":[{x},{y}],\"input\":\"{input}\",\"proved\":{is_proved}}}")
        });
        let list = |warnings: &[Warning]| -> Value {
            let one =
                |it: &Warning| json!({"cell": [it.cell.x, it.cell.y], "proved": it.is_proved});
            warnings.iter().map(one).collect()
        };
        format!(
            ",\"traps\":[{}],\"bad_checkpoints\":{},\"lost_coins\":{},\"searched\":\"{}\"",
            traps.collect::<Vec<_>>().join(","),
            list(&self.checkpoints),
            list(&self.coins),
            self.coverage
        )
    }
}
