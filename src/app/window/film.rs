//! The last eight seconds of the window, kept small, and the GIF that is made of them.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::IVec2;

use super::palette::{CLEAR, Palette, Rgb};
use crate::app::clock::Seconds;
use crate::app::gfx::{Frame, Rgba, fingerprint};

const LENGTH: Seconds = 8.0;
/// A little under two ticks, so that every second tick is kept.
const INTERVAL: Seconds = 0.029;
/// The most bytes that are kept. Beyond that, the film is shorter.
const MEMORY: usize = 32 << 20;
/// A small picture is enlarged by a whole number to at most this width.
const GIF_WIDTH: usize = 400;

/// Rows are filmed in pieces of this many pixels, since most of a window stays as it was.
const PIECE: usize = u8::MAX as usize + 1;

/// A piece of a row, as runs: the last column of each, and its colour. Equal pieces are shared.
type Runs = Arc<[(u8, Rgb)]>;

#[derive(Clone)]
struct Shot {
    time: Seconds,
    /// The pieces that changed, each with its number, in reading order.
    changes: Vec<(usize, Runs)>,
    /// What it added to the film's memory.
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct Film {
    /// The first has every piece.
    shots: VecDeque<Shot>,
    /// The size of the frames, and their grain. Any other begins another film.
    format: (IVec2, i32),
    /// The fingerprint of each piece as it was last seen.
    latest: Vec<u64>,
    /// When a frame was last looked at.
    now: Seconds,
    bytes: usize,
}

impl Film {
    pub fn is_due(&self, now: Seconds) -> bool {
        !(0.0..INTERVAL).contains(&(now - self.now))
    }

    /// Adds a frame. Of a whole window it keeps one pixel a point, which loses nothing of the text.
    pub fn keep(&mut self, now: Seconds, frame: Frame) {
        if (frame.size, frame.grain) != self.format || now < self.now {
            *self = Film { format: (frame.size, frame.grain), ..Film::default() };
        }
        self.now = now;
        self.add(frame);
        // The first shot stays for as long as it is what was on screen eight seconds ago.
        while self.shots.get(1).is_some_and(|next| next.time <= now - LENGTH || self.bytes > MEMORY)
        {
            let Some(next) = self.shots.remove(1) else { break };
            let first = &mut self.shots[0];
            next.changes.into_iter().for_each(|(piece, runs)| first.changes[piece].1 = runs);
            (first.time, self.bytes) = (next.time, self.bytes - next.bytes);
        }
    }

    fn add(&mut self, frame: Frame) {
        let (width, step) = (frame.size.x as usize, frame.grain as usize);
        let across = width.div_ceil(PIECE * step);
        let lines = frame.pixels.chunks(width).step_by(step);
        let pieces: Vec<_> = lines.flat_map(|line| line.chunks(PIECE * step)).collect();
        let prints: Vec<_> = pieces.iter().map(|pixels| fingerprint(pixels)).collect();
        let mut shot = Shot { time: self.now, changes: Vec::new(), bytes: 0 };
        // The last new piece in each column, which an enlarged picture repeats in the next row.
        let mut above: Vec<Option<(u64, Runs)>> = vec![None; across];
        for (piece, &print) in prints.iter().enumerate() {
            if self.latest.get(piece) != Some(&print) {
                let above = &mut above[piece % across];
                above.take_if(|old| old.0 != print);
                let (_, runs) = above.get_or_insert_with(|| {
                    let runs = runs(pieces[piece], step);
                    shot.bytes += size_of_val(&*runs) + 2 * size_of::<usize>();
                    (print, runs)
                });
                shot.changes.push((piece, runs.clone()));
            }
        }
        self.latest = prints;
        if !shot.changes.is_empty() {
            shot.bytes += shot.changes.capacity() * size_of::<(usize, Runs)>();
            self.bytes += shot.bytes;
            self.shots.push_back(shot);
        }
    }

    pub fn gif(&self) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
        let first = self.shots.front().ok_or("nothing has been drawn yet")?;
        let (size, grain) = self.format;
        let [columns, rows] = size.to_array().map(|side| (side as usize).div_ceil(grain as usize));
        let (scale, across) = ((GIF_WIDTH / columns).max(1), columns.div_ceil(PIECE));
        let (width, height) = (columns * scale, rows * scale);
        let changes = self.shots.iter().flat_map(|shot| &shot.changes);
        let palette = Palette::of(changes.flat_map(|change| change.1.iter()).map(|run| run.1));
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette.rgb)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Delays are whole hundredths. Rounding the times, not the gaps, keeps the speed true.
        let (start, end) = (first.time.max(self.now - LENGTH), self.now + INTERVAL);
        let hundredths = |time: Seconds| ((time - start).max(0.0) * 100.0).round() as u16;
        let mut shown = vec![CLEAR; width * height];
        for (index, shot) in self.shots.iter().enumerate() {
            let [top, last] = [0, shot.changes.len() - 1].map(|at| shot.changes[at].0 / across);
            let bottom = last + 1;
            let mut pixels = shown[top * scale * width..bottom * scale * width].to_vec();
            for (piece, runs) in &shot.changes {
                let mut line = Vec::new();
                for &(end, colour) in runs.iter() {
                    line.resize((usize::from(end) + 1) * scale, palette.index(colour));
                }
                for row in pixels.chunks_mut(width).skip((piece / across - top) * scale).take(scale)
                {
                    row[piece % across * PIECE * scale..][..line.len()].copy_from_slice(&line);
                }
            }
            // What has not changed is left clear, which packs best.
            for (pixel, old) in pixels.iter_mut().zip(&mut shown[top * scale * width..]) {
                (*pixel, *old) = (if pixel == old { CLEAR } else { *pixel }, *pixel);
            }
            let until = self.shots.get(index + 1).map_or(end, |next| next.time);
            encoder.write_frame(&gif::Frame {
                top: (top * scale) as u16,
                width: width as u16,
                height: ((bottom - top) * scale) as u16,
                delay: hundredths(until) - hundredths(shot.time),
                transparent: Some(CLEAR),
                dispose: gif::DisposalMethod::Keep,
                buffer: pixels.into(),
                ..gif::Frame::default()
            })?;
        }
        Ok(encoder.into_inner()?)
    }
}

