//! The route search: best-first over held buttons, at several resolutions at once.
//!
//! Each resolution has a queue of the worlds that were new to it. A world's turn comes sooner if the
//! heuristic puts it near the end, and later the more have been queued in its cell, so a dead end
//! fills up and the search spills over. Resolutions pass on what they find: a fine one makes the hard
//! jump, and a coarse one runs on from there.

use std::collections::{BTreeMap, VecDeque};

use super::heuristic::{Heuristic, SubgoalId};
use super::resolution::{RESOLUTIONS, Resolution};
use crate::level::Ticks;
use crate::sim::{Buttons, Script, World};
use crate::solve::budget::Garbage;
use crate::solve::budget::storage::{Chunked, Id, Table, hash_of, heap_bytes};
use crate::solve::problem::{Outcome, Problem};
use crate::solve::stepper::Stepper;

/// Buttons are held for up to this many times as long while nothing seems to change, or else a
/// slow push or a ride would be merged with its own start.
const PATIENCE: u8 = 4;

/// What one cell of distance counts for in a queue.
const CELL_WEIGHT: i32 = 4;

/// A way to get a world: hold `buttons` from a node. Queues hold these, as they are small.
#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    buttons: Buttons,
    ticks: u8,
}

/// A world that has had its turn. The first is the start.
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
    /// The lowest key goes first.
    queue: BTreeMap<i32, VecDeque<Edge>>,
    queued: usize,
    /// The work that it has had, over its share.
    served: u64,
}

/// An edge that is being played. It can stop after any tick, as one tick can fill a slice.
struct Walk {
    world: World,
    edge: Edge,
    /// The length of a queued edge that is being played again. A new edge has none yet.
    length: Option<u8>,
}

#[derive(Default)]
pub struct Search {
    /// Without one, the search spreads evenly and a win is a dead end.
    heuristic: Option<Heuristic>,
    nodes: Chunked<Node>,
    node_bytes: usize,
    tiers: [Tier; RESOLUTIONS.len()],
    /// The tier that the last node came from, what it looks like there, and what is left to try.
    tier: usize,
    look: u64,
    untried: Vec<Buttons>,
    walk: Option<Walk>,
}

impl Search {
    pub fn new(heuristic: Option<Heuristic>) -> Search {
        Search { heuristic, ..Search::default() }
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
        tiers
            + self.nodes.bytes()
            + self.node_bytes
            + self.heuristic.as_ref().map_or(0, Heuristic::bytes)
    }

    pub fn is_done(&self) -> bool {
        let is_busy = self.nodes.len() == 0 || self.walk.is_some() || !self.untried.is_empty();
        !is_busy && self.tiers.iter().all(|tier| tier.queued == 0)
    }

    /// Searches until the fuel runs out, or gives a route.
    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> Option<Script> {
        while stepper.fuel.is_left() {
            if self
                .heuristic
                .as_mut()
                .is_some_and(|heuristic| !heuristic.advance(&problem.start, &mut stepper.fuel))
            {
                break;
            }
            let before = stepper.fuel.burnt();
            let walk = self.walk.take().or_else(|| self.next_walk(problem))?;
            let route = self.play(walk, problem, stepper);
            if route.is_some() {
                return route;
            }
            let work = (stepper.fuel.burnt() - before) * RESOLUTIONS[0].share;
            self.tiers[self.tier].served += work / RESOLUTIONS[self.tier].share;
        }
        None
    }

    fn next_walk(&mut self, problem: &Problem) -> Option<Walk> {
        let Some(last) = self.nodes.len().checked_sub(1) else {
            let edge = Edge { from: 0, buttons: Buttons::NONE, ticks: 0 };
            self.add_node(problem.start.clone(), edge, problem);
            self.offer(&problem.start, edge, problem);
            return self.next_walk(problem);
        };
        let (edge, length) = match self.untried.pop() {
            Some(buttons) => (Edge { from: last, buttons, ticks: 0 }, None),
            None => self.pop().map(|edge| (Edge { ticks: 0, ..edge }, Some(edge.ticks)))?,
        };
        Some(Walk { world: self.nodes[edge.from].world.clone(), edge, length })
    }

