use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::analysis::{monotonic_time, wording};

const FLAT: &str = "P.....G\n#######";
/// A step of three tiles, which the classic jump just clears.
const STEP: &str = "......G\n....###\n....###\nP...###\n#######";
const PIT: &str =
    ".............\n.............\n.............\n.............\nP...........G\n#####...#####";

fn game_with(levels: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("levels")).unwrap();
    for (index, text) in levels.iter().enumerate() {
        fs::write(folder.path().join(format!("levels/{index}.txt")), text).unwrap();
    }
    folder
}

/// Opens the game in `folder`, after giving it these lines of `[defaults]`.
fn open(folder: &Path, defaults: &str) -> Rc<Game> {
    let manifest = format!("format = 1\ntitle = 'A'\n[defaults]\n{defaults}");
    fs::write(folder.join("game.toml"), manifest).unwrap();
    Rc::new(Game::open(folder).unwrap())
}

fn trial(keys: &[(&str, &str)]) -> KeyValues {
    let mut trial = KeyValues::default();
    keys.iter().for_each(|(key, value)| trial.insert(key, value).unwrap());
    trial
}

/// Runs the survey to its end. Returns each level's label, and how many steps that took.
fn finish(survey: &mut Survey) -> (Vec<String>, usize) {
    let steps = std::iter::from_fn(|| survey.step().then_some(())).count();
    (survey.standings().map(wording::survey::label).collect(), steps)
}

#[test]
fn a_lower_jump_marks_the_levels_that_it_breaks_and_no_others() {
    let (own, walled) = (format!("jump-height: 26\n{STEP}"), "###.\n#P#G\n####");
    let folder = game_with(&[FLAT, STEP, &own, walled, "P.\n##", "P.?.G\n#####"]);
    let mut survey = Survey::new(&open(folder.path(), ""));
    survey.set_trial(&trial(&[("jump-height", "12")]));
    let (ok, rest) = ("✓ finishable", ["impossible", "no goal", "broken"]);
    assert_eq!(finish(&mut survey).0, [[ok, "now impossible", ok], rest].concat());
    assert_eq!(wording::survey::summary(&survey), "Of 6 levels, 1 is now impossible.");

    // Putting the feel back needs no new search, for the levels that have been checked with it.
    survey.set_trial(&KeyValues::default());
    assert_eq!(finish(&mut survey).0, [[ok; 3], rest].concat());
    assert!(!survey.has_new_feel());

    survey.set_game(&open(folder.path(), "jump-height = 12"));
    assert_eq!(
        finish(&mut survey),
        ([[ok, "now impossible", ok], rest].concat().iter().map(|it| it.to_string()).collect(), 6)
    );
    assert!(survey.has_new_feel());

    fs::write(folder.path().join("levels/1.txt"), FLAT).unwrap();
    (0..6).for_each(|_| survey.update(monotonic_time));
    assert_eq!(finish(&mut survey).0[1], ok);
}

#[test]
fn a_slower_run_makes_a_pit_tight_before_it_makes_it_impossible() {
    let folder = game_with(&[PIT]);
    let mut survey = Survey::new(&open(folder.path(), ""));
    survey.set_trial(&trial(&[("run-speed", "0.5")]));
    let (labels, _) = finish(&mut survey);
    assert!(labels[0].starts_with("now tight ±"), "{labels:?}");
    assert_eq!(wording::survey::summary(&survey), "Of 1 level, 1 is now tight.");
}

#[test]
fn a_route_that_still_wins_spares_the_search() {
    let folder = game_with(&[PIT]);
    let mut survey = Survey::new(&open(folder.path(), ""));
    finish(&mut survey);
    survey.set_trial(&trial(&[("max-fall", "6")]));
    while survey.step() {
        assert!(survey.solver.is_none());
    }
    assert_eq!(finish(&mut survey).0, ["✓ finishable"]);
}

/// `cargo test --release --bin snap8 time_the_survey -- --ignored --nocapture`
#[test]
#[ignore = "a measurement, which asserts only that each survey ends"]
fn time_the_survey_of_the_starter_and_the_campaign() {
    let folder = tempfile::tempdir().unwrap();
    for (file, bytes) in crate::content::starter::starter("Starter", "id").unwrap() {
        fs::create_dir_all(folder.path().join(&file).parent().unwrap()).unwrap();
        fs::write(folder.path().join(file), bytes).unwrap();
    }
    for game in [Game::open(folder.path()).unwrap(), Game::campaign()] {
        let mut survey = Survey::new(&Rc::new(game));
        for keys in [&[][..], &[("jump-height", "18")], &[("feel", "tight")]] {
            survey.set_trial(&trial(keys));
            let (began, mut steps, mut first_answers) = (monotonic_time(), 0, None);
            while survey.step() {
                steps += 1;
                if survey.standings().all(|it| it.outcome != Outcome::Checking) {
                    first_answers.get_or_insert((monotonic_time() - began, steps));
                }
            }
            let (all, summary) = (monotonic_time() - began, wording::survey::summary(&survey));
            let (first, first_steps) = first_answers.unwrap_or((all, steps));
            println!(
                "{keys:?}: an answer for each in {first:.2} s ({first_steps} steps), settled in {all:.2} s ({steps} steps). {summary}"
            );
            assert_eq!(survey.open_count(), 0);
        }
    }
}
