//! The route search: best-first over hops and over held buttons, at several resolutions at once.
//!
//! Each resolution has a queue of the worlds that were new to it. A world comes sooner if the
//! heuristic puts it near the end, and later the more were queued in its cell, so dead ends are
//! left in time. Resolutions share finds: a fine one makes a hard jump, and hops run on.

use super::edge::{Edge, Hold};
use super::heuristic::{Heuristic, SubgoalId};
use super::hop;
use super::queue::Queue;
use super::resolution::{FOOTINGS, RESOLUTIONS, can_wait};
use super::toil::Toil;
use crate::sim::{Buttons, Script, World};
use crate::solve::budget::{Chunked, Id, hash_of, heap_bytes};
use crate::solve::{Garbage, Outcome, Problem, Stepper};

/// While the key stays the same, a hold is repeated up to this many times. Otherwise a slow push
/// or a ride would be merged with its own start.
const MOST_HOLDS: u16 = 4;
/// The same while the player waits, in ticks: time for the slowest thing to move a few pixels.
const LONGEST_WAIT: u16 = 1024;

/// What one cell of distance counts for in a queue.
const CELL_WEIGHT: i32 = 4;

/// The queue of hops, which comes after one for each resolution.
const HOPS: usize = RESOLUTIONS.len();
/// The ticks for which hops keep their lead after getting nearer, or somewhere new.
const PATIENCE: u64 = 6000;
/// Their share of the work after that.
const SPENT_SHARE: u64 = 6;

/// A world that has been gone on from. The first is the start.
struct Node {
    world: World,
    subgoal: SubgoalId,
    toil: Toil,
    edge: Edge,
}

/// An edge that is being played. It can stop after any tick, as one tick can fill a slice.
struct Rollout {
    world: World,
    edge: Edge,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Hop,
    /// A hold that has not been tried.
    Hold,
    /// A hold of this many ticks that was queued, and is played again.
    Queued(u16),
}

#[derive(Default)]
pub struct Search {
    /// Without one, the search explores: it spreads evenly and a win is a dead end.
    heuristic: Option<Heuristic>,
    nodes: Chunked<Node>,
    node_bytes: usize,
    queues: [Queue; HOPS + 1],
    /// The queue whose turn it is.
    turn: usize,
    /// The node that is being expanded, its key at that resolution, and what is left to try.
    expanding: Id,
    key: u64,
    untried: Vec<Buttons>,
    rollout: Option<Rollout>,
    /// The least estimate of any footing, and the ticks played since that was found.
    nearest: Option<i32>,
    since_gain: u64,
    /// The ticks played since a footing in a new region was found.
    since_discovery: u64,
}

impl Search {
    pub fn new(problem: &Problem) -> Search {
        Search { heuristic: Some(Heuristic::new(problem)), ..Search::default() }
    }

    pub fn states(&self) -> u64 {
        self.nodes.len().into()
    }

    pub fn bytes(&self) -> usize {
        let queues: usize = self.queues.iter().map(Queue::bytes).sum();
        let fields = self.heuristic.as_ref().map_or(0, Heuristic::bytes);
        queues + fields + self.nodes.bytes() + self.node_bytes
    }

    pub fn is_done(&self) -> bool {
        let is_busy = self.nodes.len() == 0 || self.rollout.is_some() || !self.untried.is_empty();
        !is_busy && self.queues.iter().all(Queue::is_empty)
    }

    /// Whether hops have lately got nearer to the end. While they do, nothing else gets a turn.
    pub fn is_gaining(&self) -> bool {
        self.nearest.is_some() && self.since_gain < PATIENCE
    }

    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> Option<Script> {
        while stepper.fuel.is_left() {
            if let Some(heuristic) = &mut self.heuristic
                && !heuristic.advance(&problem.start, &mut stepper.fuel)
            {
                break;
            }
            let (before, is_free) = (stepper.fuel.burnt, self.is_gaining());
            let rollout = self.rollout.take().or_else(|| self.next_rollout(problem))?;
            if let Some(last) = self.play(rollout, problem, stepper) {
                return Some(self.route(last));
            }
            if !(is_free && self.turn == HOPS) {
                let work = (stepper.fuel.burnt - before) * FOOTINGS.share;
                self.queues[self.turn].served += work / self.share();
            }
        }
        None
    }

    /// The share of the queue whose turn it is.
    fn share(&self) -> u64 {
        match self.turn {
            HOPS if self.since_discovery < PATIENCE => FOOTINGS.share,
            HOPS => SPENT_SHARE,
            index => RESOLUTIONS[index].share,
        }
    }

