//! Builds the overlay's panels of text: the account of this tick, the log and the player's
//! state. Lengths are in points, the pixels of the tools' font.

use glam::IVec2;
use snap8::level::{Pixels, Ticks};
use snap8::sim::{Buttons, World};

use super::history::TickHistory;
use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR, wrap};
use crate::app::ui::{Lines, Panel, WidgetKind, wrapped};

/// A panel of text. A line's action is a tick, which a click on it seeks to.
pub type Text = Panel<Ticks>;

fn rows_in(area: Rect) -> usize {
    (area.size.y / TOOL_CHAR.y) as usize
}

/// A panel with as many of `lines` as fit in `area`, wrapped.
pub fn text(area: Rect, lines: Lines) -> Text {
    let (mut panel, columns) = (Panel::tools(area, None), Font::Tool.columns_in(area.size.x));
    let lines = lines.iter().flat_map(|(line, color)| wrapped(line, columns, *color));
    for ((line, color), row) in lines.take(rows_in(area)).zip(0..) {
        panel.label(&line, 0, row * TOOL_CHAR.y, color);
    }
    panel
}

/// The *account*: what happened in this tick, in sentences. *News*, such as a jump or a landing, is
/// white. Routine sentences, such as gravity's, are grey, and are dropped first if it does not fit.
pub fn account(area: Rect, history: &TickHistory, tick: Ticks) -> Text {
    let color = |is_news| if is_news { Color::White } else { Color::Silver };
    let mut lines = vec![(format!("Tick {tick}"), Color::Yellow)];
    lines.extend(history.account.told().map(|(sentence, is_news)| (sentence, color(is_news))));
    if tick == 0 {
        lines.push(("Nothing has happened yet.".into(), color(false)));
    }
    let height = |line: &(String, Color)| wrap(&line.0, Font::Tool.columns_in(area.size.x)).len();
    while lines.iter().map(height).sum::<usize>() > rows_in(area)
        && let Some(routine) = lines.iter().position(|line| line.1 == color(false))
    {
        lines.remove(routine);
    }
    text(area, lines)
}

/// Definitions of the overlay's terms, at the bottom of the account's `area`, if `account` leaves
/// room for them.
pub fn glossary(mut area: Rect, account: &Text) -> Option<Text> {
    const DEFINITIONS: &str = "Tick: one step of the game, 1/60 s.\n\
        Coyote: ticks left to jump, off a ledge.\n\
        Buffer: ticks that an early press is kept.";
    let lines = wrapped(DEFINITIONS, Font::Tool.columns_in(area.size.x), Color::Silver);
    // Leave an empty row below it. The test on the next line leaves another above.
    let rows = lines.len() + 1;
    let fits = account.widgets.len() + 1 + rows <= rows_in(area);
    fits.then(|| text(area.cut_bottom(rows as i32 * TOOL_CHAR.y), lines))
}

