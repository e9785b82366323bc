//! [`Form`]: the layout of a side panel, which is a title and a column of controls, in as many
//! pages as they need. The editor's side panels and the play screen's feel panel are each a form.

use glam::ivec2;

use super::ellipsis::{cut_end, cut_start};
use super::{Panel, TOOL_BUTTON_HEIGHT, WidgetKind};
use crate::app::gfx::{Canvas, Color, Font, Rect, TOOL_CHAR, wrap};

const MARGIN: i32 = 6;
const GAP: i32 = 3;

/// A part of a form, whose clicks ask for actions of type `A`.
pub enum Control<A> {
    /// A number between a button that lowers it and one that raises it.
    Number {
        label: String,
        value: String,
        /// Whether the value differs from its default.
        is_changed: bool,
        /// The actions of − and +.
        step_buttons: [A; 2],
        /// The slider's action, and how far along it the value is, from 0 to 1.
        slider: Option<(A, f32)>,
    },
    /// A heading, which may be empty, and buttons: each one's label, action and whether it is on.
    Buttons(&'static str, Vec<(String, A, bool)>),
    /// A text box that is `lines` high.
    TextBox {
        label: &'static str,
        text: String,
        lines: usize,
        has_focus: bool,
        click: A,
    },
    /// A paragraph of plain text.
    Note(String),
    ColoredNote(String, Color),
    /// A picture of this height and of the form's width, and what draws it.
    Picture(i32, Box<dyn Fn(&mut Canvas)>),
    /// A row of a list, with a label at its left and a value at its right.
    ListRow {
        label: String,
        value: (String, Color),
        is_selected: bool,
        click: A,
    },
}

impl<A: Copy> Control<A> {
    /// The control's widgets in a panel of their own, which is just as high as they are.
    fn laid_out(&self, width: i32, row_height: i32) -> Panel<A> {
        let mut panel = Panel::tools(Rect::new(0, 0, width, 0), None);
        panel.button_height = row_height;
        let mut at = ivec2(0, 0);
        match self {
            Control::Number { label, value, is_changed, step_buttons, slider } => {
                let mut bar = Rect::new(0, 0, width, row_height);
                panel.add(
                    bar.cut_left(row_height + GAP),
                    WidgetKind::Button("−".into()),
                    step_buttons[0],
                );
                panel.add(
                    bar.cut_right(row_height + GAP),
                    WidgetKind::Button("+".into()),
                    step_buttons[1],
                );
                let bar = Rect::new(bar.pos.x + GAP, 0, bar.size.x - 2 * GAP, row_height);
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
                let size = ivec2(width, (*lines as i32 * TOOL_CHAR.y + 4).max(row_height));
                panel
                    .add(Rect { pos: at, size }, WidgetKind::TextBox(shown), *click)
                    .is_highlighted = *has_focus;
            }
            Control::Note(text) => panel.paragraph(text, Color::Silver, &mut at, width),
            Control::ColoredNote(text, color) => panel.paragraph(text, *color, &mut at, width),
            Control::Picture(height, draw) => {
                let mut canvas = Canvas::new(ivec2(width, *height));
                draw(&mut canvas);
                panel.add(canvas.area(), WidgetKind::Image(canvas), None::<A>);
            }
            Control::ListRow { label, value: (value, color), is_selected, click } => {
                let columns =
                    Font::Tool.columns_in(width - Font::Tool.width(value)).saturating_sub(2);
                let (label, background) = match is_selected {
                    true => ((cut_end(label, columns), Color::Yellow), Color::Plum),
                    false => ((cut_end(label, columns), Color::White), Color::Navy),
                };
                let kind = WidgetKind::NameValue(background, [label, (value.clone(), *color)]);
                panel.add(Rect::new(0, 0, width, row_height), kind, *click);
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
    let value_at = ivec2(size.x - GAP - Font::Tool.width(value), (size.y - 3 - TOOL_CHAR.y) / 2);
    let label = cut_end(label, Font::Tool.columns_in(value_at.x - 2 * GAP));
    canvas.write(Font::Tool, &label, ivec2(GAP, value_at.y), Color::Silver);
    canvas.write(Font::Tool, value, value_at, color);
    canvas
}

pub struct Form<A> {
    pub title: String,
    pub controls: Vec<Control<A>>,
    /// How many of the first controls are on every page.
    pub pinned: usize,
    /// The action of the × button.
    pub close: A,
    /// The action that goes this many pages on.
    pub turn_page: fn(i32) -> A,
    /// The height of a slider or a button.
    pub row_height: i32,
}

impl<A: Copy> Form<A> {
    pub fn new(title: &str, controls: Vec<Control<A>>, close: A, turn_page: fn(i32) -> A) -> Self {
        let (title, row_height) = (title.into(), TOOL_BUTTON_HEIGHT);
        Form { title, controls, pinned: 0, close, turn_page, row_height }
    }

    /// For each page, a small panel for each of its controls, placed relative to `area`.
    pub fn pages(&self, area: Rect) -> Vec<Vec<Panel<A>>> {
        let (pinned, rest) = self.controls.split_at(self.pinned);
        let place = |control: &Control<A>, y: &mut i32| {
            let mut part = control.laid_out(area.size.x - 2 * MARGIN, self.row_height);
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
                    y = MARGIN + self.row_height + 2 * GAP;
                    pages
                        .push(pinned.iter().chain([control]).map(|it| place(it, &mut y)).collect());
                }
            }
        }
        pages
    }

    pub fn panel(&self, area: Rect, page: usize) -> Panel<A> {
        let (mut panel, pages) = (Panel::tools(area, Some(Color::Navy)), self.pages(area));
        let page = page.min(pages.len().saturating_sub(1));
        let mut title_row = Rect::new(MARGIN, MARGIN, area.size.x - 2 * MARGIN, self.row_height);
        let mut add_on_right = |text: &str, action| {
            panel.add(
                title_row.cut_right(self.row_height + GAP),
                WidgetKind::Button(text.into()),
                action,
            );
            title_row.cut_right(GAP);
        };
        add_on_right("×", Some(self.close));
        let mut title = self.title.clone();
        if pages.len() > 1 {
            add_on_right("▶", (page + 1 < pages.len()).then_some((self.turn_page)(1)));
            add_on_right("◀", (page > 0).then_some((self.turn_page)(-1)));
            title += &format!(" {}/{}", page + 1, pages.len());
        }
        let title = cut_start(&title, Font::Tool.columns_in(title_row.size.x));
        panel.label(&title, MARGIN, MARGIN + (self.row_height - TOOL_CHAR.y) / 2, Color::White);
        for part in pages.into_iter().nth(page).into_iter().flatten() {
            for widget in part.widgets {
                let area = Rect { pos: part.area.pos + widget.area.pos, ..widget.area };
                panel.add(area, widget.kind, widget.action).is_highlighted = widget.is_highlighted;
            }
        }
        panel
    }
}
