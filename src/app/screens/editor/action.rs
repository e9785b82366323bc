//! Everything that a key or a button can ask for, and what each request does.

use glam::IVec2;
use macroquad::input::KeyCode as K;
use snap8::edit::{CellRect, CopiedTiles, Edit};
use snap8::level::{Ability, Direction, Thing, Tile};
use snap8::sim::World;

use super::arc::standing_in;
use super::dial::Dial;
use super::levels::Request;
use super::pointer::Tool;
use super::question::{Answer, Exit, Question};
use super::typing::Field;
use super::{Editor, Holding, Mode, Side};
use crate::app::context::{Destination, Next};
use crate::app::ui::{Keys, Row, ctrl, held, key, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Use(Tool),
    /// Chooses the tile at this place in the palette. Place 0 is air, which has the eraser.
    Pick(usize),
    /// Chooses the tile this many places on in the palette.
    ChooseNext(i32),
    /// The palette's next page.
    MoreTiles,
    /// Goes this many pages on in the form or the help.
    Turn(i32),
    TellVerdict,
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
    NextTrap,
    /// Opens a panel, or closes it.
    Show(Side),
    Level(Request),
    Help,
    Play,
    PlayFromCursor,
    Save,
    /// Drops whatever is half done, or else leaves.
    Escape,
    Leave,
    Quit,
    Slide(Dial),
    /// Moves a dial by a number of steps.
    Nudge(Dial, i32),
    Toggle(Ability),
    /// Gives a header key a word.
    Set(&'static str, &'static str),
    Type(Field),
    /// A side of the grid, and the cells to add there.
    Grow(IVec2, i32),
    /// Turns the adjusted thing.
    WidgetKind(Direction),
    /// Takes the adjusted thing as the brush.
    PaintMore,
    /// Takes the adjusted thing's settings away.
    Reset,
    Answer(Answer),
}

