//! F6 saves a screenshot, and F9 a GIF of the last eight seconds.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::thread::JoinHandle;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;

use crate::app::IN_BROWSER;
use crate::app::clock::Seconds;
use crate::app::gfx::{Canvas, Frame, Ink, SCREEN, SHADES, with_frame};
use crate::app::input::Input;
use crate::app::shell::Shell;
use crate::platform::{Error, Result, disk, files};

const GIF_LENGTH: Seconds = 8.0;
/// A little under two ticks, so that every second tick is kept.
const GIF_FRAME: Seconds = 0.029;
/// A GIF is enlarged by a whole number to at most this width.
const GIF_WIDTH: i32 = 400;
/// The index, after the palette's, of a pixel that is as it was in the last frame.
const UNCHANGED: u8 = Ink::ALL.len() as u8;

type Encoded = Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Default)]
pub struct Capture {
    /// Recent pictures, all of one size, with their times.
    film: VecDeque<(Seconds, Canvas)>,
    /// A GIF takes too long to make within a frame.
    writing: Option<JoinHandle<Result<PathBuf>>>,
}

impl Capture {
    /// Call it when the frame has been drawn.
    pub fn frame(&mut self, shell: &mut Shell, input: &Input) {
        // The lab and the editor draw much that is not on their canvases.
        let is_game = shell.display.canvas.size() == SCREEN;
        if is_game {
            self.keep(shell.now, &shell.display.canvas);
        }
        if input.pressed(KeyCode::F6) {
            let saved = save("png", with_frame(screenshot));
            report(shell, saved);
        }
        if input.pressed(KeyCode::F9) && !is_game {
            shell.notify("a GIF is only of the game itself: F6 saves a picture of this screen");
        } else if input.pressed(KeyCode::F9) && self.writing.is_none() {
            let film = Vec::from(self.film.clone());
            let write = move || save("gif", gif(&film));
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

    fn keep(&mut self, now: Seconds, canvas: &Canvas) {
        self.film.retain(|(time, _)| (0.0..GIF_LENGTH).contains(&(now - time)));
        if self.film.back().is_none_or(|last| now - last.0 >= GIF_FRAME) {
            self.film.push_back((now, canvas.clone()));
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
fn save(extension: &'static str, bytes: Encoded) -> Result<PathBuf> {
    let bytes = bytes.map_err(|error| Error::Picture(extension, error))?;
    let folder = disk::captures_dir();
    let path = files::free_name(|number| folder.join(format!("snap8-{number:03}.{extension}")));
    files::write_atomic(&path, &bytes).map(|()| path)
}

/// The whole window, less the margins where those are empty.
fn screenshot(frame: Frame) -> Encoded {
    let (size, scale) = (frame.viewport.area.size, frame.viewport.scale);
    let pixel = |x, y| frame.pixels[(y / scale * frame.size.x + x / scale) as usize];
    let pixels: Vec<u8> = (0..size.y).flat_map(|y| (0..size.x).map(move |x| pixel(x, y))).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(SHADES.iter().flat_map(|rgba| &rgba[..3]).copied().collect::<Vec<_>>());
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}

fn gif(film: &[(Seconds, Canvas)]) -> Encoded {
    let (start, first) = film.first().ok_or("nothing has been drawn yet")?;
    let scale = (GIF_WIDTH / first.size().x).max(1);
    let IVec2 { x: width, y: height } = first.size() * scale;
    let palette =
        Ink::ALL.iter().chain([&Ink::Black]).flat_map(|ink| ink.rgba().into_iter().take(3));
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette.collect::<Vec<_>>())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Delays are whole hundredths. Rounding the times, not the gaps, keeps the speed true.
    let hundredths = |time: Seconds| ((time - start) * 100.0).round() as u16;
    for (index, (time, canvas)) in film.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| film[index].1.pixels());
        let pixel = |at: IVec2| {
            let index = (at.y * canvas.size().x + at.x) as usize;
            let ink = canvas.pixels()[index];
            if before.is_some_and(|before| before[index] == ink) { UNCHANGED } else { ink as u8 }
        };
        let pixels: Vec<u8> = (0..height)
            .flat_map(|y| (0..width).map(move |x| ivec2(x, y) / scale))
            .map(pixel)
            .collect();
        let mut frame =
            gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(UNCHANGED));
        let until = film.get(index + 1).map_or(time + GIF_FRAME, |next| next.0);
        frame.delay = hundredths(until) - hundredths(*time);
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::clock::TICK;

    #[test]
    fn a_gif_holds_the_last_eight_seconds_at_true_speed() {
        let (mut capture, mut canvas) = (Capture::default(), Canvas::new(ivec2(400, 2)));
        for tick in 0..600 {
            canvas.fill(canvas.area(), if tick < 110 { Ink::Red } else { Ink::Green });
            capture.keep(f64::from(tick) * TICK, &canvas);
        }
        let bytes = gif(capture.film.make_contiguous()).unwrap();
        let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
        assert_eq!(frames.len(), 240);
        assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 800);
        assert_eq!([frames[0].buffer[0], frames[1].buffer[0]], [Ink::Green as u8, UNCHANGED]);
    }
}
