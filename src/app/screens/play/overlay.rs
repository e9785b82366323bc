//! Connects the hitbox overlay (`view::overlay`) to the play screen: what its keys, clicks and
//! drags do, and the order in which its parts are drawn. The *account* is the panel that
//! explains the present tick in sentences.

use glam::Vec2;
use macroquad::input::MouseButton;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Status};

use super::{Mode, Play, RESULTS_DELAY, hud};
use crate::app::context::{Context, draw_load_error};
use crate::app::gfx::{TOOL_CHAR, Viewport};
use crate::app::input::{Device, Input};
use crate::app::ui::{Panel, UiSpace};
use crate::app::view::magnifier::Magnifier;
use crate::app::view::overlay::controls::{self, OverlayAction};
use crate::app::view::overlay::history::TickHistory;
use crate::app::view::overlay::inspect::Target;
use crate::app::view::overlay::layout::OverlayLayout;
use crate::app::view::overlay::scrubber::Scrubber;
use crate::app::view::overlay::time_controls::{TimeCommand, TimeControls};
use crate::app::view::overlay::{Overlay, panels};

/// After seeking to a tick, the scrub bar shows at least this many ticks before it.
const LEAD_IN: Ticks = 30;

/// The overlay's settings and selection. They are reset when it is switched off.
#[derive(Default)]
pub struct OverlayState {
    pub time: TimeControls,
    pub inspected: Option<Target>,
    /// Whether the legend replaces the account and the log, in a window too small for both.
    shows_legend: bool,
    /// The tick at the left end of the scrub bar.
    first_tick: Ticks,
    is_scrubbing: bool,
    /// Where the mouse is, to highlight the button under it. `None` on a touch screen.
    mouse: Option<Vec2>,
}

