//! Finds the *web player* for `snap8 export`, or says how to build it. That is the WebAssembly
//! build of snap8 with its page, which the build script puts in a folder called the *site*.

use std::path::{Path, PathBuf};

use crate::export::WebPlayer;
use crate::platform::{Error, Result, files};

/// Where this program was built from. The folder may be gone, or on another machine.
const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
const BUILD_SCRIPT: &str = "assets/web/build.py";
/// The site's name beside an installed program. It is what the script's zip unpacks to.
const INSTALLED_SITE: &str = "snap8-web";

/// The player in the site that was named, or else in the one beside this program. While the
/// program's source is at hand, the site that is built there serves too.
pub fn find(named: Option<PathBuf>) -> Result<WebPlayer> {
    let installed = std::env::current_exe().unwrap_or_default().with_file_name(INSTALLED_SITE);
    let (site, help) = site_and_help(named, installed, Path::new(SOURCE_FOLDER));
    let refuse = |why: &str| Error::refused(&site, format!("{why}\nhelp: {help}"));
    if !site.join("snap8.wasm").is_file() {
        return Err(refuse("no web player is here"));
    }
    let wasm = files::read(&site.join("snap8.wasm"))?;
    if !WebPlayer::is_current(&wasm) {
        return Err(refuse("this web player is from another version of snap8"));
    }
    let text = |name| files::read(&site.join(name)).map(|it| String::from_utf8_lossy(&it).into());
    Ok(WebPlayer { template: text("player.html")?, wasm, notices: text("LICENSES.txt")? })
}

/// Where to look, and what to advise if no good player is there.
fn site_and_help(named: Option<PathBuf>, installed: PathBuf, source: &Path) -> (PathBuf, String) {
    let script = source.join(BUILD_SCRIPT);
    let build = match script.is_file() {
        true => format!("`python3 {}`", quoted(&script)),
        false => format!("`python3 {BUILD_SCRIPT}`, in the source of this version of snap8,"),
    };
    let help = format!("{build} builds one, and prints its folder");
    match named {
        Some(site) => (site, help),
        None if script.is_file() && !installed.is_dir() => {
            let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
            (source.join(target).join("site"), format!("build it with {build}"))
        }
        None => {
            let help =
                format!("{help}; copy that to {}, or give it as --player", quoted(&installed));
            (installed, help)
        }
    }
}

/// A path that can be pasted into a shell.
fn quoted(path: &Path) -> String {
    let path = files::display_path(path);
    if path.contains(' ') { format!("\"{path}\"") } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_has_left_its_source_looks_beside_itself_and_never_names_the_source() {
        let (site, help) = site_and_help(None, "bin/snap8-web".into(), Path::new("vanished"));
        assert_eq!(site, Path::new("bin/snap8-web"));
        assert!(
            help.contains("copy that to bin/snap8-web") && !help.contains("vanished"),
            "{help}"
        );
    }
}
