//! The overlay's scrub bar: the timeline as a bar to drag, with a mark for each press, jump,
//! landing and death. Lengths are in *points*: pixels of the overlay's font.

use glam::IVec2;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Event, EventKind, TICK_RATE};
use snap8::timeline::Timeline;

use super::history::pressed;
use crate::app::gfx::{Color, Font, Pen, Rect, TOOL_CHAR};
use crate::app::ui::UiSpace;

/// The space at each end for a tick's number, in points. Dragging into it scrolls the bar.
const LABEL_WIDTH: i32 = 6 * TOOL_CHAR.x;
/// The width of a tick, in points.
const TICK_WIDTH: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Press,
    Jump,
    Landing,
    Death,
}

impl Mark {
    pub const ALL: [Mark; 4] = [Mark::Press, Mark::Jump, Mark::Landing, Mark::Death];

    /// Its symbol, its name and its colour.
    pub fn style(self) -> (&'static str, &'static str, Color) {
        match self {
            Mark::Press => ("•", "press", Color::White),
            Mark::Jump => ("▲", "jump", Color::Green),
            Mark::Landing => ("▼", "landing", Color::Blue),
            Mark::Death => ("×", "death", Color::Pink),
        }
    }
}

/// The marks of a timeline, in order of tick.
#[derive(Default)]
pub struct Marks(Vec<(Ticks, Mark)>);

impl Marks {
    /// Adds the marks of the tick that `timeline` has just stepped, in which `events` happened.
    pub fn step(&mut self, timeline: &Timeline, events: &[Event]) {
        // A rewound tick that is played again with the same buttons has its marks already.
        if timeline.next_buttons().is_some() {
            return;
        }
        let tick = timeline.position();
        self.0.truncate(self.count_before(tick));
        let press = (pressed(timeline.buttons()) != Buttons::NONE).then_some(Mark::Press);
        // These marks share one row of the bar, so the last event wins: a death after a landing,
        // say.
        let outcome = events.iter().rev().find_map(|event| match event.kind {
            EventKind::Jumped | EventKind::WallJumped => Some(Mark::Jump),
            EventKind::Landed => Some(Mark::Landing),
            EventKind::Died => Some(Mark::Death),
            _ => None,
        });
        self.0.extend(press.into_iter().chain(outcome).map(|mark| (tick, mark)));
    }

    /// The number of marks before `tick`.
    fn count_before(&self, tick: Ticks) -> usize {
        self.0.partition_point(|mark| mark.0 < tick)
    }

    /// The tick of the nearest mark after `tick`, or before it. With none, it is `Ticks::MAX` or 0.
    pub fn next(&self, tick: Ticks, is_forward: bool) -> Ticks {
        if is_forward {
            self.0.get(self.count_before(tick + 1)).map_or(Ticks::MAX, |mark| mark.0)
        } else {
            self.0[..self.count_before(tick)].last().map_or(0, |mark| mark.0)
        }
    }
}

/// The bar, and the stretch of time that it shows.
#[derive(Clone, Copy)]
pub struct Scrubber {
    /// In points.
    pub area: Rect,
    /// The tick at its left end.
    pub first: Ticks,
}

impl Scrubber {
    /// The space at each end. A short bar leaves out the numbers.
    fn margin(self) -> i32 {
        if self.area.size.x < 5 * LABEL_WIDTH { 2 * TOOL_CHAR.x } else { LABEL_WIDTH }
    }

    /// The number of ticks that the bar shows.
    fn span(self) -> Ticks {
        ((self.area.size.x - 2 * self.margin()) / TICK_WIDTH).max(1) as Ticks
    }

    /// Scrolled no further than it takes to show `tick`.
    pub fn showing(self, tick: Ticks) -> Scrubber {
        Scrubber { first: self.first.clamp(tick.saturating_sub(self.span()), tick), ..self }
    }

    fn x_of(self, tick: Ticks) -> i32 {
        self.area.pos.x + self.margin() + (tick - self.first).min(self.span()) as i32 * TICK_WIDTH
    }

