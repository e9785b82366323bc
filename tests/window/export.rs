//! From `snap8 new` to a program that a friend plays.

use std::fs::{self, File};

use crate::desktop::{Desktop, wait_for};

/// No built-in art has this colour.
const VIOLET: u32 = 0x8A2BE2;

fn snap8(desktop: &Desktop, args: &[&str]) {
    let output = desktop.command(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Paints over the first row of frames, which is the player's.
fn paint_the_player(desktop: &Desktop) {
    let path = desktop.path("kite/sprites.png");
    let mut decoder = png::Decoder::new(File::open(&path).unwrap());
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let sheet = reader.next_frame(&mut pixels).unwrap();
    let row = pixels[..8 * sheet.line_size].as_chunks_mut().0.iter_mut();
    row.filter(|pixel| pixel[3] > 0).for_each(|pixel| *pixel = (VIOLET << 8 | 0xFF).to_be_bytes());
    let mut encoder = png::Encoder::new(File::create(&path).unwrap(), sheet.width, sheet.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_game_with_its_own_title_and_sprite_is_won_in_its_exported_program() {
    let mut desktop = Desktop::new();
    snap8(&desktop, &["new", "kite"]);
    let manifest = desktop.read("kite/game.toml").replace("\"Kite\"", "\"Violet's Kite\"");
    desktop.write("kite/game.toml", &manifest);
    // One key wins it, so a slow machine can too.
    desktop.write("kite/levels/0-my-own.txt", "P.......G\n#########\n");
    paint_the_player(&desktop);
    snap8(&desktop, &["export", "kite", "-o", "out/"]);

    // The friend is sent the program alone.
    fs::rename(desktop.path("out/kite"), desktop.path("present")).unwrap();
    fs::remove_dir_all(desktop.path("kite")).unwrap();
    desktop.launch(desktop.run(desktop.path("present"), &[]), "^Violet's Kite$");
    wait_for("the new sprite", || desktop.screen().contains(&VIOLET).then_some(()));
    // Right chooses, turns the story's pages and runs.
    wait_for("the saved win", || {
        desktop.keys("Right");
        let mut saves = fs::read_dir(desktop.path(".local/share/snap8/games")).ok()?.flatten();
        saves.find(|save| fs::read_to_string(save.path()).is_ok_and(|it| it.contains("0-my-own")))
    });
    assert!(!desktop.path(".local/share/snap8/progress.json").exists());
}
