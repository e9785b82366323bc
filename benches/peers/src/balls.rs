//! What a tick of bouncing balls costs through the broad phase, at one density and two counts.

use std::time::Instant;

use fastrand::Rng;
use snap8::collide::{Circle, Shape, SpatialHash, Sub, bounce, px};
use snap8::{IVec2, ivec2};

const COUNTS: [usize; 2] = [1_000, 10_000];
const RADIUS: Sub = px(2);
/// The side of the square that each ball has to itself, on average.
const ROOM: Sub = px(10);
const TOP_SPEED: Sub = px(1);
const TICKS: usize = 60;

struct Pit {
    side: Sub,
    balls: Vec<Circle>,
    velocities: Vec<IVec2>,
    hash: SpatialHash,
}

impl Pit {
    fn new(count: usize) -> Pit {
        let mut rng = Rng::with_seed(8);
        let side = ((count as f64).sqrt() * f64::from(ROOM)) as Sub;
        let mut within = |least, most| ivec2(rng.i32(least..=most), rng.i32(least..=most));
        let balls = (0..count).map(|_| Circle::new(within(0, side), RADIUS)).collect();
        let velocities = (0..count).map(|_| within(-TOP_SPEED, TOP_SPEED)).collect();
        Pit { side, balls, velocities, hash: SpatialHash::new(4 * RADIUS) }
    }

    /// Returns how many pairs the broad phase passed on.
    fn tick(&mut self) -> usize {
        for (ball, velocity) in self.balls.iter_mut().zip(&mut self.velocities) {
            ball.centre += *velocity;
            let inward = ball.centre.clamp(IVec2::ZERO, IVec2::splat(self.side)) - ball.centre;
            *velocity = bounce(*velocity, inward);
        }
        self.hash.rebuild(self.balls.iter().map(|&ball| Shape::from(ball).bounds()));
        let mut pairs = 0;
        self.hash.pairs(|a, b| {
            pairs += 1;
            if Shape::from(self.balls[a]).overlaps(self.balls[b].into()) {
                let normal = self.balls[a].centre - self.balls[b].centre;
                self.velocities[a] = bounce(self.velocities[a], normal);
                self.velocities[b] = bounce(self.velocities[b], -normal);
            }
        });
        pairs
    }
}

/// Prints the best of `rounds` for each count, and their ratio.
pub fn report(rounds: usize) {
    let mut best = [(f64::MAX, 0); 2];
    for _ in 0..rounds {
        for (count, (microseconds, pairs)) in COUNTS.into_iter().zip(&mut best) {
            let (mut pit, start) = (Pit::new(count), Instant::now());
            *pairs = (0..TICKS).map(|_| pit.tick()).sum::<usize>() / TICKS;
            *microseconds = microseconds.min(start.elapsed().as_secs_f64() * 1e6 / TICKS as f64);
        }
    }
    for (count, (microseconds, pairs)) in COUNTS.into_iter().zip(best) {
        println!("{count} balls: {microseconds:.0} µs a tick, {pairs} pairs tested");
    }
    println!("ten times the balls cost {:.1} times as much\n", best[1].0 / best[0].0);
}
