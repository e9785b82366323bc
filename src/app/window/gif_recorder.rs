//! Keeps the last eight seconds of the window in little memory, and encodes them as a GIF when
//! `capture` asks.
//!
//! Each row of a frame is cut into *segments*, numbered in reading order. Most of a window stays as it
//! was, so a frame is stored as a delta: only the segments that changed, run-length encoded.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::IVec2;

use super::gif_palette::{Palette, Rgb, TRANSPARENT};
use crate::app::clock::Seconds;
use crate::app::gfx::{Color, FrameLayer, hash_pixels};

const DURATION: Seconds = 8.0;
/// A little under two ticks, so that every second tick is kept.
const INTERVAL: Seconds = 0.029;
/// The most bytes that are kept. Beyond that, the GIF is shorter.
const MAX_BYTES: usize = 32 << 20;
/// A small picture is enlarged by a whole number to at most this width.
const GIF_WIDTH: usize = 400;

/// In pixels of the GIF. A column within a segment fits in a byte.
const SEGMENT_WIDTH: usize = u8::MAX as usize + 1;

/// A segment as runs of one colour: the last column of each, and the colour. Equal segments are shared.
type Runs = Arc<[(u8, Rgb)]>;

#[derive(Clone)]
struct Delta {
    time: Seconds,
    /// The segments that changed, each with its number, in reading order.
    changes: Vec<(usize, Runs)>,
    /// The memory that it takes.
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct GifRecorder {
    /// Oldest first. The first is a keyframe: it has every segment.
    deltas: VecDeque<Delta>,
    /// The frames' size, and their `gif_step`: one pixel in that many is kept, across and down.
    /// A frame with any other format restarts the recording.
    format: (IVec2, i32),
    /// The hash of each segment as it was last seen.
    last_hashes: Vec<u64>,
    /// When the last frame was recorded.
    now: Seconds,
    /// The memory that the deltas take.
    bytes: usize,
}

impl GifRecorder {
    /// Whether it is time to record another frame.
    pub fn is_due(&self, now: Seconds) -> bool {
        !(0.0..INTERVAL).contains(&(now - self.now))
    }

    /// Adds a frame, and drops those that are too old.
    pub fn record(&mut self, now: Seconds, frame: FrameLayer) {
        if (frame.image.size, frame.gif_step) != self.format || now < self.now {
            *self = GifRecorder {
                format: (frame.image.size, frame.gif_step),
                ..GifRecorder::default()
            };
        }
        self.now = now;
        self.add(frame);
        // Old deltas are merged into the keyframe, so that it is what was on screen eight seconds ago.
        while self
            .deltas
            .get(1)
            .is_some_and(|next| next.time <= now - DURATION || self.bytes > MAX_BYTES)
        {
            let Some(next) = self.deltas.remove(1) else { break };
            let first = &mut self.deltas[0];
            next.changes.into_iter().for_each(|(segment, runs)| first.changes[segment].1 = runs);
            (first.time, self.bytes) = (next.time, self.bytes - next.bytes);
        }
    }

    fn add(&mut self, frame: FrameLayer) {
        let (width, step) = (frame.image.size.x as usize, frame.gif_step as usize);
        let segments_per_row = width.div_ceil(SEGMENT_WIDTH * step);
        let lines = frame.image.pixels.chunks(width).step_by(step);
        let segments: Vec<_> = lines.flat_map(|line| line.chunks(SEGMENT_WIDTH * step)).collect();
        let hashes: Vec<_> = segments.iter().map(|pixels| hash_pixels(pixels)).collect();
        let mut delta = Delta { time: self.now, changes: Vec::new(), bytes: 0 };
        // For each column of segments, the hash and runs of the last one encoded. An enlarged
        // picture repeats its rows, so the next can often share those runs.
        let mut above: Vec<Option<(u64, Runs)>> = vec![None; segments_per_row];
        for (segment, &hash) in hashes.iter().enumerate() {
            if self.last_hashes.get(segment) != Some(&hash) {
                let above = &mut above[segment % segments_per_row];
                above.take_if(|old| old.0 != hash);
                let (_, runs) = above.get_or_insert_with(|| {
                    let runs = encode_runs(segments[segment], step);
                    // An `Arc` also holds two reference counts.
                    delta.bytes += size_of_val(&*runs) + 2 * size_of::<usize>();
                    (hash, runs)
                });
                delta.changes.push((segment, runs.clone()));
            }
        }
        self.last_hashes = hashes;
        if !delta.changes.is_empty() {
            delta.bytes += delta.changes.capacity() * size_of::<(usize, Runs)>();
            self.bytes += delta.bytes;
            self.deltas.push_back(delta);
        }
    }

