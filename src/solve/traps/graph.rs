//! The trap finder's graph: the places at which the player can stay, the ways between them, and
//! which of them are *safe*, meaning that a win is known from there.
//!
//! A *place* is a floor in one layout. A *floor* is a stretch of ground, a platform, a crate, or a
//! *cycle* of moves that keeps the player alive, as in a pit of springs. A *layout* is all that
//! play can change for good: the level's memory, the crates' cells and the enemies left.
//!
//! A *local search* plays the real game from one vertex to find its edges, in more or less
//! [`Detail`].

use std::collections::{BTreeMap, BTreeSet};

use super::place::{Cause, Floor, Place, cell_of, come_to_rest, entities_of};
use crate::collide::Cell;
use crate::sim::{EntityKind, Script, World};
use crate::solve::Stepper;
use crate::solve::budget::{HashIndex, heap_bytes};

/// An index into [`PlaceGraph::vertices`]. The start is 0.
pub type VertexId = usize;

/// Few enough vertices to go through within one frame.
const MAX_VERTICES: usize = 8192;
const MAX_BYTES: usize = 64 << 20;
/// A floor's fine search waits until it has had coarse ones in this many layouts.
const FINE_DELAY: u32 = 8;

/// How closely a local search looks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// Like `Coarse`, but it only walks, and makes the moves that have led somewhere from the same
    /// floor before. It is for a vertex whose [`Place::features`] are all old (a novelty test).
    Quick,
    /// It rounds positions to a cell.
    Coarse,
    /// It rounds positions to half a cell, waits for entities, and leaves the player idle.
    Fine,
}

/// A place, and the first world that was found to stay there.
pub struct Vertex {
    pub world: World,
    pub place: Place,
    /// The cells that the player is in here: those of the floor, or of the cycle.
    pub cells: BTreeSet<Cell>,
    /// The parent vertex, and the buttons that lead from its world to this one.
    way_in: (VertexId, Script),
    exits: Vec<VertexId>,
    entrances: Vec<VertexId>,
    /// The coins that can be taken on a way here. They count as safe once this vertex is.
    coins: BTreeSet<Cell>,
    /// Whether it leads to a win.
    pub is_safe: bool,
    /// Whether its world has been proved unable to win.
    is_lost: bool,
    pub is_searched: bool,
    /// Whether it gets only a quick search.
    is_quick: bool,
}

#[derive(Default)]
pub struct PlaceGraph {
    pub vertices: Vec<Vertex>,
    by_place: BTreeMap<Place, VertexId>,
    /// How many vertices each floor has: in all (`None`), and with a crate in each cell.
    counts: BTreeMap<(Floor, Option<Cell>), u32>,
    /// The local searches to make: a priority (lowest first), the vertex, and the detail. Layouts
    /// may be countless, so a new floor comes first, as does a crate in a new cell.
    queue: BTreeSet<(u32, VertexId, Detail)>,
    /// The [`Place::features`] of all the vertices.
    features: BTreeSet<Place>,
    /// The moves that quick searches make. See `LocalSearch::move_key`.
    pub useful_moves: BTreeSet<u64>,
    bytes: usize,
    /// Whether a vertex was left out for lack of room.
    pub is_full: bool,
    /// The floors of the safe vertices.
    pub safe_cells: BTreeSet<Cell>,
    /// The coins that can be taken on a way to a win.
    pub safe_coins: BTreeSet<Cell>,
    /// The states in water, on ladders or with air jumps that local searches from safe vertices
    /// have visited, so that each need not search them again. See `LocalSearch::shared_key`.
    pub shared_states: HashIndex,
    /// The first world to reach each checkpoint.
    pub checkpoints: BTreeMap<Cell, World>,
}

impl PlaceGraph {
    pub fn new(start: &World) -> PlaceGraph {
        let mut graph =
            PlaceGraph { safe_coins: start.coins.iter().collect(), ..PlaceGraph::default() };
        graph.add(start.clone(), Place::start(start), (0, Script::default()));
        graph
    }

