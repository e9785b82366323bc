//! Tests of importing Tiled maps, and the helpers with which the other tests write one.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{Files, assert_refused, assert_says, grid, read};

pub const TMX: &str = include_str!("fixtures/cave.tmx");
pub const TMJ: &str = include_str!("fixtures/cave.tmj");
/// The files that the fixtures refer to.
pub const REFERENCED_FILES: Files = &[
    ("parts/cave.tsx", include_str!("fixtures/parts/cave.tsx")),
    ("parts/coin.tx", include_str!("fixtures/parts/coin.tx")),
    ("parts/deep.ldtkl", include_str!("fixtures/parts/deep.ldtkl")),
];
pub const CAVE: &str = "..o... ..==.H .P.^GH ######";
pub const COMPRESSIONS: [&str; 4] = ["", "zlib", "gzip", "zstd"];

/// A map of 10-pixel tiles.
pub fn map(width: u32, height: u32, body: &str) -> String {
    format!("<map width='{width}' height='{height}' tilewidth='10' tileheight='10'>{body}</map>")
}

pub fn layer(name: &str, csv: &str) -> String {
    format!("<layer name='{name}'><data encoding='csv'>{csv}</data></layer>")
}

pub fn objects(name: &str, objects: &str) -> String {
    format!("<objectgroup name='{name}'>{objects}</objectgroup>")
}

pub fn properties(all: &[(&str, &str)]) -> String {
    let one = |(name, value): &(&str, &str)| format!("<property name='{name}' value='{value}'/>");
    format!("<properties>{}</properties>", all.iter().map(one).collect::<String>())
}

pub fn compressed_layer(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    base64_layer(compression, &packed)
}

pub fn base64_layer(compression: &str, packed: &[u8]) -> String {
    let digits = base64::prelude::BASE64_STANDARD.encode(packed);
    format!(
        "<layer><data encoding='base64' compression='{compression}'>\n {digits}\n</data></layer>"
    )
}

/// A 4 x 2 map of these parts, with the start at the top left.
fn small(parts: &[&str], words: &str) -> String {
    grid(read(map(4, 2, &parts.concat()), &format!("start=0,0 {words}"), &[]))
}

#[test]
fn xml_and_json_give_the_same_level_and_summary() {
    assert_eq!(grid(read(TMX, "", REFERENCED_FILES)), CAVE);
    let imported = read(TMJ, "", REFERENCED_FILES).unwrap();
    assert_eq!(imported, read(TMX, "", REFERENCED_FILES).unwrap());
    assert_eq!(
        imported.summary,
        "solid: layer `Ground` (6 cells); start: 1,2 (marked)\n\
         also: 2 one-way cells, 1 spike, 1 coin, 1 goal cell, 2 ladder cells\n\
         taken for air: object `Owl`"
    );
}

#[test]
fn every_encoding_is_read_and_all_four_flip_bits_are_dropped() {
    let gids = [0, 0x1000_0000, 0, 0, 7, 0xF000_0007_u32, 8, 0x1000_0007];
    let bytes = gids.map(u32::to_le_bytes).concat();
    let tags = gids.map(|gid| format!("<tile gid='{gid}'/>")).concat().replace(" gid='0'", "");
    let mut layers = COMPRESSIONS.map(|compression| compressed_layer(compression, &bytes)).to_vec();
    layers.push(format!("<layer><data>{tags}</data></layer>"));
    layers.push(layer("", &gids.map(|gid| gid.to_string()).join(",\n")));
    for layer in layers {
        assert_eq!(small(&[&layer], "solid=tiles:7"), "P... ##.#", "{layer}");
    }
}

const HARD_TILES: &str = "<tileset firstgid='1'>
    <tile id='1'><properties><property name='collides' value='true'/></properties></tile>
    <tile id='2'><properties><property name='collides' value='false'/></properties></tile></tileset>";

