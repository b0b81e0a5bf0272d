"""Remake the PNG, .ico and .icns from the SVG. They are committed, so that packaging needs no image tools.

Needs rsvg-convert. Run as `python3 scripts/packaging/icons.py`.
"""

import struct
import subprocess
from pathlib import Path

SVG = Path(__file__).resolve().parents[2] / "assets/packaging/raygarden.svg"
ICO_SIZES = [16, 32, 48, 256]
ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}


def png(size: int) -> bytes:
    return subprocess.check_output(["rsvg-convert", "--width", str(size), SVG])


def ico() -> bytes:
    pictures = [png(size) for size in ICO_SIZES]
    header = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(header) + 16 * len(pictures)
    for size, picture in zip(ICO_SIZES, pictures, strict=True):
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return header + b"".join(pictures)


def icns() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in ICNS_SIZES.items()))


if __name__ == "__main__":
    SVG.with_suffix(".png").write_bytes(png(256))
    SVG.with_suffix(".ico").write_bytes(ico())
    SVG.with_suffix(".icns").write_bytes(icns())
