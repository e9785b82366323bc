//! The table of tuning keys: the numbers that a level can set, with defaults and ranges.
//!
//! Default speeds are multiples of 1/8 px. That keeps the number of places a player can be small
//! enough for the solver to search.

use glam::{IVec2, ivec2};

use super::Abilities;
use super::key::{Key, Value};
use crate::collide::{PX, Sub, px};
use crate::controller::{Feel, Ticks};

/// The defaults of the keys that are the controller's.
const FEEL: Feel = Feel::DEFAULT;

/// A number of things.
pub type Count = u32;
/// A speed that follows another key while it is `None`, which a header writes as `auto`.
pub type AutoSub = Option<Sub>;
/// A time that follows another key while it is `None`.
pub type AutoTicks = Option<Ticks>;

/// Declares [`Tuning`], its defaults and its header keys from one table. A row is
/// `"key" field: unit = default, (least, most);`. The default is in the field's unit, but the range
/// is in whole pixels or ticks. An `auto` key adds the number that it stands for meanwhile.
macro_rules! tuning {
    ($(#[doc = $about:literal] $key:literal $field:ident: $unit:ident = $default:expr, $range:expr $(, $auto:expr)?;)*) => {
        /// Every number that decides how a level plays. Speeds are in sub-pixels a tick.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Tuning {
            /// The size of the player's hitbox.
            pub hitbox: IVec2,
            /// What the player may do.
            pub abilities: Abilities,
            $(#[doc = $about] pub $field: $unit,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning {
                    hitbox: ivec2(px(6), px(7)),
                    abilities: Abilities::default(),
                    $($field: $default,)*
                }
            }
        }

        /// The header key for each row of the table.
        pub(super) const NUMBER_KEYS: &[Key] =
            &[$(Key {
                name: $key,
                about: $about,
                value: Value::$unit(|tuning| &mut tuning.$field, $range $(, $auto)?),
            },)*];
    };
}

impl Tuning {
    /// How high a held jump rises, in sub-pixels. It is an estimate, good to about a pixel.
    pub fn jump_height(&self) -> Sub {
        self.feel().jump_height()
    }

    /// The part of it that the controller takes.
    #[inline]
    pub fn feel(&self) -> Feel {
        Feel {
            run_speed: self.run_speed,
            run_ticks: self.run_ticks,
            brake_ticks: self.brake_ticks,
            air_ticks: self.air_ticks,
            ice_ticks: self.ice_ticks,
            gravity: self.gravity,
            fall_gravity: self.fall_gravity,
            max_fall: self.max_fall,
            jump_speed: self.jump_speed,
            jump_cut: self.jump_cut,
            hang_speed: self.hang_speed,
            coyote_ticks: self.coyote_ticks,
            buffer_ticks: self.buffer_ticks,
            corner_nudge: self.corner_nudge,
            air_jumps: self.air_jumps,
            wall_slide_speed: self.wall_slide_speed,
            wall_jump_speed: self.wall_jump_speed,
            wall_jump_ticks: self.wall_jump_ticks,
            dash_speed: self.dash_speed,
            dash_ticks: self.dash_ticks,
            climb_speed: self.climb_speed,
            ladder_ticks: self.ladder_ticks,
            swim_speed: self.swim_speed,
            sink_speed: self.sink_speed,
            water_drag: self.water_drag,
            endless_jumps: self.abilities.air_jump,
            can_wall_jump: self.abilities.wall_jump,
            can_dash: self.abilities.dash,
            options: FEEL.options,
        }
    }
}

const fn eighths(count: i32) -> Sub {
    count * PX / 8
}

