//! The overlay on the play screen: what its keys, clicks and drags do, and the order of its drawing.

use glam::Vec2;
use macroquad::input::MouseButton;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Status};

use super::{CHEER_TICKS, Mode, Play, hud};
use crate::app::context::{Context, draw_load_error};
use crate::app::gfx::{LETTER, Viewport};
use crate::app::input::{Device, Input};
use crate::app::ui::{Panel, UiSpace};
use crate::app::view::magnifier::Magnifier;
use crate::app::view::overlay::controls::{self, Control};
use crate::app::view::overlay::inspect::Target;
use crate::app::view::overlay::layout::Layout;
use crate::app::view::overlay::story::Story;
use crate::app::view::overlay::time_travel::{TimeKey, TimeTravel};
use crate::app::view::overlay::track::Track;
use crate::app::view::overlay::{Overlay, panels};

/// How much of what led to a tick the track shows, after going straight to it.
const LEAD_IN: Ticks = 30;

/// What has been asked of the overlay since it was opened.
#[derive(Default)]
pub struct OverlayState {
    pub time: TimeTravel,
    pub inspected: Option<Target>,
    /// Whether the legend is in place of the text, in a window with no room for both.
    shows_legend: bool,
    /// The tick at the left end of the track.
    first_tick: Ticks,
    is_dragging_track: bool,
    /// Where the mouse is, for the button under it to light up.
    mouse: Option<Vec2>,
}

impl Play {
    /// The overlay's layout, if it is to be seen. The pause menu has the window to itself.
    pub(super) fn overlay_layout(&self, ctx: &Context) -> Option<Layout> {
        let is_shown = ctx.hitboxes && !matches!(self.mode, Mode::Paused(_));
        is_shown.then(|| Layout::on(UiSpace::tools()))
    }

    pub(super) fn take_overlay_input(&mut self, ctx: &mut Context, input: &Input) {
        let Some(layout) = self.overlay_layout(ctx) else { return };
        let clicked = layout.ui_space.clicked(&self.time_buttons(&layout, ctx), input);
        for control in input.shortcuts().filter_map(Control::of).chain(clicked) {
            self.perform(control, ctx);
        }
        for &(button, at) in &input.clicks {
            self.click(button, at, &layout, ctx);
        }
        let OverlayState { time, is_dragging_track, mouse, .. } = &mut self.overlay;
        time.is_rewind_held |= clicked == Some(Control::Time(TimeKey::Rewind));
        time.is_rewind_held &= input.is_dragging;
        *is_dragging_track &= input.is_dragging;
        *mouse = (ctx.device != Device::Touch).then_some(input.mouse);
        if *is_dragging_track {
            self.go_to(self.track(&layout).tick_at(layout.ui_space.to_points(input.mouse)));
        }
        self.overlay.first_tick = self.track(&layout).first;
    }

    fn perform(&mut self, control: Control, ctx: &mut Context) {
        match control {
            Control::Time(key) => {
                // Play that stopped when the focus went is as if paused, so P starts it.
                self.overlay.time.is_frozen |= std::mem::take(&mut self.is_away);
                self.overlay.time.perform(key);
                if matches!(key, TimeKey::Rewind | TimeKey::Step(..0)) {
                    self.undo_win();
                }
            }
            Control::Mark { is_forward } => {
                self.go_to(self.attempt.marks.next(self.attempt.timeline.position(), is_forward));
            }
            Control::Legend => self.overlay.shows_legend ^= true,
            Control::Hide => ctx.hitboxes = false,
        }
    }

    fn click(&mut self, button: MouseButton, at: Vec2, layout: &Layout, ctx: &Context) {
        let point = layout.ui_space.to_points(at);
        let line = self.texts(layout, ctx).iter().find_map(|text| text.hit(point));
        if button != MouseButton::Left {
            self.overlay.inspected = None;
        } else if let Some((tick, _)) = line {
            self.go_to(tick);
        } else if layout.track.contains(point) {
            self.overlay.is_dragging_track = true;
            self.go_to(self.track(layout).tick_at(point));
        } else if layout.picture.area.contains(at.as_ivec2()) && matches!(self.mode, Mode::Playing)
        {
            let picked = Target::at(self.attempt.world(), self.lines(layout).to_world(at));
            self.overlay.inspected = (self.overlay.inspected != Some(picked)).then_some(picked);
        } else if layout.text().contains(point) {
            (self.overlay.inspected, self.overlay.shows_legend) = (None, false);
        }
    }

