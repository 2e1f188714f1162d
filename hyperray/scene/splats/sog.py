"""SOG: splats as lossless pictures with a meta.json, in a zip or a folder, or streamed by level."""

import io
import posixpath
import zipfile
from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from hyperray.core.checks import real_array
from hyperray.core.errors import LimitError, SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.images import rgba_of
from hyperray.scene.reading import Links, blaming, decoding
from hyperray.scene.splats.record import (
    HIGHER_HARMONICS,
    SH_CONSTANT,
    Splats,
    Table,
    completed_quaternions,
    joined,
    require_count,
    screened,
)

Read = Callable[[str], bytes]
Bytes = NDArray[np.uint8]

_MAX_MEMBER_BYTES = 2**30
_USUAL_MOST_SPLATS = 2_000_000  # of the level that loads unless one is named
_PALETTE_COLUMNS = 64
_FIRST_ROTATION_TAG = 252


def zipped_splats(data: bytes, skipped: Counter[str]) -> Splats:
    def read(name: str) -> bytes:
        with decoding(name):
            if archive.getinfo(name).file_size > _MAX_MEMBER_BYTES:
                raise LimitError(f"{name} is past the limit of {_MAX_MEMBER_BYTES:,} bytes")
            return archive.read(name)

    with decoding("the zip"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    return _Pictures(Entry.parse(read("meta.json")), read).splats(skipped)


def listed_splats(meta: Entry, links: Links, skipped: Counter[str], level: int | None) -> Splats:
    """From a meta.json, or from one level of a lod-meta.json."""
    if "tree" not in meta:
        if level is not None:
            raise SceneError("it has no levels to choose from")
        return _Pictures(meta, links.read).splats(skipped)
    names, nodes = meta.texts("filenames"), [meta.child("tree")]
    leaves = []  # the runs of each, by level
    for node in nodes:
        nodes += node.children("children")
        keys = sorted(node.child("lods").values, key=lambda name: (len(name), name))
        leaves += [{key: node.child("lods", key) for key in keys}] if keys else []
    counts: Counter[str] = Counter()
    for leaf in leaves:
        counts.update({key: run.whole("count") for key, run in leaf.items()})
    if not counts or (level is not None and str(level) not in counts):
        raise SceneError(
            f"it has no level {level or 0}; its levels are {', '.join(counts) or 'none'}"
        )
    fitting = [key for key, count in counts.most_common() if count <= _USUAL_MOST_SPLATS]
    chosen = str(level) if level is not None else (fitting or [counts.most_common()[-1][0]])[0]
    require_count(counts[chosen])
    if level is None:
        skipped[f"levels finer than #{chosen}"] += sum(n > counts[chosen] for n in counts.values())
    runs: dict[str, list[tuple[int, int]]] = {}
    for run in (leaf[chosen] for leaf in leaves if chosen in leaf):
        spans = runs.setdefault(names[run.index("file", len(names))], [])
        spans.append((run.whole("offset"), run.whole("count")))

    def part(name: str, spans: list[tuple[int, int]] | None) -> Splats:
        def read(link: str) -> bytes:
            return links.read(posixpath.join(posixpath.dirname(name), link))

        with blaming(name):
            if name.lower().endswith(".sog") and spans is None:
                return zipped_splats(links.read(name), skipped)
            return _Pictures(Entry.parse(links.read(name)), read).splats(skipped, spans)

    backdrop = [part(meta.text("environment"), None)] if "environment" in meta else []
    return joined([part(name, spans) for name, spans in runs.items()] + backdrop)


class _Pictures:
    """Version 1 spreads its bytes over ranges, and version 2 looks them up in codebooks."""

    def __init__(self, meta: Entry, read: Read) -> None:
        self._meta, self._read = meta, read
        self._version = meta.choice("version", {1: 1, 2: 2}, 1)
        shape = dict(zip(["count"], meta.child("means").array("shape"), strict=False))
        self._count = (meta if self._version == 2 else Entry(shape, "means.shape")).whole("count")
        require_count(self._count)
        self._rows: slice | NDArray[np.intp] = slice(self._count)

    def splats(self, skipped: Counter[str], spans: list[tuple[int, int]] | None = None) -> Splats:
        if spans is not None:
            if max(map(sum, spans)) > self._count:
                raise SceneError(f"a level claims more than its {self._count:,} splats")
            self._rows = np.concatenate([first + np.arange(count) for first, count in spans])
        low, high = (self._pixels("means", number)[:, :3] for number in (0, 1))
        logs = self._within_range("means", (low + 256.0 * high) / 65535, (3,))
        turns, base = self._pixels("quats"), self._pixels("sh0")
        tints = self._decoded("sh0", base, (4,))
        return screened(
            skipped,
            np.sign(logs) * np.expm1(abs(logs)),
            np.exp(self._decoded("scales", self._pixels("scales")[:, :3], (3,))),
            completed_quaternions(
                (turns[:, :3] / 127.5 - 1) / 2**0.5, turns[:, 3] - np.int16(_FIRST_ROTATION_TAG)
            ),
            expit(tints[:, 3]) if self._version == 1 else base[:, 3] / 255,
            0.5 + SH_CONSTANT * tints[:, :3],
            self._harmonics() if "shN" in self._meta else None,
        )

    def _picture(self, key: str, number: int) -> Bytes:
        names = self._meta.child(key).texts("files")
        if len(names) <= number:
            raise self._meta.child(key).wrong("files", f"a list of {number + 1} pictures")
        return rgba_of(names[number], self._read(names[number]))

    def _pixels(self, key: str, number: int = 0) -> Bytes:
        pixels = self._picture(key, number).reshape(-1, 4)
        if len(pixels) < self._count:
            raise SceneError(f"it claims {self._count:,} splats, but {key} has {len(pixels):,}")
        return pixels[self._rows]

    def _numbers(self, key: str, name: str, shape: tuple[int, ...]) -> Table:
        return real_array(f"{key}.{name}", self._meta.child(key).values.get(name), shape)

    def _within_range(
        self, key: str, shares: NDArray[np.floating], shape: tuple[int, ...]
    ) -> Table:
        low, high = (self._numbers(key, end, shape) for end in ("mins", "maxs"))
        return np.asarray(low + (high - low) * shares, np.float32)

    def _decoded(self, key: str, values: Bytes, shape: tuple[int, ...]) -> Table:
        if self._version == 1:
            return self._within_range(key, values / np.float32(255), shape)
        return self._numbers(key, "codebook", (256,))[values]

    def _harmonics(self) -> NDArray[np.float16]:
        palette = self._picture("shN", 0)[..., :3]
        count, spare = divmod(palette.shape[1], _PALETTE_COLUMNS)
        if spare or count not in HIGHER_HARMONICS:
            raise SceneError(f"its palette of harmonics cannot be {palette.shape[1]} pixels wide")
        entries = self._decoded("shN", palette.reshape(-1, count, 3), ()).astype(np.float16)
        labels = self._pixels("shN", 1)[:, :2] @ np.array([1, 256])
        if (labels >= len(entries)).any():
            raise SceneError(f"a splat names entry {labels.max()} of a palette of {len(entries)}")
        return entries[labels]  # type: ignore[no-any-return]
