//! The play screen's menus: the pause menu, the menu after the last level, and the button that
//! pauses with the mouse.

use glam::ivec2;
use snap8::sim::Buttons;

use super::keys::{Action, KEYS};
use super::{Mode, Play, PlayKind};
use crate::app::clock::Seconds;
use crate::app::context::{Context, Destination, Next};
use crate::app::gfx::{Canvas, Color, PICTURE, PIXEL_CHAR, Rect};
use crate::app::input::{Device, Input, Nav, Prompts};
use crate::app::ui::{MenuClick, MenuCursor, Panel, ROW_HEIGHT, UiSpace, WidgetKind, row_height};
use crate::content::game::GameKind;

/// The room for the pause menu's rows.
const PAUSE_ROWS: Rect = Rect::new(27, 14, 74, PICTURE.y - HELP_HEIGHT - 16);
/// The height of the lines of help under the pause menu, when they list no keys.
const HELP_HEIGHT: i32 = 18;
/// How long the pause button stays after the mouse has moved.
const PAUSE_BUTTON_SECONDS: Seconds = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Checkpoint,
    Restart,
    Levels,
    Meanings,
    Options,
    Leave,
}

impl Play {
    /// The items of the menu that is open, with their labels. `can_go_back` is whether another
    /// screen lies under this one.
    fn items(&self, can_go_back: bool) -> Vec<(&'static str, Item)> {
        let leave = match self.kind {
            PlayKind::Playtest => "to the editor",
            PlayKind::Game => "to the title",
            _ if can_go_back => "back",
            _ => "quit",
        };
        if !matches!(self.mode, Mode::Paused(_)) {
            return vec![("again", Item::Restart), (leave, Item::Leave)];
        }
        let mut items = vec![("resume", Item::Resume)];
        let is_played_by_hand = self.script.is_none() && !matches!(self.kind, PlayKind::Replay(_));
        let can_return = is_played_by_hand && self.attempt.world().checkpoint().is_some();
        items.extend(can_return.then_some(("last checkpoint", Item::Checkpoint)));
        items.push(("restart", Item::Restart));
        items.extend((self.playlist.entries.len() > 1).then_some(("levels", Item::Levels)));
        items.extend(
            (self.map().is_some() && !self.is_map_test).then_some(("meanings", Item::Meanings)),
        );
        items.extend([("options", Item::Options), (leave, Item::Leave)]);
        items
    }

    /// The widgets of the menu that is open. With none open, the panel is empty.
    pub(super) fn menu(&self, ctx: &Context) -> Panel<MenuClick> {
        let labels: Vec<_> = self.items(ctx.can_go_back).iter().map(|item| item.0).collect();
        let height_in = |room| row_height(ROW_HEIGHT + 1, ctx.finger(), room, labels.len());
        let (cursor, mut rows, height) = match self.mode {
            Mode::Paused(cursor) => (cursor, PAUSE_ROWS, height_in(PAUSE_ROWS.size.y)),
            Mode::Finished(cursor) => {
                let height = height_in(PICTURE.y / 2);
                (cursor, self.closing_menu_area(height * labels.len() as i32), height)
            }
            _ => return Panel::default(),
        };
        cursor.list(&labels, rows.cut_top(height))
    }

    /// Where the game's canvas is in the window. The hitbox overlay may have moved it.
    pub(super) fn ui_space(&self, ctx: &Context) -> UiSpace {
        self.overlay_layout(ctx).map_or(ctx.ui_space(), |layout| UiSpace(layout.picture))
    }

    /// The button that opens the pause menu. It is shown only while the mouse is in use; on a touch
    /// screen the web page has its own.
    pub(super) fn pause_button(&self, ctx: &Context) -> Panel<()> {
        let mut panel = Panel::default();
        let is_pointing = ctx.now - ctx.mouse_moved_at < PAUSE_BUTTON_SECONDS;
        if is_pointing && ctx.device != Device::Touch && matches!(self.mode, Mode::Playing) {
            let kind = WidgetKind::ColoredButton("menu".into(), Color::Black, Color::White);
            panel.add(Rect::new(PICTURE.x - 21, 0, 21, 9), kind, ());
        }
        panel
    }