#[test]
fn solid_is_a_collision_layer_then_properties_then_terrain_then_every_tile() {
    let hidden = layer("Collisions", "0,0,0,0,1,0,0,0").replace("<layer", "<layer visible='0'");
    let ground = layer("ground_2", "0,0,0,0,0,0,1,0");
    let other = layer("Tile Layer 1", "0,0,0,0,0,2,0,3");
    let back = layer("Background", "1,1,1,1,1,1,1,1");
    assert_eq!(small(&[HARD_TILES, &back, &other, &ground, &hidden], ""), "P... #...");
    assert_eq!(small(&[HARD_TILES, &back, &other, &ground], ""), "P... .#..");
    assert_eq!(small(&[&back, &other, &ground], ""), "P... ..#.");
    assert_eq!(small(&[&back, &other], ""), "P... .#.#");
    assert_eq!(small(&[&other, &hidden], "solid=any"), "P... ##.#");
}

#[test]
fn a_solid_tile_in_scenery_is_only_drawn_if_a_layer_of_terrain_has_such_tiles() {
    let back = layer("Background", "0,0,2,2,0,0,0,0");
    let floor = |name| layer(name, "0,0,0,0,2,2,2,3");
    assert_eq!(small(&[HARD_TILES, &back, &floor("Ground")], ""), "P... ###.");
    assert_eq!(small(&[HARD_TILES, &back, &floor("Boxes")], ""), "P.## ###.");
    let asked = small(&[HARD_TILES, &back, &floor("Ground")], "solid=property:collides");
    assert_eq!(asked, "P.## ###.");
}

#[test]
fn a_false_property_is_not_solid() {
    let tiles = layer("A", "0,0,0,0,1,0,3,3");
    assert_eq!(small(&[HARD_TILES, &tiles], ""), "P... #...");
    let asked = read(map(4, 2, &[HARD_TILES, &tiles].concat()), "solid=property:collides", &[]);
    assert_refused(asked, &["makes nothing solid"]);
}

#[test]
fn a_tile_belongs_to_the_tileset_with_the_last_first_gid_not_above_it() {
    let second = "<tileset firstgid='2'><tile id='1' class='Rock'/>
        <tile id='2'><objectgroup><object width='10' height='10'/></objectgroup></tile></tileset>";
    let parts = [HARD_TILES, second, &layer("A", "0,0,0,0,1,2,3,4")];
    assert_eq!(small(&parts, ""), "P... ...#");
    assert_eq!(small(&parts, "solid=property:rock"), "P... ..#.");
}

#[test]
fn json_from_before_tiled_1_2_has_its_properties_read() {
    let old = r#"{"width":2, "height":2, "tilewidth":8, "tileheight":8,
        "tilesets":[{"firstgid":1, "tileproperties":{"1":{"solid":true}}}],
        "layers":[{"type":"tilelayer", "data":[0,0,1,2]}]}"#;
    assert_eq!(grid(read(old, "", &[])), ".P .#");
}

#[test]
fn a_group_hands_down_its_name_and_offset() {
    let inner = layer("A", "1,1,0,0,0,0,0,0");
    let group =
        format!("<group name='Walls' offsety='9'><group offsetx='10'>{inner}</group></group>");
    let parts = [&*group, &layer("B", "0,0,0,1,0,0,0,0")];
    assert_eq!(small(&parts, ""), "P... .##.");
    assert_eq!(small(&parts, "solid=layer:walls"), "P... .##.");
    assert_eq!(small(&parts, "solid=layer:B"), "P..# ....");
}

#[test]
fn a_layer_that_is_asked_for_is_solid_whatever_its_name() {
    assert_eq!(small(&[&layer("Water", "0,0,0,0,1,1,0,0")], "solid=layer:Water"), "P... ##..");
}

