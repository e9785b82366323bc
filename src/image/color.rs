//! Colours and alpha blending. The game's own art keeps to PICO-8's palette of sixteen, but a
//! custom sprite sheet or a map may have any colour.

/// Red, green, blue and alpha. The alpha is straight unless a comment or a name says premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

/// Names each colour of the palette, and lists them in order.
macro_rules! palette {
    ($($name:ident $rgb:literal)*) => {
        #[expect(non_upper_case_globals, reason = "they are used as the variants of an enum are")]
        impl Color {
            $(pub const $name: Color = Color(u32::to_be_bytes($rgb << 8 | 0xFF));)*
            pub const PALETTE: [Color; 16] = [$(Color::$name),*];
        }
    };
}

palette! {
    Black 0x000000  Navy 0x1D2B53      Plum 0x7E2553    Forest 0x008751
    Brown 0xAB5236  Slate 0x5F574F     Silver 0xC2C3C7  White 0xFFF1E8
    Red 0xFF004D    Orange 0xFFA300    Yellow 0xFFEC27  Green 0x00E436
    Blue 0x29ADFF   Lavender 0x83769C  Pink 0xFF77A8    Peach 0xFFCCAA
}

impl Color {
    /// Fully transparent.
    pub const CLEAR: Color = Color([0; 4]);

    /// The palette's colour in the low four bits of `index`.
    pub const fn from_index(index: u8) -> Color {
        Color::PALETTE[(index & 0xF) as usize]
    }

    pub const fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub const fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    /// This colour at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Color {
        let [red, green, blue, _] = self.0;
        Color([red, green, blue, (opacity * 255.0).round() as u8])
    }

    /// Each channel multiplied by the same channel of `tint`, as fractions of 255.
    #[inline]
    pub fn tinted(self, tint: Color) -> Color {
        let product = |channel: usize| {
            // Divides by 255 and rounds, with shifts.
            let product = u16::from(self.0[channel]) * u16::from(tint.0[channel]) + 128;
            ((product + (product >> 8)) >> 8) as u8
        };
        Color([product(0), product(1), product(2), product(3)])
    }

    /// This colour with red, green and blue multiplied by its alpha.
    #[inline]
    pub fn premultiplied(self) -> Color {
        let alpha = u32::from(self.0[3]);
        // From 0 to 256, so that an opaque colour stays as it is.
        let [red, green, blue, _] = self.scaled(alpha + (alpha >> 7)).to_le_bytes();
        Color([red, green, blue, self.0[3]])
    }

    /// Alpha-blends this colour over `below`, which is opaque or premultiplied, as the result is.
    #[inline]
    pub fn over(self, below: Color) -> Color {
        self.premultiplied().premultiplied_over(below)
    }

    /// [`Color::over`] for a colour that is premultiplied already. All blending comes down to this.
    #[inline]
    pub fn premultiplied_over(self, below: Color) -> Color {
        let showing_through = below.scaled(256 - u32::from(self.0[3]));
        Color(u32::from_le_bytes(self.0).wrapping_add(showing_through).to_le_bytes())
    }

    /// All four channels times `share` / 256, packed with red in the lowest byte.
    #[inline]
    fn scaled(self, share: u32) -> u32 {
        // Two channels are multiplied at once, 16 bits apart. Each result is then a high byte.
        const LOW_BYTES: u32 = 0x00FF_00FF;
        let packed = u32::from_le_bytes(self.0);
        let scale = |pair: u32| ((pair & LOW_BYTES) * share) & !LOW_BYTES;
        scale(packed) >> 8 | scale(packed >> 8)
    }

    /// A darker colour, as behind a menu. A palette colour gives another palette colour.
    pub fn dimmed(self) -> Color {
        match self {
            Color::Black | Color::Navy | Color::Plum => Color::Black,
            Color::Forest | Color::Slate | Color::Blue | Color::Lavender => Color::Navy,
            Color::Brown | Color::Red | Color::Pink => Color::Plum,
            Color::Silver | Color::White | Color::Peach => Color::Slate,
            Color::Orange | Color::Yellow => Color::Brown,
            Color::Green => Color::Forest,
            _ => Color::Black.faded(0.6).over(self),
        }
    }
}

#[test]
fn a_faded_color_lies_between_itself_and_what_is_below() {
    assert_eq!(Color::Green.over(Color::Red), Color::Green);
    assert_eq!(Color::CLEAR.over(Color::Red), Color::Red);
    assert_eq!(Color::Green.faded(1.0 / 3.0).over(Color::Black), Color([0, 75, 17, 0xFF]));
}
