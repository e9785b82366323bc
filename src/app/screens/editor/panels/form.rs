//! [`Form`]: the layout of the side panel, which is a title and a column of controls, in as many
//! pages as they need. The tuning panel, the Adjust panel and the Levels panel are each a form.

use glam::ivec2;

use super::super::action::Action;
use super::ellipsis::{cut_end, cut_start};
use crate::app::gfx::{Canvas, Color, Font, Rect, TOOL_CHAR, wrap};
use crate::app::ui::{Panel, TOOL_BUTTON_HEIGHT, WidgetKind};

const MARGIN: i32 = 6;
const GAP: i32 = 3;
/// The height of the title's row, with the gap under it.
const TITLE_HEIGHT: i32 = TOOL_BUTTON_HEIGHT + GAP;

pub enum Control {
    /// A number between a button that lowers it and one that raises it.
    Number {
        label: String,
        value: String,
        /// Whether the value differs from its default.
        is_changed: bool,
        /// The actions of − and +.
        step_buttons: [Action; 2],
        /// The slider's action, and how far along it the value is, from 0 to 1.
        slider: Option<(Action, f32)>,
    },
    /// A heading, which may be empty, and buttons: each one's label, action and whether it is on.
    Buttons(&'static str, Vec<(String, Action, bool)>),
    /// A text box that is `lines` high.
    TextBox { label: &'static str, text: String, lines: usize, has_focus: bool, click: Action },
    /// A paragraph of plain text.
    Note(String),
    /// A row of a list, with a label at its left and a value at its right.
    ListRow { label: String, value: (&'static str, Color), is_selected: bool, click: Action },
}

impl Control {
    /// The control's widgets in a panel of their own, which is just as high as they are.
    fn laid_out(&self, width: i32) -> Panel<Action> {
        let mut panel = Panel::tools(Rect::new(0, 0, width, 0), None);
        let mut at = ivec2(0, 0);
        match self {
            Control::Number { label, value, is_changed, step_buttons, slider } => {
                let mut bar = Rect::new(0, 0, width, TOOL_BUTTON_HEIGHT);
                panel.add(
                    bar.cut_left(TOOL_BUTTON_HEIGHT + GAP),
                    WidgetKind::Button("−".into()),
                    step_buttons[0],
                );
                panel.add(
                    bar.cut_right(TOOL_BUTTON_HEIGHT + GAP),
                    WidgetKind::Button("+".into()),
                    step_buttons[1],
                );
                let bar = Rect::new(bar.pos.x + GAP, 0, bar.size.x - 2 * GAP, TOOL_BUTTON_HEIGHT);
                let fraction = slider.map_or(0.0, |slider| slider.1);
                let color = if *is_changed { Color::Yellow } else { Color::White };
                let kind =
                    WidgetKind::Image(slider_image(bar.grown(-1), fraction, label, value, color));
                panel.add(bar, kind, slider.map(|slider| slider.0));
            }
            Control::Buttons(heading, buttons) => {
                panel.paragraph(heading, Color::Blue, &mut at, width);
                for (text, action, is_on) in buttons {
                    panel.flow(text, &mut at, width, *action).is_highlighted = *is_on;
                }
            }
            Control::TextBox { label, text, lines, has_focus, click } => {
                panel.paragraph(label, Color::Silver, &mut at, width);
                let columns = Font::Tool.columns_in(width - 4);
                let mut shown =
                    wrap(&format!("{text}{}", if *has_focus { "_" } else { "" }), columns);
                // Text that is too long shows its end while it is typed, and else its start.
                match shown.len().saturating_sub(*lines) {
                    0 => {}
                    excess if *has_focus => drop(shown.drain(..excess)),
                    _ => {
                        let rest = shown.split_off(lines - 1).join(" ");
                        shown.push(cut_end(&rest, columns));
                    }
                }
                let size = ivec2(width, (*lines as i32 * TOOL_CHAR.y + 4).max(TOOL_BUTTON_HEIGHT));
                panel
                    .add(Rect { pos: at, size }, WidgetKind::TextBox(shown), *click)
                    .is_highlighted = *has_focus;
            }
            Control::Note(text) => panel.paragraph(text, Color::Silver, &mut at, width),
            Control::ListRow { label, value: (value, color), is_selected, click } => {
                let columns =
                    Font::Tool.columns_in(width - Font::Tool.width(value)).saturating_sub(2);
                let (label, background) = match is_selected {
                    true => ((cut_end(label, columns), Color::Yellow), Color::Plum),
                    false => ((cut_end(label, columns), Color::White), Color::Navy),
                };
                let kind = WidgetKind::NameValue(background, [label, (value.to_string(), *color)]);
                panel.add(Rect::new(0, 0, width, TOOL_BUTTON_HEIGHT), kind, *click);
            }
        }
        panel.area.size.y = panel.widgets.last().map_or(0, |widget| widget.area.end().y);
        panel
    }
}

/// A slider's image: a label and a value, over a bar that is `fraction` of the way across.
fn slider_image(area: Rect, fraction: f32, label: &str, value: &str, color: Color) -> Canvas {
    let (mut canvas, size) = (Canvas::new(area.size), area.size);
    canvas.fill(canvas.area(), Color::Navy);
    canvas.fill(Rect::new(0, size.y - 3, (size.x as f32 * fraction) as i32, 3), Color::Blue);
    let value_at = ivec2(size.x - GAP - Font::Tool.width(value), 2);
    let label = cut_end(label, Font::Tool.columns_in(value_at.x - 2 * GAP));
    canvas.write(Font::Tool, &label, ivec2(GAP, 2), Color::Silver);
    canvas.write(Font::Tool, value, value_at, color);
    canvas
}

pub struct Form {
    pub title: String,
    pub controls: Vec<Control>,
    /// How many of the first controls are on every page.
    pub pinned: usize,
    /// The action of the × button.
    pub close: Action,
}

impl Form {
    /// For each page, a small panel for each of its controls, placed relative to `area`.
    pub fn pages(&self, area: Rect) -> Vec<Vec<Panel<Action>>> {
        let (pinned, rest) = self.controls.split_at(self.pinned);
        let place = |control: &Control, y: &mut i32| {
            let mut part = control.laid_out(area.size.x - 2 * MARGIN);
            part.area.pos = ivec2(MARGIN, *y);
            *y += part.area.size.y + GAP;
            part
        };
        // `y` begins at the bottom, so that the first control starts a page.
        let (mut pages, mut y) = (Vec::<Vec<_>>::new(), area.size.y);
        for control in rest {
            let part = place(control, &mut y);
            match pages.last_mut().filter(|_| y <= area.size.y) {
                Some(page) => page.push(part),
                None => {
                    y = MARGIN + TITLE_HEIGHT + GAP;
                    pages
                        .push(pinned.iter().chain([control]).map(|it| place(it, &mut y)).collect());
                }
            }
        }
        pages
    }

    pub fn panel(&self, area: Rect, page: usize) -> Panel<Action> {
        let (mut panel, pages) = (Panel::tools(area, Some(Color::Navy)), self.pages(area));
        let page = page.min(pages.len().saturating_sub(1));
        let mut title_row = Rect::new(MARGIN, MARGIN, area.size.x - 2 * MARGIN, TOOL_BUTTON_HEIGHT);
        let mut add_on_right = |text: &str, action| {
            panel.add(
                title_row.cut_right(TOOL_BUTTON_HEIGHT + GAP),
                WidgetKind::Button(text.into()),
                action,
            );
            title_row.cut_right(GAP);
        };
        add_on_right("×", Some(self.close));
        let mut title = self.title.clone();
        if pages.len() > 1 {
            add_on_right("▶", (page + 1 < pages.len()).then_some(Action::TurnPage(1)));
            add_on_right("◀", (page > 0).then_some(Action::TurnPage(-1)));
            title += &format!(" {}/{}", page + 1, pages.len());
        }
        let title = cut_start(&title, Font::Tool.columns_in(title_row.size.x));
        panel.label(&title, MARGIN, MARGIN + (TOOL_BUTTON_HEIGHT - TOOL_CHAR.y) / 2, Color::White);
        for part in pages.into_iter().nth(page).into_iter().flatten() {
            for widget in part.widgets {
                let area = Rect { pos: part.area.pos + widget.area.pos, ..widget.area };
                panel.add(area, widget.kind, widget.action).is_highlighted = widget.is_highlighted;
            }
        }
        panel
    }
}
