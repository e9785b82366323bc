#!/usr/bin/env python3
"""Builds the game for browsers: target/site/, and the same files in target/snap8-web.zip."""

import gzip
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

PAGE = Path(__file__).resolve().parent
ROOT = PAGE.parent.parent
TARGET = "wasm32-unknown-unknown"
# The page cannot open carts or maps, so their readers are left out.
CARGO_OPTIONS = ["--locked", "--no-default-features", "--features", "app"]
PAGE_SUFFIXES = {".html", ".css", ".js", ".svg"}


def run(*command: str) -> str:
    """Runs a command in the project's folder and returns what it prints."""
    try:
        return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"could not run `{' '.join(command)}`: {error}")


def main() -> None:
    if not Path(run("rustc", "--print", "target-libdir", "--target", TARGET).strip()).is_dir():
        sys.exit(f"Rust's {TARGET} target is missing: run `rustup target add {TARGET}`")
    run("cargo", "build", *CARGO_OPTIONS, "--profile", "web", "--target", TARGET, "--bin", "snap8")
    metadata = json.loads(
        run("cargo", "metadata", *CARGO_OPTIONS, "--format-version=1", "--filter-platform", TARGET)
    )
    target = Path(metadata["target_directory"])
    miniquad = next(
        Path(package["manifest_path"]).parent
        for package in metadata["packages"]
        if package["name"] == "miniquad"
    )

    site = target / "site"
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir()
    page_files = [path for path in PAGE.iterdir() if path.suffix in PAGE_SUFFIXES]
    # gl.js must be the one that belongs to the miniquad in the game.
    for path in [*page_files, miniquad / "js/gl.js", target / TARGET / "web/snap8.wasm"]:
        shutil.copyfile(path, site / path.name)
    shutil.copyfile(ROOT / "LICENSE", site / "LICENSE.txt")
    shutil.copyfile(miniquad / "LICENSE-MIT", site / "LICENSE-miniquad.txt")

    files = sorted(site.iterdir())
    archive = target / "snap8-web.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in files:
            zipped.write(path, path.name)
    gzipped = sum(len(gzip.compress(path.read_bytes())) for path in files)
    print(f"{site} ({gzipped / 1000:.0f} KB gzipped)\n{archive}")


if __name__ == "__main__":
    main()
