//! The magnifier: one move of a box, drawn large enough to see fractions of a pixel. It shows the
//! box before and after, the motion that was wanted, the cells that were tested and the gap to
//! whatever stopped it. The overlay and the lab both use it.

use glam::{IVec2, ivec2};
use snap8::collide::{Aabb, Axis, PX, Probe, Shape, Sub};
use snap8::level::Pixels;
use snap8::sim::{Account, Role, World};

use super::overlay::{CONTACT, Overlay, role_color};
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR, Viewport, text_scale, whole_points};

const BEFORE: Color = Color::Silver;
const WANTED: Color = Color::Yellow;
/// The opacity of the inside of a box or a ramp.
const FILL_OPACITY: f32 = 0.3;
/// The fewest pixels shown round the player: enough for one step and the cell beyond it.
const MARGIN: i32 = 9;

/// A move of a box, as the simulation reported it.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub before: Aabb,
    /// The motion that was asked for, in sub-pixels.
    pub wanted: IVec2,
    pub after: Aabb,
    /// How far the box could go on x and on y, where something stopped it.
    pub gaps: [Option<Sub>; 2],
    /// The cells that the mover tested.
    pub probes: &'a [Probe],
}

/// An area of the window that shows a few cells. Its [`Overlay`] converts between the two.
#[derive(Clone, Copy)]
pub struct Magnifier(pub Overlay);

impl Magnifier {
    /// Shows at least `span` pixels round the point `centre`, in `area` of the window.
    pub fn new(area: Rect, centre: IVec2, span: i32) -> Magnifier {
        let scale = whole_points(area.size.min_element() / span);
        let corner =
            (centre.as_vec2() / PX as f32 - area.size.as_vec2() / (2 * scale) as f32).round();
        Magnifier(Overlay { viewport: Viewport { area, scale }, corner: corner.as_ivec2() })
    }

    /// Draws the player's move in the tick that `account` describes. `world` is the state after it.
    pub fn draw_tick(area: Rect, world: &World, account: &Account) {
        let after = world.player().body;
        let (before, wanted) = account.wanted.unwrap_or((after, IVec2::ZERO));
        let centre = (before.centre() + after.centre()) / 2;
        let magnifier = Magnifier::new(area, centre, after.size.max_element() / PX + 2 * MARGIN);
        let others = world.hitboxes(magnifier.0.seen()).filter(|other| other.role != Role::Player);
        let moved = Move { before, wanted, after, gaps: account.gaps, probes: &account.probes };
        magnifier.draw_scenery(others.map(|other| (other.shape, other.role)));
        magnifier.0.ramps(world.level(), FILL_OPACITY);
        magnifier.draw_move(moved);
    }

    pub fn draw(self, scenery: impl IntoIterator<Item = (Shape, Role)>, moved: Move) {
        self.draw_scenery(scenery);
        self.draw_move(moved);
    }

    fn draw_scenery(self, scenery: impl IntoIterator<Item = (Shape, Role)>) {
        let (overlay, pen) = (self.0, self.0.pen());
        pen.fill(pen.clip, Color::Black);
        self.draw_pixel_grid();
        overlay.grid();
        for (shape, role) in scenery {
            if let Shape::Box(aabb) = shape {
                pen.fill(overlay.area(aabb), role_color(role).faded(FILL_OPACITY));
            }
            overlay
                .shape(shape, role_color(role).faded(if role == Role::Solid { 0.45 } else { 1.0 }));
        }
    }

    fn draw_move(self, moved: Move) {
        let (overlay, pen) = (self.0, self.0.pen());
        moved.probes.iter().for_each(|probe| overlay.probe(probe));
        self.draw_boxes(moved);
        self.draw_captions(moved);
        pen.outline(pen.clip, text_scale(), Color::Slate);
    }

    /// A dot at the corner of each level pixel, so that fractions of a pixel can be judged.
    fn draw_pixel_grid(self) {
        let (Viewport { area, scale }, size) = (self.0.viewport, IVec2::splat(text_scale()));
        for y in (0..area.size.y).step_by(scale as usize).filter(|_| scale >= 4 * size.x) {
            for x in (0..area.size.x).step_by(scale as usize) {
                self.0.pen().fill(Rect { pos: area.pos + ivec2(x, y), size }, Color::Navy);
            }
        }
    }

