//! Searches for a route that has a given margin.
//!
//! Beside the player runs a crowd of shadows, one for each way in which one key so far could have
//! been early or late. A route is dropped as soon as a shadow dies or strays. The search has no
//! idea where the goal is: it goes on from the place that it has tried least, and favours new ones.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::repeat_n;

use snap8::collide::{Cell, PX, TILE};
use snap8::level::Tile;
use snap8::sim::{Buttons, EntityKind, Status, World};

use crate::margin::{GRACE, changed_keys, keys, played, with_key_of};

/// Lengths for which keys are held, in ticks, beyond the margin itself.
const HOLDS: [usize; 15] = [0, 1, 2, 4, 6, 8, 10, 12, 15, 18, 22, 26, 32, 40, 56];
/// What a press or release costs, in ticks. It keeps routes as plain as a person's.
const KEY_COST: usize = 12;
/// Time is cut into this many phases, which between them cover the slowest patrol.
const PHASES: usize = 12;
const PHASE_TICKS: usize = 24;
/// The work of following up a hold, where that of rejecting one is 1.
const NODE_EFFORT: usize = 8;
/// A place's work counts once more for every so many places found after it.
const AGEING: usize = 40;

/// The end of a route that every shadow has survived.
struct Node {
    hold: Hold,
    world: World,
    /// The world a margin's worth of ticks ago, where early shadows branch off.
    earlier: World,
    shadows: Vec<World>,
}

/// One more hold of keys, after the node `parent`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hold {
    cost: usize,
    parent: usize,
    buttons: Buttons,
    ticks: usize,
    /// A digest of where it ends, so that near twins are tried once.
    likeness: u64,
}

/// The holds that end in one cell, with the keys, doors and crates alike.
#[derive(Default)]
struct Place {
    /// By the phase in which they end, cheapest first.
    holds: [BinaryHeap<Reverse<Hold>>; PHASES],
    /// The work spent on it, weighted by its age.
    effort: usize,
    /// How many places were known before it.
    born: usize,
    turn: usize,
}

impl Place {
    fn is_empty(&self) -> bool {
        self.holds.iter().all(BinaryHeap::is_empty)
    }

    /// By turns the cheapest hold of all and the cheapest of each phase, so that waiting is tried.
    fn take(&mut self) -> Option<Hold> {
        let phases = (0..PHASES).map(|phase| (phase + self.turn / 2) % PHASES);
        let mut filled = phases.filter(|&phase| !self.holds[phase].is_empty());
        let phase = match self.turn % 2 {
            0 => filled.max_by_key(|&phase| self.holds[phase].peek()),
            _ => filled.next(),
        };
        Some(self.holds[phase?].pop()?.0)
    }
}

#[derive(Default)]
struct Search {
    margin: usize,
    /// The cells of the level's keys and doors.
    locks: Vec<Cell>,
    nodes: Vec<Node>,
    seen: HashSet<u64>,
    places: HashMap<u64, Place>,
    /// The places that have holds left, least tried first.
    turns: BinaryHeap<Reverse<(usize, u64)>>,
}

/// A route with at least `margin`, if one turns up among `budget` part routes.
pub fn find(start: &World, margin: usize, budget: usize) -> Option<Vec<Buttons>> {
    let level = start.level();
    let locks = level.cells_of(Tile::Key).chain(level.cells_of(Tile::Door)).collect();
    let mut search = Search { margin, locks, ..Search::default() };
    let (world, earlier) = (start.clone(), start.clone());
    search.add(Node { hold: Hold::default(), world, earlier, shadows: Vec::new() });
    let mut best: Option<Hold> = None;
    let mut limit = budget;
    while let Some(Reverse((_, id))) = search.turns.pop().filter(|_| search.nodes.len() < limit) {
        match search.try_place(id, best.map_or(usize::MAX, |best| best.cost)) {
            Some(node) if node.world.status() == Status::Won => {
                best = Some(node.hold);
                // The first route tends to wander, so look a while longer for a plainer one.
                limit = limit.min(2 * search.nodes.len() + budget / 10);
            }
            Some(node) => search.add(node),
            None => {}
        }
    }
    Some(search.route(best?))
}

impl Search {
    /// Tries the next hold of a place, if it is new and costs less than `ceiling`.
    fn try_place(&mut self, id: u64, ceiling: usize) -> Option<Node> {
        let hold = self.places.get_mut(&id)?.take()?;
        let is_wanted = hold.cost < ceiling && !self.seen.contains(&hold.likeness);
        let node = is_wanted.then(|| self.try_hold(hold)).flatten();

        let known = self.places.len();
        let place = self.places.get_mut(&id)?;
        let work = if node.is_some() { NODE_EFFORT } else { usize::from(is_wanted) };
        place.effort += work * (1 + (known - place.born) / AGEING);
        place.turn += usize::from(node.is_some());
        if !place.is_empty() {
            self.turns.push(Reverse((place.effort, id)));
        }
        node
    }

