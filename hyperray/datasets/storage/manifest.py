"""A dataset's manifest: what made it, and the checksum of each shard."""

import hashlib
import math
import reprlib
import stat
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, TypeGuard

from hyperray.camera.user_files import reading
from hyperray.core.errors import InputError
from hyperray.core.parsing import parse_json

Json = dict[str, Any]

MANIFEST = "manifest.json"
MANIFEST_VERSION = 1
# Holds the lock, the drafts and the receipts of shards, until the dataset is complete.
UNFINISHED = ".unfinished"

MAX_LABEL_BYTES = 2**28  # of one sample

# Room for a million shards and a million scenes.
_MAX_BYTES, _MAX_VALUES = 2**30, 2**25


def read_manifest(folder: Path) -> Json:
    """The manifest, with the shards that an unfinished run has published since."""
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not a dataset: it has no {MANIFEST}")
    manifest = _read_object(folder / MANIFEST)
    if not manifest.keys() & {"shards", "kind"}:
        raise InputError(f"{folder / MANIFEST} is not the manifest of a hyperray dataset")
    if manifest.get("version") != MANIFEST_VERSION:
        raise InputError(
            f"{folder / MANIFEST} has version {reprlib.repr(manifest.get('version'))}, "
            f"but this hyperray reads version {MANIFEST_VERSION}"
        )
    try:
        shards = {record["path"]: record for record in manifest["shards"]}
        for receipt in _receipts(folder):
            shards[receipt["shard"]["path"]] = receipt["shard"]
            for name, rows in receipt["tables"].items():
                for key, row in rows.items():
                    if manifest.setdefault(name, {}).setdefault(key, row) != row:
                        raise InputError(f"{key} changed while {folder} was being written")
        manifest["shards"] = list(shards.values())
        for record in [*manifest["shards"], *manifest["files"]]:
            inside(folder, record["path"])
            if not (isinstance(record["sha256"], str) and isinstance(record["bytes"], int)):
                raise TypeError(record["path"])
        for record in manifest["shards"]:
            # Every sample takes some bytes.
            if type(record["samples"]) is not int or not 0 <= record["samples"] <= min(
                record["bytes"], 2**40
            ):
                raise TypeError(f"the number of samples of {record['path']}")
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{folder / MANIFEST} is damaged at {error}") from None
    return manifest


def _receipts(folder: Path) -> Iterator[Json]:
    for path in sorted((folder / UNFINISHED).glob("*.receipt")):
        try:
            yield _read_object(path)
        except InputError:  # a power cut emptied it, so its shard is written again
            continue


def _read_object(path: Path) -> Json:
    with reading(path, _MAX_BYTES):
        found = parse_json(path.read_bytes(), _MAX_VALUES)
        if not isinstance(found, dict):
            raise InputError("it is not a JSON object")
    return found


def inside(folder: Path, relative: str) -> Path:
    """A path that a dataset names. It may not lead out of the dataset."""
    parts = PurePosixPath(relative)
    if parts.is_absolute() or ".." in parts.parts or "\0" in relative:
        raise InputError(f"{folder} names the file {relative!r}, which is outside it")
    return folder / parts


def regular_file(path: Path, max_bytes: float = math.inf) -> Path:
    """A link to a device or a pipe would be read without end."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"cannot read {path}: it is not a regular file")
    if status.st_size > max_bytes:
        raise InputError(f"{path} is damaged: it has {status.st_size:,} bytes, which is too many")
    return path


def damage(folder: Path, record: Json) -> str | None:
    """What is wrong with the file that has this `path`, size in `bytes` and `sha256`."""
    path = inside(folder, record["path"])
    try:
        if not path.is_file():
            return "is missing"
        if (size := path.stat().st_size) != record["bytes"]:
            return f"has {size:,} bytes, not {record['bytes']:,}"
        with path.open("rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == record["sha256"]
    except OSError as error:
        return f"cannot be read: {error.strerror or error}"
    return None if intact else "does not match its checksum"


def differences(old: object, new: object, place: str = "") -> Iterator[str]:
    """Where two JSON values differ, in words."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key), new.get(key), f"{place}.{key}".lstrip("."))
    elif _are_tables(old) and _are_tables(new) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif old != new:
        yield f"{place} was {reprlib.repr(old)} and is now {reprlib.repr(new)}"


def _are_tables(value: object) -> TypeGuard[list[Json]]:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
