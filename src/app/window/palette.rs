//! The colours of a GIF, which holds at most 256.

use std::collections::HashMap;

use color_quant::NeuQuant;
use foldhash::fast::FixedState;

pub type Rgb = [u8; 3];

/// The one index that is no colour.
pub const CLEAR: u8 = u8::MAX;

pub struct Palette {
    /// The red, green and blue of all 256 indices.
    pub rgb: Vec<u8>,
    indices: HashMap<Rgb, u8, FixedState>,
}

impl Palette {
    /// It has exactly these colours if they fit, and otherwise ones that are near them.
    pub fn of(colours: impl Iterator<Item = Rgb>) -> Palette {
        let (mut indices, mut rgb) = (HashMap::default(), Vec::new());
        for colour in colours {
            indices.entry(colour).or_insert_with(|| {
                rgb.extend(colour);
                (rgb.len() / 3 - 1) as u8
            });
        }
        if indices.len() > CLEAR.into() {
            let opaque = |&[red, green, blue]: &Rgb| [red, green, blue, u8::MAX];
            let samples: Vec<u8> = rgb.as_chunks().0.iter().flat_map(opaque).collect();
            // The quantiser learns from few samples only if it meets each several times.
            let samples = samples.repeat((1 << 18) / samples.len() + 1);
            let nearest = NeuQuant::new(1, CLEAR.into(), &samples);
            indices
                .iter_mut()
                .for_each(|(rgb, index)| *index = nearest.index_of(&opaque(rgb)) as u8);
            rgb = nearest.color_map_rgb();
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
