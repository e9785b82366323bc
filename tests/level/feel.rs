//! The designer's keys, the presets, and a game's defaults under a level's header.

use snap8::collide::{PX, px};
use snap8::edit::{Draft, Edit};
use snap8::level::{Key, KeyValues, Level, Preset, TextError, Tuning};
use snap8::replay::Replay;
use snap8::sim::{Buttons, World};
use snap8::solve::JumpMetrics;

/// A level with a floor, whose header and whose game's defaults have `|` between their lines.
fn in_game(defaults: &str, header: &str) -> Result<Level, TextError> {
    let mut keys = KeyValues::default();
    for (key, value) in defaults.split('|').filter_map(|line| line.split_once(": ")) {
        keys.insert(key, value)?;
    }
    Level::from_bytes_with(format!("{}\n.P.\n###\n", header.replace('|', "\n")).as_bytes(), &keys)
}

fn tuning(header: &str) -> Tuning {
    *in_game("", header).unwrap().tuning()
}

/// How high a held jump goes in real play, in sub-pixels, and the ticks to its top.
fn played(level: Level) -> (i32, u32) {
    let mut world = World::new(level);
    let floor = world.player().body.pos.y;
    let (mut top, mut ticks) = (floor, 0);
    loop {
        world.step(Buttons::JUMP);
        if world.player().body.pos.y >= top {
            return (floor - top, ticks);
        }
        (top, ticks) = (world.player().body.pos.y, ticks + 1);
    }
}

#[track_caller]
fn assert_jump(defaults: &str, header: &str, height: Option<i32>, ticks: Option<u32>) {
    let level = in_game(defaults, header).unwrap_or_else(|error| panic!("{header}: {error}"));
    let (rose, took) = played(level);
    assert!(height.is_none_or(|height| (rose - px(height)).abs() <= PX), "{header}: rose {rose}");
    assert!(ticks.is_none_or(|ticks| took.abs_diff(ticks) <= 1), "{header}: took {took}");
}

fn assert_height_and_ticks(height: i32, ticks: u32) {
    assert_jump(
        "",
        &format!("jump-height: {height}|jump-ticks: {ticks}"),
        Some(height),
        Some(ticks),
    );
}

#[test]
fn a_jump_has_the_height_and_time_that_are_asked_for() {
    let mut rng = fastrand::Rng::with_seed(23);
    for (height, ticks) in [(8, 5), (8, 60), (10, 60), (192, 5), (192, 60)] {
        assert_height_and_ticks(height, ticks);
    }
    (0..300).for_each(|_| assert_height_and_ticks(rng.i32(8..=192), rng.u32(5..=60)));
}

#[test]
#[ignore = "long"]
fn every_height_goes_with_every_time() {
    (8..=192).for_each(|height| (5..=60).for_each(|ticks| assert_height_and_ticks(height, ticks)));
}

#[test]
fn a_height_alone_keeps_the_gravity_and_gets_onto_a_ledge_that_high() {
    for height in 8..=192 {
        let level = in_game("", &format!("jump-height: {height}")).unwrap();
        assert_eq!(level.tuning().gravity, Tuning::default().gravity);
        assert_eq!(played(level).0 / PX, height);
    }
    assert_jump("", "jump-height: 40|gravity: 1|hang-speed: 2|fall-gravity: 3", Some(40), None);
}

#[test]
fn a_time_alone_keeps_the_height() {
    for ticks in 5..=60 {
        assert_jump("", &format!("jump-ticks: {ticks}"), Some(26), Some(ticks));
    }
    let high = played(in_game("", "jump-speed: 5").unwrap()).0 / PX;
    assert_jump("jump-speed: 5", "jump-ticks: 9", Some(high), Some(9));
    assert_jump("", "jump-speed: 5|jump-ticks: 9", None, Some(9));
    assert_eq!(tuning("jump-speed: 5|jump-ticks: 9").jump_speed, px(5));
}

