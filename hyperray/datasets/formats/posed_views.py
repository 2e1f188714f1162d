"""What formats for reconstruction share: a folder for each scene, and points on its surfaces."""

import functools
import math
from collections.abc import Mapping

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats
from hyperray.core.rigid import rotate
from hyperray.core.streams import random_stream
from hyperray.datasets.formats.base import Files, LooseFormat
from hyperray.datasets.samples import Sample, described_camera, member, views_of
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames

_POINTS_PER_SCENE, _POINTS_PER_IMAGE = 50_000, 1000


class PosedViews(LooseFormat):
    needed_outputs = ("rgb",)
    annotation_outputs = ("range",)
    is_static = takes_photos = True

    def __init__(self, manifest: Json) -> None:
        super().__init__(manifest)
        self._scenes = {name: n for n, name in enumerate(manifest["recipe"]["scenes"])}

    def folder(self, label: Json) -> str:
        number = self._scenes[label["scene"]]
        return "" if len(self._scenes) == 1 else f"{label['split']}/{number:06d}/"

    def stem(self, label: Json, view: str, output: str) -> str:
        name = f"{label['key']}_{view}" if view else label["key"]
        return f"{self.folder(label)}{'images' if output == 'rgb' else output}/{name}"

    def annotate(self, sample: Sample, rendered: Mapping[str, Frames]) -> Files:
        for view, own in views_of(sample.label):
            own["points"] = self._points(sample, view, own, rendered[view]["range"])
        return {}

    @functools.cached_property
    def cameras(self) -> dict[str, Camera]:
        return {name: described_camera(entry) for name, entry in self.manifest["cameras"].items()}

    def _points(self, sample: Sample, view: str, own: Json, ranges: Floats) -> list[list[float]]:
        """This image's share of its scene's cloud: x, y, z, red, green and blue."""
        recipe, views = self.manifest["recipe"], list(self.manifest["views"])
        share = _POINTS_PER_SCENE * len(self._scenes) / (recipe["frames"] * len(views))
        hits = np.flatnonzero(np.isfinite(ranges))
        key = int(sample.label["key"])
        stream = random_stream(recipe["seed"], "dataset points", key, views.index(view))
        count = min(math.ceil(share), _POINTS_PER_IMAGE, len(hits))
        rows, columns = np.divmod(stream.choice(hits, count, replace=False), ranges.shape[1])
        rays = self.cameras[own["camera"]].unproject(np.column_stack([columns, rows]))
        pose = np.array(own["pose"])
        places = pose[:3] + rotate(pose[3:], rays) * ranges[rows, columns, None]
        colours = sample.arrays[member(view, "rgb")][rows, columns]
        points = zip((places.round(4) + 0).tolist(), colours.tolist(), strict=True)
        return [place + colour for place, colour in points]
