//! The [`View`](super::View)'s visual feedback: particles, squash and stretch, and screen shake.
//! The simulation's events start them, and they have no effect on play.

use glam::{IVec2, Vec2, ivec2, vec2};
use snap8::collide::{Cell, PX};
use snap8::level::Ticks;
use snap8::sim::{Event, EventKind};

use crate::app::gfx::{Canvas, Color, noise};

const MAX_PARTICLES: usize = 400;
/// The fraction of its speed that a particle keeps from tick to tick.
const DRAG: f32 = 0.9;

/// The settings for one kind of particle burst.
struct Burst {
    count: i32,
    /// The highest starting speed on each axis, in pixels a tick.
    spread: Vec2,
    gravity: f32,
    lifetime: Ticks,
    /// The starting radius in pixels. A particle shrinks as it ages.
    radius: i32,
    colors: &'static [Color],
}

const DUST: Burst = Burst {
    count: 6,
    spread: vec2(0.9, 0.15),
    gravity: -0.02,
    lifetime: 14,
    radius: 1,
    colors: &[Color::White, Color::Silver],
};
const SPARKS: Burst = Burst {
    count: 8,
    spread: vec2(1.2, 1.2),
    gravity: 0.0,
    lifetime: 18,
    radius: 0,
    colors: &[Color::Yellow, Color::White],
};
const DEBRIS: Burst = Burst {
    gravity: 0.14,
    lifetime: 26,
    radius: 1,
    colors: &[Color::Orange, Color::Brown],
    ..SPARKS
};
const DEATH: Burst = Burst {
    count: 14,
    spread: vec2(2.4, 2.4),
    lifetime: 22,
    radius: 2,
    colors: &[Color::Red, Color::White],
    ..SPARKS
};
const CONFETTI: Burst = Burst {
    count: 36,
    spread: vec2(2.8, 3.2),
    gravity: 0.04,
    lifetime: 60,
    radius: 1,
    colors: &[Color::Yellow, Color::Pink, Color::Green, Color::White],
};
const SPLASH: Burst = Burst {
    count: 12,
    spread: vec2(1.1, 2.0),
    gravity: 0.1,
    colors: &[Color::White, Color::Blue],
    ..SPARKS
};
const BUBBLES: Burst = Burst {
    count: 2,
    spread: vec2(0.4, 0.2),
    gravity: -0.03,
    colors: &[Color::White, Color::Blue],
    ..SPARKS
};
const WARP: Burst =
    Burst { count: 16, spread: vec2(1.6, 1.6), colors: &[Color::Pink, Color::White], ..SPARKS };
const POWER: Burst = Burst { count: 20, spread: vec2(2.0, 2.0), lifetime: 30, radius: 1, ..SPARKS };
const PUFF: Burst = Burst { count: 1, spread: vec2(0.1, 0.1), lifetime: 10, ..DUST };

/// Lengths are level pixels.
struct Particle {
    pos: Vec2,
    velocity: Vec2,
    age: Ticks,
    color: Color,
    burst: &'static Burst,
}

#[derive(Default)]
pub struct Effects {
    particles: Vec<Particle>,
    /// The ticks left of the player's squash, or if negative, of their stretch.
    squash: i32,
    /// The ticks left of screen shake.
    shake: Ticks,
    /// The spring that was last set off, and the ticks left for which it is drawn extended.
    spring: (Cell, Ticks),
    /// The number of particles made so far, which seeds the next one's randomness.
    spawn_count: i32,
}

impl Effects {
    /// Starts the effects of an event.
    pub fn on_event(&mut self, event: Event) {
        let burst = match event.kind {
            EventKind::Jumped | EventKind::WallJumped | EventKind::Landed | EventKind::Sprang => {
                &DUST
            }
            EventKind::Crumbled
            | EventKind::Smashed
            | EventKind::DoorOpened
            | EventKind::BrickBroken
            | EventKind::Stomped => &DEBRIS,
            EventKind::Climbed
            | EventKind::SwitchClicked
            | EventKind::SwitchExpired
            | EventKind::PlateReleased => return,
            EventKind::PlatePressed | EventKind::BatWoke | EventKind::PortalRefused => &DUST,
            EventKind::Teleported => &WARP,
            EventKind::TookUpgrade => &POWER,
            EventKind::Splashed => &SPLASH,
            EventKind::Swam => &BUBBLES,
            EventKind::Died => &DEATH,
            EventKind::Won => &CONFETTI,
            EventKind::Cracked | EventKind::Fired | EventKind::BulletStopped => &PUFF,
            _ => &SPARKS,
        };
        self.burst(burst, event.at);
        match event.kind {
            EventKind::Landed => self.squash = 5,
            EventKind::Jumped | EventKind::WallJumped => self.squash = -6,
            EventKind::Sprang => (self.squash, self.spring) = (-10, (Cell::at(event.at), 10)),
            EventKind::Died => self.shake = 10,
            EventKind::Dashed | EventKind::Stomped | EventKind::DoorOpened => self.shake = 4,
            EventKind::BrickBroken | EventKind::Switched => self.shake = 2,
            _ => {}
        }
    }

    /// Adds a wisp of dust at a position in sub-pixels.
    pub fn puff(&mut self, at: IVec2) {
        self.burst(&PUFF, at);
    }

    pub fn confetti(&mut self, at: IVec2) {
        self.burst(&CONFETTI, at);
    }

    fn burst(&mut self, burst: &'static Burst, at: IVec2) {
        for index in 0..burst.count.min((MAX_PARTICLES - self.particles.len()) as i32) {
            self.spawn_count = self.spawn_count.wrapping_add(1);
            let random = (noise(self.spawn_count, index) % 100) as f32 / 100.0;
            let heading = Vec2::from_angle(
                (index as f32 + random) / burst.count as f32 * std::f32::consts::TAU,
            );
            self.particles.push(Particle {
                pos: at.as_vec2() / PX as f32,
                velocity: heading * burst.spread * (0.5 + random / 2.0),
                age: 0,
                color: burst.colors[index as usize % burst.colors.len()],
                burst,
            });
        }
    }

    pub fn tick(&mut self) {
        self.squash -= self.squash.signum();
        self.shake = self.shake.saturating_sub(1);
        self.spring.1 = self.spring.1.saturating_sub(1);
        self.particles.retain_mut(|particle| {
            particle.velocity = particle.velocity * DRAG + vec2(0.0, particle.burst.gravity);
            particle.pos += particle.velocity;
            particle.age += 1;
            particle.age < particle.burst.lifetime
        });
    }

    /// The squash to draw the player with: 1 for wider and shorter, -1 for narrower and taller, or
    /// 0.
    pub fn squash(&self) -> i32 {
        self.squash.signum()
    }

    /// The offset that screen shake adds to the camera, in pixels.
    pub fn shake(&self) -> IVec2 {
        [IVec2::ZERO, ivec2(0, 1), ivec2(1, 0), ivec2(0, -1), ivec2(-1, 0)]
            [self.shake.div_ceil(2) as usize % 5]
    }

    pub fn is_sprung(&self, cell: Cell) -> bool {
        self.spring.0 == cell && self.spring.1 > 0
    }

    /// Draws the particles. `corner` is the level pixel at the top left of the canvas.
    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2) {
        for Particle { pos, age, color, burst, .. } in &self.particles {
            let radius =
                (burst.radius + 1) * (burst.lifetime - age - 1) as i32 / burst.lifetime as i32;
            canvas.disc(pos.floor().as_ivec2() - corner, radius, *color);
        }
    }
}