    fn add(&mut self, mut world: World, place: Place, way_in: (VertexId, Script)) -> VertexId {
        let mut count = |cell| {
            let count = self.counts.entry((place.floor, cell)).or_default();
            *count += 1;
            *count
        };
        let (id, layouts) = (self.vertices.len(), count(None));
        let crates = entities_of(&world, EntityKind::Crate).map(|one| count(Some(cell_of(one))));
        let priority = crates.fold(layouts, u32::min);
        let is_quick = place.features(&world).filter(|&one| self.features.insert(one)).count() == 0;
        if is_quick {
            self.queue.insert((priority, id, Detail::Quick));
        } else {
            self.queue.insert((priority, id, Detail::Coarse));
            self.queue.insert((FINE_DELAY * layouts, id, Detail::Fine));
        }
        // So that a local search from here sees which coins its own moves take.
        world.coins = Default::default();
        self.bytes += size_of::<Vertex>() + heap_bytes(&world) + way_in.1.ticks() as usize;
        let is_lost = self.vertices.get(way_in.0).is_some_and(|from| from.is_lost);
        let (exits, entrances, coins, is_safe, is_searched) = Default::default();
        let cells = place.floor.cells().collect();
        let vertex = Vertex {
            world,
            place,
            cells,
            way_in,
            exits,
            entrances,
            coins,
            is_safe,
            is_lost,
            is_searched,
            is_quick,
        };
        self.vertices.push(vertex);
        self.by_place.insert(place, id);
        id
    }

    pub fn find(&self, place: Place) -> Option<VertexId> {
        self.by_place.get(&place).copied()
    }

    /// The vertex at which `world` comes to rest, if it does. `way` gives the buttons that led to
    /// `world` from the vertex `from`.
    pub fn rest_vertex(
        &mut self,
        world: &World,
        from: VertexId,
        way: impl FnOnce() -> Script,
        stepper: &mut Stepper,
    ) -> Option<VertexId> {
        let (world, place, ticks) = come_to_rest(world, stepper)?;
        self.find(place).or_else(|| {
            self.has_room().then(|| {
                let mut way = way();
                way.push(ticks, Default::default());
                self.add(world, place, (from, way))
            })
        })
    }

    /// The vertex for a cycle of moves through `cells`, whose lowest point is `world`.
    pub fn add_cycle(
        &mut self,
        world: &World,
        mut cells: BTreeSet<Cell>,
        way_in: (VertexId, Script),
    ) -> Option<VertexId> {
        let (place, lowest) = (Place::in_cycle(world), Cell::at(world.player().body.centre()));
        let is_same = |vertex: &Vertex| {
            let is_alike = vertex.place.floor.is_cycle() && vertex.place.layout == place.layout;
            is_alike && vertex.cells.contains(&lowest)
        };
        let known = self.vertices.iter().position(is_same);
        let id =
            known.or_else(|| self.has_room().then(|| self.add(world.clone(), place, way_in)))?;
        cells.insert(lowest);
        self.vertices[id].cells.extend(cells);
        Some(id)
    }

    fn has_room(&mut self) -> bool {
        self.is_full |= self.vertices.len() >= MAX_VERTICES || self.bytes > MAX_BYTES;
        !self.is_full
    }

    /// Adds an edge. `world` is the state at its end, which has the coins taken on the way.
    pub fn add_edge(&mut self, from: VertexId, to: VertexId, world: &World) {
        if from != to && !self.vertices[from].exits.contains(&to) {
            self.vertices[from].exits.push(to);
            self.vertices[to].entrances.push(from);
        }
        if self.vertices[to].is_safe {
            self.mark_safe(from, world);
        } else {
            self.vertices[to].coins.extend(world.coins.iter());
        }
    }

    /// Marks `from`, and every vertex that leads to it, as safe. `world` has the coins taken on the
    /// way.
    pub fn mark_safe(&mut self, from: VertexId, world: &World) {
        self.safe_coins.extend(world.coins.iter());
        let mut open = vec![from];
        while let Some(vertex) = open.pop().map(|id| &mut self.vertices[id]) {
            if !vertex.is_safe && !vertex.is_lost {
                vertex.is_safe = true;
                self.safe_cells.extend(vertex.place.floor.cells());
                self.safe_coins.extend(std::mem::take(&mut vertex.coins));
                open.extend(&vertex.entrances);
            }
        }
    }

    /// Records a proof that a vertex's world cannot win. Nor then can those of its descendants.
    pub fn mark_lost(&mut self, id: VertexId) {
        self.vertices[id].is_lost = true;
        for later in id + 1..self.vertices.len() {
            self.vertices[later].is_lost |= self.vertices[self.vertices[later].way_in.0].is_lost;
        }
    }

    pub fn note_checkpoint(&mut self, world: &World) {
        if let Some(cell) = world.checkpoint() {
            self.checkpoints.entry(cell).or_insert_with(|| world.clone());
        }
    }

    pub fn safe_places(&self) -> BTreeSet<Place> {
        self.vertices.iter().filter(|vertex| vertex.is_safe).map(|vertex| vertex.place).collect()
    }

