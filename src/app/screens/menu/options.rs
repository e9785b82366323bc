//! The options menu, which the title screen and the pause menu open. Each change is saved as it is
//! made.

use macroquad::input::KeyCode;

use crate::app::context::{Context, Next, Screen};
use crate::app::gfx::{Color, PICTURE, Rect};
use crate::app::input::bindings::{ACTIONS, Bindings};
use crate::app::input::{Device, Input, Nav, with_arrows};
use crate::app::saves::{MAX_VOLUME, Options, SPEEDS};
use crate::app::ui::{MenuClick, MenuCursor, Panel, ROW_HEIGHT, WidgetKind, row_height};

/// What a row changes.
#[derive(Clone, Copy)]
enum Setting {
    /// The field, the values on offer in ascending order, and their unit.
    Number(fn(&mut Options) -> &mut u8, &'static [u8], &'static str),
    Toggle(fn(&mut Options) -> &mut bool),
    /// The key of the action at this index of [`ACTIONS`].
    Key(usize),
    ResetKeys,
    Back,
}

const VOLUMES: [u8; MAX_VOLUME as usize + 1] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/// A touch screen gets no rows that are about the keyboard.
fn rows(device: Device) -> Vec<(String, Setting)> {
    use Setting::*;
    let first = [
        ("sound volume", Number(|options| &mut options.effects, &VOLUMES, "")),
        ("music volume", Number(|options| &mut options.music, &VOLUMES, "")),
        ("screen shake", Toggle(|options| &mut options.shake)),
        ("game speed", Number(|options| &mut options.speed, &SPEEDS, "%")),
        ("best run ghost", Toggle(|options| &mut options.ghost)),
    ];
    let mut rows: Vec<_> = first.map(|(name, setting)| (name.into(), setting)).into();
    if device != Device::Touch {
        rows.push(("up also jumps".into(), Toggle(|options| &mut options.bindings.up_jumps)));
        let keys = ACTIONS.iter().zip(0..);
        rows.extend(keys.map(|(key, at)| (format!("key for {}", key.name), Key(at))));
        rows.push(("reset the keys".into(), ResetKeys));
    }
    rows.push(("back".into(), Back));
    rows
}

/// The index of the first of `values` that is not below `value`. The options file may hold a
/// number that the menu does not offer.
fn index_of(value: u8, values: &[u8]) -> usize {
    values.partition_point(|&other| other < value).min(values.len() - 1)
}

#[derive(Default)]
pub struct OptionsMenu {
    cursor: MenuCursor,
    /// The action that the next key press will be bound to.
    rebinding: Option<usize>,
}

impl OptionsMenu {
    /// Binds the next key that is pressed to `action`.
    fn rebind(&mut self, action: usize, ctx: &mut Context, input: &Input) {
        let Some(&press) = input.presses.iter().find(|press| !press.repeat) else {
            // A gamepad, a mouse or a finger has no key to give, but can still leave.
            let leaves =
                input.click().is_some() || input.presses.is_empty() && !input.navs.is_empty();
            self.rebinding = self.rebinding.filter(|_| !leaves);
            return;
        };
        self.rebinding = None;
        if Bindings::is_bindable(press.key) {
            ctx.change_options(move |options| options.bindings.bind(action, press.key));
        } else if press.key != KeyCode::Escape {
            ctx.notify("that key cannot be used: try a letter or a number other than H and R");
        }
    }

    fn list(&self, ctx: &Context) -> Panel<MenuClick> {
        /// The y of the first row.
        const TOP: i32 = 13;
        let (mut panel, options) = (Panel::default(), &mut Options::clone(&ctx.options));
        let rows = rows(ctx.device);
        let height = row_height(ROW_HEIGHT, ctx.finger(), PICTURE.y - TOP, rows.len());
        // The width of an arrow button beside a number. A wider one would cover the row's name.
        let arrow_width = ctx.finger().clamp(13, 24);
        for (row, (name, setting)) in rows.into_iter().enumerate() {
            let is_highlighted = row == self.cursor.0;
            let value = match setting {
                Setting::Number(field, values, unit) => {
                    format!("{}{unit}", values[index_of(*field(options), values)])
                }
                Setting::Toggle(field) => if *field(options) { "on" } else { "off" }.into(),
                Setting::Key(action) if self.rebinding == Some(action) => "press a key".into(),
                Setting::Key(action) => with_arrows(&options.bindings.name(action)),
                Setting::ResetKeys | Setting::Back => String::new(),
            };
            let (background, color, value_color) = match is_highlighted {
                true => (Color::Navy, Color::White, Color::Yellow),
                false => (Color::Black, Color::Silver, Color::Blue),
            };
            let mut area = Rect::new(4, TOP + row as i32 * height, PICTURE.x - 8, height);
            let (mut shown, mut click) = (value.clone(), Some(Nav::Confirm));
            if matches!(setting, Setting::Number(..)) {
                let parts = [
                    ("→".into(), arrow_width, Some(Nav::Right)),
                    (value, 17, None),
                    ("←".into(), arrow_width, Some(Nav::Left)),
                ];
                for (text, width, nav) in parts {
                    let kind = WidgetKind::ColoredButton(text, background, value_color);
                    panel.add(area.cut_right(width), kind, (row, nav));
                }
                (shown, click) = (String::new(), None);
            }
            panel.add(
                area,
                WidgetKind::NameValue(background, [(name, color), (shown, value_color)]),
                (row, click),
            );
        }
        panel
    }
}

impl Screen for OptionsMenu {
    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        if let Some(action) = self.rebinding {
            self.rebind(action, ctx, input);
            return Next::Stay;
        }
        let (list, ui_space) = (self.list(ctx), ctx.ui_space());
        let Some(nav) = self.cursor.handle_input(input, &list, ui_space, &mut ctx.sound) else {
            return Next::Stay;
        };
        // The new value follows from the one on the screen, whatever another window has stored.
        let shown = &mut ctx.options.clone();
        match (nav, rows(ctx.device)[self.cursor.0].1) {
            (Nav::Back, _) | (_, Setting::Back) => return Next::Back,
            (_, Setting::Number(field, values, _)) => {
                let by = if nav == Nav::Left { -1 } else { 1 };
                let index = index_of(*field(shown), values).saturating_add_signed(by);
                let value = values[index.min(values.len() - 1)];
                ctx.change_options(move |options| *field(options) = value);
            }
            (_, Setting::Toggle(field)) => {
                let value = !*field(shown);
                ctx.change_options(move |options| *field(options) = value);
            }
            (Nav::Confirm | Nav::Right, Setting::Key(action)) => self.rebinding = Some(action),
            (Nav::Confirm, Setting::ResetKeys) => {
                ctx.change_options(|options| options.bindings = Bindings::default())
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, ctx: &mut Context) {
        let list = self.list(ctx);
        let canvas = ctx.display.canvas_of(PICTURE);
        canvas.fill(canvas.area(), Color::Black);
        canvas.centred("options", 4, Color::Yellow);
        list.draw(canvas, None);
        ctx.display.show();
    }
}
