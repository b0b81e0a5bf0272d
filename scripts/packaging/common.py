"""Building the program, and the files that every package holds."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path
from string import Template

PROJECT = Path(__file__).resolve().parents[2]
ASSETS = PROJECT / "assets/packaging"
TARGET = PROJECT / os.environ.get("CARGO_TARGET_DIR", "target")
VERSION: str = tomllib.loads((PROJECT / "Cargo.toml").read_text(encoding="utf-8"))["package"]["version"]


def run(*command: str | Path, cwd: Path = PROJECT) -> str:
    return subprocess.check_output(list(map(str, command)), cwd=cwd, encoding="utf-8")


def host() -> str:
    return run("rustc", "--print", "host-tuple").strip()


def build(target: str | None = None, **environment: str) -> Path:
    """With no target, the build shares its artefacts with an ordinary `cargo build --release`."""
    command = ["cargo", "build", "--release", "--locked", "--target-dir", str(TARGET)]
    subprocess.check_call(command + (["--target", target] if target else []), cwd=PROJECT, env=os.environ | environment)
    return TARGET / (target or "") / "release" / ("raygarden.exe" if os.name == "nt" else "raygarden")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def copy(source: Path, path: Path, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, path)
    path.chmod(mode)


def fill(template: str, **values: str) -> str:
    return Template((ASSETS / template).read_text(encoding="utf-8")).substitute(values)


def add_licences(folder: Path, notices: str) -> None:
    for name in ["LICENSE-APACHE", "LICENSE-MIT"]:
        copy(PROJECT / name, folder / name)
    write(folder / "THIRD-PARTY-NOTICES.txt", notices)


def add_scenes(folder: Path, program: Path) -> None:
    # Its descriptions would otherwise be in the packager's language.
    write(folder / "scene.schema.json", run(program, "schema", "--lang", "en"))
    for scene in (PROJECT / "scenes").glob("*.toml"):
        copy(scene, folder / "examples" / scene.name)
