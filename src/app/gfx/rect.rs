//! A rectangle of pixels, for drawing and for laying out the user interface.

use glam::{IVec2, ivec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The top-left corner.
    pub pos: IVec2,
    pub size: IVec2,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { pos: ivec2(x, y), size: ivec2(width, height) }
    }

    /// The pixel just past the bottom-right corner.
    pub fn end(self) -> IVec2 {
        self.pos + self.size
    }

    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.pos).all() && point.cmplt(self.end()).all()
    }

    pub fn grown(self, margin: i32) -> Rect {
        Rect { pos: self.pos - margin, size: self.size + 2 * margin }
    }

    /// The top, bottom, left and right of a border that is `width` thick and lies inside it.
    pub fn edges(self, width: i32) -> [Rect; 4] {
        let (Rect { pos, size }, far) = (self, self.end() - width);
        [
            Rect::new(pos.x, pos.y, size.x, width),
            Rect::new(pos.x, far.y, size.x, width),
            Rect::new(pos.x, pos.y, width, size.y),
            Rect::new(far.x, pos.y, width, size.y),
        ]
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.intersection(other).size.min_element() > 0
    }

    /// Removes a strip from the top of this rectangle, and returns it. If the rectangle is less
    /// than `height` high, the strip is all of it.
    pub fn cut_top(&mut self, height: i32) -> Rect {
        self.cut(1, height, false)
    }

    pub fn cut_bottom(&mut self, height: i32) -> Rect {
        self.cut(1, height, true)
    }

    pub fn cut_left(&mut self, width: i32) -> Rect {
        self.cut(0, width, false)
    }

    pub fn cut_right(&mut self, width: i32) -> Rect {
        self.cut(0, width, true)
    }

    fn cut(&mut self, axis: usize, length: i32, is_far_side: bool) -> Rect {
        let mut strip = *self;
        strip.size[axis] = length.min(self.size[axis]).max(0);
        self.size[axis] -= strip.size[axis];
        if is_far_side {
            strip.pos[axis] += self.size[axis];
        } else {
            self.pos[axis] += strip.size[axis];
        }
        strip
    }

    /// The intersection with `other`. It may be empty.
    pub fn intersection(self, other: Rect) -> Rect {
        let pos = self.pos.max(other.pos);
        Rect { pos, size: (self.end().min(other.end()) - pos).max(IVec2::ZERO) }
    }
}
