//! The input that every search shares: the start, what counts as a win, and a summary of the level.

use super::Budget;
use super::proof::{untaught, untaught_setting};
use super::track::Track;
use crate::collide::Cell;
use crate::level::{Ticks, Tile, Touch, Tuning};
use crate::sim::{EntityKind, Status, World};

type WorldPredicate = Box<dyn Fn(&World) -> bool + Send>;

/// The summary of the level is complete only once [`Problem::scan`] has returned `true`.
pub struct Problem {
    pub start: World,
    /// How many coins a win must have. It is 0 unless the target is every coin.
    pub coins_needed: usize,
    /// Whether a world is already known to lead to a win, so that a route may end there.
    pub is_safe: Option<WorldPredicate>,
    /// The memory limit, in bytes.
    pub memory: usize,
    pub goals: Vec<Cell>,
    pub coins: Vec<Cell>,
    pub keys: Vec<Cell>,
    /// The ability pickups.
    pub upgrades: Vec<Cell>,
    pub switches: Vec<Cell>,
    pub plates: Vec<Cell>,
    has_timed_switch: bool,
    /// The leftmost cell of each platform and lift, as the level places it.
    pub platforms: Vec<Cell>,
    /// Whether any platform or lift goes sideways.
    pub has_sideways_track: bool,
    /// Whether any platform or lift goes up and down.
    pub has_vertical_track: bool,
    /// How many crates there are.
    pub crates: i32,
    /// Whether there is a saw, a ball or a turret: an entity whose place the proofs do not track.
    pub has_entity_without_zone: bool,
    /// The name of a tile, ability, header key or setting that the proofs of impossibility have not
    /// been *taught*, meaning that they do not allow for what it does.
    pub untaught: Option<&'static str>,
    /// Whether `untaught` is a tile or an ability, whose rule may read any button or the time.
    pub has_unknown_rule: bool,
    /// The level's tuning, with the speeds of its fastest spring, platform and conveyor.
    pub fastest: Tuning,
    /// The time to the top of a held jump.
    pub rise_ticks: Ticks,
    /// Every kind of tile in the rows scanned so far.
    kinds: Vec<Tile>,
    rows_done: i32,
}

/// What a world means to a search.
#[derive(PartialEq, Eq)]
pub enum Outcome {
    Open,
    Finished,
    /// The player is dead, or has won without the needed coins.
    DeadEnd,
}

impl Problem {
    pub fn new(start: World) -> Problem {
        let (goals, coins, keys, kinds) = Default::default();
        let crates = start.entities().iter().filter(|one| one.kind == EntityKind::Crate).count();
        let (coins_needed, memory, untaught, rows_done) = (0, 768 << 20, None, 0);
        let has_entity_without_zone = start.entities().iter().any(|one| {
            use EntityKind::{Bat, Crate, Platform, Walker};
            !matches!(one.kind, Platform | Crate | Walker | Bat)
        });
        Problem {
            fastest: *start.level().tuning(),
            rise_ticks: start.level().tuning().held_jump().1,
            start,
            coins_needed,
            is_safe: None,
            memory,
            goals,
            coins,
            keys,
            upgrades: Vec::new(),
            switches: Vec::new(),
            plates: Vec::new(),
            has_timed_switch: false,
            platforms: Vec::new(),
            has_sideways_track: false,
            has_vertical_track: false,
            crates: crates as i32,
            has_entity_without_zone,
            untaught,
            has_unknown_rule: false,
            kinds,
            rows_done,
        }
    }

    /// Scans more rows of the level, and says whether the scan is complete.
    pub fn scan(&mut self, budget: &Budget) -> bool {
        const CELLS_PER_WORK: i32 = 16;
        let level = self.start.level();
        while self.rows_done < level.height() && budget.has_work_left() {
            for cell in (0..level.width()).map(|x| Cell::new(x, self.rows_done)) {
                let tile = level.tile(cell);
                match tile.attributes().touch {
                    Touch::Win => self.goals.push(cell),
                    Touch::Coin => self.coins.push(cell),
                    Touch::Key => self.keys.push(cell),
                    Touch::Upgrade => self.upgrades.push(cell),
                    Touch::Plate => self.plates.push(cell),
                    Touch::Switch => {
                        self.switches.push(cell);
                        self.has_timed_switch |= level.tuning_at(cell).switch_ticks > 0;
                    }
                    _ => {}
                }
                if tile.speed_key().is_some() {
                    let (own, top) = (level.tuning_at(cell), &mut self.fastest);
                    top.spring_speed = top.spring_speed.max(own.spring_speed);
                    top.platform_speed = top.platform_speed.max(own.platform_speed);
                    top.conveyor_speed = top.conveyor_speed.max(own.conveyor_speed);
                }
                if tile.attributes().spawns == Some(EntityKind::Platform)
                    && level.glyph(cell.offset(-1, 0)) != level.glyph(cell)
                {
                    self.platforms.push(cell);
                    for leg in Track::both_from(cell, level).iter().flat_map(|track| &track.legs) {
                        self.has_sideways_track |= leg.x != 0;
                        self.has_vertical_track |= leg.y != 0;
                    }
                    budget.spend(1);
                }
                if !self.kinds.contains(&tile) {
                    self.kinds.push(tile);
                }
            }
            self.rows_done += 1;
            budget.spend(1 + (level.width() / CELLS_PER_WORK) as usize);
        }
        let unknown_rule = untaught(&self.kinds, level.tuning().abilities);
        self.has_unknown_rule = unknown_rule.is_some();
        let is_done = self.rows_done == level.height();
        self.untaught = unknown_rule.or_else(|| is_done.then(|| untaught_setting(level))?);
        is_done
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.kinds.contains(&tile)
    }

    pub fn has_platforms(&self) -> bool {
        !self.platforms.is_empty()
    }

    pub fn has_moving_solids(&self) -> bool {
        self.has_platforms() || self.has(Tile::Crate)
    }

    pub fn has_enemies_to_stomp(&self) -> bool {
        self.has(Tile::Walker) || self.has(Tile::Bat)
    }

    pub fn has_conveyors(&self) -> bool {
        self.has(Tile::ConveyorLeft) || self.has(Tile::ConveyorRight)
    }

    pub fn has_ramps(&self) -> bool {
        self.has(Tile::RampLeft) || self.has(Tile::RampRight)
    }

    /// Whether anything but the player may move a crate sideways or up.
    pub fn may_carry_crates(&self) -> bool {
        self.has_platforms() || self.has_conveyors() || self.has_ramps()
    }

    pub fn outcome(&self, world: &World) -> Outcome {
        match world.status() {
            Status::Playing if self.is_safe.as_ref().is_some_and(|is_safe| is_safe(world)) => {
                Outcome::Finished
            }
            Status::Playing => Outcome::Open,
            Status::Won if world.coins() as usize >= self.coins_needed => Outcome::Finished,
            Status::Won | Status::Dead => Outcome::DeadEnd,
        }
    }

    pub fn tuning(&self) -> &Tuning {
        self.start.level().tuning()
    }

    pub fn is_covered_by_proofs(&self) -> bool {
        self.untaught.is_none()
    }

    pub fn needs_coins(&self) -> bool {
        self.coins_needed > 0
    }

    /// Whether anything may change while the player stands still.
    pub fn changes_over_time(&self) -> bool {
        let has_timed_tiles = self.start.cycle() > 1;
        let has_timers = self.has(Tile::Crumble) || self.has_timed_switch || has_timed_tiles;
        has_timers || !self.start.entities().is_empty() || self.has_unknown_rule
    }
}
