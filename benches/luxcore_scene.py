"""A scene of matte and clear boxes and spheres under a sun, a sky and lamps, rendered by LuxCore.

This is a program of its own, because LuxCore replaces the allocator of the process that imports it.
"""

import argparse
import math
import time
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import pyluxcore as lux
import sun
from numpy.typing import NDArray

# Paths this long carry no light that could be measured.
DEPTH = 128
# With this many bands, a ball of triangles has the area of the true one to 0.05%.
BANDS = 96
# A sun's disc should span many of these.
SKY_ROWS = 1024

Array = NDArray[np.float64]
Settings = dict[str, Any]
# Corners, the normals at them, and triangles.
Mesh = tuple[Array, Array, list[tuple[int, int, int]]]


def triple(value: float | list[float]) -> list[float]:
    return [float(part) for part in (value if isinstance(value, list) else [value] * 3)]


def properties(settings: Settings, prefix: str = "") -> lux.Properties:
    made = lux.Properties()
    for key, value in settings.items():
        made.Set(lux.Property(prefix + key, value))
    return made


def box(size: list[float]) -> Mesh:
    corners: list[Array] = []
    normals, triangles = [], []
    for axis in range(3):
        for side in (1, -1):
            normal, across, along = np.roll(np.eye(3), -axis, axis=0) * [[side], [side], [1]]
            first = len(corners)
            corners += [normal + u * across + v * along for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            normals += [normal] * 4
            triangles += [(first, first + 1, first + 2), (first, first + 2, first + 3)]
    return np.array(corners) * size / 2, np.array(normals), triangles


def ball(radius: float) -> Mesh:
    columns = 2 * BANDS
    down, around = np.meshgrid(np.linspace(0, math.pi, BANDS + 1), np.arange(columns) * math.pi / BANDS, indexing="ij")
    normals = np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)], -1).reshape(-1, 3)
    triangles = []
    for band in range(BANDS):
        for column in range(columns):
            left, right = band * columns + column, band * columns + (column + 1) % columns
            # At each pole, one of the two triangles would have no area.
            triangles += [(left, right, right + columns)] if band > 0 else []
            triangles += [(left, right + columns, left + columns)] if band < BANDS - 1 else []
    return normals * radius, normals, triangles


def rotation(degrees: list[float]) -> Array:
    turned = np.eye(3)
    for axis, angle in enumerate(np.radians(degrees)):
        cos, sin = math.cos(angle), math.sin(angle)
        turned = np.roll(np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]]), (axis, axis), (0, 1)) @ turned
    return turned


def add_material(scene: lux.Scene, name: str, table: dict[str, Any], emission: list[float]) -> None:
    settings: Settings
    if table["kind"] == "diffuse":
        settings = {"type": "matte", "kd": triple(table["albedo"])}
    elif table["kind"] == "medium" and not any(triple(table.get("sigma_s", 0))) and not table.get("roughness"):
        volume = {"type": "clear", "absorption": triple(table.get("sigma_a", 0)), "ior": float(table["eta"])}
        scene.Parse(properties(volume, f"scene.volumes.{name}_inside."))
        settings = {"type": "glass", "interiorior": float(table["eta"]), "exteriorior": 1.0}
        settings["volume.interior"] = f"{name}_inside"
    else:
        raise ValueError(f"not rebuilt in LuxCore: {table}")
    if any(emission):
        # With no power given, LuxCore takes the emission for radiance.
        settings |= {"emission": emission, "emission.power": 0.0, "emission.efficiency": 0.0}
    scene.Parse(properties(settings, f"scene.materials.{name}."))


def add_object(scene: lux.Scene, name: str, table: dict[str, Any]) -> None:
    shape = table["shape"]
    if shape["kind"] not in ("box", "sphere") or "scale" in table:
        raise ValueError(f"not rebuilt in LuxCore: {table}")
    corners, normals, triangles = box(triple(shape["size"])) if shape["kind"] == "box" else ball(shape["radius"])
    turned = rotation(table.get("rotation", [0] * 3)).T
    corners, normals = corners @ turned + table.get("position", 0), normals @ turned
    as_tuples = [[tuple(row) for row in rows.tolist()] for rows in (corners, normals)]
    scene.DefineMesh(name, as_tuples[0], triangles, as_tuples[1], None, None, None)
    add_material(scene, name, table["material"], triple(table.get("emission", 0)))
    scene.Parse(properties({"shape": name, "material": name}, f"scene.objects.{name}."))


