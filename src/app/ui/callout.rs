//! A box of text that keeps out of the player's way. The play screen shows its notices in one.
//!
//! It tries a list of candidate shapes and positions: first beside the *picture*, which is the
//! game's view in the window, then over it. Each candidate costs the sum of the obstacles that it
//! covers, and the cheapest wins.

use std::cell::Cell;

use glam::{IVec2, ivec2};

use super::{Lines, TextPlacement, text_block_size, wrapped};
use crate::app::gfx::{Color, PICTURE, Rect, Viewport, text_scale, window_pen};

/// The cost of covering something that must stay visible. It outweighs any amount of scenery.
pub const ESSENTIAL_COST: i32 = 1_000_000;
/// The shortest and the longest line that is easy to read, in characters.
const COLUMNS: (usize, usize) = (16, 44);
/// Between the callout and the picture, in points, each of which is [`text_scale`] window pixels.
const GAP: i32 = 3;
/// Scales the cost of a partly covered obstacle before it is rounded up to a whole number.
const COST_RESOLUTION: f32 = 8.0;
/// The number of vertical steps between the candidates that lie over the picture.
const VERTICAL_STEPS: i32 = 16;
/// The margin that holds a verdict and its legend, in points: its width if it is left of the
/// picture, and its height if it is below.
const MARGIN: IVec2 = ivec2(128, 150);

/// Where the picture goes in `window` to leave a margin for a callout. It stays in the centre if it
/// can, or else moves to an edge, or else shrinks by up to a quarter. `None` if that is not enough.
pub fn picture_beside_callout(window: IVec2) -> Option<Viewport> {
    let (largest, margin) = (Viewport::fitting(PICTURE, window).scale, MARGIN * text_scale());
    (largest - largest / 4..=largest).rev().find_map(|scale| {
        let (size, spare) = (PICTURE * scale, window - PICTURE * scale);
        let pos = match spare {
            _ if (spare / 2).cmpge(margin).any() => spare / 2,
            IVec2 { x, y } if x >= margin.x => ivec2(x, y / 2),
            IVec2 { x, y } if y >= margin.y => ivec2(x / 2, 0),
            _ => return None,
        };
        Some(Viewport { area: Rect { pos, size }, scale })
    })
}

/// What a callout is placed among. Everything is in window pixels.
pub struct Surroundings {
    /// The callout stays inside this.
    pub bounds: Rect,
    pub picture: Rect,
    /// Parts of the picture, each with the cost of covering it.
    pub obstacles: Vec<(Rect, i32)>,
}

#[derive(Default)]
pub struct Callout {
    /// The index of the candidate that was last chosen, with the bounds and the number of
    /// paragraphs at that time. While those are unchanged, moving has a cost, so that the callout
    /// does not jump about.
    last_choice: Cell<Option<(usize, Rect, usize)>>,
}

impl Callout {
    /// Draws the paragraphs, and returns the area that they cover.
    pub fn draw(&self, paragraphs: &Lines, surroundings: &Surroundings) -> Rect {
        let (area, lines) = self.arrange(paragraphs, surroundings);
        TextPlacement::at(area.pos, text_scale()).draw(&lines);
        window_pen().outline(area, text_scale(), Color::Lavender);
        area
    }

    /// Chooses the cheapest candidate. Returns its area, and the text wrapped to its width.
    fn arrange(&self, paragraphs: &Lines, surroundings: &Surroundings) -> (Rect, Lines) {
        let (&Surroundings { bounds, picture, .. }, scale) = (surroundings, text_scale());
        let margin = picture.pos.x - bounds.pos.x - GAP * scale;
        // The widths to try, each with its most columns. The last makes a wide, low strip, which
        // can lie along an edge of a picture that fills the window.
        let widths = [margin, bounds.size.x, picture.size.x * 2 / 5].map(|x| (x, COLUMNS.1));
        let widths = widths.into_iter().chain([(bounds.size.x, 2 * COLUMNS.1)]);
        let columns_in = |width| {
            TextPlacement {
                area: Rect::new(0, 0, width, 0),
                ..TextPlacement::at(IVec2::ZERO, scale)
            }
            .columns()
        };
        // An indented line quotes a file, or is the caret under such a quote. Avoid wrapping it.
        let quotes = paragraphs.iter().filter(|(text, _)| text.starts_with(' '));
        let quoted = quotes.map(|(text, _)| text.chars().count()).max().unwrap_or(0);
        let quoted = quoted.min(columns_in(bounds.size.x));
        let wrappings = widths.map(|(width, most)| -> Lines {
            let columns = if columns_in(width) < COLUMNS.0 { COLUMNS.1 } else { columns_in(width) };
            let columns = columns.min(most).max(quoted);
            paragraphs.iter().flat_map(|(text, color)| wrapped(text, columns, *color)).collect()
        });
        let wrappings: Vec<Lines> = wrappings.collect();
        let candidates = wrappings.iter().flat_map(|lines| {
            candidate_areas(text_block_size(lines, scale), surroundings, GAP * scale)
                .map(move |area| (area, lines))
        });
        let mut best = (i32::MAX, 0, (bounds, &wrappings[0]));
        for (index, (area, lines)) in candidates.enumerate() {
            let overflow_cost =
                if area.intersection(bounds) == area { 0 } else { 500 * ESSENTIAL_COST };
            let cost = total_cost(&surroundings.obstacles, area).saturating_add(overflow_cost);
            let stays = self.last_choice.get() == Some((index, bounds, paragraphs.len()));
            let moving_cost = if stays || cost == 0 { 0 } else { ESSENTIAL_COST / 2 };
            if cost.saturating_add(moving_cost) < best.0 {
                best = (cost.saturating_add(moving_cost), index, (area, lines));
            }
            if cost == 0 {
                break;
            }
        }
        let (_, index, (area, lines)) = best;
        self.last_choice.set(Some((index, bounds, paragraphs.len())));
        (area, lines.clone())
    }

