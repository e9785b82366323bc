//! How high the player can be, at most, after going some distance sideways from a launch.
//!
//! A *flight* is a time in the air, and a [`Launch`] is what begins one: a jump, a spring and so
//! on. To *hang* is to have half gravity near the top of a jump. The proof starts new flights from
//! wherever earlier ones can get to, so a long climb, swim or ride is a *chain* of short flights.
//!
//! A flight is made of parts: a fall in coyote time, the jump, each air jump, a dash and the drift
//! after it. In each part the vertical speed only turns more downward. So in any order of parts, `n`
//! ticks of flight rise no more than the `n` most upward speeds of them all.

use std::collections::BTreeSet;

use glam::{IVec2, ivec2};

use super::Launch;
use crate::collide::{Cell, PX, Sub, TILE};
use crate::level::{Abilities, Tile, Tuning, Upgrade};
use crate::sim::MAX_FALL;
use crate::solve::Problem;

/// The longest flight that is worked out. One that is still rising after a quarter of this has no
/// limit on its height.
const MAX_TICKS: usize = 2048;

/// If coyote time can carry the player further than this, looking for a platform near each ledge
/// costs too much, so every flight is given a platform's momentum.
const LONGEST_COYOTE_REACH: Sub = 12 * TILE;

/// More air jumps than this count as unlimited, as their flights would take long to work out.
const MAX_AIR_JUMPS: u32 = 16;

/// Upper bounds on the player's speeds in this level, in sub-pixels a tick, and the abilities that
/// they allow for.
#[derive(Clone, Copy)]
pub struct Speeds {
    pub abilities: Abilities,
    pub air_jumps: u32,
    /// Sideways, outside a dash, with the momentum of a platform.
    pub air_speed: Sub,
    /// The part of `air_speed` that a landing takes away. It is 0 if the proof lets every flight
    /// keep a platform's speed: see [`LONGEST_COYOTE_REACH`].
    pub momentum: Sub,
    /// How far the player can go in coyote time.
    pub coyote_reach: IVec2,
    /// Sideways, at any time.
    pub sideways: Sub,
    pub upward: Sub,
    /// How far a conveyor carries the player before their own move.
    pub conveyor: Sub,
    /// Upward, from the strongest spring.
    pub spring: Sub,
    /// What a lift adds to a jump.
    pub lift: Sub,
    dash: Sub,
    /// How far a dash that clips a ledge is slid up onto it.
    dash_nudge: Sub,
    climb: Sub,
    /// The most upward speed that water lets a swimmer keep.
    pub swim: Sub,
}

impl Speeds {
    /// For the player as they start.
    pub fn new(problem: &Problem) -> Speeds {
        Speeds::with_upgrades(problem, &BTreeSet::new())
    }

    /// For a player who has also taken the ability pickups in these cells.
    pub fn with_upgrades(problem: &Problem, upgrades: &BTreeSet<Cell>) -> Speeds {
        let (mut abilities, mut air_jumps) = (problem.start.abilities(), problem.start.air_jumps());
        for &cell in upgrades {
            match problem.start.level().upgrade(cell) {
                Upgrade::DoubleJump => air_jumps += 1,
                Upgrade::Dash => abilities.dash = true,
                Upgrade::WallJump => abilities.wall_jump = true,
            }
        }
        abilities.air_jump |= air_jumps > MAX_AIR_JUMPS;
        // The level's tuning, with the speeds of its fastest spring, platform and conveyor.
        let tuning = &problem.fastest;
        let only_if = |applies: bool, speed: Sub| if applies { speed } else { 0 };
        let dash = only_if(abilities.dash, tuning.dash_speed);
        let dash_nudge = only_if(dash > 0, tuning.corner_nudge);
        let [has_springs, has_crates, has_water] =
            [Tile::Spring, Tile::Crate, Tile::Water].map(|tile| problem.has(tile));
        let conveyor = only_if(problem.has_conveyors(), tuning.conveyor_speed);
        let climb = only_if(problem.has(Tile::Ladder), tuning.climb_speed);
        let swim = only_if(has_water, (2 * tuning.swim_speed).max(tuning.sink_speed));
        // A conveyor gives no momentum, but a crate that it carries does.
        let momentum = only_if(problem.has_sideways_track, tuning.platform_speed)
            .max(only_if(has_crates, conveyor));
        let air_speed = (tuning.run_speed.max(1).max(climb))
            .max(only_if(has_water, tuning.swim_speed))
            .max(only_if(abilities.wall_jump, tuning.wall_jump_speed))
            .max(only_if(has_crates, tuning.push_speed))
            // A bounce ends a dash without slowing it.
            .max(only_if(has_springs || problem.has_enemies_to_stomp(), dash))
            + momentum;
        // A crate that is driven up a ramp is a lift too.
        let lift = only_if(problem.has_vertical_track, tuning.platform_speed)
            .max(only_if(has_crates && problem.has_ramps(), momentum));
        let spring = only_if(has_springs, tuning.spring_speed);
        let upward =
            (tuning.jump_speed + lift).max(dash + dash_nudge).max(spring).max(climb).max(swim);
        let sideways = air_speed.max(dash) + conveyor;
        let coyote_reach = (tuning.coyote_ticks as Sub + 1)
            * ivec2(sideways + tuning.corner_nudge, upward.max(MAX_FALL));
        let momentum = only_if(coyote_reach.max_element() <= LONGEST_COYOTE_REACH, momentum);
        Speeds {
            abilities,
            air_jumps,
            air_speed,
            momentum,
            coyote_reach,
            sideways,
            upward,
            conveyor,
            spring,
            lift,
            dash,
            dash_nudge,
            climb,
            swim,
        }
    }

