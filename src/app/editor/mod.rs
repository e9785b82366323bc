//! The level editor's screen. The edits themselves are [`snap8::edit`]'s.
//!
//! Keys and buttons become [`action`]s, and the mouse makes drags in [`pointer`]. What is drawn
//! round the level is a list of [`sheet`]s. Nothing but [`store`] touches a file.

mod action;
mod arc;
mod bars;
mod camera;
mod picture;
mod pointer;
mod question;
mod settings;
mod sheet;
mod store;

use std::cell::RefCell;
use std::path::Path;

use glam::IVec2;
use macroquad::input::KeyCode;
use macroquad::miniquad::window::dpi_scale;
use snap8::collide::Cell;
use snap8::edit::{Area, Clip, Draft};
use snap8::level::{Level, TextError, Tile};
use snap8::sim::{Buttons, World};

use super::advisor::Advisor;
use super::clock::Seconds;
use super::display::{Display, window_size};
use super::gfx::CELL;
use super::input::{Input, Press, Signal};
use super::play::Entry;
use super::{Next, Screen, Shell};
use crate::cli::source::{Loaded, Source};
use crate::cli::{Fallible, tell};
use action::Action;
use arc::{Arcs, Flight};
use bars::Layout;
use camera::Camera;
use pointer::{Drag, DragKind, Modifiers, Tool};
use question::{Exit, Question};
use settings::Typing;
use store::Store;

/// One screen with a floor, a start and a goal, so that it can be played at once.
const NEW_LEVEL: &str =
    ".\n\n\n\n\n\n\n\n\n\n\n\n\n..P..........G..\n################\n################";

pub struct Editor {
    draft: Draft,
    store: Store,
    /// Whether the file has a change that the draft lacks.
    is_outdated: bool,

    tool: Tool,
    tile: Tile,
    selection: Option<Area>,
    clipboard: Option<Clip>,
    is_pasting: bool,
    drag: Option<Drag>,
    /// Where the last stroke ended, for Shift+click to draw a line from.
    stroke_end: Option<Cell>,
    typing: Option<Typing>,
    question: Option<Question>,
    message: Option<Message>,

    camera: Camera,
    /// The cell to bring into view once the window is open.
    focus: Option<Cell>,
    /// The draft's corner when the camera last followed it.
    corner: IVec2,
    shows_arc: bool,
    shows_settings: bool,
    arcs: Option<Arcs>,
    advisor: Advisor,
    /// The revision of the draft that the arcs and the solver are about.
    studied: Option<u64>,

    /// The window's size in pixels, and the desktop's scaling.
    window: (IVec2, f32),
    mouse: IVec2,
    modifiers: Modifiers,
    now: Seconds,
    zoomed_at: Seconds,
    can_go_back: bool,
    /// The pictures of the tiles and of a question. They hold nothing from frame to frame.
    layers: RefCell<[Display; 2]>,
}

struct Message {
    text: String,
    tone: Tone,
    until: Seconds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    News,
    Refusal,
}

impl Editor {
    /// The level in a file, or a new one if there is no such file.
    pub fn file(source: &Source) -> Fallible<Editor> {
        let loaded = if Store::is_vacant(&source.path) {
            Level::parse(NEW_LEVEL).map_err(|error| error.to_string())?.into()
        } else {
            source.load(&mut Vec::new())?
        };
        loaded.note.iter().for_each(|note| tell(note));
        Editor::of(&Entry::File(source.clone()), &loaded, false, None)
    }

    /// A level that has been loaded, with `focus` in view. Only a text file that is not one of
    /// the game's own is saved over: anything else is saved as a copy.
    pub fn of(
        entry: &Entry,
        loaded: &Loaded,
        is_built_in: bool,
        focus: Option<Cell>,
    ) -> Fallible<Editor> {
        let copy = || Store::copy_of(Path::new(&format!("{}.txt", entry.id())));
        let (store, text) = match entry {
            Entry::File(source) if !Store::is_ordinary(&source.path) => (copy(), None),
            Entry::File(source) if !loaded.is_text => (Store::copy_of(&source.path), None),
            Entry::File(source) => {
                let store = Store::at(&source.path)?;
                let text = store.known().map(Vec::from);
                (if is_built_in { copy() } else { store }, text)
            }
            Entry::BuiltIn { bytes, .. } => (copy(), Some(bytes.to_vec())),
            Entry::Given(_) => (Store::copy_of(Path::new("level")), None),
        };
        let draft = match text {
            Some(text) => Draft::from_bytes(&text).map_err(|error| error.in_file(&store.name()))?,
            None => Draft::new(loaded.level.clone()),
        };
        Ok(Editor::new(draft, store, focus))
    }

