//! Sprites by name, for `app::gfx` to draw. The built-in ones are the text in `assets/sprites.txt`,
//! and a game's own are in its sprite sheet, `sprites.png`, which `png_sheet` reads.

mod png_sheet;

use glam::ivec2;
use snap8::image::{Color, Image};

#[cfg(target_arch = "wasm32")]
pub use png_sheet::block_rows;
pub use png_sheet::{SHEET_FILE, read_sheet, starter_sheet};

/// The frames of one sprite: its animation, or its variants. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip(pub Vec<Image>);

impl Strip {
    /// Frame `index`, wrapping round after the last.
    pub fn frame(&self, index: u32) -> &Image {
        &self.0[index as usize % self.0.len()]
    }
}

/// Sprites by name. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprites(pub Vec<(&'static str, Strip)>);

impl Sprites {
    pub fn built_in() -> Sprites {
        Sprites::from_text(include_str!("../../../assets/sprites.txt"))
    }

    /// Reads the text form, which the head of `assets/sprites.txt` describes.
    pub fn from_text(text: &'static str) -> Sprites {
        let color =
            |digit: char| digit.to_digit(16).map_or(Color::CLEAR, |n| Color::from_index(n as u8));
        let mut lines = text.lines().filter(|line| !line.starts_with(';')).map(str::trim);
        let mut strips = Vec::new();
        while let Some(name) = lines.find(|line| !line.is_empty()) {
            let mut frames = Vec::new();
            for row in lines.by_ref().take_while(|line| !line.is_empty()) {
                frames.resize(frames.len().max(row.split(' ').count()), Image::default());
                for (frame, digits) in frames.iter_mut().zip(row.split(' ')) {
                    frame.pixels.extend(digits.chars().map(color));
                    frame.size = ivec2(digits.len() as i32, frame.size.y + 1);
                }
            }
            strips.push((name, Strip(frames)));
        }
        Sprites(strips)
    }

    pub fn get(&self, name: &str) -> Option<&Strip> {
        self.0.iter().find(|(other, _)| *other == name).map(|(_, strip)| strip)
    }
}

#[test]
fn every_frame_is_a_whole_rectangle_of_its_strips_size() {
    for (name, Strip(frames)) in Sprites::built_in().0 {
        for frame in &frames {
            assert_eq!(frame.size, frames[0].size, "{name}");
            assert_eq!(frame.pixels.len() as i32, frame.size.x * frame.size.y, "{name}");
        }
    }
}
