//! The exhaustive search: breadth-first, a tick at a time, with every button that can matter.
//!
//! It merges two worlds only if their states are equal, field by field. So if it runs out of
//! worlds, no input wins. It works with any tuning and any collision method, but ends only in a
//! small space, such as a corridor or a short fall.

use crate::collide::Cell;
use crate::level::{Tile, Upgrade};
use crate::sim::{Buttons, Method, Script, World};
use crate::solve::budget::{ChunkedVec, HashIndex, Id, hash_of, heap_bytes};
use crate::solve::{DropQueue, Outcome, Problem, Proof, Stepper, stepper::all_button_sets};

struct Node {
    world: World,
    from: Id,
    buttons: Buttons,
}

pub struct ExhaustiveSearch {
    choices: Vec<Buttons>,
    /// In the order in which they were found, so this is also the open list.
    nodes: ChunkedVec<Node>,
    node_bytes: usize,
    /// The closed set. Its entries have the same numbers as `nodes`.
    closed_set: HashIndex,
    /// The next node to expand, and the next choice to try there.
    next: (Id, usize),
    /// A checkpoint that was touched, from which a respawn might get further.
    checkpoint: Option<Cell>,
}

impl ExhaustiveSearch {
    pub fn new(problem: &Problem) -> ExhaustiveSearch {
        let (nodes, closed_set) = Default::default();
        let mut search = ExhaustiveSearch {
            choices: choices(problem),
            nodes,
            node_bytes: 0,
            closed_set,
            next: (0, 0),
            checkpoint: None,
        };
        search.add(Node { world: problem.start.clone(), from: 0, buttons: Buttons::NONE }, problem);
        search
    }

    pub fn states(&self) -> u64 {
        self.next.0.into()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.node_bytes + self.closed_set.bytes()
    }

    /// The proof, once it has run out of worlds.
    pub fn proof(&self) -> Option<Proof> {
        let proof = self.checkpoint.map_or(Proof::Exhausted(self.states()), Proof::NotWithoutDying);
        self.is_done().then_some(proof)
    }

    fn is_done(&self) -> bool {
        self.next.0 == self.nodes.len()
    }

    pub fn advance(&mut self, problem: &Problem, stepper: &mut Stepper) -> Option<Script> {
        while stepper.budget.has_work_left() && !self.is_done() {
            let (from, choice) = self.next;
            let is_last = choice + 1 == self.choices.len();
            self.next = if is_last { (from + 1, 0) } else { (from, choice + 1) };
            let (mut world, buttons) = (self.nodes[from].world.clone(), self.choices[choice]);
            stepper.step(&mut world, buttons);
            // For copying, hashing and comparing the world.
            stepper.budget.spend(1 + world.entities().len() / 4);
            self.checkpoint = self.checkpoint.or(world.checkpoint());
            let node = Node { world, from, buttons };
            match problem.outcome(&node.world) {
                Outcome::Open => self.add(node, problem),
                Outcome::Finished => return Some(self.route(&node)),
                Outcome::DeadEnd => {}
            }
        }
        None
    }

    fn add(&mut self, node: Node, problem: &Problem) {
        let World { state, coins, .. } = &node.world;
        let coins = problem.needs_coins().then_some(coins);
        let is_same = |id| {
            let other: &World = &self.nodes[id].world;
            other.state == *state && coins.is_none_or(|coins| other.coins == *coins)
        };
        if self.closed_set.find_or_add(hash_of((state, coins)), is_same).is_err() {
            self.node_bytes += heap_bytes(&node.world);
            self.nodes.push(node);
        }
    }

    fn route(&self, last: &Node) -> Script {
        let back = |node: &&Node| (node.from > 0).then(|| &self.nodes[node.from]);
        let ticks: Vec<_> = std::iter::successors(Some(last), back).map(|n| n.buttons).collect();
        ticks.into_iter().rev().collect()
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        drop_queue.add(self.nodes.into_items(), |node| heap_bytes(&node.world));
        self.closed_set.drop_later(drop_queue);
    }
}

/// Every set of buttons, less those that do the same in this level as a smaller set.
fn choices(problem: &Problem) -> Vec<Buttons> {
    let level = problem.start.level();
    let gives_dash = |&cell: &Cell| level.upgrade(cell) == Upgrade::Dash;
    let can_dash = problem.start.abilities().dash || problem.upgrades.iter().any(gives_dash);
    let can_climb = problem.has(Tile::Ladder) || problem.has(Tile::Water);
    // Down also drops a player whose floor has just gone, a tick sooner than gravity would.
    let can_drop = problem.has(Tile::OneWay)
        || problem.has(Tile::Crumble)
        || problem.has(Tile::BreakableBrick)
        || level.has_channels()
        || problem.has_moving_solids()
        || problem.has_conveyors()
        || problem.has_ramps()
        || problem.start.method() != Method::Exact;
    let mut all = all_button_sets();
    all.retain(|choice| {
        let dashes = choice.has(Buttons::DASH);
        (can_dash || !dashes)
            && (dashes || can_climb || !choice.has(Buttons::UP))
            && (dashes
                || can_climb
                || can_drop
                || level.has_portals()
                || !choice.has(Buttons::DOWN))
    });
    all
}
