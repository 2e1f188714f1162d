"""Writes shards, with rendering, encoding and writing going on at once."""

import collections
import contextlib
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from hyperray.datasets.formats.base import Files, Format, compact
from hyperray.datasets.rendering.batches import Batch, BatchRenderer
from hyperray.datasets.rendering.job import Job, Shard
from hyperray.datasets.rendering.labels import labelled
from hyperray.datasets.samples import SILHOUETTES, views_of
from hyperray.datasets.storage.codecs import JPEG
from hyperray.datasets.storage.exif import with_exif
from hyperray.datasets.storage.manifest import Json
from hyperray.datasets.storage.store import Bytes, Draft, Store
from hyperray.datasets.storage.tars import END, tar_pieces

# More would only wait for Python's lock, and each holds a batch in memory.
MOST_ENCODERS = 8


class Encoded(NamedTuple):
    """A sample's pieces of a tar; or else its label, and the path and bytes of each member."""

    pieces: list[Bytes]
    label: Json
    files: Files
    # Whether it sees further than its depth files can say, and its objects too small to label.
    counts: dict[str, int]


def encoded(job: Job, format: Format, batch: Batch) -> list[Encoded]:
    results = []
    for row, sample in enumerate(labelled(job, batch)):
        rendered = {
            each.view.name: {name: images[row] for name, images in each.frames.items()}
            for each in batch.views
        }
        for each in batch.views if SILHOUETTES in format.annotation_outputs else ():
            rendered[each.view.name][SILHOUETTES] = (each.annotations or [])[row].masks
        label, files, is_clipped = sample.label, {}, False
        further = format.annotate(sample, rendered)
        for name, array in sample.arrays.items():
            view, _, output = name.rpartition(".")
            codec = format.codec(output)
            stem = name if format.is_tar else format.stem(label, view, output)
            data = codec.encode(array)
            if codec is JPEG and "geodetic" in (own := dict(views_of(label))[view]):
                data = with_exif(data, own, label.get("stamp", 0))
            files[name] = f"{stem}.{codec.suffix}", data
            is_clipped |= output == "depth" and not codec.holds(array)
        reasons = [item["reason"] for _, own in views_of(label) for item in own.get("missed", ())]
        counts = {"clipped": int(is_clipped), "too_small": reasons.count("small")}
        if format.is_tar:
            members = dict(files.values()) | {"json": compact(label).encode()}
            results.append(
                Encoded(tar_pieces(label["key"], members), {}, {}, counts | {"clipped": 0})
            )
        else:
            results.append(Encoded([], label, files | further, counts))
    return results


class _OpenShard:
    """Publishes the shard with its last sample. One whose write failed never gets there."""

    def __init__(self, store: Store, format: Format, shard: Shard) -> None:
        self._store, self._format, self._shard = store, format, shard
        self._drafts = contextlib.ExitStack()
        self._main = self._drafts.enter_context(store.draft(format.shard_path(shard.name)))
        self._companions: list[Draft] = []
        self._tables: dict[str, Json] = collections.defaultdict(dict)
        self._count = 0
        self._counts: collections.Counter[str] = collections.Counter()

    def add(self, encoding: Future[list[Encoded]], tables: dict[str, Json]) -> int:
        samples = encoding.result()
        for pieces, label, files, counts in samples:
            self._counts.update(counts)
            if label:
                records = {name: self._add_file(*file) for name, file in files.items()}
                pieces = [f"{compact(label | {'files': records})}\n".encode()]
            self._main.write(*pieces)
        for name, rows in tables.items():
            self._tables[name] |= rows
        self._count += len(samples)
        if self._count == self._shard.frames:
            self._main.write(END if self._format.is_tar else b"")
            facts = {"split": self._shard.split, "samples": self._count}
            facts |= +self._counts
            self._store.publish_shard(self._main, facts, self._tables, self._companions)
            self.close()
        return len(samples)

    def _add_file(self, path: str, data: bytes) -> Json:
        draft = self._drafts.enter_context(self._store.draft(path))
        self._companions.append(draft)
        draft.write(data)
        return draft.close()

    def close(self) -> None:
        self._drafts.close()


def write_shards(
    store: Store,
    renderer: BatchRenderer,
    format: Format,
    shards: Iterable[Shard],
    threads: int,
    advance: Callable[[int], object] = lambda frames: None,
) -> None:
    count = min(threads, MOST_ENCODERS)
    encoders, writer = ThreadPoolExecutor(count), ThreadPoolExecutor(1)
    pending: collections.deque[tuple[_OpenShard, Future[int]]] = collections.deque()
    current = None

    def drain(kept: int) -> None:
        while len(pending) > kept:
            advance(pending[0][1].result())
            pending.popleft()

    try:
        for shard in shards:
            current = _OpenShard(store, format, shard)
            for take, rows in renderer.job.batches(shard):
                batch = renderer.render(take, rows)
                encoding = encoders.submit(encoded, renderer.job, format, batch)
                pending.append(
                    (current, writer.submit(current.add, encoding, batch.loaded.tables()))
                )
                drain(count + 1)
        drain(0)
    finally:
        # What is rendered takes only a moment to write, and may finish a shard.
        writer.shutdown()
        encoders.shutdown()
        for unfinished in (*(shard for shard, _ in pending), *filter(None, [current])):
            unfinished.close()
