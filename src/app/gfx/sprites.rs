//! The sprite sheet, read from `assets/sprites.txt`, which is built into the program.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{IVec2, ivec2};
use snap8::level::Theme;

use super::Ink;

/// A small picture with clear pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    pub size: IVec2,
    /// Row by row.
    pub pixels: Vec<Option<Ink>>,
}

impl Sprite {
    #[inline]
    pub fn pixel(&self, at: IVec2) -> Option<Ink> {
        self.pixels.get((at.y * self.size.x + at.x) as usize).copied().flatten()
    }
}

/// The frames of one figure. There is at least one.
#[derive(Clone, Debug)]
pub struct Strip(pub(super) Vec<Sprite>);

impl Strip {
    /// Frame `index`, going round and round.
    pub fn frame(&self, index: u32) -> &Sprite {
        &self.0[index as usize % self.0.len()]
    }
}

/// The named blocks of a sheet's text.
pub(super) fn blocks(text: &str) -> impl Iterator<Item = (&str, Strip)> {
    let mut lines = text.lines().filter(|line| !line.starts_with(';')).map(str::trim);
    std::iter::from_fn(move || {
        let name = lines.find(|line| !line.is_empty())?;
        let mut frames = Vec::new();
        for row in lines.by_ref().take_while(|line| !line.is_empty()) {
            frames.resize(frames.len().max(row.split(' ').count()), Sprite::default());
            for (frame, digits) in frames.iter_mut().zip(row.split(' ')) {
                let ink = |digit: char| Some(Ink::from_index(digit.to_digit(16)? as u8));
                frame.pixels.extend(digits.chars().map(ink));
                frame.size = ivec2(digits.len() as i32, frame.size.y + 1);
            }
        }
        Some((name, Strip(frames)))
    })
}

const SPRITE_SHEET: &str = include_str!("../../../assets/sprites.txt");

/// Declares [`Art`], with a field for each block that code names outright.
macro_rules! art {
    ($($name:ident)*) => {
        pub struct Art {
            /// Every block, by its theme (empty if it has none) and its name.
            all: BTreeMap<(&'static str, &'static str), Strip>,
            $(pub $name: Strip,)*
        }

        /// Every sprite of the game.
        pub static ART: LazyLock<Art> = LazyLock::new(|| {
            let key = |name: &'static str| name.split_once('/').unwrap_or(("", name));
            let all: BTreeMap<_, _> =
                blocks(SPRITE_SHEET).map(|(name, strip)| (key(name), strip)).collect();
            Art { $($name: all.get(&key(stringify!($name))).cloned()
                .expect(concat!("assets/sprites.txt has no `", stringify!($name), "`")),)* all }
        });
    };
}

art! { idle run airborne climb swim key turret platform wooden_crate walker saw ball hub tools cloud logo }

impl Art {
    /// The block `theme/name`, or failing that the block `name`.
    pub fn themed(&self, theme: Theme, name: &'static str) -> Option<&Strip> {
        self.all.get(&(theme.name(), name)).or_else(|| self.all.get(&("", name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_is_a_whole_rectangle_of_its_strips_size() {
        assert_eq!(ART.idle.frame(0).size, ivec2(8, 8));
        for (name, Strip(frames)) in blocks(SPRITE_SHEET) {
            for frame in &frames {
                assert_eq!(frame.size, frames[0].size, "{name}");
                assert_eq!(frame.pixels.len() as i32, frame.size.x * frame.size.y, "{name}");
            }
        }
    }
}
