#!/usr/bin/env python3
"""Cut the embedded fonts down from Debian's fonts-noto-core and fonts-noto-cjk. Needs fonttools.

Besides what the texts use, the Chinese font keeps GB 2312's common characters, for users' own names.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SYSTEM = Path("/usr/share/fonts")
SIMPLIFIED_CHINESE = 2
ZERO_WIDTH_SPACE = 0x200B
# Drawn as nothing; see `prose` in src/app/ui/fonts.rs.
NO_BREAK_BEFORE = "\u303b"


def cut(font: TTFont, characters: set[str], name: str) -> None:
    options = subset.Options(hinting=False, layout_features=["kern"], name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    font.save(ASSETS / "fonts" / name)


def span(first: int, last: int) -> set[str]:
    return {chr(code) for code in range(first, last + 1)}


def main() -> None:
    used = {character for path in (ASSETS / "locales").rglob("*.*") for character in path.read_text(encoding="utf-8")}
    alphabets = span(0x20, 0x17F) | span(0x370, 0x45F) | span(0x2010, 0x209C) | {"−"}
    latin = TTFont(SYSTEM / "truetype/noto/NotoSans-Regular.ttf")
    for table in latin["cmap"].tables:
        table.cmap[ord(NO_BREAK_BEFORE)] = table.cmap[ZERO_WIDTH_SPACE]
    cut(latin, used | alphabets | {NO_BREAK_BEFORE}, "NotoSans-subset.ttf")
    rows = [*range(0xA1, 0xA6), *range(0xB0, 0xD8)]
    common = {bytes([row, cell]).decode("gb2312", errors="ignore") for row in rows for cell in range(0xA1, 0xFF)}
    chinese = TTFont(SYSTEM / "opentype/noto/NotoSansCJK-Regular.ttc", fontNumber=SIMPLIFIED_CHINESE)
    cut(chinese, used | common, "NotoSansCJKsc-subset.otf")


if __name__ == "__main__":
    main()