#[test]
fn one_quantity_given_in_two_ways_is_an_error_that_names_both() {
    for pair in [
        ["jump-height: 30", "jump-speed: 4"],
        ["jump-ticks: 20", "gravity: 1"],
        ["abilities: dash, double-jump", "air-jumps: 2"],
        ["abilities: air-jump", "air-jumps: 1"],
        // No jump has both of these.
        ["jump-height: 30", "gravity: 0"],
        ["jump-ticks: 30", "jump-speed: 0"],
    ] {
        for [first, second] in [pair, [pair[1], pair[0]]] {
            let error = in_game("", &format!("{first}|{second}")).unwrap_err();
            assert!(pair.iter().all(|line| error.message().contains(line)), "{error}");
            assert!(error.to_string().starts_with("2:"), "{error}");
        }
    }
    assert!(in_game("", "abilities: air-jump, double jump").is_err());
}

#[test]
fn a_preset_is_the_keys_in_the_manual_and_other_keys_override_it() {
    let manual = include_str!("../../docs/reference/levels.md");
    let row = |first: &str| {
        let line = manual.lines().rfind(|line| line.starts_with(&format!("| `{first}` |")));
        line.unwrap().split('|').skip(2).map(|cell| cell.trim_matches([' ', '`']))
    };
    assert_eq!(tuning("feel: classic"), Tuning::default());
    for name in Preset::ALL[1..].iter().map(|preset| preset.name()) {
        let pairs = row("feel").zip(row(name)).filter(|(key, _)| !key.is_empty());
        let keys: Vec<_> = pairs.map(|(key, value)| format!("{key}: {value}")).collect();
        assert_eq!(tuning(&format!("feel: {name}")), tuning(&keys.join("|")));
        assert_eq!(tuning(&format!("run-speed: 3|feel: {name}")).run_speed, px(3));
        assert_eq!(tuning(&format!("feel: {name}|gravity: 1")).gravity, px(1));
    }
    assert_jump("", "feel: floaty|jump-ticks: 10", Some(30), Some(10));
}

#[test]
fn a_jumps_metrics_are_those_of_a_run_and_a_jump() {
    for header in ["", "feel: heavy", "feel: floaty", "hitbox: 32x32|jump-height: 90"] {
        let floor = format!("{}\n..P\n{}", header.replace('|', "\n"), "#".repeat(60));
        let mut world = World::new(Level::parse(&floor).unwrap());
        let jump = JumpMetrics::of(world.level().tuning()).unwrap();
        assert_eq!((jump.height, jump.rise_ticks), played(world.level().clone()));
        (0..30).for_each(|_| drop(world.step(Buttons::RIGHT)));
        let take_off = world.player().body.pos;
        for (offset, tick) in jump.path.iter().zip(1..) {
            world.step(Buttons::RIGHT | Buttons::JUMP);
            assert_eq!(world.player().body.pos, take_off + *offset, "{header}");
            assert_eq!(world.player().grounded, tick == jump.air_ticks);
        }
        assert_eq!(world.player().body.pos.x, take_off.x + jump.length);
    }
    assert_eq!(JumpMetrics::of(&tuning("gravity: 0")), None);
}

#[test]
fn every_preset_jumps_as_high_and_as_far_as_the_classic_one() {
    let classic = JumpMetrics::of(&Tuning::default()).unwrap();
    for preset in Preset::ALL {
        let jump = JumpMetrics::of(&tuning(&format!("feel: {}", preset.name()))).unwrap();
        assert!(jump.height >= classic.height && jump.length >= classic.length, "{jump:?}");
    }
}

#[test]
fn a_header_beats_its_games_defaults_whichever_way_each_gives_a_quantity() {
    for (defaults, header, same_as) in [
        ("run-speed: 2|gravity: 1", "run-speed: 3", "run-speed: 3|gravity: 1"),
        ("jump-height: 40|jump-ticks: 20", "jump-speed: 3.5|gravity: 0.25", ""),
        ("jump-height: 40|jump-ticks: 20", "gravity: 1", "jump-height: 40|gravity: 1"),
        ("jump-speed: 5|gravity: 1", "jump-height: 40", "jump-height: 40|gravity: 1"),
        ("air-jumps: 3", "abilities: double-jump", "air-jumps: 1"),
        ("abilities: dash, air-jump", "air-jumps: 2", "abilities: dash|air-jumps: 2"),
        ("abilities: double-jump", "air-jumps: 0", ""),
        ("abilities: double-jump", "abilities: none", ""),
        ("gravity: 1|run-speed: 4|air-jumps: 2", "feel: tight", "feel: tight|air-jumps: 2"),
        ("feel: floaty", "feel: classic", ""),
        ("feel: floaty", "max-fall: 1", "feel: floaty|max-fall: 1"),
    ] {
        let level = in_game(defaults, header).unwrap();
        assert_eq!(*level.tuning(), tuning(same_as), "{header} over {defaults}");
    }
}

