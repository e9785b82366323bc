//! What Tiled's and LDtk's own references say that a file means.

use crate::ldtk::{entity, int_grid, layer as ldtk_layer, project};
use crate::tiled::{layer, map, objects, properties};
use crate::{Files, assert_refused, assert_says, grid, read};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP: u32 = 1 << 29;
const FLOOR: &str = "0,0,0,0,1,1,1,1";

/// The rows of a map of these parts, which starts at the top left.
#[track_caller]
fn rows(width: u32, height: u32, parts: &[&str]) -> String {
    grid(read(map(width, height, &parts.concat()), "start=0,0", &[]))
}

/// A tileset whose tiles, from gid 2, have these collision objects.
fn shaped(shapes: &[&str]) -> String {
    let tile = |(shape, id)| format!("<tile id='{id}'><objectgroup>{shape}</objectgroup></tile>");
    format!(
        "<tileset firstgid='1'>{}</tileset>",
        shapes.iter().zip(1..).map(tile).collect::<String>()
    )
}

fn polygon(points: &str) -> String {
    format!("<object><polygon points='{points}'/></object>")
}

fn with(attribute: &str, element: String) -> String {
    element.replacen(" name=", &format!(" {attribute} name="), 1)
}

#[test]
fn a_point_on_the_edge_of_the_ground_or_of_the_map_is_above_it() {
    let points = objects(
        "A",
        "<object name='Coin' x='15' y='10'/><object name='Goal' x='25' y='10'/><object name='Key' x='35' y='20'/>",
    );
    assert_eq!(rows(4, 2, &[&points, &layer("Ground", "0,0,0,0,1,1,1,0")]), "PoG. ###K");
}

#[test]
fn a_collision_shape_is_what_its_class_says_and_a_point_is_nothing() {
    let tiles = shaped(&[
        "<object width='10' height='10'/>",
        "<object type='one_way' width='10' height='2'/>",
        "<object type='spike' y='6' width='10' height='4'/>",
        "<object name='flame' x='5' y='2'><point/></object>",
    ]);
    assert_eq!(rows(4, 2, &[&tiles, &layer("A", "0,3,4,5,2,2,2,2")]), "P=^. ####");
}

#[test]
fn a_few_shaped_tiles_add_to_the_ground_and_do_not_replace_it() {
    let tiles = shaped(&[&polygon("0,10 10,0 10,10"), "<object y='5' width='10' height='5'/>"]);
    for name in ["Platforms", "Tile Layer 1"] {
        assert_eq!(
            rows(8, 2, &[&tiles, &layer(name, "0,2,1,0,3,0,0,0,1,1,1,1,1,1,1,1")]),
            "P(#.#... ########"
        );
    }
}

#[test]
fn a_sloped_tile_is_a_ramp_whichever_way_it_is_flipped_and_wound() {
    let cases = [
        (0, '('),
        (FLIP_X, ')'),
        (FLIP_Y, '#'),
        (FLIP_X | FLIP_Y, '#'),
        (SWAP, '('),
        (SWAP | FLIP_X, ')'),
    ];
    let named = "<tileset firstgid='1'><tile id='1' type='right ramp'/></tileset>".into();
    for tiles in
        [shaped(&[&polygon("0,10 10,0 10,10")]), shaped(&[&polygon("10,10 10,0 0,10")]), named]
    {
        for (flips, glyph) in cases {
            let ground = layer("Ground", &format!("0,0,{},0,1,1,1,1", 2 | flips));
            assert_eq!(
                rows(4, 2, &[&tiles, &ground]),
                format!("P.{glyph}. ####"),
                "{flips:x} {tiles}"
            );
        }
    }
}

#[test]
fn two_tiles_of_a_gentle_slope_are_one_ramp() {
    let tiles = shaped(&[&polygon("0,10 10,5 10,10"), &polygon("0,10 0,5 10,0 10,10")]);
    assert_eq!(rows(4, 2, &[&tiles, &layer("Ground", "0,2,3,1,1,1,1,1")]), "P((# ####");
}

#[test]
fn a_flipped_tile_faces_the_other_way() {
    let tiles = "<tileset firstgid='1'><tile id='1' type='left turret'/><tile id='2' type='floor spikes'/></tileset>";
    let ground =
        layer("Ground", &format!("0,{},{},{},1,1,1,1", 2 | FLIP_X, 3 | FLIP_Y, 3 | SWAP | FLIP_X));
    assert_eq!(rows(4, 2, &[tiles, &ground]), "P}v> ####");
}

#[test]
fn a_polygon_has_ramps_where_its_top_slopes_as_a_ramp_can() {
    let cases = [
        ("0,30 20,10 40,10 60,30", "P..... .(##). (####)"),
        ("60,30 40,10 20,10 0,30", "P..... .(##). (####)"),
        ("0,30 60,10 60,30", "P..... ...((( (((###"),
        ("1,29 59,11 59,29", "P..... ...((( (((###"),
        ("40,30 50,0 60,0 60,30", "P....# ....## ....##"),
        ("20,0 60,0 60,30 50,30", "P.#### ...### ....##"),
    ];
    for (points, wanted) in cases {
        assert_eq!(rows(6, 3, &[&objects("Collision", &polygon(points))]), wanted, "{points}");
    }
}

