//! Finds *traps* (soft locks): states in which the player can stay alive, but can no longer finish
//! without dying. It also finds coins that no winning run takes, and checkpoints that lead to no
//! win.
//!
//! [`TrapFinder`] searches a whole level, for the editor and the commands:
//!
//! 1. States are abstracted to *places* (`place`). A place is a stretch of floor, together with all
//!    that play can change for good: the level's memory (keys, doors, channels, pickups and bricks),
//!    the crates' cells and the enemies that are left. Places are the vertices of a graph (`graph`).
//! 2. From each vertex, a short search of the real game finds the places that come next
//!    (`local_search`, which keeps its moves in `moves`). A coarse search rounds positions to a
//!    cell. A later, fine one rounds to half a cell, waits for entities, and leaves the player
//!    idle. Layouts of crates multiply, so most of them get only a quick search, which repeats the
//!    moves that led somewhere in other layouts.
//! 3. A cycle of moves that leads to no place and no win is played on (`cycles`, `survival`). If
//!    the player survives, as in a pit of springs, the cycle is a place too.
//! 4. A vertex is *safe* if a win is known from it. That spreads backwards along the edges, from
//!    the goal and from each route that the solver finds (`route_marker`).
//! 5. The graph only suggests. The [`Solver`] is asked about each edge from a safe vertex to one
//!    that seems not to be (`query`). A route that it finds to a safe place joins the graph.
//!    Otherwise the vertex is a trap: *proved* if the solver says `impossible`, and *suspected* if
//!    it does not know.
//!
//! It can miss a trap that takes exact timing to enter, depends on where a platform or a hazard is,
//! takes over a minute of waiting, or takes a move that only one layout of crates allows.
//! `tests/solve/trap_oracle.rs` compares it with the whole state graph of small random rooms.
//!
//! [`StuckDetector`] is the cheap counterpart for use during play. It only tries to prove that the
//! goal is out of reach from where the player is.
//!
//! *Work* stands in for time: a unit costs about as much as one tick (see the parent module).

mod cycles;
mod graph;
mod local_search;
mod moves;
mod place;
mod query;
mod report;
mod route_marker;
mod stuck_detector;
mod survival;

pub use report::{Coverage, Trap, Warning};
pub use stuck_detector::StuckDetector;

use std::collections::BTreeSet;

use super::{Problem, Solver, Stepper};
use crate::collide::Cell;
use crate::sim::World;
use cycles::CycleCheck;
use graph::{PlaceGraph, VertexId};
use local_search::LocalSearch;
use place::Cause;
use query::{Query, TrapCheck};
use route_marker::RouteMarker;

/// The most work for finding the first route, and again for all that follows it.
const MAX_WORK: u64 = 40_000_000;
/// The work that local searches do between checks for a query to make.
const WORK_BETWEEN_QUERIES: u64 = 500_000;
/// A level with more entities is not searched: a local search plays a few seconds of the game
/// without a pause, which must fit in a frame.
const MAX_ENTITIES: usize = 256;
/// The memory limit of the solver that answers the queries.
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
    graph: PlaceGraph,
    task: Task,
    /// The queries that have been made. The first is whether the start can win.
    asked: BTreeSet<Query>,
    /// The work that finding the first route took.
    route_work: u64,
    /// The work that local searches have had.
    local_work: u64,
    /// `local_work` as it was at the last check for a query to make.
    local_work_at_check: u64,
    /// Vertices from which the solver found no route. The local searches may yet find one.
    suspects: Vec<(VertexId, Trap)>,
    traps: Vec<Trap>,
    lost_coins: Vec<Warning>,
    bad_checkpoints: Vec<Warning>,
    /// Whether every vertex that was found has been searched, and every query made.
    is_complete: bool,
}

/// What the finder is in the middle of.
enum Task {
    /// Reading the level's tiles, to find its goals, coins, keys and so on.
    Scanning,
    /// Between tasks: `choose` picks the next.
    Choosing,
    Searching(Box<LocalSearch>),
    CheckingCycles(Box<CycleCheck>),
    /// The number is the value of `Budget::spent` at which to give up.
    Querying(Query, u64),
    MarkingRoute(Box<RouteMarker>),
    CheckingTrap(Box<TrapCheck>),
    Idle,
}