#[test]
fn an_infinite_map_is_as_large_as_its_tiles_wherever_they_are() {
    let infinite = r#"{"type":"map", "infinite":true, "width":1, "height":1, "tilewidth":8,
        "tileheight":8, "layers":[{"type":"tilelayer", "chunks":[
          {"x":-3, "y":-1, "width":3, "height":1, "data":[0,1,1]},
          {"x":1, "y":-1, "width":1, "height":2, "data":[0,1]}]},
        {"type":"tilelayer", "chunks":[]},
        {"type":"objectgroup", "objects":[{"name":"spawn", "x":-4, "y":-12}]}]}"#;
    assert_eq!(grid(read(infinite, "", &[])), ".... .... .... .... .P.. ##.. ...#");
    assert_eq!(grid(read(infinite, "region=-3,-2,3,2 start=-2,-2", &[])), ".P. .##");
}

#[test]
fn shapes_cover_the_cells_whose_middles_they_hold() {
    let cases = [
        ("<object x='9' y='19' width='22' height='12'/>", "P... .... .##. ...."),
        ("<object x='10' y='31' width='30' height='2'/>", "P... .... .... .###"),
        ("<object x='40' y='10' width='20' height='10' rotation='90'/>", "P... ...# ...# ...."),
        ("<object gid='1' x='10' y='40' width='10' height='20'/>", "P... .... .#.. .#.."),
        ("<object width='40' height='40'><ellipse/></object>", "P##. #### #### .##."),
        ("<object y='40'><polygon points='0,0 40,-30 40,0'/></object>", "P... ...( .((# (###"),
    ];
    for (object, wanted) in cases {
        let others = "<object x='5' y='15'/><object><polyline points='0,0 40,40'/></object>";
        let text = map(4, 4, &objects("Collision", &[object, others].concat()));
        assert_eq!(grid(read(text, "start=0,0", &[])), wanted, "{object}");
    }
}

#[test]
fn one_solid_object_adds_to_the_ground_and_does_not_replace_it() {
    let barrel = objects("Props", "<object type='solid' x='30' width='10' height='10'/>");
    assert_eq!(small(&[&barrel, &layer("Tiles", "0,0,0,0,1,1,1,1")], ""), "P..# ####");
}

#[test]
fn usual_names_are_known_in_any_spelling() {
    let cases = [
        ("=", &["OneWay", "one-way platforms", "jump_through", "SemiSolid"][..]),
        ("^", &["Spikes", "floorSpike2", "HAZARDS", "killing_floor"]),
        ("o", &["Coins", "gem", "gold", "Treasure", "fruit"]),
        ("H", &["Ladders", "ropes"]),
        (",", &["water", "DeepWater"]),
        ("G", &["goal", "flag", "LevelExit", "Finish line"]),
        (
            ".",
            &[
                "Background water",
                "Gold statue",
                "no collision",
                "Legend",
                "Background walls",
                "end boss",
            ],
        ),
        ("#", &["Platforms", "Walls"]),
    ];
    for (glyph, names) in cases {
        for name in names {
            let parts = [&*layer("Ground", "0,0,0,0,1,1,1,1"), &layer(name, "0,0,5,0,0,0,0,5")];
            assert_eq!(small(&parts, ""), format!("P.{glyph}. ####"), "{name}");
        }
    }
}

#[test]
fn spikes_face_away_from_what_holds_them() {
    let ground = layer("Ground", "1,1,1,1,1, 0,0,0,0,0, 1,0,0,0,1, 0,0,0,0,0, 1,1,1,1,1");
    let spikes = layer("Spikes", "0,0,0,0,0, 0,0,1,0,0, 0,1,0,1,0, 0,0,1,0,0, 0,0,0,0,0");
    let level = read(map(5, 5, &(ground + &spikes)), "start=0,1", &[]);
    assert_eq!(grid(level), "##### P.v.. #>.<# ..^.. #####");
}

