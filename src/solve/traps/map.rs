//! The places at which the player can stay, the ways between them, and which can still win.

use std::collections::{BTreeMap, BTreeSet};

use super::place::{Cause, Floor, Place, all, cell_of, come_to_rest};
use crate::collide::Cell;
use crate::sim::{EntityKind, Script, World};
use crate::solve::Stepper;
use crate::solve::budget::{Table, heap_bytes};

/// An index into [`Map::stops`]. The start is 0.
pub type StopId = usize;

/// Few enough to go through within a frame.
const MOST_STOPS: usize = 8192;
const MOST_BYTES: usize = 64 << 20;
/// A floor is searched finely once it has been searched coarsely in this many layouts.
const FINE_DELAY: u32 = 8;

/// A place, and the first world that was found to stay there.
pub struct Stop {
    pub world: World,
    pub place: Place,
    /// Where it leaves the player: on its floor, or along its loop.
    pub cells: BTreeSet<Cell>,
    /// The stop whose world becomes this one, and the buttons that make it so.
    way_in: (StopId, Script),
    exits: Vec<StopId>,
    entrances: Vec<StopId>,
    /// Those that can be taken on a way here.
    coins: BTreeSet<Cell>,
    /// Whether it leads to a win.
    pub is_safe: bool,
    /// Whether its world has been proved unable to win.
    is_lost: bool,
    pub is_surveyed: bool,
}

#[derive(Default)]
pub struct Map {
    pub stops: Vec<Stop>,
    by_place: BTreeMap<Place, StopId>,
    /// How many stops each floor has: in all, and with a crate in each cell.
    counts: BTreeMap<(Floor, Option<Cell>), u32>,
    /// The surveys to make: a priority, the stop, and whether it is a fine one. Layouts may be
    /// countless, so a new floor comes first, as does a crate in a new cell.
    queue: BTreeSet<(u32, StopId, bool)>,
    bytes: usize,
    /// Whether a stop was left out for lack of room.
    pub is_full: bool,
    /// The floors of the safe stops.
    pub safe_cells: BTreeSet<Cell>,
    /// The coins that can be taken on a way to a win.
    pub safe_coins: BTreeSet<Cell>,
    /// The closed set that surveys from safe stops share. See `Survey::shared_key`.
    pub shared_states: Table,
    /// The first world to reach each checkpoint.
    pub checkpoints: BTreeMap<Cell, World>,
}

impl Map {
    pub fn new(start: &World) -> Map {
        let mut map = Map { safe_coins: start.coins.iter().collect(), ..Map::default() };
        map.add(start.clone(), Place::start(start), (0, Script::default()));
        map
    }

    fn add(&mut self, mut world: World, place: Place, way_in: (StopId, Script)) -> StopId {
        let mut count = |cell| {
            let count = self.counts.entry((place.floor, cell)).or_default();
            *count += 1;
            *count
        };
        let (id, layouts) = (self.stops.len(), count(None));
        let crates = all(&world, EntityKind::Crate).map(|one| count(Some(cell_of(one))));
        self.queue.extend([
            (crates.fold(layouts, u32::min), id, false),
            (FINE_DELAY * layouts, id, true),
        ]);
        // So that a survey from here sees which coins its own moves take.
        world.coins = Default::default();
        self.bytes += size_of::<Stop>() + heap_bytes(&world) + way_in.1.ticks() as usize;
        let is_lost = self.stops.get(way_in.0).is_some_and(|from| from.is_lost);
        let (exits, entrances, coins, is_safe, is_surveyed) = Default::default();
        let cells = place.floor.cells().collect();
        let stop = Stop {
            world,
            place,
            cells,
            way_in,
            exits,
            entrances,
            coins,
            is_safe,
            is_lost,
            is_surveyed,
        };
        self.stops.push(stop);
        self.by_place.insert(place, id);
        id
    }

    pub fn find(&self, place: Place) -> Option<StopId> {
        self.by_place.get(&place).copied()
    }

    /// The stop at which `world` comes to rest, if it does. `way` gives the buttons that led to
    /// `world` from the stop `from`.
    pub fn rest(
        &mut self,
        world: &World,
        from: StopId,
        way: impl FnOnce() -> Script,
        stepper: &mut Stepper,
    ) -> Option<StopId> {
        let (world, place, ticks) = come_to_rest(world, stepper)?;
        self.find(place).or_else(|| {
            self.has_room().then(|| {
                let mut way = way();
                way.push(ticks, Default::default());
                self.add(world, place, (from, way))
            })
        })
    }

    /// The stop for a loop of moves through `cells`, whose lowest point is `world`.
    pub fn add_loop(
        &mut self,
        world: &World,
        mut cells: BTreeSet<Cell>,
        way_in: (StopId, Script),
    ) -> Option<StopId> {
        let (place, lowest) = (Place::in_loop(world), Cell::at(world.player().body.centre()));
        let is_same = |stop: &Stop| {
            let is_alike = stop.place.floor.is_loop() && stop.place.layout == place.layout;
            is_alike && stop.cells.contains(&lowest)
        };
        let known = self.stops.iter().position(is_same);
        let id =
            known.or_else(|| self.has_room().then(|| self.add(world.clone(), place, way_in)))?;
        cells.insert(lowest);
        self.stops[id].cells.extend(cells);
        Some(id)
    }

