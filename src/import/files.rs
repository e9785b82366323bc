//! The files of one import, and the limits that they share.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::node::{Budget, Node};
use super::wording::{damaged, named, over_limit, within};
use super::{OpenDocument, Result};

/// The most files that a map may refer to.
const MAX_FILES: usize = 4096;
/// The most bytes of a path.
const MAX_PATH: usize = 4096;

pub(super) const NOT_A_MAP_FILE: &str = "this is not a file from Tiled or LDtk";

/// Why a file that a map refers to could not be read. A map may do without it.
pub(super) type Missing = String;

pub(super) struct Files<'a> {
    open: &'a mut OpenDocument<'a>,
    budget: Budget,
    trees: BTreeMap<String, Result<Rc<Node>, Missing>>,
}

impl<'a> Files<'a> {
    /// `budget` has counted the main file.
    pub fn new(open: &'a mut OpenDocument<'a>, budget: Budget) -> Files<'a> {
        Files { open, budget, trees: BTreeMap::new() }
    }

    /// The tree of the file at `path`, which is read once. A file that is there but damaged is an error.
    pub fn read(&mut self, path: &str) -> Result<Result<Rc<Node>, Missing>> {
        if let Some(tree) = self.trees.get(path) {
            return Ok(tree.clone());
        } else if self.trees.len() == MAX_FILES {
            return Err(over_limit(format!("the map refers to more than {MAX_FILES} files")));
        }
        let tree = match (self.open)(path, self.budget) {
            Ok(parsed) => {
                let tree = parsed.and_then(|document| match document.cart {
                    Some(_) => Err(damaged(NOT_A_MAP_FILE)),
                    None => self.budget.add(document.cost).map(|()| document.root.clone()),
                });
                Ok(tree.map_err(|error| within(&named(path), &error))?)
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
