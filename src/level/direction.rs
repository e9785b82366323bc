//! The table of directions that a [`Thing`](super::Thing) can be given, and the legs of a path.

use glam::IVec2;

table! {
    /// A way to face, set off or turn.
    Direction {
        /// To the left.
        Left "left";
        /// To the right.
        Right "right";
        /// Upward.
        Up "up";
        /// Downward.
        Down "down";
        /// Up and to the left.
        UpLeft "up left";
        /// Up and to the right.
        UpRight "up right";
        /// Down and to the left.
        DownLeft "down left";
        /// Down and to the right.
        DownRight "down right";
        /// Turning as a clock's hands do.
        Clockwise "clockwise";
        /// Turning the other way.
        Anticlockwise "anticlockwise";
    }
}

use Direction::*;

impl Direction {
    pub(super) const STRAIGHT: &[Direction] = &[Left, Right, Up, Down];

    /// One cell in this direction. For a turn, it is the way that the top moves.
    pub fn vector(self) -> IVec2 {
        IVec2::from(match self {
            Left | Anticlockwise => (-1, 0),
            Right | Clockwise => (1, 0),
            Up => (0, -1),
            Down => (0, 1),
            UpLeft => (-1, -1),
            UpRight => (1, -1),
            DownLeft => (-1, 1),
            DownRight => (1, 1),
        })
    }

    /// The one of `choices` that points along `vector`.
    pub(super) fn along(vector: IVec2, choices: &[Direction]) -> Option<Direction> {
        choices.iter().copied().find(|choice| choice.vector() == vector.signum())
    }
}

/// A straight part of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    /// Left, right, up or down.
    pub direction: Direction,
    /// Its length.
    pub cells: i32,
}

impl Leg {
    /// From its start to its end, in cells.
    pub fn vector(self) -> IVec2 {
        self.direction.vector() * self.cells
    }
}
