//! The colours of a GIF, which holds at most 256.

use std::collections::{BinaryHeap, HashMap};

use color_quant::NeuQuant;
use foldhash::fast::FixedState;

use crate::app::gfx::Color;

pub type Rgb = [u8; 3];

/// The one index that is no colour.
pub const CLEAR: u8 = u8::MAX;
/// How many colours stay exact when not all can. The eye is quick to see a tint on text or a
/// wide ground, and to the quantiser those would count no more than one pixel of a fading trail.
const EXACT: u8 = 64;

pub struct Palette {
    /// The red, green and blue of all 256 indices.
    pub rgb: Vec<u8>,
    indices: HashMap<Rgb, u8, FixedState>,
}

impl Palette {
    /// It has exactly these colours if they fit. Otherwise it has the game's own sixteen,
    /// the commonest, and ones that are near the rest.
    pub fn of(colours: impl Iterator<Item = Rgb>) -> Palette {
        let mut counts = HashMap::<Rgb, u32, FixedState>::default();
        colours.for_each(|colour| *counts.entry(colour).or_default() += 1);
        let opaque = |[red, green, blue]: Rgb| [red, green, blue, u8::MAX];
        let is_own = |rgb| Color::PALETTE.contains(&Color(opaque(rgb)));
        let ranked = counts.into_iter().map(|(rgb, count)| ((is_own(rgb), count), rgb));
        let mut rest: BinaryHeap<_> = ranked.collect();
        let (mut indices, mut rgb) = (HashMap::default(), Vec::new());
        let exact = if rest.len() > CLEAR.into() { EXACT } else { CLEAR };
        for (index, (_, colour)) in (0..exact).zip(std::iter::from_fn(|| rest.pop())) {
            indices.insert(colour, index);
            rgb.extend(colour);
        }
        if !rest.is_empty() {
            let samples: Vec<u8> = rest.iter().flat_map(|&(_, colour)| opaque(colour)).collect();
            // The quantiser learns from few samples only if it meets each several times.
            let samples = samples.repeat((1 << 18) / samples.len() + 1);
            let nearest = NeuQuant::new(1, (CLEAR - EXACT).into(), &samples);
            for (_, colour) in rest {
                indices.insert(colour, EXACT + nearest.index_of(&opaque(colour)) as u8);
            }
            rgb.extend(nearest.color_map_rgb());
        }
        rgb.resize(3 * 256, 0);
        Palette { rgb, indices }
    }

    /// The index for one of the colours that it was made of.
    pub fn index(&self, colour: Rgb) -> u8 {
        self.indices[&colour]
    }
}

#[test]
fn up_to_255_colours_are_exact_and_more_are_near() {
    for (count, mean_error) in [(255, 0), (256, 8), (4096, 16)] {
        let colours = (0..count).map(|n: u32| [n % 16, n / 16 % 16, n / 256].map(|n| n as u8 * 16));
        let palette = Palette::of(colours.clone());
        let error = |colour: Rgb| {
            assert_ne!(palette.index(colour), CLEAR);
            let found = &palette.rgb[3 * usize::from(palette.index(colour))..];
            (0..3).map(|part| u32::from(found[part].abs_diff(colour[part]))).sum::<u32>()
        };
        assert!(colours.map(error).sum::<u32>() <= 3 * count * mean_error, "{count}");
    }
}

#[test]
fn the_ground_and_the_text_keep_their_colours_among_thousands_of_rare_ones() {
    let (ground, red_word) = ([27, 116, 171], [255, 0, 77]);
    let rare = (0..4096).map(|n: u32| [(n % 16) as u8, (n / 16) as u8, 8]);
    let palette = Palette::of(rare.clone().chain(rare).chain([ground; 100]).chain([red_word]));
    for colour in [ground, red_word] {
        assert_eq!(palette.rgb[3 * usize::from(palette.index(colour))..][..3], colour);
    }
}
