//! The layout of a game's sprite sheet, `sprites.png`. Reads one, and makes the one that a new game
//! starts with.
//!
//! It has one *page* the size of a PICO-8 sheet, or two side by side. From the top, the first has
//! eight rows of 8x8 frames, the title's logo, and the backdrop. The second has only frames.

use std::path::Path;

use glam::{IVec2, ivec2};
use snap8::image::{Color, Image};

use super::{Sprites, Strip};
use crate::platform::{Error, Result};

pub const SHEET_FILE: &str = "sprites.png";

/// The size of one page.
const SIZE: IVec2 = ivec2(128, 128);
/// The size with both pages.
const WIDE_SIZE: IVec2 = ivec2(2 * SIZE.x, SIZE.y);
/// The size at which the backdrop fills the screen.
const TALL_SIZE: IVec2 = ivec2(128, BACKDROP_TOP + 128);
const FRAME: IVec2 = ivec2(8, 8);
const LOGO_TOP: i32 = 64;
const BACKDROP_TOP: i32 = 80;
/// As many as an indexed PNG holds.
const MAX_COLORS: usize = 256;

/// Each row's sprites from left to right, with their numbers of frames.
/// Existing games depend on this layout, and may have drawn anything in its gaps.
#[rustfmt::skip]
const ROWS: [&[(&str, i32)]; 8] = [
    &[("idle", 3), ("run", 4), ("airborne", 3), ("climb", 2), ("swim", 3)],
    &[("meadow/solid", 7), ("meadow/trim", 3), ("one_way", 4), ("ladder", 2)],
    &[("works/solid", 7), ("works/trim", 3), ("spikes", 4), ("spring", 2)],
    &[("summit/solid", 7), ("summit/trim", 3), ("crumble", 3), ("checkpoint", 3)],
    &[("shore/solid", 7), ("shore/trim", 3), ("goal", 3), ("door", 2), ("key", 1)],
    &[("ice", 7), ("conveyor", 8), ("sign", 1)],
    &[("water", 4), ("waves", 4), ("coin", 4), ("platform", 4)],
    &[("walker", 2), ("saw", 2), ("ball", 2), ("turret", 2), ("bullet", 1), ("hub", 1),
      ("wooden_crate", 1), ("turn", 1)],
];

/// The same for the second page, which has room for 16 rows. A new sprite goes at the end of a row,
/// or in a new one.
#[rustfmt::skip]
const SECOND_PAGE_ROWS: &[&[(&str, i32)]] = &[
    &[("switch", 2), ("timed_switch", 1), ("plate", 2), ("red_block", 2), ("blue_block", 2)],
    &[("pickup", 3), ("brick", 1), ("bat", 4), ("portal", 4)],
    &[("castle/solid", 7), ("castle/trim", 3)],
];

/// Each sprite's name, and the top left pixel of each of its frames.
fn layout() -> Vec<(&'static str, Vec<IVec2>)> {
    let mut strips = Vec::new();
    for (rows, page) in [&ROWS[..], SECOND_PAGE_ROWS].into_iter().zip(0..) {
        for (row, y) in rows.iter().zip(0..) {
            let mut corners = (0..).map(|x| ivec2(page * SIZE.x, 0) + ivec2(x, y) * FRAME);
            for &(name, frames) in *row {
                strips.push((name, corners.by_ref().take(frames as usize).collect()));
            }
        }
    }
    strips
}

/// The sheet's rows, for the web page to label. Each block is its name, and its left, top, width
/// and height in pixels.
#[cfg(target_arch = "wasm32")]
pub fn block_rows() -> Vec<Vec<(&'static str, [i32; 4])>> {
    let sprites = layout().into_iter().map(|(name, corners)| {
        (name, [corners[0].x, corners[0].y, FRAME.x * corners.len() as i32, FRAME.y])
    });
    let logo = ("title logo", [0, LOGO_TOP, SIZE.x, BACKDROP_TOP - LOGO_TOP]);
    let backdrop = ("backdrop", [0, BACKDROP_TOP, SIZE.x, SIZE.y - BACKDROP_TOP]);
    let blocks: Vec<_> = sprites.chain([logo, backdrop]).collect();
    blocks.chunk_by(|(_, [_, a, ..]), (_, [_, b, ..])| a == b).map(Vec::from).collect()
}

/// The built-in art as a PNG to paint over. Its logo and backdrop are empty.
pub fn starter_sheet() -> Result<Vec<u8>> {
    let (built_in, mut sheet) = (Sprites::built_in(), Image::from_fn(WIDE_SIZE, |_| Color::CLEAR));
    for (name, corners) in layout() {
        let Some(strip) = built_in.get(name) else { continue };
        for (corner, index) in corners.into_iter().zip(0..) {
            let rows = strip.frame(index).pixels.chunks(FRAME.x as usize);
            for (row, y) in rows.zip(corner.y..) {
                sheet.pixels[(y * WIDE_SIZE.x + corner.x) as usize..][..row.len()]
                    .copy_from_slice(row);
            }
        }
    }
    Ok(sheet.to_png()?)
}

