//! The main loop of the route search: pop an edge from an open list, play it, and queue what can
//! follow.
//!
//! An edge's priority is the heuristic's distance plus a penalty that grows with the number of
//! edges already queued in the same cell. That penalty is what moves the search on from a dead end
//! which the heuristic favours.
//!
//! An edge is a *macro-action*, a whole move such as a jump, or a *primitive action*, one set of
//! buttons held for a few ticks. A *resolution* says how long they are held, and how coarsely a
//! state is rounded before it is hashed to its *key*. Each resolution has an open list, as do the
//! macro-actions, and a list's *weight* is its share of the work. A *region* is the player's cell
//! and a little more, such as what they have picked up. The search runs in *slices*, each short
//! enough to fit in a frame.

use super::edge::{Edge, Input};
use super::heuristic::{Heuristic, SubgoalId, unlocks};
use super::macro_action;
use super::open_list::OpenList;
use super::push_cost::PushCost;
use super::resolution::{MACRO_RESOLUTION, RESOLUTIONS, is_standing_or_climbing};
use crate::sim::{Buttons, Script, World};
use crate::solve::budget::{ChunkedVec, Id, hash_of, heap_bytes};
use crate::solve::{DropQueue, Outcome, Problem, Stepper};

/// While the state's key stays the same, a primitive action is repeated up to this many times.
/// Otherwise a slow push or a ride would be merged with its own start.
const MAX_REPEATS: u16 = 4;
/// The limit on those repeats while the player waits, in ticks. It is long enough for the slowest
/// entity to move a few pixels.
const LONGEST_WAIT: u16 = 1024;

/// What one cell of distance adds to a primitive action's priority. Lower priorities go first.
const CELL_WEIGHT: i32 = 4;

/// The index of the macro-actions' open list, which comes after one for each resolution.
const MACRO_LIST: usize = RESOLUTIONS.len();
/// Macro-actions have stalled after this many ticks without getting nearer, or somewhere new.
const STALL_TICKS: u64 = 6000;
/// The macro-actions' share of the work once they have stopped reaching new regions.
const STALLED_WEIGHT: u64 = 6;

/// A state that has been expanded. Node 0 is the start.
struct Node {
    world: World,
    /// What the heuristic steers towards next: a key, a switch, a pickup, a coin or the goal.
    subgoal: SubgoalId,
    /// A penalty for the crates pushed on the way here.
    push_cost: PushCost,
    /// The edge that led here.
    edge: Edge,
}

/// An edge that is being simulated. It can pause after any tick, as one tick can fill a slice.
struct Rollout {
    world: World,
    edge: Edge,
    kind: RolloutKind,
}

#[derive(Clone, Copy)]
enum RolloutKind {
    MacroAction,
    /// A primitive action's first run, which finds its length and whether its end is new.
    Primitive,
    /// A primitive action of this many ticks that was popped from an open list. It is simulated
    /// again, because open lists store no worlds.
    Popped(u16),
}

#[derive(Default)]
pub struct RouteSearch {
    /// Without a heuristic the search explores: it spreads evenly, and a win is a dead end.
    heuristic: Option<Heuristic>,
    nodes: ChunkedVec<Node>,
    /// The heap memory of the nodes' worlds.
    node_bytes: usize,
    open_lists: [OpenList; MACRO_LIST + 1],
    /// The index of the open list whose turn it is.
    current: usize,
    /// The node that is being expanded, its key at the current resolution, and the buttons that are
    /// left to try from it.
    expanding: Id,
    key: u64,
    untried: Vec<Buttons>,
    rollout: Option<Rollout>,
    /// The least distance that any macro-action began from, and the ticks played since it fell.
    nearest: Option<i32>,
    since_progress: u64,
    /// The ticks played since a macro-action began in a new region.
    since_discovery: u64,
}

