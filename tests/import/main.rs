//! Tests of importing carts and maps through the library. tests/cli runs the program on them.
#![cfg(feature = "import")]

mod art;
mod cart;
mod formats;
mod guesses;
mod hostile;
mod kinds;
mod ldtk;
mod mechanics;
mod names;
mod options;
mod pictures;
mod tiled;

use snap8::import::{self, Imported, Options};
use snap8::level::TextError;

/// The files that a map refers to: paths and contents.
type Files<'a> = &'a [(&'a str, &'a str)];

/// Options from words such as `solid=any start=1,2`.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for word in words.split_whitespace() {
        match word.split_once('=').unwrap() {
            ("solid", value) => options.solid = Some(value.parse().unwrap()),
            ("tile", value) => options.tiles.push(value.parse().unwrap()),
            ("level", value) => options.level = Some(value.into()),
            ("region", value) => options.region = Some(value.parse().unwrap()),
            ("start", value) => options.start = Some(value.parse().unwrap()),
            other => panic!("no option {other:?}"),
        }
    }
    options
}

fn read(bytes: impl AsRef<[u8]>, words: &str, files: Files) -> Result<Imported, TextError> {
    import::read(bytes.as_ref(), &options(words), &mut |path| {
        let file = files.iter().find(|(name, _)| *name == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or("no such file".into())
    })
}

/// The level's rows, with a space between them.
#[track_caller]
fn grid(result: Result<Imported, TextError>) -> String {
    let text = result.unwrap().level.to_text();
    text.lines().filter(|line| !line.starts_with("name:")).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "wanted {parts:?} in: {text}");
}

#[track_caller]
fn assert_refused(result: Result<Imported, TextError>, parts: &[&str]) {
    assert_says(&result.map(|imported| imported.summary).unwrap_err().to_string(), parts);
}
