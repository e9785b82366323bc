//! Adds to the map by following a route that wins.

use super::map::{Map, StopId};
use super::place::Place;
use crate::sim::{Buttons, Script, Status, World};
use crate::solve::Stepper;

/// Plays a route that wins from a stop, and marks each stop along it as safe.
pub struct Tour {
    from: StopId,
    world: World,
    route: Vec<Buttons>,
    played: usize,
    /// Where the player stood last.
    place: Option<Place>,
}

impl Tour {
    pub fn new(from: StopId, route: &Script, map: &Map) -> Tour {
        let world = map.stops[from].world.clone();
        Tour { from, world, route: route.buttons().collect(), played: 0, place: None }
    }

    /// Says whether it is done.
    pub fn advance(&mut self, map: &mut Map, stepper: &mut Stepper) -> bool {
        while stepper.fuel.is_left() {
            let Some(&buttons) = self.route.get(self.played) else {
                map.win(self.from, &self.world);
                return true;
            };
            stepper.step(&mut self.world, buttons);
            self.played += 1;
            map.note_checkpoint(&self.world);
            let place = Place::of(&self.world).filter(|_| self.world.status() == Status::Playing);
            if let Some(new) = place.filter(|_| place != self.place) {
                self.place = place;
                let way = || self.route[..self.played].iter().copied().collect();
                let stop = map.find(new).or_else(|| map.rest(&self.world, self.from, way, stepper));
                // A player who lets go may slide on to somewhere that the route never was.
                if let Some(stop) = stop.filter(|&stop| map.stops[stop].place == new) {
                    map.win(stop, &self.world);
                }
            }
        }
        false
    }
}
