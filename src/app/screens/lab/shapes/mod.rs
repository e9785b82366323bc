//! The page on which any two shapes can be dragged into each other.

mod diagram;
mod words;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Angle, Circle, Obb, PX, Shape, Sub, px};

use super::page::{Command, Page, fit};
use crate::app::gfx::{Color, Rect};
use crate::app::input::Input;
use crate::app::ui::{Keys, Lines, Row, UiSpace, held, key};

/// Where the shapes can go, in pixels.
const PLAYGROUND: IVec2 = ivec2(156, 121);

const NAMES: [&str; 2] = ["A", "B"];
/// Each shape's outline and filling.
const COLORS: [(Color, Color); 2] = [(Color::Green, Color::Forest), (Color::Peach, Color::Brown)];
const HALF_SIZES: [IVec2; 2] = [ivec2(px(15), px(11)), ivec2(px(24), px(15))];
/// How near to a point or a handle a click must be.
const GRASP: Sub = px(4);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Point,
    Box,
    Circle,
    Rotated,
}

const FORMS: [Form; 4] = [Form::Point, Form::Box, Form::Circle, Form::Rotated];

/// A shape that keeps its place and its turn while its form is changed.
#[derive(Clone, Copy)]
struct Piece {
    form: Form,
    centre: IVec2,
    half_size: IVec2,
    degrees: i32,
}

impl Piece {
    fn shape(self) -> Shape {
        let Piece { centre, half_size, .. } = self;
        match self.form {
            Form::Point => centre.into(),
            Form::Box => Aabb::new(centre - half_size, 2 * half_size).into(),
            Form::Circle => Circle::new(centre, half_size.y + px(3)).into(),
            Form::Rotated => Obb::new(centre, half_size, Angle::from_degrees(self.degrees)).into(),
        }
    }

    /// The knob by which a rotated box is turned.
    fn handle(self) -> Option<IVec2> {
        let arm = Angle::from_degrees(self.degrees).direction(self.half_size.x + px(7));
        (self.form == Form::Rotated).then_some(self.centre + arm)
    }

    fn grip_at(self, point: IVec2) -> Option<Grip> {
        let hand = Shape::from(Circle::new(point, GRASP));
        if self.handle().is_some_and(|handle| hand.overlaps(handle.into())) {
            return Some(Grip::Handle);
        }
        hand.overlaps(self.shape()).then_some(Grip::Body(self.centre - point))
    }
}

/// What the mouse holds of a piece.
#[derive(Clone, Copy)]
enum Grip {
    /// The centre is this far from the mouse.
    Body(IVec2),
    Handle,
}

pub struct Shapes {
    pieces: [Piece; 2],
    /// The piece that the keys act on: the one that was touched last.
    chosen: usize,
    grip: Option<Grip>,
}

impl Shapes {
    pub fn new() -> Shapes {
        let piece = |index: usize, form, x, y, degrees| Piece {
            form,
            centre: ivec2(px(x), px(y)),
            half_size: HALF_SIZES[index],
            degrees,
        };
        let pieces = [piece(0, Form::Circle, 46, 44, -20), piece(1, Form::Rotated, 102, 62, 25)];
        Shapes { pieces, chosen: 0, grip: None }
    }

    fn shapes(&self) -> [Shape; 2] {
        self.pieces.map(Piece::shape)
    }

    fn next_form(&mut self, index: usize) {
        let piece = &mut self.pieces[index];
        (piece.form, self.chosen) = (FORMS[(piece.form as usize + 1) % FORMS.len()], index);
    }

    /// Takes hold of what is at `point`. A point comes first, or it would be lost in a box.
    fn grasp(&mut self, point: IVec2) {
        let order = if self.pieces[1].form == Form::Point { [1, 0] } else { [0, 1] };
        let held = order.into_iter().find_map(|i| Some((i, self.pieces[i].grip_at(point)?)));
        self.grip = held.map(|held| held.1);
        self.chosen = held.map_or(self.chosen, |held| held.0);
    }

    /// Centres stay on whole pixels, so that shapes can be made to touch exactly.
    fn place(&mut self, centre: IVec2) {
        self.pieces[self.chosen].centre = (centre / PX).clamp(IVec2::ZERO, PLAYGROUND) * PX;
    }

    fn drag(&mut self, point: IVec2) {
        let piece = &mut self.pieces[self.chosen];
        match self.grip {
            Some(Grip::Body(offset)) => self.place(point + offset),
            Some(Grip::Handle) => {
                piece.degrees = (point - piece.centre).as_vec2().to_angle().to_degrees() as i32;
            }
            None => {}
        }
    }

    fn turn(&mut self, degrees: i32) {
        for piece in self.pieces.iter_mut().filter(|piece| piece.form == Form::Rotated) {
            piece.degrees = (piece.degrees + degrees) % 360;
        }
    }

    fn push_out(&mut self) {
        let [a, b] = self.shapes();
        self.pieces[0].centre += a.separation(b).unwrap_or_default();
    }
}

const KEYS: Keys<Command> = Keys(&[
    Row("1", "Change A", &[(key(KeyCode::Key1), Command::Choose(0))]),
    Row("2", "Change B", &[(key(KeyCode::Key2), Command::Choose(1))]),
    Row("Q", "←Turn", &[(held(KeyCode::Q), Command::Turn(-5))]),
    Row("E", "Turn→", &[(held(KeyCode::E), Command::Turn(5))]),
    Row("Enter", "Push A out", &[(held(KeyCode::Enter), Command::Go)]),
    Row("R", "Reset", &[(held(KeyCode::R), Command::Restart)]),
]);

impl Page for Shapes {
    fn keys(&self) -> &'static Keys<Command> {
        &KEYS
    }

    fn shape(&self) -> IVec2 {
        PLAYGROUND
    }

    fn lesson(&self, has_keys: bool) -> Lines {
        let [title, text, shadows] = words::lesson(self.pieces.map(|piece| piece.form));
        let arrows = if has_keys { " The arrows move one a pixel." } else { "" };
        let lesson = [(title.into(), Color::Yellow), (text.into(), Color::White)];
        let remarks = [
            (format!("Drag a shape, or the knob that turns it.{arrows}"), Color::Blue),
            (shadows.into(), Color::Silver),
        ];
        [&lesson[..], &words::numbers(self.shapes()), &remarks].concat()
    }

    fn perform(&mut self, command: Command) {
        match command {
            Command::Arrow(way) => self.place(self.pieces[self.chosen].centre + way * PX),
            Command::Choose(index) => self.next_form(index),
            Command::Turn(degrees) => self.turn(degrees),
            Command::Go => self.push_out(),
            Command::Restart => *self = Shapes::new(),
            Command::Time(_) => {}
        }
    }

    fn point(&mut self, input: &Input, stage: Rect) {
        let overlay = fit(PLAYGROUND, stage);
        if let Some(at) = UiSpace::tools().click_in(stage, input) {
            self.grasp(overlay.to_world(at));
        }
        self.drag(overlay.to_world(input.mouse));
        self.grip = self.grip.filter(|_| input.is_dragging);
    }

    fn draw(&self, stage: Rect) {
        diagram::draw(fit(PLAYGROUND, stage), self.pieces);
    }
}
