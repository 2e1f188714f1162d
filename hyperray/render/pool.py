"""The numbered scenes of a Renderer."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import index_array, whole_number
from hyperray.core.errors import InputError
from hyperray.scene.scene import Scene


class ScenePool:
    def __init__(self) -> None:
        self.scenes: dict[int, Scene] = {}
        self._filled = np.zeros(0, bool)

    def place_for(self, scene: Scene) -> int:
        """The lowest vacant index, if `scene` may join the others."""
        if not isinstance(scene, Scene):
            raise InputError(
                f"expected a Scene, not {type(scene).__name__}; hyperray.load_scene reads one"
            )
        for other in self.scenes.values():
            if scene.taxonomy and other.taxonomy not in ("", scene.taxonomy):
                raise InputError(
                    f"{scene.name!r} has the classes of {scene.taxonomy!r} and {other.name!r} "
                    f"those of {other.taxonomy!r}, so their ids would clash; remap one of them"
                )
        return next(index for index in itertools.count() if index not in self.scenes)

    def add(self, index: int, scene: Scene) -> None:
        self.scenes[index] = scene
        self._filled = np.pad(self._filled, (0, max(0, index + 1 - len(self._filled))))
        self._filled[index] = True

    def remove(self, index: int) -> None:
        if whole_number("a scene's index", index, 0) not in self.scenes:
            raise InputError(f"there is no scene {index} to remove")
        del self.scenes[index]
        self._filled[index] = False

    def checked_indices(self, scene_index: ArrayLike | None, count: int) -> NDArray[np.uint32]:
        """`count` indices of scenes that exist, from that many, from one, or by default 0."""
        if not self.scenes:
            raise InputError("the renderer holds no scene; add one with add_scene")
        if scene_index is None and self._filled[0]:
            return np.zeros(count, np.uint32)
        given = one_or_each(0 if scene_index is None else scene_index, count)
        indices = index_array("scene_index", given, (count,), len(self._filled))
        filled = self._filled[indices]
        if not filled.all():
            raise InputError(
                f"scene_index names scene {indices[filled.argmin()]}, which was removed"
            )
        return indices


def one_or_each(value: ArrayLike, count: int) -> ArrayLike:
    """One value repeated `count` times; a sequence as it is."""
    return value if np.iterable(value) and not isinstance(value, str) else np.full(count, value)


def as_scenes(scenes: Scene | Iterable[Scene]) -> Iterable[Scene]:
    """One scene or several. Anything else is left for `place_for` to refuse."""
    return scenes if isinstance(scenes, Iterable) and not isinstance(scenes, str) else [scenes]
