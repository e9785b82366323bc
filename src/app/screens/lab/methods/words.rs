//! The lesson of the lab's first page: an introduction, or the explanation of the demo that is
//! playing. Each demo shows one *fault*: a way in which a simpler mover goes wrong.

use super::Methods;
use crate::app::gfx::Color;
use crate::app::screens::lab::demo::{DEMOS, explain};
use crate::app::ui::Lines;

impl Methods {
    pub(super) fn words(&self, has_keyboard: bool) -> Lines {
        let Some(demo) = self.demo else { return introduction(has_keyboard) };
        let (number, name) = (demo.kind as usize + 1, demo.kind.name());
        let mut words =
            vec![(format!("Fault {number}, the {name}: {}", demo.title), Color::Yellow)];
        let Some((tick, fault)) = self.shown_fault else {
            words.push((format!("Watch {}…", demo.failing_method.name()), Color::White));
            return words;
        };
        words.extend(explain(fault).into_iter().zip([Color::White, Color::Green]));
        // Only the corner demo has a move that can be dragged.
        if self.corner_move.is_some() {
            let keys = if has_keyboard { ", or steer it with the arrows," } else { "" };
            words.push((
                format!("Drag the yellow move{keys} and watch the answer flip."),
                Color::Blue,
            ));
        }
        if self.time.is_frozen {
            let (now, key) = (self.tick_count(), if has_keyboard { "Enter" } else { "Pause" });
            let text = match now == tick {
                true => format!("Stopped on the fault, at tick {tick}. {key} carries on."),
                false => {
                    format!("This is tick {now}; the fault is on tick {tick}. {key} carries on.")
                }
            };
            words.push((text, Color::Silver));
        }
        words
    }
}

fn introduction(has_keyboard: bool) -> Lines {
    let invitation = if has_keyboard {
        "The same keys move all three: ← → run, and ↑ jumps, in the air too. Press 1, 2, 3 or 4 to \
         see a fault played and explained."
    } else {
        "Choose Gap, Lag, Tunnel or Corner to see a fault played and explained."
    };
    let faults = DEMOS.iter().zip(1..).map(|(demo, number)| {
        // `by_hand` is the keys with which a player can cause the fault themselves.
        let by_hand =
            if has_keyboard { format!(" (R, then {})", demo.by_hand) } else { String::new() };
        (format!("{number} {}: {}{by_hand}", demo.kind.name(), demo.title), Color::White)
    });
    let title = ("Three ways to move a box among tiles".into(), Color::Yellow);
    [title, (invitation.into(), Color::Blue)].into_iter().chain(faults).collect()
}
