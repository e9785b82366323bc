//! The level editor's screen. The edits themselves are [`snap8::edit`]'s.
//!
//! Keys and buttons become [`action`]s, and the mouse makes drags in [`pointer`]. What is drawn
//! round the level is a list of panels. Nothing but [`store`] touches a file.

mod action;
mod arc;
mod bars;
mod camera;
mod picture;
mod pointer;
mod question;
mod settings;
mod signals;
mod store;
#[cfg(test)]
mod tests;
mod tracks;

use std::cell::RefCell;
use std::path::Path;

use glam::{IVec2, vec2};
use macroquad::miniquad::window::dpi_scale;
use snap8::collide::{Aabb, Cell};
use snap8::edit::{Area, Clip, Draft};
use snap8::level::{Level, TextError, Tile};
use snap8::sim::{Buttons, World};

use crate::app::clock::Seconds;
use crate::app::gfx::{CELL, Display, Ink, window_size};
use crate::app::input::Input;
use crate::app::shell::{Entry, Next, Screen, Shell};
use crate::app::ui::{Place, Toast};
use crate::app::view::advisor::Advisor;
use crate::platform::source::{Loaded, Source};
use crate::platform::{Error, Result};
use arc::Arcs;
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
    holding: Holding,
    clipboard: Option<Clip>,
    mode: Mode,
    /// Where the last stroke ended, for Shift+click to draw a line from.
    stroke_end: Option<Cell>,
    /// A message on its way to the shell.
    toast: Option<Toast>,

    camera: Camera,
    /// The cell to bring into view once the window is open.
    focus: Option<Cell>,
    /// The draft's corner when the camera last followed it.
    corner: IVec2,
    shows_arc: bool,
    shows_settings: bool,
    arcs: Option<Arcs>,
    advisor: Advisor,
    /// The level at tick 0.
    start: World,
    tracks: Vec<Aabb>,
    /// The revision of the draft that the arcs, the tracks and the solver are about.
    analysed: Option<u64>,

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

/// What the keys and the mouse are doing.
enum Mode {
    Ready,
    Dragging(Drag),
    Typing(Typing),
    Asking(Question),
}

/// The tiles in hand. They stay there through any mode, so a paste can be panned to its place.
enum Holding {
    Nothing,
    Selection(Area),
    Paste,
}

impl Editor {
    /// The level in a file, or a new one if there is no such file.
    pub fn file(source: &Source) -> Result<Editor> {
        let loaded = if Store::is_vacant(&source.path)? {
            Level::parse(NEW_LEVEL).map_err(Error::text(&source.path))?.into()
        } else {
            source.load(&mut Vec::new())?
        };
        Editor::of(&Entry::File(source.clone()), &loaded, false, None)
    }