    pub(super) fn handle_menu_input(&mut self, ctx: &mut Context, input: &Input) -> Next {
        let (items, list) = (self.items(ctx.can_go_back), self.menu(ctx));
        let ui_space = self.ui_space(ctx);
        let (Mode::Paused(cursor) | Mode::Finished(cursor)) = &mut self.mode else {
            return Next::Stay;
        };
        let item = match cursor.handle_input(input, &list, ui_space, &mut ctx.sound) {
            Some(Nav::Confirm) => items[cursor.0].1,
            Some(Nav::Back) => items[0].1,
            _ => return Next::Stay,
        };
        ctx.button_queue.forget_menu_presses();
        ctx.tap_guard.screen_changed();
        self.is_unfocused = false;
        match item {
            Item::Resume => self.mode = Mode::Playing,
            // Giving up is a button like any other, so that replays and best runs include it.
            Item::Checkpoint => {
                self.mode = Mode::Playing;
                self.step(ctx, Buttons::GIVE_UP);
            }
            Item::Restart => self.restart(),
            Item::Levels => return Next::Push(Destination::Levels(self.playlist.clone())),
            Item::Meanings => {
                self.mode = Mode::Playing;
                return self.open_meanings();
            }
            Item::Options => return Next::Push(Destination::Options),
            Item::Leave => return self.leave(),
        }
        Next::Stay
    }

    pub(super) fn open_menu(&mut self) {
        self.mode = Mode::Paused(MenuCursor::default());
    }

    /// Draws the pause menu and the list of keys, and returns the areas of both.
    pub(super) fn draw_pause(
        &self,
        canvas: &mut Canvas,
        list: &Panel<MenuClick>,
        prompts: Prompts,
        kind: GameKind,
    ) -> [Rect; 2] {
        canvas.dim(canvas.area());
        let height = 14 + list.widgets.iter().map(|row| row.area.size.y).sum::<i32>();
        let menu = Rect::new(PAUSE_ROWS.pos.x - 1, 2, PAUSE_ROWS.size.x + 2, height);
        canvas.panel(menu, Color::White);
        canvas.centred("paused", 7, Color::Yellow);
        list.draw(canvas, None);

        let has_others = self.playlist.entries.len() > 1 || self.live_level.loaded.levels.len() > 1;
        // A row is the keys' name, a description, and the shortcuts with their actions. It is
        // listed only if all of them work here, and none of its keys is bound to a game button.
        let rows = KEYS.0.iter().filter(|row| {
            prompts.has_keyboard()
                && row.2.iter().all(|(shortcut, action)| {
                    prompts.bindings.buttons(shortcut.key) == Buttons::NONE
                        && action.is_offered(kind)
                        && (self.live_level.imported_art.is_some()
                            || !matches!(action, Action::Art))
                        // The menu has an item for this.
                        && !matches!(action, Action::Meanings)
                        && (has_others || !matches!(action, Action::Skip(_)))
                })
        });
        let keys_height = HELP_HEIGHT + 1 + (rows.clone().count() as i32 + 1) / 2 * PIXEL_CHAR.y;
        let top = PICTURE.y - if prompts.has_keyboard() { keys_height } else { HELP_HEIGHT };
        // A long menu pushes the last keys out.
        let top = top.max(menu.end().y);
        let keys = Rect::new(0, top, PICTURE.x, PICTURE.y - top);
        canvas.fill(keys, Color::Black);
        let moves = prompts.moves(self.attempt.world().abilities().dash);
        canvas.centred(&moves, top + 3, Color::White);
        let drop = prompts.fill_with_arrows("{down} drop through a platform");
        canvas.centred(&drop, top + 10, Color::White);
        for (row, index) in rows.zip(0..) {
            let at = ivec2(5, top + 19) + ivec2(index % 2 * 64, index / 2 * PIXEL_CHAR.y);
            if at.y + PIXEL_CHAR.y - 2 <= PICTURE.y {
                canvas.text(&format!("{} {}", row.0, row.1), at, Color::Silver);
            }
        }
        [menu, keys]
    }
}
