//! F6 saves a screenshot, and F9 a GIF of the last eight seconds. The main loop calls this each frame.

use std::path::PathBuf;
use std::thread::JoinHandle;

use macroquad::input::KeyCode;

use super::gif_recorder::GifRecorder;
use crate::app::IN_BROWSER;
use crate::app::context::Context;
use crate::app::gfx::{FrameLayer, screenshot, with_frame, with_picture};
use crate::app::input::Input;
use crate::platform::{Error, Result, disk, files};

#[derive(Default)]
pub struct Capture {
    recorder: GifRecorder,
    /// The thread that is encoding a GIF, which takes too long to do within a frame.
    writing: Option<JoinHandle<Result<PathBuf>>>,
}

impl Capture {
    /// Records the frame that has just been drawn, and answers F6 and F9.
    pub fn frame(&mut self, ctx: &mut Context, input: &Input) {
        if self.recorder.is_due(ctx.now) {
            let record = |frame: FrameLayer| self.recorder.record(ctx.now, frame);
            // While the hitbox overlay is on, it belongs in the GIF too.
            if ctx.shows_overlay { with_frame(record) } else { with_picture(record) }
        }
        if input.pressed(KeyCode::F6) {
            let saved = save("png", screenshot().to_png().map_err(Error::from));
            report(ctx, saved);
        }
        if input.pressed(KeyCode::F9) && self.writing.is_none() {
            let recorder = self.recorder.clone();
            let write = move || save("gif", recorder.gif().map_err(|why| Error::Image("gif", why)));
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

/// Tells the player where the file is or why there is none, in the window and on standard error.
fn report(ctx: &mut Context, saved: Result<PathBuf>) {
    match saved {
        Ok(path) => ctx.warn(&format!("saved {}", files::display_path(&path))),
        Err(error) => ctx.warn(&error.to_string()),
    }
}

/// Writes a new file, numbered so that it replaces none.
fn save(extension: &str, bytes: Result<Vec<u8>>) -> Result<PathBuf> {
    let folder = disk::captures_dir();
    let path = files::free_name(|number| folder.join(format!("snap8-{number:03}.{extension}")));
    files::write_atomic(&path, &bytes?).map(|()| path)
}
