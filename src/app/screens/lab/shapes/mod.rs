//! The lab's page on overlap tests: any two of a point, a box, a circle and a rotated box can be
//! dragged into each other. This file handles the input, `diagram` draws, and `words` has the text.

mod diagram;
mod words;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Angle, Circle, Obb, PX, Shape, Sub, px};

use super::page::{Command, Page, fit};
use crate::app::gfx::{Color, Rect};
use crate::app::input::Input;
use crate::app::ui::{KeyRow, KeyTable, Lines, UiSpace, key, repeating};

/// Where the shapes can go, in pixels.
const STAGE_SIZE: IVec2 = ivec2(156, 121);

const NAMES: [&str; 2] = ["A", "B"];
/// Each shape's outline and filling.
const COLORS: [(Color, Color); 2] = [(Color::Green, Color::Forest), (Color::Peach, Color::Brown)];
const HALF_SIZES: [IVec2; 2] = [ivec2(px(15), px(11)), ivec2(px(24), px(15))];
/// How near to a point or a handle a click must be.
const PICK_RADIUS: Sub = px(4);

#[derive(Clone, Copy, PartialEq, Eq)]
enum ShapeKind {
    Point,
    Box,
    Circle,
    Rotated,
}

const KINDS: [ShapeKind; 4] =
    [ShapeKind::Point, ShapeKind::Box, ShapeKind::Circle, ShapeKind::Rotated];

/// One of the two shapes. It keeps its position and its angle when its kind is changed.
#[derive(Clone, Copy)]
struct EditableShape {
    kind: ShapeKind,
    centre: IVec2,
    half_size: IVec2,
    degrees: i32,
}

impl EditableShape {
    fn shape(self) -> Shape {
        let EditableShape { centre, half_size, .. } = self;
        match self.kind {
            ShapeKind::Point => centre.into(),
            ShapeKind::Box => Aabb::new(centre - half_size, 2 * half_size).into(),
            ShapeKind::Circle => Circle::new(centre, half_size.y + px(3)).into(),
            ShapeKind::Rotated => {
                Obb::new(centre, half_size, Angle::from_degrees(self.degrees)).into()
            }
        }
    }

    /// Where the knob is that rotates a rotated box.
    fn handle(self) -> Option<IVec2> {
        let arm = Angle::from_degrees(self.degrees).direction(self.half_size.x + px(7));
        (self.kind == ShapeKind::Rotated).then_some(self.centre + arm)
    }

    /// What a drag that starts at `point` would move, if anything.
    fn drag_target_at(self, point: IVec2) -> Option<DragTarget> {
        let pick_area = Shape::from(Circle::new(point, PICK_RADIUS));
        if self.handle().is_some_and(|handle| pick_area.overlaps(handle.into())) {
            return Some(DragTarget::Handle);
        }
        pick_area.overlaps(self.shape()).then_some(DragTarget::Body(self.centre - point))
    }
}

/// The part of a shape that is being dragged.
#[derive(Clone, Copy)]
enum DragTarget {
    /// The centre is this far from the mouse.
    Body(IVec2),
    Handle,
}

pub struct Shapes {
    editables: [EditableShape; 2],
    /// The index of the shape that the arrows move: the one that was touched last.
    selected: usize,
    dragging: Option<DragTarget>,
}

impl Shapes {
    pub fn new() -> Shapes {
        let editable = |index: usize, kind, x, y, degrees| EditableShape {
            kind,
            centre: ivec2(px(x), px(y)),
            half_size: HALF_SIZES[index],
            degrees,
        };
        let editables = [
            editable(0, ShapeKind::Circle, 46, 44, -20),
            editable(1, ShapeKind::Rotated, 102, 62, 25),
        ];
        Shapes { editables, selected: 0, dragging: None }
    }

    fn shapes(&self) -> [Shape; 2] {
        self.editables.map(EditableShape::shape)
    }

    fn cycle_kind(&mut self, index: usize) {
        let editable = &mut self.editables[index];
        (editable.kind, self.selected) = (KINDS[(editable.kind as usize + 1) % KINDS.len()], index);
    }

