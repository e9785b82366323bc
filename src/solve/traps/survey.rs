//! Adds to the map, by searching from one stop until each move ends at another.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::loops::LoopCheck;
use super::map::{Map, Stop, StopId};
use super::moves::{Hold, Launch, Moves, Node, NodeId};
use super::place::{Place, all, layout};
use crate::collide::{Cell, PX, Sub, TILE};
use crate::level::Ticks;
use crate::sim::{Buttons, EntityKind, Player, Status, TICK_RATE, World};
use crate::solve::budget::hash_of;
use crate::solve::route::RESOLUTIONS;
use crate::solve::{Problem, Stepper};

/// The most work for one survey.
const ALLOWANCE: u64 = 150_000;
/// The most extra work for shared states, which saves later surveys from expanding them.
const SHARED_ALLOWANCE: u64 = 600_000;
/// Air jumps are not followed above this, as the sky has no end.
const SKY: Sub = -4 * TILE;
/// While the key stays the same, a hold is repeated up to this many times.
const MOST_HOLDS: Ticks = 4;
/// A fine survey waits up to this long for something that moves.
const LONGEST_WAIT: Ticks = 600;
/// It tells apart the places of things that are this near.
const NEARBY: Sub = 3 * TILE;
/// It also leaves the player idle for this long, where something may be carried away.
const LONGEST_IDLE: Ticks = 60 * TICK_RATE;
/// Time enough for the slowest block to give way and grow back.
const LONGEST_CRUMBLE: Ticks = 200 * TICK_RATE;
/// How often it looks at where the idle player is.
const IDLE_STEP: Ticks = 8;

/// A world in which the player is left with no key down.
struct Idle {
    world: World,
    /// The wait so far, and the place that it has led to.
    hold: Hold,
    place: Option<Place>,
}

/// A breadth-first search. It merges worlds that look alike, but only those that set out from the
/// same stop, so every way that it finds has been played.
pub struct Survey {
    from: StopId,
    /// The tick of that stop's world.
    began: Ticks,
    is_fine: bool,
    /// How long buttons are held: the time to run a little over a cell, or half of that.
    hold: Ticks,
    deadline: u64,
    /// What is left of [`SHARED_ALLOWANCE`], and whether the node `next` draws on it.
    shared_allowance: u64,
    is_next_shared: bool,
    moves: Moves,
    seen: BTreeMap<u64, NodeId>,
    /// The node to go on from, and what is left to try there.
    next: NodeId,
    untried: Vec<Buttons>,
    /// The waits to play out: one at the stop, and one on each block that cracks.
    waits: Vec<Idle>,
    cracked: BTreeSet<Cell>,
}

impl Survey {
    pub fn new(from: StopId, is_fine: bool, map: &Map, stepper: &Stepper) -> Survey {
        let world = map.stops[from].world.clone();
        let (mut moves, seen, next, untried, cracked): (Moves, _, _, _, _) = Default::default();
        let (began, deadline) = (world.tick(), stepper.fuel.burnt + ALLOWANCE);
        let coarse = (10 * PX / world.level().tuning().run_speed.max(1)).clamp(2, 8);
        let hold = coarse as Ticks >> u32::from(is_fine);
        let idle = Idle { world: world.clone(), hold: Hold::default(), place: Place::of(&world) };
        let waits = if is_fine { vec![idle] } else { vec![] };
        moves.add(world, Hold::default(), Launch::Floor, true);
        Survey {
            from,
            began,
            is_fine,
            hold,
            deadline,
            shared_allowance: SHARED_ALLOWANCE,
            is_next_shared: false,
            moves,
            seen,
            next,
            untried,
            waits,
            cracked,
        }
    }

