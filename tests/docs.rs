//! No Rust in the docs goes uncompiled: each block is a doctest, or is quoted from the source.

use std::fs;
use std::path::{Path, PathBuf};

/// Every file under `folder` whose name ends in `extension`.
fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all =
        paths.flat_map(|path| if path.is_dir() { files(path, extension) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// `text` with every run of white space made one space, so that indentation does not count.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The Rust blocks of `page` that nothing compiles. As in rustdoc, an untagged block is Rust.
fn uncompiled<'a>(page: &'a str, is_doctest: bool, source: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks
        .filter(|(tag, _)| tag.trim().is_empty() || tag.starts_with("rust") || tag.trim() == "rs")
        .filter(|(tag, _)| !(is_doctest && ["", "rust", "rust,no_run"].contains(&tag.trim())))
        .map(|(_, code)| code)
        .filter(|code| !source.contains(&squeezed(code)))
        .collect()
}

#[test]
fn every_rust_block_is_a_doctest_or_is_quoted_from_the_source() {
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let sources = [files("src", "rs"), files("examples", "rs")].concat();
    let source: String = sources.iter().map(|path| squeezed(&read(path))).collect();
    let lib = read(Path::new("src/lib.rs"));
    for page in files("docs", "md").into_iter().chain(["README.md".into()]) {
        let name = page.to_str().unwrap().replace('\\', "/");
        let is_doctest = lib.contains(&format!("#[doc = include_str!(\"../{name}\")]"));
        let text = read(&page);
        let blocks = uncompiled(&text, is_doctest, &source);
        assert!(
            blocks.is_empty(),
            "{name}: include the page in src/lib.rs, or quote the source word for word: {blocks:#?}"
        );
    }
}

#[test]
fn a_block_on_a_new_page_or_an_ignored_one_is_caught() {
    let page = "```rust\nnew();\n```\n```sh\nls\n```\n```rust,ignore\nold();\n```\n";
    assert_eq!(uncompiled(page, false, ""), ["new();\n", "old();\n"]);
    assert_eq!(uncompiled(page, true, ""), ["old();\n"]);
    assert!(uncompiled(page, true, "fn main() { old(); }").is_empty());
}
