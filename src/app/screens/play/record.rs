//! What a win in a game adds to the player's progress.

use snap8::sim::Method;

use super::Play;
use crate::app::context::{Context, best_run};
use crate::app::saves::Progress;

impl Play {
    /// Notes a win, and says whether it beat an earlier best.
    pub(super) fn save_progress(&mut self, ctx: &mut Context) -> bool {
        let level =
            self.playlist.game_level().filter(|_| self.live.start.method() == Method::Exact);
        let Some(level) = level else { return false };
        let (id, fingerprint, start) =
            (level.key.clone(), level.fingerprint(), self.live.start.clone());
        let (coins, rules) = (self.attempt.world().coins(), self.attempt.world().rules().number());
        let run = self.attempt.assist.is_none().then(|| self.attempt.run());
        let (ticks, old_best) = (self.attempt.run_ticks(), self.best.take());
        // It is compared with the stored best, which another window may have set.
        let problems = ctx.progress.change(move |progress: &mut Progress| {
            let is_faster = best_run(progress, &id, &start).is_none_or(|best| ticks < best.ticks());
            let record = progress.levels.entry(id.clone()).or_default();
            record.fingerprint.clone_from(&fingerprint);
            record.coins = record.coins.max(coins);
            if let Some(run) = run.as_ref().filter(|_| is_faster) {
                (record.best, record.rules) = (Some(run.to_string()), Some(rules));
            }
        });
        ctx.warn(&problems.join("\n"));
        self.find_best(ctx);
        let is_best = self.best.as_ref().is_some_and(|best| best.ticks() == ticks);
        is_best && old_best.is_some_and(|old| ticks < old.ticks())
    }
}
