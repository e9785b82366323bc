//! F6 saves a screenshot, and F9 a GIF of the last eight seconds.

use std::path::PathBuf;
use std::thread::JoinHandle;

use glam::IVec2;
use macroquad::input::KeyCode;

use super::film::Film;
use crate::app::IN_BROWSER;
use crate::app::gfx::{Frame, Ink, Picture, with_frame, with_picture};
use crate::app::input::Input;
use crate::app::shell::Shell;
use crate::platform::{Error, Result, disk, files};

#[derive(Default)]
pub struct Capture {
    film: Film,
    /// A GIF takes too long to make within a frame.
    writing: Option<JoinHandle<Result<PathBuf>>>,
}

impl Capture {
    /// Call it when the frame has been drawn.
    pub fn frame(&mut self, shell: &mut Shell, input: &Input) {
        if self.film.is_due(shell.now) {
            let keep = |frame: Frame| self.film.keep(shell.now, frame);
            if shell.hitboxes { with_frame(keep) } else { with_picture(keep) }
        }
        if input.pressed(KeyCode::F6) {
            let saved = save("png", with_frame(screenshot));
            report(shell, saved);
        }
        if input.pressed(KeyCode::F9) && self.writing.is_none() {
            let film = self.film.clone();
            let write = move || save("gif", film.gif().map_err(|why| Error::Picture("gif", why)));
            if IN_BROWSER {
                // A page has one thread.
                report(shell, write());
            } else {
                self.writing = std::thread::Builder::new().spawn(write).ok();
            }
        }
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish(shell);
        }
    }

    /// Waits for a GIF that is being written.
    pub fn finish(&mut self, shell: &mut Shell) {
        if let Some(Ok(saved)) = self.writing.take().map(JoinHandle::join) {
            report(shell, saved);
        }
    }
}

fn report(shell: &mut Shell, saved: Result<PathBuf>) {
    match saved {
        Ok(path) => shell.warn(&format!("saved {}", files::shown(&path))),
        Err(error) => shell.warn(&error.to_string()),
    }
}

/// Writes under a free name.
fn save(extension: &str, bytes: Result<Vec<u8>>) -> Result<PathBuf> {
    let folder = disk::captures_dir();
    let path = files::free_name(|number| folder.join(format!("snap8-{number:03}.{extension}")));
    files::write_atomic(&path, &bytes?).map(|()| path)
}

/// The whole window, less the margins where those are empty.
fn screenshot(frame: Frame) -> Result<Vec<u8>> {
    let size = frame.viewport.area.size;
    let index = |at: IVec2| {
        let source = (2 * at + 1) * frame.size / (2 * size);
        (source.y * frame.size.x + source.x) as usize
    };
    Picture::from_fn(size, |at| Ink(frame.pixels[index(at)]).faded(1.0)).to_png()
}
