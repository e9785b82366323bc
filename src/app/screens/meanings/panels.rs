//! The widgets round the map: a toolbar above, a status bar below, and a pane with the list of
//! kinds. While something is selected, the *inspector* takes the pane's lower part, with the palette
//! of meanings. Lengths are in points.

use glam::{IVec2, ivec2};
use snap8::import::Kind;
use snap8::level::{Theme, Tile, printable};

use super::state::{Action, State};
use super::wording;
use crate::analysis::FitProgress;
use crate::app::IN_BROWSER;
use crate::app::gfx::{CELL, Canvas, Color, Font, Rect, SpriteStyle, TOOL_CHAR, wrap};
use crate::app::ui::ellipsis::cut_end;
use crate::app::ui::{Panel, WidgetKind};
use crate::app::view::sliders::FIT_LABEL;
use crate::app::view::tile_icons::{button_image, thing_label, tile_sprite};

pub const ROW_HEIGHT: i32 = 38;
const PADDING: i32 = 3;
/// The height of every button, and the width of one in the palette.
const BUTTON: i32 = 3 * CELL + 4;
/// The side of a kind's picture in the list.
const THUMBNAIL: i32 = 32;
const PANE_WIDTH: i32 = 10 * BUTTON + 2 * PADDING;
/// In a narrower window the verdict may take two lines, and the pane may go below the map.
const MIN_WIDE_WINDOW: i32 = 700;

pub struct Layout {
    pub map: Rect,
    /// Empty if the inspector leaves no room for it.
    pub list: Rect,
    inspector: Rect,
    status_bar: Rect,
}

impl Layout {
    pub fn of(state: &State) -> Layout {
        let (window, mut map) = (state.window, Rect { pos: IVec2::ZERO, size: state.window });
        map.cut_top(toolbar(state).area.size.y);
        let is_narrow = window.x < MIN_WIDE_WINDOW;
        let status_bar = map.cut_bottom((3 + i32::from(is_narrow)) * TOOL_CHAR.y + 2 * PADDING);
        let is_stacked = is_narrow && 4 * window.x < 5 * window.y;
        let width = if is_stacked { window.x } else { PANE_WIDTH };
        let height = inspector(state, Rect::new(0, 0, width, 0), false).area.size.y;
        let mut list = match is_stacked {
            true => map.cut_bottom((map.size.y * 9 / 20).max(height)),
            false => map.cut_right(width),
        };
        let has_room = height == 0 || list.size.y - height >= BUTTON + 2 * ROW_HEIGHT;
        let inspector = list.cut_bottom(if has_room { height } else { list.size.y });
        map.size = map.size.max(IVec2::ONE);
        Layout { map, list, inspector, status_bar }
    }

    /// How many rows the list shows under its heading.
    pub fn rows(&self) -> usize {
        ((self.list.size.y - BUTTON - 3 * PADDING) / ROW_HEIGHT).max(0) as usize
    }
}

/// Every panel. `hovered` is the action under the pointer, which the status bar explains.
pub fn all(state: &State, hovered: Option<Action>) -> [Panel<Action>; 4] {
    let layout = Layout::of(state);
    [
        toolbar(state),
        list(state, &layout),
        status_bar(state, layout.status_bar, hovered),
        inspector(state, layout.inspector, true),
    ]
}

/// What a click at a pixel of the window would do.
pub fn action_at(state: &State, pixel: IVec2) -> Option<Action> {
    if state.map_area().contains(pixel) {
        return None;
    }
    all(state, None).iter().rev().find_map(|panel| Some(panel.hit(pixel / state.scale)?.0))
}

pub fn draw(state: &State) {
    let mouse = state.has_keyboard.then_some(state.mouse.as_vec2());
    for panel in all(state, action_at(state, state.mouse)) {
        state.ui_space().show(&panel, mouse);
    }
}

fn framed(area: Rect) -> Panel<Action> {
    let border = (area.size.y > 0).then_some(Color::Navy);
    let mut panel = Panel::tools(area, border);
    panel.button_height = BUTTON;
    panel
}

/// Adds a button at the right of `line`, which is measured from the panel's corner.
fn button_on_right(panel: &mut Panel<Action>, line: &mut Rect, text: &str, action: Option<Action>) {
    let area = line.cut_right(panel.button_size(text).0.x);
    line.cut_right(PADDING);
    panel.add(
        Rect { size: ivec2(area.size.x, BUTTON), ..area },
        WidgetKind::Button(text.into()),
        action,
    );
}

/// Adds as much of `text` as fits in `line`, which is as high as a button.
fn heading(panel: &mut Panel<Action>, line: Rect, text: &str) {
    let text = cut_end(text, Font::Tool.columns_in(line.size.x - PADDING));
    panel.label(&text, line.pos.x + PADDING, line.pos.y + (BUTTON - TOOL_CHAR.y) / 2, Color::White);
}

