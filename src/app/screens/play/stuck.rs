//! The notice that offers a restart to a player who can no longer finish the level.
//!
//! It appears only when that is proved, which is tried once the player has lingered in one place
//! for a second. It does not appear in a level that cannot be finished from its start either, or
//! where dying and coming back at a checkpoint may still lead to the goal.

use super::attempt::Attempt;
use crate::app::gfx::Color;
use crate::app::input::Prompts;
use crate::app::ui::Lines;

/// No lines unless the player is stuck.
pub fn offer(attempt: &Attempt, prompts: Prompts) -> Lines {
    if !attempt.stuck_detector.is_stuck() {
        return Lines::new();
    }
    let way_out = match (prompts.has_keyboard(), attempt.world().checkpoint()) {
        (true, None) => "Press {restart} to restart.",
        (true, Some(_)) => "Press {restart} to restart, or {pause} for the last checkpoint.",
        (false, None) => "Press {restart}.",
        (false, Some(_)) => "Press {pause}, then restart or last checkpoint.",
    };
    vec![
        ("There is no way on from here.".into(), Color::Orange),
        (prompts.fill(way_out), Color::White),
    ]
}

#[cfg(test)]
mod tests {
    use snap8::level::Level;
    use snap8::sim::{Buttons, World};

    use super::*;

    #[test]
    fn a_restart_is_offered_in_a_pit_until_time_is_wound_back_out_of_it() {
        let pit = format!("P...G\n{}#####", "#..##\n".repeat(5));
        let mut attempt = Attempt::new(World::new(Level::parse(&pit).unwrap()));
        let is_offered = |attempt: &Attempt| !offer(attempt, Prompts::default()).is_empty();
        (0..300).for_each(|_| drop(attempt.step(Buttons::NONE)));
        assert!(!is_offered(&attempt));
        (0..180).for_each(|_| drop(attempt.step(Buttons::RIGHT)));
        assert_eq!(offer(&attempt, Prompts::default())[1].0, "Press R to restart.");
        attempt.seek(300);
        assert!(!is_offered(&attempt));
    }
}
