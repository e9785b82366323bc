//! The game's picture in finer pixels than a canvas has, for a map with art of its own.

use glam::IVec2;

use super::{Canvas, Color, Rgba};

pub struct Scene {
    /// Row by row.
    pub pixels: Vec<Rgba>,
    pub size: IVec2,
    /// Its pixels across one of a canvas.
    pub detail: i32,
}

impl Scene {
    /// One that lies under a canvas of `size`. It may still hold the last frame.
    pub fn new(size: IVec2, detail: i32) -> Scene {
        let (size, mut pixels) = (size * detail, super::sheet::take_spare());
        pixels.resize(size.element_product() as usize, Color::CLEAR.0);
        Scene { pixels, size, detail }
    }

    /// Moves the picture up by this many of a canvas's rows.
    pub fn raise(&mut self, rows: i32) {
        self.pixels.copy_within((rows * self.detail * self.size.x) as usize.., 0);
    }

    /// Lays a canvas that began clear over it, enlarged.
    pub fn cover(&mut self, canvas: &Canvas) {
        let (detail, width) = (self.detail as usize, self.size.x as usize);
        let bands = self.pixels.chunks_mut(width * detail);
        for (band, colors) in bands.zip(canvas.pixels().chunks(width / detail)) {
            let mut end = 0;
            for run in colors.chunk_by(PartialEq::eq) {
                let (color, columns) = (run[0], end..end + run.len() * detail);
                end = columns.end;
                for row in band.chunks_mut(width).filter(|_| !color.is_clear()) {
                    lay(color, &mut row[columns.clone()]);
                }
            }
        }
    }
}

impl From<&Canvas> for Scene {
    fn from(canvas: &Canvas) -> Scene {
        let pixels = canvas.pixels().iter().map(|color| color.0).collect();
        Scene { pixels, size: canvas.size(), detail: 1 }
    }
}

/// What is drawn on a clear canvas is left multiplied by its opacity, so `color` is only added.
pub(super) fn lay(color: Color, pixels: &mut [Rgba]) {
    if color.is_opaque() {
        return pixels.fill(color.0);
    }
    let rest = u16::from(u8::MAX - color.0[3]);
    for pixel in pixels {
        let mix =
            |part: usize| color.0[part].saturating_add((u16::from(pixel[part]) * rest / 255) as u8);
        *pixel = [mix(0), mix(1), mix(2), u8::MAX];
    }
}

#[test]
fn a_canvas_hides_dims_or_shows_what_is_under_it() {
    let mut canvas = Canvas::new(IVec2::new(3, 1));
    let colors = [Color::Red, Color::CLEAR.dimmed(), Color::CLEAR];
    canvas.paint(canvas.area(), |at, _| colors[at.x as usize]);
    let mut scene = Scene::new(canvas.size(), 2);
    scene.pixels.fill([100, 200, 50, 255]);
    scene.cover(&canvas);
    let row = [[Color::Red.0; 2], [[40, 80, 20, 255]; 2], [[100, 200, 50, 255]; 2]].concat();
    assert_eq!(scene.pixels, row.repeat(2));
}
