//! What is saved differs from what was read only where the level does.

use std::collections::HashSet;

use fastrand::Rng;
use snap8::collide::Cell;
use snap8::edit::{Draft, Edit};
use snap8::level::{Level, Tile};

use crate::{after, area, draft, paint_cell, random, saved};

#[test]
fn one_changed_tile_is_one_changed_line_however_the_file_was_typed() {
    let mut rng = Rng::with_seed(2);
    let mut tried = 0;
    while tried < if cfg!(debug_assertions) { 800 } else { 5000 } {
        let (text, level) = random::file(&mut rng);
        let (cell, tile) = (random::cell(&mut rng, &level), random::tile(&mut rng));
        let mut draft = draft(&text);
        let _ = draft.apply(Edit::Line(cell, cell, tile));
        if tile == Tile::Start || !draft.has_unsaved_edits() {
            continue;
        }
        tried += 1;
        let new_text = saved(&draft);
        let [old, new] = [&text, &new_text].map(|text| Vec::from_iter(text.split(['\r', '\n'])));
        let changed: Vec<_> = old.iter().zip(&new).filter(|(old, new)| old != new).collect();
        // The one exception: a first row of three different letters may come to read as a title.
        let top = (0..level.width()).map(|x| draft.level().tile(Cell::new(x, 0)).glyph());
        let letters: HashSet<char> = top.filter(|&glyph| glyph != '.').collect();
        let is_wordy = letters.len() >= 3 && letters.iter().all(|glyph| glyph.is_alphabetic());
        let is_exception = is_wordy && changed.len() == 2;
        assert!(changed.len() == 1 || is_exception, "{text:?} became {new_text:?}");
        assert_eq!(old.len(), new.len());
        assert_eq!(Level::parse(&new_text).as_ref(), Ok(draft.level()));
    }
}

#[test]
fn a_changed_row_keeps_its_spaces_its_case_and_its_comment() {
    let text = " p  g   ; the top\r\n######\r\n";
    assert_eq!(after(text, paint_cell(2, 0, Tile::Coin)), " po g   ; the top\r\n######\r\n");
    assert_eq!(after(text, paint_cell(4, 0, Tile::Air)), " p      ; the top\r\n######\r\n");
    assert_eq!(after(text, paint_cell(2, 1, Tile::Air)), " p  g   ; the top\r\n## ###\r\n");
}

#[test]
fn air_that_holds_the_size_of_the_level_is_written_as_a_dot() {
    assert_eq!(after("  o\n P #\n###", paint_cell(2, 0, Tile::Air)), ".\n P #\n###");
    assert_eq!(after("  o\n P #\n###", paint_cell(3, 1, Tile::Air)), "  o\n P .\n###");
}

#[test]
fn a_first_row_that_would_read_as_a_title_is_padded() {
    assert_eq!(after("Ko\n P  #\n", paint_cell(2, 0, Tile::Goal)), "KoG..\n P  #\n");
}

#[test]
fn a_changed_key_keeps_its_place_its_spelling_and_its_comment() {
    let text = "; mine\n Run_Speed :  1,50  ; brisk\nNAME:A\n\nP\n";
    assert_eq!(after(text, Edit::Set("run-speed", "2")), text.replace("1,50", "2"));
    assert_eq!(after(text, Edit::Set("name", "B; c")), text.replace(":A", ":B; c"));
    assert_eq!(after(text, Edit::Set("run-speed", "1.5")), text);
    assert_eq!(after(text, Edit::Set("gravity", "1")), text.replace("P\n", "gravity: 1\nP\n"));
}

#[test]
fn resizing_keeps_the_other_rows_and_every_comment() {
    let text = "o   ; one\n p  ; two\n  ; between\n###\n\n; footer\n";
    assert_eq!(
        after(text, Edit::Resize(area(0, -1, 2, 3))),
        ".\no   ; one\n p  ; two\n  ; between\n###\n.\n\n; footer\n"
    );
    assert_eq!(
        after(text, Edit::Resize(area(0, 1, 2, 2))),
        " p\n; one\n; two\n  ; between\n###\n\n; footer\n"
    );
}

#[test]
fn a_file_keeps_its_encoding() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let files = [
        (utf16("\u{FEFF}; é\r\nP.\r\n"), utf16("\u{FEFF}; é\r\nPo\r\n")),
        (b"; \xE9\x80\nP.\n".into(), b"; \xE9\x80\nPo\n".into()),
    ];
    for (old, new) in files {
        let mut draft = Draft::from_bytes(&old).unwrap();
        draft.apply(paint_cell(1, 0, Tile::Coin)).unwrap();
        assert_eq!(draft.to_bytes(), new);
    }
}

#[test]
fn a_name_that_the_old_encoding_lacks_makes_the_file_utf_8() {
    let mut draft = Draft::from_bytes(b";\xE9\n p\n").unwrap();
    draft.apply(Edit::Set("name", "雪")).unwrap();
    assert_eq!(saved(&draft), ";é\nname: 雪\n p\n");
}

#[test]
fn a_broken_file_is_repaired_with_its_words_kept_as_comments() {
    let repaired = |text: &str| {
        Draft::repaired(text.as_bytes(), &Default::default())
            .map(|draft| String::from_utf8(draft.to_bytes()).unwrap())
    };
    for (broken, mended) in [
        ("P?é.G ; mine\n##:##", "P...G ; mine\n##.##\n"),
        ("name: A\ngravty: 0.125\nP.G", "name: A\n; gravty: 0.125\nP.G\n"),
        ("My First Level\nP.P.G", "; My First Level\nP...G\n"),
        ("1: wlaker\nP.1.G", "; 1: wlaker\nP...G\n"),
        ("name: A B\n####\n#.G#", "name: A B\n####\n#PG#\n"),
    ] {
        assert_eq!(repaired(broken).as_deref(), Some(mended));
    }
    for hopeless in ["", "name: A", "###", "Dear diary", &"?".repeat(100)] {
        assert_eq!(repaired(hopeless), None);
    }
}
