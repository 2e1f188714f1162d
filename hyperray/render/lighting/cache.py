"""Bakes on disk, beside the decoded models and under their limit. No fault here fails a render."""

import contextlib
import functools
import hashlib
import os
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from hyperray import _render
from hyperray.render.lighting.tables import Words
from hyperray.scene.cache import cache_folder, cache_limit, store_entry
from hyperray.scene.fields import digest_of
from hyperray.scene.scene import Scene

Tables = tuple[Words, Words]


def cached(scene: Scene, bake: Callable[[], Tables]) -> Tables:
    """The scene's LightTable and Lightmap."""
    if not (limit := cache_limit()):
        return bake()
    shapes = [(instance.meshes, instance.transform) for instance in scene.instances]
    key = digest_of([_code_identity(), shapes, scene.lights, scene.exposure, scene.background])
    entry = cache_folder() / f"{key}.light"
    # The archive's checksums keep a damaged table from the kernels.
    with (
        contextlib.suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
        entry.open("rb") as file,
        np.load(file) as stored,
    ):
        tables = stored[f"{key}-lights"], stored[f"{key}-lightmap"]
        with contextlib.suppress(OSError):
            os.utime(entry)
        return tables
    lights, lightmap = bake()
    if lights.nbytes + lightmap.nbytes < limit:
        named = {f"{key}-lights": lights, f"{key}-lightmap": lightmap}
        store_entry(entry, lambda file: np.savez(file, allow_pickle=False, **named), limit)
    return lights, lightmap


@functools.cache
def _code_identity() -> str:
    """Changes with all that a bake depends on, so that no upgrade meets a stale entry."""
    package = Path(__file__).parents[2]
    sources = [*(package / "render").rglob("*.py"), *(package / "scene").glob("*.py")]
    content = b"".join(path.read_bytes() for path in [*sorted(sources), Path(_render.__file__)])
    return hashlib.sha256(content).hexdigest()
