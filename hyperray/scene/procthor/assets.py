"""What a user can add to a house file: ProcTHOR's asset database, and a folder of asset GLBs."""

import functools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.files import PathLike, as_path
from hyperray.scene.cache import load_model
from hyperray.scene.entries import Entry
from hyperray.scene.furniture.kit import Point
from hyperray.scene.mesh import Mesh
from hyperray.scene.placing import affine, baked_meshes
from hyperray.scene.procthor.schema import point
from hyperray.scene.reading import blaming, read_file


class Listing(NamedTuple):
    object_type: str
    size: Point


class Model(NamedTuple):
    """Centred on the origin, and facing +Y."""

    meshes: tuple[Mesh, ...]
    size: Point
    skipped: Mapping[str, int]


def file_version(path: Path) -> tuple[int, ...]:
    """Changes when the file does, so that what was read from it can be kept."""
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise SceneError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Assets:
    def __init__(
        self,
        folder: PathLike | None = None,
        database: PathLike | None = None,
        skip_bad_textures: bool = False,
    ) -> None:
        self._skip_bad_textures = skip_bad_textures
        self.listings: dict[str, Listing] = {}
        if database is not None:
            path = as_path("asset_database", database)
            self.listings = _listings(path, file_version(path))
        self._files = {} if folder is None else _model_files(as_path("assets", folder))

    def model(self, asset_id: str) -> Model | None:
        # Looking the id up, never joining it to a path, keeps a house file inside the folder.
        path = self._files.get(asset_id.lower())
        return _model(path, file_version(path), self._skip_bad_textures) if path else None


@functools.lru_cache(maxsize=2)
def _listings(path: Path, version: tuple[int, ...]) -> dict[str, Listing]:
    data = read_file(path)
    with blaming(f"the asset database {path}"):
        types = Entry.parse(data)
        return {
            asset.text("assetId"): Listing(name, point(asset.child("boundingBox"), low=0))
            for name in types.values
            for asset in types.children(name)
        }


def _model_files(folder: Path) -> dict[str, Path]:
    paths = (Path(root, name) for root, _, names in os.walk(folder) for name in names)
    found = sorted(path for path in paths if path.suffix.lower() in (".glb", ".gltf"))
    if not found:
        raise SceneError(f"assets must be a folder with .glb files in it, but {folder} is not")
    return {path.stem.lower(): path for path in found}


@functools.lru_cache(maxsize=256)
def _model(path: Path, version: tuple[int, ...], skip_bad_textures: bool) -> Model | None:
    scene = load_model(path, skip_bad_textures).scene
    if not scene.triangles:
        return None
    # A glTF model faces its +Z, which loads as our -Y.
    half_turn, (low, high) = np.diag([-1.0, -1.0, 1.0]), scene.bounds
    meshes = baked_meshes(scene.instances, affine(half_turn, half_turn @ (low + high) / -2))
    w, d, h = np.maximum(high - low, 0.001).tolist()
    return Model(tuple(meshes), (w, d, h), scene.skipped)
