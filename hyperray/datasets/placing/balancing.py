"""Views that are aimed at each of a scene's classes equally often."""

import collections
from collections.abc import Callable

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats
from hyperray.core.rigid import rotate
from hyperray.datasets.objects import box_of
from hyperray.datasets.placing import aiming
from hyperray.planning.free_space import FreeSpace

_ROUNDS, _PATIENCE, _TRIES = 12, 3, 24
_PITCHES = (-55.0, 20.0)
_MOST_OF_A_CLASS = 16
_POINTS = 8


class Balancer:
    """`is_wanted` is given a class's name."""

    def __init__(self, space: FreeSpace, is_wanted: Callable[[str], bool]) -> None:
        self._space, scene = space, space.scene
        members = collections.defaultdict(list)
        for number, instance in enumerate(scene.instances):
            if (
                instance.triangles
                and not instance.splats
                and is_wanted(scene.classes[instance.class_id])
            ):
                members[instance.class_id].append(number)
        groups = [each[:: -(-len(each) // _MOST_OF_A_CLASS)] for each in members.values()]
        self._instances = np.array([number for group in groups for number in group], np.int64)
        self._chances = np.array([1 / len(group) / len(groups) for group in groups for _ in group])
        boxes = [box_of(scene.instances[number]) for number in self._instances]
        self._poses, self._sides = (
            np.array([box[key] for box in boxes]) for key in ("pose", "size")
        )

    def cameras(
        self, camera: Camera, ranges: aiming.PoseRanges, count: int, stream: np.random.Generator
    ) -> Floats:
        """NaN where no view was found, as of a thing that is shut away."""
        poses = np.full((count, 7), np.nan)
        for attempt in range(_ROUNDS if len(self._instances) else 0):
            if attempt % _PATIENCE == 0:
                targets = stream.choice(len(self._instances), count, p=self._chances)
            owners = np.flatnonzero(np.isnan(poses[:, 0])).repeat(_TRIES)
            boxes, sides = self._poses[targets[owners]], self._sides[targets[owners]]
            sizes = np.linalg.norm(sides, axis=1)
            tried = aiming.aimed(
                ranges.turns(_PITCHES, len(owners), stream),
                aiming.pixel_rays(camera, len(owners), stream),
                boxes[:, :3],
                np.maximum(aiming.usual_distances(camera, sizes, stream), 0.3 + sizes / 2),
            )
            inner = sides[:, None] * stream.uniform(-0.4, 0.4, (len(owners), _POINTS, 3))
            points = boxes[:, None, :3] + rotate(boxes[:, None, 3:], inner)
            # Rays go on past the points, to reach the far side of a hollow thing.
            points += (points - tried[:, None, :3]) / 2
            own = self._instances[targets[owners]]
            rows = aiming.good_views(self._space, ranges, tried[:, :3], points, own)
            rows = rows[aiming.firsts_in_free_space(self._space, tried[rows, :3], owners[rows])]
            poses[owners[rows]] = tried[rows]
        return poses