/// Every `step`th pixel of a piece.
fn runs(piece: &[Rgba], step: usize) -> Runs {
    let (mut runs, mut count) = ([(0, [0; 3]); PIECE], 0);
    let mut last = None;
    for (&pixel @ [red, green, blue, _], end) in piece.iter().step_by(step).zip(0..=u8::MAX) {
        count += usize::from(last.replace(pixel) != Some(pixel));
        runs[count - 1] = (end, [red, green, blue]);
    }
    runs[..count].into()
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::app::clock::TICK;
    use crate::app::gfx::{Color, Rect, begin_frame, window_pen, with_frame};

    fn filmed(window: IVec2, ratio: f32, ticks: i32, draw: impl Fn(i32)) -> Film {
        let mut film = Film::default();
        for tick in 0..ticks {
            let now = 1.0 + f64::from(tick) * TICK;
            if film.is_due(now) {
                begin_frame(window, ratio);
                draw(tick);
                with_frame(|frame| film.keep(now, frame));
            }
        }
        film
    }

    fn frames(film: &Film) -> Vec<gif::Frame<'static>> {
        let bytes = film.gif().unwrap();
        let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        decoder.into_iter().map(Result::unwrap).collect()
    }

    #[test]
    fn a_gif_holds_the_last_eight_seconds_at_true_speed_and_only_what_changed() {
        let dot = |tick| window_pen().fill(Rect::new(tick, 1, 1, 1), Color::Green);
        let frames = frames(&filmed(ivec2(600, 3), 1.0, 600, dot));
        assert!((240..=242).contains(&frames.len()));
        assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 803);
        let last = frames.last().unwrap();
        assert_eq!((last.top, last.height), (1, 1));
        assert_eq!(last.buffer[595..599], [CLEAR, 0, CLEAR, 1]);
    }

    #[test]
    fn a_gif_shows_each_frame_as_it_was_though_older_ones_have_been_dropped() {
        for size in [ivec2(PIECE as i32 * 2 + 9, 5), ivec2(100, 5)] {
            // Each mark stays, so the GIF's first frame is made of many shots.
            let mark = |n: i32| Rect::new(n * 37 % size.x, n % size.y, 20, 2);
            let color = |n: i32| Color::from_index(n as u8);
            let draw =
                |tick: i32| (0..=tick / 20).for_each(|n| window_pen().fill(mark(n), color(n)));
            let bytes = filmed(size, 1.0, 690, draw).gif().unwrap();
            let mut options = gif::DecodeOptions::new();
            options.set_color_output(gif::ColorOutput::RGBA);
            let decoder = options.read_info(&bytes[..]).unwrap();
            let width = usize::from(decoder.width());
            let mut shown = vec![[0; 3]; width * usize::from(decoder.height())];
            let mut ticks = (200..690).step_by(20);
            for frame in decoder.into_iter().map(Result::unwrap) {
                let places = shown[usize::from(frame.top) * width..].iter_mut();
                for (place, &[red, green, blue, opacity]) in places.zip(frame.buffer.as_chunks().0)
                {
                    *place = if opacity > 0 { [red, green, blue] } else { *place };
                }
                begin_frame(size, 1.0);
                draw(ticks.next().unwrap());
                let (drawn, scale) =
                    (with_frame(|frame| frame.pixels.to_vec()), width / size.x as usize);
                for (index, pixel) in shown.iter().enumerate() {
                    let (x, y) = (index % width / scale, index / width / scale);
                    assert_eq!(pixel[..], drawn[y * size.x as usize + x][..3], "{x},{y}");
                }
            }
            assert_eq!(ticks.next(), None);
        }
    }

    #[test]
    fn a_still_window_adds_nothing_and_its_text_is_whole_at_any_pixel_ratio() {
        let [plain, dense] = [1, 3].map(|ratio| {
            let text = |_| window_pen().text("Égal", IVec2::ZERO, ratio, Color::White);
            frames(&filmed(ivec2(300, 15) * ratio, ratio as f32, 600, text))
        });
        assert_eq!((plain.len(), plain[0].delay), (1, 803));
        assert!(plain[0].buffer.contains(&1));
        assert_eq!(plain[0].buffer, dense[0].buffer);
    }

    #[test]
    fn a_window_of_noise_makes_a_shorter_film_and_not_a_larger_one() {
        let (mut film, size) = (Film::default(), ivec2(1024, 256));
        let noise: Vec<Rgba> = (0..1025 * 256).map(|index| [(index % 251) as u8; 4]).collect();
        let viewport = crate::app::gfx::Viewport::fitting(size, size);
        for shot in 0..36 {
            let pixels = &noise[shot..][..1024 * 256];
            film.keep(shot as f64 * INTERVAL, Frame { pixels, size, viewport, grain: 1 });
        }
        assert!(film.bytes <= MEMORY && film.shots.len() == 30);
    }
}
