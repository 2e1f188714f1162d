"""An OBJ, PLY or STL file as a Model."""

import dataclasses
import io
import re
from collections import Counter
from pathlib import Path

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.mesh import Instance
from hyperray.scene.meshfiles.geometry import mesh_of, trimesh_module
from hyperray.scene.meshfiles.obj import obj_scene
from hyperray.scene.meshfiles.ply import ply_scene
from hyperray.scene.model import Model
from hyperray.scene.reading import Links, blaming, decoding, refuse_lfs_pointer
from hyperray.scene.scene import Scene


def mesh_model(path: Path, data: bytes, links: Links) -> Model:
    read = {".obj": obj_scene, ".ply": ply_scene, ".stl": _stl_scene}
    skipped: Counter[str] = Counter()
    with blaming(path), np.errstate(all="ignore"):
        refuse_lfs_pointer(data)
        # Only some OBJ and PLY files use trimesh, but whether one loads must not hang on that.
        trimesh_module(f"exchange{path.suffix.lower()}")
        scene = read[path.suffix.lower()](data, links, skipped)
        if not scene.instances and not +skipped:
            raise SceneError("it holds no geometry; it may be truncated, or not what its name says")
        return Model.flat(dataclasses.replace(scene, name=path.stem, skipped=+skipped))


def _stl_scene(data: bytes, links: Links, skipped: Counter[str]) -> Scene:
    loader = trimesh_module("exchange.stl")
    count = int.from_bytes(data[80:84], "little")
    size = 84 + 50 * count
    if len(data) >= size and not data[size:].strip(b"\0\r\n\x1a "):  # some writers pad the end
        data = data[:size]
    else:  # text, whose normals are not needed and often not numbers
        text = data.decode("utf-8-sig", errors="replace").replace("\r", "\n")
        text, count = re.subn(r"(?i)\bfacet\s+normal(?:\s+\S+){3}", "facet normal 0 0 1", text)
        data = text.encode()
    with decoding("the STL"):
        loaded = loader.load_stl(io.BytesIO(data)) if count else {"geometry": {}}
        instances = [
            Instance([mesh_of(solid["vertices"], solid["faces"], None, skipped)], name=name)
            for name, solid in loaded.get("geometry", {"mesh": loaded}).items()
        ]
    if sum(item.triangles for item in instances) + skipped.total() != count:
        raise SceneError(f"the file is truncated or malformed: it starts {count:,} facets")
    return Scene(instances)
