//! The code of the site's snap8.wasm, which unpacks the game's own wasm from itself.
//!
//! LZMA makes that a quarter smaller than gzip does, and browsers have no decoder for it.
//! build.py packs the game, and game.js runs this.

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, dead_code)]
#[path = "../../src/platform/bridge.rs"]
mod bridge;

fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        use std::io::Read;

        let (packed, mut game) = (bridge::request_bytes("packed", &[]), Vec::new());
        let reader = lzma_rust2::LzmaReader::new_mem_limit(&packed[..], u32::MAX, None);
        if reader.and_then(|mut reader| reader.read_to_end(&mut game)).is_ok() {
            bridge::request_bytes("unpacked", &game);
        }
    }
}
