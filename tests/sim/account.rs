//! The account of a tick: the right sentence, with the right numbers, for each kind of fact.

use snap8::collide::px;
use snap8::ivec2;
use snap8::level::Level;
use snap8::sim::{Account, Buttons, Script, World};

use crate::room::Room;

/// Each tick's sentences and its news, from tick 1.
fn told(mut world: World, script: &str) -> Vec<(Vec<String>, Vec<String>)> {
    let mut account = Account::default();
    let script = script.parse::<Script>().unwrap();
    let tell = |buttons| {
        account.step(&mut world, buttons);
        (account.sentences().collect(), account.news().collect())
    };
    script.buttons().map(tell).collect()
}

fn news(header: &str, rows: &str, script: &str) -> Vec<String> {
    told(Room::with(header, rows).world, script).into_iter().flat_map(|tick| tick.1).collect()
}

#[track_caller]
fn assert_says(sentences: &[String], start: &str) {
    assert!(sentences.iter().any(|one| one.starts_with(start)), "no {start:?} in {sentences:#?}");
}

const LEDGE: &str = "P....... ##...... ........ ........ ........ ........ ........ ########";

#[test]
fn a_jump_off_a_ledge_says_which_coyote_tick_it_was_or_how_late() {
    let off = Room::new(LEDGE).until("R", |room| !room.is_grounded()).world.tick();
    let jump_on = |tick: u32| news("", LEDGE, &format!("{} R, 1 RJ", off + tick - 1));
    assert_says(&jump_on(1), "Left the ground: a jump still works for 6 ticks (coyote time).");
    assert_says(&jump_on(4), "Jumped on coyote tick 4 of 6, at ");
    assert_says(&jump_on(6), "Jumped on coyote tick 6 of 6, at ");
    assert!(!jump_on(6).contains(&"Coyote time ended.".into()));
    assert_says(&jump_on(7), "Coyote time ended.");
    assert_says(&jump_on(7), "Jump pressed 1 tick after coyote time ended.");
    assert_says(&jump_on(9), "Jump pressed 3 ticks after coyote time ended.");
}

#[test]
fn a_press_before_landing_says_how_long_it_waited_or_how_early_it_was() {
    let (header, drop) = ("buffer-ticks: 4", "P . . . . . . #");
    let landing = Room::new(drop).until("", Room::is_grounded).world.tick();
    let press = |early: u32| news(header, drop, &format!("{}, 20 J", landing - early));
    assert_says(&press(4), "Jump pressed in the air: the buffer keeps it for 4 ticks.");
    assert!(press(4).iter().any(|line| line.ends_with(", from a press 4 ticks ago.")));
    assert_says(&press(5), "No jump: the buffered press ran out 1 tick before landing.");
    assert_says(&press(7), "No jump: the buffered press ran out 3 ticks before landing.");
    assert!(!press(5).iter().any(|line| line.starts_with("Jumped")));
}

#[test]
fn a_snap_gives_the_distance_gone_and_wanted_and_leaning_on_is_no_news() {
    let header = "run-speed: 1.25\nrun-ticks: 1";
    let world = Room::with(header, "P.# ###").world.restarted_at(ivec2(px(8), px(1))).unwrap();
    let ticks = told(world, "9 R");
    assert_eq!(ticks[1].1, ["Snapped to the wall after 0.75 of 1.25 px."]);
    assert_says(&ticks[2].0, "Touching the wall, which stopped a move of 1.25 px right.");
    assert!(ticks[2..].iter().all(|tick| tick.1.is_empty()));
}

#[test]
fn a_long_fall_is_capped_once_in_the_news() {
    let lines = news("", &format!("P {}#", ". ".repeat(40)), "120");
    assert_eq!(lines.iter().filter(|line| *line == "Fall capped at 7 px a tick.").count(), 1);
    assert_says(&lines, "Snapped to the floor after ");
    assert_says(&lines, "Landed.");
}

#[test]
fn the_diagonal_check_gives_both_crossings_and_its_answer() {
    let room = Room::with("run-speed: 2\nrun-ticks: 1\ngravity: 1", "P... .... ..#. ....");
    // The first tick wants 2 px right and 1 px down. The gaps to the corner are in 1/4 px.
    let first = |x: i32, y: i32| {
        let pos = ivec2(px(10) - x * px(1) / 4, px(9) - y * px(1) / 4);
        told(room.world.restarted_at(pos).unwrap(), "1 R").remove(0).1
    };
    assert_says(&first(4, 3), "Diagonal cell solid: x crosses at 1/2 and y at 3/4, so landed.");
    assert_says(
        &first(4, 1),
        "Diagonal cell solid: x crosses at 1/2 and y at 1/4, so hit the wall.",
    );
    assert_says(
        &first(4, 2),
        "Diagonal cell solid: x crosses at 1/2 and y at 1/2, a tie, so landed.",
    );
}

