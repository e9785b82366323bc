//! Tests of importing PICO-8 carts, as text and as PNG.

use snap8::collide::Cell;
use snap8::level::Tile;

use crate::{assert_refused, assert_says, grid, read};

pub const CART: &str = include_str!("fixtures/cave.p8");
const CAVE: &str = "#....# #P...# ######";

fn png(width: u32, height: u32, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

/// [`CART`] as a `.p8.png`.
pub fn cart_png() -> Vec<u8> {
    let mut memory = vec![0_u8; 160 * 205];
    let parts: [(usize, &[u8]); 6] = [
        (4, &[0xB3, 0xB3, 0xB3, 0xB3, 0x00, 0x80, 0x08]),
        (68, &[0x44, 0x44, 0x44, 0x44, 0x00, 0x98, 0x89]),
        (0x2000, &[1, 0, 0, 0, 0, 1]),
        (0x2080, &[1, 0, 0, 2, 0, 1]),
        (0x2100, &[1; 6]),
        (0x3000, &[0, 1, 2]),
    ];
    for (address, bytes) in parts {
        memory[address..][..bytes.len()].copy_from_slice(bytes);
    }
    let pixel = |byte: &u8| [4, 2, 0, 6].map(|shift| 0xFC | byte >> shift);
    png(160, 205, &memory.iter().flat_map(pixel).collect::<Vec<_>>())
}

#[test]
fn flag_0_is_solid_and_the_upper_rows_are_kept_whole() {
    let cart = read(CART, "", &[]).unwrap();
    assert_eq!((cart.level.width(), cart.level.height()), (128, 32));
    assert_eq!(cart.level.cells_of(Tile::Solid).count(), 10);
    assert_eq!(cart.level.start(), Cell::new(1, 1));
    assert_says(
        &cart.summary,
        &["solid: flag:0 (10 cells)", "start: 1,1", "taken for air: 1 sprite"],
    );
}

#[test]
fn a_cart_brings_its_sprites() {
    let art = read(CART, "region=2,1,3,2", &[]).unwrap().art.unwrap();
    assert_eq!(art.sprites, [0, 2, 0, 1, 1, 1]);
    assert_eq!(art.sheet.len(), 128 * 128);
    assert_eq!((&art.sheet[8..10], art.sheet[128 + 8]), (&[3, 11][..], 4));
}

#[test]
fn a_png_gives_what_its_text_gives() {
    assert_eq!(read(cart_png(), "", &[]).unwrap(), read(CART, "", &[]).unwrap());
}

#[test]
fn solid_can_be_another_flag_some_sprites_or_all_but_sprite_0() {
    let with = |solid| grid(read(CART, &format!("region=0,0,6,3 start=1,1 solid={solid}"), &[]));
    assert_eq!(with("flag:1"), "...... .P.#.. ......");
    assert_eq!(with("tiles:0,1"), CAVE);
    assert_eq!(with("any"), "#....# #P.#.# ######");
}

#[test]
fn the_lower_rows_are_the_lower_sprites_with_the_low_digit_first() {
    let cart = format!("pico-8 cartridge\n__gfx__\n{}1010\n__gff__\n0001", "0\n".repeat(66));
    assert_eq!(grid(read(&cart, "region=0,32,3,2", &[])), "P.. ##.");
    assert_refused(read(&cart, "", &[]), &["empty", "0,32,128,32"]);
    assert_refused(read(&cart, "region=0,40,8,32", &[]), &["outside", "0,0,128,64"]);
}

#[test]
fn old_bytes_and_any_order_of_sections_are_read() {
    let (top, map) = CART.split_once("__map__").unwrap();
    let moved = top.replace("__lua__", &format!("__map__{map}__meta:title__\nxyz\n__lua__"));
    let bytes = [moved.replace('\n', "\r\n").as_bytes(), b"__sfx__\n\x8b\x91\xff"].concat();
    assert_eq!(grid(read(bytes, "region=0,0,6,3", &[])), CAVE);
}

#[test]
fn a_flag_that_marks_nothing_lists_the_others() {
    let choices = ["flag:0 (10 cells)", "flag:1 (1 cell)", "any (11 cells)", "--solid"];
    assert_refused(read(CART, "solid=flag:5", &[]), &choices);
    assert_refused(read(CART, "solid=layer:x", &[]), &["does not apply", "flag:N"]);
    assert_refused(read(CART, "level=x", &[]), &["no levels"]);
}

#[test]
fn a_start_is_numbered_as_the_map_is_and_must_be_free() {
    assert_eq!(grid(read(CART, "region=3,1,3,2 start=4,1", &[])), ".P# ###");
    assert_refused(read(CART, "start=0,0", &[]), &["inside a solid", "--start 1,1"]);
    assert_refused(read(CART, "region=3,1,3,2 start=1,1", &[]), &["outside", "3,1,3,2"]);
}

#[test]
fn a_bad_digit_is_pointed_at() {
    assert_refused(read(CART.replace("000102", "00x102"), "", &[]), &["9:3", "`x`", "__gff__"]);
}

#[test]
fn a_png_that_is_no_cart_is_refused() {
    assert_refused(read(png(2, 2, &[0; 16]), "", &[]), &["not a PICO-8 cart", "2 x 2"]);
    assert_refused(read(png(160, 205, &vec![255; 160 * 205 * 4]), "", &[]), &["no data"]);
    assert_refused(read(&cart_png()[..100], "", &[]), &["cut short"]);
}
