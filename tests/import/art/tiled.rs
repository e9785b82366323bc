//! Tests of Tiled maps that `tmxrasterizer` cannot check: parallax, time, newer features and bad input.

use super::*;

/// A hidden floor under a map of one row, so that it is a level.
fn row(attributes: &str, inside: &str) -> String {
    let floor = layer("name='collision' visible='0'", "0,0,0,0,2,2,2,2");
    map(4, 2, attributes, &format!("{floor}{inside}"))
}

fn top_row(attributes: &str, gids: &str) -> String {
    layer(attributes, &format!("{gids},0,0,0,0"))
}

#[test]
fn the_background_colour_lies_behind_the_layers() {
    let art = art(&row("backgroundcolor='#0000ff'", &top_row("", "0,1,0,0")), "");
    assert_eq!(letters(&art, view(5, 2), BOTH_PASSES), "bbrgb bbbyb");
}

#[test]
fn parallax_goes_by_the_middle_of_the_view_and_multiplies_down_groups() {
    let slow = format!("<group parallaxx='2'>{}</group>", top_row("parallaxx='0.25'", "0,0,1,0"));
    let art = art(&row("parallaxoriginx='4'", &slow), "");
    let from = |x| letters(&art, TestView { corner: ivec2(x, 0), ..view(8, 1) }, BOTH_PASSES);
    assert_eq!([from(0), from(4), from(-4)], ["....rg..", "..rg....", "......rg"]);
}

#[test]
fn a_region_shows_what_the_whole_map_shows_there() {
    let layers = top_row("", "3,0,0,4") + &top_row("parallaxx='0.5'", "0,1,0,0");
    let [whole, part] = ["", "region=2,0,2,2"].map(|words| art(&row("", &layers), words));
    let there = TestView { corner: ivec2(4, 0), ..view(4, 1) };
    assert_eq!(letters(&whole, there, BOTH_PASSES), ".rgy");
    assert_eq!(letters(&part, view(4, 1), BOTH_PASSES), ".rgy");
}

#[test]
fn an_image_layer_repeats_only_the_way_that_it_is_told_to() {
    let seen = |repeats| {
        let image =
            format!("<imagelayer offsetx='1' {repeats}><image source='rgb_www.png'/></imagelayer>");
        letters(&art(&row("", &image), ""), view(6, 3), BOTH_PASSES)
    };
    assert_eq!(seen("repeatx='1'"), "brgbrg wwwwww ......");
    assert_eq!(seen("repeaty='1'"), ".rgb.. .www.. .rgb..");
}

const ANIMATED: &str =
    "<tileset firstgid='9' tilewidth='2' tileheight='1'><image source='rrgg.png'/>
    <tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='0' duration='50'/>
    </animation></tile></tileset>";

#[test]
fn each_frame_of_an_animation_lasts_its_own_time() {
    let art = art(&row("", &format!("{ANIMATED}{}", top_row("", "9,0,0,0"))), "");
    let at = |time| letters(&art, TestView { time_ms: time, ..view(1, 2) }, BOTH_PASSES);
    assert_eq!([0, 99, 100, 149, 150].map(at), [". g", ". g", ". r", ". r", ". g"]);
}

#[test]
fn a_renderer_that_is_kept_draws_what_a_new_one_does() {
    let layers = top_row("parallaxy='0.3'", "1,2,9,4") + &top_row("opacity='0.5'", "9,1,3,0");
    let art = art(&row("", &format!("{ANIMATED}{layers}")), "");
    let (mut kept, mut random) = (MapRenderer::new(art.clone()), fastrand::Rng::with_seed(8));
    for step in 0..120 {
        let corner = ivec2(random.i32(-90..200), random.i32(-90..90));
        let view = TestView {
            corner,
            cell_size: 64 + step / 40,
            time_ms: random.u64(..400),
            ..view(70, 66)
        };
        let fresh = rendered(&mut MapRenderer::new(art.clone()), view, BOTH_PASSES);
        assert!(rendered(&mut kept, view, BOTH_PASSES) == fresh, "{view:?}");
    }
}

#[test]
fn tiles_leave_no_seam_at_any_size() {
    let art = art(&row("", &top_row("offsetx='-0.5'", "2,2,2,2")), "");
    for cell in 1..50 {
        let seen = letters(&art, TestView { cell_size: cell, ..view(3 * cell, 1) }, BOTH_PASSES);
        assert_eq!(seen, "w".repeat(3 * cell as usize));
    }
}

#[test]
fn a_map_drawn_smaller_than_it_is_averages_its_pixels() {
    let art = art(&row("", &top_row("", "1,0,0,0")), "");
    let pixels =
        rendered(&mut MapRenderer::new(art), TestView { cell_size: 1, ..view(1, 1) }, BOTH_PASSES);
    assert_eq!(pixels, [[127, 127, 63, 255]]);
}

#[test]
fn a_tile_may_be_a_part_of_its_picture_fitted_to_the_grid() {
    let seen = |mode: &str| {
        let set = format!(
            "<tileset firstgid='9' tilerendersize='grid' fillmode='{mode}'>
             <tile id='0' x='1' y='1' width='1' height='2'><image source='kk_kr_kg.png'/></tile></tileset>"
        );
        let art = art(&row("", &(set + &top_row("", "9,0,0,0"))), "");
        letters(&art, TestView { cell_size: 4, ..view(4, 4) }, BOTH_PASSES)
    };
    assert_eq!(seen("stretch"), "rrrr rrrr gggg gggg");
    assert_eq!(seen("preserve-aspect-fit"), ".rr. .rr. .gg. .gg.");
}

