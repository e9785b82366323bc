//! The graph of the moves that one local search has played, in which `cycles` looks for cycles.
//!
//! A *node* is a state in this graph. A *vertex* belongs to the larger graph of places (`graph`).
//! A *local search* is a short search from one vertex for the next ones.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::level::Ticks;
use crate::sim::{Buttons, Script, World};

/// An index into [`MoveGraph::nodes`]. Node 0 is the vertex that the search sets out from.
pub type NodeId = usize;

/// Buttons that are held for `ticks`, from the node `after`.
#[derive(Clone, Copy, Default)]
pub struct Move {
    pub after: NodeId,
    pub buttons: Buttons,
    pub ticks: Ticks,
}

/// What has lifted the player since they last stood. Flights from different ones are kept apart,
/// or a bounce that falls just short of a ledge would be merged with a jump that lands on it.
#[derive(Clone, Copy, Default, Hash)]
pub enum Takeoff {
    #[default]
    Floor,
    /// A spring or a stomp, in this row.
    Bounce(i32),
    WaterOrLadder,
}

/// The first world that the search found of those that round to the same `LocalSearch::key`.
pub struct Node {
    pub world: World,
    /// The move that led here.
    pub action: Move,
    pub takeoff: Takeoff,
    /// Whether it may lead out: it is at most one move from a vertex or a win, or was not expanded.
    pub is_exit: bool,
    next: SmallVec<[NodeId; 6]>,
    previous: SmallVec<[NodeId; 6]>,
}

#[derive(Default)]
pub struct MoveGraph {
    pub nodes: Vec<Node>,
}

impl MoveGraph {
    pub fn add(&mut self, world: World, action: Move, takeoff: Takeoff, is_exit: bool) {
        let (next, previous) = Default::default();
        self.nodes.push(Node { world, action, takeoff, is_exit, next, previous });
    }

    pub fn join(&mut self, from: NodeId, to: NodeId) {
        if !self.nodes[from].next.contains(&to) {
            self.nodes[from].next.push(to);
            self.nodes[to].previous.push(from);
        }
    }

    /// `last` and the moves that led to it, back to the vertex.
    pub fn way_back(&self, last: Move) -> impl Iterator<Item = Move> {
        let back = |action: &Move| (action.after > 0).then(|| self.nodes[action.after].action);
        std::iter::successors(Some(last), back)
    }

    /// The buttons that lead from the vertex to the end of `last`.
    pub fn script(&self, last: Move) -> Script {
        let actions: Vec<Move> = self.way_back(last).collect();
        let mut script = Script::default();
        actions.iter().rev().for_each(|action| script.push(action.ticks, action.buttons));
        script
    }

    /// The nodes that lead to no exit, but to a cycle of moves.
    pub fn closed_cycles(&self) -> BTreeSet<NodeId> {
        let all = 0..self.nodes.len();
        let mut is_ruled_out: Vec<bool> =
            self.nodes.iter().map(|node| node.is_exit || node.next.is_empty()).collect();
        let mut open: Vec<NodeId> = all.clone().filter(|&id| self.nodes[id].is_exit).collect();
        while let Some(id) = open.pop() {
            let previous = self.nodes[id].previous.iter();
            open.extend(
                previous.filter(|&&from| !std::mem::replace(&mut is_ruled_out[from], true)),
            );
        }
        // Of the rest, remove each node whose moves all end in death or in a removed node.
        open.extend(all.clone().filter(|&id| !is_ruled_out[id]));
        while let Some(id) = open.pop() {
            if !is_ruled_out[id] && self.nodes[id].next.iter().all(|&to| is_ruled_out[to]) {
                is_ruled_out[id] = true;
                open.extend(&self.nodes[id].previous);
            }
        }
        all.filter(|&id| !is_ruled_out[id]).collect()
    }

    /// Removes from `nodes` all that `first` leads to, and all that lead to those. Returns `first`
    /// and the nodes that it leads to.
    pub fn take_cycle(&self, first: NodeId, nodes: &mut BTreeSet<NodeId>) -> Vec<NodeId> {
        let mut spread = |mut found: Vec<NodeId>, edges: fn(&Node) -> &[NodeId]| {
            let mut done = 0;
            while let Some(&id) = found.get(done) {
                found.extend(edges(&self.nodes[id]).iter().filter(|&other| nodes.remove(other)));
                done += 1;
            }
            found
        };
        let ahead = spread(vec![first], |node| &node.next);
        spread(ahead.clone(), |node| &node.previous);
        ahead
    }
}