fn toolbar(state: &State) -> Panel<Action> {
    let (map, width) = (&state.map, state.window.x);
    let level = format!("Level {}/{}", map.level_index() + 1, map.levels.len());
    let buttons = [
        ("Play", Action::Play, state.run.is_some()),
        ("Start", Action::Place(Tile::Start), map.list.is_some()),
        ("Goal", Action::Place(Tile::Goal), state.run.is_some()),
        ("Undo", Action::Undo, map.side_file.can_undo()),
        ("Redo", Action::Redo, map.side_file.can_redo()),
        ("-", Action::ZoomOut, true),
        ("+", Action::ZoomIn, true),
    ];
    let levels = (map.levels.len() > 1).then_some((&*level, Action::ToggleLevels, true));
    let rows = map.is_half_a_cart().then_some(("64 rows", Action::AddLowerRows, true));
    let back = (state.can_go_back && !IN_BROWSER).then_some(("Back", Action::Leave, true));
    let (mut panel, mut at) = (framed(Rect::new(0, 0, width, BUTTON)), IVec2::splat(PADDING));
    for (text, action, is_enabled) in buttons.into_iter().chain(levels).chain(rows).chain(back) {
        let button = panel.flow(text, &mut at, width - PADDING, action);
        button.action = is_enabled.then_some(action);
        button.is_highlighted = state.placing.map(Action::Place) == Some(action)
            || action == Action::ToggleLevels && state.lists_levels;
    }
    let file = map.source.path.file_name().unwrap_or_default().to_string_lossy();
    let level = map.levels.get(map.level_index()).map(|name| format!(" · {name}"));
    let name = printable(&format!("{file}{}", level.unwrap_or_default()));
    let name_at = width - 2 * PADDING - Font::Tool.width(&name);
    if name_at > at.x {
        panel.label(&name, name_at, at.y + (BUTTON - TOOL_CHAR.y) / 2, Color::Silver);
    }
    panel.area.size.y = at.y + BUTTON + PADDING;
    panel
}

fn list(state: &State, layout: &Layout) -> Panel<Action> {
    let (mut panel, count) = (framed(layout.list), state.row_count());
    if layout.rows() == 0 {
        return panel;
    }
    let mut rest = Rect { pos: IVec2::ZERO, ..layout.list }.grown(-PADDING);
    let (mut line, shown) =
        (rest.cut_top(BUTTON), state.scroll..count.min(state.scroll + layout.rows()));
    rest.cut_top(PADDING);
    let noun = if state.lists_levels { "Levels" } else { "Kinds" };
    if shown.len() < count {
        button_on_right(
            &mut panel,
            &mut line,
            "▼",
            (shown.end < count).then_some(Action::TurnPage(1)),
        );
        button_on_right(
            &mut panel,
            &mut line,
            "▲",
            (shown.start > 0).then_some(Action::TurnPage(-1)),
        );
        heading(&mut panel, line, &format!("{noun} {}-{} of {count}", shown.start + 1, shown.end));
    } else {
        heading(&mut panel, line, &format!("{noun}: {count}"));
    }
    let selected =
        if state.lists_levels { Some(state.map.level_index()) } else { state.selected_row() };
    for row in shown {
        let mut area = rest.cut_top(ROW_HEIGHT);
        let (widget, action) = if state.lists_levels {
            area = area.grown(-1);
            let name =
                cut_end(&printable(&state.map.levels[row]), Font::Tool.columns_in(area.size.x));
            (WidgetKind::Button(name), Action::OpenLevel(row))
        } else {
            let kind = &state.map.kinds()[state.map.order[row]];
            (WidgetKind::Image(row_image(kind, area.size - 2, theme(state))), Action::Select(row))
        };
        panel.add(area, widget, action).is_highlighted = selected == Some(row);
    }
    panel
}

fn theme(state: &State) -> Theme {
    state.map.level().map_or(Theme::ALL[0], |level| level.theme())
}

/// A kind's picture, name and count, and at the right what it is taken for.
fn row_image(kind: &Kind, size: IVec2, theme: Theme) -> Canvas {
    let mut canvas = Canvas::new(size);
    canvas.fill(canvas.area(), Color::Navy);
    let mut rest = canvas.area().grown(-2);
    let frame = rest.cut_left(THUMBNAIL);
    canvas.fill(frame, Color::Black);
    match &kind.picture {
        Some(picture) => {
            let size = (picture.size * THUMBNAIL / picture.size.max_element()).max(IVec2::ONE);
            canvas.sprite(&picture.to_image(size), frame.pos + (frame.size - size) / 2);
        }
        None => canvas.fill(frame.grown(-CELL), Color::Lavender),
    }
    rest.cut_left(2 * PADDING);
    let is_air = kind.taken_for == [Tile::Air];
    let icon = rest.cut_right(3 * CELL);
    let icon = Rect { pos: icon.pos + ivec2(0, CELL / 2), size: IVec2::splat(3 * CELL) };
    canvas.sprite_in(tile_sprite(kind.taken_for[0], theme).image(), icon, SpriteStyle::default());
    rest.cut_right(2 * PADDING);

    let (mut top, meaning) = (rest.cut_top(TOOL_CHAR.y + 1), wording::meaning(&kind.taken_for));
    let meaning = cut_end(&meaning, Font::Tool.columns_in(top.size.x / 2));
    let color = if is_air { Color::Lavender } else { Color::Yellow };
    canvas.write(Font::Tool, &meaning, top.cut_right(Font::Tool.width(&meaning)).pos, color);
    top.cut_right(TOOL_CHAR.x);
    for (text, line, color) in
        [(wording::title(kind), top, Color::White), (wording::details(kind), rest, Color::Silver)]
    {
        canvas.write(
            Font::Tool,
            &cut_end(&text, Font::Tool.columns_in(line.size.x)),
            line.pos,
            color,
        );
    }
    canvas
}

