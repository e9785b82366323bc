//! The panels round the level, as one list: the same one is drawn and clicked on.

use super::Editor;
use super::action::Action;
use super::form::Form;
use super::pointer::Tool;
use super::question::Question;
use super::{Mode, Side, help};
use crate::app::gfx::Rect;
use crate::app::ui::Panel;

impl Editor {
    pub(super) fn has_form(&self) -> bool {
        self.side.is_some() || self.tool == Tool::Adjust
    }

    fn form(&self) -> Option<Form> {
        let form = || match (self.side, &self.roster) {
            (Some(Side::Levels), Some(roster)) => self.levels_form(roster),
            (Some(_), _) => self.settings_form(),
            (None, _) => self.thing_form(),
        };
        self.has_form().then(form)
    }

    pub(super) fn bars(&self) -> Vec<Panel<Action>> {
        let mut bars = vec![self.toolbar(), self.palette(), self.status_bar()];
        bars.extend(self.form().map(|form| form.panel(self.layout.panel, self.page)));
        bars.retain(|bar| bar.area.size.min_element() > 0);
        bars
    }

    pub(super) fn question_panel(&self) -> Option<Panel<Action>> {
        Some(self.question()?.panel(self.layout.room, &self.store.name(), self.has_keys))
    }

    /// What a click would do, and the area of the widget that does it.
    pub(super) fn widget_under_pointer(&self) -> Option<(Action, Rect)> {
        let panels = match self.question_panel() {
            Some(question) => vec![question],
            None if self.cursor().is_some() => return None,
            None => self.bars(),
        };
        panels.iter().find_map(|panel| panel.hit(self.mouse / self.layout.scale))
    }

    /// Turns the pages of the help, or else of the form.
    pub(super) fn turn_page(&mut self, by: i32) {
        let turned = |page: usize, pages: usize| {
            let last = pages.saturating_sub(1);
            page.min(last).saturating_add_signed(by as isize).min(last)
        };
        if let Mode::Asking(Question::Help { page }) = &mut self.mode {
            *page = turned(*page, help::pages(self.layout.room));
        } else if let Some(form) = self.form() {
            self.page = turned(self.page, form.pages(self.layout.panel).len());
        }
    }
}