impl RouteSearch {
    pub fn new(problem: &Problem) -> RouteSearch {
        RouteSearch { heuristic: Some(Heuristic::new(problem)), ..RouteSearch::default() }
    }

    pub fn states(&self) -> u64 {
        self.nodes.len().into()
    }

    /// The memory of the open lists, the heuristic's distance fields and the nodes.
    pub fn bytes(&self) -> usize {
        let open_lists: usize = self.open_lists.iter().map(OpenList::bytes).sum();
        let fields = self.heuristic.as_ref().map_or(0, Heuristic::bytes);
        open_lists + fields + self.nodes.bytes() + self.node_bytes
    }

    pub fn is_done(&self) -> bool {
        let is_busy = self.nodes.len() == 0 || self.rollout.is_some() || !self.untried.is_empty();
        !is_busy && self.open_lists.iter().all(OpenList::is_empty)
    }

    /// Whether macro-actions have lately got nearer to the goal. While they do, nothing else runs.
    pub fn is_making_progress(&self) -> bool {
        self.nearest.is_some() && self.since_progress < STALL_TICKS
    }

    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> Option<Script> {
        while stepper.budget.has_work_left() {
            if let Some(heuristic) = &mut self.heuristic
                && !heuristic.advance(&problem.start, &stepper.budget)
            {
                break;
            }
            let (before, was_making_progress) = (stepper.budget.spent(), self.is_making_progress());
            let rollout = self.rollout.take().or_else(|| self.next_rollout(problem))?;
            if let Some(last) = self.play(rollout, problem, stepper) {
                return Some(self.route(last));
            }
            // Macro-actions that are getting nearer do not use up their share of the work.
            if !(was_making_progress && self.current == MACRO_LIST) {
                let work = (stepper.budget.spent() - before) * MACRO_RESOLUTION.weight;
                self.open_lists[self.current].work_done += work / self.weight();
            }
        }
        None
    }

    /// The weight of the open list whose turn it is.
    fn weight(&self) -> u64 {
        match self.current {
            MACRO_LIST if self.since_discovery < STALL_TICKS => MACRO_RESOLUTION.weight,
            MACRO_LIST => STALLED_WEIGHT,
            index => RESOLUTIONS[index].weight,
        }
    }

    fn next_rollout(&mut self, problem: &Problem) -> Option<Rollout> {
        if self.nodes.len() == 0 {
            let edge = Edge::new(0, Input::constant(Buttons::NONE));
            let start = self.node(problem.start.clone(), edge, problem);
            self.add(start);
            self.finish_primitive(&problem.start, edge, problem);
        }
        let (edge, kind) = match self.untried.pop() {
            Some(buttons) => {
                (Edge::new(self.expanding, Input::constant(buttons)), RolloutKind::Primitive)
            }
            None => self.pop()?,
        };
        Some(Rollout { world: self.nodes[edge.from].world.clone(), edge, kind })
    }

    /// Pops the best edge of the open list that is furthest behind its share of the work.
    fn pop(&mut self) -> Option<(Edge, RolloutKind)> {
        let waiting = self.open_lists.iter().enumerate().filter(|(_, list)| !list.is_empty());
        let (work_done, index) = waiting.map(|(index, list)| (list.work_done, index)).min()?;
        // A list that was empty must not build up credit.
        self.open_lists.iter_mut().for_each(|list| list.work_done = list.work_done.max(work_done));
        self.current = if self.is_making_progress() && !self.open_lists[MACRO_LIST].is_empty() {
            MACRO_LIST
        } else {
            index
        };
        let edge = self.open_lists[self.current].pop()?;
        Some(match self.current {
            MACRO_LIST => (edge, RolloutKind::MacroAction),
            _ => (Edge { ticks: 0, ..edge }, RolloutKind::Popped(edge.ticks)),
        })
    }

