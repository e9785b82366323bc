//! Every place on the lattice that some chain of flights could pass through.
//!
//! A flight goes up and down freely and bends round anything. Its one limit is that the further
//! it has gone sideways, the lower it must stay. Whatever it passes that could launch the player
//! starts another. In the last pass, flights from a floor give way to the tighter [`Arcs`].

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, ivec2};

use super::doors::{Unlocked, top_of};
use super::lattice::{Flags, Lattice};
use super::{Arcs, Flight, Geometry, Launch, Pass};
use crate::collide::{Aabb, Cell, PX};
use crate::level::Tile;
use crate::sim::{Player, WALL_REACH};
use crate::solve::{Fuel, Garbage, Prize, Problem};

/// Places that are flooded for the work of one tick.
const PLACES_A_TICK: usize = 3;

/// The work of moving one span of the arcs.
const SPAN_WORK: usize = 12;

/// Launches are grouped by the feet's height, rounded up to this many pixels. Floors are exact.
const LAUNCH_STEP: i32 = 4;

/// How a flood ends.
pub enum Ending {
    /// It touched the goal and every needed coin, which proves nothing.
    Reached,
    /// It touched the first key of a level with doors, and must begin again with them open.
    Key,
    /// It is complete, and never touched this.
    Missed(Prize),
}

pub struct Flood {
    pub lattice: Lattice,
    /// The places to fly from, by the row that the flight is measured from. The highest go first.
    launches: BTreeMap<(i32, Launch), Vec<IVec2>>,
    waiting: usize,
    /// The flight in progress: its number, its launch, and its sideways distance so far.
    number: u32,
    launch: (i32, Launch),
    distance: i32,
    /// The places that are that far away, and those that are a pixel further.
    here: Vec<IVec2>,
    next: Vec<IVec2>,
    pub arcs: Arcs,
    pub touched: Touched,
}

/// What a flood has got to.
#[derive(Default)]
pub struct Touched {
    has_goal: bool,
    coins: BTreeSet<Cell>,
    checkpoints: BTreeSet<Cell>,
    pub keys: BTreeSet<Cell>,
    pub doors: BTreeSet<Cell>,
}

/// Whether `player` may have more flight in hand than a drop, and what their place offers.
fn is_in_flight(player: &Player) -> bool {
    let is_held = player.grounded || (player.climbing && player.velocity == IVec2::ZERO);
    let is_spent = player.swimming || !(player.coyote > 0 || player.jumping || player.climbing);
    player.dash > 0 || player.velocity.y < 0 || !(is_held || is_spent)
}