    fn new(draft: Draft, store: Store, focus: Option<Cell>) -> Editor {
        Editor {
            focus: focus.or(Some(draft.level().start())),
            draft,
            store,
            is_outdated: false,
            tool: Tool::Brush,
            tile: Tile::Solid,
            selection: None,
            clipboard: None,
            is_pasting: false,
            drag: None,
            stroke_end: None,
            typing: None,
            question: None,
            message: None,
            camera: Camera { origin: IVec2::ZERO, zoom: CELL },
            corner: IVec2::ZERO,
            shows_arc: true,
            shows_settings: false,
            arcs: None,
            advisor: Advisor::default(),
            studied: None,
            window: (IVec2::ZERO, 1.0),
            mouse: IVec2::NEG_ONE,
            modifiers: Modifiers::default(),
            now: 0.0,
            zoomed_at: 0.0,
            can_go_back: false,
            layers: RefCell::new([Display::new(), Display::new()]),
        }
    }

    fn say(&mut self, tone: Tone, text: &str) {
        const SECONDS_A_CHARACTER: Seconds = 0.04;
        let until = self.now + 1.5 + text.len() as Seconds * SECONDS_A_CHARACTER;
        self.message = Some(Message { text: text.into(), tone, until });
    }

    /// Says why an edit was refused, if it was.
    fn report(&mut self, result: Result<(), TextError>) {
        if let Err(error) = result {
            self.say(Tone::Refusal, &format!("{}: {}", error.message(), error.help()));
        }
    }

    fn layout(&self) -> Layout {
        Layout::new(self.window.0, self.window.1, self.shows_settings)
    }

    /// Makes a change to the view's shape, and keeps what was in its middle there.
    fn relayout(&mut self, change: impl FnOnce(&mut Editor)) {
        let middle = |layout: Layout| layout.view().pos + layout.view().size / 2;
        let (before, was_whole) = (middle(self.layout()), self.camera == self.whole_view());
        change(self);
        self.camera.origin += middle(self.layout()) - before;
        if was_whole {
            self.camera = self.whole_view();
        }
    }

    fn whole_view(&self) -> Camera {
        let (layout, size) = (self.layout(), Area::of(self.draft.level()).size());
        Camera::fitting(size, layout.view(), layout.margin())
    }

    fn follow_window(&mut self, window: (IVec2, f32)) {
        if self.window != window {
            self.relayout(|editor| editor.window = window);
        }
        if let Some(focus) = self.focus.take() {
            let (layout, size) = (self.layout(), Area::of(self.draft.level()).size());
            // The whole level, unless its cells would be too small to paint.
            let (whole, usual) = (self.whole_view(), CELL * layout.scale);
            let near = Camera::showing(focus, size, layout.view(), layout.margin(), usual);
            self.camera = if 3 * whole.zoom >= 2 * usual { whole } else { near };
            if self.store.is_copy() {
                self.say(
                    Tone::News,
                    &format!("This will be saved as a copy: {}", self.store.name()),
                );
            }
        }
    }

    /// Keeps the tiles still on screen when the grid grows or shrinks at its left or top.
    fn follow_corner(&mut self) {
        let shift = self.draft.corner() - self.corner;
        self.corner += shift;
        self.camera.origin += shift * self.camera.zoom;
        self.stroke_end = self.stroke_end.map(|cell| cell.offset(-shift.x, -shift.y));
    }

    fn take(&mut self, signal: Signal) -> Next {
        match signal {
            Signal::KeyDown(press) => return self.take_key(press),
            Signal::KeyUp(key) => self.hold(key, false),
            Signal::Typed(character) => self.retype(|text| text.push(character)),
            Signal::MouseMoved(at) => {
                self.mouse = at.as_ivec2();
                self.follow_pointer();
            }
            Signal::MouseDown(button, at) => {
                self.mouse = at.as_ivec2();
                return self.press(button);
            }
            Signal::MouseUp(button) => self.release(button),
            Signal::Wheel(turn) => return self.take_wheel(turn),
        }
        Next::Stay
    }

