//! The lab's page on the broad phase. The same balls bounce in two arenas: one tests every pair,
//! and the other uses a spatial hash.
//!
//! The two share nothing but their start. They stay identical because both searches find the same
//! pairs in the same order.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Cell, Circle, PX, Shape, SpatialHash, Sub, TILE, bounce};
use snap8::sim::Buttons;

use super::layout::GAP;
use super::page::{Command, Page, area_in_points, fit};
use crate::app::gfx::{Color, Rect, TOOL_CHAR, noise, text_scale};
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{KeyRow, KeyTable, Lines, UiSpace, key, repeating};
use crate::app::view::overlay::Overlay;
use crate::app::view::overlay::time_controls::TimeCommand;

/// The size of an arena, in pixels.
const ARENA_SIZE: IVec2 = ivec2(112, 96);
const TITLES: [&str; 2] = ["Every pair", "With a broad phase"];
/// The length of the longest line above or below an arena, in letters.
const CAPTION_COLUMNS: i32 = 19;
const RADIUS: Sub = 3 * PX / 2;
/// The highest speed that a ball starts with, on each axis.
const TOP_SPEED: Sub = PX / 3;

const START_COUNT: usize = 300;
const COUNT_STEP: usize = 50;
const MAX_BALLS: usize = 600;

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

struct Arena {
    balls: Vec<Ball>,
    broad_phase: Option<SpatialHash>,
    /// How many pairs the last tick gave to the circle test.
    pairs_tested: usize,
    /// The pairs that overlapped, by their indices in `balls`.
    overlapping: Vec<(usize, usize)>,
    /// The balls that ball 0, the highlighted one, was tested against.
    partners: Vec<usize>,
}

impl Arena {
    fn new(count: usize, broad_phase: Option<SpatialHash>) -> Arena {
        let ball = |index: i32| {
            let random_below = |limit: IVec2, salt| {
                ivec2(noise(index, salt) as i32, noise(index, salt + 1) as i32) % limit
            };
            let velocity = random_below(IVec2::splat(2 * TOP_SPEED), 3) - TOP_SPEED;
            Ball { centre: random_below(ARENA_SIZE * PX, 1), velocity }
        };
        let balls = (0..count as i32).map(ball).collect();
        let mut arena =
            Arena { balls, broad_phase, pairs_tested: 0, overlapping: vec![], partners: vec![] };
        arena.tick();
        arena
    }

    fn tick(&mut self) {
        for (a, b) in std::mem::take(&mut self.overlapping) {
            self.collide(a, b);
        }
        for ball in &mut self.balls {
            let unclamped = ball.centre + ball.velocity;
            ball.centre = unclamped.clamp(IVec2::splat(RADIUS), ARENA_SIZE * PX - RADIUS);
            ball.velocity = bounce(ball.velocity, ball.centre - unclamped);
        }
        self.find_pairs();
    }

    fn find_pairs(&mut self) {
        let Arena { balls, broad_phase, pairs_tested, overlapping, partners } = self;
        *pairs_tested = 0;
        partners.clear();
        let mut test = |a: usize, b: usize| {
            *pairs_tested += 1;
            partners.extend((a == 0).then_some(b));
            if balls[a].shape().overlaps(balls[b].shape()) {
                overlapping.push((a, b));
            }
        };
        if let Some(hash) = broad_phase {
            hash.rebuild(balls.iter().map(|ball| ball.shape().bounds()));
            hash.pairs(test);
        } else {
            (0..balls.len()).for_each(|a| (a + 1..balls.len()).for_each(|b| test(a, b)));
        }
    }

    /// Resolves an overlap. The balls have equal mass, so each takes half of the separation and
    /// half of the bounce.
    fn collide(&mut self, a: usize, b: usize) {
        let Some(separation) = self.balls[a].shape().separation(self.balls[b].shape()) else {
            return;
        };
        let relative_velocity = self.balls[a].velocity - self.balls[b].velocity;
        let change = bounce(relative_velocity, separation) - relative_velocity;
        for (index, sign) in [(a, 1), (b, -1)] {
            self.balls[index].centre += sign * separation / 2;
            self.balls[index].velocity += sign * change / 2;
        }
    }

    fn draw(&self, overlay: Overlay) {
        overlay.pen().fill(overlay.viewport.area, Color::Navy);
        let (pen, centre_of) =
            (overlay.pen(), |index: usize| overlay.to_window(self.balls[index].centre));
        if self.broad_phase.is_some() {
            for cell in Cell::under(self.balls[0].shape().bounds()) {
                pen.fill(overlay.area(cell.bounds()), Color::Forest);
            }
            overlay.grid();
        }
        for &partner in &self.partners {
            pen.line(centre_of(0), centre_of(partner), text_scale(), Color::Yellow.faded(0.3));
        }
        let radius = (RADIUS * overlay.viewport.scale) as f32 / PX as f32;
        let all = (0..self.balls.len()).map(|index| (index, Color::Blue));
        let overlapping =
            self.overlapping.iter().flat_map(|&(a, b)| [(a, Color::Red), (b, Color::Red)]);
        for (index, color) in all.chain(overlapping).chain([(0, Color::Yellow)]) {
            pen.disc(centre_of(index), radius, color);
        }
    }
}

pub struct Balls {
    arenas: [Arena; 2],
    is_paused: bool,
}

