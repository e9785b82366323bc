//! Links: which switches work which blocks, and which portal leads where. This file finds them, to
//! be drawn, and changes them, choosing the channels and the digits so that a maker need not.
//!
//! A *trigger* is a switch or a plate. A *group* is the cells of one glyph that are joined by their
//! sides, such as a wall of blocks. It is linked as a whole.

use std::collections::{BTreeMap, BTreeSet};

use super::cell_rect::CellRect;
use super::undo_step::UndoStep;
use crate::collide::{Block, Cell};
use crate::level::{Level, Setting, TextError, Thing, Tile};

/// The channel of whatever has not been given one.
const DEFAULT_CHANNEL: u8 = 1;
/// The most lines on one channel that can still be told apart.
const MAX_WIRES: usize = 12;

/// The links of a level, as lines to draw. A group is given as its middle cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Links {
    /// A switch or a plate, and blocks that it works. A channel that would need more than a dozen
    /// has only as many as join it all up.
    pub wires: Vec<[Cell; 2]>,
    /// Each pair of portals.
    pub portals: Vec<[Cell; 2]>,
    /// The switches and plates that work no block, and the blocks that nothing works.
    pub loose_ends: Vec<Cell>,
}

impl Links {
    /// Finds the links of `level`.
    pub fn of(level: &Level) -> Links {
        let (mut links, mut seen) = (Links::default(), BTreeSet::new());
        let mut channels = BTreeMap::<u8, (Vec<Cell>, Vec<Cell>)>::new();
        for cell in cells_with_channels(level) {
            if !seen.contains(&cell) {
                let group = Vec::from_iter(group_at(level, cell));
                let (triggers, walls) = channels.entry(level.channel(cell)).or_default();
                let is_trigger = level.tile(cell).block() == Block::Air;
                if is_trigger { triggers } else { walls }.push(group[group.len() / 2]);
                seen.extend(group);
            }
        }
        for (triggers, walls) in channels.into_values() {
            if triggers.is_empty() || walls.is_empty() {
                links.loose_ends.extend(triggers.into_iter().chain(walls));
                continue;
            }
            let is_crowded = triggers.len().saturating_mul(walls.len()) > MAX_WIRES;
            for (index, &trigger) in triggers.iter().enumerate() {
                let shown = if is_crowded && index > 0 { &walls[..1] } else { &walls };
                links.wires.extend(shown.iter().map(|&wall| [trigger, wall]));
            }
        }
        links.portals = level.portal_pairs().collect();
        links
    }

    /// Whether [`Edit::Link`](super::Edit::Link) can begin or end on `tile`.
    pub fn can_link(tile: Tile) -> bool {
        tile == Tile::Portal || tile.takes(Setting::Channel)
    }
}

fn cells_with_channels(level: &Level) -> impl Iterator<Item = Cell> {
    let cells = level.has_channels().then(|| level.cells()).into_iter().flatten();
    cells.filter(|(_, tile)| tile.takes(Setting::Channel)).map(|(cell, _)| cell)
}

