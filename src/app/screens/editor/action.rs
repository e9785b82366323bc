//! Everything that a key or a button can ask for, and what each request does.

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::edit::{Area, Clip, Edit};
use snap8::level::Tile;
use snap8::sim::World;

use super::arc::standing_in;
use super::pointer::Tool;
use super::question::{Answer, Exit, Question};
use super::settings::Setting;
use super::{Editor, Tone};
use crate::app::input::Press;
use crate::app::shell::{Destination, Next};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Use(Tool),
    Choose(Tile),
    /// Chooses the tile this many places on in the palette.
    ChooseNext(i32),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Mirror,
    Delete,
    Pan(IVec2),
    ZoomIn,
    ZoomOut,
    Fit,
    ShowArc,
    ShowRoute,
    ShowReach,
    ShowSettings,
    Help,
    Play,
    PlayFromCursor,
    Save,
    /// Drops whatever is half done, or else leaves.
    Escape,
    Quit,
    Change(Setting),
    Answer(Answer),
}

impl Action {
    pub fn of(press: Press) -> Option<Action> {
        use KeyCode::*;
        const DIGITS: [KeyCode; 9] = [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
        let action = match (press.ctrl, press.key) {
            _ if press.alt => return None,
            (true, Z) if press.shift => Action::Redo,
            (true, Z) => Action::Undo,
            (true, Y) => Action::Redo,
            (_, Equal | KpAdd) => Action::ZoomIn,
            (_, Minus | KpSubtract) => Action::ZoomOut,
            (_, Left) => Action::Pan(IVec2::NEG_X),
            (_, Right) => Action::Pan(IVec2::X),
            (_, Up) => Action::Pan(IVec2::NEG_Y),
            (_, Down) => Action::Pan(IVec2::Y),
            (_, LeftBracket) => Action::ChooseNext(-1),
            (_, RightBracket) => Action::ChooseNext(1),
            // Holding a key repeats only what is above.
            _ if press.repeat => return None,
            (true, A) => Action::SelectAll,
            (true, C) => Action::Copy,
            (true, X) => Action::Cut,
            (true, V) => Action::Paste,
            (true, S) => Action::Save,
            (true, Q) => Action::Quit,
            (_, Key0 | Kp0 | Home) => Action::Fit,
            (true, _) => return None,
            (_, B) => Action::Use(Tool::Brush),
            (_, X) => Action::Use(Tool::Eraser),
            (_, R) => Action::Use(Tool::Rectangle),
            (_, F) => Action::Use(Tool::Fill),
            (_, I) => Action::Use(Tool::Eyedropper),
            (_, S) => Action::Use(Tool::Select),
            (_, M) => Action::Mirror,
            (_, Delete | Backspace) => Action::Delete,
            (_, J) => Action::ShowArc,
            (_, G) => Action::ShowRoute,
            (_, V) => Action::ShowReach,
            (_, T) => Action::ShowSettings,
            (_, F1 | H | Slash) => Action::Help,
            (_, E) => Action::Play,
            (_, P) => Action::PlayFromCursor,
            (_, Escape) => Action::Escape,
            // The palette begins with air, which has the eraser.
            (_, key) => {
                Action::Choose(Tile::ALL[1 + DIGITS.iter().position(|&digit| digit == key)?])
            }
        };
        Some(action)
    }

    /// What the status bar says while the pointer is on its button.
    pub fn tip(self) -> String {
        let tip = match self {
            Action::Choose(tile) => {
                return format!("{} {}: {}", tile.glyph(), tile.name(), tile.about());
            }
            Action::Use(tool) => tool.tip(),
            Action::Change(setting) => setting.tip(),
            Action::Undo => "Undo (Ctrl+Z)",
            Action::Redo => "Redo (Ctrl+Y)",
            Action::ZoomIn => "Zoom in (+, or the wheel). 0 shows the whole level",
            Action::ZoomOut => "Zoom out (-, or the wheel). 0 shows the whole level",
            Action::ShowArc => "Jump arc (J): a running jump from the cursor, each way",
            Action::ShowRoute => "Route (G): the solver's way to the goal",
            Action::ShowReach => "Reach (V): where the player has been found to get to",
            Action::ShowSettings => "Tune (T): gravity, run, jump, abilities, name, theme and size",
            Action::Play => "Play from the start (E) or from the cursor (P). E comes back",
            Action::Save => "Save (Ctrl+S)",
            Action::Help => "Every key (F1)",
            _ => "",
        };
        tip.into()
    }

    /// Whether it can happen in the middle of a drag.
    fn only_looks(self) -> bool {
        matches!(self, Action::Pan(_) | Action::ZoomIn | Action::ZoomOut | Action::Escape)
    }
}

impl Editor {
    pub(super) fn perform(&mut self, action: Action) -> Next {
        /// An arrow key pans by this fraction of the view.
        const PAN_STEPS: i32 = 10;
        if !action.only_looks() {
            self.finish_gesture();
        }
        let view = self.layout().view();
        match action {
            Action::Use(tool) => self.take_up(tool),
            Action::Choose(tile) => self.choose(tile),
            Action::ChooseNext(step) => {
                let index = Tile::ALL.iter().position(|&tile| tile == self.tile).unwrap_or(0);
                self.choose(
                    Tile::ALL[(index as i32 + step).rem_euclid(Tile::ALL.len() as i32) as usize],
                );
            }
            Action::Undo | Action::Redo => {
                self.selection = None;
                let _ = if action == Action::Undo { self.draft.undo() } else { self.draft.redo() };
            }
            Action::SelectAll => {
                self.take_up(Tool::Select);
                self.selection = Some(Area::of(self.draft.level()));
            }
            Action::Copy | Action::Cut | Action::Delete => self.use_selection(action),
            Action::Paste if self.clipboard.is_none() => {
                self.say(Tone::Refusal, "Nothing has been copied yet")
            }
            Action::Paste => (self.is_pasting, self.selection) = (true, None),
            Action::Mirror if self.is_pasting => {
                self.clipboard = self.clipboard.as_ref().map(Clip::mirrored)
            }
            Action::Mirror => self.say(Tone::Refusal, "M mirrors what is being pasted"),
            Action::Pan(way) => self.camera.origin -= way * view.size.min_element() / PAN_STEPS,
            Action::ZoomIn | Action::ZoomOut => {
                let pivot = if self.cursor().is_some() {
                    self.mouse
                } else {
                    view.pos + view.size / ivec2(2, 2)
                };
                self.camera = self.camera.zoomed(action == Action::ZoomIn, pivot);
            }
            Action::Fit => self.camera = self.whole_view(),
            Action::ShowArc => self.shows_arc = !self.shows_arc,
            Action::ShowRoute => self.advisor.toggle_route(),
            Action::ShowReach => self.advisor.shows_reach = !self.advisor.shows_reach,
            Action::ShowSettings => self.show_settings(!self.shows_settings),
            Action::Help => self.question = Some(Question::Help),
            Action::Play => return trial(World::new(self.draft.level().clone())),
            Action::PlayFromCursor => return self.play_from_cursor(),
            Action::Save => return self.answer(Answer::Save, None),
            Action::Escape => return self.escape(),
            Action::Quit => return Next::Quit,
            Action::Change(setting) => self.change(setting),
            Action::Answer(answer) => {
                let exit = self.question.take().and_then(|question| question.exit());
                return self.answer(answer, exit);
            }
        }
        Next::Stay
    }

