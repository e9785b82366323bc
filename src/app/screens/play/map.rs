//! Offers the screen of meanings to the maker of a cart or map that is being played.

use macroquad::input::KeyCode;

use super::{Play, PlayKind, PlaylistEntry};
use crate::app::context::{Context, Destination, Next};
use crate::app::gfx::Color;
use crate::content::source::LevelSource;
use crate::platform::root::FileRoot;

impl Play {
    /// The level's source, if it is a cart or map whose side file can be changed.
    pub(super) fn map(&self) -> Option<&LevelSource> {
        let PlaylistEntry::File(source) = &self.live_level.entry else { return None };
        let is_map = !self.live_level.loaded.is_text || self.live_level.is_refused_map;
        (is_map && !matches!(source.root, FileRoot::Memory(_))).then_some(source)
    }

    /// Solves a map that is played outside a game, so that its maker learns if it cannot be finished.
    pub(super) fn solve_map(&mut self) {
        let is_played_by_hand = self.kind == PlayKind::Files && self.script.is_none();
        if is_played_by_hand && !self.live_level.loaded.is_text && self.live_level.has_goal {
            self.solver_view.analysis.ensure_started(&self.live_level.start);
        }
    }

    pub(super) fn open_meanings(&mut self) -> Next {
        match self.map().cloned() {
            None => Next::Stay,
            Some(_) if self.is_map_test => Next::Back,
            Some(source) => {
                self.live_level.restarts_on_reload = true;
                Next::Push(Destination::Meanings(source))
            }
        }
    }

    /// The notice for a map that is refused, has no goal or has no route.
    pub(super) fn meanings_offer(&self, ctx: &Context) -> Option<(String, Color)> {
        self.map()?;
        let needs_help = self.live_level.is_refused_map
            || self.solver_view.analysis.found_no_route()
            || !self.live_level.has_goal;
        let has_key = ctx.prompts().is_free(KeyCode::N) && !ctx.shows_overlay;
        let way = if has_key { "N" } else { "Pause, then meanings" };
        needs_help.then(|| (format!("{way}: point at the walls and the goal"), Color::Yellow))
    }
}
