"""The layout that YOLO's trainers read: for each image, a file of boxes and one of polygons."""

import json
from collections.abc import Iterator, Mapping

import numpy as np

from hyperray.core.poses import Floats
from hyperray.datasets.formats.base import Create, Files, Labels, LooseFormat
from hyperray.datasets.samples import Sample, member, views_of
from hyperray.datasets.storage.manifest import Json
from hyperray.planning.surroundings import Flags
from hyperray.render.outputs import Frames
from hyperray.scene.semantics import plain_name

_SEGMENT = "segment"
_MOST_OUTLINES = 64


class Yolo(LooseFormat):
    layout = "`data.yaml` is for detection, and `segment/data.yaml` for segmentation."
    usual_outputs = needed_outputs = ("rgb",)
    usual_camera = (640, 480, 70.0)
    keeps_placed = needs_categories = True

    def stem(self, label: Json, view: str, output: str) -> str:
        name = f"{label['key']}_{view}" if view else label["key"]
        return f"{'images' if output == 'rgb' else output}/{label['split']}/{name}"

    def annotate(self, sample: Sample, rendered: Mapping[str, Frames]) -> Files:
        numbers = {plain_name(name): n for n, name in enumerate(self.manifest["categories"])}
        files = {}
        for view, own in views_of(sample.label):
            sides, rows = np.array([own["width"], own["height"]]), {"boxes": "", "polygons": ""}
            for item in own["objects"]:
                if (number := numbers.get(plain_name(item["class"]))) is None:
                    continue
                x, y, width, height = item["box"]
                mask = rendered[view]["instance"][y : y + height, x : x + width] == item["instance"]
                box = np.array([(x + width / 2, y + height / 2), (width, height)])
                rows["boxes"] += _row(number, box / sides)
                rows["polygons"] += _row(number, (polygon(mask) + np.array([x, y])) / sides)
            path = f"{self.stem(sample.label, view, 'labels')}.txt"
            files[member(view, "boxes")] = path, rows["boxes"].encode()
            files[member(view, "polygons")] = f"{_SEGMENT}/{path}", rows["polygons"].encode()
        return files

    def write_indexes(self, labels: Labels, create: Create) -> None:
        splits = [name for name, split in self.manifest["splits"].items() if split["frames"]]
        # Trainers insist on both of these.
        sources = dict.fromkeys(("train", "val"), splits[0]) | {name: name for name in splits}
        names = (json.dumps(name, ensure_ascii=False) for name in self.manifest["categories"])
        table = "names:\n" + "".join(f"  {number}: {name}\n" for number, name in enumerate(names))
        for folder, place in (("", "images/{}"), (f"{_SEGMENT}/", "{}.txt")):
            with create(f"{folder}data.yaml") as write:
                write("".join(f"{key}: {place.format(split)}\n" for key, split in sources.items()))
                write(table)
        # Ultralytics follows a link to a folder, and would then find the boxes. A list it does not.
        for split in splits:
            with create(f"{_SEGMENT}/{split}.txt") as write:
                for label in (label for label in labels() if label["split"] == split):
                    for view, _ in views_of(label):
                        write(f"./{label['files'][member(view, 'rgb')]['path']}\n")

    def links(self, labels: Labels) -> Iterator[tuple[str, str]]:
        yield f"{_SEGMENT}/images", "images"


def _row(number: int, shares: Floats) -> str:
    return f"{number}{' %.6f' * shares.size}\n" % tuple(shares.ravel().tolist())


def polygon(mask: Flags) -> Floats:
    """(N, 2) corners, with pixel centres at halves. Thin bridges join its pieces and holes."""
    import contourpy

    lines = contourpy.contour_generator(z=np.pad(mask, 1)).lines(0.5)
    outlines = sorted(
        (_corners(np.asarray(line)[:-1] - 0.5) for line in lines), key=len, reverse=True
    )
    joined = outlines[0]
    for outline in outlines[1:_MOST_OUTLINES]:
        at = int(abs(joined - outline.mean(axis=0)).sum(axis=1).argmin())
        start = int(abs(outline - joined[at]).sum(axis=1).argmin())
        joined = np.vstack([joined[: at + 1], outline[start:], outline[: start + 1], joined[at:]])
    return joined


def _corners(outline: Floats) -> Floats:
    steps = np.diff(outline, axis=0, prepend=outline[-1:], append=outline[:1])
    return np.asarray(outline[(steps[1:] != steps[:-1]).any(axis=1)])
