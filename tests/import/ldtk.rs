//! Tests of importing LDtk projects, and the helpers with which the other tests write one.

use crate::tiled::{CAVE, REFERENCED_FILES};
use crate::{assert_refused, assert_says, grid, read};

pub const PROJECT: &str = include_str!("fixtures/cave.ldtk");

/// A project with one level of 32 x 16 pixels.
pub fn project(layers: &[String]) -> String {
    let layers = layers.join(",");
    format!(
        r#"{{"defs":{{}}, "levels":[{{"pxWid":32, "pxHei":16, "layerInstances":[{layers}]}}]}}"#
    )
}

pub fn layer(name: &str, kind: &str, side: u32, content: &str) -> String {
    let size = format!(r#""__gridSize":{side}, "__cWid":{}, "__cHei":{}"#, 32 / side, 16 / side);
    format!(r#"{{"__identifier":"{name}", "__type":"{kind}", {size}, {content}}}"#)
}

pub fn entity(name: &str, [x, y, width, height]: [u32; 4], more: &str) -> String {
    format!(
        r#"{{"__identifier":"{name}", "px":[{x},{y}], "width":{width}, "height":{height}, {more}}}"#
    )
}

pub fn int_grid(name: &str, side: u32, values: &str) -> String {
    layer(name, "IntGrid", side, &format!(r#""intGridCsv":[{values}]"#))
}

#[test]
fn values_go_by_their_names_and_entities_by_their_pivots() {
    assert_eq!(grid(read(PROJECT, "", &[])), CAVE);
    let imported = read(PROJECT, "", &[]).unwrap();
    assert_eq!(imported.level.name(), Some("Cave"));
    assert_says(&imported.summary, &["(1 of 3)", "layer `Rock`", "2 ladder cells", "`EnemySpawn`"]);
}

#[test]
fn asked_values_are_solid_whatever_their_names() {
    assert_eq!(grid(read(PROJECT, "solid=values:2", &[])), "..o... ..==.# .P.^G# ......");
    assert_eq!(grid(read(PROJECT, "solid=any", &[])), "..o... ..##.# .P.#G# ######");
    assert_eq!(grid(read(PROJECT, "solid=layer:rock", &[])), CAVE);
    assert_refused(read(PROJECT, "solid=values:9", &[]), &["makes nothing solid", "--kinds"]);
}

#[test]
fn each_listed_name_picks_its_own_level() {
    for project in [PROJECT.into(), PROJECT.replace("Lower", "Upper")] {
        let names = read(&project, "", &[]).unwrap().levels;
        assert_eq!(names.len(), 3);
        for (index, name) in names[..2].iter().enumerate() {
            assert_eq!(
                read(&project, &format!("level={name}"), REFERENCED_FILES).unwrap().index,
                index
            );
        }
    }
    assert_eq!(grid(read(PROJECT, "level=lower/cave", REFERENCED_FILES)), "P.. ##.");
}

#[test]
fn an_unknown_or_shared_level_name_lists_the_choices() {
    assert_refused(read(PROJECT, "level=Roof", &[]), &["`Roof`", "Upper/Cave, Lower/Cave, Lost"]);
    assert_refused(read(PROJECT, "level=Cave", &[]), &["several", "Upper/Cave, Lower/Cave"]);
}

#[test]
fn a_missing_level_file_is_named() {
    assert_refused(
        read(PROJECT, "level=Lost", REFERENCED_FILES),
        &["parts/lost.ldtkl", "no such file"],
    );
    assert_refused(read(REFERENCED_FILES[2].1, "", &[]), &["one level's file", ".ldtk"]);
}

#[test]
fn among_several_int_grids_a_name_decides_or_the_user_must() {
    let (left, right) = ("0,0,0,0,1,1,0,0", "0,0,0,0,0,0,1,1");
    let both = |a, b| project(&[int_grid(a, 8, left), int_grid(b, 8, right)]);
    assert_eq!(grid(read(both("Zones", "Collisions"), "", &[])), "..P. ..##");
    assert_eq!(grid(read(both("Stuff", "Water"), "", &[])), "P... ##,,");
    assert_refused(read(both("A", "B"), "", &[]), &["several", "--kinds"]);
    assert_eq!(grid(read(both("A", "B"), "solid=layer:B", &[])), "..P. ..##");
}

#[test]
fn a_coarser_layer_is_scaled_to_the_solid_one() {
    let layers = [int_grid("Lava", 16, "0,1"), int_grid("Walls", 8, "0,0,0,0,1,1,1,1")];
    assert_eq!(grid(read(project(&layers), "", &[])), "P.^^ ####");
}

#[test]
fn tile_layers_and_the_old_list_of_cells_are_read() {
    let tiles = layer("Art", "Tiles", 8, r#""gridTiles":[{"px":[8,8], "t":0}]"#);
    let old = layer("Old", "IntGrid", 8, r#""intGrid":[{"coordId":5, "v":0}]"#);
    for layer in [tiles, old] {
        assert_eq!(grid(read(project(&[layer]), "", &[])), ".P.. .#..");
    }
}

#[test]
fn a_short_or_empty_layer_is_refused() {
    let with = |values| read(project(&[int_grid("Walls", 8, values)]), "", &[]);
    assert_refused(with("1,1,1"), &["`Walls`", "4 x 2", "3 values"]);
    assert_refused(with("0,0,0,0,0,0,0,0"), &["no IntGrid values"]);
}
