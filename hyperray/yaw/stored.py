"""Pairs as a dataset: WebDataset shards that each hold one scene's pairs, and a manifest."""

import dataclasses
import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.datasets.storage.codecs import decode_png, encode_png, require_pixels
from hyperray.datasets.storage.manifest import MANIFEST, Json, inside, read_manifest
from hyperray.datasets.storage.store import claimed
from hyperray.datasets.storage.tars import TarShard, write_tar
from hyperray.yaw.augmentation import Augmentation
from hyperray.yaw.labels import OUTPUTS
from hyperray.yaw.pairs import Drawn, Pairs, PairSource, Sampling

KIND, FORMAT_VERSION = "yaw", 1
MAX_SHARDS = 1_000_000

_PAIRS_AT_ONCE = 250


def write_pairs(
    folder: PathLike,
    names: Sequence[str],
    open_scene: Callable[[int], PairSource],
    recipe: Json,
    *,
    count: int,
    shard_size: int = 1000,
    on_progress: Callable[[int], object] = lambda _: None,
) -> Json:
    """Write `count` pairs, split evenly over `names`, or finish doing so. Returns the manifest.

    One scene is open at a time. `recipe` is all else that decides the pairs, with the `Sampling`
    as "sampling". `on_progress` hears how many pairs are done.
    """
    layout = _shard_layout(len(names), count, shard_size)
    shape = {"scenes": list(names), "pairs": count, "shard_size": shard_size}
    identity = {"kind": KIND, "format_version": FORMAT_VERSION, "recipe": recipe | shape}
    with claimed(folder, identity) as store:
        missing = store.missing(list(layout))
        done = count - sum(len(layout[path][1]) for path in missing)
        on_progress(done)
        for scene, paths in itertools.groupby(missing, lambda path: layout[path][0]):
            with open_scene(scene) as source:
                for path in paths:
                    write_tar(store, path, _samples(source, scene, layout[path][1]))
                    on_progress(done := done + len(layout[path][1]))
        return store.finish(list(layout))


def _shard_layout(scenes: int, count: int, shard_size: int) -> dict[str, tuple[int, range]]:
    """Each shard's scene and the numbers of its pairs, by its path."""
    whole_number("the shard size", shard_size, 1)
    whole_number(
        f"the number of pairs of {scenes:,} scenes", count, scenes, MAX_SHARDS * shard_size
    )
    spans = [range(count * i // scenes, count * (i + 1) // scenes) for i in range(scenes)]
    shards = [
        (scene, span[start : start + shard_size])
        for scene, span in enumerate(spans)
        for start in range(0, len(span), shard_size)
    ]
    return {f"pairs-{index:06d}.tar": shard for index, shard in enumerate(shards)}


def _samples(
    source: PairSource, scene: int, numbers: range
) -> Iterator[tuple[str, dict[str, bytes]]]:
    for start in range(0, len(numbers), _PAIRS_AT_ONCE):
        part = numbers[start : start + _PAIRS_AT_ONCE]
        pairs = source.batch(part.start, len(part))
        for number, a, b, label, fov, _ in zip(part, *pairs, strict=True):
            facts = dict(zip(OUTPUTS, label.tolist(), strict=True), fov=float(fov), scene=scene)
            text = json.dumps(facts).encode()
            yield f"{number:09d}", {"a.png": encode_png(a), "b.png": encode_png(b), "json": text}


def is_pair_dataset(folder: PathLike) -> bool:
    return (Path(folder) / MANIFEST).is_file() and read_manifest(Path(folder)).get("kind") == KIND


class StoredPairs(PairSource):
    """`batch` draws at random from a dataset, and `batches` gives each of its pairs once.

    Args:
        folder: A dataset from `hyperray yaw generate`.
        augmentation: Changes that are added to any that were stored.
        scenes: The indices of the only scenes to keep.
        seed: With a batch's number, it fixes that batch.
        scenes_per_batch: How many scenes a batch draws on.
    """

    def __init__(
        self,
        folder: PathLike,
        augmentation: Augmentation | None = None,
        *,
        scenes: Iterable[int] | None = None,
        seed: int = 0,
        scenes_per_batch: int = 8,
    ) -> None:
        self._folder, self._shards = Path(folder), dict[str, TarShard]()
        manifest = read_manifest(self._folder)
        if (manifest.get("kind"), manifest.get("format_version")) != (KIND, FORMAT_VERSION):
            raise InputError(f"{folder} is not a dataset of yaw pairs of version {FORMAT_VERSION}")
        if not manifest.get("complete"):
            raise InputError(f"{folder} is unfinished: run the same `hyperray yaw generate` again")
        try:
            recipe = manifest["recipe"]
            names, stored = [*map(str, recipe["scenes"])], recipe["sampling"]
            layout = _shard_layout(len(names), recipe["pairs"], recipe["shard_size"])
            sampling = Sampling(stored["size"], tuple(stored["fov"]), stored["max_angle"])
        except (InputError, KeyError, TypeError) as error:
            raise InputError(f"{self._folder / MANIFEST} is damaged at {error}") from None
        kept = range(len(names)) if scenes is None else list(scenes)
        sampling = dataclasses.replace(sampling, augmentation=augmentation or Augmentation())
        super().__init__([names[i] for i in kept], sampling, seed, scenes_per_batch)
        paths: list[list[str]] = [[] for _ in names]
        counts = np.zeros(len(names), np.int64)
        for path, (scene, numbers) in layout.items():
            paths[scene].append(path)
            counts[scene] += len(numbers)
        self._paths, self.counts = [paths[i] for i in kept], counts[list(kept)]
        self._shard_size: int = recipe["shard_size"]

    def __len__(self) -> int:
        return int(self.counts.sum())

    def batches(self, count: int, scene: int | None = None) -> Iterator[Pairs]:
        """Each pair once, as stored.

        Args:
            count: The most pairs in a batch.
            scene: The index of the one scene to read; by default all.
        """
        for index in range(len(self.names)) if scene is None else [scene]:
            for start in range(0, self.counts[index], whole_number("count", count, 1)):
                places = np.arange(start, min(start + count, self.counts[index]))
                scenes = np.full(len(places), index)
                images, labels, fov = self._read(scenes, places)
                yield Pairs(images[: len(places)], images[len(places) :], labels, fov, scenes)

    def _draw(self, scenes: NDArray[np.int64], stream: np.random.Generator) -> Drawn:
        return self._read(scenes, stream.integers(self.counts[scenes]))

    def _read(self, scenes: NDArray[np.int64], places: NDArray[np.int64]) -> Drawn:
        a, b, labels, fov = zip(*map(self._pair, scenes, places), strict=True)
        return np.stack(a + b), np.stack(labels), np.array(fov, np.float32)

    def _pair(self, scene: int, place: int) -> tuple[NDArray[np.generic] | float, ...]:
        number, row = divmod(place, self._shard_size)
        name, size = self._paths[scene][number], self.sampling.size
        if name not in self._shards:
            self._shards[name] = TarShard(inside(self._folder, name), size**2)
        try:
            members = self._shards[name][row]
            images = [decode_png(require_pixels(members[f"{key}.png"], size**2)) for key in "ab"]
            if any(image.shape != (size, size, 3) or image.dtype != np.uint8 for image in images):
                raise ValueError(f"its images are not {size}×{size} RGB")
            facts = json.loads(members["json"])
            label = real_array("its label", [facts[key] for key in OUTPUTS], (3,))
            return *images, label, real_number("its fov", facts["fov"], 1, 120)
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            raise InputError(f"pair {row} of {self._folder / name} is damaged: {error}") from None
