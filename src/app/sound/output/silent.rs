//! Audio output in a build without the `sound` feature: there is never a device.

use std::sync::mpsc::Sender;

use super::mixer::Command;

pub struct Output;

impl Output {
    pub fn new() -> Self {
        Self
    }

    pub fn update(&mut self) -> Option<Sender<Command>> {
        None
    }
}
