//! The route search: best-first over held buttons, at several resolutions at once.
//!
//! Each resolution has a queue of the worlds that were new to it. A world comes sooner if the
//! heuristic puts it near the end, and later the more were queued in its cell, so dead ends are
//! left in time. Resolutions share finds: a fine one makes a hard jump, a coarse one runs on.

use std::collections::{BTreeMap, VecDeque};

use super::heuristic::{Heuristic, SubgoalId};
use super::resolution::{RESOLUTIONS, Resolution, can_wait};
use crate::level::Ticks;
use crate::sim::{Buttons, Script, World};
use crate::solve::budget::{Chunked, Id, Table, hash_of, heap_bytes};
use crate::solve::{Garbage, Outcome, Problem, Stepper};

/// While the key stays the same, a hold is repeated up to this many times. Otherwise a slow push
/// or a ride would be merged with its own start.
const MOST_HOLDS: u16 = 4;
/// The same while the player waits, in ticks: time for the slowest thing to move a few pixels.
const LONGEST_WAIT: u16 = 1024;

/// What one cell of distance counts for in a queue.
const CELL_WEIGHT: i32 = 4;

/// Holding `buttons` from a node. Queues store these, as worlds are large.
#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    buttons: Buttons,
    ticks: u16,
}

/// A world that has been expanded. The first is the start.
struct Node {
    world: World,
    subgoal: SubgoalId,
    edge: Edge,
}

/// One resolution's part of the search.
#[derive(Default)]
struct Tier {
    seen: Table,
    regions: Table,
    /// How many edges have been queued in each region.
    visits: Chunked<u32>,
    /// By priority, lowest first.
    queue: BTreeMap<i32, VecDeque<Edge>>,
    queued: usize,
    /// Its work so far, divided by its share.
    served: u64,
}

/// An edge that is being played. It can stop after any tick, as one tick can fill a slice.
struct Rollout {
    world: World,
    edge: Edge,
    /// The length of a queued edge that is being played again. A new edge has none yet.
    length: Option<u16>,
}

#[derive(Default)]
pub struct Search {
    /// Without one, the search explores: it spreads evenly and a win is a dead end.
    heuristic: Option<Heuristic>,
    nodes: Chunked<Node>,
    node_bytes: usize,
    tiers: [Tier; RESOLUTIONS.len()],
    /// The tier that the last node came from, its key there, and what is left to try.
    tier: usize,
    key: u64,
    untried: Vec<Buttons>,
    rollout: Option<Rollout>,
}

impl Search {
    pub fn new(problem: &Problem) -> Search {
        Search { heuristic: Some(Heuristic::new(problem)), ..Search::default() }
    }

    pub fn states(&self) -> u64 {
        self.nodes.len().into()
    }

    pub fn bytes(&self) -> usize {
        let tier_bytes = |tier: &Tier| {
            let queue = 2 * tier.queued * size_of::<Edge>();
            tier.seen.bytes() + tier.regions.bytes() + tier.visits.bytes() + queue
        };
        let tiers: usize = self.tiers.iter().map(tier_bytes).sum();
        let fields = self.heuristic.as_ref().map_or(0, Heuristic::bytes);
        tiers + fields + self.nodes.bytes() + self.node_bytes
    }

    pub fn is_done(&self) -> bool {
        let is_busy = self.nodes.len() == 0 || self.rollout.is_some() || !self.untried.is_empty();
        !is_busy && self.tiers.iter().all(|tier| tier.queued == 0)
    }

    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> Option<Script> {
        while stepper.fuel.is_left() {
            if let Some(heuristic) = &mut self.heuristic
                && !heuristic.advance(&problem.start, &mut stepper.fuel)
            {
                break;
            }
            let before = stepper.fuel.burnt;
            let rollout = self.rollout.take().or_else(|| self.next_rollout(problem))?;
            if let Some(last) = self.play(rollout, problem, stepper) {
                return Some(self.route(last));
            }
            let work = (stepper.fuel.burnt - before) * RESOLUTIONS[0].share;
            self.tiers[self.tier].served += work / RESOLUTIONS[self.tier].share;
        }
        None
    }

    fn next_rollout(&mut self, problem: &Problem) -> Option<Rollout> {
        let Some(last) = self.nodes.len().checked_sub(1) else {
            let edge = Edge { from: 0, buttons: Buttons::NONE, ticks: 0 };
            self.add_node(problem.start.clone(), edge, problem);
            self.offer(&problem.start, edge, problem);
            return self.next_rollout(problem);
        };
        let (edge, length) = match self.untried.pop() {
            Some(buttons) => (Edge { from: last, buttons, ticks: 0 }, None),
            None => self.pop().map(|edge| (Edge { ticks: 0, ..edge }, Some(edge.ticks)))?,
        };
        Some(Rollout { world: self.nodes[edge.from].world.clone(), edge, length })
    }

