//! The text that is shown during play: the level's name and hint, a sign, the solver's verdict, a
//! load error and the toast. So that none can cover another, they share one *callout*: a box of
//! text that moves to wherever it hides the least. This file also tells the callout how much it
//! costs to cover each part of the picture.

use glam::IVec2;
use snap8::collide::{Aabb, Block, Cell, Grid, PX};
use snap8::level::Tile;
use snap8::sim::{Role, World};

use super::{Mode, Play, PlayKind, hud, stuck};
use crate::app::context::{Context, load_error_lines};
use crate::app::gfx::{CELL, Color, PICTURE, Rect, Viewport, to_pixels, window_pen};
use crate::app::input::Prompts;
use crate::app::ui::Lines;
use crate::app::ui::callout::{ESSENTIAL_COST, Surroundings};
use crate::app::view::tiles::visible_cells;
use crate::content::{caption, game};

/// The cost of covering a cell that the solver has marked.
const MARK_COST: i32 = 600;
/// The cost of covering a menu or the results box, which is worse than covering anything else.
const PANEL_COST: i32 = 100 * ESSENTIAL_COST;

impl Play {
    /// Draws the callout, over everything else. `viewport` is the picture's, and `panels` are the
    /// areas of any menus or results in it, in canvas pixels.
    pub(super) fn draw_notices(&self, ctx: &mut Context, viewport: Viewport, panels: &[Rect]) {
        let error = self.load_error(ctx);
        let paragraphs = match self.mode {
            Mode::Playing if error.is_none() => self.notices(ctx),
            _ => error.into_iter().flatten().chain(ctx.claim_toast()).collect(),
        };
        if paragraphs.is_empty() {
            return self.callout.reset_position();
        }
        let bounds = window_pen().clip;
        let corner = self.attempt.view.corner();
        let marks = self.solver_view.marks().into_iter();
        let marks = marks.map(|(cell, _)| (visible_area(cell.bounds(), corner), MARK_COST));
        let panels = panels.iter().map(|&panel| (panel, PANEL_COST));
        let obstacles = obstacles(self.attempt.world(), corner).chain(marks).chain(panels);
        let obstacles = obstacles.map(|(area, cost)| (viewport.area_of(area), cost)).collect();
        self.callout.draw(&paragraphs, &Surroundings { bounds, picture: viewport.area, obstacles });
    }

    /// The error from the last reload of the game or the level, if that failed.
    pub(super) fn load_error(&self, ctx: &Context) -> Option<Lines> {
        let level =
            || Some(load_error_lines("level", &self.live_level.error.as_ref()?.to_string()));
        ctx.game_error.as_ref().map(|error| load_error_lines("game", error)).or_else(level)
    }

    /// The notices to show now, in order.
    pub(super) fn notices(&self, ctx: &mut Context) -> Lines {
        let (mut paragraphs, prompts) = (Lines::new(), ctx.prompts());
        if self.captions_end.is_none_or(|end| self.ticks_open < end) && !ctx.shows_overlay {
            paragraphs.extend(self.captions(prompts, ctx.game.kind));
        }
        paragraphs
            .extend(self.attempt.world().sign().map(|sign| (prompts.fill(sign), Color::Peach)));
        if !matches!(self.kind, PlayKind::Replay(_)) {
            paragraphs.extend(stuck::offer(&self.attempt, prompts));
        }
        // The hitbox overlay needs the room to explain each tick, so the verdict goes on one line.
        paragraphs.extend(self.solver_view.notices(if ctx.shows_overlay { " · " } else { "\n" }));
        // The legend explains the solver's marks on the level, such as the stripes on a trap.
        let is_legend_time = self.legend_end.is_none_or(|end| self.ticks_open < end);
        if is_legend_time && !ctx.shows_overlay {
            paragraphs.extend(self.solver_view.legend(prompts.has_keyboard()));
        }
        if is_legend_time && ctx.game.kind != game::GameKind::Exported {
            let loaded = &self.live_level.loaded;
            let warnings = loaded.warnings.iter().copied().chain(loaded.art_error.as_deref());
            paragraphs.extend(warnings.map(|warning| (format!("! {warning}"), Color::Orange)));
        }
        paragraphs.extend(ctx.claim_toast());
        paragraphs.retain(|(text, _)| !text.is_empty());
        paragraphs
    }

