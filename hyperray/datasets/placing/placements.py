"""Where the placed objects of some frames are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from hyperray.core.poses import Floats
from hyperray.core.rigid import IDENTITY_POSE, compose, quaternion_of, rotate
from hyperray.datasets.placing.models import PlacedModel
from hyperray.render.objects import EMPTY, Objects


class Placements(NamedTuple):
    """Each array starts with the axes (frames, objects)."""

    models: np.ndarray  # an index, or EMPTY
    poses: Floats  # of the middle of the model's box
    sizes: Floats
    colors: Floats
    # A moving object circles at this radius to its left, or to its right if the rate is negative.
    orbits: Floats
    rates: Floats  # radians a second

    @classmethod
    def vacant(cls, frames: int, objects: int) -> Self:
        shape = frames, objects
        poses = np.tile(IDENTITY_POSE, (*shape, 1))
        return cls(
            np.full(shape, EMPTY),
            poses,
            np.ones(shape),
            np.ones((*shape, 3)),
            *np.zeros((2, *shape)),
        )

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def rows(self, rows: np.ndarray | slice) -> Self:
        return type(self)(*(array[rows] for array in self))

    def hubs(self) -> Floats:
        """What each circles."""
        x, y = _heading(self.poses[..., 3:])
        offsets = np.stack([-y, x, 0 * x], axis=-1) * (self.orbits * np.sign(self.rates))[..., None]
        return np.asarray(self.poses[..., :3] + offsets)

    def poses_at(self, seconds: Floats) -> Floats:
        """For one time in each frame."""
        if not self.rates.any():
            return self.poses
        hubs = self.hubs()
        turns = quaternion_of((self.rates * seconds[:, None])[..., None] * (0, 0, 1))
        about_hubs = self.poses - np.pad(hubs, ((0, 0), (0, 0), (0, 4)))
        return compose(np.concatenate([hubs, turns], axis=-1), about_hubs)


class PosedObjects:
    """Placements at some moments: `seconds` has each frame's time by the name of a pose's label."""

    def __init__(
        self,
        placements: Placements,
        seconds: Mapping[str, Floats],
        models: Sequence[PlacedModel],
        class_ids: Sequence[int],
    ) -> None:
        self.placements, numbers = placements, placements.models
        self.class_ids = np.array(class_ids)[numbers]
        self.scales = placements.sizes / np.array([model.size for model in models])[numbers]
        centres = np.array([model.centre for model in models])[numbers] * self.scales[..., None]
        boxes = {name: placements.poses_at(times) for name, times in seconds.items()}
        self.boxes = boxes["pose"]
        self.poses = {  # of each model's own origin
            name: np.concatenate(
                [each[..., :3] - rotate(each[..., 3:], centres), each[..., 3:]], -1
            )
            for name, each in boxes.items()
        }

    def objects(self, assets: np.ndarray, now: str = "pose", before: str | None = None) -> Objects:
        """`assets` has each model's index in the renderer."""
        numbers, moves = self.placements.models, self.placements.rates.any()
        return Objects(
            np.where(numbers == EMPTY, EMPTY, assets[numbers]),
            self.poses[now],
            class_id=self.class_ids,
            scale=self.scales,
            color=self.placements.colors,
            previous_poses=self.poses[before] if before and moves else None,
        )


def _heading(turns: Floats) -> tuple[Floats, Floats]:
    w, x, y, z = np.moveaxis(turns, -1, 0)
    angles = np.arctan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z))
    return np.cos(angles), np.sin(angles)
