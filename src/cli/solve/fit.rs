//! What `snap8 solve` says about `--fit`: a pointer to it, or the keys that it found and where to
//! put them.

use std::io::{self, Write};

use snap8::level::Level;
use snap8::solve::Fit;

use crate::analysis::wording;
use crate::content::side_file;
use crate::content::source::{LevelSource, LoadedLevel};
use crate::platform::files;

pub const ADVICE: &str = "help: `--fit` looks for a jump with which it can be finished";

/// The keys, as lines to paste into the level's header, or into a map's side file.
pub fn write_keys(
    out: &mut dyn Write,
    source: &LevelSource,
    loaded: &LoadedLevel,
    fit: &Fit,
) -> io::Result<()> {
    writeln!(out, "fit: {}", wording::fit::sentence(&loaded.level, fit))?;
    let (place, separator) = match loaded.is_text {
        true => ("the level's header".into(), ":"),
        false => (
            format!("{}, above any table", files::display_path(&side_file::path_for(&source.path))),
            " =",
        ),
    };
    writeln!(out, "to keep that, put this in {place}{}:", replaced(&loaded.level, &fit.level))?;
    fit.keys.iter().try_for_each(|(key, value)| writeln!(out, "{key}{separator} {value}"))
}

/// Names what the level's own header says that the fitted one no longer does.
fn replaced(level: &Level, fitted: &Level) -> String {
    let (old, new) = (level.own_keys(), fitted.own_keys());
    let lost = old.iter().filter(|&entry| new.iter().all(|kept| kept != entry));
    let names = lost.map(|(key, _)| if key == "abilities" { "double-jump" } else { key });
    match names.collect::<Vec<_>>().join("` and `") {
        names if names.is_empty() => names,
        names => format!(", in place of `{names}`"),
    }
}
