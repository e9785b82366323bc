//! Moving solids.

use snap8::collide::{Aabb, Shove, TILE, px};
use snap8::controller::{Buttons, Controller, Feel};
use snap8::level::Level;
use snap8::sim::{Script, World};
use snap8::{IVec2, ivec2};

use crate::map::Map;

const FEEL: Feel = Feel::DEFAULT;

/// A tick in which every solid moves by `motion`. Returns the most that one did to the hero.
fn tick(hero: &mut Controller, map: &mut Map, motion: IVec2, buttons: Buttons) -> Shove {
    let mut most = Shove::Missed;
    for index in 0..map.solids.len() {
        most = most.max(hero.ride(map, map.solids[index], motion, &FEEL));
        map.solids[index] = map.solids[index].moved(motion);
    }
    hero.step(map, buttons, &FEEL);
    most
}

fn on_platform() -> (Controller, Map) {
    let mut map = Map::new(&vec![".".repeat(40); 40].join(" "));
    map.solids.push(Aabb::new(ivec2(20, 20) * TILE, ivec2(TILE, TILE)));
    (Controller::new(Aabb::new(ivec2(px(161), px(153)), ivec2(px(6), px(7)))), map)
}

#[test]
fn a_rider_stays_on_its_spot_and_a_jump_comes_back_to_it() {
    for motion in [ivec2(px(1), 0), ivec2(-px(1), px(1)), ivec2(0, -px(1)), ivec2(100, -77)] {
        let (mut hero, mut map) = on_platform();
        let spot = hero.body.pos - map.solids[0].pos;
        for now in 0..70 {
            let ((), count) = crate::properties::allocations(|| {
                tick(&mut hero, &mut map, motion, Buttons::JUMP.when(now >= 10));
            });
            assert_eq!(count, 0);
            assert!(now > 10 || hero.grounded == (now < 10), "{motion} {now}");
        }
        assert_eq!(hero.body.pos - map.solids[0].pos, spot, "{motion}");
    }
}

#[test]
fn two_solids_underfoot_carry_once() {
    let (mut hero, mut map) = on_platform();
    map.solids.insert(0, map.solids[0].moved(ivec2(TILE, 0)));
    hero.body.pos.x += px(4);
    let from = hero.body.pos.x;
    (0..10).for_each(|_| _ = tick(&mut hero, &mut map, ivec2(px(1), 0), Buttons::NONE));
    assert_eq!(hero.body.pos.x - from, px(10));
}

#[test]
fn a_lift_crushes_its_rider_against_the_ceiling() {
    let (mut hero, mut map) = on_platform();
    let mut shoves = (0..160).map(|_| tick(&mut hero, &mut map, ivec2(0, -px(1)), Buttons::NONE));
    assert_eq!(shoves.position(|shove| shove == Shove::Crushed), Some(153));
}

#[test]
fn a_ride_goes_as_it_does_in_the_game() {
    for glyph in ['-', '|'] {
        let sky = "......... ".repeat(16);
        let rows = format!("{sky}....P.... ...{glyph}{glyph}{glyph}... ......... .........");
        let (mut map, walled) = (Map::new(&rows), rows.replace(' ', "\n") + "\n#########");
        let mut world = World::new(Level::parse(&walled).unwrap());
        let mut hero = Controller::new(world.player().body);
        let script: Script = "10, 3 J, 30, 3 R, 2 J, 30, 4 L, 2 LJ, 20".parse().unwrap();
        for buttons in script.buttons() {
            let from = world.entities()[0].body;
            world.step(buttons);
            map.solids = vec![from];
            tick(&mut hero, &mut map, world.entities()[0].body.pos - from.pos, buttons);
            assert_eq!(hero.body, world.player().body, "{glyph} at tick {}", world.tick());
        }
    }
}