def add_sun(scene: lux.Scene, table: dict[str, Any]) -> None:
    """A disc is painted on a sky, as LuxCore cannot see its distant light through glass or aim a far ball's light."""
    toward, irradiance = np.array(sun.toward(table)), triple(table["irradiance"])
    light: Settings = {"type": "sharpdistant", "direction": (-toward).tolist(), "color": irradiance}
    if radius := sun.radius(table):
        step = math.pi / SKY_ROWS
        down, around = (np.mgrid[:SKY_ROWS, : 2 * SKY_ROWS] + 0.5) * step
        directions = np.stack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)], -1)
        cosines = directions @ toward
        disc = cosines > math.cos(radius)
        texels = (disc / np.sum(disc * cosines * np.sin(down) * step**2)).astype(np.float32)
        scene.DefineImageMap("disc", texels, 1.0, 1, 2 * SKY_ROWS, SKY_ROWS)
        light = {
            "type": "infinite",
            "file": "disc",
            "gamma": 1.0,
            "gain": irradiance,
            "visibilitymapcache.enable": False,
        }
    scene.Parse(properties(light, "scene.lights.sun."))


def build(document: dict[str, Any], aspect: float) -> lux.Scene:
    scene, camera = lux.Scene(), document["camera"]
    view = {
        "lookat.orig": triple(camera["position"]),
        "lookat.target": triple(camera["look_at"]),
        "up": [0.0, 1.0, 0.0],
        # The field of view spans the window's -1 to 1, so this makes it vertical.
        "fieldofview": float(camera["fov"]),
        "screenwindow": [-aspect, aspect, -1.0, 1.0],
        "autovolume.enable": False,
    }
    scene.Parse(properties(view, "scene.camera."))
    for index, table in enumerate(document["object"]):
        add_object(scene, f"object{index}", table)
    if sky := document.get("sky"):
        scene.Parse(properties({"type": "constantinfinite", "color": triple(sky["radiance"])}, "scene.lights.sky."))
    if table := document.get("sun"):
        add_sun(scene, table)
    return scene


def render(path: Path, width: int, height: int, samples: int, seed: int) -> tuple[Array, float]:
    scene = build(tomllib.loads(path.read_text(encoding="utf-8")), width / height)
    settings = {
        "renderengine.type": "PATHCPU",
        "renderengine.seed": seed,
        # Only the paths from the camera are counted. LuxCore traces its own share of light paths beside them.
        "batch.haltspp": [samples, 0],
        "sampler.type": "SOBOL",
        "sampler.sobol.adaptive.strength": 0.0,
        "path.hybridbackforward.enable": True,
        "path.clamping.variance.maxvalue": 0.0,
        "path.photongi.caustic.enabled": False,
        "path.photongi.indirect.enabled": False,
        "film.width": width,
        "film.height": height,
        "film.filter.type": "BOX",
        "film.filter.width": 0.5,
        "film.opencl.enable": False,
        "film.imagepipelines.0.0.type": "NOP",
    } | {f"path.pathdepth.{kind}": DEPTH for kind in ("total", "diffuse", "glossy", "specular")}
    session = lux.RenderSession(lux.RenderConfig(properties(settings), scene))
    # Start returns once the set-up is over and the threads are running.
    session.Start()
    started = time.perf_counter()
    while not session.HasDone():
        time.sleep(0.02)
        session.UpdateStats()
    seconds = time.perf_counter() - started
    session.Stop()
    pixels = np.empty((height, width, 3), dtype=np.float32)
    session.GetFilm().GetOutputFloat(lux.FilmOutputType.RGB_IMAGEPIPELINE, pixels)
    return pixels[::-1].astype(np.float64), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", type=Path)
    parser.add_argument("output", type=Path, help="an .npz file, for the picture and the seconds that it took")
    for name in ("width", "height", "samples", "seed"):
        parser.add_argument(f"--{name}", type=int, required=True)
    arguments = parser.parse_args()
    lux.Init(lambda _message: None)
    picture, seconds = render(arguments.scene, arguments.width, arguments.height, arguments.samples, arguments.seed)
    np.savez(arguments.output, picture=picture, seconds=seconds)
    # LuxCore crashes at exit if it still holds a Python function.
    lux.SetLogHandler(None)


if __name__ == "__main__":
    main()
