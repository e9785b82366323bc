//! The wasm build's one way to reach the web page, and the only `unsafe` code in the project.
//!
//! A request has a kind, which picks one of the page's handlers, and a body of bytes. The handler
//! runs at once, and returns a response. So a new request needs only a new handler, and no new wasm
//! import. A request with no handler gets an empty response.
//!
//! JavaScript cannot allocate in the wasm's memory, so a request takes two steps: the first gives the
//! response's length, and the second copies the response into a buffer of that length.
//!
//! assets/web/engine/bridge.js is the other end, and `app/web/mod.rs` lists the requests.

#[link(wasm_import_module = "snap8")]
unsafe extern "C" {
    /// Runs a request's handler, keeps its response, and returns the response's length in bytes.
    fn send(kind: *const u8, kind_len: usize, body: *const u8, body_len: usize) -> usize;
    /// Copies the response that was kept.
    fn take_response(buffer: *mut u8, len: usize);
}

/// Sends the page a request, and returns its response as text. Most responses are empty.
pub fn request(kind: &str, body: impl AsRef<[u8]>) -> String {
    String::from_utf8(request_bytes(kind, body.as_ref())).unwrap_or_default()
}

/// As [`request`], for a response that is not text.
pub fn request_bytes(kind: &str, body: &[u8]) -> Vec<u8> {
    // SAFETY: both ranges are borrowed for the whole call. The page only copies them, and its
    // handlers never call into the wasm.
    let len = unsafe { send(kind.as_ptr(), kind.len(), body.as_ptr(), body.len()) };
    let mut response = vec![0; len];
    // SAFETY: `response` owns `len` bytes, and the page writes through a view of just that range.
    unsafe { take_response(response.as_mut_ptr(), len) };
    response
}
