//! Exports a game as one HTML file, by filling in the template of the web player: the browser build
//! of snap8 that assets/web/build.py makes.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use snap8::level::printable;

use super::{EXPORT_SIGNATURE, unmodified, zip};
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result};

/// The built files that an exported page is made from.
pub struct WebPlayer {
    /// `player.html`, which has every script and style in it, and `{{placeholders}}` for the rest.
    pub template: String,
    /// `snap8.wasm`.
    pub wasm: Vec<u8>,
    /// `LICENSES.txt`.
    pub notices: String,
}

impl WebPlayer {
    /// Whether a snap8.wasm was built from the same version and rules as this program.
    /// Another might not play what the solver checked. assets/web/build.py appends `SNAP8_BUILD` to
    /// it.
    pub fn is_current(wasm: &[u8]) -> bool {
        wasm.ends_with(env!("SNAP8_BUILD").as_bytes())
    }

    /// One HTML file that plays the game.
    pub fn page(&self, title: &str, files: &MemoryFiles) -> Result<String> {
        if !WebPlayer::is_current(&self.wasm) {
            let why = "the player is from another version of snap8";
            return Err(Error::refused(Path::new("snap8.wasm"), why));
        }
        zip::check_limits(files)?;
        let page = (self.template)
            .replace("{{title}}", &escape_html(&printable(title)))
            .replace("{{notices}}", &escape_html(&self.notices))
            .replace("{{game}}", &BASE64_STANDARD.encode(zip::pack(files)))
            .replace("{{wasm}}", &BASE64_STANDARD.encode(&self.wasm));
        Ok(unmodified::with_checksum(page))
    }

    /// The page in a zip, under the name that itch.io looks for.
    pub fn itch_zip(&self, title: &str, files: &MemoryFiles) -> Result<Vec<u8>> {
        let mut site = MemoryFiles::new();
        site.insert("index.html".into(), self.page(title, files)?.into());
        site.insert("LICENSES.txt".into(), self.notices.clone().into());
        // The zip's comment marks it as an export.
        Ok(zip::append(Vec::new(), &site, EXPORT_SIGNATURE))
    }
}

/// Escapes text for an HTML element or attribute, and so that it is not taken for a
/// `{{placeholder}}`.
pub(super) fn escape_html(text: &str) -> String {
    let mut html = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\'' | '{' => html += &format!("&#{};", u32::from(letter)),
            _ => html.push(letter),
        }
    }
    html
}
