//! What the switches, plates, pickups and bricks in the player's reach may have changed.
//!
//! A flood fill begins with the level as it is. If it misses the goal but has touched something
//! new, that takes effect and the fill is made again. The order of events is ignored, so this only
//! ever grows: a *loose* block or brick is stood on or passed through, whichever helps.

use std::collections::BTreeSet;

use glam::ivec2;

use super::flight::Speeds;
use super::zones::{Zone, Zones};
use crate::collide::{Aabb, Cell, PX, TILE};
use crate::level::{Level, Tile};
use crate::sim::{MAX_FALL, WALL_REACH};
use crate::solve::Problem;

const ANY_CRATE: Zone = Zone::RESTING_CRATE.union(Zone::CARRIED_CRATE);

#[derive(Default)]
pub struct Mechanisms {
    /// The channels that may flip wherever the player is. All their blocks are loose.
    live: BTreeSet<u8>,
    /// The channels of the plates that the player may press. They flip back as the player leaves.
    pressed: BTreeSet<u8>,
    /// The bricks that the player's head may hit, and single blocks that are loose.
    loose: BTreeSet<Cell>,
    /// The ability pickups that may be taken.
    pub upgrades: BTreeSet<Cell>,
}

impl Mechanisms {
    /// What may change at the start with no help from the player.
    pub fn new(problem: &Problem) -> Mechanisms {
        let (level, memory) = (problem.start.level(), &problem.start.state.memory);
        // The channels that a plate or a timed switch has flipped, and that may flip back.
        let unsettled = memory.flipped.xor(memory.lasting.toggled);
        let may_flip = |&&cell: &&Cell| {
            let is_held = memory.timer(cell).is_some() || memory.pressed_plates.contains(cell);
            is_held || unsettled.contains(level.channel(cell))
        };
        let controls = problem.switches.iter().chain(&problem.plates);
        Mechanisms {
            live: controls.filter(may_flip).map(|&cell| level.channel(cell)).collect(),
            // These are due to be solid, and stay open only while something overlaps them.
            loose: memory.waiting_blocks.iter().collect(),
            ..Mechanisms::default()
        }
    }

    /// Gives effect to the tiles that the player has `touched`, and to the plates that a crate may
    /// press. Says whether any of that is new.
    pub fn apply_touched(
        &mut self,
        touched: &BTreeSet<Cell>,
        problem: &Problem,
        zones: &Zones,
        speeds: &Speeds,
    ) -> bool {
        let (level, before) = (problem.start.level(), self.len());
        for &cell in touched {
            let (channel, reach) = (level.channel(cell), reach_from(cell, level, speeds));
            match level.tile(cell) {
                Tile::PressurePlate if !may_outlast_press(reach, problem, zones) => {
                    self.pressed.insert(channel);
                    let is_worked = |&block: &Cell| {
                        let is_block =
                            matches!(level.tile(block), Tile::RedBlock | Tile::BlueBlock);
                        is_block && level.channel(block) == channel
                    };
                    self.loose.extend(Cell::under(reach).filter(is_worked));
                }
                Tile::Switch | Tile::PressurePlate => _ = self.live.insert(channel),
                Tile::AbilityPickup => _ = self.upgrades.insert(cell),
                // A brick that the player's head hits.
                _ => _ = self.loose.insert(cell),
            }
        }
        let weighed_down = problem.plates.iter().filter(|&&plate| zones.has(plate, ANY_CRATE));
        self.live.extend(weighed_down.map(|&plate| level.channel(plate)));
        self.len() > before
    }

    fn len(&self) -> usize {
        self.live.len() + self.pressed.len() + self.loose.len() + self.upgrades.len()
    }

    pub fn may_be_hit(&self, brick: Cell) -> bool {
        self.loose.contains(&brick)
    }

    /// Whether a red or blue `block` may be other than it was at the start, when the player gets to
    /// it. An entity in its cell keeps it open after the player has left a plate.
    pub fn may_flip(&self, block: Cell, level: &Level, zones: &Zones) -> bool {
        let channel = level.channel(block);
        self.live.contains(&channel)
            || self.loose.contains(&block)
            || (self.pressed.contains(&channel) && zones.has(block, Zone::all()))
    }

    /// Whether the level has a channel with a switch that cannot be touched, and no other way to be
    /// flipped for long.
    pub fn has_missed_switch(&self, problem: &Problem) -> bool {
        let level = problem.start.level();
        problem.switches.iter().any(|&switch| !self.live.contains(&level.channel(switch)))
    }
}

/// Whether the player might get into a block beyond the `reach` of the plate that they opened it
/// with. An entity with no zone can keep it open, a ride is a second move in one tick, and a large
/// player may be put in it by a portal.
fn may_outlast_press(reach: Aabb, problem: &Problem, zones: &Zones) -> bool {
    problem.has_entity_without_zone
        || zones.has_in(reach, Zone::MOVING_SOLID)
        || problem.has_conveyors()
        || problem.has_ramps()
        || (problem.has(Tile::Portal) && problem.tuning().hitbox.max_element() > TILE)
}

/// Whether `block` is always shut when the level's only crate is pushed at it. That is so if only
/// distant plates open it, since the crate and the player are then both off them.
pub fn stops_lone_crate(block: Cell, problem: &Problem, zones: &Zones) -> bool {
    let level = problem.start.level();
    let may_be_held_open =
        problem.has_entity_without_zone || zones.has(block, Zone::ENEMY | Zone::PLATFORM);
    if level.tile(block) != Tile::RedBlock || problem.crates > 1 || may_be_held_open {
        return false;
    }
    let speeds = Speeds::with_upgrades(problem, &problem.upgrades.iter().copied().collect());
    let is_linked = |&&cell: &&Cell| level.channel(cell) == level.channel(block);
    let is_distant = |&plate: &Cell| {
        // The crate is a tile ahead of the player, and a ride would take both further.
        let reach = reach_from(plate, level, &speeds).grown(TILE);
        !reach.overlaps(block.bounds()) && !zones.has_in(reach, Zone::PLATFORM)
    };
    problem.switches.iter().find(is_linked).is_none()
        && problem.plates.iter().filter(is_linked).all(is_distant)
}

/// All that a player may meet in a tick that they begin on `plate`.
fn reach_from(plate: Cell, level: &Level, speeds: &Speeds) -> Aabb {
    let tuning = level.tuning();
    let own_move = ivec2(speeds.sideways.max(WALL_REACH), speeds.upward.max(MAX_FALL));
    // They may be slid out from under a crate, and then round a corner.
    let reach = tuning.hitbox + own_move + 2 * tuning.corner_nudge + PX;
    Aabb::new(plate.bounds().pos - reach, plate.bounds().size + 2 * reach)
}
