//! The lab's page on tunnelling. The same bullet flies in two lanes: in one it is tested only where
//! each tick ends, and in the other along its whole path, with a segment cast.

use glam::{IVec2, Vec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Circle, Hit, PX, Segment, Shape, Sub, px};
use snap8::level::Ticks;
use snap8::sim::Buttons;

use super::fill::fill;
use super::page::{Command, Page, area_in_points, dot, fit, format_pixels};
use crate::app::gfx::{CELL, Canvas, Color, Rect, TOOL_CHAR, art, text_scale};
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{KeyRow, KeyTable, Lines, UiSpace, key, repeating};
use crate::app::view::overlay::Overlay;

/// The size of a lane, in pixels.
const LANE: IVec2 = ivec2(232, 38);
const MUZZLE: IVec2 = ivec2(px(12), px(20));
/// Where the bullet leaves its lane.
const FAR_END: Sub = px(LANE.x);

// The ranges of the bullet's speed, the target's width and the target's x, in pixels.
const SPEEDS: (i32, i32) = (2, 64);
const WIDTHS: (i32, i32) = (1, 32);
const TARGET_XS: (i32, i32) = (32, 200);

/// The animation takes this long to cross the lane, whatever the bullet's speed.
const CROSSING_TICKS: Ticks = 120;
/// By this time even the last hop, which ends outside the lane, has been shown.
const ANIMATION_END: Ticks = CROSSING_TICKS * 3 / 2;
/// The time from one shot to the next.
const SHOT_PERIOD: Ticks = 4 * CROSSING_TICKS;

#[derive(Clone, Copy, PartialEq, Eq)]
enum HitTest {
    EndPoint,
    Path,
}

const TESTS: [(HitTest, &str); 2] =
    [(HitTest::EndPoint, "Tested at its end point"), (HitTest::Path, "Tested along its path")];

/// The result of one shot.
struct Flight {
    /// Where the bullet is after each tick, starting at the muzzle.
    positions: Vec<IVec2>,
    is_hit: bool,
    /// What the cast found, if one was made and hit.
    cast: Option<Hit>,
}

/// Lengths are whole pixels.
pub struct Bullet {
    speed: i32,
    target_width: i32,
    /// The x of the target's near side.
    target_x: i32,
    is_round: bool,
    /// Whether the target is being dragged.
    is_dragging_target: bool,
    /// The time since the shot's animation began.
    clock: Ticks,
}

impl Bullet {
    pub fn new() -> Bullet {
        Bullet {
            speed: 28,
            target_width: 6,
            target_x: 136,
            is_round: false,
            is_dragging_target: false,
            clock: 0,
        }
    }

    fn target(&self) -> Shape {
        let (near, target_width) = (px(self.target_x), px(self.target_width));
        if self.is_round {
            // A little off the line of fire, so that the normal is slanted.
            Circle::new(
                ivec2(near + target_width / 2, MUZZLE.y + target_width / 5),
                target_width / 2,
            )
            .into()
        } else {
            Aabb::new(ivec2(near, px(4)), ivec2(target_width, px(30))).into()
        }
    }

    fn simulate_shot(&self, test: HitTest) -> Flight {
        let (target, motion) = (self.target(), ivec2(px(self.speed), 0));
        let mut flight = Flight { positions: vec![MUZZLE], is_hit: false, cast: None };
        let mut at = MUZZLE;
        while !flight.is_hit && at.x < FAR_END {
            flight.cast = match (test, target) {
                (HitTest::Path, Shape::Box(wall)) => Segment::new(at, motion).cast_box(wall),
                (HitTest::Path, Shape::Circle(ball)) => Segment::new(at, motion).cast_circle(ball),
                _ => None,
            };
            at = flight.cast.map_or(at + motion, |hit| hit.point);
            flight.is_hit = flight.cast.is_some() || target.overlaps(at.into());
            flight.positions.push(at);
        }
        flight
    }

    /// How many ticks of the flight have been shown.
    fn ticks_shown(&self) -> usize {
        (self.clock as i32 * FAR_END / px(self.speed) / CROSSING_TICKS as i32) as usize
    }

    /// Draws a lane. Once the animation has finished, returns a sentence on how the shot ended.
    fn draw_lane(&self, overlay: Overlay, test: HitTest) -> Option<(String, Color)> {
        let (mut background, flight) = (Canvas::new(LANE), self.simulate_shot(test));
        background.fill(background.area(), Color::Navy);
        background.sprite(art().turret.frame(0), MUZZLE / PX - ivec2(CELL, CELL / 2));
        overlay.pen().picture(&background, overlay.viewport);
        fill(overlay, &[self.target()], Color::Brown);
        overlay.shape(self.target(), Color::Peach);
        let positions = &flight.positions[..flight.positions.len().min(self.ticks_shown() + 1)];
        draw_positions(overlay, positions, test);
        if positions.len() < flight.positions.len() {
            return None;
        }
        let tick = positions.len() - 1;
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
                let surface =
                    self.simulate_shot(HitTest::Path).cast.map_or(positions[tick], |hit| hit.point);
                let depth = format_pixels((positions[tick].x - surface.x) as f32);
                (format!("Hit in tick {tick}, but {depth} px too deep."), Color::Orange)
            }
            None => ("Missed! No tick ended inside it.".into(), Color::Red),
        })
    }
}

