"""The benchmark's inputs that are made by formula."""

import random
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]


def write_knot(path: Path, rings: int = 1000, sides: int = 100) -> None:
    """The reference scene's ribbed (2, 5) torus knot, of 200,000 triangles."""

    def centre(t: Numbers) -> Numbers:
        radius = 1.2 + 0.45 * np.cos(5 * t)
        return np.stack([radius * np.cos(2 * t), 0.45 * np.sin(5 * t), radius * np.sin(2 * t)], axis=-1)

    def unit(vectors: Numbers) -> Numbers:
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


def write_sky(path: Path, width: int = 1024, height: int = 512) -> None:
    """The reference studio's sky, as a Radiance picture: a small, bright source and a wide, blue one."""

    def bearing(elevation: Numbers | float, azimuth: Numbers | float) -> Numbers:
        up, east = np.radians(elevation), np.radians(azimuth)
        return np.stack([np.cos(up) * np.sin(east), np.sin(up), -np.cos(up) * np.cos(east)], axis=-1)

    row, column = np.mgrid[:height, :width] + 0.5
    toward = bearing(90 - 180 * row / height, 360 * column / width - 180)
    light = np.array([0.06, 0.07, 0.10]) + toward[..., 1:2] * [0.04, 0.06, 0.09]
    for centre, degrees, peak in [(bearing(38, 80), 1.5, [700, 600, 450]), (bearing(20, -130), 14, [0.3, 0.9, 2.4])]:
        light += np.exp(2 * (toward @ centre - 1) / np.radians(degrees) ** 2)[..., None] * peak
    exponent = np.frexp(light.max(axis=-1, keepdims=True))[1]
    texels = np.concatenate([np.ldexp(light, 8 - exponent), exponent + 128], axis=-1).astype(np.uint8)
    path.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n" % (height, width) + texels.tobytes())


def table(position: list[float], shape: str, material: str, more: str = "") -> str:
    place = [round(each, 3) for each in position]
    return f"[[object]]\nposition = {place}\nshape = {{ {shape} }}\nmaterial = {{ {material} }}\n{more}\n"


def matte_box(position: list[float], size: list[float], albedo: list[float] | float, turn: float = 0) -> str:
    shape, material = f'kind = "box", size = {size}', f'kind = "diffuse", albedo = {albedo}'
    return table(position, shape, material, f"rotation = [0, {turn:.1f}, 0]")


def write_hall(path: Path, lamps: int = 320) -> None:
    """A closed hall, 12 × 5 × 40 m, with columns and tables, under small round lamps of four colours."""
    chance = random.Random(1)
    parts = [
        "version = 1\n[camera]\nposition = [1.2, 1.7, 18]\nlook_at = [-0.6, 1.8, 0]\nfov = 50\n",
        matte_box([0, -0.1, 0], [12.4, 0.2, 40.4], [0.5, 0.45, 0.4]),
        matte_box([0, 5.1, 0], [12.4, 0.2, 40.4], 0.6),
        *(matte_box([x, 2.5, 0], [0.2, 5.4, 40.4], [0.65, 0.6, 0.5]) for x in (-6.1, 6.1)),
        *(matte_box([0, 2.5, z], [12.4, 5.4, 0.2], [0.5, 0.2, 0.15]) for z in (-20.1, 20.1)),
    ]
    for z in range(-16, 17, 4):
        parts += [matte_box([x, 2.5, z], [0.6, 5.1, 0.6], 0.7) for x in (-3.5, 3.5)]
        place, turn = [chance.uniform(-2, 2), 0.39, z - 2], chance.uniform(-40, 40)
        parts.append(matte_box(place, [1.8, 0.82, 0.9], [0.35, 0.2, 0.1], turn))
    for _ in range(lamps):
        place = [chance.uniform(-5.7, 5.7), chance.uniform(2.4, 4.6), chance.uniform(-19.5, 19.5)]
        colour = chance.choice([(1, 0.7, 0.4), (1, 0.85, 0.7), (1, 0.45, 0.2), (0.5, 0.7, 1)])
        emission = f"emission = {[round(channel * 16_000 / lamps, 3) for channel in colour]}"
        parts.append(table(place, 'kind = "sphere", radius = 0.05', 'kind = "diffuse", albedo = 0', emission))
    path.write_text("".join(parts), encoding="utf-8")


def write_crowd(path: Path, kinds: list[str], varied: bool, count: int = 10_000) -> None:
    """Boxes and balls in the sun, of each of `kinds` in turn. If `varied`, no two have the same parameters."""
    placing, tinting = random.Random(1), random.Random(2)
    parts = [
        "version = 1\n[camera]\nposition = [0, 22, 45]\n[sun]\n[sky]\nkind = 'uniform'\nradiance = 0.3\n",
        matte_box([0, -0.5, 0], [400, 1, 400], 0.5),
    ]
    for index in range(count):
        a, b, c = (round(tinting.uniform(0.2, 0.8), 5) if varied else 0.5 for _ in range(3))
        kind = kinds[index % len(kinds)]
        parameters = {
            "diffuse": f"albedo = [{a}, {b}, {c}]",
            "standard": f"base_color = [{a}, {b}, {c}], roughness = {b}, metallic = {c}",
            "metal": f"eta = [{a}, {b}, {c}], roughness = {a}",
            "medium": f"eta = {1 + a}, sigma_a = [{a}, {b}, {c}], sigma_s = {8 * b}, g = {c - 0.5}",
            "leaf": f"thickness = {0.4 * a}, chlorophyll = {2 * b}",
            "velvet": f"albedo = [{a}, {b}, {c}], pile_height = {2 * a}",
            "paving": f"albedo = [{a}, {b}, {c}], size = {a}",
        }[kind]
        place = [0.8 * (index % 100 - 50), 0.3, 0.8 * (index // 100 - 50)]
        shape = placing.choice(['kind = "box", size = 0.45', 'kind = "sphere", radius = 0.28'])
        parts.append(table(place, shape, f'kind = "{kind}", {parameters}'))
    path.write_text("".join(parts), encoding="utf-8")