#[test]
fn a_slope_that_is_too_long_for_a_ramp_still_makes_a_level() {
    assert_eq!(
        rows(12, 2, &[&objects("Solid", &polygon("0,20 120,10 120,20"))]),
        "P........... ..((((((((##"
    );
    assert_eq!(rows(11, 1, &[&layer("Right ramp", "0,1,1,1,1,1,1,1,1,1,1")]), "P((((((((##");
}

#[test]
fn a_large_tile_reaches_up_and_to_the_right_unless_it_is_drawn_to_fit() {
    let sheet = "<tileset firstgid='1' tilewidth='30' tileheight='20'/>";
    let collection = "<tileset firstgid='1' tilewidth='90' tileheight='90'><tile id='0'><image width='30' height='20'/></tile></tileset>";
    let ground = layer("Ground", "0,0,0,0,0,1,0,0");
    assert_eq!(rows(4, 2, &[sheet, &ground]), "P### .###");
    assert_eq!(rows(4, 2, &[collection, &ground]), "P### .###");
    assert_eq!(
        rows(4, 2, &[&sheet.replace("/>", " tilerendersize='grid'/>"), &ground]),
        "P... .#.."
    );
    let moved = "<tileset firstgid='1'><tileoffset x='10' y='-10'/></tileset>";
    assert_eq!(rows(4, 2, &[moved, &ground]), "P.#. ....");
}

#[test]
fn a_layer_with_parallax_is_scenery() {
    let (hills, floor) = (layer("Hills", "0,0,1,1,0,0,0,0"), layer("A", FLOOR));
    assert_eq!(rows(4, 2, &[&with("parallaxx='0.5'", hills.clone()), &floor]), "P... ####");
    assert_eq!(
        rows(4, 2, &[&format!("<group parallaxy='2'>{hills}</group>"), &floor]),
        "P... ####"
    );
    let far = project(&[int_grid("Walls", 8, "0,0,1,1,0,0,0,0"), int_grid("A", 8, FLOOR)]);
    let far = far.replace(
        r#""defs":{}"#,
        r#""defs":{"layers":[{"identifier":"Walls", "parallaxFactorX":0.5}]}"#,
    );
    assert_eq!(grid(read(far, "", &[])), "P... ####");
}

#[test]
fn what_is_hidden_counts_only_where_nothing_visible_does_its_job() {
    let old = with("visible='0'", layer("Ground old", "0,0,1,1,0,0,0,0"));
    assert_eq!(rows(4, 2, &[&old, &layer("Ground", FLOOR)]), "P... ####");
    assert_eq!(rows(4, 2, &[&old, &layer("A", FLOOR)]), "P... ####");
    assert_eq!(rows(4, 2, &[&old]), "P.## ....");
    let marks = "<object name='Start' x='35' visible='0'/><object name='Start' x='15'/><object name='Goal' visible='0'/>";
    let text = map(4, 2, &(layer("Ground", FLOOR) + &objects("A", marks)));
    assert_eq!(grid(read(&text, "", &[])), "GP.. ####");
    assert_says(&read(text, "", &[]).unwrap().summary, &["`Start` (hidden)"]);
    let hidden =
        int_grid("Ground_old", 8, "0,0,1,1,0,0,0,0").replacen('{', r#"{"visible":false,"#, 1);
    assert_eq!(grid(read(project(&[hidden, int_grid("Ground", 8, FLOOR)]), "", &[])), "P... ####");
}

#[test]
fn references_empty_text_and_disabled_classes_are_not_true() {
    let off = properties(&[("enabled", "false")]);
    let all = [
        "<property name='exit' type='object' value='1'/>".into(),
        "<property name='solid' type='file' value='a.png'/>".into(),
        "<property name='onDeath' value=''/>".into(),
        format!("<property name='collider' type='class'>{off}</property>"),
    ];
    for property in all {
        let object = format!(
            "<object x='20' width='10' height='10'><properties>{property}</properties></object>"
        );
        assert_eq!(
            rows(4, 2, &[&layer("Ground", FLOOR), &objects("A", &object)]),
            "P... ####",
            "{property}"
        );
    }
    let json = r#"{"type":"map", "width":2, "height":2, "tilewidth":8, "tileheight":8, "layers":[
        {"type":"tilelayer", "data":[0,0,1,1]}, {"type":"objectgroup", "objects":[{"x":8, "width":8, "height":8,
        "properties":[{"name":"collider", "type":"class", "value":{"enabled":false}}]}]}]}"#;
    assert_eq!(grid(read(json, "", &[])), "P. ##");
    assert_eq!(grid(read(json.replace("false", "true"), "", &[])), "P# ##");
}

