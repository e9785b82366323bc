//! Names and layouts that could mislead the importer, and what its summary says about them.

use crate::ldtk::{int_grid, project};
use crate::names::{object, tiled};
use crate::tiled::{layer, map, objects, properties};
use crate::{assert_says, grid, read};

const FLOOR: &str = "0,0,0,0,1,1,1,1";

fn with_values(names: [&str; 2], layers: &[String]) -> String {
    let values = names.map(|name| format!(r#"{{"identifier":"{name}"}}"#)).join(",");
    let defs = format!(
        r#""defs":{{"layers":[{{"identifier":"Collision", "intGridValues":[{values}]}}]}}"#
    );
    project(layers).replace(r#""defs":{}"#, &defs)
}

/// A map of one layer, whose tile 2 has this inside its `tile` element.
fn with_tile(inside: &str) -> String {
    let set = format!("<tileset firstgid='1'><tile id='1'>{inside}</tile></tileset>");
    map(4, 2, &(set + &layer("Tiles", "0,0,2,0,1,1,1,1")))
}

#[test]
fn a_light_wall_is_a_wall_and_a_wall_light_is_not() {
    for (name, wanted) in
        [("Light_wall", "P... ####"), ("SkyBlock", "P... ####"), ("Wall_light", "P... ##..")]
    {
        let text = with_values(["Dark_wall", name], &[int_grid("Collision", 8, "0,0,0,0,1,1,2,2")]);
        assert_eq!(grid(read(text, "", &[])), wanted);
    }
}

#[test]
fn a_propertys_text_is_a_name_unless_an_object_has_a_better_one() {
    for key in ["TileType", "surface"] {
        let text = |value| with_tile(&properties(&[(key, value)]));
        assert_eq!(grid(read(text("Spikes"), "", &[])), "P.^. ####");
        assert_eq!(grid(read(text("Ladder"), "", &[])), "P.H. ####");
        assert_eq!(grid(read(text("Spikes"), "tile=goal=name:Spikes", &[])), "P.G. ####");
    }
    let target = properties(&[("target", "door")]);
    assert_eq!(grid(read(tiled(&object("", &target)), "", &[])), "P.D. ####");
    assert_eq!(grid(read(tiled(&object("name='Gizmo'", &target)), "", &[])), "P... ####");
}

const HITBOX: &str = "<objectgroup><object x='3' y='3' width='4' height='4'/></objectgroup>";

#[test]
fn a_small_hitbox_makes_no_wall() {
    let potion = objects("Items", "<object name='potion' gid='2' x='20' y='10'/>");
    let text =
        tiled(&format!("{potion}<tileset firstgid='1'><tile id='1'>{HITBOX}</tile></tileset>"));
    assert_eq!(grid(read(&text, "", &[])), "P... ####");
    assert_eq!(
        grid(read(text.replace("x='3' y='3' width='4'", "width='10'"), "", &[])),
        "P.#. ####"
    );
}

#[test]
fn what_may_be_a_hazard_or_a_pickup_is_named_if_it_becomes_a_wall() {
    let acid = with_values(["Wall", "Acid"], &[int_grid("Collision", 8, "0,0,0,0,1,1,2,2")]);
    for (text, name) in [
        (with_tile(&properties(&[("surface", "Acid")])), "Acid"),
        (with_tile(&properties(&[("hurts", "true")])), "hurts"),
        (with_tile(&properties(&[("damage", "3")])), "damage"),
        (acid, "Acid"),
    ] {
        let summary = read(text, "", &[]).unwrap().summary;
        assert!(summary.ends_with(&format!("taken for solid: `{name}`")), "{summary}");
    }
    assert_says(&read(with_tile(HITBOX), "", &[]).unwrap().summary, &["solid: `small hitbox`"]);
}

#[test]
fn platforms_beside_a_collision_layer_are_one_way() {
    let ledge = "0,0,1,1,1,0,0,0";
    for text in [
        tiled(&layer("Platforms", ledge)),
        project(&[int_grid("Platforms", 8, ledge), int_grid("Collision", 8, FLOOR)]),
    ] {
        assert_eq!(grid(read(text, "", &[])), "P.== ####");
    }
}

#[test]
fn pickups_and_hazards_in_the_background_are_scenery() {
    for (name, wanted) in [
        ("Background_Gems", "P... ####"),
        ("lava bg", "P... ####"),
        ("Shadow gems", "P.o. ####"),
        ("Sky spikes", "P.^. ####"),
    ] {
        assert_eq!(grid(read(tiled(&layer(name, "0,0,1,0,0,0,0,0")), "", &[])), wanted, "{name}");
    }
}

#[test]
fn a_wall_with_the_goal_painted_on_it_is_behind_the_player() {
    let (inside, floor) = (layer("Castle walls", "0,0,1,1,0,0,0,0"), layer("Walls", FLOOR));
    let with = |layers: [&str; 3], words| grid(read(map(4, 2, &layers.concat()), words, &[]));
    let exit = layer("Exit", "0,0,0,2,0,0,0,0");
    assert_eq!(with([&inside, &floor, &exit], ""), "P..G ####");
    assert_eq!(with([&inside, &floor, &exit], "tile=solid=cell:2,0"), "P.#G ####");
    // A goal that is beside a wall, or sunk in the main ground, takes nothing away.
    assert_eq!(with([&inside, &floor, &layer("Exit", "0,2,0,0,0,0,0,0")], ""), "PG## ####");
    assert_eq!(with([&floor, &inside, &layer("Exit", "0,0,0,0,0,0,0,2")], ""), "P.## ####");
}

#[test]
fn the_start_is_with_the_coins_and_not_in_a_hollow_in_the_ground() {
    let ground = layer("Ground", "0,0,0,0,0, 1,1,1,1,1, 1,0,0,0,1, 1,1,1,1,1");
    let coin = layer("Coins", &format!("0,0,0,2,0{}", ",0".repeat(15)));
    assert_eq!(grid(read(map(5, 4, &ground), "", &[])), "..... ##### #P..# #####");
    assert_eq!(grid(read(map(5, 4, &(ground + &coin)), "", &[])), "P..o. ##### #...# #####");
}

#[test]
fn marks_are_told_apart() {
    let mark = |about: &str, x| format!("<object {about} x='{x}0' width='10' height='10'/>");
    for (first, second, wanted) in [
        ("name='flag'", "name='end'", "P.FG ####"),
        ("name='end'", "name='Flag2'", "P.GF ####"),
        ("name='flag'", "name='Help_Text'", "P.G. ####"),
        ("name='Save_Point'", "name='Next_Level'", "P.FG ####"),
        ("name='potion' type='spawn'", "name='end'", "P..G ####"),
        ("name='potion' type='spawn'", "name='p1' type='spawn'", "...P ####"),
    ] {
        let text = tiled(&objects("A", &(mark(first, 2) + &mark(second, 3))));
        assert_eq!(grid(read(text, "", &[])), wanted, "{first} {second}");
    }
}

#[test]
fn a_project_opens_at_its_first_level_that_is_not_empty() {
    let empty = format!(
        r#""levels":[{{"pxWid":32, "pxHei":16, "layerInstances":[{}]}}, "#,
        int_grid("A", 8, "0,0,0,0,0,0,0,0")
    );
    let imported =
        read(project(&[int_grid("A", 8, FLOOR)]).replace(r#""levels":["#, &empty), "", &[])
            .unwrap();
    assert_eq!(imported.index, 1);
    assert_says(&imported.summary, &["2 of 2, the first that is not empty"]);
}

#[test]
fn the_summary_names_no_empty_layer_and_gives_no_advice() {
    let layers =
        layer("Spare", "0,0,0,0,0,0,0,0") + &layer("Sky", "1,0,0,0,0,0,0,0") + &objects("None", "");
    assert_eq!(
        read(tiled(&layers), "", &[]).unwrap().summary,
        "solid: layer `Collision` (4 cells); start: 0,0 (picked)\ntaken for air: layer `Sky`"
    );
}
