"""WebDataset shards: plain tar files whose bytes depend on their members alone."""

import tarfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

import numpy as np

from hyperray.core.errors import InputError
from hyperray.datasets.storage.codecs import max_encoded_bytes
from hyperray.datasets.storage.manifest import MAX_LABEL_BYTES, regular_file
from hyperray.datasets.storage.store import Bytes, Store

_BLOCK = tarfile.BLOCKSIZE
END = bytes(2 * _BLOCK)


def tar_pieces(key: str, members: Mapping[str, bytes]) -> list[Bytes]:
    """One sample. `key` has no dot, and `members` are by suffix, such as "rgb.png"."""
    pieces: list[Bytes] = []
    for suffix, data in members.items():
        header = tarfile.TarInfo(f"{key}.{suffix}")
        header.size = len(data)
        pieces += [header.tobuf(tarfile.USTAR_FORMAT), data, bytes(-len(data) % _BLOCK)]
    return pieces


def write_tar(store: Store, path: str, samples: Iterable[tuple[str, Mapping[str, bytes]]]) -> None:
    """Publish one shard of (key, members)."""
    with store.draft(path) as draft:
        count = 0
        for key, members in samples:
            draft.write(*tar_pieces(key, members))
            count += 1
        draft.write(END)
        store.publish_shard(draft, {"samples": count})


class TarShard:
    """A shard's samples in any order. It keeps no file open, so processes can share it."""

    def __init__(self, path: Path, pixels: int) -> None:
        """`pixels` are those of its largest image."""
        self._path, self._max_bytes = path, max(MAX_LABEL_BYTES, max_encoded_bytes(pixels))
        starts, last = [], None
        with self._open() as file:
            for start, key, _, _ in self._members(file):
                if key != last:
                    starts.append(start)
                last = key
        self._starts = np.array(starts, np.int64)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> dict[str, bytes]:
        """The members of a sample, by suffix."""
        members, first = {}, None
        with self._open() as file:
            file.seek(self._starts[index])
            for _, key, suffix, size in self._members(file):
                if (first := first or key) != key:
                    break
                members[suffix] = file.read(size)
        return members

    def _open(self) -> BinaryIO:
        try:
            return regular_file(self._path).open("rb")
        except OSError as error:
            raise InputError(f"cannot read {self._path}: {error.strerror or error}") from None

    def _members(self, file: BinaryIO) -> Iterator[tuple[int, str, str, int]]:
        """Each member's start, key, suffix and size, with the file at its data."""
        start, end = file.tell(), self._path.stat().st_size
        while (block := file.read(_BLOCK)) != END[:_BLOCK]:
            try:
                header = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
            except tarfile.TarError as error:
                raise InputError(f"{self._path} is damaged at byte {start:,}: {error}") from None
            if header.type not in (tarfile.REGTYPE, tarfile.AREGTYPE):
                raise InputError(
                    f"{self._path} is not as hyperray wrote it: {header.name!r} is no plain file, "
                    "but such as a folder, a link or a PAX header"
                )
            if header.size > self._max_bytes:
                raise InputError(f"{self._path} is damaged: {header.name!r} is far too large")
            if not 0 <= header.size <= end - start - _BLOCK:
                raise InputError(f"{self._path} is cut short in {header.name!r}")
            key, _, suffix = header.name.partition(".")
            yield start, key, suffix, header.size
            start = file.seek(start + _BLOCK + header.size + -header.size % _BLOCK)