    /// Forgets the last position, so that the next draw chooses freely.
    pub fn reset_position(&self) {
        self.last_choice.take();
    }
}

/// The cost of all the `obstacles` that `area` covers.
pub fn total_cost(obstacles: &[(Rect, i32)], area: Rect) -> i32 {
    let hidden = obstacles.iter().filter(|obstacle| obstacle.0.overlaps(area));
    hidden.fold(0, |cost, &obstacle| covering_cost(obstacle, area).saturating_add(cost))
}

/// The cost of covering an obstacle: in proportion to the part covered, or in full if it is
/// essential.
fn covering_cost((obstacle, cost): (Rect, i32), callout: Rect) -> i32 {
    let [part, whole] = [obstacle.intersection(callout), obstacle]
        .map(|area| area.size.as_vec2().element_product());
    if cost >= ESSENTIAL_COST {
        cost
    } else {
        (COST_RESOLUTION * cost as f32 * part / whole).ceil() as i32
    }
}

/// The candidate areas for a callout of `size`: left of the picture, below it, above it, and then
/// over it in rows from the bottom up.
fn candidate_areas(
    size: IVec2,
    surroundings: &Surroundings,
    gap: i32,
) -> impl Iterator<Item = Rect> {
    let Surroundings { bounds, picture, .. } = *surroundings;
    let spare = picture.size - size;
    let beside = [
        ivec2(-size.x - gap, spare.y / 2),
        ivec2(spare.x / 2, picture.size.y + gap),
        ivec2(spare.x / 2, -size.y - gap),
    ];
    let over = (0..=VERTICAL_STEPS).rev().flat_map(move |row| {
        [spare.x / 2, -size.x, picture.size.x].map(|x| ivec2(x, spare.y * row / VERTICAL_STEPS))
    });
    beside.into_iter().chain(over).map(move |offset| Rect {
        pos: (picture.pos + offset).min(bounds.end() - size).max(bounds.pos),
        size,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_makes_way_for_a_verdict_and_its_legend() {
        let text = "1 trap\nfinishable in 0:04.20\ntiming: tight, ±2 ticks\nStripes: a trap\n\
            Green floor: safe\nBlue: tightest press\nG route  V reach\nK way into a trap";
        let text = vec![(text.to_string(), Color::White)];
        let sides = || (512..1400).step_by(37);
        for window in sides().flat_map(|x| sides().map(move |y| ivec2(x, y))) {
            let picture = picture_beside_callout(window).unwrap().area;
            assert!(4 * picture.size.x >= 3 * Viewport::fitting(PICTURE, window).area.size.x);
            let bounds = Rect { pos: IVec2::ZERO, size: window };
            let surroundings = Surroundings { bounds, picture, obstacles: vec![(picture, 1)] };
            let (callout, _) = Callout::default().arrange(&text, &surroundings);
            assert!(!callout.overlaps(picture), "{window}");
            assert_eq!([callout, picture].map(|it| it.intersection(bounds)), [callout, picture]);
        }
    }

    #[test]
    fn a_picture_that_has_a_margin_stays_in_the_centre() {
        for window in [ivec2(960, 640), ivec2(1920, 1080), ivec2(390, 692)] {
            assert_eq!(picture_beside_callout(window), Some(Viewport::fitting(PICTURE, window)));
        }
    }

    #[test]
    fn a_caret_stays_under_its_character_though_the_margin_is_narrower() {
        let quote = [format!("  {}?", ".".repeat(60)), format!("  {}^", " ".repeat(60))];
        let text: Lines = quote.map(|line| (line, Color::White)).into();
        let (bounds, picture) = (Rect::new(0, 0, 960, 640), Rect::new(160, 0, 640, 640));
        let surroundings = Surroundings { bounds, picture, obstacles: vec![(picture, 1)] };
        assert_eq!(Callout::default().arrange(&text, &surroundings).1, text);
    }

    #[test]
    fn a_callout_stays_put_until_something_essential_comes_under_it() {
        let (callout, text) =
            (Callout::default(), vec![("Mind the gap".to_string(), Color::White)]);
        let picture = Rect::new(0, 0, 512, 512);
        let area_with = |obstacle| {
            let surroundings =
                Surroundings { bounds: picture, picture, obstacles: vec![(picture, 1), obstacle] };
            callout.arrange(&text, &surroundings).0
        };
        let first = area_with((picture, 1));
        assert_eq!(area_with((first, 50)), first);
        assert!(!area_with((first, ESSENTIAL_COST)).overlaps(first));
    }
}
