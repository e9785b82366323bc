//! The level editor's screen. The edits themselves are [`snap8::edit`]'s.
//!
//! Keys and buttons become [`action`]s, and the mouse makes drags in [`pointer`]. What is drawn
//! round the level is a list of panels. Only [`store`], [`recovery`] and, in a game,
//! [`levels`] change files.

mod action;
mod adjust;
mod arc;
mod camera;
mod dial;
mod form;
mod help;
mod layout;
mod levels;
mod marks;
mod opening;
mod palette;
mod panels;
mod picture;
mod pointer;
mod question;
mod recovery;
mod renaming;
mod roster;
mod saving;
mod settings;
mod signals;
mod status;
mod store;
#[cfg(test)]
mod tests;
mod toolbar;
mod tracks;
mod typing;

use std::path::PathBuf;

use glam::{IVec2, vec2};
use snap8::collide::{Aabb, Cell};
use snap8::edit::{CellRect, CopiedTiles, Draft, Edit};
use snap8::level::{TextError, Thing, Tile};
use snap8::sim::{Buttons, World};

use crate::app::clock::Seconds;
use crate::app::context::{Context, Next, Screen};
use crate::app::gfx::{CELL, Color, text_scale, window_size};
use crate::app::input::Input;
use crate::app::ui::{Place, Toast};
use crate::app::view::solver_view::SolverView;
use arc::Arcs;
use camera::Camera;
use layout::Layout;
use levels::Request;
#[cfg(target_arch = "wasm32")]
pub use opening::NEW_LEVEL;
use opening::Origin;
use pointer::{Drag, DragKind, Modifiers, Tool};
use question::{Exit, Question};
use recovery::Recovery;
use roster::Roster;
use store::Store;
use typing::Typing;

pub struct Editor {
    draft: Draft,
    store: Store,
    origin: Origin,
    /// Where unsaved edits are kept against a crash, and this editor's file there.
    recovery_folder: Option<PathBuf>,
    recovery: Option<Recovery>,
    /// What another editor left unsaved, while it is being offered.
    offer: Option<recovery::Orphan>,
    /// The revision of the draft that was last kept, and when.
    kept: (u64, Seconds),
    /// Whether the file has a change that the draft lacks.
    is_outdated: bool,
    /// Why the file could not be read whole, until it is saved or mended.
    fault: Option<String>,

    /// The levels of the game that this one is in, if it is in one.
    roster: Option<Roster>,
    /// What is to be done with them at the end of this key or click.
    request: Option<Request>,
    /// The name that was last typed for this level.
    new_name: String,
    /// The revision of the draft when a level was last deleted.
    deleted_at: Option<u64>,

    tool: Tool,
    brush: Thing,
    /// The cell that was last chosen with the Adjust tool.
    adjusted: Option<Cell>,
    holding: Holding,
    clipboard: Option<CopiedTiles>,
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
    side: Option<Side>,
    /// The page of the open form, and of the palette.
    page: usize,
    palette_page: usize,
    arcs: Option<Arcs>,
    solver_view: SolverView,
    /// The trap that the camera was last taken to.
    shown_trap: Option<Cell>,
    /// The level at tick 0.
    start: World,
    tracks: Vec<Aabb>,
    /// The revision of the draft that the arcs, the tracks and the solver are about.
    analysed: Option<u64>,

    /// The window's size in pixels, and the pixels in a point.
    window: (IVec2, i32),
    layout: Layout,
    /// Whether a keyboard is in use, and not a finger.
    has_keys: bool,
    mouse: IVec2,
    modifiers: Modifiers,
    now: Seconds,
    wheeled_at: Seconds,
    can_go_back: bool,
}

/// A panel that can be opened beside the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Settings,
    Levels,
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
    Selection(CellRect),
    Paste,
}

impl Editor {
    fn new(draft: Draft, store: Store, origin: Origin, focus: Option<Cell>) -> Editor {
        Editor {
            focus: focus.or(Some(draft.level().start())),
            start: World::new(draft.level().clone()),
            draft,
            store,
            origin,
            recovery_folder: recovery::folder(),
            recovery: None,
            offer: None,
            kept: (0, 0.0),
            is_outdated: false,
            fault: None,
            roster: None,
            request: None,
            new_name: String::new(),
            deleted_at: None,
            tool: Tool::Brush,
            brush: Tile::Solid.into(),
            adjusted: None,
            holding: Holding::Nothing,
            clipboard: None,
            mode: Mode::Ready,
            stroke_end: None,
            toast: None,
            camera: Camera { origin: IVec2::ZERO, zoom: CELL },
            corner: IVec2::ZERO,
            shows_arc: true,
            side: None,
            page: 0,
            palette_page: 0,
            arcs: None,
            tracks: Vec::new(),
            solver_view: SolverView::default(),
            shown_trap: None,
            analysed: None,
            window: (IVec2::ZERO, 1),
            layout: Layout::new(IVec2::ZERO, 1, false, false),
            has_keys: true,
            mouse: IVec2::NEG_ONE,
            modifiers: Modifiers::default(),
            now: 0.0,
            wheeled_at: 0.0,
            can_go_back: false,
        }
    }

