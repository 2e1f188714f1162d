"""Paging through a dataset. Pictures come from its files, and the page draws the labels on them."""

import bisect
import functools
import itertools
import json
from pathlib import Path

import numpy as np

from hyperray.core.errors import InputError
from hyperray.datasets.objects import is_structure
from hyperray.datasets.previews import colours, cuboid_pieces, tint
from hyperray.datasets.reader import Shards, blaming_damage
from hyperray.datasets.samples import NEXT_FLOWS, SENSOR_DEPTH, described_camera, member, views_of
from hyperray.datasets.storage.codecs import decode_png, require_pixels
from hyperray.datasets.storage.manifest import MANIFEST, UNFINISHED, read_manifest
from hyperray.datasets.storage.tars import TarShard
from hyperray.render.pictures import Pixels, colorize, distance_limits
from hyperray.scene.mesh import NO_HIT
from hyperray.viewer.legends import class_legend
from hyperray.viewer.subject import Answer, Json, Picture, Query, Revision, Subject, within
from hyperray.yaw import labels, stored
from hyperray.yaw.labels import described

MAX_OBJECTS = 200  # of one image, the largest first

_THUMBNAIL_WIDTH = 192

_Shown = tuple[Pixels, Json]  # a picture and its legend


class DatasetSubject(Subject):
    """It is opened again when its manifest is written: a dataset has been finished, or replaced."""

    def __init__(self, folder: Path) -> None:
        self.title, self._revision = folder.resolve().name, Revision(folder / MANIFEST)
        self._opened = functools.lru_cache(maxsize=1)(lambda _: _samples_in(folder))
        self._samples()  # a folder that is no dataset is refused now

    def answers(self) -> dict[str, Answer]:
        return {
            "about": lambda _: self._samples().about | {"title": self.title},
            "sample": lambda query: self._samples().sample(query),
            "picture": lambda query: self._samples().picture(query),
        }

    def revision(self) -> int:
        return self._revision()

    def _samples(self) -> "Samples":
        return self._opened(self.revision())


def _samples_in(folder: Path) -> "Samples":
    for path in (folder / MANIFEST, *(folder / UNFINISHED).glob("*.receipt")):
        within(folder, path)
    manifest = read_manifest(folder)
    with blaming_damage(folder / MANIFEST):
        return (Pairs if manifest.get("kind") == stored.KIND else Frames)(folder, manifest)