    /// The best edge of the tier that is furthest behind with its share.
    fn pop(&mut self) -> Option<Edge> {
        let waiting = self.tiers.iter().enumerate().filter(|(_, tier)| tier.queued > 0);
        let (served, index) = waiting.map(|(index, tier)| (tier.served, index)).min()?;
        // An idle tier must not build up credit.
        self.tiers.iter_mut().for_each(|tier| tier.served = tier.served.max(served));
        self.tier = index;
        let tier = &mut self.tiers[index];
        let mut best = tier.queue.first_entry()?;
        let edge = best.get_mut().pop_front();
        if best.get().is_empty() {
            best.remove();
        }
        tier.queued -= 1;
        edge
    }

    /// Gives the edge if it wins.
    fn play(&mut self, mut run: Rollout, problem: &Problem, stepper: &mut Stepper) -> Option<Edge> {
        // For copying the world and hashing it.
        stepper.fuel.burn(1 + run.world.entities().len() / 8);
        while !self.is_over(&run, problem) {
            stepper.step(&mut run.world, run.edge.buttons);
            run.edge.ticks += 1;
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
        match run.length {
            Some(_) => self.add_node(run.world, run.edge, problem),
            None => self.offer(&run.world, run.edge, problem),
        }
        None
    }

    fn is_over(&self, Rollout { world, edge, length }: &Rollout, problem: &Problem) -> bool {
        if let Some(length) = length {
            return edge.ticks == *length;
        }
        let (resolution, from) = (&RESOLUTIONS[self.tier], &self.nodes[edge.from]);
        let hold = resolution.hold as u16;
        let is_waiting =
            resolution.is_timed && edge.buttons == Buttons::NONE && can_wait(world.player());
        let longest = if is_waiting { LONGEST_WAIT } else { MOST_HOLDS * hold };
        (edge.ticks > 0 && edge.ticks % hold == 0)
            && (edge.ticks >= longest
                || resolution.key(world, pickups(world, from.subgoal, problem)) != self.key
                || world.state == from.world.state)
    }

    fn add_node(&mut self, world: World, edge: Edge, problem: &Problem) {
        let subgoal = self.subgoal_after(edge, &world, problem);
        let resolution = &RESOLUTIONS[self.tier];
        self.key = resolution.key(&world, pickups(&world, subgoal, problem));
        self.untried.extend(resolution.choices(&world, edge.buttons, problem).into_iter().rev());
        self.node_bytes += heap_bytes(&world);
        self.nodes.push(Node { world, subgoal, edge });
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

    /// Queues `edge` in its own tier and the coarser ones, where `world` is new to them. What is
    /// new even to the coarsest goes to the finer ones too.
    fn offer(&mut self, world: &World, edge: Edge, problem: &Problem) {
        let subgoal = self.subgoal_after(edge, world, problem);
        let distance = self.heuristic.as_ref().map_or(0, |h| h.estimate(subgoal, world));
        let pickups = pickups(world, subgoal, problem);
        let mut last = self.tier;
        for (index, (tier, resolution)) in self.tiers.iter_mut().zip(&RESOLUTIONS).enumerate() {
            // With nothing that moves, a timed resolution would repeat the untimed one before it.
            let is_twin =
                index > 0 && RESOLUTIONS[index - 1].hold == resolution.hold && !problem.is_timed();
            if index <= last && !is_twin && resolution.is_new(world, pickups, &mut tier.seen) {
                tier.push(edge, resolution, resolution.region(world, pickups), distance);
                last = if index == 0 { RESOLUTIONS.len() } else { last };
            }
        }
    }

    fn route(&self, last: Edge) -> Script {
        let back = |edge: &Edge| (edge.from > 0).then(|| self.nodes[edge.from].edge);
        let edges: Vec<Edge> = std::iter::successors(Some(last), back).collect();
        let mut script = Script::default();
        edges.iter().rev().for_each(|edge| script.push(Ticks::from(edge.ticks), edge.buttons));
        script
    }

    pub fn discard(self, garbage: &mut Garbage) {
        garbage.add(self.nodes.into_items(), |node| heap_bytes(&node.world));
        for tier in self.tiers {
            tier.seen.discard(garbage);
            tier.regions.discard(garbage);
            tier.visits.discard(garbage);
            garbage.add(tier.queue.into_values(), |edges| edges.len() * size_of::<Edge>());
        }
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

impl Tier {
    fn push(&mut self, edge: Edge, resolution: &Resolution, region: u64, distance: i32) {
        let region = self.regions.find_or_add(region, |_| true);
        let region = region.unwrap_or_else(|_| self.visits.push(0));
        let crowding = self.visits[region].isqrt() as i32;
        self.visits[region] += 1;
        let priority = CELL_WEIGHT * distance + resolution.spread * crowding;
        self.queue.entry(priority).or_default().push_back(edge);
        self.queued += 1;
    }
}
