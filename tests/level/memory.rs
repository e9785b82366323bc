//! Reading a text takes memory in proportion to its bytes, however they are divided into lines.

use snap8::edit::Draft;
use snap8::level::Level;
use snap8::replay::Replay;
use snap8::sim::{Buttons, Script, World};

const BYTES: usize = 1 << 17;

/// `text` with `filler`, many times over, in place of its `@`.
fn filled(text: &str, filler: &str) -> String {
    text.replace('@', &filler.repeat(BYTES / filler.len()))
}

/// The most memory that `read` holds at once is at most `times` the length of `text`. A vector
/// that grows counts three times, for its old place and its new one.
#[track_caller]
fn assert_peak(times: u64, text: &str, read: impl FnOnce()) {
    let (peak, length) = (allocation_counter::measure(read).bytes_max, text.len() as u64);
    assert!(peak <= times * length, "{peak} bytes for {length}: {:?}...", &text[..40]);
}

fn levels() -> impl Iterator<Item = String> {
    let places = ["@P.G\n###\n", "name: A\n@P.G\n###\n", "P.G\n###\n@"];
    let fillers = [";\n", "\n", ";\n\n", ";\r\n", "; a comment\n"];
    let short_lines = places.into_iter().flat_map(move |text| fillers.map(|it| filled(text, it)));
    let long_lines = [";@\nP.G\n###", "P.G ;@\n###", "name: @\nP.G\n###"];
    let others = [filled("P.G\n@###", ";\n"), filled("P.G@\n###", " ")];
    short_lines.chain(long_lines.map(|text| filled(text, "word "))).chain(others)
}

#[test]
fn a_level_is_checked_converted_and_edited_in_a_few_times_its_size() {
    for text in levels() {
        let level = || Level::from_bytes(text.as_bytes()).unwrap();
        assert_peak(5, &text, || drop(World::new(level())));
        assert_peak(6, &text, || drop(level().to_text()));
        let draft = || Draft::from_bytes(text.as_bytes()).unwrap();
        assert_peak(6, &text, || drop(draft()));
        assert_peak(12, &text, || assert_eq!(draft().to_bytes(), text.as_bytes()));
    }
}

#[test]
fn a_broken_level_is_refused_and_salvaged_in_a_few_times_its_size() {
    for (text, filler) in [
        ("@P?G\n###", ";\n"),
        ("@P?G\n###", "\n"),
        ("@\nP.G\n###", "queue "),
        ("1: sign, @\nP.G\n###", "word "),
        ("@: 1\nP.G\n###", "key"),
        ("theme: @\nP.G\n###", "word "),
        ("1: walker@\nP.G\n###", ", what"),
    ] {
        let text = filled(text, filler);
        assert_peak(6, &text, || assert!(Level::from_bytes(text.as_bytes()).is_err()));
        assert_peak(10, &text, || {
            assert!(Draft::repaired(text.as_bytes(), &Default::default()).is_some())
        });
    }
    for text in [filled("P@", "#"), filled("P@", "#\n")] {
        assert_peak(4, &text, || assert!(Level::from_bytes(text.as_bytes()).is_err()));
    }
}

#[test]
fn a_script_is_read_in_a_few_times_its_size() {
    for (filler, times) in [(";\n", 2), ("\n", 2), ("1 R\n", 2), ("1 R, 1 L, ", 6)] {
        let text = filled("@", filler);
        assert_peak(times, &text, || assert!(text.parse::<Script>().is_ok()));
    }
}

#[test]
fn a_replay_is_verified_in_a_few_times_its_size() {
    let start = World::new(Level::parse("P.G\n###").unwrap());
    let empty = Replay::record(&start, []).to_string();
    let check = empty.lines().find(|line| line.starts_with('=')).unwrap();
    for text in [
        filled(&empty.replace("[level]\n", "[level]\n@"), ";\n"),
        filled(&empty.replace("[input]\n", "[input]\n@"), "\n"),
        filled(&empty.replace("[input]\n", "[input]\n@"), &format!("{check}\n")),
        Replay::record(&start, [Buttons::NONE; 60_000]).to_string(),
    ] {
        let verify = || Replay::from_bytes(text.as_bytes()).unwrap().verify();
        assert_peak(5, &text, || assert!(verify().is_ok()));
    }
}
