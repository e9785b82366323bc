//! The trap finder's queries to the solver: which to make, in which order, and what the answers
//! mean.
//!
//! A *vertex* of the graph is a place at which the player can stay, and vertex 0 is the start. A
//! *local search* plays on from one vertex to find the next ones. *Work* is counted in units that
//! cost about one tick each. A vertex is *safe* if it is known to lead to a win. One that is not
//! has a *cause* if a safe vertex leads straight to it: the mistake that takes the player there.

use super::graph::{PlaceGraph, VertexId};
use super::place::{Cause, Place, come_to_rest};
use super::route_marker::RouteMarker;
use super::survival::{SURVIVAL_TICKS, SurvivalSearch};
use super::{MAX_WORK, Task, Trap, TrapFinder, Warning};
use crate::collide::Cell;
use crate::sim::{Buttons, Status, World};
use crate::solve::{Problem, Stepper, Target, Verdict};

/// The most work for any query but the first. It is more in a level whose first route took long.
const QUERY_WORK: u64 = 1_000_000;
/// Coins and checkpoints are asked about when the local searches end, or have had this much work.
const WORK_BEFORE_ITEMS: u64 = 6_000_000;

/// Whether the goal can be reached...
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Query {
    /// ...from this vertex.
    Vertex(VertexId),
    /// ...after coming back at this checkpoint.
    Checkpoint(Cell),
    /// ...with this coin.
    Coin(Cell),
}

impl TrapFinder {
    /// The most useful query that has not been made. `leads_to_unsearched` marks the vertices that
    /// lead to an unsearched one. Those may yet prove safe, so they are asked about last, and only
    /// while queries have had less than a quarter as much work as local searches.
    pub(super) fn next_query(&self, leads_to_unsearched: &[bool]) -> Option<Query> {
        let graph = &self.graph;
        let vertices = |open: bool| {
            let is_listed = |id: VertexId, cause| {
                self.traps.iter().any(|trap| trap.is_same_as(cause, &graph.vertices[id].cells))
            };
            let is_new = move |&id: &VertexId| {
                leads_to_unsearched[id] == open
                    && graph.cause(id).is_some_and(|cause| !is_listed(id, cause))
            };
            (0..graph.vertices.len()).filter(is_new).map(Query::Vertex)
        };
        let checkpoints = graph.checkpoints.keys().map(|&cell| Query::Checkpoint(cell));
        let coins = self.problem.coins.iter().filter(|coin| !graph.safe_coins.contains(coin));
        let are_items_due = graph.is_searched() || self.local_work > WORK_BEFORE_ITEMS;
        let items = checkpoints.chain(coins.map(|&cell| Query::Coin(cell)));
        let query_work = self.stepper.budget.spent() - self.route_work - self.local_work;
        let has_time = 4 * query_work + 2 * QUERY_WORK < self.local_work;
        (vertices(false).chain(items.take_while(|_| are_items_due)))
            .chain(vertices(true).take_while(|_| has_time))
            .find(|query| !self.asked.contains(query))
    }

    /// Begins `query`, unless the local searches should first look harder for its answer.
    pub(super) fn start_query(&mut self, query: Query, leads_to_unsearched: &[bool]) -> Task {
        if let Query::Vertex(vertex @ 1..) = query
            && !leads_to_unsearched[vertex]
            && self.graph.redo_quick_searches(vertex)
        {
            return Task::Choosing;
        }
        self.asked.insert(query);
        let (world, target) = match query {
            Query::Vertex(vertex) => (self.graph.vertices[vertex].world.clone(), Target::Goal),
            Query::Checkpoint(cell) => {
                let world = respawned(&self.graph.checkpoints[&cell], cell);
                let rest = come_to_rest(&world, &mut self.stepper);
                let vertex = rest.and_then(|(_, place, _)| self.graph.find(place));
                if vertex.is_some_and(|vertex| self.graph.vertices[vertex].is_safe) {
                    return Task::Choosing;
                }
                (world, Target::Goal)
            }
            Query::Coin(cell) => {
                // With every other coin already taken, "all coins" means this one.
                let mut world = self.problem.start.clone();
                let mut others = self.problem.coins.clone();
                others.retain(|&coin| coin != cell);
                others.sort_unstable();
                self.stepper.budget.spend(others.len());
                others.into_iter().for_each(|coin| _ = world.coins.insert(coin));
                (world, Target::AllCoins)
            }
        };
        self.solver.target = target;
        self.solver.restart(world);
        let work = match query {
            Query::Vertex(0) => MAX_WORK,
            Query::Vertex(_) => {
                // The route need only get back to a safe place.
                let safe = self.graph.safe_places();
                let is_safe =
                    move |world: &World| Place::of(world).is_some_and(|at| safe.contains(&at));
                self.solver.problem.is_safe = Some(Box::new(is_safe));
                QUERY_WORK.max(self.route_work / 2)
            }
            Query::Checkpoint(_) | Query::Coin(_) => QUERY_WORK + 3 * self.route_work,
        };
        Task::Querying(query, self.stepper.budget.spent() + work)
    }