    /// Stops time at `tick`, or at the last one played.
    fn go_to(&mut self, tick: Ticks) {
        (self.overlay.time.is_frozen, self.is_away) = (true, false);
        if !self.overlay.is_dragging_track {
            self.overlay.first_tick = self.overlay.first_tick.min(tick.saturating_sub(LEAD_IN));
        }
        if tick.min(self.attempt.timeline.end()) != self.attempt.timeline.position() {
            self.undo_win();
            self.attempt.seek(tick);
            self.follow_inspected();
        }
    }

    fn undo_win(&mut self) {
        if self.attempt.world().status() == Status::Won {
            self.mode = Mode::Playing;
        }
    }

    pub(super) fn follow_inspected(&mut self) {
        let inspected = &mut self.overlay.inspected;
        *inspected = inspected.and_then(|target| target.followed(self.attempt.world()));
    }

    fn lines(&self, layout: &Layout) -> Overlay {
        Overlay { viewport: layout.picture, corner: self.attempt.view.corner() }
    }

    fn track(&self, layout: &Layout) -> Track {
        let track = Track { area: layout.track, first: self.overlay.first_tick };
        track.showing(self.attempt.timeline.position())
    }

    fn time_buttons(&self, layout: &Layout, ctx: &Context) -> Panel<Control> {
        let mut time = self.overlay.time;
        time.is_frozen |= self.is_away;
        controls::buttons(layout, &time, self.overlay.shows_legend, ctx.prompts().has_keys())
    }

    /// The legend, the account, and the log or the thing that is inspected.
    fn texts(&self, layout: &Layout, ctx: &Context) -> Vec<panels::Text> {
        let Some(story) = &self.attempt.story else { return Vec::new() };
        let (world, now) = (self.attempt.world(), self.attempt.timeline.position());
        let click = if ctx.device == Device::Touch { "tap" } else { "click" };
        let moves = ctx.prompts().moves(world.level().tuning().abilities.dash);
        let advice = format!("{moves}  {click} the picture to inspect  drag the timeline");
        if layout.legend.is_none() && self.overlay.shows_legend {
            let keys = if ctx.prompts().has_keys() { controls::key_list() } else { String::new() };
            return vec![panels::legend(layout.text(), &(keys + &advice))];
        }
        let mut texts = match self.overlay.inspected {
            // A small window has room for only one of the two.
            Some(target) if layout.log.size.y < 7 * LETTER.y => {
                return vec![panels::text(layout.text(), target.facts(world))];
            }
            Some(target) => vec![panels::text(layout.log, target.facts(world))],
            None => vec![panels::log(layout.log, story, now, click)],
        };
        let account = panels::account(layout.account, story, now);
        // While time runs, it would flicker with the length of the account.
        if self.overlay.time.is_frozen {
            texts.extend(panels::glossary(layout.account, &account));
        }
        texts.push(account);
        texts.extend(layout.legend.map(|area| panels::legend(area, &advice)));
        texts
    }

    /// Lines over the results would hide them.
    pub(super) fn shows_lines(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Cleared { ticks: ..CHEER_TICKS, .. })
    }

    pub(super) fn draw_overlay(&self, mut layout: Layout, story: &Story, ctx: &mut Context) {
        // A verdict, a sign or a toast takes room from the account, and so covers nothing.
        let notices = panels::text(layout.account, self.notices(ctx));
        layout.account.cut_top(notices.widgets.len() as i32 * LETTER.y);
        let layout = &layout;
        let (ui_space, timeline, world) =
            (layout.ui_space, &self.attempt.timeline, self.attempt.world());
        if self.shows_lines() {
            let lines = self.lines(layout);
            lines.draw(world, &story.account.probes);
            if self.overlay.time.shows_trail {
                lines.trail(story, world.player().body);
            }
            let inspected = self.overlay.inspected.map(|target| target.shape(world));
            inspected.into_iter().chain(story.account.killer).for_each(|one| lines.highlight(one));
            hud::draw_counts_over(layout.picture, world, self.live.total_coins, self.player_area());
        }
        Magnifier::draw_tick(ui_space.to_window(layout.magnifier), world, &story.account);
        let held = timeline.buttons().last().copied().unwrap_or(Buttons::NONE);
        ui_space.show(&panels::state(layout.state, world, held, ctx.frame_rate), None);
        ui_space.show(&notices, None);
        if let Some(fault) = self.fault(ctx) {
            let place = Viewport { area: ui_space.to_window(layout.text()), ..ui_space.0 };
            draw_load_error(place, &fault);
        } else {
            self.texts(layout, ctx).iter().for_each(|text| ui_space.show(text, None));
        }
        self.track(layout).draw(ui_space, timeline, &self.attempt.marks);
        ui_space.show(&self.time_buttons(layout, ctx), self.overlay.mouse);
    }
}
