//! `snap8 new`: makes a folder with a small game in it, to start from.

use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;
use std::time::SystemTime;

use super::args::MapEditor;
use super::console::print;
use crate::content::caption;
use crate::content::manifest::MAX_LINE;
use crate::content::starter::starter;
use crate::platform::{Error, Result, disk, files};

/// What a file manager or `git init` leaves in a folder that its owner calls empty.
const IGNORED_FILES: [&str; 4] = [".git", ".DS_Store", "Thumbs.db", "desktop.ini"];

impl MapEditor {
    /// The files of a first level for this editor. The one to open comes first.
    fn files(self) -> Vec<(&'static str, &'static [u8])> {
        macro_rules! starters {
            ($($name:literal),*) => {
                vec![$(($name, &include_bytes!(concat!("../../assets/starters/", $name))[..])),*]
            };
        }
        match self {
            MapEditor::Tiled => starters!["level.tmx", "snap8.tsx", "snap8.png"],
            MapEditor::Ldtk => starters!["world.ldtk", "snap8.png"],
        }
    }
}

pub fn new(folder: &Path, editor: Option<MapEditor>) -> Result<ExitCode> {
    match disk::list(folder) {
        Ok(paths)
            if paths.iter().all(|path| IGNORED_FILES.iter().any(|name| path.ends_with(name))) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Ok(_) => {
            return Err(Error::refused(folder, "the folder is not empty\nhelp: name a new one"));
        }
        Err(error) => return Err(Error::Io("make a game there", folder.into(), error)),
    }
    // Players' saves are kept under this id, so it must differ from every other game's.
    let id = format!("{:016x}", RandomState::new().hash_one(SystemTime::now()));
    let mut game = starter(&title_for(folder), &id)?;
    if let Some(editor) = editor {
        game.retain(|name, _| !name.starts_with("levels/"));
        game.extend(
            editor.files().iter().map(|(name, bytes)| (format!("levels/{name}"), bytes.to_vec())),
        );
    }
    for (name, bytes) in game {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        disk::create_dir_all(parent).map_err(Error::io("create", parent))?;
        files::write_atomic(&path, &bytes)?;
    }
    let name = files::display_path(folder);
    // Quoted, so that the commands below can be pasted into a shell.
    let name = if name.contains([' ', '\'', '&', '(']) { format!("\"{name}\"") } else { name };
    print(|out| {
        writeln!(out, "Made a game in {name}. Its title and story are in game.toml.")?;
        if let Some(editor) = editor {
            writeln!(out, "Open levels/{} there in its editor.", editor.files()[0].0)?;
        }
        writeln!(
            out,
            "  snap8 play {name}\n  snap8 edit {name}\n  snap8 export {name} -o game.html"
        )
    })?;
    Ok(ExitCode::SUCCESS)
}

/// `moth-and-lamp` gives `Moth And Lamp`.
fn title_for(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let name = files::display_path(folder.file_name().unwrap_or_default().as_ref());
    let capitalised = name.split(['-', '_', ' ']).filter_map(|word| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    });
    let title = caption::cut(&capitalised.collect::<Vec<_>>().join(" "), MAX_LINE);
    if title.trim().is_empty() { "My Game".into() } else { title }
}
