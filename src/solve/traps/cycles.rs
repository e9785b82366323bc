//! Finds the places in which the player stays alive and never comes to rest, such as a pit of
//! springs. In a local search they show as cycles of moves that lead to no vertex and no win.
//!
//! A *vertex* is a place where the player can stay, in the graph of the whole level. A *local
//! search* is a short search from one vertex for the next ones, and a *node* is a state in it.

use std::collections::BTreeSet;

use super::graph::{PlaceGraph, VertexId};
use super::moves::{MoveGraph, NodeId};
use super::place::{Place, is_rising};
use super::survival::{SURVIVAL_TICKS, SurvivalSearch};
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Script, TICK_RATE, World};
use crate::solve::{Problem, Stepper};

/// A cycle is played for this long to find its lowest point.
const LAP_TICKS: Ticks = 4 * TICK_RATE;

/// A local search merges states, so what looks like a cycle may be only a slow fall to death. This
/// plays each one to find out.
pub struct CycleCheck {
    from: VertexId,
    moves: MoveGraph,
    untried: BTreeSet<NodeId>,
    trying: Option<NodeId>,
    survival: SurvivalSearch,
}

impl CycleCheck {
    pub fn new(from: VertexId, moves: MoveGraph, stepper: &mut Stepper) -> CycleCheck {
        stepper.budget.spend(moves.nodes.len() / 4);
        let untried = moves.closed_cycles();
        CycleCheck { from, moves, untried, trying: None, survival: SurvivalSearch::new(stepper) }
    }

    /// Says whether it is done.
    pub fn advance(
        &mut self,
        graph: &mut PlaceGraph,
        problem: &Problem,
        stepper: &mut Stepper,
    ) -> bool {
        loop {
            if let Some(id) = self.trying {
                let Some(found) = self.survival.advance(problem, stepper) else { return false };
                found.into_iter().for_each(|script| self.add_vertex(id, &script, graph, stepper));
            }
            // The node that the local search found last is the furthest into its cycle.
            self.trying = self.untried.pop_last();
            let Some(id) = self.trying else {
                graph.vertices[self.from].is_searched = true;
                return true;
            };
            self.survival.begin(self.moves.nodes[id].world.clone(), LAP_TICKS + SURVIVAL_TICKS);
        }
    }

    /// Adds a vertex for the cycle that `script` survives from the node `id`. Its world is the
    /// cycle's lowest point: a proof that the goal is out of reach assumes that a player in mid-air
    /// has a whole jump left, so it is likeliest to succeed from there.
    fn add_vertex(
        &mut self,
        id: NodeId,
        script: &Script,
        graph: &mut PlaceGraph,
        stepper: &mut Stepper,
    ) {
        let cell = |world: &World| Cell::at(world.player().body.centre());
        let depth = |world: &World| (!is_rising(world), world.player().body.pos.y);
        let nodes = self.moves.take_cycle(id, &mut self.untried);
        let cells = nodes.iter().map(|&id| cell(&self.moves.nodes[id].world)).collect();
        let node = &self.moves.nodes[id];
        let (mut world, mut lowest) = (node.world.clone(), (node.world.clone(), 0));
        for (ticks, buttons) in (1..=LAP_TICKS as usize).zip(script.buttons()) {
            stepper.step(&mut world, buttons);
            if let Some(to) = Place::of(&world).and_then(|place| graph.find(place)) {
                return graph.add_edge(self.from, to, &world);
            }
            if depth(&world) > depth(&lowest.0) {
                lowest = (world.clone(), ticks);
            }
        }
        let (world, ticks) = lowest;
        let way = self.moves.script(node.action).buttons().chain(script.buttons().take(ticks));
        if let Some(to) = graph.add_cycle(&world, cells, (self.from, way.collect())) {
            graph.add_edge(self.from, to, &world);
        }
    }
}
