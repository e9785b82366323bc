//! Tests how LDtk's layers, entities and backgrounds are drawn.

use serde_json::{Value, json};
use snap8::collide::Cell;

use super::*;

/// A level of 8 x 4 px with a floor that has no tiles, and `layers` in front of that.
fn project(level: Value, definition: Value, layers: &[Value]) -> String {
    let merged = |mut base: Value, more: &Value| {
        base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        base
    };
    let layer = json!({"__identifier": "Art", "__type": "Tiles", "__gridSize": 2, "__cWid": 4,
        "__cHei": 2, "layerDefUid": 7, "__tilesetDefUid": 1});
    let floor = json!({"__identifier": "Collision", "__type": "IntGrid", "layerDefUid": 2,
        "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1]});
    let layers: Vec<_> =
        layers.iter().chain([&floor]).map(|it| merged(layer.clone(), it)).collect();
    let tileset = json!({"uid": 1, "relPath": "kkkkkkk_krgkwwk_kbykwwk_kkkkkkk.png", "pxWid": 7,
        "tileGridSize": 2, "padding": 1, "spacing": 1});
    let definition = merged(json!({"uid": 7, "identifier": "Art"}), &definition);
    let level = merged(
        json!({"identifier": "A", "pxWid": 8, "pxHei": 4, "layerInstances": layers}),
        &level,
    );
    let defs = json!({"tilesets": [tileset], "layers": [definition], "entities": [definition]});
    json!({"defs": defs, "levels": [level]}).to_string()
}

fn seen(level: Value, definition: Value, layers: &[Value], view: TestView) -> String {
    letters(&art(&project(level, definition, layers), ""), view, BOTH_PASSES)
}

#[test]
fn tiles_are_cut_past_padding_and_spacing_and_flipped() {
    let tiles = [0, 1, 2, 3].map(|f| json!({"px": [2 * f, 0], "t": 0, "f": f}));
    let top = json!({"gridTiles": [{"px": [6, 0], "t": 1}], "__pxTotalOffsetX": 1});
    let hidden = json!({"gridTiles": [{"px": [0, 0], "t": 1}], "visible": false});
    let layers = [hidden, top, json!({"gridTiles": tiles})];
    assert_eq!(seen(json!({}), json!({}), &layers, view(8, 2)), "rggrbyyw byybrggw");
}

#[test]
fn auto_tiles_stack_in_order_with_their_own_opacity_and_their_layers() {
    let tiles = json!([{"px": [0, 0], "src": [4, 1]}, {"px": [1, 0], "src": [1, 1], "f": 1, "a": 1},
        {"px": [4, 0], "src": [4, 1], "a": 0.5}]);
    let text = |opacity| {
        let layer = json!({"__type": "AutoLayer", "autoLayerTiles": tiles, "__opacity": opacity});
        project(json!({"__bgColor": "#000000"}), json!({}), &[layer])
    };
    assert_eq!(letters(&art(&text(1.0), ""), view(4, 1), BOTH_PASSES), "wgrk");
    let pixels = rendered(&mut MapRenderer::new(art(&text(0.5), "")), view(5, 1), BOTH_PASSES);
    assert_eq!([pixels[0], pixels[4]], [[128, 128, 128, 255], [64, 64, 64, 255]]);
}

#[test]
fn an_int_grid_with_no_tiles_is_drawn_by_the_game() {
    assert!(read(&project(json!({}), json!({}), &[]), "", &[]).1.is_none());
    let layer = json!({"gridTiles": [{"px": [0, 2], "t": 1}]});
    let art = art(&project(json!({}), json!({}), &[layer]), "");
    assert_eq!([0, 1].map(|x| art.leaves_out(Cell::new(x, 1))), [false, true]);
}

#[test]
fn the_tile_on_an_int_grids_coin_is_left_to_the_game() {
    let layer = json!({"__type": "IntGrid", "intGridCsv": [0, 1, 0, 0, 0, 0, 0, 0],
        "autoLayerTiles": [{"px": [0, 0], "src": [4, 1]}, {"px": [2, 0], "src": [4, 1]}]});
    let values = json!({"intGridValues": [{"value": 1, "identifier": "coin"}]});
    assert_eq!(seen(json!({}), values, &[layer], view(4, 1)), "ww..");
}

#[test]
fn an_entitys_tile_fills_its_box_in_the_way_that_its_definition_asks() {
    for (mode, wanted) in [
        ("Stretch", "rrgg.. bbyy.."),
        ("FitInside", "..rg.. ..by.."),
        ("Repeat", "rgrg.. byby.."),
        ("Cover", "bbyy.. bbyy.."),
        ("FullSizeCropped", "..rg.. ..by.."),
        ("FullSizeUncropped", "..rg.. ..by.."),
        ("NineSlice", "rggg.. byyy.."),
    ] {
        let entity = json!({"__identifier": "Vase", "defUid": 7, "px": [4, 2], "__pivot": [1, 1],
            "width": 4, "height": 2, "__tile": {"tilesetUid": 1, "x": 1, "y": 1, "w": 2, "h": 2}});
        let layer = json!({"__type": "Entities", "entityInstances": [entity]});
        let definition = json!({"tileRenderMode": mode, "nineSliceBorders": [0, 0, 0, 1]});
        assert_eq!(seen(json!({}), definition, &[layer], view(6, 2)), wanted, "{mode}");
    }
}

#[test]
fn a_background_picture_is_cropped_scaled_and_placed_or_else_repeated() {
    let place = json!({"topLeftPx": [1, 0], "scale": [2, 1], "cropRect": [1, 0, 2, 1]});
    let level =
        |mode| json!({"bgRelPath": "rgb.png", "__bgPos": place, "bgPos": mode, "bgPivotX": 1});
    assert_eq!(seen(level("Cover"), json!({}), &[], view(8, 1)), ".ggbb...");
    assert_eq!(seen(level("Repeat"), json!({}), &[], view(8, 1)), "gbrgbrgb");
}

#[test]
fn parallax_is_about_the_levels_middle_or_else_scales_the_layer() {
    let layer = [json!({"gridTiles": [{"px": [4, 0], "t": 1}]})];
    let from = |x, scales| {
        let definition = json!({"parallaxFactorX": 0.5, "parallaxScaling": scales});
        seen(json!({}), definition, &layer, TestView { corner: ivec2(x, 0), ..view(8, 1) })
    };
    assert_eq!([from(0, false), from(4, false)], ["....ww..", "..ww...."]);
    assert_eq!([from(0, true), from(4, true)], ["....w...", "..w....."]);
}

#[test]
fn so_is_a_tile_that_a_pure_auto_layer_puts_on_another_layers_coin() {
    let coins = json!({"__identifier": "Coins", "__type": "IntGrid", "layerDefUid": 3,
        "intGridCsv": [0, 1, 0, 0, 0, 0, 0, 0]});
    let art_layer = json!({"__type": "AutoLayer",
        "autoLayerTiles": [{"px": [0, 0], "src": [4, 1]}, {"px": [2, 0], "src": [4, 1]}]});
    let text = project(json!({}), json!({"autoSourceLayerDefUid": 3}), &[art_layer, coins]);
    let text = text.replace(r#""layers":["#, r#""layers":[{"uid":3, "identifier":"Coins"},"#);
    assert_eq!(letters(&art(&text, ""), view(4, 1), BOTH_PASSES), "ww..");
}

#[test]
fn an_entitys_direction_turns_its_tile() {
    let entity = json!({"__identifier": "Spikes", "defUid": 7, "px": [0, 0], "width": 2, "height": 4,
        "__tile": {"tilesetUid": 1, "x": 1, "y": 1, "w": 2, "h": 2},
        "fieldInstances": [{"__identifier": "direction", "__value": "Right"}]});
    let layer = json!({"__type": "Entities", "entityInstances": [entity]});
    let definition = json!({"tileRenderMode": "Repeat"});
    assert_eq!(seen(json!({}), definition, &[layer], view(2, 4)), "br yg br yg");
}
