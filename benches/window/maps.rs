//! Writes any text level as a Tiled map with ten layers of art, like a finished game's, for `frame_time`.

use std::fmt::Write;

use glam::{IVec2, Vec2};
use snap8::image::{Color, Image};

use crate::desktop::Desktop;

/// Writes a PNG of noise. `is_opaque` is given each pixel's x and y, from 0 to 1.
fn write_noise(
    desktop: &Desktop,
    name: &str,
    size: [u32; 2],
    is_opaque: impl Fn(f32, f32) -> bool,
) {
    let size = IVec2::from(size.map(|side| side as i32));
    fastrand::seed(8);
    let image = Image::from_fn(size, |at| {
        let Vec2 { x, y } = at.as_vec2() / size.as_vec2();
        let alpha = if is_opaque(x, y) { 255 } else { 0 };
        Color([fastrand::u8(1..), fastrand::u8(..), fastrand::u8(..), alpha])
    });
    std::fs::write(desktop.path(name), image.to_png().unwrap()).unwrap();
}

/// Writes `rows` as a map with tiles of `tile` pixels. It has a sky and two ranges of hills with
/// parallax, a translucent wall, the ground, and animated tiles in front of the player.
/// Each still tile is one of `variants` images, at random.
pub fn write(desktop: &Desktop, name: &str, rows: &str, tile: u32, variants: u32) {
    write_noise(desktop, &format!("{name}-sky.png"), [16 * tile; 2], |_, _| true);
    write_noise(desktop, &format!("{name}-hills.png"), [16 * tile; 2], |x, y| {
        y > (2.0 * x - 1.0).abs()
    });
    // A row for each variant: two whole tiles, and the two frames of a half tile.
    write_noise(desktop, &format!("{name}-tiles.png"), [4 * tile, variants * tile], |x, y| {
        x < 0.5 || (y * variants as f32).fract() > 0.5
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
    for (attributes, glyphs, first, variants) in [
        ("name='decor' opacity='0.5'", ".", 2, variants),
        ("name='ground'", "#", 1, variants),
        ("name='one way'", "=", 2, variants),
        ("name='coins'", "o", 2, 1),
        ("name='start'", "P", 2, 1),
        ("name='goal'", "G", 2, 1),
        ("name='foreground'", "o=", 3, 1),
    ] {
        let gid = |cell| if glyphs.contains(cell) { first + 4 * random.u32(..variants) } else { 0 };
        let gids: Vec<_> =
            rows.lines().flat_map(str::chars).map(gid).map(|gid| gid.to_string()).collect();
        let gids = gids.join(",");
        write!(map, "<layer {attributes}><data encoding='csv'>{gids}</data></layer>").unwrap();
    }
    desktop.write(name, &(map + "</map>"));
}
