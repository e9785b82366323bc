//! Checks that a file is an export that nobody has modified, so that `snap8 export` can overwrite
//! it without losing anyone's work.

use super::web_player::escape_html;
use super::{EXPORT_SIGNATURE, zip};

/// Pages from snap8 0.1.0 have no checksum in them. This is the CRC-32 of their common
/// [`boilerplate`].
const V0_1_BOILERPLATE_CRC: u32 = 0xb206_168c;

/// Appends a comment with the checksum of the page, and then [`EXPORT_SIGNATURE`].
pub(super) fn with_checksum(page: String) -> String {
    let checksum = checksum_comment(&page);
    page + &checksum + EXPORT_SIGNATURE
}

fn checksum_comment(page: &str) -> String {
    format!("<!-- crc32 {:08x} -->\n", crc32(page))
}

fn crc32(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

/// Whether the bytes are an exported page whose checksum still matches.
pub fn is_page(bytes: &[u8]) -> bool {
    let Ok(page) = str::from_utf8(bytes) else { return false };
    let parts = page.strip_suffix(EXPORT_SIGNATURE).and_then(|page| {
        page.split_at_checked(page.len().checked_sub(checksum_comment("").len())?)
    });
    parts.is_some_and(|(page, checksum)| checksum == checksum_comment(page))
        || boilerplate(page).is_some_and(|boilerplate| crc32(&boilerplate) == V0_1_BOILERPLATE_CRC)
}

/// A page from snap8 0.1.0, without the parts that differ from one export to the next: the title,
/// which must be the same in its three places, the WebAssembly and the game's files.
fn boilerplate(mut page: &str) -> Option<String> {
    let mut boilerplate = String::new();
    let mut take = |start, end| {
        let (before, rest) = page.split_once(start)?;
        let (part, after) = rest.split_once(end)?;
        boilerplate += before;
        page = after;
        Some(part)
    };
    let title = take("<title>", '<')?;
    let others = [take("tabindex=\"0\" aria-label=\"", '"')?, take("<h1>", '<')?];
    take("id=\"wasm\">", '<')?;
    take("id=\"bundle\">", '<')?;
    (others == [title; 2]).then(|| boilerplate + page)
}

/// Whether a zip holds only an unmodified page, and the licences that the page shows.
pub fn is_zip(bytes: &[u8]) -> bool {
    let files = zip::read(bytes).unwrap_or_default();
    let (Some(page), Some(notices)) = (files.get("index.html"), files.get("LICENSES.txt")) else {
        return false;
    };
    let shown = format!("<pre>{}</pre>", escape_html(&String::from_utf8_lossy(notices)));
    files.len() == 2 && is_page(page) && String::from_utf8_lossy(page).contains(&shown)
}

/// Whether the bytes are an exported executable to whose zip no file has been added. An export
/// gives all its files one fixed date, so an added file shows by having another.
pub fn is_program(bytes: &[u8]) -> bool {
    bytes.ends_with(EXPORT_SIGNATURE.as_bytes()) && zip::has_only_fixed_dates(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_to_a_page_with_a_checksum_shows() {
        let page = with_checksum("<title>Moth</title>\n".into()).into_bytes();
        assert!(is_page(&page));
        for at in 0..page.len() {
            let (mut changed, mut cut) = (page.clone(), page.clone());
            changed[at] ^= 1;
            cut.remove(at);
            assert!(!is_page(&changed) && !is_page(&cut), "byte {at}");
        }
    }

    #[test]
    fn pages_with_no_checksum_have_the_same_boilerplate_until_one_is_edited() {
        let page = |title: &str, data: &str| {
            format!(
                "<title>{title}</title><canvas tabindex=\"0\" aria-label=\"{title}\"><h1>{title}</h1>\
                 <script id=\"wasm\">{data}</script><script id=\"bundle\">{data}</script><p>Run</p>"
            )
        };
        let moth = page("Moth", "AAAA");
        assert_eq!(boilerplate(&moth).unwrap(), boilerplate(&page("Lamp", "BB")).unwrap());
        for (old, new) in [("Run", "Walk"), ("<h1>Moth", "<h1>My Moth")] {
            assert_ne!(boilerplate(&moth), boilerplate(&moth.replace(old, new)));
        }
    }
}