    /// Queues a coarse search of each vertex that `id` leads to and that has had only a quick one,
    /// which may have missed the way out. Says whether there were any.
    pub fn redo_quick_searches(&mut self, id: VertexId) -> bool {
        let queued = self.queue.len();
        for id in self.reached_from(id, |to| !to.is_safe && !to.is_lost) {
            let vertex = &mut self.vertices[id];
            if vertex.is_quick && !vertex.is_lost {
                (vertex.is_quick, vertex.is_searched) = (false, false);
                self.queue.insert((0, id, Detail::Coarse));
            }
        }
        self.queue.len() > queued
    }

    /// The vertex to search from next, and how.
    pub fn next_search(&mut self) -> Option<(VertexId, Detail)> {
        loop {
            let (_, id, detail) = self.queue.pop_first()?;
            if !self.vertices[id].is_lost {
                return Some((id, detail));
            }
            self.vertices[id].is_searched = true;
        }
    }

    pub fn is_searched(&self) -> bool {
        self.queue.is_empty()
    }

    /// The buttons that lead from the start to a vertex.
    pub fn way_to(&self, id: VertexId) -> Script {
        let back = |&id: &VertexId| (id > 0).then(|| self.vertices[id].way_in.0);
        let vertices: Vec<VertexId> = std::iter::successors(Some(id), back).collect();
        vertices.iter().rev().flat_map(|&id| self.vertices[id].way_in.1.buttons()).collect()
    }

    /// For each vertex, whether it leads to one that is yet to be searched.
    pub fn leads_to_unsearched(&self) -> Vec<bool> {
        let mut leads_to_unsearched: Vec<bool> =
            self.vertices.iter().map(|vertex| !vertex.is_searched && !vertex.is_lost).collect();
        let mut open: Vec<VertexId> =
            (0..leads_to_unsearched.len()).filter(|&id| leads_to_unsearched[id]).collect();
        while let Some(id) = open.pop() {
            let entrances = self.vertices[id].entrances.iter();
            open.extend(
                entrances.filter(|&&from| !std::mem::replace(&mut leads_to_unsearched[from], true)),
            );
        }
        leads_to_unsearched
    }

    /// Whether no layout is known in which the player can win from `floor`.
    fn is_hopeless(&self, floor: Floor) -> bool {
        floor.is_cycle() || floor.cells().any(|cell| !self.safe_cells.contains(&cell))
    }

    /// The mistake that leads from a safe vertex to this one. `None` if this one is safe, or no
    /// safe vertex has an edge to it.
    pub fn cause(&self, id: VertexId) -> Option<Cause> {
        let vertex = Some(&self.vertices[id]).filter(|vertex| !vertex.is_safe)?;
        let safe =
            vertex.entrances.iter().map(|&from| &self.vertices[from]).filter(|from| from.is_safe);
        // Whether the only change since `from` is that a crumbled block has grown back.
        let has_regrown =
            |from: &Vertex| from.place == Place { has_crumbled_above: true, ..vertex.place };
        let from =
            safe.min_by_key(|from| (from.place.layout != vertex.place.layout, !has_regrown(from)))?;
        Some(match Cause::between(&from.world, &vertex.world) {
            cause @ (Cause::Door(_) | Cause::Switch(_)) => cause,
            _ if self.is_hopeless(vertex.place.floor) => Cause::Ground,
            _ if has_regrown(from) => Cause::Regrowth,
            cause => cause,
        })
    }

    /// The cells of the trap at `id`: the floors that it leads to within the same layout. Floors
    /// that are safe in some other layout and floors that never are belong to different traps.
    pub fn trap_cells(&self, id: VertexId) -> BTreeSet<Cell> {
        let Place { floor, layout, .. } = self.vertices[id].place;
        let belongs = |to: &Vertex| {
            let is_alike = self.is_hopeless(to.place.floor) == self.is_hopeless(floor);
            !to.is_safe && to.place.layout == layout && is_alike
        };
        let vertices = self.reached_from(id, belongs);
        vertices.iter().flat_map(|&id| self.vertices[id].cells.iter().copied()).collect()
    }

    /// `id`, and all that it leads to through vertices that `belongs` accepts.
    fn reached_from(&self, id: VertexId, belongs: impl Fn(&Vertex) -> bool) -> BTreeSet<VertexId> {
        let (mut seen, mut open) = (BTreeSet::from([id]), vec![id]);
        while let Some(id) = open.pop() {
            let exits = self.vertices[id].exits.iter();
            open.extend(exits.filter(|&&to| belongs(&self.vertices[to]) && seen.insert(to)));
        }
        seen
    }
}
