//! A [`Level`] to text. Keys and comments keep their order, and every row is at full width.

use super::{HeaderLine, Level};

impl Level {
    /// The level in the text format, with `.` for air.
    pub fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.tiles.len() + self.height as usize);
        for line in &self.header {
            text += &self.header_text(line);
            text.push('\n');
        }
        let mut remarks = self.remarks.iter().peekable();
        for (row, y) in self.tiles.chunks(self.width as usize).zip(0..) {
            text.extend(row.iter().map(|tile| tile.glyph()));
            while let Some(remark) = remarks.next_if(|remark| remark.row == y) {
                text.push(if remark.beside { ' ' } else { '\n' });
                text += &remark.comment;
            }
            text.push('\n');
        }
        text
    }

    pub(super) fn header_text(&self, line: &HeaderLine) -> String {
        let Some(key) = line.key else { return line.comment.clone() };
        format!("{}: {} {}", key.name(), key.write(&self.settings), line.comment).trim_end().into()
    }
}
