//! Draws what no hitbox shows: the links between switches and blocks and between portals, the time
//! that a switch has left, and how far each bat sees.

use glam::{IVec2, ivec2};
use snap8::collide::{Cell, PX};
use snap8::edit::Links;
use snap8::level::Tile;
use snap8::sim::{EntityKind, World};

use super::{Overlay, VIOLET};
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR, text_scale};

impl Overlay {
    pub(super) fn mechanisms(self, world: &World) {
        let (level, pen) = (world.level(), self.pen());
        let line = |ends: [IVec2; 2], color| {
            let [from, to] = ends.map(|end| self.to_window(end));
            pen.line(from, to, self.width() + 2 * text_scale(), Color::Black.faded(0.5));
            pen.line(from, to, self.width(), color);
        };
        let (links, centre) = (Links::of(level), |cell: Cell| cell.bounds().centre());
        for ends in links.wires {
            line(ends.map(centre), if world.is_flipped(ends[0]) { Color::Yellow } else { VIOLET });
        }
        links.portals.into_iter().for_each(|ends| line(ends.map(centre), VIOLET));

        let range = level.tuning().bat_range;
        let radius = range as f32 * self.viewport.scale as f32 / PX as f32;
        let bats = world.entities().iter().filter(|entity| entity.kind == EntityKind::Bat);
        for bat in bats.filter(|bat| bat.body.grown(range).overlaps(self.seen())) {
            let eye = bat.body.centre();
            pen.circle(self.to_window(eye), radius, self.bold_width(), Color::Red.faded(0.8));
            // A bat's clock runs while it chases.
            if bat.clock > 0 {
                line([eye, world.player().body.centre()], Color::Red);
            }
        }

        for cell in world.timed_tiles().filter(|&cell| level.tile(cell) == Tile::Switch) {
            let elapsed = world.timer(cell).unwrap_or_default();
            let left = level.tuning_at(cell).switch_ticks.saturating_sub(elapsed);
            let text = format!("{left} ticks");
            let size = ivec2(Font::Tool.width(&text), TOOL_CHAR.y) * text_scale();
            let area = self.area(cell.bounds());
            let pos = area.pos + ivec2((area.size.x - size.x) / 2, area.size.y);
            pen.fill(Rect { pos, size }, Color::Black);
            pen.text(&text, pos, text_scale(), Color::Yellow);
        }
    }
}
