//! Connects the hitbox overlay (`view::overlay`) to the play screen: what its keys, clicks and
//! drags do, and the order in which its parts are drawn. The *account* is the panel that
//! explains the present tick in sentences.

use glam::Vec2;
use macroquad::input::MouseButton;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Status};

use super::{Mode, Play, RESULTS_DELAY, hud};
use crate::app::context::{Context, draw_load_error};
use crate::app::gfx::{Color, TOOL_CHAR, Viewport, window_pen};
use crate::app::input::{Device, Input};
use crate::app::ui::{Lines, Panel, UiSpace};
use crate::app::view::magnifier::Magnifier;
use crate::app::view::overlay::controls::{self, OverlayAction};
use crate::app::view::overlay::history::TickHistory;
use crate::app::view::overlay::inspect::Target;
use crate::app::view::overlay::layout::{OverlayLayout, Page, split_text};
use crate::app::view::overlay::legend::legend;
use crate::app::view::overlay::scrubber::Scrubber;
use crate::app::view::overlay::summary::SummaryLayout;
use crate::app::view::overlay::time_controls::{TimeCommand, TimeControls};
use crate::app::view::overlay::{Overlay, panels};

/// After seeking to a tick, the scrub bar shows at least this many ticks before it.
const LEAD_IN: Ticks = 30;

/// The overlay's settings and selection.
#[derive(Default)]
pub struct OverlayState {
    pub time: TimeControls,
    pub inspected: Option<Target>,
    page: Page,
    /// The tick at the left end of the scrub bar.
    first_tick: Ticks,
    is_scrubbing: bool,
    /// Where the mouse is, to highlight the button under it. `None` on a touch screen.
    mouse: Option<Vec2>,
}

impl OverlayState {
    /// Forgets all but the page, which is where the overlay opens next time.
    pub fn switch_off(&mut self) {
        *self = OverlayState { page: self.page, ..OverlayState::default() };
    }
}

impl Play {
    /// The overlay's layout, or `None` if it is off or hidden by the pause menu.
    pub(super) fn overlay_layout(&self, ctx: &Context) -> Option<OverlayLayout> {
        let is_shown = ctx.shows_overlay && !matches!(self.mode, Mode::Paused(_));
        let is_touch = ctx.device == Device::Touch;
        is_shown.then(|| OverlayLayout::new(UiSpace::tools(), self.overlay.page, is_touch))
    }

    pub(super) fn handle_overlay_input(&mut self, ctx: &mut Context, input: &Input) {
        let Some(layout) = self.overlay_layout(ctx) else { return };
        let clicked = layout.ui_space.clicked(&self.time_buttons(&layout, ctx), input);
        for action in input.shortcuts().filter_map(OverlayAction::of).chain(clicked) {
            self.perform(action, ctx);
        }
        for &(button, at) in &input.clicks {
            self.click(button, at, &layout, ctx);
        }
        let OverlayState { time, is_scrubbing, mouse, .. } = &mut self.overlay;
        time.is_rewind_held |= clicked == Some(OverlayAction::Time(TimeCommand::Rewind));
        time.is_rewind_held &= input.is_dragging;
        *is_scrubbing &= input.is_dragging;
        *mouse = (ctx.device != Device::Touch).then_some(input.mouse);
        if let Some(scrubber) = self.scrubber(&layout).filter(|_| self.overlay.is_scrubbing) {
            self.pause_at(scrubber.tick_at(layout.ui_space.to_local(input.mouse)));
        }
        if let Some(scrubber) = self.scrubber(&layout) {
            self.overlay.first_tick = scrubber.first;
        }
    }

    fn perform(&mut self, action: OverlayAction, ctx: &mut Context) {
        match action {
            OverlayAction::Time(key) => {
                // Treat play that stopped on losing the focus as paused, so that P resumes it.
                self.overlay.time.is_frozen |= std::mem::take(&mut self.is_unfocused);
                self.overlay.time.perform(key);
                if matches!(key, TimeCommand::Rewind | TimeCommand::Step(..0)) {
                    self.undo_win();
                }
            }
            // A mark is a press, a jump, a landing or a death, as shown on the scrub bar.
            OverlayAction::NextMark | OverlayAction::PreviousMark => {
                let is_forward = action == OverlayAction::NextMark;
                self.pause_at(
                    self.attempt.marks.next(self.attempt.timeline.position(), is_forward),
                );
            }
            OverlayAction::NextPage => {
                let next_page = self.overlay_layout(ctx).map(|layout| layout.next_page);
                (self.overlay.page, self.overlay.inspected) = (next_page.unwrap_or_default(), None);
            }
            OverlayAction::Hide => ctx.shows_overlay = false,
        }
    }