    /// Simulates `run` until it ends or the slice does, and queues what follows. Returns the edge
    /// if it wins.
    fn play(&mut self, mut run: Rollout, problem: &Problem, stepper: &mut Stepper) -> Option<Edge> {
        // For copying the world and hashing it.
        stepper.budget.spend(1 + run.world.entities().len() / 8);
        while !self.is_over(&mut run, problem) {
            stepper.step(&mut run.world, run.edge.buttons_at(run.edge.ticks));
            run.edge.ticks += 1;
            self.since_progress += 1;
            self.since_discovery += 1;
            match problem.outcome(&run.world) {
                Outcome::Finished if self.heuristic.is_some() => return Some(run.edge),
                Outcome::Finished | Outcome::DeadEnd => return None,
                Outcome::Open if stepper.budget.has_work_left() => {}
                Outcome::Open => {
                    self.rollout = Some(run);
                    return None;
                }
            }
        }
        match run.kind {
            RolloutKind::MacroAction => self.finish_macro_action(run.world, run.edge, problem),
            RolloutKind::Primitive => self.finish_primitive(&run.world, run.edge, problem),
            RolloutKind::Popped(_) => self.expand(run.world, run.edge, problem),
        }
        None
    }

    fn is_over(&self, Rollout { world, edge, kind }: &mut Rollout, problem: &Problem) -> bool {
        let from = &self.nodes[edge.from];
        match *kind {
            RolloutKind::MacroAction => macro_action::update(edge, &from.world, world),
            RolloutKind::Popped(length) => edge.ticks == length,
            RolloutKind::Primitive => {
                let resolution = &RESOLUTIONS[self.current];
                let hold_ticks = resolution.hold_ticks as u16;
                let is_still =
                    edge.input.then == Buttons::NONE && is_standing_or_climbing(world.player());
                let is_waiting = resolution.tracks_time && is_still;
                let longest = if is_waiting { LONGEST_WAIT } else { MAX_REPEATS * hold_ticks };
                (edge.ticks > 0 && edge.ticks % hold_ticks == 0)
                    && (edge.ticks >= longest
                        || resolution.key(world, situation(world, from.subgoal, problem))
                            != self.key
                        || world.state == from.world.state)
            }
        }
    }

    /// Keeps the end of a macro-action if it is new, and lets primitive actions go on from there.
    fn finish_macro_action(&mut self, world: World, edge: Edge, problem: &Problem) {
        let mut node = self.node(world, edge, problem);
        if self.queue_macro_actions(&mut node, problem) {
            // An edge of no ticks, which puts the node itself on the primitive actions' lists.
            let stay = Edge::new(self.nodes.len(), Input::constant(edge.last_buttons()));
            self.queue_primitive(&node.world, node.subgoal, stay, 1, problem);
            self.add(node);
        }
    }

    /// Makes `world` a node, and lists the primitive actions to try from it.
    fn expand(&mut self, world: World, edge: Edge, problem: &Problem) {
        let mut node = self.node(world, edge, problem);
        let (world, resolution) = (&node.world, &RESOLUTIONS[self.current]);
        self.key = resolution.key(world, situation(world, node.subgoal, problem));
        self.untried.extend(resolution.choices(world, edge.input.then, problem).into_iter().rev());
        self.queue_macro_actions(&mut node, problem);
        self.expanding = self.add(node);
    }

    fn node(&mut self, world: World, edge: Edge, problem: &Problem) -> Node {
        let subgoal = self.subgoal_after(edge, &world, problem);
        let from = (problem.crates > 0 && self.nodes.len() > 0).then(|| &self.nodes[edge.from]);
        let push_cost = from.map(|from| match edge.ticks {
            0 => from.push_cost,
            _ => from.push_cost.after(&from.world, edge.last_buttons(), &world),
        });
        Node { world, subgoal, push_cost: push_cost.unwrap_or_default(), edge }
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
        if situation(world, 0, problem) == situation(&from.world, 0, problem) {
            return from.subgoal;
        }
        heuristic.subgoal_of(world, from.subgoal, problem)
    }

