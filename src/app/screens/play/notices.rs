//! The messages for a level's maker that are shown during play: the solver's verdict, a map's
//! warnings, a load error and the toast. So that none can cover another, they share one *callout*:
//! a box of text beside the picture or, in a window with no margin, wherever it hides the least.

use super::placement::{obstacles, visible_area};
use super::{Mode, Play, PlayKind};
use crate::app::context::{Context, load_error_lines};
use crate::app::gfx::{Color, Rect, Viewport, window_pen};
use crate::app::ui::Lines;
use crate::app::ui::callout::{ESSENTIAL_COST, Surroundings};
use crate::content::game;

/// The cost of covering a cell that the solver has marked.
const MARK_COST: i32 = 600;
/// The cost of covering a bubble, a menu or the results box, which is worse than covering anything else.
const PANEL_COST: i32 = 100 * ESSENTIAL_COST;

impl Play {
    /// Draws the callout, over everything else. `viewport` is the picture's, and `panels` are the
    /// areas of any menus or results in it, in canvas pixels.
    pub(super) fn draw_notices(&self, ctx: &mut Context, viewport: Viewport, panels: &[Rect]) {
        let error = self.load_error(ctx);
        // The feel panel has the verdict, and leaves little room for more.
        let has_verdict =
            matches!(self.mode, Mode::Playing) && error.is_none() && !self.feel.panel.is_open;
        let paragraphs = match has_verdict {
            true => self.notices(ctx),
            false => {
                let offer = self.meanings_offer(ctx).filter(|_| error.is_some());
                let is_playing = matches!(self.mode, Mode::Playing);
                let summary = self.summary_out_of_sight(ctx).filter(|_| is_playing);
                let lines = error.into_iter().flatten().chain(offer).chain(summary);
                lines.chain(ctx.claim_toast()).collect()
            }
        };
        if paragraphs.is_empty() {
            return self.callout.reset_position();
        }
        let bounds = self.beside_feel_panel().map_or(window_pen().clip, |(rest, _)| rest);
        let corner = self.attempt.view.corner();
        let marks = self.solver_view.marks().into_iter();
        let marks = marks.map(|(cell, _)| (visible_area(cell.bounds(), corner), MARK_COST));
        let panels = panels.iter().map(|&panel| (panel, PANEL_COST));
        let obstacles = obstacles(self.attempt.world(), corner).chain(marks).chain(panels);
        let obstacles = obstacles.map(|(area, cost)| (viewport.area_of(area), cost)).collect();
        let surroundings = Surroundings { bounds, picture: viewport.area, obstacles };
        let callout = self.callout.draw(&paragraphs, &surroundings);
        if has_verdict {
            self.draw_fit_button(callout, ctx);
        }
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
        let is_legend_time = self.legend_end.is_none_or(|end| self.ticks_open < end);
        if is_legend_time && !ctx.shows_overlay && prompts.has_keyboard() {
            let keys = match self.kind {
                PlayKind::Playtest => "E back to the editor",
                PlayKind::Replay(_) => "Replay  H hitboxes  Esc menu",
                PlayKind::Game | PlayKind::Files => "",
            };
            paragraphs.push((keys.into(), Color::Silver));
        }
        // The hitbox overlay needs the room to explain each tick, so the verdict goes on one line.
        paragraphs.extend(self.solver_view.notices(if ctx.shows_overlay { " · " } else { "\n" }));
        // The legend explains the solver's marks on the level, such as the stripes on a trap.
        if is_legend_time && !ctx.shows_overlay {
            paragraphs.extend(self.solver_view.legend(prompts));
        }
        paragraphs.extend(self.feel_notices(ctx, is_legend_time));
        if is_legend_time && ctx.game.kind != game::GameKind::Exported {
            let loaded = &self.live_level.loaded;
            let warnings = loaded.warnings.iter().copied().chain(loaded.art_error.as_deref());
            // One mistyped channel makes two of these. More would crowd out the picture.
            let warnings = warnings.chain(loaded.link_warnings.iter().take(2).map(String::as_str));
            paragraphs.extend(warnings.map(|warning| (format!("! {warning}"), Color::Orange)));
        }
        paragraphs
            .extend(self.meanings_offer(ctx).filter(|_| is_legend_time && !ctx.shows_overlay));
        paragraphs.extend(ctx.claim_toast());
        paragraphs.retain(|(text, _)| !text.is_empty());
        paragraphs
    }
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use snap8::sim::World;

    use super::*;
    use crate::app::gfx::{PICTURE, begin_frame};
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
    fn a_verdict_and_its_legend_hide_no_goal_player_or_count_in_any_window() {
        let badge = "1 trap\nfinishable in 0:04.20\ntiming: tight, ±2 ticks";
        let legend = "Stripes: a trap\nGreen floor: safe\nG route  V reach\nK way into a trap";
        let paragraphs = [badge, legend];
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
