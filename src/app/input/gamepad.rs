//! Gamepads, through gilrs. Every one that is plugged in works the one player.
//!
//! A control is down while anything holds it: a stick, either of two buttons, another gamepad.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::button_queue::ButtonQueue;
use super::controls::Control;
use crate::app::input::{Device, Input};

/// How far a stick must lean, of 1, to press a direction, and to keep it pressed. The gap keeps a
/// stick that trembles at the edge from running through a menu.
const LEAN_TO_PRESS: f32 = 0.5;
const LEAN_TO_HOLD: f32 = 0.35;

pub struct Gamepads {
    /// `None` where the system gives no access to gamepads.
    gilrs: Option<Gilrs>,
    held: Held,
}

impl Default for Gamepads {
    fn default() -> Gamepads {
        Gamepads { gilrs: Gilrs::new().ok(), held: Held::default() }
    }
}

impl Gamepads {
    /// Takes what has happened since the last frame, in order.
    pub fn poll(&mut self, button_queue: &mut ButtonQueue, input: &mut Input) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let change = match event.event {
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::AxisChanged(axis, lean, _) => Change::Stick(axis, lean),
                EventType::Disconnected => Change::Unplugged,
                _ => continue,
            };
            self.held.take(event.id.into(), change, button_queue, input);
        }
    }
}

/// An event of gilrs, without the parts that only a real device can make.
#[derive(Clone, Copy)]
enum Change {
    Button(Button, bool),
    Stick(Axis, f32),
    Unplugged,
}

/// A gamepad's number, its button (`None` for its stick), and the control that this holds.
type Hold = (usize, Option<Button>, Control);

#[derive(Default)]
struct Held(Vec<Hold>);

impl Held {
    fn take(
        &mut self,
        gamepad: usize,
        change: Change,
        button_queue: &mut ButtonQueue,
        input: &mut Input,
    ) {
        match change {
            Change::Button(button, is_down) => {
                if let Some(control) = button_control(button) {
                    self.set((gamepad, Some(button), control), is_down);
                }
            }
            Change::Stick(axis, lean) => {
                for (control, lean) in stick_controls(axis).iter().zip([-lean, lean]) {
                    let hold = (gamepad, None, *control);
                    let enough = if self.0.contains(&hold) { LEAN_TO_HOLD } else { LEAN_TO_PRESS };
                    self.set(hold, lean > enough);
                }
            }
            Change::Unplugged => {
                self.0.retain(|hold| hold.0 != gamepad);
                // This pauses the game, as a flat battery should.
                input.lost_focus = true;
            }
        }
        for control in Control::ALL {
            if self.0.iter().any(|hold| hold.2 == control) {
                control.press(button_queue, input);
                input.device = Some(Device::Gamepad);
            } else {
                control.release(button_queue);
            }
        }
    }

    fn set(&mut self, hold: Hold, is_down: bool) {
        self.0.retain(|&other| other != hold);
        self.0.extend(is_down.then_some(hold));
    }
}

fn button_control(button: Button) -> Option<Control> {
    Some(match button {
        Button::DPadLeft => Control::Left,
        Button::DPadRight => Control::Right,
        Button::DPadUp => Control::Up,
        Button::DPadDown => Control::Down,
        Button::South | Button::North => Control::Jump,
        Button::West | Button::East | Button::RightTrigger => Control::Dash,
        Button::Start | Button::Select => Control::Pause,
        _ => return None,
    })
}

/// The controls at an axis's negative end and at its positive end.
fn stick_controls(axis: Axis) -> &'static [Control] {
    match axis {
        Axis::LeftStickX => &[Control::Left, Control::Right],
        Axis::LeftStickY => &[Control::Down, Control::Up],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use snap8::sim::Buttons;

    use super::*;
    use crate::app::input::Nav;

    /// The next tick's buttons, and the frame's input, after some changes.
    fn after(changes: &[(usize, Change)]) -> (Buttons, Input) {
        let (mut held, mut button_queue, mut input) =
            (Held::default(), ButtonQueue::default(), Input::default());
        for &(gamepad, change) in changes {
            held.take(gamepad, change, &mut button_queue, &mut input);
        }
        (button_queue.take(), input)
    }

    /// What is held once every tap has been taken.
    fn held_after(changes: &[(usize, Change)]) -> Buttons {
        let (mut held, mut button_queue) = (Held::default(), ButtonQueue::default());
        for &(gamepad, change) in changes {
            held.take(gamepad, change, &mut button_queue, &mut Input::default());
            button_queue.take();
        }
        button_queue.take()
    }

    #[test]
    fn a_tap_between_two_ticks_jumps_and_confirms() {
        let (buttons, input) =
            after(&[true, false].map(|down| (0, Change::Button(Button::South, down))));
        assert_eq!((buttons, input.navs), (Buttons::JUMP, vec![Nav::Confirm]));
    }

    #[test]
    fn a_trembling_stick_is_one_press_and_up_does_not_jump() {
        let leans =
            [0.2, 0.55, 0.45, 0.55, 0.4].map(|lean| (0, Change::Stick(Axis::LeftStickY, lean)));
        assert_eq!(after(&leans).1.navs, [Nav::Up]);
        assert_eq!(held_after(&leans), Buttons::UP);
        assert_eq!(held_after(&leans[..1]), Buttons::NONE);
    }

    #[test]
    fn a_direction_stays_down_while_anything_holds_it() {
        let stick = |lean| (0, Change::Stick(Axis::LeftStickX, lean));
        let cross = |down| (0, Change::Button(Button::DPadLeft, down));
        assert_eq!(held_after(&[stick(-1.0), cross(true), stick(0.0)]), Buttons::LEFT);
        assert_eq!(
            held_after(&[stick(-1.0), cross(true), cross(false), stick(1.0)]),
            Buttons::RIGHT
        );
    }

    #[test]
    fn unplugging_a_gamepad_pauses_and_lets_go_of_its_buttons_alone() {
        let changes = [
            (0, Change::Button(Button::DPadRight, true)),
            (1, Change::Button(Button::West, true)),
            (0, Change::Unplugged),
        ];
        assert!(after(&changes).1.lost_focus);
        assert_eq!(held_after(&changes), Buttons::DASH);
    }
}
