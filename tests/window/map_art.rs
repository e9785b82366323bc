//! A map in its own art: the key that switches it, the overlay, captures and reloaded images.

use std::fs::{self, File};

use crate::desktop::{Desktop, wait_for};

/// Colours that the game's own art does not have.
const TEAL: u32 = 0x12_8A_8B;
const RUST: u32 = 0x9B_3C_11;

const MAP: &str = "<map width='4' height='2' tilewidth='16' tileheight='16'>
    <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tile.png'/></tileset>
    <layer name='ground'><data encoding='csv'>0,0,0,0,1,1,1,1</data></layer></map>";

/// A tile with stripes of `color` that are half as wide as one of the game's pixels.
fn paint_tile(desktop: &Desktop, color: u32) {
    let mut encoder = png::Encoder::new(File::create(desktop.path("tile.png")).unwrap(), 16, 16);
    encoder.set_color(png::ColorType::Rgb);
    let pair = [&color.to_be_bytes()[1..], &[1, 1, 1]].concat();
    encoder.write_header().unwrap().write_image_data(&pair.repeat(128)).unwrap();
}

fn playing() -> Desktop {
    let mut desktop = Desktop::new();
    desktop.write("map.tmx", MAP);
    paint_tile(&desktop, TEAL);
    desktop.start(&["play", "map.tmx"]);
    wait_until_it_shows(&desktop, TEAL, true);
    desktop
}

#[track_caller]
fn wait_until_it_shows(desktop: &Desktop, color: u32, shows: bool) {
    wait_for("the picture", || (desktop.screen().contains(&color) == shows).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_map_keeps_its_resolution_in_the_window_and_in_captures_and_m_switches_its_art() {
    let desktop = playing();
    let stripes = |row: &[u32]| row.chunk_by(|a, b| a == b).filter(|run| run[0] == TEAL).count();
    wait_for("every stripe", || {
        desktop.screen().chunks(960).any(|row| stripes(row) == 32).then_some(())
    });

    desktop.keys("F6 F9");
    wait_for("both captures", || (desktop.stderr().matches("saved").count() == 2).then_some(()));
    let teal = &TEAL.to_be_bytes()[1..];
    let gif = fs::read(desktop.path("snap8-001.gif")).unwrap();
    let gif = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    assert!(gif.global_palette().unwrap().chunks(3).any(|color| color == teal));
    assert!(desktop.screenshot_has(TEAL));

    desktop.keys("m");
    wait_until_it_shows(&desktop, TEAL, false);
    desktop.keys("m");
    wait_until_it_shows(&desktop, TEAL, true);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_image_reloads_when_saved_and_a_broken_one_gives_the_games_art_until_it_is_mended() {
    let desktop = playing();
    paint_tile(&desktop, RUST);
    wait_until_it_shows(&desktop, RUST, true);
    desktop.write("tile.png", "not a picture");
    wait_until_it_shows(&desktop, RUST, false);
    wait_for("the warning", || desktop.stderr().contains("snap8's art: tile.png").then_some(()));
    paint_tile(&desktop, TEAL);
    wait_until_it_shows(&desktop, TEAL, true);
}

#[test]
#[ignore = "needs Xvfb"]
fn warnings_stay_until_the_player_moves_on_or_the_map_is_mended() {
    const ORANGE: u32 = 0xFF_A3_00;
    let desktop = playing();
    let wait_for_warning = |shows: bool| {
        // Notices are in the left margin.
        let is_shown = || desktop.screen().chunks(960).any(|row| row[..160].contains(&ORANGE));
        wait_for("the warning to come or go", || (is_shown() == shows).then_some(()));
    };
    wait_for_warning(true);
    desktop.keys("Up");
    wait_for_warning(false);

    let goal =
        "<objectgroup><object name='goal' x='48' y='0' width='16' height='16'/></objectgroup>";
    desktop.write("map.tmx", &MAP.replace("</map>", &format!("{goal}</map>")));
    desktop.write("tile.png", "not a picture");
    wait_until_it_shows(&desktop, TEAL, false);
    wait_for_warning(true);
    paint_tile(&desktop, TEAL);
    wait_for_warning(false);
}