    fn click(&mut self, button: MouseButton, at: Vec2, layout: &OverlayLayout, ctx: &Context) {
        let point = layout.ui_space.to_local(at);
        let line = self.text_panels(layout, ctx).iter().find_map(|text| text.hit(point));
        // The gap round the bar counts as part of it.
        let scrubber = self.scrubber(layout).filter(|bar| bar.area.grown(4).contains(point));
        if button != MouseButton::Left {
            self.overlay.inspected = None;
        } else if let Some((tick, _)) = line {
            self.pause_at(tick);
        } else if let Some(scrubber) = scrubber {
            self.overlay.is_scrubbing = true;
            self.pause_at(scrubber.tick_at(point));
        } else if layout.text.contains(point) {
            self.overlay.inspected = None;
        } else if layout.panel.contains(point) {
            // The panel may lie over the picture, and its buttons have been handled.
        } else if layout.picture.area.contains(at.as_ivec2()) && matches!(self.mode, Mode::Playing)
        {
            let picked = Target::at(self.attempt.world(), self.shapes(layout).to_world(at));
            self.overlay.inspected = (self.overlay.inspected != Some(picked)).then_some(picked);
        }
    }

    /// Pauses at `tick`, or at the last tick played if that is earlier.
    fn pause_at(&mut self, tick: Ticks) {
        (self.overlay.time.is_frozen, self.is_unfocused) = (true, false);
        if !self.overlay.is_scrubbing {
            self.overlay.first_tick = self.overlay.first_tick.min(tick.saturating_sub(LEAD_IN));
        }
        if tick.min(self.attempt.timeline.end()) != self.attempt.timeline.position() {
            self.undo_win();
            self.attempt.seek(tick);
            self.follow_inspected();
        }
    }

    /// Leaves the results, so that time can go back from a win.
    fn undo_win(&mut self) {
        if self.attempt.world().status() == Status::Won {
            self.mode = Mode::Playing;
        }
    }

    /// Keeps the inspector on the same entity after time has moved.
    pub(super) fn follow_inspected(&mut self) {
        let inspected = &mut self.overlay.inspected;
        *inspected = inspected.and_then(|target| target.followed(self.attempt.world()));
    }

    /// What draws shapes over the picture.
    fn shapes(&self, layout: &OverlayLayout) -> Overlay {
        Overlay { viewport: layout.picture, corner: self.attempt.view.corner() }
    }

    fn scrubber(&self, layout: &OverlayLayout) -> Option<Scrubber> {
        let scrubber = Scrubber { area: layout.scrubber?, first: self.overlay.first_tick };
        Some(scrubber.showing(self.attempt.timeline.position()))
    }

    fn is_time_stopped(&self) -> bool {
        self.overlay.time.is_frozen || self.is_unfocused
    }

    fn time_buttons(&self, layout: &OverlayLayout, ctx: &Context) -> Panel<OverlayAction> {
        let mut time = self.overlay.time;
        time.is_frozen = self.is_time_stopped();
        controls::buttons(layout, &time, ctx.prompts())
    }

    /// The panels in the page's area of text: the inspector, the account and the log, or the legend.
    fn text_panels(&self, layout: &OverlayLayout, ctx: &Context) -> Vec<panels::Text> {
        let Some(history) = &self.attempt.history else { return Vec::new() };
        let facts = self.overlay.inspected.map(|target| target.facts(self.attempt.world()));
        let (account_area, log_area) = split_text(layout.text);
        let has_room_for_both = layout.page == Page::Details && log_area.size.y >= 7 * TOOL_CHAR.y;
        let (now, click) = (self.attempt.timeline.position(), click_verb(ctx));
        let log = match (layout.page, facts) {
            (_, Some(facts)) if has_room_for_both => panels::text(log_area, facts),
            (_, Some(facts)) => return vec![panels::text(layout.text, facts)],
            (Page::Details, None) => panels::log(log_area, history, now, click),
            (Page::Account, None) => return vec![panels::account(layout.text, history, now)],
            (Page::Log, None) => return vec![panels::log(layout.text, history, now, click)],
            (Page::Legend, None) => return vec![legend(layout.text, self.attempt.world(), true)],
            (Page::Summary | Page::CloseUp, None) => return Vec::new(),
        };
        let account = panels::account(account_area, history, now);
        // While time runs, the glossary would flicker as the account's length changed.
        let glossary = panels::glossary(account_area, &account).filter(|_| self.is_time_stopped());
        [log, account].into_iter().chain(glossary).collect()
    }

