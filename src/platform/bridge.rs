//! The game's one way to reach the web page, and the only `unsafe` code in the project.
//!
//! assets/web/game.js is the other end, and docs/web.md lists the requests.

#[link(wasm_import_module = "snap8")]
unsafe extern "C" {
    /// Carries out a request, keeps its answer, and gives that answer's length in bytes.
    fn send(kind: *const u8, kind_len: usize, body: *const u8, body_len: usize) -> usize;
    /// Copies the answer that was kept.
    fn take_answer(buffer: *mut u8, len: usize);
}

/// Has the page do something at once, and gives its answer. Most answers are empty.
pub fn request(kind: &str, body: impl AsRef<[u8]>) -> String {
    String::from_utf8(request_bytes(kind, body.as_ref())).unwrap_or_default()
}

/// As [`request`], for an answer that is not text.
pub fn request_bytes(kind: &str, body: &[u8]) -> Vec<u8> {
    // SAFETY: both ranges are borrowed for the whole call. The page only copies them, and its
    // handlers never call into the game.
    let len = unsafe { send(kind.as_ptr(), kind.len(), body.as_ptr(), body.len()) };
    let mut answer = vec![0; len];
    // SAFETY: `answer` owns `len` bytes, and the page writes through a view of just that range.
    unsafe { take_answer(answer.as_mut_ptr(), len) };
    answer
}
