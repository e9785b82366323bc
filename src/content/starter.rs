//! The template game that `snap8 new` writes. Its files are in `assets/starter/`.

use super::manifest::{Edit, MANIFEST, apply_edit};
use super::sprites::{SHEET_FILE, starter_sheet};
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result};

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/starter/", $name)))),*]
    };
}

const FILES: [(&str, &str); 7] = files![
    "game.toml",
    "levels/1-over-the-hill.txt",
    "levels/2-the-mill-pond.txt",
    "levels/3-inside-the-mill.txt",
    "levels/4-the-mill-loft.txt",
    "levels/5-the-last-rock.txt",
    "tunes/title.txt"
];

/// The files of a new game. `id` should be unique, because progress is saved under it.
pub fn starter(title: &str, id: &str) -> Result<MemoryFiles> {
    let mut files = MemoryFiles::from([(SHEET_FILE.into(), starter_sheet()?)]);
    for (name, text) in FILES {
        let text = match name {
            MANIFEST => apply_edit(text, &[], Edit::Set("title", title))
                .and_then(|text| apply_edit(&text, &[], Edit::Set("id", id)))
                .map_err(Error::text(MANIFEST))?,
            _ => text.into(),
        };
        files.insert(name.into(), text.into());
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::manifest::Manifest;

    #[test]
    fn each_sample_default_works_once_its_own_line_is_uncommented() {
        for key in ["feel", "jump-height", "jump-ticks", "abilities"] {
            let text = FILES[0].1.replace(&format!("# {key} ="), &format!("{key} ="));
            assert!(Manifest::parse(&text).unwrap().defaults.has(key), "{key}");
        }
    }
}
