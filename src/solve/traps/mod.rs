//! Where a player can get stuck. docs/traps.md has the method.
//!
//! Surveys draw a map of the places at which the player can stay, and "can still win" spreads
//! backwards over it. The map only suggests: the [`Solver`] is asked about each step from a place
//! that can win to one that seems not to.

mod lookout;
mod loops;
mod map;
mod moves;
mod place;
mod question;
mod report;
mod survey;
mod survival;
mod tour;

pub use lookout::Lookout;
pub use report::{Coverage, Trap, Warning};

use std::collections::BTreeSet;

use super::{Problem, Solver, Stepper};
use crate::collide::Cell;
use crate::sim::World;
use loops::LoopCheck;
use map::{Map, StopId};
use place::Cause;
use question::{Question, Replay};
use survey::Survey;
use tour::Tour;

/// The most work for the first route, and for all that follows it.
const MOST_WORK: u64 = 40_000_000;
/// The work that surveys do between looks for a question.
const SURVEY_WORK: u64 = 500_000;
/// A survey plays a few seconds without a pause, which must fit in a frame.
const MOST_ENTITIES: usize = 256;
/// The budget of the solver that is asked.
const MEMORY: usize = 256 << 20;

/// A search for traps, run a slice at a time.
///
/// ```
/// use snap8::solve::TrapFinder;
/// use snap8::{level::Level, sim::World};
///
/// let pit = format!("P...G\n{}#####", "##.##\n".repeat(5));
/// let mut finder = TrapFinder::new(World::new(Level::parse(&pit)?));
/// while !finder.is_idle() {
///     finder.advance(10_000);
/// }
/// assert_eq!(finder.traps()[0].ground, [snap8::collide::Cell::new(2, 5)]);
/// # Ok::<(), snap8::level::TextError>(())
/// ```
pub struct TrapFinder {
    problem: Problem,
    stepper: Stepper,
    solver: Solver,
    map: Map,
    task: Task,
    asked: BTreeSet<Question>,
    /// The work that finding the first route took.
    route_work: u64,
    /// The work that surveys have had, and how much of it was done at the last look for a question.
    surveyed: (u64, u64),
    /// Stops from which the solver found no route. The map may yet find one.
    suspects: Vec<(StopId, Trap)>,
    traps: Vec<Trap>,
    lost_coins: Vec<Warning>,
    bad_checkpoints: Vec<Warning>,
    is_complete: bool,
}

enum Task {
    Scanning,
    Choosing,
    Surveying(Box<Survey>),
    CheckingLoops(Box<LoopCheck>),
    /// The number is the fuel burnt at which to give up.
    Asking(Question, u64),
    Touring(Box<Tour>),
    Replaying(Box<Replay>),
    Idle,
}

impl TrapFinder {
    /// A search for the traps that `start` leads to. It does no work yet.
    pub fn new(start: World) -> TrapFinder {
        TrapFinder {
            stepper: Stepper::new(&start),
            solver: Solver::new(start.clone()).with_memory(MEMORY),
            map: Map::new(&start),
            task: if start.entities().len() > MOST_ENTITIES { Task::Idle } else { Task::Scanning },
            problem: Problem::new(start),
            asked: BTreeSet::new(),
            route_work: 0,
            surveyed: (0, 0),
            suspects: Vec::new(),
            traps: Vec::new(),
            lost_coins: Vec::new(),
            bad_checkpoints: Vec::new(),
            is_complete: false,
        }
    }

    /// Begins again from `start`. Like [`Solver::restart`], it leaves most freeing to later slices.
    pub fn restart(&mut self, start: World) {
        self.solver = std::mem::replace(self, TrapFinder::new(start)).solver;
    }

    /// Does about as much as `work` ticks of a bare level.
    pub fn advance(&mut self, work: u32) {
        let end = self.stepper.fuel.burnt + u64::from(work);
        while let Some(left @ 1..) = end.checked_sub(self.stepper.fuel.burnt) {
            self.stepper.fuel.allow(left);
            let TrapFinder { problem, stepper, map, .. } = self;
            let before = stepper.fuel.burnt;
            let is_done = match &mut self.task {
                Task::Idle => return,
                Task::Scanning => problem.scan(&mut stepper.fuel),
                Task::Choosing => true,
                Task::Touring(tour) => tour.advance(map, stepper),
                Task::Surveying(survey) => {
                    if let Some(check) = survey.advance(map, problem, stepper) {
                        self.task = Task::CheckingLoops(Box::new(check));
                    }
                    self.surveyed.0 += stepper.fuel.burnt - before;
                    false
                }
                Task::CheckingLoops(check) => {
                    let is_done = check.advance(map, problem, stepper);
                    self.surveyed.0 += stepper.fuel.burnt - before;
                    is_done
                }
                &mut Task::Asking(question, deadline) => {
                    self.listen(question, deadline, left);
                    false
                }
                Task::Replaying(replay) => {
                    let trap = replay.advance(map, problem, stepper);
                    self.suspects.extend(trap.clone().flatten().map(|trap| (replay.stop, trap)));
                    trap.is_some()
                }
            };
            if is_done {
                self.task = self.choose();
            }
        }
    }