/// The selection's name, the choice of scope and the palette. The panel grows to hold them, and is
/// empty with nothing selected. To measure it, the palette's `pictures` can be left out.
fn inspector(state: &State, area: Rect, pictures: bool) -> Panel<Action> {
    let (scopes, kind) = (state.scopes(), state.selected_kind());
    if scopes.is_empty() {
        return Panel::default();
    }
    let (mut panel, right) = (framed(area), area.size.x - PADDING);
    let kinds = state.kinds_in_scope();
    let mut tiles: Vec<_> = kinds.iter().flat_map(|kind| kind.taken_for.iter().copied()).collect();
    let cell_tile = state.selection.cell.zip(state.map.level()).map(|(cell, it)| it.tile(cell));
    tiles.extend(kinds.is_empty().then(|| cell_tile.unwrap_or(Tile::Air)));
    tiles.dedup();
    let title = match kinds[..] {
        [] => "This cell".into(),
        [kind] => wording::title(kind),
        _ => format!("{} kinds", kinds.len()),
    };
    let mut line = Rect::new(PADDING, PADDING, right - PADDING, BUTTON);
    button_on_right(&mut panel, &mut line, "×", Some(Action::Deselect));
    button_on_right(&mut panel, &mut line, "Reset", Some(Action::Reset));
    let meaning = format!(" → {}", wording::meaning(&tiles));
    let room = Font::Tool.columns_in(line.size.x - PADDING).saturating_sub(meaning.chars().count());
    heading(&mut panel, line, &(cut_end(&title, room.max(6)) + &meaning));

    let mut at = ivec2(PADDING, BUTTON + 2 * PADDING);
    for (index, scope) in scopes.iter().enumerate() {
        let button = panel.flow(&wording::scope(scope, kind), &mut at, right, Action::Scope(index));
        button.is_highlighted = index == state.selection.scope;
    }
    let (corner, columns) =
        (ivec2(PADDING, at.y + BUTTON + PADDING), ((right - PADDING) / BUTTON).max(1));
    let slot = |index: i32| Rect {
        pos: corner + ivec2(index % columns, index / columns) * BUTTON,
        size: IVec2::splat(BUTTON),
    };
    for (&tile, index) in Tile::ALL.iter().zip(0..).filter(|_| pictures) {
        let label = if tile == Tile::Air { "air".into() } else { thing_label(None, &tile.into()) };
        let image = button_image(&tile_sprite(tile, theme(state)), &label, BUTTON, tiles == [tile]);
        panel.add(slot(index), WidgetKind::Image(image), Action::Give(tile)).is_highlighted =
            tiles == [tile];
    }
    panel.area.size.y = area.size.y.max(slot(Tile::ALL.len() as i32 - 1).end().y + PADDING);
    panel
}

/// The verdict, and under it a tip.
fn status_bar(state: &State, area: Rect, hovered: Option<Action>) -> Panel<Action> {
    let mut panel = framed(area);
    let mut rest = Rect { pos: IVec2::ZERO, ..area }.grown(-PADDING);
    rest.cut_left(PADDING);
    let fit_label = match state.fit_progress() {
        Some(FitProgress::Offered) => Some(FIT_LABEL),
        Some(FitProgress::Found { .. }) => Some("Keep"),
        _ => None,
    };
    if let Some(label) = fit_label {
        button_on_right(&mut panel, &mut rest, label, Some(Action::Fit));
        panel.widgets[0].is_highlighted = true;
    }
    let (columns, rows) =
        (Font::Tool.columns_in(rest.size.x), (rest.size.y / TOOL_CHAR.y) as usize);
    for ((text, color), most) in
        [(wording::verdict(state), rows.saturating_sub(1)), (wording::tip(state, hovered), rows)]
    {
        let (lines, room) = (wrap(&text, columns), most.min((rest.size.y / TOOL_CHAR.y) as usize));
        for row in 0..room.min(lines.len()) {
            let line = if row + 1 == room {
                cut_end(&lines[row..].join(" "), columns)
            } else {
                lines[row].clone()
            };
            let at = rest.cut_top(TOOL_CHAR.y).pos;
            panel.label(&line, at.x, at.y, color);
        }
    }
    panel
}