#[test]
fn a_level_is_checked_with_its_games_hitbox() {
    let mut defaults = KeyValues::default();
    defaults.insert("hitbox", "20x7").unwrap();
    assert!(Level::from_bytes_with(b"#P#", &defaults).is_err());
    assert!(Level::from_bytes_with(b"hitbox: 6x7\n#P#", &defaults).is_ok());
}

fn after(text: &str, edits: &[(&str, &str)]) -> String {
    let mut draft = Draft::from_bytes(text.as_bytes()).unwrap();
    edits.iter().for_each(|(key, value)| draft.apply(Edit::Set(key, value)).unwrap());
    String::from_utf8(draft.to_bytes()).unwrap()
}

#[test]
fn setting_a_key_replaces_its_rival_and_keeps_the_rest_as_typed() {
    let text = " Jump_Speed:  4  ; high\r\nFeel: Tight\r\nabilities: Double Jump\r\n p\r\n";
    let with_height = text.replace("Jump_Speed:  4", "jump-height:  40");
    assert_eq!(after(text, &[("jump-height", "40")]), with_height);
    assert_eq!(after(&with_height, &[("feel", "heavy")]), with_height.replace("Tight", "heavy"));
    let counted = text.replace("Double Jump\r\n", "none\r\nair-jumps: 2\r\n");
    assert_eq!(after(text, &[("air-jumps", "2")]), counted);
    let unlimited = after("air-jumps: 2 ; two\n p\n", &[("abilities", "air-jump")]);
    assert_eq!(unlimited, "; two\nabilities: air-jump\n p\n");
    let snappy = after("gravity: 0.125\n p\n", &[("jump-ticks", "10")]);
    assert_eq!(snappy, "jump-ticks: 10\njump-height: 51\n p\n");
}

#[test]
fn any_keys_over_any_defaults_play_the_same_however_they_are_written() {
    let lines = "feel: tight|feel: classic|feel: floaty|jump-height: 40|jump-height: 9|jump-ticks: 9|\
                 jump-ticks: 58|jump-speed: 5|gravity: 0.5|abilities: double-jump|air-jumps: 2|\
                 abilities: dash, air-jump|run-speed: 2|theme: shore|hang-speed: 1";
    let lines: Vec<_> = lines.split('|').filter_map(|line| line.split_once(": ")).collect();
    let mut rng = fastrand::Rng::with_seed(26);
    for _ in 0..150 {
        let mut defaults = KeyValues::default();
        for _ in 0..rng.u8(..4) {
            let ((key, value), mut more) = (rng.choice(&lines).unwrap(), defaults.clone());
            if more.set(key, value).is_ok() && more.tuning().is_ok() {
                defaults = more;
            }
        }
        let mut draft = Draft::from_bytes_with(b" p\n###\n", &defaults).unwrap();
        for _ in 0..rng.u8(..5) {
            let (key, value) = *rng.choice(&lines).unwrap();
            if draft.apply(Edit::Set(key, value)).is_ok() {
                assert_eq!(draft.level().get(key).unwrap(), value);
            }
        }
        let level = draft.level();
        assert!(draft.to_bytes().ends_with(b" p\n###\n"));
        assert_eq!(Level::from_bytes_with(&draft.to_bytes(), &defaults).as_ref(), Ok(level));
        let replay = Replay::record(&World::new(level.clone()), []).to_string();
        assert!(Key::shorthands().all(|key| !replay.contains(&format!("\n{}:", key.name()))));
        let replayed = Replay::from_bytes(replay.as_bytes()).unwrap().verify().unwrap();
        for copy in [replayed.level(), &Level::parse(&level.standalone().to_text()).unwrap()] {
            assert_eq!((copy.tuning(), copy.theme()), (level.tuning(), level.theme()), "{replay}");
        }
    }
}
