#!/usr/bin/env python3
"""Writes assets/LICENSES.txt, the notices that the site and every exported game carry.

Run it after a change to the dependencies. With --check it only says whether that is needed.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ROOT / "assets/LICENSES.txt"
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
]
HEADING = """\
Licences of snap8, the engine that plays this game

These cover the engine and all that is built into it on any system. They do not
cover a game's own levels, pictures, words or tunes.
"""
# Also under the MIT licence, but not crates: they come with the compiler, or inside a crate.
NOT_CRATES = {
    "Rust's standard library and the crates in it": [
        "Copyright (c) The Rust Project Developers",
        "Copyright (c) 2014 Alex Crichton",
        "Copyright (c) 2016 Amanieu d'Antras",
        "Copyright (c) 2019 The Crossbeam Project Developers",
    ],
    "gl.js, from miniquad (below), with parts of Emscripten": ["Copyright (c) Emscripten authors"],
    "Parts of Makepad, in miniquad": ["Copyright (c) Makepad"],
    "The ProggyClean font, in macroquad": ["Copyright (c) 2004, 2005 Tristan Grimmer"],
}
# Where a crate offers a choice, the first of these is taken. Any other stops this script.
ACCEPTED = ["MIT", "Zlib", "ISC", "Apache-2.0", "MPL-2.0"]
COPYRIGHT = re.compile(r"^\W*?((?:Copyright|@) (?:\([cC]\)|©|\d|[A-Z]).*?)\s*$", re.MULTILINE)


class Crate(TypedDict):
    name: str
    version: str
    license: str
    authors: list[str]
    manifest_path: str


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--all-features"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def licence_of(crate: Crate) -> str:
    offered = re.split(r"\s*/\s*| OR ", crate["license"])
    chosen = next((name for name in ACCEPTED if name in offered), None)
    if chosen is None or " AND " in crate["license"]:
        sys.exit(f"{crate['name']} is under {crate['license']}: teach {__file__} what that asks")
    return chosen


def folder_of(crate: Crate) -> Path:
    return Path(crate["manifest_path"]).parent


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def licence_text(crate: Crate, licence: str) -> str:
    """The crate's own copy of the licence, or nothing if it was published without one."""
    files = sorted(folder_of(crate).iterdir())
    for stem in [f"license-{licence.lower().split('-')[0]}", "license"]:
        for path in files:
            if path.stem.lower() == stem:
                return read(path)
    return ""


def holders(crate: Crate) -> list[str]:
    """The crate's copyright lines. Many name nobody, and then its authors stand in."""
    authors = [re.sub(r"\s*<.*", "", author) for author in crate["authors"]]
    by_default = f"By {', '.join(authors) or 'the authors that its source names'}"
    return list(dict.fromkeys(COPYRIGHT.findall(licence_text(crate, "MIT")))) or [by_default]


def wrapped(names: list[str]) -> str:
    return textwrap.fill(", ".join(dict.fromkeys(names)), 80, break_on_hyphens=False)


def notices() -> str:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates: list[Crate] = json.loads(cargo("metadata", "--format-version=1"))["packages"]

    under_mit = defaultdict(list, {"\n".join(lines): [name] for name, lines in NOT_CRATES.items()})
    others: dict[str, list[str]] = defaultdict(list)
    for crate in sorted(crates, key=lambda crate: crate["name"]):
        name, folder = crate["name"], folder_of(crate)
        if name == "unicode-ident":
            others[read(folder / "LICENSE-UNICODE")].append("Unicode's tables, in Rust's library")
        if (name, f"v{crate['version']}") not in linked or folder == ROOT:
            continue
        licence = licence_of(crate)
        if licence == "MIT":
            under_mit["\n".join(holders(crate))].append(name)
        elif licence == "MPL-2.0":
            source = f"Its source, which is used unchanged: https://crates.io/crates/{name}"
            others[f"Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n{source}"] = [name]
        else:
            text = licence_text(crate, licence) or sys.exit(f"{name} has no licence file")
            # What follows Apache's terms is advice on how to apply them.
            others[text.split("END OF TERMS AND CONDITIONS")[0]].append(name)
        for path in sorted(folder.glob("*/**/LICENSE")):
            if "tests" not in path.relative_to(folder).parts:
                others[read(path)].append(f"{path.parent.name}, in {name}")

    # Copies of one licence often differ in their spacing alone.
    alike: dict[str, tuple[str, list[str]]] = {}
    for text, names in others.items():
        alike.setdefault("".join(text.split()), (text, []))[1].extend(names)
    sections = [
        HEADING,
        f"snap8\n\n{read(ROOT / 'LICENSE')}",
        "Under the same MIT licence:\n\n"
        + "\n\n".join(f"{wrapped(names)}\n{lines}" for lines, names in under_mit.items()),
        *(f"{wrapped(names)}\n\n{text.strip()}" for text, names in alike.values()),
    ]
    return f"\n\n{'=' * 80}\n".join(section.strip() for section in sections) + "\n"


def main() -> None:
    text = notices()
    if sys.argv[1:] != ["--check"]:
        NOTICES.write_bytes(text.encode())
    elif text != read(NOTICES):
        sys.exit("assets/LICENSES.txt is out of date: run `python3 assets/notices.py`")


if __name__ == "__main__":
    main()