    /// Once it is done, gives the check that is to follow it.
    pub fn advance(
        &mut self,
        map: &mut Map,
        problem: &Problem,
        stepper: &mut Stepper,
    ) -> Option<LoopCheck> {
        while stepper.fuel.is_left() {
            if let Some(idle) = self.waits.pop() {
                self.wait(idle, map, problem, stepper);
                continue;
            }
            let Some(Node { world, hold, launch, .. }) =
                self.moves.nodes.get(self.next).filter(|_| stepper.fuel.burnt < self.deadline)
            else {
                self.moves.nodes[self.next..].iter_mut().for_each(|node| node.is_exit = true);
                return Some(LoopCheck::new(self.from, std::mem::take(&mut self.moves), stepper));
            };
            if self.untried.is_empty() {
                let shared = self.shared_key(world, *launch, map);
                self.is_next_shared = shared.is_some();
                if shared.is_some_and(|key| is_in_sky(world) || !map.shared_states.insert(key)) {
                    stepper.fuel.burn(1);
                    self.moves.nodes[self.next].is_exit = true;
                    self.next += 1;
                    continue;
                }
                let resolution = &RESOLUTIONS[usize::from(self.is_fine)];
                let choices = resolution.choices(world, hold.buttons, problem);
                self.untried.extend(choices.into_iter().rev());
            }
            let buttons = self.untried.pop().unwrap_or_default();
            let before = stepper.fuel.burnt;
            self.try_hold(Hold { after: self.next, buttons, ticks: 0 }, map, stepper);
            if self.is_next_shared {
                let extra = self.shared_allowance.min(stepper.fuel.burnt - before);
                self.shared_allowance -= extra;
                self.deadline += extra;
            }
            self.next += usize::from(self.untried.is_empty());
        }
        None
    }

    /// The key of `world` in the closed set that surveys share, if it belongs there.
    ///
    /// A player who swims, climbs or has air jumps reaches the same states from every floor, so
    /// each survey would search the whole pond or sky again. Only a stop that is not yet known to
    /// be safe needs that, to find its own way out. Layouts share nothing, because [`Map::cause`]
    /// looks for a way into a trap from a stop with the trap's own layout.
    fn shared_key(&self, world: &World, launch: Launch, map: &Map) -> Option<u64> {
        let Stop { is_safe, place, .. } = map.stops[self.from];
        let can_fly = world.level().tuning().abilities.air_jump && !world.player().grounded;
        let moves_freely = can_fly || matches!(launch, Launch::WaterOrLadder);
        (is_safe && moves_freely && layout(world) == place.layout)
            .then(|| hash_of((self.key(world, map), place.layout, place.has_hole, self.is_fine)))
    }

    /// Leaves the player idle a little longer, and notes any other place that this leads to.
    fn wait(&mut self, idle: Idle, map: &mut Map, problem: &Problem, stepper: &mut Stepper) {
        let Idle { mut world, mut hold, place: old_place } = idle;
        let (before, burnt) = (world.clone(), stepper.fuel.burnt);
        (0..IDLE_STEP).for_each(|_| stepper.step(&mut world, Buttons::NONE));
        hold.ticks += IDLE_STEP;
        if world.status() != Status::Playing {
            return;
        }
        let place = Place::of(&world);
        if place != old_place {
            self.arrive(world.clone(), hold, Launch::Floor, map, stepper);
        }
        let is_at_stop = hold.after == 0;
        let awaits_block = cracking_floor(&before).is_some()
            || (is_at_stop && place.is_some_and(|place| place.has_hole));
        let may_stray = world.player().body != before.player().body
            || world.entities().iter().any(|one| one.kind.is_movable());
        let longest = match problem.has_drives() && may_stray {
            _ if awaits_block => LONGEST_CRUMBLE,
            _ if !is_at_stop => 0,
            true => LONGEST_IDLE,
            false => LONGEST_WAIT,
        };
        if hold.ticks < longest && world.state != before.state {
            self.waits.push(Idle { world, hold, place });
        }
        self.deadline += stepper.fuel.burnt - burnt;
    }

    fn try_hold(&mut self, mut hold: Hold, map: &mut Map, stepper: &mut Stepper) {
        let node = &self.moves.nodes[hold.after];
        let (mut world, mut launch) = (node.world.clone(), node.launch);
        // For copying the world and hashing it.
        stepper.fuel.burn(2 + world.entities().len() / 4);
        let (key, was_grounded) = (self.key(&world, map), world.player().grounded);
        loop {
            let before = *world.player();
            stepper.step(&mut world, hold.buttons);
            launch = launch_after(launch, &before, world.player());
            hold.ticks += 1;
            // Landing or running off an edge ends a hold, as those are the times to jump.
            let has_landed = !before.grounded && world.player().grounded;
            let has_run_off = was_grounded && world.player().coyote > 0 && !world.player().grounded;
            if world.status() != Status::Playing || has_landed || has_run_off {
                break;
            }
            let is_due = hold.ticks.is_multiple_of(self.hold);
            if is_due && (hold.ticks >= MOST_HOLDS * self.hold || self.key(&world, map) != key) {
                break;
            }
        }
        map.note_checkpoint(&world);
        match world.status() {
            Status::Playing => self.arrive(world, hold, launch, map, stepper),
            Status::Won => {
                map.win(self.from, &world);
                self.moves.nodes[hold.after].is_exit = true;
            }
            Status::Dead => {}
        }
    }

