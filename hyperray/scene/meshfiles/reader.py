"""An OBJ, PLY or STL file as a Model."""

import io
import re
from collections import Counter
from pathlib import Path

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.images import decode_images
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import Instance
from hyperray.scene.meshfiles.geometry import mesh_of, trimesh_module
from hyperray.scene.meshfiles.obj import obj_instances
from hyperray.scene.model import Model
from hyperray.scene.reading import Links, blaming, decoding
from hyperray.scene.scene import Scene

_UTF8_MARK = b"\xef\xbb\xbf"


def mesh_model(path: Path, data: bytes, links: Links) -> Model:
    read = {".obj": obj_instances, ".ply": _ply_instances, ".stl": _stl_instances}
    skipped: Counter[str] = Counter()
    with blaming(path), np.errstate(all="ignore"):
        instances = read[path.suffix.lower()](data, links, skipped)
        if not instances and not +skipped:
            raise SceneError("it holds no geometry; it may be truncated, or not what its name says")
        return Model.flat(Scene(instances, name=path.stem, skipped=+skipped))


def _ply_instances(data: bytes, links: Links, skipped: Counter[str]) -> list[Instance]:
    loader = trimesh_module("exchange.ply")
    data = data.removeprefix(_UTF8_MARK)
    header = data.partition(b"end_header")[0].decode(errors="replace")
    counts = {name: int(n) for name, n in re.findall(r"element\s+(\w+)\s+(\d{1,18})", header)}
    if sum(counts.values()) > len(data):
        raise SceneError("the file is truncated: its header claims more elements than it has bytes")
    material = None
    if named := re.search(r"(?im)^comment\s+TextureFile\s+(.*\S)", header):
        (image,) = decode_images({named[1]: links.read(named[1])}).values()
        material = Material((1.0, 1.0, 1.0), color_texture=Texture(image))
    if not counts.get("face"):
        skipped["points"] += counts.get("vertex", 0)
        return []
    with decoding("the PLY"):
        loaded = loader.load_ply(io.BytesIO(data), skip_materials=True, fix_texture=bool(material))
        if len(loaded.get("faces", ())) < counts["face"]:
            raise SceneError(f"the file is truncated: it claims {counts['face']:,} faces")
        return [Instance([mesh_of(loaded, material, skipped)], name="mesh")]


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
