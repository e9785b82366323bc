//! [`Action`]: everything that a key or a button can ask for, and the table of keyboard shortcuts.
//! The panels' buttons hold actions, `input` looks them up, and `commands` carries them out.

use glam::IVec2;
use macroquad::input::KeyCode as K;
use snap8::level::{Ability, Direction, Upgrade};

use super::dialog::Answer;
use super::level_list::LevelCommand;
use super::tools::{NumberField, TextField, Tool};
use crate::app::ui::{KeyRow, KeyTable, ctrl, key, plain, repeating};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    SelectTool(Tool),
    /// Picks the brush at this index in the palette. Index 0 is air.
    PickBrush(usize),
    /// Picks the brush this many places further on in the palette.
    NextBrush(i32),
    NextPalettePage,
    /// Goes this many pages on in the side panel or the help.
    TurnPage(i32),
    /// Shows the solver's verdict in full.
    ShowVerdict,
    /// Looks for a *fit*: a feel with which the level can be finished.
    Fit,
    /// Puts the fit that was found into the level's header.
    KeepFit,
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    /// Mirrors the tiles that are being pasted, left to right.
    Mirror,
    ClearSelection,
    /// Scrolls the view in a direction.
    Pan(IVec2),
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    /// Shows or hides the jump arc: where a running jump from a cell would go.
    ToggleArc,
    /// Shows or hides the solver's route to the goal.
    ToggleRoute,
    /// Shows or hides the cells that the solver has found the player can reach.
    ToggleReach,
    /// Shows the way into the next trap: a place from which the level cannot be finished.
    NextTrap,
    TogglePanel(SidePanel),
    Level(LevelCommand),
    Help,
    /// Opens the screen of meanings for the cart or map that the level was imported from.
    Meanings,
    Play,
    PlayFromCursor,
    Save,
    /// Cancels whatever is half done, or else leaves.
    Escape,
    /// Goes back to the screen that opened the editor.
    Leave,
    Quit,
    /// Marks a widget as a number's slider. Pressing on it starts a drag.
    DragSlider(NumberField),
    /// Changes a number by this many of its steps.
    StepNumber(NumberField, i32),
    ToggleAbility(Ability),
    /// Sets a key in the level's header to a value.
    SetKey(&'static str, &'static str),
    /// Starts typing in a text field.
    EditText(TextField),
    /// Adds this many cells at a side of the level, which is given as a unit vector.
    Resize(IVec2, i32),
    /// Sets the direction of the Adjust tool's selected *thing*: a tile with its own settings.
    SetDirection(Direction),
    /// Sets what that thing gives, if it is an ability pickup.
    SetUpgrade(Upgrade),
    /// Links that thing to whatever is clicked next.
    BeginLink,
    /// Gives that thing a channel of its own.
    Unlink,
    /// Makes that thing the brush.
    UseAsBrush,
    /// Removes that thing's own settings.
    ResetThing,
    Answer(Answer),
}

/// A panel that can be opened beside the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidePanel {
    Tuning,
    Levels,
}

