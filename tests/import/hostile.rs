//! Files that are damaged, or made to do harm.

use snap8::import::Imported;
use snap8::level::{Level, TextError};

use crate::cart::{CART, cart_png};
use crate::ldtk::PROJECT;
use crate::tiled::{
    COMPRESSIONS, REFERENCED_FILES, TMJ, TMX, base64_layer, compressed_layer, layer, map, objects,
};
use crate::{assert_refused, read};

#[test]
fn a_map_that_is_cut_anywhere_is_refused() {
    for text in [TMX, TMJ, PROJECT] {
        assert!(
            (0..text.trim_end().len()).all(|end| read(&text[..end], "", REFERENCED_FILES).is_err())
        );
        assert_refused(read(&text[..text.len() / 2], "", REFERENCED_FILES), &["cut short"]);
    }
    let cut = [("parts/cave.tsx", &REFERENCED_FILES[0].1[..200])];
    assert_refused(read(TMX, "", &cut), &["`parts/cave.tsx`, line 5"]);
}

#[test]
fn a_layer_of_the_wrong_length_is_refused_in_every_encoding() {
    assert_refused(
        read(map(2, 2, &layer("Low", "1,1,1")), "", &[]),
        &["`Low`", "2 x 2", "3 tiles"],
    );
    for compression in COMPRESSIONS {
        let with = |bytes: &[u8]| read(map(2, 2, &compressed_layer(compression, bytes)), "", &[]);
        assert_refused(with(&[1; 12]), &["3 tiles"]);
        assert_refused(with(&vec![0; 1 << 20]), &["more"]);
    }
}

#[test]
fn layers_may_not_unpack_past_the_limit_alone_or_together() {
    let layer = compressed_layer("zlib", &vec![0; 1024 * 1024 * 4]);
    assert_refused(read(map(1024, 1024, &layer.repeat(17)), "", &[]), &["64 MiB"]);
    assert_refused(read(map(u32::MAX, u32::MAX, &layer), "", &[]), &["64 MiB"]);
}

#[test]
fn one_zstd_block_cannot_unpack_to_gigabytes() {
    // After a few raw bytes, 32,512 copies of 65,539 bytes each, at 16 bits a copy.
    let mut block = vec![0, 0xFF, 0, 0, 0x54, 0, 0, 52];
    block.extend(std::iter::repeat_n(0, 2 * 32_512).chain([1]));
    let header = ((block.len() as u32) << 3 | 0b101).to_le_bytes();
    let start = [0x28, 0xB5, 0x2F, 0xFD, 0, 0x58, 8 << 3, 0, 0];
    let frame = [&start[..], &[1; 8], &header[..3], &block].concat();
    assert_refused(read(map(2, 2, &base64_layer("zstd", &frame)), "", &[]), &["not valid zstd"]);
}

