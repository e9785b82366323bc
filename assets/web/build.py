#!/usr/bin/env python3
"""Builds the game for browsers: target/site/, and the same files in target/snap8-web.zip."""

import gzip
import json
import lzma
import posixpath
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import quote

PAGE = Path(__file__).resolve().parent
ROOT = PAGE.parent.parent
TARGET = "wasm32-unknown-unknown"
CARGO_OPTIONS = ["--locked", "--features", "unpacker"]
PAGE_SUFFIXES = {".html", ".css", ".js", ".svg"}
# An import of one of the page's modules by another.
IMPORT = re.compile(r'\b(from|import) "(\.[\w./-]+\.js)"')
# A comment that has its lines to itself. Such comments are a third of the scripts' download.
COMMENT = re.compile(r"^ *(//.*|/\*(?:(?!\*/)[\s\S])*\*/ *)\n", re.MULTILINE)
# No script has a string of several lines, which this would change.
INDENT = re.compile(r"^\s+", re.MULTILINE)
# The page asks for these only when it exports a game, or when the notices' link is followed.
ON_DEMAND = {"player.html", "LICENSES.txt"}


def run(*command: str) -> str:
    """Runs a command in the project's folder and returns what it prints."""
    try:
        return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"could not run `{' '.join(command)}`: {error}")


def leb128(number: int) -> bytes:
    rest = number >> 7
    return bytes([number & 0x7F | 0x80]) + leb128(rest) if rest else bytes([number])


def custom_section(name: bytes, contents: bytes) -> bytes:
    """A named block of data that can be appended to a wasm module."""
    body = leb128(len(name)) + name + contents
    return b"\0" + leb128(len(body)) + body


def self_extracting(unpacker: bytes, engine: bytes, build: str) -> bytes:
    """snap8.wasm: the unpacker, the compressed engine, and last `build`, which an export checks."""
    method = {"id": lzma.FILTER_LZMA1, "preset": 9, "dict_size": 4 << 20, "nice_len": 273}
    # Wasm has no alignment (pb=0), and each byte predicts the next one well (lc=4).
    packed = lzma.compress(engine, lzma.FORMAT_ALONE, filters=[{**method, "pb": 0, "lc": 4}])
    return unpacker + custom_section(b"game", packed) + custom_section(b"build", build.encode())


def data_url(kind: str, text: str) -> str:
    # Base64 would be larger, and would compress far worse.
    return f"data:{kind};charset=utf-8,{quote(text, safe=' !$()*+,/:;=?@[]^`{|}')}"


def with_bare_imports(name: str, script: str) -> tuple[str, list[str]]:
    """The module `name` with its imports named from the site's top, and a list of those names.

    A module at a data: URL cannot have relative imports, but an import map can resolve these.
    """

    def from_top(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))

    rewritten = IMPORT.sub(lambda found: f'{found[1]} "{from_top(found[2])}"', script)
    return rewritten, [from_top(relative) for _, relative in IMPORT.findall(script)]


def player_page(site: Path) -> str:
    """player.html with its scripts, style and icon inlined, so that it requests no file."""

    def text(name: str) -> str:
        return (site / name).read_text(encoding="utf-8")

    def module(entry: str) -> str:
        urls, waiting = {}, [entry]
        while waiting:
            if (name := waiting.pop()) not in urls:
                script, imported = with_bare_imports(name, text(name))
                urls[name] = data_url("text/javascript", script)
                waiting += imported
        import_map = f'<script type="importmap">{json.dumps({"imports": urls})}</script>'
        return f'{import_map}\n<script type="module">import "{entry}";</script>'

    def inline(tag: re.Match[str]) -> str:
        name = tag[1] or tag[2]
        if name.endswith(".svg"):
            return tag[0].replace(name, data_url("image/svg+xml", text(name)))
        if name.endswith(".css"):
            return f"<style>\n{text(name)}</style>"
        return module(name) if 'type="module"' in tag[0] else f"<script>\n{text(name)}</script>"

    tags = r'<link [^>]*href="([^"]+)">|<script [^>]*src="([^"]+)"></script>'
    return re.sub(tags, inline, text("player.html"))


def main() -> None:
    if not Path(run("rustc", "--print", "target-libdir", "--target", TARGET).strip()).is_dir():
        sys.exit(f"Rust's {TARGET} target is missing: run `rustup target add {TARGET}`")
    options = ["--profile=web", f"--target={TARGET}", "--message-format=json-render-diagnostics"]
    # The linker otherwise pads every address to five bytes.
    compact = ["--", "-Clink-arg=--compress-relocations"]
    log = "".join(
        run("cargo", "rustc", *CARGO_OPTIONS, *options, f"--bin={program}", *compact)
        for program in ["snap8", "unpacker"]
    )
    messages = map(json.loads, log.splitlines())
    build = dict(pair for message in messages for pair in message.get("env", []))["SNAP8_BUILD"]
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
    sources = {
        path.relative_to(PAGE): path for path in PAGE.rglob("*") if path.suffix in PAGE_SUFFIXES
    }
    # gl.js must be the one that belongs to the miniquad in the engine.
    sources[Path("gl.js")] = miniquad / "js/gl.js"
    sources[Path("LICENSES.txt")] = ROOT / "assets/LICENSES.txt"
    for name, path in sources.items():
        text = path.read_text(encoding="utf-8")
        text = INDENT.sub("", COMMENT.sub("", text)) if path.suffix == ".js" else text
        if name == Path("gl.js"):
            # A dialog would stop the game, even over an extension that it never uses, as in WebKit.
            text = re.sub(r"\balert\(", "console.warn(", text)
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(text.encode())
    built = target / TARGET / "web"
    unpacker, engine = (built / "unpacker.wasm").read_bytes(), (built / "snap8.wasm").read_bytes()
    (site / "snap8.wasm").write_bytes(self_extracting(unpacker, engine, build))
    (site / "player.html").write_bytes(player_page(site).encode())
    (site / "player.js").unlink()

    files = sorted(path for path in site.rglob("*") if path.is_file())
    archive = target / "snap8-web.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in files:
            zipped.write(path, path.relative_to(site))
    sizes = {path: len(gzip.compress(path.read_bytes())) / 1000 for path in files}
    later = sum(sizes[site / name] for name in ON_DEMAND)
    first = sum(sizes.values()) - later
    print(f"{site} ({first:.0f} KB gzipped, and {later:.0f} KB more to export)\n{archive}")


if __name__ == "__main__":
    main()
