//! A [`Score`] is the time, deaths and coins of one level or of several. The play screen and the
//! ending show it in a results box. [`best_run`] replays a level's stored record.

use std::ops::Add;

use snap8::level::Ticks;
use snap8::sim::{Edition, Script, TICK_RATE, World};

use crate::analysis::Ghost;
use crate::app::clock::clock_text;
use crate::app::gfx::{Canvas, Color, Rect};
use crate::app::saves::Progress;
use crate::app::ui::{Panel, ROW_HEIGHT, WidgetKind};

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
    /// The height of the results box's title and its three standard rows, in canvas pixels.
    pub const HEIGHT: i32 = 42;

    pub fn of(world: &World, total_coins: u32) -> Score {
        let (ticks, deaths, coins) = (world.tick(), world.deaths(), world.coins());
        Score { levels: 1, ticks, deaths, coins, total_coins }
    }

    /// What counts of a level that was given up: the time and the deaths.
    pub fn unfinished(self) -> Score {
        Score { ticks: self.ticks, deaths: self.deaths, ..Score::default() }
    }

    /// Draws the results box at `top`. `tries` are the names and times of single tries, such as
    /// the last and the best, listed under the total time. Space is left at the bottom for
    /// `spare_rows` lines of the caller's.
    ///
    /// Returns the box's area, and the y of the first spare row.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        title: &str,
        tries: &[(&str, Ticks)],
        top: i32,
        spare_rows: i32,
    ) -> (Rect, i32) {
        let stats_height = Score::HEIGHT + tries.len() as i32 * ROW_HEIGHT;
        let area = Rect::new(16, top, 96, stats_height + 2 + spare_rows * ROW_HEIGHT);
        canvas.panel(area, Color::White);
        canvas.centred(title, top + 5, Color::Yellow);
        let times = [&[("all tries", self.ticks)], tries].concat();
        let stats = times.into_iter().map(|(name, ticks)| (name, clock_text(ticks))).chain([
            ("deaths", self.deaths.to_string()),
            ("coins", format!("{}/{}", self.coins, self.total_coins)),
        ]);
        let mut panel = Panel::<()>::default();
        for ((name, value), row) in stats.zip(0..) {
            let kind = WidgetKind::NameValue(
                Color::Black,
                [(name.into(), Color::Silver), (value, Color::White)],
            );
            panel.add(Rect::new(19, top + 15 + row * ROW_HEIGHT, 90, ROW_HEIGHT - 1), kind, None);
        }
        panel.draw(canvas, None);
        (area, top + stats_height)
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

/// Replays the stored best run of the level with `level_key`, under the edition of the rules (the
/// version of the physics) that it was set with. `None` if there is none, or if it no longer wins.
pub fn best_run(progress: &Progress, level_key: &str, start: &World) -> Option<Ghost> {
    /// A damaged file with a huge tick count must not hang the game. No best run takes half an
    /// hour.
    const MAX_TICKS: Ticks = 30 * 60 * TICK_RATE;
    let record = progress.levels.get(level_key)?;
    let script: Script = record.best.as_ref()?.parse().ok()?;
    let start =
        start.clone().with_edition(record.rules.map_or(Some(Edition::FIRST), Edition::numbered)?);
    (script.ticks() <= MAX_TICKS).then(|| Ghost::winning(&start, &script))?
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::replay::Replay;

    use super::*;

    /// The time of the `best` in a file of progress, whose record ends with `more` fields.
    fn best_ticks(start: &World, best: &str, more: &str) -> Option<Ticks> {
        let text =
            format!(r#"{{"format":1,"levels":{{"a":{{"coins":0,"best":"{best}"{more}}}}}}}"#);
        best_run(&serde_json::from_str(&text).unwrap(), "a", start).map(|ghost| ghost.ticks())
    }

    #[test]
    fn a_best_run_is_played_by_the_rules_that_it_was_set_with() {
        let bytes = include_bytes!("../../../tests/campaign/replays/09-the-ferry.replay");
        let run = Replay::from_bytes(bytes).unwrap().input();
        let start =
            World::new(Level::parse(include_str!("../../../levels/09-the-ferry.txt")).unwrap());
        assert_eq!(best_ticks(&start, &run.to_string(), ""), Some(run.ticks()));
        assert_eq!(best_ticks(&start, &run.to_string(), r#","rules":2"#), None);
    }

    #[test]
    fn a_return_to_the_checkpoint_is_part_of_a_best_time() {
        let start = World::new(Level::parse("PF.G\n####").unwrap());
        let time = |run| best_ticks(&start, run, r#","rules":2"#).unwrap();
        assert_eq!((time("60 R"), time("9 R, 1 Q, 60 R")), (16, 44));
    }
}
