//! The panel beside the level: a title and a list of controls, in as many pages as they need.

use glam::ivec2;

use super::action::Action;
use super::status::{beginning, ending};
use crate::app::gfx::{Canvas, Color, Font, LETTER, Rect, wrap};
use crate::app::ui::{Panel, TOOL_BUTTON, WidgetKind};

const MARGIN: i32 = 6;
const GAP: i32 = 3;
/// From one line of controls to the next.
const LINE: i32 = TOOL_BUTTON + GAP;

pub enum Control {
    /// A number between a button that lowers it and one that raises it.
    Number {
        name: String,
        value: String,
        /// Whether the value is not the usual one.
        is_changed: bool,
        nudges: [Action; 2],
        /// What dragging it does, and how full it is, from 0 to 1.
        slider: Option<(Action, f32)>,
    },
    /// A heading, which may be empty, and buttons, each with whether it is on.
    Buttons(&'static str, Vec<(String, Action, bool)>),
    /// Words in a box of so many lines.
    Words {
        name: &'static str,
        text: String,
        lines: usize,
        is_typed: bool,
        click: Action,
    },
    Note(String),
    /// A line of a list.
    Entry {
        name: String,
        value: (&'static str, Color),
        is_chosen: bool,
        click: Action,
    },
}

impl Control {
    /// Its widgets in a panel of their own, which is as high as they are.
    fn laid_out(&self, width: i32) -> Panel<Action> {
        let mut panel = Panel::tools(Rect::new(0, 0, width, 0), None);
        let mut at = ivec2(0, 0);
        match self {
            Control::Number { name, value, is_changed, nudges, slider } => {
                let mut bar = Rect::new(0, 0, width, TOOL_BUTTON);
                panel.add(
                    bar.cut_left(TOOL_BUTTON + GAP),
                    WidgetKind::Button("−".into()),
                    nudges[0],
                );
                panel.add(
                    bar.cut_right(TOOL_BUTTON + GAP),
                    WidgetKind::Button("+".into()),
                    nudges[1],
                );
                let bar = Rect::new(bar.pos.x + GAP, 0, bar.size.x - 2 * GAP, TOOL_BUTTON);
                let fullness = slider.map_or(0.0, |slider| slider.1);
                let color = if *is_changed { Color::Yellow } else { Color::White };
                let kind = WidgetKind::Image(gauge(bar.grown(-1), fullness, name, value, color));
                panel.add(bar, kind, slider.map(|slider| slider.0));
            }
            Control::Buttons(heading, buttons) => {
                panel.paragraph(heading, Color::Lavender, &mut at, width);
                for (text, action, is_on) in buttons {
                    panel.flow(text, &mut at, width, *action).is_lit = *is_on;
                }
            }
            Control::Words { name, text, lines, is_typed, click } => {
                panel.paragraph(name, Color::Lavender, &mut at, width);
                let columns = Font::Tool.columns_in(width - 4);
                let mut shown =
                    wrap(&format!("{text}{}", if *is_typed { "_" } else { "" }), columns);
                match shown.len().saturating_sub(*lines) {
                    0 => {}
                    over if *is_typed => drop(shown.drain(..over)),
                    _ => {
                        let rest = shown.split_off(lines - 1).join(" ");
                        shown.push(beginning(&rest, columns));
                    }
                }
                let size = ivec2(width, (*lines as i32 * LETTER.y + 4).max(TOOL_BUTTON));
                panel.add(Rect { pos: at, size }, WidgetKind::TextBox(shown), *click).is_lit =
                    *is_typed;
            }
            Control::Note(text) => panel.paragraph(text, Color::Silver, &mut at, width),
            Control::Entry { name, value: (value, color), is_chosen, click } => {
                let columns =
                    Font::Tool.columns_in(width - Font::Tool.width(value)).saturating_sub(2);
                let (name, ground) = match is_chosen {
                    true => ((beginning(name, columns), Color::Yellow), Color::Plum),
                    false => ((beginning(name, columns), Color::White), Color::Navy),
                };
                let kind = WidgetKind::Entry(ground, [name, (value.to_string(), *color)]);
                panel.add(Rect::new(0, 0, width, TOOL_BUTTON), kind, *click);
            }
        }
        panel.area.size.y = panel.widgets.last().map_or(0, |widget| widget.area.end().y);
        panel
    }
}

/// A name and a value, over a bar that is `fullness` of the way across.
fn gauge(area: Rect, fullness: f32, name: &str, value: &str, color: Color) -> Canvas {
    let (mut canvas, size) = (Canvas::new(area.size), area.size);
    canvas.fill(canvas.area(), Color::Navy);
    canvas.fill(Rect::new(0, size.y - 3, (size.x as f32 * fullness) as i32, 3), Color::Blue);
    let value_at = ivec2(size.x - GAP - Font::Tool.width(value), 2);
    let name = beginning(name, Font::Tool.columns_in(value_at.x - 2 * GAP));
    canvas.write(Font::Tool, &name, ivec2(GAP, 2), Color::Silver);
    canvas.write(Font::Tool, value, value_at, color);
    canvas
}

pub struct Form {
    pub title: String,
    pub controls: Vec<Control>,
    /// How many of the first controls are on every page.
    pub pinned: usize,
    pub close: Action,
}

impl Form {
    /// The controls of each page, in their places from the corner of `area`.
    pub fn pages(&self, area: Rect) -> Vec<Vec<Panel<Action>>> {
        let (pinned, rest) = self.controls.split_at(self.pinned);
        let place = |control: &Control, y: &mut i32| {
            let mut part = control.laid_out(area.size.x - 2 * MARGIN);
            part.area.pos = ivec2(MARGIN, *y);
            *y += part.area.size.y + GAP;
            part
        };
        let (mut pages, mut y) = (Vec::<Vec<_>>::new(), area.size.y);
        for control in rest {
            let part = place(control, &mut y);
            match pages.last_mut().filter(|_| y <= area.size.y) {
                Some(page) => page.push(part),
                None => {
                    y = MARGIN + LINE + GAP;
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
        let mut head = Rect::new(MARGIN, MARGIN, area.size.x - 2 * MARGIN, TOOL_BUTTON);
        let mut on_right = |text: &str, action| {
            panel.add(head.cut_right(TOOL_BUTTON + GAP), WidgetKind::Button(text.into()), action);
            head.cut_right(GAP);
        };
        on_right("×", Some(self.close));
        let mut title = self.title.clone();
        if pages.len() > 1 {
            on_right("▶", (page + 1 < pages.len()).then_some(Action::Turn(1)));
            on_right("◀", (page > 0).then_some(Action::Turn(-1)));
            title += &format!(" {}/{}", page + 1, pages.len());
        }
        let title = ending(&title, Font::Tool.columns_in(head.size.x));
        panel.label(&title, MARGIN, MARGIN + (TOOL_BUTTON - LETTER.y) / 2, Color::White);
        for part in pages.into_iter().nth(page).into_iter().flatten() {
            for widget in part.widgets {
                let area = Rect { pos: part.area.pos + widget.area.pos, ..widget.area };
                panel.add(area, widget.kind, widget.action).is_lit = widget.is_lit;
            }
        }
        panel
    }
}