    fn draw_boxes(self, Move { before, wanted, after, gaps, .. }: Move) {
        let (overlay, pen, thin) = (self.0, self.0.pen(), text_scale());
        pen.fill(overlay.area(after), role_color(Role::Player).faded(FILL_OPACITY));
        pen.outline(overlay.area(before), thin, BEFORE);
        pen.outline(overlay.area(before.moved(wanted)), thin, WANTED);
        pen.outline(overlay.area(after), 2 * thin, role_color(Role::Player));
        // The box's leading corner, or the middle of its leading side if it moves on one axis.
        let leading_corner = before.pos + before.size * (wanted.signum() + 1) / 2;
        for (axis, gap) in [Axis::X, Axis::Y].into_iter().zip(gaps) {
            let Some(gap) = gap else { continue };
            // The gap between the leading side and what stopped it.
            let side = axis.vector(axis.of(leading_corner), axis.other().of(before.pos));
            let side = Aabb::new(side, axis.vector(0, axis.other().of(before.size)));
            let Rect { pos, size } = overlay.area(side.stretched(axis.vector(gap, 0)));
            let gap_area = Rect { pos, size: size.max(IVec2::splat(thin)) };
            pen.fill(gap_area, CONTACT.faded(0.4));
            pen.outline(gap_area, thin, CONTACT);
        }
        if wanted != IVec2::ZERO {
            pen.arrow(
                overlay.to_window(leading_corner),
                overlay.to_window(leading_corner + wanted),
                2 * thin,
                WANTED,
            );
        }
    }

    /// The colours' key and the wanted motion along the top, and what stopped it along the bottom.
    fn draw_captions(self, Move { wanted, gaps, .. }: Move) {
        let (mut rest, height) =
            (self.0.viewport.area.grown(-text_scale()), TOOL_CHAR.y * text_scale());
        let (columns, rows) =
            (Font::Tool.columns_in(rest.size.x / text_scale()), rest.size.y / height);
        // Each caption has a long wording and a short one.
        let fitting =
            |texts: [String; 2]| texts.into_iter().find(|text| text.chars().count() < columns);
        // In a small magnifier, more captions would cover the move.
        if rows >= 10 {
            let names =
                if columns < 20 { ["was", "wanted", "now"] } else { ["before", "wanted", "after"] };
            let colors = [BEFORE, WANTED, role_color(Role::Player)];
            self.draw_caption_row(
                names.map(String::from).into_iter().zip(colors),
                rest.cut_top(height),
            );
        }
        if rows >= 6 && wanted != IVec2::ZERO {
            self.draw_caption_row(
                fitting(describe_move(wanted)).zip(Some(WANTED)),
                rest.cut_top(height),
            );
        }
        let stops = [Axis::X, Axis::Y].into_iter().zip(gaps).rev();
        let stops =
            stops.filter_map(|(axis, gap)| fitting(describe_stop(axis, axis.of(wanted), gap?)));
        for stop in stops.take(if rows >= 10 { 2 } else { 1 }) {
            self.draw_caption_row([(stop, CONTACT)], rest.cut_bottom(height));
        }
    }

    /// Draws as many of `words` as fit in `row`.
    fn draw_caption_row(self, words: impl IntoIterator<Item = (String, Color)>, mut row: Rect) {
        let (pen, scale) = (self.0.pen(), text_scale());
        for (word, color) in words {
            let width = (Font::Tool.width(&word) + TOOL_CHAR.x) * scale;
            if width <= row.size.x {
                let area = row.cut_left(width);
                pen.fill(area, Color::Black);
                pen.text(&word, area.pos + ivec2(3 * scale, 0), scale, color);
            }
        }
    }
}

/// What stopped a move of `wanted` on `axis` after `gap`, in a long wording and a short one.
fn describe_stop(axis: Axis, wanted: Sub, gap: Sub) -> [String; 2] {
    let surface = match axis {
        Axis::X => "wall",
        Axis::Y if wanted < 0 => "ceiling",
        Axis::Y => "floor",
    };
    match Pixels(gap.abs()) {
        Pixels(0) => [format!("touching the {surface}"), format!("at the {surface}")],
        gap => [format!("met the {surface} after {gap} px"), format!("met the {surface}")],
    }
}

/// The motion that was wanted, in a long wording and a short one.
fn describe_move(wanted: IVec2) -> [String; 2] {
    [[["left", "right"], ["up", "down"]], [["←", "→"], ["↑", "↓"]]].map(|names| {
        let parts = wanted.to_array().into_iter().zip(names).filter(|(length, _)| *length != 0);
        let parts = parts.map(|(length, ways)| {
            format!("{} {}", Pixels(length.abs()), ways[usize::from(length > 0)])
        });
        format!("wanted {}", parts.collect::<Vec<_>>().join(", "))
    })
}

#[test]
fn the_captions_are_in_words_and_never_name_the_labs_gap_fault() {
    assert_eq!(describe_stop(Axis::Y, PX / 2, 0)[0], "touching the floor");
    assert_eq!(describe_stop(Axis::Y, -4 * PX, -2 * PX)[0], "met the ceiling after 2 px");
    assert_eq!(
        describe_move(ivec2(-PX, PX / 4)),
        ["wanted 1 left, 0.25 down", "wanted 1 ←, 0.25 ↓"]
    );
}
