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

/// A row of pixels, as runs of a length and a colour. Equal rows are shared.
type Row = Arc<[(u8, Rgb)]>;

#[derive(Clone)]
struct Shot {
    time: Seconds,
    rows: Vec<Row>,
    /// What it added to the film's memory.
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct Film {
    /// Each differs from the one before.
    shots: VecDeque<Shot>,
    /// The size of the frames. Another size begins another film.
    size: IVec2,
    /// The fingerprint of each row of the last shot.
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
        if frame.size != self.size || now < self.now {
            *self = Film { size: frame.size, ..Film::default() };
        }
        self.now = now;
        let step = frame.grain as usize;
        let lines: Vec<_> = frame.pixels.chunks(frame.size.x as usize).step_by(step).collect();
        if lines.len() != self.latest.len() {
            (self.shots, self.bytes) = (VecDeque::new(), 0);
        }
        let prints: Vec<_> = lines.iter().map(|line| fingerprint(line)).collect();
        if prints != self.latest {
            self.add(&lines, &prints, step);
            self.latest = prints;
        }
        // The first shot stays for as long as it is what was on screen eight seconds ago.
        while self.shots.get(1).is_some_and(|next| next.time <= now - LENGTH || self.bytes > MEMORY)
        {
            self.bytes -= self.shots.pop_front().map_or(0, |shot| shot.bytes);
        }
    }

    fn add(&mut self, lines: &[&[Rgba]], prints: &[u64], step: usize) {
        let (mut rows, mut bytes) = (Vec::<Row>::with_capacity(lines.len()), 0);
        for (y, line) in lines.iter().enumerate() {
            let row = match self.shots.back() {
                Some(last) if prints[y] == self.latest[y] => last.rows[y].clone(),
                _ if y > 0 && prints[y] == prints[y - 1] => rows[y - 1].clone(),
                _ => {
                    let row = runs(line, step);
                    bytes += size_of_val(&*row) + 2 * size_of::<usize>();
                    row
                }
            };
            rows.push(row);
        }
        bytes += size_of_val(&rows[..]);
        self.bytes += bytes;
        self.shots.push_back(Shot { time: self.now, rows, bytes });
    }

    pub fn gif(&self) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
        let first = self.shots.front().ok_or("nothing has been drawn yet")?;
        let columns: usize = first.rows[0].iter().map(|run| usize::from(run.0)).sum();
        let scale = (GIF_WIDTH / columns).max(1);
        let (width, height) = (columns * scale, first.rows.len() * scale);
        let rows = self.shots.iter().flat_map(|shot| &shot.rows);
        let palette = Palette::of(rows.flat_map(|row| row.iter()).map(|run| run.1));
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette.rgb)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Delays are whole hundredths. Rounding the times, not the gaps, keeps the speed true.
        let (start, end) = (first.time.max(self.now - LENGTH), self.now + INTERVAL);
        let hundredths = |time: Seconds| ((time - start).max(0.0) * 100.0).round() as u16;
        let mut shown = vec![CLEAR; width * height];
        for (index, shot) in self.shots.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| &self.shots[index].rows);
            let differs = |&y: &usize| before.is_none_or(|before| before[y] != shot.rows[y]);
            let top = (0..shot.rows.len()).find(differs).unwrap_or(0);
            let bottom = (0..shot.rows.len()).rfind(differs).unwrap_or(0) + 1;
            let mut pixels = Vec::new();
            for row in shot.rows[top..bottom].iter().flat_map(|row| std::iter::repeat_n(row, scale))
            {
                for &(length, colour) in row.iter() {
                    pixels
                        .resize(pixels.len() + usize::from(length) * scale, palette.index(colour));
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

/// Every `step`th pixel of a line.
fn runs(line: &[Rgba], step: usize) -> Row {
    let mut runs: Vec<(u8, Rgb)> = Vec::with_capacity(line.len().div_ceil(step));
    let mut start = 0;
    while let Some(&pixel @ [red, green, blue, _]) = line.get(start) {
        let mut length = 1;
        while length < u8::MAX && line.get(start + usize::from(length) * step) == Some(&pixel) {
            length += 1;
        }
        runs.push((length, [red, green, blue]));
        start += usize::from(length) * step;
    }
    runs.into()
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::app::clock::TICK;
    use crate::app::gfx::{Area, Ink, begin_frame, window_pen, with_frame};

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
        let dot = |tick| window_pen().fill(Area::new(tick, 1, 1, 1), Ink::Green);
        let frames = frames(&filmed(ivec2(600, 3), 1.0, 600, dot));
        assert!((240..=242).contains(&frames.len()));
        assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 803);
        let last = frames.last().unwrap();
        assert_eq!((last.top, last.height), (1, 1));
        assert_eq!(last.buffer[595..599], [CLEAR, 0, CLEAR, 1]);
    }

    #[test]
    fn a_still_window_adds_nothing_and_its_text_is_whole_at_any_pixel_ratio() {
        let [plain, dense] = [1, 3].map(|ratio| {
            let text = |_| window_pen().text("Égal", IVec2::ZERO, ratio, Ink::White);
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
        assert!(film.bytes <= MEMORY && film.shots.len() == 31);
    }
}
