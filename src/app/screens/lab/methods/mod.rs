//! The page on which the three methods run side by side, on the same buttons.

mod draw;
mod lens;

use std::collections::VecDeque;

use macroquad::input::KeyCode;
use snap8::level::Ticks;
use snap8::sim::{Buttons, Method, TICK_RATE};

use super::demo::{DEMOS, Demo, Run};
use super::fault::Fault;
use super::{Page, PageKeys};
use crate::app::gfx::Canvas;
use crate::app::input::Input;
use crate::app::shell::Shell;
use crate::app::ui::{Board, Keys, Row, held, key};
use crate::app::view::View;
use crate::app::view::overlay::time_travel::{Motion, TimeKey, TimeTravel};

/// Demos play slowly enough for the eye to follow each tick.
const DEMO_PACE: f64 = 0.3;
/// How far back time can be stepped.
const MEMORY: Ticks = 20 * TICK_RATE;

/// All three runs at one tick.
#[derive(Clone)]
struct Moment {
    runs: [Run; Method::ALL.len()],
    /// The demo's fault and its tick, once it has happened.
    shown_fault: Option<(Ticks, Fault)>,
}

pub struct Methods {
    now: Moment,
    past: VecDeque<Moment>,
    views: [View; Method::ALL.len()],
    time: TimeTravel,
    demo: Option<&'static Demo>,
    /// The demo's buttons. When they run out, the keys take over.
    script: Vec<Buttons>,
}

impl Methods {
    pub fn new() -> Methods {
        Methods::playing(None)
    }

    fn playing(demo: Option<&'static Demo>) -> Methods {
        let runs = Method::ALL.map(Run::new);
        let mut page = Methods {
            views: runs.each_ref().map(|run| View::new(&run.world)),
            now: Moment { runs, shown_fault: None },
            past: VecDeque::new(),
            time: TimeTravel::default(),
            demo,
            script: demo.map(Demo::buttons).unwrap_or_default(),
        };
        page.aim_views();
        page
    }

    fn play(&mut self, demo: usize) {
        *self = Methods::playing(Some(&DEMOS[demo]));
    }

    fn tick_count(&self) -> Ticks {
        self.now.runs[0].world.tick()
    }

    fn scripted(&self) -> Option<Buttons> {
        self.script.get(self.tick_count() as usize).copied()
    }

    fn step(&mut self, held: Buttons) {
        if self.past.len() == MEMORY as usize {
            self.past.pop_front();
        }
        self.past.push_back(self.now.clone());
        // Up jumps here whatever the options say, since the page tells people to press it.
        let held = if held.has(Buttons::UP) { held | Buttons::JUMP } else { held };
        if self.scripted().is_none() && held != Buttons::NONE {
            (self.demo, self.now.shown_fault) = (None, None);
        }
        let buttons = self.scripted().unwrap_or(held);
        for (run, view) in self.now.runs.iter_mut().zip(&mut self.views) {
            run.step(buttons);
            // With no events there is no dust to hide the contact.
            view.tick(&run.world, &[]);
            if let Some(fault) = self.demo.and_then(|demo| demo.shown_fault(run)) {
                self.now.shown_fault = Some((run.world.tick(), fault));
                self.time.is_frozen = true;
            }
        }
    }

    fn step_back(&mut self, ticks: Ticks) {
        let kept = self.past.len().saturating_sub(ticks as usize);
        if let Some(moment) = self.past.drain(kept..).next() {
            self.now = moment;
        }
    }

    fn aim_views(&mut self) {
        for (run, view) in self.now.runs.iter().zip(&mut self.views) {
            view.aim(draw::corner(&run.world));
        }
    }
}

#[rustfmt::skip]
const KEYS: PageKeys<Methods> = Keys(&[
    Row("← →", "run", &[]),
    Row("↑", "jump, in the air too", &[]),
    Row("1-4", "play a fault", &[
        (key(KeyCode::Key1), |page| page.play(0)), (key(KeyCode::Key2), |page| page.play(1)),
        (key(KeyCode::Key3), |page| page.play(2)), (key(KeyCode::Key4), |page| page.play(3))]),
    Row("P", "pause", &[(key(KeyCode::P), |page| page.time.perform(TimeKey::Freeze))]),
    Row(", .", "step", &[
        (held(KeyCode::Comma), |page| page.time.perform(TimeKey::Step(-1))),
        (held(KeyCode::Period), |page| page.time.perform(TimeKey::Step(1)))]),
    Row("S", "slow", &[(key(KeyCode::S), |page| page.time.perform(TimeKey::Slow))]),
    Row("bksp", "rewind", &[]),
    Row("R", "start again", &[(key(KeyCode::R), |page| *page = Methods::new())]),
    Row("", "", &[(key(KeyCode::Enter), |page| page.time.is_frozen = false)]),
]);

impl Page for Methods {
    fn help(&self) -> Vec<(&str, &str)> {
        KEYS.help()
    }

    fn frame(&mut self, input: &Input, _: Board) {
        input.shortcuts().for_each(|press| KEYS.apply(press, self));
    }

    fn tick(&mut self, shell: &Shell, buttons: Buttons) {
        match self.time.next_motion(&shell.pad) {
            Motion::Stand => {}
            Motion::Back(ticks) => self.step_back(ticks),
            Motion::Step | Motion::Flow => self.step(buttons),
        }
        self.aim_views();
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.paint_rooms(canvas);
    }

    fn annotate(&self, board: Board) {
        self.annotate_columns(board);
        self.write_lesson(board);
    }

    fn pace(&self) -> f64 {
        let is_showing = self.scripted().is_some() && !self.time.is_frozen;
        self.time.pace().min(if is_showing { DEMO_PACE } else { 1.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scene_pauses_on_its_fault_and_again_after_stepping_back() {
        for demo in &DEMOS {
            let mut page = Methods::playing(Some(demo));
            while page.scripted().is_some() && !page.time.is_frozen {
                page.step(Buttons::RIGHT);
            }
            let shown_fault = page.now.shown_fault.unwrap();
            assert_eq!((shown_fault.0, shown_fault.1.kind), (page.tick_count(), demo.kind));

            page.step_back(1);
            page.time.is_frozen = false;
            assert_eq!(page.now.shown_fault, None);
            page.step(Buttons::NONE);
            assert!(page.time.is_frozen && page.now.shown_fault == Some(shown_fault));
        }
    }
}
