//! Determinism: replays and rewinding.

use fastrand::Rng;
use snap8::collide::Probe;
use snap8::level::{Key, Level};
use snap8::replay::Replay;
use snap8::sim::{Buttons, Method, Script, World};
use snap8::timeline::Timeline;

use crate::properties::{all_tiles, random_script, random_world};

/// Recorded once, with every kind of tile and entity. It must verify in every later version.
const FORMAT_1: &str = include_str!("format-1.replay");

fn read(text: &str) -> Result<Replay, String> {
    Replay::from_bytes(text.as_bytes()).map_err(|error| error.in_file("r"))
}

#[test]
fn a_format_1_replay_still_reaches_its_pinned_checksum() {
    assert_eq!(read(FORMAT_1).unwrap().verify().unwrap().checksum(), 0xd285715f);
    assert_eq!(read(&FORMAT_1.replace('\n', "\r\n")), read(FORMAT_1));
}

#[test]
fn any_run_is_written_read_back_and_verified() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let start =
            random_world(&mut random, &all_tiles()).with_method(Method::ALL[seed as usize % 3]);
        let script = random_script(&mut random, seed as u32 * 7);
        let mut end = start.clone();
        script.buttons().for_each(|buttons| drop(end.step(buttons)));
        let replay = read(&Replay::record(&start, script.buttons()).to_string()).unwrap();
        assert_eq!((replay.input(), replay.verify().unwrap().checksum()), (script, end.checksum()));
    }
}

#[test]
fn a_replay_spells_out_every_tuning_value_as_the_manual_gives_it() {
    let text = Replay::record(&World::new(Level::parse("P").unwrap()), []).to_string();
    let settings: Vec<_> = text
        .lines()
        .skip_while(|&line| line != "[level]")
        .filter_map(|line| line.split_once(": "))
        .collect();
    let count = 1 + Key::tuning().count();
    assert_eq!(settings.len(), count + 1, "the format, the tuning and the ending");
    for (key, default) in &settings[..count] {
        assert!(
            include_str!("../../docs/reference/levels.md")
                .contains(&format!("| `{key}` | {default} |")),
            "{key}"
        );
    }
}

#[test]
fn verifying_names_the_first_checksum_that_differs() {
    let start = World::new(Level::parse("P......\n#######").unwrap());
    let script: Script = "130, 10 J, 100 R".parse().unwrap();
    let changed = Replay::record(&start, script.buttons())
        .to_string()
        .replace("gravity: 0.25", "gravity: 0.01");
    let mismatch = read(&changed).unwrap().verify().unwrap_err();
    assert_eq!(mismatch.tick, 180);
    assert!(mismatch.to_string().contains("checksum at tick 180"));
}

#[test]
fn a_replay_cut_short_anywhere_is_refused() {
    for length in 0..FORMAT_1.trim_end().len() {
        assert!(read(&FORMAT_1[..length]).unwrap_err().starts_with("r:"), "{length}");
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let fault = |from, to| read(&FORMAT_1.replacen(from, to, 1)).unwrap_err();
    assert!(fault("replay 1", "replay 2").contains("newer snap8"));
    assert!(fault("exact", "fuzzy").starts_with("r:2:9:"));
    assert!(fault("start: ", "start: 9999").contains("does not fit"));
    assert!(fault("= 60", "= 61").contains("60 ticks long"));
    assert!(fault("[input]\n", "[input]\n99999999999 R, ").contains("limit"));
    assert!(read("P\n#").unwrap_err().contains("not a replay"));
}

#[test]
fn no_damage_makes_a_replay_panic() {
    let mut random = Rng::with_seed(3);
    let mut caught = 0;
    for _ in 0..1500 {
        let mut bytes = Vec::from(FORMAT_1);
        let at = random.usize(..bytes.len());
        bytes[at] = *random.choice(b"09-. \nR=\xFF#").unwrap();
        caught +=
            usize::from(!Replay::from_bytes(&bytes).is_ok_and(|replay| replay.verify().is_ok()));
    }
    assert!(caught > 1000, "{caught}");
}

/// The first tick at which going back and playing forward again gives another world.
fn first_divergence(seed: u64, tamper: impl Fn(u32, Buttons) -> Buttons) -> Option<u32> {
    let mut random = Rng::with_seed(seed);
    let mut timeline = Timeline::new(random_world(&mut random, &all_tiles()));
    random_script(&mut random, 200).buttons().zip(1..).find_map(|(buttons, tick): (_, u32)| {
        let (mut probes, mut again) = (Vec::<Probe>::new(), Vec::new());
        timeline.step(buttons, &mut probes);
        let (expected, held) = (timeline.world().clone(), timeline.buttons().to_vec());
        timeline.seek(tick.saturating_sub(8), &mut ());
        for past in timeline.position()..tick {
            timeline.step(tamper(past, held[past as usize]), &mut ());
        }
        let resimulated = timeline.world().clone();
        timeline.seek(tick, &mut again);
        (resimulated != expected || *timeline.world() != expected || again != probes)
            .then_some(tick)
    })
}

#[test]
fn rewinding_and_simulating_again_agrees_on_every_tick() {
    assert!((0..20).all(|seed| first_divergence(seed, |_, buttons| buttons).is_none()));
}

#[test]
fn that_check_notices_one_changed_tick() {
    let tamper = |tick, buttons: Buttons| match tick {
        0 if buttons.has(Buttons::JUMP) => buttons.without(Buttons::JUMP),
        0 => buttons | Buttons::JUMP,
        _ => buttons,
    };
    assert_eq!(first_divergence(0, tamper), Some(1));
}

#[test]
fn half_an_hour_can_be_rewound_and_played_on_from() {
    let mut random = Rng::with_seed(5);
    let mut timeline = Timeline::new(random_world(&mut random, &all_tiles()));
    let mut marks = Vec::new();
    for buttons in random_script(&mut random, 30 * 3600).buttons() {
        timeline.step(buttons, &mut ());
        if timeline.position() % 9973 == 7 {
            marks.push(timeline.world().clone());
        }
    }
    for mut mark in marks.into_iter().rev() {
        timeline.seek(mark.tick(), &mut ());
        assert_eq!(timeline.world(), &mark);
        for _ in 0..300 {
            timeline.step(Buttons::LEFT, &mut ());
            mark.step(Buttons::LEFT);
        }
        timeline.seek(mark.tick(), &mut ());
        assert_eq!(timeline.world(), &mark);
    }
    assert_eq!(timeline.replay().verify().unwrap().checksum(), timeline.world().checksum());
}
