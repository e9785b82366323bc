//! Generates the starter projects for Tiled and LDtk in `assets/starters/`, which
//! `snap8 new --with` copies. They are made from the game's art and its tables of tiles and header
//! keys, so that they cannot drift.
//!
//! This module is compiled only for tests. Its test fails if the files are out of date, and
//! `UPDATE_STARTERS=1 cargo test starters` rewrites them. It is in `app` because it draws with
//! `view`. `tileset` makes the image that both starters use, and `tiled` and `ldtk` each write one
//! format.

mod ldtk;
mod tiled;
mod tileset;

use std::fs;
use std::path::Path;

use snap8::level::{Level, Setting, Tile};

use crate::content::source::LevelSource;
use snap8::image::Image;

/// The level that both starters hold.
const LEVEL: &str = "name: First map
1: sign, Paint the ground and place some things. Each save shows here at once.
2: walker, right
3: moving platform, path right 4
................................................
................................................
................................................
...........................................#####
.......................K...................#####
.....................#####H................#####
..........................H................#####
.........2o.o.............H................#...#
.........=====............H.....o.o........#...#
..........................H................D...#
.....................o....H................D.G.#
.P.1..((####))............H.F.33.......S..######
####################,,,#######.......###########
####################,,,#######.......###########
##############################^^^^^^^###########
################################################
";

/// Whether a tile goes in the tile layer. The rest are objects or entities, which can have
/// settings, and can move or vanish in play.
fn is_terrain(tile: Tile) -> bool {
    !(tile.moves_or_vanishes() || settings(tile).next().is_some() || tile == Tile::Goal)
}

/// The settings that the starters offer for a tile. `direction` would not rotate the map's own art,
/// so spikes and conveyors have a separate tile for each direction instead.
fn settings(tile: Tile) -> impl Iterator<Item = Setting> {
    let offered = Setting::ALL.iter().copied().filter(move |&setting| tile.takes(setting));
    offered.filter(move |&setting| tile.spawns_entity() || setting != Setting::Direction)
}

/// Every tile but air.
fn tiles() -> impl Iterator<Item = Tile> + Clone {
    Tile::ALL.iter().copied().filter(|&tile| tile != Tile::Air)
}

/// The tiles of `level` that become objects or entities: each one's cell and its width in cells.
fn things(level: &Level) -> impl Iterator<Item = (snap8::collide::Cell, i32)> {
    let cells = level.cells().filter(|&(_, tile)| tile != Tile::Air && !is_terrain(tile));
    let rows = cells.map(|(cell, _)| (cell, level.columns_of_thing(cell)));
    rows.filter(|(cell, row)| row.start == cell.x).map(|(cell, row)| (cell, row.len() as i32))
}

#[test]
fn the_files_are_in_step_with_the_art_and_the_tables() {
    let level = Level::parse(LEVEL).unwrap();
    let image = tileset::image();
    let files = [
        ("snap8.png", image.to_png().unwrap()),
        ("snap8.tsx", tiled::tileset().into()),
        ("level.tmx", tiled::map(&level).into()),
        ("world.ldtk", ldtk::project(&level).into()),
    ];
    for (name, bytes) in files {
        let path = Path::new("assets/starters").join(name);
        if std::env::var_os("UPDATE_STARTERS").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        let on_disk = fs::read(&path).unwrap();
        let is_same = match Image::from_png(&on_disk, &|_| Ok(())) {
            Ok(on_disk) => on_disk == image,
            Err(_) => String::from_utf8(on_disk).unwrap().replace('\r', "").as_bytes() == bytes,
        };
        assert!(is_same, "{name} is out of date: run `UPDATE_STARTERS=1 cargo test starters`");
    }
    for name in ["level.tmx", "world.ldtk"] {
        let source =
            LevelSource { path: Path::new("assets/starters").join(name), ..LevelSource::default() };
        let loaded = source.load(&mut Vec::new()).unwrap();
        assert!(loaded.map_art.is_some(), "{name}: {:?}", loaded.art_error);
        assert!(loaded.level.cells().eq(level.cells()), "{name}:\n{}", loaded.level.to_text());
        assert!(loaded.level.placed_things().eq(level.placed_things()), "{name}");
        assert_eq!(loaded.level.name(), level.name());
    }
}

#[test]
fn its_sign_can_be_read_in_peace_and_its_goal_needs_its_key() {
    use snap8::sim::{Buttons, World};
    let start = |text: &str| World::new(Level::parse(text).unwrap());
    let mut world = start(LEVEL);
    (0..1800).for_each(|_| drop(world.step(Buttons::NONE)));
    assert_eq!((world.status(), world.deaths()), (snap8::sim::Status::Playing, 0));
    let keyless = LEVEL.replace('K', ".");
    for (text, verdict) in [(LEVEL, "finishable"), (&keyless, "impossible")] {
        let mut solver = snap8::solve::Solver::new(start(text));
        assert_eq!(solver.advance(5_000_000).map(|it| it.name()), Some(verdict));
    }
}
