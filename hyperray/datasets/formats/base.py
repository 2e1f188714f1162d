"""What the formats share, which is also all that WebDataset needs."""

import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ClassVar

from hyperray.camera.rig import RigCamera
from hyperray.core.errors import InputError
from hyperray.datasets.placing.models import PlacedModel
from hyperray.datasets.samples import Sample
from hyperray.datasets.storage import codecs
from hyperray.datasets.storage.manifest import Json
from hyperray.render.outputs import FLOW_OUTPUTS, Frames

Write = Callable[[str], None]
Create = Callable[[str], AbstractContextManager[Write]]
# The path and the bytes of each file of a sample, by its name in the label.
Files = dict[str, tuple[str, bytes]]
Outputs = tuple[str, ...]
Labels = Callable[[], Iterator[Json]]


class Format:
    """A shard is a tar of whole samples.

    The class's attributes and static methods are its rules for a recipe. An instance reads and
    writes one dataset.
    """

    is_tar: ClassVar[bool] = True
    # For the dataset's card.
    layout: ClassVar[str] = "Each tar file holds whole samples, whose `json` member has the labels."
    lenses: ClassVar[tuple[str, ...] | None] = None  # the models that it describes; None is all
    usual_mode: ClassVar[str] = "views"
    usual_camera: ClassVar[tuple[int, int, float]] = (256, 256, 80)  # width, height and fov
    is_jpeg: ClassVar[bool] = False  # whatever the recipe says
    # Whether a mission's frames are by default its photos, and not a film of it.
    takes_photos: ClassVar[bool] = False
    needs_imu: ClassVar[bool] = False
    usual_outputs: ClassVar[tuple[str, ...]] = ("rgb", "depth", "instance")
    needed_outputs: ClassVar[tuple[str, ...]] = ()  # are stored whatever the recipe asks for
    annotation_outputs: ClassVar[tuple[str, ...]] = ()  # are rendered for `annotate` alone
    own_keys: ClassVar[tuple[str, ...]] = ()  # of the recipe's `flo` and `raw`, those that it takes
    # Whether lights, colours and exposure are drawn once for a whole scene.
    is_static: ClassVar[bool] = False
    keeps_placed: ClassVar[bool] = False  # whether placed objects are by default all that it labels
    needs_categories: ClassVar[bool] = False  # a list of its classes, before the first sample
    has_fixed_sizes: ClassVar[bool] = False  # whether a model is as large in every scene
    takes_jpeg: ClassVar[bool] = True
    needs_true_rates: ClassVar[bool] = False  # the IMU's turning, without its errors
    extra: ClassVar[str | None] = None  # of hyperray's, that writing it needs
    # What to do about depth that its PNGs cannot hold.
    far_depth = "The output range is stored as floats, which have no such limit"

    def __init__(self, manifest: Json) -> None:
        self.manifest = manifest
        for camera in manifest["cameras"].values():
            if self.lenses and camera["model"] not in self.lenses:
                raise InputError(
                    f"the {manifest['recipe']['format']} format describes no {camera['model']} "
                    f"lens, only {' and '.join(self.lenses)} ones"
                )

    @staticmethod
    def assumed_cameras(cameras: dict[str, RigCamera]) -> dict[str, RigCamera]:
        """The cameras as its readers assume them to be. A `raw` recipe keeps its own."""
        return cameras

    @staticmethod
    def clock_delay(first: int, last: int) -> int:
        """Nanoseconds to add to all stamps, given those at the ends of the longest sequence."""
        return 0

    @staticmethod
    def view_outputs(outputs: Outputs, paired: bool) -> tuple[Outputs, Outputs]:
        """What is stored of a frame, and of the previous frame of a pair."""
        return outputs, tuple(name for name in outputs if name not in FLOW_OUTPUTS)

    def shard_path(self, name: str) -> str:
        return f"{name}.tar" if self.is_tar else f"labels/{name}.jsonl"

    def codec(self, output: str) -> codecs.Codec:
        if output != "rgb":
            return codecs.NPY
        if self.is_jpeg or self.manifest["recipe"].get("jpeg"):
            return codecs.JPEG
        return codecs.GREY_PNG if self.manifest["recipe"].get("grey") else codecs.PNG

    def source(self, label: Json, name: str) -> tuple[str, codecs.Codec]:
        """The file to read for a member, by its name in the sample, and how to read it."""
        return name, self.codec(name.rpartition(".")[2])

    def has_far_depth(self, label: Json, view: str) -> bool:
        """Whether another file of the view has the depth that its PNG cannot hold."""
        return False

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

    def write_bundles(
        self, labels: Labels, models: Sequence[PlacedModel], folder: Path, scratch: Path
    ) -> None:
        """Write files that take more than the labels under `scratch`, which stands for `folder`."""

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