impl TrapFinder {
    /// A search for the traps that `start` leads to. It does no work yet.
    pub fn new(start: World) -> TrapFinder {
        TrapFinder {
            stepper: Stepper::new(&start),
            solver: Solver::new(start.clone()).with_memory(MEMORY),
            graph: PlaceGraph::new(&start),
            task: if start.entities().len() > MAX_ENTITIES { Task::Idle } else { Task::Scanning },
            problem: Problem::new(start),
            asked: BTreeSet::new(),
            route_work: 0,
            local_work: 0,
            local_work_at_check: 0,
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

    /// Does about `work` units of work.
    pub fn advance(&mut self, work: u32) {
        let end = self.stepper.budget.spent() + u64::from(work);
        while let Some(left @ 1..) = end.checked_sub(self.stepper.budget.spent()) {
            self.stepper.budget.start_slice(left);
            let TrapFinder { problem, stepper, graph, .. } = self;
            let before = stepper.budget.spent();
            let is_done = match &mut self.task {
                Task::Idle => return,
                Task::Scanning => problem.scan(&stepper.budget),
                Task::Choosing => true,
                Task::MarkingRoute(marker) => marker.advance(graph, stepper),
                Task::Searching(search) => {
                    if let Some(check) = search.advance(graph, problem, stepper) {
                        self.task = Task::CheckingCycles(Box::new(check));
                    }
                    self.local_work += stepper.budget.spent() - before;
                    false
                }
                Task::CheckingCycles(check) => {
                    let is_done = check.advance(graph, problem, stepper);
                    self.local_work += stepper.budget.spent() - before;
                    is_done
                }
                &mut Task::Querying(query, deadline) => {
                    self.advance_query(query, deadline, left);
                    false
                }
                Task::CheckingTrap(check) => {
                    let trap = check.advance(graph, problem, stepper);
                    self.suspects.extend(trap.clone().flatten().map(|trap| (check.vertex, trap)));
                    trap.is_some()
                }
            };
            if is_done {
                self.task = self.choose();
            }
        }
    }

    /// The next task: a query if one is due, or else the next local search.
    fn choose(&mut self) -> Task {
        if self.asked.is_empty() {
            return self.start_query(Query::Vertex(0), &[]);
        }
        let is_late = self.stepper.budget.spent() > self.route_work + MAX_WORK;
        let was_searching = matches!(self.task, Task::CheckingCycles(_) | Task::MarkingRoute(_));
        let is_due =
            !was_searching || self.local_work - self.local_work_at_check >= WORK_BETWEEN_QUERIES;
        if is_due || is_late || self.graph.is_searched() {
            self.local_work_at_check = self.local_work;
            self.stepper.budget.spend(self.graph.vertices.len());
            let leads_to_unsearched = self.graph.leads_to_unsearched();
            self.list_traps(&leads_to_unsearched);
            match self.next_query(&leads_to_unsearched) {
                _ if is_late => return Task::Idle,
                Some(query) => return self.start_query(query, &leads_to_unsearched),
                None if self.graph.is_searched() => {
                    self.is_complete = !self.graph.is_full;
                    return Task::Idle;
                }
                None => {}
            }
        }
        self.graph.next_search().map_or(Task::Choosing, |(vertex, detail)| {
            Task::Searching(Box::new(LocalSearch::new(vertex, detail, &self.graph, &self.stepper)))
        })
    }

    /// Lists each distinct trap once, with a proof if it has one. A suspected trap is listed only
    /// once every vertex that it leads to has been searched without finding a win.
    fn list_traps(&mut self, leads_to_unsearched: &[bool]) {
        let graph = &self.graph;
        self.lost_coins.retain(|coin| !graph.safe_coins.contains(&coin.cell));
        self.suspects.retain(|(vertex, _)| !graph.vertices[*vertex].is_safe);
        self.suspects.sort_by_key(|(_, trap)| !trap.is_proved);
        self.traps.clear();
        for (vertex, trap) in &self.suspects {
            if !trap.is_proved && leads_to_unsearched[*vertex] {
                continue;
            }
            let cause = graph.cause(*vertex).unwrap_or(trap.cause);
            // A trap's ground is the floors that it covers. One that is caused by a change, such as
            // a door's opening, is known by that cause, and gets only the cell where it was found.
            let mut ground =
                if cause.is_told_apart_by_floor() { graph.trap_cells(*vertex) } else { [].into() };
            ground.insert(trap.cell);
            self.stepper.budget.spend(ground.len());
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
        self.graph.safe_cells.contains(&cell)
    }

    /// What has been searched so far.
    pub fn coverage(&self) -> Coverage {
        // Neither the start nor a cycle is a place to stand.
        let floors =
            self.graph.vertices[1..].iter().filter(|vertex| !vertex.place.floor.is_cycle());
        let places = floors.filter(|vertex| vertex.is_searched).count();
        match self.graph.vertices[0].is_safe {
            _ if self.problem.start.entities().len() > MAX_ENTITIES => Coverage::Crowded,
            false if self.is_idle() => Coverage::NoRoute,
            _ if self.is_complete => Coverage::Complete(places),
            _ => Coverage::Partial(places),
        }
    }
}

impl Trap {
    fn is_same_as(&self, cause: Cause, ground: &BTreeSet<Cell>) -> bool {
        let shares_ground = || self.ground.iter().any(|cell| ground.contains(cell));
        if cause.is_told_apart_by_floor() {
            self.cause.is_told_apart_by_floor() && shares_ground()
        } else {
            self.cause == cause
        }
    }
}
