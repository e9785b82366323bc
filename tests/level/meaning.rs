use snap8::collide::{Aabb, Cell, px};
use snap8::ivec2;
use snap8::level::{Ability, Key, Level, Theme, Tile};

fn text_of(text: &str) -> String {
    Level::parse(text).unwrap().to_text()
}

#[test]
fn short_rows_are_padded_and_only_inner_blank_lines_count() {
    assert_eq!(text_of("\n\n P   \n\n####\n\n \n"), ".P..\n....\n####\n");
}

#[test]
fn beyond_the_sides_is_wall_and_above_and_below_is_air() {
    let level = Level::parse("P.\n##").unwrap();
    let tiles = [(-1, 0), (2, -50), (0, -50), (1, 2)].map(|(x, y)| level.tile(Cell::new(x, y)));
    assert_eq!(tiles, [Tile::Solid, Tile::Solid, Tile::Air, Tile::Air]);
}

#[test]
fn the_player_starts_centred_with_feet_on_the_cells_lower_edge() {
    let level = Level::parse("hitbox: 11x20\n..P..\n#####").unwrap();
    let expected = Aabb::new(ivec2(px(29) / 2, px(-12)), ivec2(px(11), px(20)));
    assert_eq!(level.hitbox_at(level.start()), expected);
}

#[test]
fn the_header_sets_what_it_names() {
    let header = "name: A: b; c\ntheme: Summit\nrun-speed: 64\ngravity: .21 ; low\nabilities: wall jump, Dash";
    let level = Level::parse(&format!("{header}\nP")).unwrap();
    let tuning = level.tuning();
    assert_eq!((level.name(), level.theme()), (Some("A: b; c"), Theme::Summit));
    assert_eq!((tuning.run_speed, tuning.gravity), (px(64), 54));
    assert!(tuning.abilities.wall_jump && tuning.abilities.dash && !tuning.abilities.air_jump);
}

#[test]
fn comments_and_the_order_of_keys_survive_writing() {
    let text = "; one\ngravity: 0.5 ; two\n\nname: N\n.P ; three\n; four\n##\n; five\n";
    assert_eq!(text_of(text), text);
}

#[test]
fn every_tile_has_its_own_glyph_and_a_row_in_the_manual() {
    let manual = include_str!("../../docs/reference/levels.md").replace("\\|", "|");
    for &tile in Tile::ALL {
        assert_eq!(Tile::from_glyph(tile.glyph()), Some(tile));
        assert!(manual.contains(&format!("`{}`", tile.glyph())), "{tile:?}");
    }
}

#[test]
fn any_grid_that_is_written_reads_back_equal() {
    let mut random = fastrand::Rng::with_seed(8);
    let letters = ['o', 'S', 'K', 'B', 'W', 'G', 'v', 'C'];
    let glyphs: Vec<char> =
        Tile::ALL.iter().map(|tile| tile.glyph()).filter(|&glyph| !"PA".contains(glyph)).collect();
    for round in 0..2000 {
        // Rows of letters alone are the ones that could be taken for a title.
        let glyphs = if round % 2 == 0 { &letters[..] } else { &glyphs };
        let (width, height) = (random.usize(1..7), random.usize(1..4));
        let mut cells: Vec<char> =
            (0..width * height).map(|_| *random.choice(glyphs).unwrap()).collect();
        cells[random.usize(..width * height)] = 'P';
        let text: String = cells.chunks(width).flat_map(|row| row.iter().chain(&['\n'])).collect();
        assert_eq!(Level::parse(&text).map(|level| level.to_text()), Ok(text));
    }
}

#[test]
fn the_largest_level_is_read_whole() {
    let row = "o".repeat(1024) + "\n";
    let level = Level::parse(&format!("P\n{}", row.repeat(1023))).unwrap();
    assert_eq!((level.width(), level.height()), (1024, 1024));
    assert_eq!(level.cells_of(Tile::Coin).count(), 1024 * 1023);
}

#[test]
fn setting_a_key_badly_changes_nothing() {
    let mut level = Level::parse(".P#\n###").unwrap();
    let before = level.clone();
    assert!(level.set("hitbox", "20x7").is_err() && level.set("gravity", "x").is_err());
    assert_eq!(level, before);
    level.set("name", "two\nlines\u{1b}").unwrap();
    assert_eq!(level.to_text(), "name: two lines\n.P#\n###\n");
}

#[test]
fn a_level_is_built_from_tiles_that_fill_its_grid() {
    let tiles = || vec![Tile::Start, Tile::Goal, Tile::Solid, Tile::Solid];
    assert_eq!(Level::from_tiles(2, 2, tiles()), Level::parse("PG\n##"));
    for (width, height) in [(3, 2), (1, 1), (-2, -2), (0, 4), (i32::MAX, i32::MAX)] {
        let error = Level::from_tiles(width, height, tiles()).unwrap_err();
        assert_eq!(error.message(), format!("4 tiles do not make a {width} x {height} grid"));
    }
    let too_wide = Level::from_tiles(1025, 1, vec![Tile::Air; 1025]).unwrap_err();
    assert!(too_wide.message().contains("too large"));
}

#[test]
fn every_ability_and_theme_is_set_by_its_name() {
    let mut level = Level::parse("P").unwrap();
    for &ability in Ability::ALL {
        let more = level.tuning().abilities.toggled(ability);
        level.set("abilities", &more.to_string()).unwrap();
        assert!(level.tuning().abilities == more && more.has(ability), "{ability:?}");
    }
    for &theme in Theme::ALL {
        level.set("theme", theme.name()).unwrap();
        assert_eq!(level.theme(), theme);
    }
}

#[test]
fn every_number_takes_its_whole_range_and_no_more_as_the_manual_says() {
    for (key, range) in Key::all().filter_map(|key| Some((key.name(), key.range()?))) {
        let mut level = Level::parse("P").unwrap();
        let (least, most) = range.into_inner();
        let row = format!("| `{key}` | {} | {least} to {most} |", level.get(key).unwrap());
        assert!(include_str!("../../docs/reference/levels.md").contains(&row), "{row}");
        let taken = [least - 1, least, most, most + 1].map(|n| level.set(key, &n.to_string()));
        assert_eq!(taken.map(|result| result.is_ok()), [false, true, true, false], "{key}");
    }
}

#[test]
fn a_tile_that_points_left_has_a_mirror_image_that_points_right() {
    for &tile in Tile::ALL {
        assert_eq!(tile.mirrored().mirrored(), tile);
        if tile.name().contains("left") {
            assert_eq!(tile.mirrored().name(), tile.name().replace("left", "right"));
        }
    }
}
