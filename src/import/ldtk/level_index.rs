//! An index of the levels in all of an LDtk project's worlds. It gives each a name that no other
//! has, and finds the one that `--level` means.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::import::messages::{backquoted, list, matches_name, over_limit, shortened};
use crate::import::parse::Node;
use crate::import::{Options, Result};
use crate::level::TextError;

const MAX_LEVELS: usize = 100_000;

/// A project's levels, in its own order. It is never empty.
pub(in crate::import) struct LevelIndex {
    /// `Name`, or `World/Name` where worlds share a name.
    pub names: Rc<[String]>,
    by_name: BTreeMap<String, usize>,
    entries: Vec<Entry>,
}

/// Where a level is in the project's tree, and what it is called there.
struct Entry {
    /// The index of its world among the root node's children, unless the root lists the level
    /// itself.
    world: Option<usize>,
    /// Its index among the children of that world or of the root.
    child: usize,
    own_name: String,
    /// With its world's name in front, if it has one.
    full_name: String,
}

impl LevelIndex {
    pub fn read(root: &Node) -> Result<LevelIndex> {
        if root.field("pxWid").is_some() {
            let help = "open the project's .ldtk file, and pick this level with `--level NAME`";
            return Err(TextError::new("this is one level's file, not an LDtk project", help));
        }
        let worlds = indexed_children(root, "worlds").map(|(index, node)| (Some(index), node));
        let entries = [(None, root)].into_iter().chain(worlds).flat_map(|(world, node)| {
            let world_name = shortened(node.text("identifier"));
            indexed_children(node, "levels").map(move |(child, level)| {
                let own_name = shortened(level.text("identifier"));
                let slash = if world_name.is_empty() { "" } else { "/" };
                Entry {
                    world,
                    child,
                    full_name: format!("{world_name}{slash}{own_name}"),
                    own_name,
                }
            })
        });
        let entries: Vec<_> = entries.take(MAX_LEVELS + 1).collect();
        if entries.is_empty() {
            return Err(TextError::new("the project has no levels", "add one in LDtk"));
        } else if entries.len() > MAX_LEVELS {
            return Err(over_limit(format!("more than the limit of {MAX_LEVELS} levels")));
        }
        let (mut name_counts, mut by_name) = (BTreeMap::new(), BTreeMap::new());
        entries.iter().for_each(|entry| *name_counts.entry(&entry.own_name).or_insert(0) += 1);
        let unique_name = |(index, Entry { own_name, full_name, .. }): (usize, &Entry)| {
            let mut name = if name_counts[own_name] == 1 { own_name } else { full_name }.clone();
            // LDtk keeps names unique within a world, but other programs may not.
            while by_name.contains_key(&name) {
                name += &format!("#{}", index + 1);
            }
            by_name.insert(name.clone(), index);
            name
        };
        let names = entries.iter().enumerate().map(unique_name).collect();
        Ok(LevelIndex { names, by_name, entries })
    }

    /// A level, as the project `root` lists it.
    pub fn node<'a>(&self, root: &'a Node, index: usize) -> &'a Node {
        let Entry { world, child, .. } = self.entries[index];
        &world.map_or(root, |world| &root.children[world]).children[child]
    }

    /// The one level that `wanted` names.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        if let Some(&index) = self.by_name.get(wanted) {
            return Ok(index);
        }
        let is_wanted = |&index: &usize| {
            let Entry { own_name, full_name, .. } = &self.entries[index];
            matches_name(own_name, wanted) || matches_name(full_name, wanted)
        };
        let all = 0..self.names.len();
        let (problem, choices) = match all.clone().filter(is_wanted).collect::<Vec<_>>() {
            found if found.len() == 1 => return Ok(found[0]),
            found if found.is_empty() => ("no level is", all.collect()),
            found => ("several levels are", found),
        };
        let choices = list(choices.into_iter().map(|index| &self.names[index]));
        let help = format!("give `--level` one of: {choices}");
        Err(TextError::new(format!("{problem} called {}", backquoted(wanted)), help))
    }

    /// `error`, with the later levels in its help if the user did not choose the one at `index`.
    pub fn suggest_others(&self, error: TextError, options: &Options, index: usize) -> TextError {
        if options.level.is_some() || index + 1 == self.names.len() {
            return error;
        }
        let help = format!(
            "{}; or give `--level` one of: {}",
            error.help(),
            list(&self.names[index + 1..])
        );
        TextError::new(error.message(), help)
    }
}

/// The children of `node` that have `tag`, each with its index among all the children.
fn indexed_children<'a>(node: &'a Node, tag: &str) -> impl Iterator<Item = (usize, &'a Node)> {
    node.children.iter().enumerate().filter(move |(_, child)| child.is(tag))
}
