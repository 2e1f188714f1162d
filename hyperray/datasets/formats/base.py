"""What the formats share, which is also all that WebDataset needs."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import ClassVar

from hyperray.core.errors import InputError
from hyperray.datasets.samples import Sample
from hyperray.datasets.storage import codecs
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import Frames

Write = Callable[[str], None]
Create = Callable[[str], AbstractContextManager[Write]]
# The path and the bytes of each file of a sample, by its name in the label.
Files = dict[str, tuple[str, bytes]]
Labels = Callable[[], Iterator[Json]]


class Format:
    """A shard is a tar of whole samples."""

    is_tar: ClassVar[bool] = True
    lenses: ClassVar[tuple[str, ...]] = ("pinhole", "fisheye", "equirectangular", "lidar")
    # What to do about depth that its PNGs cannot hold.
    far_depth = "The output range is stored as floats, which have no such limit"

    def __init__(self, manifest: Json) -> None:
        self.manifest = manifest
        for camera in manifest["cameras"].values():
            if camera["model"] not in self.lenses:
                raise InputError(
                    f"the {manifest['recipe']['format']} format describes no {camera['model']} "
                    f"lens, only {' and '.join(self.lenses)} ones"
                )

    def shard_path(self, name: str) -> str:
        return f"{name}.tar" if self.is_tar else f"labels/{name}.jsonl"

    def codec(self, output: str) -> codecs.Codec:
        if output != "rgb":
            return codecs.NPY
        return codecs.GREY_PNG if self.manifest["recipe"].get("grey") else codecs.PNG

    def source(self, label: Json, name: str) -> tuple[str, codecs.Codec]:
        """The file to read for a member, by its name in the sample, and how to read it."""
        return name, self.codec(name.rpartition(".")[2])

    def annotate(self, sample: Sample, rendered: Mapping[str, Frames]) -> Files:
        """Add what only this format needs to the sample's label, and return any further files.

        `rendered` has all that each view rendered, whether or not it is stored.
        """
        return {}

    def stem(self, label: Json, view: str, output: str) -> str:
        """Where a member lies, without its suffix."""
        raise NotImplementedError

    def write_indexes(self, labels: Labels, create: Create) -> None:
        """Write the files that describe many samples, from as many passes over them as it takes."""

    def links(self, labels: Labels) -> Iterator[tuple[str, str]]:
        """Second names for folders: the path of each link, and of the folder that it stands for."""
        return iter(())


class LooseFormat(Format):
    """A shard is a file with a line of labels for each sample, which names the sample's files."""

    is_tar = False

    def camera_number(self, label: Json, view: str) -> int:
        camera = (label["views"][view] if view else label)["camera"]
        return list(self.manifest["cameras"]).index(camera)

    def folder(self, label: Json) -> str:
        """Each take has one, unless it is the only take."""
        return "" if self.manifest["takes"] == 1 else f"{label['split']}/{label['take']:06d}/"

    def by_folder(self, labels: Labels) -> Iterable[tuple[str, Iterator[Json]]]:
        return itertools.groupby(labels(), self.folder)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def numbers(values: Iterable[float], separator: str) -> str:
    return separator.join(repr(round(float(value), 12) + 0) for value in values)
