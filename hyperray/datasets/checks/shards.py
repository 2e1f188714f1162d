"""Verifying a dataset from its files alone."""

import contextlib
import hashlib
import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, as_path
from hyperray.core.threads import thread_count
from hyperray.datasets.checks.motion import motion_problems
from hyperray.datasets.checks.views import DepthTally, ViewChecker
from hyperray.datasets.formats.base import Write
from hyperray.datasets.reader import LabelShard, Shards, blaming_damage
from hyperray.datasets.rendering.job import GENERATOR_REVISION
from hyperray.datasets.samples import Sample, member, views_of
from hyperray.datasets.storage.manifest import MANIFEST, Json, damage, inside, read_manifest
from hyperray.datasets.writing.generation import Progress

_MOST_THREADS = 4
_PROBLEMS_PER_SHARD = 10


def check(
    folder: PathLike,
    *,
    labels: bool = True,
    progress: Progress = lambda step, done, total: None,
) -> Json:
    """Verify a dataset's checksums and labels.

    Args:
        folder: The dataset's folder.
        labels: Whether to check too that all labels agree with each other.
        progress: Is called with the step under way, and how many frames are done of how many.

    Returns:
        A report with `ok`, `frames`, `shards` and `problems`, with up to ten of those for each
        shard.
    """
    root = as_path("the dataset", folder)
    manifest = read_manifest(root)
    with blaming_damage(root / MANIFEST):
        total, done = sum(record["samples"] for record in manifest["shards"]), 0
        problems = [] if manifest["complete"] else ["it is unfinished; run its command again"]
        checker = _Checker(Shards(root), labels) if manifest.get("kind") == "frames" else None
        problems += checker.whole() if checker else []
    records = checker.shards.records if checker else manifest["shards"]

    def of_shard(record: Json) -> list[str]:
        found = itertools.chain(_damage(root, record), checker.shard(record) if checker else ())
        return list(itertools.islice(found, _PROBLEMS_PER_SHARD))

    pool = ThreadPoolExecutor(min(thread_count(), _MOST_THREADS))
    try:
        for record, found in zip(records, pool.map(of_shard, records), strict=True):
            problems += found
            done += record["samples"]
            progress("Checking", done, total)
    finally:
        pool.shutdown(cancel_futures=True)
    problems += [text for record in manifest["files"] for text in _damage(root, record)]
    if manifest["complete"]:
        listed = {record["path"] for record in records}
        strays = sorted({path.name for path in root.glob("*.tar")} - listed)
        problems += [f"{name} is not in the manifest" for name in strays]
    if checker and labels and not problems:
        problems += checker.indexes()
    return {"ok": not problems, "frames": total, "shards": len(records), "problems": problems}


def _damage(root: Path, record: Json) -> list[str]:
    return [f"{record['path']} {fault}"] if (fault := damage(root, record)) else []


class _Checker:
    def __init__(self, shards: Shards, labels: bool) -> None:
        self.shards, self._manifest, self._labels = shards, shards.manifest, labels
        self._views = {
            name: ViewChecker(camera, shards.format)
            for name, camera in self._manifest["cameras"].items()
        }
        self._splits = self._manifest["splits"]
        self._split_of = {s: name for name, split in self._splits.items() for s in split["scenes"]}
        ends = itertools.accumulate(split["frames"] for split in self._splits.values())
        self._ends = dict(zip(self._splits, ends, strict=True))

    def whole(self) -> Iterator[str]:
        if len(self._split_of) < sum(len(split["scenes"]) for split in self._splits.values()):
            yield "a scene is in more than one split"
        if max(self._ends.values()) != self._manifest["recipe"]["frames"]:
            yield "the splits do not add up to the recipe's frames"
        for name, split in self._splits.items() if self._manifest["complete"] else ():
            found = sum(item["samples"] for item in self.shards.records if item["split"] == name)
            if found != split["frames"]:
                yield f"the shards of {name} hold {found:,} frames, not {split['frames']:,}"

    def shard(self, record: Json) -> Iterator[str]:
        path, root = record["path"], self.shards.folder
        if not (root / path).is_file():
            return
        try:
            with blaming_damage(path):
                if not self.shards.format.is_tar:
                    for label in LabelShard(root / path):
                        for file in label["files"].values():
                            yield from _damage(root, file)
                if self._labels:
                    yield from self._samples(record)
        except InputError as error:
            yield str(error).replace(f"{root}/", "")

    def _samples(self, record: Json) -> Iterator[str]:
        path, split, before = record["path"], record["split"], None
        if (count := len(self.shards.open(path))) != record["samples"]:
            yield f"{path} has {count:,} samples, not {record['samples']:,}"
        first = self._ends[split] - self._splits[split]["frames"]
        first += int(Path(path).stem.rpartition("-")[2]) * self._manifest["recipe"]["shard_size"]
        depths = DepthTally(self.shards.format)
        for index in range(count):
            key = f"{first + index:09d}"
            sample = self.shards.read(path, index)
            with blaming_damage(f"{path}, sample {key},"), np.errstate(all="ignore"):
                found = list(self._sample(sample, key, split, before))
                depths.add(sample)
            yield from (f"{path}, sample {key}: {text}" for text in found)
            before = sample.label
        yield from (f"{path}: {text}" for text in depths.problems())

    def _sample(self, sample: Sample, key: str, split: str, before: Json | None) -> Iterator[str]:
        label, arrays = sample
        if label["key"] != key:
            yield f"its key is {label['key']!r}"
        if not label["split"] == self._split_of.get(label["scene"]) == split:
            yield f"its scene {label['scene']!r} is not of the split {split}"
            return
        classes = self._manifest["classes"][self._manifest["scenes"][label["scene"]]["classes"]]
        views = dict(views_of(label))
        for view, outputs in self._manifest["views"].items():
            own = {name: arrays[member(view, name)] for name in outputs}
            for text in self._views[views[view]["camera"]].problems(views[view], own, classes):
                yield f"in {view}, {text}" if view else text
        yield from motion_problems(self._manifest, label, before)

    def indexes(self) -> list[str]:
        """Files such as annotations.json must be what the samples' labels make of them."""
        if self._manifest["generator"]["revision"] != GENERATOR_REVISION:
            return []
        recorded = {record["path"]: record["sha256"] for record in self._manifest["files"]}
        problems = []

        @contextlib.contextmanager
        def create(path: str) -> Iterator[Write]:
            hasher = hashlib.sha256()
            yield lambda text: hasher.update(text.encode())
            if hasher.hexdigest() != recorded.get(path):
                problems.append(f"{path} disagrees with the samples' labels")

        with blaming_damage(self.shards.folder):
            paths = [self.shards.folder / record["path"] for record in self.shards.records]

            def labels() -> Iterator[Json]:
                return itertools.chain.from_iterable(map(LabelShard, paths))

            self.shards.format.write_indexes(labels, create)
            for link, _ in self.shards.format.links(labels):
                if not inside(self.shards.folder, link).is_dir():
                    problems.append(f"{link} is missing")
        return problems
