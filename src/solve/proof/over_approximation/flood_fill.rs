//! One flood fill: every position on the pixel grid that some chain of flights could pass through.
//!
//! A *flight* is a time in the air. Here it goes up and down freely and bends round anything. Its
//! one limit is that the further it has gone sideways, the lower it must stay. So each flight is a
//! breadth-first fill in order of sideways distance. Wherever it passes something that could launch
//! the player, another flight is queued.
//!
//! The proof fills the level again for each [`Pass`], under tighter rules each time. In the last,
//! flights from a *plain* floor, with no ladder, water, ramp, conveyor, platform or crate near, are
//! replaced by [`Arcs`], which follow the real jump tick by tick.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, ivec2};

use super::doors::{Unlocked, top_of};
use super::pixel_grid::{Flags, PixelGrid};
use super::{Arcs, Flight, Geometry, Launch, Pass};
use crate::collide::{Aabb, Cell, PX};
use crate::level::Tile;
use crate::sim::{Player, WALL_REACH};
use crate::solve::{Budget, DropQueue, Objective, Problem};

/// Positions that are filled for one unit of work.
const POSITIONS_PER_WORK: usize = 3;

/// The work of one step of [`Arcs`], which moves a whole span of x positions at once.
const SPAN_WORK: usize = 12;

/// Launches are grouped by the feet's height, rounded up to this many pixels. It divides a tile's
/// height, so a launch from a floor needs no rounding.
const LAUNCH_STEP: i32 = 4;

/// How a flood fill ends.
pub enum FillResult {
    /// It touched the goal and every needed coin, which proves nothing.
    Reached,
    /// It touched the first key of a level with doors, and must begin again with them open.
    Key,
    /// It is complete, and never touched this.
    Missed(Objective),
}

pub struct FloodFill {
    pub pixel_grid: PixelGrid,
    /// The flights to make: their first positions, by launch height and kind. The highest go first.
    launches: BTreeMap<(i32, Launch), Vec<IVec2>>,
    /// How many positions are in `launches`.
    waiting: usize,
    /// The flight in progress: its number, its launch, and its sideways distance so far.
    flight_number: u32,
    launch: (i32, Launch),
    distance: i32,
    /// The positions still to visit at that distance, and those that are a pixel further.
    here: Vec<IVec2>,
    next: Vec<IVec2>,
    pub arcs: Arcs,
    pub touched: Touched,
}

/// The tiles that a fill has touched.
#[derive(Default)]
pub struct Touched {
    has_goal: bool,
    coins: BTreeSet<Cell>,
    checkpoints: BTreeSet<Cell>,
    pub keys: BTreeSet<Cell>,
    pub doors: BTreeSet<Cell>,
    portals: BTreeSet<Cell>,
    /// Switches, plates, ability pickups, and bricks that were hit from below.
    pub mechanisms: BTreeSet<Cell>,
}

/// Whether `player` may be able to go further than by falling, or by launching from where they are.
fn is_in_flight(player: &Player) -> bool {
    let is_supported = player.grounded || (player.climbing && player.velocity == IVec2::ZERO);
    let has_no_jump_left =
        player.swimming || !(player.coyote > 0 || player.jumping || player.climbing);
    player.dash > 0 || player.velocity.y < 0 || !(is_supported || has_no_jump_left)
}

impl FloodFill {
    pub fn new(problem: &Problem) -> FloodFill {
        let pixel_grid = PixelGrid::new(problem);
        let player = problem.start.player();
        let start = player.body.pos >> PX.ilog2();
        let here = vec![start.max(ivec2(0, pixel_grid.top))];
        // The rest of a flight does no more than the whole of one that began here.
        let under_way = Launch::ALL.into_iter().filter(|_| is_in_flight(player));
        let launches: BTreeMap<_, _> =
            under_way.map(|launch| ((start.y, launch), here.clone())).collect();
        let mut fill = FloodFill {
            here,
            pixel_grid,
            waiting: launches.len(),
            launches,
            flight_number: 1,
            launch: (start.y, Launch::Fall),
            distance: 0,
            next: Vec::new(),
            arcs: Arcs::default(),
            touched: Touched::default(),
        };
        // A portal works even for a player who starts among spikes.
        if let Some(portal) = problem.start.portal() {
            fill.go_through(portal, problem);
        }
        fill
    }

    /// Queues flights from the exit of `portal`. The player keeps their speed, and the rest of a
    /// flight does no more than the whole of one that began there.
    fn go_through(&mut self, portal: Cell, problem: &Problem) {
        let level = problem.start.level();
        let Some(exit) = level.portal_exit(portal).filter(|_| self.touched.portals.insert(portal))
        else {
            return;
        };
        let position = level.hitbox_at(exit).pos >> PX.ilog2();
        for launch in Launch::ALL.into_iter().filter(|launch| launch.may_happen_in(problem)) {
            self.launches.entry((position.y, launch)).or_default().push(position);
            self.waiting += 1;
        }
    }

