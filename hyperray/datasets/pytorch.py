"""PyTorch datasets: one that reads files, and one that renders fresh batches."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.files import PathLike
from hyperray.core.progress import unreported
from hyperray.core.streams import random_stream
from hyperray.datasets.reader import ARRAY_LABELS, Dataset, as_dictionary
from hyperray.datasets.recipe import Recipe, Scenes
from hyperray.datasets.rendering.batches import BatchRenderer
from hyperray.datasets.rendering.job import Job, Take
from hyperray.datasets.rendering.labels import labelled
from hyperray.datasets.rendering.splits import apportion
from hyperray.datasets.samples import NEXT_FLOWS, SENSOR_DEPTH, member, views_of
from hyperray.datasets.writing.generation import as_recipe
from hyperray.render.backends.registry import check_choice
from hyperray.render.outputs import OUTPUTS

require_extra("learn", "hyperray.datasets.pytorch", "torch")

import torch
from torch.utils import data

__all__ = ["FileDataset", "RenderedDataset", "collate"]


Item = dict[str, Any]

_IMAGES = (*OUTPUTS, *NEXT_FLOWS, SENSOR_DEPTH)
_RAGGED = ("boxes", "boxes3d", "box_classes", "box_instances", "imu")
_BATCHES_PER_SWAP = 32  # one of a worker's loaded scenes gives way to another this often


class FileDataset(data.Dataset[Item]):
    """A generated dataset as tensors, with channels first.

    Args:
        folder: The dataset's folder.
        split: "train", "val" or "test"; by default all samples.
        outputs: The names of the outputs to read; by default all.
        ragged: Adds the entries whose length varies: each image's boxes, and a sequence's IMU rows.
            A DataLoader then needs `collate`.
    """

    def __init__(
        self,
        folder: PathLike,
        split: str | None = None,
        outputs: str | Iterable[str] | None = None,
        *,
        ragged: bool = False,
    ) -> None:
        self._samples, self._ragged = Dataset(folder, split, outputs), ragged

    @property
    def classes(self) -> dict[int, str]:
        """Names by class id, if the scenes agree on them."""
        return self._samples.classes

    def __len__(self) -> int:
        return len(self._samples)

    def __getitem__(self, index: int) -> Item:
        return _tensors(self._samples[index], self._ragged)


class RenderedDataset(data.IterableDataset[Item]):
    """Batches of new views or pairs, with no files. Give its DataLoader `batch_size=None`.

    A batch depends only on the recipe, the epoch, the process's rank and its own number.

    Args:
        recipe: A `Recipe`, or just its scenes.
        batch_size: The samples in a batch.
        split: The split whose scenes are used.
        batches: The batches in each epoch; by default there is no end.
        mix: How many scenes each batch draws on, and so each worker keeps loaded.
        ragged: Adds each image's boxes, as lists.
        backend: The renderer's back end.
        gpu: The GPU's number.
        threads: CPU threads; by default one in a DataLoader's worker, and otherwise all cores.
        **keys: Keys of `Recipe`, which replace the recipe's own.
    """

    def __init__(
        self,
        recipe: Recipe | Scenes,
        batch_size: int = 32,
        *,
        split: str = "train",
        batches: int | None = None,
        mix: int = 8,
        ragged: bool = False,
        backend: str = "cpu",
        gpu: int | None = None,
        threads: int | None = None,
        **keys: object,
    ) -> None:
        job = self._job = Job(as_recipe(recipe, {"format": "webdataset", **keys}))
        if job.in_time:
            raise InputError(f"fresh batches are of views or pairs, not of {job.recipe.mode}")
        self._split = one_of("split", split, job.splits)
        self._scenes = list(job.splits[split].sources)
        size = whole_number("batch_size", batch_size, 1, 2**20)
        mix = min(whole_number("mix", mix, 1), size, len(self._scenes))
        self._shares = apportion(size, [1] * mix)
        self._batches = None if batches is None else whole_number("batches", batches, 1)
        self._ragged, self._backend, self._threads = ragged, backend, threads
        self._gpu = check_choice(backend, gpu)
        in_group = torch.distributed.is_available() and torch.distributed.is_initialized()
        self._rank = torch.distributed.get_rank() if in_group else 0
        # Shared memory, so that persistent workers see a new epoch too.
        self._epoch = torch.zeros((), dtype=torch.int64).share_memory_()  # type: ignore[no-untyped-call]

    def set_epoch(self, epoch: int) -> None:
        """Choose the epoch. Each has other batches.

        Args:
            epoch: Its number, from 0.
        """
        self._epoch.fill_(whole_number("epoch", epoch, 0, 2**62))

    def __len__(self) -> int:
        if self._batches is None:
            raise TypeError("these batches have no end; give RenderedDataset batches=")
        return self._batches

    def __iter__(self) -> Iterator[Item]:
        worker = data.get_worker_info()
        first, step = (worker.id, worker.num_workers) if worker else (0, 1)
        stream = random_stream(self._job.recipe.seed, "fresh batches", int(self._epoch), self._rank)
        order, mix = stream.permutation(len(self._scenes)), len(self._shares)
        # Views are numbered, and each epoch starts at a far place among the numbers.
        start, most = int(stream.integers(2**60)), self._shares[0]
        threads = self._threads or (1 if worker else None)
        with contextlib.closing(
            BatchRenderer(self._job, self._backend, threads, mix, self._gpu)
        ) as renderer:
            for number in itertools.islice(itertools.count(), first, self._batches, step):
                items = []
                for place, count in enumerate(self._shares):
                    scene = self._scenes[order[(number // _BATCHES_PER_SWAP + place) % len(order)]]
                    rows = range(start + number * most, start + number * most + count)
                    with unreported() if worker else contextlib.nullcontext():
                        batch = renderer.render(Take(0, self._split, scene, 0, 0, 0), rows)
                    for sample in labelled(self._job, batch, objects=self._ragged):
                        items.append(_tensors(as_dictionary(sample), self._ragged))
                yield collate(items)


def collate(items: Sequence[Item]) -> Item:
    """A DataLoader's `collate_fn`. It stacks tensors, but keeps names and ragged entries as lists.

    Args:
        items: The samples of one batch.
    """
    return {
        key: [item[key] for item in items]
        if key.rpartition(".")[2] in (*_RAGGED, "scene")
        else data.default_collate([item[key] for item in items])
        for key in items[0]
    }


def _tensors(sample: Item, ragged: bool) -> Item:
    item: Item = {
        key: sample[key] for key in ("scene", "sequence", "frame", "stamp") if key in sample
    }
    if ragged and "imu" in sample:
        item["imu"] = torch.from_numpy(sample["imu"]["readings"].astype(np.float32))
    for view, own in views_of(sample):
        arrays = {
            name: own[name].astype(np.float32) for name in ARRAY_LABELS if own.get(name) is not None
        }
        for name in (name for name in _IMAGES if name in own):
            image = own[name]
            if image.dtype == np.uint32:  # as signed, a miss is -1
                image = image.astype(np.int64) - (image == 2**32 - 1) * 2**32
            arrays[name] = np.ascontiguousarray(
                np.moveaxis(image, 2, 0) if image.ndim > 2 else image
            )
        if ragged:
            arrays |= _object_arrays(own["objects"])
        item |= {member(view, name): torch.from_numpy(array) for name, array in arrays.items()}
    return item


def _object_arrays(objects: list[Item]) -> Item:
    boxes = np.array([item["box"] for item in objects], np.float32).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    cuboids = [item["box3d"]["pose"] + item["box3d"]["size"] for item in objects]
    return {
        "boxes": boxes,
        "boxes3d": np.array(cuboids, np.float32).reshape(-1, 10),
        "box_classes": np.array([item["class_id"] for item in objects], np.int64),
        "box_instances": np.array([item["instance"] for item in objects], np.int64),
    }
