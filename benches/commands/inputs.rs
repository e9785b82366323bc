//! Generates the input files. Every level is a walk along flat ground to its goal, so that
//! a benchmark measures the
//! command and not a hard search.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

/// The width of each level of a project, folder or game.
const ROOM_WIDTH: usize = 48;
/// Such a level is solid beyond this column, or searching 1,000 of them for traps would take
/// minutes.
const ROOM_WALK: usize = 6;
/// The top row of the ground. The player walks in the row above.
const GROUND: usize = 12;
const HEIGHT: usize = 16;
/// The side of the tileset image that every map uses, in pixels.
const IMAGE_SIDE: u32 = 1024;

/// Writes a file, and gives its name back.
fn write_input(folder: &Path, name: &'static str, bytes: impl AsRef<[u8]>) -> &'static str {
    write_file(folder, name, bytes);
    name
}

fn write_file(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// The rows of a level, as text.
fn room(width: usize) -> String {
    let walk = if width == ROOM_WIDTH { ROOM_WALK } else { width };
    let row = |y| {
        let open = match y {
            GROUND.. => String::new(),
            _ if y == GROUND - 1 => format!("P{}G", &"...o".repeat(walk)[..walk - 2]),
            _ => ".".repeat(walk),
        };
        format!("{open:#<width$}\n")
    };
    (0..HEIGHT).map(row).collect()
}

/// The cells of a room, row by row, with `numbers` for ground, coins, the start and the goal.
fn cells(width: usize, numbers: [u8; 4]) -> Vec<u8> {
    let number = |glyph| "#oPG".find(glyph).map_or(0, |index| numbers[index]);
    room(width).replace('\n', "").chars().map(number).collect()
}

/// Positions in pixels for `count` objects, in a wide room's air, above the player's head.
fn positions(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).map(|index| [index / 10 * 8, index % 10 * 8])
}

pub fn text_level(folder: &Path, width: usize) -> &'static str {
    write_input(folder, "level.txt", room(width))
}

/// Walkers, on floors of their own below the room.
pub fn text_things(folder: &Path, count: usize) -> &'static str {
    let floor = format!("{}\n{}\n", "1.".repeat(50), "#".repeat(100));
    write_input(
        folder,
        "level.txt",
        format!("1: walker\n{}{}", room(100), floor.repeat(count / 50)),
    )
}

pub fn comments(folder: &Path, kib: usize) -> &'static str {
    write_input(folder, "level.txt", ";\n".repeat(kib * 512) + &room(ROOM_WIDTH))
}

/// A cart whose Lua code grows with its map.
pub fn cart(folder: &Path, width: usize) -> &'static str {
    let cells = cells(width, [1, 2, 0, 3]);
    let hex = |row: &[u8]| row.iter().map(|cell| format!("{cell:02x}")).collect::<String>() + "\n";
    let (map, program): (String, _) =
        (cells.chunks(width).map(hex).collect(), "x+=1\n".repeat(100 * width));
    let options = format!("start = '0,{}'\ntile = ['coin=tiles:2', 'goal=tiles:3']", GROUND - 1);
    write_file(folder, "cart.p8.toml", options);
    let cart = format!("pico-8 cartridge\n__lua__\n{program}__gff__\n0001\n__map__\n{map}");
    write_input(folder, "cart.p8", cart)
}

fn write_image(folder: &Path) {
    let (mut bytes, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
    let samples: Vec<_> = (0..3 * IMAGE_SIDE * IMAGE_SIDE).map(|_| random.u8(..2) * 200).collect();
    let mut encoder = png::Encoder::new(&mut bytes, IMAGE_SIDE, IMAGE_SIDE);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    write_file(folder, "tiles.png", bytes);
}

/// A tileset that gives a class to each of 256 tiles, and its image.
fn tileset(folder: &Path) {
    let classes = ["solid", "coin", "start", "goal"].into_iter().chain(["decoration"; 252]);
    let tiles: String = classes
        .enumerate()
        .map(|(id, class)| format!("<tile id='{id}' type='{class}'/>"))
        .collect();
    let head = "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/>";
    write_file(folder, "tiles.tsx", format!("{head}{tiles}</tileset>"));
    write_image(folder);
}

fn xml_map(width: usize, objects: &str) -> String {
    let csv: Vec<_> = cells(width, [1, 2, 3, 4]).iter().map(u8::to_string).collect();
    format!(
        "<map width='{width}' height='{HEIGHT}' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' source='tiles.tsx'/>
        <layer name='Terrain'><data encoding='csv'>{}</data></layer>
        <objectgroup name='Things'>{objects}</objectgroup></map>",
        csv.join(",")
    )
}

pub fn tiled_xml(folder: &Path, width: usize) -> &'static str {
    tileset(folder);
    write_input(folder, "map.tmx", xml_map(width, ""))
}

