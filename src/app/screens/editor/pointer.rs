//! The mouse: the tools, and the drags that they make. A drag is one undo step.

use glam::{IVec2, ivec2};
use macroquad::input::MouseButton;
use snap8::collide::Cell;
use snap8::edit::{CellRect, Edit};
use snap8::level::{Thing, Tile};

use super::action::Action;
use super::adjust::thing_in;
use super::dial::Dial;
use super::{Editor, Holding, Mode};
use crate::app::context::Next;
use crate::app::gfx;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Rectangle,
    Fill,
    Ramp,
    Eyedropper,
    Select,
    Adjust,
    Hand,
}

impl Tool {
    /// In the order of the toolbar and of the `tools` sprites.
    pub const ALL: [Tool; 9] = {
        use Tool::*;
        [Brush, Eraser, Rectangle, Fill, Ramp, Eyedropper, Select, Adjust, Hand]
    };

    pub fn tip(self, has_keys: bool) -> String {
        let (name, key, how, with_keys) = match self {
            Tool::Brush => {
                ("Brush", "B", "drag to paint", ". Right erases, Shift+click draws a line")
            }
            Tool::Eraser => ("Eraser", "X", "drag to erase", ""),
            Tool::Rectangle => ("Rectangle", "R", "drag out a box", ". Right erases one"),
            Tool::Fill => ("Fill", "F", "choose a region", ". Right erases one"),
            Tool::Ramp => ("Ramp", "L", "drag from one end of a slope to the other", ""),
            Tool::Eyedropper => ("Eyedropper", "I, or Ctrl+click", "take a tile to paint with", ""),
            Tool::Select => ("Select", "S", "drag out a box, then drag it to move it", ""),
            Tool::Adjust => ("Adjust", "A", "give one thing its own speed, way or words", ""),
            Tool::Hand => ("Pan", "hold Space, or the middle button", "drag the level", ""),
        };
        match has_keys {
            true => format!("{name} ({key}): {how}{with_keys}"),
            false => format!("{name}: {how}"),
        }
    }
}

/// The keys that change what a click does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub space: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    button: MouseButton,
    pub kind: DragKind,
    /// The cell that it has got to, in the grid as it was when it began.
    last: Option<Cell>,
    /// The draft's corner when it began.
    corner: IVec2,
}

#[derive(Clone, Copy, Debug)]
pub enum DragKind {
    Stroke(Paint),
    Rectangle(Cell, Paint),
    Ramp(Cell),
    /// The adjusted thing's path. A new one replaces the old as soon as the pointer moves.
    Path {
        is_new: bool,
    },
    Select(Cell),
    Move(Cell, CellRect),
    /// From a cell, one side of the grid, whose extent is given.
    Resize(Cell, IVec2, CellRect),
    /// Where the pointer is from the grid's corner.
    Pan(IVec2),
    /// A dial, and its track in points.
    Slider(Dial, gfx::Rect),
}

/// What a drag puts in its cells.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    Brush,
    Air,
}

impl Editor {
    fn paint(&self, paint: Paint) -> Thing {
        match paint {
            Paint::Brush => self.brush.clone(),
            Paint::Air => Tile::Air.into(),
        }
    }

    /// The cell under the pointer, if that is on the level's part of the window.
    pub(super) fn cursor(&self) -> Option<Cell> {
        let is_on_view = self.layout.view().contains(self.mouse) && self.question().is_none();
        is_on_view.then(|| self.camera.cell_at(self.mouse))
    }

    /// The tool that a click would use now.
    pub(super) fn tool_in_hand(&self) -> Tool {
        match self.modifiers {
            Modifiers { space: true, .. } => Tool::Hand,
            Modifiers { ctrl, alt, .. } if (ctrl || alt) && self.tool != Tool::Select => {
                Tool::Eyedropper
            }
            _ => self.tool,
        }
    }

    /// Where the clipboard's top-left corner goes to be centred on `cell`.
    pub(super) fn paste_corner(&self, cell: Cell) -> Cell {
        let half = self.clipboard.as_ref().map_or(IVec2::ZERO, |clip| clip.size() / 2);
        cell.offset(-half.x, -half.y)
    }

