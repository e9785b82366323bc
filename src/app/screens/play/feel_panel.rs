//! The feel panel, beside or below the picture: the sliders, the buttons that keep what they set,
//! and the game's levels with what the change does to each. `feel` carries out its actions.

use std::cell::Cell;

use glam::{IVec2, Vec2, ivec2};
use macroquad::input::MouseButton;

use super::Play;
use super::feel::Action;
use crate::analysis::{FitProgress, Survey, wording};
use crate::app::context::{Context, Next};
use crate::app::gfx::{Color, PICTURE, Rect, Viewport};
use crate::app::input::{Device, Input, InputEvent};
use crate::app::ui::form::{Control, Form};
use crate::app::ui::{Lines, Panel, TOOL_BUTTON_HEIGHT, UiSpace, WidgetKind};
use crate::app::view::sliders::{FIT_LABEL, FeelAction, feel_controls, fit_controls};
use crate::app::view::solver_view::standing_label;
use crate::content::game::GameKind;
use crate::content::level_names;

/// The panel's width beside the picture, in points.
const WIDTH: i32 = 290;
/// The height of a control on a touch screen.
const TOUCH_ROW_HEIGHT: i32 = 32;

#[derive(Default)]
pub struct FeelPanel {
    pub is_open: bool,
    page: usize,
    /// The slider that is being dragged, and its area.
    drag: Option<(snap8::level::Key, Rect)>,
    /// Where the mouse is, to highlight the button under it. `None` on a touch screen.
    mouse: Option<Vec2>,
    /// Where the button that offers a fit was last drawn, beside the verdict, while the panel is shut.
    pub fit_button: Cell<Option<Rect>>,
}

impl FeelPanel {
    pub fn opened() -> FeelPanel {
        FeelPanel { is_open: true, ..FeelPanel::default() }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }
}

/// Shares the window out: the panel's area in points, and the rest in window pixels.
fn split(space: UiSpace) -> (Rect, Rect) {
    let mut rest = space.bounds();
    let size = rest.size;
    let panel = match size.x >= size.y {
        true => rest.cut_right(WIDTH.min(size.x * 2 / 3)),
        false => rest.cut_bottom((size.y - size.x).max(size.y * 3 / 5)),
    };
    (panel, space.to_window(rest))
}

impl Play {
    pub(super) fn toggle_feel_panel(&mut self, ctx: &mut Context) {
        match self.feel.panel.is_open {
            true => self.feel.panel.is_open = false,
            false => self.open_feel_panel(ctx),
        }
    }

    /// It takes the place of the hitbox overlay, since each needs the room beside the picture.
    pub(super) fn open_feel_panel(&mut self, ctx: &mut Context) {
        (self.feel.panel, ctx.shows_overlay) = (FeelPanel::opened(), false);
    }

    /// The part of the window that the open panel leaves, and the picture's place in it.
    pub(super) fn beside_feel_panel(&self) -> Option<(Rect, Viewport)> {
        let (_, rest) = self.feel.panel.is_open.then(|| split(UiSpace::tools()))?;
        Some((rest, Viewport::fitting(PICTURE, rest.size)))
    }

    pub(super) fn handle_feel_input(&mut self, ctx: &mut Context, input: &Input) -> Next {
        let space = UiSpace::tools();
        self.feel.panel.mouse = (ctx.device != Device::Touch).then_some(input.mouse);
        let button = self.feel.panel.fit_button.take();
        if !self.feel.panel.is_open {
            let is_clicked = button.is_some_and(|area| space.click_in(area, input).is_some());
            return if is_clicked {
                self.perform_feel(Action::Feel(FeelAction::Fit), ctx)
            } else {
                Next::Stay
            };
        }
        ctx.shows_overlay = false;
        self.solver_view.analysis.ensure_started(&self.live_level.start);
        // In order, because a slow frame may hold the end of a drag and then a click on a button.
        let mut moved_to = None;
        for event in &input.events {
            match *event {
                InputEvent::MouseMoved(at) => moved_to = Some(at),
                InputEvent::MouseUp(MouseButton::Left) => {
                    self.drag_slider(moved_to, ctx);
                    self.feel.panel.drag = None;
                }
                InputEvent::MouseDown(MouseButton::Left, at) => {
                    moved_to = Some(at);
                    match self.feel_widgets(ctx).hit(space.to_local(at)) {
                        Some((Action::Feel(FeelAction::Drag(key)), area)) => {
                            self.feel.panel.drag = Some((key, area));
                        }
                        Some((action, _)) => return self.perform_feel(action, ctx),
                        None => {}
                    }
                }
                _ => {}
            }
        }
        self.drag_slider(moved_to, ctx);
        self.feel.panel.drag.take_if(|_| !input.is_dragging);
        Next::Stay
    }

