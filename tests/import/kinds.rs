//! Listing what a map holds, and saying what one kind or one cell is.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use snap8::collide::Cell;
use snap8::image::{Color, Image};
use snap8::import::{Document, KindList, LimitUsage, Selector};
use snap8::level::Tile;

use crate::cart::CART;
use crate::ldtk::{PROJECT, int_grid, project};
use crate::names::ways_to_place;
use crate::tiled::{REFERENCED_FILES, TMX, layer, map, objects};
use crate::{assert_refused, assert_says, grid, options, read};

/// Every image is two tiles of 10 x 10 pixels: a red one, and a blue one.
fn kinds(text: &str, words: &str) -> KindList {
    let mut open = |path: &str, usage| {
        let (_, text) = REFERENCED_FILES.iter().find(|it| it.0 == path).ok_or("no such file")?;
        Ok(Document::parse(text.as_bytes(), usage).map(Into::into))
    };
    let image =
        Arc::new(Image::from_fn(
            ivec2(20, 10),
            |at| if at.x < 10 { Color::Red } else { Color::Blue },
        ));
    let document = Document::parse(text.as_bytes(), LimitUsage::default()).unwrap();
    document.kinds(&options(words), &mut open, &mut |_| Ok(image.clone())).unwrap()
}

fn rows(list: &KindList) -> Vec<String> {
    list.kinds.iter().map(|it| format!("{} {} {:?}", it.selector, it.count, it.taken_for)).collect()
}

#[test]
fn each_kind_has_its_selector_count_meaning_and_cells() {
    let list = kinds(TMX, "region=1,1,5,3");
    assert_eq!(
        rows(&list),
        [
            "tiles:2@Ground 2 [OneWay]",
            "tiles:4@Ground 2 [Ladder]",
            "tiles:3@Ground 1 [SpikesUp]",
            "tiles:1@Ground 5 [Solid]",
            "object:Player@Things 1 [Start]",
            "object:Exit@Things 1 [Goal]",
        ]
    );
    assert_eq!(list.kinds[0].cells, [Cell::new(1, 0), Cell::new(2, 0)]);
    assert_eq!(list.at(Cell::new(3, 1)).next().unwrap().name, "Exit");
    assert_eq!(list.cell_selector(Cell::new(3, 1)).to_string(), "cell:4,2");
    assert_eq!((list.size, list.refusal), (ivec2(5, 3), None));
}

#[test]
fn a_kind_has_the_picture_that_its_editor_shows() {
    let pixel = |list: KindList, index: usize| {
        list.kinds[index].picture.as_ref().unwrap().to_image(IVec2::splat(8)).pixel(ivec2(4, 0))
    };
    let set = "<tileset tilewidth='10' tileheight='10'><image source='a.png'/></tileset>";
    assert_eq!(pixel(kinds(&map(2, 1, &(layer("A", "0,2") + set)), ""), 0), Color::Blue);
    assert_eq!(pixel(kinds(CART, ""), 1), Color::Red);
    let defs = r##""defs":{"layers":[{"identifier":"A", "intGridValues":[{"value":1, "color":"#010203"}]}]}"##;
    let text = project(&[int_grid("A", 8, "0,0,0,0,1,1,1,1")]).replace(r#""defs":{}"#, defs);
    assert_eq!(pixel(kinds(&text, ""), 0), Color([1, 2, 3, 255]));
}

#[test]
fn saying_what_one_kind_is_changes_that_kind_and_no_other() {
    let shared =
        map(4, 2, &(layer("Collision", "0,0,0,0,1,1,1,1") + &layer("Art", "0,1,2,0,0,0,0,0")));
    let samples = [TMX.into(), PROJECT.into(), CART.into(), shared];
    for text in samples.iter().chain(&ways_to_place("Blob")) {
        let before = kinds(text, "");
        for (index, kind) in before.kinds.iter().enumerate() {
            assert_eq!(kind.selector.to_string().parse().as_ref(), Ok(&kind.selector));
            for tile in [Tile::Air, Tile::Solid, Tile::Spring] {
                let mut wanted = before.clone();
                wanted.kinds[index].taken_for = vec![tile];
                let after = kinds(text, &format!("tile={}={}", tile.name(), kind.selector));
                assert_eq!(rows(&after), rows(&wanted), "{text}");
            }
        }
    }
}

#[test]
fn a_map_that_is_refused_has_kinds_and_opens_once_some_are_solid() {
    let two_grids =
        project(&[int_grid("A", 8, "0,0,0,0,1,1,0,0"), int_grid("B", 8, "0,0,0,0,0,0,1,1")]);
    let shapes = map(4, 2, &objects("A", "<object y='10' width='20' height='10'/>"));
    for (text, refusal) in [
        (CART.replace("000102", "000202"), "flag:0 makes nothing solid"),
        (two_grids, "several layers could be the solid one"),
        (shapes, "nothing in this map looks solid"),
    ] {
        assert_refused(read(&text, "", &[]), &[refusal]);
        let list = kinds(&text, "");
        assert_eq!(list.refusal.as_deref(), Some(refusal));
        for selector in [&list.kinds[0].selector, &list.kinds[0].groups[0]] {
            let level = read(&text, &format!("tile=solid={selector}"), &[]).unwrap().level;
            assert!(list.kinds[0].cells.iter().all(|&cell| level.tile(cell) == Tile::Solid));
        }
    }
    let wide = kinds(&map(1025, 1, &layer("Ground", &"1,".repeat(1025))), "");
    assert_eq!(rows(&wide), ["tiles:1@Ground 1024 [Solid]"]);
    assert_says(&wide.refusal.unwrap(), &["1025 x 1"]);
}

#[test]
fn a_start_or_a_goal_can_be_put_in_any_cell_of_one_level() {
    let cells = "region=0,0,6,3 start=1,1 tile=start=cell:4,1 tile=goal=cell:0,0";
    assert_eq!(grid(read(CART, cells, &[])), "G....# #...P# ######");
    let goal = format!("tile=goal={}", kinds(PROJECT, "").cell_selector(Cell::new(2, 0)));
    assert!(grid(read(PROJECT, &goal, &[])).starts_with("..G..."));
    assert_eq!(
        grid(read(PROJECT, &format!("{goal} level=Lower/Cave"), REFERENCED_FILES)),
        "P.. ##."
    );
    assert_says(
        &read(CART, "tile=goal=cell:999,0", &[]).unwrap().summary,
        &["nothing is: cell:999,0"],
    );
}

#[test]
fn an_at_sign_in_a_name_is_part_of_the_name() {
    assert_eq!("name:a@b".parse(), Ok(Selector::Name("a@b".into())));
    let text = map(
        2,
        2,
        &(layer("Ground", "0,0,1,1") + &objects("c@d", "<object name='a@b' x='15' y='5'/>")),
    );
    let goal = format!("tile=goal={}", kinds(&text, "").kinds[1].selector);
    assert_eq!(grid(read(&text, &goal, &[])), "PG ##");
}
