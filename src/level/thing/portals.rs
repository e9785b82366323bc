//! Pairs a level's portals. The two `A`s are a pair, and so are the two cells of a digit.

use std::collections::BTreeMap;

use crate::collide::Cell;
use crate::level::{Level, TextError, Touch};

impl Level {
    /// Where the portal in `cell` leads, if there is one.
    #[doc(hidden)]
    pub fn portal_exit(&self, cell: Cell) -> Option<Cell> {
        self.derived.portal_exits.get(&cell).copied()
    }

    /// Each pair of portals, once.
    pub(crate) fn portal_pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        let exits = self.derived.portal_exits.iter();
        exits.filter(|(from, to)| from < to).map(|(&from, &to)| [from, to])
    }

    #[inline]
    pub(crate) fn has_portals(&self) -> bool {
        !self.derived.portal_exits.is_empty()
    }

    /// The exit of each portal. An error comes with the cell of a portal that has none.
    pub(in crate::level) fn pair_portals(&self) -> Result<BTreeMap<Cell, Cell>, (TextError, Cell)> {
        let (mut firsts, mut exits) = (BTreeMap::new(), BTreeMap::new());
        for (cell, _) in self.cells().filter(|(_, tile)| tile.attributes().touch == Touch::Portal) {
            let glyph = self.glyph(cell);
            let first = *firsts.entry(glyph).or_insert(cell);
            if exits.contains_key(&first) {
                let message = format!("a third portal `{glyph}`: portals come in pairs");
                let help = "give each further pair a digit of its own, as in `1: portal`";
                return Err((TextError::new(message, help), cell));
            } else if first != cell {
                exits.extend([(first, cell), (cell, first)]);
            }
        }
        match firsts.into_iter().find(|(_, cell)| !exits.contains_key(cell)) {
            Some((glyph, cell)) => {
                let message = format!("a lone portal `{glyph}`: portals come in pairs");
                Err((
                    TextError::new(message, format!("put a second `{glyph}` where it leads")),
                    cell,
                ))
            }
            None => Ok(exits),
        }
    }
}
