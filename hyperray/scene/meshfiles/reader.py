"""An OBJ, PLY or STL file as a Model."""

import io
from collections import Counter
from pathlib import Path

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.mesh import Instance
from hyperray.scene.meshfiles.geometry import mesh_of, trimesh_module
from hyperray.scene.meshfiles.obj import obj_instances
from hyperray.scene.meshfiles.ply import ply_instances
from hyperray.scene.model import Model
from hyperray.scene.reading import Links, blaming, decoding
from hyperray.scene.scene import Scene


def mesh_model(path: Path, data: bytes, links: Links) -> Model:
    read = {".obj": obj_instances, ".ply": ply_instances, ".stl": _stl_instances}
    skipped: Counter[str] = Counter()
    with blaming(path), np.errstate(all="ignore"):
        instances = read[path.suffix.lower()](data, links, skipped)
        if not instances and not +skipped:
            raise SceneError("it holds no geometry; it may be truncated, or not what its name says")
        return Model.flat(Scene(instances, name=path.stem, skipped=+skipped))


def _stl_instances(data: bytes, links: Links, skipped: Counter[str]) -> list[Instance]:
    loader = trimesh_module("exchange.stl")
    is_binary = len(data) == 84 + 50 * int.from_bytes(data[80:84], "little")
    with decoding("the STL"):
        # As text, so that trimesh does not need another package to guess at an encoding.
        text = data if is_binary else data.decode("utf-8-sig", errors="replace").encode()
        loaded = loader.load_stl(io.BytesIO(text))
        solids = loaded.get("geometry", {"mesh": loaded})
        return [
            Instance(
                [mesh_of({key: solid[key] for key in ("vertices", "faces")}, None, skipped)],
                name=name,
            )
            for name, solid in solids.items()
        ]
