#!/usr/bin/env python3
"""Show that the claims can fail: break the physics one way at a time, in a copy, and run `check`.

Each fault costs a rebuild without the window, which is about a minute on two cores. Name lessons to try only theirs.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
COPY = PROJECT / "target/broken"


class Fault(NamedTuple):
    name: str
    lesson: str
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
    Fault("put foam on squeezed water", "6.2", "transport/sea/surface.rs", "jacobian.le(0.0)", "jacobian.le(0.1)"),
    Fault(
        "forget the exit surface",
        "6.3",
        "transport/material/sheet.rs",
        "one_pass * entered * left",
        "one_pass * entered",
    ),
    Fault("keep the lobe's excess", "6.4", "transport/material/velvet.rs", " * self.conserves)", " * 0.0)"),
    Fault("let the fog not thin", "6.5", "transport/medium/fog.rs", "(distance * thinning)", "distance"),
    Fault("refract the wrong way", "6.6", "transport/medium/slab.rs", "zero + 1.0 / self.eta", "zero + self.eta"),
]


def failing_claims(fault: Fault) -> list[str]:
    path = COPY / "src" / fault.file
    source = path.read_text(encoding="utf-8")
    if source.count(fault.right) != 1:
        sys.exit(f"{fault.file} no longer holds `{fault.right}` exactly once")
    path.write_text(source.replace(fault.right, fault.wrong), encoding="utf-8")
    command = ["cargo", "run", "-q", "--release", "--no-default-features", "--", "check", fault.lesson, "--json"]
    environment = os.environ | {"CARGO_INCREMENTAL": "1"}
    result = subprocess.run(command, cwd=COPY, env=environment, capture_output=True, text=True, check=False)
    path.write_text(source, encoding="utf-8")
    if not result.stdout:
        sys.exit(result.stderr)
    return [claim["name"] for claim in json.loads(result.stdout)["claims"] if not claim["passed"]]


def main() -> None:
    ignored = shutil.ignore_patterns("target", ".git")
    shutil.copytree(PROJECT, COPY, ignore=ignored, dirs_exist_ok=True, copy_function=shutil.copy)
    missed = False
    for fault in (fault for fault in FAULTS if fault.lesson in sys.argv[1:] or not sys.argv[1:]):
        failing = failing_claims(fault)
        missed |= not failing
        print(f"{fault.lesson}  {fault.name}: {', '.join(failing) or 'NOT CAUGHT'}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
