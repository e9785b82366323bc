//! The screen's text: what a kind is called, the verdict, and the tip that says what to do next.

use snap8::import::{Kind, Selector};
use snap8::level::{Tile, printable};

use super::input::KEYS;
use super::state::{Action, State};
use crate::analysis::FitProgress;
use crate::analysis::wording::fit;
use crate::app::IN_BROWSER;
use crate::app::gfx::Color;
use crate::platform::files;

/// What the map calls a kind, or else its number.
pub fn title(kind: &Kind) -> String {
    let (inner, tile) = match &kind.selector {
        Selector::InLayer(inner, _) => (&**inner, "Tile"),
        sprite => (sprite, "Sprite"),
    };
    match inner {
        _ if !kind.name.is_empty() => printable(&kind.name),
        Selector::Tiles(numbers) if let [number] = numbers[..] => format!("{tile} {number}"),
        Selector::Values(numbers) if let [number] = numbers[..] => format!("Value {number}"),
        _ => "No name".into(),
    }
}

/// How many there are of a kind, and its layer or its flags.
pub fn details(kind: &Kind) -> String {
    let group = |group: &Selector| match group {
        Selector::InLayer(_, layer) if !layer.is_empty() => format!(" in {}", printable(layer)),
        Selector::Flag(flag) => format!(", flag {flag}"),
        _ => String::new(),
    };
    let place = if matches!(kind.selector, Selector::Tiles(_)) { " on the map" } else { "" };
    format!("{}{place}{}", kind.count, String::from_iter(kind.groups.iter().map(group)))
}

pub fn meaning(tiles: &[Tile]) -> String {
    match tiles {
        [tile] => tile.name().into(),
        _ => "mixed".into(),
    }
}

/// The label of the button that chooses `scope`.
pub fn scope(scope: &Selector, kind: Option<&Kind>) -> String {
    match scope {
        Selector::Cell(..) => "This cell".into(),
        Selector::Flag(flag) => format!("Flag {flag}"),
        Selector::InLayer(inner, _) if **inner == Selector::Any => "Its layer".into(),
        _ => match kind.map_or(1, |kind| kind.count) {
            1 => "This kind".into(),
            count => format!("All {count}"),
        },
    }
}

pub fn verdict(state: &State) -> (String, Color) {
    match &state.map.loaded {
        Err(why) => (format!("Not playable yet: {why}"), Color::Orange),
        Ok(_) if state.map.goal.is_none() => ("There is no goal yet".into(), Color::Orange),
        Ok(_) => match state.fit_progress() {
            Some(FitProgress::Searching) => ("Looking for a jump that fits…".into(), Color::Silver),
            Some(FitProgress::Found { level, fit }) => {
                (format!("Found: {}", fit::sentence(level, fit)), Color::Yellow)
            }
            Some(FitProgress::Failed { timed_out }) => {
                (format!("No fit: {}", fit::none_found(timed_out)), Color::Red)
            }
            _ => state.solver_view.badge().unwrap_or((String::new(), Color::Silver)),
        },
    }
}

/// Says what the `hovered` widget does, or else what to do next.
pub fn tip(state: &State, hovered: Option<Action>) -> (String, Color) {
    if let Some(tip) = hovered.filter(|_| state.has_keyboard).and_then(|it| widget_tip(state, it)) {
        return (tip, Color::White);
    }
    if let Some(error) = &state.map.side_file.save_error {
        return (format!("Not saved, so it lasts only until you leave. {error}"), Color::Red);
    }
    let click = if state.has_keyboard { "Click" } else { "Tap" };
    let stacked = state.selection.cell.map_or(0, |cell| state.map.kinds_at(cell).len());
    let tip = match (state.placing, &state.map.loaded) {
        (Some(Tile::Start), _) => format!("{click} where the player starts."),
        (Some(_), _) => format!("{click} where the goal is."),
        _ if stacked > 1 => {
            format!("Choose what it means. {click} again for the next of the {stacked} kinds here.")
        }
        (_, Err(_)) if state.selected_kind().is_some_and(|kind| !kind.groups.is_empty()) => {
            "Choose what it means. Its layer or flag takes many kinds at once.".into()
        }
        _ if state.scope().is_some() => "Choose what it means from the palette.".into(),
        _ if state.map.kinds().is_empty() => "There is nothing here to point at.".into(),
        (_, Err(_)) => format!("{click} a wall, and choose the solid tile. Start moves the start."),
        _ if state.map.goal.is_none() => format!(
            "Press Goal to put one, or {} the thing that is the goal.",
            click.to_lowercase()
        ),
        (_, Ok(loaded)) if let Some(warning) = loaded.warnings.first() => format!("But {warning}."),
        (_, Ok(loaded)) if let Some(error) = &loaded.art_error => format!("But {error}."),
        _ if state.map.side_file.can_undo() && !IN_BROWSER => {
            let name = state.map.side_file.path().file_name().unwrap_or_default();
            format!(
                "Saved in {}. The arrow keys run the player.",
                files::display_path(name.as_ref())
            )
        }
        _ => format!("{click} anything that is taken for the wrong thing. Drag to look around."),
    };
    (tip, Color::Silver)
}

fn widget_tip(state: &State, action: Action) -> Option<String> {
    let tip = match action {
        Action::Give(tile) => return Some(format!("{}: {}", tile.name(), tile.about())),
        Action::Select(row) => {
            let kind = &state.map.kinds()[*state.map.order.get(row)?];
            let tiles = Vec::from_iter(kind.taken_for.iter().map(|tile| tile.name())).join(", ");
            return Some(format!("{}: {}. Taken for: {tiles}", title(kind), details(kind)));
        }
        Action::Scope(_) => "What the meaning is given to",
        Action::Reset => "Take back the meaning that was given, so that it is guessed again",
        Action::Place(Tile::Start) => "Put the start with a click",
        Action::Place(_) => "Put the goal with a click",
        Action::Fit => "The least change of jump or run that finishes it, for the whole file",
        Action::Play => "Play it at full size, and come back",
        Action::AddLowerRows => "Add rows 32-63, which some carts use for map and some for sprites",
        Action::ToggleLevels => "The project's levels. They share their meanings",
        _ => return None,
    };
    let key = KEYS.name_for(action).map(|key| format!(" ({key})"));
    Some(format!("{tip}{}", key.unwrap_or_default()))
}