#[test]
fn templates_that_refer_to_each_other_are_refused() {
    let to = |name| format!("<template><object template='{name}'/></template>");
    let text = map(1, 1, &objects("A", "<object template='a.tx'/>"));
    let files = [("a.tx", &*to("b.tx")), ("b.tx", &to("a.tx"))];
    assert_refused(read(&text, "", &files), &["refer to each other", "a.tx"]);
    // The path is spelt differently each time round.
    let mut open = |_: &str| Ok(to("./a.tx").into_bytes());
    let endless = snap8::import::read(text.as_bytes(), &Default::default(), &mut open);
    assert_refused(endless, &["refer to each other"]);
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |start: &str, step: &str| read(start.to_owned() + &step.repeat(100_000), "", &[]);
    assert_refused(deep("<map>", "<group>"), &["nested deeper"]);
    assert_refused(deep("", r#"{"layers":["#), &["nested deeper"]);
    assert_refused(deep(r#"{"x":"#, "["), &["nested deeper"]);
}

#[test]
#[ignore = "takes a second, since it has to reach the real limit"]
fn a_flood_of_tiny_values_is_refused_and_text_counts_among_them() {
    assert_refused(read(map(1, 1, &"<a>x</a>".repeat(1_500_000)), "", &[]), &["3000000 values"]);
}

#[test]
fn text_in_an_old_encoding_counts_at_its_decoded_size() {
    assert_refused(read([b"<map>", &vec![0x80; 22 << 20][..]].concat(), "", &[]), &["64 MiB"]);
}

#[test]
fn declared_entities_are_not_expanded_but_a_plain_doctype_is_fine() {
    let ground = |name| map(1, 2, &layer(name, "0,1"));
    assert!(
        read(format!("<!DOCTYPE map SYSTEM 'map.dtd'>{}", ground("A &amp; B")), "", &[]).is_ok()
    );
    let laughs = format!("<!DOCTYPE map [<!ENTITY a 'ha'>]>{}", ground("&a;"));
    assert_refused(read(laughs, "", &[]), &["not valid XML"]);
    let in_text = format!("<!DOCTYPE map [<!ENTITY a 'ha'>]>{}", map(1, 2, &layer("A", "0,1&a;")));
    assert_refused(read(in_text, "", &[]), &["not valid XML"]);
}

#[test]
fn shapes_cannot_cover_the_map_without_end() {
    let shapes = objects("Solid", &"<object width='1e9' height='1e9'/>".repeat(1000));
    assert_refused(read(map(1024, 1024, &shapes), "", &[]), &["too many times"]);
}

/// Whatever came out is safe to print, and a level is one that its own text gives back.
fn assert_harmless(result: Result<Imported, TextError>) {
    let printed = match result {
        Ok(Imported { level, summary, levels, .. }) => {
            assert_eq!(Level::parse(&level.to_text()).as_ref(), Ok(&level));
            assert!(summary.lines().count() <= 7, "{summary}");
            summary.replace('\n', " ") + &levels.concat() + level.name().unwrap_or_default()
        }
        Err(error) => [error.message(), error.help()].concat(),
    };
    assert!(!printed.contains(char::is_control), "{printed:?}");
}

#[test]
fn names_cannot_add_lines_or_drive_the_terminal() {
    let evil = r"x\ngravity: 0\r\u001b[2J\u009b\u2028";
    for words in ["", "level=none", "solid=layer:none"] {
        for name in ["Cave", "Rock", "Upper", "EnemySpawn", "Ground", "Owl", "coin.tx"] {
            assert_harmless(read(PROJECT.replace(name, evil), words, REFERENCED_FILES));
            assert_harmless(read(TMJ.replace(name, evil), words, REFERENCED_FILES));
        }
    }
    let level = read(PROJECT.replace("Cave", evil), "", REFERENCED_FILES).unwrap().level;
    assert_eq!(level.to_text().lines().count(), 1 + 4);
}

/// Changes a few bytes, or swaps a number for an extreme one.
fn mutate(bytes: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    const EXTREMES: &str =
        "0 -1 1e308 -1e308 NaN inf 0.001 2147483647 -2147483648 4294967295 2000 [] {}";
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        let end = bytes.len().min(at + rng.usize(1..40));
        match rng.u8(..8) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = bytes[rng.usize(..bytes.len())],
            2 => drop(bytes.drain(at..end)),
            3 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            _ => {
                let start =
                    at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                let extreme = rng.choice(EXTREMES.split(' ').collect::<Vec<_>>()).unwrap();
                bytes.splice(start..start + digits, extreme.bytes());
            }
        }
    }
    bytes
}

#[test]
fn no_mutation_of_a_cart_or_map_panics() {
    let shapes = "<object x='1' y='1' rotation='30' gid='1' width='10' height='10'/>
        <object x='2' y='30'><polygon points='0,0 9,-9 9,0'/></object>
        <object x='20' y='2' width='9' height='9'><ellipse/></object>";
    let chunks = "<group offsetx='10' offsety='0'><layer name='Solid'><data encoding='csv'>
        <chunk x='-2' y='4' width='2' height='1'>1,1</chunk></data></layer></group>";
    let infinite =
        map(4, 4, &(objects("Solid", shapes) + chunks)).replace("<map", "<map infinite='1'");
    let gids = [[0; 32], [1; 32]].concat();
    let packed = map(4, 4, &COMPRESSIONS.map(|how| compressed_layer(how, &gids)).concat());
    let texts = [CART, TMX, TMJ, PROJECT, &infinite, &packed];
    let mut rng = fastrand::Rng::with_seed(6);
    for seed in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([cart_png()]) {
        assert!(read(&seed, "", REFERENCED_FILES).is_ok());
        for _ in 0..1000 {
            let words = rng.choice(["", "", "solid=any", "region=1,1,3,2", "start=1,1"]).unwrap();
            assert_harmless(read(mutate(&seed, &mut rng), words, REFERENCED_FILES));
        }
    }
}

#[test]
fn no_mutation_of_a_file_that_a_map_refers_to_panics() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..1000 {
        for (text, words) in [(TMX, ""), (PROJECT, "level=Lower/Cave")] {
            let result =
                snap8::import::read(text.as_bytes(), &crate::options(words), &mut |path| {
                    let (_, part) = REFERENCED_FILES
                        .iter()
                        .find(|(name, _)| *name == path)
                        .ok_or("no such file")?;
                    Ok(mutate(part.as_bytes(), &mut rng))
                });
            assert_harmless(result);
        }
    }
}
