"""House files: one house, a list of them, or one on each line; plain or gzipped."""

import contextlib
import dataclasses
import functools
import gzip
import io
import itertools
import zlib
from collections.abc import Iterator
from pathlib import Path

from hyperray.core.errors import LimitError, SceneError
from hyperray.scene.entries import scene_json
from hyperray.scene.procthor.assets import Assets, file_version
from hyperray.scene.procthor.builder import build_house
from hyperray.scene.reading import blaming
from hyperray.scene.scene import Scene

# All after decompression. ProcTHOR-10K has 10,000 lines of well under 1 MiB each.
MAX_JSON_BYTES = 128 << 20
MAX_LINE_BYTES = 16 << 20
MAX_JSONL_BYTES = 2 << 30
MAX_LINES = 200_000
_FREE_VALUES = 1 << 20  # a house has some 10,000

# A gzip file cannot seek, so each pass over one keeps this many houses for the next calls.
_BATCH = 128


def count_houses(path: Path) -> int:
    return _count(path, file_version(path))


def starts_with_a_house(path: Path) -> bool:
    with blaming(path):
        if _has_lines(path):
            first = [_parse(line) for _, line in itertools.islice(_lines(path), 1)]
        else:
            first = _document(path, file_version(path))[:1]
    return any(isinstance(item, dict) and {"rooms", "walls"} & item.keys() for item in first)


def read_house(
    path: Path,
    index: int | None = None,
    assets: Assets | None = None,
) -> Scene:
    """House `index` of the file, counted from 0; without one, the first."""
    version, number = file_version(path), index or 0
    name = str(path) if index is None else f"{path}#{index}"
    count = _count(path, version)
    if not 0 <= number < count:
        raise SceneError(f"{path} has no house #{number}: its houses are #0 to #{count - 1}")
    with blaming(name):
        if _has_lines(path):
            line_number, line = _batch(path, version, number // _BATCH)[number % _BATCH]
            with blaming(f"line {line_number}"):
                values = _parse(line)
        else:
            values = _document(path, version)[number]
        scene = build_house(values, name, assets)
    if index is None and count > 1:
        others = {"other houses in the file (add #1 to its name for the next)": count - 1}
        return dataclasses.replace(scene, skipped={**scene.skipped, **others})
    return scene


def _has_lines(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".jsonl")


@functools.lru_cache(maxsize=64)
def _count(path: Path, version: tuple[int, ...]) -> int:
    with blaming(path):
        count = sum(1 for _ in _lines(path)) if _has_lines(path) else len(_document(path, version))
    if not count:
        raise SceneError(f"{path} holds no houses")
    return count


@functools.lru_cache(maxsize=1)
def _document(path: Path, version: tuple[int, ...]) -> list[object]:
    with _opened(path) as file:
        data = file.read(MAX_JSON_BYTES + 1)
    if len(data) > MAX_JSON_BYTES:
        raise LimitError(
            f"it is past the limit of {MAX_JSON_BYTES >> 20} MiB; put many houses in a .jsonl file"
        )
    values = _parse(data)
    if isinstance(values, list) and len(values) > MAX_LINES:
        raise LimitError(f"its {len(values):,} entries are past the limit of {MAX_LINES:,} houses")
    return values if isinstance(values, list) else [values]


@functools.lru_cache(maxsize=1)
def _batch(path: Path, version: tuple[int, ...], number: int) -> list[tuple[int, bytes]]:
    return list(itertools.islice(_lines(path), number * _BATCH, (number + 1) * _BATCH))


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers."""
    total = 0
    with _opened(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
            total += len(line)
            if len(line) > MAX_LINE_BYTES:
                raise LimitError(f"line {number} is past the limit of {MAX_LINE_BYTES >> 20} MiB")
            if number > MAX_LINES or total > MAX_JSONL_BYTES:
                raise LimitError(
                    f"it is past the limit of {MAX_LINES:,} lines or {MAX_JSONL_BYTES >> 30} GiB"
                )
            if not line.isspace():
                yield number, line


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[io.BufferedIOBase]:
    if not path.is_file():
        raise SceneError("it is not a regular file")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield file
    except (OSError, EOFError, zlib.error) as error:
        raise SceneError(f"cannot read it: {error}") from None


def _parse(data: bytes) -> object:
    try:
        return scene_json(data, _FREE_VALUES)
    except SceneError as error:
        if "Extra data" not in str(error):
            raise
        raise SceneError(
            f"{error}; several houses need a list, or a .jsonl name and a line feed after each"
        ) from None
