use snap8::level::Level;

const TEXT: &str = "name: Café ’n’ €\ngravity: 0.25\nrun-speed: 1.5\n P o G\n######\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_level() {
    let with_mark = format!("\u{FEFF}{TEXT}");
    let windows_1252 = |c| match c {
        '’' => 0x92,
        '€' => 0x80,
        other => other as u8,
    };
    let variants: [(&str, Vec<u8>); 14] = [
        ("CRLF", TEXT.replace('\n', "\r\n").into()),
        ("CR", TEXT.replace('\n', "\r").into()),
        ("no last line end", TEXT.trim_end().into()),
        ("BOM", with_mark.clone().into()),
        ("UTF-16 LE", utf16(&with_mark.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&with_mark, u16::to_be_bytes)),
        ("UTF-16 without a mark", utf16(TEXT, u16::to_le_bytes)),
        ("Windows-1252", TEXT.replace(' ', "\u{A0}").chars().map(windows_1252).collect()),
        ("no-break spaces", TEXT.replace(' ', "\u{A0}").into()),
        ("other case", TEXT.replace("P o G", "p O g").replace("gravity", "GRAVITY").into()),
        ("loose keys", TEXT.replace("run-speed: ", "  Run Speed\t :   ").into()),
        ("decimal comma", TEXT.replace('.', ",").into()),
        ("trailing spaces", TEXT.replace('\n', " \t\n").into()),
        ("end-of-file mark", format!("{TEXT}\u{1A}").into()),
    ];
    let expected = Level::parse(TEXT).unwrap();
    for (name, bytes) in variants {
        assert_eq!(Level::from_bytes(&bytes).as_ref(), Ok(&expected), "{name}");
    }
}

#[test]
fn no_damage_makes_the_reader_panic_or_print_control_codes() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..5000 {
        let mut bytes = Vec::from(TEXT);
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => bytes[at] = random.u8(..),
                1 => bytes.insert(at, *random.choice(b"\n:; P#\t\xC3").unwrap()),
                _ => bytes.truncate(at + 1),
            }
        }
        let printed = match Level::from_bytes(&bytes) {
            Ok(level) => {
                read += 1;
                assert_eq!(Level::parse(&level.to_text()).as_ref(), Ok(&level), "{bytes:?}");
                level.to_text()
            }
            Err(error) => {
                refused += 1;
                error.in_file("f")
            }
        };
        assert!(!printed.replace('\n', "").contains(char::is_control), "{printed:?}");
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}