    fn take_key(&mut self, press: Press) -> Next {
        self.hold(press.key, true);
        let action = match (&self.question, Action::of(press)) {
            (Some(question), _) => question.answer_to(press).map(Action::Answer),
            (_, action)
                if self.typing.is_none()
                    || (press.ctrl && action.is_some() && press.key != KeyCode::Backspace) =>
            {
                action
            }
            _ => {
                self.take_typing_key(press);
                None
            }
        };
        action.map_or(Next::Stay, |action| self.perform(action))
    }

    fn hold(&mut self, key: KeyCode, is_down: bool) {
        use KeyCode::*;
        match key {
            LeftShift | RightShift => self.modifiers.shift = is_down,
            LeftControl | RightControl | LeftSuper | RightSuper => self.modifiers.ctrl = is_down,
            LeftAlt | RightAlt => self.modifiers.alt = is_down,
            Space => self.modifiers.space = is_down && self.typing.is_none(),
            _ => {}
        }
    }

    /// Systems disagree on the size of a turn, and a touchpad sends a stream of small ones, so
    /// only its direction counts, and only so often.
    fn take_wheel(&mut self, turn: f32) -> Next {
        const PAUSE: Seconds = 0.06;
        if turn == 0.0 || self.cursor().is_none() || (self.now - self.zoomed_at).abs() < PAUSE {
            return Next::Stay;
        }
        self.zoomed_at = self.now;
        self.perform(if turn > 0.0 { Action::ZoomIn } else { Action::ZoomOut })
    }

    /// Whether the arc is wanted now. It would be in the way of any drag but a slider's.
    fn wants_arc(&self) -> bool {
        let is_idle = self.drag.is_none_or(|drag| matches!(drag.kind, DragKind::Slide(..)));
        let is_aimed =
            self.shows_settings || (self.cursor_in_level().is_some() && self.selection.is_none());
        self.shows_arc && is_idle && is_aimed && !self.is_pasting
    }

    fn cursor_in_level(&self) -> Option<Cell> {
        self.cursor().filter(|&cell| Area::of(self.draft.level()).contains(cell))
    }

    fn flights(&self) -> &[Flight] {
        self.arcs.as_ref().filter(|_| self.wants_arc()).map_or(&[], |arcs| &arcs.flights)
    }

    /// Brings the arc and the solver up to date with the level.
    fn study(&mut self) {
        if self.studied.replace(self.draft.revision()) != Some(self.draft.revision()) {
            self.arcs = None;
            self.advisor.ask(&World::new(self.draft.level().clone()));
        }
        self.advisor.work();
        if self.wants_arc() {
            let (level, cursor) = (self.draft.level(), self.cursor_in_level());
            let from = cursor.unwrap_or(level.start());
            // Pointing at the ground means standing on it.
            let from =
                if level.has_room_for(level.hitbox_at(from)) { from } else { from.offset(0, -1) };
            self.arcs.get_or_insert_with(|| Arcs::new(level)).jump_from(from);
        }
    }
}

impl Screen for Editor {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        (self.now, self.can_go_back) = (shell.now, shell.can_go_back);
        shell.sound.music(None);
        self.follow_window((window_size(), dpi_scale()));
        self.watch_file();
        for &signal in &input.signals {
            let next = self.take(signal);
            self.follow_corner();
            if !matches!(next, Next::Stay) {
                // The releases of these keys will go to another screen.
                self.modifiers = Modifiers::default();
                return next;
            }
        }
        if input.lost_focus {
            self.modifiers = Modifiers::default();
            self.finish_gesture();
        }
        self.mouse = input.mouse.as_ivec2();
        self.camera =
            self.camera.kept_in(Area::of(self.draft.level()).size(), self.layout().view());
        self.study();
        Next::Stay
    }

    fn tick(&mut self, _: &mut Shell, _: Buttons) {
        self.follow_window((window_size(), dpi_scale()));
        self.scroll_with_drag();
    }

    fn draw(&self, shell: &mut Shell) {
        self.draw_all(&mut shell.display);
    }

    fn may_close(&mut self) -> bool {
        self.finish_gesture();
        let has_edits = self.draft.has_unsaved_edits();
        if has_edits {
            self.question = Some(Question::Unsaved(Exit::Quit));
        }
        !has_edits
    }
}
