//! What a win in the campaign adds to the player's progress.

use super::{Play, Purpose};
use crate::app::saves::Progress;
use crate::app::shell::{Shell, best_run};

impl Play {
    /// Notes a win, and says whether it beat an earlier best.
    pub(super) fn save_progress(&mut self, shell: &mut Shell) -> bool {
        if self.purpose != Purpose::Campaign {
            return false;
        }
        let (id, start) = (self.live.entry.id(), self.live.start.clone());
        let (coins, rules) = (self.attempt.world().coins(), self.attempt.world().rules().number());
        let run = self.attempt.assist.is_none().then(|| self.attempt.run());
        let (ticks, old_best) = (self.attempt.run_ticks(), self.best.take());
        // It is compared with the stored best, which another window may have set.
        let problems = shell.progress.change(move |progress: &mut Progress| {
            let is_faster = best_run(progress, &id, &start).is_none_or(|best| ticks < best.ticks());
            let record = progress.levels.entry(id.clone()).or_default();
            record.coins = record.coins.max(coins);
            if let Some(run) = run.as_ref().filter(|_| is_faster) {
                (record.best, record.rules) = (Some(run.to_string()), Some(rules));
            }
        });
        shell.warn(&problems.join("\n"));
        self.find_best(shell);
        let is_best = self.best.as_ref().is_some_and(|best| best.ticks() == ticks);
        is_best && old_best.is_some_and(|old| ticks < old.ticks())
    }
}
