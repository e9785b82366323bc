//! Gamepads, through the gilrs crate. Every connected gamepad controls the one player.
//!
//! A [`Control`] is down while anything holds it: a stick, either of two buttons, another gamepad.
//! This is tested with made-up events only.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::button_queue::ButtonQueue;
use super::controls::Control;
use crate::app::input::{Device, Input};

/// How far a stick must be pushed, from 0 to 1, to press a direction, and to keep it pressed. The
/// hysteresis keeps a stick that trembles at the threshold from running through a menu.
const PRESS_THRESHOLD: f32 = 0.5;
const RELEASE_THRESHOLD: f32 = 0.35;

pub struct Gamepads {
    /// `None` where the system gives no access to gamepads.
    gilrs: Option<Gilrs>,
    held: HeldInputs,
}

impl Default for Gamepads {
    fn default() -> Gamepads {
        Gamepads { gilrs: Gilrs::new().ok(), held: HeldInputs::default() }
    }
}

impl Gamepads {
    /// Handles the events since the last frame, in order.
    pub fn poll(&mut self, button_queue: &mut ButtonQueue, input: &mut Input) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let change = match event.event {
                EventType::ButtonPressed(button, _) => GamepadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => GamepadEvent::Button(button, false),
                EventType::AxisChanged(axis, deflection, _) => {
                    GamepadEvent::Stick(axis, deflection)
                }
                EventType::Disconnected => GamepadEvent::Unplugged,
                _ => continue,
            };
            self.held.apply(event.id.into(), change, button_queue, input);
        }
    }
}

/// An event of gilrs, without the parts that only a real device can make.
#[derive(Clone, Copy)]
enum GamepadEvent {
    Button(Button, bool),
    Stick(Axis, f32),
    Unplugged,
}

/// One reason for a control to be down: the gamepad's id, its button (`None` for the stick), and
/// the control.
type HeldInput = (usize, Option<Button>, Control);

#[derive(Default)]
struct HeldInputs(Vec<HeldInput>);

impl HeldInputs {
    /// Applies one event, and then presses or releases each control to match.
    fn apply(
        &mut self,
        gamepad: usize,
        change: GamepadEvent,
        button_queue: &mut ButtonQueue,
        input: &mut Input,
    ) {
        match change {
            GamepadEvent::Button(button, is_down) => {
                if let Some(control) = button_control(button) {
                    self.set((gamepad, Some(button), control), is_down);
                }
            }
            GamepadEvent::Stick(axis, deflection) => {
                for (control, deflection) in
                    stick_controls(axis).iter().zip([-deflection, deflection])
                {
                    let hold = (gamepad, None, *control);
                    let threshold =
                        if self.0.contains(&hold) { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
                    self.set(hold, deflection > threshold);
                }
            }
            GamepadEvent::Unplugged => {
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

    fn set(&mut self, hold: HeldInput, is_down: bool) {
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
    fn after(changes: &[(usize, GamepadEvent)]) -> (Buttons, Input) {
        let (mut held, mut button_queue, mut input) =
            (HeldInputs::default(), ButtonQueue::default(), Input::default());
        for &(gamepad, change) in changes {
            held.apply(gamepad, change, &mut button_queue, &mut input);
        }
        (button_queue.take(), input)
    }

    /// What is held once every tap has been taken.
    fn held_after(changes: &[(usize, GamepadEvent)]) -> Buttons {
        let (mut held, mut button_queue) = (HeldInputs::default(), ButtonQueue::default());
        for &(gamepad, change) in changes {
            held.apply(gamepad, change, &mut button_queue, &mut Input::default());
            button_queue.take();
        }
        button_queue.take()
    }

    #[test]
    fn a_tap_between_two_ticks_jumps_and_confirms() {
        let (buttons, input) =
            after(&[true, false].map(|down| (0, GamepadEvent::Button(Button::South, down))));
        assert_eq!((buttons, input.navs), (Buttons::JUMP, vec![Nav::Confirm]));
    }

    #[test]
    fn a_trembling_stick_is_one_press_and_up_does_not_jump() {
        let deflections = [0.2, 0.55, 0.45, 0.55, 0.4]
            .map(|deflection| (0, GamepadEvent::Stick(Axis::LeftStickY, deflection)));
        assert_eq!(after(&deflections).1.navs, [Nav::Up]);
        assert_eq!(held_after(&deflections), Buttons::UP);
        assert_eq!(held_after(&deflections[..1]), Buttons::NONE);
    }

    #[test]
    fn a_direction_stays_down_while_anything_holds_it() {
        let stick = |deflection| (0, GamepadEvent::Stick(Axis::LeftStickX, deflection));
        let dpad = |down| (0, GamepadEvent::Button(Button::DPadLeft, down));
        assert_eq!(held_after(&[stick(-1.0), dpad(true), stick(0.0)]), Buttons::LEFT);
        assert_eq!(held_after(&[stick(-1.0), dpad(true), dpad(false), stick(1.0)]), Buttons::RIGHT);
    }

    #[test]
    fn unplugging_a_gamepad_pauses_and_lets_go_of_its_buttons_alone() {
        let changes = [
            (0, GamepadEvent::Button(Button::DPadRight, true)),
            (1, GamepadEvent::Button(Button::West, true)),
            (0, GamepadEvent::Unplugged),
        ];
        assert!(after(&changes).1.lost_focus);
        assert_eq!(held_after(&changes), Buttons::DASH);
    }
}