    /// The captions that a level opens with: its title, its hint and some keys.
    fn captions(&self, prompts: Prompts, kind: game::GameKind) -> [(String, Color); 3] {
        let number = if self.playlist.entries.len() > 1 {
            format!("{}. ", self.playlist.index + 1)
        } else {
            String::new()
        };
        let title = number + &caption::cut(&self.live_level.title(), caption::NAME);
        let level = self.live_level.start.level();
        let advice = match level.hint() {
            Some(hint) => prompts.fill(&caption::cut(hint, caption::HINT)),
            None if self.shows_controls => prompts.moves(level.tuning().abilities.dash),
            None => String::new(),
        };
        let keys = match self.kind {
            _ if !prompts.has_keyboard() => "",
            PlayKind::Playtest => "E back to the editor",
            PlayKind::Replay(_) => "Replay  H hitboxes  Esc menu",
            _ if self.shows_controls && kind == game::GameKind::Exported => "Esc menu",
            _ if self.shows_controls => "H hitboxes  Esc menu",
            _ => "",
        };
        [(title, Color::Yellow), (advice, Color::White), (keys.into(), Color::Silver)]
    }
}

/// The visible part of `aabb`, in canvas pixels. `corner` is the camera's.
fn visible_area(aabb: Aabb, corner: IVec2) -> Rect {
    let screen = Rect { pos: IVec2::ZERO, size: PICTURE };
    Rect { pos: to_pixels(aabb.pos) - corner, size: to_pixels(aabb.size) }.intersection(screen)
}

/// The parts of the picture, in canvas pixels, with the cost of covering each. The player, the goal
/// and the HUD are essential. Then come other tiles and entities, the ground's surface, empty air,
/// and last the inside of the ground.
fn obstacles(world: &World, corner: IVec2) -> impl Iterator<Item = (Rect, i32)> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::gfx::begin_frame;
    use crate::app::ui::TEST_WINDOW_SIZES;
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

    /// Draws a callout over the start of a level, in a window of `window` points at a pixel `ratio`.
    fn callout_on(
        world: &World,
        paragraphs: &Lines,
        window: IVec2,
        ratio: i32,
    ) -> (Rect, Surroundings) {
        begin_frame(window * ratio, ratio as f32);
        let viewport = Viewport::fitting(PICTURE, window * ratio);
        let obstacles = obstacles(world, View::new(world).corner());
        let obstacles = obstacles.map(|(area, cost)| (viewport.area_of(area), cost)).collect();
        let surroundings =
            Surroundings { bounds: window_pen().clip, picture: viewport.area, obstacles };
        (Callout::default().draw(paragraphs, &surroundings), surroundings)
    }

    #[test]
    fn in_a_square_window_a_levels_own_hint_hides_a_fiftieth_of_it_at_most() {
        for (path, world) in campaign() {
            let paragraphs = ["12. A level", world.level().hint().unwrap_or_default()];
            let paragraphs: Lines = paragraphs.map(|text| (text.into(), Color::White)).into();
            let (callout, Surroundings { picture, .. }) =
                callout_on(&world, &paragraphs, IVec2::splat(700), 1);
            let hidden = callout.intersection(picture).size.element_product();
            assert!(50 * hidden <= picture.size.element_product(), "{path:?}: {callout:?}");
        }
    }

    /// Holds that the callout stays in bounds and covers nothing essential, in every campaign level
    /// and test window. Returns the windows in which it covers some of the picture.
    fn assert_hides_nothing_essential(paragraphs: &Lines) -> Vec<glam::IVec2> {
        let mut windows_covered = Vec::new();
        for (path, world) in campaign() {
            for (window, ratio) in TEST_WINDOW_SIZES.into_iter().zip([1, 1, 1, 1, 1, 3, 3]) {
                let (callout, surroundings) = callout_on(&world, paragraphs, window, ratio);
                assert_eq!(callout.intersection(surroundings.bounds), callout, "{window}");
                let mut hidden =
                    surroundings.obstacles.iter().filter(|obstacle| obstacle.0.overlaps(callout));
                assert!(hidden.all(|obstacle| obstacle.1 < ESSENTIAL_COST), "{path:?} in {window}");
                windows_covered.extend(callout.overlaps(surroundings.picture).then_some(window));
            }
        }
        windows_covered
    }

    #[test]
    fn the_longest_hint_and_a_verdict_hide_no_goal_player_or_count_in_any_window() {
        let hint = caption::cut(&"Mind the gap. ".repeat(20), caption::HINT);
        let badge = "1 trap\nfinishable in 0:04.20\ntiming: tight, ±2 ticks";
        let legend = "Stripes: a trap\nGreen floor: safe\nG route  V reach\nK way into a trap";
        let paragraphs = ["12. A level", &hint, badge, legend];
        let paragraphs: Lines = paragraphs.map(|text| (text.into(), Color::White)).into();
        for window in assert_hides_nothing_essential(&paragraphs) {
            assert!(window.x < window.y * 3 / 2, "{window}");
        }
    }

    #[test]
    fn a_load_error_hides_no_goal_player_or_count_in_any_window() {
        let error = snap8::level::Level::parse("P..?..G\n#######").unwrap_err();
        let paragraphs = load_error_lines("level", &error.to_string());
        assert_hides_nothing_essential(&paragraphs);
    }
}
