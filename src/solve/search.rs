//! The route search: best-first over held buttons, at several grains at once.
//!
//! Each grain has a queue of the worlds that were new to it. A world's turn comes sooner if the
//! guide puts it near the end, and later the more have been queued in its cell, so a dead end
//! fills up and the search spills over. Grains pass on what they find: a fine one makes the hard
//! jump, and a coarse one runs on from there.

use std::collections::{BTreeMap, VecDeque};

use super::Task;
use super::grain::{GRAINS, Grain};
use super::guide::{Guide, StageId};
use super::probe::Probe;
use super::storage::{Chunked, Id, Scrap, Table, hash_of, heap_bytes};
use super::verdict::Outcome;
use crate::level::Ticks;
use crate::sim::{Buttons, Script, World};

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
    stage: StageId,
    edge: Edge,
}

/// One grain's part of the search.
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
pub(super) struct Search {
    /// Without one, the search spreads evenly and a win is a dead end.
    guide: Option<Guide>,
    nodes: Chunked<Node>,
    node_bytes: usize,
    tiers: [Tier; GRAINS.len()],
    /// The tier that the last node came from, what it looks like there, and what is left to try.
    tier: usize,
    look: u64,
    untried: Vec<Buttons>,
    walk: Option<Walk>,
}

impl Search {
    pub fn new(guide: Option<Guide>) -> Search {
        Search { guide, ..Search::default() }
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
        tiers + self.nodes.bytes() + self.node_bytes + self.guide.as_ref().map_or(0, Guide::bytes)
    }

    pub fn is_spent(&self) -> bool {
        let is_busy = self.nodes.len() == 0 || self.walk.is_some() || !self.untried.is_empty();
        !is_busy && self.tiers.iter().all(|tier| tier.queued == 0)
    }

    /// Searches until the fuel runs out, or gives a route.
    pub fn advance(&mut self, task: &Task, probe: &mut Probe) -> Option<Script> {
        while probe.fuel.is_left() {
            if self.guide.as_mut().is_some_and(|guide| !guide.advance(&task.start, &mut probe.fuel))
            {
                break;
            }
            let before = probe.fuel.burnt();
            let walk = self.walk.take().or_else(|| self.next_walk(task))?;
            let route = self.play(walk, task, probe);
            if route.is_some() {
                return route;
            }
            let work = (probe.fuel.burnt() - before) * GRAINS[0].share;
            self.tiers[self.tier].served += work / GRAINS[self.tier].share;
        }
        None
    }

    fn next_walk(&mut self, task: &Task) -> Option<Walk> {
        let Some(last) = self.nodes.len().checked_sub(1) else {
            let edge = Edge { from: 0, buttons: Buttons::NONE, ticks: 0 };
            self.add_node(task.start.clone(), edge, task);
            self.offer(&task.start, edge, task);
            return self.next_walk(task);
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

    fn play(&mut self, mut walk: Walk, task: &Task, probe: &mut Probe) -> Option<Script> {
        // For copying the world and looking at it.
        probe.fuel.burn(1 + walk.world.entities().len() / 8);
        while !self.is_over(&walk, task) {
            probe.step(&mut walk.world, walk.edge.buttons);
            walk.edge.ticks += 1;
            match task.quest.judge(&walk.world) {
                Outcome::Finished if self.guide.is_some() => return Some(self.route(walk.edge)),
                Outcome::Finished | Outcome::DeadEnd => return None,
                Outcome::Open if probe.fuel.is_left() => {}
                Outcome::Open => {
                    self.walk = Some(walk);
                    return None;
                }
            }
        }
        match walk.length {
            Some(_) => self.add_node(walk.world, walk.edge, task),
            None => self.offer(&walk.world, walk.edge, task),
        }
        None
    }

    fn is_over(&self, Walk { world, edge, length }: &Walk, task: &Task) -> bool {
        if let Some(length) = length {
            return edge.ticks == *length;
        }
        let (grain, from) = (&GRAINS[self.tier], &self.nodes[edge.from]);
        let hold = grain.hold as u8;
        (edge.ticks > 0 && edge.ticks % hold == 0)
            && (edge.ticks == PATIENCE * hold
                || grain.look(world, progress(world, from.stage, task)) != self.look
                || world.state == from.world.state)
    }

    fn add_node(&mut self, world: World, edge: Edge, task: &Task) {
        let (stage, grain) = (self.stage_after(edge, &world, task), &GRAINS[self.tier]);
        self.look = grain.look(&world, progress(&world, stage, task));
        self.untried.extend(grain.choices(&world, edge.buttons, &task.survey).into_iter().rev());
        self.node_bytes += heap_bytes(&world);
        self.nodes.push(Node { world, stage, edge });
    }

    fn stage_after(&mut self, edge: Edge, world: &World, task: &Task) -> StageId {
        let Some(guide) = &mut self.guide else { return 0 };
        if self.nodes.len() == 0 {
            return guide.stage_of(world, 0, &task.survey);
        }
        let from = &self.nodes[edge.from];
        if progress(world, 0, task) == progress(&from.world, 0, task) {
            return from.stage;
        }
        guide.stage_of(world, from.stage, &task.survey)
    }

    /// Queues `edge` in its own tier and the coarser ones, where `world` is new to them. What is
    /// new even to the coarsest goes to the finer ones too.
    fn offer(&mut self, world: &World, edge: Edge, task: &Task) {
        let stage = self.stage_after(edge, world, task);
        let distance = self.guide.as_ref().map_or(0, |guide| guide.estimate(stage, world));
        let progress = progress(world, stage, task);
        let mut last = self.tier;
        for (index, (tier, grain)) in self.tiers.iter_mut().zip(&GRAINS).enumerate() {
            // With nothing that moves, a timed grain would repeat the untimed one before it.
            let is_twin = index > 0 && GRAINS[index - 1].hold == grain.hold && !task.is_timed();
            if index <= last && !is_twin && grain.is_new(world, progress, &mut tier.seen) {
                tier.push(edge, grain, grain.region(world, progress), distance);
                last = if index == 0 { GRAINS.len() } else { last };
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

    pub fn scrap(self, scrap: &mut Scrap) {
        scrap.add(self.nodes.into_items(), |node| heap_bytes(&node.world));
        for tier in self.tiers {
            tier.seen.scrap(scrap);
            tier.regions.scrap(scrap);
            tier.visits.scrap(scrap);
            scrap.add(tier.queue.into_values(), |edges| edges.len() * size_of::<Edge>());
        }
        if let Some(guide) = self.guide {
            guide.scrap(scrap);
        }
    }
}

/// One number for the keys, doors and needed coins of `world`.
fn progress(world: &World, stage: StageId, task: &Task) -> u64 {
    let coins = if task.quest.needs_coins() { world.coins() } else { 0 };
    hash_of((stage, world.state.changes.used.len(), world.keys(), coins))
}

impl Tier {
    fn push(&mut self, edge: Edge, grain: &Grain, region: u64, distance: i32) {
        let region = self.regions.find_or_add(region, |_| true);
        let region = region.unwrap_or_else(|_| self.visits.push(0));
        let crowding = self.visits[region].isqrt() as i32;
        self.visits[region] += 1;
        let key = CELL_WEIGHT * distance + grain.restlessness * crowding;
        self.queue.entry(key).or_default().push_back(edge);
        self.queued += 1;
    }
}
