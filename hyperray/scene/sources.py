"""From a scene's name to a Scene. Each loader is imported only when it is needed."""

import dataclasses
import os
from pathlib import Path

from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike
from hyperray.scene.scene import Scene


def load_scene(source: PathLike, *, exposure: float | None = None) -> Scene:
    """Load a scene file, or a scene named like `builtin:room`."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a scene is named by a path or a string, not {source!r}")
    scene = _build(os.fspath(source))
    return scene if exposure is None else dataclasses.replace(scene, exposure=exposure)


def _build(source: str) -> Scene:
    # One branch for each kind of source.
    lower = source.lower()
    if lower.startswith("builtin:"):
        from hyperray.scene.builtin import builtin_scene

        return builtin_scene(source.partition(":")[2])
    if lower.endswith((".glb", ".gltf")):
        from hyperray.scene.gltf.reader import read_gltf

        return read_gltf(Path(source))
    raise SceneError(f"{source} is not a kind of scene that hyperray reads")
