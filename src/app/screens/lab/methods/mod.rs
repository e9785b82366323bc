//! The lab's first page, "Tiles": three collision methods play the same room side by side, on the
//! same buttons. *Naive* refuses a move that would collide, *snap* moves up to the obstacle but
//! misses diagonal corners, and *exact* is the game's own. A *demo* is a script of buttons that
//! leads to a *fault*: a collision bug in one of the first two.
//!
//! This file runs them. `columns` draws them, `diagonal` draws the corner demo's close-up in their
//! place, and `words` has the lesson.

mod columns;
mod diagonal;
mod words;

use std::collections::VecDeque;

use glam::{IVec2, ivec2};
use macroquad::input::KeyCode;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Method, TICK_RATE};

use super::demo::{DEMOS, Demo, Run};
use super::fault::{Fault, FaultKind};
use super::page::{Command, Page};
use crate::app::gfx::Rect;
use crate::app::input::Input;
use crate::app::input::button_queue::ButtonQueue;
use crate::app::ui::{KeyRow, KeyTable, Lines, UiSpace, key, repeating};
use crate::app::view::overlay::time_controls::{REWIND_KEY, TimeAction, TimeCommand, TimeControls};
use diagonal::{CloseUpLayout, CornerMove};

/// Demos play slowly enough for the eye to follow each tick.
const DEMO_TIME_SCALE: f64 = 0.3;
/// How far back time can be stepped.
const MAX_REWIND: Ticks = 20 * TICK_RATE;

/// All three runs at one tick.
type Runs = [Run; Method::ALL.len()];

pub struct Methods {
    runs: Runs,
    /// The runs at each earlier tick, oldest first, for rewinding.
    past: VecDeque<Runs>,
    time: TimeControls,
    demo: Option<&'static Demo>,
    /// The demo's buttons. When they run out, the keys take over.
    script: Vec<Buttons>,
    /// The demo's fault and its tick, once the demo has reached it. It is kept when time moves on
    /// or back.
    shown_fault: Option<(Ticks, Fault)>,
    /// In the corner demo, the move that meets the corner.
    corner_move: Option<CornerMove>,
    /// Whether that move is being dragged.
    is_dragging_move: bool,
}

impl Methods {
    pub fn new() -> Methods {
        Methods::playing(None)
    }

    fn playing(demo: Option<&'static Demo>) -> Methods {
        Methods {
            runs: Method::ALL.map(Run::new),
            past: VecDeque::new(),
            time: TimeControls::default(),
            demo,
            script: demo.map(Demo::buttons).unwrap_or_default(),
            shown_fault: None,
            corner_move: demo
                .filter(|demo| demo.kind == FaultKind::Corner)
                .and_then(CornerMove::of),
            is_dragging_move: false,
        }
    }

    fn tick_count(&self) -> Ticks {
        self.runs[0].world.tick()
    }

    /// The demo's buttons for the next tick, until they run out.
    fn scripted(&self) -> Option<Buttons> {
        self.script.get(self.tick_count() as usize).copied()
    }

    /// The demo's fault, if this is its tick.
    fn fault_now(&self) -> Option<Fault> {
        self.shown_fault.filter(|shown| shown.0 == self.tick_count()).map(|shown| shown.1)
    }

    fn step(&mut self, held: Buttons) {
        if self.past.len() == MAX_REWIND as usize {
            self.past.pop_front();
        }
        self.past.push_back(self.runs.clone());
        // Up jumps here whatever the options say, since the page tells people to press it.
        let held = if held.has(Buttons::UP) { held | Buttons::JUMP } else { held };
        if self.scripted().is_none() && held != Buttons::NONE {
            (self.demo, self.shown_fault, self.corner_move) = (None, None, None);
        }
        let buttons = self.scripted().unwrap_or(held);
        for run in &mut self.runs {
            run.step(buttons);
            if let Some(fault) = self.demo.and_then(|demo| demo.shown_fault(run)) {
                self.shown_fault = Some((run.world.tick(), fault));
                self.time.is_frozen = true;
            }
        }
    }

    fn step_back(&mut self, ticks: Ticks) {
        let kept = self.past.len().saturating_sub(ticks as usize);
        if let Some(runs) = self.past.drain(kept..).next() {
            self.runs = runs;
        }
    }

    /// Restarts the demo, and skips ahead to its fault.
    fn go_to_fault(&mut self) {
        *self = Methods { corner_move: self.corner_move, ..Methods::playing(self.demo) };
        while self.scripted().is_some() && !self.time.is_frozen {
            self.step(Buttons::NONE);
        }
    }
}