#[test]
fn a_nudge_gives_its_length_and_side() {
    let world = Room::new(".... .#.. .... P... ####").world;
    let ticks = told(world.restarted_at(ivec2(px(4), px(25))).unwrap(), "9 J");
    let lines: Vec<_> = ticks.into_iter().flat_map(|tick| tick.1).collect();
    assert_says(&lines, "Nudged 2 px left, round the corner above.");
}

#[test]
fn each_ride_death_and_ability_is_named() {
    let walls = "#....# #....# #....# #....# #P...# #....# #....# #....# #....# ######";
    for (header, rows, script, sentence) in [
        ("", "P... ]]]]", "3", "Carried 0.5 px right by the conveyor."),
        ("", ".P..... .-.....", "9", "Carried 0.5 px right by the platform."),
        ("", ". . . P | #", "9", "Carried 0.5 px up by the platform."),
        ("", "# . P | #", "60", "Crushed by the platform at x 4"),
        ("", "P.^. ####", "40 R", "Killed by the floor spikes at x 20, y 4."),
        ("", "P . . * #", "40", "Killed by the saw at x 4, y 28."),
        ("", "P..W ####", "90", "Killed by the walker at "),
        ("", "P .", "60", "Fell out of the level."),
        ("", "P .", "60", "The level began again."),
        ("", "P = . #", "1, 1 D", "Dropped 1 px into the one-way platform"),
        ("", ". . P #", "2 J, 1", "Jump let go: the rise was cut from "),
        ("", "PC.. ####", "20 R", "Pushed the crate at "),
        ("", "P.oG ####", "40 R", "Took a coin."),
        ("abilities: dash", "P... ....", "1 X", "Dashed "),
        ("abilities: dash", "P . . . . . .", "1 X, 14, 1 X", "No dash: it is spent"),
        ("abilities: wall-jump", walls, "20 L", "Slid down the wall at "),
        ("abilities: wall-jump", walls, "9 L, 1 LJ", "Jumped off the wall, "),
    ] {
        let ticks = told(Room::with(header, rows).world, script);
        assert_says(&ticks.into_iter().flat_map(|tick| tick.0).collect::<Vec<_>>(), sentence);
    }
}

#[test]
fn an_account_changes_nothing_and_has_words_for_every_tick() {
    let rows = "#.......# #.o.*.=.# #P.C.W.S# #~%]]^.-# #########";
    let level = Level::parse(&format!("abilities: dash, wall-jump\n{}", rows.replace(' ', "\n")));
    let mut plain = World::new(level.unwrap());
    let (mut heard, mut account) = (plain.clone(), Account::default());
    let choices = [Buttons::LEFT, Buttons::RIGHT, Buttons::JUMP, Buttons::DASH, Buttons::DOWN];
    for tick in 0..3000_usize {
        let buttons = choices[tick / 23 % 2] | choices[tick * tick / 97 % 5];
        assert_eq!(account.step(&mut heard, buttons), plain.step(buttons));
        assert_eq!(heard, plain);
        assert!(account.sentences().next().is_some(), "tick {tick}");
    }
}

#[test]
fn a_player_who_walks_over_a_hill_is_never_said_to_be_falling() {
    let mut world = World::new(Level::parse("P.((##))....\n############").unwrap());
    let (mut account, mut told) = (Account::default(), String::new());
    for _ in 0..60 {
        account.step(&mut world, Buttons::RIGHT);
        told.extend(account.sentences());
    }
    assert!(["Lifted", "Followed a ramp", "the ground held"].iter().all(|say| told.contains(say)));
    assert!(!told.contains("falling"), "{told}");
}

#[test]
fn a_turn_a_stuck_crate_a_nudge_a_lost_floor_and_a_jump_are_told_as_they_were() {
    let stood = "Gravity pulled 0.25 px down, and the ground held.";
    let turned = "Turned round, from 0.25 px right to 0.25 px left a tick.";
    let last = |rows, script| told(Room::new(rows).world, script).pop().unwrap().0;
    assert_eq!(last("P..G ####", "1 R, 1 L"), [turned, stood, "Moved 0.25 px left."]);
    assert_eq!(last("P..G ####", "1 J"), ["Jumped at 3.5 px a tick.", "Moved 3.5 px up."]);
    assert_eq!(last("PC#G ####", "6 R")[0], "Leant on the crate, which did not move.");
    assert_eq!(
        last("..... -P... .#...", "15, 1 D")[1],
        "Dropped 1 px for a press of Down, just as the floor went."
    );
    let leaning = last("PC#G ####", "6 R");
    assert!(
        leaning.contains(&"Touching the crate, which stopped a move of 0.5 px right.".into()),
        "{leaning:?}"
    );
    assert_eq!(
        last("#... P... ####", "6 R, 6, 1 J"),
        [
            "Jumped at 3.5 px a tick.",
            "Nudged 1 px right, round the corner above.",
            "Moved 1 px right and 3.5 px up."
        ]
    );
}