#[test]
fn only_the_pictures_that_show_are_opened() {
    let lost =
        "<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='lost.png'/></tileset>";
    let with = |attributes| read(&row("", &(top_row(attributes, "9,0,0,0") + lost)), "", &[]).1;
    assert_eq!(with("").unwrap().unwrap_err(), "no lost.png");
    assert!(with("visible='0'").is_none() && with("opacity='0'").is_none());
}

#[test]
fn a_picture_is_beside_the_tileset_that_names_it() {
    let set = "<tileset tilewidth='2' tileheight='2'><image source='lost.png'/></tileset>";
    let text = row("", &(top_row("", "9,0,0,0") + "<tileset firstgid='9' source='sets/a.tsx'/>"));
    let error = |files| read(&text, "", files).1.unwrap().unwrap_err();
    let files = [("sets/a.tsx", set)];
    assert_eq!(error(&files), "no sets/lost.png");
    assert_eq!(error(&[]), "tileset `sets/a.tsx`: no such file");
}

#[test]
fn too_many_depths_of_parallax_cost_the_art_and_not_the_level() {
    let layers: String = (0..33).map(|n| top_row(&format!("parallaxx='{n}'"), "1,0,0,0")).collect();
    let (imported, art) = read(&row("", &layers), "", &[]);
    assert_eq!(imported.level.width(), 4);
    crate::assert_says(&art.unwrap().unwrap_err(), &["more than 32"]);
}

#[test]
fn no_number_makes_drawing_panic_or_hang() {
    const NUMBERS: [&str; 12] =
        ["0", "-1", "1", "3", "0.5", "1e-9", "1e9", "-1e18", "1e300", "NaN", "inf", "2147483647"];
    let text = row(
        "parallaxoriginx='@'",
        "<tileset firstgid='9' tilewidth='@' tileheight='1' margin='@' spacing='@'>
         <tileoffset x='@' y='@'/><image source='rgby.png'/>
         <tile id='1' x='@' width='@'><image source='rg.png'/></tile></tileset>
         <imagelayer repeatx='1' repeaty='1' offsetx='@' parallaxy='@'><image source='r-.png'/></imagelayer>
         <objectgroup opacity='@' parallaxx='@'><object gid='10' x='@' y='@' width='@' height='@' rotation='@'/>
         <object gid='9' width='@' height='@' opacity='@'/></objectgroup>",
    );
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(16), 0);
    for _ in 0..400 {
        let mut number = || NUMBERS[if random.u8(..4) == 0 { random.usize(..12) } else { 2 }];
        let text = text.split('@').map(String::from).reduce(|all, next| all + number() + &next);
        let (options, text) = (Default::default(), text.unwrap());
        let mut open = |_: &str| Err(String::new());
        let read = import::read_with_art(text.as_bytes(), &options, &mut open, Some(&mut spelt));
        if let Ok((_, Some(Ok(art)))) = read {
            let view = TestView { corner: IVec2::splat(8), cell_size: 1 + drawn % 3, ..view(4, 4) };
            let pixels = rendered(&mut MapRenderer::new(art.into()), view, BOTH_PASSES);
            assert!(pixels.iter().all(|pixel| pixel[3] == 255), "{text}");
            drawn += 1;
        }
    }
    assert!(drawn > 100, "{drawn}");
}

#[test]
fn a_picture_that_cannot_be_read_costs_only_what_shows_it() {
    let lost =
        "<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='lost.png'/></tileset>
        <imagelayer><image source='gone.png'/></imagelayer>";
    let art = art(&row("", &(top_row("", "9,2,0,0") + lost)), "");
    assert_eq!(letters(&art, view(4, 1), BOTH_PASSES), "..ww");
    assert_eq!(art.missing, ["no lost.png", "no gone.png"]);
}

#[test]
fn an_objects_direction_turns_its_picture() {
    for (class, direction, wanted) in [
        ("floor spikes", "up", "rg by"),
        ("floor spikes", "right", "br yg"),
        ("floor spikes", "left", "gy rb"),
        ("floor spikes", "down", "by rg"),
        ("left conveyor", "right", "gr yb"),
    ] {
        let own = crate::tiled::properties(&[("direction", direction)]);
        let object = format!(
            "<objectgroup><object gid='1' type='{class}' y='2'>{own}</object></objectgroup>"
        );
        let art = art(&row("", &object), "");
        assert_eq!(letters(&art, view(2, 2), BOTH_PASSES), wanted, "{class} {direction}");
    }
}

#[test]
fn a_tile_shows_its_spikes_however_it_is_flipped() {
    let gids = format!("0,0,0,0,0,1,{},0", 1_u32 << 30 | 1);
    let layers = layer("name='floor spikes'", &gids) + &layer("name='Art'", "1,0,0,0,0,0,0,1");
    let art = art(&map(4, 2, "", &layers), "");
    assert!((1..3).all(|x| !art.leaves_out(snap8::collide::Cell::new(x, 1))));
}