    fn next_rollout(&mut self, problem: &Problem) -> Option<Rollout> {
        if self.nodes.len() == 0 {
            let edge = Edge::new(0, Hold::steady(Buttons::NONE));
            let start = self.node(problem.start.clone(), edge, problem);
            self.add(start);
            self.offer(&problem.start, edge, problem);
        }
        let (edge, kind) = match self.untried.pop() {
            Some(buttons) => (Edge::new(self.expanding, Hold::steady(buttons)), Kind::Hold),
            None => self.pop()?,
        };
        Some(Rollout { world: self.nodes[edge.from].world.clone(), edge, kind })
    }

    /// The best edge of the queue that is furthest behind with its share.
    fn pop(&mut self) -> Option<(Edge, Kind)> {
        let waiting = self.queues.iter().enumerate().filter(|(_, queue)| !queue.is_empty());
        let (served, index) = waiting.map(|(index, queue)| (queue.served, index)).min()?;
        // An idle queue must not build up credit.
        self.queues.iter_mut().for_each(|queue| queue.served = queue.served.max(served));
        self.turn = if self.is_gaining() && !self.queues[HOPS].is_empty() { HOPS } else { index };
        let edge = self.queues[self.turn].pop()?;
        Some(match self.turn {
            HOPS => (edge, Kind::Hop),
            _ => (Edge { ticks: 0, ..edge }, Kind::Queued(edge.ticks)),
        })
    }

    /// Gives the edge if it wins.
    fn play(&mut self, mut run: Rollout, problem: &Problem, stepper: &mut Stepper) -> Option<Edge> {
        // For copying the world and hashing it.
        stepper.fuel.burn(1 + run.world.entities().len() / 8);
        while !self.is_over(&mut run, problem) {
            stepper.step(&mut run.world, run.edge.buttons_at(run.edge.ticks));
            run.edge.ticks += 1;
            self.since_gain += 1;
            self.since_discovery += 1;
            match problem.judge(&run.world) {
                Outcome::Finished if self.heuristic.is_some() => return Some(run.edge),
                Outcome::Finished | Outcome::DeadEnd => return None,
                Outcome::Open if stepper.fuel.is_left() => {}
                Outcome::Open => {
                    self.rollout = Some(run);
                    return None;
                }
            }
        }
        match run.kind {
            Kind::Hop => self.land(run.world, run.edge, problem),
            Kind::Hold => self.offer(&run.world, run.edge, problem),
            Kind::Queued(_) => self.expand(run.world, run.edge, problem),
        }
        None
    }

    fn is_over(&self, Rollout { world, edge, kind }: &mut Rollout, problem: &Problem) -> bool {
        let from = &self.nodes[edge.from];
        match *kind {
            Kind::Hop => hop::follow(edge, &from.world, world),
            Kind::Queued(length) => edge.ticks == length,
            Kind::Hold => {
                let resolution = &RESOLUTIONS[self.turn];
                let hold = resolution.hold as u16;
                let is_still = edge.hold.then == Buttons::NONE && can_wait(world.player());
                let is_waiting = resolution.is_timed && is_still;
                let longest = if is_waiting { LONGEST_WAIT } else { MOST_HOLDS * hold };
                (edge.ticks > 0 && edge.ticks % hold == 0)
                    && (edge.ticks >= longest
                        || resolution.key(world, pickups(world, from.subgoal, problem)) != self.key
                        || world.state == from.world.state)
            }
        }
    }

    /// Keeps the end of a hop if it is new, and offers it to the resolutions.
    fn land(&mut self, world: World, edge: Edge, problem: &Problem) {
        let mut node = self.node(world, edge, problem);
        if self.queue_hops(&mut node, problem) {
            let stay = Edge::new(self.nodes.len(), Hold::steady(edge.last_buttons()));
            self.queue_holds(&node.world, node.subgoal, stay, 1, problem);
            self.add(node);
        }
    }

    /// Lists the holds to try from a world whose turn has come.
    fn expand(&mut self, world: World, edge: Edge, problem: &Problem) {
        let mut node = self.node(world, edge, problem);
        let (world, resolution) = (&node.world, &RESOLUTIONS[self.turn]);
        self.key = resolution.key(world, pickups(world, node.subgoal, problem));
        self.untried.extend(resolution.choices(world, edge.hold.then, problem).into_iter().rev());
        self.queue_hops(&mut node, problem);
        self.expanding = self.add(node);
    }