#[rustfmt::skip]
pub const KEYS: Keys<Action> = { use Action::*; Keys(&[
    Row("", "Tools", &[]),
    Row("B  X", "brush, eraser",
        &[(plain(K::B), Use(Tool::Brush)), (plain(K::X), Use(Tool::Eraser))]),
    Row("R  F", "rectangle, fill",
        &[(plain(K::R), Use(Tool::Rectangle)), (plain(K::F), Use(Tool::Fill))]),
    Row("L", "ramp", &[(plain(K::L), Use(Tool::Ramp))]),
    Row("I  Ctrl+click", "eyedropper", &[(plain(K::I), Use(Tool::Eyedropper))]),
    Row("right button", "erase", &[]),
    Row("Shift+click", "line", &[]),
    Row("1-9  [ ]", "choose a tile", &[
        (plain(K::Key1), Pick(1)), (plain(K::Key2), Pick(2)), (plain(K::Key3), Pick(3)),
        (plain(K::Key4), Pick(4)), (plain(K::Key5), Pick(5)), (plain(K::Key6), Pick(6)),
        (plain(K::Key7), Pick(7)), (plain(K::Key8), Pick(8)), (plain(K::Key9), Pick(9)),
        (held(K::LeftBracket), ChooseNext(-1)), (held(K::RightBracket), ChooseNext(1))]),
    Row("S", "select, then move", &[(plain(K::S), Use(Tool::Select))]),
    Row("A", "adjust one thing", &[(plain(K::A), Use(Tool::Adjust))]),
    Row("Ctrl+A  Del", "select all, clear",
        &[(ctrl(K::A), SelectAll), (plain(K::Delete), Delete), (plain(K::Backspace), Delete)]),
    Row("Ctrl+C X V", "copy, cut, paste",
        &[(ctrl(K::C), Copy), (ctrl(K::X), Cut), (ctrl(K::V), Paste)]),
    Row("M", "mirror a paste", &[(plain(K::M), Mirror)]),
    Row("Ctrl+Z  Y", "undo, redo", &[(ctrl(K::Z).shifted().repeating(), Redo),
        (ctrl(K::Z).repeating(), Undo), (ctrl(K::Y).repeating(), Redo)]),
    Row("", "", &[]),
    Row("", "File", &[]),
    Row("Ctrl+S", "save", &[(ctrl(K::S), Save)]),
    Row("Esc", "cancel, or leave", &[(plain(K::Escape), Escape)]),
    Row("Ctrl+Q", "quit", &[(ctrl(K::Q), Quit)]),
    Row("", "", &[]),
    Row("", "View", &[]),
    Row("wheel  + -", "zoom", &[(held(K::Equal), ZoomIn), (held(K::KpAdd), ZoomIn),
        (held(K::Minus), ZoomOut), (held(K::KpSubtract), ZoomOut)]),
    Row("0", "the whole level", &[(key(K::Key0), Fit), (key(K::Kp0), Fit), (key(K::Home), Fit)]),
    Row("Space+drag", "pan", &[]),
    Row("middle drag", "pan", &[]),
    Row("←→↑↓", "pan", &[(held(K::Left), Pan(IVec2::NEG_X)), (held(K::Right), Pan(IVec2::X)),
        (plain(K::Up).repeating(), Pan(IVec2::NEG_Y)),
        (plain(K::Down).repeating(), Pan(IVec2::Y))]),
    Row("", "", &[]),
    Row("", "Level", &[]),
    Row("T", "tune, name, theme", &[(plain(K::T), Show(Side::Settings))]),
    Row("PgUp  PgDn", "turn a panel's pages",
        &[(held(K::PageUp), Turn(-1)), (held(K::PageDown), Turn(1))]),
    Row("drag a handle", "resize", &[]),
    Row("", "", &[]),
    Row("", "A game's levels", &[]),
    Row("Ctrl+O", "the list", &[(ctrl(K::O), Show(Side::Levels))]),
    Row("Tab", "next; Shift: previous", &[(plain(K::Tab).shifted(), Level(Request::Step(-1))),
        (plain(K::Tab), Level(Request::Step(1)))]),
    Row("Ctrl+N  D", "new, duplicate",
        &[(ctrl(K::N), Level(Request::New)), (ctrl(K::D), Level(Request::Duplicate))]),
    Row("F2", "rename", &[(key(K::F2), Type(Field::Level))]),
    Row("Ctrl+↑ ↓", "move in the list",
        &[(ctrl(K::Up), Level(Request::Move(-1))), (ctrl(K::Down), Level(Request::Move(1)))]),
    Row("Ctrl+Del", "delete the level", &[(ctrl(K::Delete), Level(Request::Delete))]),
    Row("", "", &[]),
    Row("", "Try it", &[]),
    Row("E", "play, and come back", &[(plain(K::E), Play)]),
    Row("P", "play from the cursor", &[(plain(K::P), PlayFromCursor)]),
    Row("J", "jump arc", &[(plain(K::J), ShowArc)]),
    Row("G", "the solver's route", &[(plain(K::G), ShowRoute)]),
    Row("K", "the way into a trap", &[(plain(K::K), NextTrap)]),
    Row("V", "what can be reached", &[(plain(K::V), ShowReach)]),
    Row("", "", &[(plain(K::F1), Help), (plain(K::H), Help), (plain(K::Slash), Help)]),
])};

