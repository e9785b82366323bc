//! The names by which the editor still reaches [`SolverView::analysis`].

use super::SolverView;
use crate::analysis::LiveAnalysis;
use crate::app::gfx::Canvas;
use snap8::{collide::Cell, sim::World};

impl SolverView {
    pub fn ask(&mut self, start: &World) {
        self.analysis.level_edited(start);
    }

    pub fn work(&mut self) {
        self.analysis.update();
    }

    pub fn about(&self, cell: Cell) -> Option<String> {
        self.tooltip(cell)
    }

    pub fn draw_from_afar(&self, canvas: &mut Canvas, first: Cell) {
        self.draw_zoomed_out(canvas, first);
    }
}

impl std::ops::Deref for SolverView {
    type Target = LiveAnalysis;

    fn deref(&self) -> &LiveAnalysis {
        &self.analysis
    }
}

impl std::ops::DerefMut for SolverView {
    fn deref_mut(&mut self) -> &mut LiveAnalysis {
        &mut self.analysis
    }
}
