//! The code of the site's self-extracting snap8.wasm, which decompresses the engine's wasm.
//!
//! LZMA makes that a quarter smaller than gzip does, and browsers have no decoder for it.
//! build.py compresses the engine, and engine/bridge.js runs this. The request `packed`
//! fetches the compressed bytes, and `unpacked` hands back the result.

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, dead_code)]
#[path = "../../src/platform/bridge.rs"]
mod bridge;

fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        use std::io::Read;

        let (packed, mut engine) = (bridge::request_bytes("packed", &[]), Vec::new());
        let reader = lzma_rust2::LzmaReader::new_mem_limit(&packed[..], u32::MAX, None);
        if reader.and_then(|mut reader| reader.read_to_end(&mut engine)).is_ok() {
            bridge::request_bytes("unpacked", &engine);
        }
    }
}