    pub fn gif(&self) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
        let first = self.deltas.front().ok_or("nothing has been drawn yet")?;
        let (size, step) = self.format;
        let [columns, rows] = size.to_array().map(|side| (side as usize).div_ceil(step as usize));
        let (scale, segments_per_row) =
            ((GIF_WIDTH / columns).max(1), columns.div_ceil(SEGMENT_WIDTH));
        let (width, height) = (columns * scale, rows * scale);
        let changes = self.deltas.iter().flat_map(|delta| &delta.changes);
        let palette = Palette::of(changes.flat_map(|change| change.1.iter()).map(|run| run.1));
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette.rgb)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Delays are whole hundredths. Rounding the times, not the gaps, keeps the speed true.
        let (start, end) = (first.time.max(self.now - DURATION), self.now + INTERVAL);
        let hundredths = |time: Seconds| ((time - start).max(0.0) * 100.0).round() as u16;
        let mut shown = vec![TRANSPARENT; width * height];
        for (index, delta) in self.deltas.iter().enumerate() {
            let [top, last] =
                [0, delta.changes.len() - 1].map(|at| delta.changes[at].0 / segments_per_row);
            let bottom = last + 1;
            let mut pixels = shown[top * scale * width..bottom * scale * width].to_vec();
            for (segment, runs) in &delta.changes {
                let mut line = Vec::new();
                for &(end, color) in runs.iter() {
                    line.resize((usize::from(end) + 1) * scale, palette.index(color));
                }
                for row in pixels
                    .chunks_mut(width)
                    .skip((segment / segments_per_row - top) * scale)
                    .take(scale)
                {
                    row[segment % segments_per_row * SEGMENT_WIDTH * scale..][..line.len()]
                        .copy_from_slice(&line);
                }
            }
            // What has not changed is left transparent, which compresses best.
            for (pixel, old) in pixels.iter_mut().zip(&mut shown[top * scale * width..]) {
                (*pixel, *old) = (if pixel == old { TRANSPARENT } else { *pixel }, *pixel);
            }
            let until = self.deltas.get(index + 1).map_or(end, |next| next.time);
            encoder.write_frame(&gif::Frame {
                top: (top * scale) as u16,
                width: width as u16,
                height: ((bottom - top) * scale) as u16,
                delay: hundredths(until) - hundredths(delta.time),
                transparent: Some(TRANSPARENT),
                dispose: gif::DisposalMethod::Keep,
                buffer: pixels.into(),
                ..gif::Frame::default()
            })?;
        }
        Ok(encoder.into_inner()?)
    }
}

/// Run-length encodes every `step`th pixel of a segment.
fn encode_runs(segment: &[Color], step: usize) -> Runs {
    let (mut runs, mut count) = ([(0, [0; 3]); SEGMENT_WIDTH], 0);
    let mut last = None;
    for (&pixel @ Color([red, green, blue, _]), end) in
        segment.iter().step_by(step).zip(0..=u8::MAX)
    {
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
    use crate::app::gfx::{Image, Rect, begin_frame, window_pen, with_frame};

    fn recorded(window: IVec2, ratio: f32, ticks: i32, draw: impl Fn(i32)) -> GifRecorder {
        let mut recorder = GifRecorder::default();
        for tick in 0..ticks {
            let now = 1.0 + f64::from(tick) * TICK;
            if recorder.is_due(now) {
                begin_frame(window, ratio);
                draw(tick);
                with_frame(|frame| recorder.record(now, frame));
            }
        }
        recorder
    }

    fn frames(recorder: &GifRecorder) -> Vec<gif::Frame<'static>> {
        let bytes = recorder.gif().unwrap();
        let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        decoder.into_iter().map(Result::unwrap).collect()
    }

    #[test]
    fn a_gif_holds_the_last_eight_seconds_at_true_speed_and_only_what_changed() {
        let dot = |tick| window_pen().fill(Rect::new(tick, 1, 1, 1), Color::Green);
        let frames = frames(&recorded(ivec2(600, 3), 1.0, 600, dot));
        assert!((240..=242).contains(&frames.len()));
        assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 803);
        let last = frames.last().unwrap();
        assert_eq!((last.top, last.height), (1, 1));
        assert_eq!(last.buffer[595..599], [TRANSPARENT, 0, TRANSPARENT, 1]);
    }

    #[test]
    fn a_gif_shows_each_frame_as_it_was_though_older_ones_have_been_dropped() {
        for size in [ivec2(SEGMENT_WIDTH as i32 * 2 + 9, 5), ivec2(100, 5)] {
            // Each mark stays, so the GIF's first frame is made of many deltas.
            let mark = |n: i32| Rect::new(n * 37 % size.x, n % size.y, 20, 2);
            let color = |n: i32| Color::from_index(n as u8);
            let draw =
                |tick: i32| (0..=tick / 20).for_each(|n| window_pen().fill(mark(n), color(n)));
            let bytes = recorded(size, 1.0, 690, draw).gif().unwrap();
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
                    (with_frame(|frame| frame.image.pixels.clone()), width / size.x as usize);
                for (index, pixel) in shown.iter().enumerate() {
                    let (x, y) = (index % width / scale, index / width / scale);
                    assert_eq!(pixel[..], drawn[y * size.x as usize + x].0[..3], "{x},{y}");
                }
            }
            assert_eq!(ticks.next(), None);
        }
    }

    #[test]
    fn a_still_window_adds_nothing_and_its_text_is_whole_at_any_pixel_ratio() {
        let [plain, dense] = [1, 3].map(|ratio| {
            let text = |_| window_pen().text("Égal", IVec2::ZERO, ratio, Color::White);
            frames(&recorded(ivec2(300, 15) * ratio, ratio as f32, 600, text))
        });
        assert_eq!((plain.len(), plain[0].delay), (1, 803));
        assert!(plain[0].buffer.contains(&1));
        assert_eq!(plain[0].buffer, dense[0].buffer);
    }

    #[test]
    fn a_window_of_noise_makes_a_shorter_gif_and_not_a_larger_one() {
        let (mut recorder, size) = (GifRecorder::default(), ivec2(1024, 256));
        let noise: Vec<_> = (0..1025 * 256).map(|index| Color([(index % 251) as u8; 4])).collect();
        let area = Rect { pos: IVec2::ZERO, size };
        for shift in 0..36 {
            let image = &Image { size, pixels: noise[shift..][..1024 * 256].to_vec() };
            recorder.record(shift as f64 * INTERVAL, FrameLayer { image, area, gif_step: 1 });
        }
        assert!(recorder.bytes <= MAX_BYTES && recorder.deltas.len() == 30);
    }
}
