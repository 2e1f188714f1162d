"""Decoded model files on disk, found by their content. No fault of the cache fails a load."""

import contextlib
import dataclasses
import functools
import hashlib
import importlib.util
import math
import os
import time
from pathlib import Path

from hyperray.core.cache import cache_folder, cache_limit, store_entry
from hyperray.core.errors import HyperrayError, SceneError
from hyperray.scene.archive import Archive, DamagedError, read_archive
from hyperray.scene.model import Model
from hyperray.scene.names import MODEL_UP_AXES
from hyperray.scene.reading import Links, read_file

# A model is stored only if decoding it took longer than this estimate of twice its reading time.
_LEAST_SECONDS = 0.02
_SECONDS_PER_BYTE = 4e-9
_SECONDS_PER_RECORD = 1.5e-4

_DECODERS = ("DracoPy", "meshopt", "opengl_basisu", "PIL", "trimesh")


def load_model(path: Path, skip_bad_textures: bool = False, far: float = math.inf) -> Model:
    """A model file of any supported format, from the cache if it is there."""
    if path.suffix.lower() not in MODEL_UP_AXES:
        raise SceneError(f"{path} is not a {', '.join(MODEL_UP_AXES)} file")
    if path.suffix.lower() in (".glb", ".gltf"):
        from hyperray.scene.gltf.reader import gltf_model as read
    else:
        from hyperray.scene.meshfiles.reader import mesh_model as read
    data, links, limit = read_file(path), Links(path.parent, skip_bad_textures, far), cache_limit()
    if path.suffix.lower() == ".ply":
        from hyperray.scene.splats.reader import is_scan_ply, scan_model

        if is_scan_ply(path, data):
            return scan_model(path, data, links)
    if not limit:
        return read(path, data, links)
    key = hashlib.sha256(_code_identity() + _decoder_identity() + path.suffix.lower().encode())
    key.update(f"{skip_bad_textures} {far};".encode())
    key.update(data)
    entry = cache_folder() / f"{key.hexdigest()}.model"
    if model := _fetch(entry, Links(path.parent)):
        return dataclasses.replace(model, scene=dataclasses.replace(model.scene, name=path.stem))
    start = time.perf_counter()
    model = read(path, data, links)
    seconds = time.perf_counter() - start - _LEAST_SECONDS
    # Splats read about as quickly from their own files.
    if seconds > _SECONDS_PER_RECORD * len(model.scene.instances) and not model.scene.splats:
        archive = Archive(model, {link: _digest(item) for link, item in links.contents.items()})
        cost = _SECONDS_PER_BYTE * archive.array_bytes + _SECONDS_PER_RECORD * archive.record_count
        if seconds > cost and archive.array_bytes < limit:
            store_entry(entry, archive.write, limit)
    return model


def _fetch(entry: Path, links: Links) -> Model | None:
    try:
        with entry.open("rb") as file:
            model, linked = read_archive(file)
    except OSError:
        return None
    except (DamagedError, HyperrayError):
        with contextlib.suppress(OSError):
            entry.unlink()
        return None
    for link, digest in linked.items():
        with contextlib.suppress(SceneError):
            links.read(link)
        if _digest(links.contents.get(link)) != digest:
            return None
    with contextlib.suppress(OSError):
        os.utime(entry)
    return model


def _digest(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


@functools.cache
def _code_identity() -> bytes:
    """Changes with the readers and the archive format, so that no upgrade meets a stale entry."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def _decoder_identity() -> bytes:
    """Changes when a decoder is installed, upgraded or removed."""
    stamps = []
    for name in _DECODERS:
        with contextlib.suppress(ImportError, ValueError, OSError):
            if (spec := importlib.util.find_spec(name)) and spec.origin:
                stamps.append((name, Path(spec.origin).stat().st_mtime_ns))
    return repr(stamps).encode()
