#!/usr/bin/env python3
"""Build the desktop packages for this system into target/packages, with their checksums."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging import linux, macos, windows
from packaging.common import TARGET, VERSION, run, write

# The tools are looked for first, so that a missing one does not cost a build.
SYSTEMS = {
    "linux": (linux.package, ["strip", "dpkg", "dpkg-deb", "dpkg-shlibdeps"]),
    "darwin": (macos.package, ["strip", "lipo", "codesign", "hdiutil"]),
    "win32": (windows.package, []),
}


def make_packages(program: Path | None) -> None:
    if sys.platform not in SYSTEMS:
        sys.exit(f"there are no packages for {sys.platform}")
    package, tools = SYSTEMS[sys.platform]
    if missing := [tool for tool in ["cargo", "rustc", *tools] if not shutil.which(tool)]:
        sys.exit(f"not installed: {', '.join(missing)}; see docs/packaging.md")
    if program and run(program, "--version").split() != ["raygarden", VERSION]:
        sys.exit(f"{program} is not raygarden {VERSION}")

    # Packaged files must be readable by every user.
    os.umask(0o022)
    TARGET.mkdir(parents=True, exist_ok=True)
    packages = TARGET / "packages"
    with tempfile.TemporaryDirectory(dir=TARGET) as work:
        output = Path(work, "packages")
        output.mkdir()
        package(program, Path(work), output)
        sums = (f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in sorted(output.iterdir()))
        write(output / "SHA256SUMS", "".join(sums))
        if packages.exists():
            shutil.rmtree(packages)
        output.rename(packages)
    for path in sorted(packages.glob("raygarden*")):
        print(f"{path.stat().st_size / 1e6:5.1f} MB  {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, metavar="PATH", help="package this binary instead of building one")
    program: Path | None = parser.parse_args().program
    try:
        make_packages(program.resolve() if program else None)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
