//! Saves a win in a game to the player's progress: the coins, and the run if it is the fastest.

use snap8::sim::Method;

use super::Play;
use crate::app::context::{BestRun, Context};
use crate::app::saves::Progress;

impl Play {
    /// Records a win, and returns whether it beat an earlier best time. Nothing is recorded outside
    /// a game, with a feel that is on trial, or with one of the lab's faulty collision methods.
    pub(super) fn save_progress(&mut self, ctx: &mut Context) -> bool {
        let is_as_made =
            self.live_level.start.method() == Method::Exact && !self.live_level.is_retuned();
        let Some(level) = self.playlist.game_level().filter(|_| is_as_made) else { return false };
        // The fingerprint is a hash of the level, which finds the record again after a rename.
        let (level_key, fingerprint, start) =
            (level.key.clone(), level.fingerprint(), self.live_level.start.clone());
        let (coins, rules) =
            (self.attempt.world().coins(), self.attempt.world().edition().number());
        // A disqualified attempt (say, rewound or slowed) keeps its coins, but sets no best time.
        let run = self.attempt.disqualification.is_none().then(|| self.attempt.run());
        let (ticks, old_best) = (self.attempt.run_ticks(), self.best.take());
        // Compare with the best time in the file, which another window may have set.
        let errors = ctx.progress.change(move |progress: &mut Progress| {
            let is_faster =
                BestRun::load(progress, &level_key, &start).is_none_or(|best| ticks < best.ticks());
            let record = progress.levels.entry(level_key.clone()).or_default();
            record.fingerprint.clone_from(&fingerprint);
            record.coins = record.coins.max(coins);
            if let Some(run) = run.as_ref().filter(|_| is_faster) {
                (record.best, record.rules) = (Some(run.to_string()), Some(rules));
            }
        });
        ctx.warn(&errors.join("\n"));
        self.load_best_run(ctx);
        let is_best = self.best.as_ref().is_some_and(|best| best.ticks() == ticks);
        is_best && old_best.is_some_and(|old| ticks < old.ticks())
    }
}
