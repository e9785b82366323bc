//! A Tiled map with the layers of a finished game, for any text level.

use std::fmt::Write;
use std::fs::File;

use crate::desktop::Desktop;

/// Writes a picture of noise in which the pixels that `shows` refuses are clear.
fn picture(
    desktop: &Desktop,
    name: &str,
    [width, height]: [u32; 2],
    shows: impl Fn(f32, f32) -> bool,
) {
    let mut random = fastrand::Rng::with_seed(8);
    let pixel = |index: u32| {
        let (x, y) =
            ((index % width) as f32 / width as f32, (index / width) as f32 / height as f32);
        [random.u8(1..), random.u8(..), random.u8(..), if shows(x, y) { 255 } else { 0 }]
    };
    let bytes: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    let mut encoder = png::Encoder::new(File::create(desktop.path(name)).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
}

/// Writes `rows` as a map with tiles of `tile` pixels. It has a sky and two ranges of hills with
/// parallax, a see-through wall, the ground, and animated tiles in front of the player.
/// Each still tile is one of `looks` pictures, at random.
pub fn write(desktop: &Desktop, name: &str, rows: &str, tile: u32, looks: u32) {
    picture(desktop, &format!("{name}-sky.png"), [16 * tile; 2], |_, _| true);
    picture(desktop, &format!("{name}-hills.png"), [16 * tile; 2], |x, y| {
        y > (2.0 * x - 1.0).abs()
    });
    // A row for each look: two whole tiles, and the two frames of a half tile.
    picture(desktop, &format!("{name}-tiles.png"), [4 * tile, looks * tile], |x, y| {
        x < 0.5 || (y * looks as f32).fract() > 0.5
    });
    let side = rows.lines().count();
    let mut map = format!(
        "<map width='{side}' height='{side}' tilewidth='{tile}' tileheight='{tile}'>
         <tileset firstgid='1' tilewidth='{tile}' tileheight='{tile}'><image source='{name}-tiles.png'/>
         <tile id='2'><animation><frame tileid='2' duration='150'/><frame tileid='3' duration='150'/>
         </animation></tile></tileset>"
    );
    for (part, speed) in [("sky", 0.1), ("hills", 0.3), ("hills", 0.6)] {
        let layer = format!("imagelayer repeatx='1' repeaty='1' parallaxx='{speed}'");
        write!(map, "<{layer}><image source='{name}-{part}.png'/></imagelayer>").unwrap();
    }
    let mut random = fastrand::Rng::with_seed(8);
    for (attributes, glyphs, first, looks) in [
        ("name='decor' opacity='0.5'", ".", 2, looks),
        ("name='ground'", "#", 1, looks),
        ("name='one way'", "=", 2, looks),
        ("name='coins'", "o", 2, 1),
        ("name='start'", "P", 2, 1),
        ("name='goal'", "G", 2, 1),
        ("name='foreground'", "o=", 3, 1),
    ] {
        let gid = |cell| if glyphs.contains(cell) { first + 4 * random.u32(..looks) } else { 0 };
        let gids: Vec<_> =
            rows.lines().flat_map(str::chars).map(gid).map(|gid| gid.to_string()).collect();
        let gids = gids.join(",");
        write!(map, "<layer {attributes}><data encoding='csv'>{gids}</data></layer>").unwrap();
    }
    desktop.write(name, &(map + "</map>"));
}
