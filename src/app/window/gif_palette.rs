//! Picks the colours of a GIF, which holds at most 256, for the GIF recorder.

use std::collections::{BinaryHeap, HashMap};

use color_quant::NeuQuant;
use foldhash::fast::FixedState;

use crate::app::gfx::Color;

pub type Rgb = [u8; 3];

/// The transparent index.
pub const TRANSPARENT: u8 = u8::MAX;
/// How many colours stay exact when not all can. The eye is quick to see a tint on text or a
/// plain background, and to the quantiser those would count no more than one pixel of a fading trail.
const EXACT_COLORS: u8 = 64;

pub struct Palette {
    /// The red, green and blue of all 256 indices.
    pub rgb: Vec<u8>,
    indices: HashMap<Rgb, u8, FixedState>,
}

impl Palette {
    /// A palette of exactly these colours, if they fit. Otherwise PICO-8's sixteen and the
    /// commonest stay exact, and the rest are quantised.
    pub fn of(colors: impl Iterator<Item = Rgb>) -> Palette {
        let mut counts = HashMap::<Rgb, u32, FixedState>::default();
        colors.for_each(|color| *counts.entry(color).or_default() += 1);
        let opaque = |[red, green, blue]: Rgb| [red, green, blue, u8::MAX];
        let is_pico8 = |rgb| Color::PALETTE.contains(&Color(opaque(rgb)));
        let ranked = counts.into_iter().map(|(rgb, count)| ((is_pico8(rgb), count), rgb));
        let mut rest: BinaryHeap<_> = ranked.collect();
        let (mut indices, mut rgb) = (HashMap::default(), Vec::new());
        let exact = if rest.len() > TRANSPARENT.into() { EXACT_COLORS } else { TRANSPARENT };
        for (index, (_, color)) in (0..exact).zip(std::iter::from_fn(|| rest.pop())) {
            indices.insert(color, index);
            rgb.extend(color);
        }
        if !rest.is_empty() {
            let samples: Vec<u8> = rest.iter().flat_map(|&(_, color)| opaque(color)).collect();
            // The quantiser learns from few samples only if it meets each several times.
            let samples = samples.repeat((1 << 18) / samples.len() + 1);
            let nearest = NeuQuant::new(1, (TRANSPARENT - EXACT_COLORS).into(), &samples);
            for (_, color) in rest {
                indices.insert(color, EXACT_COLORS + nearest.index_of(&opaque(color)) as u8);
            }
            rgb.extend(nearest.color_map_rgb());
        }
        rgb.resize(3 * 256, 0);
        Palette { rgb, indices }
    }

    /// The index for `color`, which must be one of those that the palette was made from.
    pub fn index(&self, color: Rgb) -> u8 {
        self.indices[&color]
    }
}

#[test]
fn up_to_255_colors_are_exact_and_more_are_near() {
    for (count, mean_error) in [(255, 0), (256, 8), (4096, 16)] {
        let colors = (0..count).map(|n: u32| [n % 16, n / 16 % 16, n / 256].map(|n| n as u8 * 16));
        let palette = Palette::of(colors.clone());
        let error = |color: Rgb| {
            assert_ne!(palette.index(color), TRANSPARENT);
            let found = &palette.rgb[3 * usize::from(palette.index(color))..];
            (0..3).map(|part| u32::from(found[part].abs_diff(color[part]))).sum::<u32>()
        };
        assert!(colors.map(error).sum::<u32>() <= 3 * count * mean_error, "{count}");
    }
}

#[test]
fn the_background_and_the_text_keep_their_colors_among_thousands_of_rare_ones() {
    let (background, red_word) = ([27, 116, 171], [255, 0, 77]);
    let rare = (0..4096).map(|n: u32| [(n % 16) as u8, (n / 16) as u8, 8]);
    let palette = Palette::of(rare.clone().chain(rare).chain([background; 100]).chain([red_word]));
    for color in [background, red_word] {
        assert_eq!(palette.rgb[3 * usize::from(palette.index(color))..][..3], color);
    }
}
