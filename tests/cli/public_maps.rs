//! Opens a collection of other people's carts and maps, which cannot be kept in the repository:
//! `SNAP8_PUBLIC_MAPS=FOLDER cargo test --test cli public_maps -- --ignored`.
//!
//! The folder has the subfolders `p8`, `p8png`, `tiled` and `ldtk`, and a table `EXPECTED.tsv`.
//! After its heading, each row has a file, an option for `convert`, and what the level must have:
//! its width, its height, its count of solid cells and the CRC-32 of its solid cells. `-` accepts
//! any value.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{Output, run_in};

fn maps_folder() -> PathBuf {
    std::env::var_os("SNAP8_PUBLIC_MAPS").expect("SNAP8_PUBLIC_MAPS names a folder").into()
}

#[test]
#[ignore = "needs SNAP8_PUBLIC_MAPS"]
fn public_files_give_their_known_grids() {
    let table = fs::read_to_string(maps_folder().join("EXPECTED.tsv")).unwrap();
    let rows: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let columns: Vec<_> = row.split('\t').collect();
        let mut args = vec!["convert", columns[0]];
        if let Some((option, value)) = columns[1].split_once(' ') {
            args.extend([option, value.trim_matches('\'')]);
        }
        let Output { status, stdout, stderr } = run_in(maps_folder(), &args);
        assert_eq!(status, 0, "{stderr}");
        let grid: Vec<_> = stdout.lines().filter(|line| !line.contains(':')).collect();
        let solids =
            (grid.join("\n") + "\n").replace(['(', ')'], "#").replace(|c| !"#\n".contains(c), ".");
        let mut crc = flate2::Crc::new();
        crc.update(solids.as_bytes());
        let sizes = [grid[0].len(), grid.len(), solids.matches('#').count()];
        let found = sizes.iter().map(usize::to_string).chain([format!("{:08x}", crc.sum())]);
        for (found, wanted) in found.zip(&columns[2..]).filter(|(_, wanted)| **wanted != "-") {
            assert_eq!(found, *wanted, "{row}");
        }
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs SNAP8_PUBLIC_MAPS"]
fn every_public_file_opens_or_is_refused_with_its_cause() {
    const CAUSES: [&str; 8] = [
        "not a map",
        "one level's file",
        "only orthogonal maps",
        "makes nothing solid",
        "looks solid",
        "no free cell",
        "no tiles or objects",
        "no IntGrid values",
    ];
    for kind in ["p8", "p8png", "tiled", "ldtk"] {
        for path in files_under(&maps_folder().join(kind)) {
            let Output { status, stderr, .. } = run_in(".", &["check", path.to_str().unwrap()]);
            let has_cause = CAUSES.iter().any(|cause| stderr.contains(cause));
            assert!(status == 0 || (status == 1 && has_cause), "{stderr}");
        }
    }
}
