//! Opens the files that a map refers to, each once, and counts them against the import's limits.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::import::messages::{backquoted, damaged, error_in, over_limit};
use crate::import::{Document, LimitUsage, OpenDocument, Result};

/// The most files that a map may refer to.
const MAX_FILES: usize = 4096;
/// The most bytes of a path.
const MAX_PATH: usize = 4096;

pub const NOT_A_MAP_FILE: &str = "this is not a file from Tiled or LDtk";

/// Why a file that a map refers to could not be read. A map may do without it.
pub type WhyMissing = String;

pub struct Files<'a> {
    open: &'a mut OpenDocument<'a>,
    usage: LimitUsage,
    documents: BTreeMap<String, Result<Rc<Document>, WhyMissing>>,
}

impl<'a> Files<'a> {
    /// `usage` is what the main file has used.
    pub fn new(open: &'a mut OpenDocument<'a>, usage: LimitUsage) -> Files<'a> {
        Files { open, usage, documents: BTreeMap::new() }
    }

    /// The file at `path`. The outer error is for a damaged file, which ends the import, and the
    /// inner one is for a missing file.
    pub fn read(&mut self, path: &str) -> Result<Result<Rc<Document>, WhyMissing>> {
        if let Some(document) = self.documents.get(path) {
            return Ok(document.clone());
        } else if self.documents.len() == MAX_FILES {
            return Err(over_limit(format!("the map refers to more than {MAX_FILES} files")));
        }
        let document = match (self.open)(path, self.usage) {
            Ok(parsed) => {
                let document = parsed.and_then(|document| match document.cart.is_some() {
                    true => Err(damaged(NOT_A_MAP_FILE)),
                    false => self.usage.add(document.usage).map(|()| document),
                });
                Ok(document.map_err(|error| error_in(&backquoted(path), &error))?)
            }
            Err(reason) => Err(reason),
        };
        self.documents.insert(path.into(), document.clone());
        Ok(document)
    }
}

/// Makes `path`, which is written in the file `from`, relative to the main file's folder.
/// `from` is empty for the main file itself.
pub fn resolve_path(from: &str, path: &str) -> Result<String> {
    if from.len() + path.len() > MAX_PATH {
        return Err(damaged(format!("the path {} is too long", backquoted(path))));
    }
    let path = path.replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    Ok(match from.rsplit_once('/') {
        Some((folder, _)) if !is_absolute => format!("{folder}/{path}"),
        _ => path,
    })
}
