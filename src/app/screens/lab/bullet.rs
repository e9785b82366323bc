//! The page on which one bullet is tested where each tick ends, and another along its path.

use glam::{IVec2, Vec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Circle, Hit, PX, Segment, Shape, Sub, px};
use snap8::level::Ticks;
use snap8::sim::Buttons;

use super::fill::fill;
use super::page::{Command, Page, dot, fit, place_of, rounded};
use crate::app::gfx::{CELL, Canvas, Color, LETTER, Rect, art, text_scale};
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{Keys, Lines, Row, UiSpace, held, key};
use crate::app::view::overlay::Overlay;

/// The size of a lane, in pixels.
const LANE: IVec2 = ivec2(232, 38);
const MUZZLE: IVec2 = ivec2(px(12), px(20));
/// Where the bullet leaves its lane.
const FAR_END: Sub = px(LANE.x);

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
    [(Test::EndPoint, "Tested at its end point"), (Test::Path, "Tested along its path")];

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

    /// Draws a lane, and gives back how the shot ended, once that has been shown.
    fn draw_lane(&self, overlay: Overlay, test: Test) -> Option<(String, Color)> {
        let (mut ground, flight) = (Canvas::new(LANE), self.fly(test));
        ground.fill(ground.area(), Color::Navy);
        ground.sprite(art().turret.frame(0), MUZZLE / PX - ivec2(CELL, CELL / 2));
        overlay.pen().picture(&ground, overlay.viewport);
        fill(overlay, &[self.target()], Color::Brown);
        overlay.shape(self.target(), Color::Peach);
        let stops = &flight.stops[..flight.stops.len().min(self.shown() + 1)];
        draw_stops(overlay, stops, test);
        if stops.len() < flight.stops.len() {
            return None;
        }
        let tick = stops.len() - 1;
        Some(match flight.cast {
            Some(hit) => {
                let point = overlay.to_window(hit.point);
                let normal = hit.normal.as_vec2().normalize_or_zero();
                let tip = point + normal * (10 * overlay.viewport.scale) as f32;
                overlay.pen().arrow(point, tip, 2 * text_scale(), Color::Green);
                let (part, whole) = hit.time.fraction();
                let percent = 100.0 * part as f64 / whole as f64;
                let text = format!("Hit on the surface, {percent:.0}% into tick {tick}.");
                (text, Color::Green)
            }
            None if flight.is_hit => {
                let surface = self.fly(Test::Path).cast.map_or(stops[tick], |hit| hit.point);
                let depth = rounded((stops[tick].x - surface.x) as f32);
                (format!("Hit in tick {tick}, but {depth} px too deep."), Color::Orange)
            }
            None => ("Missed! No tick ended inside it.".into(), Color::Red),
        })
    }
}

/// What is tested is drawn bright: the points alone, or the segments between them.
fn draw_stops(overlay: Overlay, stops: &[IVec2], test: Test) {
    let (pen, bold) = (overlay.pen(), text_scale());
    for (tick, pair) in stops.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]].map(|stop| overlay.to_window(stop));
        if test == Test::Path {
            pen.line(from, to, 2 * bold, Color::Yellow);
        }
        dot(overlay, pair[1], Color::Yellow);
        if to.x - from.x > (3 * LETTER.x * bold) as f32 && pair[1].x < FAR_END - px(4) {
            let label = to + Vec2::new(-3.0, 3.0) * bold as f32;
            pen.text(&(tick + 1).to_string(), label.as_ivec2(), bold, Color::Silver);
        }
    }
}

/// The lanes, one above the other, with a line of text above and below each.
fn lanes(mut stage: Rect) -> [Overlay; 2] {
    [stage.cut_top(stage.size.y / 2), stage].map(|mut half| {
        half.cut_top(LETTER.y);
        half.cut_bottom(LETTER.y);
        fit(LANE, half)
    })
}

const KEYS: Keys<Command> = Keys(&[
    Row("Enter", "Fire", &[(held(KeyCode::Enter), Command::Go)]),
    Row("←", "Slower", &[(held(KeyCode::Left), Command::Arrow(IVec2::NEG_X))]),
    Row("→", "Faster", &[(held(KeyCode::Right), Command::Arrow(IVec2::X))]),
    Row("↓", "Thinner", &[(held(KeyCode::Down), Command::Arrow(IVec2::Y))]),
    Row("↑", "Wider", &[(held(KeyCode::Up), Command::Arrow(IVec2::NEG_Y))]),
    Row("1", "Ball", &[(key(KeyCode::Key1), Command::Choose(0))]),
    Row("R", "Reset", &[(held(KeyCode::R), Command::Restart)]),
]);

impl Page for Bullet {
    fn keys(&self) -> &'static Keys<Command> {
        &KEYS
    }

    fn shape(&self) -> IVec2 {
        ivec2(LANE.x, 2 * LANE.y + 20)
    }

    fn lesson(&self, _: bool) -> Lines {
        let text = "A bullet does not glide: it hops from one dot to the next, and a thin target can \
            lie between two. A segment cast tests the whole hop, and says when and where it hits.";
        let settings =
            format!("It hops {} px, and the target is {} px wide.", self.speed, self.width);
        let remark = "Drag the target onto a dot, or slow the bullet until it cannot miss.";
        vec![
            ("Fast things: test the path, not the point".into(), Color::Yellow),
            (text.into(), Color::White),
            (settings, Color::Peach),
            (remark.into(), Color::Blue),
            ("The green arrow is the normal of the surface that was hit.".into(), Color::Silver),
        ]
    }

    fn perform(&mut self, command: Command) {
        match command {
            Command::Arrow(way) => {
                self.speed = (self.speed + way.x).clamp(SPEEDS.0, SPEEDS.1);
                self.width = (self.width - way.y).clamp(WIDTHS.0, WIDTHS.1);
                // While something is being changed, the whole flight shows what that does.
                self.clock = SHOWN;
            }
            Command::Choose(_) => self.is_round ^= true,
            Command::Go => self.clock = 0,
            Command::Restart => *self = Bullet::new(),
            _ => {}
        }
    }

    fn point(&mut self, input: &Input, stage: Rect) {
        self.is_held |= UiSpace::tools().click_in(stage, input).is_some();
        if self.is_held {
            let mouse = lanes(stage)[0].to_world(input.mouse);
            self.place = (mouse.x / PX - self.width / 2).clamp(PLACES.0, PLACES.1);
            (self.clock, self.is_held) = (SHOWN, input.is_dragging);
        }
    }

    fn draw(&self, stage: Rect) {
        for (overlay, (test, title)) in lanes(stage).into_iter().zip(TESTS) {
            let (ui_space, lane) = (UiSpace::tools(), place_of(overlay));
            let line = |y| Rect::new(lane.pos.x, y, stage.end().x - lane.pos.x, LETTER.y);
            ui_space.row(&[(title, Color::White)], line(lane.pos.y - LETTER.y));
            ui_space.write(self.draw_lane(overlay, test).as_slice(), line(lane.end().y));
        }
    }

    fn tick(&mut self, _: &ButtonQueue, _: Buttons) {
        self.clock = (self.clock + 1) % RELOAD;
    }

    fn is_on(&self, command: Command) -> bool {
        command == Command::Choose(0) && self.is_round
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