    /// The best edge of the tier that is furthest behind with its share.
    fn pop(&mut self) -> Option<Edge> {
        let waiting = self.tiers.iter().enumerate().filter(|(_, tier)| tier.queued > 0);
        let (served, index) = waiting.map(|(index, tier)| (tier.served, index)).min()?;
        // A tier with nothing to do saves nothing up.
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

    fn play(&mut self, mut walk: Walk, problem: &Problem, stepper: &mut Stepper) -> Option<Script> {
        // For copying the world and looking at it.
        stepper.fuel.burn(1 + walk.world.entities().len() / 8);
        while !self.is_over(&walk, problem) {
            stepper.step(&mut walk.world, walk.edge.buttons);
            walk.edge.ticks += 1;
            match problem.judge(&walk.world) {
                Outcome::Finished if self.heuristic.is_some() => {
                    return Some(self.route(walk.edge));
                }
                Outcome::Finished | Outcome::DeadEnd => return None,
                Outcome::Open if stepper.fuel.is_left() => {}
                Outcome::Open => {
                    self.walk = Some(walk);
                    return None;
                }
            }
        }
        match walk.length {
            Some(_) => self.add_node(walk.world, walk.edge, problem),
            None => self.offer(&walk.world, walk.edge, problem),
        }
        None
    }

    fn is_over(&self, Walk { world, edge, length }: &Walk, problem: &Problem) -> bool {
        if let Some(length) = length {
            return edge.ticks == *length;
        }
        let (resolution, from) = (&RESOLUTIONS[self.tier], &self.nodes[edge.from]);
        let hold = resolution.hold as u8;
        (edge.ticks > 0 && edge.ticks % hold == 0)
            && (edge.ticks == PATIENCE * hold
                || resolution.look(world, progress(world, from.subgoal, problem)) != self.look
                || world.state == from.world.state)
    }

    fn add_node(&mut self, world: World, edge: Edge, problem: &Problem) {
        let (subgoal, resolution) =
            (self.subgoal_after(edge, &world, problem), &RESOLUTIONS[self.tier]);
        self.look = resolution.look(&world, progress(&world, subgoal, problem));
        self.untried
            .extend(resolution.choices(&world, edge.buttons, &problem.contents).into_iter().rev());
        self.node_bytes += heap_bytes(&world);
        self.nodes.push(Node { world, subgoal, edge });
    }

    fn subgoal_after(&mut self, edge: Edge, world: &World, problem: &Problem) -> SubgoalId {
        let Some(heuristic) = &mut self.heuristic else { return 0 };
        if self.nodes.len() == 0 {
            return heuristic.subgoal_of(world, 0, &problem.contents);
        }
        let from = &self.nodes[edge.from];
        if progress(world, 0, problem) == progress(&from.world, 0, problem) {
            return from.subgoal;
        }
        heuristic.subgoal_of(world, from.subgoal, &problem.contents)
    }

    /// Queues `edge` in its own tier and the coarser ones, where `world` is new to them. What is
    /// new even to the coarsest goes to the finer ones too.
    fn offer(&mut self, world: &World, edge: Edge, problem: &Problem) {
        let subgoal = self.subgoal_after(edge, world, problem);
        let distance =
            self.heuristic.as_ref().map_or(0, |heuristic| heuristic.estimate(subgoal, world));
        let progress = progress(world, subgoal, problem);
        let mut last = self.tier;
        for (index, (tier, resolution)) in self.tiers.iter_mut().zip(&RESOLUTIONS).enumerate() {
            // With nothing that moves, a timed resolution would repeat the untimed one before it.
            let is_twin =
                index > 0 && RESOLUTIONS[index - 1].hold == resolution.hold && !problem.is_timed();
            if index <= last && !is_twin && resolution.is_new(world, progress, &mut tier.seen) {
                tier.push(edge, resolution, resolution.region(world, progress), distance);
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
fn progress(world: &World, subgoal: SubgoalId, problem: &Problem) -> u64 {
    let coins = if problem.needs_coins() { world.coins() } else { 0 };
    hash_of((subgoal, world.state.changes.used.len(), world.keys(), coins))
}

impl Tier {
    fn push(&mut self, edge: Edge, resolution: &Resolution, region: u64, distance: i32) {
        let region = self.regions.find_or_add(region, |_| true);
        let region = region.unwrap_or_else(|_| self.visits.push(0));
        let crowding = self.visits[region].isqrt() as i32;
        self.visits[region] += 1;
        let key = CELL_WEIGHT * distance + resolution.crowding_weight * crowding;
        self.queue.entry(key).or_default().push_back(edge);
        self.queued += 1;
    }
}
