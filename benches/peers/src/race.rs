//! Runs one contestant through the workload: against the clock, and again before the oracle.

use std::hint::black_box;
use std::time::{Duration, Instant};

use snap8::IVec2;
use snap8::collide::Cell;

use crate::contestants::{Contestant, Rule};
use crate::oracle::{Oracle, Pair, Tile};
use crate::ramp_oracle::{self, RampOracle, pieces_near};
use crate::workload::{BODY, MOVES, SIDE, Workload, cells};

/// A contestant that has been timed for this long runs no more rounds.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Result {
    pub name: &'static str,
    pub nanoseconds: f64,
    /// Moves that ended inside a solid.
    pub inside: usize,
    /// Other moves that ended away from where the oracle did, if it knows the rule.
    pub misplaced: Option<usize>,
}

/// A [`Race`] of any contestant.
pub trait Entrant {
    fn time_a_round(&mut self);
    fn result(&self) -> Result;
}

pub struct Race<'a, C> {
    workload: &'a Workload,
    set_up: fn(&Workload) -> C,
    /// The least time that each tick has taken in any round.
    best: Vec<Duration>,
    spent: Duration,
}

impl<'a, C: Contestant + 'a> Race<'a, C> {
    pub fn enter(workload: &'a Workload) -> Box<dyn Entrant + 'a> {
        let best = vec![Duration::MAX; workload.ticks().count()];
        Box::new(Race { workload, set_up: C::new, best, spent: Duration::ZERO })
    }
}

impl<C: Contestant> Entrant for Race<'_, C> {
    fn time_a_round(&mut self) {
        if self.spent > PATIENCE {
            return;
        }
        let mut contestant = (self.set_up)(self.workload);
        for (velocities, best) in self.workload.ticks().zip(&mut self.best) {
            let start = Instant::now();
            for (id, &velocity) in velocities.iter().enumerate() {
                black_box(contestant.advance(id, velocity));
            }
            black_box(&mut contestant);
            let time = start.elapsed();
            *best = time.min(*best);
            self.spent += time;
        }
    }

    fn result(&self) -> Result {
        let best = self.best.iter().sum::<Duration>();
        let nanoseconds = best.as_nanos() as f64 / MOVES as f64;
        let misplaced = (C::RULE != Rule::Sliding).then_some(0);
        let mut result = Result { name: C::NAME, nanoseconds, inside: 0, misplaced };
        let tile = |cell: Cell| match self.workload.block(cell).uphill() {
            Some(uphill) => Tile::Ramp(uphill.into()),
            None if self.workload.is_solid(cell.x, cell.y) => Tile::Solid,
            None => Tile::Air,
        };
        let (map, side): (Vec<Tile>, i64) = (cells().map(tile).collect(), SIDE.into());
        let on_map = |line| (0..side).contains(&line);
        let tiles =
            |x, y| if on_map(x) && on_map(y) { map[(y * side + x) as usize] } else { Tile::Solid };
        let mut contestant = (self.set_up)(self.workload);
        for (id, &velocity) in self.workload.ticks().flat_map(|tick| tick.iter().enumerate()) {
            let (from, motion) =
                (pair(contestant.position(id)), pair(contestant.asked(id, velocity)));
            contestant.advance(id, velocity);
            let end = pair(contestant.position(id));
            if is_inside(tiles, end, C::TOLERANCE) {
                result.inside += 1;
            } else if let Some(misplaced) = &mut result.misplaced {
                *misplaced +=
                    usize::from(!agrees(tiles, C::RULE, C::TOLERANCE, [from, motion, end]));
            }
        }
        result
    }
}

fn pair(vector: IVec2) -> Pair {
    vector.as_i64vec2().to_array()
}

fn is_inside(tiles: impl Fn(i64, i64) -> Tile, at: Pair, tolerance: i64) -> bool {
    let size = pair(BODY).map(|side| side - 2 * tolerance);
    let core = at.map(|part| part + tolerance);
    !RampOracle { pieces: &pieces_near(tiles, core, size), size }.is_free(core)
}

/// Whether the oracle, moving by the contestant's own rule, ends where the contestant did.
/// With a tolerance, a box that much smaller or larger may be the one that agrees.
fn agrees(
    tiles: impl Fn(i64, i64) -> Tile,
    rule: Rule,
    tolerance: i64,
    [from, motion, end]: [Pair; 3],
) -> bool {
    let shrunk_by =
        |margin: i64| Oracle { tiles: &tiles, size: pair(BODY).map(|side| side - 2 * margin) };
    if rule == Rule::BothAxes {
        return ramp_oracle::sweep(&tiles, pair(BODY), from, motion).0 == end;
    }
    // It may stop anywhere from where a larger box would to where a smaller one would.
    [(0, from), (1, [end[0], from[1]])].into_iter().all(|(axis, start)| {
        let [least, most] = [-tolerance, tolerance].map(|margin| {
            shrunk_by(margin).creep(start.map(|part| part + margin), axis, motion[axis]).abs()
        });
        let went = (end[axis] - start[axis]) * if motion[axis] < 0 { -1 } else { 1 };
        (least - tolerance..=most + tolerance).contains(&went)
    })
}

/// Panics unless the checks above catch stopping short, sinking in and passing through.
pub fn check_the_judge() {
    let wall = |x, _| if x == 2 { Tile::Solid } else { Tile::Air };
    let (flush, tolerance) = (8 * 256, 64);
    for rule in [Rule::BothAxes, Rule::XThenY] {
        let ends_at = |x| agrees(wall, rule, tolerance, [[0, 0], [40 * 256, 0], [x, 0]]);
        assert!(ends_at(flush) && !ends_at(flush - 256) && !ends_at(40 * 256));
    }
    assert!(is_inside(wall, [flush + 256, 0], tolerance) && !is_inside(wall, [flush, 0], 0));
}
