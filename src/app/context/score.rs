//! A [`Score`] is the time, deaths and coins of one level or of several. The play screen and the
//! ending show it in a results box.

use std::ops::Add;

use snap8::level::Ticks;
use snap8::sim::World;

use crate::app::clock::clock_text;
use crate::app::gfx::{Canvas, Color, Rect};
use crate::app::ui::{Panel, ROW_HEIGHT, WidgetKind};

/// From the top of the results box to its first row, in canvas pixels.
const TITLE_HEIGHT: i32 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many finished levels it covers.
    pub levels: u32,
    pub ticks: Ticks,
    pub deaths: u32,
    pub coins: u32,
    /// The coins that there were to collect.
    pub total_coins: u32,
}

impl Score {
    /// The score of one level that has taken `ticks`.
    pub fn of(world: &World, ticks: Ticks, total_coins: u32) -> Score {
        Score { levels: 1, ticks, deaths: world.deaths(), coins: world.coins(), total_coins }
    }

    /// What counts of a level that was given up: the time and the deaths.
    pub fn unfinished(self) -> Score {
        Score { ticks: self.ticks, deaths: self.deaths, ..Score::default() }
    }

    /// The rows of the results box, each a name and a value.
    fn rows<'a>(self, times: &[(&'a str, Ticks)]) -> Vec<(&'a str, String)> {
        let times = times.iter().map(|&(name, ticks)| (name, clock_text(ticks)));
        let coins = ("coins", format!("{}/{}", self.coins, self.total_coins));
        let coins = (self.total_coins > 0).then_some(coins);
        times.chain([("deaths", self.deaths.to_string())]).chain(coins).collect()
    }

    /// The height of the box that [`Score::draw`] draws, in canvas pixels.
    pub fn height(self, times: &[(&str, Ticks)], spare: i32) -> i32 {
        TITLE_HEIGHT + self.rows(times).len() as i32 * ROW_HEIGHT + 5 + spare
    }

    /// Draws the results box at `top`, with `times` and their names above the deaths and the coins.
    /// It leaves `spare` pixels at the bottom for the caller's own lines.
    ///
    /// Returns the box's area, and the y of the first such line.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        title: &str,
        times: &[(&str, Ticks)],
        top: i32,
        spare: i32,
    ) -> (Rect, i32) {
        let area = Rect::new(16, top, 96, self.height(times, spare));
        canvas.panel(area, Color::White);
        canvas.centred(title, top + 5, Color::Yellow);
        let mut panel = Panel::<()>::default();
        for ((name, value), row) in self.rows(times).into_iter().zip(0..) {
            let kind = WidgetKind::NameValue(
                Color::Black,
                [(name.into(), Color::Silver), (value, Color::White)],
            );
            let y = top + TITLE_HEIGHT + row * ROW_HEIGHT;
            panel.add(Rect::new(19, y, 90, ROW_HEIGHT - 1), kind, None);
        }
        panel.draw(canvas, None);
        (area, area.end().y - spare - 2)
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        Score {
            levels: self.levels + other.levels,
            ticks: self.ticks + other.ticks,
            deaths: self.deaths + other.deaths,
            coins: self.coins + other.coins,
            total_coins: self.total_coins + other.total_coins,
        }
    }
}
