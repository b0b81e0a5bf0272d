#!/usr/bin/env python3
"""Compare models in their own materials with what Blender's importers and Cycles make of them.

`colour` renders each under a white sky. Its error is the largest difference in a channel of the mean over the
model, as a share of Cycles' brightest channel, or of 0.05 if that is darker. Its outline's error is the area that
only one of the two covers, as a share of what either does. `speed` times each to equal noise
under a sun and an even sky, as peers.py does, and gives the seconds that Raygarden takes to open it.

Needs Python 3.11, `pip install -r benches/requirements.txt`, and a release build.
"""

import argparse
import importlib
import json
import math
import os
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import bpy
import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

PROJECT = Path(__file__).resolve().parent.parent
FOV = 30
COLOUR_SIDE, COLOUR_SAMPLES = 80, 24
TOLERANCES = {"colour": 0.08, "outline": 0.1}
# Beside so bright a sky, whatever glows is as good as black.
DAZZLING = 1e6
SPEED_SIDE, SPEED_SAMPLES, ROUNDS = 400, 64, 2

Picture = NDArray[np.float64]


def import_at_rest(path: Path) -> None:
    """Blender would pose a glTF by the first frame of its first animation."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.suffix.lower() == ".obj":
        bpy.ops.wm.obj_import(filepath=str(path))
        return
    # Its add-ons, and bmesh, can be imported only once bpy has been.
    maker = importlib.import_module("io_scene_gltf2.blender.imp.blender_gltf").BlenderGlTF
    create = maker.create

    def create_still(gltf: SimpleNamespace) -> None:
        gltf.data.animations = None
        create(gltf)

    maker.create = create_still
    try:
        bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True, guess_original_bind_pose=False)
    finally:
        maker.create = create


def remove_doubled_faces(mesh: bpy.types.Mesh) -> None:
    """Cycles draws a triangle black where another lies exactly on it."""
    if not mesh.polygons or len(mesh.loop_triangles) != len(mesh.polygons):
        return
    points, corners = np.zeros(3 * len(mesh.vertices), "f"), np.zeros(len(mesh.loops), "i")
    mesh.vertices.foreach_get("co", points)
    mesh.loops.foreach_get("vertex_index", corners)
    grid = np.round(points.reshape(-1, 3) / (1e-5 * np.ptp(points) + 1e-30))
    welded = np.unique(grid, axis=0, return_inverse=True)[1].ravel()
    kept = np.unique(np.sort(welded[corners].reshape(-1, 3)), axis=0, return_index=True)[1]
    doubled = np.setdiff1d(np.arange(len(mesh.polygons)), kept)
    if len(doubled):
        bmesh = importlib.import_module("bmesh")
        editable = bmesh.new()
        editable.from_mesh(mesh)
        editable.faces.ensure_lookup_table()
        bmesh.ops.delete(editable, geom=[editable.faces[int(face)] for face in doubled], context="FACES_ONLY")
        editable.to_mesh(mesh)


def stage(path: Path, sky: float, side: int, samples: int) -> str:
    """Frames the model in Blender, and returns the same scene for Raygarden."""
    scene = bpy.context.scene
    for thing in bpy.data.objects:
        thing.hide_render |= thing.type in ("LIGHT", "CAMERA")
    corners = []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.object.type == "MESH" and each.object.data.polygons:
            corners += [each.matrix_world @ Vector(corner) for corner in each.object.bound_box]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    middle, radius = Vector((low + high) / 2), float(np.linalg.norm(high - low)) / 2
    if not 0 < radius < 1e8:
        raise ValueError("it has no finite size")
    scene.camera = camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(camera)
    camera.location = middle + Vector((0.45, -0.8, 0.4)).normalized() * 3.4 * radius
    camera.rotation_euler = (middle - camera.location).to_track_quat("-Z", "Y").to_euler()
    camera.data.angle, camera.data.clip_start, camera.data.clip_end = math.radians(FOV), 0.01 * radius, 20 * radius
    scene.world = bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (sky, sky, sky, 1)
    render, cycles = scene.render, scene.cycles
    render.engine, render.resolution_x, render.resolution_y, render.use_persistent_data = "CYCLES", side, side, True
    render.image_settings.file_format, render.image_settings.color_mode = "OPEN_EXR", "RGBA"
    cycles.samples, cycles.use_denoising, cycles.use_adaptive_sampling = samples, False, False
    cycles.sample_clamp_indirect, cycles.blur_glossy, cycles.pixel_filter_type, cycles.filter_width = 0, 0, "BOX", 1
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = cycles.transmission_bounces = 32
    cycles.transparent_max_bounces = 64
    position, look_at = ([at.x, at.z, -at.y] for at in (camera.location, middle))
    return f"""camera = {{ position = {position}, look_at = {look_at}, fov = {FOV} }}
