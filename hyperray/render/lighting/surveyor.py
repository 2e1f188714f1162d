"""One scene on the CPU, for the rays and paths from which its tables are learned."""

import dataclasses

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.camera import Camera
from hyperray.camera.shutter import Shutter
from hyperray.core.poses import Floats
from hyperray.render.backends.cpu import CpuBackend, Queries
from hyperray.render.backends.protocol import HostCameras, HostWorlds, Launch
from hyperray.render.lighting.grids import core_box
from hyperray.render.lighting.tables import Words
from hyperray.render.outputs import QUALITY_FLAGS, Frames, output_arrays
from hyperray.render.packing.lens import pack_lens
from hyperray.render.packing.scene import PackedScene
from hyperray.render.path_options import PathOptions
from hyperray.scene.bounds import has_horizon, subject_box
from hyperray.scene.scene import Scene

Vectors = NDArray[np.float32]

_BEYOND_THE_EDGE = 0.12  # of a landscape's width, which a camera at its edge sees from close by


class Surveyor:
    def __init__(self, scene: Scene, packed: PackedScene, threads: int) -> None:
        packed = dataclasses.replace(packed, splats=None)  # which give no light, and stop none
        self.packed, self.triangles = packed, scene.triangles
        self.core: Floats = core_box(packed, scene.bounds)
        if has_horizon(scene.instances):
            low, high = subject_box(scene.instances, scene.bounds)
            margin = (high - low) * (_BEYOND_THE_EDGE, _BEYOND_THE_EDGE, 0)
            self.core = np.array([low - margin, high + margin])
        self._backend = CpuBackend(threads)
        self._backend.set_scene(0, packed)
        self.threads, self.native = threads, self._backend.light_measurer(0)

    def use(self, light_table: Words) -> None:
        self._backend.set_scene(0, dataclasses.replace(self.packed, light_table=light_table))
        self.native = self._backend.light_measurer(0)

    def free_lengths(self, origins: Vectors, directions: Vectors, limits: ArrayLike) -> Vectors:
        """How far (N, 3) rays with unit directions get."""
        return self._shortened(origins, directions, limits)[:, 6]

    def meets_back(self, origins: Vectors, directions: Vectors) -> NDArray[np.bool_]:
        """Whether the first face that each ray meets is turned away, as from inside a solid."""
        return np.asarray(self._shortened(origins, directions, np.inf)[:, 7].view(np.uint32) != 0)

    def _shortened(self, origins: Vectors, directions: Vectors, limits: ArrayLike) -> Vectors:
        segments = np.zeros((len(origins), 8), np.float32)
        segments[:, :3], segments[:, 3:6], segments[:, 6] = origins, directions, limits
        self.native.shorten(segments)
        return segments

    def in_sight(self, starts: Vectors, ends: Vectors) -> NDArray[np.bool_]:
        offsets = ends - starts
        lengths = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        directions = offsets / lengths.clip(1e-30)[:, None]
        directions[lengths == 0] = 0, 0, 1
        return np.asarray(self.free_lengths(starts, directions, lengths) >= lengths)

    def raycast(self, origins: Vectors, directions: Vectors) -> Frames:
        """Of (N, 3) rays."""
        shape = origins.shape[:1]
        hits = output_arrays(("range", "instance", "semantic", "normal"), shape)
        hits["front"] = np.empty(shape, bool)
        queries = Queries(origins, np.full(shape, np.inf, np.float32), _alike(len(origins)))
        self._backend.raycast(queries, directions, hits)
        return hits

    def panoramas(self, positions: Vectors, height: int, samples: int) -> Frames:
        """The radiance and range all round each position."""
        camera, count = Camera.equirectangular(2 * height, height), len(positions)
        lens, poses = pack_lens(camera), np.zeros((count, 7))
        poses[:, :3], poses[:, 3] = positions, 1
        cameras = HostCameras(_alike(count), np.full(count, lens.focal, np.float32))
        settings = camera, lens, Shutter(samples=1), 1, QUALITY_FLAGS["photo"], 1
        frames = output_arrays(["radiance", "range"], (count, camera.height, camera.width))
        paths = PathOptions(samples=samples)
        self._backend.render(Launch(*settings, poses, None, cameras, paths), frames)
        return frames


def _alike(count: int) -> HostWorlds:
    return HostWorlds(np.zeros(count, np.uint32), np.zeros(1, np.uint32))
