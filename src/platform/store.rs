//! Save files, such as options and progress, in the system's usual folders for settings and data.

use std::path::{Path, PathBuf};

use super::{Error, Result, disk, files};

#[derive(Clone, Copy)]
pub enum Folder {
    Settings,
    Data,
}

/// Where people look for their own files: their documents folder, or else their home.
#[cfg(not(target_arch = "wasm32"))]
pub fn documents_dir() -> PathBuf {
    let folder = dirs::document_dir().into_iter().chain(dirs::home_dir()).find(|dir| dir.is_dir());
    folder.unwrap_or_default()
}

/// The path of one save file. It is `None` on a system with no home folder.
pub struct SavePath(pub Option<PathBuf>);

impl SavePath {
    pub fn new((folder, name): (Folder, &str)) -> SavePath {
        let folder = match folder {
            Folder::Settings => disk::config_dir(),
            Folder::Data => disk::data_dir(),
        };
        SavePath(folder.map(|folder| folder.join("snap8").join(name)))
    }

    fn path(&self) -> Result<&Path> {
        self.0.as_deref().ok_or(Error::NoHome)
    }

    pub fn name(&self) -> String {
        self.path().map(files::display_path).unwrap_or_default()
    }

    /// `None` if nothing has been saved.
    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        self.0.as_deref().filter(|path| disk::exists(path)).map(files::read).transpose()
    }

    pub fn write(&self, text: &str) -> Result<()> {
        let path = self.path()?;
        let folder = path.parent().unwrap_or(path);
        disk::create_dir_all(folder).map_err(Error::io("create", folder))?;
        files::write_atomic(path, text.as_bytes())
    }

    /// Renames a file that cannot be read, so that the next save does not destroy it. Gives the new
    /// name.
    pub fn set_aside(&self) -> Result<String> {
        let path = self.path()?;
        let kept = files::free_name(|number| path.with_extension(format!("kept-{number}.json")));
        disk::rename(path, &kept).map_err(Error::io("move", path))?;
        Ok(files::display_path(&kept))
    }
}