class Samples:
    """The shards that were finished when it was opened. `views` gives each view's outputs."""

    def __init__(
        self, folder: Path, records: list[Json], views: dict[str, list[str]], facts: Json
    ) -> None:
        self._folder, self._records, self._views = folder, records, views
        self._starts = [0, *itertools.accumulate(int(record["samples"]) for record in records)]
        if not self._starts[-1]:
            raise InputError(f"{folder} has no finished shard yet")
        splits: dict[str, int] = {}
        for record, start in zip(records, self._starts, strict=False):
            splits.setdefault(record.get("split", "all"), start)
        self.about = {
            "kind": "dataset",
            "count": self._starts[-1],
            "boxes": isinstance(self, Frames),
            "splits": list(splits.items()),
            "views": list(views.items()),
            "facts": {"Samples": f"{self._starts[-1]:,}", **facts},
        }

    def _place(self, query: Query) -> tuple[str, int, str]:
        """The shard, the row in it, and the view."""
        number = query.whole("index", 0, self._starts[-1] - 1)
        shard = bisect.bisect(self._starts, number) - 1
        within(self._folder, path := self._records[shard]["path"])
        return path, number - self._starts[shard], query.choice("view", self._views)

    def sample(self, query: Query) -> Json:
        path, row, view = self._place(query)
        with blaming_damage(f"sample {row} of {self._folder / path}"):
            labelled = self._labels(path, row, view)
            json.dumps(labelled, allow_nan=False)
        return labelled

    def picture(self, query: Query) -> Picture:
        path, row, view = self._place(query)
        output, masks = query.choice("output", self._views[view]), bool(query.text("masks"))
        with blaming_damage(f"sample {row} of {self._folder / path}"):
            pixels, legend = self._pixels(path, row, view, output, masks)
            if pixels.shape[2:] != (3,) or pixels.dtype != np.uint8:
                raise ValueError(f"its {output} is not an image of that output")
        if query.text("small"):
            stride = max(1, pixels.shape[1] // _THUMBNAIL_WIDTH)
            return Picture(pixels[::stride, ::stride], {})
        return Picture(pixels, legend, fine=True)

    def _labels(self, path: str, row: int, view: str) -> Json:
        """Boxes and lines are in pixels, with the image's corner at zero."""
        raise NotImplementedError

    def _pixels(self, path: str, row: int, view: str, output: str, masks: bool) -> _Shown:
        raise NotImplementedError


class Frames(Samples):
    def __init__(self, folder: Path, manifest: Json) -> None:
        self._shards = Shards(folder)
        views = {
            view: [name for name in names if name != NEXT_FLOWS[1]]
            for view, names in manifest["views"].items()
        }
        facts = {"Format": str(manifest["recipe"]["format"])}
        facts |= {} if manifest["complete"] else {"State": "unfinished"}
        super().__init__(folder, self._shards.records, views, facts)

    def _labels(self, path: str, row: int, view: str) -> Json:
        label = self._shards.read(path, row, ()).label
        own = dict(views_of(label))[view]
        camera = described_camera(self._shards.manifest["cameras"][own["camera"]])
        objects = []
        for item in sorted(own.get("objects", ()), key=lambda item: -item["area"])[:MAX_OBJECTS]:
            structure = is_structure(item["class"])
            flat = structure or camera.model == "lidar"
            pieces = [] if flat else cuboid_pieces(item, camera, own["pose"]).round(1).tolist()
            shown = {name: item[name] for name in ("instance", "name", "class", "area", "box")}
            objects.append(shown | {"structure": structure, "color": tint(item), "lines": pieces})
        facts = {
            "Key": label["key"],
            "Split": label["split"],
            "Scene": label["scene"],
            "Camera": f"{camera.model}, {camera.width}×{camera.height}",
            "Position": ", ".join(f"{value:.2f}" for value in own["pose"][:3]) + " m",
        }
        return {
            "size": [camera.width, camera.height],
            "facts": facts,
            "objects": objects,
            "unlisted": len(own.get("objects", ())) - len(objects),
            "cuboids": camera.model != "lidar",
        }

    def _pixels(self, path: str, row: int, view: str, output: str, masks: bool) -> _Shown:
        masks = masks and output != "instance" and "instance" in self._views[view]
        names = {member(view, name): name for name in (output, *["instance"] * masks)}
        if not self._shards.format.is_tar:
            label = self._shards.read(path, row, ()).label
            for name in names:
                source, _ = self._shards.format.source(label, name)
                within(self._folder, label["files"][source]["path"])
        sample = self._shards.read(path, row, names)
        arrays = {names[name]: array for name, array in sample.arrays.items()}
        pixels, ids = colours(output, arrays), arrays.get("instance")
        if masks and ids is not None:
            mixed = pixels // 2 + colorize("instance", ids) // 2
            pixels = np.where((ids == NO_HIT)[..., None], pixels, mixed)
        if output == "semantic":
            table = self._shards.manifest["classes"][sample.label["classes"]]
            return pixels, class_legend(arrays[output], {int(i): n for i, n in table.items()})
        is_distance = output in ("depth", "range", SENSOR_DEPTH)
        return pixels, {"limits": distance_limits(arrays[output])} if is_distance else {}


class Pairs(Samples):
    """Pairs for yaw prediction. Each image has the other's outline drawn on it."""

    def __init__(self, folder: Path, manifest: Json) -> None:
        self._scenes, self._size = (
            manifest["recipe"]["scenes"],
            manifest["recipe"]["sampling"]["size"],
        )
        self._shard = functools.lru_cache(maxsize=64)(
            lambda path: TarShard(folder / path, self._size**2)
        )
        records = sorted(manifest["shards"], key=lambda record: record["path"])
        super().__init__(folder, records, {"a": ["rgb"], "b": ["rgb"]}, {"Format": "yaw pairs"})

    def _labels(self, path: str, row: int, view: str) -> Json:
        given, size = json.loads(self._shard(path)[row]["json"]), self._size
        label, fov = np.array([given[name] for name in labels.OUTPUTS]), given["fov"]
        turn = labels.rotation_of_label(label, fov)
        mapping = labels.homography(turn if view == "a" else turn.T, fov, size)
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * size - 0.5
        mapped = np.column_stack([corners, np.ones(5)]) @ mapping.T
        points = mapped[:, :2] / np.maximum(mapped[:, 2:], 1e-6) + 0.5
        other = {
            "instance": 0,
            "name": "",
            "class": f"the frame of {'b' if view == 'a' else 'a'}",
            "color": (255, 196, 64),
            "outline": np.hstack([points[:-1], points[1:]]).tolist(),
        }
        degrees = described(label, fov)["degrees"]
        facts = {
            "Scene": self._scenes[given["scene"]],
            "Field of view": f"{fov:.1f}°",
            "Label": ", ".join(f"{value:.3f}" for value in label),
            **{name.capitalize(): f"{value:.1f}°" for name, value in degrees.items()},
        }
        return {"size": [size, size], "facts": facts, "objects": [other]}

    def _pixels(self, path: str, row: int, view: str, output: str, masks: bool) -> _Shown:
        return decode_png(require_pixels(self._shard(path)[row][f"{view}.png"], self._size**2)), {}
