"""A .deb and a portable .tar.gz."""

import hashlib
import math
import tarfile
from pathlib import Path

from .common import ASSETS, VERSION, add_licences, add_scenes, build, copy, fill, host, run, write
from .notices import third_party_notices

# These are opened at run time, so dpkg-shlibdeps cannot see them.
LOADED = [
    # wgpu
    "libvulkan1",
    "mesa-vulkan-drivers | vulkan-icd",
    # winit on X11
    "libx11-6",
    "libx11-xcb1",
    "libxcb1",
    "libxcursor1",
    "libxi6",
    "libxkbcommon-x11-0",
    # winit on Wayland
    "libwayland-client0",
    "libxkbcommon0",
    # rfd, to reach the desktop portal
    "libdbus-1-3",
]
COMPLETIONS = {
    "bash": "bash-completion/completions/raygarden",
    "zsh": "zsh/vendor-completions/_raygarden",
    "fish": "fish/vendor_completions.d/raygarden.fish",
}


def linked_packages(program: Path, work: Path) -> str:
    # dpkg-shlibdeps runs only in what looks like a source package.
    write(work / "debian/control", "")
    return run("dpkg-shlibdeps", "-O", program, cwd=work).strip().removeprefix("shlibs:Depends=")


def make_deb(program: Path, notices: str, work: Path, output: Path) -> None:
    root = work / "debian/raygarden"
    share = root / "usr/share"
    copy(program, root / "usr/bin/raygarden", 0o755)
    copy(ASSETS / "raygarden.desktop", share / "applications/raygarden.desktop")
    copy(ASSETS / "raygarden.svg", share / "icons/hicolor/scalable/apps/raygarden.svg")
    copy(ASSETS / "raygarden.png", share / "icons/hicolor/256x256/apps/raygarden.png")
    for shell, path in COMPLETIONS.items():
        write(share / path, run(program, "completions", shell))
    # Not under doc/, of which minimal systems keep only `copyright`.
    add_scenes(share / "raygarden", program)
    add_licences(share / "raygarden", notices)
    copy(ASSETS / "copyright", share / "doc/raygarden/copyright")

    files = sorted(path for path in root.rglob("*") if path.is_file())
    sums = (f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in files)
    write(root / "DEBIAN/md5sums", "".join(sums))
    # To dpkg, `~` marks a pre-release.
    version = VERSION.replace("-", "~")
    architecture = run("dpkg", "--print-architecture").strip()
    control = fill(
        "control",
        version=version,
        architecture=architecture,
        kilobytes=str(sum(math.ceil(path.stat().st_size / 1024) for path in files)),
        depends=", ".join([linked_packages(root / "usr/bin/raygarden", work), *LOADED]),
    )
    write(root / "DEBIAN/control", control)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, output / f"raygarden_{VERSION}_{architecture}.deb")


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    return entry


def make_tarball(program: Path, notices: str, folder: Path, output: Path) -> None:
    copy(program, folder / "raygarden", 0o755)
    for name in ["raygarden.desktop", "raygarden.svg", "raygarden.png"]:
        copy(ASSETS / name, folder / name)
    add_scenes(folder, program)
    add_licences(folder, notices)
    with tarfile.open(output / f"{folder.name}.tar.gz", "w:gz") as archive:
        archive.add(folder, folder.name, filter=without_owner)


def package(program: Path | None, work: Path, output: Path) -> None:
    target = host()
    notices = third_party_notices([target])
    stripped = work / "raygarden"
    run("strip", "-o", stripped, program or build())
    make_deb(stripped, notices, work, output)
    make_tarball(stripped, notices, work / f"raygarden-{VERSION}-linux-{target.split('-')[0]}", output)