    fn has_room(&mut self) -> bool {
        self.is_full |= self.stops.len() >= MOST_STOPS || self.bytes > MOST_BYTES;
        !self.is_full
    }

    /// Notes a way from one stop to another, at whose end is `world`.
    pub fn link(&mut self, from: StopId, to: StopId, world: &World) {
        if from != to && !self.stops[from].exits.contains(&to) {
            self.stops[from].exits.push(to);
            self.stops[to].entrances.push(from);
        }
        if self.stops[to].is_safe {
            self.win(from, world);
        } else {
            self.stops[to].coins.extend(world.coins.iter());
        }
    }

    /// Notes that a stop leads to a win, by way of `world`. So do all that lead to it.
    pub fn win(&mut self, from: StopId, world: &World) {
        self.safe_coins.extend(world.coins.iter());
        let mut open = vec![from];
        while let Some(stop) = open.pop().map(|id| &mut self.stops[id]) {
            if !stop.is_safe && !stop.is_lost {
                stop.is_safe = true;
                self.safe_cells.extend(stop.place.floor.cells());
                self.safe_coins.extend(std::mem::take(&mut stop.coins));
                open.extend(&stop.entrances);
            }
        }
    }

    /// Notes a proof that a stop's world cannot win. Nor can the worlds that were made from it.
    pub fn lose(&mut self, id: StopId) {
        self.stops[id].is_lost = true;
        for later in id + 1..self.stops.len() {
            self.stops[later].is_lost |= self.stops[self.stops[later].way_in.0].is_lost;
        }
    }

    pub fn note_checkpoint(&mut self, world: &World) {
        if let Some(cell) = world.checkpoint() {
            self.checkpoints.entry(cell).or_insert_with(|| world.clone());
        }
    }

    /// The stop to survey next, and whether finely.
    pub fn next_survey(&mut self) -> Option<(StopId, bool)> {
        loop {
            let (_, id, is_fine) = self.queue.pop_first()?;
            if !self.stops[id].is_lost {
                return Some((id, is_fine));
            }
            self.stops[id].is_surveyed = true;
        }
    }

    pub fn is_surveyed(&self) -> bool {
        self.queue.is_empty()
    }

    /// The buttons that lead from the start to a stop.
    pub fn way_to(&self, id: StopId) -> Script {
        let back = |&id: &StopId| (id > 0).then(|| self.stops[id].way_in.0);
        let stops: Vec<StopId> = std::iter::successors(Some(id), back).collect();
        stops.iter().rev().flat_map(|&id| self.stops[id].way_in.1.buttons()).collect()
    }

    /// For each stop, whether it leads to one that is yet to be surveyed.
    pub fn open_ends(&self) -> Vec<bool> {
        let mut is_open: Vec<bool> =
            self.stops.iter().map(|stop| !stop.is_surveyed && !stop.is_lost).collect();
        let mut open: Vec<StopId> = (0..is_open.len()).filter(|&id| is_open[id]).collect();
        while let Some(id) = open.pop() {
            let entrances = self.stops[id].entrances.iter();
            open.extend(entrances.filter(|&&from| !std::mem::replace(&mut is_open[from], true)));
        }
        is_open
    }

    /// Whether no layout is known in which the player can win from `floor`.
    fn is_hopeless(&self, floor: Floor) -> bool {
        floor.is_loop() || floor.cells().any(|cell| !self.safe_cells.contains(&cell))
    }

    /// What makes a stop the first of a trap. `None` if it is safe, or no safe one leads to it.
    pub fn cause(&self, id: StopId) -> Option<Cause> {
        let stop = Some(&self.stops[id]).filter(|stop| !stop.is_safe)?;
        let safe = stop.entrances.iter().map(|&from| &self.stops[from]).filter(|from| from.is_safe);
        let has_regrown = |from: &Stop| from.place == Place { has_hole: true, ..stop.place };
        let from =
            safe.min_by_key(|from| (from.place.layout != stop.place.layout, !has_regrown(from)))?;
        Some(match Cause::between(&from.world, &stop.world) {
            door @ Cause::Door(_) => door,
            _ if self.is_hopeless(stop.place.floor) => Cause::Ground,
            _ if has_regrown(from) => Cause::Regrowth,
            cause => cause,
        })
    }

    /// The cells of the floors that a stop leads to with nothing else changed. If its own floor is
    /// safe in some layout, those that never are belong to another trap.
    pub fn ground(&self, id: StopId) -> BTreeSet<Cell> {
        let Place { floor, layout, .. } = self.stops[id].place;
        let belongs = |to: &Stop| {
            let is_alike = self.is_hopeless(to.place.floor) == self.is_hopeless(floor);
            !to.is_safe && to.place.layout == layout && is_alike
        };
        let (mut seen, mut open) = ([id].into_iter().collect::<BTreeSet<_>>(), vec![id]);
        while let Some(id) = open.pop() {
            let exits = self.stops[id].exits.iter();
            open.extend(exits.filter(|&&to| belongs(&self.stops[to]) && seen.insert(to)));
        }
        seen.iter().flat_map(|&id| self.stops[id].cells.iter().copied()).collect()
    }
}
