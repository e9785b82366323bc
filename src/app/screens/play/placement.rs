//! Chooses where in the picture a bubble goes: it tries several shapes in several spots, and takes
//! the one that hides the least. Lengths are canvas pixels.

use glam::{IVec2, ivec2};
use snap8::collide::{Aabb, Block, Cell, Grid, PX};
use snap8::level::Tile;
use snap8::sim::{Role, World};

use super::hud;
use crate::app::gfx::{CELL, PICTURE, Rect, to_pixels};
use crate::app::ui::Lines;
use crate::app::ui::bubble::{Bubble, TAIL_LENGTH};
use crate::app::ui::callout::{ESSENTIAL_COST, total_cost};
use crate::app::view::tiles::visible_cells;

/// Between a bubble and the picture's edge.
const MARGIN: i32 = 2;
/// The top of the picture is kept for the coin count and the word "paused".
const TOP: i32 = CELL + MARGIN;
/// The room that a bubble is offered, with what that shape costs: a wide one reads best. The low
/// ones turn a long text into pages, and fit above or below a player who is anywhere.
const SHAPES: [(IVec2, i32); 5] = [
    (ivec2(PICTURE.x - 2 * MARGIN, PICTURE.y - TOP - MARGIN), 0),
    (ivec2(88, PICTURE.y - TOP - MARGIN), 900),
    (ivec2(60, PICTURE.y - TOP - MARGIN), 3000),
    (ivec2(PICTURE.x - 2 * MARGIN, 42), 0),
    (ivec2(60, 42), 3000),
];
/// The cost of needing more than one page.
const PAGES_COST: i32 = ESSENTIAL_COST / 4;
/// A bubble keeps this far from the player if it can, since that is where they go next.
const ELBOW_ROOM: i32 = 3 * CELL;
/// The cost of covering all of that room, and again of the strip across the picture that the player
/// would run and jump along.
const ELBOW_ROOM_COST: i32 = 1500;
/// The cost of a bubble that hangs under its sign.
const BELOW_COST: i32 = 4000;

/// What the picture shows on one tick.
pub struct Scene {
    pub player: Rect,
    /// Parts of the picture, each with the cost of covering it.
    pub obstacles: Vec<(Rect, i32)>,
    /// Window pixels to one of the picture.
    pub scale: i32,
}

/// Where a bubble is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// With its corner here.
    Fixed(IVec2),
    /// Above or below a sign, and moving with it. `lean` is -1, 0 or 1 for a bubble that is mostly
    /// to the sign's left, centred on it, or mostly to its right.
    BySign { sign: Cell, is_above: bool, lean: i32 },
}

impl Spot {
    /// The spots for a bubble of `size` that speaks from `sign`, or else from nowhere.
    fn candidates(size: IVec2, sign: Option<Cell>) -> Vec<Spot> {
        if let Some(sign) = sign {
            let beside = |is_above| [0, -1, 1].map(|lean| Spot::BySign { sign, is_above, lean });
            return [true, false].into_iter().flat_map(beside).collect();
        }
        let last = PICTURE - size - MARGIN;
        let row = |y| [(MARGIN + last.x) / 2, MARGIN, last.x].map(|x| Spot::Fixed(ivec2(x, y)));
        (TOP..last.y).step_by(4).chain([last.y]).flat_map(row).collect()
    }

    /// The area of a bubble of `size`, and the point that its tail aims at. `corner` is the
    /// camera's.
    pub fn locate(self, size: IVec2, player: Rect, corner: IVec2) -> (Rect, Option<IVec2>) {
        let (sign, is_above, lean) = match self {
            Spot::Fixed(pos) => return (Rect { pos, size }, None),
            Spot::BySign { sign, is_above, lean } => (sign, is_above, lean),
        };
        let speaker = to_pixels(sign.bounds().centre()) - corner;
        // A player who jumps pushes the bubble ahead of them.
        let gap = TAIL_LENGTH + 2;
        let y = match is_above {
            true => (speaker.y - CELL / 2).min(player.pos.y) - gap - size.y,
            false => (speaker.y + CELL / 2).max(player.end().y) + gap,
        };
        let x = speaker.x - size.x / 2 + lean * (size.x / 2 - CELL).max(0);
        let pos = ivec2(x, y).min(PICTURE - size - MARGIN).max(IVec2::splat(MARGIN));
        (Rect { pos, size }, Some(speaker))
    }

