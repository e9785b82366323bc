//! A drag from one cell to another makes the slope between them.

use super::*;

const ROOM: &str = "P.........\n..........\n..........\n........##\n##########\n";

fn dragged(text: &str, from: (i32, i32), to: (i32, i32)) -> Vec<String> {
    let edit = Edit::Ramp(Cell::new(from.0, from.1), Cell::new(to.0, to.1));
    after(text, edit).lines().skip(1).map(String::from).collect()
}

#[test]
fn a_horizontal_drag_makes_one_ramp_of_that_run_up_to_eight() {
    let text = format!("P\n{}\n{}\n", ".".repeat(12), "#".repeat(12));
    for run in 1..=10 {
        let ramp = format!("{:.<12}", "(".repeat(run.min(8)));
        assert_eq!(dragged(&text, (0, 1), (run as i32 - 1, 1))[0], ramp);
    }
    assert_eq!(dragged(&text, (5, 1), (3, 1))[0], "...)))......");
    assert_eq!(dragged(&text, (3, 2), (5, 2)), ["...(((......", "############"]);
}

#[test]
fn a_slope_is_the_same_from_either_end_and_from_the_floor_itself() {
    let hill = [".....((...", "...((##...", ".((####.##", "##########"];
    for (from, to) in [((1, 3), (6, 1)), ((6, 1), (1, 3)), ((1, 4), (6, 1)), ((6, 1), (1, 4))] {
        assert_eq!(dragged(ROOM, from, to), hill);
    }
    let uneven = [".)).......", ".##)))....", ".#####..##"];
    assert_eq!(dragged(ROOM, (1, 1), (5, 2))[..3], uneven);
}

#[test]
fn a_drag_to_or_from_a_ledge_leads_up_to_it() {
    for (from, to) in [((5, 3), (7, 3)), ((7, 3), (5, 3))] {
        assert_eq!(dragged(ROOM, from, to)[2], ".....(((##");
    }
    assert_eq!(dragged(ROOM, (8, 3), (5, 3))[2], ".....((((#");
}

#[test]
fn a_steep_drag_gives_the_steepest_ramp_and_a_slope_cuts_into_a_cliff() {
    assert_eq!(dragged(ROOM, (2, 3), (3, 0))[..3], ["..........", "...(......", "..(#....##"]);
    assert_eq!(dragged("P...\n.###\n.###\n####\n", (1, 3), (3, 1)), ["...(", "..(#", "#(##"]);
}

#[test]
fn every_drag_is_one_undo_step_and_its_mirror_image_is_the_mirrored_drag() {
    let text = format!("....P....\n{}#########\n", ".........\n".repeat(4));
    let cells = || area(0, 1, 8, 5).cells();
    for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
        let mut draft = draft(&text);
        draft.apply(Edit::Ramp(from, to)).unwrap();
        let flip = |row: &str| -> String {
            let tiles = row.chars().rev().flat_map(Tile::from_glyph);
            tiles.map(|tile| tile.mirrored().glyph()).collect()
        };
        let mirrored: Vec<_> = saved(&draft).lines().skip(1).map(flip).collect();
        if from.x != to.x {
            assert_eq!(dragged(&text, (8 - from.x, from.y), (8 - to.x, to.y)), mirrored);
        }
        assert!(draft.undo() && saved(&draft) == text);
    }
}