    /// Starts a drag at `point`. A point shape is tried first, or it could not be picked inside a
    /// box.
    fn start_drag(&mut self, point: IVec2) {
        let order = if self.editables[1].kind == ShapeKind::Point { [1, 0] } else { [0, 1] };
        let held =
            order.into_iter().find_map(|i| Some((i, self.editables[i].drag_target_at(point)?)));
        self.dragging = held.map(|held| held.1);
        self.selected = held.map_or(self.selected, |held| held.0);
    }

    /// Moves the selected shape. Centres stay on whole pixels, so that shapes can be made to touch
    /// exactly.
    fn move_selected(&mut self, centre: IVec2) {
        self.editables[self.selected].centre = (centre / PX).clamp(IVec2::ZERO, STAGE_SIZE) * PX;
    }

    fn drag(&mut self, point: IVec2) {
        let editable = &mut self.editables[self.selected];
        match self.dragging {
            Some(DragTarget::Body(offset)) => self.move_selected(point + offset),
            Some(DragTarget::Handle) => {
                editable.degrees =
                    (point - editable.centre).as_vec2().to_angle().to_degrees() as i32;
            }
            None => {}
        }
    }

    fn turn(&mut self, degrees: i32) {
        for editable in
            self.editables.iter_mut().filter(|editable| editable.kind == ShapeKind::Rotated)
        {
            editable.degrees = (editable.degrees + degrees) % 360;
        }
    }

    fn push_out(&mut self) {
        let [a, b] = self.shapes();
        self.editables[0].centre += a.separation(b).unwrap_or_default();
    }
}

const KEYS: KeyTable<Command> = KeyTable(&[
    KeyRow("1", "Change A", &[(key(KeyCode::Key1), Command::Number(0))]),
    KeyRow("2", "Change B", &[(key(KeyCode::Key2), Command::Number(1))]),
    KeyRow("Q", "←Turn", &[(repeating(KeyCode::Q), Command::Turn(-5))]),
    KeyRow("E", "Turn→", &[(repeating(KeyCode::E), Command::Turn(5))]),
    KeyRow("Enter", "Push A out", &[(repeating(KeyCode::Enter), Command::Activate)]),
    KeyRow("R", "Reset", &[(repeating(KeyCode::R), Command::Restart)]),
]);

impl Page for Shapes {
    fn keys(&self) -> &'static KeyTable<Command> {
        &KEYS
    }

    fn aspect_ratio(&self) -> IVec2 {
        STAGE_SIZE
    }

    fn lesson(&self, uses_keyboard: bool) -> Lines {
        let [title, text, projection_remark] =
            words::lesson(self.editables.map(|editable| editable.kind));
        let arrows = if uses_keyboard { " The arrows move one a pixel." } else { "" };
        let lesson = [(title.into(), Color::Yellow), (text.into(), Color::White)];
        let remarks = [
            (format!("Drag a shape, or the knob that turns it.{arrows}"), Color::Blue),
            (projection_remark.into(), Color::Silver),
        ];
        [&lesson[..], &words::numbers(self.shapes()), &remarks].concat()
    }

    fn perform(&mut self, command: Command) {
        match command {
            Command::Arrow(direction) => {
                self.move_selected(self.editables[self.selected].centre + direction * PX)
            }
            Command::Number(index) => self.cycle_kind(index),
            Command::Turn(degrees) => self.turn(degrees),
            Command::Activate => self.push_out(),
            Command::Restart => *self = Shapes::new(),
            Command::Time(_) => {}
        }
    }

    fn handle_pointer(&mut self, input: &Input, stage: Rect) {
        let view = fit(STAGE_SIZE, stage);
        if let Some(at) = UiSpace::tools().click_in(stage, input) {
            self.start_drag(view.to_world(at));
        }
        self.drag(view.to_world(input.mouse));
        self.dragging = self.dragging.filter(|_| input.is_dragging);
    }

    fn draw(&self, stage: Rect) {
        diagram::draw(fit(STAGE_SIZE, stage), self.editables);
    }
}