    /// The top speed sideways after a landing, outside a dash.
    pub fn unaided_sideways(&self) -> Sub {
        self.air_speed - self.momentum
    }
}

/// The envelope of all flights from one kind of launch: the greatest height at each distance.
pub struct Flight {
    /// The most that the player has risen at the end of tick `n` or of any later one, leaving out
    /// the dash itself. The last entry holds for ever.
    rises: Vec<Sub>,
    air_speed: Sub,
    /// How far a dash goes along and up, for each way to aim it.
    dashes: [(Sub, Sub); 3],
}

impl Flight {
    /// `None` if nothing limits the height.
    pub fn new(launch: Launch, problem: &Problem, speeds: &Speeds) -> Option<Flight> {
        let Speeds { abilities, air_jumps, .. } = *speeds;
        let tuning = Tuning { abilities, air_jumps, ..*problem.tuning() };
        let mut most_upward_first = vertical_speeds(launch, &tuning, speeds)?;
        most_upward_first.sort_unstable();
        most_upward_first.truncate(MAX_TICKS);
        // Many slow jumps together may still be rising where the list is cut off.
        most_upward_first.last().filter(|&&speed| speed > 0)?;
        let mut rises = vec![0];
        most_upward_first.iter().for_each(|speed| rises.push(rises[rises.len() - 1] - speed));
        for tick in (1..rises.len()).rev() {
            rises[tick - 1] = rises[tick - 1].max(rises[tick]);
        }
        let dash_ticks = tuning.dash_ticks as Sub;
        // A diagonal dash has 3/4 of the speed on each axis.
        let [straight, diagonal] =
            [speeds.dash, speeds.dash * 3 / 4].map(|speed| speed * dash_ticks);
        // One nudge is enough: it ends on a ledge, where a new flight begins.
        let nudge = speeds.dash_nudge;
        let dashes = [(straight, nudge), (diagonal, diagonal + nudge), (0, straight)];
        let air_speed =
            if launch.is_from_floor() { speeds.unaided_sideways() } else { speeds.air_speed };
        Some(Flight { rises, air_speed, dashes })
    }

    /// The most whole pixels that the player is above the launch, rounded up, once their path
    /// has gone `pixels` sideways. It never grows with `pixels`.
    pub fn rise(&self, pixels: i32) -> i32 {
        let with_dash = |(along, up): (Sub, Sub)| {
            // Part way through a tick, the player is between its two ends.
            let ticks_done = (pixels.saturating_mul(PX) - along - 1).max(0) / self.air_speed;
            up + self.rises[(ticks_done as usize).min(self.rises.len() - 1)]
        };
        (self.dashes.map(with_dash).into_iter().max().unwrap_or_default() + PX - 1).div_euclid(PX)
    }
}

