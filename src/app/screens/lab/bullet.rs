//! The page on which one bullet is tested where each tick ends, and another along its path.

use glam::{IVec2, Vec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Circle, Hit, PX, Segment, Shape, Sub, px};
use snap8::level::Ticks;
use snap8::sim::Buttons;

use super::fill::fill;
use super::{Page, PageKeys, rounded, write_lesson};
use crate::app::gfx::{ART, Area, CELL, Canvas, Ink};
use crate::app::input::Input;
use crate::app::shell::Shell;
use crate::app::ui::{Board, Keys, Row, held, key};
use crate::app::view::overlay::Overlay;

const LANES: [Area; 2] = [Area::new(4, 18, 232, 38), Area::new(4, 74, 232, 38)];
/// The line under the two lanes that gives the settings.
const SETTINGS: IVec2 = ivec2(4, 124);
const MUZZLE: IVec2 = ivec2(px(12), px(20));
/// Where the bullet leaves its lane.
const FAR_END: Sub = px(LANES[0].size.x);

// The least and the most, in pixels.
const SPEEDS: (i32, i32) = (2, 64);
const WIDTHS: (i32, i32) = (1, 32);
const PLACES: (i32, i32) = (32, 200);

/// The time in which the bullet is shown crossing its lane, whatever its speed.
const SHOWING: Ticks = 120;
/// When even its last hop, which ends outside the lane, has been shown.
const SHOWN: Ticks = SHOWING * 3 / 2;
/// The time from one shot to the next.
const RELOAD: Ticks = 4 * SHOWING;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    EndPoint,
    Path,
}

const TESTS: [(Test, &str); 2] =
    [(Test::EndPoint, "tested at its end point"), (Test::Path, "tested along its path")];

/// Where the bullet is after each tick, from the muzzle on, and how that ends.
struct Flight {
    stops: Vec<IVec2>,
    is_hit: bool,
    /// What the cast found, if one was made and hit.
    cast: Option<Hit>,
}

/// Lengths are whole pixels.
pub struct Bullet {
    speed: i32,
    width: i32,
    /// The target's near side.
    place: i32,
    is_round: bool,
    is_held: bool,
    clock: Ticks,
}

impl Bullet {
    pub fn new() -> Bullet {
        Bullet { speed: 28, width: 6, place: 136, is_round: false, is_held: false, clock: 0 }
    }

    fn target(&self) -> Shape {
        let (near, width) = (px(self.place), px(self.width));
        if self.is_round {
            // A little off the line of fire, so that the normal is slanted.
            Circle::new(ivec2(near + width / 2, MUZZLE.y + width / 5), width / 2).into()
        } else {
            Aabb::new(ivec2(near, px(4)), ivec2(width, px(30))).into()
        }
    }

    fn fly(&self, test: Test) -> Flight {
        let (target, motion) = (self.target(), ivec2(px(self.speed), 0));
        let mut flight = Flight { stops: vec![MUZZLE], is_hit: false, cast: None };
        let mut at = MUZZLE;
        while !flight.is_hit && at.x < FAR_END {
            flight.cast = match (test, target) {
                (Test::Path, Shape::Box(wall)) => Segment::new(at, motion).cast_box(wall),
                (Test::Path, Shape::Circle(ball)) => Segment::new(at, motion).cast_circle(ball),
                _ => None,
            };
            at = flight.cast.map_or(at + motion, |hit| hit.point);
            flight.is_hit = flight.cast.is_some() || target.overlaps(at.into());
            flight.stops.push(at);
        }
        flight
    }

    /// How many ticks of the flight have been shown.
    fn shown(&self) -> usize {
        (self.clock as i32 * FAR_END / px(self.speed) / SHOWING as i32) as usize
    }

    fn draw_lane(&self, board: Board, lane: Area, test: Test) {
        let (overlay, flight) = (board.overlay(lane, IVec2::ZERO), self.fly(test));
        fill(overlay, &[self.target()], Ink::Brown);
        overlay.shape(self.target(), Ink::Peach);
        let stops = &flight.stops[..flight.stops.len().min(self.shown() + 1)];
        draw_stops(board, overlay, stops, test);
        if stops.len() < flight.stops.len() {
            return;
        }
        let tick = stops.len() - 1;
        let verdict = match flight.cast {
            Some(hit) => {
                let point = overlay.to_window(hit.point);
                let normal = hit.normal.as_vec2().normalize_or_zero();
                let tip = point + normal * (10 * overlay.viewport.scale) as f32;
                overlay.pen().arrow(point, tip, 2 * board.bold(), Ink::Green);
                let (part, whole) = hit.time.fraction();
                let percent = 100.0 * part as f64 / whole as f64;
                let text = format!(
                    "Hit {percent:.0}% of the way through tick {tick}, right on the surface. \
                     The arrow is the surface's normal."
                );
                (text, Ink::Green)
            }
            None if flight.is_hit => {
                let surface = self.fly(Test::Path).cast.map_or(stops[tick], |hit| hit.point);
                let depth = rounded((stops[tick].x - surface.x) as f32);
                (format!("Hit in tick {tick}, but late: {depth} px past the surface."), Ink::Orange)
            }
            None => {
                ("Missed! No tick ended inside the target, so it flew through.".into(), Ink::Red)
            }
        };
        board.write(&[verdict], Area { pos: lane.pos + ivec2(0, lane.size.y + 2), ..lane });
    }
}