/// Draws what is tested: the points alone, or the segments between them too.
fn draw_positions(overlay: Overlay, positions: &[IVec2], test: HitTest) {
    let (pen, point_size) = (overlay.pen(), text_scale());
    for (tick, pair) in positions.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]].map(|position| overlay.to_window(position));
        if test == HitTest::Path {
            pen.line(from, to, 2 * point_size, Color::Yellow);
        }
        dot(overlay, pair[1], Color::Yellow);
        if to.x - from.x > (3 * TOOL_CHAR.x * point_size) as f32 && pair[1].x < FAR_END - px(4) {
            let label = to + Vec2::new(-3.0, 3.0) * point_size as f32;
            pen.text(&(tick + 1).to_string(), label.as_ivec2(), point_size, Color::Silver);
        }
    }
}

/// The lanes, one above the other, with a line of text above and below each. `stage` is the part of
/// the window that shows the experiment.
fn lanes(mut stage: Rect) -> [Overlay; 2] {
    [stage.cut_top(stage.size.y / 2), stage].map(|mut half| {
        half.cut_top(TOOL_CHAR.y);
        half.cut_bottom(TOOL_CHAR.y);
        fit(LANE, half)
    })
}

const KEYS: KeyTable<Command> = KeyTable(&[
    KeyRow("Enter", "Fire", &[(repeating(KeyCode::Enter), Command::Activate)]),
    KeyRow("←", "Slower", &[(repeating(KeyCode::Left), Command::Arrow(IVec2::NEG_X))]),
    KeyRow("→", "Faster", &[(repeating(KeyCode::Right), Command::Arrow(IVec2::X))]),
    KeyRow("↓", "Thinner", &[(repeating(KeyCode::Down), Command::Arrow(IVec2::Y))]),
    KeyRow("↑", "Wider", &[(repeating(KeyCode::Up), Command::Arrow(IVec2::NEG_Y))]),
    KeyRow("1", "Ball", &[(key(KeyCode::Key1), Command::Number(0))]),
    KeyRow("R", "Reset", &[(repeating(KeyCode::R), Command::Restart)]),
]);

impl Page for Bullet {
    fn keys(&self) -> &'static KeyTable<Command> {
        &KEYS
    }

    fn aspect_ratio(&self) -> IVec2 {
        ivec2(LANE.x, 2 * LANE.y + 20)
    }

    fn lesson(&self, _: bool) -> Lines {
        let text = "A bullet does not glide: it hops from one dot to the next, and a thin target can \
            lie between two. A segment cast tests the whole hop, and says when and where it hits.";
        let settings =
            format!("It hops {} px, and the target is {} px wide.", self.speed, self.target_width);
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
            Command::Arrow(direction) => {
                self.speed = (self.speed + direction.x).clamp(SPEEDS.0, SPEEDS.1);
                self.target_width = (self.target_width - direction.y).clamp(WIDTHS.0, WIDTHS.1);
                // While a setting is being changed, show the whole flight, so that its effect is
                // seen.
                self.clock = ANIMATION_END;
            }
            Command::Number(_) => self.is_round ^= true,
            Command::Activate => self.clock = 0,
            Command::Restart => *self = Bullet::new(),
            _ => {}
        }
    }

    fn handle_pointer(&mut self, input: &Input, stage: Rect) {
        self.is_dragging_target |= UiSpace::tools().click_in(stage, input).is_some();
        if self.is_dragging_target {
            let mouse = lanes(stage)[0].to_world(input.mouse);
            self.target_x = (mouse.x / PX - self.target_width / 2).clamp(TARGET_XS.0, TARGET_XS.1);
            (self.clock, self.is_dragging_target) = (ANIMATION_END, input.is_dragging);
        }
    }

    fn draw(&self, stage: Rect) {
        for (overlay, (test, title)) in lanes(stage).into_iter().zip(TESTS) {
            let (ui_space, lane) = (UiSpace::tools(), area_in_points(overlay));
            let line = |y| Rect::new(lane.pos.x, y, stage.end().x - lane.pos.x, TOOL_CHAR.y);
            ui_space.row(&[(title, Color::White)], line(lane.pos.y - TOOL_CHAR.y));
            ui_space.write(self.draw_lane(overlay, test).as_slice(), line(lane.end().y));
        }
    }

    fn tick(&mut self, _: &ButtonQueue, _: Buttons) {
        self.clock = (self.clock + 1) % SHOT_PERIOD;
    }

    fn is_on(&self, command: Command) -> bool {
        command == Command::Number(0) && self.is_round
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_opens_on_a_shot_that_only_the_path_test_catches() {
        assert_eq!(TESTS.map(|(test, _)| Bullet::new().simulate_shot(test).is_hit), [false, true]);
    }

    #[test]
    fn the_path_test_hits_at_every_speed_and_the_end_point_when_it_is_slow() {
        for speed in SPEEDS.0..=SPEEDS.1 {
            for (target_x, is_round) in
                (TARGET_XS.0..=TARGET_XS.1).flat_map(|x| [(x, false), (x, true)])
            {
                let page = Bullet { speed, target_x, is_round, ..Bullet::new() };
                assert!(page.simulate_shot(HitTest::Path).cast.is_some());
                assert!(page.simulate_shot(HitTest::EndPoint).is_hit || speed >= page.target_width);
            }
        }
    }
}
