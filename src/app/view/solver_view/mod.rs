//! Shows what the solver has found about the level that is being played or edited.
//!
//! The searches are run by a [`LiveAnalysis`], and this module only draws their results: `marks`
//! draws on the level, and `text` lays out and colours the lines that go with it.

mod marks;
#[cfg(test)]
mod tests;
mod text;

use macroquad::miniquad::date;

use crate::analysis::LiveAnalysis;
pub use text::standing_label;

pub struct SolverView {
    /// The screen that owns the view tells this of each change, and updates it in each frame.
    pub analysis: LiveAnalysis,
}

impl Default for SolverView {
    fn default() -> SolverView {
        SolverView { analysis: LiveAnalysis::new(date::now) }
    }
}