    /// Plays `hold` with every shadow, old and new.
    fn try_hold(&self, hold: Hold) -> Option<Node> {
        let parent = &self.nodes[hold.parent];
        let held = |ticks| repeat_n(hold.buttons, ticks);
        let earlier = played(&parent.world, held(hold.ticks - self.margin));
        let world = played(&earlier, held(self.margin));
        let ticks = hold.ticks + if world.status() == Status::Won { GRACE } else { 0 };

        let before = parent.hold.buttons;
        let changed = changed_keys(before, hold.buttons);
        let shifts = changed.flat_map(|key| (1..=self.margin).rev().map(move |by| (key, by)));
        let new = shifts.flat_map(|(key, by)| {
            let early = repeat_n(before, self.margin - by)
                .chain(repeat_n(with_key_of(before, hold.buttons, key), by));
            let late = repeat_n(with_key_of(hold.buttons, before, key), by);
            // Nothing can be earlier than the first tick.
            let early = early.take(parent.hold.ticks).chain(held(ticks));
            [played(&parent.earlier, early), played(&parent.world, late.chain(held(ticks - by)))]
        });
        let old = parent.shadows.iter().map(|shadow| played(shadow, held(ticks)));

        let mut shadows = Vec::new();
        for shadow in new.chain(old) {
            if !self.keeps_up(&shadow, &world, &earlier) {
                return None;
            }
            if shadow != world && !shadows.contains(&shadow) {
                shadows.push(shadow);
            }
        }
        Some(Node { hold, world, earlier, shadows })
    }

    /// Whether `shadow` is still doing what the player does. One that is not would fail later.
    fn keeps_up(&self, shadow: &World, world: &World, earlier: &World) -> bool {
        if world.status() == Status::Won {
            return shadow.status() == Status::Won;
        }
        let apart = (shadow.player().body.pos - world.player().body.pos).abs() / PX;
        let is_settled = world.player().grounded && earlier.player().grounded;
        let margin = self.margin as i32;
        let has_missed =
            |&cell: &Cell| earlier.tile(cell) == Tile::Air && shadow.tile(cell) != Tile::Air;
        // In pixels: about what running and falling cover in the margin, and a little more.
        shadow.status() != Status::Dead
            && apart.x <= 4 + 2 * margin
            && apart.y <= if is_settled { 2 } else { 4 + 5 * margin }
            && !self.locks.iter().any(has_missed)
    }

    /// Keeps `node`, and queues every hold that can follow it.
    fn add(&mut self, node: Node) {
        self.seen.insert(node.hold.likeness);
        for buttons in choices(&node.world) {
            let changes = changed_keys(node.hold.buttons, buttons);
            let cost = node.hold.cost + KEY_COST * changes.count();
            let (mut world, mut so_far) = (node.world.clone(), 0);
            for ticks in HOLDS.map(|extra| extra + self.margin.max(3)) {
                world = played(&world, repeat_n(buttons, ticks - so_far));
                so_far = ticks;
                let is_won = world.status() == Status::Won;
                if world.status() == Status::Dead {
                    break;
                }
                let parent = self.nodes.len();
                self.queue(
                    &world,
                    Hold { cost: cost + ticks, parent, buttons, ticks, likeness: 0 },
                );
                if is_won {
                    break;
                }
            }
        }
        self.nodes.push(node);
    }

    /// Files `hold` under the place where it ends, which is `world`.
    fn queue(&mut self, world: &World, hold: Hold) {
        let player = world.player();
        let at = player.body.centre();
        let mut digest = DefaultHasher::new();
        (at / TILE, player.grounded, player.dash_spent, world.status()).hash(&mut digest);
        self.locks.iter().for_each(|&cell| world.tile(cell).hash(&mut digest));
        let crates = world.entities().iter().filter(|thing| thing.kind == EntityKind::Crate);
        crates.for_each(|thing| (thing.body.pos / TILE).hash(&mut digest));
        let id = digest.finish();

        let time = if world.entities().is_empty() { 0 } else { world.tick() as usize };
        (at / (3 * PX), player.velocity / PX, hold.buttons, time / 6).hash(&mut digest);
        let likeness = digest.finish();
        if self.seen.contains(&likeness) {
            return;
        }
        let born = self.places.len();
        let place = self.places.entry(id).or_insert_with(|| Place { born, ..Place::default() });
        if place.is_empty() {
            self.turns.push(Reverse((place.effort, id)));
        }
        place.holds[time / PHASE_TICKS % PHASES].push(Reverse(Hold { likeness, ..hold }));
    }

    fn route(&self, last: Hold) -> Vec<Buttons> {
        let earlier = |hold: &Hold| (hold.ticks > 0).then(|| self.nodes[hold.parent].hold);
        let holds: Vec<Hold> = std::iter::successors(Some(last), earlier).collect();
        holds.iter().rev().flat_map(|hold| repeat_n(hold.buttons, hold.ticks)).collect()
    }
}

/// The sets of keys that are worth holding next.
fn choices(world: &World) -> Vec<Buttons> {
    let [left, right, up, down, dash] = keys();
    let mut choices = vec![Buttons::NONE, left, right, up, up | left, up | right];
    if world.level().tuning().abilities.dash && !world.player().dash_spent {
        choices.extend(choices.clone().into_iter().map(|buttons| buttons | dash));
    }
    let underfoot = Cell::at(world.player().body.centre()).offset(0, 1);
    let is_swimming = world.player().swimming;
    let is_on = |tile| world.tile(underfoot) == tile;
    choices.extend((is_swimming || is_on(Tile::OneWay) || is_on(Tile::Ladder)).then_some(down));
    choices.extend([down | left, down | right].into_iter().filter(|_| is_swimming));
    choices
}