/// The news of the ticks round `now`, oldest first. `click` is the verb for its heading: "click" or
/// "tap".
pub fn log(area: Rect, history: &TickHistory, now: Ticks, click: &str) -> Text {
    /// The rows that rewound ticks leave for the ticks up to `now`.
    const MIN_PAST_ROWS: usize = 4;
    let last = history.log.keys().next_back().unwrap_or(&0);
    let digits = last.to_string().len();
    let columns = Font::Tool.columns_in(area.size.x).saturating_sub(digits + 1);
    let lines_of = |(&tick, news): (&Ticks, &String)| {
        let numbers = [tick.to_string()].into_iter().chain(std::iter::repeat(String::new()));
        let lines = wrap(news, columns).into_iter().zip(numbers);
        lines.map(|(line, number)| (format!("{number:>digits$} {line}"), tick)).collect::<Vec<_>>()
    };
    let purpose = if area.size.x >= 33 * TOOL_CHAR.x { " to go to its tick" } else { "" };
    let mut panel = text(area, vec![(format!("Log: {click} a line{purpose}"), Color::Blue)]);
    let free_rows = rows_in(area).saturating_sub(panel.widgets.len());
    // Ticks that were rewound stay listed, so that the list holds still under the pointer.
    let mut lines: Vec<_> =
        history.log.range(now + 1..).flat_map(lines_of).take(free_rows).collect();
    let rows_for_past = free_rows - lines.len().min(free_rows.saturating_sub(MIN_PAST_ROWS));
    let mut past_rows = 0;
    for entry in history.log.range(..=now).rev().map(lines_of) {
        if past_rows > 0 && past_rows + entry.len() > rows_for_past {
            break;
        }
        past_rows += entry.len();
        lines.splice(..0, entry);
    }
    for ((line, tick), row) in lines.into_iter().take(free_rows).zip(panel.widgets.len() as i32..) {
        let color =
            [Color::White, Color::Yellow, Color::Silver][(tick.cmp(&now) as i8 + 1) as usize];
        panel.add(
            Rect::new(0, row * TOOL_CHAR.y, area.size.x, TOOL_CHAR.y),
            WidgetKind::Label(line, color),
            tick,
        );
    }
    panel
}

/// The coyote, jump buffer and dash timers, and then as much of the player's state as fits.
pub fn state(area: Rect, world: &World, held: Buttons, frame_rate: f64) -> Text {
    /// The width of the column of names, in characters.
    const NAME_COLUMNS: usize = 7;
    let (player, tuning) = (world.player(), world.level().tuning());
    let columns = Font::Tool.columns_in(area.size.x).saturating_sub(NAME_COLUMNS);
    let timer = |name: &str, left: Ticks, total: Ticks, color| {
        let value = format!("{left}/{total}");
        // One square a tick, if that fits.
        let squares = (total as usize).min(columns.saturating_sub(2 * total.to_string().len() + 2));
        let full = (left.min(total) as usize * squares).div_ceil(total.max(1) as usize);
        let bar = "■".repeat(full) + &"□".repeat(squares - full);
        (
            format!("{name:<NAME_COLUMNS$}{bar} {value}"),
            if left > 0 { color } else { Color::Silver },
        )
    };
    let dash = match (world.abilities().dash, player.dash) {
        (false, _) => ("Dash   off".into(), Color::Silver),
        (true, 0) if player.dash_spent => ("Dash   spent".into(), Color::Silver),
        (true, left) => timer("Dash", left, tuning.dash_ticks, Color::Pink),
    };
    let mut lines = vec![
        timer("Coyote", player.coyote, tuning.coyote_ticks, Color::Green),
        timer("Buffer", player.buffer, tuning.buffer_ticks, Color::Orange),
        dash,
    ];
    let pair = |IVec2 { x, y }| format!("{}, {}", Pixels(x), Pixels(y));
    let held: Vec<_> =
        BUTTONS.iter().filter(|entry| held.has(entry.0)).map(|entry| entry.1).collect();
    let values = [
        ("x, y", pair(player.body.pos)),
        ("Speed", pair(player.velocity)),
        ("Ground", if player.grounded { "yes" } else { "no" }.into()),
        ("Held", held.join(" ")),
        ("Method", world.method().name().into()),
        ("FPS", format!("{frame_rate:.0}")),
    ];
    let values = values.into_iter().map(|(name, value)| {
        let gap = if value.chars().count() > columns { "\n" } else { "" };
        (format!("{name:<NAME_COLUMNS$}{gap}{value}"), Color::White)
    });
    lines.extend(values);
    text(area, lines)
}

/// The names of the game's buttons. Where only one can be shown, the earliest here is chosen.
pub const BUTTONS: [(Buttons, &str); 6] = [
    (Buttons::JUMP, "jump"),
    (Buttons::DASH, "dash"),
    (Buttons::LEFT, "←"),
    (Buttons::RIGHT, "→"),
    (Buttons::UP, "↑"),
    (Buttons::DOWN, "↓"),
];

