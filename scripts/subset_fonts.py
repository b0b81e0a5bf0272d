#!/usr/bin/env python3
"""Cut the embedded fonts down from Debian's fonts-noto-core and fonts-noto-cjk. Needs fonttools.

Besides what the texts use, they keep the letters that users' own names are written in.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SYSTEM = Path("/usr/share/fonts")
SIMPLIFIED_CHINESE = 2
SCRIPTS = {"Arabic": (0x600, 0x6FF), "Devanagari": (0x900, 0x97F), "Hebrew": (0x590, 0x5FF), "Thai": (0xE00, 0xE7F)}
ZERO_WIDTH_SPACE = 0x200B
# Drawn as nothing; see `prose` in src/app/ui/fonts.rs.
NO_BREAK_BEFORE = "\u303b"


def cut(font: TTFont, characters: set[str], name: str, features: str = "kern") -> None:
    options = subset.Options(hinting=False, layout_features=[features], name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    font.save(ASSETS / "fonts" / name)


def span(first: int, last: int) -> set[str]:
    return {chr(code) for code in range(first, last + 1)}


def encoded(encoding: str, rows: range) -> set[str]:
    return {bytes([row, cell]).decode(encoding, errors="ignore") for row in rows for cell in range(0xA1, 0xFF)}


def main() -> None:
    used = {character for path in (ASSETS / "locales").rglob("*.*") for character in path.read_text(encoding="utf-8")}
    alphabets = span(0x20, 0x52F) | span(0x1E00, 0x1FFF) | span(0x2010, 0x20BF) | {"−"}
    latin = TTFont(SYSTEM / "truetype/noto/NotoSans-Regular.ttf")
    for table in latin["cmap"].tables:
        table.cmap[ord(NO_BREAK_BEFORE)] = table.cmap[ZERO_WIDTH_SPACE]
    cut(latin, used | alphabets | {NO_BREAK_BEFORE}, "NotoSans-subset.ttf")
    for script, letters in SCRIPTS.items():
        font = TTFont(SYSTEM / f"truetype/noto/NotoSans{script}-Regular.ttf")
        cut(font, span(*letters), f"NotoSans{script}-subset.ttf", features="*")
    # GB 2312's symbols, all the unified ideographs, the kana, and the syllables of KS X 1001.
    common = encoded("gb2312", range(0xA1, 0xA6)) | span(0x4E00, 0x9FFF) | span(0x3000, 0x30FF)
    common = (common | encoded("euc_kr", range(0xB0, 0xC9))) - {NO_BREAK_BEFORE}
    chinese = TTFont(SYSTEM / "opentype/noto/NotoSansCJK-Regular.ttc", fontNumber=SIMPLIFIED_CHINESE)
    cut(chinese, used | common, "NotoSansCJKsc-subset.otf")


if __name__ == "__main__":
    main()
