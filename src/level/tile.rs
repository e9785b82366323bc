//! The tile table: everything that can be written in a level, in one place.

use crate::collide::Block;

/// Declares [`Tile`] and its facts from one table, so that they cannot drift apart.
macro_rules! tiles {
    ($($tile:ident $glyph:literal $block:ident $name:literal $about:literal;)*) => {
        /// What one cell of a level holds: terrain, or the place where something starts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Tile { $(#[doc = $about] $tile,)* }

        impl Tile {
            /// Every tile, in the order of the editor's palette.
            pub const ALL: &[Tile] = &[$(Tile::$tile,)*];

            /// The character that stands for it in level text.
            pub const fn glyph(self) -> char {
                match self { $(Tile::$tile => $glyph,)* }
            }

            /// What it is called.
            pub const fn name(self) -> &'static str {
                match self { $(Tile::$tile => $name,)* }
            }

            /// What it does, in a sentence.
            pub const fn about(self) -> &'static str {
                match self { $(Tile::$tile => $about,)* }
            }

            /// How it stops a box when the level begins.
            #[inline]
            pub const fn block(self) -> Block {
                // A `match` compiles to branches, which the processor cannot predict.
                const BLOCKS: &[Block] = &[$(Block::$block,)*];
                BLOCKS[self as usize]
            }
        }
    };
}

tiles! {
    Air         '.' Air    "air"              "Nothing.";
    Solid       '#' Solid  "solid"            "Ground, wall and ceiling.";
    OneWay      '=' OneWay "one-way platform" "Solid from above only. Down drops through it.";
    Start       'P' Air    "start"            "Where the player starts.";
    Goal        'G' Air    "goal"             "Touch it to finish the level.";
    Coin        'o' Air    "coin"             "An optional prize.";
    SpikesUp    '^' Air    "floor spikes"     "Deadly points that face up.";
    SpikesDown  'v' Air    "ceiling spikes"   "Deadly points that face down.";
    SpikesLeft  '<' Air    "left spikes"      "Deadly points that face left.";
    SpikesRight '>' Air    "right spikes"     "Deadly points that face right.";
    Spring      'S' Air    "spring"           "Throws the player upward.";
    Crumble     '%' Solid  "crumbling block"  "Gives way soon after it is stood on, then grows back.";
    Ice         '~' Solid  "ice"              "Solid and slippery.";
    Key         'K' Air    "key"              "Opens one door.";
    Door        'D' Solid  "door"             "Opens for a key. A column of them is one door.";
    Checkpoint  'F' Air    "checkpoint"       "A flag: the player comes back here after dying.";
    Platform    '-' Air    "moving platform"  "Goes right and back. A row of them is one platform.";
    Lift        '|' Air    "lift"             "Goes up and back. A row of them is one lift.";
    Turn        '+' Air    "turn marker"      "Turns platforms, lifts, saws, walkers and balls round.";
    Crate       'C' Air    "crate"            "Falls. Push it, or stand on it.";
    Walker      'W' Air    "walker"           "Paces its ledge. Stomp it from above.";
    Saw         '*' Air    "saw"              "Deadly. Patrols if a turn marker is in line with it.";
    TurretLeft  '{' Solid  "left turret"      "Fires bullets to the left.";
    TurretRight '}' Solid  "right turret"     "Fires bullets to the right.";
    Ball        'B' Air    "ball"             "Deadly. Bounces off the tiles.";
    Beam        '/' Air    "beam"             "A deadly bar that turns about this cell.";
}

/// The tile of each ASCII character.
const BY_GLYPH: [Option<Tile>; 128] = {
    let mut table = [None; 128];
    let mut index = 0;
    while index < Tile::ALL.len() {
        let tile = Tile::ALL[index];
        table[tile.glyph().to_ascii_lowercase() as usize] = Some(tile);
        table[tile.glyph().to_ascii_uppercase() as usize] = Some(tile);
        index += 1;
    }
    table[b' ' as usize] = Some(Tile::Air);
    table
};

impl Tile {
    /// The tile that a character stands for. Letters mean the same in either case.
    pub fn from_glyph(glyph: char) -> Option<Tile> {
        BY_GLYPH.get(glyph as usize).copied().flatten()
    }

    /// Whether it marks where an entity starts. Each of those costs time on every tick.
    pub const fn is_moving(self) -> bool {
        use Tile::*;
        matches!(
            self,
            Platform | Lift | Crate | Walker | Saw | TurretLeft | TurretRight | Ball | Beam
        )
    }

    /// Whether a box cannot be in its cell when the level begins.
    pub(crate) fn fills_cell(self) -> bool {
        self.block() == Block::Solid || matches!(self, Tile::Platform | Tile::Lift | Tile::Crate)
    }
}