fn group_at(level: &Level, seed: Cell) -> BTreeSet<Cell> {
    let (whole, mut group, mut pending) = (CellRect::of(level), BTreeSet::new(), vec![seed]);
    while let Some(cell) = pending.pop() {
        if whole.contains(cell) && level.glyph(cell) == level.glyph(seed) && group.insert(cell) {
            pending.extend([(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| cell.offset(x, y)));
        }
    }
    group
}

pub(super) fn link(
    level: &mut Level,
    step: &mut UndoStep,
    from: Cell,
    to: Cell,
) -> Result<(), TextError> {
    if let (Some(old_exit), Some(_)) = (level.portal_exit(from), level.portal_exit(to)) {
        if from != to {
            let (own, other) = (level.glyph(from), level.glyph(to));
            step.put(level, old_exit, other);
            step.put(level, to, own);
        }
        return Ok(());
    }
    if ![from, to].iter().all(|&cell| level.tile(cell).takes(Setting::Channel)) {
        let help = "link a switch or a plate to red or blue blocks, or a portal to a portal";
        return Err(TextError::new("these cannot be linked", help));
    }
    let groups = [from, to].map(|cell| group_at(level, cell));
    if groups[0] == groups[1] {
        return Ok(());
    }
    let shared_channel = |(cell, group): (Cell, &BTreeSet<Cell>)| {
        let channel = level.channel(cell);
        let shares = |other| level.channel(other) == channel && !group.contains(&other);
        (channel != DEFAULT_CHANNEL && cells_with_channels(level).any(shares)).then_some(channel)
    };
    let channel = [from, to].into_iter().zip(&groups).find_map(shared_channel);
    let channel = channel.map_or_else(|| spare_channel(level, &groups), Ok)?;
    groups.iter().try_for_each(|group| set_channel(level, step, group, channel))
}

pub(super) fn unlink(level: &mut Level, step: &mut UndoStep, cell: Cell) -> Result<(), TextError> {
    if !level.tile(cell).takes(Setting::Channel) {
        return Ok(());
    }
    let groups = [group_at(level, cell)];
    let channel = spare_channel(level, &groups)?;
    set_channel(level, step, &groups[0], channel)
}

/// The lowest channel, after the default, that nothing outside `groups` is on.
fn spare_channel(level: &Level, groups: &[BTreeSet<Cell>]) -> Result<u8, TextError> {
    let is_outside = |cell: &Cell| !groups.iter().any(|group| group.contains(cell));
    let others = cells_with_channels(level).filter(is_outside);
    let used: BTreeSet<u8> = others.map(|cell| level.channel(cell)).collect();
    (DEFAULT_CHANNEL + 1..=Thing::MAX_CHANNEL).find(|channel| !used.contains(channel)).ok_or_else(
        || {
            let message = format!("all {} channels are in use", Thing::MAX_CHANNEL);
            TextError::new(message, "link to something that is linked already, or erase a link")
        },
    )
}

/// Puts a group on `channel`. If it was the last to use its digit, that digit is redefined or its
/// line removed, so that the header does not grow with each change of mind.
fn set_channel(
    level: &mut Level,
    step: &mut UndoStep,
    group: &BTreeSet<Cell>,
    channel: u8,
) -> Result<(), TextError> {
    let Some(&first) = group.first() else { return Ok(()) };
    let old = level.thing(first).cloned().unwrap_or_else(|| level.tile(first).into());
    let (old_glyph, thing) = (level.glyph(first), Thing { channel, ..old });
    let uses = level.placed_things().filter(|&(cell, _)| level.glyph(cell) == old_glyph).count();
    let frees_digit = uses == group.len();
    if frees_digit && !level.things().any(|(_, known)| *known == thing) {
        return step.define(level, old_glyph, &thing);
    }
    let glyph = step.glyph_for(level, &thing, None)?;
    group.iter().for_each(|&cell| step.put(level, cell, glyph));
    if frees_digit && glyph != old_glyph {
        step.undefine(level, old_glyph);
    }
    Ok(())
}

/// Paints a new pair of portals: as `A` if the level has none, or else as a digit of their own.
pub(super) fn paint_portals(
    level: &mut Level,
    step: &mut UndoStep,
    ends: [Cell; 2],
) -> Result<(), TextError> {
    let has_room = |&cell: &Cell| CellRect::of(level).contains(cell) && cell != level.start();
    if ends[0] == ends[1] || !ends.iter().all(has_room) {
        let help = "choose two cells inside the level, and not the start";
        return Err(TextError::new("a pair of portals does not fit there", help));
    }
    let used: BTreeSet<char> = level.cells_of(Tile::Portal).map(|cell| level.glyph(cell)).collect();
    let digits = level.things().filter(|(_, thing)| thing.tile == Tile::Portal).map(|pair| pair.0);
    let free = [Tile::Portal.glyph()].into_iter().chain(digits).find(|glyph| !used.contains(glyph));
    let glyph = free.map_or_else(|| level.spare_digit(), Ok)?;
    if free.is_none() {
        step.define(level, glyph, &Tile::Portal.into())?;
    }
    ends.into_iter().for_each(|cell| step.put(level, cell, glyph));
    Ok(())
}

/// Erases what is left of each pair that has lost a portal. `pairs` are their glyphs. Returns
/// whether it erased any.
pub(super) fn erase_lone_portals(level: &mut Level, step: &mut UndoStep, pairs: &[char]) -> bool {
    if pairs.is_empty() {
        return false;
    }
    let mut ends = BTreeMap::<char, Vec<Cell>>::new();
    for cell in level.cells_of(Tile::Portal) {
        ends.entry(level.glyph(cell)).or_default().push(cell);
    }
    let mut has_erased = false;
    for glyph in pairs {
        if let Some(&[cell]) = ends.get(glyph).map(Vec::as_slice) {
            step.put(level, cell, Tile::Air.glyph());
            has_erased = true;
        }
    }
    has_erased
}
