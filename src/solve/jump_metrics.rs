//! Measures a feel's jump by playing one, for level designers to build to.

use glam::IVec2;

use crate::collide::Sub;
use crate::level::{Level, MAX_SIDE, Ticks, Tile, Tuning};
use crate::sim::{Buttons, TICK_RATE, World};

/// A jump that has not landed by now is taken never to.
const LONGEST_JUMP: Ticks = 30 * TICK_RATE;

/// One held jump at top speed over flat ground, with no air jump or dash. Lengths are in sub-pixels.
///
/// ```
/// use snap8::collide::TILE;
/// use snap8::level::Level;
/// use snap8::solve::JumpMetrics;
///
/// let level = Level::parse("jump-height: 40\nP")?;
/// assert_eq!(JumpMetrics::of(level.tuning()).map(|jump| jump.height / TILE), Some(5));
/// # Ok::<(), snap8::level::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JumpMetrics {
    /// How high it rises.
    pub height: Sub,
    /// From take-off to landing. A pit can be wider, by the hitbox and by coyote time.
    pub length: Sub,
    /// The time to its top.
    pub rise_ticks: Ticks,
    /// The time from take-off to landing.
    pub air_ticks: Ticks,
    /// Where the player is after each of those ticks, from the take-off. Up is negative.
    pub path: Vec<IVec2>,
}

impl JumpMetrics {
    /// Plays the jump. `None` if it never lands, as with no gravity.
    pub fn of(tuning: &Tuning) -> Option<JumpMetrics> {
        let mut tiles = [Tile::Air, Tile::Solid].map(|tile| vec![tile; MAX_SIDE as usize]).concat();
        // There is room here for the widest hitbox.
        tiles[2] = Tile::Start;
        // Reaching top speed at once takes the place of a run-up.
        let tuning = Tuning { run_ticks: 1, ..*tuning };
        let mut world = World::new(Level::from_tiles(MAX_SIDE, 2, tiles).ok()?.with_tuning(tuning));
        let (take_off, mut path) = (world.player().body.pos, Vec::new());
        for air_ticks in 1..=LONGEST_JUMP {
            world.step(Buttons::RIGHT | Buttons::JUMP);
            path.push(world.player().body.pos - take_off);
            if world.player().grounded {
                let from_ground = [&IVec2::ZERO].into_iter().chain(&path);
                let (top, rise_ticks) = from_ground.map(|at| at.y).zip(0..).min()?;
                let length = path.last()?.x;
                return Some(JumpMetrics { height: -top, length, rise_ticks, air_ticks, path });
            }
        }
        None
    }
}