    pub fn bytes(&self) -> usize {
        let positions = self.waiting + self.here.len() + self.next.len() + self.touched.coins.len();
        self.pixel_grid.bytes() + self.arcs.bytes() + 2 * positions * size_of::<IVec2>()
    }

    pub fn advance(
        &mut self,
        problem: &Problem,
        geometry: Geometry,
        flights: &[Option<Flight>],
        pass: Pass,
        budget: &Budget,
    ) -> Option<FillResult> {
        while budget.has_work_left() {
            budget.spend(1);
            if let Some(position) = self.arcs.unreported.pop() {
                if let Some(result) = self.pass_through(position, problem, geometry, budget) {
                    return Some(result);
                }
                continue;
            }
            if self.here.is_empty() && !self.go_further() {
                if !self.arcs.advance(geometry) {
                    return Some(FillResult::Missed(self.missed(problem)));
                }
                budget.spend(SPAN_WORK);
                continue;
            }
            // A path on the pixel grid can be a pixel longer than the real one.
            let distance = if pass >= Pass::Distance { self.distance - 1 } else { 0 };
            let flight = flights[self.launch.1 as usize].as_ref().filter(|_| pass > Pass::Walls);
            let ceiling = flight.map_or(i32::MIN, |flight| self.launch.0 - flight.rise(distance));
            for _ in 0..POSITIONS_PER_WORK {
                let Some(position) = self.here.pop().filter(|position| position.y >= ceiling)
                else {
                    continue;
                };
                let Some(flags) = self.visit(position, geometry, budget) else { continue };
                if flight.is_some() {
                    self.note_launches(position, flags, geometry, pass, budget);
                }
                if flags.contains(Flags::TRIGGER)
                    && let Some(result) = self.touch_tiles(position, problem, geometry, pass)
                {
                    return Some(result);
                }
            }
        }
        None
    }

    /// Moves on to the next pixel of this flight, or to the next flight, if there is either.
    fn go_further(&mut self) -> bool {
        if !self.next.is_empty() {
            std::mem::swap(&mut self.here, &mut self.next);
            self.distance += 1;
            return true;
        }
        let Some((launch, positions)) = self.launches.pop_first() else { return false };
        self.waiting -= positions.len();
        (self.flight_number, self.launch, self.distance, self.here) =
            (self.flight_number + 1, launch, 0, positions);
        true
    }

    /// Spreads from `position` if the player can be there and it is new to this flight. Returns its
    /// flags only the first time that any flight gets there.
    fn visit(&mut self, position: IVec2, geometry: Geometry, budget: &Budget) -> Option<Flags> {
        let (chunk, index) = self.pixel_grid.chunk(position, geometry, budget)?;
        if chunk.flight != self.flight_number {
            (chunk.flight, chunk.seen) = (self.flight_number, 0);
        }
        let flags = chunk.flags[index];
        if !flags.contains(Flags::PASSABLE) || chunk.seen & 1 << index != 0 {
            return None;
        }
        chunk.seen |= 1 << index;
        chunk.flags[index] |= Flags::REACHED_BY_FLIGHT;
        self.here.extend([position - IVec2::Y, position + IVec2::Y]);
        let sideways =
            if flags.contains(Flags::FREE_SIDEWAYS) { &mut self.here } else { &mut self.next };
        sideways.extend([position - IVec2::X, position + IVec2::X]);
        (!flags.contains(Flags::REACHED_BY_FLIGHT)).then_some(flags)
    }

    /// Handles a position that an arc has passed. Near anything that arcs do not model, a whole new
    /// flight is queued in place of the rest of the arc.
    fn pass_through(
        &mut self,
        position: IVec2,
        problem: &Problem,
        geometry: Geometry,
        budget: &Budget,
    ) -> Option<FillResult> {
        let position = position.max(ivec2(0, self.pixel_grid.top));
        let (chunk, index) = self.pixel_grid.chunk(position, geometry, budget)?;
        let flags = Some(chunk.flags[index]).filter(|flags| flags.contains(Flags::PASSABLE))?;
        chunk.flags[index] |= Flags::REACHED_BY_ARC;
        if !geometry.is_plain(geometry.body_at(position)) {
            // A ledge's flight is a full jump with coyote time.
            self.queue(position, Launch::Ledge, geometry);
        }
        flags
            .contains(Flags::TRIGGER)
            .then(|| self.touch_tiles(position, problem, geometry, Pass::Arcs))?
    }

