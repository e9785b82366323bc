//! [`Preview`]: what the editor shows of how the level will play, worked out again after each
//! edit. All of it comes from running the real simulation: the [`jump_arc`] under the mouse, the
//! [`patrol_areas`] of platforms and saws, and the solver's verdict, route and *traps*: places
//! where the player stays alive but can no longer finish.

mod jump_arc;
mod patrol_areas;

use snap8::collide::{Aabb, Cell};
use snap8::edit::Draft;
use snap8::level::Level;
use snap8::sim::World;

use crate::app::view::solver_view::SolverView;
use jump_arc::JumpArcs;
pub use jump_arc::{Jump, world_with_player_in};

pub struct Preview {
    /// The level at tick 0.
    pub start: World,
    pub patrol_areas: Vec<Aabb>,
    pub solver_view: SolverView,
    pub shows_arc: bool,
    arcs: Option<JumpArcs>,
    /// The trap that the solver was showing on the last frame.
    shown_trap: Option<Cell>,
    /// The revision of the draft that all this is about.
    revision: Option<u64>,
}

impl Preview {
    pub fn new(level: &Level) -> Preview {
        Preview {
            start: World::new(level.clone()),
            patrol_areas: Vec::new(),
            solver_view: SolverView::default(),
            shows_arc: true,
            arcs: None,
            shown_trap: None,
            revision: None,
        }
    }

    /// One frame's work. `arc_start` is the cell to jump from, if the arcs are wanted.
    pub fn update(&mut self, draft: &Draft, arc_start: Option<Cell>) {
        let level = draft.level();
        if self.revision.replace(draft.revision()) != Some(draft.revision()) {
            self.arcs = None;
            self.start = World::new(level.clone());
            self.patrol_areas = patrol_areas::find(&self.start);
            self.solver_view.analysis.level_edited(&self.start);
        }
        self.solver_view.analysis.update();
        if let Some(cell) = arc_start {
            // Pointing at the ground means standing on it.
            let fits = level.has_room_for(level.hitbox_at(cell));
            let cell = if fits { cell } else { cell.offset(0, -1) };
            self.arcs.get_or_insert_with(|| JumpArcs::new(level)).jump_from(cell);
        }
    }

    pub fn jumps(&self) -> &[Jump] {
        self.arcs.as_ref().map_or(&[], |arcs| &arcs.jumps)
    }

    /// The trap that the solver has begun to show since the last call, for the camera to go to.
    /// A trap may be found long after the user asked to see one.
    pub fn newly_shown_trap(&mut self) -> Option<Cell> {
        let trap = self.solver_view.analysis.shown_trap();
        let is_new = std::mem::replace(&mut self.shown_trap, trap) != trap;
        trap.filter(|_| is_new)
    }
}
