//! Desktops that are scaled, as most laptops' are.

use crate::desktop::{Desktop, wait_for};

#[test]
#[ignore = "needs Xvfb"]
fn the_window_suits_the_scale_and_fits_the_screen() {
    // The screen, its scale, where the window goes, and the picture's width on the overlay's
    // first page and on its second.
    let cases = [
        ((1366, 768), 100, "0,0 960x640", [640, 512]),
        ((1366, 768), 125, "0,60 1366x648", [640, 512]),
        ((1920, 1080), 125, "0,60 1920x960", [896, 768]),
        ((1920, 1080), 150, "0,72 1920x936", [896, 768]),
        ((3840, 2160), 100, "960,440 1920x1280", [1280, 1024]),
        ((3840, 2160), 200, "960,440 1920x1280", [1280, 1024]),
    ];
    for (screen, percent, place, pictures) in cases {
        let mut desktop = Desktop::of_size(screen);
        let dpi = format!("Xft.dpi:\t{}", 96 * percent / 100);
        let set = ["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &dpi];
        assert!(desktop.run("/usr/bin/xprop", &set).status().unwrap().success());
        desktop.write("level", &format!("P{}", "\n################".repeat(15)));
        desktop.start(&["play", "level", "--hitboxes"]);

        let ask = ["search", "--name", "snap8", "getwindowgeometry"];
        let answer = desktop.run("/usr/bin/xdotool", &ask).output().unwrap().stdout;
        let answer = String::from_utf8(answer).unwrap();
        let words: Vec<_> = answer.split_whitespace().collect();
        assert_eq!(format!("{} {}", words[3], words[7]), place, "{screen:?} at {percent}%");

        // The picture is the first thing that is not black in a row a third of the way down.
        for picture in pictures {
            wait_for(&format!("a picture of {picture} px on {screen:?} at {percent}%"), || {
                let pixels = desktop.screen();
                let row = pixels.chunks(screen.0).nth(screen.1 / 3).unwrap().iter();
                let lit = row.skip_while(|&&rgb| rgb == 0).take_while(|&&rgb| rgb != 0);
                (lit.count() == picture).then_some(())
            });
            desktop.keys("i");
        }
    }
}
