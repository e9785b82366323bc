//! Traps in random rooms, against the whole graph of states, made by plain brute force.
//! Here a trap is any state that cannot win and has an endless future. Nothing asks whether the
//! player stands.

use std::collections::HashMap;

use fastrand::Rng;
use snap8::level::Level;
use snap8::sim::{Buttons, Entity, Player, Status, World};

use crate::oracle::next_channels;
use crate::traps::{after, ends_stuck, searched};

/// A room with more states than this is passed over.
const MOST_STATES: usize = 12_000;

/// So few speeds that every state can be listed. A jump clears two tiles, and not three.
const TUNING: &str = "run-speed: 2\nrun-ticks: 1\ngravity: 2\njump-speed: 8\njump-cut: 8\n\
    hang-speed: 0\nbuffer-ticks: 0\ncoyote-ticks: 0\ncorner-nudge: 0\npush-speed: 2\n\
    conveyor-speed: 2\nplatform-speed: 2\nclimb-speed: 2\nladder-ticks: 0\nswim-speed: 2\n\
    sink-speed: 2\nwater-drag: 4\nwall-slide-speed: 2\nwall-jump-speed: 2\nwall-jump-ticks: 0\n";

/// Columns of random heights, some of them pits, under a roof, with a few tiles on them.
fn room(rng: &mut Rng) -> String {
    room_with(["C.", "KDD", "^.", "=C"][rng.usize(..4)], rng)
}

fn room_with_two_crates(rng: &mut Rng) -> String {
    room_with("CC", rng)
}

fn room_with_mechanisms(rng: &mut Rng) -> String {
    room_with(["TR", "TU", "TRU", "C_R", "AA", "AAR", "J", "JX"][rng.usize(..8)], rng)
}

fn room_with(glyphs: &str, rng: &mut Rng) -> String {
    const HEIGHT: usize = 8;
    let mut things = vec!['P', 'G', 'o'];
    things.extend(glyphs.chars());
    things.resize(7, '.');
    rng.shuffle(&mut things);
    let column = |&thing: &char| {
        let is_pit = ".o".contains(thing) && rng.bool();
        let floor = if is_pit { rng.usize(6..HEIGHT) } else { rng.usize(3..5) };
        let glyph = move |y: usize| match y {
            _ if y == 0 || y >= floor => '#',
            _ if y + 1 == floor || "DRU".contains(thing) => thing,
            _ => '.',
        };
        (0..HEIGHT).map(glyph).collect()
    };
    let columns: Vec<Vec<char>> = things.iter().map(column).collect();
    let row = |y| columns.iter().map(|column| column[y]).chain(['\n']).collect::<String>();
    format!("{TUNING}{}", (0..HEIGHT).map(row).collect::<String>())
}

/// A level floor with one shaft in it, so that no other trap can hide a miss. The shaft has a
/// random lid, depth, lining and bottom.
fn shaft(rng: &mut Rng) -> String {
    let mut pick = |glyphs: &str| glyphs.chars().nth(rng.usize(..glyphs.len())).unwrap();
    let (lid, lining, bottom) = (pick("...%"), pick("..H,"), pick("SS^^#]"));
    let (air, lined) = (rng.usize(..5), rng.usize(1..3));
    let column = [vec![lid], vec!['.'; air], vec![lining; lined], vec![bottom, '#']].concat();
    let rows: String = column.iter().map(|glyph| format!("##{glyph}##\n")).collect();
    let abilities = if rng.u8(..4) == 0 { "abilities: wall-jump\n" } else { "" };
    let (spring, crumble) = (rng.u8(3..7) * 2, [2, 30][rng.usize(..2)]);
    let keys = format!("spring-speed: {spring}\ncrumble-ticks: {crumble}\nregrow-ticks: 16\n");
    format!("{TUNING}{abilities}{keys}#####\n.....\nPo..G\n{rows}")
}

type Key = (Player, Vec<Entity>, Vec<(char, Option<u32>)>, (u32, Vec<bool>), Status);

fn key(world: &World) -> Key {
    let changing = world.level().cells().filter(|(_, tile)| "oKD%RUJX".contains(tile.glyph()));
    let tiles = changing.map(|(cell, _)| (world.tile(cell).glyph(), world.timer(cell)));
    let unseen = (world.keys(), next_channels(world));
    (*world.player(), world.entities().to_vec(), tiles.collect(), unseen, world.status())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    CanWin,
    MustDie,
    Trapped,
}

