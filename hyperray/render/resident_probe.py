"""Ray casts and clearance queries whose arguments and results stay on a CUDA device."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.errors import InputError, LimitError
from hyperray.render.backends.dlpack import DeviceArrays, DeviceView, on_device
from hyperray.render.backends.protocol import ResidentBackend
from hyperray.render.outputs import OUTPUTS, Frames, OutputType
from hyperray.render.pool import ScenePool
from hyperray.render.probe import HIT_OUTPUTS, checked_limits, checked_points, unit_directions
from hyperray.render.resident import resident_worlds, view_of
from hyperray.render.worlds import WorldArguments

_MAX_QUERIES = 2**30
_HITS = {name: OUTPUTS[name] for name in HIT_OUTPUTS} | {"front": OutputType(np.dtype(bool))}


class ResidentProbe:
    """Walks our BVH: the renderer's own on `cuda`, and a second copy of the geometry on `optix`.

    Scans always take a copy, since the renderer does not hold their proxies.
    """

    def __init__(
        self, pool: ScenePool, backend: ResidentBackend, arrays: DeviceArrays, threads: int
    ) -> None:
        self._pool, self._arrays, self._threads = pool, arrays, threads
        self._backend = backend.with_own_bvh()
        self._is_copy = self._backend is not backend
        self.refresh(list(pool.slots))

    def refresh(self, slots: Sequence[int]) -> None:
        held = self._pool.slots
        if not self._is_copy and any(held[each].scene.splats for each in slots if each in held):
            self._backend, self._is_copy = self._backend.with_own_bvh(apart=True), True
            slots = list(held)
        if self._is_copy:
            self._pool.upload(self._backend.set_scene, slots, self._threads, shading=False)

    def close(self) -> None:
        if self._is_copy:
            self._backend.close()

    def raycast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: ArrayLike,
        worlds: WorldArguments,
    ) -> Frames:
        ways = directions if on_device(directions) else unit_directions(directions)
        vectors = {"points": self._vectors("origins", origins)}
        vectors["directions"] = self._vectors("directions", ways)
        return self._query("raycast", vectors, max_distance, worlds, _HITS)

    def clearance(
        self, points: ArrayLike, max_distance: ArrayLike, worlds: WorldArguments
    ) -> NDArray[np.float32]:
        vectors, outputs = {"points": self._vectors("points", points)}, {"range": OUTPUTS["range"]}
        return self._query("clearance", vectors, max_distance, worlds, outputs)["range"]

    def nearest(self, points: ArrayLike, max_distance: ArrayLike, worlds: WorldArguments) -> Frames:
        vectors = {"points": self._vectors("points", points)}
        outputs = {name: OUTPUTS[name] for name in ("range", "normal")}
        return self._query("nearest", vectors, max_distance, worlds, outputs)

    def sweep(
        self, points: ArrayLike, ways: ArrayLike, radii: ArrayLike, worlds: WorldArguments
    ) -> NDArray[np.float32]:
        vectors = {"points": self._vectors("points", points)}
        vectors["directions"] = self._vectors("ways", ways)
        return self._query("sweep", vectors, radii, worlds, {"range": OUTPUTS["range"]})["range"]

    def _vectors(self, name: str, value: ArrayLike) -> DeviceView:
        view = view_of(
            name, value if on_device(value) else checked_points(name, value), self._arrays
        )
        if view.shape[-1:] != (3,) or len(view.shape) > 4:
            raise InputError(
                f"{name} must have shape (..., 3), on the device with up to three axes in front, "
                f"not shape {view.shape}"
            )
        return view

    def _query(
        self,
        kernel: str,
        vectors: dict[str, DeviceView],
        max_distance: ArrayLike,
        worlds: WorldArguments,
        outputs: dict[str, OutputType],
    ) -> Frames:
        arrays, shapes = self._arrays, [view.shape for view in vectors.values()]
        try:
            shape = np.broadcast_shapes(*shapes)[:-1]
        except ValueError:
            raise InputError(
                "origins of shape {} do not match directions of shape {}".format(*shapes)
            ) from None
        if np.prod(shape, dtype=float) > _MAX_QUERIES:
            raise LimitError(f"queries of shape {shape} are past the limit of {_MAX_QUERIES:,}")
        limits = max_distance if on_device(max_distance) else checked_limits(max_distance)
        axes = shape or (1,)
        fields = {name: view.broadcast(name, (*axes, 3)) for name, view in vectors.items()}
        fields["limits"] = view_of("max_distance", limits, arrays).broadcast("max_distance", axes)
        resolved = resident_worlds(worlds, self._pool, arrays, axes)
        results = {name: arrays.empty(shape + tail, kind) for name, (kind, tail) in outputs.items()}
        self._backend.query(kernel, fields, resolved, results)
        return results
