"""COCO instance segmentation.

`annotations/` is laid out as COCO's own, for detectors. The files beside the manifest have every
object, under its class id.
"""

import collections
import contextlib
import itertools
from collections.abc import Iterator, Mapping

from hyperray.datasets.formats.base import Create, Files, Labels, LooseFormat, compact
from hyperray.datasets.objects import coco_masks, labelled_only
from hyperray.datasets.samples import Sample, member, views_of
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames
from hyperray.scene.semantics import plain_name

# A category's id, by class id and name.
Ids = dict[tuple[int, str], int]
Entries = Iterator[tuple[str, Json]]

_ALL = ""
_UNKNOWN = (0, "unknown")
_WHOLE_KEYS = ("whole_box", "visible_share")


class Coco(LooseFormat):
    layout = (
        "`annotations/` and `images/` are laid out as COCO's. `annotations.json` has every "
        "object under its class id, and its `file_name`s are relative to this folder."
    )
    usual_outputs = needed_outputs = ("rgb", "instance")
    keeps_placed = True

    def stem(self, label: Json, view: str, output: str) -> str:
        name = f"{label['key']}_{view}" if view else label["key"]
        return f"{'images' if output == 'rgb' else output}/{label['split']}/{name}"

    def annotate(self, sample: Sample, rendered: Mapping[str, Frames]) -> Files:
        for view, own in views_of(sample.label):
            image = sample.arrays[member(view, "instance")]
            masks = coco_masks(labelled_only(image, own) if "missed" in own else image)
            for item, mask in zip(own["objects"], masks, strict=True):
                item["mask"] = mask
        return {}

    def write_indexes(self, labels: Labels, create: Create) -> None:
        splits = [name for name, split in self.manifest["splits"].items() if split["frames"]]
        paths = {_ALL: "annotations.json"}
        paths |= {name: f"annotations_{name}.json" for name in splits if len(splits) > 1}
        ids = self._category_ids()
        _write(create, paths, ids, _images(labels), _annotations(labels, ids))
        # Detectors keep 0 for the background, or subtract 1, and make room for every id.
        ids = {key: number for key, number in ids.items() if key != _UNKNOWN} or ids
        ranks = {number: rank for rank, number in enumerate(sorted(set(ids.values())), 1)}
        ids = {key: ranks[number] for key, number in ids.items()}
        images = (
            (split, image | {"file_name": image["file_name"].rpartition("/")[2]})
            for split, image in _images(labels)
        )
        paths = {name: f"annotations/instances_{name}.json" for name in splits}
        _write(create, paths, ids, images, _annotations(labels, ids))

    def _category_ids(self) -> Ids:
        """Only where two class tables clash does a class get another id than its own.

        Classes that the recipe keeps are numbered in its order instead.
        """
        tables = self.manifest["classes"].values()
        classes = dict.fromkeys((int(key), name) for table in tables for key, name in table.items())
        if kept := self.manifest.get("categories"):
            ranks = {plain_name(name): rank for rank, name in enumerate(kept, 1)}
            return {
                key: ranks[plain_name(key[1])] for key in classes if plain_name(key[1]) in ranks
            }
        spare = itertools.count(max(number for number, _ in classes) + 1)
        names: dict[int, str] = {}
        firsts: dict[str, int] = {}
        ids = {}
        for number, name in classes:
            chosen = number
            if names.setdefault(number, name) != name:
                chosen = firsts[name] if name in firsts else next(spare)
            names[chosen], ids[number, name] = name, chosen
            firsts.setdefault(name, chosen)
        return ids


def _write(
    create: Create, paths: dict[str, str], ids: Ids, images: Entries, annotations: Entries
) -> None:
    """Each entry goes to the file of its split in `paths`, and to that of all splits."""
    categories = [
        {"id": number, "name": name, "supercategory": "none"}
        for number, name in sorted({number: key[1] for key, number in ids.items()}.items())
    ]
    info = {"description": "Rendered by hyperray", "version": "1"}
    head = compact({"info": info, "licenses": [], "categories": categories})[:-1]
    with contextlib.ExitStack() as stack:
        files = {key: stack.enter_context(create(path)) for key, path in paths.items()}
        for write in files.values():
            write(head)
        for section, entries in (("images", images), ("annotations", annotations)):
            for write in files.values():
                write(f',\n"{section}":[')
            counts: collections.Counter[str] = collections.Counter()
            for split, entry in entries:
                text = compact(entry)
                for key in files.keys() & {_ALL, split}:
                    files[key]((",\n" if counts[key] else "\n") + text)
                    counts[key] += 1
            for write in files.values():
                write("]")
        for write in files.values():
            write("}\n")


def _numbered(labels: Labels) -> Iterator[tuple[int, tuple[Json, str, Json]]]:
    return enumerate(((label, *view) for label in labels() for view in views_of(label)), 1)


def _images(labels: Labels) -> Entries:
    for number, (label, view, own) in _numbered(labels):
        image = {"id": number, "file_name": label["files"][member(view, "rgb")]["path"]}
        image |= {name: own[name] for name in ("width", "height", "pose", "K")}
        ids = label["files"][member(view, "instance")]["path"]
        yield label["split"], image | {"scene": label["scene"], "instance_file_name": ids}


def _annotations(labels: Labels, ids: Ids) -> Entries:
    """Of the objects whose class has an id."""
    counter = itertools.count(1)
    for number, (label, _, own) in _numbered(labels):
        for item in own["objects"]:
            if (item["class_id"], item["class"]) not in ids:
                continue
            annotation = {
                "id": next(counter),
                "image_id": number,
                "category_id": ids[item["class_id"], item["class"]],
                "segmentation": {"size": [own["height"], own["width"]], "counts": item["mask"]},
                "area": item["area"],
                "bbox": item["box"],
                "iscrowd": 0,
                "instance": item["instance"],
            }
            if "keypoints" in item:
                annotation |= _keypoints(item) | {key: item[key] for key in _WHOLE_KEYS}
            yield label["split"], annotation


def _keypoints(item: Json) -> Json:
    """COCO's pixel centres are at halves, and what is not in the image is all zeros."""
    rows = [(u + 0.5, v + 0.5, state) if state else (0, 0, 0) for u, v, state in item["keypoints"]]
    count = sum(state > 0 for _, _, state in rows)
    return {"keypoints": [round(value, 4) for row in rows for value in row], "num_keypoints": count}