/// The sprites that the author has drawn: those that are neither blank nor the same as the built-in
/// ones.
pub fn read_sheet(path: &Path, bytes: &[u8]) -> Result<Sprites> {
    let mut sheet = Image::from_png(bytes, &check_size).map_err(|why| Error::refused(path, why))?;
    // PICO-8 saves no transparency, and takes black to be clear.
    let black_is_clear = sheet.pixels.iter().all(|color| color.is_opaque());
    for color in &mut sheet.pixels {
        if color.is_clear() || black_is_clear && *color == Color::Black {
            *color = Color::CLEAR;
        }
    }
    check_colors(&sheet).map_err(|reason| Error::refused(path, reason))?;

    let crop = |corner: IVec2, size| Image::from_fn(size, |at| sheet.pixel(corner + at));
    let (built_in, mut strips) = (Sprites::built_in(), Vec::new());
    let standing = crop(IVec2::ZERO, FRAME);
    let is_player_redrawn =
        built_in.get("idle").is_some_and(|original| is_redrawn(&standing, original, 0));
    for (name, corners) in layout().into_iter().filter(|(_, corners)| corners[0].x < sheet.size.x) {
        let Some(original) = built_in.get(name) else { continue };
        let mut frames: Vec<_> = corners.iter().map(|&corner| crop(corner, FRAME)).collect();
        // The first row is the player. Fill any pose that was not redrawn with one that was, or the
        // author's character would turn into snap8's when it jumps or blinks.
        if is_player_redrawn && corners[0].y == 0 && corners[0].x < SIZE.x {
            let first = frames.iter().zip(0..).find(|(frame, at)| is_redrawn(frame, original, *at));
            let first = first.map_or(&standing, |first| first.0).clone();
            let others =
                frames.iter_mut().zip(0..).filter(|(it, at)| !is_redrawn(it, original, *at));
            others.for_each(|(frame, _)| frame.clone_from(&first));
        }
        strips.extend(redrawn_strip(name, &frames, original).map(|strip| (name, strip)));
    }
    for (name, top, end) in
        [("own_logo", LOGO_TOP, BACKDROP_TOP), ("own_backdrop", BACKDROP_TOP, sheet.size.y)]
    {
        let image = crop(ivec2(0, top), ivec2(SIZE.x, end - top));
        strips.extend((!image.is_blank()).then(|| (name, Strip(vec![image]))));
    }
    Ok(Sprites(strips))
}

fn is_redrawn(frame: &Image, original: &Strip, index: u32) -> bool {
    !frame.is_blank() && frame != original.frame(index)
}

/// The sprite's frames, if the author has redrawn any. A blank frame repeats the first drawn one,
/// so that one drawing is enough for a whole sprite.
fn redrawn_strip(name: &str, frames: &[Image], original: &Strip) -> Option<Strip> {
    let numbered = || frames.iter().zip(0..);
    if !numbered().any(|(frame, index)| is_redrawn(frame, original, index)) {
        return None;
    }
    let first = frames.iter().find(|frame| !frame.is_blank())?;
    let filled = numbered().map(|(frame, index)| match frame.is_blank() {
        false => frame,
        // Spikes that point another way would mislead, as would an open block that looks solid.
        true if ["spikes", "red_block", "blue_block", "pickup"].contains(&name) => {
            original.frame(index)
        }
        true => first,
    });
    Some(Strip(filled.cloned().collect()))
}

fn check_size(size: IVec2) -> Result<(), String> {
    if [SIZE.x, WIDE_SIZE.x].contains(&size.x) && [SIZE.y, TALL_SIZE.y].contains(&size.y) {
        return Ok(());
    }
    let [found, normal, wide] =
        [size, SIZE, WIDE_SIZE].map(|size| format!("{}x{}", size.x, size.y));
    let tall = TALL_SIZE.y;
    Err(format!(
        "its size is {found}, and a sprite sheet is {normal} or {wide} pixels, or {tall} high \
         with a tall backdrop\n\
         help: export it at 100%, or change the size of its canvas without scaling the art"
    ))
}