impl Action {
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
        let view = self.layout.view();
        match action {
            Action::Use(tool) => self.take_up(tool),
            Action::ChooseNext(step) => {
                let count = self.brushes().len() as i32;
                let next = (self.brush_index() as i32 + step).rem_euclid(count);
                return self.perform(Action::Pick(next as usize));
            }
            Action::Pick(index) => self.choose(self.brushes().swap_remove(index).1),
            Action::MoreTiles => self.palette_page += 1,
            Action::Turn(by) => self.turn_page(by),
            Action::TellVerdict => self.say(&self.solver_view.report()),
            Action::Undo if self.has_just_deleted() => self.ask_for(Request::Undelete),
            Action::Undo | Action::Redo => {
                self.deselect();
                let _ = if action == Action::Undo { self.draft.undo() } else { self.draft.redo() };
            }
            Action::SelectAll => {
                self.take_up(Tool::Select);
                self.select(Some(CellRect::of(self.draft.level())));
            }
            Action::Copy | Action::Cut | Action::Delete => self.use_selection(action),
            Action::Paste if self.clipboard.is_none() => self.refuse("Nothing has been copied yet"),
            Action::Paste => self.holding = Holding::Paste,
            Action::Mirror if self.is_pasting() => {
                self.clipboard = self.clipboard.as_ref().map(CopiedTiles::mirrored)
            }
            Action::Mirror => self.refuse("M mirrors what is being pasted"),
            Action::Pan(way) => self.camera.origin -= way * view.size.min_element() / PAN_STEPS,
            Action::ZoomIn | Action::ZoomOut => {
                let pivot = self.cursor().map_or(view.pos + view.size / 2, |_| self.mouse);
                self.camera = self.camera.zoomed(action == Action::ZoomIn, pivot);
            }
            Action::Fit => self.camera = self.whole_view(),
            Action::ShowArc => self.shows_arc = !self.shows_arc,
            Action::ShowRoute => self.solver_view.toggle_route(),
            Action::NextTrap => self.solver_view.next_trap(&self.start),
            Action::ShowReach => self.solver_view.shows_reach = !self.solver_view.shows_reach,
            Action::Show(Side::Levels) | Action::Type(Field::Level) if !self.needs_game() => {}
            Action::Show(side) => {
                (self.side, self.page) = ((self.side != Some(side)).then_some(side), 0);
                self.turn_to_open_level();
            }
            Action::Level(request) => self.ask_for(request),
            Action::Type(Field::Level) => {
                self.side = Some(Side::Levels);
                self.begin_typing(Field::Level);
            }
            Action::Help => self.mode = Mode::Asking(Question::Help { page: 0 }),
            Action::Play => return trial(World::new(self.draft.level().clone())),
            Action::PlayFromCursor => return self.play_from_cursor(),
            Action::Save => return self.answer(Answer::Save, None),
            Action::Escape => return self.escape(),
            Action::Leave => return self.leave(),
            Action::Quit => return Next::Quit,
            Action::Slide(_) => {}
            Action::Nudge(dial, steps) => self.nudge(dial, steps),
            Action::Toggle(ability) => self.toggle(ability),
            Action::Set(key, word) => self.apply(Edit::Set(key, word)),
            Action::Type(field) => self.begin_typing(field),
            Action::Grow(side, cells) => self.grow(side, cells),
            Action::WidgetKind(way) => self.adjust(|thing| *thing = thing.turned(way)),
            Action::Reset => self.adjust(|thing| *thing = thing.tile.into()),
            Action::PaintMore => {
                self.adjusted_thing().into_iter().for_each(|thing| self.choose(thing))
            }
            Action::Answer(answer) => {
                let exit = self.question().and_then(Question::exit);
                self.mode = Mode::Ready;
                return self.answer(answer, exit);
            }
        }
        if self.drag().is_none() {
            self.draft.finish();
        }
        Next::Stay
    }

    fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.side.take_if(|_| tool == Tool::Adjust);
        self.adjusted = None;
        self.select(self.selection().filter(|_| tool == Tool::Select));
    }

    /// Chooses a tile, and a tool that paints it.
    pub(super) fn choose(&mut self, brush: Thing) {
        self.brush = brush;
        self.palette_page = self.brush_index() / self.palette_page_length();
        let paints = matches!(self.tool, Tool::Rectangle | Tool::Fill);
        self.take_up(if paints { self.tool } else { Tool::Brush });
    }

    fn use_selection(&mut self, action: Action) {
        let Some(area) = self.selection() else {
            return self.refuse("Nothing is selected: press S, then drag a box");
        };
        if action != Action::Delete {
            self.clipboard = CopiedTiles::copy(self.draft.level(), area).or(self.clipboard.take());
            self.say(if self.has_keys { "Copied. Ctrl+V pastes" } else { "Copied" });
        }
        if action != Action::Copy {
            self.apply(Edit::Rectangle(area, Tile::Air));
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
        } else if self.side.is_some() {
            self.side = None;
        } else if self.tool == Tool::Adjust {
            self.take_up(Tool::Brush);
        } else {
            return self.leave();
        }
        Next::Stay
    }

    fn leave(&mut self) -> Next {
        // In a page, an edit of this very frame is saved and not asked about.
        self.keep();
        if self.would_lose_work() {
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
