#!/usr/bin/env python3
"""Time Raygarden, Mitsuba 3 and Cycles to equal noise, side by side in one run.

Cost = variance × seconds, where variance = mean((A − B)²)/2 over two seeds, so a ratio of costs is a
ratio of times to equal noise. Set-up and compilation are left out of both times. Where lamps or an
image sky give the light, pictures are clipped at 1 first, or a few pixels on the lamps would be all the noise.

Scenes with caustics add LuxCore and Mitsuba's light tracer, `ptracer`. There a renderer counts only if its
unclipped picture matches the one in tests/reference, once its own noise is allowed for.

Needs Python 3.11, `pip install -r benches/requirements.txt`, LLVM (Debian: libllvm19), and a release build.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cycles_scene
import generated
import mitsuba as mi
import mitsuba_sun
import numpy as np
import verdict
from numpy.typing import NDArray

PROJECT = Path(__file__).resolve().parent.parent
SAMPLES = 64
ROUNDS = 2

Picture = NDArray[np.float64]
# From a seed to a picture and the seconds that it took.
Renderer = Callable[[int], tuple[Picture, float]]


@dataclass
class Case:
    # A bare name is that of a generated file.
    scene: Path
    width: int
    height: int
    bounces: int | None = None
    # Such a scene has its right answer beside it, as a CSV file.
    caustics: bool = False


CASES = {
    "boxes": Case(PROJECT / "tests/reference/boxes.toml", 640, 360, bounces=4),
    "knot": Case(PROJECT / "tests/reference/knot.toml", 640, 360),
    "tea": Case(PROJECT / "tests/reference/tea.toml", 320, 180),
    "wax": Case(PROJECT / "tests/reference/wax.toml", 320, 180),
    "porch": Case(PROJECT / "benches/scenes/porch.toml", 320, 180),
    "drinks": Case(PROJECT / "benches/scenes/drinks.toml", 320, 180),
    "room": Case(PROJECT / "tests/reference/room.toml", 320, 180),
    "plates": Case(PROJECT / "tests/reference/plates.toml", 320, 180),
    "studio": Case(PROJECT / "tests/reference/studio.toml", 320, 180),
    "hall": Case(Path("hall.toml"), 320, 180),
    "focus": Case(PROJECT / "tests/reference/focus.toml", 320, 180, caustics=True),
    "pool": Case(PROJECT / "tests/reference/pool.toml", 320, 180, caustics=True),
    "tank": Case(PROJECT / "tests/reference/tank.toml", 320, 180, caustics=True),
}


def raygarden(program: Path, simd: str | None, case: Case, scene: Path) -> Renderer:
    def render(seed: int) -> tuple[Picture, float]:
        output = scene.with_suffix(".exr")
        options = [f"--size={case.width}x{case.height}", f"--spp={SAMPLES}", f"--seed={seed}", "--json"]
        options += [] if case.bounces is None else [f"--bounces={case.bounces}"]
        options += [] if simd is None else [f"--simd={simd}"]
        report = json.loads(subprocess.check_output([program, "render", scene, "-o", output, *options]))
        return np.array(mi.Bitmap(str(output)), dtype=np.float64), report["seconds"]

    return render


def mitsuba(program: Path, case: Case, scene: Path, integrator: str | None = None) -> Renderer:
    exported = scene.with_suffix(".xml")
    subprocess.run([program, "export", scene, "-o", exported], check=True)
    if case.caustics:
        mitsuba_sun.restore_disc(scene, exported)
    depth = -1 if case.bounces is None else case.bounces + 1
    loaded = mi.load_file(str(exported), width=case.width, height=case.height, spp=SAMPLES, max_depth=depth)
    chosen = loaded.integrator() if integrator is None else mi.load_dict({"type": integrator, "max_depth": depth})

    def render(seed: int) -> tuple[Picture, float]:
        started = time.perf_counter()
        picture = np.array(mi.render(loaded, integrator=chosen, seed=seed))
        return picture.astype(np.float64), time.perf_counter() - started

    render(0)
    return render


def blender(case: Case, scene: Path) -> Renderer:
    return cycles_scene.load(scene, (case.width, case.height), SAMPLES, case.bounces)


def luxcore(case: Case, scene: Path) -> Renderer:
    def render(seed: int) -> tuple[Picture, float]:
        output = scene.with_suffix(".npz")
        options = [f"--width={case.width}", f"--height={case.height}", f"--samples={SAMPLES}", f"--seed={seed}"]
        command = [sys.executable, str(PROJECT / "benches/luxcore_scene.py"), str(scene), str(output), *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with np.load(output) as saved:
            return saved["picture"], float(saved["seconds"])

    return render


def brightest(scene: Path) -> float:
    """What pictures of it are clipped at."""
    document = tomllib.loads(scene.read_text(encoding="utf-8"))
    has_lamps = any("emission" in table for table in document["object"])
    return 1 if has_lamps or document.get("sky", {}).get("kind") == "image" else np.inf


def conclusion(costs: dict[str, float]) -> str:
    """The costs are those of the renderers that count."""
    if "Raygarden" not in costs:
        return "has no ratio, because Raygarden's picture is wrong"
    peers = [who for who in costs if who != "Raygarden"]
    if not peers:
        return "has no ratio, because no peer's picture is right"
    best = min(peers, key=costs.__getitem__)
    return f"reaches equal noise {costs[best] / costs['Raygarden']:.1f}× sooner than {best}"


def compare(scene: Path, case: Case, renderers: dict[str, Renderer]) -> None:
    # Taking turns spreads any drift in the machine's speed over all of them.
    runs = [{who: render(seed) for who, render in renderers.items()} for seed in range(1, 2 * ROUNDS + 1)]
    name, clip, costs = scene.stem, brightest(scene), {}
    for who in renderers:
        pictures = [np.minimum(run[who][0], clip) for run in runs]
        variance = float(
            np.mean([np.mean((a - b) ** 2) / 2 for a, b in zip(pictures[::2], pictures[1::2], strict=True)])
        )
        seconds = float(np.median([run[who][1] for run in runs]))
        cost = variance * seconds
        speed = case.width * case.height * SAMPLES / seconds / 1e6
        row = f"{name:8}{who:11}{speed:10.2f}{variance:12.2e}{cost:12.2e}{np.mean(pictures):10.4f}"
        found = verdict.judge([run[who][0] for run in runs], case.scene.with_suffix(".csv")) if case.caustics else None
        print(row if found is None else f"{row}  {found}", flush=True)
        if found is None or found.is_right:
            costs[who] = cost
    print(f"{name:8}{conclusion(costs)}\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=f"of {', '.join(CASES)}, or scene files")
    parser.add_argument("--program", type=Path, default=PROJECT / "target/release/raygarden")
    parser.add_argument("--simd", help="hold Raygarden, and not its peers, to this instruction set")
    arguments = parser.parse_args()
    mi.set_variant("llvm_ad_rgb")
    print(f"Mitsuba {mi.__version__}, {os.cpu_count()} cores, {SAMPLES} samples a pixel\n")
    print(f"{'scene':8}{'renderer':11}{'M paths/s':>10}{'variance':>12}{'cost':>12}{'mean':>10}")
    with tempfile.TemporaryDirectory() as folder:
        generated.write_knot(Path(folder) / "knot.obj")
        generated.write_sky(Path(folder) / "sky.hdr")
        generated.write_hall(Path(folder) / "hall.toml")
        for name in arguments.cases:
            case = CASES.get(name) or Case(Path(name).absolute(), 320, 180)
            scene = Path(shutil.copy(case.scene, folder)) if case.scene.is_absolute() else folder / case.scene
            renderers = {
                "Raygarden": raygarden(arguments.program, arguments.simd, case, scene),
                "Mitsuba": mitsuba(arguments.program, case, scene),
                "Cycles": blender(case, scene),
            }
            if case.caustics:
                renderers["ptracer"] = mitsuba(arguments.program, case, scene, "ptracer")
                renderers["LuxCore"] = luxcore(case, scene)
            compare(scene, case, renderers)


if __name__ == "__main__":
    main()
