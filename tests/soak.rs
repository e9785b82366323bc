//! An hour of seeded random input on every level. `cargo test` plays a minute of it.

use fastrand::Rng;
use snap8::collide::{Block, Cell};
use snap8::level::{Level, Ticks};
use snap8::sim::{Buttons, EntityKind, Status, TICK_RATE, World};

const MINUTE: Ticks = 60 * TICK_RATE;
/// All that a world may hold beyond what it started with: bullets, coins taken, a checkpoint.
const MOST_GROWTH: u64 = 16 << 10;

/// A room crowded with all that opens, closes, breaks and chases.
const MECHANISMS: &str = "1: switch, ticks 40
2: pickup, dash
.A..U..Y..T..R..
.RR.-.XXX.UU.UU.
....T.....C...J.
.X.RU.==.RRR.XX.
.PT_UC_F1RW_U2A.
####RR####UU####";

/// Plays on through deaths and wins. Every few seconds it goes on from a random free cell, so
/// that the far end of a level is played too.
fn play(start: &World, ticks: Ticks, random: &mut Rng) {
    let level = start.level();
    let (mut world, mut held) = (start.clone(), Buttons::NONE);
    for _ in 0..ticks {
        if random.u8(..10) == 0 {
            let pressed = Buttons::LETTERS.iter().filter(|_| random.u8(..3) == 0);
            held = pressed.fold(Buttons::NONE, |all, row| all | row.1);
        }
        if world.status() == Status::Won || random.u32(..20 * TICK_RATE) == 0 {
            let cell = Cell::new(random.i32(0..level.width()), random.i32(0..level.height()));
            world = start.restarted_at(level.hitbox_at(cell).pos).unwrap_or_else(|| start.clone());
        }
        world.step(held);
        let body = world.player().body;
        let in_tile = Cell::under(body).any(|cell| world.tile(cell).block() == Block::Solid);
        let in_entity = world.entities().iter().any(|entity| {
            matches!(entity.kind, EntityKind::Platform | EntityKind::Crate)
                && entity.body.overlaps(body)
        });
        assert!(
            !in_tile && (!in_entity || world.status() == Status::Dead),
            "{:?}: {body:?}",
            level.name()
        );
    }
}

fn soak(ticks: Ticks) {
    let mut paths: Vec<_> =
        std::fs::read_dir("levels").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    assert!(!paths.is_empty());
    let files = paths.iter().map(|path| (path.display().to_string(), std::fs::read(path).unwrap()));
    for ((name, text), seed) in files.chain([("mechanisms".into(), MECHANISMS.into())]).zip(0..) {
        let start = World::new(Level::from_bytes(&text).unwrap());
        let memory = allocation_counter::measure(|| play(&start, ticks, &mut Rng::with_seed(seed)));
        println!("{name}: at most {} bytes", memory.bytes_max);
        assert!(memory.bytes_max < MOST_GROWTH && memory.bytes_current == 0, "{name}: {memory:?}");
    }
}

#[test]
fn a_minute_on_each_level_keeps_the_player_out_of_solids_and_memory_flat() {
    soak(MINUTE);
}

#[test]
#[ignore = "slow without --release"]
fn an_hour_on_each_level_keeps_the_player_out_of_solids_and_memory_flat() {
    soak(60 * MINUTE);
}