impl Balls {
    pub fn new() -> Balls {
        Balls { arenas: arenas(START_COUNT), is_paused: false }
    }

    fn step(&mut self) {
        self.is_paused = true;
        self.arenas.iter_mut().for_each(Arena::tick);
    }

    /// Highlights the ball nearest to `point`, by swapping it to index 0.
    fn highlight_nearest(&mut self, point: IVec2) {
        let balls = &self.arenas[0].balls;
        let distance = |&index: &usize| (balls[index].centre - point).as_i64vec2().length_squared();
        let nearest = (0..balls.len()).min_by_key(distance).unwrap_or(0);
        for arena in &mut self.arenas {
            arena.balls.swap(0, nearest);
            arena.overlapping.clear();
            arena.find_pairs();
        }
    }
}

fn arenas(count: usize) -> [Arena; 2] {
    [None, Some(SpatialHash::new(TILE))].map(|broad_phase| Arena::new(count, broad_phase))
}

/// Where the arenas are drawn: side by side or one above the other, with room for a line of text
/// above each and two below. `stage` is this page's part of the window, in the UI's unit, points.
fn arena_overlays(stage: Rect) -> [Overlay; 2] {
    let arena = |mut half: Rect| {
        half.cut_top(TOOL_CHAR.y);
        half.cut_bottom(2 * TOOL_CHAR.y);
        fit(ARENA_SIZE, half)
    };
    let (IVec2 { x: width, y: height }, mut across, mut down) =
        ((stage.size - GAP) / 2, stage, stage);
    let beside = [across.cut_left(width), across.cut_right(width)].map(arena);
    let above = [down.cut_top(height), down.cut_bottom(height)].map(arena);
    if above[0].viewport.scale > beside[0].viewport.scale { above } else { beside }
}

const KEYS: KeyTable<Command> = KeyTable(&[
    KeyRow("↑", "More balls", &[(repeating(KeyCode::Up), Command::Arrow(IVec2::NEG_Y))]),
    KeyRow("↓", "Fewer", &[(repeating(KeyCode::Down), Command::Arrow(IVec2::Y))]),
    KeyRow("P", "Pause", &[(key(KeyCode::P), Command::Time(TimeCommand::Freeze))]),
    KeyRow(".", "Step→", &[(repeating(KeyCode::Period), Command::Time(TimeCommand::Step(1)))]),
    KeyRow("R", "Reset", &[(repeating(KeyCode::R), Command::Restart)]),
]);

impl Page for Balls {
    fn keys(&self) -> &'static KeyTable<Command> {
        &KEYS
    }

    fn aspect_ratio(&self) -> IVec2 {
        ivec2(2 * ARENA_SIZE.x, ARENA_SIZE.y + 16)
    }

    fn lesson(&self, _: bool) -> Lines {
        let count = self.arenas[0].balls.len();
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
        let count = self.arenas[0].balls.len();
        match command {
            Command::Arrow(IVec2::NEG_Y) if count < MAX_BALLS => {
                self.arenas = arenas(count + COUNT_STEP)
            }
            Command::Arrow(IVec2::Y) if count > COUNT_STEP => {
                self.arenas = arenas(count - COUNT_STEP)
            }
            Command::Time(TimeCommand::Freeze) => self.is_paused ^= true,
            Command::Time(_) => self.step(),
            Command::Restart => *self = Balls::new(),
            _ => {}
        }
    }

    fn handle_pointer(&mut self, input: &Input, stage: Rect) {
        for overlay in arena_overlays(stage) {
            if let Some(at) = UiSpace::tools().click_in(area_in_points(overlay), input) {
                self.highlight_nearest(overlay.to_world(at));
            }
        }
    }

    fn draw(&self, stage: Rect) {
        for ((arena, overlay), title) in self.arenas.iter().zip(arena_overlays(stage)).zip(TITLES) {
            arena.draw(overlay);
            let (ui_space, area) = (UiSpace::tools(), area_in_points(overlay));
            let size = ivec2(area.size.x.max(CAPTION_COLUMNS * TOOL_CHAR.x), 2 * TOOL_CHAR.y);
            ui_space
                .row(&[(title, Color::White)], Rect { pos: area.pos - TOOL_CHAR.with_x(0), size });
            let counts = [
                (format!("{:>6} pairs tested", arena.pairs_tested), Color::Yellow),
                (format!("{:>6} overlap", arena.overlapping.len()), Color::Red),
            ];
            ui_space.write(&counts, Rect { pos: area.pos + area.size.with_x(0), size });
        }
    }

    fn tick(&mut self, _: &ButtonQueue, _: Buttons) {
        if !self.is_paused {
            self.arenas.iter_mut().for_each(Arena::tick);
        }
    }

    fn is_on(&self, command: Command) -> bool {
        command == Command::Time(TimeCommand::Freeze) && self.is_paused
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_broad_phase_tests_far_fewer_pairs_and_changes_nothing() {
        let [mut plain, mut hashed] = arenas(START_COUNT);
        for _ in 0..200 {
            plain.tick();
            hashed.tick();
            assert_eq!((&plain.balls, &plain.overlapping), (&hashed.balls, &hashed.overlapping));
            assert_eq!(plain.pairs_tested, START_COUNT * (START_COUNT - 1) / 2);
            assert!((1..START_COUNT).contains(&hashed.pairs_tested));
        }
    }
}
