"""Give an exported sun its disc back, because Mitsuba's path tracers cannot find parallel light through glass."""

import math
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import sun

# In metres. From this far, its light differs by under 0.1% across the few metres in view.
DISTANCE = 1e4


def restore_disc(scene: Path, exported: Path) -> None:
    """Put a distant glowing ball of the same angular radius and irradiance in the parallel light's place."""
    table = tomllib.loads(scene.read_text(encoding="utf-8")).get("sun")
    if table is None or sun.radius(table) == 0:
        return
    tree, sine = ElementTree.parse(exported), math.sin(sun.radius(table))
    [parallel] = tree.findall("emitter[@type='directional']")
    centre = ", ".join(str(DISTANCE * part) for part in sun.toward(table))
    radiance = ", ".join(str(part / (math.pi * sine**2)) for part in np.broadcast_to(table["irradiance"], 3))
    ball = ElementTree.SubElement(tree.getroot(), "shape", type="sphere")
    ElementTree.SubElement(ball, "point", name="center", value=centre)
    ElementTree.SubElement(ball, "float", name="radius", value=str(DISTANCE * sine))
    glow = ElementTree.SubElement(ball, "emitter", type="area")
    ElementTree.SubElement(glow, "rgb", name="radiance", value=radiance)
    glow.extend(parallel.findall("float[@name='sampling_weight']"))
    tree.getroot().remove(parallel)
    tree.write(exported)
