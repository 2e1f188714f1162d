"""Habitat's lighting files."""

import math
from collections import Counter
from typing import Any, get_args

from hyperray.scene.entries import Entry
from hyperray.scene.light import Light, LightKind
from hyperray.scene.placing import FROM_Y_UP, moved_light

_DOWN_45 = math.sqrt(0.5)

# They would not reach under a ceiling if they cast shadows.
HSSD_LIGHTS = tuple(
    Light("directional", direction=(x, y, -_DOWN_45), color=(0.5, 0.5, 0.5), casts_shadows=False)
    for x, y in ((_DOWN_45, 0), (-_DOWN_45, 0), (0, _DOWN_45), (0, -_DOWN_45))
)


def configured_lights(config: Entry, skipped: Counter[str]) -> list[Light]:
    table, lights = config.child("lights"), []
    for entry in map(table.child, table.values):
        kind = entry.choice("type", {kind: kind for kind in get_args(LightKind)}, "point")
        if entry.number("intensity", 1) < 0:
            skipped["negative lights"] += 1
        elif entry.text("position_model", "global").lower() != "global":
            skipped["lights that follow a camera or an object"] += 1
        else:
            outer_cone = entry.child("spot").number("outerConeAngle", math.pi / 4)
            fields: dict[str, Any] = {
                "position": entry.numbers("position", (0, 0, 0)),
                "direction": entry.numbers("direction", (0, -1, 0)),
                "color": entry.numbers("color", (1, 1, 1)),
                "intensity": entry.number("intensity", 1),
                "inner_cone": min(entry.child("spot").number("innerConeAngle", 0), outer_cone),
                "outer_cone": outer_cone,
            }
            # Habitat draws no shadows, so its lights often stand above ceilings or inside walls.
            lights.append(moved_light(Light(kind, casts_shadows=False, **fields), FROM_Y_UP))
    return lights
