//! The page on which the same balls bounce twice: with every pair tested, and with a broad phase.
//!
//! The two pits share nothing but their start. They stay alike because both searches find the
//! same pairs in the same order.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Cell, Circle, PX, Shape, SpatialHash, Sub, TILE, bounce};
use snap8::sim::Buttons;

use super::layout::GAP;
use super::page::{Command, Page, fit, place_of};
use crate::app::gfx::{Color, LETTER, Rect, noise, text_scale};
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{Keys, Lines, Row, UiSpace, held, key};
use crate::app::view::overlay::Overlay;
use crate::app::view::overlay::time_travel::TimeKey;

/// The size of a pit, in pixels.
const PIT: IVec2 = ivec2(112, 96);
const TITLES: [&str; 2] = ["Every pair", "With a broad phase"];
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
            Ball { centre: below(PIT * PX, 1), velocity }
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
            ball.centre = free.clamp(IVec2::splat(RADIUS), PIT * PX - RADIUS);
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

    fn draw(&self, overlay: Overlay) {
        overlay.pen().fill(overlay.viewport.area, Color::Navy);
        let (pen, place) =
            (overlay.pen(), |index: usize| overlay.to_window(self.balls[index].centre));
        if self.broad_phase.is_some() {
            for cell in Cell::under(self.balls[0].shape().bounds()) {
                pen.fill(overlay.area(cell.bounds()), Color::Forest);
            }
            overlay.grid();
        }
        for &partner in &self.partners {
            pen.line(place(0), place(partner), text_scale(), Color::Yellow.faded(0.3));
        }
        let radius = (RADIUS * overlay.viewport.scale) as f32 / PX as f32;
        let all = (0..self.balls.len()).map(|index| (index, Color::Blue));
        let touching = self.touching.iter().flat_map(|&(a, b)| [(a, Color::Red), (b, Color::Red)]);
        for (index, color) in all.chain(touching).chain([(0, Color::Yellow)]) {
            pen.disc(place(index), radius, color);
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

/// The pits, side by side or one above the other, with a line of text above each and two below.
fn places(stage: Rect) -> [Overlay; 2] {
    let pit = |mut half: Rect| {
        half.cut_top(LETTER.y);
        half.cut_bottom(2 * LETTER.y);
        fit(PIT, half)
    };
    let (IVec2 { x: width, y: height }, mut across, mut down) =
        ((stage.size - GAP) / 2, stage, stage);
    let beside = [across.cut_left(width), across.cut_right(width)].map(pit);
    let above = [down.cut_top(height), down.cut_bottom(height)].map(pit);
    if above[0].viewport.scale > beside[0].viewport.scale { above } else { beside }
}

const KEYS: Keys<Command> = Keys(&[
    Row("↑", "More balls", &[(held(KeyCode::Up), Command::Arrow(IVec2::NEG_Y))]),
    Row("↓", "Fewer", &[(held(KeyCode::Down), Command::Arrow(IVec2::Y))]),
    Row("P", "Pause", &[(key(KeyCode::P), Command::Time(TimeKey::Freeze))]),
    Row(".", "Tick→", &[(held(KeyCode::Period), Command::Time(TimeKey::Step(1)))]),
    Row("R", "Reset", &[(held(KeyCode::R), Command::Restart)]),
]);

impl Page for Balls {
    fn keys(&self) -> &'static Keys<Command> {
        &KEYS
    }

    fn shape(&self) -> IVec2 {
        ivec2(2 * PIT.x, PIT.y + 16)
    }

    fn lesson(&self, _: bool) -> Lines {
        let count = self.pits[0].balls.len();
        let text = "In one pit each ball, like the yellow one, is tested against every other. In the \
            second each is filed under the grid cells that it covers; only balls that share a \
            cell, and whose bounding boxes overlap, reach the circle test.";
        let remark = "Both find the same overlaps in each tick, so the two pictures never differ.";
        vec![
            (format!("The broad phase: {count} balls, twice"), Color::Yellow),
            (text.into(), Color::White),
            ("Click or tap a ball to follow it.".into(), Color::Blue),
            (remark.into(), Color::Silver),
        ]
    }

    fn perform(&mut self, command: Command) {
        let count = self.pits[0].balls.len();
        match command {
            Command::Arrow(IVec2::NEG_Y) if count < MOST_BALLS => {
                self.pits = pits(count + COUNT_STEP)
            }
            Command::Arrow(IVec2::Y) if count > COUNT_STEP => self.pits = pits(count - COUNT_STEP),
            Command::Time(TimeKey::Freeze) => self.is_paused ^= true,
            Command::Time(_) => self.step(),
            Command::Restart => *self = Balls::new(),
            _ => {}
        }
    }

    fn point(&mut self, input: &Input, stage: Rect) {
        for overlay in places(stage) {
            if let Some(at) = UiSpace::tools().click_in(place_of(overlay), input) {
                self.follow(overlay.to_world(at));
            }
        }
    }

    fn draw(&self, stage: Rect) {
        for ((pit, overlay), title) in self.pits.iter().zip(places(stage)).zip(TITLES) {
            pit.draw(overlay);
            let (ui_space, area) = (UiSpace::tools(), place_of(overlay));
            let size = ivec2(area.size.x.max(19 * LETTER.x), 2 * LETTER.y);
            ui_space.row(&[(title, Color::White)], Rect { pos: area.pos - LETTER.with_x(0), size });
            let counts = [
                (format!("{:>6} pairs tested", pit.tested), Color::Yellow),
                (format!("{:>6} overlap", pit.touching.len()), Color::Red),
            ];
            ui_space.write(&counts, Rect { pos: area.pos + area.size.with_x(0), size });
        }
    }

    fn tick(&mut self, _: &ButtonQueue, _: Buttons) {
        if !self.is_paused {
            self.pits.iter_mut().for_each(Pit::tick);
        }
    }

    fn is_on(&self, command: Command) -> bool {
        command == Command::Time(TimeKey::Freeze) && self.is_paused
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
