"""A portable .zip."""

import os
import shutil
from pathlib import Path

from .common import VERSION, add_licences, add_scenes, build, copy, host
from .notices import third_party_notices


def package(program: Path | None, work: Path, output: Path) -> None:
    target = host()
    notices = third_party_notices([target])
    # A static C runtime spares users the Visual C++ Redistributable.
    program = program or build(target, RUSTFLAGS=f"{os.environ.get('RUSTFLAGS', '')} -C target-feature=+crt-static")
    folder = work / f"raygarden-{VERSION}-windows-{target.split('-')[0]}"
    copy(program, folder / "raygarden.exe", 0o755)
    add_scenes(folder, program)
    add_licences(folder, notices)
    shutil.make_archive(str(output / folder.name), "zip", work, folder.name)