tuning! {
    /// Top running speed.
    "run-speed" run_speed: Sub = FEEL.run_speed, (0, 64);
    /// Time from standing to top speed.
    "run-ticks" run_ticks: Ticks = FEEL.run_ticks, (1, 600);
    /// Time from top speed to standing, on the ground. By default, half of `run-ticks`.
    "brake-ticks" brake_ticks: AutoTicks = FEEL.brake_ticks, (1, 600), |tuning| tuning.run_ticks.div_ceil(2);
    /// Time to reach top speed in the air. By default, `run-ticks`.
    "air-ticks" air_ticks: AutoTicks = FEEL.air_ticks, (1, 600), |tuning| tuning.run_ticks;
    /// Time from standing to top speed on ice, and to brake there.
    "ice-ticks" ice_ticks: Ticks = FEEL.ice_ticks, (1, 600);
    /// Downward speed gained each tick.
    "gravity" gravity: Sub = FEEL.gravity, (0, 64);
    /// The player's gravity on the way down. By default, `gravity`.
    "fall-gravity" fall_gravity: AutoSub = FEEL.fall_gravity, (0, 64), |tuning| tuning.gravity;
    /// The player's top falling speed.
    "max-fall" max_fall: Sub = FEEL.max_fall, (0, 7);
    /// Upward speed at the start of a jump.
    "jump-speed" jump_speed: Sub = FEEL.jump_speed, (0, 64);
    /// The most upward speed that is kept when jump is let go.
    "jump-cut" jump_cut: Sub = FEEL.jump_cut, (0, 64);
    /// Below this speed, at the top of a held jump, gravity is halved.
    "hang-speed" hang_speed: Sub = FEEL.hang_speed, (0, 7);
    /// Jumps in the air between landings.
    "air-jumps" air_jumps: Count = FEEL.air_jumps, (0, 9);
    /// Time after leaving a ledge in which a jump still works.
    "coyote-ticks" coyote_ticks: Ticks = FEEL.coyote_ticks, (0, 60);
    /// Time before landing in which a jump press is remembered.
    "buffer-ticks" buffer_ticks: Ticks = FEEL.buffer_ticks, (0, 60);
    /// How far a rising or dashing player is slid to miss a corner.
    "corner-nudge" corner_nudge: Sub = FEEL.corner_nudge, (0, 7);
    /// Top falling speed while pressing against a wall, with the wall jump.
    "wall-slide-speed" wall_slide_speed: Sub = FEEL.wall_slide_speed, (0, 7);
    /// Sideways speed at the start of a wall jump.
    "wall-jump-speed" wall_jump_speed: Sub = FEEL.wall_jump_speed, (0, 64);
    /// Time after a wall jump in which left and right are ignored.
    "wall-jump-ticks" wall_jump_ticks: Ticks = FEEL.wall_jump_ticks, (0, 60);
    /// Speed of a dash.
    "dash-speed" dash_speed: Sub = FEEL.dash_speed, (0, 64);
    /// Length of a dash.
    "dash-ticks" dash_ticks: Ticks = FEEL.dash_ticks, (1, 60);
    /// Upward speed that a spring gives.
    "spring-speed" spring_speed: Sub = px(5), (0, 64);
    /// Time from standing on a crumbling block until it gives way.
    "crumble-ticks" crumble_ticks: Ticks = 24, (1, 6000);
    /// Time until a crumbled block grows back.
    "regrow-ticks" regrow_ticks: Ticks = 120, (1, 6000);
    /// Speed of a pushed crate.
    "push-speed" push_speed: Sub = eighths(4), (0, 7);
    /// Speed of moving platforms and lifts.
    "platform-speed" platform_speed: Sub = eighths(4), (0, 7);
    /// Speed of walkers.
    "walker-speed" walker_speed: Sub = eighths(3), (0, 7);
    /// Speed of patrolling saws.
    "saw-speed" saw_speed: Sub = eighths(6), (0, 7);
    /// Speed of balls, on each axis.
    "ball-speed" ball_speed: Sub = eighths(4), (0, 2);
    /// Speed of bullets.
    "bullet-speed" bullet_speed: Sub = px(3), (1, 64);
    /// Time between a turret's shots.
    "turret-ticks" turret_ticks: Ticks = 90, (10, 6000);
    /// Time for a beam to turn once.
    "beam-ticks" beam_ticks: Ticks = 300, (60, 6000);
    /// Speed at which conveyors carry things.
    "conveyor-speed" conveyor_speed: Sub = eighths(4), (0, 7);
    /// Speed on a ladder.
    "climb-speed" climb_speed: Sub = FEEL.climb_speed, (0, 6);
    /// Time after jumping off a ladder in which none can be taken hold of.
    "ladder-ticks" ladder_ticks: Ticks = FEEL.ladder_ticks, (0, 60);
    /// Top swimming speed. Water slows anything faster to twice this at once.
    "swim-speed" swim_speed: Sub = FEEL.swim_speed, (0, 3);
    /// Speed at which the player, crates and walkers sink.
    "sink-speed" sink_speed: Sub = FEEL.sink_speed, (0, 7);
    /// Speed that a swimmer gains or loses in a tick.
    "water-drag" water_drag: Sub = FEEL.water_drag, (0, 7);
    /// Time until a switch flips back. With 0 it stays.
    "switch-ticks" switch_ticks: Ticks = 0, (0, 6000);
    /// Speed of bats.
    "bat-speed" bat_speed: Sub = eighths(5), (0, 7);
    /// How near the player must come to wake a bat.
    "bat-range" bat_range: Sub = px(40), (0, 256);
}
