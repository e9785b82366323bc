//! `snap8 solve`: runs the searches that the options ask for, and prints the results as `text` or
//! as `json`. `snap8 check --solve` takes the same options, so their methods here serve both.

mod fit;
mod json;
mod text;

use std::path::Path;
use std::process::ExitCode;

use snap8::level::KeyValues;
use snap8::sim::{Script, Status, World};
use snap8::solve::{Target, Verdict};

use super::args::{SolveArgs, SolverOptions};
use super::console::{print, show_progress};
use super::scripts::{read_script, save_replay};
use crate::analysis::{
    BlockingAnalysis, EasiestRoute, FitResult, TrapList, monotonic_time, wording,
};
use crate::platform::{Error, Result, files, print_message};

const EXIT_IMPOSSIBLE: u8 = 3;
const EXIT_UNKNOWN: u8 = 4;
/// With `--fit`, the share of the time in which the level is solved as it is.
const SHARE_BEFORE_FIT: f64 = 0.15;

pub fn solve(args: SolveArgs) -> Result<ExitCode> {
    if let Some(output) = &args.output {
        // Only a route that wins is saved, so it may replace any replay.
        args.overwrite.check_replay(output)?;
    }
    let after = args.after.as_deref().map(|script| read_script("--after", script)).transpose()?;
    let source = args.import.source(args.file.clone());
    let loaded = source.load_without_art()?;
    let level_start = World::new(loaded.level.clone());
    let (start, prefix) = play_prefix(&level_start, &after.unwrap_or_default(), &args.file)?;

    let analysis = args.solver.begin(&start, &prefix);
    let time_limit = analysis.time_limit * if args.fit { SHARE_BEFORE_FIT } else { 1.0 };
    let (mut verdict, mut solver) = BlockingAnalysis { time_limit, ..analysis }.solve();
    let share_of_time = if args.solver.fair || args.solver.traps { 0.7 } else { 1.0 };
    let may_fit = wording::fit::may_help(&verdict);
    let fitting = (args.fit && may_fit).then(|| analysis.find_fit(share_of_time));
    // From here on, everything is about the fitted level, if there is one.
    let fit = fitting.as_ref().and_then(|result| result.fit.as_ref());
    let fitted_start = fit.map(|fit| World::new(fit.level.clone()));
    let [level_start, start] = [&level_start, &start].map(|it| fitted_start.as_ref().unwrap_or(it));
    let analysis = BlockingAnalysis { start, ..analysis };
    if let Some(fit) = fit {
        verdict = Verdict::Finishable(fit.route.clone());
    }
    let easiest = args.solver.find_easiest_route(&analysis, &mut verdict);
    // With `--coins` the goal may be in reach even if some coin is not.
    let may_reach_goal = args.solver.coins || matches!(verdict, Verdict::Finishable(_));
    let traps = args.solver.traps.then(|| match may_reach_goal {
        true => analysis.find_traps(),
        false => TrapList::without_route(),
    });

    let printed = print(|out| {
        if args.json {
            let needs_none = KeyValues::default();
            let has_keys = args.fit && matches!(verdict, Verdict::Finishable(_));
            let keys = has_keys.then(|| fit.map_or(&needs_none, |fit| &fit.keys));
            let json = json::to_string(&verdict, keys, easiest.as_ref(), traps.as_ref());
            return writeln!(out, "{json}");
        }
        if let Verdict::Finishable(route) = &verdict {
            text::write_route(out, start, &verdict, route, easiest.as_ref())?;
        } else {
            // A proof can come early, so look for more cells in reach before drawing them.
            analysis.explore(&mut solver);
            text::write_reach(out, start.level(), &verdict, &solver)?;
        }
        traps.iter().try_for_each(|traps| writeln!(out, "{}", wording::traps::listing(traps)))?;
        match &fitting {
            Some(FitResult { fit: Some(fit), .. }) => fit::write_keys(out, &source, &loaded, fit),
            Some(result) => writeln!(out, "fit: {}", wording::fit::none_found(result.timed_out)),
            None if matches!(verdict, Verdict::Finishable(_)) => Ok(()),
            None if args.fit => writeln!(out, "fit: {}", wording::fit::none_found(false)),
            None if may_fit && args.after.is_none() => writeln!(out, "{}", fit::ADVICE),
            None => Ok(()),
        }
    });
    // The process is about to end, which frees a full search faster than dropping it would.
    std::mem::forget(solver);
    let status = match verdict {
        Verdict::Impossible(_) => EXIT_IMPOSSIBLE.into(),
        Verdict::Unknown(_) => EXIT_UNKNOWN.into(),
        Verdict::Finishable(route) => {
            save_replay(args.output, level_start, prefix.buttons().chain(route.buttons()))?;
            ExitCode::SUCCESS
        }
    };
    printed.and(Ok(status))
}

/// Plays the `script` of `--after`, which stops early at a win. Returns the world at its end, and
/// the part of the script that was played.
fn play_prefix(start: &World, script: &Script, file: &Path) -> Result<(World, Script)> {
    let (mut world, mut played, mut last_death) = (start.clone(), Script::default(), None);
    for buttons in script.buttons() {
        if world.status() == Status::Won {
            break;
        }
        let deaths = world.deaths();
        world.step(buttons);
        played.push(1, buttons);
        last_death = (world.deaths() > deaths).then_some(world.tick()).or(last_death);
    }
    if let Some(tick) = last_death {
        let dies = format!("with --after, the player dies on tick {tick}");
        if world.status() == Status::Dead {
            let why = format!("{dies}: end the script before that, or after they come back");
            return Err(Error::refused(file, why));
        }
        print_message(format!("{}: note: {dies}, and comes back", files::display_path(file)));
    }
    Ok((world, played))
}

impl SolverOptions {
    /// Starts the time limit for the searches from `start`, which the input `prefix` led to.
    pub fn begin<'a>(&self, start: &'a World, prefix: &'a Script) -> BlockingAnalysis<'a> {
        let target = if self.coins { Target::AllCoins } else { Target::Goal };
        let (time_limit, began) = (self.timeout.as_secs_f64(), monotonic_time());
        BlockingAnalysis { start, prefix, target, time_limit, began, show_progress }
    }

    /// With `--fair`, replaces the route in a finishable `verdict` with the easiest one found.
    pub fn find_easiest_route(
        &self,
        analysis: &BlockingAnalysis,
        verdict: &mut Verdict,
    ) -> Option<EasiestRoute> {
        let Verdict::Finishable(route) = verdict else { return None };
        let share_of_time = if self.traps { 0.5 } else { 1.0 };
        self.fair.then(|| analysis.find_easiest_route(route, share_of_time))
    }
}
