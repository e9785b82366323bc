//! The page on which any two shapes can be dragged into each other.

mod diagram;
mod words;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Angle, Circle, Obb, PX, Shape, Sub, px};
use snap8::sim::Buttons;

use super::board::{Board, LESSON, click, is_dragging};
use super::{Keys, Page};
use crate::app::gfx::{Area, Canvas, Ink};
use crate::app::input::Input;
use crate::app::shell::Shell;

const PLAYGROUND: Area = Area::new(4, 10, 156, 121);
const NUMBERS: Area = Area::new(164, 68, 74, 63);
/// The first of the buttons that choose a form. Each shape has a column of them.
const BUTTON: Area = Area::new(164, 18, 35, 8);

const NAMES: [&str; 2] = ["A", "B"];
/// Each shape's outline and filling.
const INKS: [(Ink, Ink); 2] = [(Ink::Green, Ink::Forest), (Ink::Peach, Ink::Brown)];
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

const FORMS: [(Form, &str); 4] = [
    (Form::Point, "point"),
    (Form::Box, "box"),
    (Form::Circle, "circle"),
    (Form::Rotated, "rotated"),
];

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

fn button(piece: usize, form: usize) -> Area {
    Area { pos: BUTTON.pos + (BUTTON.size + 2) * ivec2(piece as i32, form as i32), ..BUTTON }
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

    fn choose_forms(&mut self, input: &Input, board: Board) {
        for (index, key) in [KeyCode::Key1, KeyCode::Key2].into_iter().enumerate() {
            let piece = &mut self.pieces[index];
            let next = input.pressed(key).then_some((piece.form as usize + 1) % FORMS.len());
            let clicked =
                (0..FORMS.len()).find(|&form| board.is_clicked(input, button(index, form)));
            if let Some(form) = next.or(clicked) {
                (piece.form, self.chosen) = (FORMS[form].0, index);
            }
        }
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
        self.pieces[self.chosen].centre = (centre / PX).clamp(IVec2::ZERO, PLAYGROUND.size) * PX;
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

    fn take_key(&mut self, key: KeyCode, direction: IVec2) {
        const TURN_DEGREES: i32 = 5;
        let [a, b] = self.shapes();
        let turn = i32::from(key == KeyCode::E) - i32::from(key == KeyCode::Q);
        for piece in self.pieces.iter_mut().filter(|piece| piece.form == Form::Rotated) {
            piece.degrees = (piece.degrees + turn * TURN_DEGREES) % 360;
        }
        match key {
            KeyCode::R => *self = Shapes::new(),
            KeyCode::Enter => self.pieces[0].centre += a.separation(b).unwrap_or_default(),
            _ if direction != IVec2::ZERO => {
                self.place(self.pieces[self.chosen].centre + direction * PX);
            }
            _ => {}
        }
    }
}

impl Page for Shapes {
    fn name(&self) -> &'static str {
        "shapes"
    }

    fn keys(&self) -> Keys {
        &[
            ("mouse", "drag a shape or its knob"),
            ("1 2", "change A, B"),
            ("←→↑↓", "move a pixel"),
            ("Q E", "turn"),
            ("enter", "push A out"),
            ("R", "start again"),
        ]
    }

    fn frame(&mut self, input: &Input, board: Board) {
        let overlay = board.overlay(PLAYGROUND, IVec2::ZERO);
        if let Some(at) = click(input).filter(|_| board.is_clicked(input, PLAYGROUND)) {
            self.grasp(overlay.to_world(at));
        }
        self.drag(overlay.to_world(input.mouse));
        self.grip = self.grip.filter(|_| is_dragging());
        self.choose_forms(input, board);
        for press in &input.presses {
            self.take_key(press.key, press.buttons.direction());
        }
    }

    fn tick(&mut self, _: &Shell, _: Buttons) {}

    fn paint(&self, canvas: &mut Canvas) {
        canvas.fill(PLAYGROUND, Ink::Navy);
        for (index, piece) in self.pieces.iter().enumerate() {
            let (bright, dark) = INKS[index];
            let heading = format!("shape {}", NAMES[index]);
            canvas.text(&heading, button(index, 0).pos + ivec2(3, -8), bright);
            for (row, (form, name)) in FORMS.into_iter().enumerate() {
                let is_on = form == piece.form;
                canvas.fill(button(index, row), if is_on { dark } else { Ink::Navy });
                let ink = if is_on { Ink::White } else { Ink::Lavender };
                canvas.text(name, button(index, row).pos + ivec2(3, 1), ink);
            }
        }
        let (verdict, ink) = words::verdict(self.shapes());
        canvas.text(verdict, NUMBERS.pos - ivec2(0, 8), ink);
    }

    fn annotate(&self, board: Board) {
        diagram::draw(board, board.overlay(PLAYGROUND, IVec2::ZERO), self.pieces);
        board.write(&words::numbers(self.shapes()), NUMBERS);
        board.write(&words::lesson(self.pieces.map(|piece| piece.form)), LESSON);
    }
}