    /// The handle outside the middle of each side of the grid that is in view, with that side.
    pub(super) fn grips(&self) -> [(IVec2, gfx::Rect); 4] {
        const HALF_SIZE: IVec2 = ivec2(11, 20);
        let (layout, grid) = (self.layout, self.grid());
        let seen = grid.within(layout.view());
        [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|side| {
            let half = if side.x != 0 { HALF_SIZE } else { ivec2(HALF_SIZE.y, HALF_SIZE.x) }
                * layout.scale;
            let beyond = grid.pos + grid.size / 2 + side * (grid.size / 2 + half + layout.scale);
            let centre = IVec2::select(side.cmpeq(IVec2::ZERO), seen.pos + seen.size / 2, beyond);
            (side, gfx::Rect { pos: centre - half, size: 2 * half })
        })
    }

    /// The side whose handle is under the pointer.
    pub(super) fn grip(&self) -> Option<IVec2> {
        let under = self.grips().into_iter().find(|grip| grip.1.contains(self.mouse));
        self.cursor().and(under).map(|grip| grip.0)
    }

    pub(super) fn press(&mut self, button: MouseButton) -> Next {
        if self.drag().is_some_and(|drag| drag.button != button) {
            return Next::Stay;
        }
        self.finish_gesture();
        let kind = match (self.cursor(), self.widget_under_pointer()) {
            (Some(cell), _) => self.press_on_level(button, cell),
            _ if button != MouseButton::Left => None,
            (_, Some((Action::Slide(dial), track))) => Some(DragKind::Slider(dial, track)),
            (_, Some((action, _))) => return self.perform(action),
            (_, None) => None,
        };
        if let Some(kind) = kind {
            let corner = self.draft.corner();
            self.mode = Mode::Dragging(Drag { button, kind, last: None, corner });
            self.follow_pointer();
        }
        Next::Stay
    }

    fn press_on_level(&mut self, button: MouseButton, cell: Cell) -> Option<DragKind> {
        let (whole, tool) = (CellRect::of(self.draft.level()), self.tool_in_hand());
        let is_left = button == MouseButton::Left;
        let paint = if is_left && tool != Tool::Eraser { Paint::Brush } else { Paint::Air };
        let thing = self.paint(paint);
        if button == MouseButton::Middle || tool == Tool::Hand {
            return Some(DragKind::Pan(self.mouse - self.camera.origin));
        }
        if let Some(side) = self.grip().filter(|_| is_left) {
            self.deselect();
            return Some(DragKind::Resize(cell, side, whole));
        }
        match tool {
            _ if button == MouseButton::Unknown => {}
            _ if self.is_pasting() && is_left => self.paste(cell),
            _ if self.is_pasting() => self.holding = Holding::Nothing,
            Tool::Brush | Tool::Eraser => {
                if let Some(from) = self.stroke_end.filter(|_| self.modifiers.shift) {
                    let result = self.draft.extend(Edit::LineOf(from, cell, &thing));
                    self.report(result);
                }
                return Some(DragKind::Stroke(paint));
            }
            Tool::Rectangle => return Some(DragKind::Rectangle(cell, paint)),
            Tool::Fill => self.apply(Edit::FillOf(cell, &thing)),
            Tool::Ramp if is_left => return Some(DragKind::Ramp(cell)),
            Tool::Ramp => return Some(DragKind::Stroke(Paint::Air)),
            Tool::Adjust if is_left => return self.press_to_adjust(cell),
            Tool::Eyedropper if whole.contains(cell) => {
                self.choose(thing_in(self.draft.level(), cell))
            }
            Tool::Select if is_left => {
                let held = self.selection().filter(|area| area.contains(cell));
                let moved = held.map(|area| DragKind::Move(cell, area));
                return moved.or(Some(DragKind::Select(cell)));
            }
            _ => self.deselect(),
        }
        None
    }

    fn paste(&mut self, cell: Cell) {
        if let Some(clip) = &self.clipboard {
            let result = self.draft.apply(Edit::Paste(clip, self.paste_corner(cell)));
            if !self.modifiers.shift && result.is_ok() {
                self.holding = Holding::Nothing;
            }
            self.report(result);
        }
    }

    pub(super) fn release(&mut self, button: MouseButton) {
        if let Some(drag) = self.drag().filter(|drag| drag.button == button) {
            self.finish_gesture();
            if let (DragKind::Stroke(Paint::Brush), Some(cell)) = (drag.kind, drag.last) {
                self.ask_for_words(cell);
            }
        }
    }

    /// Ends a drag or some typing, and keeps what it did.
    pub(super) fn finish_gesture(&mut self) {
        if self.question().is_none() {
            self.mode = Mode::Ready;
        }
        self.draft.finish();
    }

