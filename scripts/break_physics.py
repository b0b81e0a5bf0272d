#!/usr/bin/env python3
"""Show that claims and tests can fail: break the physics one way at a time, in a copy, and run what guards it.

A guard is a lesson, whose claims `check` measures, or the name of some tests. Each fault costs a rebuild without the
window, which is a few minutes on two cores. Name guards to try only their faults.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
COPY = PROJECT / "target/broken"


class Fault(NamedTuple):
    name: str
    guard: str
    file: str
    right: str
    wrong: str


FAULTS = [
    Fault("drop the bounce's cosine", "4.1", "transport/material/diffuse.rs", " * (2.0 * wi.z)", ""),
    Fault("drop the sun's cosine", "4.1", "transport/material/diffuse.rs", "(wi.z.max(0.0) * FRAC_1_PI)", "FRAC_1_PI"),
    Fault("count a bounce as direct", "4.1", "transport/integrator/path.rs", ".le(2)", ".le(3)"),
    Fault(
        "share the reference's seed",
        "4.2",
        "lessons/standard_error/numbers.rs",
        "COUNTS.into_iter().zip(seeds)",
        'COUNTS.into_iter().zip(std::iter::repeat(crate::lessons::kit::seeds(seed, "ladder").next()?))',
    ),
    Fault("divide by M, not M − 1", "4.2", "film/accumulate.rs", "squares / (count - 1.0)", "squares / count"),
    Fault("fix the strata's midpoints", "4.3", "transport/sampling/sampler.rs", "+ random.random::<f32>())", "+ 0.5)"),
    Fault(
        "absorb over twice the path",
        "6.1",
        "transport/integrator/volume.rs",
        "medium.sigma_a, distance",
        "medium.sigma_a, distance * 2.0",
    ),
    Fault(
        "leave the chop out of the normals",
        "6.2",
        "transport/sea/waves.rs",
        "shown * cos * (chop *",
        "shown * cos * (0.0 *",
    ),
    Fault("put foam on squeezed water", "6.2", "transport/sea/waves.rs", "le(bound", "le(0.1 + bound"),
    Fault(
        "forget the exit surface",
        "6.3",
        "transport/material/sheet.rs",
        "one_pass * entered * left",
        "one_pass * entered",
    ),
    Fault("keep the lobe's excess", "6.4", "transport/material/velvet.rs", " * self.conserves)", " * 0.0)"),
    Fault("let the fog not thin", "6.5", "transport/medium/fog.rs", "(distance * thinning)", "distance"),
    Fault("refract the wrong way", "6.6", "transport/medium/slab.rs", "abs(), 1.0 / eta)", "abs(), eta)"),
    Fault(
        "launch photons without the cosine",
        "a_mirror_throws",
        "transport/integrator/photon.rs",
        " * surface.normal.dot(sample.wi).abs()",
        "",
    ),
    Fault("misjudge the kernel's volume", "a_beam_shows", "transport/photon_map/grid.rs", "15.0 / (8.0", "15.0 / (6.0"),
    Fault("blur the caustics", "a_caustics_edge", "transport/caustics/mod.rs", "f32 = 0.6;", "f32 = 2.4;"),
    Fault(
        "count light through a pane twice",
        "a_bounce_limit_counts",
        "transport/integrator/photon_walk.rs",
        "lanes &= !(bent & are_alike(aimed, wi));",
        "",
    ),
    Fault(
        "let a refracted beam keep its width",
        "a_beam_lands",
        "transport/integrator/bent_shadow.rs",
        "passed * fresnel::refracted_cos(cos, eta) / cos.max(1e-6)",
        "passed",
    ),
    Fault(
        "disperse the wrong way",
        "its_abbe_number",
        "transport/material/dielectric.rs",
        "((self.eta - 1.0) /",
        "((1.0 - self.eta) /",
    ),
    Fault(
        "let the sea reflect no sunlight",
        "the_sea_from_above",
        "transport/integrator/under_sea.rs",
        "(1.0 - sea.reflectance(cos, eta)) * cos",
        "cos",
    ),
    Fault(
        "leave the exit lobe unnormalised",
        "the_exit_lobe",
        "transport/integrator/exit_lobe.rs",
        "FRAC_2_PI /",
        "FRAC_1_PI /",
    ),
    Fault(
        "count a lamp in fog twice",
        "haze_and_fog",
        "transport/integrator/along_ray.rs",
        "select(sigma / (sigma + pdf), 1.0)",
        "select(1.0, 1.0)",
    ),
]


def cargo(command: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    line = ["cargo", command, "-q", "--release", "--no-default-features", *arguments]
    environment = os.environ | {"CARGO_INCREMENTAL": "1"}
    result = subprocess.run(line, cwd=COPY, env=environment, capture_output=True, text=True, check=False)
    if not result.stdout:
        sys.exit(result.stderr)
    return result


def failures(guard: str) -> list[str]:
    if not guard[0].isdigit():
        return re.findall(r"^---- (\S+) stdout", cargo("test", "--test=all", guard).stdout, re.MULTILINE)
    claims = json.loads(cargo("run", "--", "check", guard, "--json").stdout)["claims"]
    return [claim["name"] for claim in claims if not claim["passed"]]


def failures_with(fault: Fault) -> list[str]:
    path = COPY / "src" / fault.file
    source = path.read_text(encoding="utf-8")
    if source.count(fault.right) != 1:
        sys.exit(f"{fault.file} no longer holds `{fault.right}` exactly once")
    path.write_text(source.replace(fault.right, fault.wrong), encoding="utf-8")
    failing = failures(fault.guard)
    path.write_text(source, encoding="utf-8")
    return failing


def main() -> None:
    ignored = shutil.ignore_patterns("target", ".git")
    shutil.copytree(PROJECT, COPY, ignore=ignored, dirs_exist_ok=True, copy_function=shutil.copy)
    missed = False
    for fault in (fault for fault in FAULTS if fault.guard in sys.argv[1:] or not sys.argv[1:]):
        failing = failures_with(fault)
        missed |= not failing
        print(f"{fault.guard}  {fault.name}: {', '.join(failing) or 'NOT CAUGHT'}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
