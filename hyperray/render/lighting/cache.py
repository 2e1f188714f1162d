"""Bakes on disk, beside the decoded models and under their limit. No fault here fails a render."""

import contextlib
import functools
import hashlib
import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from hyperray import _render
from hyperray.core.cache import cache_folder, cache_limit, store_entry
from hyperray.core.locks import locked
from hyperray.core.progress import Progress
from hyperray.core.stopping import disposable
from hyperray.render.lighting.tables import Words
from hyperray.scene.bounds import has_horizon
from hyperray.scene.fields import digest_of
from hyperray.scene.scene import Scene

Tables = tuple[Words, Words]

# A quad: the checksum of all that follows, and the length of the first table.
_HEADER_WORDS = 4


def cached(scene: Scene, bake: Callable[[], Tables], layout: object = None) -> Tables:
    """The scene's LightTable and Lightmap, whose order of triangles follows from `layout`."""
    if not (limit := cache_limit()):
        return bake()
    shapes = [(instance.meshes, instance.transform) for instance in scene.instances]
    light = scene.lights, scene.exposure, scene.background, scene.haze
    key = digest_of([_code_identity(), shapes, layout, has_horizon(scene.instances), light])
    entry = cache_folder() / f"{key}.light"
    if tables := _stored(entry):
        return tables
    with _alone(entry):
        if tables := _stored(entry):
            return tables
        lights, lightmap = bake()
        if lights.nbytes + lightmap.nbytes < limit:
            header = np.zeros(_HEADER_WORDS, np.uint32)
            header[1] = len(lights)
            header[0] = _checksum(key, header[1:], lights, lightmap)
            parts = header.data, lights.data, lightmap.data
            store_entry(entry, lambda file: file.writelines(parts), limit)
    return lights, lightmap


def _stored(entry: Path) -> Tables | None:
    with contextlib.suppress(OSError):
        words = np.fromfile(entry, np.uint32)
        # The checksum keeps a damaged table from the kernels.
        if len(words) > _HEADER_WORDS and words[0] == _checksum(entry.stem, words[1:]):
            with contextlib.suppress(OSError):
                os.utime(entry)
            tables = words[_HEADER_WORDS:]
            return tables[: words[1]], tables[words[1] :]
    return None


def _checksum(key: str, *arrays: Words) -> int:
    checksum = zlib.crc32(key.encode())
    for array in arrays:
        checksum = zlib.crc32(array.data, checksum)
    return checksum


@contextlib.contextmanager
def _alone(entry: Path) -> Iterator[None]:
    """Waits for another process that is making this entry, as a DataLoader's workers would be.

    The lock is named as a draft is, so that the cache removes one that a killed process left.
    """
    lock = entry.with_name(f".{entry.stem}.partial{entry.suffix}")
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError), contextlib.ExitStack() as waiting:
            title = "Waiting for another process's bake"
            progress = functools.cache(lambda: waiting.enter_context(Progress(title)))
            stack.enter_context(locked(lock, lambda: progress().update(0)))
            stack.enter_context(disposable(lock))
        yield


@functools.cache
def _code_identity() -> str:
    """Changes with all that a bake depends on, so that no upgrade meets a stale entry."""
    package = Path(__file__).parents[2]
    sources = [*(package / "render").rglob("*.py"), *(package / "scene").glob("*.py")]
    content = b"".join(path.read_bytes() for path in [*sorted(sources), Path(_render.__file__)])
    return hashlib.sha256(content).hexdigest()