/// The vertical speed in each tick of each part of a flight. Negative is upward.
fn vertical_speeds(launch: Launch, tuning: &Tuning, speeds: &Speeds) -> Option<Vec<Sub>> {
    let (jump, spring) = (tuning.jump_speed, speeds.spring);
    // All of a jump from a lift is faster by the lift's speed.
    let from_lift = |speed: Sub| {
        // Such a jump goes on rising, under `gravity`, for a while after the arc has turned down.
        let fall_gravity = tuning.fall_gravity.map(|it| it.min(tuning.gravity));
        let tuning = if speeds.lift > 0 { &Tuning { fall_gravity, ..*tuning } } else { tuning };
        let arc = arc(-speed, tuning, true)?.into_iter().map(|speed| speed - speeds.lift);
        Some(arc.collect::<Vec<_>>()).filter(|arc| arc[MAX_TICKS / 4] > 0)
    };
    // A `Ride` is a jump off something that moves, and a `Stomp` a bounce off an
    // enemy. `Ledge` and `Graze` are jumps in coyote time, after a floor or a touch in passing.
    let mut ticks = match launch {
        Launch::Fall => arc(0, tuning, speeds.momentum > 0)?,
        // A spring fires from where the tick ends: after a ride, or a stomp that stops a rise.
        Launch::Ride => from_lift(jump.max(speeds.swim).max(spring))?,
        Launch::Stomp => arc(if jump == 0 { -spring } else { -jump }, tuning, false)?,
        Launch::Jump | Launch::Ledge | Launch::Graze | Launch::Climb => arc(-jump, tuning, true)?,
        Launch::Swim => arc(-jump.max(speeds.swim), tuning, true)?,
        // Gravity acts before the first move.
        Launch::Spring => arc(-spring, tuning, false)?.split_off(1),
    };
    if !matches!(launch, Launch::Fall | Launch::Jump | Launch::Spring | Launch::Stomp) {
        // A swimmer who has just left the bottom spends coyote time rising.
        let rise = if matches!(launch, Launch::Swim | Launch::Ride) { speeds.swim } else { 0 };
        // The tick that leaves the ledge falls too, and the last tick of coyote time is the jump.
        ticks.extend(&arc(-rise, tuning, false)?[..tuning.coyote_ticks as usize]);
    }
    for _ in 0..tuning.air_jumps {
        ticks.extend(arc(-jump, tuning, true)?);
    }
    let can_jump_again = tuning.abilities.wall_jump || tuning.air_jumps > 0;
    if can_jump_again && matches!(launch, Launch::Ride | Launch::Spring | Launch::Stomp) {
        // A wall jump or an air jump keeps a faster rise, and lets it hang.
        ticks.extend(arc(-tuning.hang_speed, tuning, true)?);
    }
    // A bounce takes effect where the tick ends, not where the touch was.
    match launch {
        // At least a pixel, so that a chain of flights can follow a lift.
        // A player who is about to be crushed may also slide up and out.
        Launch::Ride => ticks.push(-speeds.upward.max(PX) - tuning.corner_nudge),
        Launch::Stomp => ticks.push(-speeds.upward.max(PX)),
        // A spring ignores a rising player, but a dash ends in a dead stop if running is no faster.
        Launch::Spring if tuning.run_speed == 0 => ticks.push(-speeds.dash - speeds.dash_nudge),
        Launch::Spring => ticks.push(-speeds.dash_nudge),
        // The tick that leaves a ladder or water has no gravity. A pixel lets flights form a chain.
        Launch::Climb => ticks.push(-speeds.climb.max(PX)),
        Launch::Swim => ticks.push(-speeds.swim.max(PX)),
        Launch::Fall | Launch::Jump | Launch::Ledge | Launch::Graze => {}
    }
    if tuning.abilities.dash {
        // A slower jump keeps this rise, and lets it hang.
        let drift = tuning.run_speed.min(speeds.dash);
        ticks.extend(&arc(-drift, tuning, drift > jump)?[1..]);
    }
    Some(ticks)
}

/// The least downward speed in each tick, from `speed` on. `None` if it never turns downward.
fn arc(speed: Sub, tuning: &Tuning, can_hang: bool) -> Option<Vec<Sub>> {
    let next = |&speed: &Sub| {
        // A slower rise, as after a bump, may be under a weaker gravity already: that of the hang,
        // or that of the fall.
        let slower = [speed, speed.max(-tuning.hang_speed), speed.max(0)];
        let after_gravity = |speed| speed + gravity_at(speed, can_hang, tuning);
        Some(slower.map(after_gravity).into_iter().fold(tuning.max_fall, Sub::min))
    };
    let speeds: Vec<Sub> = std::iter::successors(Some(speed), next).take(MAX_TICKS).collect();
    (speeds[MAX_TICKS / 4] > 0 && !tuning.abilities.air_jump).then_some(speeds)
}

/// The speed that a player with this vertical `speed` gains in a tick.
pub fn gravity_at(speed: Sub, is_jumping: bool, tuning: &Tuning) -> Sub {
    let gravity = tuning.fall_gravity.filter(|_| speed >= 0).unwrap_or(tuning.gravity);
    if is_jumping && speed.abs() <= tuning.hang_speed { (gravity + 1) / 2 } else { gravity }
}
