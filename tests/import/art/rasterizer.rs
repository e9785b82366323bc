//! Compares our rendering of a map with that of `tmxrasterizer`, which comes with Tiled.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::*;

/// What rounding may make of a colour that is blended several times, out of 255.
const ROUNDING: u8 = 4;

/// Runs one of the programs that Debian's `tiled` installs.
fn run(program: &str, args: &[&str], folder: &Path) {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder).env("QT_QPA_PLATFORM", "offscreen");
    let output = command.env("XDG_CONFIG_HOME", folder).output().expect(program);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn open_png(path: &Path) -> RawImage {
    let mut decoder = png::Decoder::new(File::open(path).unwrap());
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = match info.color_type {
        png::ColorType::Rgba => bytes.as_chunks().0.to_vec(),
        _ => bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
    };
    (ivec2(info.width as i32, info.height as i32), pixels)
}

/// Writes noise in squares of `grain`. Some of it is clear, some translucent and some magenta.
fn write_noise(path: &Path, width: u32, height: u32, grain: u32) {
    let pixel = |index: u32| {
        let square = index % width / grain + index / width / grain * 1000;
        let mut random = fastrand::Rng::with_seed((square * width).into());
        let [red, green, blue] = [(); 3].map(|()| random.u8(..));
        match random.u8(..8) {
            0 => [0; 4],
            // Tiled washes a translucent pixel out when it tints it, so the tinted image has none.
            1 if !path.ends_with("tall.png") => [red, green, blue, 128],
            2 => [255, 0, 255, 255],
            _ => [red, green, blue, 255],
        }
    };
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgba);
    let bytes: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
}

/// The share of the pixels in which the two renderings of the map `name` differ, on black.
/// `corner` is where Tiled's begins, from the level's corner.
fn difference(folder: &Path, name: &str, words: &str, corner: IVec2, time: u64) -> f64 {
    // In Tiled 1.8, `tmxrasterizer` reads no templates, and no `repeatx` or `repeaty` from JSON.
    let xml = name.replace(".json", ".tmx");
    let mut flat = &*xml;
    if fs::read_to_string(folder.join(&xml)).unwrap().contains("template") {
        flat = "flat.tmx";
        run("tiled", &["--detach-templates", "--export-map", &xml, flat], folder);
    }
    let args = ["--no-smoothing", "--advance-animations", &time.to_string(), flat, "out.png"];
    run("tmxrasterizer", &args, folder);
    let (size, theirs) = open_png(&folder.join("out.png"));
    let mut open = |path: &str| fs::read(folder.join(path)).map_err(|error| error.to_string());
    let mut pictures = |path: &str| Ok(open_png(&folder.join(path)));
    let (bytes, options) = (open(name).unwrap(), crate::options(words));
    let read = import::read_with_art(&bytes, &options, &mut open, Some(&mut pictures));
    let art = read.unwrap().1.unwrap().unwrap();
    let view = TestView { corner, size, cell_size: art.cell_size(), time_ms: time };
    let ours = rendered(&mut MapRenderer::new(art.into()), view, BOTH_PASSES);
    let differs = |(ours, theirs): &(&Rgba, &Rgba)| {
        let on_black = |part: usize| (u32::from(theirs[part]) * u32::from(theirs[3]) / 255) as u8;
        (0..3).any(|part| ours[part].abs_diff(on_black(part)) > ROUNDING)
    };
    ours.iter().zip(&theirs).filter(differs).count() as f64 / ours.len() as f64
}

const TILESETS: &str = "<tileset firstgid='1' source='sets/sheet.tsx'/>
    <tileset firstgid='21' name='tall' tilewidth='16' tileheight='24'><tileoffset x='3' y='-2'/>
      <image source='tall.png' trans='ff00ff'/></tileset>
    <tileset firstgid='31' name='loose' tilewidth='32' tileheight='24' objectalignment='top'>
      <tile id='0'><image source='tall.png'/></tile><tile id='4'><image source='coarse.png'/></tile></tileset>";
const SHEET: &str = "<tileset name='sheet' tilewidth='8' tileheight='8' margin='2' spacing='1'>
    <image source='sheet.png'/><tile id='5'><animation><frame tileid='0' duration='100'/>
    <frame tileid='7' duration='100'/><frame tileid='2' duration='300'/></animation></tile></tileset>";
const TEMPLATE: &str = "<template><tileset firstgid='7' source='sheet.tsx'/>
    <object gid='9' width='16' height='8' rotation='90'/></template>";

/// `count` gids from `choices`, with every mix of flips.
fn gids(seed: u64, count: usize, choices: &[u32]) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let gid = |_| match random.choice(choices).unwrap() {
        0 => "0".to_string(),
        gid => (gid | random.u32(..8) << 29).to_string(),
    };
    (0..count).map(gid).collect::<Vec<_>>().join(",")
}

fn tiles(attributes: &str, choices: &[u32]) -> String {
    let gids = gids(attributes.len() as u64, 120, choices);
    layer(&format!("width='12' height='10' {attributes}"), &gids)
}

