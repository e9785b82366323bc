//! Adds to the map the places in which the player lives on and never comes to rest, such as a pit
//! of springs. In a survey they show as loops of moves that lead to no stop.

use std::collections::BTreeSet;

use super::map::{Map, StopId};
use super::moves::{Moves, NodeId};
use super::place::{Place, is_rising};
use super::survival::{SURVIVAL_TICKS, Survival};
use crate::collide::Cell;
use crate::level::Ticks;
use crate::sim::{Script, TICK_RATE, World};
use crate::solve::{Problem, Stepper};

/// The time in which a loop's lowest point is looked for.
const LAP_TICKS: Ticks = 4 * TICK_RATE;

/// A survey merges worlds, so a loop may be no more than a slow fall. Each is played to find out.
pub struct LoopCheck {
    from: StopId,
    moves: Moves,
    untried: BTreeSet<NodeId>,
    trying: Option<NodeId>,
    survival: Survival,
}

impl LoopCheck {
    pub fn new(from: StopId, moves: Moves, stepper: &mut Stepper) -> LoopCheck {
        stepper.fuel.burn(moves.nodes.len() / 4);
        let untried = moves.closed_loops();
        LoopCheck { from, moves, untried, trying: None, survival: Survival::new(stepper) }
    }

    /// Says whether it is done.
    pub fn advance(&mut self, map: &mut Map, problem: &Problem, stepper: &mut Stepper) -> bool {
        loop {
            if let Some(id) = self.trying {
                let Some(found) = self.survival.advance(problem, stepper) else { return false };
                found.into_iter().for_each(|script| self.add_stop(id, &script, map, stepper));
            }
            // The last to be found is the furthest in.
            self.trying = self.untried.pop_last();
            let Some(id) = self.trying else {
                map.stops[self.from].is_surveyed = true;
                return true;
            };
            self.survival.begin(self.moves.nodes[id].world.clone(), LAP_TICKS + SURVIVAL_TICKS);
        }
    }

    /// The stop is where `script` has fallen furthest, as there the bound allows the least height.
    fn add_stop(&mut self, id: NodeId, script: &Script, map: &mut Map, stepper: &mut Stepper) {
        let cell = |world: &World| Cell::at(world.player().body.centre());
        let depth = |world: &World| (!is_rising(world), world.player().body.pos.y);
        let nodes = self.moves.take_loop(id, &mut self.untried);
        let cells = nodes.iter().map(|&id| cell(&self.moves.nodes[id].world)).collect();
        let node = &self.moves.nodes[id];
        let (mut world, mut lowest) = (node.world.clone(), (node.world.clone(), 0));
        for (ticks, buttons) in (1..=LAP_TICKS as usize).zip(script.buttons()) {
            stepper.step(&mut world, buttons);
            if let Some(to) = Place::of(&world).and_then(|place| map.find(place)) {
                return map.link(self.from, to, &world);
            }
            if depth(&world) > depth(&lowest.0) {
                lowest = (world.clone(), ticks);
            }
        }
        let (world, ticks) = lowest;
        let way = self.moves.script(node.hold).buttons().chain(script.buttons().take(ticks));
        if let Some(to) = map.add_loop(&world, cells, (self.from, way.collect())) {
            map.link(self.from, to, &world);
        }
    }
}
