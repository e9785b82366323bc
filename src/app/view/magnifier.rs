//! One move, close up: the box before and after, the move that was wanted, the probes and the gaps.

use glam::{IVec2, ivec2};
use snap8::collide::{Aabb, Axis, PX, Probe, Shape, Sub};
use snap8::level::Pixels;
use snap8::sim::{Account, Role, World};

use super::overlay::{CONTACT, Overlay, role_color};
use crate::app::gfx::{Color, Font, LETTER, Rect, Viewport, text_scale};

const BEFORE: Color = Color::Silver;
const WANTED: Color = Color::Yellow;
/// The least that is seen round the player, in pixels: a step, and the cell beyond it.
const MARGIN: i32 = 9;

/// A move of a box, as the simulation reported it.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub before: Aabb,
    pub wanted: IVec2,
    pub after: Aabb,
    /// How far the box could go on x and on y, where something stopped it.
    pub gaps: [Option<Sub>; 2],
    pub probes: &'a [Probe],
}

/// A part of the window that shows a few tiles. Its [`Overlay`] maps places both ways.
#[derive(Clone, Copy)]
pub struct Magnifier(pub Overlay);

impl Magnifier {
    /// Shows at least `span` pixels round the point `centre`, in `area` of the window.
    pub fn new(area: Rect, centre: IVec2, span: i32) -> Magnifier {
        let scale = (area.size.min_element() / span).max(1);
        let corner =
            (centre.as_vec2() / PX as f32 - area.size.as_vec2() / (2 * scale) as f32).round();
        Magnifier(Overlay { viewport: Viewport { area, scale }, corner: corner.as_ivec2() })
    }

    /// Draws the player's move in the tick of `account`, which led to `world`.
    pub fn draw_tick(area: Rect, world: &World, account: &Account) {
        let after = world.player().body;
        let (before, wanted) = account.wanted.unwrap_or((after, IVec2::ZERO));
        let centre = (before.centre() + after.centre()) / 2;
        let magnifier = Magnifier::new(area, centre, after.size.max_element() / PX + 2 * MARGIN);
        let others = world.hitboxes(magnifier.0.seen()).filter(|other| other.role != Role::Player);
        let moved = Move { before, wanted, after, gaps: account.gaps, probes: &account.probes };
        magnifier.draw_scenery(others.map(|other| (other.shape, other.role)));
        magnifier.0.ramps(world.level(), 0.3);
        magnifier.draw_move(moved);
    }

    pub fn draw(self, scenery: impl IntoIterator<Item = (Shape, Role)>, moved: Move) {
        self.draw_scenery(scenery);
        self.draw_move(moved);
    }

    fn draw_scenery(self, scenery: impl IntoIterator<Item = (Shape, Role)>) {
        let (overlay, pen) = (self.0, self.0.pen());
        pen.fill(pen.clip, Color::Black);
        self.pixel_grid();
        overlay.grid();
        for (shape, role) in scenery {
            if let Shape::Box(aabb) = shape {
                pen.fill(overlay.area(aabb), role_color(role).faded(0.3));
            }
            overlay
                .shape(shape, role_color(role).faded(if role == Role::Solid { 0.45 } else { 1.0 }));
        }
    }

    fn draw_move(self, moved: Move) {
        let (overlay, pen) = (self.0, self.0.pen());
        moved.probes.iter().for_each(|probe| overlay.probe(probe));
        self.boxes(moved);
        self.captions(moved);
        pen.outline(pen.clip, text_scale(), Color::Slate);
    }

    /// A dot at the corner of each pixel, so that a part of one can be seen.
    fn pixel_grid(self) {
        let (Viewport { area, scale }, size) = (self.0.viewport, IVec2::splat(text_scale()));
        for y in (0..area.size.y).step_by(scale as usize).filter(|_| scale >= 4 * size.x) {
            for x in (0..area.size.x).step_by(scale as usize) {
                self.0.pen().fill(Rect { pos: area.pos + ivec2(x, y), size }, Color::Navy);
            }
        }
    }

    fn boxes(self, Move { before, wanted, after, gaps, .. }: Move) {
        let (overlay, pen, thin) = (self.0, self.0.pen(), text_scale());
        pen.fill(overlay.area(after), role_color(Role::Player).faded(0.3));
        pen.outline(overlay.area(before), thin, BEFORE);
        pen.outline(overlay.area(before.moved(wanted)), thin, WANTED);
        pen.outline(overlay.area(after), 2 * thin, role_color(Role::Player));
        // The corner that leads, or the middle of the side that does.
        let lead = before.pos + before.size * (wanted.signum() + 1) / 2;
        for (axis, gap) in [Axis::X, Axis::Y].into_iter().zip(gaps) {
            let Some(gap) = gap else { continue };
            // The room between that side and what stopped it.
            let side = axis.vector(axis.of(lead), axis.other().of(before.pos));
            let side = Aabb::new(side, axis.vector(0, axis.other().of(before.size)));
            let Rect { pos, size } = overlay.area(side.stretched(axis.vector(gap, 0)));
            let room = Rect { pos, size: size.max(IVec2::splat(thin)) };
            pen.fill(room, CONTACT.faded(0.4));
            pen.outline(room, thin, CONTACT);
        }
        if wanted != IVec2::ZERO {
            pen.arrow(overlay.to_window(lead), overlay.to_window(lead + wanted), 2 * thin, WANTED);
        }
    }

    fn captions(self, Move { wanted, gaps, .. }: Move) {
        let (size, colors) =
            (self.0.viewport.area.size, [BEFORE, WANTED, role_color(Role::Player)]);
        let is_narrow = size.x < (Font::Tool.width("before wanted after ") + 4) * text_scale();
        let names =
            if is_narrow { ["was", "wanted", "now"] } else { ["before", "wanted", "after"] };
        // In a low one they would cover the move.
        if size.y >= 7 * LETTER.y * text_scale() {
            self.caption(names.map(String::from).into_iter().zip(colors), false);
        }
        let gap = |(name, gap): (&str, Option<Sub>)| Some(format!("{name} {}", Pixels(gap?.abs())));
        let gaps: Vec<_> = ["x", "y"].into_iter().zip(gaps).filter_map(gap).collect();
        let gaps = (!gaps.is_empty()).then(|| (format!("gap {}", gaps.join(", ")), CONTACT));
        let wanted = (format!("move {}, {}", Pixels(wanted.x), Pixels(wanted.y)), WANTED);
        self.caption(gaps.into_iter().chain([wanted]), true);
    }

    /// As many of `words` as fit, along the top or the bottom.
    fn caption(self, words: impl IntoIterator<Item = (String, Color)>, is_below: bool) {
        let (pen, scale) = (self.0.pen(), text_scale());
        let mut rest = pen.clip.grown(-scale);
        let height = LETTER.y * scale;
        let mut row = if is_below { rest.cut_bottom(height) } else { rest.cut_top(height) };
        for (word, color) in words {
            let width = (Font::Tool.width(&word) + LETTER.x) * scale;
            if width <= row.size.x {
                let area = row.cut_left(width);
                pen.fill(area, Color::Black);
                pen.text(&word, area.pos + ivec2(3 * scale, 0), scale, color);
            }
        }
    }
}
