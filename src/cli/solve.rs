//! `snap8 solve` and `snap8 check --solve`: the solver against a clock, and its answer in words.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Args;
use snap8::collide::Cell;
use snap8::level::{Level, Tile};
use snap8::sim::{Script, Status, World};
use snap8::solve::{Progress, Solver, Target, Verdict};

use super::args::Reading;
use super::commands::{print, read_script, save_replay};
use super::fair::{Fairness, TIGHTEST};
use super::overwrite::Overwrite;
use super::traps::Findings;
use crate::analysis::wording::summary;
use crate::platform::{Error, Result, files, print_message};

const IMPOSSIBLE: u8 = 3;
const UNKNOWN: u8 = 4;

/// The work between looks at the clock: a few milliseconds.
pub const SLICE: u32 = 20_000;
/// The time before progress is first shown, and between updates.
pub const PROGRESS_EVERY: Duration = Duration::from_millis(250);

/// The most time that is spent on the picture of where the player can get to.
const EXPLORING: Duration = Duration::from_millis(400);

/// Marks air that the route goes through, or that the player was found to reach. No tile has it.
const TRAIL: char = '@';

#[derive(Debug, Args)]
pub struct Solve {
    /// A level
    pub file: PathBuf,
    /// Print one JSON object, not the level with the route drawn on it
    #[arg(long)]
    pub json: bool,
    /// Play this input script first, or the one in this file, and solve from where it ends
    #[arg(long, value_name = "SCRIPT")]
    pub after: Option<String>,
    /// Save the route to this file as a replay
    #[arg(short, long, value_name = "REPLAY")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: Overwrite,
    #[command(flatten)]
    pub solving: Solving,
    #[command(flatten)]
    pub reading: Reading,
}

/// What to search for, and for how long.
#[derive(Debug, Default, Args)]
#[group(id = "solving")]
pub struct Solving {
    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// Count only a route that takes every coin
    #[arg(long)]
    pub coins: bool,
    /// Look for places where the player can get stuck
    #[arg(long)]
    pub traps: bool,
    /// Look for the route that asks least of a player's timing, and say how tight it is
    #[arg(long)]
    pub fair: bool,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

impl Solving {
    pub fn run(&self, start: &World) -> (Verdict, Solver) {
        let began = Instant::now();
        let mut solver = Solver::new(start.clone()).with_target(self.target());
        let mut next_report = PROGRESS_EVERY;
        while solver.advance(SLICE).is_none() && began.elapsed() < self.timeout {
            if began.elapsed() >= next_report {
                next_report += PROGRESS_EVERY;
                let Progress { states, cells_reached, .. } = solver.progress();
                let seconds = began.elapsed().as_secs_f32();
                show_progress(&format!("{seconds:.1} s: {states} states, {cells_reached} cells"));
            }
        }
        if next_report > PROGRESS_EVERY {
            show_progress("");
        }
        (solver.give_up(), solver)
    }

    fn target(&self) -> Target {
        if self.coins { Target::AllCoins } else { Target::Goal }
    }

    fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.timeout)
    }

    /// What `--fair` finds from `world`, which `before` led to. Its route goes into `verdict`.
    fn ease(
        &self,
        world: &World,
        before: &Script,
        verdict: &mut Verdict,
        deadline: Option<Instant>,
    ) -> Option<Fairness> {
        let Verdict::Finishable(route) = verdict else { return None };
        // Half of the time that is left is kept for the traps.
        let halfway = |end: Instant| end - end.saturating_duration_since(Instant::now()) / 2;
        let deadline = if self.traps { deadline.map(halfway) } else { deadline };
        self.fair.then(|| Fairness::search(world, before, route, self.target(), deadline))
    }

    /// What `--traps` finds from `world`, which `before` led to.
    fn find_traps(
        &self,
        world: &World,
        before: &Script,
        verdict: &Verdict,
        deadline: Option<Instant>,
    ) -> Option<Findings> {
        // Traps are about the goal alone, which may be in reach when some coin is not.
        let may_win = self.coins || matches!(verdict, Verdict::Finishable(_));
        self.traps.then(|| match may_win {
            true => Findings::search(world, before, deadline),
            false => Findings::without_route(),
        })
    }

    /// What `check --solve` says of a level: `Ok` if it passes.
    pub fn check(&self, start: &World) -> Result<String, String> {
        let (deadline, mut verdict) = (self.deadline(), self.run(start).0);
        let fairness = self.ease(start, &Script::default(), &mut verdict, deadline);
        let mut text = summary(&verdict);
        text.extend(fairness.map(|fairness| format!("; {}", fairness.text())));
        if !matches!(verdict, Verdict::Finishable(_)) {
            return Err(text);
        }
        let findings = self.find_traps(start, &Script::default(), &verdict, deadline);
        text.extend(findings.iter().map(|findings| format!("; {}", findings.text())));
        if findings.is_some_and(|findings| findings.has_proved_trap()) {
            Err(text)
        } else {
            Ok(text)
        }
    }
}

/// Writes over the last line, if standard error is a terminal.
pub fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{line:60}\r");
    }
}