/// Every world that can be reached alive, and its fate.
fn all_states(start: &World) -> Option<HashMap<Key, (World, Fate)>> {
    let arrows = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let mut others =
        vec![Buttons::NONE, Buttons::JUMP, Buttons::DOWN, Buttons::JUMP | Buttons::DOWN];
    if start.level().cells().any(|(_, tile)| "H,".contains(tile.glyph())) {
        others.extend(others.clone().into_iter().map(|other| other | Buttons::UP));
    }
    let mut ids = HashMap::from([(key(start), 0)]);
    let (mut worlds, mut parents) = (vec![start.clone()], vec![vec![]]);
    let (mut from, mut winners) = (0, vec![]);
    while from < worlds.len() {
        for buttons in
            arrows.iter().flat_map(|&arrow| others.iter().map(move |&other| arrow | other))
        {
            let mut world = worlds[from].clone();
            if world.status() == Status::Won {
                winners.push(from);
                break;
            }
            world.step(buttons);
            if world.status() != Status::Dead {
                let id = *ids.entry(key(&world)).or_insert(worlds.len());
                if id == worlds.len() {
                    worlds.push(world);
                    parents.push(vec![]);
                }
                parents[id].push(from);
            }
        }
        from += 1;
        if worlds.len() > MOST_STATES {
            return None;
        }
    }
    // A state must die once every move from it is known to.
    let (mut fates, mut moves) = (vec![Fate::Trapped; worlds.len()], vec![0; worlds.len()]);
    parents.iter().flatten().for_each(|&id| moves[id] += 1);
    let mut doomed: Vec<usize> = (0..worlds.len()).filter(|&id| moves[id] == 0).collect();
    while let Some(id) = doomed.pop() {
        fates[id] = Fate::MustDie;
        for &parent in &parents[id] {
            moves[parent] -= 1;
            doomed.extend((moves[parent] == 0).then_some(parent));
        }
    }
    while let Some(id) = winners.pop() {
        if std::mem::replace(&mut fates[id], Fate::CanWin) != Fate::CanWin {
            winners.extend(&parents[id]);
        }
    }
    Some(ids.into_iter().map(|(key, id)| (key, (worlds[id].clone(), fates[id]))).collect())
}

/// Counts of rooms, and of the traps that were proved and that the stuck detector noticed too.
#[derive(Debug, Default)]
struct Tally {
    clear: u32,
    trapped: u32,
    /// Of the trapped, those in which no trapped player ever stands.
    never_standing: u32,
    proved: u32,
}

fn compare(make_room: fn(&mut Rng) -> String, rooms: u64) -> Tally {
    let (mut tally, mut missed) = (Tally::default(), String::new());
    for seed in 0..rooms {
        let mut rng = Rng::with_seed(seed);
        let text = make_room(&mut rng);
        let start = World::new(Level::parse(&text).unwrap());
        let Some(states) = all_states(&start) else { continue };
        let fate = |world: &World| states[&key(world)].1;
        if fate(&start) != Fate::CanWin {
            continue;
        }
        let with = |fate| states.values().filter(move |it| it.1 == fate).map(|it| &it.0);
        let finder = searched(&start);
        for trap in finder.traps() {
            let end = after(&start, &trap.input);
            assert_eq!(fate(&end), Fate::Trapped, "seed {seed}: {trap}\n{text}");
            tally.proved += u32::from(trap.is_proved && ends_stuck(&start, &trap.input));
        }
        let takes_coin = with(Fate::CanWin).any(|world| world.coins() > 0);
        assert_eq!(finder.lost_coins().is_empty(), takes_coin, "seed {seed}\n{text}");
        if with(Fate::Trapped).next().is_none() {
            tally.clear += 1;
        } else if finder.traps().is_empty() {
            missed += &format!("seed {seed}\n{}", &text[TUNING.len()..]);
        } else {
            tally.trapped += 1;
            tally.never_standing += u32::from(with(Fate::Trapped).all(|it| !it.player().grounded));
        }
        // The stuck detector runs the over-approximation alone, so no route can hide a false proof.
        for _ in 0..6 {
            let keys = ["L", "R", "LJ", "RJ", ""];
            let run = |_| format!("{} {},", rng.u8(2..16), keys[rng.usize(..keys.len())]);
            let script = ((0..8).map(run).collect::<String>() + "30").parse().unwrap();
            let end = after(&start, &script);
            if end.deaths() == 0 && end.status() == Status::Playing && ends_stuck(&start, &script) {
                let later = after(&end, &"180".parse().unwrap());
                assert_ne!(fate(&later), Fate::CanWin, "seed {seed}: {script}\n{text}");
            }
        }
    }
    assert!(missed.is_empty(), "missed, besides {tally:?}:\n{missed}");
    tally
}

#[test]
fn traps_lost_coins_and_the_stuck_detector_agree_with_brute_force() {
    let tally = compare(room, 4);
    assert!(tally.trapped > 0 && tally.proved > 0, "{tally:?}");
}

#[test]
#[ignore = "slow"]
fn traps_lost_coins_and_the_stuck_detector_in_many_rooms_agree_with_brute_force() {
    let tally = compare(room, 36);
    assert!(tally.clear >= 3 && tally.trapped >= 10 && tally.proved >= 10, "{tally:?}");
}

#[test]
#[ignore = "slow"]
fn traps_among_two_crates_agree_with_brute_force() {
    let tally = compare(room_with_two_crates, 60);
    assert!(tally.clear >= 10 && tally.trapped >= 10 && tally.proved >= 7, "{tally:?}");
}

#[test]
#[ignore = "slow"]
fn traps_among_mechanisms_agree_with_brute_force() {
    let tally = compare(room_with_mechanisms, 48);
    assert!(tally.clear >= 3 && tally.trapped >= 8 && tally.proved >= 8, "{tally:?}");
}

#[test]
#[ignore = "slow"]
fn traps_in_many_shafts_agree_with_brute_force_whether_or_not_the_player_stands() {
    let tally = compare(shaft, 200);
    assert!(tally.clear >= 5 && tally.never_standing >= 15 && tally.proved >= 5, "{tally:?}");
}
