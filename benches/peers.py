#!/usr/bin/env python3
"""Time Raygarden, Mitsuba 3 and Cycles to equal noise, side by side in one run.

Cost = variance × seconds, where variance = mean((A − B)²)/2 over two seeds, so a ratio of costs is a
ratio of times to equal noise. Set-up and compilation are left out of both times.

Needs Python 3.11, `pip install -r benches/requirements.txt`, LLVM (Debian: libllvm19), and a release build.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cycles_scene
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

PROJECT = Path(__file__).resolve().parent.parent
SAMPLES = 64
ROUNDS = 2

Picture = NDArray[np.float64]
# From a seed to a picture and the seconds that it took.
Renderer = Callable[[int], tuple[Picture, float]]


@dataclass
class Case:
    scene: Path
    width: int
    height: int
    bounces: int | None = None


CASES = {
    "boxes": Case(PROJECT / "tests/reference/boxes.toml", 640, 360, bounces=4),
    "knot": Case(PROJECT / "tests/reference/knot.toml", 640, 360),
    "tea": Case(PROJECT / "tests/reference/tea.toml", 320, 180),
    "wax": Case(PROJECT / "tests/reference/wax.toml", 320, 180),
    "porch": Case(PROJECT / "benches/scenes/porch.toml", 320, 180),
    "drinks": Case(PROJECT / "benches/scenes/drinks.toml", 320, 180),
}


def write_knot(path: Path, rings: int = 1000, sides: int = 100) -> None:
    """The reference scene's ribbed (2, 5) torus knot, of 200,000 triangles."""

    def centre(t: Picture) -> Picture:
        radius = 1.2 + 0.45 * np.cos(5 * t)
        return np.stack([radius * np.cos(2 * t), 0.45 * np.sin(5 * t), radius * np.sin(2 * t)], axis=-1)

    def unit(vectors: Picture) -> Picture:
        return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))

    ring, side = np.mgrid[:rings, :sides]
    t, around = 2 * np.pi * ring / rings, 2 * np.pi * side / sides
    tangent = unit(centre(t + 1e-4) - centre(t))
    across = unit(np.cross(tangent, [0.0, 1.0, 0.0]).astype(np.float64))
    outward = np.cos(around)[..., None] * across + np.sin(around)[..., None] * np.cross(tangent, across)
    points = centre(t) + (0.22 + 0.02 * np.sin(6 * around + 60 * t))[..., None] * outward
    corners = [(ring + i) % rings * sides + (side + j) % sides + 1 for i, j in ((0, 0), (0, 1), (1, 1), (1, 0))]
    with path.open("w", encoding="ascii") as out:
        np.savetxt(out, points.reshape(-1, 3), fmt="v %.6f %.6f %.6f")
        np.savetxt(out, np.stack(corners, axis=-1).reshape(-1, 4), fmt="f %d %d %d %d")


def raygarden(program: Path, case: Case, scene: Path) -> Renderer:
    def render(seed: int) -> tuple[Picture, float]:
        output = scene.with_suffix(".exr")
        options = [f"--size={case.width}x{case.height}", f"--spp={SAMPLES}", f"--seed={seed}", "--json"]
        options += [] if case.bounces is None else [f"--bounces={case.bounces}"]
        report = json.loads(subprocess.check_output([program, "render", scene, "-o", output, *options]))
        return np.array(mi.Bitmap(str(output)), dtype=np.float64), report["seconds"]

    return render


def mitsuba(program: Path, case: Case, scene: Path) -> Renderer:
    exported = scene.with_suffix(".xml")
    subprocess.run([program, "export", scene, "-o", exported], check=True)
    depth = -1 if case.bounces is None else case.bounces + 1
    loaded = mi.load_file(str(exported), width=case.width, height=case.height, spp=SAMPLES, max_depth=depth)

    def render(seed: int) -> tuple[Picture, float]:
        started = time.perf_counter()
        picture = np.array(mi.render(loaded, seed=seed))
        return picture.astype(np.float64), time.perf_counter() - started

    render(0)
    return render


def blender(_: Path, case: Case, scene: Path) -> Renderer:
    return cycles_scene.load(scene, (case.width, case.height), SAMPLES, case.bounces)


def compare(name: str, case: Case, renderers: dict[str, Renderer]) -> None:
    # Taking turns spreads any drift in the machine's speed over all of them.
    runs = [{who: render(seed) for who, render in renderers.items()} for seed in range(1, 2 * ROUNDS + 1)]
    costs = {}
    for who in renderers:
        pictures = [run[who][0] for run in runs]
        variance = float(
            np.mean([np.mean((a - b) ** 2) / 2 for a, b in zip(pictures[::2], pictures[1::2], strict=True)])
        )
        seconds = float(np.median([run[who][1] for run in runs]))
        costs[who] = variance * seconds
        speed = case.width * case.height * SAMPLES / seconds / 1e6
        print(f"{name:8}{who:11}{speed:10.2f}{variance:12.2e}{costs[who]:12.2e}{np.mean(pictures):10.4f}", flush=True)
    best_peer = min(cost for who, cost in costs.items() if who != "Raygarden")
    print(f"{name:8}reaches equal noise {best_peer / costs['Raygarden']:.1f}× sooner\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=f"of {', '.join(CASES)}, or scene files")
    parser.add_argument("--program", type=Path, default=PROJECT / "target/release/raygarden")
    arguments = parser.parse_args()
    mi.set_variant("llvm_ad_rgb")
    print(f"Mitsuba {mi.__version__}, {os.cpu_count()} cores, {SAMPLES} samples a pixel\n")
    print(f"{'scene':8}{'renderer':11}{'M paths/s':>10}{'variance':>12}{'cost':>12}{'mean':>10}")
    with tempfile.TemporaryDirectory() as folder:
        write_knot(Path(folder) / "knot.obj")
        for name in arguments.cases:
            case = CASES.get(name) or Case(Path(name), 320, 180)
            scene = Path(shutil.copy(case.scene, folder))
            makers = {"Raygarden": raygarden, "Mitsuba": mitsuba, "Cycles": blender}
            compare(scene.stem, case, {who: make(arguments.program, case, scene) for who, make in makers.items()})


if __name__ == "__main__":
    main()
