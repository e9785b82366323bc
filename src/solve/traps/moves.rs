//! The graph of the moves that one survey has played.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::level::Ticks;
use crate::sim::{Buttons, Script, World};

/// An index into [`Moves::nodes`]. The stop that the survey sets out from is 0.
pub type NodeId = usize;

/// Buttons that are held from a node.
#[derive(Clone, Copy, Default)]
pub struct Hold {
    pub after: NodeId,
    pub buttons: Buttons,
    pub ticks: Ticks,
}

/// What has lifted the player since they last stood. Flights from different ones are kept apart,
/// or a bounce that falls just short of a ledge would be merged with a jump that lands on it.
#[derive(Clone, Copy, Default, Hash)]
pub enum Launch {
    #[default]
    Floor,
    /// A spring or a stomp, in this row.
    Bounce(i32),
    WaterOrLadder,
}

/// The first of the worlds that look alike.
pub struct Node {
    pub world: World,
    /// The move that led here.
    pub hold: Hold,
    pub launch: Launch,
    /// Whether it is one move or less from a stop or a win, or has moves that were never tried.
    pub is_exit: bool,
    next: SmallVec<[NodeId; 6]>,
    previous: SmallVec<[NodeId; 6]>,
}

#[derive(Default)]
pub struct Moves {
    pub nodes: Vec<Node>,
}

impl Moves {
    pub fn add(&mut self, world: World, hold: Hold, launch: Launch, is_exit: bool) {
        let (next, previous) = Default::default();
        self.nodes.push(Node { world, hold, launch, is_exit, next, previous });
    }

    pub fn join(&mut self, from: NodeId, to: NodeId) {
        if !self.nodes[from].next.contains(&to) {
            self.nodes[from].next.push(to);
            self.nodes[to].previous.push(from);
        }
    }

    /// The buttons that lead from the stop to the end of `last`.
    pub fn script(&self, last: Hold) -> Script {
        let back = |hold: &Hold| (hold.after > 0).then(|| self.nodes[hold.after].hold);
        let holds: Vec<Hold> = std::iter::successors(Some(last), back).collect();
        let mut script = Script::default();
        holds.iter().rev().for_each(|hold| script.push(hold.ticks, hold.buttons));
        script
    }

    /// The nodes that lead to no exit, but to a loop of moves.
    pub fn closed_loops(&self) -> BTreeSet<NodeId> {
        let all = 0..self.nodes.len();
        let mut is_out: Vec<bool> =
            self.nodes.iter().map(|node| node.is_exit || node.next.is_empty()).collect();
        let mut open: Vec<NodeId> = all.clone().filter(|&id| self.nodes[id].is_exit).collect();
        while let Some(id) = open.pop() {
            let previous = self.nodes[id].previous.iter();
            open.extend(previous.filter(|&&from| !std::mem::replace(&mut is_out[from], true)));
        }
        // What remains is peeled back from the deaths.
        open.extend(all.clone().filter(|&id| !is_out[id]));
        while let Some(id) = open.pop() {
            if !is_out[id] && self.nodes[id].next.iter().all(|&to| is_out[to]) {
                is_out[id] = true;
                open.extend(&self.nodes[id].previous);
            }
        }
        all.filter(|&id| !is_out[id]).collect()
    }

    /// Takes `first` out of `nodes`, with all that it leads to and all that lead to those.
    /// Gives `first` and those that it leads to.
    pub fn take_loop(&self, first: NodeId, nodes: &mut BTreeSet<NodeId>) -> Vec<NodeId> {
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
