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

/// Runs the survey to its end, and reports each new label on the way, with its level's index.
fn changes(survey: &mut Survey, mut report: impl FnMut(usize, &str)) {
    let mut shown = vec![wording::survey::label(Standing::CHECKING); survey.rows.len()];
    while survey.step() {
        if survey.search.is_none() {
            for (index, label) in survey.standings().map(wording::survey::label).enumerate() {
                if shown[index] != label {
                    report(index, &label);
                    shown[index] = label;
                }
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_slower_run_makes_a_pit_tight_but_only_the_longest_search_says_so() {
    let folder = game_with(&[PIT]);
    let mut survey = Survey::new(&open(folder.path(), ""));
    survey.set_trial(&trial(&[("run-speed", "0.5")]));
    let mut seen = Vec::new();
    changes(&mut survey, |_, label| seen.push(label.to_string()));
    assert_eq!(seen[..2], ["✓ finishable", "perhaps tight…"]);
    assert!(seen.len() == 3 && seen[2].starts_with("now tight ±"), "{seen:?}");
    assert_eq!(wording::survey::summary(&survey), "Of 1 level, 1 is now tight.");
}

/// Prints the processor time at which each label appears, in a survey that has no earlier answers:
/// `cargo test --release --bin snap8 time_the_survey -- --ignored --nocapture --test-threads 1`
#[cfg(target_os = "linux")]
mod time_the_survey {
    use super::*;

    fn processor_time() -> Seconds {
        let figures = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        figures.split(' ').next().unwrap().parse::<Seconds>().unwrap() / 1e9
    }

    fn time(game: Game, key: &str, value: &str) {
        let (mut survey, began) = (Survey::new(&Rc::new(game)), processor_time());
        survey.set_trial(&trial(&[(key, value)]));
        changes(&mut survey, |index, label| {
            println!("{:6.2} s  level {}: {label}", processor_time() - began, index + 1);
        });
        println!("{:6.2} s  {}", processor_time() - began, wording::survey::summary(&survey));
        assert_eq!(survey.open_count(), 0);
    }

    fn starter() -> Game {
        Game::open(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/starter"))).unwrap()
    }

    #[test]
    #[ignore = "a measurement"]
    fn of_the_starter_with_a_lower_jump() {
        time(starter(), "jump-height", "18");
    }

    #[test]
    #[ignore = "a measurement"]
    fn of_the_starter_with_a_preset() {
        time(starter(), "feel", "tight");
    }

    #[test]
    #[ignore = "a measurement"]
    fn of_the_campaign_with_a_lower_jump() {
        time(Game::campaign(), "jump-height", "18");
    }

    #[test]
    #[ignore = "a measurement"]
    fn of_the_campaign_with_a_preset() {
        time(Game::campaign(), "feel", "tight");
    }
}