fn check_colors(sheet: &Image) -> Result<(), String> {
    let mut seen = Vec::new();
    for (color, index) in sheet.pixels.iter().zip(0..) {
        if !color.is_clear() && !seen.contains(color) {
            seen.push(*color);
        }
        if seen.len() > MAX_COLORS {
            let (x, y) = (index % sheet.size.x, index / sheet.size.x);
            return Err(format!(
                "it has more colours than the limit of {MAX_COLORS}, which it passes at pixel {x},{y}\n\
                 help: smooth scaling and soft brushes add colours; convert it to indexed colour"
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEAL: Color = Color([1, 128, 130, 255]);

    fn read(size: IVec2, color: impl Fn(IVec2) -> Color) -> Result<Sprites> {
        read_sheet(Path::new(SHEET_FILE), &Image::from_fn(size, color).to_png().unwrap())
    }

    fn names(sprites: &Sprites) -> Vec<&str> {
        sprites.0.iter().map(|sprite| sprite.0).collect()
    }

    #[test]
    fn every_sprite_has_a_place_for_all_its_frames() {
        let (layout, built_in) = (layout(), Sprites::built_in());
        for (name, corners) in &layout {
            let Strip(frames) = built_in.get(name).expect(name);
            assert!(frames.len() <= corners.len() && frames[0].size == FRAME, "{name}");
            let page = corners[0] / SIZE;
            assert!(page.y == 0 && corners.iter().all(|&corner| corner / SIZE == page), "{name}");
        }
    }

    #[test]
    fn the_starter_sheet_changes_nothing_with_or_without_its_transparency() {
        let starter = Image::from_png(&starter_sheet().unwrap(), &check_size).unwrap();
        for size in [SIZE, WIDE_SIZE] {
            assert_eq!(read(size, |at| starter.pixel(at)).unwrap(), Sprites::default());
            let opaque = read(size, |at| starter.pixel(at).over(Color::Black));
            assert_eq!(names(&opaque.unwrap()), [""; 0]);
        }
    }

    #[test]
    fn a_released_sheet_gives_only_what_its_author_drew_whatever_is_in_its_gaps() {
        let released = include_bytes!("../../../tests/released-sprites.png");
        let released = Image::from_png(released, &check_size).unwrap();
        let is_drawn =
            |at: IVec2| [ivec2(0, 7), ivec2(15, 0), ivec2(12, 7)].contains(&(at / FRAME));
        let own = read(released.size, |at| if is_drawn(at) { TEAL } else { released.pixel(at) });
        assert_eq!((released.size, names(&own.unwrap())), (SIZE, vec!["walker"]));
    }

    #[test]
    fn the_second_page_redraws_its_sprites_and_leaves_the_first_alone() {
        for height in [SIZE.y, TALL_SIZE.y] {
            let is_drawn = |at| [ivec2(128, 0), ivec2(152, 8), ivec2(200, 100)].contains(&at);
            let own = read(ivec2(256, height), |at| if is_drawn(at) { TEAL } else { Color::CLEAR });
            assert_eq!(names(&own.unwrap()), ["switch", "brick"]);
        }
    }

    #[test]
    fn one_drawn_frame_makes_a_whole_sprite_and_the_rest_is_left_to_the_built_in_art() {
        for background in [Color::CLEAR, Color([255, 255, 255, 0]), Color::Black] {
            let is_drawn = |at| at == ivec2(33, 2) || at == ivec2(80, 16);
            let own = read(SIZE, |at| if is_drawn(at) { TEAL } else { background }).unwrap();
            assert_eq!(names(&own), ["run", "spikes"]);
            let run = own.get("run").unwrap();
            assert!((0..4).all(|index| run.frame(index).pixel(ivec2(1, 2)) == TEAL));
            assert_eq!(run.frame(0).pixel(IVec2::ZERO), Color::CLEAR);
            let original = Sprites::built_in();
            assert_eq!(own.get("spikes").unwrap().0[1..], original.get("spikes").unwrap().0[1..]);
        }
    }

    #[test]
    fn a_player_who_is_only_drawn_standing_is_the_same_player_in_every_pose() {
        let starter = Image::from_png(&starter_sheet().unwrap(), &check_size).unwrap();
        for rest in [starter, Image::from_fn(SIZE, |_| Color::CLEAR)] {
            let own = read(SIZE, |at| if at.max_element() < 8 { TEAL } else { rest.pixel(at) });
            let own = own.unwrap();
            assert_eq!(names(&own), ["idle", "run", "airborne", "climb", "swim"]);
            let mut frames = own.0.iter().flat_map(|sprite| &sprite.1.0);
            assert!(frames.all(|frame| frame.pixels == [TEAL; 64]));
        }
    }

    #[test]
    fn the_backdrop_is_all_that_lies_under_the_logo() {
        for (size, height) in [(SIZE, 48), (TALL_SIZE, 128)] {
            let own = read(size, |at| if at.y >= 79 { TEAL } else { Color::CLEAR }).unwrap();
            assert_eq!(names(&own), ["own_logo", "own_backdrop"]);
            assert_eq!(own.0[1].1.frame(0).size, ivec2(128, height));
        }
    }

    #[test]
    fn a_wrong_size_or_too_many_colors_is_named() {
        let error = read(ivec2(256, 256), |_| TEAL).unwrap_err().to_string();
        assert!(error.starts_with("sprites.png: its size is 256x256, and"), "{error}");
        let colors = |rows: i32| move |at: IVec2| Color([at.x as u8, (at.y % rows) as u8, 9, 255]);
        assert!(read(SIZE, colors(2)).is_ok());
        let error = read(SIZE, colors(3)).unwrap_err().to_string();
        assert!(error.contains("limit of 256, which it passes at pixel 0,2"), "{error}");
    }
}
