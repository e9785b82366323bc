//! A box of text inside the game's picture, in which the game speaks: a hint, a sign or a story.
//!
//! It is lettered in the pixel font. Text that needs more than that has, such as Greek or Cyrillic,
//! gets the same box with the tools' font in it, at the window's resolution.

use glam::{IVec2, ivec2};
use snap8::level::Ticks;

use super::{Lines, wrapped};
use crate::app::gfx::{
    ACCENT_HEIGHT, Canvas, Color, Font, PIXEL_CHAR, Rect, TOOL_CHAR, Viewport, text_scale,
    whole_points, window_pen,
};

/// Between the text and the box's edge, in canvas pixels.
const PADDING: IVec2 = ivec2(4, 3);
/// The rows of the triangle that points to the speaker.
pub const TAIL_LENGTH: i32 = 3;
/// The ticks in which a bubble unfolds, or folds away.
pub const UNFOLD_TICKS: i32 = 5;
/// Reading takes a second to begin, and then goes at 17 characters a second.
const READING_TICKS: (Ticks, f32) = (60, 3.5);

/// Text that has been wrapped and measured.
pub struct Bubble {
    /// Text that is too long for the box takes several pages.
    pages: Vec<Lines>,
    lettering: Lettering,
    /// In canvas pixels.
    pub size: IVec2,
}

/// Where and how a [`Bubble`] is drawn in one frame.
#[derive(Clone, Copy)]
pub struct Pose {
    pub pos: IVec2,
    pub paper: Color,
    pub border: Color,
    /// The point of the picture, above or below the box, that its tail points to.
    pub speaker: Option<IVec2>,
    /// From 0 to [`UNFOLD_TICKS`], at which the text appears.
    pub unfolded: i32,
    pub page: usize,
}

impl Pose {
    /// A black box with no tail, unfolded at its first page.
    pub const CARD: Pose = Pose {
        pos: IVec2::ZERO,
        paper: Color::Black,
        border: Color::White,
        speaker: None,
        unfolded: UNFOLD_TICKS,
        page: 0,
    };
}

#[derive(Clone, Copy)]
struct Lettering {
    font: Font,
    /// Window pixels to one of the font.
    scale: i32,
    /// One character with its gaps, in pixels of the font.
    cell: IVec2,
}

impl Lettering {
    /// `picture_scale` is the window pixels to one of the picture.
    fn of(paragraphs: &Lines, picture_scale: i32) -> Lettering {
        let mut texts = paragraphs.iter().map(|(text, _)| text);
        if !texts.clone().all(|text| Font::Pixel.covers(text)) {
            // As near to the pixel font's width as a whole number of points comes.
            let scale =
                whole_points((picture_scale * PIXEL_CHAR.x + 1) / TOOL_CHAR.x + text_scale() / 2);
            return Lettering { font: Font::Tool, scale, cell: TOOL_CHAR };
        }
        let has_accents =
            texts.any(|text| text.chars().any(|c| c.is_alphabetic() && !c.is_ascii()));
        let cell = PIXEL_CHAR + ivec2(0, if has_accents { ACCENT_HEIGHT } else { 0 });
        Lettering { font: Font::Pixel, scale: picture_scale, cell }
    }
}

