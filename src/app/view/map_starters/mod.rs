//! Makes the starters for Tiled and LDtk from the game's art and tables, and tests that the files
//! in `assets/starters/` are those. `UPDATE_STARTERS=1 cargo test starters` writes them.

mod ldtk;
mod sheet;
mod tiled;

use std::fs;
use std::path::Path;

use snap8::level::{Level, Setting, Tile};

use crate::content::source::LevelSource;
use snap8::image::Image;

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

/// Whether it is painted in cells. The rest are placed one by one, so that they can have settings.
fn is_terrain(tile: Tile) -> bool {
    !(tile.comes_and_goes() || settings(tile).next().is_some() || tile == Tile::Goal)
}

/// Those that are offered. A `direction` would not turn a picture that the map draws, so spikes and
/// conveyors have a tile for each way instead.
fn settings(tile: Tile) -> impl Iterator<Item = Setting> {
    let offered = Setting::ALL.iter().copied().filter(move |&setting| tile.takes(setting));
    offered.filter(move |&setting| tile.is_moving() || setting != Setting::Direction)
}

/// Every tile but air.
fn tiles() -> impl Iterator<Item = Tile> + Clone {
    Tile::ALL.iter().copied().filter(|&tile| tile != Tile::Air)
}

/// The things of `level`: each one's cell and its width in cells.
fn things(level: &Level) -> impl Iterator<Item = (snap8::collide::Cell, i32)> {
    let cells = level.cells().filter(|&(_, tile)| tile != Tile::Air && !is_terrain(tile));
    let rows = cells.map(|(cell, _)| (cell, level.row_of(cell)));
    rows.filter(|(cell, row)| row.start == cell.x).map(|(cell, row)| (cell, row.len() as i32))
}

#[test]
fn the_files_are_in_step_with_the_art_and_the_tables() {
    let level = Level::parse(LEVEL).unwrap();
    let picture = sheet::picture();
    let files = [
        ("snap8.png", picture.to_png().unwrap()),
        ("snap8.tsx", tiled::tileset().into()),
        ("level.tmx", tiled::map(&level).into()),
        ("world.ldtk", ldtk::project(&level).into()),
    ];
    for (name, bytes) in files {
        let path = Path::new("assets/starters").join(name);
        if std::env::var_os("UPDATE_STARTERS").is_some() {
            fs::write(&path, &bytes).unwrap();
        }
        let kept = fs::read(&path).unwrap();
        let is_same = match Image::from_png(&kept, &|_| Ok(())) {
            Ok(kept) => kept == picture,
            Err(_) => String::from_utf8(kept).unwrap().replace('\r', "").as_bytes() == bytes,
        };
        assert!(is_same, "{name} is out of date: run `UPDATE_STARTERS=1 cargo test starters`");
    }
    for name in ["level.tmx", "world.ldtk"] {
        let source =
            LevelSource { path: Path::new("assets/starters").join(name), ..LevelSource::default() };
        let loaded = source.load(&mut Vec::new()).unwrap();
        assert!(loaded.map_art.is_some(), "{name}: {:?}", loaded.art_fault);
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
