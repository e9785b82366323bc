//! The page on which the same balls bounce twice: with every pair tested, and with a broad phase.
//!
//! The two pits share nothing but their start. They stay alike because both searches find the
//! same pairs in the same order.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Cell, Circle, PX, Shape, SpatialHash, Sub, TILE, bounce};
use snap8::sim::Buttons;

use super::{Page, PageKeys, write_lesson};
use crate::app::gfx::{Area, Canvas, Ink, noise};
use crate::app::input::Input;
use crate::app::shell::Shell;
use crate::app::ui::{Board, Keys, Row, held, key};

const PITS: [Area; 2] = [Area::new(4, 18, 112, 96), Area::new(124, 18, 112, 96)];
const TITLES: [&str; 2] = ["every pair", "with a broad phase"];
const RADIUS: Sub = 3 * PX / 2;
/// The most that a ball starts with, on each axis.
const TOP_SPEED: Sub = PX / 3;

const FIRST_COUNT: usize = 300;
const COUNT_STEP: usize = 50;
const MOST_BALLS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ball {
    centre: IVec2,
    velocity: IVec2,
}

impl Ball {
    fn shape(self) -> Shape {
        Circle::new(self.centre, RADIUS).into()
    }
}

struct Pit {
    balls: Vec<Ball>,
    broad_phase: Option<SpatialHash>,
    /// How many pairs the last tick gave to the circle test.
    tested: usize,
    /// Those that overlapped.
    touching: Vec<(usize, usize)>,
    /// The balls that the first was tested against.
    partners: Vec<usize>,
}

impl Pit {
    fn new(count: usize, broad_phase: Option<SpatialHash>) -> Pit {
        let ball = |index: i32| {
            let below = |limit: IVec2, salt| {
                ivec2(noise(index, salt) as i32, noise(index, salt + 1) as i32) % limit
            };
            let velocity = below(IVec2::splat(2 * TOP_SPEED), 3) - TOP_SPEED;
            Ball { centre: below(PITS[0].size * PX, 1), velocity }
        };
        let balls = (0..count as i32).map(ball).collect();
        let mut pit = Pit { balls, broad_phase, tested: 0, touching: vec![], partners: vec![] };
        pit.tick();
        pit
    }

    fn tick(&mut self) {
        for (a, b) in std::mem::take(&mut self.touching) {
            self.collide(a, b);
        }
        for ball in &mut self.balls {
            let free = ball.centre + ball.velocity;
            ball.centre = free.clamp(IVec2::splat(RADIUS), PITS[0].size * PX - RADIUS);
            ball.velocity = bounce(ball.velocity, ball.centre - free);
        }
        self.find_pairs();
    }

    fn find_pairs(&mut self) {
        let Pit { balls, broad_phase, tested, touching, partners } = self;
        *tested = 0;
        partners.clear();
        let mut test = |a: usize, b: usize| {
            *tested += 1;
            partners.extend((a == 0).then_some(b));
            if balls[a].shape().overlaps(balls[b].shape()) {
                touching.push((a, b));
            }
        };
        if let Some(hash) = broad_phase {
            hash.rebuild(balls.iter().map(|ball| ball.shape().bounds()));
            hash.pairs(test);
        } else {
            (0..balls.len()).for_each(|a| (a + 1..balls.len()).for_each(|b| test(a, b)));
        }
    }

    /// Two balls of equal weight: each takes half of the separation and half of the bounce.
    fn collide(&mut self, a: usize, b: usize) {
        let Some(way_out) = self.balls[a].shape().separation(self.balls[b].shape()) else { return };
        let closing = self.balls[a].velocity - self.balls[b].velocity;
        let change = bounce(closing, way_out) - closing;
        for (index, sign) in [(a, 1), (b, -1)] {
            self.balls[index].centre += sign * way_out / 2;
            self.balls[index].velocity += sign * change / 2;
        }
    }

    fn draw(&self, board: Board, area: Area) {
        let overlay = board.overlay(area, IVec2::ZERO);
        let (pen, place) =
            (overlay.pen(), |index: usize| overlay.to_window(self.balls[index].centre));
        if self.broad_phase.is_some() {
            for cell in Cell::under(self.balls[0].shape().bounds()) {
                pen.fill(overlay.area(cell.bounds()), Ink::Forest);
            }
            overlay.grid();
        }
        for &partner in &self.partners {
            pen.line(place(0), place(partner), 1, Ink::Yellow.faded(0.3));
        }
        let radius = (RADIUS * overlay.viewport.scale) as f32 / PX as f32;
        let all = (0..self.balls.len()).map(|index| (index, Ink::Blue));
        let touching = self.touching.iter().flat_map(|&(a, b)| [(a, Ink::Red), (b, Ink::Red)]);
        for (index, ink) in all.chain(touching).chain([(0, Ink::Yellow)]) {
            pen.disc(place(index), radius, ink);
        }
    }
}