    /// What it costs to be off centre, far from the top and the bottom, or under a sign.
    fn cost(self, size: IVec2) -> i32 {
        match self {
            Spot::Fixed(pos) => {
                let from_edge = (pos.y - TOP).min(PICTURE.y - MARGIN - size.y - pos.y);
                30 * (2 * pos.x + size.x - PICTURE.x).abs() + 40 * from_edge
            }
            Spot::BySign { is_above, lean, .. } => {
                300 * lean.abs() + if is_above { 0 } else { BELOW_COST }
            }
        }
    }
}

impl Scene {
    pub fn of(world: &World, corner: IVec2, scale: i32) -> Scene {
        let body = world.player().body;
        let player = Rect { pos: to_pixels(body.pos) - corner, size: to_pixels(body.size) };
        Scene { player, obstacles: obstacles(world, corner).collect(), scale }
    }

    /// Whether a bubble in `area` leaves the player, the goal and the counts in sight.
    pub fn is_clear(&self, area: Rect) -> bool {
        total_cost(&self.obstacles, area) < ESSENTIAL_COST
    }

    /// The best shape and spot for `paragraphs`.
    pub fn place(&self, paragraphs: &Lines, sign: Option<Cell>, corner: IVec2) -> (Bubble, Spot) {
        let lane = Rect::new(0, self.player.pos.y - 2 * CELL, PICTURE.x, 4 * CELL);
        let elbow_room = [self.player.grown(ELBOW_ROOM), lane].map(|area| (area, ELBOW_ROOM_COST));
        let choices = SHAPES.map(|(room, shape_cost)| {
            let bubble = Bubble::new(paragraphs, room, self.scale);
            let pages_cost = if bubble.page_count() > 1 { PAGES_COST } else { 0 };
            let costs = Spot::candidates(bubble.size, sign).into_iter().map(|spot| {
                let (area, _) = spot.locate(bubble.size, self.player, corner);
                let crowding = if sign.is_none() { total_cost(&elbow_room, area) } else { 0 };
                let looks = shape_cost + pages_cost + spot.cost(bubble.size) + crowding;
                (total_cost(&self.obstacles, area).saturating_add(looks), spot)
            });
            let (cost, spot) = costs.min_by_key(|choice| choice.0).expect("there is a spot");
            (cost, bubble, spot)
        });
        let best = choices.into_iter().min_by_key(|choice| choice.0).expect("there is a shape");
        (best.1, best.2)
    }
}

/// The visible part of `aabb`, in canvas pixels. `corner` is the camera's.
pub fn visible_area(aabb: Aabb, corner: IVec2) -> Rect {
    let screen = Rect { pos: IVec2::ZERO, size: PICTURE };
    Rect { pos: to_pixels(aabb.pos) - corner, size: to_pixels(aabb.size) }.intersection(screen)
}

/// The parts of the picture, in canvas pixels, with the cost of covering each. The player, the goal
/// and the HUD are essential. Then come other tiles and entities, the ground's surface, empty air,
/// and last the inside of the ground.
pub fn obstacles(world: &World, corner: IVec2) -> impl Iterator<Item = (Rect, i32)> {
    let is_solid = |cell: Cell| world.level().block(cell) == Block::Solid;
    let cells = visible_cells(corner, PICTURE).map(move |cell| {
        let cost = match (is_solid(cell), is_solid(cell.offset(0, -1))) {
            _ if world.tile(cell) == Tile::Goal => 10 * ESSENTIAL_COST,
            _ if !world.level().bounds().overlaps(cell.bounds()) => 1,
            (false, _) if world.tile(cell) != Tile::Air => 60,
            (true, true) => 1,
            (true, false) => 12,
            (false, _) => 4,
        };
        (visible_area(cell.bounds(), corner), cost)
    });
    let hitboxes = world.hitboxes(Aabb::new(corner * PX, PICTURE * PX)).filter_map(move |hitbox| {
        let area = visible_area(hitbox.shape.bounds(), corner);
        match hitbox.role {
            Role::Solid => None,
            Role::Player => Some((area.grown(CELL / 2), 10 * ESSENTIAL_COST)),
            _ => Some((area, 60)),
        }
    });
    cells.chain(hitboxes).chain(hud::count_areas(world).map(|area| (area, 10 * ESSENTIAL_COST)))
}