    /// Gives the solver a turn, and acts on its answer if it has one.
    pub(super) fn advance_query(&mut self, query: Query, deadline: u64, work: u64) {
        let work = work.min(2000);
        self.solver.advance(work as u32);
        self.stepper.budget.spend(work as usize);
        // Any route will do, so there is no need to wait for a simple one.
        let verdict = self.solver.verdict().cloned();
        let (is_settled, is_out_of_memory) = (verdict.is_some(), false);
        let verdict = verdict.unwrap_or_else(|| self.solver.verdict_so_far(is_out_of_memory));
        if query == Query::Vertex(0) {
            self.route_work = self.stepper.budget.spent();
        }
        let is_proved = matches!(verdict, Verdict::Impossible(_));
        let mark = |vertex, route| {
            Task::MarkingRoute(Box::new(RouteMarker::new(vertex, route, &self.graph)))
        };
        self.task = match (query, &verdict) {
            (_, Verdict::Unknown(_)) if !is_settled && self.stepper.budget.spent() < deadline => {
                return;
            }
            (Query::Vertex(vertex), Verdict::Finishable(route)) => mark(vertex, route),
            (Query::Coin(_), Verdict::Finishable(route)) => mark(0, route),
            (Query::Checkpoint(_), Verdict::Finishable(_)) => Task::Choosing,
            (Query::Vertex(0), _) => Task::Idle,
            (Query::Vertex(vertex), _) => self.check_trap(vertex, is_proved),
            (Query::Coin(cell), _) => {
                self.lost_coins.push(Warning { cell, is_proved });
                Task::Choosing
            }
            (Query::Checkpoint(cell), _) => {
                self.bad_checkpoints.push(Warning { cell, is_proved });
                Task::Choosing
            }
        };
    }

    fn check_trap(&mut self, vertex: VertexId, is_proved: bool) -> Task {
        if is_proved {
            self.graph.mark_lost(vertex);
        }
        let buttons = self.graph.way_to(vertex).buttons().collect::<Vec<_>>().into_iter();
        let world = self.problem.start.clone();
        Task::CheckingTrap(Box::new(TrapCheck {
            vertex,
            is_proved,
            world,
            buttons,
            survival: None,
        }))
    }
}

/// Confirms a trap: plays the way in from the start, and then searches for a way to stay alive
/// there.
pub struct TrapCheck {
    pub vertex: VertexId,
    is_proved: bool,
    world: World,
    buttons: std::vec::IntoIter<Buttons>,
    survival: Option<SurvivalSearch>,
}

impl TrapCheck {
    /// `None` until it is done. Then it holds the trap, unless the player turns out to die or win.
    pub fn advance(
        &mut self,
        graph: &PlaceGraph,
        problem: &Problem,
        stepper: &mut Stepper,
    ) -> Option<Option<Trap>> {
        for buttons in &mut self.buttons {
            stepper.step(&mut self.world, buttons);
            if self.world.status() != Status::Playing {
                return Some(None);
            }
            if !stepper.budget.has_work_left() {
                return None;
            }
        }
        // A cycle is a loop of moves with no rest, as in a pit of springs. It was shown to be
        // survivable when it was added.
        let is_cycle = graph.vertices[self.vertex].place.floor.is_cycle();
        if !is_cycle {
            let survival = self.survival.get_or_insert_with(|| {
                let mut survival = SurvivalSearch::new(stepper);
                survival.begin(self.world.clone(), SURVIVAL_TICKS);
                survival
            });
            if survival.advance(problem, stepper)?.is_none() {
                return Some(None);
            }
        }
        let cell = Cell::at(graph.vertices[self.vertex].world.player().body.centre());
        let (input, cause) =
            (graph.way_to(self.vertex), graph.cause(self.vertex).unwrap_or(Cause::Ground));
        Some(Some(Trap { cell, input, is_proved: self.is_proved, ground: vec![], cause, is_cycle }))
    }
}

/// The world after a death, or with the player at `checkpoint` if the game would not put them
/// there.
fn respawned(reached: &World, checkpoint: Cell) -> World {
    let mut world = reached.clone();
    world.step(Buttons::GIVE_UP);
    while world.status() == Status::Dead {
        world.step(Buttons::NONE);
    }
    if world.checkpoint().is_some() {
        return world;
    }
    world.restarted_at(world.level().hitbox_at(checkpoint).pos).unwrap_or(world)
}