    fn node(&mut self, world: World, edge: Edge, problem: &Problem) -> Node {
        let subgoal = self.subgoal_after(edge, &world, problem);
        let from = (problem.crates > 0 && self.nodes.len() > 0).then(|| &self.nodes[edge.from]);
        let toil = from.map(|from| match edge.ticks {
            0 => from.toil,
            _ => from.toil.after(&from.world, edge.last_buttons(), &world),
        });
        Node { world, subgoal, toil: toil.unwrap_or_default(), edge }
    }

    fn add(&mut self, node: Node) -> Id {
        self.node_bytes += heap_bytes(&node.world);
        self.nodes.push(node)
    }

    fn subgoal_after(&mut self, edge: Edge, world: &World, problem: &Problem) -> SubgoalId {
        let Some(heuristic) = &mut self.heuristic else { return 0 };
        if self.nodes.len() == 0 {
            return heuristic.subgoal_of(world, 0, problem);
        }
        let from = &self.nodes[edge.from];
        if pickups(world, 0, problem) == pickups(&from.world, 0, problem) {
            return from.subgoal;
        }
        heuristic.subgoal_of(world, from.subgoal, problem)
    }

    /// Queues the hops from `node`, which is about to be added. Says whether it is a new footing.
    fn queue_hops(&mut self, node: &mut Node, problem: &Problem) -> bool {
        let (Node { world, subgoal, toil, .. }, queue) = (node, &mut self.queues[HOPS]);
        let pickups = pickups(world, *subgoal, problem);
        if !hop::has_footing(world) || !queue.seen.insert(hop::key(world, pickups)) {
            return false;
        }
        let (distance, ahead) = self.heuristic.as_ref().map_or((0, Buttons::NONE), |heuristic| {
            (heuristic.estimate(*subgoal, world), heuristic.way_ahead(*subgoal, world))
        });
        if self.nearest.is_none_or(|nearest| distance < nearest) {
            (self.nearest, self.since_gain) = (Some(distance), 0);
            toil.forgive();
        }
        let visits = queue.visit(hop::region(world, pickups)) as i32;
        if visits == 0 {
            self.since_discovery = 0;
        }
        let (priority, id) = (hop::cell_weight(problem) * distance, self.nodes.len());
        hop::list(world, ahead, visits, problem, |hold, delay| {
            queue.push_front(priority + delay + toil.delay(hold), Edge::new(id, hold));
        });
        true
    }

    fn offer(&mut self, world: &World, edge: Edge, problem: &Problem) {
        let subgoal = self.subgoal_after(edge, world, problem);
        self.queue_holds(world, subgoal, edge, self.turn, problem);
    }

    /// Queues `edge` at resolution `finest` and the coarser ones, where `world` is new to them.
    /// What is new even to the coarsest goes to the finer ones too.
    fn queue_holds(
        &mut self,
        world: &World,
        subgoal: SubgoalId,
        edge: Edge,
        mut finest: usize,
        problem: &Problem,
    ) {
        let distance = self.heuristic.as_ref().map_or(0, |h| h.estimate(subgoal, world));
        let pickups = pickups(world, subgoal, problem);
        for (index, (queue, resolution)) in self.queues.iter_mut().zip(&RESOLUTIONS).enumerate() {
            // With nothing that moves, a timed resolution would repeat the untimed one before it.
            let is_twin =
                index > 0 && RESOLUTIONS[index - 1].hold == resolution.hold && !problem.is_timed();
            if index <= finest && !is_twin && resolution.is_new(world, pickups, &mut queue.seen) {
                let crowding = queue.visit(resolution.region(world, pickups)).isqrt() as i32;
                queue.push_back(CELL_WEIGHT * distance + resolution.spread * crowding, edge);
                finest = if index == 0 { RESOLUTIONS.len() } else { finest };
            }
        }
    }

    fn route(&self, last: Edge) -> Script {
        let back = |edge: &Edge| (edge.from > 0).then(|| self.nodes[edge.from].edge);
        let edges: Vec<Edge> = std::iter::successors(Some(last), back).collect();
        edges
            .iter()
            .rev()
            .flat_map(|edge| (0..edge.ticks).map(|tick| edge.buttons_at(tick)))
            .collect()
    }

    pub fn discard(self, garbage: &mut Garbage) {
        garbage.add(self.nodes.into_items(), |node| heap_bytes(&node.world));
        self.queues.into_iter().for_each(|queue| queue.discard(garbage));
        if let Some(heuristic) = self.heuristic {
            heuristic.discard(garbage);
        }
    }
}

/// One number for the keys, doors and needed coins of `world`.
fn pickups(world: &World, subgoal: SubgoalId, problem: &Problem) -> u64 {
    let coins = if problem.needs_coins() { world.coins() } else { 0 };
    hash_of((subgoal, world.state.changes.used.len(), world.keys(), coins))
}
