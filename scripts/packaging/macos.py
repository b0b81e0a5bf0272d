"""A universal .app in a .dmg."""

from pathlib import Path

from .common import ASSETS, VERSION, add_licences, add_scenes, build, copy, fill, run, write
from .notices import third_party_notices

TARGETS = ["aarch64-apple-darwin", "x86_64-apple-darwin"]
OLDEST_MACOS = "11.0"


def package(program: Path | None, work: Path, output: Path) -> None:
    notices = third_party_notices(TARGETS)
    if program is None:
        program = work / "raygarden"
        halves = [build(target, MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS) for target in TARGETS]
        run("lipo", "-create", *halves, "-output", program)
    run("lipo", program, "-verify_arch", "arm64", "x86_64")

    volume = work / "volume"
    app = volume / "Raygarden.app"
    contents = app / "Contents"
    copy(program, contents / "MacOS/raygarden", 0o755)
    run("strip", contents / "MacOS/raygarden")
    # A bundle's version is numbers only.
    write(contents / "Info.plist", fill("Info.plist", version=VERSION.split("-")[0], oldest_macos=OLDEST_MACOS))
    copy(ASSETS / "raygarden.icns", contents / "Resources/raygarden.icns")
    add_scenes(contents / "Resources", program)
    add_licences(contents / "Resources", notices)
    # Apple silicon runs nothing unsigned, and an ad hoc signature needs no certificate.
    run("codesign", "--force", "--sign", "-", app)

    (volume / "Applications").symlink_to("/Applications")
    image = output / f"raygarden-{VERSION}-macos-universal.dmg"
    run("hdiutil", "create", "-volname", "Raygarden", "-srcfolder", volume, "-fs", "HFS+", "-format", "UDZO", image)
