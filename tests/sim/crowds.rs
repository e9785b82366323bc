//! The limits on bullets and crates, in levels that have thousands.

use snap8::level::Level;
use snap8::sim::{Buttons, Edition, Entity, EntityKind, World};

/// Every entity of a kind after some ticks, with the latest rules and with the first.
fn after(text: &str, ticks: u32, kind: EntityKind) -> [Vec<Entity>; 2] {
    [Edition::LATEST, Edition::FIRST].map(|edition| {
        let mut world = World::new(Level::parse(text).unwrap()).with_edition(edition);
        (0..ticks).for_each(|_| drop(world.step(Buttons::NONE)));
        world.entities().iter().copied().filter(|one| one.kind == kind).collect()
    })
}

#[test]
fn only_the_furthest_bullets_are_lost_and_none_from_an_old_run() {
    let text = format!("turret-ticks: 10\nP\n{:#<40}\n{}", "", "}\n".repeat(1000));
    let [limited, all] = after(&text, 31, EntityKind::Bullet);
    assert_eq!((limited.len(), all.len()), (2000, 3000));
    let top = |bullets: &[Entity]| {
        let is_near = |one: &Entity| one.body.pos.y < 600 * snap8::collide::TILE;
        bullets.iter().copied().filter(is_near).collect::<Vec<_>>()
    };
    assert_eq!(top(&limited), top(&all));
}

#[test]
fn only_the_furthest_crates_hang_still_and_none_in_an_old_run() {
    let text = format!("P.{}\n#\n.\n.", "C".repeat(1010));
    let [limited, all] = after(&text, 5, EntityKind::Crate);
    assert_eq!(limited[..1000], all[..1000]);
    assert!(limited[1000..].iter().all(|one| one.body.pos.y == 0));
    assert!(all.iter().all(|one| one.body.pos.y > 0));
}
