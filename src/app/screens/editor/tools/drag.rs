//! [`Drag`]: a drag of the mouse, and the edit that it makes as it reaches each new cell.
//! `input::mouse` starts, moves and ends it. A whole drag is one undo step:
//! [`Draft::extend`] adds an edit to that step, and [`Draft::revise`] replaces what it holds.

use glam::{IVec2, ivec2};
use macroquad::input::MouseButton;
use snap8::collide::Cell;
use snap8::edit::{CellRect, Draft, Edit};
use snap8::level::{TextError, Thing, Tile};

use super::number_field::NumberField;
use super::tool_state::ToolState;
use crate::app::gfx::Rect;

/// Its cells are in the grid as it was when the drag began, since a resize moves the origin.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub button: MouseButton,
    pub kind: DragKind,
    /// The cell that it has got to.
    pub last_cell: Option<Cell>,
    /// [`Draft::corner`] when it began: how far resizes had moved the level's top-left cell.
    corner: IVec2,
}

/// Each `Cell` is the one where the drag began.
#[derive(Clone, Copy, Debug)]
pub enum DragKind {
    Stroke(Paint),
    Rectangle(Cell, Paint),
    Ramp(Cell),
    /// The path of the thing that the Adjust tool has selected. A new one replaces the old as soon
    /// as the mouse moves.
    Path {
        is_new: bool,
    },
    /// Links two things, or paints a pair of portals, when it is let go.
    Link(Cell),
    Select(Cell),
    /// Moves the tiles of the area that was selected.
    Move(Cell, CellRect),
    /// Moves one side of the level, given as a unit vector, from the bounds that the level had.
    Resize(Cell, IVec2, CellRect),
    /// Holds the mouse this many pixels from the level's top-left corner.
    Pan(IVec2),
    /// A number, and the area of its slider in points (pixels of the tools' font).
    Slider(NumberField, Rect),
}

/// What a drag puts in its cells.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    Brush,
    Air,
}

impl Paint {
    pub fn thing(self, tools: &ToolState) -> Thing {
        match self {
            Paint::Brush => tools.brush.clone(),
            Paint::Air => Tile::Air.into(),
        }
    }
}

impl Drag {
    pub fn new(button: MouseButton, kind: DragKind, draft: &Draft) -> Drag {
        Drag { button, kind, last_cell: None, corner: draft.corner() }
    }

    /// Carries the drag on to `cell`, which is in the grid as it is now.
    pub fn move_to(
        &mut self,
        cell: Cell,
        tools: &mut ToolState,
        draft: &mut Draft,
    ) -> Result<(), TextError> {
        let shift = draft.corner() - self.corner;
        let cell = cell.offset(shift.x, shift.y);
        let previous = self.last_cell.replace(cell);
        if previous == Some(cell) {
            return Ok(());
        }
        let whole = CellRect::of(draft.level());
        let since = |from: Cell| ivec2(cell.x - from.x, cell.y - from.y);
        match self.kind {
            // Dragged like any other brush, the start would leave a trail of air.
            DragKind::Stroke(Paint::Brush) | DragKind::Rectangle(_, Paint::Brush)
                if tools.brush.tile == Tile::Start =>
            {
                draft.revise(Edit::Line(cell, cell, Tile::Start))?;
            }
            DragKind::Stroke(paint) => {
                tools.stroke_end = Some(cell);
                draft.extend(Edit::LineOf(previous.unwrap_or(cell), cell, &paint.thing(tools)))?;
            }
            DragKind::Rectangle(from, paint) => {
                let area = CellRect::between(from, cell);
                draft.revise(Edit::RectangleOf(area, &paint.thing(tools)))?;
            }
            DragKind::Ramp(from) => draft.revise(Edit::Ramp(from, cell))?,
            DragKind::Path { is_new } => {
                let Some(previous) = previous else { return Ok(()) };
                self.kind = DragKind::Path { is_new: false };
                tools.adjust(draft, |thing| {
                    if is_new {
                        thing.path.clear();
                    }
                    thing.extend_path(since(previous));
                })?;
            }
            DragKind::Select(from) => tools.select(CellRect::between(from, cell).overlap(whole)),
            DragKind::Move(from, area) => {
                draft.revise(Edit::Move(area, since(from)))?;
                tools.select(area.shifted(since(from)).overlap(whole));
            }
            DragKind::Resize(from, side, bounds) => {
                draft.revise(Edit::Resize(with_side_moved(bounds, side, since(from))))?;
            }
            DragKind::Link(_) => {}
            // These follow the mouse by pixels, not by cells.
            DragKind::Pan(_) | DragKind::Slider(..) => {}
        }
        Ok(())
    }
}

/// `area` with one side moved `by` cells, but not past the opposite one. `side` is a unit vector.
pub fn with_side_moved(area: CellRect, side: IVec2, by: IVec2) -> CellRect {
    let shift = (by * side).max(1 - area.size()) * side;
    let (first, last) = (shift * (-side).max(IVec2::ZERO), shift * side.max(IVec2::ZERO));
    CellRect::between(area.first().offset(first.x, first.y), area.last().offset(last.x, last.y))
}
