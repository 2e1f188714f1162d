"""Reading a dataset of any format."""

import bisect
import contextlib
import itertools
import operator
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from hyperray.core.checks import one_of
from hyperray.core.errors import HyperrayError, InputError, LimitError
from hyperray.core.files import PathLike, as_path
from hyperray.core.parsing import parse_json
from hyperray.datasets.formats import format_of
from hyperray.datasets.samples import Sample, member, views_of
from hyperray.datasets.storage.codecs import max_encoded_bytes, require_pixels
from hyperray.datasets.storage.manifest import (
    MANIFEST,
    MAX_LABEL_BYTES,
    Json,
    inside,
    read_manifest,
    regular_file,
)
from hyperray.datasets.storage.tars import TarShard

ARRAY_LABELS = ("pose", "previous_pose", "next_pose", "K", "state", "motors")
_MAX_LABEL_VALUES = 2**25  # a million objects
_IMU_WIDTHS = {"readings": 6, "biases": 6, "poses": 7, "velocities": 3, "motors": None}
_IMU_WIDTHS |= {"vibration": 6, "rates": 3}


@contextlib.contextmanager
def blaming_damage(subject: object) -> Iterator[None]:
    """Files that were changed by hand or by accident fail in many ways; each becomes one error."""
    try:
        yield
    except HyperrayError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {error.filename or subject}: {error.strerror}") from None
    except KeyError as error:
        raise InputError(f"{subject} is damaged: it lacks {error}") from None
    except (
        ValueError,
        TypeError,
        IndexError,
        AttributeError,
        RecursionError,
        OverflowError,
    ) as error:
        raise InputError(f"{subject} is damaged: {error}") from None


class LabelShard:
    """The lines of a file of labels, in any order."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with blaming_damage(path):
            self._starts = np.cumsum([0, *map(len, self._lines())])[:-1]

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> Json:
        with contextlib.closing(self._lines(self._starts[index])) as lines:
            return _label(next(lines, b""), self._path)

    def __iter__(self) -> Iterator[Json]:
        return (_label(line, self._path) for line in self._lines())

    def _lines(self, start: int = 0) -> Generator[bytes, None, None]:
        with regular_file(self._path).open("rb") as file:
            file.seek(start)
            while line := file.readline(MAX_LABEL_BYTES):
                if len(line) == MAX_LABEL_BYTES:
                    raise InputError(f"{self._path} is damaged: a line is far too long")
                yield line


def _label(data: bytes, path: Path) -> Json:
    try:
        return dict(parse_json(data, _MAX_LABEL_VALUES))
    except (InputError, LimitError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


class Shards:
    """The finished shards of a dataset, which may be under way."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = as_path("the dataset", folder).absolute()
        self.manifest = read_manifest(self.folder)
        if (kind := self.manifest.get("kind")) != "frames":
            raise InputError(f"{folder} holds a dataset of the kind {kind!r}, not labelled frames")
        with blaming_damage(self.folder / MANIFEST):
            self.format = format_of(self.manifest)
            self.members = [
                member(view, name)
                for view, names in self.manifest["views"].items()
                for name in names
            ]
            if "" not in self.manifest["views"]:
                raise KeyError("the first view")
            order = {name: place for place, name in enumerate(self.manifest["splits"])}
            self.records = sorted(
                self.manifest["shards"], key=lambda item: (order[item["split"]], item["path"])
            )
            cameras = self.manifest["cameras"].values()
            self._pixels = max(int(camera["width"]) * int(camera["height"]) for camera in cameras)
            self.frames = sum(record["samples"] for record in self.records)
        self._opened: dict[str, TarShard | LabelShard] = {}

    def open(self, path: str) -> TarShard | LabelShard:
        if path not in self._opened:
            file, is_tar = self.folder / path, self.format.is_tar
            self._opened[path] = TarShard(file, self._pixels) if is_tar else LabelShard(file)
        return self._opened[path]

    def read(self, path: str, index: int, members: Iterable[str] | None = None) -> Sample:
        with blaming_damage(f"sample {index} of {self.folder / path}"):
            stored: Json = self.open(path)[index]
            label = _label(stored["json"], self.folder / path) if self.format.is_tar else stored
            arrays = {}
            for name in self.members if members is None else members:
                source, codec = self.format.source(label, name)
                if self.format.is_tar:
                    data = stored[f"{name}.{codec.suffix}"]
                else:
                    file = inside(self.folder, label["files"][source]["path"])
                    data = regular_file(file, max_encoded_bytes(self._pixels)).read_bytes()
                arrays[name] = codec.decode(require_pixels(data, self._pixels))
            return Sample(label, arrays)