const KEYS: KeyTable<Command> = KeyTable(&[
    KeyRow("1", "Gap", &[(key(KeyCode::Key1), Command::Number(0))]),
    KeyRow("2", "Lag", &[(key(KeyCode::Key2), Command::Number(1))]),
    KeyRow("3", "Tunnel", &[(key(KeyCode::Key3), Command::Number(2))]),
    KeyRow("4", "Corner", &[(key(KeyCode::Key4), Command::Number(3))]),
    KeyRow("R", "Reset", &[(key(KeyCode::R), Command::Restart)]),
    KeyRow("Bksp", "Rewind", &[(key(REWIND_KEY), Command::Time(TimeCommand::Rewind))]),
    KeyRow(",", "←Step", &[(repeating(KeyCode::Comma), Command::Time(TimeCommand::Step(-1)))]),
    KeyRow("P", "Pause", &[(key(KeyCode::P), Command::Time(TimeCommand::Freeze))]),
    KeyRow(".", "Step→", &[(repeating(KeyCode::Period), Command::Time(TimeCommand::Step(1)))]),
    KeyRow("S", "Slow", &[(key(KeyCode::S), Command::Time(TimeCommand::Slow))]),
    KeyRow("", "", &[(key(KeyCode::Enter), Command::Activate)]),
]);

impl Page for Methods {
    fn keys(&self) -> &'static KeyTable<Command> {
        &KEYS
    }

    fn aspect_ratio(&self) -> IVec2 {
        ivec2(280, 130)
    }

    fn lesson(&self, has_keyboard: bool) -> Lines {
        self.words(has_keyboard)
    }

    fn perform(&mut self, command: Command) {
        match command {
            Command::Arrow(direction) if self.fault_now().is_some() => {
                self.corner_move.iter_mut().for_each(|corner_move| corner_move.nudge(direction));
            }
            Command::Number(demo) => *self = Methods::playing(Some(&DEMOS[demo])),
            Command::Time(key) => {
                self.time.perform(key);
                self.time.is_rewind_held = key == TimeCommand::Rewind;
            }
            Command::Activate => self.time.is_frozen = false,
            Command::Restart => *self = Methods::new(),
            Command::Arrow(_) | Command::Turn(_) => {}
        }
    }

    fn handle_pointer(&mut self, input: &Input, stage: Rect) {
        // A press of the rewind button lasts until the mouse or the finger lets go.
        self.time.is_rewind_held &= input.is_dragging;
        let diagram = CloseUpLayout::of(stage).diagram;
        if self.corner_move.is_some() && UiSpace::tools().click_in(diagram, input).is_some() {
            self.go_to_fault();
            self.is_dragging_move = true;
        }
        if let Some(corner_move) = self.corner_move.as_mut().filter(|_| self.is_dragging_move) {
            corner_move.aim(diagram, input.mouse);
        }
        self.is_dragging_move &= input.is_dragging;
    }

    fn draw(&self, stage: Rect) {
        match self.corner_move {
            Some(corner_move) => {
                corner_move.draw(&CloseUpLayout::of(stage), &self.runs, self.fault_now().is_some())
            }
            None => self.draw_columns(stage),
        }
    }

    fn tick(&mut self, button_queue: &ButtonQueue, buttons: Buttons) {
        match self.time.next_action(button_queue) {
            TimeAction::Wait => {}
            TimeAction::Rewind(ticks) => self.step_back(ticks),
            TimeAction::Step | TimeAction::Run => self.step(buttons),
        }
    }

    fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Number(index) => self.demo.is_some_and(|demo| demo.kind == DEMOS[index].kind),
            Command::Time(key) => self.time.is_on(key),
            _ => false,
        }
    }

    fn time_scale(&self) -> f64 {
        let is_showing = self.scripted().is_some() && !self.time.is_frozen;
        self.time.time_scale().min(if is_showing { DEMO_TIME_SCALE } else { 1.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demo_pauses_on_its_fault_and_keeps_its_explanation_while_it_is_stepped() {
        for demo in &DEMOS {
            let mut page = Methods::playing(Some(demo));
            page.go_to_fault();
            let (fault, explanation) = (page.fault_now().unwrap(), page.lesson(true));
            assert_eq!(fault.kind, demo.kind);

            page.step_back(1);
            page.time.is_frozen = false;
            assert_eq!((page.fault_now(), &page.lesson(true)[..3]), (None, &explanation[..3]));
            page.step(Buttons::NONE);
            assert!(page.time.is_frozen && page.fault_now() == Some(fault));
            page.step(Buttons::NONE);
            assert_eq!(page.lesson(true)[..3], explanation[..3]);
        }
    }
}
