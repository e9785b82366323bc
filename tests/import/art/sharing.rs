//! Tests which tiles the map's art shows, which the game draws, and where the player goes among the layers.

use snap8::collide::Cell;

use super::*;

/// The glyphs of the cells that the game has to draw, in a map of four by three cells.
fn left_out(inside: &str) -> String {
    let (imported, art) = read(&map(4, 3, "", inside), "", &[]);
    let (level, art) = (imported.level, art.unwrap().unwrap());
    let glyph = |cell| if art.leaves_out(cell) { level.tile(cell).glyph() } else { '.' };
    let row = |y| (0..4).map(|x| glyph(Cell::new(x, y))).collect::<String>();
    [0, 1, 2].map(row).join(" ")
}

fn objects(inside: &str) -> String {
    format!("<objectgroup>{inside}</objectgroup>")
}

fn ground() -> String {
    layer("name='ground'", "0,0,0,0, 0,0,0,0, 2,2,2,2")
}

const START: &str = "<object name='start' x='1' y='3'/>";
const FLOOR: &str = "<object name='solid' x='0' y='4' width='8' height='2'/>";

#[test]
fn the_game_draws_what_moves_or_vanishes_and_the_map_the_rest() {
    let things = objects(
        "<object name='player' gid='1' x='0' y='4'/><object name='coin' gid='4' x='2' y='4'/>
         <object name='goal' gid='3' x='4' y='4'/><object name='bush' gid='2' x='6' y='4'/>",
    );
    let inside = ground() + &layer("name='coins'", "4,0,0,0, 0,0,0,0, 0,0,0,0") + &things;
    assert_eq!(left_out(&inside), "o... Po.. ....");
    let seen = letters(
        &art(&map(4, 3, "", &inside), ""),
        TestView { cell_size: 1, ..view(4, 3) },
        BOTH_PASSES,
    );
    assert_eq!(seen, ".... ..bw wwww");
}

#[test]
fn a_thing_with_no_picture_is_drawn_by_the_game() {
    let wall = layer("name='decor'", "3,3,3,3, 3,3,3,3, 0,0,0,0");
    let things =
        "<object name='goal' x='7' y='3'/><object name='spikes' x='2' y='2' width='2' height='2'/>";
    assert_eq!(
        left_out(&(wall + &ground() + &objects(&format!("{START}{things}")))),
        ".... P^.G ...."
    );
}

#[test]
fn ground_that_has_only_a_backdrop_on_it_is_drawn_by_the_game() {
    let marks = objects(&format!("{START}{FLOOR}"));
    let half = layer("name='art'", "0,0,0,0, 0,0,0,0, 2,2,0,0");
    let sky = |attributes| layer(attributes, "3,3,3,3, 3,3,3,3, 3,3,3,3");
    for backdrop in [
        String::new(),
        sky("name='one'"),
        sky("name='two' parallaxx='0.5'"),
        "<imagelayer repeatx='1' repeaty='1'><image source='b.png'/></imagelayer>".into(),
    ] {
        assert_eq!(left_out(&format!("{backdrop}{half}{marks}")), ".... P... ..##", "{backdrop}");
    }
}

#[test]
fn ground_that_is_painted_in_one_layer_with_its_sky_is_left_as_it_is() {
    let painting =
        format!("<imagelayer><image source='{}.png'/></imagelayer>", ["bbbbbbbb"; 6].join("_"));
    for art in [layer("name='background'", "3,3,3,3, 3,3,3,3, 2,2,2,2"), painting] {
        assert_eq!(left_out(&(art + &objects(&format!("{START}{FLOOR}")))), ".... P... ....");
    }
}

#[test]
fn the_player_is_where_the_start_is_marked_but_never_behind_the_backdrop() {
    let in_front = |inside: String| {
        let view = TestView { cell_size: 1, ..view(4, 3) };
        letters(&art(&map(4, 3, "", &inside), ""), view, &[Pass::InFrontOfPlayer])
    };
    let bush = |name| layer(&format!("name='{name}'"), "0,0,0,0, 4,0,0,0, 0,0,0,0");
    let (sky, start) = (layer("name='sky'", "3,3,3,3, 3,3,3,3, 3,3,3,3"), objects(START));
    assert_eq!(in_front(ground() + &start + &bush("bush")), "---- y--- ----");
    assert_eq!(in_front(ground() + &bush("foreground") + &start), "---- ---- ----");
    assert_eq!(in_front(start + &sky + &ground()), "---- ---- wwww");
    assert_eq!(in_front(ground() + &bush("bush")), "---- ---- ----");
    assert_eq!(in_front(ground() + &bush("foreground")), "---- y--- ----");
}
