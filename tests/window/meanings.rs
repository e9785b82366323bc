//! The screen of a map's meanings, with a real mouse.

use crate::desktop::{Desktop, SIZE, wait_for};

/// Sprite 1 is dark green and has no flag, so nothing is solid.
fn cart() -> String {
    let (sprites, sky) = ("0000000033333333\n".repeat(8), "00\n".repeat(8));
    format!("pico-8 cartridge\n__gfx__\n{sprites}__map__\n{sky}{}\n", "01".repeat(12))
}

#[test]
#[ignore = "needs Xvfb"]
fn a_refused_cart_gets_its_ground_and_a_goal_by_pointing() {
    const DARK_GREEN: u32 = 0x00_87_51;
    /// The second button of the palette.
    const SOLID: (usize, usize) = (719, 460);
    let mut desktop = Desktop::new();
    desktop.write("cave.p8", &cart());
    desktop.write("cave.p8.toml", "# mine\nregion = '0,0,16,16'\n");
    desktop.start(&["play", "cave.p8"]);
    let click = |(x, y): (usize, usize)| {
        desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    };
    let wait_for_side_file = |end: &str| {
        wait_for(end, || desktop.read("cave.p8.toml").ends_with(end).then_some(()));
    };
    let is_ground = |&(at, rgb): &(usize, u32)| rgb == DARK_GREEN && at % SIZE.0 < SIZE.0 / 2;
    let (at, _) = wait_for("the map", || desktop.screen().into_iter().enumerate().rfind(is_ground));
    let ground = (at % SIZE.0 - 4, at / SIZE.0 - 4);

    click(ground);
    click(SOLID);
    wait_for_side_file("[tile]\nsolid = \"tiles:1\"\n");
    desktop.keys("g");
    click(ground);
    wait_for_side_file(",7\"\n");
    let solved = desktop.command(&["solve", "cave.p8"]).output().unwrap();
    assert!(solved.status.success(), "{solved:?}");

    desktop.keys("ctrl+z ctrl+z");
    wait_for_side_file("# mine\nregion = '0,0,16,16'\n");
    assert_eq!(desktop.read("cave.p8"), cart());
}
