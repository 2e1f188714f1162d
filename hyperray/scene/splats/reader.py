"""From a file of any of the formats to its splats."""

from collections import Counter
from pathlib import Path

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.document import Document
from hyperray.scene.meshfiles.ply_tables import PlyFile
from hyperray.scene.reading import Links, blaming
from hyperray.scene.splats.gltf import gltf_splats
from hyperray.scene.splats.packed import plain_splats, spz_splats
from hyperray.scene.splats.ply import has_splats, ply_splats
from hyperray.scene.splats.record import Splats
from hyperray.scene.splats.sog import listed_splats, zipped_splats


def read_splats(path: Path, data: bytes, links: Links, skipped: Counter[str]) -> list[Splats]:
    """In the file's own axes. The list is empty for a PLY or a glTF that holds none."""
    # Damaged numbers overflow quietly here, and `screened` then counts them.
    with blaming(path), np.errstate(all="ignore"):
        match path.suffix.lower():
            case ".ply":
                return [ply_splats(file, skipped)] if has_splats(file := PlyFile(data)) else []
            case ".splat":
                return [plain_splats(data, skipped)]
            case ".spz":
                return [spz_splats(data, skipped)]
            case ".sog":
                return [zipped_splats(data, skipped)]
            case ".json":
                return listed_splats(Entry.parse(data), links, skipped)
            case ".glb" | ".gltf":
                return gltf_splats(Document(data, links), skipped)
        raise SceneError("it is in no format of splats")
