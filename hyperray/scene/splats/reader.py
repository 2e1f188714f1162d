"""A file of splats or of points as a Model. glTF's reader calls `gltf.py` itself."""

import dataclasses
from collections import Counter
from pathlib import Path

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.georeference import is_earth_centred
from hyperray.scene.mesh import Instance
from hyperray.scene.meshfiles.ply_tables import Element, PlyFile
from hyperray.scene.model import Model
from hyperray.scene.names import SCAN_UP_AXES
from hyperray.scene.placing import UP_AXES
from hyperray.scene.reading import Links, blaming, refuse_lfs_pointer
from hyperray.scene.scene import Scene
from hyperray.scene.splats.gaps import filled_gaps
from hyperray.scene.splats.packed import plain_splats, spz_splats
from hyperray.scene.splats.ply import has_splats, is_antialiased, is_z_up, ply_splats
from hyperray.scene.splats.points import las_points, ply_points
from hyperray.scene.splats.sog import listed_splats, zipped_splats


def is_scan_ply(path: Path, data: bytes) -> bool:
    with blaming(path):
        refuse_lfs_pointer(data)
        elements = PlyFile(data).elements
    counts = [elements.get(name, Element()).length for name in ("vertex", "face", "tristrips")]
    return counts[0] > 0 and not any(counts[1:])


def scan_model(path: Path, data: bytes, links: Links, level: int | None = None) -> Model:
    """Its instances have no proxies yet. `level` is of a streamed SOG."""
    skipped: Counter[str] = Counter()
    suffix, name, origin, crs = path.suffix.lower(), path.stem, np.zeros(3), ""
    up = SCAN_UP_AXES.get(suffix, "-y")
    # Damaged numbers overflow quietly here, and `screened` then counts them.
    with blaming(path), np.errstate(all="ignore"):
        refuse_lfs_pointer(data)
        match suffix:
            case ".ply":
                if has_splats(file := PlyFile(data)):
                    splats, up = ply_splats(file, skipped), "z" if is_z_up(data) else up
                    splats = dataclasses.replace(splats, is_antialiased=is_antialiased(data))
                else:
                    (splats, origin), up = ply_points(file, links.far, skipped), "z"
            case ".las" | ".laz":
                splats, origin, crs = las_points(data, links.far, skipped)
            case ".splat":
                splats = plain_splats(data, skipped)
            case ".spz":
                splats = spz_splats(data, skipped)
            case ".sog":
                splats = zipped_splats(data, skipped)
            case ".json":
                splats = listed_splats(Entry.parse(data), links, skipped, level)
                name = path.resolve().parent.name
            case _:
                raise SceneError("it is in no format of splats")
        instances = [Instance((), UP_AXES[up], name=name, splats=splats if len(splats) else None)]
        is_survey = suffix in (".las", ".laz") and len(splats) and not is_earth_centred(origin)
        if is_survey and (ground := filled_gaps(splats)):
            instances.append(Instance((), name="Filled gaps", splats=ground))
        scene = Scene(instances, name=name, skipped=+skipped, origin=origin, crs=crs)
    return dataclasses.replace(Model.flat(scene), usual_up=up)