#[cfg(test)]
mod tests {
    use glam::ivec2;
    use snap8::level::Level;
    use snap8::sim::Script;
    use snap8::timeline::Timeline;

    use super::*;
    use crate::app::ui::TEST_WINDOW_SIZES;
    use crate::app::view::overlay::layout::tests::{PHONES, layout};
    use crate::app::view::overlay::layout::{Page, split_text};
    use crate::app::view::overlay::legend::legend;

    /// All of a panel's text. Asserts that each widget is inside the panel and wide enough.
    fn words<A>(panel: &Panel<A>) -> String {
        let texts = panel.widgets.iter().filter_map(|widget| {
            let WidgetKind::Label(text, _) = &widget.kind else { return None };
            assert_eq!(widget.area.intersection(panel.area), widget.area, "{text}");
            assert!(Font::Tool.width(text) <= widget.area.size.x, "{text}");
            Some(text.trim())
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_window_shows_the_timers_the_legend_and_all_of_a_missed_jump() {
        let level = Level::parse(&format!("P....\n##...\n{}#####", ".\n".repeat(9))).unwrap();
        let mut timeline = Timeline::new(World::new(level));
        for buttons in "23 R, 1 RJ".parse::<Script>().unwrap().buttons() {
            timeline.step(buttons, &mut ());
        }
        let (history, now) = (TickHistory::of(&timeline), timeline.position());
        let windows = TEST_WINDOW_SIZES.into_iter().chain([ivec2(360, 400), ivec2(450, 342)]);
        let cases = windows.map(|size| (size, false)).chain(PHONES.map(|size| (size, true)));
        for (size, is_touch) in cases {
            let page = |page| layout(size, 1.0, page, is_touch);
            let (account_area, log_area) = match page(Page::Details) {
                first if first.page == Page::Account => (first.text, page(Page::Log).text),
                both => split_text(both.text),
            };
            let told = account(account_area, &history, now);
            for text in [&told, &log(log_area, &history, now, "tap")] {
                assert!(words(text).contains("after coyote time ended. Jump pressed in"), "{size}");
            }
            if let Some(glossary) = glossary(account_area, &told) {
                assert!(words(&glossary).ends_with("is kept."), "{size}");
                assert!(told.widgets.iter().all(|line| !line.area.overlaps(glossary.area)));
            }
            let (_, area) = page(Page::CloseUp).close_up.unwrap();
            let timers = words(&state(area, timeline.world(), Buttons::NONE, 60.0));
            assert!(["Coyote", "0/6 Buffer", "6/6 Dash"].iter().all(|word| timers.contains(word)));
            let area = page(Page::Details).legend.unwrap_or(page(Page::Legend).text);
            // The narrowest has no room for the scrub bar's marks.
            let last = if area.size.x < 200 { "velocity" } else { "death" };
            assert!(words(&legend(area, timeline.world(), true)).contains(last), "{size}");
        }
    }

    #[test]
    fn the_legend_lists_the_lines_and_circles_that_the_level_has() {
        let cases = [
            ("P.G", "velocity"),
            ("PAA", "velocity link"),
            ("PTRY", "velocity link flipped sight"),
        ];
        for size in [ivec2(640, 480), ivec2(960, 640), ivec2(1280, 720)] {
            let page = |page| layout(size, 1.0, page, false);
            let area = page(Page::Details).legend.unwrap_or(page(Page::Legend).text);
            // Too low for a list, so that the entries are brief.
            let area = Rect { size: area.size.min(ivec2(i32::MAX, 200)), ..area };
            for (text, brief) in cases {
                let world = World::new(Level::parse(text).unwrap());
                let shown = words(&legend(area, &world, true));
                assert!(
                    shown.ends_with(&format!("{brief} press jump landing death")),
                    "{size}: {shown}"
                );
            }
        }
    }
}