pub fn solve(args: Solve) -> Result<ExitCode> {
    if let Some(output) = &args.output {
        // Only a route that wins is saved, so it may replace any replay.
        args.overwrite.check_replay(output)?;
    }
    let script =
        args.after.as_deref().map(read_script).transpose().map_err(|error| match error {
            Error::Text(option, fault) if option == Path::new("--input") => {
                Error::Text("--after".into(), fault)
            }
            error => error,
        })?;
    let first = World::new(args.reading.source(args.file.clone()).level()?);
    let (start, before) = play(&first, &script.unwrap_or_default(), &args.file)?;
    let deadline = args.solving.deadline();
    let (mut verdict, mut solver) = args.solving.run(&start);
    let fairness = args.solving.ease(&start, &before, &mut verdict, deadline);
    let findings = args.solving.find_traps(&start, &before, &verdict, deadline);
    let more: String =
        fairness.iter().map(Fairness::json).chain(findings.iter().map(Findings::json)).collect();
    let printed = print(|out| match &verdict {
        _ if args.json => writeln!(out, "{}", json(&verdict, &more)),
        Verdict::Finishable(route) => {
            let trail = trail(&start, route);
            let tightest = fairness.as_ref().and_then(Fairness::tightest);
            draw(out, start.level(), tightest, |cell| trail.binary_search(&cell).is_ok())?;
            let also = tightest.map(|_| format!(", and {TIGHTEST} its tightest press"));
            let marks = format!("{TRAIL} marks the route{}", also.unwrap_or_default());
            writeln!(out, "{}; {marks}\n{route}", summary(&verdict))?;
            fairness.iter().try_for_each(|fairness| writeln!(out, "{}", fairness.text()))
        }
        _ => {
            explore(&mut solver, deadline);
            draw(out, start.level(), None, |cell| solver.has_reached(cell))?;
            writeln!(out, "{}\n{TRAIL} marks where the search got to", summary(&verdict))?;
            list_missed(out, start.level(), &solver)
        }
    });
    let listed = findings.filter(|_| !args.json).map(|findings| findings.text());
    let printed = printed.and(print(|out| listed.iter().try_for_each(|it| writeln!(out, "{it}"))));
    // The process is about to end, which frees a full search faster than dropping it would.
    std::mem::forget(solver);
    let status = match verdict {
        Verdict::Impossible(_) => IMPOSSIBLE.into(),
        Verdict::Unknown(_) => UNKNOWN.into(),
        Verdict::Finishable(route) => {
            save_replay(args.output, &first, before.buttons().chain(route.buttons()))?;
            ExitCode::SUCCESS
        }
    };
    printed.and(Ok(status))
}

/// The world after `script`, and the part of that which comes before a win.
fn play(start: &World, script: &Script, file: &Path) -> Result<(World, Script)> {
    let (mut world, mut played, mut death) = (start.clone(), Script::default(), None);
    for buttons in script.buttons() {
        if world.status() == Status::Won {
            break;
        }
        let deaths = world.deaths();
        world.step(buttons);
        played.push(1, buttons);
        death = (world.deaths() > deaths).then_some(world.tick()).or(death);
    }
    if let Some(tick) = death {
        let dies = format!("with --after, the player dies on tick {tick}");
        if world.status() == Status::Dead {
            let why = format!("{dies}: end the script before that, or after they come back");
            return Err(Error::refused(file, why));
        }
        print_message(format!("{}: note: {dies}, and comes back", files::shown(file)));
    }
    Ok((world, played))
}

/// A proof can come before the search has been far, which would leave little to draw.
fn explore(solver: &mut Solver, deadline: Option<Instant>) {
    let soon = Instant::now() + EXPLORING;
    while !solver.is_idle() && Instant::now() < deadline.map_or(soon, |end| end.min(soon)) {
        solver.advance(SLICE);
    }
}

fn list_missed(out: &mut dyn Write, level: &Level, solver: &Solver) -> io::Result<()> {
    const MOST_LISTED: usize = 10;
    let mut missed = solver.missed();
    for cell in missed.by_ref().take(MOST_LISTED) {
        writeln!(out, "not reached: the {} at {},{}", level.tile(cell).name(), cell.x, cell.y)?;
    }
    match missed.count() {
        0 => Ok(()),
        more => writeln!(out, "not reached: {more} more"),
    }
}

/// `more` is further fields, each after a comma.
fn json(verdict: &Verdict, more: &str) -> String {
    let reason = |reason: String| format!("\"reason\":{}", serde_json::Value::from(reason));
    let details = match verdict {
        Verdict::Finishable(route) => format!("\"ticks\":{},\"input\":\"{route}\"", route.ticks()),
        Verdict::Impossible(proof) => reason(proof.to_string()),
        Verdict::Unknown(attempt) => reason(attempt.to_string()),
    };
    format!("{{\"verdict\":\"{}\",{details}{more}}}", verdict.name())
}

/// The cells that the middle of the player goes through, sorted.
fn trail(start: &World, route: &Script) -> Vec<Cell> {
    let mut world = start.clone();
    let step = |buttons| {
        world.step(buttons);
        Cell::at(world.player().body.centre())
    };
    let mut cells: Vec<Cell> = route.buttons().map(step).collect();
    cells.sort_unstable();
    cells
}

fn draw(
    out: &mut dyn Write,
    level: &Level,
    tightest: Option<Cell>,
    is_marked: impl Fn(Cell) -> bool,
) -> io::Result<()> {
    let glyph = |cell| match level.tile(cell) {
        _ if tightest.is_some_and(|at| cell == Cell::new(at.x, at.y.max(0))) => TIGHTEST,
        Tile::Air if is_marked(cell) => TRAIL,
        tile => tile.glyph(),
    };
    (0..level.height()).try_for_each(|y| {
        let row: String = (0..level.width()).map(|x| glyph(Cell::new(x, y))).collect();
        writeln!(out, "{row}")
    })
}
