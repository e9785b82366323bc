//! Switches, pickups, bricks and portals in maps.

use snap8::collide::Cell;
use snap8::level::Level;

use crate::ldtk::{entity, int_grid, layer as ldtk_layer, project};
use crate::names::{object, tiled};
use crate::tiled::{layer, map, objects, properties};
use crate::{assert_says, grid, read};

/// Asserts that the portals in the top row are paired first with third, and second with fourth.
#[track_caller]
fn assert_crossed(text: &str) {
    let level = read(text, "start=0,1", &[]).unwrap().level;
    let exits = [0, 1, 2, 3].map(|x| level.portal_exit(Cell::new(x, 0)).map(|cell| cell.x));
    assert_eq!(exits, [2, 3, 0, 1].map(Some), "{text}");
    assert_eq!(Level::parse(&level.to_text()).unwrap(), level);
}

fn four_portals(inside: &dyn Fn(usize) -> String) -> String {
    let portal =
        |x| format!("<object id='{}' type='portal' x='{x}5' y='5' {}</object>", x + 1, inside(x));
    map(
        4,
        2,
        &(layer("Ground", "0,0,0,0,0,1,1,1")
            + &objects("A", &(0..4).map(portal).collect::<String>())),
    )
}

#[test]
fn portals_are_paired_by_reference_channel_or_name() {
    let to =
        |id| format!("><properties><property name='to' type='object' value='{id}'/></properties>");
    assert_crossed(&four_portals(&|x| to([3, 0, 0, 2][x])));
    assert_crossed(&four_portals(&|x| to([3, 0, 1, 0][x])));
    assert_crossed(&four_portals(&|x| {
        format!(">{}", properties(&[("channel", ["1", "2"][x % 2])]))
    }));
    assert_crossed(&four_portals(&|x| format!("name='{}'>", ["east", "west"][x % 2])));
    let portal = |x: u32| {
        let field = format!(
            r#"{{"__identifier":"exit", "__type":"EntityRef", "__value":{{"entityIid":"p{}"}}}}"#,
            x + 2
        );
        entity("Portal", [8 * x, 0, 8, 8], &format!(r#""iid":"p{x}", "fieldInstances":[{field}]"#))
    };
    let entities = format!(r#""entityInstances":[{}]"#, [0, 1, 2, 3].map(portal).join(","));
    assert_crossed(&project(&[
        ldtk_layer("A", "Entities", 8, &entities),
        int_grid("Ground", 8, "0,0,0,0,0,1,1,1"),
    ]));
}

#[test]
fn portals_that_nothing_pairs_are_reported() {
    let imported = read(four_portals(&|_| ">".into()), "", &[]).unwrap();
    assert!(
        imported.summary.ends_with("not used: the portal at 0,0 and 3 more (no partner)"),
        "{}",
        imported.summary
    );
}

#[test]
fn a_brick_is_breakable_only_as_an_object_or_if_it_says_so() {
    let wall = |about| {
        let set =
            format!("<tileset firstgid='1'><tile id='0' type='brick'>{about}</tile></tileset>");
        read(map(4, 2, &(set + &layer("Bricks", "0,0,0,0,1,1,1,1"))), "", &[])
    };
    assert_eq!(grid(wall(String::new())), "P... ####");
    assert_says(&wall(String::new()).unwrap().summary, &["taken for solid: `brick`"]);
    assert_eq!(grid(wall(properties(&[("breakable", "true")]))), "P... XXXX");
    assert_eq!(grid(read(tiled(&object("name='Brick'", "")), "", &[])), "P.X. ####");
}

#[test]
fn short_names_take_their_settings() {
    for (name, settings, wanted) in [
        ("Pickup", &[("ability", "WallJump")][..], "ability pickup, wall-jump"),
        ("Lever", &[("channel", "3"), ("ticks", "90")], "switch, channel 3, ticks 90"),
        ("Plate", &[("channel", "2")], "pressure plate, channel 2"),
    ] {
        let text = tiled(&object(&format!("name='{name}'"), &properties(settings)));
        let level = read(text, "", &[]).unwrap().level;
        assert_eq!(level.thing(Cell::new(2, 0)), Some(&wanted.parse().unwrap()));
    }
}
