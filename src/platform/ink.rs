//! Colours. The game's own art keeps to the sixteen of PICO-8; a maker's may have any.

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// A colour, which may be seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub Rgba);

/// Names each colour of the palette, and lists them in order.
macro_rules! palette {
    ($($name:ident $rgb:literal)*) => {
        #[expect(non_upper_case_globals, reason = "they are used as the variants of an enum are")]
        impl Ink {
            $(pub const $name: Ink = Ink(u32::to_be_bytes($rgb << 8 | 0xFF));)*
            pub const PALETTE: [Ink; 16] = [$(Ink::$name),*];
        }
    };
}

palette! {
    Black 0x000000  Navy 0x1D2B53      Plum 0x7E2553    Forest 0x008751
    Brown 0xAB5236  Slate 0x5F574F     Silver 0xC2C3C7  White 0xFFF1E8
    Red 0xFF004D    Orange 0xFFA300    Yellow 0xFFEC27  Green 0x00E436
    Blue 0x29ADFF   Lavender 0x83769C  Pink 0xFF77A8    Peach 0xFFCCAA
}

impl Ink {
    pub const CLEAR: Ink = Ink([0; 4]);

    /// The palette's colour in the low four bits of `index`.
    pub const fn from_index(index: u8) -> Ink {
        Ink::PALETTE[(index & 0xF) as usize]
    }

    pub const fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub const fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }

    /// This colour at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Ink {
        let [red, green, blue, _] = self.0;
        Ink([red, green, blue, (opacity * 255.0).round() as u8])
    }

    /// What is seen when this lies on `ground`.
    #[inline]
    pub fn over(self, ground: Ink) -> Ink {
        // From 0 to 256, so that a shift divides. Two parts are mixed at a time, 16 bits apart.
        let share = u32::from(self.0[3]) + u32::from(self.0[3] >> 7);
        let (top, ground) = (u32::from_le_bytes(self.0) | 0xFF << 24, u32::from_le_bytes(ground.0));
        let mix = |shift: u32| {
            let [top, ground] = [top, ground].map(|ink| ink >> shift & 0x00FF_00FF);
            (top * share + ground * (256 - share)) & 0xFF00_FF00
        };
        Ink((mix(0) >> 8 | mix(8)).to_le_bytes())
    }

    /// The colour in shadow, as behind a menu. One of the palette gives another of the palette.
    pub fn dimmed(self) -> Ink {
        match self {
            Ink::Black | Ink::Navy | Ink::Plum => Ink::Black,
            Ink::Forest | Ink::Slate | Ink::Blue | Ink::Lavender => Ink::Navy,
            Ink::Brown | Ink::Red | Ink::Pink => Ink::Plum,
            Ink::Silver | Ink::White | Ink::Peach => Ink::Slate,
            Ink::Orange | Ink::Yellow => Ink::Brown,
            Ink::Green => Ink::Forest,
            _ => Ink::Black.faded(0.6).over(self),
        }
    }
}

#[test]
fn a_faded_ink_lies_between_itself_and_its_ground() {
    assert_eq!(Ink::Green.over(Ink::Red), Ink::Green);
    assert_eq!(Ink::CLEAR.over(Ink::Red), Ink::Red);
    assert_eq!(Ink::Green.faded(1.0 / 3.0).over(Ink::Black), Ink([0, 75, 17, 0xFF]));
}
