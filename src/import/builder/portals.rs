//! Pairs the portals of a map. A level pairs them by glyph, so each pair needs a glyph of its own.

use std::collections::BTreeMap;

use super::{LevelBuilder, PartInfo};
use crate::collide::Cell;
use crate::level::{Setting, Tile};

/// What a portal's part says about its partner.
#[derive(Default)]
pub(super) struct PortalLink {
    /// How a property refers to this part, as in `#12`. Empty unless it is an object.
    reference: String,
    /// The objects that its properties refer to.
    targets: Vec<String>,
    /// Its `channel`, or else its title, which has its name.
    group: String,
}

impl PortalLink {
    pub fn of(part: &PartInfo) -> PortalLink {
        PortalLink {
            reference: part.reference.into(),
            targets: part.labels.references().map(String::from).collect(),
            group: part.labels.value(Setting::Channel.name()).unwrap_or(&part.title).into(),
        }
    }
}

impl LevelBuilder<'_> {
    /// Two portals are a pair if one refers to the other, or else if they alone share a channel or
    /// a name, or else if they are the last two. Any other becomes air.
    pub(super) fn pair_portals(&mut self) -> Vec<[Cell; 2]> {
        /// Each pair after the first takes a digit.
        const MAX_PAIRS: usize = 1000;
        let unlinked = PortalLink::default();
        let portals = self
            .region
            .cells()
            .zip(&self.cells)
            .filter(|(_, id)| self.tile_match(**id).tile == Tile::Portal);
        let portals: Vec<_> = portals
            .map(|(cell, id)| (cell, self.portal_links.get(&id.index()).unwrap_or(&unlinked)))
            .collect();
        let (mut pairs, mut is_paired) = (Vec::new(), vec![false; portals.len()]);
        let mut pair = |a: usize, b: usize, is_paired: &mut [bool]| {
            if a != b && !is_paired[a] && !is_paired[b] && pairs.len() < MAX_PAIRS {
                (is_paired[a], is_paired[b]) = (true, true);
                pairs.push([portals[a].0, portals[b].0]);
            }
        };
        let links = || portals.iter().map(|(_, link)| link).enumerate();
        let by_reference: BTreeMap<_, _> =
            links().map(|(index, link)| (&link.reference, index)).collect();
        for (index, link) in links() {
            for &target in link.targets.iter().filter_map(|target| by_reference.get(target)) {
                pair(index, target, &mut is_paired);
            }
        }
        for is_by_group in [true, false] {
            let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for (index, link) in links().filter(|&(index, _)| !is_paired[index]) {
                groups.entry(is_by_group.then_some(&link.group)).or_default().push(index);
            }
            for group in groups.values().filter(|group| group.len() == 2) {
                pair(group[0], group[1], &mut is_paired);
            }
        }
        let lone: Vec<_> =
            portals.iter().zip(is_paired).filter(|it| !it.1).map(|(portal, _)| portal.0).collect();
        if let Some(Cell { x, y }) = lone.first() {
            let more = if lone.len() > 1 {
                format!(" and {} more", lone.len() - 1)
            } else {
                String::new()
            };
            self.notes.unused.insert(format!("the portal at {x},{y}{more} (no partner)"));
        }
        lone.into_iter().for_each(|cell| self.replace_with_plain(cell, Tile::Air));
        pairs
    }
}