    fn say(&mut self, text: &str) {
        self.toast = Some(Toast::new(text, Color::Yellow, self.now));
    }

    fn refuse(&mut self, why: &str) {
        self.toast = Some(Toast::new(why, Color::Orange, self.now));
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

    fn selection(&self) -> Option<CellRect> {
        if let Holding::Selection(area) = self.holding { Some(area) } else { None }
    }

    fn select(&mut self, area: Option<CellRect>) {
        self.holding = area.map_or(Holding::Nothing, Holding::Selection);
    }

    fn deselect(&mut self) {
        if !self.is_pasting() {
            self.select(None);
        }
    }

    fn apply(&mut self, edit: Edit) {
        let result = self.draft.apply(edit);
        self.report(result);
    }

    fn revise(&mut self, edit: Edit) {
        let result = self.draft.revise(edit);
        self.report(result);
    }

    /// Says why an edit was refused, if it was.
    fn report(&mut self, result: Result<(), TextError>) {
        if let Err(error) = result {
            self.refuse(&format!("{}: {}", error.message(), error.help()));
        }
    }

    /// Takes in what has changed round the editor, which on its first frame is everything.
    fn catch_up(&mut self, ctx: &mut Context) {
        (self.now, self.can_go_back) = (ctx.now, ctx.can_go_back);
        self.has_keys = ctx.prompts().has_keys();
        if self.focus.is_some() {
            self.clipboard = ctx.clipboard.take();
            self.resume(&mut ctx.drafts);
            self.offer_orphan();
        }
        self.follow_game(ctx);
        self.follow_window((window_size(), text_scale()));
        self.watch_file();
    }

    /// Brings the arcs, the tracks and the solver up to date with the level.
    fn analyse(&mut self) {
        if self.analysed.replace(self.draft.revision()) != Some(self.draft.revision()) {
            self.arcs = None;
            self.start = World::new(self.draft.level().clone());
            self.tracks = tracks::tracks(&self.start);
            self.solver_view.ask(&self.start);
        }
        self.solver_view.work();
        self.follow_trap();
        self.aim_arcs();
    }
}

impl Screen for Editor {
    fn enter(&mut self, ctx: &mut Context) {
        self.catch_up(ctx);
        self.analyse();
    }

    fn frame(&mut self, ctx: &mut Context, input: &Input) -> Next {
        ctx.sound.music(None);
        self.catch_up(ctx);
        let was_asking = self.question().is_some();
        for (index, &signal) in input.signals.iter().enumerate() {
            if self.can_skip(signal, input.signals.get(index + 1)) {
                continue;
            }
            let next = self.take(signal);
            self.carry_out(ctx);
            if !matches!(next, Next::Stay) {
                // The releases of these keys will go to another screen.
                self.modifiers = Modifiers::default();
                self.keep();
                ctx.toast = self.toast.take().or(ctx.toast.take());
                return next;
            }
        }
        if input.lost_focus {
            self.modifiers = Modifiers::default();
            self.finish_gesture();
        }
        self.mouse = input.mouse.as_ivec2();
        self.camera =
            self.camera.kept_in(CellRect::of(self.draft.level()).size(), self.layout.view());
        self.keep_if_due();
        self.analyse();
        // An old message would lie over a new question.
        let is_new_question = self.question().is_some() && !was_asking;
        ctx.toast = self.toast.take().or(ctx.toast.take().filter(|_| !is_new_question));
        Next::Stay
    }

    fn tick(&mut self, _: &mut Context, _: Buttons) {
        self.scroll_with_drag();
    }

    fn draw(&self, _: &mut Context) {
        self.draw_all();
    }

    #[cfg(target_arch = "wasm32")]
    fn level_path(&self) -> std::path::PathBuf {
        self.store.path().into()
    }

    fn toast_place(&self, _: &Context) -> Place {
        Place { area: self.layout.view(), anchor: vec2(0.5, 0.0), scale: self.layout.scale }
    }

    fn may_close(&mut self) -> bool {
        self.finish_gesture();
        self.keep();
        let has_edits = self.would_lose_work();
        if has_edits {
            self.mode = Mode::Asking(Question::Unsaved(Exit::Quit));
        }
        !has_edits
    }

    fn close(&mut self, ctx: &mut Context) {
        ctx.clipboard = self.clipboard.take();
        ctx.saved_copy = self.saved_copy().or(self.store.edited_map());
        self.shelve(&mut ctx.drafts);
    }
}
