//! A key that counts ticks takes that many, to within 1, over its whole range.

use snap8::collide::Cell;
use snap8::level::{Key, Tile};
use snap8::sim::{Buttons, EventKind, World};

use crate::room::Room;

/// Holds `buttons` until `is_done` with the world and a tick's events, and counts the ticks.
fn time(
    world: &mut World,
    buttons: Buttons,
    is_done: impl Fn(&World, &[EventKind]) -> bool,
) -> u32 {
    let is_last = |_: &u32| {
        let events: Vec<_> = world.step(buttons).iter().map(|event| event.kind).collect();
        is_done(world, &events)
    };
    (1..7000).find(is_last).expect("it never happened")
}

fn time_to(world: &mut World, buttons: Buttons, event: EventKind) -> u32 {
    time(world, buttons, |_, events| events.contains(&event))
}

/// The ticks to reach top speed on this floor, and then to stop.
fn start_and_stop(header: &str, floor: &str, way: Buttons) -> [u32; 2] {
    let mut world =
        Room::with(header, &format!("{}P {}", ".".repeat(500), floor.repeat(1000))).world;
    let top_speed = world.level().tuning().run_speed;
    [(way, top_speed), (Buttons::NONE, 0)].map(|(held, speed)| {
        time(&mut world, held, |now, _| now.player().velocity.x.abs() == speed)
    })
}

/// What the key `name` is seen to time, in a level with this `header`.
fn measured(name: &str, header: &str) -> u32 {
    let world = |rows: &str| Room::with(header, rows).world;
    let hall = || format!("P{}", ".".repeat(40));
    let is_jump = |world: &World| world.player().velocity.y < 0;
    let stepped = |world: &World, buttons| {
        let mut next = world.clone();
        next.step(buttons);
        next
    };
    match name {
        "run-ticks" => start_and_stop(header, "#", Buttons::RIGHT)[0],
        "brake-ticks" => start_and_stop(header, "#", Buttons::RIGHT)[1],
        "air-ticks" => {
            let mut world =
                Room::with(&format!("{header}\ngravity: 0"), &format!("P{}", ".".repeat(99))).world;
            let top_speed = world.level().tuning().run_speed;
            time(&mut world, Buttons::RIGHT, |now, _| now.player().velocity.x == top_speed)
        }
        "ice-ticks" => start_and_stop(header, "~", Buttons::RIGHT)[0],
        "coyote-ticks" => {
            let mut world = world(&format!("P. #. {}", ". ".repeat(60)));
            time(&mut world, Buttons::RIGHT, |now, _| !now.player().grounded);
            time(&mut world, Buttons::NONE, |now, _| !is_jump(&stepped(now, Buttons::JUMP)))
        }
        "buffer-ticks" => {
            let fall = Room::with(header, &format!("P {}#", ". ".repeat(60)));
            let fall = fall.until("", Room::is_grounded).history;
            let jumps = |&(early, at): &(usize, &World)| {
                is_jump(&(0..=early).fold(at.clone(), |world, _| stepped(&world, Buttons::JUMP)))
            };
            fall.iter().rev().enumerate().skip(1).take_while(jumps).count() as u32
        }
        "wall-jump-ticks" => {
            let mut world = world(&format!("{} {}", hall(), ". ".repeat(60)));
            time_to(&mut world, Buttons::LEFT | Buttons::JUMP, EventKind::WallJumped);
            let kick = world.player().velocity.x;
            time(&mut world, Buttons::LEFT, |now, _| now.player().velocity.x != kick)
        }
        "dash-ticks" => {
            let mut world = world(&hall());
            time(&mut world, Buttons::DASH, |now, _| now.player().velocity.y > 0) - 1
        }
        "crumble-ticks" => {
            let mut world = world("P % . #");
            time_to(&mut world, Buttons::NONE, EventKind::Cracked);
            time_to(&mut world, Buttons::NONE, EventKind::Crumbled)
        }
        "regrow-ticks" => {
            let mut world = world("P. %#");
            time_to(&mut world, Buttons::RIGHT, EventKind::Crumbled);
            time(&mut world, Buttons::NONE, |now, _| now.tile(Cell::new(0, 1)) != Tile::Air)
        }
        "turret-ticks" => {
            let mut world = world("P}. ###");
            time_to(&mut world, Buttons::NONE, EventKind::Fired);
            time_to(&mut world, Buttons::NONE, EventKind::Fired)
        }
        "beam-ticks" => {
            let mut world = world("P...../ #######");
            let start = world.entities()[0].shape();
            time(&mut world, Buttons::NONE, |now, _| now.entities()[0].shape() == start)
        }
        "switch-ticks" => {
            let mut world = world("PT.. ####");
            time_to(&mut world, Buttons::RIGHT, EventKind::Switched);
            if world.level().tuning().switch_ticks == 0 {
                // This switch is not timed, and must never flip back.
                let mut events = (0..6100).flat_map(|_| world.step(Buttons::NONE).to_vec());
                assert!(events.all(|event| event.kind != EventKind::SwitchExpired));
                return 0;
            }
            time_to(&mut world, Buttons::NONE, EventKind::SwitchExpired)
        }
        "ladder-ticks" => {
            let mut world = world(&format!("P {}", "H ".repeat(60)));
            (0..60).for_each(|_| drop(world.step(Buttons::DOWN)));
            time_to(&mut world, Buttons::JUMP, EventKind::Jumped);
            time(&mut world, Buttons::UP, |now, _| now.player().climbing)
        }
        _ => panic!("say how to measure `{name}`"),
    }
}

#[test]
fn every_key_that_counts_ticks_takes_that_many() {
    for key in Key::tuning().filter(|key| key.is_ticks()) {
        let (name, range) = (key.name(), key.range().unwrap());
        let ability = if name == "wall-jump-ticks" { "wall-jump" } else { "dash" };
        let values = [0, 1, 2, 3, 7, 10, 19, 61, 97, 333, 1000].into_iter().chain([*range.end()]);
        for ticks in values.chain([*range.start()]).filter(|ticks| range.contains(ticks)) {
            let taken = measured(name, &format!("abilities: {ability}\n{name}: {ticks}"));
            assert!(taken.abs_diff(ticks as u32) <= 1, "{name}: {ticks} took {taken}");
        }
    }
}

#[test]
fn starting_and_stopping_take_their_time_at_any_speed() {
    for (speed, way) in [
        (0.004, Buttons::LEFT),
        (0.3, Buttons::RIGHT),
        (1.25, Buttons::LEFT),
        (6.0, Buttons::RIGHT),
    ] {
        for ticks in (1..24).chain([59, 60, 128, 321, 599, 600]) {
            let header = format!("run-speed: {speed}\nrun-ticks: {ticks}\nice-ticks: {ticks}");
            let [[start, stop], [slip, slide]] =
                ["#", "~"].map(|on| start_and_stop(&header, on, way));
            let taken = [start, slip, slide];
            assert!(taken.iter().all(|taken| taken.abs_diff(ticks) <= 1), "{header}: {taken:?}");
            assert!((2 * stop).abs_diff(ticks) <= 2, "{header}: stopped in {stop}");
        }
    }
}
