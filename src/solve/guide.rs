//! Which way is forward. A run is cut into stages at each key, door and needed coin, and each
//! stage has a distance field of its own, made when a search first gets there.

use std::collections::BTreeMap;

use super::field::{Distance, Field};
use super::probe::Fuel;
use super::storage::{Scrap, hash_of};
use super::survey::Survey;
use super::verdict::Quest;
use crate::collide::Cell;
use crate::level::Tile;
use crate::sim::World;

/// How much nearer the end it is taken to be when a stage begins, and for each needed coin.
const REWARD: Distance = 4;

/// A stage's place in the guide's list. The first leads straight to a goal, through every door.
pub(super) type StageId = u32;

struct Stage {
    field: Field,
    /// Where it was first entered, and the estimate there. Fields are shifted to agree with that.
    entry: (Cell, Distance),
}

pub(super) struct Guide {
    quest: Quest,
    stages: Vec<Stage>,
    /// The fields of this many stages are complete.
    ready: usize,
    /// By the hash of the keys and doors used, and the next coin.
    known: BTreeMap<u64, StageId>,
    most_stages: usize,
}

fn cell_of(world: &World) -> Cell {
    Cell::at(world.player().body.centre())
}

impl Guide {
    pub fn new(start: &World, survey: &Survey, quest: Quest, budget: usize) -> Guide {
        /// Beyond this, new stages are more likely to be reorderings than progress.
        const MOST_STAGES: usize = 2000;
        let field = Field::new(start, survey.goals.clone(), None);
        let most_stages = (budget / field.bytes()).min(MOST_STAGES);
        let stages = vec![Stage { field, entry: (cell_of(start), 0) }];
        Guide { quest, stages, ready: 0, known: BTreeMap::new(), most_stages }
    }

    pub fn bytes(&self) -> usize {
        self.stages.len() * self.stages[0].field.bytes()
    }

    /// Works on the fields, and says whether all are complete.
    #[inline]
    pub fn advance(&mut self, start: &World, fuel: &mut Fuel) -> bool {
        while let Some(stage) = self.stages.get_mut(self.ready) {
            if !stage.field.advance(start, fuel) {
                return false;
            }
            self.ready += 1;
        }
        true
    }

    /// How far `world` is from the end. Only differences mean anything.
    #[inline]
    pub fn estimate(&self, stage: StageId, world: &World) -> Distance {
        let Stage { field, entry: (entry, at_entry) } = &self.stages[stage as usize];
        if stage as usize >= self.ready {
            return *at_entry - self.reward(world);
        }
        at_entry + field.distance(cell_of(world)) - field.distance(*entry) - self.reward(world)
    }

    fn reward(&self, world: &World) -> Distance {
        if self.quest.needs_coins() { REWARD * world.coins() as Distance } else { 0 }
    }

    /// The stage of `world`, which was in stage `before` until it took or opened something.
    pub fn stage_of(&mut self, world: &World, before: StageId, survey: &Survey) -> StageId {
        let coin = self.next_coin(world);
        let has_locks = survey.has(Tile::Door);
        if coin.is_none() && !has_locks && !self.quest.needs_coins() {
            return before;
        }
        let name = hash_of((has_locks.then_some(&world.state.changes.used), coin));
        if let Some(&stage) = self.known.get(&name) {
            return stage;
        }
        if self.stages.len() >= self.most_stages {
            return before;
        }
        let mut sources = coin.map_or_else(|| survey.goals.clone(), |coin| vec![coin]);
        let locked = (has_locks && world.keys() == 0).then(|| world.clone());
        if locked.is_some() {
            sources.extend(survey.keys.iter().filter(|&&key| world.tile(key) == Tile::Key));
        }
        let entry = (cell_of(world), self.estimate(before, world) + self.reward(world) - REWARD);
        let stage = self.stages.len() as StageId;
        self.stages.push(Stage { field: Field::new(world, sources, locked), entry });
        self.known.insert(name, stage);
        stage
    }

    pub fn scrap(self, scrap: &mut Scrap) {
        scrap.add(self.stages.into_iter(), |stage| stage.field.bytes());
    }

    /// The coin to go for: the furthest from a goal, as it would be the hardest to come back for.
    fn next_coin(&self, world: &World) -> Option<Cell> {
        let coins = if self.quest.needs_coins() { &self.stages[0].field.coins[..] } else { &[] };
        coins.iter().rev().copied().find(|&coin| world.tile(coin) == Tile::Coin)
    }
}