/// What is tested is drawn bright: the points alone, or the segments between them.
fn draw_stops(board: Board, overlay: Overlay, stops: &[IVec2], test: Test) {
    let (pen, bold) = (overlay.pen(), board.bold());
    for (tick, pair) in stops.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]].map(|stop| overlay.to_window(stop));
        if test == Test::Path {
            pen.line(from, to, bold, Ink::Yellow);
        }
        board.dot(overlay, pair[1], Ink::Yellow);
        let label = to + Vec2::new(-3.0, 5.0) * bold as f32;
        if to.x - from.x > 12.0 * bold as f32 && pair[1].x < FAR_END - px(4) {
            board.tag(&(tick + 1).to_string(), label, Ink::Silver);
        }
    }
}

const KEYS: PageKeys<Bullet> = Keys(&[
    Row("mouse", "drag the target", &[]),
    Row("← →", "bullet's speed", &[]),
    Row("↑ ↓", "target's width", &[]),
    Row("1", "wall or ball", &[(key(KeyCode::Key1), |page| page.is_round ^= true)]),
    Row("enter", "fire", &[(held(KeyCode::Enter), |page| page.clock = 0)]),
    Row("R", "start again", &[(held(KeyCode::R), |page| *page = Bullet::new())]),
]);

impl Page for Bullet {
    fn help(&self) -> Vec<(&str, &str)> {
        KEYS.help()
    }

    fn frame(&mut self, input: &Input, board: Board) {
        for press in &input.presses {
            let direction = press.buttons.direction();
            self.speed = (self.speed + direction.x).clamp(SPEEDS.0, SPEEDS.1);
            self.width = (self.width - direction.y).clamp(WIDTHS.0, WIDTHS.1);
            // While something is being changed, the whole flight shows what that does.
            if direction != IVec2::ZERO {
                self.clock = SHOWN;
            }
            KEYS.apply(press, self);
        }
        self.is_held |= LANES.iter().any(|&lane| board.click_in(lane, input).is_some());
        if self.is_held {
            let mouse = board.overlay(LANES[0], IVec2::ZERO).to_world(input.mouse);
            self.place = (mouse.x / PX - self.width / 2).clamp(PLACES.0, PLACES.1);
            (self.clock, self.is_held) = (SHOWN, input.is_dragging);
        }
    }

    fn tick(&mut self, _: &Shell, _: Buttons) {
        self.clock = (self.clock + 1) % RELOAD;
    }

    fn paint(&self, canvas: &mut Canvas) {
        for (lane, (_, title)) in LANES.into_iter().zip(TESTS) {
            canvas.text(title, lane.pos - ivec2(0, 7), Ink::White);
            canvas.fill(lane, Ink::Navy);
            canvas.sprite(ART.turret.frame(0), lane.pos + MUZZLE / PX - ivec2(CELL, CELL / 2));
        }
        let settings = format!("speed {} px a tick   target {} px wide", self.speed, self.width);
        canvas.text(&settings, SETTINGS, Ink::Blue);
    }

    fn annotate(&self, board: Board) {
        for (lane, (test, _)) in LANES.into_iter().zip(TESTS) {
            self.draw_lane(board, lane, test);
        }
        let text = "A bullet does not glide: it is at one dot in one tick, and at the next dot in the \
            next. A target thinner than that hop can lie between two dots. A segment cast \
            tests the whole hop, and says when and where it hits.";
        let remark = "Drag the target onto a dot, or slow the bullet until it cannot miss.";
        write_lesson(board, ["Fast things: test the path, not the point", text, remark]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_opens_on_a_shot_that_only_the_path_test_catches() {
        assert_eq!(TESTS.map(|(test, _)| Bullet::new().fly(test).is_hit), [false, true]);
    }

    #[test]
    fn the_path_test_hits_at_every_speed_and_the_end_point_when_it_is_slow() {
        for speed in SPEEDS.0..=SPEEDS.1 {
            for (place, is_round) in (PLACES.0..=PLACES.1).flat_map(|x| [(x, false), (x, true)]) {
                let page = Bullet { speed, place, is_round, ..Bullet::new() };
                assert!(page.fly(Test::Path).cast.is_some());
                assert!(page.fly(Test::EndPoint).is_hit || speed >= page.width);
            }
        }
    }
}
