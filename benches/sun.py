"""Where a scene's sun is, and how large."""

import math
from typing import Any


def toward(table: dict[str, Any]) -> list[float]:
    up, east = math.radians(table["elevation"]), math.radians(table["azimuth"])
    return [math.cos(up) * math.sin(east), math.sin(up), -math.cos(up) * math.cos(east)]


def radius(table: dict[str, Any]) -> float:
    """In radians. Parallel light has 0."""
    return math.radians(table.get("angular_radius", 0.2678))
