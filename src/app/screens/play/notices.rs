//! The words that go with a level: its name and hint, a sign, the solver's verdict, a fault and the toast.
//! They share one card, so that none can cover another.

use glam::IVec2;
use snap8::collide::{Aabb, Block, Cell, Grid, PX};
use snap8::level::Tile;
use snap8::sim::{Role, World};

use super::{Mode, Play, Purpose, hud, stuck};
use crate::app::context::{Context, load_error_lines};
use crate::app::gfx::{CELL, Color, Rect, SCREEN, Viewport, to_pixels, window_pen};
use crate::app::input::Prompts;
use crate::app::ui::Lines;
use crate::app::ui::callout::{ESSENTIAL_COST, Surroundings};
use crate::app::view::tiles::visible_cells;
use crate::content::{caption, game};

/// The cost of hiding a cell that the solver has marked.
const MARK: i32 = 600;
/// The cost of hiding a menu or the results, which lie over everything else.
const PANEL: i32 = 100 * ESSENTIAL_COST;

impl Play {
    /// Call it last, with the place of the picture and the `panels` in that, such as a menu.
    pub(super) fn draw_notices(&self, ctx: &mut Context, viewport: Viewport, panels: &[Rect]) {
        let fault = self.fault(ctx);
        let words = match self.mode {
            Mode::Playing if fault.is_none() => self.notices(ctx),
            _ => fault.into_iter().flatten().chain(ctx.claim_toast()).collect(),
        };
        if words.is_empty() {
            return self.callout.reset_position();
        }
        let bounds = window_pen().clip;
        let corner = self.attempt.view.corner();
        let marks = self.solver_view.marks().into_iter();
        let marks = marks.map(|(cell, _)| (shown(cell.bounds(), corner), MARK));
        let panels = panels.iter().map(|&panel| (panel, PANEL));
        let obstacles = obstacles(self.attempt.world(), corner).chain(marks).chain(panels);
        let obstacles = obstacles.map(|(area, cost)| (viewport.area_of(area), cost)).collect();
        self.callout.draw(&words, &Surroundings { bounds, picture: viewport.area, obstacles });
    }

    /// Why the newest save of the game or the level was not taken.
    pub(super) fn fault(&self, ctx: &Context) -> Option<Lines> {
        let level = || Some(load_error_lines("level", &self.live.error.as_ref()?.to_string()));
        ctx.game_fault.as_ref().map(|fault| load_error_lines("game", fault)).or_else(level)
    }

    pub(super) fn notices(&self, ctx: &mut Context) -> Lines {
        let (mut words, prompts) = (Lines::new(), ctx.prompts());
        if self.captions_end.is_none_or(|end| self.age < end) && !ctx.hitboxes {
            words.extend(self.captions(prompts, ctx.game.role));
        }
        words.extend(self.attempt.world().sign().map(|sign| (prompts.fill(sign), Color::Peach)));
        if !matches!(self.purpose, Purpose::Replay(_)) {
            words.extend(stuck::offer(&self.attempt, prompts));
        }
        // In the overlay, each line is one less for the account.
        words.extend(self.solver_view.notices(if ctx.hitboxes { " · " } else { "\n" }));
        let is_fresh = self.legend_end.is_none_or(|end| self.age < end);
        if is_fresh && !ctx.hitboxes {
            words.extend(self.solver_view.legend(prompts.has_keys()));
        }
        if is_fresh && ctx.game.role != game::Role::Shipped {
            let loaded = &self.live.loaded;
            let warnings = loaded.warnings.iter().copied().chain(loaded.art_fault.as_deref());
            words.extend(warnings.map(|warning| (format!("! {warning}"), Color::Orange)));
        }
        words.extend(ctx.claim_toast());
        words.retain(|(text, _)| !text.is_empty());
        words
    }

    /// What is said as a level opens.
    fn captions(&self, prompts: Prompts, role: game::Role) -> [(String, Color); 3] {
        let number = if self.playlist.entries.len() > 1 {
            format!("{}. ", self.playlist.index + 1)
        } else {
            String::new()
        };
        let title = number + &caption::cut(&self.live.title(), caption::NAME);
        let level = self.live.start.level();
        let advice = match level.hint() {
            Some(hint) => prompts.fill(&caption::cut(hint, caption::HINT)),
            None if self.teaches_keys => prompts.moves(level.tuning().abilities.dash),
            None => String::new(),
        };
        let keys = match self.purpose {
            _ if !prompts.has_keys() => "",
            Purpose::Trial => "E back to the editor",
            Purpose::Replay(_) => "Replay  H hitboxes  Esc menu",
            _ if self.teaches_keys && role == game::Role::Shipped => "Esc menu",
            _ if self.teaches_keys => "H hitboxes  Esc menu",
            _ => "",
        };
        [(title, Color::Yellow), (advice, Color::White), (keys.into(), Color::Silver)]
    }
}

/// The part of `aabb` that is in a picture whose corner is the level's pixel `corner`.
fn shown(aabb: Aabb, corner: IVec2) -> Rect {
    let screen = Rect { pos: IVec2::ZERO, size: SCREEN };
    Rect { pos: to_pixels(aabb.pos) - corner, size: to_pixels(aabb.size) }.within(screen)
}

