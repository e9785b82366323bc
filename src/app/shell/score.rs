//! Time, deaths and coins: for one level, added up over several, and kept as records.

use std::ops::Add;

use snap8::level::Ticks;
use snap8::sim::{Rules, Script, TICK_RATE, World};

use crate::app::clock::clock_text;
use crate::app::gfx::{Area, Canvas, Ink};
use crate::app::saves::Progress;
use crate::app::ui::{Face, Panel, ROW};
use crate::app::view::ghost::Ghost;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many finished levels it covers.
    pub levels: u32,
    pub ticks: Ticks,
    pub deaths: u32,
    pub coins: u32,
    pub total_coins: u32,
}

impl Score {
    /// The height of the title and the figures, with no single tries.
    pub const HEIGHT: i32 = 42;

    pub fn of(world: &World, total_coins: u32) -> Score {
        let (ticks, deaths, coins) = (world.tick(), world.deaths(), world.coins());
        Score { levels: 1, ticks, deaths, coins, total_coins }
    }

    /// A titled box, with room under the figures for `rows` more lines. Gives the top of those.
    /// `tries` are the names and times of single tries, to go under the time of them all.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        title: &str,
        tries: &[(&str, Ticks)],
        top: i32,
        rows: i32,
    ) -> i32 {
        let figures_height = Score::HEIGHT + tries.len() as i32 * ROW;
        let area = Area::new(16, top, 96, figures_height + 2 + rows * ROW);
        canvas.panel(area, Ink::White);
        canvas.centred(title, top + 5, Ink::Yellow);
        let times = [&[("all tries", self.ticks)], tries].concat();
        let figures = times.into_iter().map(|(name, ticks)| (name, clock_text(ticks))).chain([
            ("deaths", self.deaths.to_string()),
            ("coins", format!("{}/{}", self.coins, self.total_coins)),
        ]);
        let mut panel = Panel::<()>::default();
        for ((name, figure), row) in figures.zip(0..) {
            let face = Face::Entry(Ink::Black, [(name.into(), Ink::Silver), (figure, Ink::White)]);
            panel.add(Area::new(19, top + 15 + row * ROW, 90, ROW - 1), face, None);
        }
        panel.draw(canvas, None);
        top + figures_height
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

/// The player's fastest run of a level, played by the rules that it was set with, if it still wins.
pub fn best_run(progress: &Progress, id: &str, start: &World) -> Option<Ghost> {
    /// A damaged count must not keep the game busy. Half an hour is no one's best.
    const LONGEST: Ticks = 30 * 60 * TICK_RATE;
    let record = progress.levels.get(id)?;
    let script: Script = record.best.as_ref()?.parse().ok()?;
    let start = start.clone().with_rules(record.rules.map_or(Some(Rules::FIRST), Rules::numbered)?);
    (script.ticks() <= LONGEST).then(|| Ghost::winning(&start, &script))?
}