impl Play {
    /// The overlay's layout, or `None` if it is off or hidden by the pause menu.
    pub(super) fn overlay_layout(&self, ctx: &Context) -> Option<OverlayLayout> {
        let is_shown = ctx.shows_overlay && !matches!(self.mode, Mode::Paused(_));
        is_shown.then(|| OverlayLayout::on(UiSpace::tools()))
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
        if *is_scrubbing {
            self.pause_at(self.scrubber(&layout).tick_at(layout.ui_space.to_local(input.mouse)));
        }
        self.overlay.first_tick = self.scrubber(&layout).first;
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
            OverlayAction::Mark { is_forward } => {
                self.pause_at(
                    self.attempt.marks.next(self.attempt.timeline.position(), is_forward),
                );
            }
            OverlayAction::Legend => self.overlay.shows_legend ^= true,
            OverlayAction::Hide => ctx.shows_overlay = false,
        }
    }

    fn click(&mut self, button: MouseButton, at: Vec2, layout: &OverlayLayout, ctx: &Context) {
        let point = layout.ui_space.to_local(at);
        let line = self.text_panels(layout, ctx).iter().find_map(|text| text.hit(point));
        if button != MouseButton::Left {
            self.overlay.inspected = None;
        } else if let Some((tick, _)) = line {
            self.pause_at(tick);
        } else if layout.scrubber.contains(point) {
            self.overlay.is_scrubbing = true;
            self.pause_at(self.scrubber(layout).tick_at(point));
        } else if layout.picture.area.contains(at.as_ivec2()) && matches!(self.mode, Mode::Playing)
        {
            let picked = Target::at(self.attempt.world(), self.shapes(layout).to_world(at));
            self.overlay.inspected = (self.overlay.inspected != Some(picked)).then_some(picked);
        } else if layout.text().contains(point) {
            (self.overlay.inspected, self.overlay.shows_legend) = (None, false);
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

    fn scrubber(&self, layout: &OverlayLayout) -> Scrubber {
        let scrubber = Scrubber { area: layout.scrubber, first: self.overlay.first_tick };
        scrubber.showing(self.attempt.timeline.position())
    }

    fn time_buttons(&self, layout: &OverlayLayout, ctx: &Context) -> Panel<OverlayAction> {
        let mut time = self.overlay.time;
        time.is_frozen |= self.is_unfocused;
        controls::buttons(layout, &time, self.overlay.shows_legend, ctx.prompts().has_keyboard())
    }

    /// The panels of text: the account, the log or the inspector, and the legend.
    fn text_panels(&self, layout: &OverlayLayout, ctx: &Context) -> Vec<panels::Text> {
        let Some(history) = &self.attempt.history else { return Vec::new() };
        let (world, now) = (self.attempt.world(), self.attempt.timeline.position());
        let click = if ctx.device == Device::Touch { "tap" } else { "click" };
        let moves = ctx.prompts().moves(world.level().tuning().abilities.dash);
        let controls_help = format!("{moves}  {click} the picture to inspect  drag the timeline");
        if layout.legend.is_none() && self.overlay.shows_legend {
            let keys =
                if ctx.prompts().has_keyboard() { controls::key_list() } else { String::new() };
            return vec![panels::legend(layout.text(), &(keys + &controls_help))];
        }
        let mut text_panels = match self.overlay.inspected {
            // A small window has room for only one of the two.
            Some(target) if layout.log.size.y < 7 * TOOL_CHAR.y => {
                return vec![panels::text(layout.text(), target.facts(world))];
            }
            Some(target) => vec![panels::text(layout.log, target.facts(world))],
            None => vec![panels::log(layout.log, history, now, click)],
        };
        let account = panels::account(layout.account, history, now);
        // While time runs, the glossary would flicker as the account's length changed.
        if self.overlay.time.is_frozen {
            text_panels.extend(panels::glossary(layout.account, &account));
        }
        text_panels.push(account);
        text_panels.extend(layout.legend.map(|area| panels::legend(area, &controls_help)));
        text_panels
    }

    /// Whether to draw the hitboxes. They are left off once the results are shown, which they would
    /// hide.
    pub(super) fn shows_hitboxes(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Cleared { ticks: ..RESULTS_DELAY, .. })
    }

    pub(super) fn draw_overlay(
        &self,
        mut layout: OverlayLayout,
        history: &TickHistory,
        ctx: &mut Context,
    ) {
        // The notices (the level's hint, a sign, the verdict and so on) take their rows from the
        // account, so that they cover nothing.
        let notices = panels::text(layout.account, self.notices(ctx));
        layout.account.cut_top(notices.widgets.len() as i32 * TOOL_CHAR.y);
        let layout = &layout;
        let (ui_space, timeline, world) =
            (layout.ui_space, &self.attempt.timeline, self.attempt.world());
        if self.shows_hitboxes() {
            let shapes = self.shapes(layout);
            shapes.draw(world, &history.account.probes);
            if self.overlay.time.shows_trail {
                shapes.trail(history, world.player().body);
            }
            let inspected = self.overlay.inspected.map(|target| target.shape(world));
            inspected
                .into_iter()
                .chain(history.account.killer)
                .for_each(|shape| shapes.highlight(shape));
            hud::draw_counts_over(
                layout.picture,
                world,
                self.live_level.total_coins,
                self.player_area(),
            );
        }
        Magnifier::draw_tick(ui_space.to_window(layout.magnifier), world, &history.account);
        let held = timeline.buttons().last().copied().unwrap_or(Buttons::NONE);
        ui_space.show(&panels::state(layout.state, world, held, ctx.frame_rate), None);
        ui_space.show(&notices, None);
        if let Some(error) = self.load_error(ctx) {
            let viewport = Viewport { area: ui_space.to_window(layout.text()), ..ui_space.0 };
            draw_load_error(viewport, &error);
        } else {
            self.text_panels(layout, ctx).iter().for_each(|text| ui_space.show(text, None));
        }
        self.scrubber(layout).draw(ui_space, timeline, &self.attempt.marks);
        ui_space.show(&self.time_buttons(layout, ctx), self.overlay.mouse);
    }
}
