//! `snap8 solve`: runs the searches that the options ask for, and prints the results as `text` or
//! as `json`. `snap8 check --solve` takes the same options, so their methods here serve both.

mod json;
mod text;

use std::path::Path;
use std::process::ExitCode;

use snap8::sim::{Script, Status, World};
use snap8::solve::{Target, Verdict};

use super::args::{SolveArgs, SolverOptions};
use super::console::{print, show_progress};
use super::scripts::{read_script, save_replay};
use crate::analysis::{BlockingAnalysis, EasiestRoute, TrapList, monotonic_time, wording};
use crate::platform::{Error, Result, files, print_message};

const EXIT_IMPOSSIBLE: u8 = 3;
const EXIT_UNKNOWN: u8 = 4;

pub fn solve(args: SolveArgs) -> Result<ExitCode> {
    if let Some(output) = &args.output {
        // Only a route that wins is saved, so it may replace any replay.
        args.overwrite.check_replay(output)?;
    }
    let after = args.after.as_deref().map(|script| read_script("--after", script)).transpose()?;
    let level_start = World::new(args.import.source(args.file.clone()).level()?);
    let (start, prefix) = play_prefix(&level_start, &after.unwrap_or_default(), &args.file)?;

    let analysis = args.solver.begin(&start, &prefix);
    let (mut verdict, mut solver) = analysis.solve();
    let easiest = args.solver.find_easiest_route(&analysis, &mut verdict);
    // With `--coins` the goal may be in reach even if some coin is not.
    let may_reach_goal = args.solver.coins || matches!(verdict, Verdict::Finishable(_));
    let traps = args.solver.traps.then(|| match may_reach_goal {
        true => analysis.find_traps(),
        false => TrapList::without_route(),
    });

    let printed = print(|out| {
        if args.json {
            return writeln!(
                out,
                "{}",
                json::to_string(&verdict, easiest.as_ref(), traps.as_ref())
            );
        }
        if let Verdict::Finishable(route) = &verdict {
            text::write_route(out, &start, &verdict, route, easiest.as_ref())?;
        } else {
            // A proof can come early, so look for more cells in reach before drawing them.
            analysis.explore(&mut solver);
            text::write_reach(out, start.level(), &verdict, &solver)?;
        }
        traps.iter().try_for_each(|traps| writeln!(out, "{}", wording::traps::listing(traps)))
    });
    // The process is about to end, which frees a full search faster than dropping it would.
    std::mem::forget(solver);
    let status = match verdict {
        Verdict::Impossible(_) => EXIT_IMPOSSIBLE.into(),
        Verdict::Unknown(_) => EXIT_UNKNOWN.into(),
        Verdict::Finishable(route) => {
            save_replay(args.output, &level_start, prefix.buttons().chain(route.buttons()))?;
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
