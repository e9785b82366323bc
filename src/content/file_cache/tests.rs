//! Checks that levels share the work of loading a file, and that a changed file is read again.
//!
//! Work is counted in allocated bytes, since reading, parsing and decoding all allocate.

use std::fs;

use glam::IVec2;
use serde_json::{Value, json};
use snap8::image::{Color, Image};

use super::*;
use crate::content::game::Game;
use crate::content::source::LevelSource;

fn folder_of(files: &MemoryFiles) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("levels")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// A game whose tileset image has 4,096 pixels for each of its `count` levels.
fn game(count: usize, levels: impl IntoIterator<Item = (String, String)>) -> MemoryFiles {
    let image = Image::from_fn(IVec2::new(128, 32 * count as i32), |_| Color::Red);
    let levels = levels.into_iter().map(|(name, text)| (format!("levels/{name}"), text.into()));
    let manifest = ("game.toml".into(), b"format = 1\ntitle = 'Many'".to_vec());
    levels.chain([manifest, ("levels/tiles.png".into(), image.to_png().unwrap())]).collect()
}

fn ldtk_level(index: usize) -> Value {
    json!({"identifier": format!("L{index}"), "pxWid": 16, "pxHei": 16, "layerInstances": [{
        "__identifier": "Ground", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2,
        "intGridCsv": [0, 0, 1, 1], "__tilesetRelPath": "tiles.png",
        "autoLayerTiles": [{"px": [0, 8], "src": [0, 0]}]}]})
}

fn project(levels: impl Iterator<Item = Value>) -> (String, String) {
    let project = json!({"jsonVersion": "1.5.3", "levels": Vec::from_iter(levels)});
    ("world.ldtk".into(), project.to_string())
}

fn ldtk_game(count: usize) -> MemoryFiles {
    game(count, [project((0..count).map(ldtk_level))])
}

fn ldtk_game_in_separate_files(count: usize) -> MemoryFiles {
    let entry = |n| json!({"identifier": format!("L{n}"), "externalRelPath": format!("{n}.ldtkl")});
    let files = (0..count).map(|n| (format!("{n}.ldtkl"), ldtk_level(n).to_string()));
    game(count, files.chain([project((0..count).map(entry))]))
}

fn tiled_game(count: usize) -> MemoryFiles {
    let map = "<map width='2' height='2' tilewidth='8' tileheight='8'><tileset source='set.tsx'/>
        <layer name='Ground'><data encoding='csv'>0,0,1,1</data></layer></map>";
    let terrain = "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/>".repeat(50 * count);
    let set = format!(
        "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/>{terrain}</tileset>"
    );
    let maps = (0..count).map(|n| (format!("{n}.tmx"), map.into()));
    game(count, maps.chain([("set.tsx".into(), set)]))
}

/// Reads every level as `check` and the window do, as the editor's list does, and as `export` does.
fn work(count: usize, open: impl FnOnce() -> Game) -> u64 {
    let counted = allocation_counter::measure(|| {
        let game = open();
        assert_eq!(game.levels.len(), count);
        for entry in &game.levels {
            assert!(entry.source.load(&mut Vec::new()).unwrap().map_art.is_some());
            assert_eq!(entry.source.level().unwrap().width(), 2);
            assert!(entry.fingerprint().is_some());
        }
        assert!(game.pack().unwrap().contains_key("levels/tiles.png"));
    });
    counted.bytes_total
}

#[test]
fn ten_times_the_levels_with_ten_times_the_art_are_at_most_twelve_times_the_work() {
    for (kind, make) in [ldtk_game, ldtk_game_in_separate_files, tiled_game].iter().enumerate() {
        let [usual, large] = [4, 40].map(|count| {
            let files = make(count);
            let folder = folder_of(&files);
            let on_disk = work(count, || Game::open(folder.path()).unwrap());
            [on_disk, work(count, || Game::from_files(files).unwrap())]
        });
        assert!((0..2).all(|n| large[n] <= 12 * usual[n]), "kind {kind}: {usual:?}, {large:?}");
    }
}

#[test]
fn a_cached_file_is_still_watched_and_is_read_again_once_it_is_saved_or_deleted() {
    let folder = folder_of(&ldtk_game_in_separate_files(2));
    let path = |name: &str| folder.path().join("levels").join(name);
    let source = LevelSource { path: path("world.ldtk"), ..LevelSource::default() };
    let load = || {
        let mut dependencies = Vec::new();
        let loaded = source.load(&mut dependencies).unwrap();
        assert!(
            ["world.ldtk", "0.ldtkl", "tiles.png"]
                .iter()
                .all(|it| dependencies.contains(&path(it)))
        );
        (loaded.level.to_text(), loaded.map_art.is_some())
    };
    let edit = |name, old, new| {
        fs::write(path(name), fs::read_to_string(path(name)).unwrap().replace(old, new)).unwrap();
    };
    assert_eq!([load(), load()], [0, 1].map(|_| ("name: L0\nP.\n##\n".into(), true)));
    edit("world.ldtk", "L0", "First");
    assert_eq!(load(), ("name: First\nP.\n##\n".into(), true));
    edit("0.ldtkl", "0,0,1,1", "0, 1, 1, 1");
    assert_eq!(load(), ("name: First\nP#\n##\n".into(), true));
    fs::write(path("tiles.png"), "no picture").unwrap();
    assert!(!load().1);
    fs::remove_file(path("0.ldtkl")).unwrap();
    assert!(source.level().unwrap_err().to_string().contains("there is no such file"));
}

#[test]
fn the_cache_gives_a_game_no_file_of_another_game_or_from_outside_its_folder() {
    let count = |files| Game::from_files(files).unwrap().levels.len();
    assert_eq!([count(ldtk_game(2)), count(ldtk_game(3))], [2, 3]);

    let folder = folder_of(&ldtk_game(1));
    let source =
        LevelSource { path: folder.path().join("levels/world.ldtk"), ..LevelSource::default() };
    assert!(source.level().is_ok());
    let confined = LevelSource { root: FileRoot::Folder(folder.path().join("other")), ..source };
    assert!(confined.level().unwrap_err().to_string().contains("outside the game's folder"));
}

#[test]
fn a_fingerprint_is_the_hash_of_the_file_and_then_the_name_whether_or_not_it_is_cached() {
    let mut level =
        Game::from_files(game(1, [("a.txt".into(), "P".into())])).unwrap().levels.remove(0);
    assert_eq!(level.fingerprint().unwrap(), "af640d4c86023fcf");
    level.source.options.level = Some("Cave".into());
    assert_eq!(level.fingerprint().unwrap(), "c45280efea8066aa");
}

#[test]
fn a_file_that_is_in_use_stays_however_large_it_is_and_the_others_go() {
    let (root, mut cache) = (FileRoot::Memory(Arc::default()), FileCache::new());
    let (project, version) = (Path::new("project"), || CacheStamp::of(&root, Path::new("")));
    cache.insert(project, version(), 0, 3 * GENERATION_BYTES);
    for level in 1..10 {
        assert_eq!(cache.get(project, &version()), Some(0));
        cache.insert(Path::new(&level.to_string()), version(), level, GENERATION_BYTES);
        assert!(cache.recent.len() + cache.older.len() <= 3);
    }
}