class Dataset:
    """The samples of a dataset of any format, or of one of its splits, in any order.

    A sample is a dictionary of its labels and one array for each output. The samples of rigs and
    pairs have their further images under "views".

    Args:
        folder: The dataset's folder.
        split: "train", "val" or "test"; by default all samples.
        outputs: The names of the outputs to read; by default all.
    """

    def __init__(
        self, folder: PathLike, split: str | None = None, outputs: str | Iterable[str] | None = None
    ) -> None:
        shards = self._shards = Shards(folder)
        if not shards.manifest["complete"]:
            raise InputError(
                f"{folder} is unfinished, with {shards.frames:,} frames so far; "
                "run the command that began it again"
            )
        if split is not None:
            one_of("split", split, shards.manifest["splits"])
        records = [record for record in shards.records if split in (None, record["split"])]
        self._paths = [record["path"] for record in records]
        self._starts = [0, *itertools.accumulate(record["samples"] for record in records)]
        stored = {name: name.rpartition(".")[2] for name in shards.members}
        choices = dict.fromkeys(stored.values())
        names = choices if outputs is None else [outputs] if isinstance(outputs, str) else outputs
        wanted = {one_of("output", name, choices) for name in names}
        self._members = [name for name, output in stored.items() if output in wanted]

    @property
    def manifest(self) -> Json:
        """The content of the dataset's manifest.json."""
        return self._shards.manifest

    @property
    def classes(self) -> dict[int, str]:
        """Names by class id, if the scenes agree on them."""
        classes: dict[int, str] = {}
        for table in self.manifest["classes"].values():
            for key, name in table.items():
                if classes.setdefault(int(key), name) != name:
                    raise InputError(
                        f"class {key} is {classes[int(key)]!r} in one scene and {name!r} in "
                        "another; use manifest['classes'][sample['classes']], or remap the scenes"
                    )
        return dict(sorted(classes.items()))

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __getitem__(self, index: int) -> dict[str, Any]:
        number = range(len(self))[operator.index(index)]
        shard = bisect.bisect(self._starts, number) - 1
        path = self._paths[shard]
        sample = self._shards.read(path, number - self._starts[shard], self._members)
        with blaming_damage(self._shards.folder / path):
            return as_dictionary(sample)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return f"<Dataset of {len(self):,} samples in {self._shards.folder}>"


def as_dictionary(sample: Sample) -> dict[str, Any]:
    """The label, changed in place to hold the arrays, and arrays in place of lists of numbers."""
    views = dict(views_of(sample.label))
    for own in views.values():
        own |= {name: np.array(own[name]) for name in ARRAY_LABELS if own.get(name) is not None}
    for name, array in sample.arrays.items():
        view, _, output = name.rpartition(".")
        views[view][output] = array
    if imu := sample.label.get("imu"):
        imu["stamps"] = np.array(imu["stamps"], np.int64)
        for name in imu.keys() & _IMU_WIDTHS:
            width = _IMU_WIDTHS[name] or len(sample.label["motors"])
            imu[name] = np.array(imu[name], float).reshape(-1, width)
    return sample.label
