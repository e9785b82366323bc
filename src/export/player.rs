//! Puts a game into the web player's page.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use snap8::level::printable;

use super::{MARK, untouched, zip};
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result};

/// The files of the site that an exported page is made of.
pub struct Player {
    /// `player.html`, which has every script and style in it, and `{{names}}` for the rest.
    pub template: String,
    /// `snap8.wasm`.
    pub wasm: Vec<u8>,
    /// `LICENSES.txt`.
    pub notices: String,
}

impl Player {
    /// Whether a snap8.wasm was built from the same version and rules as this program.
    /// assets/web/build.py ends the wasm with that.
    pub fn is_current(wasm: &[u8]) -> bool {
        wasm.ends_with(env!("SNAP8_BUILD").as_bytes())
    }

    /// One HTML file that plays the game.
    pub fn page(&self, title: &str, files: &MemoryFiles) -> Result<String> {
        if !Player::is_current(&self.wasm) {
            let why = "the player is from another version of snap8";
            return Err(Error::refused(Path::new("snap8.wasm"), why));
        }
        zip::check_limits(files)?;
        let page = (self.template)
            .replace("{{title}}", &escaped(&printable(title)))
            .replace("{{notices}}", &escaped(&self.notices))
            .replace("{{game}}", &BASE64_STANDARD.encode(zip::pack(files)))
            .replace("{{wasm}}", &BASE64_STANDARD.encode(&self.wasm));
        Ok(untouched::sealed(page))
    }

    /// The page in a zip, under the name that itch.io looks for.
    pub fn itch(&self, title: &str, files: &MemoryFiles) -> Result<Vec<u8>> {
        let mut site = MemoryFiles::new();
        site.insert("index.html".into(), self.page(title, files)?.into());
        site.insert("LICENSES.txt".into(), self.notices.clone().into());
        Ok(zip::append(Vec::new(), &site, MARK))
    }
}

/// Text that stays text in an element or an attribute, and is not taken for a `{{name}}`.
pub(super) fn escaped(text: &str) -> String {
    let mut html = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\'' | '{' => html += &format!("&#{};", u32::from(letter)),
            _ => html.push(letter),
        }
    }
    html
}
