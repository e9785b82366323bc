//! Blocks of wrapped text on a black background, drawn over the picture, and the
//! [`Toast`], which shows such a block for a few seconds.

use glam::{IVec2, Vec2, ivec2};

use crate::app::clock::Seconds;
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR, window_pen, wrap};

/// The space round the text of a block, in points. A point is one pixel of the font.
const PADDING: IVec2 = ivec2(4, 3);

/// Lines of text, or paragraphs that are still to be wrapped, each with its colour.
pub type Lines = Vec<(String, Color)>;

pub fn wrapped(text: &str, columns: usize, color: Color) -> Lines {
    wrap(text, columns).into_iter().map(|line| (line, color)).collect()
}

/// Wraps as many whole paragraphs as fit in `size` points. Returns their lines, and the number of
/// paragraphs that fitted.
pub fn fitted(paragraphs: &[(String, Color)], size: IVec2) -> (Lines, usize) {
    let mut lines = Lines::new();
    for (count, (text, color)) in paragraphs.iter().enumerate() {
        // The added line break gives an empty paragraph its line. The `+ 1` is because the last
        // character needs no gap after it.
        let more = wrapped(&format!("{text}\n"), Font::Tool.columns_in(size.x + 1), *color);
        if (lines.len() + more.len()) as i32 * TOOL_CHAR.y > size.y {
            return (lines, count);
        }
        lines.extend(more);
    }
    (lines, paragraphs.len())
}

/// The size of a block with its padding, in window pixels.
pub fn text_block_size(lines: &Lines, scale: i32) -> IVec2 {
    let columns = lines.iter().map(|line| line.0.chars().count()).max().unwrap_or(0);
    (ivec2(columns as i32, lines.len() as i32) * TOOL_CHAR + 2 * PADDING) * scale
}

/// Where in the window a block of text goes, and how large it is.
#[derive(Clone, Copy)]
pub struct TextPlacement {
    /// The area that the block is aligned in, in window pixels.
    pub area: Rect,
    /// From 0 for the left or the top of the area to 1 for its right or bottom.
    pub anchor: Vec2,
    /// Window pixels to one pixel of the font.
    pub scale: i32,
}

impl TextPlacement {
    pub fn at(corner: IVec2, scale: i32) -> TextPlacement {
        TextPlacement { area: Rect { pos: corner, size: IVec2::ZERO }, anchor: Vec2::ZERO, scale }
    }

    /// The number of characters that fit on a line.
    pub fn columns(self) -> usize {
        Font::Tool.columns_in(self.area.size.x / self.scale - 2 * PADDING.x)
    }

    pub fn draw(self, lines: &Lines) {
        let size = text_block_size(lines, self.scale);
        let pos = self.area.pos + ((self.area.size - size).as_vec2() * self.anchor).as_ivec2();
        window_pen().fill(Rect { pos, size }, Color::Black);
        for ((text, color), row) in lines.iter().zip(0..) {
            let at = pos + (PADDING + ivec2(0, row * TOOL_CHAR.y)) * self.scale;
            window_pen().text(text, at, self.scale, *color);
        }
    }
}

/// A message that stays for long enough to be read.
pub struct Toast {
    text: String,
    color: Color,
    expires_at: Seconds,
    /// The time of the last frame in which a screen claimed it.
    claimed_at: Option<Seconds>,
}

impl Toast {
    pub fn new(text: &str, color: Color, now: Seconds) -> Toast {
        const SECONDS_PER_CHARACTER: Seconds = 0.05;
        let expires_at = now + 1.5 + text.len() as f64 * SECONDS_PER_CHARACTER;
        // It is first drawn in the next frame, since the screen may already have been drawn in this
        // one, and have had no chance to claim it.
        Toast { text: text.into(), color, expires_at, claimed_at: Some(now) }
    }

    /// Returns the text, unless it has expired, for a screen to lay out with its own.
    /// [`Toast::draw`] then draws nothing in this frame.
    pub fn claim(&mut self, now: Seconds) -> Option<(String, Color)> {
        self.claimed_at = Some(now);
        (now < self.expires_at).then(|| (self.text.clone(), self.color))
    }

    pub fn draw(&self, placement: TextPlacement, now: Seconds) {
        if now < self.expires_at && self.claimed_at != Some(now) {
            placement.draw(&wrapped(&self.text, placement.columns(), self.color));
        }
    }
}