impl Bubble {
    /// Fits `paragraphs` in at most `room` canvas pixels, each `picture_scale` window pixels wide.
    pub fn new(paragraphs: &Lines, room: IVec2, picture_scale: i32) -> Bubble {
        // In capitals a few more letters are covered, such as ß.
        let capitals =
            paragraphs.iter().map(|(text, color)| (text.to_uppercase(), *color)).collect();
        let lettering = Lettering::of(&capitals, picture_scale);
        let paragraphs = if lettering.font == Font::Pixel { &capitals } else { paragraphs };
        let cell = lettering.cell * lettering.scale;
        // The last column and row need no gap after them.
        let padding = 2 * PADDING - ivec2(1, 0);
        let most = ((room - padding) * picture_scale / cell).max(IVec2::ONE);
        let wrap = |(text, color): &(String, Color)| evenly_wrapped(text, most.x as usize, *color);
        let lines: Lines = paragraphs.iter().flat_map(wrap).collect();
        let rows = lines.len().div_ceil(lines.len().div_ceil(most.y as usize).max(1)).max(1);
        let columns = lines.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
        let text_size = ivec2(columns as i32, rows as i32) * cell;
        let size = (text_size + picture_scale - 1) / picture_scale + padding;
        Bubble { pages: lines.chunks(rows).map(Vec::from).collect(), lettering, size }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The time that it takes to read every page.
    pub fn reading_ticks(&self) -> Ticks {
        self.pages.iter().map(reading_ticks).sum()
    }

    /// The page that a reader has reached after `age` ticks. The first comes again after the last.
    pub fn page_at(&self, age: Ticks) -> usize {
        let mut rest = age.checked_rem(self.reading_ticks()).unwrap_or(0);
        let is_read = |page: &&Lines| {
            rest.checked_sub(reading_ticks(page)).map(|later| rest = later).is_some()
        };
        self.pages.iter().take_while(is_read).count()
    }

    /// Draws a bubble that is in the pixel font. Call it before the picture is shown.
    pub fn draw_on(&self, canvas: &mut Canvas, pose: Pose) {
        if self.lettering.font == Font::Pixel {
            self.shape(pose).into_iter().for_each(|(area, color)| canvas.fill(area, color));
            // Accents go above the font's own rows.
            let drop = ivec2(0, self.lettering.cell.y - PIXEL_CHAR.y + 1);
            let area = Rect { pos: pose.pos, size: self.size };
            for (line, at, color) in self.lines(pose, area, 1) {
                canvas.text(line, at + drop, color);
            }
        }
    }

    /// Draws a bubble that is in the tools' font. Call it after the picture has been shown.
    pub fn draw_over(&self, picture: Viewport, pose: Pose) {
        if self.lettering.font == Font::Tool {
            let pen = window_pen();
            for (area, color) in self.shape(pose) {
                pen.fill(picture.area_of(area).intersection(picture.area), color);
            }
            let area = picture.area_of(Rect { pos: pose.pos, size: self.size });
            for (line, at, color) in self.lines(pose, area, self.lettering.scale) {
                pen.text(line, at, self.lettering.scale, color);
            }
        }
    }

    /// The lines to show, each with its corner when they are centred in `area` at `scale`.
    fn lines(&self, pose: Pose, area: Rect, scale: i32) -> Vec<(&str, IVec2, Color)> {
        let Some(page) = self.pages.get(pose.page).filter(|_| pose.unfolded == UNFOLD_TICKS) else {
            return Vec::new();
        };
        let line_height = self.lettering.cell.y * scale;
        let top = (area.size.y - page.len() as i32 * line_height) / 2;
        let lines = page.iter().zip(0..).map(|((line, color), row)| {
            let left = (area.size.x - self.lettering.font.width(line) * scale) / 2;
            (line.as_str(), area.pos + ivec2(left, top + row * line_height), *color)
        });
        lines.collect()
    }

    /// The rectangles that make up the box and its tail, from back to front.
    fn shape(&self, pose: Pose) -> Vec<(Rect, Color)> {
        let height = (self.size.y * pose.unfolded / UNFOLD_TICKS).max(4);
        let is_above = pose.speaker.map(|speaker| speaker.y > pose.pos.y);
        // It unfolds from its tail, or else from its middle.
        let halves = is_above.map_or(1, |is_above| 2 * i32::from(is_above));
        let top = pose.pos.y + (self.size.y - height) * halves / 2;
        let area = Rect::new(pose.pos.x, top, self.size.x, height);
        let mut shape = Vec::new();
        for (inset, color) in [(0, pose.border), (1, pose.paper)] {
            // Two crossed rectangles leave the corners round.
            let Rect { pos, size } = area.grown(-inset);
            shape.push((Rect::new(pos.x + 1, pos.y, size.x - 2, size.y), color));
            shape.push((Rect::new(pos.x, pos.y + 1, size.x, size.y - 2), color));
            let Some(speaker) = pose.speaker else { continue };
            let x = speaker.x.min(area.end().x - TAIL_LENGTH - 3).max(area.pos.x + TAIL_LENGTH + 2);
            // Row 0 lies in the box's border.
            for row in 0..=TAIL_LENGTH - inset {
                let y = if is_above == Some(true) { area.end().y - 1 + row } else { top - row };
                let reach = TAIL_LENGTH - inset - row;
                shape.push((Rect::new(x - reach, y, 2 * reach + 1, 1), color));
            }
        }
        if pose.page + 1 < self.pages.len() {
            // An arrowhead in the corner says that there is more.
            let tip = area.end() - ivec2(4, 3);
            shape.push((Rect::new(tip.x - 1, tip.y - 1, 3, 1), Color::Red));
            shape.push((Rect::new(tip.x, tip.y, 1, 1), Color::Red));
        }
        shape
    }
}

fn reading_ticks(page: &Lines) -> Ticks {
    let characters: usize = page.iter().map(|(line, _)| line.chars().count()).sum();
    READING_TICKS.0 + (characters as f32 * READING_TICKS.1) as Ticks
}

/// Wraps to the fewest columns that take no more lines than `columns` do, so that no word is left
/// alone on the last.
fn evenly_wrapped(text: &str, columns: usize, color: Color) -> Lines {
    let longest_word = text.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
    let widest = wrapped(text, columns, color);
    let mut narrower = (longest_word..columns).map(|columns| wrapped(text, columns, color));
    narrower.find(|lines| lines.len() == widest.len()).unwrap_or(widest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bubble(text: &str, room: IVec2, scale: i32) -> Bubble {
        Bubble::new(&vec![(text.into(), Color::White)], room, scale)
    }

    #[test]
    fn latin_text_is_in_the_pixel_font_and_other_scripts_in_the_tools() {
        let font = |text| bubble(text, ivec2(120, 40), 5).lettering.font;
        for text in
            ["Hold ↑… it’s “high”", "¿Qué año?", "Żółć, příliš", "Øl, groß, e\u{301}te\u{301}"]
        {
            assert_eq!(font(text), Font::Pixel, "{text}");
        }
        assert_eq!(["Прыгай!", "Πήδα", "Þú"].map(font), [Font::Tool; 3]);
    }

    #[test]
    fn every_word_of_a_long_text_is_shown_in_turn_in_the_room_that_it_has() {
        let room = ivec2(80, 42);
        for words in ["Mind the gap. ", "Évite ça. ", "Не упади. ", "unbroken"] {
            for scale in 1..=12 {
                let text = words.repeat(14);
                let bubble = bubble(&text, room, scale);
                assert!(bubble.size.cmple(room).all(), "{words} at {scale}");
                let ages = 0..bubble.reading_ticks();
                let mut shown: Vec<_> = ages.map(|age| bubble.page_at(age)).collect();
                shown.dedup();
                let lines = shown.into_iter().flat_map(|page| &bubble.pages[page]);
                let shown: String = lines.map(|line| &line.0[..]).collect();
                assert_eq!(
                    shown.replace(' ', "").to_uppercase(),
                    text.replace(' ', "").to_uppercase()
                );
            }
        }
    }

    #[test]
    fn lines_are_of_about_one_length() {
        let lines = evenly_wrapped("A key opens just one door.", 24, Color::White);
        assert_eq!([&lines[0].0, &lines[1].0], ["A key opens", "just one door."]);
    }
}
