//! The files of one import, and the limits that they share.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::node::{Budget, Node};
use super::wording::{damaged, named, over_limit, within};
use super::{Format, MAX_BYTES, Open, Result, detect, json, xml};
use crate::level::decode;

/// The most files that a map may refer to.
const MAX_FILES: usize = 4096;
/// The most bytes of a path.
const MAX_PATH: usize = 4096;

/// Why a file that a map refers to could not be read. A map may do without it.
pub(super) type Missing = String;

pub(super) struct Files<'a> {
    open: &'a mut Open<'a>,
    budget: Budget,
    bytes: usize,
    trees: BTreeMap<String, Result<Rc<Node>, Missing>>,
}

impl<'a> Files<'a> {
    pub fn new(open: &'a mut Open<'a>) -> Files<'a> {
        Files { open, budget: Budget::default(), bytes: 0, trees: BTreeMap::new() }
    }

    pub fn count_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes += bytes.len();
        // In an older encoding, a byte outside ASCII may be three once it is decoded.
        if detect(bytes) != Some(Format::Png) && str::from_utf8(bytes).is_err() {
            self.bytes += 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count();
        }
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(over_limit(format!("the map's files are over the limit of {limit} MiB")));
        }
        Ok(())
    }

    /// The tree of an XML or JSON file.
    pub fn parse(&mut self, bytes: &[u8]) -> Result<Node> {
        let parse = match detect(bytes) {
            Some(Format::Xml) => xml::parse,
            Some(Format::Json) => json::parse,
            _ => return Err(damaged("this is not a file from Tiled or LDtk")),
        };
        parse(&decode(bytes), &mut self.budget)
    }

    /// The tree of the file at `path`, which is read once. A file that is there but damaged is an error.
    pub fn read(&mut self, path: &str) -> Result<Result<Rc<Node>, Missing>> {
        if let Some(tree) = self.trees.get(path) {
            return Ok(tree.clone());
        } else if self.trees.len() == MAX_FILES {
            return Err(over_limit(format!("the map refers to more than {MAX_FILES} files")));
        }
        let tree = match (self.open)(path) {
            Ok(bytes) => {
                self.count_bytes(&bytes)?;
                Ok(Rc::new(self.parse(&bytes).map_err(|error| within(&named(path), &error))?))
            }
            Err(reason) => Err(reason),
        };
        self.trees.insert(path.into(), tree.clone());
        Ok(tree)
    }
}

/// Where `path` leads when it is written in the file `from`, which is empty for the main file.
pub(super) fn beside(from: &str, path: &str) -> Result<String> {
    if from.len() + path.len() > MAX_PATH {
        return Err(damaged(format!("the path {} is too long", named(path))));
    }
    let path = path.replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    Ok(match from.rsplit_once('/') {
        Some((folder, _)) if !is_absolute => format!("{folder}/{path}"),
        _ => path,
    })
}
