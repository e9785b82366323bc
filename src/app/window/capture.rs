//! F6 saves a screenshot, and F9 a GIF of the last eight seconds.

use std::path::PathBuf;
use std::thread::JoinHandle;

use glam::IVec2;
use macroquad::input::KeyCode;

use super::film::Film;
use crate::app::IN_BROWSER;
use crate::app::context::Context;
use crate::app::gfx::{Color, Frame, Image, with_frame, with_picture};
use crate::app::input::Input;
use crate::platform::{Error, Result, disk, files};

#[derive(Default)]
pub struct Capture {
    film: Film,
    /// A GIF takes too long to make within a frame.
    writing: Option<JoinHandle<Result<PathBuf>>>,
}

impl Capture {
    /// Call it when the frame has been drawn.
    pub fn frame(&mut self, ctx: &mut Context, input: &Input) {
        if self.film.is_due(ctx.now) {
            let keep = |frame: Frame| self.film.keep(ctx.now, frame);
            if ctx.hitboxes { with_frame(keep) } else { with_picture(keep) }
        }
        if input.pressed(KeyCode::F6) {
            let saved = save("png", with_frame(screenshot));
            report(ctx, saved);
        }
        if input.pressed(KeyCode::F9) && self.writing.is_none() {
            let film = self.film.clone();
            let write = move || save("gif", film.gif().map_err(|why| Error::Image("gif", why)));
            if IN_BROWSER {
                // A page has one thread.
                report(ctx, write());
            } else {
                self.writing = std::thread::Builder::new().spawn(write).ok();
            }
        }
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish(ctx);
        }
    }

    /// Waits for a GIF that is being written.
    pub fn finish(&mut self, ctx: &mut Context) {
        if let Some(Ok(saved)) = self.writing.take().map(JoinHandle::join) {
            report(ctx, saved);
        }
    }
}

fn report(ctx: &mut Context, saved: Result<PathBuf>) {
    match saved {
        Ok(path) => ctx.warn(&format!("saved {}", files::shown(&path))),
        Err(error) => ctx.warn(&error.to_string()),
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
    Ok(Image::from_fn(size, |at| Color(frame.pixels[index(at)]).faded(1.0)).to_png()?)
}
