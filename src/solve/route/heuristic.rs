//! The route search's heuristic: an estimate of how far a world is from a win.
//!
//! The way is cut into *subgoals*. Taking a key, a pickup or a required coin, opening a door or
//! flipping a channel begins a new one. Its distance field points to the nearest of what is wanted
//! next: a key while the doors are locked, a pickup, a switch that has not been tried, a crate for
//! a plate, and the next coin or the goal. A field is made when the search first needs it.

use std::collections::{BTreeMap, BTreeSet};

use super::distance_field::{Distance, DistanceField};
use super::resolution::crates;
use crate::collide::Cell;
use crate::level::Tile;
use crate::sim::{Buttons, World};
use crate::solve::budget::hash_of;
use crate::solve::{Budget, DropQueue, Problem};

/// Taken off the estimate for each subgoal begun and each needed coin taken.
const REWARD: Distance = 4;

/// An index into the list of subgoals. Subgoal 0 leads straight to a goal, through every door and
/// block.
pub type SubgoalId = u32;

struct Subgoal {
    field: DistanceField,
    /// The cell in which the subgoal began, and the estimate there. Measuring from that makes the
    /// distances of different fields comparable.
    entry: (Cell, Distance),
    /// The channels that have been flipped on the way here, even if they have flipped back.
    tried: BTreeSet<u8>,
}

pub struct Heuristic {
    needs_coins: bool,
    subgoals: Vec<Subgoal>,
    /// The fields of this many subgoals are complete.
    ready: usize,
    /// Subgoals, by a hash of their [`unlocks`], the channels tried and the next coin.
    known: BTreeMap<u64, SubgoalId>,
    max_subgoals: usize,
}

fn cell_of(world: &World) -> Cell {
    Cell::at(world.player().body.centre())
}

/// A hash of what has been taken, opened and flipped. Broken bricks are left out: they can be
/// broken in countless combinations, few of which are progress.
pub fn unlocks(world: &World) -> u64 {
    let memory = &world.state.memory;
    let is_brick = |&cell: &Cell| world.level().tile(cell).attributes().is_breakable;
    let removed = memory.lasting.removed.iter().filter(|cell| !is_brick(cell));
    removed.fold(hash_of(memory.flipped), |hash, cell| hash_of((hash, cell)))
}

/// The keys, pickups, switches and crates that may open a new way for `world`.
fn unlockers(world: &World, tried: &BTreeSet<u8>, problem: &Problem) -> impl Iterator<Item = Cell> {
    let wants_key = problem.has(Tile::Door) && world.keys() == 0;
    let keys = problem.keys.iter().take_while(move |_| wants_key);
    let is_unused = |&cell: &Cell| match world.tile(cell) {
        Tile::Switch => !tried.contains(&world.level().channel(cell)),
        tile => tile != Tile::Air,
    };
    let pressed = &world.state.memory.pressed_plates;
    let wants_crate = pressed.len() < problem.plates.len();
    let crates = crates(world).map(|body| Cell::at(body.centre()));
    let spare_crates = crates.filter(move |&cell| wants_crate && !pressed.contains(cell));
    let tiles = keys.chain(&problem.upgrades).chain(&problem.switches);
    tiles.copied().filter(is_unused).chain(spare_crates)
}

impl Heuristic {
    pub fn new(problem: &Problem) -> Heuristic {
        /// Beyond this, new subgoals are more likely to be reorderings than progress.
        const MAX_SUBGOALS: usize = 2000;
        let field = DistanceField::new(&problem.start, problem.goals.clone(), None);
        // The fields may take 3/16 of the memory limit.
        let max_subgoals = (problem.memory / 16 * 3 / field.bytes()).min(MAX_SUBGOALS);
        let subgoals =
            vec![Subgoal { field, entry: (cell_of(&problem.start), 0), tried: BTreeSet::new() }];
        let needs_coins = problem.needs_coins();
        Heuristic { needs_coins, subgoals, ready: 0, known: BTreeMap::new(), max_subgoals }
    }

    pub fn bytes(&self) -> usize {
        self.subgoals.len() * self.subgoals[0].field.bytes()
    }

    /// Works on the fields, and says whether all are complete.
    pub fn advance(&mut self, start: &World, budget: &Budget) -> bool {
        while let Some(subgoal) = self.subgoals.get_mut(self.ready) {
            if !subgoal.field.advance(start, budget) {
                return false;
            }
            self.ready += 1;
        }
        true
    }

    /// How far `world` is from a win. It may be negative: only differences mean anything.
    pub fn estimate(&self, subgoal: SubgoalId, world: &World) -> Distance {
        let Subgoal { field, entry: (entry, at_entry), .. } = &self.subgoals[subgoal as usize];
        if subgoal as usize >= self.ready {
            return *at_entry - self.reward(world);
        }
        at_entry + field.distance(cell_of(world)) - field.distance(*entry) - self.reward(world)
    }

    /// Left or Right, if either leads to a smaller distance.
    pub fn best_arrow(&self, subgoal: SubgoalId, world: &World) -> Buttons {
        let field = &self.subgoals[subgoal as usize].field;
        let [left, here, right] = [-1, 0, 1].map(|dx| field.distance(cell_of(world).offset(dx, 0)));
        match left.min(right) {
            best if best >= here || left == right => Buttons::NONE,
            best if best == left => Buttons::LEFT,
            _ => Buttons::RIGHT,
        }
    }

    fn reward(&self, world: &World) -> Distance {
        if self.needs_coins { REWARD * world.coins() as Distance } else { 0 }
    }

    /// The subgoal of `world`, which was in subgoal `before` until it took or opened something.
    pub fn subgoal_of(&mut self, world: &World, before: SubgoalId, problem: &Problem) -> SubgoalId {
        let coin = self.next_coin(world);
        let has_locks = problem.has(Tile::Door)
            || problem.has(Tile::AbilityPickup)
            || world.level().has_channels();
        if coin.is_none() && !has_locks && !self.needs_coins {
            return before;
        }
        let mut tried = self.subgoals[before as usize].tried.clone();
        let flipped = problem.switches.iter().filter(|&&switch| world.is_flipped(switch));
        tried.extend(flipped.map(|&switch| world.level().channel(switch)));
        let id = hash_of((has_locks.then(|| unlocks(world)), &tried, coin));
        if let Some(&subgoal) = self.known.get(&id) {
            return subgoal;
        }
        if self.subgoals.len() >= self.max_subgoals {
            return before;
        }
        let mut sources = coin.map_or_else(|| problem.goals.clone(), |coin| vec![coin]);
        sources.extend(unlockers(world, &tried, problem));
        let locked = has_locks.then(|| world.clone());
        let entry = (cell_of(world), self.estimate(before, world) + self.reward(world) - REWARD);
        let subgoal = self.subgoals.len() as SubgoalId;
        self.subgoals.push(Subgoal {
            field: DistanceField::new(world, sources, locked),
            entry,
            tried,
        });
        self.known.insert(id, subgoal);
        subgoal
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        drop_queue.add(self.subgoals.into_iter(), |subgoal| subgoal.field.bytes());
    }

    /// The coin to go for: the furthest from a goal, as it would be the hardest to come back for.
    fn next_coin(&self, world: &World) -> Option<Cell> {
        // Subgoal 0's field lists the coins by their distance from a goal, nearest first.
        let coins = if self.needs_coins { &self.subgoals[0].field.coins[..] } else { &[] };
        coins.iter().rev().copied().find(|&coin| world.tile(coin) == Tile::Coin)
    }
}
