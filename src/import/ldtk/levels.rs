//! The levels of all of a project's worlds, each under a name that no other has.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::node::Node;
use crate::import::wording::{is_named, list, named, over_limit, short};
use crate::import::{Options, Result};
use crate::level::TextError;

const MAX_LEVELS: usize = 100_000;

/// At least one level, in the project's order.
pub(super) struct Levels<'a> {
    pub nodes: Vec<&'a Node>,
    /// `Name`, or `World/Name` where worlds share a name.
    pub names: Vec<String>,
    /// Each level's world.
    worlds: Vec<&'a str>,
}

impl<'a> Levels<'a> {
    pub fn of(root: &'a Node) -> Result<Levels<'a>> {
        let levels = [root].into_iter().chain(root.all("worlds")).flat_map(|world| {
            let name = world.text("identifier");
            world.all("levels").map(move |level| (level, name))
        });
        let (nodes, worlds): (Vec<_>, Vec<_>) = levels.unzip();
        if nodes.is_empty() {
            return Err(TextError::new("the project has no levels", "add one in LDtk"));
        } else if nodes.len() > MAX_LEVELS {
            return Err(over_limit(format!("more than the limit of {MAX_LEVELS} levels")));
        }
        let mut levels = Levels { nodes, names: Vec::new(), worlds };
        levels.names = levels.unique_names();
        Ok(levels)
    }

    fn own_name(&self, index: usize) -> String {
        short(self.nodes[index].text("identifier"))
    }

    fn full_name(&self, index: usize) -> String {
        match self.worlds[index] {
            "" => self.own_name(index),
            world => format!("{}/{}", short(world), self.own_name(index)),
        }
    }

    fn unique_names(&self) -> Vec<String> {
        let mut uses = BTreeMap::new();
        (0..self.nodes.len()).for_each(|index| *uses.entry(self.own_name(index)).or_insert(0) += 1);
        let mut taken = BTreeSet::new();
        let name = |index| {
            let own = self.own_name(index);
            let mut name = if uses[&own] == 1 { own } else { self.full_name(index) };
            // LDtk keeps names unique within a world, but other programs may not.
            while !taken.insert(name.clone()) {
                name += &format!("#{}", index + 1);
            }
            name
        };
        (0..self.nodes.len()).map(name).collect()
    }

    /// The one level that `wanted` names.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        if let Some(index) = self.names.iter().position(|name| name == wanted) {
            return Ok(index);
        }
        let fits = |&index: &usize| {
            is_named(&self.own_name(index), wanted) || is_named(&self.full_name(index), wanted)
        };
        let all = 0..self.names.len();
        let (fault, choices) = match all.clone().filter(fits).collect::<Vec<_>>() {
            found if found.len() == 1 => return Ok(found[0]),
            found if found.is_empty() => ("no level is", all.collect()),
            found => ("several levels are", found),
        };
        let choices = list(choices.into_iter().map(|index| &self.names[index]));
        let help = format!("give `--level` one of: {choices}");
        Err(TextError::new(format!("{fault} called {}", named(wanted)), help))
    }

    /// `error`, with the other levels on offer if the user did not choose this one.
    pub fn offer_others(&self, error: TextError, options: &Options) -> TextError {
        if options.level.is_some() || self.names.len() == 1 {
            return error;
        }
        let help =
            format!("{}; or give `--level` one of: {}", error.help(), list(&self.names[1..]));
        TextError::new(error.message(), help)
    }
}
