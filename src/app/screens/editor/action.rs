//! Everything that a key or a button can ask for, and what each request does.

use glam::IVec2;
use macroquad::input::KeyCode as K;
use snap8::edit::{Area, Clip, Edit};
use snap8::level::Tile;
use snap8::sim::World;

use super::arc::standing_in;
use super::pointer::Tool;
use super::question::{Answer, Exit, Question};
use super::settings::Setting;
use super::{Editor, Holding, Mode};
use crate::app::shell::{Destination, Next};
use crate::app::ui::{Keys, Row, ctrl, held, key, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Use(Tool),
    Choose(Tile),
    /// Chooses the tile at this place in the palette. Place 0 is air, which has the eraser.
    Pick(usize),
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

/// The help shows them in two columns of equal length.
#[rustfmt::skip]
pub const KEYS: Keys<Action> = { use Action::*; Keys(&[
    Row("", "tools", &[]),
    Row("B  X", "brush, eraser",
        &[(plain(K::B), Use(Tool::Brush)), (plain(K::X), Use(Tool::Eraser))]),
    Row("R  F", "rectangle, fill",
        &[(plain(K::R), Use(Tool::Rectangle)), (plain(K::F), Use(Tool::Fill))]),
    Row("I  Ctrl+click", "eyedropper", &[(plain(K::I), Use(Tool::Eyedropper))]),
    Row("right button", "erase", &[]),
    Row("Shift+click", "line", &[]),
    Row("1-9  [ ]", "choose a tile", &[
        (plain(K::Key1), Pick(1)), (plain(K::Key2), Pick(2)), (plain(K::Key3), Pick(3)),
        (plain(K::Key4), Pick(4)), (plain(K::Key5), Pick(5)), (plain(K::Key6), Pick(6)),
        (plain(K::Key7), Pick(7)), (plain(K::Key8), Pick(8)), (plain(K::Key9), Pick(9)),
        (held(K::LeftBracket), ChooseNext(-1)), (held(K::RightBracket), ChooseNext(1))]),
    Row("S", "select, then move", &[(plain(K::S), Use(Tool::Select))]),
    Row("Ctrl+A  Del", "select all, clear",
        &[(ctrl(K::A), SelectAll), (plain(K::Delete), Delete), (plain(K::Backspace), Delete)]),
    Row("Ctrl+C X V", "copy, cut, paste",
        &[(ctrl(K::C), Copy), (ctrl(K::X), Cut), (ctrl(K::V), Paste)]),
    Row("M", "mirror a paste", &[(plain(K::M), Mirror)]),
    Row("Ctrl+Z  Y", "undo, redo", &[(ctrl(K::Z).shifted().repeating(), Redo),
        (ctrl(K::Z).repeating(), Undo), (ctrl(K::Y).repeating(), Redo)]),
    Row("", "", &[]),
    Row("", "file", &[]),
    Row("Ctrl+S", "save", &[(ctrl(K::S), Save)]),
    Row("Esc", "cancel, or leave", &[(plain(K::Escape), Escape)]),
    Row("Ctrl+Q", "quit", &[(ctrl(K::Q), Quit)]),
    Row("", "view", &[]),
    Row("wheel  + -", "zoom", &[(held(K::Equal), ZoomIn), (held(K::KpAdd), ZoomIn),
        (held(K::Minus), ZoomOut), (held(K::KpSubtract), ZoomOut)]),
    Row("0", "the whole level", &[(key(K::Key0), Fit), (key(K::Kp0), Fit), (key(K::Home), Fit)]),
    Row("Space+drag", "pan", &[]),
    Row("middle drag", "pan", &[]),
    Row("←→↑↓", "pan", &[(held(K::Left), Pan(IVec2::NEG_X)), (held(K::Right), Pan(IVec2::X)),
        (held(K::Up), Pan(IVec2::NEG_Y)), (held(K::Down), Pan(IVec2::Y))]),
    Row("", "", &[]),
    Row("", "level", &[]),
    Row("T", "tune, name, theme", &[(plain(K::T), ShowSettings)]),
    Row("drag a handle", "resize", &[]),
    Row("", "", &[]),
    Row("", "try it", &[]),
    Row("E", "play, and come back", &[(plain(K::E), Play)]),
    Row("P", "play from the cursor", &[(plain(K::P), PlayFromCursor)]),
    Row("J", "jump arc", &[(plain(K::J), ShowArc)]),
    Row("G", "the solver's route", &[(plain(K::G), ShowRoute)]),
    Row("V", "what can be reached", &[(plain(K::V), ShowReach)]),
    Row("", "", &[(plain(K::F1), Help), (plain(K::H), Help), (plain(K::Slash), Help)]),
])};

impl Action {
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
    fn keeps_drag(self) -> bool {
        matches!(self, Action::Pan(_) | Action::ZoomIn | Action::ZoomOut | Action::Escape)
    }
}

impl Editor {
    pub(super) fn perform(&mut self, action: Action) -> Next {
        /// An arrow key pans by this fraction of the view.
        const PAN_STEPS: i32 = 10;
        if !action.keeps_drag() {
            self.finish_gesture();
        }
        let view = self.layout().view();
        match action {
            Action::Use(tool) => self.take_up(tool),
            Action::Choose(tile) => self.choose(tile),
            Action::ChooseNext(step) => {
                let index = Tile::ALL.iter().position(|&tile| tile == self.tile).unwrap_or(0);
                let next = (index as i32 + step).rem_euclid(Tile::ALL.len() as i32);
                self.choose(Tile::ALL[next as usize]);
            }
            Action::Pick(index) => self.choose(Tile::ALL[index]),
            Action::Undo | Action::Redo => {
                self.deselect();
                let _ = if action == Action::Undo { self.draft.undo() } else { self.draft.redo() };
            }
            Action::SelectAll => {
                self.take_up(Tool::Select);
                self.select(Some(Area::of(self.draft.level())));
            }
            Action::Copy | Action::Cut | Action::Delete => self.use_selection(action),
            Action::Paste if self.clipboard.is_none() => self.refuse("Nothing has been copied yet"),
            Action::Paste => self.holding = Holding::Paste,
            Action::Mirror if self.is_pasting() => {
                self.clipboard = self.clipboard.as_ref().map(Clip::mirrored)
            }
            Action::Mirror => self.refuse("M mirrors what is being pasted"),
            Action::Pan(way) => self.camera.origin -= way * view.size.min_element() / PAN_STEPS,
            Action::ZoomIn | Action::ZoomOut => {
                let pivot = self.cursor().map_or(view.pos + view.size / 2, |_| self.mouse);
                self.camera = self.camera.zoomed(action == Action::ZoomIn, pivot);
            }
            Action::Fit => self.camera = self.whole_view(),
            Action::ShowArc => self.shows_arc = !self.shows_arc,
            Action::ShowRoute => self.advisor.toggle_route(),
            Action::ShowReach => self.advisor.shows_reach = !self.advisor.shows_reach,
            Action::ShowSettings => self.show_settings(!self.shows_settings),
            Action::Help => self.mode = Mode::Asking(Question::Help),
            Action::Play => return trial(World::new(self.draft.level().clone())),
            Action::PlayFromCursor => return self.play_from_cursor(),
            Action::Save => return self.answer(Answer::Save, None),
            Action::Escape => return self.escape(),
            Action::Quit => return Next::Quit,
            Action::Change(setting) => self.change(setting),
            Action::Answer(answer) => {
                let exit = self.question().and_then(Question::exit);
                self.mode = Mode::Ready;
                return self.answer(answer, exit);
            }
        }
        Next::Stay
    }

    fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.select(self.selection().filter(|_| tool == Tool::Select));
    }

    /// Chooses a tile, and a tool that paints it.
    pub(super) fn choose(&mut self, tile: Tile) {
        self.tile = tile;
        let paints = matches!(self.tool, Tool::Rectangle | Tool::Fill);
        self.take_up(if paints { self.tool } else { Tool::Brush });
    }

    fn use_selection(&mut self, action: Action) {
        let Some(area) = self.selection() else {
            return self.refuse("Nothing is selected: press S, then drag a box");
        };
        if action != Action::Delete {
            self.clipboard = Clip::copy(self.draft.level(), area).or(self.clipboard.take());
            self.say("Copied. Ctrl+V pastes");
        }
        if action != Action::Copy {
            let result = self.draft.apply(Edit::Rectangle(area, Tile::Air));
            self.report(result);
        }
    }

    fn play_from_cursor(&mut self) -> Next {
        let start = self.cursor().and_then(|cell| standing_in(self.draft.level(), cell));
        start.map(trial).unwrap_or_else(|| {
            self.refuse("Point at a place where the player fits, then press P");
            Next::Stay
        })
    }

    fn escape(&mut self) -> Next {
        if self.drag().is_some() {
            self.draft.cancel();
            self.mode = Mode::Ready;
            self.deselect();
        } else if !matches!(self.holding, Holding::Nothing) {
            self.holding = Holding::Nothing;
        } else if self.shows_settings {
            self.show_settings(false);
        } else if self.would_lose_work() {
            self.mode = Mode::Asking(Question::Unsaved(Exit::Back));
        } else if self.can_go_back {
            return Next::Back;
        } else {
            // One Esc too many should not close the window.
            self.say("Ctrl+Q quits");
        }
        Next::Stay
    }
}

fn trial(start: World) -> Next {
    Next::Push(Destination::Trial(Box::new(start)))
}