    /// Whether to draw the hitboxes. They are left off once the results are shown, which they would
    /// hide.
    pub(super) fn shows_hitboxes(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Cleared { ticks: ..RESULTS_DELAY, .. })
    }

    pub(super) fn draw_overlay(
        &self,
        layout: OverlayLayout,
        history: &TickHistory,
        ctx: &mut Context,
    ) {
        let (ui_space, timeline) = (layout.ui_space, &self.attempt.timeline);
        if self.shows_hitboxes() {
            self.draw_hitboxes(&layout, history);
        }
        let covered = ui_space.to_window(layout.panel).intersection(layout.picture.area);
        window_pen().fill(covered, Color::Black.faded(0.8));
        if let Some(error) = self.load_error(ctx) {
            draw_load_error(
                Viewport { area: ui_space.to_window(layout.text), ..ui_space.0 },
                &error,
            );
        } else {
            self.draw_page(&layout, history, ctx);
            draw_notices(&layout, self.notices(ctx));
        }
        layout
            .legend
            .iter()
            .for_each(|&area| ui_space.show(&legend(area, timeline.world(), true), None));
        if let Some(scrubber) = self.scrubber(&layout) {
            scrubber.draw(ui_space, timeline, &self.attempt.marks);
        }
        ui_space.show(&self.time_buttons(&layout, ctx), self.overlay.mouse);
    }

    fn draw_hitboxes(&self, layout: &OverlayLayout, history: &TickHistory) {
        let (shapes, world) = (self.shapes(layout), self.attempt.world());
        if !self.is_time_stopped() {
            shapes.earlier_probes(history);
        }
        shapes.draw(world, &history.account.probes);
        if self.overlay.time.shows_trail {
            shapes.trail(history, world.player().body);
        }
        let inspected = self.overlay.inspected.map(|target| target.shape(world));
        inspected
            .into_iter()
            .chain(history.account.killer)
            .for_each(|shape| shapes.highlight(shape));
        let total_coins = self.live_level.total_coins;
        hud::draw_counts_over(layout.picture, world, total_coins, self.player_area());
    }

    fn draw_page(&self, layout: &OverlayLayout, history: &TickHistory, ctx: &Context) {
        let (ui_space, timeline) = (layout.ui_space, &self.attempt.timeline);
        self.text_panels(layout, ctx).iter().for_each(|text| ui_space.show(text, None));
        if self.overlay.inspected.is_some() && layout.page != Page::Details {
            return;
        }
        if let Some((magnifier, state)) = layout.close_up {
            let held = timeline.buttons().last().copied().unwrap_or(Buttons::NONE);
            Magnifier::draw_tick(ui_space.to_window(magnifier), timeline.world(), &history.account);
            ui_space.show(&panels::state(state, timeline.world(), held, ctx.frame_rate), None);
        }
        if layout.page == Page::Summary {
            let (summary, is_stopped) = (SummaryLayout::new(layout.text), self.is_time_stopped());
            let heading = if is_stopped { "Time is stopped" } else { "What the game sees" };
            summary.draw(ui_space, heading, history.sentence(is_stopped));
            let legend = legend(summary.rest, timeline.world(), false);
            ui_space.show(&legend, None);
            let mut below = summary.rest;
            below.cut_top(legend.widgets.last().map_or(0, |last| last.area.end().y - below.pos.y));
            below.cut_top(TOOL_CHAR.y);
            let tip = format!("To inspect anything, {} it.", click_verb(ctx));
            ui_space.write(&[(tip, Color::Silver)], below);
        }
    }
}

fn click_verb(ctx: &Context) -> &'static str {
    if ctx.device == Device::Touch { "tap" } else { "click" }
}

/// Draws the notices (the solver's verdict, a toast and so on) over the bottom of the account, or
/// else of the page's text. There they cover no button, nor a line of the log that could be clicked.
fn draw_notices(layout: &OverlayLayout, notices: Lines) {
    let mut area =
        if layout.page == Page::Details { split_text(layout.text).0 } else { layout.text };
    let rows = panels::text(area, notices.clone()).widgets.len() as i32;
    let area = area.cut_bottom(rows * TOOL_CHAR.y);
    window_pen().fill(layout.ui_space.to_window(area), Color::Navy);
    layout.ui_space.show(&panels::text(area, notices), None);
}
