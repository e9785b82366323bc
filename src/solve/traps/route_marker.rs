//! Adds what a winning route shows to the place graph.
//!
//! Each vertex of that graph is a *place*: a stretch of floor, together with all that play has
//! changed for good. A vertex is *safe* if a win is known from it.

use super::graph::{PlaceGraph, VertexId};
use super::place::Place;
use crate::sim::{Buttons, Script, Status, World};
use crate::solve::Stepper;

/// Plays a route that wins from a vertex, and marks each vertex along it as safe.
pub struct RouteMarker {
    from: VertexId,
    world: World,
    route: Vec<Buttons>,
    played: usize,
    /// Where the player stood last.
    place: Option<Place>,
}

impl RouteMarker {
    pub fn new(from: VertexId, route: &Script, graph: &PlaceGraph) -> RouteMarker {
        let world = graph.vertices[from].world.clone();
        RouteMarker { from, world, route: route.buttons().collect(), played: 0, place: None }
    }

    /// Says whether it is done.
    pub fn advance(&mut self, graph: &mut PlaceGraph, stepper: &mut Stepper) -> bool {
        while stepper.budget.has_work_left() {
            let Some(&buttons) = self.route.get(self.played) else {
                graph.mark_safe(self.from, &self.world);
                return true;
            };
            stepper.step(&mut self.world, buttons);
            self.played += 1;
            graph.note_checkpoint(&self.world);
            let place = Place::of(&self.world).filter(|_| self.world.status() == Status::Playing);
            if let Some(new) = place.filter(|_| place != self.place) {
                self.place = place;
                let way = || self.route[..self.played].iter().copied().collect();
                let vertex = graph
                    .find(new)
                    .or_else(|| graph.rest_vertex(&self.world, self.from, way, stepper));
                // `rest_vertex` lets go of the buttons until the player stops. They may slide on to
                // a place where the route never was, which is not known to be safe.
                if let Some(vertex) = vertex.filter(|&vertex| graph.vertices[vertex].place == new) {
                    graph.mark_safe(vertex, &self.world);
                }
            }
        }
        false
    }
}
