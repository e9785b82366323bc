//! The page on which any two shapes can be dragged into each other.

mod diagram;
mod words;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::collide::{Aabb, Angle, Circle, Obb, PX, Shape, Sub, px};
use snap8::sim::Buttons;

use super::{Page, PageKeys, write_lesson};
use crate::app::gfx::{Area, Canvas, Ink};
use crate::app::input::Input;
use crate::app::shell::Shell;
use crate::app::ui::{Board, Face, Keys, Panel, Row, held, key};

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

    /// The buttons that choose a form. Each one's action is a piece and a form.
    fn buttons(&self) -> Panel<(usize, usize)> {
        let mut panel = Panel::default();
        for (index, piece) in self.pieces.iter().enumerate() {
            let corner = button(index, 0).pos + ivec2(4, -8);
            panel.label(&format!("shape {}", NAMES[index]), corner.x, corner.y, INKS[index].0);
            for (row, (form, name)) in FORMS.into_iter().enumerate() {
                let (ground, ink) = if form == piece.form {
                    (INKS[index].1, Ink::White)
                } else {
                    (Ink::Navy, Ink::Lavender)
                };
                let face = Face::Entry(ground, [(name.into(), ink), (String::new(), ink)]);
                panel.add(button(index, row), face, (index, row));
            }
        }
        panel
    }

    fn next_form(&mut self, index: usize) {
        let piece = &mut self.pieces[index];
        (piece.form, self.chosen) = (FORMS[(piece.form as usize + 1) % FORMS.len()].0, index);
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

#[rustfmt::skip]
const KEYS: PageKeys<Shapes> = Keys(&[
    Row("mouse", "drag a shape or its knob", &[]),
    Row("1 2", "change A, B", &[
        (key(KeyCode::Key1), |page| page.next_form(0)),
        (key(KeyCode::Key2), |page| page.next_form(1))]),
    Row("←→↑↓", "move a pixel", &[]),
    Row("Q E", "turn",
        &[(held(KeyCode::Q), |page| page.turn(-5)), (held(KeyCode::E), |page| page.turn(5))]),
    Row("enter", "push A out", &[(held(KeyCode::Enter), Shapes::push_out)]),
    Row("R", "start again", &[(held(KeyCode::R), |page| *page = Shapes::new())]),
]);

impl Page for Shapes {
    fn help(&self) -> Vec<(&str, &str)> {
        KEYS.help()
    }

    fn frame(&mut self, input: &Input, board: Board) {
        let overlay = board.overlay(PLAYGROUND, IVec2::ZERO);
        if let Some(at) = board.click_in(PLAYGROUND, input) {
            self.grasp(overlay.to_world(at));
        }
        self.drag(overlay.to_world(input.mouse));
        self.grip = self.grip.filter(|_| input.is_dragging);
        if let Some((index, form)) = board.clicked(&self.buttons(), input) {
            (self.pieces[index].form, self.chosen) = (FORMS[form].0, index);
        }
        for press in &input.presses {
            KEYS.apply(press, self);
            let direction = press.buttons.direction();
            if direction != IVec2::ZERO {
                self.place(self.pieces[self.chosen].centre + direction * PX);
            }
        }
    }

    fn tick(&mut self, _: &Shell, _: Buttons) {}

    fn paint(&self, canvas: &mut Canvas) {
        canvas.fill(PLAYGROUND, Ink::Navy);
        self.buttons().draw(canvas, None);
        let (verdict, ink) = words::verdict(self.shapes());
        canvas.text(verdict, NUMBERS.pos - ivec2(0, 8), ink);
    }

    fn annotate(&self, board: Board) {
        diagram::draw(board, board.overlay(PLAYGROUND, IVec2::ZERO), self.pieces);
        board.write(&words::numbers(self.shapes()), NUMBERS);
        write_lesson(board, words::lesson(self.pieces.map(|piece| piece.form)));
    }
}
