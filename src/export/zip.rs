//! Writes a game's files as a zip, and reads them back. A zip may come from anyone, so its sizes
//! and paths are checked, and it is only ever unpacked into memory.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use snap8::level::{decode, printable};
use yore::code_pages::{CP437, CP850, CP852, CP866};

use crate::content::manifest::MANIFEST;
use crate::platform::root::MemoryFiles;
use crate::platform::{Error, Result};

/// The most entries in a zip, folders included.
pub const MAX_FILES: usize = 4096;
/// The most that its files come to when unpacked: 64 MiB.
pub const MAX_BYTES: u64 = 64 << 20;

/// Every file has this date, so that the same game gives the same bytes.
const DATE: UtcDateTime = UtcDateTime::from_components(2000, 1, 1, 0, 0, 0, 0).unwrap();

/// Why a zip cannot be read or written.
type ZipError = Box<dyn std::error::Error>;

fn within_limits(files: usize, bytes: u64) -> Result<(), String> {
    if files <= MAX_FILES && bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(format!("it is over the limit of {MAX_FILES} files or {} MiB unpacked", MAX_BYTES >> 20))
}

/// Refuses a game that is too large for [`unpack`] to accept.
pub fn check_limits(files: &MemoryFiles) -> Result<()> {
    within_limits(files.len(), files.values().map(|bytes| bytes.len() as u64).sum())
        .map_err(|why| Error::refused(Path::new("the game"), why))
}

pub fn pack(files: &MemoryFiles) -> Vec<u8> {
    append(Vec::new(), files, "")
}

/// Appends a zip of `files` to the bytes `start`, such as a program's. `comment` is the archive
/// comment, which is its last bytes.
pub(super) fn append(start: Vec<u8>, files: &MemoryFiles, comment: &str) -> Vec<u8> {
    let write = || -> Result<_, ZipError> {
        let mut zip = ZipArchiveWriter::builder().with_offset(start.len() as u64).build(start);
        zip.set_comment(comment);
        for (name, bytes) in files {
            let file = zip.new_file(name.as_str()).last_modified(DATE).unix_permissions(0o644);
            let (mut entry, data) = file.compression_method(CompressionMethod::DEFLATE).start()?;
            let mut data = data.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
            data.write_all(bytes)?;
            let (encoder, sizes) = data.finish()?;
            encoder.finish()?;
            entry.finish(sizes)?;
        }
        Ok(zip.finish()?)
    };
    write().expect("writing to memory cannot fail, and no file name is 64 KiB long")
}

/// The files in a zip, which errors call `name`. If `game.toml` is in a subfolder, as when a user
/// zips the game's folder, the result is that subfolder's contents.
pub fn unpack(name: &Path, bytes: &[u8]) -> Result<MemoryFiles> {
    let files = read(bytes).map_err(|why| {
        Error::refused(name, format!("cannot open the zip: {}", printable(&why.to_string())))
    })?;
    let folders = files.keys().filter_map(|path| {
        let (folder, name) = path.split_at_checked(path.len().checked_sub(MANIFEST.len())?)?;
        name.eq_ignore_ascii_case(MANIFEST).then_some(folder)
    });
    let folders = folders.filter(|folder| folder.is_empty() || folder.ends_with('/'));
    let folder = folders.min_by_key(|folder| folder.matches('/').count()).unwrap_or("").to_owned();
    let mut game = MemoryFiles::new();
    for (path, bytes) in files {
        if let Some(inside) = path.strip_prefix(&folder) {
            game.insert(inside.into(), bytes);
        }
    }
    Ok(game)
}

/// Whether every file has the date that this module gives. One added by a zip tool has its own.
pub(super) fn has_only_fixed_dates(bytes: &[u8]) -> bool {
    ZipArchive::from_slice(bytes).is_ok_and(|zip| {
        zip.entries().all(|entry| entry.is_ok_and(|it| it.last_modified().year() == DATE.year()))
    })
}

