"""The licence notices of the crates and fonts that are linked into the program."""

import json
import re
import struct
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .common import ASSETS, PROJECT, VERSION, run

LICENCE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_LINKED = {"benches", "examples", "tests", ".github"}
FONT_SUFFIXES = {".otf", ".ttf"}


class Notice(NamedTuple):
    title: str
    facts: list[str]
    texts: list[tuple[str, str]]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def linked_crates(targets: list[str]) -> list[dict[str, Any]]:
    # `cargo metadata` alone merges the features of tests and build scripts, and so lists too much.
    tree = ["cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none", "--color", "never"]
    linked = {tuple(line.split()[:2]) for target in targets for line in run(*tree, "--target", target).splitlines()}
    platforms = [f"--filter-platform={target}" for target in targets]
    crates = json.loads(run("cargo", "metadata", "--locked", "--format-version", "1", *platforms))["packages"]
    return [
        crate for crate in crates if crate["name"] != "raygarden" and (crate["name"], f"v{crate['version']}") in linked
    ]


def standard_texts(expression: str) -> dict[str, str | None]:
    names = [name for name in re.findall(r"[\w.+-]+", expression) if name not in {"AND", "OR", "WITH"}]
    paths = {name: ASSETS / "licenses" / f"{name}.txt" for name in names}
    return {f"standard text of {name}": read(path) if path.exists() else None for name, path in paths.items()}


def font_texts(font: Path) -> Iterator[tuple[str, str]]:
    """The copyright and licence in a font's `name` table, which its crate often does not repeat."""
    data = font.read_bytes()
    (tables,) = struct.unpack_from(">H", data, 4)
    table = dict(struct.iter_unpack(">4s4xI4x", data[12 : 12 + 16 * tables]))[b"name"]
    count, strings = struct.unpack_from(">2xHH", data, table)
    names = {}
    for platform, name, length, offset in struct.iter_unpack(">H4xHHH", data[table + 6 : table + 6 + 12 * count]):
        start = table + strings + offset
        names[name] = data[start : start + length].decode("mac-roman" if platform == 1 else "utf-16-be")
    for name, label in [(0, "copyright"), (13, "licence")]:
        if names.get(name, "").strip():
            yield f"{label} in {font.name}", names[name]


def crate_notice(crate: dict[str, Any]) -> Notice:
    folder = Path(crate["manifest_path"]).parent
    files = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    files = [path for path in files if NOT_LINKED.isdisjoint(path.parts) and path.suffix != ".rs"]
    fonts = [path for path in files if path.suffix in FONT_SUFFIXES]
    # A font's licence lies beside it, under any name.
    font_folders = {font.parent for font in fonts}
    licences = [
        path
        for path in files
        if LICENCE_NAME.search(path.as_posix())
        or (path.suffix == ".txt" and path.parent in font_folders)
        or path == Path(crate["license_file"] or "")
    ]
    texts = [(path.as_posix(), read(folder / path)) for path in licences]
    if not any(len(path.parts) == 1 or path.parts[0] == "LICENSES" for path in licences):
        standard = standard_texts(crate["license"] or "")
        if not licences and not (standard and all(standard.values())):
            sys.exit(f"{crate['name']} ships no licence file: add the text of {crate['license']} to {ASSETS}/licenses")
        texts += [(label, text) for label, text in standard.items() if text]
    texts += [text for font in fonts for text in font_texts(folder / font)]
    facts = {
        "Licence": crate["license"],
        "Authors": ", ".join(crate["authors"]) or f"the authors of {crate['name']}",
        "Source": crate["repository"],
        "Fonts": ", ".join(font.name for font in fonts),
    }
    return Notice(f"{crate['name']} {crate['version']}", [f"{k}: {v}" for k, v in facts.items() if v], texts)


def third_party_notices(targets: list[str]) -> str:
    rust = "MIT OR Apache-2.0"
    notices = [
        Notice("Noto fonts", ["Licence: OFL-1.1"], [("LICENSE.txt", read(PROJECT / "assets/fonts/LICENSE.txt"))]),
        Notice(
            "The Rust standard library",
            [f"Licence: {rust}", "Authors: The Rust Project Developers"],
            [(label, text) for label, text in standard_texts(rust).items() if text],
        ),
        *map(crate_notice, linked_crates(targets)),
    ]
    lines = [
        f"Third-party notices of Raygarden {VERSION} for {' and '.join(targets)}",
        "",
        "Each part of the program is listed with the numbers of its licence texts, which follow the list.",
    ]
    # Hundreds of crates share a text but for its white space, so each is printed once.
    numbered: dict[str, tuple[int, str]] = {}
    for notice in notices:
        lines += ["", notice.title, *(f"    {fact}" for fact in notice.facts)]
        for label, text in notice.texts:
            number, _ = numbered.setdefault(" ".join(text.split()), (len(numbered) + 1, text))
            lines.append(f"    Text {number}: {label}")
    for number, text in numbered.values():
        lines += ["", f" Text {number} ".center(80, "="), "", *textwrap.dedent(text).strip("\r\n").splitlines()]
    return "\n".join(lines) + "\n"
