//! Keeps the second tap of a double tap, or click of a double click, from acting on the screen that
//! the first one opened.

use glam::Vec2;
use macroquad::input::MouseButton;

use super::{Device, Input, InputEvent, Nav};
use crate::app::clock::Seconds;
use crate::app::gfx::text_scale;

/// A second tap comes within this long of the new screen's first frame.
const DOUBLE_TAP: Seconds = 0.4;
/// It also lands within this many points of the first.
const NEAR: f32 = 32.0;

#[derive(Clone, Copy)]
enum Tap {
    /// In window pixels.
    At(Vec2),
    /// On a touch button that chooses a menu's item.
    Button,
}

#[derive(Default)]
pub struct TapGuard {
    /// The tap of this frame.
    tap: Option<Tap>,
    /// The tap that changed the screen, and when the new one first took input.
    first_tap: Option<(Tap, Option<Seconds>)>,
    /// Whether the finger of a dropped tap is still down, and so must drag nothing.
    is_holding: bool,
}

impl TapGuard {
    /// Call it when this frame's input has changed what is on the screen.
    pub fn screen_changed(&mut self) {
        self.first_tap = self.tap.map(|tap| (tap, None));
    }

    /// Takes any second tap out of a frame's `input`.
    pub fn filter(&mut self, input: &mut Input, device: Device, now: Seconds) {
        self.first_tap.take_if(|(_, since)| (now - *since.get_or_insert(now)).abs() > DOUBLE_TAP);
        match self.first_tap {
            Some((Tap::At(first), _)) => {
                let is_near = |at: Vec2| at.distance(first) <= NEAR * text_scale() as f32;
                if input.click().is_some_and(is_near) {
                    self.is_holding = true;
                    input.clicks.retain(|click| click.0 != MouseButton::Left);
                    input.events.retain(|event| {
                        !matches!(event, InputEvent::MouseDown(MouseButton::Left, _))
                    });
                }
            }
            Some((Tap::Button, _)) => input.navs.retain(|&nav| nav != Nav::Confirm),
            None => {}
        }
        self.is_holding &= input.is_dragging;
        input.is_dragging &= !self.is_holding;
        let is_button = device == Device::Touch && input.navs.contains(&Nav::Confirm);
        self.tap = input.click().map(Tap::At).or(is_button.then_some(Tap::Button));
    }
}

#[test]
fn only_a_quick_tap_near_one_that_changed_the_screen_is_dropped() {
    let gets_through = |changes_screen, x, delay| {
        let tap = |x| {
            let at = Vec2::new(x, 0.0);
            let events = vec![InputEvent::MouseDown(MouseButton::Left, at)];
            let clicks = vec![(MouseButton::Left, at)];
            Input { clicks, events, is_dragging: true, ..Input::default() }
        };
        let (mut guard, mut second) = (TapGuard::default(), tap(x));
        guard.filter(&mut tap(0.0), Device::Touch, 0.0);
        if changes_screen {
            guard.screen_changed();
        }
        // The new screen was slow to load.
        guard.filter(&mut Input::default(), Device::Touch, 5.0);
        guard.filter(&mut second, Device::Touch, 5.0 + delay);
        [second.click().is_some(), !second.events.is_empty(), second.is_dragging]
    };
    assert_eq!(gets_through(true, 10.0, 0.2), [false; 3]);
    for (changes_screen, x, delay) in [(false, 10.0, 0.2), (true, 90.0, 0.2), (true, 10.0, 0.5)] {
        assert_eq!(gets_through(changes_screen, x, delay), [true; 3]);
    }
}
