//! A world's line in a *trace* (the line of JSON for each tick that `snap8 run` prints), and its
//! checksum in a replay. Users store both, so neither may change for a level that plays as it did.

use super::{Status, World};
use crate::collide::PX;
use crate::level::{Pixels, Ticks};

#[doc(hidden)]
impl Status {
    /// Its name in a trace and in a replay.
    pub const fn name(self) -> &'static str {
        match self {
            Status::Playing => "playing",
            Status::Dead => "dead",
            Status::Won => "won",
        }
    }
}

#[doc(hidden)]
impl World {
    /// The player's state as a line of the trace, labelled with `tick`: one JSON object.
    pub fn trace_line(&self, tick: Ticks) -> String {
        let player = self.player();
        let [x, y] = player.body.pos.to_array().map(Pixels);
        let [vx, vy] = player.velocity.to_array().map(Pixels);
        let [w, h] = (player.body.size / PX).to_array();
        let (grounded, coins, state) = (player.grounded, self.coins(), self.status().name());
        format!(
            "{{\"tick\":{tick},\"x\":{x:#},\"y\":{y:#},\"w\":{w},\"h\":{h},\"vx\":{vx:#},\"vy\":{vy:#},\
             \"grounded\":{grounded},\"coins\":{coins},\"state\":\"{state}\"}}"
        )
    }

    /// A hash of everything that moves or is counted.
    ///
    /// It is 32-bit FNV-1a over a fixed list of little-endian values. A derived hash would
    /// change with the machine and with every new field.
    pub fn checksum(&self) -> u32 {
        const BASIS: u32 = 0x811C_9DC5;
        const PRIME: u32 = 0x0100_0193;
        let player = self.player();
        let counts = [self.tick(), self.status() as u32, self.coins(), self.keys(), self.deaths()];
        let entities = self.entities().iter().flat_map(|entity| [entity.body.pos, entity.velocity]);
        let vectors = [player.body.pos, player.velocity].into_iter().chain(entities);
        let values = vectors.flat_map(|vector| vector.as_uvec2().to_array());
        let clocks = self.entities().iter().map(|entity| entity.clock);
        let memory = self.state.memory.checksum_words(self.level());
        let bytes =
            counts.into_iter().chain(values).chain(clocks).chain(memory).flat_map(u32::to_le_bytes);
        bytes.fold(BASIS, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(PRIME))
    }
}
