//! Whether an export is still as it was written, so that replacing it loses nobody's work.

use super::player::escaped;
use super::{MARK, zip};

/// The checksum of what [`frame`] gives for any page from snap8 0.1.0, which sealed none.
const UNSEALED_FRAME: u32 = 0xb206_168c;

/// Ends a page with its checksum, and then the mark.
pub(super) fn sealed(page: String) -> String {
    let seal = seal_of(&page);
    page + &seal + MARK
}

fn seal_of(page: &str) -> String {
    format!("<!-- crc32 {:08x} -->\n", crc32(page))
}

fn crc32(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

pub fn is_page(bytes: &[u8]) -> bool {
    let Ok(page) = str::from_utf8(bytes) else { return false };
    let parts = page
        .strip_suffix(MARK)
        .and_then(|page| page.split_at_checked(page.len().checked_sub(seal_of("").len())?));
    parts.is_some_and(|(page, seal)| seal == seal_of(page))
        || frame(page).is_some_and(|frame| crc32(&frame) == UNSEALED_FRAME)
}

/// An unsealed page without the parts that differ from one export to the next: the title, which
/// must be the same in its three places, the player and the game.
fn frame(mut page: &str) -> Option<String> {
    let mut frame = String::new();
    let mut take = |start, end| {
        let (before, rest) = page.split_once(start)?;
        let (part, after) = rest.split_once(end)?;
        frame += before;
        page = after;
        Some(part)
    };
    let title = take("<title>", '<')?;
    let others = [take("tabindex=\"0\" aria-label=\"", '"')?, take("<h1>", '<')?];
    take("id=\"wasm\">", '<')?;
    take("id=\"bundle\">", '<')?;
    (others == [title; 2]).then(|| frame + page)
}

/// Whether a zip holds only an untouched page, and the licences that the page shows.
pub fn is_zip(bytes: &[u8]) -> bool {
    let files = zip::read(bytes).unwrap_or_default();
    let (Some(page), Some(notices)) = (files.get("index.html"), files.get("LICENSES.txt")) else {
        return false;
    };
    let shown = format!("<pre>{}</pre>", escaped(&String::from_utf8_lossy(notices)));
    files.len() == 2 && is_page(page) && String::from_utf8_lossy(page).contains(&shown)
}

pub fn is_program(bytes: &[u8]) -> bool {
    bytes.ends_with(MARK.as_bytes()) && zip::has_own_dates(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_to_a_sealed_page_shows() {
        let page = sealed("<title>Moth</title>\n".into()).into_bytes();
        assert!(is_page(&page));
        for at in 0..page.len() {
            let (mut changed, mut cut) = (page.clone(), page.clone());
            changed[at] ^= 1;
            cut.remove(at);
            assert!(!is_page(&changed) && !is_page(&cut), "byte {at}");
        }
    }

    #[test]
    fn unsealed_pages_have_one_frame_until_one_is_edited() {
        let page = |title: &str, data: &str| {
            format!(
                "<title>{title}</title><canvas tabindex=\"0\" aria-label=\"{title}\"><h1>{title}</h1>\
                 <script id=\"wasm\">{data}</script><script id=\"bundle\">{data}</script><p>Run</p>"
            )
        };
        let moth = page("Moth", "AAAA");
        assert_eq!(frame(&moth).unwrap(), frame(&page("Lamp", "BB")).unwrap());
        for (old, new) in [("Run", "Walk"), ("<h1>Moth", "<h1>My Moth")] {
            assert_ne!(frame(&moth), frame(&moth.replace(old, new)));
        }
    }
}
