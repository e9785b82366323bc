//! The margins of the stored routes, and the difficulty that follows from them.

use std::sync::LazyLock;

use snap8::level::{Level, Theme};
use snap8::sim::{Buttons, Script, Status, World};
use snap8::solve::{Target, Timing};

use crate::stage::{Stage, measured, played, read, stages};

/// Each level with the margins of its stored route.
static MEASURED: LazyLock<Vec<(Stage, Timing)>> = LazyLock::new(|| {
    let measure = |stage: Stage| {
        let timing = measured(&stage.start, &stage.route(Target::Goal)).expect("it wins");
        (stage, timing)
    };
    stages().into_iter().map(measure).collect()
});

#[test]
fn every_press_may_be_three_ticks_out_in_the_first_chapter_and_two_later() {
    for (stage, timing) in MEASURED.iter() {
        assert!(timing.margin() >= stage.promised_margin(), "{}: {timing}", stage.stem);
    }
}

#[test]
fn difficulty_rises_from_chapter_to_chapter_and_within_each() {
    let total = |levels: &[(Stage, Timing)]| -> usize {
        levels.iter().map(|(_, timing)| timing.difficulty() as usize).sum()
    };
    let mut last_mean = 0;
    for chapter in MEASURED.chunk_by(|a, b| a.0.level().theme() == b.0.level().theme()) {
        let (first, half) = (chapter[0].0.stem, chapter.len() / 2);
        let mean = total(chapter) / chapter.len();
        // Castle's levels are puzzles, which ask for thought in place of finer timing.
        if chapter[0].0.level().theme() != Theme::Castle {
            assert!(mean > last_mean, "the chapter from {first} has {mean}, after {last_mean}");
        }
        let (early, late) = (total(&chapter[..half]), total(&chapter[chapter.len() - half..]));
        assert!(late > early, "the chapter from {first} goes from {early} to {late}");
        // Summit has more keys to time, so the chapter after it follows on from the one before.
        if chapter[0].0.level().theme() != Theme::Summit {
            last_mean = mean;
        }
    }
}

#[test]
fn the_table_in_the_docs_is_what_is_measured() {
    let docs = read("docs/reference/campaign.md");
    let mut wrong = String::new();
    for (stage, timing) in MEASURED.iter() {
        let name = format!("| {} |", stage.level().name().unwrap_or_default());
        let figures =
            format!("| {} | {} | {} |", timing.changes.len(), timing.margin(), timing.difficulty());
        if !docs.lines().any(|row| row.contains(&name) && row.ends_with(&figures)) {
            wrong += &format!("{name} ... {figures}\n");
        }
    }
    assert!(wrong.is_empty(), "docs/reference/campaign.md needs these rows:\n{wrong}");
}

#[test]
fn a_jump_has_the_margin_that_trying_each_tick_for_it_shows() {
    let start = World::new(Level::parse("P.........G\n###.....###").unwrap());
    let jump_at = |tick: usize| -> Vec<Buttons> {
        let script: Script = format!("{tick} R, {} RUJ", 90 - tick).parse().unwrap();
        script.buttons().collect()
    };
    let wins = |&tick: &usize| played(&start, jump_at(tick)).status() == Status::Won;
    let window: Vec<usize> = (1..60).filter(wins).collect();
    let (first, last) = (window[0], window[window.len() - 1]);
    assert!(first > 1 && last - first >= 4, "{window:?}");
    for tick in window {
        let margin = measured(&start, &jump_at(tick)).unwrap().changes[1].margin;
        let to_spare = (tick - first).min(last - tick) as u32;
        assert_eq!(margin, to_spare.min(Timing::MAX_MARGIN), "tick {tick}");
    }
}
