//! A [`Level`] to text. Keys and comments keep their order, and every row is at full width.

use super::{HeaderLine, Level};
use crate::collide::Cell;

impl Level {
    /// The level in the text format, with `.` for air. Its game's defaults are left out, unless it
    /// is first made [standalone](Level::standalone).
    pub fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.tiles.len() + self.height as usize);
        for line in &self.header {
            text += &self.header_text(line);
            text.push('\n');
        }
        let mut grid_comments = self.grid_comments.iter().peekable();
        for y in 0..self.height {
            text.extend((0..self.width).map(|x| self.glyph(Cell::new(x, y))));
            while let Some(comment) = grid_comments.next_if(|comment| comment.row == y) {
                text.push(if comment.beside { ' ' } else { '\n' });
                text += comment.comment;
            }
            text.push('\n');
        }
        text
    }

    /// `key: value` and any comment, or only the comment if the line has no key.
    pub(super) fn header_text(&self, line: &HeaderLine) -> String {
        let Some(key) = line.key else { return line.comment.clone() };
        format!("{}: {} {}", key.name(), key.write(&self.settings), line.comment).trim_end().into()
    }
}
