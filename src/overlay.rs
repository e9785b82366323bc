//! The hitbox overlay, for your own macroquad game. It needs the `overlay` feature.

use glam::IVec2;
use macroquad::camera::{pop_camera_state, push_camera_state, set_default_camera};
use macroquad::color::{Color, GREEN, ORANGE, RED, SKYBLUE, WHITE, YELLOW};
use macroquad::shapes::{draw_line, draw_rectangle};
use macroquad::text::{draw_text, measure_text};

use crate::collide::{Aabb, Block, Cell, PX, Ramp, Sub, TILE};
use crate::controller::{Account, Controller, Scale, Surroundings};

/// How far from the character hitboxes are drawn.
const REACH: Sub = 32 * TILE;
/// The velocity's line shows where this many ticks of it would lead.
const VELOCITY_TICKS: i32 = 4;
/// In the window's pixels.
const FONT_SIZE: u16 = 16;

/// Draws the character's hitbox and velocity, the outlines of the tiles and solids around it, the
/// cells that its last step probed, and the account's log. A probed cell is red if it was in the way.
///
/// Call it last, with your world's camera still set: it draws in the pixels of the account's scale.
/// The log goes in the window's top-left corner.
pub fn draw(character: &Controller, world: &impl Surroundings, account: &Account) {
    let (pen, body) = (Pen(account.scale()), character.body);
    for probe in &account.probes {
        let [x, y, width, height] = account.scale().rect(probe.cell.bounds());
        let color = if probe.hit { RED } else { YELLOW };
        draw_rectangle(x, y, width, height, Color { a: 0.45, ..color });
    }
    let around = body.grown(REACH);
    Cell::under(around).for_each(|cell| pen.tile(world, cell));
    world.solids(around).as_ref().iter().for_each(|&solid| pen.outline(solid, ORANGE));
    pen.outline(body, GREEN);
    pen.line(body.centre(), body.centre() + character.velocity * VELOCITY_TICKS, WHITE);
    draw_log(account);
}

fn draw_log(account: &Account) {
    push_camera_state();
    set_default_camera();
    let size = f32::from(FONT_SIZE);
    for (row, sentence) in (0_u8..).zip(account.log()) {
        let (top, width) =
            (size * f32::from(row), measure_text(sentence, None, FONT_SIZE, 1.0).width);
        draw_rectangle(0.0, top, width + size / 2.0, size, Color::new(0.0, 0.0, 0.0, 0.75));
        draw_text(sentence, size / 4.0, top + size * 0.75, size, WHITE);
    }
    pop_camera_state();
}

/// Draws in sub-pixels.
#[derive(Clone, Copy)]
struct Pen(Scale);

impl Pen {
    /// Draws the edges of `cell` that stop a box, and none inside a mass of solid tiles.
    fn tile(self, world: &impl Surroundings, cell: Cell) {
        if let Some(ramp) = Ramp::at(world, cell) {
            return self.polygon(&ramp.corners(), SKYBLUE);
        }
        let corners = cell.bounds().corners();
        match world.block(cell) {
            Block::Air => {}
            Block::OneWay => self.line(corners[0], corners[1], YELLOW),
            block => {
                for (side, (dx, dy)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
                    if world.block(cell.offset(dx, dy)) != block {
                        self.line(corners[side], corners[(side + 1) % 4], SKYBLUE);
                    }
                }
            }
        }
    }

    fn outline(self, aabb: Aabb, color: Color) {
        self.polygon(&aabb.corners(), color);
    }

    fn polygon(self, corners: &[IVec2], color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }

    fn line(self, from: IVec2, to: IVec2, color: Color) {
        let (from, to) = (self.0.point(from), self.0.point(to));
        draw_line(from.x, from.y, to.x, to.y, self.0.pixels(PX / 2), color);
    }
}
