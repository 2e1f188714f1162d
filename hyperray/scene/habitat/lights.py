"""Habitat's lighting files."""

import math
from collections import Counter
from typing import Any

from hyperray.scene.entries import Entry
from hyperray.scene.light import Light
from hyperray.scene.placing import FROM_Y_UP, moved_light

_DOWN_45 = math.sqrt(0.5)

# They would not reach under a ceiling if they cast shadows.
HSSD_LIGHTS = tuple(
    Light("directional", direction=(x, y, -_DOWN_45), color=(0.5, 0.5, 0.5), casts_shadows=False)
    for x, y in ((_DOWN_45, 0), (-_DOWN_45, 0), (0, _DOWN_45), (0, -_DOWN_45))
)


def configured_lights(config: Entry, skipped: Counter[str]) -> list[Light]:
    table, lights = config.child("lights"), []
    gain = config.number("positive_intensity_scale", 1)
    for entry in map(table.child, table.values):
        color, intensity = entry.numbers("color", (1, 1, 1)), entry.number("intensity", 1)
        if min(*color, intensity, gain) < 0:
            skipped["negative lights"] += 1
        elif entry.text("position_model", "").lower() in ("camera", "object"):
            skipped["lights that follow a camera or an object"] += 1
        else:
            has_direction_only = "direction" in entry and "position" not in entry
            kind = entry.text("type", "directional" if has_direction_only else "point").lower()
            if kind not in ("point", "directional"):
                skipped[f"the type of {kind} lights, which Habitat makes point lights"] += 1
            # Either vector stands in for the other.
            position = entry.numbers("position", (0, 0, 0))
            direction = entry.numbers("direction", (0, -1, 0))
            if kind != "directional" and has_direction_only:
                position, direction = direction, (0, -1, 0)
            elif kind == "directional" and "position" in entry and "direction" not in entry:
                position, direction = (0, 0, 0), position
            fields: dict[str, Any] = {
                "kind": "directional" if kind == "directional" else "point",
                "position": position,
                "direction": direction,
                "color": color,
                "intensity": intensity * gain,
            }
            # Habitat draws no shadows, so its lights often stand above ceilings or inside walls.
            lights.append(moved_light(Light(casts_shadows=False, **fields), FROM_Y_UP))
    return lights
