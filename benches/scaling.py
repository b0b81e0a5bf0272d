#!/usr/bin/env python3
"""Time how Raygarden scales with the number of different materials, with the number of lamps, and with code.

Needs NumPy and a release build. Each figure is the best of three runs.
"""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

import generated

PROJECT = Path(__file__).resolve().parent.parent
KINDS = ["diffuse", "standard", "metal", "medium", "leaf", "velvet", "paving"]

MATTE = "fn brdf(wi: vec3f, wo: vec3f) -> vec3f { return vec3f(0.7) / 3.14159265; }"
SAMPLER = """fn sample(wo: vec3f, u: vec2f) -> vec3f {
    return vec3f(sqrt(u.x) * vec2f(cos(6.2831853 * u.y), sin(6.2831853 * u.y)), sqrt(1 - u.x));
}
fn pdf(wi: vec3f, wo: vec3f) -> f32 { return wi.z / 3.14159265; }"""
MATTES = {
    "built in": "{ kind = 'diffuse', albedo = 0.7 }",
    "code": f"{{ kind = 'code', source = '''{MATTE}''' }}",
    "code and sampler": f"{{ kind = 'code', source = '''{MATTE}{SAMPLER}''' }}",
}


def timed(program: Path, scene: Path) -> tuple[float, float]:
    """The seconds of loading, and the millions of paths a second."""
    command = [str(program), "render", str(scene), "-o", str(scene.with_suffix(".exr")), "--size=640x360", "--spp=16"]
    reports = [json.loads(subprocess.check_output([*command, "--json"])) for _ in range(3)]
    return min(each["load_seconds"] for each in reports), max(each["paths"] / each["seconds"] / 1e6 for each in reports)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=PROJECT / "target/release/raygarden")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "scene.toml"
        print(f"{'10,000 objects':16}{'load s':>8}{'varied ÷ alike':>16}{'M paths/s':>11}{'alike ÷ varied':>16}")
        for kinds in [*([kind] for kind in KINDS), KINDS]:
            figures = []
            for varied in (False, True):
                generated.write_crowd(scene, kinds, varied)
                figures.append(timed(program, scene))
            (alike_load, alike_speed), (load, speed) = figures
            name = kinds[0] if len(kinds) == 1 else "all kinds"
            print(f"{name:16}{load:8.3f}{load / alike_load:16.2f}{speed:11.2f}{alike_speed / speed:16.2f}", flush=True)
        print(f"\n{'lamps in the hall':18}{'load s':>8}{'M paths/s':>11}")
        for lamps in (1, 10, 100, 1000, 10_000):
            generated.write_hall(scene, lamps)
            load, speed = timed(program, scene)
            print(f"{lamps:<18}{load:8.3f}{speed:11.2f}", flush=True)
        print(f"\n{'M paths/s, all matte':22}" + "".join(f"{name:>18}" for name in MATTES))
        for name in ("boxes", "room"):
            text, speeds = (PROJECT / f"tests/reference/{name}.toml").read_text(encoding="utf-8"), []
            for material in MATTES.values():
                scene.write_text(re.sub(r"(?m)^material = .*", f"material = {material}", text), encoding="utf-8")
                speeds.append(timed(program, scene)[1])
            print(f"{name:22}" + "".join(f"{speed:18.2f}" for speed in speeds), flush=True)


if __name__ == "__main__":
    main()
