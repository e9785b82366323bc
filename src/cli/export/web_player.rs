//! Finds the *web player* for `snap8 export`, or says how to build it. That is the WebAssembly
//! build of snap8 with its page, which the build script puts in a folder called the *site*.

use std::path::{Path, PathBuf};

use crate::export::WebPlayer;
use crate::platform::{Error, Result, files};

/// Where this program was built from. The folder may be gone, or on another machine.
const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
const BUILD_SCRIPT: &str = "assets/web/build.py";

/// The player in the site that was named, or else in the one that the build script makes.
pub fn find(named: Option<PathBuf>) -> Result<WebPlayer> {
    let script = Path::new(SOURCE_FOLDER).join(BUILD_SCRIPT);
    let help = match (script.is_file(), &named) {
        (true, None) => format!("build it with `python3 {}`", quoted(&script)),
        (true, Some(_)) => {
            format!("`python3 {}` builds one, and prints its folder", quoted(&script))
        }
        (false, _) => format!(
            "run `python3 {BUILD_SCRIPT}` in the source of this version of snap8, \
             and give the folder that it prints as --player"
        ),
    };
    let site = named.unwrap_or_else(|| {
        let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        Path::new(SOURCE_FOLDER).join(target).join("site")
    });
    let refuse = |why: &str| Error::refused(&site, format!("{why}\nhelp: {help}"));
    if !site.join("snap8.wasm").is_file() {
        return Err(refuse("no web player is built here"));
    }
    let wasm = files::read(&site.join("snap8.wasm"))?;
    if !WebPlayer::is_current(&wasm) {
        return Err(refuse("this web player is from another version of snap8"));
    }
    let text = |name| files::read(&site.join(name)).map(|it| String::from_utf8_lossy(&it).into());
    Ok(WebPlayer { template: text("player.html")?, wasm, notices: text("LICENSES.txt")? })
}

/// A path that can be pasted into a shell.
fn quoted(path: &Path) -> String {
    let path = files::display_path(path);
    if path.contains(' ') { format!("\"{path}\"") } else { path }
}
