//! The keys of the play screen, and its two menus.

use macroquad::input::{KeyCode, MouseButton};
use snap8::collide::Cell;
use snap8::sim::Status;

use super::hud::WIPE_TICKS;
use super::{CHEER_TICKS, CLEARED_TICKS, Mode, Play, Purpose};
use crate::app::input::{Input, Nav};
use crate::app::screens::menu::Cursor;
use crate::app::shell::{Destination, Next, Shell};
use crate::app::view::overlay::Overlay;
use crate::app::view::overlay::inspect::Target;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Resume,
    Restart,
    Options,
    Leave,
}

pub(super) const PAUSE_ITEMS: [Item; 4] = [Item::Resume, Item::Restart, Item::Options, Item::Leave];
pub(super) const FINISH_ITEMS: [Item; 2] = [Item::Restart, Item::Leave];

/// The keys, as the pause menu lists them in two columns.
pub(super) const SHORTCUTS: [(KeyCode, &str); 10] = [
    (KeyCode::R, "R restart"),
    (KeyCode::H, "H hitboxes"),
    (KeyCode::E, "E editor"),
    (KeyCode::L, "L lab"),
    (KeyCode::G, "G show route"),
    (KeyCode::V, "V show reach"),
    (KeyCode::F6, "F6 screenshot"),
    (KeyCode::F9, "F9 save a gif"),
    (KeyCode::F11, "F11 fullscreen"),
    (KeyCode::RightBracket, "[ ] level"),
];

impl Play {
    pub(super) fn take_keys(&mut self, shell: &mut Shell, input: &Input) -> Next {
        for press in input.shortcuts().filter(|press| !press.repeat) {
            match press.key {
                KeyCode::H => shell.hitboxes = !shell.hitboxes,
                KeyCode::R => self.restart(),
                KeyCode::LeftBracket | KeyCode::PageUp => _ = self.go_to_neighbour(-1, shell),
                KeyCode::RightBracket | KeyCode::PageDown => _ = self.go_to_neighbour(1, shell),
                KeyCode::E if self.purpose == Purpose::Trial => return Next::Back,
                KeyCode::E => return self.edit(shell),
                KeyCode::L => return Next::Push(Destination::Lab),
                _ => {}
            }
        }
        self.advisor.take_keys(input, &self.live.start);
        if shell.hitboxes {
            self.take_overlay_keys(shell, input);
        }
        let is_unattended = self.script.is_some() || matches!(self.purpose, Purpose::Replay(_));
        let was_away = self.is_away;
        self.is_away |= input.lost_focus && !is_unattended;
        self.is_away &= input.navs.is_empty() && !input.pressed(KeyCode::R);
        let items: &[Item] = match self.mode {
            Mode::Playing if input.navs.contains(&Nav::Back) && !was_away => {
                self.mode = Mode::Paused(Cursor::default());
                return Next::Stay;
            }
            Mode::Cleared { ref mut ticks, .. }
                if input.navs.contains(&Nav::Confirm) && *ticks > CHEER_TICKS =>
            {
                *ticks = (*ticks).max(CLEARED_TICKS - WIPE_TICKS);
                return Next::Stay;
            }
            Mode::Finished(_) if self.purpose == Purpose::Campaign => {
                return Next::Replace(Destination::Ending(self.total + self.score()));
            }
            Mode::Paused(_) => &PAUSE_ITEMS,
            Mode::Finished(_) => &FINISH_ITEMS,
            _ => &[],
        };
        self.take_menu_keys(shell, input, items)
    }

    fn edit(&self, shell: &mut Shell) -> Next {
        if self.live.error.is_some() {
            shell.notify("mend the file first: the editor opens only a level that can be read");
            return Next::Stay;
        }
        Next::Push(Destination::Editor {
            entry: self.live.entry.clone(),
            loaded: Box::new(self.live.loaded.clone()),
            is_built_in: self.purpose == Purpose::Campaign,
            focus: Some(Cell::at(self.attempt.world().player().body.centre())),
        })
    }

    fn take_overlay_keys(&mut self, shell: &Shell, input: &Input) {
        self.time.take_keys(input);
        // Going back from a win takes it back.
        let goes_back = input.pressed(KeyCode::Backspace) || input.pressed(KeyCode::Comma);
        if goes_back && self.attempt.world().status() == Status::Won {
            self.attempt.step_back(1);
            self.mode = Mode::Playing;
        }
        let overlay =
            Overlay { viewport: shell.display.viewport(), corner: self.attempt.view.corner() };
        for &(button, at) in &input.clicks {
            let is_pick =
                button == MouseButton::Left && overlay.viewport.area.contains(at.as_ivec2());
            self.inspected =
                is_pick.then(|| Target::at(self.attempt.world(), overlay.to_world(at)));
        }
    }

    fn take_menu_keys(&mut self, shell: &mut Shell, input: &Input, items: &[Item]) -> Next {
        let (Mode::Paused(cursor) | Mode::Finished(cursor)) = &mut self.mode else {
            return Next::Stay;
        };
        let item = match cursor.steer(input, items.len(), &mut shell.sound) {
            Some(Nav::Confirm) => items[cursor.0],
            Some(Nav::Back) => items[0],
            _ => return Next::Stay,
        };
        shell.pad.settle();
        match item {
            Item::Resume => self.mode = Mode::Playing,
            Item::Restart => self.restart(),
            Item::Options => return Next::Push(Destination::Options),
            Item::Leave => return Next::Back,
        }
        Next::Stay
    }

    pub(super) fn label(&self, item: Item, shell: &Shell) -> &'static str {
        match item {
            Item::Resume => "resume",
            Item::Restart if matches!(self.mode, Mode::Finished(_)) => "again",
            Item::Restart => "restart",
            Item::Options => "options",
            Item::Leave if self.purpose == Purpose::Trial => "to the editor",
            Item::Leave if self.purpose == Purpose::Campaign => "to the title",
            Item::Leave if shell.can_go_back => "back",
            Item::Leave => "quit",
        }
    }
}