    fn choose(&mut self) -> Task {
        if self.asked.is_empty() {
            return self.ask(Question::Stop(0));
        }
        let is_late = self.stepper.fuel.burnt > self.route_work + MOST_WORK;
        let was_surveying = matches!(self.task, Task::CheckingLoops(_) | Task::Touring(_));
        let is_due = !was_surveying || self.surveyed.0 - self.surveyed.1 >= SURVEY_WORK;
        if is_due || is_late || self.map.is_surveyed() {
            self.surveyed.1 = self.surveyed.0;
            self.stepper.fuel.burn(self.map.stops.len());
            let is_open = self.map.open_ends();
            self.list_traps(&is_open);
            match self.next_question(&is_open) {
                _ if is_late => return Task::Idle,
                Some(question) => return self.ask(question),
                None if self.map.is_surveyed() => {
                    self.is_complete = !self.map.is_full;
                    return Task::Idle;
                }
                None => {}
            }
        }
        self.map.next_survey().map_or(Task::Choosing, |(stop, is_fine)| {
            Task::Surveying(Box::new(Survey::new(stop, is_fine, &self.map, &self.stepper)))
        })
    }

    /// Lists each distinct trap once, with a proof if it has one. A suspect counts only once all
    /// that it leads to has been surveyed in vain.
    fn list_traps(&mut self, is_open: &[bool]) {
        let map = &self.map;
        self.lost_coins.retain(|coin| !map.safe_coins.contains(&coin.cell));
        self.suspects.retain(|(stop, _)| !map.stops[*stop].is_safe);
        self.suspects.sort_by_key(|(_, trap)| !trap.is_proved);
        self.traps.clear();
        for (stop, trap) in &self.suspects {
            if !trap.is_proved && is_open[*stop] {
                continue;
            }
            let cause = map.cause(*stop).unwrap_or(trap.cause);
            let mut ground = if cause.has_ground() { map.ground(*stop) } else { [].into() };
            ground.insert(trap.cell);
            self.stepper.fuel.burn(ground.len());
            match self.traps.iter_mut().find(|listed| listed.is_same_as(cause, &ground)) {
                Some(listed) => {
                    ground.extend(&listed.ground);
                    listed.ground = ground.into_iter().collect();
                }
                None => {
                    let ground = ground.into_iter().collect();
                    self.traps.push(Trap { ground, cause, ..trap.clone() });
                }
            }
        }
    }

    /// Whether [`TrapFinder::advance`] has nothing left to do.
    pub fn is_idle(&self) -> bool {
        matches!(self.task, Task::Idle)
    }

    /// The distinct traps found so far, the proved ones first. A suspected one may yet be cleared.
    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    /// The coins for which no winning run was found.
    pub fn lost_coins(&self) -> &[Warning] {
        &self.lost_coins
    }

    /// The checkpoints from which no way to the goal was found, after a death.
    pub fn bad_checkpoints(&self) -> &[Warning] {
        &self.bad_checkpoints
    }

    /// Whether a way to win was found from standing in `cell`, with the right keys and crates.
    pub fn is_safe(&self, cell: Cell) -> bool {
        self.map.safe_cells.contains(&cell)
    }

    /// What has been searched so far.
    pub fn coverage(&self) -> Coverage {
        // Neither the start nor a loop is a place to stand.
        let floors = self.map.stops[1..].iter().filter(|stop| !stop.place.floor.is_loop());
        let places = floors.filter(|stop| stop.is_surveyed).count();
        match self.map.stops[0].is_safe {
            _ if self.problem.start.entities().len() > MOST_ENTITIES => Coverage::Crowded,
            false if self.is_idle() => Coverage::NoRoute,
            _ if self.is_complete => Coverage::Complete(places),
            _ => Coverage::Partial(places),
        }
    }
}

impl Trap {
    fn is_same_as(&self, cause: Cause, ground: &BTreeSet<Cell>) -> bool {
        let shares_ground = || self.ground.iter().any(|cell| ground.contains(cell));
        if cause.has_ground() {
            self.cause.has_ground() && shares_ground()
        } else {
            self.cause == cause
        }
    }
}
