//! Saying what things are: by the tables' own names, with properties, and with `--tile`.

use snap8::collide::Cell;
use snap8::level::{Key, Level, Setting, Thing, Tile};

use crate::cart::CART;
use crate::ldtk::{entity, int_grid, layer as ldtk_layer, project};
use crate::tiled::{layer, map, objects, properties};
use crate::{assert_refused, assert_says, grid, read};

const FLOOR: &str = "0,0,0,0,1,1,1,1";
const SPOT: &str = "0,0,2,0,0,0,0,0";
const BOX: &str = "x='20' y='0' width='10' height='10'";

/// A 4 x 2 Tiled map with a floor.
pub fn tiled(body: &str) -> String {
    map(4, 2, &(layer("Collision", FLOOR) + body))
}

pub fn object(attributes: &str, inside: &str) -> String {
    objects("Things", &format!("<object {BOX} {attributes}>{inside}</object>"))
}

/// The same as an LDtk project, with these definitions.
fn ldtk(defs: &str, layer: String) -> String {
    project(&[int_grid("Collision", 8, FLOOR), layer])
        .replace(r#""defs":{}"#, &format!(r#""defs":{{{defs}}}"#))
}

fn entities(layer: &str, entity: &str) -> String {
    ldtk("", ldtk_layer(layer, "Entities", 8, &format!(r#""entityInstances":[{entity}]"#)))
}

fn field(name: &str, value: &str) -> String {
    format!(r#""fieldInstances":[{{"__identifier":"{name}", "__value":"{value}"}}]"#)
}

/// Every way to put something called `name` in the cell 2,0.
pub fn ways_to_place(name: &str) -> Vec<String> {
    let tile = |about: &str| {
        format!("<tileset firstgid='1'><tile id='1' {about}</tile></tileset>")
            + &layer("Collision", SPOT)
    };
    let values = |about: &str| format!(r#""layers":[{{"identifier":"More", {about}}}]"#);
    let tagged = format!(
        r#""tilesets":[{{"uid":1, "enumTags":[{{"enumValueId":"{name}", "tileIds":[5]}}]}}]"#
    );
    vec![
        tiled(&object(&format!("name='{name}'"), "")),
        tiled(&object(&format!("class='{name}'"), "")),
        tiled(&object("", &properties(&[(name, "true")]))),
        tiled(&object("", &properties(&[("kind", name)]))),
        tiled(&objects(name, &format!("<object {BOX}/>"))),
        tiled(&layer(name, SPOT)),
        tiled(&format!("<group name='{name}'>{}</group>", layer("A", SPOT))),
        tiled(&tile(&format!("type='{name}'>"))),
        tiled(&tile(&format!(
            "><objectgroup><object type='{name}' width='9' height='9'/></objectgroup>"
        ))),
        entities("Things", &entity(name, [16, 0, 8, 8], r#""__tags":[]"#)),
        entities("Things", &entity("Thing", [16, 0, 8, 8], &format!(r#""__tags":["a","{name}"]"#))),
        entities("Things", &entity("Thing", [16, 0, 8, 8], &field("type", name))),
        entities(name, &entity("Thing", [16, 0, 8, 8], r#""__tags":[]"#)),
        ldtk("", int_grid(name, 8, SPOT)),
        ldtk(
            &values(&format!(r#""intGridValues":[{{"value":2, "identifier":"{name}"}}]"#)),
            int_grid("More", 8, SPOT),
        ),
        ldtk(
            &values(&format!(
                r#""intGridValues":[{{"value":2, "groupUid":3}}], "intGridValuesGroups":[{{"uid":3, "identifier":"{name}"}}]"#
            )),
            int_grid("More", 8, SPOT),
        ),
        ldtk(
            &tagged,
            ldtk_layer(
                "Art",
                "Tiles",
                8,
                r#""__tilesetDefUid":1, "gridTiles":[{"px":[16,0], "t":5}]"#,
            ),
        ),
    ]
}

#[track_caller]
fn level(text: &str, words: &str) -> Level {
    read(text, words, &[]).unwrap().level
}

const AT: Cell = Cell::new(2, 0);

#[test]
fn every_tile_is_placed_by_its_own_name_in_every_way() {
    for &tile in Tile::ALL.iter().filter(|&&tile| tile != Tile::Portal) {
        let name = tile.name();
        let plural = format!("{}s", name.trim_end_matches('s'));
        for spelling in [name.into(), name.replace([' ', '-'], "_").to_uppercase(), plural] {
            for text in &ways_to_place(&spelling) {
                assert_eq!(level(text, "").tile(AT), tile, "{text}");
            }
        }
    }
}

#[test]
fn every_tile_can_be_mapped_by_its_name_with_hyphens() {
    for &tile in Tile::ALL.iter().filter(|&&tile| tile != Tile::Portal) {
        let option = |what| format!("tile={}={what}", tile.name().replace(' ', "-"));
        for text in ways_to_place("Owl").iter().filter(|text| !text.contains("'true'")) {
            assert_eq!(level(text, &option("name:owl")).tile(AT), tile, "{text}");
        }
        assert_eq!(level(&tiled(&layer("Collision", SPOT)), &option("tiles:2")).tile(AT), tile);
        assert_eq!(level(&ldtk("", int_grid("Lava", 8, SPOT)), &option("values:2")).tile(AT), tile);
    }
}

#[test]
fn two_portals_are_a_pair_and_one_alone_is_left_out() {
    let portal = |x| format!("<object name='Portal' x='{x}' y='5'/>");
    let map =
        |objects: String| tiled(&format!("<objectgroup name='Things'>{objects}</objectgroup>"));
    assert_eq!(level(&map(portal(25) + &portal(35)), "").portal_exit(AT), Some(AT.offset(1, 0)));
    assert_eq!(level(&map(portal(25)), "").tile(AT), Tile::Air);
}

#[test]
fn every_setting_of_every_tile_is_a_property() {
    for &tile in Tile::ALL {
        for &setting in Setting::ALL.iter().filter(|&&setting| tile.takes(setting)) {
            let value = match setting {
                Setting::Speed => "1.5",
                Setting::Direction => tile.directions().last().unwrap().name(),
                Setting::Path => "right 1 up 2",
                Setting::Channel => "2",
                Setting::Ability => "dash",
                _ => "120",
            };
            let (name, key) = (tile.name(), setting.name());
            let said = if setting == Setting::Text { "" } else { key };
            let wanted: Thing = format!("{name}, {said} {value}").parse().unwrap();
            let own = properties(&[(key, value)]);
            for text in [
                tiled(&object(&format!("type='{name}'"), &own)),
                tiled(&layer(name, SPOT).replace("<data", &format!("{own}<data"))),
                entities("Things", &entity(name, [16, 0, 8, 8], &field(key, value))),
            ] {
                let level = level(&text, "");
                assert_eq!(
                    level.thing(AT).cloned().unwrap_or(level.tile(AT).into()),
                    wanted,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn every_header_key_is_a_property_of_the_map_or_level() {
    for key in Key::all() {
        let value = match (key.name(), key.range()) {
            (_, Some(range)) => range.end().to_string(),
            ("name" | "hint", _) => "Some words".into(),
            ("theme", _) => "works".into(),
            ("camera", _) => "rooms".into(),
            ("hitbox", _) => "4x4".into(),
            ("abilities", _) => "dash".into(),
            _ => key.default_value(),
        };
        let name = key.name().replace('-', "_");
        let project = ldtk("", int_grid("A", 8, FLOOR))
            .replace(r#""pxWid""#, &format!(r#"{}, "pxWid""#, field(&name, &value)));
        for text in [tiled(&properties(&[(key.name(), &value)])), project] {
            let imported = read(&text, "", &[]).unwrap();
            assert_eq!(imported.level.get(key.name()).unwrap(), value, "{text}");
            assert_says(&imported.summary, &[&format!("keys: {}", key.name())]);
        }
    }
}

#[test]
fn a_map_that_gives_the_jump_in_two_ways_keeps_one_and_reports_the_other() {
    let both = properties(&[("jump-speed", "4"), ("jump-height", "40")]);
    let imported = read(tiled(&both), "", &[]).unwrap();
    assert_eq!(imported.level.get("jump-height").unwrap(), "40");
    assert_says(&imported.summary, &["`jump-height: 40` and `jump-speed: 4`"]);
}

#[test]
fn a_value_that_is_meant_for_another_game_is_reported_and_does_not_stop_the_map() {
    let saw = object("name='Saw'", &properties(&[("speed", "300"), ("phase", "9")]));
    let imported = read(tiled(&(saw + &properties(&[("gravity", "980")]))), "", &[]).unwrap();
    assert_eq!(imported.level.to_text(), "1: saw, phase 9\nP.1.\n####\n");
    assert_says(
        &imported.summary,
        &["`speed` of object `Saw` (`300` is out of range", "`gravity` of the map"],
    );
}

#[test]
fn a_map_may_have_more_kinds_of_thing_than_there_are_digits() {
    let sign = |n| {
        format!(
            "<object type='sign' x='{n}5' y='5'>{}</object>",
            properties(&[("text", &format!("No. {n}"))])
        )
    };
    let signs = objects("A", &(1..90).map(sign).collect::<String>());
    let level = level(
        &map(90, 2, &(signs + &objects("Solid", "<object y='10' width='900' height='10'/>"))),
        "",
    );
    assert!((1..90).all(|x| level.thing(Cell::new(x, 0)).unwrap().text == format!("No. {x}")));
    assert_eq!(Level::parse(&level.to_text()).unwrap(), level);
}

#[test]
fn an_escaped_character_is_kept_in_an_element_s_text_as_in_an_attribute() {
    let words = "Run &amp; jump &lt; &gt; &quot;caf&#233;&quot;";
    let attribute = properties(&[("text", words)]);
    let property = format!("<properties><property name='text'>{words}</property></properties>");
    for inside in [attribute, property, format!("<text>{words}</text>")] {
        let sign = objects("A", &format!("<object type='sign' x='15' y='5'>{inside}</object>"));
        let level = level(&map(2, 2, &(sign + &layer("Ground", "0,0,1,1"))), "");
        assert_eq!(level.thing(Cell::new(1, 0)).unwrap().text, "Run & jump < > \"café\"");
    }
}

#[test]
fn a_path_can_be_drawn() {
    let line = "<polyline points='0,0 -20,0 -20,-30'/>";
    let reference = "<properties><property name='path' type='object' value='7'/></properties>";
    let route = objects("Routes", &format!("<object id='7' x='5' y='5'>{line}</object>"));
    let points = r#""fieldInstances":[{"__identifier":"path", "__value":[{"cx":0,"cy":0},{"cx":0,"cy":-3}]}]"#;
    for text in [
        tiled(&objects("A", &format!("<object type='saw' x='25' y='5'>{line}</object>"))),
        tiled(&(object("type='saw'", reference) + &route)),
        entities("A", &entity("Saw", [16, 0, 8, 8], points)),
    ] {
        let imported = read(&text, "", &[]).unwrap();
        assert_eq!(imported.level.thing(AT).unwrap().to_string(), "saw, path left 2 up 3");
        assert!(!imported.summary.contains("taken for air"), "{}", imported.summary);
    }
}

#[test]
fn a_large_object_is_one_thing_unless_it_is_terrain() {
    let cases = [
        ("Key", "P... ..K. .... ####"),
        ("Walker", "P... .... ..W. ####"),
        ("Door", "P.D. ..D. ..D. ####"),
        ("Lift", "P||| .... .... ####"),
        ("Spring", "P... .... .SSS ####"),
        ("Water", "P,,, .,,, .,,, ####"),
        ("Right ramp", "P..( ..(# .(## ####"),
    ];
    for (name, wanted) in cases {
        let all = format!(
            "<object name='{name}' x='10' width='30' height='30'/><object name='Wall' y='30' width='40' height='10'/>"
        );
        assert_eq!(grid(read(map(4, 4, &objects("A", &all)), "start=0,0", &[])), wanted);
    }
}

#[test]
fn a_plain_ramp_rises_towards_the_ground_beside_it() {
    let text = map(6, 1, &(layer("Ground", "0,0,0,1,0,0") + &layer("Ramps", "0,1,1,0,1,0")));
    assert_eq!(grid(read(text, "start=0,0", &[])), "P((#).");
}

#[test]
fn a_cart_with_tiles_keeps_its_art_and_the_later_mapping_wins() {
    let plain = read(CART, "region=0,0,6,3 start=1,1", &[]).unwrap();
    let sprite = plain.art.as_ref().unwrap().sprites[6 + 3];
    let with = |tiles: &str| read(CART, &format!("region=0,0,6,3 start=1,1 {tiles}"), &[]);
    assert_eq!(with("tile=goal=flag:1").unwrap().art, plain.art);
    assert_eq!(grid(with("tile=spikes=flag:1")), "#....# #P.^.# ######");
    assert_eq!(
        grid(with(&format!("tile=spikes=flag:1 tile=goal=tiles:{sprite}"))),
        "#....# #P.G.# ######"
    );
    assert_eq!(grid(with("tile=saw,phase=5=flag:1")), "1: saw, phase 5 #....# #P.1.# ######");
    assert_says(&with("tile=goal=tiles:200").unwrap().summary, &["nothing is: tiles:200"]);
    assert_refused(with("tile=goal=name:Exit"), &["`name:Exit` does not apply to a cart"]);
}

#[test]
fn what_finds_no_cell_is_reported() {
    let lost = "<object name='Key' x='900'/><object name='Lava' y='10' width='20' height='10'/>
        <object name='Start' x='5' y='5'/><object name='Hero' x='15' y='5'/>";
    let text = tiled(&(objects("A", lost) + &layer("Coins", "0,0,0,1,0,0,1,2")));
    let wanted = [
        "`Key` (outside the map)",
        "`Lava` (under another tile)",
        "`Hero` (a second start)",
        "`Coins` (2 cells under other tiles)",
    ];
    assert_says(&read(text, "", &[]).unwrap().summary, &wanted);
}

#[test]
fn a_bad_mapping_says_what_to_write() {
    let error = |text: &str| text.parse::<snap8::import::Mapping>().unwrap_err();
    assert_says(&error("goal"), &["TILE=WHAT"]);
    assert_says(&error("sprnig=any"), &["`spring`"]);
    assert_says(&error("goal=33"), &["tiles:A,B"]);
}

#[test]
fn a_tile_object_faces_the_way_that_it_is_flipped_and_turned() {
    const FLIPPED: u32 = 1 << 31 | 2;
    // An object turns about its bottom left corner, so each angle has a position of its own.
    let turns = [(0, 20, 10), (90, 20, 0), (-180, 30, 0), (270, 30, 10)];
    for (class, gid, wanted) in [
        ("floor spikes", 2, "^>v<"),
        ("left spikes", FLIPPED, ">v<^"),
        ("left turret", 2, "{{}{"),
        ("right ramp", 2, "()##"),
        ("right ramp", FLIPPED, ")##("),
    ] {
        let tileset = format!("<tileset firstgid='1'><tile id='1' type='{class}'/></tileset>");
        for ((degrees, x, y), glyph) in turns.into_iter().zip(wanted.chars()) {
            let place = format!("x='{x}' y='{y}' width='10' height='10' rotation='{degrees}'");
            let text = tiled(&(objects("A", &format!("<object gid='{gid}' {place}/>")) + &tileset));
            assert_eq!(grid(read(&text, "start=0,0", &[])), format!("P.{glyph}. ####"), "{text}");
        }
    }
}

#[test]
fn a_point_on_the_grounds_edge_goes_above_it_if_the_ground_would_cover_it() {
    for (name, wanted) in [
        ("Door", "P.D. ####"),
        ("One way", "P.=. ####"),
        ("Key", "P.K. ####"),
        ("Ice", "P... ##~#"),
    ] {
        let point = format!("<object name='{name}' x='25' y='10'><point/></object>");
        assert_eq!(grid(read(tiled(&objects("A", &point)), "start=0,0", &[])), wanted);
    }
}

#[test]
fn a_plain_platform_with_a_path_or_a_speed_is_a_moving_one() {
    let points = r#""fieldInstances":[{"__identifier":"path", "__value":[{"cx":0,"cy":0}]}]"#;
    let with = |key, value| tiled(&object("name='Platform'", &properties(&[(key, value)])));
    for (text, wanted) in [
        (with("path", "left 2"), "moving platform, path left 2"),
        (with("speed", "1"), "moving platform, speed 1"),
        (entities("A", &entity("Platform", [16, 0, 8, 8], points)), "moving platform, path left 2"),
    ] {
        assert_eq!(level(&text, "").thing(AT).unwrap().to_string(), wanted);
    }
    assert_eq!(level(&with("speed", "0"), "").tile(AT), Tile::OneWay);
}
