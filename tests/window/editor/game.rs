//! The editor on a game, with real keys.

use crate::desktop::{Desktop, wait_for};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn levels_are_added_filled_from_one_clipboard_renamed_moved_deleted_and_brought_back() {
    let mut desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path("g/levels")).unwrap();
    desktop.write("g/game.toml", "format = 1\ntitle = 'Mine'\n");
    desktop.write("g/levels/1-one.txt", "P.S.G\n#####\n");
    desktop.start(&["edit", "g"]);
    let wait_until_in = |file: &str, text: &str| {
        wait_for(file, || desktop.read(file).contains(text).then_some(()));
    };

    desktop.keys("ctrl+a ctrl+c ctrl+n");
    wait_until_in("g/levels/2-level.txt", "P");
    desktop.keys("ctrl+v");
    desktop.xdotool(&["mousemove", "400", "250", "click", "1"]);
    // Leaving a level with edits asks first, and S saves them.
    desktop.keys("F2 t w o Return s");
    wait_until_in("g/levels/2-two.txt", "name: two");
    assert!(desktop.read("g/levels/2-two.txt").contains(".S.G"));

    desktop.keys("ctrl+Up");
    wait_until_in("g/game.toml", "\"levels/2-two.txt\",\n    \"levels/1-one.txt\"");
    let manifest = desktop.read("g/game.toml");
    desktop.keys("Tab ctrl+Delete");
    wait_until_in("g/.deleted/1-one.txt", "P.S.G");
    assert!(!desktop.read("g/game.toml").contains("1-one"));
    desktop.keys("ctrl+z");
    wait_until_in("g/levels/1-one.txt", "P.S.G");
    wait_until_in("g/game.toml", &manifest);
    desktop.keys("ctrl+d");
    wait_until_in("g/levels/1-one_copy.txt", "name: 1-one copy");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_broken_level_is_mended_by_saving_it_and_a_hopeless_one_is_deleted() {
    let mut desktop = Desktop::new();
    desktop.write("g/game.toml", "format = 1\ntitle = 'Mine'\n");
    desktop.write("g/levels/1.txt", "P.?.G\n#####\n");
    desktop.write("g/levels/2.tmx", "<map");
    desktop.start(&["edit", "g"]);
    desktop.keys("ctrl+s Tab ctrl+Delete");
    wait_for("the deletion", || (desktop.read("g/.deleted/2.tmx") == "<map").then_some(()));
    assert_eq!(desktop.read("g/levels/1.txt"), "P...G\n#####\n");
}
