//! Telling formats apart, and reading the options.

use snap8::import::{Format, Region, Selector, Start, detect};
use snap8::level::{Level, Tile};

use crate::tiled::{CAVE, REFERENCED_FILES, TMJ, TMX};
use crate::{assert_says, grid, read};

#[test]
fn no_text_level_is_taken_for_a_map() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut text = String::from(rng.choice(["{", "<", " {", "{\n", "<p", "{}", ""]).unwrap());
        text.extend((0..rng.usize(..6)).map(|_| rng.choice(Tile::ALL).unwrap().glyph()));
        assert_eq!(detect(text.as_bytes()), None, "{text}");
    }
    for text in ["{ ; \"turret\"\nP\n#", "name: <map>\nP\n#", "; pico-8 cartridge\nP\n#"] {
        assert!(Level::parse(text).is_ok());
        assert_eq!(detect(text.as_bytes()), None);
    }
}

#[test]
fn a_map_reads_the_same_with_a_byte_order_mark_or_in_utf_16() {
    for (text, format) in [(TMX, Format::Xml), (TMJ, Format::Json)] {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.into_bytes(), little, big] {
            assert_eq!(detect(&bytes), Some(format));
            assert_eq!(grid(read(bytes, "", REFERENCED_FILES)), CAVE);
        }
    }
}

#[test]
fn every_kind_of_solid_is_written_as_it_is_read() {
    for text in ["flag:7", "tiles:1,20", "any", "layer:A: b, c", "property:hard", "values:3"] {
        assert_eq!(text.parse::<Selector>().unwrap().to_string(), text);
    }
}

#[test]
fn a_bad_option_says_what_to_write() {
    let solid = |text: &str| text.parse::<Selector>().unwrap_err();
    assert_says(&solid("flag:8"), &["0 to 7"]);
    assert_says(&solid("tiles:1,x"), &["`x`"]);
    assert_says(&solid("values:"), &["missing"]);
    assert_says(&solid("layer"), &["layer:NAME"]);
    assert_says(&solid("Ground"), &["flag:N", "values:A,B"]);
    assert_says(&"1,2,3".parse::<Region>().unwrap_err(), &["X,Y,W,H"]);
    assert_says(&"0,0,0,5".parse::<Region>().unwrap_err(), &["1 to 1024"]);
    assert_says(&"2147483647,0,9,9".parse::<Region>().unwrap_err(), &["beyond any map"]);
    assert_says(&"1.5,2".parse::<Start>().unwrap_err(), &["`1.5`", "X,Y"]);
}