#[test]
fn an_inherited_property_or_class_can_be_overridden() {
    let (coin, no_coin) = (properties(&[("coin", "true")]), properties(&[("coin", "false")]));
    let tiles = format!(
        "<tileset firstgid='1'><tile id='1'>{coin}</tile><tile id='2' type='key'/></tileset>"
    );
    let saw = format!(
        "<template><object type='saw'>{}</object></template>",
        properties(&[("speed", "1"), ("phase", "2")])
    );
    let files: Files =
        &[("coin.tx", &format!("<template><object>{coin}</object></template>")), ("saw.tx", &saw)];
    let cases = [
        ("gid='2'", "", "", "P.o. ####"),
        ("gid='2'", &*no_coin, "", "P... ####"),
        ("template='coin.tx'", &no_coin, "", "P... ####"),
        ("", "", &*coin, "P.o. ####"),
        ("", &no_coin, &coin, "P... ####"),
        ("gid='3' type='Owl'", "", "", "P... ####"),
        (
            "template='saw.tx'",
            &properties(&[("speed", "2")]),
            "",
            "1: saw, speed 2, phase 2 P.1. ####",
        ),
    ];
    for (attributes, own, of_layer, wanted) in cases {
        let things =
            objects("A", &format!("{of_layer}<object x='20' y='8' {attributes}>{own}</object>"));
        let text = map(4, 2, &[&*tiles, &layer("Ground", FLOOR), &things].concat());
        assert_eq!(grid(read(&text, "", files)), wanted, "{text}");
    }
}

#[test]
fn an_object_named_for_the_player_beats_an_unnamed_one_in_either_order() {
    let (named, unnamed) = ("<object name='mainPlayer' x='25'/>", "<object x='5'/>");
    for all in [[named, unnamed], [unnamed, named]] {
        let text = map(4, 2, &(layer("Ground", FLOOR) + &objects("Player", &all.concat())));
        assert_eq!(grid(read(text, "", &[])), "..P. ####");
    }
}

#[test]
fn a_thin_platform_is_a_ledge_as_a_line_or_a_box() {
    let all = "<object type='platform' y='10'><polyline points='0,0 20,0'/></object>
        <object type='Platform' x='30' y='10' width='10' height='10'/>
        <object type='platform' y='20' width='40' height='20'/>";
    assert_eq!(rows(4, 4, &[&objects("Collision", all)]), "P... ==.= #### ####");
}

#[test]
fn scenery_is_the_ground_when_there_is_nothing_else() {
    assert_eq!(rows(4, 2, &[&layer("background", FLOOR)]), "P... ####");
    assert_eq!(grid(read(project(&[int_grid("Background", 8, FLOOR)]), "", &[])), "P... ####");
}

#[test]
fn objects_with_a_static_body_are_the_ground_and_their_neighbours_are_decoration() {
    let body = |kind| properties(&[("bodyType", kind)]);
    let all = format!(
        "<object gid='1' y='20' width='40' height='10'>{}</object><object gid='1' x='10' y='10'/>
        <object gid='1' x='30' y='10'>{}</object>",
        body("static"),
        body("dynamic")
    );
    assert_eq!(rows(4, 2, &[&objects("ground", &all)]), "P..C ####");
}

#[test]
fn once_some_of_a_layers_tiles_are_tagged_as_solid_the_others_are_air() {
    let tiles = (0..4)
        .map(|x| format!(r#"{{"px":[{},8], "t":{}}}"#, 8 * x, x.max(1)))
        .collect::<Vec<_>>()
        .join(",");
    let text = project(&[ldtk_layer(
        "Tiles",
        "Tiles",
        8,
        &format!(r#""__tilesetDefUid":7, "gridTiles":[{tiles}]"#),
    )]);
    let tags = r#""defs":{"tilesets":[{"uid":7, "enumTags":[{"enumValueId":"Solid", "tileIds":[1]}, {"enumValueId":"Spike", "tileIds":[2]}]}]}"#;
    assert_eq!(grid(read(text.replace(r#""defs":{}"#, tags), "", &[])), "P... ##^.");
}

#[test]
fn an_entity_can_be_solid_and_its_own_name_beats_a_vague_tag() {
    let all = [
        entity("Solid_block", [0, 8, 24, 8], r#""__tags":[]"#),
        entity("Saw", [24, 0, 8, 8], r#""__tags":["hazard"]"#),
    ];
    let layer =
        ldtk_layer("A", "Entities", 8, &format!(r#""entityInstances":[{}]"#, all.join(",")));
    assert_eq!(grid(read(project(&[layer]), "", &[])), "P..* ###.");
}

#[test]
fn a_null_coordinate_is_an_error() {
    for px in ["null", "[null,null]", "[8,null]"] {
        let text = crate::ldtk::PROJECT.replace("[40, 8]", px);
        assert_refused(read(text, "", &[]), &["entity `Coin`", "`px` has `null`"]);
    }
    let text = r#"{"type":"map", "width":1, "height":1, "tilewidth":8, "tileheight":8,
        "layers":[{"name":"A", "objects":[{"x":1, "y":null}]}]}"#;
    assert_refused(read(text, "", &[]), &["layer `A`", "`y` has `null`"]);
}

#[test]
fn a_world_is_not_a_map() {
    assert_refused(
        read(r#"{"maps":[{"fileName":"a.tmx"}]}"#, "", &[]),
        &["a Tiled world, not a map"],
    );
}
