"""Where a stage or an object stands, in Habitat's axes."""

from collections import Counter

import numpy as np

from hyperray.core.poses import Floats, rotation_matrices
from hyperray.scene.entries import Entry
from hyperray.scene.placing import affine

_ORIGINS = ("com", "asset_local")


class HabitatPlacement:
    """As habitat-sim does it. A field that it ignores is ignored here too, and counted."""

    default_origin = "com"

    def __init__(self, scene: Entry, skipped: Counter[str]) -> None:
        self._scene, self._skipped = scene, skipped

    def of_stage(self, entry: Entry) -> Floats:
        self._ignore(entry, "a stage's", translation=[0, 0, 0], rotation=[1, 0, 0, 0])
        return affine(np.diag(self._scale(entry)))

    def of_object(self, entry: Entry) -> Floats:
        quaternion = np.array(entry.numbers("rotation", (1, 0, 0, 0)), np.float64)
        if np.linalg.norm(quaternion) < 1e-9:
            raise entry.wrong("rotation", "a (w, x, y, z) quaternion other than zero")
        turn = rotation_matrices(quaternion / np.linalg.norm(quaternion))
        return affine(turn * self._scale(entry), entry.numbers("translation", (0, 0, 0)))

    def places_centre(self, entry: Entry) -> bool:
        """Whether an object's translation is that of its centre of mass, not of its origin."""
        stated = (item.text("translation_origin", "").lower() for item in (entry, self._scene))
        return next((word for word in stated if word in _ORIGINS), self.default_origin) == "com"

    def of_template(self, config: Entry) -> Floats:
        """Turns the asset's `front` onto −Z and its `up` onto +Y, then scales it."""
        up, front = self._up_and_front(config)
        right = np.cross(front, up)
        if np.linalg.norm(right) < 1e-9:
            raise config.wrong("front", "a direction across `up`")
        axes = np.array([right, up, np.cross(right, up)])
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        return affine(self._template_scale(config)[:, None] * axes)

    def _up_and_front(self, config: Entry) -> Floats:
        axes = _stated_axes(config)
        if abs(axes[0] @ axes[1]) < np.finfo(np.float32).eps:
            return axes
        self._skipped["`up` and `front` that are not at right angles, which Habitat ignores"] += 1
        return _stated_axes(Entry({}))

    def _template_scale(self, config: Entry) -> Floats:
        self._ignore(config, "a template's", units_to_meters=1, origin=[0, 0, 0])
        return np.array(config.numbers("scale", (1, 1, 1)), np.float64)

    def _scale(self, entry: Entry) -> Floats:
        self._ignore(entry, "an instance's", scale=[1, 1, 1])
        factors = np.array(entry.numbers("non_uniform_scale", (1, 1, 1)), np.float64)
        return factors * entry.number("uniform_scale", 1)

    def _ignore(self, entry: Entry, whose: str, **neutral: object) -> None:
        for key, value in neutral.items():
            if key in entry and entry.values[key] != value:
                self._skipped[f"{whose} `{key}`, which Habitat ignores"] += 1


class ThorPlacement(HabitatPlacement):
    """As RLtools converts ai2thor-hab, whose folders need no dataset config."""

    default_origin = "asset_local"

    def of_stage(self, entry: Entry) -> Floats:
        return self.of_object(entry)

    def _up_and_front(self, config: Entry) -> Floats:
        return _stated_axes(config)

    def _template_scale(self, config: Entry) -> Floats:
        factors = np.array(config.numbers("scale", (1, 1, 1)), np.float64)
        return factors * config.number("units_to_meters", 1)

    def _scale(self, entry: Entry) -> Floats:
        key = next((key for key in ("non_uniform_scale", "scale") if key in entry), "uniform_scale")
        is_list = isinstance(entry.values.get(key), list)
        return np.array(entry.numbers(key, (1, 1, 1)) if is_list else entry.number(key, 1))


def _stated_axes(config: Entry) -> Floats:
    axes = config.numbers("up", (0, 1, 0)), config.numbers("front", (0, 0, -1))
    return np.array(axes, np.float64)
