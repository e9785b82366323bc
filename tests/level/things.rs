//! Header lines that give a digit a meaning.

use snap8::collide::Cell;
use snap8::ivec2;
use snap8::level::{Direction, Level, Setting, Thing, Tile};

fn thing(text: &str) -> Thing {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn lines_as_people_type_them_mean_the_same() {
    let same: &[(&str, &[&str])] = &[
        (
            "walker, speed 1.5, right",
            &[
                "1:walker,speed 1.5,right",
                " 1 :  Walker, Right, Speed: 1,5  ; brisk",
                "1: WALKERS speed=1.50 facing right.",
                "1: walker (speed 1.5px, direction: right),",
                "1:\tW,\tright and walker-speed\u{A0}1.5",
            ],
        ),
        (
            "right turret, ticks 60, phase 30",
            &[
                "1: turret, right, every 60 ticks, delay 30 ticks",
                "1: } phase 30 ticks 60",
                "1: left turret, period 60, phase 30, right",
            ],
        ),
        (
            "moving platform, path right 4 up 3",
            &[
                "1: platform, path R4 U3",
                "1: platform path: right 4, up 3",
                "1: Moving-Platform, path 4 tiles right then 3 up",
            ],
        ),
        ("ceiling spikes", &["1: spike, down", "1: v", "1: ceiling spikes"]),
        ("ball, up left", &["1: ball, left, up", "1: ball up-left"]),
        ("beam, anticlockwise", &["1: beam, counter-clockwise", "1: beam anti clockwise"]),
        ("one-way platform", &["1: one way platform", "1: oneway"]),
        (
            "sign, Stop; look: 2, speed 3",
            &["1: Sign: Stop; look: 2, speed 3  ", "1: sign Stop; look: 2, speed 3"],
        ),
    ];
    for (meant, lines) in same {
        for line in *lines {
            let level = Level::parse(&format!("{line}\r\nP.1\r\n###"));
            let level = level.unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(level.thing(Cell::new(2, 0)).unwrap().to_string(), *meant, "{line}");
        }
    }
}

#[test]
fn every_slip_gets_its_place_and_a_cure() {
    let long = format!("1: sign, {}\nP", "a".repeat(201));
    let winding = format!("1: saw, path {}\nP", "R1 U1 ".repeat(33));
    for (text, place, words) in [
        ("1: wlaker\nP", "1:4", "did you mean `walker`"),
        ("1: Mind the gap\nP", "1:4", "begin with `sign,`"),
        ("1:\nP", "1:3", "name a tile"),
        ("1: start\nP", "1:4", "write `P`"),
        ("1: walker, sped 2\nP", "1:12", "did you mean `speed`"),
        ("1: walker, rihgt\nP", "1:12", "did you mean `right`"),
        ("1: walker, 2\nP", "1:12", "takes: speed, direction, phase"),
        ("1: walker, speed\nP", "1:17", "from 0 to 7"),
        ("1: walker, speed fast\nP", "1:18", "from 0 to 7"),
        ("1: walker, speed -1\nP", "1:18", "out of range"),
        ("1: walker, speed 1/2\nP", "1:18", "not a number"),
        ("1: ball, speed 3\nP", "1:16", "from 0 to 2"),
        ("1: walker, up\nP", "1:12", "use left, or right"),
        ("1: walker, left, right\nP", "1:18", "given twice"),
        ("1: walker, path R2\nP", "1:12", "`walker` has no path"),
        ("1: coin, speed 2\nP", "1:10", "has no settings"),
        ("1: beam, speed 2\nP", "1:10", "takes: ticks, direction, phase"),
        ("1: turret, phase 0.5\nP", "1:18", "how many ticks"),
        ("1: saw, right 4, up 3\nP", "1:15", "`path right 4 up 3`"),
        ("1: saw, path\nP", "1:13", "`path right 4 up 3`"),
        ("1: saw, path right up 3\nP", "1:20", "from 1 to 1024"),
        ("1: saw, left, path R2\nP", "1:15", "leave out the direction"),
        ("1: saw\n1: ball\nP", "2:1", "already set on line 1"),
        ("10: saw\nP", "1:1", "not one digit"),
        ("x: saw\nP", "1:1", "only a digit"),
        ("1 = walker, speed 2\nP", "1:1", "`1: ...`"),
        ("1 walker\nP.1", "1:1", "`1: ...`"),
        ("1: saw\nP.2", "2:3", "add a line such as `2: "),
        ("123\nP", "1:1", "add a line such as `1: "),
        ("Boss 2\nP", "1:1", "name: Boss 2"),
        ("P.0", "1:3", "a coin is the letter `o`"),
        ("P.1\n###\n1: saw", "3:1", "above the grid"),
        (&long, "1:10", "200 characters"),
        (&winding, "1:206", "at most 64 legs"),
    ] {
        let report = Level::parse(text).expect_err(text).in_file("a");
        assert!(report.starts_with(&format!("a:{place}: ")) && report.contains(words), "{report}");
    }
}

#[test]
fn every_tile_takes_the_settings_that_its_row_gives_it_and_no_others() {
    for &tile in Tile::ALL.iter().filter(|&&tile| tile != Tile::Start) {
        assert_eq!(thing(tile.name()), Thing::from(tile));
        assert_eq!(tile.takes(Setting::Speed), tile.speed_key().is_some(), "{tile:?}");
        assert_eq!(tile.takes(Setting::Ticks), tile.ticks_key().is_some(), "{tile:?}");
        for (setting, words) in [
            (Setting::Speed, "speed 1"),
            (Setting::Ticks, "ticks 77"),
            (Setting::Phase, "phase 5"),
            (Setting::Path, "path up 1 left 2"),
        ] {
            let text = format!("{}, {words}", tile.name());
            let read = text.parse::<Thing>().ok().filter(|thing| thing.has(setting));
            assert_eq!(read.map(|thing| thing.to_string()), tile.takes(setting).then_some(text));
        }
        for way in tile.directions() {
            let turned = thing(&format!("{}, {}", tile.name(), way.name()));
            assert_eq!((turned.facing(), &thing(&turned.to_string())), (Some(way), &turned));
            assert_eq!(turned.mirrored().facing().unwrap().vector(), way.vector() * ivec2(-1, 1));
            assert_eq!(turned.mirrored().mirrored(), turned);
        }
    }
}

#[test]
fn any_line_is_refused_or_reads_back_as_it_is_written() {
    let mut random = fastrand::Rng::with_seed(13);
    let names = ["saw", "sign", "turret", "ball", "-", "beam", "é"];
    let words = "speed ticks phase path left up R d 1 60 1,5 . , ; : - \" 雪 \u{1b} 99999999999";
    let words: Vec<&str> = words.split(' ').collect();
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut line = format!("1: {} ", random.choice(names).unwrap());
        for _ in 0..random.usize(..5) {
            line += random.choice(&words).unwrap();
            line += random.choice(["", " ", " "]).unwrap();
        }
        if let Ok(level) = Level::parse(&format!("{line}\nP1")) {
            assert_eq!(Level::parse(&level.to_text()), Ok(level), "{line}");
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn letters_outside_ascii_follow_on_from_the_ten_digits() {
    let text = "α: saw, speed 2\né: sign, Là\n雪: ice\nαé雪\n.P.\n";
    let level = Level::parse(text).unwrap();
    assert_eq!((level.width(), level.tile(Cell::new(2, 0))), (3, Tile::Ice));
    assert_eq!(level.to_text(), text);
}

#[test]
fn setting_a_digit_changes_its_cells_and_keeps_its_comment() {
    let mut level = Level::parse("1: walker ; mine\nP11").unwrap();
    level.set("1", "sign, Hello").unwrap();
    assert_eq!(level.cells_of(Tile::Sign).count(), 2);
    assert_eq!(level.to_text(), "; mine\n1: sign, Hello\nP11\n");
}

#[test]
fn a_path_is_drawn_by_following_a_pointer() {
    let mut saw = Thing::from(Tile::Saw).turned(Direction::Left);
    for (x, y) in [(1, 0), (2, 0), (0, -1), (0, 1), (-1, 0), (0, 2), (-1, 1)] {
        saw.extend_path(ivec2(x, y));
    }
    assert_eq!(saw.to_string(), "saw, path right 2 down 2 left 1 down 1");
    assert_eq!(saw.corners(Cell::new(5, 5)).last(), Some(&Cell::new(6, 8)));
}

#[test]
fn the_example_in_the_manual_is_a_level() {
    let manual = include_str!("../../docs/reference/levels.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("text\n1: ")).unwrap();
    assert_eq!(Level::parse(&format!("1: {example}")).unwrap().things().count(), 4);
}

#[test]
fn a_channel_and_an_ability_are_read_however_they_are_typed() {
    for (typed, written) in [
        ("T channel=2 ticks 90", "switch, ticks 90, channel 2"),
        ("plate, Channel 32", "pressure plate, channel 32"),
        ("red, channel 1", "red block"),
        ("pickup, dash", "ability pickup, dash"),
        ("pickup (gives: Wall Jump)", "ability pickup, wall-jump"),
        ("J, air-jump", "ability pickup"),
        ("brick", "breakable brick"),
    ] {
        assert_eq!(thing(typed).to_string(), written);
        assert_eq!(thing(written), thing(typed));
    }
    for (typed, words) in [
        ("switch, channel 0", "from 1 to 32"),
        ("blue block, channel 33", "from 1 to 32"),
        ("portal, channel 2", "`portal` has no channel"),
        ("portal, channel 2", "the same digit are a pair"),
        ("block, channel 2", "a `red block` or a `blue block`"),
        ("door, channel 2", "a `red block` or a `blue block`"),
        ("double jump", "write `pickup, double-jump`"),
        ("dash", "write `pickup, dash`"),
        ("Button, channel 2", "did you mean `switch`?"),
        ("power-up, dash", "did you mean `ability pickup`?"),
        ("bat, range 80", "set `bat-range` for the whole level"),
        ("switch, dash", "`switch` has no ability"),
        ("pickup, ability fly", "cannot give `fly`"),
        ("pickup, dahs", "did you mean `dash`?"),
        ("pickup, dash, wall-jump", "given twice"),
    ] {
        let report = Level::parse(&format!("1: {typed}\nP")).unwrap_err().in_file("a");
        assert!(report.contains(words), "{report}");
    }
}

/// Stored levels depend on these.
#[test]
fn a_later_tile_does_not_take_over_a_word_that_names_an_earlier_one() {
    let words =
        [("block", '%'), ("platform", '-'), ("turret", '{'), ("spikes", '^'), ("marker", '+')];
    for (word, glyph) in words {
        assert_eq!(thing(word).tile.glyph(), glyph);
    }
}