/// Each row is a line of the help: the keys as they are shown, what they do, and their bindings.
/// A row that shows no keys is a heading or a gap.
#[rustfmt::skip]
pub const KEYS: KeyTable<Action> = { use Action::*; KeyTable(&[
    KeyRow("", "Tools", &[]),
    KeyRow("B  X", "brush, eraser",
        &[(plain(K::B), SelectTool(Tool::Brush)), (plain(K::X), SelectTool(Tool::Eraser))]),
    KeyRow("R  F", "rectangle, fill",
        &[(plain(K::R), SelectTool(Tool::Rectangle)), (plain(K::F), SelectTool(Tool::Fill))]),
    KeyRow("L", "ramp", &[(plain(K::L), SelectTool(Tool::Ramp))]),
    KeyRow("I  Ctrl+click", "eyedropper", &[(plain(K::I), SelectTool(Tool::Eyedropper))]),
    KeyRow("right button", "erase", &[]),
    KeyRow("Shift+click", "line", &[]),
    KeyRow("1-9  [ ]", "choose a tile", &[
        (plain(K::Key1), PickBrush(1)), (plain(K::Key2), PickBrush(2)),
        (plain(K::Key3), PickBrush(3)), (plain(K::Key4), PickBrush(4)),
        (plain(K::Key5), PickBrush(5)), (plain(K::Key6), PickBrush(6)),
        (plain(K::Key7), PickBrush(7)), (plain(K::Key8), PickBrush(8)),
        (plain(K::Key9), PickBrush(9)),
        (repeating(K::LeftBracket), NextBrush(-1)), (repeating(K::RightBracket), NextBrush(1))]),
    KeyRow("S", "select, then move", &[(plain(K::S), SelectTool(Tool::Select))]),
    KeyRow("A", "adjust or link", &[(plain(K::A), SelectTool(Tool::Adjust))]),
    KeyRow("Ctrl+A  Del", "select all, clear", &[(ctrl(K::A), SelectAll),
        (plain(K::Delete), ClearSelection), (plain(K::Backspace), ClearSelection)]),
    KeyRow("Ctrl+C X V", "copy, cut, paste",
        &[(ctrl(K::C), Copy), (ctrl(K::X), Cut), (ctrl(K::V), Paste)]),
    KeyRow("M", "mirror a paste", &[(plain(K::M), Mirror)]),
    KeyRow("Ctrl+Z  Y", "undo, redo", &[(ctrl(K::Z).shifted().repeating(), Redo),
        (ctrl(K::Z).repeating(), Undo), (ctrl(K::Y).repeating(), Redo)]),
    KeyRow("", "", &[]),
    KeyRow("", "File", &[]),
    KeyRow("Ctrl+S", "save", &[(ctrl(K::S), Save)]),
    KeyRow("Esc", "cancel, or leave", &[(plain(K::Escape), Escape)]),
    KeyRow("Ctrl+Q", "quit", &[(ctrl(K::Q), Quit)]),
    KeyRow("", "", &[]),
    KeyRow("", "View", &[]),
    KeyRow("wheel  + -", "zoom", &[(repeating(K::Equal), ZoomIn), (repeating(K::KpAdd), ZoomIn),
        (repeating(K::Minus), ZoomOut), (repeating(K::KpSubtract), ZoomOut)]),
    KeyRow("0", "the whole level",
        &[(key(K::Key0), ZoomToFit), (key(K::Kp0), ZoomToFit), (key(K::Home), ZoomToFit)]),
    KeyRow("Space+drag", "pan", &[]),
    KeyRow("middle drag", "pan", &[]),
    KeyRow("←→↑↓", "pan", &[(repeating(K::Left), Pan(IVec2::NEG_X)), (repeating(K::Right), Pan(IVec2::X)),
        (plain(K::Up).repeating(), Pan(IVec2::NEG_Y)),
        (plain(K::Down).repeating(), Pan(IVec2::Y))]),
    KeyRow("", "", &[]),
    KeyRow("", "Level", &[]),
    KeyRow("T", "tune, name, theme", &[(plain(K::T), TogglePanel(SidePanel::Tuning))]),
    KeyRow("PgUp  PgDn", "turn a panel's pages",
        &[(repeating(K::PageUp), TurnPage(-1)), (repeating(K::PageDown), TurnPage(1))]),
    KeyRow("N", "a map's meanings", &[(plain(K::N), Meanings)]),
    KeyRow("drag a handle", "resize", &[]),
    KeyRow("", "", &[]),
    KeyRow("", "A game's levels", &[]),
    KeyRow("Ctrl+O", "the list", &[(ctrl(K::O), TogglePanel(SidePanel::Levels))]),
    KeyRow("Tab", "next; Shift: previous", &[
        (plain(K::Tab).shifted(), Level(LevelCommand::OpenNext(-1))),
        (plain(K::Tab), Level(LevelCommand::OpenNext(1)))]),
    KeyRow("Ctrl+N  D", "new, duplicate",
        &[(ctrl(K::N), Level(LevelCommand::New)), (ctrl(K::D), Level(LevelCommand::Duplicate))]),
    KeyRow("F2", "rename", &[(key(K::F2), EditText(TextField::NewLevelName))]),
    KeyRow("Ctrl+↑ ↓", "move in the list", &[(ctrl(K::Up), Level(LevelCommand::Move(-1))),
        (ctrl(K::Down), Level(LevelCommand::Move(1)))]),
    KeyRow("Ctrl+Del", "delete the level", &[(ctrl(K::Delete), Level(LevelCommand::Delete))]),
    KeyRow("", "", &[]),
    KeyRow("", "Try it", &[]),
    KeyRow("E", "play, and come back", &[(plain(K::E), Play)]),
    KeyRow("P", "play from the cursor", &[(plain(K::P), PlayFromCursor)]),
    KeyRow("J", "jump arc", &[(plain(K::J), ToggleArc)]),
    KeyRow("G", "the solver's route", &[(plain(K::G), ToggleRoute)]),
    KeyRow("K", "the way into a trap", &[(plain(K::K), NextTrap)]),
    KeyRow("V", "what can be reached", &[(plain(K::V), ToggleReach)]),
    KeyRow("", "", &[(plain(K::F1), Help), (plain(K::H), Help), (plain(K::Slash), Help)]),
])};
