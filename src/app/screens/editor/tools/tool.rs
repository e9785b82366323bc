//! [`Tool`]: the tools on the toolbar, and the tip that the status bar shows for each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Rectangle,
    Fill,
    /// Drags out a slope, with ground under it.
    Ramp,
    Eyedropper,
    Select,
    /// Selects one tile, to give it a speed, a direction, a phase (a delay), a path or text of its
    /// own.
    Adjust,
    Pan,
}

impl Tool {
    /// In the order of the toolbar and of the `tools` icons in the game's art.
    pub const ALL: [Tool; 9] = {
        use Tool::*;
        [Brush, Eraser, Rectangle, Fill, Ramp, Eyedropper, Select, Adjust, Pan]
    };

    pub fn tip(self, has_keyboard: bool) -> String {
        let (name, key, how, keyboard_extra) = match self {
            Tool::Brush => {
                ("Brush", "B", "drag to paint", ". Right erases, Shift+click draws a line")
            }
            Tool::Eraser => ("Eraser", "X", "drag to erase", ""),
            Tool::Rectangle => ("Rectangle", "R", "drag out a box", ". Right erases one"),
            Tool::Fill => ("Fill", "F", "choose a region", ". Right erases one"),
            Tool::Ramp => ("Ramp", "L", "drag from one end of a slope to the other", ""),
            Tool::Eyedropper => ("Eyedropper", "I, or Ctrl+click", "take a tile to paint with", ""),
            Tool::Select => ("Select", "S", "drag out a box, then drag it to move it", ""),
            Tool::Adjust => ("Adjust", "A", "choose a thing for its settings, or drag a link", ""),
            Tool::Pan => ("Pan", "hold Space, or the middle button", "drag the level", ""),
        };
        match has_keyboard {
            true => format!("{name} ({key}): {how}{keyboard_extra}"),
            false => format!("{name}: {how}"),
        }
    }
}
