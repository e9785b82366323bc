//! Reads one pixel of Xvfb's display, quickly enough for the benchmarks to time a frame by it.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use crate::desktop::{Desktop, SIZE};

pub struct Pixel {
    dump: File,
    offset: u64,
}

impl Pixel {
    /// A pixel of the game's 128x128 picture, which is centred at five times its size.
    pub fn of_picture(desktop: &Desktop, x: usize, y: usize) -> Pixel {
        let dump = File::open(desktop.path("Xvfb_screen0")).unwrap();
        // The file ends with the pixels.
        let after = SIZE.0 * (SIZE.1 - 5 * y) - (160 + 5 * x);
        Pixel { offset: dump.metadata().unwrap().len() - 4 * after as u64, dump }
    }

    pub fn read(&self) -> [u8; 3] {
        let mut color = [0; 3];
        self.dump.read_exact_at(&mut color, self.offset).unwrap();
        color
    }

    pub fn wait_until(&self, accept: impl Fn([u8; 3]) -> bool) {
        let began = Instant::now();
        while !accept(self.read()) {
            assert!(began.elapsed() < Duration::from_secs(30), "the display did not change");
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