    fn arrive(
        &mut self,
        mut world: World,
        hold: Hold,
        launch: Launch,
        map: &mut Map,
        stepper: &mut Stepper,
    ) {
        let place = Place::of(&world);
        let known = place.and_then(|place| map.find(place));
        if let Some(to) = known {
            map.link(self.from, to, &world);
            self.moves.nodes[hold.after].is_exit = true;
            if to != self.from {
                return;
            }
            world.coins = Default::default();
        }
        let (key, id) = (hash_of((self.key(&world, map), place, launch)), self.moves.nodes.len());
        if let Some(&alike) = self.seen.get(&key) {
            return self.moves.join(hold.after, alike);
        }
        let mut is_exit = known.is_some();
        // A floor on which the player cannot rest is part of the way to the next.
        if known.is_none()
            && world.player().grounded
            && let Some(to) = map.rest(&world, self.from, || self.moves.script(hold), stepper)
        {
            map.link(self.from, to, &world);
            (is_exit, self.moves.nodes[hold.after].is_exit) = (true, true);
            if place == Some(map.stops[to].place) {
                return;
            }
        }
        if self.is_fine && cracking_floor(&world).is_some_and(|cell| self.cracked.insert(cell)) {
            let hold = Hold { after: id, ..Hold::default() };
            self.waits.push(Idle { world: world.clone(), hold, place });
        }
        self.seen.insert(key, id);
        self.moves.add(world, hold, launch, is_exit);
        self.moves.join(hold.after, id);
    }

    /// A hash of `world`, rounded to a cell, or to half of one in a fine survey.
    fn key(&self, world: &World, map: &Map) -> u64 {
        let player = world.player();
        let round = |length: IVec2| length >> (TILE.ilog2() - u32::from(self.is_fine));
        let speed = (player.velocity.x.signum(), player.velocity.y >> (2 * PX).ilog2());
        let can_jump = (player.coyote > 0, player.held.has(Buttons::JUMP), player.jumping);
        let flags = (player.grounded, player.climbing, player.dash > 0, player.dash_spent);
        // A coin matters only until some winning run is known to take it.
        let coins = world.coins.iter().filter(|coin| !map.safe_coins.contains(coin));
        let taken = (coins.take(2).count(), &world.state.changes.used);
        let mut key = hash_of((round(player.body.centre()), speed, can_jump, flags, taken));
        for one in all(world, EntityKind::Crate).filter(|_| player.grounded) {
            key = hash_of((key, round(one.body.pos * 2)));
        }
        if self.is_fine {
            let around = player.body.grown(NEARBY);
            let moving = world.entities().iter().filter(|one| one.kind != EntityKind::Crate);
            let is_waiting = (player.grounded || player.climbing) && player.velocity == IVec2::ZERO;
            for one in moving {
                if is_waiting {
                    return hash_of((key, (world.tick() - self.began).min(LONGEST_WAIT) / 16));
                } else if around.overlaps(one.body) {
                    key = hash_of((key, round(one.body.pos / 2)));
                }
            }
        }
        key
    }
}

fn is_in_sky(world: &World) -> bool {
    world.level().tuning().abilities.air_jump && world.player().feet().y < SKY
}

/// What `launch` becomes in a tick that changes the player from `before` to `after`.
fn launch_after(launch: Launch, before: &Player, after: &Player) -> Launch {
    let has_turned_up = before.velocity.y >= 0 && after.velocity.y < 0;
    if after.grounded {
        Launch::Floor
    } else if after.swimming || after.climbing {
        Launch::WaterOrLadder
    } else if has_turned_up && !after.jumping && after.dash == 0 {
        Launch::Bounce(Cell::at(after.body.centre()).y)
    } else {
        launch
    }
}

/// The block that is going to give way under the player.
fn cracking_floor(world: &World) -> Option<Cell> {
    let (body, limit) = (world.player().body, world.level().tuning().crumble_ticks);
    let mut cracks = world.state.changes.cracked.iter();
    cracks.find(|&&(cell, age)| age < limit && body.rests_on(cell.bounds())).map(|crack| crack.0)
}