    /// Queues the macro-actions from `node`, which is about to be added. Returns `false` if none
    /// can begin there, or a state with the same key is in the closed set.
    fn queue_macro_actions(&mut self, node: &mut Node, problem: &Problem) -> bool {
        let (Node { world, subgoal, push_cost, .. }, open_list) =
            (node, &mut self.open_lists[MACRO_LIST]);
        let situation = situation(world, *subgoal, problem);
        if !macro_action::is_supported(world)
            || !open_list.closed_set.insert(macro_action::key(world, situation))
        {
            return false;
        }
        let (distance, ahead) = self.heuristic.as_ref().map_or((0, Buttons::NONE), |heuristic| {
            (heuristic.estimate(*subgoal, world), heuristic.best_arrow(*subgoal, world))
        });
        if self.nearest.is_none_or(|nearest| distance < nearest) {
            (self.nearest, self.since_progress) = (Some(distance), 0);
            push_cost.forget_finished();
        }
        let stage = stage(world, *subgoal, problem);
        let visits = open_list.visit(macro_action::region(world, stage)) as i32;
        if visits == 0 {
            self.since_discovery = 0;
        }
        let (priority, id) = (macro_action::cell_weight(problem) * distance, self.nodes.len());
        macro_action::list(world, ahead, visits, problem, |input, penalty| {
            open_list
                .push_front(priority + penalty + push_cost.penalty(input), Edge::new(id, input));
        });
        true
    }

    fn finish_primitive(&mut self, world: &World, edge: Edge, problem: &Problem) {
        let subgoal = self.subgoal_after(edge, world, problem);
        self.queue_primitive(world, subgoal, edge, self.current, problem);
    }

    /// Queues `edge`, which ends in `world`, at resolution `finest` and each coarser one to which
    /// `world` is new. A world that is new even to the coarsest goes to the finer ones too.
    fn queue_primitive(
        &mut self,
        world: &World,
        subgoal: SubgoalId,
        edge: Edge,
        mut finest: usize,
        problem: &Problem,
    ) {
        let distance = self.heuristic.as_ref().map_or(0, |h| h.estimate(subgoal, world));
        let (situation, stage) =
            (situation(world, subgoal, problem), stage(world, subgoal, problem));
        for (index, (open_list, resolution)) in
            self.open_lists.iter_mut().zip(&RESOLUTIONS).enumerate()
        {
            // If nothing moves, a resolution that tracks time would only repeat the one before it.
            let is_duplicate = index > 0
                && RESOLUTIONS[index - 1].hold_ticks == resolution.hold_ticks
                && !problem.changes_over_time();
            if index <= finest
                && !is_duplicate
                && resolution.is_new(world, situation, &mut open_list.closed_set)
            {
                let crowding = open_list.visit(resolution.region(world, stage)).isqrt() as i32;
                open_list.push_back(
                    CELL_WEIGHT * distance + resolution.crowding_penalty * crowding,
                    edge,
                );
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

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        drop_queue.add(self.nodes.into_items(), |node| heap_bytes(&node.world));
        self.open_lists.into_iter().for_each(|list| list.drop_later(drop_queue));
        if let Some(heuristic) = self.heuristic {
            heuristic.drop_later(drop_queue);
        }
    }
}

/// A hash of the required coins that `world` has taken, and all that its level remembers but timers.
fn situation(world: &World, subgoal: SubgoalId, problem: &Problem) -> u64 {
    let coins = if problem.needs_coins() { world.coins() } else { 0 };
    hash_of((subgoal, world.state.memory.layout(), coins))
}

/// The part of [`situation`] that makes every region new, and so worth crossing again.
fn stage(world: &World, subgoal: SubgoalId, problem: &Problem) -> u64 {
    let coins = if problem.needs_coins() { world.coins() } else { 0 };
    hash_of((subgoal, unlocks(world), coins))
}