/// The parts of a picture whose corner is the level's pixel `corner`, and the cost of hiding each.
fn obstacles(world: &World, corner: IVec2) -> impl Iterator<Item = (Rect, i32)> {
    let is_solid = |cell: Cell| world.level().block(cell) == Block::Solid;
    let cells = visible_cells(corner, SCREEN).map(move |cell| {
        let cost = match (is_solid(cell), is_solid(cell.offset(0, -1))) {
            _ if world.tile(cell) == Tile::Goal => 10 * ESSENTIAL_COST,
            _ if !world.level().bounds().overlaps(cell.bounds()) => 1,
            (false, _) if world.tile(cell) != Tile::Air => 60,
            (true, true) => 1,
            (true, false) => 12,
            (false, _) => 4,
        };
        (shown(cell.bounds(), corner), cost)
    });
    let things = world.hitboxes(Aabb::new(corner * PX, SCREEN * PX)).filter_map(move |hitbox| {
        let area = shown(hitbox.shape.bounds(), corner);
        match hitbox.role {
            Role::Solid => None,
            Role::Player => Some((area.grown(CELL / 2), 10 * ESSENTIAL_COST)),
            _ => Some((area, 60)),
        }
    });
    cells.chain(things).chain(hud::count_areas(world).map(|area| (area, 10 * ESSENTIAL_COST)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::begin_frame;
    use crate::app::ui::ROOMS;
    use crate::app::ui::callout::Callout;
    use crate::app::view::View;

    /// Each level of the campaign, at its start.
    fn campaign() -> impl Iterator<Item = (std::path::PathBuf, World)> {
        let levels = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
        levels.map(|entry| entry.unwrap().path()).map(|path| {
            let text = std::fs::read_to_string(&path).unwrap();
            (path, World::new(snap8::level::Level::parse(&text).unwrap()))
        })
    }

    /// Draws a card on the start of a level, in a window of `room` points.
    fn card_on(world: &World, words: &Lines, room: IVec2, ratio: i32) -> (Rect, Surroundings) {
        begin_frame(room * ratio, ratio as f32);
        let viewport = Viewport::fitting(SCREEN, room * ratio);
        let obstacles = obstacles(world, View::new(world).corner());
        let obstacles = obstacles.map(|(area, cost)| (viewport.area_of(area), cost)).collect();
        let surroundings =
            Surroundings { bounds: window_pen().clip, picture: viewport.area, obstacles };
        (Callout::default().draw(words, &surroundings), surroundings)
    }

    #[test]
    fn in_a_square_window_a_levels_own_hint_hides_a_fiftieth_of_it_at_most() {
        for (path, world) in campaign() {
            let words = ["12. A level", world.level().hint().unwrap_or_default()];
            let words: Lines = words.map(|text| (text.into(), Color::White)).into();
            let (callout, Surroundings { picture, .. }) =
                card_on(&world, &words, IVec2::splat(700), 1);
            let hidden = callout.within(picture).size.element_product();
            assert!(50 * hidden <= picture.size.element_product(), "{path:?}: {callout:?}");
        }
    }

    #[test]
    fn the_longest_hint_and_a_verdict_hide_no_goal_player_or_count_in_any_window() {
        let hint = caption::cut(&"Mind the gap. ".repeat(20), caption::HINT);
        let badge = "1 trap\nfinishable in 0:04.20\ntiming: tight, ±2 ticks";
        let legend = "Stripes: a trap\nGreen floor: safe\nG route  V reach\nK way into a trap";
        let words = ["12. A level", &hint, badge, legend];
        let words: Lines = words.map(|text| (text.into(), Color::White)).into();
        for (path, world) in campaign() {
            for (room, ratio) in ROOMS.into_iter().zip([1, 1, 1, 1, 1, 3, 3]) {
                let (callout, surroundings) = card_on(&world, &words, room, ratio);
                assert_eq!(callout.within(surroundings.bounds), callout, "{room}");
                let mut hidden =
                    surroundings.obstacles.iter().filter(|sight| sight.0.overlaps(callout));
                assert!(hidden.all(|sight| sight.1 < ESSENTIAL_COST), "{path:?} in {room}");
                assert!(
                    room.x < room.y * 3 / 2 || !callout.overlaps(surroundings.picture),
                    "{room}"
                );
            }
        }
    }

    #[test]
    fn a_fault_hides_no_goal_player_or_count_in_any_window() {
        let error = snap8::level::Level::parse("P..?..G\n#######").unwrap_err();
        let words = load_error_lines("level", &error.to_string());
        for (path, world) in campaign() {
            for (room, ratio) in ROOMS.into_iter().zip([1, 1, 1, 1, 1, 3, 3]) {
                let (callout, surroundings) = card_on(&world, &words, room, ratio);
                assert_eq!(callout.within(surroundings.bounds), callout, "{room}");
                let mut hidden =
                    surroundings.obstacles.iter().filter(|sight| sight.0.overlaps(callout));
                assert!(hidden.all(|sight| sight.1 < ESSENTIAL_COST), "{path:?} in {room}");
            }
        }
    }
}
