//! The sixteen colours of PICO-8.

/// A colour of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Ink {
    Black,
    Navy,
    Plum,
    Forest,
    Brown,
    Slate,
    Silver,
    White,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Lavender,
    Pink,
    Peach,
}

use Ink::*;

const RGB: [u32; 16] = [
    0x000000, 0x1D2B53, 0x7E2553, 0x008751, 0xAB5236, 0x5F574F, 0xC2C3C7, 0xFFF1E8, 0xFF004D,
    0xFFA300, 0xFFEC27, 0x00E436, 0x29ADFF, 0x83769C, 0xFF77A8, 0xFFCCAA,
];

impl Ink {
    /// In order of index.
    pub const ALL: [Ink; 16] = [
        Black, Navy, Plum, Forest, Brown, Slate, Silver, White, Red, Orange, Yellow, Green, Blue,
        Lavender, Pink, Peach,
    ];

    /// The colour in the low four bits of `index`.
    pub const fn from_index(index: u8) -> Ink {
        Ink::ALL[(index & 0xF) as usize]
    }

    pub const fn rgba(self) -> [u8; 4] {
        (RGB[self as usize] << 8 | 0xFF).to_be_bytes()
    }

    /// The colour in shadow, as behind a menu.
    pub const fn dimmed(self) -> Ink {
        match self {
            Black | Navy | Plum => Black,
            Forest | Slate | Blue | Lavender => Navy,
            Brown | Red | Pink => Plum,
            Silver | White | Peach => Slate,
            Orange | Yellow => Brown,
            Green => Forest,
        }
    }
}
