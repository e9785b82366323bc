//! What the overlay says at first sight: one plain sentence on what collision is doing to the
//! player. The *account* on the next page has the numbers.

use glam::IVec2;
use snap8::collide::ProbeKind;
use snap8::sim::{Account, Event, EventKind, Status, World};

use crate::app::gfx::{Color, Font, Rect, TOOL_CHAR, window_pen, wrap};
use crate::app::ui::UiSpace;

/// No sentence takes more room than this one.
const LONGEST: &str = "The game tests the tiles that you are about to enter, and they are clear.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub sentence: &'static str,
    /// Whether it is about something that is over in a tick, too soon for it to be read.
    pub is_fleeting: bool,
}

impl Summary {
    pub const AT_START: Summary =
        Summary { sentence: "The game sees only these outlines, not the art.", is_fleeting: false };

    /// Of the tick that `account` describes, in which `events` happened. `world` is after it.
    pub fn of(world: &World, account: &Account, events: &[Event]) -> Summary {
        let fleeting = |sentence| Summary { sentence, is_fleeting: true };
        let lasting = |sentence| Summary { sentence, is_fleeting: false };
        let (player, contact) = (world.player(), world.contact());
        let happened = |kind| events.iter().any(|event| event.kind == kind);
        let is_crossed = |kind| account.probes.iter().any(|probe| probe.hit && probe.kind == kind);
        if account.killer.is_some() {
            fleeting("Your box touched a deadly outline, so you died.")
        } else if world.status() == Status::Dead {
            lasting("You died, so nothing is tested until you come back.")
        } else if world.status() == Status::Won {
            lasting("Your box touched the goal's, so you won.")
        } else if happened(EventKind::TookCoin) || happened(EventKind::TookKey) {
            fleeting("Your box touched a yellow outline, so you picked it up.")
        } else if let Some(sentence) = events.iter().find_map(|event| of_mechanism(event.kind)) {
            fleeting(sentence)
        } else if contact.y < 0 && is_crossed(ProbeKind::Y) {
            fleeting("The game tested the tile above you (×), and it stopped you.")
        } else if contact.x != 0 && is_crossed(ProbeKind::X) {
            lasting("The game tests the tile beside you (×), and it stops you.")
        } else if contact.x != 0 || contact.y < 0 {
            lasting("Your box has met a solid outline, which stops you.")
        } else if player.climbing || player.swimming {
            lasting("Your box overlaps a violet outline, so you climb or swim.")
        } else if player.grounded && is_crossed(ProbeKind::Y) {
            lasting("The game tests the tile under you (×), and it holds you up.")
        } else if player.grounded {
            lasting("Your box rests on the outline under it, which holds you up.")
        } else {
            lasting(LONGEST)
        }
    }
}

fn of_mechanism(event: EventKind) -> Option<&'static str> {
    Some(match event {
        EventKind::Switched => "Your box touched a switch, which flips the blocks on its lines.",
        EventKind::SwitchExpired => "A switch's time ran out, so its blocks flip back.",
        EventKind::PlatePressed => "A box is on a plate, which flips the blocks on its lines.",
        EventKind::PlateReleased => "No box is on the plate now, so it lets go.",
        EventKind::TookUpgrade => "Your box touched a pickup, so you have a new ability.",
        EventKind::BrickBroken => "The game tested a brick in your way, and you broke it.",
        EventKind::BatWoke => "You are in a bat's circle with no wall between, so it woke.",
        EventKind::Teleported => "Your box was in a portal, so Down took you to its pair.",
        _ => return None,
    })
}

/// Where the summary's heading and sentence go, in points. It depends on the window alone, so that
/// nothing moves as the sentence changes.
pub struct SummaryLayout {
    heading: Option<Rect>,
    sentence: Rect,
    /// How many times the sentence's letters are enlarged.
    zoom: i32,
    /// What is left below, for the legend.
    pub rest: Rect,
}

impl SummaryLayout {
    pub fn new(mut area: Rect) -> SummaryLayout {
        /// Large letters must leave this much of the height for the rest.
        const MIN_REST: i32 = 7 * TOOL_CHAR.y;
        let IVec2 { x: width, y: room } = area.size;
        let height = |zoom| lines(LONGEST, width, zoom).len() as i32 * TOOL_CHAR.y * zoom;
        let zoom = if width >= 280 && room >= height(2) + MIN_REST { 2 } else { 1 };
        let has_heading = width >= 20 * TOOL_CHAR.x && room >= height(zoom) + TOOL_CHAR.y + 4;
        let heading = has_heading.then(|| area.cut_top(TOOL_CHAR.y + 4));
        let sentence = area.cut_top(height(zoom));
        area.cut_top(4 * zoom);
        SummaryLayout { heading, sentence, zoom, rest: area }
    }

    pub fn draw(&self, ui_space: UiSpace, heading: &str, sentence: &str) {
        if let Some(area) = self.heading {
            ui_space.row(&[(heading, Color::Yellow)], area);
        }
        let (mut area, scale) = (self.sentence, self.zoom * ui_space.0.scale);
        for line in lines(sentence, area.size.x, self.zoom) {
            let row = area.cut_top(TOOL_CHAR.y * self.zoom);
            if row.size.y > 0 {
                window_pen().text(&line, ui_space.to_window(row).pos, scale, Color::White);
            }
        }
    }
}

fn lines(sentence: &str, width: i32, zoom: i32) -> Vec<String> {
    wrap(sentence, Font::Tool.columns_in(width / zoom + 1))
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::Script;

    use super::*;
    use crate::app::view::overlay::layout::Page;
    use crate::app::view::overlay::layout::tests::{PHONES, layout};

    /// The sentences of a run, without repeats.
    fn sentences(level: &str, script: &str) -> Vec<&'static str> {
        let (mut world, mut account) =
            (World::new(Level::parse(level).unwrap()), Account::default());
        let mut sentences = Vec::new();
        for buttons in script.parse::<Script>().unwrap().buttons() {
            let events = account.step(&mut world, buttons);
            sentences.push(Summary::of(&world, &account, &events).sentence);
        }
        sentences.dedup();
        sentences
    }

    #[test]
    fn the_sentence_follows_what_happens_and_fits_on_a_phone() {
        for (level, script, words) in [
            ("P.o.#\n#####", "60 R", &["under you", "picked it up", "under you", "beside you"][..]),
            (
                "#\n.\nP\n#",
                "2, 40 J",
                &["under you", "are clear", "above you", "are clear", "under"],
            ),
            ("P.^\n###", "20 R", &["under you", "deadly", "You died"]),
            ("P.T.\n####", "18 R", &["under you", "a switch", "under you"]),
            ("P.J.\n####", "18 R", &["under you", "new ability", "under you"]),
            ("P.G\n###", "20 R", &["under you", "you won"]),
        ] {
            let told = sentences(level, script);
            assert_eq!(told.len(), words.len(), "{told:?}");
            for (sentence, word) in told.into_iter().zip(words) {
                assert!(sentence.contains(word), "{sentence}");
                for phone in PHONES {
                    let parts = SummaryLayout::new(layout(phone, 1.0, Page::Summary, true).text);
                    let rows = lines(sentence, parts.sentence.size.x, parts.zoom).len() as i32;
                    assert!(rows * parts.zoom * TOOL_CHAR.y <= parts.sentence.size.y, "{phone}");
                }
            }
        }
    }
}