/// The attributes and the layers of each map, and the share of its pixels that may differ.
fn cases() -> Vec<(&'static str, String, f64)> {
    let (small, large) = (&[0, 1, 2, 3, 4, 6, 8][..], &[0, 0, 0, 0, 21, 22, 31, 3][..]);
    let objects = |order| {
        format!(
            "<objectgroup draworder='{order}' opacity='0.8'><object gid='21' x='20' y='50'/>
             <object gid='2147483683' x='30' y='30'/><object gid='1073741827' x='24' y='40' width='24' height='16'/>
             <object gid='22' x='80' y='40' rotation='180'/><object gid='1' x='9' y='9' visible='0'/>
             <object template='sets/thing.tx' x='60' y='50'/><object template='sets/thing.tx' gid='21' x='4' y='4' rotation='0'/>
             </objectgroup>"
        )
    };
    let grouped = format!(
        "{}<group opacity='0.7' offsetx='3' tintcolor='#ffc080'><group offsety='5'>{}</group>
         <group visible='0'>{}</group></group>",
        tiles("", small),
        tiles("opacity='0.6' offsetx='2' tintcolor='#c080ffff'", &[0, 21]),
        tiles("name='hidden'", small),
    );
    let images = "<imagelayer repeatx='1' repeaty='1'><image source='coarse.png'/></imagelayer>
        <imagelayer offsetx='7' offsety='9' opacity='0.5'><image source='tall.png' trans='ff00ff'/></imagelayer>";
    let turned = "<objectgroup><object gid='35' x='50' y='8' width='61' height='50' rotation='17'/></objectgroup>";
    vec![
        ("", tiles("", small), 0.0),
        ("renderorder='right-down'", tiles("", large), 0.0),
        ("renderorder='left-up'", tiles("", large), 0.0),
        ("", grouped, 0.0),
        ("", objects("topdown"), 0.0),
        ("", objects("index"), 0.0),
        ("", images.into(), 0.0),
        // The two round a place on a slanted edge differently.
        ("", turned.into(), 0.02),
    ]
}

/// A folder with the tilesets, templates and images that the maps here use.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("sets")).unwrap();
    fs::write(path("sets/sheet.tsx"), SHEET).unwrap();
    fs::write(path("sets/thing.tx"), TEMPLATE).unwrap();
    write_noise(&path("sets/sheet.png"), 41, 21, 1);
    write_noise(&path("tall.png"), 32, 24, 1);
    write_noise(&path("coarse.png"), 30, 20, 10);
    folder
}

/// Compares the map as XML, and as Tiled saves it in JSON.
fn compare(attributes: &str, layers: &str, corner: IVec2, allowed: f64) {
    let folder = folder();
    let text = format!(
        "<map version='1.8' orientation='orthogonal' width='12' height='10' tilewidth='8' tileheight='8'
         backgroundcolor='#000000' {attributes}>{TILESETS}{layers}
         <objectgroup name='collision' visible='0'><object x='0' y='8' width='8' height='8'/></objectgroup></map>"
    );
    fs::write(folder.path().join("map.tmx"), &text).unwrap();
    run("tiled", &["--export-map", "json", "map.tmx", "map.json"], folder.path());
    for (name, time) in [("map.tmx", 0), ("map.json", 150)] {
        let share = difference(folder.path(), name, "", corner, time);
        assert!(share <= allowed, "{share} of {name} differs: {attributes} {layers:.200}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiles_groups_objects_and_images_are_as_tiled_draws_them() {
    for (attributes, layers, allowed) in cases() {
        compare(attributes, &layers, IVec2::ZERO, allowed);
    }
}

#[test]
#[ignore = "needs Tiled"]
fn an_infinite_map_is_as_tiled_draws_it() {
    let chunk = |x: i32| {
        let gids = gids(x.unsigned_abs().into(), 256, &[1, 2, 3, 21]);
        format!("<chunk x='{x}' y='-16' width='16' height='16'>{gids}</chunk>")
    };
    let layer = layer("name='sky' width='12' height='10'", &(chunk(0) + &chunk(-16)));
    // The level has four rows of air above the tiles.
    compare("infinite='1'", &layer, ivec2(0, 32), 0.0);
}

#[test]
#[ignore = "needs Tiled's Sticker Knight example, in the folder that SNAP8_STICKER_KNIGHT names"]
fn sticker_knight_is_as_tiled_draws_it() {
    let maps = std::env::var_os("SNAP8_STICKER_KNIGHT").expect("SNAP8_STICKER_KNIGHT is set");
    let maps = fs::canonicalize(maps).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(&maps).unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for name in ["sandbox.tmx", "sandbox2.tmx"] {
        // `tmxrasterizer` draws neither parallax nor a background, and the game draws the things.
        let text = fs::read_to_string(maps.join(name)).unwrap().replace(" parallax", " unused");
        let text = text.replace("backgroundcolor", "backgroundcolor='#000000' unused");
        let text = text.replace("template=\"", &format!("template=\"{}/", maps.display()));
        fs::write(folder.path().join(name), text.replace("name=\"game\"", "visible='0'")).unwrap();
        let words = "solid=layer:ground";
        let share = difference(folder.path(), name, words, IVec2::ZERO, 0);
        eprintln!("{name}: {:.3}% of the pixels differ", share * 100.0);
        assert!(share < 0.005, "{name}");
    }
}
