"""A folder of shards that survives being killed: each appears whole, by rename, or not at all."""

import contextlib
import functools
import hashlib
import itertools
import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike, replace
from hyperray.core.locks import locked
from hyperray.core.stopping import disposable
from hyperray.datasets.storage.manifest import (
    MANIFEST,
    MANIFEST_VERSION,
    UNFINISHED,
    Json,
    damage,
    differences,
    read_manifest,
)

Bytes = bytes | memoryview


class Draft:
    """A file on its way to `path`. It has no suffix yet, so that no pattern takes it for data."""

    def __init__(self, folder: Path, path: str) -> None:
        self._target, self._path = folder / path, path
        self._draft = folder / UNFINISHED / "drafts" / secrets.token_hex(8)
        self._file = self._draft.open("xb")
        self._hasher, self._size = hashlib.sha256(), 0

    def write(self, *pieces: Bytes) -> None:
        for piece in pieces:
            self._size += self._file.write(piece)
            self._hasher.update(piece)

    def close(self) -> Json:
        """Its record for a manifest."""
        self._file.close()
        return {"path": self._path, "bytes": self._size, "sha256": self._hasher.hexdigest()}

    def publish(self) -> None:
        self._file.close()
        self._target.parent.mkdir(parents=True, exist_ok=True)
        replace(self._draft, self._target)

    def discard(self) -> None:
        with contextlib.suppress(OSError):  # closing writes too, and the disk may be full
            self._file.close()
        self._draft.unlink(missing_ok=True)


class Store:
    """Writes into a folder that `claimed` holds. Other processes may use copies of it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextlib.contextmanager
    def draft(self, path: str) -> Iterator[Draft]:
        """Unless the block publishes it, it leaves nothing."""
        draft = Draft(self.folder, path)
        try:
            yield draft
        finally:
            draft.discard()

    def put(self, path: str, data: bytes) -> Json:
        with self.draft(path) as draft:
            draft.write(data)
            draft.publish()
        return draft.close()

    def adopt(self, write: Callable[[Path], object]) -> list[Json]:
        """Publish the files that `write` leaves in an empty folder, and return their records."""
        scratch, records = self.folder / UNFINISHED / "drafts" / secrets.token_hex(8), []
        scratch.mkdir()
        write(scratch)
        for file in sorted(path for path in scratch.rglob("*") if path.is_file()):
            with file.open("rb") as opened:
                digest = hashlib.file_digest(opened, "sha256").hexdigest()
            path = file.relative_to(scratch).as_posix()
            records.append({"path": path, "bytes": file.stat().st_size, "sha256": digest})
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            replace(file, self.folder / path)
        return records

    def link(self, path: str, target: str) -> None:
        """Give the folder `target` a second name, unless something has that name."""
        link = self.folder / path
        if os.path.lexists(link):
            return
        link.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.symlink_to(os.path.relpath(self.folder / target, link.parent), True)
        except OSError:  # exFAT and some network shares have no links, and Windows may forbid them
            draft = self.folder / UNFINISHED / "drafts" / secrets.token_hex(8)
            shutil.copytree(self.folder / target, draft, copy_function=shutil.copyfile)
            draft.replace(link)

    def publish_shard(
        self,
        shard: Draft,
        facts: Mapping[str, object],
        tables: Mapping[str, Json] | None = None,
        companions: Iterable[Draft] = (),
    ) -> None:
        """`facts` join its record, and the rows of `tables` join the manifest's tables.

        The receipt comes first and the shard last, so a shard that can be seen is finished.
        """
        record: Json = shard.close() | dict(facts)
        name = hashlib.sha256(record["path"].encode()).hexdigest()[:32]
        receipt = {"shard": record, "tables": tables or {}}
        self.put(f"{UNFINISHED}/{name}.receipt", json.dumps(receipt).encode())
        for draft in (*companions, shard):
            draft.publish()

    def missing(
        self, paths: Sequence[str], companions: Callable[[str], Iterable[Json]] = lambda _: ()
    ) -> list[str]:
        """Those shards that are absent or damaged. `companions` gives a shard's other files."""
        manifest = read_manifest(self.folder)
        records = {record["path"]: record for record in manifest["shards"]}

        def intact(path: str) -> bool:
            return not (
                damage(self.folder, records[path])
                or any(damage(self.folder, record) for record in companions(path))
            )

        pool = ThreadPoolExecutor(4)
        try:
            finished = set(itertools.compress(records, pool.map(intact, records)))
        finally:
            pool.shutdown(cancel_futures=True)
        missing = [path for path in paths if path not in finished]
        if missing and manifest["complete"]:
            self._write(manifest | {"complete": False})
        return missing

    def finish(self, paths: Sequence[str], **entries: object) -> Json:
        """Complete the manifest, with the shards in this order and these further entries."""
        manifest = read_manifest(self.folder)
        records = {record["path"]: record for record in manifest.pop("shards")}
        manifest |= {"complete": True, **entries, "shards": [records[path] for path in paths]}
        self._write(manifest)
        for receipt in (self.folder / UNFINISHED).glob("*.receipt"):
            receipt.unlink()
        return manifest

    def _write(self, manifest: Json) -> None:
        data, path = (json.dumps(manifest, indent=1) + "\n").encode(), self.folder / MANIFEST
        if not path.exists() or path.read_bytes() != data:
            self.put(MANIFEST, data)