pub fn tiled_json(folder: &Path, width: usize) -> &'static str {
    tileset(folder);
    let map = json!({
        "type": "map", "width": width, "height": HEIGHT, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}],
        "layers": [{"type": "tilelayer", "name": "Terrain", "data": cells(width, [1, 2, 3, 4])}],
    });
    write_input(folder, "map.tmj", map.to_string())
}

/// Signs, of which ten at a time have the same text.
pub fn tiled_objects(folder: &Path, count: usize) -> &'static str {
    tileset(folder);
    let sign = |[x, y]: [usize; 2]| {
        let text = format!("<properties><property name='text' value='At {x}'/></properties>");
        format!("<object name='sign' x='{x}' y='{y}' width='8' height='8'>{text}</object>")
    };
    write_input(
        folder,
        "map.tmx",
        xml_map(count / 10, &positions(count).map(sign).collect::<String>()),
    )
}

fn ldtk_level(index: usize, width: usize, entities: Vec<Value>) -> Value {
    let tile = |cell| json!({"px": [cell % width * 8, cell / width * 8], "src": [0, 0], "f": 0});
    let tiles: Vec<_> = (GROUND * width..HEIGHT * width).map(tile).collect();
    json!({
        "identifier": format!("Level_{index}"), "pxWid": 8 * width, "pxHei": 8 * HEIGHT,
        "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities},
            {"__identifier": "Terrain", "__type": "IntGrid", "__gridSize": 8, "__cWid": width,
                "__cHei": HEIGHT, "intGridCsv": cells(width, [1, 2, 3, 4]),
                "__tilesetRelPath": "tiles.png", "autoLayerTiles": tiles},
        ],
    })
}

fn ldtk_project(folder: &Path, levels: impl Iterator<Item = Value>) -> &'static str {
    write_image(folder);
    let values = ["wall", "coin", "start", "goal"].map(|name| json!({"identifier": name}));
    let defs = json!({"layers": [{"identifier": "Terrain", "intGridValues": values}]});
    let project = json!({"jsonVersion": "1.5.3", "defs": defs, "levels": Vec::from_iter(levels)});
    write_input(folder, "world.ldtk", project.to_string())
}

/// The same signs as [`tiled_objects`].
pub fn ldtk_entities(folder: &Path, count: usize) -> &'static str {
    let sign = |[x, y]: [usize; 2]| {
        let text = json!({"__identifier": "text", "__value": format!("At {x}")});
        json!({"__identifier": "Sign", "px": [x, y], "fieldInstances": [text]})
    };
    ldtk_project(
        folder,
        [ldtk_level(0, count / 10, positions(count).map(sign).collect())].into_iter(),
    )
}

pub fn ldtk(folder: &Path, count: usize) -> &'static str {
    ldtk_project(folder, (0..count).map(|index| ldtk_level(index, ROOM_WIDTH, Vec::new())))
}

pub fn ldtk_files(folder: &Path, count: usize) -> &'static str {
    let level = |index| {
        let (level, path) =
            (ldtk_level(index, ROOM_WIDTH, Vec::new()), format!("world/{index}.ldtkl"));
        write_file(folder, &path, level.to_string());
        json!({"identifier": level["identifier"], "externalRelPath": path})
    };
    ldtk_project(folder, (0..count).map(level))
}

pub fn folder(folder: &Path, count: usize) -> &'static str {
    (0..count)
        .for_each(|index| write_file(folder, &format!("levels/{index}.txt"), room(ROOM_WIDTH)));
    "levels"
}

/// A game, whose levels `fill` writes in the folder that it is given.
fn game<T>(folder: &Path, fill: impl FnOnce(&Path) -> T) -> &'static str {
    write_file(folder, "game/game.toml", "format = 1\ntitle = 'Bench'");
    fill(&folder.join("game/levels"));
    "game"
}

pub fn text_game(parent: &Path, count: usize) -> &'static str {
    game(parent, |levels| folder(levels.parent().unwrap(), count))
}

pub fn tiled_game(folder: &Path, count: usize) -> &'static str {
    game(folder, |levels| {
        tileset(levels);
        (0..count)
            .for_each(|index| write_file(levels, &format!("{index}.tmx"), xml_map(ROOM_WIDTH, "")));
    })
}

pub fn ldtk_game(folder: &Path, count: usize) -> &'static str {
    game(folder, |levels| ldtk(levels, count))
}

pub fn ldtk_files_game(folder: &Path, count: usize) -> &'static str {
    game(folder, |levels| ldtk_files(levels, count))
}

/// Runs and jumps to and fro in `room.txt`, and never reaches the goal.
pub fn script(folder: &Path, minutes: usize) -> &'static str {
    write_file(folder, "room.txt", room(100));
    write_input(folder, "script.txt", "15 R, 10 RJ, 25 L, 10 LJ\n".repeat(60 * minutes))
}