sky = {{ kind = "uniform", radiance = {sky} }}
[[object]]
shape = {{ kind = "mesh", file = {json.dumps(str(path), ensure_ascii=False)} }}
material = {{ kind = "from_file" }}
"""


def read_exr(path: Path) -> Picture:
    image = bpy.data.images.load(str(path))
    pixels = np.array(image.pixels[:], dtype=np.float64).reshape(image.size[1], image.size[0], 4)
    bpy.data.images.remove(image)
    return pixels


def cycles(folder: Path, seed: int) -> tuple[Picture, float]:
    scene = bpy.context.scene
    scene.cycles.seed, scene.render.filepath = seed, str(folder / "cycles.exr")
    started = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    seconds = time.perf_counter() - started
    return read_exr(folder / "cycles.exr"), seconds


def raygarden(program: Path, folder: Path, text: str, seed: int) -> tuple[Picture, dict[str, float]]:
    """With Blender's size and samples."""
    scene = bpy.context.scene
    (folder / "model.toml").write_text(text, encoding="utf-8")
    side, output = scene.render.resolution_x, folder / "raygarden.exr"
    options = [f"--size={side}x{side}", f"--spp={scene.cycles.samples}", f"--seed={seed}", "--json"]
    command = [str(program), "render", str(folder / "model.toml"), "-o", str(output), *options]
    report = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    return read_exr(output), report


def errors_of(program: Path, path: Path, folder: Path) -> tuple[float, float]:
    """Of the colour and of the outline. They are infinite if Raygarden refuses the file."""
    for mesh in bpy.data.meshes:
        remove_doubled_faces(mesh)
    text = stage(path, 1, COLOUR_SIDE, COLOUR_SAMPLES)
    bpy.context.scene.render.film_transparent = True
    theirs = cycles(folder, 0)[0]
    alpha = theirs[..., 3]
    # A thin model covers few pixels wholly.
    covered = alpha > 0.95 if np.sum(alpha > 0.95) >= 30 else alpha > 0.05
    if covered.sum() < 5:
        raise ValueError("Blender shows next to nothing")
    try:
        ours = raygarden(program, folder, text, 0)[0]
    except subprocess.CalledProcessError:
        return math.inf, math.inf
    unlit = "sampling.bounces = 0\n" + text.replace("radiance = 1 ", f"radiance = {DAZZLING} ")
    covering = 1 - raygarden(program, folder, unlit, 0)[0][..., 1] / DAZZLING
    outline = float(np.abs(covering - alpha).sum() / np.maximum(covering, alpha).sum())
    expected = (theirs[..., :3] + 1 - theirs[..., 3:])[covered].mean(axis=0)
    return float(np.abs(ours[covered][:, :3].mean(axis=0) - expected).max() / max(expected.max(), 0.05)), outline


def speed(program: Path, path: Path, folder: Path) -> str:
    text = stage(path, 0.3, SPEED_SIDE, 1) + "[sun]\nelevation = 45\nazimuth = 180\nirradiance = 3\n"
    sun = bpy.data.objects.new("sun", bpy.data.lights.new("sun", "SUN"))
    bpy.context.scene.collection.objects.link(sun)
    sun.data.energy, sun.data.angle = 3, math.radians(2 * 0.2678)
    sun.rotation_euler = Vector((0, -1, 1)).to_track_quat("Z", "Y").to_euler()
    # What a picture of one sample takes is set-up, but for that sample.
    setting_up = [cycles(folder, 0)[1] for _ in range(2)][-1]
    bpy.context.scene.cycles.samples = SPEED_SAMPLES
    theirs, ours, opening = [], [], []
    for seed in range(1, 2 * ROUNDS + 1):
        picture, seconds = cycles(folder, seed)
        theirs.append((picture, (seconds - setting_up) * SPEED_SAMPLES / (SPEED_SAMPLES - 1)))
        picture, report = raygarden(program, folder, text, seed)
        ours.append((picture, report["seconds"]))
        opening.append(report["load_seconds"])
    costs = []
    for runs in (theirs, ours):
        pictures = np.minimum([picture[..., :3] for picture, _ in runs], 1)
        variance = np.mean((pictures[::2] - pictures[1::2]) ** 2) / 2
        costs.append(np.array([variance, np.median([seconds for _, seconds in runs])]))
    noise, pace = costs[0] / costs[1]
    sooner = f"{noise * pace:.1f}× sooner, at {pace:.2f}× the pace and 1/{noise:.2f} of the variance"
    return f"opens in {np.median(opening):.2f} s; {sooner}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["colour", "speed"])
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--program", type=Path, default=PROJECT / "target/release/raygarden")
    arguments = parser.parse_args()
    # Blender prints much, and only to standard output.
    report = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    errors = []
    for path in arguments.models:
        with tempfile.TemporaryDirectory() as folder:
            try:
                import_at_rest(path.absolute())
                if arguments.what == "speed":
                    print(f"{path}: {speed(arguments.program, path.absolute(), Path(folder))}", file=report)
                    continue
                errors.append(errors_of(arguments.program, path.absolute(), Path(folder)))
                print(f"{errors[-1][0]:6.1%} {errors[-1][1]:6.1%}  {path}", file=report)
            except (RuntimeError, ValueError) as error:
                print(f"no judge for {path}: {str(error).strip().splitlines()[-1]}", file=report)
    for (name, tolerance), column in zip(TOLERANCES.items(), np.transpose(errors), strict=False):
        print(f"{name}: {np.sum(column <= tolerance)} of {len(column)} within {tolerance:.0%}", file=report)


if __name__ == "__main__":
    main()
