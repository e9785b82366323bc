//! A note that keeps out of the way: beside a picture if there is room, or else where it hides least.

use std::cell::Cell;

use glam::{IVec2, ivec2};

use super::{Lines, Place, note_size, wrapped};
use crate::app::gfx::{Color, Rect, text_scale, window_pen};

/// The cost of hiding something that must stay in sight. It outweighs any amount of scenery.
pub const VITAL: i32 = 1_000_000;
/// The narrowest and the widest that lines are read with ease, in characters.
const COLUMNS: (usize, usize) = (16, 44);
/// Between the card and the picture, in points.
const GAP: i32 = 3;
/// A sight is hidden in this many parts.
const SHARES: f32 = 8.0;
/// The heights at which it is tried over the picture.
const ROWS: i32 = 16;

/// What a card must find its place among, in window pixels.
pub struct Scene {
    /// It stays inside this.
    pub bounds: Rect,
    pub picture: Rect,
    /// Parts of the picture, each with the cost of hiding it.
    pub sights: Vec<(Rect, i32)>,
}

#[derive(Default)]
pub struct Callout {
    /// Which of the places it took last, and for what bounds and number of paragraphs. While those
    /// are the same, it stays there until that hides something vital.
    place: Cell<Option<(usize, Rect, usize)>>,
}

impl Callout {
    /// Draws paragraphs, and gives back where.
    pub fn draw(&self, paragraphs: &Lines, scene: &Scene) -> Rect {
        let (area, lines) = self.arrange(paragraphs, scene);
        Place::at(area.pos, text_scale()).draw(&lines);
        window_pen().outline(area, text_scale(), Color::Lavender);
        area
    }

    fn arrange(&self, paragraphs: &Lines, scene: &Scene) -> (Rect, Lines) {
        let (&Scene { bounds, picture, .. }, scale) = (scene, text_scale());
        let margin = picture.pos.x - bounds.pos.x - GAP * scale;
        // The last is a strip, which can lie along an edge of a picture that fills the window.
        let widths = [margin, bounds.size.x, picture.size.x * 2 / 5].map(|x| (x, COLUMNS.1));
        let widths = widths.into_iter().chain([(bounds.size.x, 2 * COLUMNS.1)]);
        let columns_in = |width| {
            Place { area: Rect::new(0, 0, width, 0), ..Place::at(IVec2::ZERO, scale) }.columns()
        };
        // An indented line quotes a file or has a caret under that, so it stays whole if it can.
        let quotes = paragraphs.iter().filter(|(text, _)| text.starts_with(' '));
        let quoted = quotes.map(|(text, _)| text.chars().count()).max().unwrap_or(0);
        let quoted = quoted.min(columns_in(bounds.size.x));
        let shapes = widths.map(|(width, most)| -> Lines {
            let columns = if columns_in(width) < COLUMNS.0 { COLUMNS.1 } else { columns_in(width) };
            let columns = columns.min(most).max(quoted);
            paragraphs.iter().flat_map(|(text, color)| wrapped(text, columns, *color)).collect()
        });
        let shapes: Vec<Lines> = shapes.collect();
        let places = shapes.iter().flat_map(|lines| {
            places(note_size(lines, scale), scene, GAP * scale).map(move |area| (area, lines))
        });
        let mut best = (i32::MAX, 0, (bounds, &shapes[0]));
        for (index, (area, lines)) in places.enumerate() {
            let hidden = scene.sights.iter().filter(|sight| sight.0.overlaps(area));
            let spills = if area.within(bounds) == area { 0 } else { 500 * VITAL };
            let cost = hidden.fold(spills, |cost, &sight| hiding(sight, area).saturating_add(cost));
            let stays = self.place.get() == Some((index, bounds, paragraphs.len()));
            let moves = if stays || cost == 0 { 0 } else { VITAL / 2 };
            if cost.saturating_add(moves) < best.0 {
                best = (cost.saturating_add(moves), index, (area, lines));
            }
            if cost == 0 {
                break;
            }
        }
        let (_, index, (area, lines)) = best;
        self.place.set(Some((index, bounds, paragraphs.len())));
        (area, lines.clone())
    }

    /// Lets it choose afresh the next time.
    pub fn put_away(&self) {
        self.place.take();
    }
}

/// The cost of laying a card over a sight: by the share that it hides, unless the sight is vital.
fn hiding((sight, cost): (Rect, i32), callout: Rect) -> i32 {
    let [part, whole] =
        [sight.within(callout), sight].map(|area| area.size.as_vec2().element_product());
    if cost >= VITAL { cost } else { (SHARES * cost as f32 * part / whole).ceil() as i32 }
}

/// The places for a card of `size`: left of the picture, below it, above it, and then all over it.
fn places(size: IVec2, scene: &Scene, gap: i32) -> impl Iterator<Item = Rect> {
    let Scene { bounds, picture, .. } = *scene;
    let spare = picture.size - size;
    let beside = [
        ivec2(-size.x - gap, spare.y / 2),
        ivec2(spare.x / 2, picture.size.y + gap),
        ivec2(spare.x / 2, -size.y - gap),
    ];
    let over = (0..=ROWS).rev().flat_map(move |row| {
        [spare.x / 2, -size.x, picture.size.x].map(|x| ivec2(x, spare.y * row / ROWS))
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
    fn a_caret_stays_under_its_character_though_the_margin_is_narrower() {
        let quote = [format!("  {}?", ".".repeat(60)), format!("  {}^", " ".repeat(60))];
        let text: Lines = quote.map(|line| (line, Color::White)).into();
        let (bounds, picture) = (Rect::new(0, 0, 960, 640), Rect::new(160, 0, 640, 640));
        let scene = Scene { bounds, picture, sights: vec![(picture, 1)] };
        assert_eq!(Callout::default().arrange(&text, &scene).1, text);
    }

    #[test]
    fn a_card_stays_put_until_something_vital_comes_under_it() {
        let (callout, text) =
            (Callout::default(), vec![("Mind the gap".to_string(), Color::White)]);
        let picture = Rect::new(0, 0, 512, 512);
        let place = |sight| {
            let scene = Scene { bounds: picture, picture, sights: vec![(picture, 1), sight] };
            callout.arrange(&text, &scene).0
        };
        let first = place((picture, 1));
        assert_eq!(place((first, 50)), first);
        assert!(!place((first, VITAL)).overlaps(first));
    }
}