pub(super) fn read(bytes: &[u8]) -> Result<MemoryFiles, ZipError> {
    let zip = ZipArchive::from_slice(bytes).map_err(|_| "it is not a zip, or is cut short")?;
    // Against zip bombs, the declared sizes are summed before anything is unpacked, and enforced
    // below.
    let (mut entries, mut count, mut total) = (zip.entries(), 0, 0u64);
    let mut packed = 0u64;
    while let Some(entry) = entries.next_entry()? {
        count += 1;
        total = total.saturating_add(entry.uncompressed_size_hint());
        packed = packed.saturating_add(entry.compressed_size_hint());
        within_limits(count, total)?;
    }
    if packed > bytes.len() as u64 {
        return Err("its files overlap".into());
    }

    let (mut entries, mut unpacked) = (zip.entries(), Vec::new());
    while let Some(entry) = entries.next_entry()? {
        let raw_name = entry.file_path().as_bytes().to_vec();
        let path = path_inside(&String::from_utf8_lossy(&raw_name))?;
        if entry.is_dir() || entry.mode().is_symlink() || path.starts_with("__MACOSX/") {
            continue;
        }
        let stored = zip.get_entry(entry.wayfinder())?;
        let data: Box<dyn Read> = match entry.compression_method() {
            _ if entry.flags().is_encrypted() => return Err("it needs a password".into()),
            CompressionMethod::STORE => Box::new(stored.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
            _ => return Err(format!("{path} is not compressed with Deflate").into()),
        };
        let mut contents = Vec::new();
        let mut data = stored.verifying_reader(data.take(entry.uncompressed_size_hint() + 1));
        data.read_to_end(&mut contents).map_err(|_| format!("{path} is damaged"))?;
        unpacked.push((raw_name, contents));
    }

    let (code_page, mut files) = (guess_code_page(&unpacked), MemoryFiles::new());
    for (raw_name, contents) in unpacked {
        let name = String::from_utf8(raw_name).unwrap_or_else(|it| code_page(it.as_bytes()));
        let path = path_inside(&name)?;
        if files.insert(path.clone(), contents).is_some() {
            return Err(format!("{path} is in it twice").into());
        }
    }
    Ok(files)
}

/// Decodes a name that is not UTF-8.
type CodePage = fn(&[u8]) -> String;

/// Windows writes a zip's names in its language's DOS code page, and does not record which. The
/// best guess gives the most names that the manifest lists, and then the most letters. `entries`
/// are names and contents.
fn guess_code_page(entries: &[(Vec<u8>, Vec<u8>)]) -> CodePage {
    // American, Western European, Central European and Cyrillic. The first wins a tie.
    const CODE_PAGES: [CodePage; 4] = [
        |name| CP437.decode(name).into(),
        |name| CP850.decode(name).into(),
        |name| CP852.decode(name).into(),
        |name| CP866.decode(name).into(),
    ];
    let is_manifest = |name: &[u8]| name.to_ascii_lowercase().ends_with(MANIFEST.as_bytes());
    let manifests = entries.iter().filter(|(name, _)| is_manifest(name));
    let manifest = manifests.min_by_key(|(name, _)| name.len()).map(|(_, text)| decode(text));
    let manifest = manifest.unwrap_or_default();
    let words: BTreeSet<_> = manifest.split(['/', '\\', '"', '\'']).collect();
    let raw_names = entries.iter().map(|(name, _)| name).filter(|it| str::from_utf8(it).is_err());
    let score = |code_page: &CodePage| {
        let names = raw_names.clone().map(|name| code_page(name)).collect::<Vec<_>>().join("/");
        let listed = names.split(['/', '\\']).filter(|part| words.contains(part)).count();
        (listed, names.chars().filter(|it| it.is_alphabetic()).count())
    };
    CODE_PAGES.into_iter().rev().max_by_key(score).unwrap_or(CODE_PAGES[0])
}

/// An entry's name as a key of [`MemoryFiles`]. Some programs on Windows write `\` between the
/// parts.
fn path_inside(name: &str) -> Result<String, String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let has_drive = parts.first().is_some_and(|part| part.ends_with(':'));
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        return Err(format!("{name} is outside the game's folder"));
    }
    Ok(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_of(files: &[(&str, &str)]) -> MemoryFiles {
        files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
    }

    fn opened(zip: &[u8]) -> Result<MemoryFiles, String> {
        unpack(Path::new("a.zip"), zip).map_err(|error| error.to_string())
    }

    /// `zip` with every `old` replaced by `new`, which has the same length.
    fn patched(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
        while let Some(at) = zip.windows(old.len()).position(|bytes| bytes == old) {
            zip[at..at + new.len()].copy_from_slice(new);
        }
        zip
    }

    #[test]
    fn files_come_back_as_they_were_even_from_the_end_of_a_program() {
        let game = files_of(&[("game.toml", "x"), ("levels/né e.txt", "P G"), ("empty", "")]);
        assert_eq!(opened(&pack(&game)).as_ref(), Ok(&game));
        assert_eq!(opened(&append(vec![7; 999], &game, "end")), Ok(game));
    }

    #[test]
    fn a_zipped_folder_opens_as_its_contents() {
        let zipped = files_of(&[
            ("__MACOSX/game.toml", "fork"),
            ("my/game.toml", "x"),
            ("my/levels/1.txt", "y"),
            ("my/a/game.toml", "z"),
            ("notes-on-game.toml", ""),
        ]);
        let game = files_of(&[("game.toml", "x"), ("levels/1.txt", "y"), ("a/game.toml", "z")]);
        assert_eq!(opened(&pack(&zipped)).as_ref(), Ok(&game));
        assert_eq!(opened(&patched(pack(&zipped), b"my/", b"my\\")), Ok(game));
    }

    #[test]
    fn a_path_that_leaves_the_folder_is_refused_by_name() {
        for name in ["../a.txt", "..\\a.txt", "/b/a.txt", "C:\\a.txt", "b/../../"] {
            let zip = patched(pack(&files_of(&[("12345678", "")])), b"12345678", name.as_bytes());
            assert!(opened(&zip).unwrap_err().contains(&format!("{name} is outside")), "{name}");
        }
    }

    #[test]
    fn names_in_a_dos_code_page_are_read_in_the_one_that_fits() {
        let cases: [(&[u8; 3], &str, &str); 5] = [
            (b"f\x88t", "", "fêt"),
            (b"s\xc6o", "", "são"),
            (b"\xa4\xae\xac", "", "дом"),
            // These are all letters in an earlier code page too, so it takes the manifest to tell.
            (b"\xa4\xa0\xa0", "levels = ['levels/даа']", "даа"),
            (b"\x88za", "levels = ['levels/łza']", "łza"),
        ];
        for (raw_name, manifest, name) in cases {
            let zip = pack(&files_of(&[("game.toml", manifest), ("levels/XYZ", "PG")]));
            let wanted = files_of(&[("game.toml", manifest), (&format!("levels/{name}"), "PG")]);
            assert_eq!(opened(&patched(zip, b"XYZ", raw_name)), Ok(wanted));
        }
    }

    #[test]
    fn a_name_may_not_be_used_twice() {
        let zip = patched(pack(&files_of(&[("one", "1"), ("two", "2")])), b"two", b"one");
        assert!(opened(&zip).unwrap_err().contains("one is in it twice"));
    }

    #[test]
    fn too_many_files_or_bytes_are_refused_and_a_false_size_is_not_believed() {
        let many: MemoryFiles = (0..=MAX_FILES).map(|n| (n.to_string(), Vec::new())).collect();
        assert!(check_limits(&many).is_err());
        assert!(opened(&pack(&many)).unwrap_err().contains("limit of 4096 files"));

        let zip = pack(&files_of(&[("big", &"x".repeat(54_321))]));
        let claiming = |size: u32| {
            opened(&patched(zip.clone(), &54_321u32.to_le_bytes(), &size.to_le_bytes()))
        };
        assert!(claiming(MAX_BYTES as u32 + 1).unwrap_err().contains("64 MiB"));
        assert!(claiming(10).unwrap_err().contains("big is damaged"));
    }

    #[test]
    fn a_cut_or_damaged_zip_never_gives_other_contents() {
        let zip = pack(&files_of(&[("game.toml", "title = 'A'")]));
        for at in 0..zip.len() {
            assert!(opened(&zip[..at]).is_err());
            let mut damaged = zip.clone();
            damaged[at] ^= 0xff;
            let files = opened(&damaged).unwrap_or_default();
            assert!(files.values().all(|text| text == b"title = 'A'"), "byte {at}");
        }
    }
}
