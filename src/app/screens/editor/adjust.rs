//! The Adjust tool: it gives one thing a speed, a direction, a phase, a path or words of its own.
//! [`Edit::Adjust`] finds a digit for it, so the user never has to.

use glam::ivec2;
use snap8::collide::Cell;
use snap8::edit::{CellRect, Edit};
use snap8::level::{Direction, Level, Setting, Thing, Tile};

use super::Editor;
use super::action::Action;
use super::dial::Dial;
use super::form::{Control, Form};
use super::pointer::{DragKind, Tool};
use super::typing::Field;

/// What is in a cell, with its settings if it has any.
pub fn thing_in(level: &Level, cell: Cell) -> Thing {
    level.thing(cell).cloned().unwrap_or_else(|| level.tile(cell).into())
}

fn has_settings(tile: Tile) -> bool {
    Setting::ALL.iter().any(|&setting| tile.takes(setting))
}

/// The cells of the one thing in `cell`: all of a platform.
pub fn extent(level: &Level, cell: Cell) -> CellRect {
    let row = level.row_of(cell);
    CellRect::between(Cell::new(row.start, cell.y), Cell::new(row.end - 1, cell.y))
}

impl Editor {
    /// The cell that the panel is about. An undo may have taken its thing away.
    pub(super) fn adjusted_cell(&self) -> Option<Cell> {
        let is_in_hand = self.tool == Tool::Adjust;
        self.adjusted.filter(|&cell| is_in_hand && has_settings(self.draft.level().tile(cell)))
    }

    pub(super) fn adjusted_thing(&self) -> Option<Thing> {
        Some(thing_in(self.draft.level(), self.adjusted_cell()?))
    }

    /// Changes the adjusted thing, in place of the open undo step.
    pub(super) fn adjust(&mut self, change: impl FnOnce(&mut Thing)) {
        if let Some((cell, mut thing)) = self.adjusted_cell().zip(self.adjusted_thing()) {
            change(&mut thing);
            self.revise(Edit::Adjust(cell, &thing));
        }
    }

    /// Where the adjusted thing would be at the end of its path, if it has one.
    pub(super) fn path_end(&self) -> Option<CellRect> {
        let (cell, thing) = self.adjusted_cell().zip(self.adjusted_thing())?;
        let end = *thing.corners(cell).last().filter(|_| !thing.path.is_empty())?;
        Some(extent(self.draft.level(), cell).shifted(ivec2(end.x - cell.x, end.y - cell.y)))
    }

    /// Takes hold of the end of the path, or else of what is in `cell`.
    pub(super) fn press_to_adjust(&mut self, cell: Cell) -> Option<DragKind> {
        if self.path_end().is_some_and(|end| end.contains(cell)) {
            return Some(DragKind::Path { is_new: false });
        }
        (self.adjusted, self.side, self.page) = (Some(cell), None, 0);
        let takes_path = self.draft.level().tile(cell).takes(Setting::Path);
        takes_path.then_some(DragKind::Path { is_new: true })
    }

    /// Lays the path along a move of the pointer.
    pub(super) fn draw_path(&mut self, from: Cell, to: Cell, is_new: bool) {
        self.adjust(|thing| {
            if is_new {
                thing.path.clear();
            }
            thing.extend_path(ivec2(to.x - from.x, to.y - from.y));
        });
    }

    /// A sign that has just been painted has nothing to say yet, so its words are asked for.
    pub(super) fn ask_for_words(&mut self, cell: Cell) {
        let thing = thing_in(self.draft.level(), cell);
        if thing.tile.takes(Setting::Text) && thing.text.is_empty() {
            self.perform(Action::Use(Tool::Adjust));
            self.adjusted = Some(cell);
            self.begin_typing(Field::Sign);
        }
    }

    pub(super) fn thing_form(&self) -> Form {
        const HOW: &str = "Choose a platform, saw, walker, turret, spring, sign or the like, to give it \
                           a speed, direction, path or words of its own.";
        let close = Action::Use(Tool::Brush);
        let Some(thing) = self.adjusted_thing() else {
            return Form {
                pinned: 0,
                title: "Adjust".into(),
                controls: vec![Control::Note(HOW.into())],
                close,
            };
        };
        let (tile, mut controls) = (thing.tile, Vec::new());
        let way = |way: Direction| {
            let is_on = thing.path.is_empty() && thing.facing() == Some(way);
            (way.name().into(), Action::WidgetKind(way), is_on)
        };
        if tile.takes(Setting::Direction) {
            controls.push(Control::Buttons("", tile.directions().into_iter().map(way).collect()));
        }
        let dials = [tile.speed_key(), tile.ticks_key()].into_iter().flatten().map(Dial::Own);
        let phase = tile.takes(Setting::Phase).then_some(Dial::Phase);
        controls.extend(dials.chain(phase).map(|dial| self.dial(dial)));
        controls.extend(tile.takes(Setting::Text).then(|| self.text_box(Field::Sign, 4)));
        let mut commands = vec![("Paint more".into(), Action::PaintMore, false)];
        commands.extend((!thing.is_plain()).then(|| ("Reset".into(), Action::Reset, false)));
        controls.push(Control::Buttons("", commands));
        controls.extend(tile.takes(Setting::Path).then(|| {
            Control::Note(String::from(match thing.path.is_empty() {
                true => "Drag from it to lay a path round corners.",
                false => "Drag the path's end to go on or back. End where it began for a loop.",
            }))
        }));
        Form { title: tile.name().into(), controls, pinned: 0, close }
    }
}