pub struct Balls {
    pits: [Pit; 2],
    is_paused: bool,
}

impl Balls {
    pub fn new() -> Balls {
        Balls { pits: pits(FIRST_COUNT), is_paused: false }
    }

    fn step(&mut self) {
        self.is_paused = true;
        self.pits.iter_mut().for_each(Pit::tick);
    }

    /// Makes the ball nearest to `point` the first, which is the one that is marked.
    fn follow(&mut self, point: IVec2) {
        let balls = &self.pits[0].balls;
        let distance = |&index: &usize| (balls[index].centre - point).as_i64vec2().length_squared();
        let nearest = (0..balls.len()).min_by_key(distance).unwrap_or(0);
        for pit in &mut self.pits {
            pit.balls.swap(0, nearest);
            pit.touching.clear();
            pit.find_pairs();
        }
    }
}

fn pits(count: usize) -> [Pit; 2] {
    [None, Some(SpatialHash::new(TILE))].map(|broad_phase| Pit::new(count, broad_phase))
}

const KEYS: PageKeys<Balls> = Keys(&[
    Row("↑ ↓", "more or fewer balls", &[]),
    Row("mouse", "choose the yellow ball", &[]),
    Row("P", "pause", &[(key(KeyCode::P), |page| page.is_paused ^= true)]),
    Row(".", "step", &[(held(KeyCode::Period), Balls::step)]),
    Row("R", "start again", &[(held(KeyCode::R), |page| *page = Balls::new())]),
]);

impl Page for Balls {
    fn help(&self) -> Vec<(&str, &str)> {
        KEYS.help()
    }

    fn frame(&mut self, input: &Input, board: Board) {
        for press in &input.presses {
            let count = self.pits[0].balls.len();
            match press.buttons.direction().y {
                -1 if count < MOST_BALLS => self.pits = pits(count + COUNT_STEP),
                1 if count > COUNT_STEP => self.pits = pits(count - COUNT_STEP),
                _ => KEYS.apply(press, self),
            }
        }
        for area in PITS {
            if let Some(at) = board.click_in(area, input) {
                self.follow(board.overlay(area, IVec2::ZERO).to_world(at));
            }
        }
    }

    fn tick(&mut self, _: &Shell, _: Buttons) {
        if !self.is_paused {
            self.pits.iter_mut().for_each(Pit::tick);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        for ((pit, area), title) in self.pits.iter().zip(PITS).zip(TITLES) {
            canvas.text(title, area.pos - ivec2(0, 7), Ink::White);
            canvas.fill(area, Ink::Navy);
            let under = ivec2(area.pos.x, area.end().y + 3);
            canvas.text(&format!("{:>6} pairs tested", pit.tested), under, Ink::Yellow);
            let touching = format!("{:>6} overlap", pit.touching.len());
            canvas.text(&touching, under + ivec2(0, 7), Ink::Red);
        }
    }

    fn annotate(&self, board: Board) {
        self.pits.iter().zip(PITS).for_each(|(pit, area)| pit.draw(board, area));
        let count = self.pits[0].balls.len();
        let title = format!("The broad phase: the same {count} balls, bounced twice");
        let text = "On the left the yellow ball is tested against every other, and so is each of the \
            rest. On the right each ball is filed under the grid cells that it covers; only \
            balls that share a cell, and whose bounding boxes overlap, reach the circle test.";
        let remark = "Both find the same overlaps in each tick, so the two pictures never differ.";
        write_lesson(board, [&title, text, remark]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_broad_phase_tests_far_fewer_pairs_and_changes_nothing() {
        let [mut plain, mut hashed] = pits(FIRST_COUNT);
        for _ in 0..200 {
            plain.tick();
            hashed.tick();
            assert_eq!((&plain.balls, &plain.touching), (&hashed.balls, &hashed.touching));
            assert_eq!(plain.tested, FIRST_COUNT * (FIRST_COUNT - 1) / 2);
            assert!((1..FIRST_COUNT).contains(&hashed.tested));
        }
    }
}
