//! Reading each format of picture. Every fixture is 16 x 8 pixels: a red square, then a blue one.

use glam::{IVec2, ivec2};
use snap8::image::{Color, Image};

const FILES: [(&str, &[u8]); 5] = [
    ("JPEG", include_bytes!("fixtures/pictures/two.jpg")),
    ("GIF", include_bytes!("fixtures/pictures/two.gif")),
    ("BMP", include_bytes!("fixtures/pictures/two.bmp")),
    ("BMP with a palette", include_bytes!("fixtures/pictures/indexed.bmp")),
    ("Aseprite", include_bytes!("fixtures/pictures/two.aseprite")),
];

fn read(bytes: &[u8], max_side: i32) -> Result<Image, String> {
    Image::from_file(bytes, &|size: IVec2| {
        (size.max_element() <= max_side).then_some(()).ok_or(format!("{size}"))
    })
}

#[test]
fn every_format_gives_the_same_picture_unless_it_is_too_large() {
    for (format, bytes) in FILES {
        let image = read(bytes, 16).expect(format);
        assert_eq!(image.size, ivec2(16, 8));
        for (x, wanted) in [(2, [255, 0, 0, 255]), (13, [0, 0, 255, 255])] {
            let Color(found) = image.pixel(ivec2(x, 4));
            assert!(
                found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 4),
                "{format}: {found:?}"
            );
        }
        assert_eq!(read(bytes, 15), Err("[16, 8]".into()));
    }
    assert!(read(b"8BPS", 16).unwrap_err().contains("no PNG, JPEG"));
}

#[test]
fn a_damaged_picture_is_an_error_or_a_whole_image() {
    let mut random = fastrand::Rng::with_seed(3);
    for (_, bytes) in FILES {
        let cut = (0..bytes.len()).map(|length| bytes[..length].to_vec());
        let spoiled = (0..3000).map(|_| {
            let mut bytes = bytes.to_vec();
            for _ in 0..random.usize(1..4) {
                let (at, any) = (random.usize(..bytes.len()), random.u8(..));
                bytes[at] = random.choice([0, 1, 2, 255, any]).unwrap();
            }
            bytes
        });
        for image in cut.chain(spoiled).filter_map(|bytes| read(&bytes, 64).ok()) {
            assert_eq!(image.pixels.len(), image.size.element_product() as usize);
        }
    }
}
