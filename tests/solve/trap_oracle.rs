//! Traps in random rooms, against the whole graph of states, made by plain brute force.

use std::collections::HashMap;

use fastrand::Rng;
use snap8::level::Level;
use snap8::sim::{Buttons, Entity, Player, Status, World};

use crate::traps::{after, ends_stuck, is_at_rest, searched};

const ROOMS: u64 = 36;
/// A room with more states than this is passed over.
const MOST_STATES: usize = 12_000;

/// So few speeds that every state can be listed. A jump clears two tiles, and not three.
const TUNING: &str = "run-speed: 2\nrun-ticks: 1\ngravity: 2\njump-speed: 8\njump-cut: 8\n\
    hang-speed: 0\nbuffer-ticks: 0\ncoyote-ticks: 0\ncorner-nudge: 0\npush-speed: 2\n";

/// Columns of random heights, some of them pits, under a roof, with a few things on them.
fn room(rng: &mut Rng) -> String {
    const HEIGHT: usize = 8;
    let mut things = vec!['P', 'G', 'o'];
    things.extend([&['C', '.'][..], &['K', 'D', 'D'], &['^', '.'], &['=', 'C']][rng.usize(..4)]);
    things.resize(7, '.');
    rng.shuffle(&mut things);
    let column = |&thing: &char| {
        let is_pit = ".o".contains(thing) && rng.bool();
        let floor = if is_pit { rng.usize(6..HEIGHT) } else { rng.usize(3..5) };
        let glyph = move |y: usize| match y {
            _ if y == 0 || y >= floor => '#',
            _ if y + 1 == floor || thing == 'D' => thing,
            _ => '.',
        };
        (0..HEIGHT).map(glyph).collect()
    };
    let columns: Vec<Vec<char>> = things.iter().map(column).collect();
    let row = |y| columns.iter().map(|column| column[y]).chain(['\n']).collect::<String>();
    format!("{TUNING}{}", (0..HEIGHT).map(row).collect::<String>())
}

type Key = (Player, Vec<Entity>, Vec<char>, u32, Status);

fn key(world: &World) -> Key {
    let changing = world.level().cells().filter(|(_, tile)| "oKD".contains(tile.glyph()));
    let tiles = changing.map(|(cell, _)| world.tile(cell).glyph()).collect();
    (*world.player(), world.entities().to_vec(), tiles, world.keys(), world.status())
}

/// Every world that can be reached alive, and whether it can win.
fn all_states(start: &World) -> Option<HashMap<Key, (World, bool)>> {
    let arrows = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
    let others = [Buttons::NONE, Buttons::JUMP, Buttons::DOWN, Buttons::JUMP | Buttons::DOWN];
    let mut ids = HashMap::from([(key(start), 0)]);
    let (mut worlds, mut parents) = (vec![start.clone()], vec![vec![]]);
    let (mut from, mut winners) = (0, vec![]);
    while from < worlds.len() {
        for buttons in arrows.iter().flat_map(|&arrow| others.map(|other| arrow | other)) {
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
    let mut can_win = vec![false; worlds.len()];
    while let Some(id) = winners.pop() {
        if !std::mem::replace(&mut can_win[id], true) {
            winners.extend(&parents[id]);
        }
    }
    Some(ids.into_iter().map(|(key, id)| (key, (worlds[id].clone(), can_win[id]))).collect())
}

#[test]
fn traps_lost_coins_and_the_lookout_agree_with_brute_force() {
    // Rooms without a trap, with one, and with one that was missed; traps that were proved.
    let (mut clear, mut trapped, mut missed, mut proved) = (0, 0, vec![], 0);
    for seed in 0..ROOMS {
        let mut rng = Rng::with_seed(seed);
        let text = room(&mut rng);
        let start = World::new(Level::parse(&text).unwrap());
        let Some(states) = all_states(&start) else { continue };
        let can_win = |world: &World| states[&key(world)].1;
        if !can_win(&start) {
            continue;
        }
        let finder = searched(&start);
        for trap in finder.traps() {
            let end = after(&start, &trap.input);
            assert!(is_at_rest(&end) && !can_win(&end), "seed {seed}: {trap}\n{text}");
            proved += u32::from(trap.is_proved && ends_stuck(&start, &trap.input));
        }
        let takes_coin = states.values().any(|(world, wins)| *wins && world.coins() > 0);
        assert_eq!(finder.lost_coins().is_empty(), takes_coin, "seed {seed}\n{text}");
        if !states.values().any(|(world, wins)| !wins && is_at_rest(world)) {
            clear += 1;
        } else if finder.traps().is_empty() {
            missed.push(seed);
        } else {
            trapped += 1;
        }
        // The lookout runs the bound alone, so no route can hide a false proof.
        for _ in 0..6 {
            let keys = ["L", "R", "LJ", "RJ", ""];
            let run = |_| format!("{} {},", rng.u8(2..16), keys[rng.usize(..keys.len())]);
            let script = ((0..8).map(run).collect::<String>() + "30").parse().unwrap();
            let end = after(&start, &script);
            if end.deaths() == 0 && end.status() == Status::Playing && can_win(&end) {
                assert!(!ends_stuck(&start, &script), "seed {seed}: {script}\n{text}");
            }
        }
    }
    assert!(missed.is_empty(), "missed {missed:?}, besides {trapped}");
    assert!(clear >= 3 && trapped >= 10 && proved >= 10, "{clear} {trapped} {proved}");
}