impl Flood {
    pub fn new(problem: &Problem) -> Flood {
        let lattice = Lattice::new(problem);
        let player = problem.start.player();
        let start = player.body.pos >> PX.ilog2();
        let here = vec![start.max(ivec2(0, lattice.top))];
        // The rest of a flight does no more than the whole of one that began here.
        let under_way = Launch::ALL.into_iter().filter(|_| is_in_flight(player));
        let launches: BTreeMap<_, _> =
            under_way.map(|launch| ((start.y, launch), here.clone())).collect();
        Flood {
            here,
            lattice,
            waiting: launches.len(),
            launches,
            number: 1,
            launch: (start.y, Launch::Drop),
            distance: 0,
            next: Vec::new(),
            arcs: Arcs::default(),
            touched: Touched::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        let places = self.waiting + self.here.len() + self.next.len() + self.touched.coins.len();
        self.lattice.bytes() + self.arcs.bytes() + 2 * places * size_of::<IVec2>()
    }

    pub fn advance(
        &mut self,
        problem: &Problem,
        geometry: Geometry,
        flights: &[Option<Flight>],
        pass: Pass,
        fuel: &mut Fuel,
    ) -> Option<Ending> {
        while fuel.is_left() {
            fuel.burn(1);
            if let Some(place) = self.arcs.news.pop() {
                if let Some(ending) = self.pass_through(place, problem, geometry, fuel) {
                    return Some(ending);
                }
                continue;
            }
            if self.here.is_empty() && !self.go_further() {
                if !self.arcs.advance(geometry) {
                    return Some(Ending::Missed(self.missed(problem)));
                }
                fuel.burn(SPAN_WORK);
                continue;
            }
            // The lattice's path can be a pixel longer than the real one.
            let distance = if pass >= Pass::Distance { self.distance - 1 } else { 0 };
            let flight = flights[self.launch.1 as usize].as_ref();
            let ceiling = flight.map_or(i32::MIN, |flight| self.launch.0 - flight.rise(distance));
            for _ in 0..PLACES_A_TICK {
                let Some(place) = self.here.pop().filter(|place| place.y >= ceiling) else {
                    continue;
                };
                let Some(flags) = self.visit(place, geometry, fuel) else { continue };
                if flight.is_some() {
                    self.note_launches(place, flags, geometry, pass, fuel);
                }
                if flags.contains(Flags::PRIZE)
                    && let Some(ending) = self.take(place, problem, geometry, pass)
                {
                    return Some(ending);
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
        let Some((launch, places)) = self.launches.pop_first() else { return false };
        self.waiting -= places.len();
        (self.number, self.launch, self.distance, self.here) = (self.number + 1, launch, 0, places);
        true
    }

    /// Spreads from `place` if it is open and new to this flight. Gives its flags only the
    /// first time that any flight gets there.
    fn visit(&mut self, place: IVec2, geometry: Geometry, fuel: &mut Fuel) -> Option<Flags> {
        let (patch, number) = self.lattice.patch(place, geometry, fuel)?;
        if patch.flight != self.number {
            (patch.flight, patch.seen) = (self.number, 0);
        }
        let flags = patch.flags[number];
        if !flags.contains(Flags::OPEN) || patch.seen & 1 << number != 0 {
            return None;
        }
        patch.seen |= 1 << number;
        patch.flags[number] |= Flags::VISITED;
        self.here.extend([place - IVec2::Y, place + IVec2::Y]);
        let sideways = if flags.contains(Flags::CARRY) { &mut self.here } else { &mut self.next };
        sideways.extend([place - IVec2::X, place + IVec2::X]);
        (!flags.contains(Flags::VISITED)).then_some(flags)
    }

    /// Looks at a place that an arc has passed. Where more than plain tiles may move the player,
    /// a whole new flight stands for the rest of the arc.
    fn pass_through(
        &mut self,
        place: IVec2,
        problem: &Problem,
        geometry: Geometry,
        fuel: &mut Fuel,
    ) -> Option<Ending> {
        let place = place.max(ivec2(0, self.lattice.top));
        let (patch, number) = self.lattice.patch(place, geometry, fuel)?;
        let flags = Some(patch.flags[number]).filter(|flags| flags.contains(Flags::OPEN))?;
        patch.flags[number] |= Flags::PASSED;
        if !geometry.is_plain(geometry.body_at(place)) {
            self.queue(place, Launch::Ledge, geometry);
        }
        flags.contains(Flags::PRIZE).then(|| self.take(place, problem, geometry, Pass::Arcs))?
    }

    fn note_launches(
        &mut self,
        place: IVec2,
        flags: Flags,
        geometry: Geometry,
        pass: Pass,
        fuel: &mut Fuel,
    ) {
        let body = geometry.body_at(place);
        for launch in Launch::ALL.into_iter().filter(|launch| flags.contains(launch.flag())) {
            if pass == Pass::Arcs && launch.is_from_floor() && geometry.is_plain(body) {
                fuel.burn(SPAN_WORK / 2);
                self.arcs.land(body, geometry);
            } else {
                self.queue(place, launch, geometry);
            }
        }
    }

    fn queue(&mut self, place: IVec2, launch: Launch, geometry: Geometry) {
        let feet = place.y + geometry.level.tuning().hitbox.y / PX;
        let row = place.y - feet.rem_euclid(LAUNCH_STEP);
        self.launches.entry((row, launch)).or_default().push(place);
        self.waiting += 1;
    }

    fn take(
        &mut self,
        place: IVec2,
        problem: &Problem,
        geometry: Geometry,
        pass: Pass,
    ) -> Option<Ending> {
        let touched = &mut self.touched;
        let is_locked_out = problem.has(Tile::Door) && *geometry.unlocked != Unlocked::All;
        for cell in geometry.cells_touched(geometry.body_at(place)) {
            match geometry.tile(cell) {
                Tile::Key if pass >= Pass::Keys => _ = touched.keys.insert(cell),
                Tile::Key if is_locked_out => return Some(Ending::Key),
                Tile::Goal => touched.has_goal = true,
                Tile::Coin if problem.needs_coins() => _ = touched.coins.insert(cell),
                Tile::Checkpoint => _ = touched.checkpoints.insert(cell),
                _ => {}
            }
        }
        if is_locked_out {
            let beside = Cell::under(geometry.body_at(place).grown(PX));
            let doors = beside.filter(|&cell| geometry.tile(cell) == Tile::Door);
            touched.doors.extend(doors.map(|cell| top_of(geometry.level, cell)));
        }
        let coins = problem.start.coins() as usize + touched.coins.len();
        (touched.has_goal && coins >= problem.coins_needed).then_some(Ending::Reached)
    }

    fn missed(&self, problem: &Problem) -> Prize {
        let Touched { has_goal, coins, .. } = &self.touched;
        let is_left = |&&coin: &&Cell| problem.start.tile(coin) == Tile::Coin;
        let coin = problem.coins.iter().filter(is_left).find(|coin| !coins.contains(coin));
        coin.filter(|_| *has_goal).map_or(Prize::Goal, |&coin| Prize::Coin(coin))
    }

    /// Whether it has been near enough to `solid` to push it, stand on it or jump off its side.
    pub fn has_come_near(&mut self, solid: Aabb, geometry: Geometry, fuel: &mut Fuel) -> bool {
        let near = solid.grown(WALL_REACH + 2 * PX);
        let first = (near.pos - geometry.level.tuning().hitbox) >> PX.ilog2();
        let (last, top) = (near.end() >> PX.ilog2(), self.lattice.top);
        let rows = (first.y..=last.y).map(|y| y.max(top));
        fuel.burn((last - first).element_product() as usize / PLACES_A_TICK);
        rows.flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))).any(|place| {
            let patch = self.lattice.patch(place, geometry, fuel);
            patch.is_some_and(|(patch, number)| patch.flags[number].intersects(Flags::REACHED))
        })
    }

    /// A checkpoint that was touched, where a respawn is not on a floor that was flooded.
    pub fn loophole(&mut self, geometry: Geometry, fuel: &mut Fuel) -> Option<Cell> {
        let flooded_floor = Flags::VISITED | Launch::Jump.flag();
        self.touched.checkpoints.iter().copied().find(|&cell| {
            let pos = geometry.level.hitbox_at(cell).pos;
            let patch = self.lattice.patch(pos >> PX.ilog2(), geometry, fuel);
            patch.is_some_and(|(patch, number)| !patch.flags[number].contains(flooded_floor))
                && !self.arcs.has_stood_at(pos, geometry.level.tuning())
        })
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.lattice.discard(garbage);
        self.arcs.discard(garbage);
        garbage.add(self.launches.into_values(), |places| size_of_val(&places[..]));
        let Touched { coins, checkpoints, keys, doors, .. } = self.touched;
        garbage.add([coins, checkpoints, keys, doors].into_iter().flatten(), size_of_val);
    }
}