    fn note_launches(
        &mut self,
        position: IVec2,
        flags: Flags,
        geometry: Geometry,
        pass: Pass,
        budget: &Budget,
    ) {
        let body = geometry.body_at(position);
        for launch in Launch::ALL.into_iter().filter(|launch| flags.contains(launch.flag())) {
            if pass == Pass::Arcs && launch.is_from_floor() && geometry.is_plain(body) {
                budget.spend(SPAN_WORK / 2);
                self.arcs.land(body, geometry);
            } else {
                self.queue(position, launch, geometry);
            }
        }
    }

    fn queue(&mut self, position: IVec2, launch: Launch, geometry: Geometry) {
        let feet = position.y + geometry.level.tuning().hitbox.y / PX;
        let row = position.y - feet.rem_euclid(LAUNCH_STEP);
        self.launches.entry((row, launch)).or_default().push(position);
        self.waiting += 1;
    }

    /// Records the tiles that are touched at `position`, and says whether that ends the fill.
    fn touch_tiles(
        &mut self,
        position: IVec2,
        problem: &Problem,
        geometry: Geometry,
        pass: Pass,
    ) -> Option<FillResult> {
        let is_locked_out = problem.has(Tile::Door) && *geometry.unlocked != Unlocked::All;
        for cell in geometry.cells_touched(geometry.body_at(position)) {
            let touched = &mut self.touched;
            match geometry.tile(cell) {
                Tile::Key if pass >= Pass::Keys => _ = touched.keys.insert(cell),
                Tile::Key if is_locked_out => return Some(FillResult::Key),
                Tile::Goal => touched.has_goal = true,
                Tile::Coin if problem.needs_coins() => _ = touched.coins.insert(cell),
                Tile::Checkpoint => _ = touched.checkpoints.insert(cell),
                Tile::Switch | Tile::PressurePlate | Tile::AbilityPickup => {
                    _ = touched.mechanisms.insert(cell)
                }
                Tile::Portal => self.go_through(cell, problem),
                _ => {}
            }
        }
        let touched = &mut self.touched;
        touched.mechanisms.extend(geometry.bricks_hit(geometry.body_at(position)));
        if is_locked_out {
            let beside = Cell::under(geometry.body_at(position).grown(PX));
            let doors = beside.filter(|&cell| geometry.tile(cell) == Tile::Door);
            touched.doors.extend(doors.map(|cell| top_of(geometry.level, cell)));
        }
        let coins = problem.start.coins() as usize + touched.coins.len();
        (touched.has_goal && coins >= problem.coins_needed).then_some(FillResult::Reached)
    }

    fn missed(&self, problem: &Problem) -> Objective {
        let Touched { has_goal, coins, .. } = &self.touched;
        let is_left = |&&coin: &&Cell| problem.start.tile(coin) == Tile::Coin;
        let coin = problem.coins.iter().filter(is_left).find(|coin| !coins.contains(coin));
        coin.filter(|_| *has_goal).map_or(Objective::Goal, |&coin| Objective::Coin(coin))
    }

    /// Whether the fill has been near enough to `solid` to push it, stand on it or jump off its
    /// side.
    pub fn has_come_near(&mut self, solid: Aabb, geometry: Geometry, budget: &Budget) -> bool {
        let near = solid.grown(WALL_REACH + 2 * PX);
        let first = (near.pos - geometry.level.tuning().hitbox) >> PX.ilog2();
        let (last, top) = (near.end() >> PX.ilog2(), self.pixel_grid.top);
        let rows = (first.y..=last.y).map(|y| y.max(top));
        budget.spend((last - first).element_product() as usize / POSITIONS_PER_WORK);
        rows.flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))).any(|position| {
            let chunk = self.pixel_grid.chunk(position, geometry, budget);
            chunk.is_some_and(|(chunk, index)| chunk.flags[index].intersects(Flags::REACHED))
        })
    }

    /// A touched checkpoint whose respawn point is not on a floor that the fill reached. Dying
    /// after touching it might get the player further.
    pub fn escape_checkpoint(&mut self, geometry: Geometry, budget: &Budget) -> Option<Cell> {
        let flooded_floor = Flags::REACHED_BY_FLIGHT | Launch::Jump.flag();
        self.touched.checkpoints.iter().copied().find(|&cell| {
            let pos = geometry.level.hitbox_at(cell).pos;
            let chunk = self.pixel_grid.chunk(pos >> PX.ilog2(), geometry, budget);
            chunk.is_some_and(|(chunk, index)| !chunk.flags[index].contains(flooded_floor))
                && !self.arcs.has_stood_at(pos, geometry.level.tuning())
        })
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        self.pixel_grid.drop_later(drop_queue);
        self.arcs.drop_later(drop_queue);
        drop_queue.add(self.launches.into_values(), |positions| size_of_val(&positions[..]));
        let Touched { coins, checkpoints, keys, doors, portals, mechanisms, .. } = self.touched;
        let cells = [coins, checkpoints, keys, doors, portals, mechanisms];
        drop_queue.add(cells.into_iter().flatten(), size_of_val);
    }
}
