//! Which way is forward. A run is cut into subgoals at each key, door and needed coin, and each
//! subgoal has a distance field of its own, made when a search first gets there.

use std::collections::BTreeMap;

use super::distance_field::{Distance, DistanceField};
use crate::collide::Cell;
use crate::level::Tile;
use crate::sim::World;
use crate::solve::budget::{Fuel, Garbage, storage::hash_of};
use crate::solve::{contents::Contents, problem::Problem};

/// How much nearer the end it is taken to be when a subgoal begins, and for each needed coin.
const REWARD: Distance = 4;

/// A subgoal's place in the heuristic's list. The first leads straight to a goal, through every door.
pub type SubgoalId = u32;

struct Subgoal {
    field: DistanceField,
    /// Where it was first entered, and the estimate there. Fields are shifted to agree with that.
    entry: (Cell, Distance),
}

pub struct Heuristic {
    needs_coins: bool,
    subgoals: Vec<Subgoal>,
    /// The fields of this many subgoals are complete.
    ready: usize,
    /// By the hash of the keys and doors used, and the next coin.
    known: BTreeMap<u64, SubgoalId>,
    most_subgoals: usize,
}

fn cell_of(world: &World) -> Cell {
    Cell::at(world.player().body.centre())
}

impl Heuristic {
    pub fn new(problem: &Problem, budget: usize) -> Heuristic {
        /// Beyond this, new subgoals are more likely to be reorderings than progress.
        const MOST_SUBGOALS: usize = 2000;
        let field = DistanceField::new(&problem.start, problem.contents.goals.clone(), None);
        let most_subgoals = (budget / field.bytes()).min(MOST_SUBGOALS);
        let subgoals = vec![Subgoal { field, entry: (cell_of(&problem.start), 0) }];
        let needs_coins = problem.needs_coins();
        Heuristic { needs_coins, subgoals, ready: 0, known: BTreeMap::new(), most_subgoals }
    }

    pub fn bytes(&self) -> usize {
        self.subgoals.len() * self.subgoals[0].field.bytes()
    }

    /// Works on the fields, and says whether all are complete.
    pub fn advance(&mut self, start: &World, fuel: &mut Fuel) -> bool {
        while let Some(subgoal) = self.subgoals.get_mut(self.ready) {
            if !subgoal.field.advance(start, fuel) {
                return false;
            }
            self.ready += 1;
        }
        true
    }

    /// How far `world` is from the end. Only differences mean anything.
    pub fn estimate(&self, subgoal: SubgoalId, world: &World) -> Distance {
        let Subgoal { field, entry: (entry, at_entry) } = &self.subgoals[subgoal as usize];
        if subgoal as usize >= self.ready {
            return *at_entry - self.reward(world);
        }
        at_entry + field.distance(cell_of(world)) - field.distance(*entry) - self.reward(world)
    }

    fn reward(&self, world: &World) -> Distance {
        if self.needs_coins { REWARD * world.coins() as Distance } else { 0 }
    }

    /// The subgoal of `world`, which was in subgoal `before` until it took or opened something.
    pub fn subgoal_of(
        &mut self,
        world: &World,
        before: SubgoalId,
        contents: &Contents,
    ) -> SubgoalId {
        let coin = self.next_coin(world);
        let has_locks = contents.has(Tile::Door);
        if coin.is_none() && !has_locks && !self.needs_coins {
            return before;
        }
        let name = hash_of((has_locks.then_some(&world.state.changes.used), coin));
        if let Some(&subgoal) = self.known.get(&name) {
            return subgoal;
        }
        if self.subgoals.len() >= self.most_subgoals {
            return before;
        }
        let mut sources = coin.map_or_else(|| contents.goals.clone(), |coin| vec![coin]);
        let locked = (has_locks && world.keys() == 0).then(|| world.clone());
        if locked.is_some() {
            sources.extend(contents.keys.iter().filter(|&&key| world.tile(key) == Tile::Key));
        }
        let entry = (cell_of(world), self.estimate(before, world) + self.reward(world) - REWARD);
        let subgoal = self.subgoals.len() as SubgoalId;
        self.subgoals.push(Subgoal { field: DistanceField::new(world, sources, locked), entry });
        self.known.insert(name, subgoal);
        subgoal
    }

    pub fn discard(self, garbage: &mut Garbage) {
        garbage.add(self.subgoals.into_iter(), |subgoal| subgoal.field.bytes());
    }

    /// The coin to go for: the furthest from a goal, as it would be the hardest to come back for.
    fn next_coin(&self, world: &World) -> Option<Cell> {
        let coins = if self.needs_coins { &self.subgoals[0].field.coins[..] } else { &[] };
        coins.iter().rev().copied().find(|&coin| world.tile(coin) == Tile::Coin)
    }
}
