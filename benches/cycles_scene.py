"""A scene of boxes, spheres and meshes under a sun, a sky and lamps, rebuilt in Blender's Cycles."""

import math
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import sun
from mathutils import Euler, Matrix, Vector
from numpy.typing import NDArray

# Blender has +Z up.
TO_BLENDER = Matrix.Rotation(math.pi / 2, 4, "X")


def triple(value: float | list[float]) -> list[float]:
    return value if isinstance(value, list) else [value] * 3


def aimed(direction: Vector) -> Euler:
    return (TO_BLENDER @ direction).to_track_quat("-Z", "Y").to_euler()


def material(table: dict[str, Any], emission: list[float]) -> bpy.types.Material:
    made = bpy.data.materials.new("material")
    nodes, output = made.node_tree.nodes, made.node_tree.nodes["Material Output"]

    def node(kind: str, **inputs: float | list[float]) -> bpy.types.Node:
        added = nodes.new(f"ShaderNode{kind}")
        for name, value in inputs.items():
            added.inputs[name].default_value = value
        return added

    if table["kind"] == "diffuse":
        surface = node("BsdfDiffuse", Color=[*triple(table["albedo"]), 1])
    elif table["kind"] == "metal":
        surface = node("BsdfMetallic", Roughness=table["roughness"])
        surface.fresnel_type = "PHYSICAL_CONDUCTOR"
        surface.distribution = "MULTI_GGX" if table.get("conserve_energy", True) else "GGX"
        surface.inputs["IOR"].default_value, surface.inputs["Extinction"].default_value = table["eta"], table["k"]
    else:
        surface = node("BsdfGlass", Roughness=0, IOR=table["eta"])
        volume = node("VolumeCoefficients", Anisotropy=table.get("g", 0))
        volume.inputs["Absorption Coefficients"].default_value = triple(table.get("sigma_a", 0))
        volume.inputs["Scatter Coefficients"].default_value = triple(table.get("sigma_s", 0))
        made.node_tree.links.new(volume.outputs[0], output.inputs["Volume"])
    if any(emission):
        glow, both = node("Emission", Color=[*emission, 1]), node("AddShader")
        for part, socket in zip((surface, glow), both.inputs, strict=True):
            made.node_tree.links.new(part.outputs[0], socket)
        surface, made.cycles.emission_sampling = both, "FRONT"
    made.node_tree.links.new(surface.outputs[0], output.inputs["Surface"])
    return made


def add_ball_lamp(table: dict[str, Any]) -> None:
    """Cycles samples its own round lamps by solid angle, which is far better than a ball of glowing triangles."""
    radius, radiance = table["shape"]["radius"], triple(table["emission"])
    bpy.ops.object.light_add(type="POINT", location=TO_BLENDER @ Vector(table["position"]))
    lamp = bpy.context.object
    lamp.visible_camera, lamp.data.shadow_soft_size, lamp.data.use_soft_falloff = True, radius, False
    lamp.data.energy = 4 * math.pi**2 * radius**2 * max(radiance)
    lamp.data.color = [channel / max(radiance) for channel in radiance]


def add_object(table: dict[str, Any], folder: Path) -> None:
    shape, size = table["shape"], [1.0] * 3
    if shape["kind"] == "sphere" and "emission" in table and not any(triple(table["material"].get("albedo", 1))):
        add_ball_lamp(table)
        return
    if shape["kind"] == "box":
        bpy.ops.mesh.primitive_cube_add(size=1)
        size = triple(shape["size"])
    elif shape["kind"] == "sphere":
        bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=shape["radius"])
        bpy.ops.object.shade_smooth()
    else:
        bpy.ops.wm.obj_import(filepath=str(folder / shape["file"]))
        bpy.ops.object.shade_flat()
    added = bpy.context.selected_objects[0]
    rotation = Euler([math.radians(angle) for angle in table.get("rotation", [0] * 3)])
    scale = Vector(triple(table.get("scale", 1))) * Vector(size)
    added.matrix_world = TO_BLENDER @ Matrix.LocRotScale(Vector(table.get("position", [0] * 3)), rotation, scale)
    added.data.materials.clear()
    added.data.materials.append(material(table["material"], triple(table.get("emission", 0))))