    /// A level that has been loaded, with `focus` in view. Only a text file that is not one of
    /// the game's own is saved over: anything else is saved as a copy.
    pub fn of(
        entry: &Entry,
        loaded: &Loaded,
        is_built_in: bool,
        focus: Option<Cell>,
    ) -> Result<Editor> {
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
            Some(text) => Draft::from_bytes(&text).map_err(Error::text(store.name()))?,
            None => Draft::new(loaded.level.clone()),
        };
        Ok(Editor::new(draft, store, focus))
    }

    fn new(draft: Draft, store: Store, focus: Option<Cell>) -> Editor {
        Editor {
            focus: focus.or(Some(draft.level().start())),
            start: World::new(draft.level().clone()),
            draft,
            store,
            is_outdated: false,
            tool: Tool::Brush,
            tile: Tile::Solid,
            holding: Holding::Nothing,
            clipboard: None,
            mode: Mode::Ready,
            stroke_end: None,
            toast: None,
            camera: Camera { origin: IVec2::ZERO, zoom: CELL },
            corner: IVec2::ZERO,
            shows_arc: true,
            shows_settings: false,
            arcs: None,
            tracks: Vec::new(),
            advisor: Advisor::default(),
            analysed: None,
            window: (IVec2::ZERO, 1.0),
            mouse: IVec2::NEG_ONE,
            modifiers: Modifiers::default(),
            now: 0.0,
            zoomed_at: 0.0,
            can_go_back: false,
            layers: RefCell::new([Display::new(), Display::new()]),
        }
    }

    /// Whether the level as it stands is in no file.
    fn would_lose_work(&self) -> bool {
        self.draft.has_unsaved_edits() || self.store.is_gone()
    }

    fn say(&mut self, text: &str) {
        self.toast = Some(Toast::new(text, Ink::Yellow, self.now));
    }

    fn refuse(&mut self, why: &str) {
        self.toast = Some(Toast::new(why, Ink::Orange, self.now));
    }

    fn drag(&self) -> Option<Drag> {
        if let Mode::Dragging(drag) = self.mode { Some(drag) } else { None }
    }

    fn drag_kind(&self) -> Option<DragKind> {
        self.drag().map(|drag| drag.kind)
    }

    fn question(&self) -> Option<&Question> {
        if let Mode::Asking(question) = &self.mode { Some(question) } else { None }
    }

    fn is_pasting(&self) -> bool {
        matches!(self.holding, Holding::Paste)
    }

    fn selection(&self) -> Option<Area> {
        if let Holding::Selection(area) = self.holding { Some(area) } else { None }
    }

    fn select(&mut self, area: Option<Area>) {
        self.holding = area.map_or(Holding::Nothing, Holding::Selection);
    }

    fn deselect(&mut self) {
        if !self.is_pasting() {
            self.select(None);
        }
    }

    /// Says why an edit was refused, if it was.
    fn report(&mut self, result: Result<(), TextError>) {
        if let Err(error) = result {
            self.refuse(&format!("{}: {}", error.message(), error.help()));
        }
    }

    /// Brings the arcs, the tracks and the solver up to date with the level.
    fn analyse(&mut self) {
        if self.analysed.replace(self.draft.revision()) != Some(self.draft.revision()) {
            self.arcs = None;
            self.start = World::new(self.draft.level().clone());
            self.tracks = tracks::tracks(&self.start);
            self.advisor.ask(&self.start);
        }
        self.advisor.work();
        self.aim_arcs();
    }
}

impl Screen for Editor {
    fn frame(&mut self, shell: &mut Shell, input: &Input) -> Next {
        (self.now, self.can_go_back) = (shell.now, shell.can_go_back);
        shell.sound.music(None);
        self.follow_window((window_size(), dpi_scale()));
        self.watch_file();
        for (index, &signal) in input.signals.iter().enumerate() {
            if self.can_skip(signal, input.signals.get(index + 1)) {
                continue;
            }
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
        self.analyse();
        shell.toast = self.toast.take().or(shell.toast.take());
        Next::Stay
    }

    fn tick(&mut self, _: &mut Shell, _: Buttons) {
        self.scroll_with_drag();
    }

    fn draw(&self, shell: &mut Shell) {
        // A screen that has just been opened is drawn before its first frame has placed the camera.
        if self.focus.is_none() {
            self.draw_all(&mut shell.display);
        }
    }

    #[cfg(target_arch = "wasm32")]
    fn level_id(&self) -> String {
        crate::platform::listing::stem(Path::new(&self.store.name()))
    }

    #[cfg(target_arch = "wasm32")]
    fn has_unsaved_edits(&self) -> bool {
        self.would_lose_work()
    }

    fn toast_place(&self, _: &Shell) -> Place {
        Place { area: self.layout().view(), anchor: vec2(0.5, 0.0), scale: self.layout().scale }
    }

    fn may_close(&mut self) -> bool {
        self.finish_gesture();
        let has_edits = self.would_lose_work();
        if has_edits {
            self.mode = Mode::Asking(Question::Unsaved(Exit::Quit));
        }
        !has_edits
    }
}