    /// If a slider is held and the pointer has moved, sets the slider to where the pointer is.
    fn drag_slider(&mut self, moved_to: Option<Vec2>, ctx: &mut Context) {
        if let Some(((key, area), at)) = self.feel.panel.drag.zip(moved_to) {
            let along = (UiSpace::tools().to_local(at).x - area.pos.x) as f32 / area.size.x as f32;
            self.try_number(key, |range| range.at(along), ctx);
        }
    }

    pub(super) fn turn_feel_page(&mut self, by: i32, ctx: &Context) {
        let last = self.feel_form(ctx).pages(split(UiSpace::tools()).0).len().saturating_sub(1);
        let page = &mut self.feel.panel.page;
        *page = last.min(*page).saturating_add_signed(by as isize).min(last);
    }

    pub(super) fn draw_feel_panel(&self, ctx: &Context) {
        UiSpace::tools().show(&self.feel_widgets(ctx), self.feel.panel.mouse);
    }

    pub(super) fn feel_widgets(&self, ctx: &Context) -> Panel<Action> {
        self.feel_form(ctx).panel(split(UiSpace::tools()).0, self.feel.panel.page)
    }

    fn feel_form(&self, ctx: &Context) -> Form<Action> {
        let analysis = &self.solver_view.analysis;
        let [main, finer] = feel_controls(self.live_level.start.level(), Action::Feel);
        // What comes and goes during a drag is put last, so that no slider moves under the pointer.
        // What has been asked for goes first, where even a phone has room for it.
        let (mut controls, mut fit) = (Vec::new(), fit_controls(analysis, Action::Feel));
        if !matches!(analysis.fit_progress(), Some(FitProgress::Offered)) {
            controls.append(&mut fit);
        }
        let mut keep = vec![self.keep_buttons(ctx)];
        if self.feel.has_warned {
            controls.push(Control::Note(
                "This feel is not kept. Keep it, or leave again to drop it.".into(),
            ));
            controls.append(&mut keep);
        }
        controls.extend(main.into_iter().chain(keep).chain(finer));
        controls.extend(
            self.solver_view.badge().map(|(text, color)| Control::ColoredNote(text, color)),
        );
        controls.extend(fit);
        controls.extend(self.survey(ctx).into_iter().flat_map(|survey| self.level_rows(survey)));
        let title = if self.has_trial() { "Feel (not kept)" } else { "Feel" };
        let form = Form::new(title, controls, Action::Close, Action::TurnPage);
        Form { row_height: row_height(ctx), ..form }
    }

    fn keep_buttons(&self, ctx: &Context) -> Control<Action> {
        let for_level =
            if self.keeps_in_editor() { "Keep in the editor" } else { "Keep for level" };
        let has_manifest = self.own_game(ctx).is_some_and(|game| game.kind == GameKind::Project);
        let buttons = [
            (for_level, Action::KeepForLevel, true),
            ("Keep for game", Action::KeepForGame, has_manifest),
            ("Put back", Action::PutBack, true),
            ("Undo keep", Action::Undo, !self.feel.kept.is_empty()),
        ];
        let offered = buttons.into_iter().filter(|button| button.2);
        Control::Buttons(
            "",
            offered.map(|(text, action, _)| (text.into(), action, false)).collect(),
        )
    }