def sky(table: dict[str, Any], folder: Path) -> bpy.types.World:
    world = bpy.data.worlds.new("sky")
    nodes, links, background = world.node_tree.nodes, world.node_tree.links, world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value = [*triple(table.get("radiance", 0)), 1]
    if table.get("kind") == "image":
        place, turned, image = (nodes.new(f"ShaderNode{kind}") for kind in ("TexCoord", "Mapping", "TexEnvironment"))
        image.image = bpy.data.images.load(str(folder / table["file"]))
        # Blender's middle column is toward +X.
        turned.inputs["Rotation"].default_value[2] = math.radians(table.get("rotation", 0) - 90)
        links.new(place.outputs["Generated"], turned.inputs["Vector"])
        links.new(turned.outputs[0], image.inputs["Vector"])
        links.new(image.outputs[0], background.inputs["Color"])
        background.inputs["Strength"].default_value = table.get("strength", 1)
    return world


def add_lights_and_camera(document: dict[str, Any], folder: Path) -> None:
    scene, camera = bpy.context.scene, document["camera"]
    bpy.ops.object.camera_add(location=TO_BLENDER @ Vector(camera["position"]))
    scene.camera = bpy.context.object
    scene.camera.rotation_euler = aimed(Vector(camera["look_at"]) - Vector(camera["position"]))
    scene.camera.data.sensor_fit, scene.camera.data.clip_end = "VERTICAL", 1e6
    scene.camera.data.angle_y = math.radians(camera["fov"])
    scene.world = sky(document.get("sky", {}), folder)
    if table := document.get("sun"):
        bpy.ops.object.light_add(type="SUN", rotation=aimed(-Vector(sun.toward(table))))
        light, irradiance = bpy.context.object.data, triple(table["irradiance"])
        light.energy, light.color = max(irradiance), [channel / max(irradiance) for channel in irradiance]
        light.angle = 2 * sun.radius(table)


def load(
    path: Path, size: tuple[int, int], samples: int, bounces: int | None
) -> Callable[[int], tuple[NDArray[np.float64], float]]:
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for table in document["object"]:
        add_object(table, path.parent)
    add_lights_and_camera(document, path.parent)
    scene, output = bpy.context.scene, path.with_suffix(".cycles.exr")
    render, cycles = scene.render, scene.cycles
    render.engine, render.use_persistent_data, render.filepath = "CYCLES", True, str(output)
    render.resolution_x, render.resolution_y = size
    render.image_settings.file_format, render.image_settings.exr_codec = "OPEN_EXR", "NONE"
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.pixel_filter_type = "BOX"
    # Cycles does not count the last surface, at which it only samples the lights.
    for kind in ("max", "diffuse", "glossy", "transmission", "volume"):
        setattr(cycles, f"{kind}_bounces", 1024 if bounces is None else bounces - 1)

    def timed(seed: int, count: int) -> float:
        cycles.seed, cycles.samples = seed, count
        scene.update_tag()
        started = time.perf_counter()
        bpy.ops.render.render(write_still=True)
        return time.perf_counter() - started

    def picture(seed: int) -> tuple[NDArray[np.float64], float]:
        # Taking away the time of one sample leaves the set-up out.
        setup = timed(seed, 1)
        seconds = (timed(seed, samples) - setup) * samples / (samples - 1)
        pixels = np.array(bpy.data.images.load(str(output)).pixels[:], dtype=np.float64)
        return pixels.reshape(size[1], size[0], 4)[::-1, :, :3], seconds

    timed(0, 1)
    return picture
