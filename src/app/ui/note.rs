//! Lines of text on a dark ground, at the window's resolution, and the toast that shows one briefly.

use glam::{IVec2, Vec2, ivec2};

use crate::app::clock::Seconds;
use crate::app::gfx::{Color, Font, LETTER, Rect, window_pen, wrap};

/// The room round the text of a note, in points.
const PADDING: IVec2 = ivec2(4, 3);

pub type Lines = Vec<(String, Color)>;

pub fn wrapped(text: &str, columns: usize, color: Color) -> Lines {
    wrap(text, columns).into_iter().map(|line| (line, color)).collect()
}

/// The lines of the first paragraphs that fit whole in `size` points, and how many those are.
pub fn fitted(paragraphs: &[(String, Color)], size: IVec2) -> (Lines, usize) {
    let mut lines = Lines::new();
    for (count, (text, color)) in paragraphs.iter().enumerate() {
        // The added line break gives an empty paragraph its line.
        let more = wrapped(&format!("{text}\n"), Font::Tool.columns_in(size.x + 1), *color);
        if (lines.len() + more.len()) as i32 * LETTER.y > size.y {
            return (lines, count);
        }
        lines.extend(more);
    }
    (lines, paragraphs.len())
}

pub fn note_size(lines: &Lines, scale: i32) -> IVec2 {
    let columns = lines.iter().map(|line| line.0.chars().count()).max().unwrap_or(0);
    (ivec2(columns as i32, lines.len() as i32) * LETTER + 2 * PADDING) * scale
}

/// Where in the window a note goes, and how large its text is.
#[derive(Clone, Copy)]
pub struct Place {
    pub area: Rect,
    /// From 0 for the left or the top of the area to 1 for its right or bottom.
    pub anchor: Vec2,
    pub scale: i32,
}

impl Place {
    pub fn at(corner: IVec2, scale: i32) -> Place {
        Place { area: Rect { pos: corner, size: IVec2::ZERO }, anchor: Vec2::ZERO, scale }
    }

    /// The characters that fit on a line of a note.
    pub fn columns(self) -> usize {
        Font::Tool.columns_in(self.area.size.x / self.scale - 2 * PADDING.x)
    }

    pub fn draw(self, lines: &Lines) {
        let size = note_size(lines, self.scale);
        let pos = self.area.pos + ((self.area.size - size).as_vec2() * self.anchor).as_ivec2();
        window_pen().fill(Rect { pos, size }, Color::Black);
        for ((text, color), row) in lines.iter().zip(0..) {
            let at = pos + (PADDING + ivec2(0, row * LETTER.y)) * self.scale;
            window_pen().text(text, at, self.scale, *color);
        }
    }
}

/// A message that stays for long enough to be read.
pub struct Toast {
    text: String,
    color: Color,
    until: Seconds,
    /// The last frame in which a screen showed it among its own words.
    lent_at: Option<Seconds>,
}

impl Toast {
    pub fn new(text: &str, color: Color, now: Seconds) -> Toast {
        const SECONDS_A_CHARACTER: Seconds = 0.05;
        let until = now + 1.5 + text.len() as f64 * SECONDS_A_CHARACTER;
        Toast { text: text.into(), color, until, lent_at: None }
    }

    /// Its words, for a screen to show in this frame in its own way.
    pub fn lend(&mut self, now: Seconds) -> Option<(String, Color)> {
        self.lent_at = Some(now);
        (now < self.until).then(|| (self.text.clone(), self.color))
    }

    pub fn draw(&self, place: Place, now: Seconds) {
        if now < self.until && self.lent_at != Some(now) {
            place.draw(&wrapped(&self.text, place.columns(), self.color));
        }
    }
}