    /// The tick under `point`. Past either end the distance counts for a third, so that the bar
    /// scrolls gently.
    pub fn tick_at(self, point: IVec2) -> Ticks {
        let along = (point.x - self.x_of(self.first)) / TICK_WIDTH;
        let inside = along.clamp(0, self.span() as i32);
        self.first.saturating_add_signed(inside + (along - inside) / 3)
    }

    pub fn draw(self, ui_space: UiSpace, timeline: &Timeline, marks: &Marks) {
        let pen = Pen { clip: ui_space.to_window(self.area) };
        let (top, last) =
            (self.area.pos.y + self.area.size.y / 2 - TOOL_CHAR.y - 1, self.first + self.span());
        let fill = |area, color: Color| pen.fill(ui_space.to_window(area), color);
        let write = |text: &str, middle: i32, y, color| {
            let at = Rect::new(middle - Font::Tool.width(text) / 2, top + y, 0, 0);
            pen.text(text, ui_space.to_window(at).pos, ui_space.0.scale, color);
        };
        let (left, line) = (self.x_of(self.first), top + TOOL_CHAR.y - 3);
        let now = timeline.position();
        // From the longest to the shortest: the whole bar, the ticks played, and those up to the
        // present.
        for (end, color) in
            [(last, Color::Navy), (timeline.end(), Color::Slate), (now, Color::Lavender)]
        {
            fill(Rect::new(left, line, self.x_of(end) - left, 6), color);
        }
        for second in (self.first..=last).filter(|tick| tick.is_multiple_of(TICK_RATE)) {
            fill(Rect::new(self.x_of(second), line, 1, 6), Color::Black);
        }
        for (tick, side) in [(self.first, -1), (last, 1)] {
            if self.margin() == LABEL_WIDTH {
                let middle = self.x_of(tick) + side * (LABEL_WIDTH / 2 + 2);
                write(&tick.to_string(), middle, TOOL_CHAR.y / 2, Color::Silver);
            }
        }
        fill(Rect::new(self.x_of(now), self.area.pos.y, 1, self.area.size.y), Color::Yellow);
        fill(Rect::new(self.x_of(now) - 3, line - 2, 7, 10), Color::Yellow);
        for &(tick, mark) in &marks.0[marks.count_before(self.first)..marks.count_before(last + 1)]
        {
            let (symbol, _, color) = mark.style();
            write(
                symbol,
                self.x_of(tick),
                if mark == Mark::Press { -2 } else { TOOL_CHAR.y + 2 },
                color,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;
    use snap8::level::Level;
    use snap8::sim::{Script, World};

    use super::*;

    #[test]
    fn marks_outlast_a_retracing_and_go_with_a_future_that_is_replaced() {
        let mut timeline = Timeline::new(World::new(Level::parse("P.^\n###").unwrap()));
        let mut marks = Marks::default();
        let mut play = |from, script: &str| {
            timeline.seek(from, &mut ());
            for buttons in script.parse::<Script>().unwrap().buttons() {
                let events = timeline.step(buttons, &mut ());
                marks.step(&timeline, &events);
            }
            (marks.0.iter().map(|mark| mark.1).collect::<Vec<_>>(), marks.next(5, false))
        };
        use Mark::*;
        let all = (vec![Press, Jump, Landing, Press, Death], 3);
        assert_eq!(play(0, "2, 1 J, 40, 20 R"), all);
        assert_eq!(play(1, "1, 1 J, 5"), all);
        assert_eq!(play(1, "9"), (vec![], 0));
    }

    #[test]
    fn a_drag_finds_the_tick_under_it_and_scrolls_past_an_end() {
        let scrubber = Scrubber { area: Rect::new(4, 0, 400, 30), first: 0 }.showing(1000);
        assert_eq!(scrubber.tick_at(ivec2(scrubber.x_of(900), 0)), 900);
        assert!(scrubber.showing(scrubber.tick_at(ivec2(4, 0))).first < scrubber.first);
    }
}