@contextlib.contextmanager
def claimed(
    folder: PathLike, identity: Mapping[str, object], on_wait: Callable[[], object] = lambda: None
) -> Iterator[Store]:
    """Hold a folder for the dataset whose manifest has the entries of `identity`.

    A folder that holds anything else is refused. If another run holds it, this waits for that.
    """
    root, wanted = Path(folder).absolute(), json.loads(json.dumps(identity))
    store = Store(root)
    try:
        is_new = not root.exists()
        _require_same(root, wanted)
        with _locked(root, is_new, on_wait):
            _require_same(root, wanted)
            shutil.rmtree(root / UNFINISHED / "drafts", ignore_errors=True)
            (root / UNFINISHED / "drafts").mkdir(exist_ok=True)
            try:
                if not _has_shards(root):
                    start = {"version": MANIFEST_VERSION, "complete": False, **wanted}
                    store._write(start | {"files": [], "shards": []})
                with disposable(root / UNFINISHED / "drafts"):
                    yield store
            finally:
                _tidy(root)
    except OSError as error:
        raise InputError(
            f"cannot write {folder}: {error.strerror or error}. "
            "Any finished shards are kept, and the same command goes on from them"
        ) from error


def _has_shards(root: Path) -> bool:
    return (root / MANIFEST).exists() and bool(read_manifest(root)["shards"])


def _require_same(root: Path, wanted: Json) -> None:
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file, but a dataset needs a folder")
    names = sorted(path.name for path in root.glob("[!.]*") if path.name != "lost+found")
    if names and not (root / MANIFEST).exists():
        raise InputError(f"{root} holds {names[0]} and is not a dataset; name a new folder")
    if names and _has_shards(root):
        manifest = read_manifest(root)
        if changes := list(differences({key: manifest.get(key) for key in wanted}, wanted)):
            raise InputError(
                f"{root} holds a different dataset: {'; '.join(changes[:4])}. "
                "Name a new folder, or delete that one"
            )


@contextlib.contextmanager
def _locked(root: Path, is_new: bool, on_wait: Callable[[], object]) -> Iterator[None]:
    try:
        with locked(root / UNFINISHED / "lock", functools.cache(on_wait)):  # which calls it once
            yield
    finally:
        with contextlib.suppress(OSError):  # unless they hold receipts, or another run's lock
            (root / UNFINISHED).rmdir()
            if is_new:
                root.rmdir()


def _tidy(root: Path) -> None:
    """Leave only receipts; and of a run that finished no shard, nothing."""
    shutil.rmtree(root / UNFINISHED / "drafts", ignore_errors=True)
    with contextlib.suppress(OSError, InputError):
        if not _has_shards(root):
            (root / MANIFEST).unlink(missing_ok=True)