    fn take_up(&mut self, tool: Tool) {
        (self.tool, self.is_pasting) = (tool, false);
        self.selection = self.selection.filter(|_| tool == Tool::Select);
    }

    /// Chooses a tile, and a tool that paints it.
    pub(super) fn choose(&mut self, tile: Tile) {
        self.tile = tile;
        let paints = matches!(self.tool, Tool::Rectangle | Tool::Fill);
        self.take_up(if paints { self.tool } else { Tool::Brush });
    }

    fn use_selection(&mut self, action: Action) {
        let Some(area) = self.selection else {
            return self.say(Tone::Refusal, "Nothing is selected: press S, then drag a box");
        };
        if action != Action::Delete {
            self.clipboard = Clip::copy(self.draft.level(), area).or(self.clipboard.take());
            self.say(Tone::News, "Copied. Ctrl+V pastes");
        }
        if action != Action::Copy {
            let result = self.draft.apply(Edit::Rectangle(area, Tile::Air));
            self.report(result);
        }
    }

    fn play_from_cursor(&mut self) -> Next {
        match self.cursor().and_then(|cell| standing_in(self.draft.level(), cell)) {
            Some(world) => trial(world),
            None => {
                self.say(Tone::Refusal, "Point at a place where the player fits, then press P");
                Next::Stay
            }
        }
    }

    fn escape(&mut self) -> Next {
        if self.drag.is_some() {
            self.draft.cancel();
            (self.drag, self.selection) = (None, None);
        } else if self.is_pasting || self.selection.is_some() {
            (self.is_pasting, self.selection) = (false, None);
        } else if self.shows_settings {
            self.show_settings(false);
        } else if self.would_lose_work() {
            self.question = Some(Question::Unsaved(Exit::Back));
        } else if self.can_go_back {
            return Next::Back;
        } else {
            // One Esc too many should not close the window.
            self.say(Tone::News, "Ctrl+Q quits");
        }
        Next::Stay
    }
}

fn trial(start: World) -> Next {
    Next::Push(Destination::Trial(Box::new(start)))
}