#[test]
fn the_start_may_be_unnamed_in_a_layer_named_for_it_and_is_lifted_out_of_the_ground() {
    let spawns = objects("Spawns", "<object name='Owl' x='5' y='5'/><object x='25' y='10'/>");
    let text = map(4, 2, &(layer("Ground", "0,0,0,0,1,1,1,1") + &spawns));
    assert_eq!(grid(read(&text, "", &[])), "..P. ####");
    let alone = text.replace("<object x='25' y='10'/>", "").replace("x='5'", "x='35'");
    assert_eq!(grid(read(alone, "", &[])), "...P ####");
}

#[test]
fn an_unmarked_start_is_on_the_floor_of_the_largest_room() {
    let rooms =
        "0,0,0,0,0,0,0,0, 0,1,1,1,1,1,1,1, 1,0,1,0,0,0,0,1, 1,1,1,1,0,0,0,1, 1,1,1,1,1,1,1,1";
    let text = map(8, 5, &layer("A", &rooms.replacen("0,1", "1,1", 1)));
    assert_eq!(grid(read(text, "region=0,1,8,4", &[])), "######## #.#....# ####P..# ########");
    assert_refused(read(map(1, 1, &layer("Ground", "1")), "", &[]), &["no free cell", "--solid"]);
    assert_says(&read(map(1, 2, &layer("A", "1,0")), "", &[]).unwrap().summary, &["mid-air"]);
}

#[test]
fn a_layer_that_fills_the_map_is_a_backdrop() {
    let full = layer("A", "1,1,1,1,1,1,1,1");
    assert_eq!(small(&[&full, &layer("B", "0,0,0,0,1,1,0,0")], ""), "P... ##..");
    assert_refused(read(map(4, 2, &full), "", &[]), &["nothing in this map looks solid"]);
}

#[test]
fn a_missing_tileset_is_reported_and_stops_only_what_needs_it() {
    let summary = read(TMX, "", &[]).unwrap().summary;
    assert_says(&summary, &["tileset `parts/cave.tsx` (no such file)", "template `parts/coin.tx`"]);
    assert_refused(read(TMX, "solid=property:oneWay", &[]), &["could not read", "cave.tsx"]);
}

#[test]
fn a_name_that_is_not_there_points_to_the_list_of_kinds() {
    let choices = ["layer:Floor makes nothing solid", "--kinds"];
    assert_refused(read(TMJ, "solid=layer:Floor", REFERENCED_FILES), &choices);
    assert_refused(read(TMX, "solid=flag:0", REFERENCED_FILES), &["does not apply", "layer:NAME"]);
}

#[test]
fn a_map_over_the_size_limit_opens_by_region() {
    let text = map(1025, 2, &layer("A", &["0,".repeat(1025), "1,".repeat(1025)].concat()));
    assert_refused(read(&text, "", &[]), &["1025 x 2", "--region"]);
    assert_eq!(grid(read(&text, "region=1022,0,3,2", &[])), "P.. ###");
}

#[test]
fn what_is_not_an_orthogonal_map_is_refused_by_name() {
    for kind in ["isometric", "hexagonal", "staggered"] {
        assert_refused(read(TMX.replace("orthogonal", kind), "", REFERENCED_FILES), &[kind]);
    }
    assert_refused(read(REFERENCED_FILES[0].1, "", &[]), &["tileset, not a map"]);
    assert_refused(read(r#"{"name": "x"}"#, "", &[]), &["neither"]);
}

#[test]
fn a_layer_of_nothing_but_lines_is_ground_when_it_is_asked_for() {
    let line = "<object x='0' y='10'><polyline points='0,0 30,0'/></object>";
    assert_refused(read(map(4, 2, &objects("Edges", line)), "", &[]), &["looks solid"]);
    assert_eq!(small(&[&objects("Edges", line)], "solid=layer:Edges"), "P... ###.");
    let mixed = format!("{line}<object x='30' y='10' width='10' height='10'/>");
    assert_eq!(small(&[&objects("Edges", &mixed)], "solid=layer:Edges"), "P... ...#");
}
