//! [`Feel`]: every number and option that decides how a character moves.

use crate::collide::{MAX_STEP, PX, Sub, px};

/// A time, in ticks of 1/60 s.
pub type Ticks = u32;

/// Ticks in a second.
pub const TICK_RATE: Ticks = 60;

/// The fastest that anything falls, in sub-pixels a tick: one step of the mover.
pub const MAX_FALL: Sub = MAX_STEP;

/// How a character moves. It may differ from one step to the next, as after a power-up.
///
/// Speeds are in sub-pixels a tick, from 0 to `px(64)`. A tile is always [`TILE`](crate::collide::TILE)
/// sub-pixels, so the defaults suit tiles of any size: a held jump clears three of them.
///
/// ```
/// use snap8::controller::Feel;
///
/// let feel = Feel { air_jumps: 1, can_dash: true, ..Feel::default() };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feel {
    /// Top running speed.
    pub run_speed: Sub,
    /// Time from standing to top speed.
    pub run_ticks: Ticks,
    /// Time from top speed to standing, on the ground. `None` is half of `run_ticks`.
    pub brake_ticks: Option<Ticks>,
    /// Time to reach top speed in the air. `None` is `run_ticks`.
    pub air_ticks: Option<Ticks>,
    /// Time from standing to top speed on ice, and to brake there.
    pub ice_ticks: Ticks,

    /// Downward speed gained each tick.
    pub gravity: Sub,
    /// Gravity on the way down. `None` is `gravity`.
    pub fall_gravity: Option<Sub>,
    /// Top falling speed. No step falls further than [`MAX_FALL`].
    pub max_fall: Sub,

    /// Upward speed at the start of a jump. [`Feel::with_jump`] works it out from a height.
    pub jump_speed: Sub,
    /// The most upward speed that is kept when jump is let go.
    pub jump_cut: Sub,
    /// Below this speed, at the top of a held jump, gravity is halved.
    pub hang_speed: Sub,
    /// Coyote time: the time after leaving a ledge in which a jump still works.
    pub coyote_ticks: Ticks,
    /// The jump buffer: the time before landing in which a press of jump is remembered.
    pub buffer_ticks: Ticks,
    /// How far a rising or dashing character is slid to miss a corner.
    pub corner_nudge: Sub,
    /// Jumps in the air between landings. 1 is a double jump.
    pub air_jumps: u32,
    /// Whether every press of jump is a jump, wherever it is made.
    pub endless_jumps: bool,

    /// Whether the character slides down walls and jumps off them.
    pub can_wall_jump: bool,
    /// Top falling speed while pressing against a wall.
    pub wall_slide_speed: Sub,
    /// Sideways speed at the start of a wall jump.
    pub wall_jump_speed: Sub,
    /// Time after a wall jump in which left and right are ignored.
    pub wall_jump_ticks: Ticks,

    /// Whether the character can dash, in one of eight directions, once between landings.
    pub can_dash: bool,
    /// Speed of a dash.
    pub dash_speed: Sub,
    /// Length of a dash.
    pub dash_ticks: Ticks,

    /// Speed on a ladder.
    pub climb_speed: Sub,
    /// Time after jumping off a ladder in which none can be taken hold of.
    pub ladder_ticks: Ticks,

    /// Top swimming speed. Water slows anything faster to twice this at once.
    pub swim_speed: Sub,
    /// Speed at which the character sinks.
    pub sink_speed: Sub,
    /// Speed that a swimmer gains or loses in a tick.
    pub water_drag: Sub,

    /// The finer rules, which are all on by default.
    pub options: Options,
}

/// Rules that make the controls fairer, each of which can be turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// A nudge round a corner is not made if it would lead into a hazard.
    pub safe_nudges: bool,
    /// A dash that clips the top or bottom of a wall is slid round it.
    pub dash_nudges: bool,
    /// A character who falls past a gap in a wall, and presses towards it, enters it at any speed.
    pub enters_openings: bool,
    /// A jump keeps the velocity of the moving solid that it left.
    pub keeps_momentum: bool,
    /// Jumping never slows a character who is already rising faster.
    pub keeps_rise: bool,
    /// A jump that is pressed in a dash waits for its end.
    pub jump_waits_for_dash: bool,
    /// A jump with no arrow held, just before a landing, is buffered and is no wall jump.
    pub buffer_beats_wall_jump: bool,
    /// A held jump leaps out of water only towards a bank.
    pub leaps_only_at_banks: bool,
    /// [`MAX_FALL`] includes a drop through a one-way tile, or a ride down, earlier in the tick.
    pub caps_whole_fall: bool,
    /// Reaching top speed takes as long as the feel says, however small the gain in a tick. If not,
    /// the gain is rounded up to 1/8 px.
    pub exact_acceleration: bool,
}

const fn eighths(count: i32) -> Sub {
    count * PX / 8
}

impl Feel {
    /// The feel of snap8's own game. Its speeds are multiples of 1/8 px, which keeps the number of
    /// places that a character can be small enough for a solver to search.
    pub const DEFAULT: Feel = Feel {
        run_speed: eighths(10),
        run_ticks: 5,
        brake_ticks: None,
        air_ticks: None,
        ice_ticks: 20,
        gravity: eighths(2),
        fall_gravity: None,
        max_fall: MAX_FALL,
        jump_speed: eighths(28),
        jump_cut: px(1),
        hang_speed: eighths(4),
        coyote_ticks: 6,
        buffer_ticks: 6,
        corner_nudge: px(3),
        air_jumps: 0,
        endless_jumps: false,
        can_wall_jump: false,
        wall_slide_speed: eighths(6),
        wall_jump_speed: eighths(12),
        wall_jump_ticks: 8,
        can_dash: false,
        dash_speed: eighths(28),
        dash_ticks: 8,
        climb_speed: eighths(7),
        ladder_ticks: 10,
        swim_speed: px(1),
        sink_speed: eighths(3),
        water_drag: eighths(1),
        options: Options::ALL,
    };

    /// How high a held jump rises, in sub-pixels. It is an estimate, good to about a pixel.
    pub fn jump_height(&self) -> Sub {
        let (speed, hang) = (self.jump_speed, self.hang_speed.min(self.jump_speed));
        (speed * speed + hang * hang) / (2 * self.gravity).max(1) + speed / 2
    }
}

impl Options {
    /// Every option on.
    pub const ALL: Options = Options {
        safe_nudges: true,
        dash_nudges: true,
        enters_openings: true,
        keeps_momentum: true,
        keeps_rise: true,
        jump_waits_for_dash: true,
        buffer_beats_wall_jump: true,
        leaps_only_at_banks: true,
        caps_whole_fall: true,
        exact_acceleration: true,
    };
}

impl Default for Feel {
    fn default() -> Feel {
        Feel::DEFAULT
    }
}
