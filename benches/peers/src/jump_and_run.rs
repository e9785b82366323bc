//! A whole step of a character: snap8's controller, beside a jump-and-run written on each peer.
//!
//! The peers have no controller with a jump, so [`Runner`] gives them the least that a game would:
//! acceleration, a variable jump, coyote time and a buffer. snap8 also nudges round corners and
//! steps into openings, so it is timed with those and without.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use rapier2d::prelude::{Pose, Vector};
use snap8::collide::{Aabb, Block, Cell, Mover};
use snap8::controller::{Buttons, Controller, Feel, Options};

use crate::contestants::{Contestant, Platformer, Rapier, pixels};
use crate::workload::{BODY, MOVES, SIDE, Workload};

const TICKS_A_SPELL: usize = 10;
const FEEL: Feel = Feel::DEFAULT;
/// A contestant that has been timed for this long runs no more rounds.
const PATIENCE: Duration = Duration::from_secs(10);

/// Steps one character, and says whether it jumped.
trait Step: FnMut(usize, Buttons) -> bool {}
impl<F: FnMut(usize, Buttons) -> bool> Step for F {}

fn snap8(workload: &Workload, feel: Feel) -> impl Step {
    let place = |&at| Controller::new(Aabb::new(at, BODY));
    let mut characters: Vec<_> = workload.starts.iter().map(place).collect();
    // A game's feel is data, so the compiler is not told it.
    let (solid, feel) = (workload.solid.clone(), black_box(feel));
    move |id: usize, buttons| {
        let tiles = |Cell { x, y }| {
            let on_map = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
            if !on_map || solid[(y * SIDE + x) as usize] { Block::Solid } else { Block::Air }
        };
        characters[id].step(&Mover::new(&tiles), buttons, &feel).jumped
    }
}

/// A character of a peer's, with snap8's default numbers, in pixels.
#[derive(Clone, Copy, Default)]
struct Runner {
    velocity: Vector,
    coyote: u32,
    buffer: u32,
    held_jump: bool,
}

impl Runner {
    /// Sets the velocity, and says whether that was a jump.
    fn steer(&mut self, buttons: Buttons) -> bool {
        let (top_speed, holds_jump) = (pixels(FEEL.run_speed), buttons.has(Buttons::JUMP));
        let gain = top_speed / FEEL.run_ticks as f32;
        let target = buttons.direction().x as f32 * top_speed;
        self.velocity.x += (target - self.velocity.x).clamp(-gain, gain);
        self.velocity.y = (self.velocity.y + pixels(FEEL.gravity)).min(pixels(FEEL.max_fall));
        match (self.held_jump, holds_jump) {
            (false, true) => self.buffer = FEEL.buffer_ticks + 1,
            (true, false) => self.velocity.y = self.velocity.y.max(-pixels(FEEL.jump_cut)),
            _ => {}
        }
        self.held_jump = holds_jump;
        let jumps = self.buffer > 0 && self.coyote > 0;
        if jumps {
            (self.velocity.y, self.buffer, self.coyote) = (-pixels(FEEL.jump_speed), 0, 0);
        }
        jumps
    }

    /// Takes in the result of the move.
    fn settle(&mut self, is_stopped: [bool; 2], is_grounded: bool) {
        if is_stopped[0] {
            self.velocity.x = 0.0;
        }
        if is_stopped[1] || is_grounded {
            self.velocity.y = 0.0;
        }
        self.buffer = self.buffer.saturating_sub(1);
        self.coyote = if is_grounded { FEEL.coyote_ticks } else { self.coyote.saturating_sub(1) };
    }
}

fn platformer(workload: &Workload) -> impl Step {
    let Platformer { mut world, actors, .. } = Platformer::new(workload);
    let mut runners = vec![Runner::default(); actors.len()];
    move |id: usize, buttons| {
        let (runner, actor) = (&mut runners[id], actors[id]);
        let jumped = runner.steer(buttons);
        let moved =
            [world.move_h(actor, runner.velocity.x), world.move_v(actor, runner.velocity.y)];
        let below = world.actor_pos(actor) + snap8::IVec2::Y.as_vec2();
        let is_grounded = runner.velocity.y >= 0.0 && world.collide_check(actor, below);
        runner.settle(moved.map(|moved| !moved), is_grounded);
        jumped
    }
}

