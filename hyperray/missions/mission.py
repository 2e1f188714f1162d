"""A mission as waypoints in a scene's own metres, and the scene as missions see it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.planning.free_space import FreeSpace
from hyperray.planning.surroundings import DOWN
from hyperray.planning.terrain import terrain_of
from hyperray.scene.bounds import bounds_of
from hyperray.scene.georeference import Georeference, georeference_of

MAX_WAYPOINTS = 20_000
MAX_SPEED, USUAL_SPEED = 30.0, 5.0  # m/s
PAD_HEIGHT = 0.3  # of the drone over the ground, before take-off and after landing

# Where the middle of a scene without a georeference is said to be.
_NOWHERE = (45.0, 9.0)


class Waypoint(NamedTuple):
    """All but `place` and `hold` apply on the way to it."""

    place: Floats
    name: str  # for messages
    speed: float = USUAL_SPEED
    hold: float = 0.0  # seconds
    yaw: float | None = None  # radians from +X toward +Y; by default along the way
    pitch: float | None = None  # of the gimbal, in degrees; by default the camera is fixed
    target: Floats | None = None  # which the gimbal follows
    trigger: float = 0.0  # metres between photos
    takes_photo: bool = False  # on arrival
    is_pad: bool = False


class Mission(NamedTuple):
    name: str
    waypoints: Sequence[Waypoint]
    georeference: Georeference


class Site:
    def __init__(self, space: FreeSpace) -> None:
        self.space, self.scene = space, space.scene
        self.name = space.scene.name or "the scene"
        self.middle: Floats = space.box.mean(axis=0)
        self.georeference = georeference_of(space.scene)

    def pinned(self, place: Sequence[float] = _NOWHERE, height: float = 0.0) -> Georeference:
        """As if the ground in its middle were at that latitude, longitude and height."""
        ground = float(self.ground(self.middle))
        return Georeference((*place, height), np.append(self.middle[:2], ground))

    def ground(self, places: Floats) -> Floats:
        """What a drone would stand on. Off the edge, that is the bottom of the scene."""
        space, heights = self.space, self.skyline(places)
        if space.terrain:  # on the pavement, and not under it
            heights = space.ground(places)
            over = np.concatenate([places[..., :2], np.nan_to_num(heights)[..., None] + 0.25], -1)
            heights += (0.25 - space.probe.raycast(over, DOWN)["range"]).clip(0)
        return np.asarray(np.nan_to_num(heights, nan=space.box[0, 2]))

    def skyline(self, places: Floats) -> Floats:
        return terrain_of(self.scene).skyline(self.space.probe, places)

    def holds(self, places: Floats) -> Floats:
        low, high = self.space.box[:, :2]
        return np.asarray(((places[..., :2] >= low) & (places[..., :2] <= high)).all(axis=-1))

    def target_box(self, target: str | Sequence[float]) -> Floats:
        """(2, 3), of a point, of the object with that name, or of that class's most central."""
        if not isinstance(target, str):
            return np.array([target, target])
        scene, wanted = self.scene, target.lower()
        found = [item for item in scene.instances if item.name.lower() == wanted and item.triangles]
        if not found:
            names = {scene.classes[item.class_id].lower() for item in scene.instances}
            try:
                one_of("target", wanted, sorted(names))
            except InputError as error:
                raise InputError(f"{self.name} has no object of that name; {error}") from None
            found = [
                item for item in scene.instances if scene.classes[item.class_id].lower() == wanted
            ]
        gaps = np.array([item.transform[:2, 3] for item in found]) - self.middle[:2]
        return bounds_of([found[np.linalg.norm(gaps, axis=1).argmin()]])


def spot(place: Floats) -> str:
    return "(" + ", ".join(f"{value + 0:.1f}" for value in place.round(1)) + ")"