    /// The survey's summary, and a row for each level. Those that have become worse come first.
    fn level_rows(&self, survey: &Survey) -> Vec<Control<Action>> {
        let mut standings: Vec<_> = survey.standings().enumerate().collect();
        standings.sort_by_key(|(_, standing)| !standing.is_regression);
        let rows = standings.into_iter().map(|(index, standing)| {
            let source = &survey.game().levels[index].source;
            let plain = || source.options.level.clone().unwrap_or(level_names::stem(&source.path));
            Control::ListRow {
                label: format!(
                    "{} {}",
                    index + 1,
                    survey.name(index).map_or_else(plain, String::from)
                ),
                value: standing_label(standing),
                is_selected: self.playlist.game_level().is_some() && self.playlist.index == index,
                click: Action::Open(index),
            }
        });
        self.survey_summary(survey).map(Control::Note).into_iter().chain(rows).collect()
    }

    fn survey_summary(&self, survey: &Survey) -> Option<String> {
        let when = if self.has_trial() { "If kept for the game" } else { "With the new feel" };
        let summary = wording::survey::summary(survey).replacen("Of", "of", 1);
        survey.has_new_feel().then(|| format!("{when}: {summary}"))
    }

    /// The survey's summary, if the open panel has it on another page, as it does in a small window.
    pub(super) fn summary_out_of_sight(&self, ctx: &Context) -> Option<(String, Color)> {
        let survey = self.survey(ctx).filter(|_| self.feel.panel.is_open)?;
        let (summary, mut form) = (self.survey_summary(survey)?, self.feel_form(ctx));
        // Only the levels' rows come after it.
        form.controls.truncate(form.controls.len() - survey.game().levels.len());
        let pages = form.pages(split(UiSpace::tools()).0).len();
        (pages != self.feel.panel.page + 1).then_some((summary, Color::White))
    }

    /// What is said of the feel while the panel is shut. `is_legend_time` is true for a few seconds
    /// after a level is opened or saved.
    pub(super) fn feel_notices(&self, ctx: &Context, is_legend_time: bool) -> Lines {
        if !self.offers_feel(ctx.game.kind) {
            return Lines::new();
        }
        let mut lines = Lines::new();
        lines.extend(self.has_trial().then(|| ("Trying a feel, not kept".into(), Color::Orange)));
        if is_legend_time && !ctx.shows_overlay {
            let summary = self.survey(ctx).and_then(|survey| self.survey_summary(survey));
            lines.extend(summary.map(|text| (text, Color::White)));
        }
        let is_maker = ctx.game.kind == GameKind::Project && is_legend_time && !ctx.shows_overlay;
        if (is_maker || !lines.is_empty()) && self.has_feel_key(ctx) {
            lines.push(("F feel".into(), Color::Silver));
        }
        lines
    }

    fn has_feel_key(&self, ctx: &Context) -> bool {
        let is_free =
            ctx.options.bindings.buttons(macroquad::input::KeyCode::F) == snap8::sim::Buttons::NONE;
        is_free && ctx.prompts().has_keyboard()
    }

    /// Draws the button that offers a fit, if one may help, under or over the `callout` with the
    /// verdict, which is in window pixels.
    pub(super) fn draw_fit_button(&self, callout: Rect, ctx: &Context) {
        if !self.offers_feel(ctx.game.kind) || self.solver_view.analysis.fit_progress().is_none() {
            return;
        }
        let space = UiSpace::tools();
        let mut panel = Panel::tools(space.bounds(), None);
        panel.button_height = row_height(ctx);
        let (size, gap) = panel.button_size(FIT_LABEL);
        let [top, end] = [callout.pos, callout.end()].map(|at| space.to_local(at.as_vec2()));
        let has_room_below = end.y + gap + size.y <= space.bounds().size.y;
        let pos = ivec2(top.x, if has_room_below { end.y + gap } else { top.y - gap - size.y });
        let area = Rect { pos: pos.min(space.bounds().size - size).max(IVec2::ZERO), size };
        panel.add(area, WidgetKind::Button(FIT_LABEL.into()), ()).is_highlighted = true;
        space.show(&panel, None);
        self.feel.panel.fit_button.set(Some(area));
    }
}

fn row_height(ctx: &Context) -> i32 {
    if ctx.device == Device::Touch { TOUCH_ROW_HEIGHT } else { TOOL_BUTTON_HEIGHT }
}