/// One call of its character controller, which slides and says whether it is grounded.
fn rapier(workload: &Workload) -> impl Step {
    let Rapier { world, mut controller, mut centres } = Rapier::new(workload);
    (controller.up, controller.slide) = (-Vector::Y, true);
    let mut runners = vec![Runner::default(); centres.len()];
    move |id: usize, buttons| {
        let runner = &mut runners[id];
        let jumped = runner.steer(buttons);
        let (queries, pose) = (world.query_pipeline(), Pose::from_translation(centres[id]));
        let moved =
            controller.move_shape(1.0, &queries, &Rapier::shape(), &pose, runner.velocity, |_| {});
        centres[id] += moved.translation;
        let lost = (runner.velocity - moved.translation).abs();
        runner.settle([lost.x > 0.1, lost.y > 0.1], moved.grounded && runner.velocity.y >= 0.0);
        jumped
    }
}

/// One contestant's results so far.
#[derive(Default)]
struct Score {
    /// The least time that each tick has taken in any round.
    best: Vec<Duration>,
    spent: Duration,
    jumps: usize,
}

impl Score {
    fn time_a_round(&mut self, ticks: &[&[Buttons]], mut step: impl Step) {
        if self.spent > PATIENCE {
            return;
        }
        self.best.resize(ticks.len(), Duration::MAX);
        self.jumps = 0;
        for (buttons, best) in ticks.iter().zip(&mut self.best) {
            let start = Instant::now();
            self.jumps += buttons.iter().enumerate().filter(|&(id, &held)| step(id, held)).count();
            let time = start.elapsed();
            (*best, self.spent) = (time.min(*best), self.spent + time);
        }
    }

    fn nanoseconds(&self) -> f64 {
        self.best.iter().sum::<Duration>().as_nanos() as f64 / MOVES as f64
    }
}

/// Prints the table, and gives a line for snap8's lead over each peer.
pub fn race(rounds: usize) -> Vec<String> {
    let (workload, mut rng) = (Workload::new(0), Rng::with_seed(8));
    let arrows = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let mut press = |_| arrows[rng.usize(..3)] | Buttons::JUMP.when(rng.bool());
    let spells: Vec<_> = (0..MOVES / TICKS_A_SPELL).map(&mut press).collect();
    let spells = spells.chunks(workload.starts.len());
    let ticks: Vec<_> = spells.flat_map(|spell| [spell; TICKS_A_SPELL]).collect();

    let options = Options { enters_openings: false, ..FEEL.options };
    let uncorrected = Feel { corner_nudge: 0, options, ..FEEL };
    let mut scores: [Score; 4] = Default::default();
    // Taking turns spreads any slow spell over all of them.
    for _ in 0..rounds {
        scores[0].time_a_round(&ticks, snap8(&workload, FEEL));
        scores[1].time_a_round(&ticks, snap8(&workload, uncorrected));
        scores[2].time_a_round(&ticks, platformer(&workload));
        scores[3].time_a_round(&ticks, rapier(&workload));
    }
    println!("controller: {MOVES} steps of running and jumping");
    println!("{:>22} {:>10} {:>8}", "", "ns a step", "jumps");
    let rows = || {
        ["snap8", "snap8, no corrections", Platformer::NAME, Rapier::NAME].into_iter().zip(&scores)
    };
    rows().for_each(|(name, score)| {
        println!("{name:>22} {:>10.1} {:>8}", score.nanoseconds(), score.jumps)
    });
    println!();
    let lead = |peer: &Score| peer.nanoseconds() / scores[0].nanoseconds();
    rows()
        .skip(2)
        .map(|(name, peer)| format!("speedup {name} controller {:.2}", lead(peer)))
        .collect()
}