    /// Carries the drag on to where the pointer is.
    pub(super) fn follow_pointer(&mut self) {
        let Some(drag) = self.drag() else { return };
        match drag.kind {
            DragKind::Pan(grab) => self.camera.origin = self.mouse - grab,
            DragKind::Slider(dial, track) => {
                let along = self.mouse.x / self.layout.scale - track.pos.x;
                self.slide(dial, along as f32 / (track.size.x - 1) as f32);
            }
            _ => {
                // Nothing is painted under the bars.
                let (view, shift) = (self.layout.view(), self.draft.corner() - drag.corner);
                let cell = self.camera.cell_at(self.mouse.clamp(view.pos, view.end() - 1));
                let cell = cell.offset(shift.x, shift.y);
                if drag.last != Some(cell) {
                    self.mode = Mode::Dragging(Drag { last: Some(cell), ..drag });
                    self.drag_to(drag, cell);
                }
            }
        }
        self.follow_corner();
    }

    fn drag_to(&mut self, drag: Drag, cell: Cell) {
        let whole = CellRect::of(self.draft.level());
        let since = |from: Cell| ivec2(cell.x - from.x, cell.y - from.y);
        let result = match drag.kind {
            // Dragged like a brush, the start would leave a trail of air.
            DragKind::Stroke(Paint::Brush) | DragKind::Rectangle(_, Paint::Brush)
                if self.brush.tile == Tile::Start =>
            {
                self.draft.revise(Edit::Line(cell, cell, Tile::Start))
            }
            DragKind::Stroke(paint) => {
                self.stroke_end = Some(cell);
                self.draft.extend(Edit::LineOf(drag.last.unwrap_or(cell), cell, &self.paint(paint)))
            }
            DragKind::Rectangle(from, paint) => self
                .draft
                .revise(Edit::RectangleOf(CellRect::between(from, cell), &self.paint(paint))),
            DragKind::Path { is_new } => {
                if let (Some(from), Mode::Dragging(drag)) = (drag.last, &mut self.mode) {
                    drag.kind = DragKind::Path { is_new: false };
                    self.draw_path(from, cell, is_new);
                }
                Ok(())
            }
            DragKind::Ramp(from) => self.draft.revise(Edit::Ramp(from, cell)),
            DragKind::Select(from) => {
                self.select(CellRect::between(from, cell).overlap(whole));
                Ok(())
            }
            DragKind::Move(from, area) => (self.draft.revise(Edit::Move(area, since(from))))
                .inspect(|()| self.select(area.shifted(since(from)).overlap(whole))),
            DragKind::Resize(from, side, area) => {
                self.draft.revise(Edit::Resize(with_side_moved(area, side, since(from))))
            }
            DragKind::Pan(_) | DragKind::Slider(..) => Ok(()),
        };
        self.report(result);
    }

    /// While a drag is past the edge of the view, scrolls to what is hidden there.
    pub(super) fn scroll_with_drag(&mut self) {
        let (layout, grid) = (self.layout, self.grid());
        // Just inside the view, so that it works when the window's edge is the screen's.
        let inner = layout.view().grown(-3 * layout.scale);
        let hidden = match self.drag_kind() {
            None | Some(DragKind::Pan(_) | DragKind::Slider(..)) => return,
            Some(DragKind::Resize(_, side, _)) => gfx::Rect {
                pos: inner.pos - side.abs() * grid.size,
                size: inner.size + 2 * side.abs() * grid.size,
            },
            Some(_) => grid,
        };
        let way = (self.mouse - self.mouse.clamp(inner.pos, inner.end())).signum();
        let least = (hidden.pos - inner.pos).min(IVec2::ZERO);
        let most = (hidden.end() - inner.end()).max(IVec2::ZERO);
        self.camera.origin -= (way * 6 * layout.scale).clamp(least, most);
        self.follow_pointer();
    }
}

/// `area` with one side moved, but not past the opposite one.
pub(super) fn with_side_moved(area: CellRect, side: IVec2, by: IVec2) -> CellRect {
    let growth = (by * side).max(1 - area.size()) * side;
    let (near, far) = (growth * (-side).max(IVec2::ZERO), growth * side.max(IVec2::ZERO));
    CellRect::between(area.first().offset(near.x, near.y), area.last().offset(far.x, far.y))
}
