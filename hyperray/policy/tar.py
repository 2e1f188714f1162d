"""Checkpoints as tar archives, which a microcontroller can read in a page of code."""

import io
import math
import tarfile
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError, LimitError
from hyperray.policy import tree
from hyperray.policy.tree import Checkpoint

_MAX_NAME = 99
_MAX_HEADER_BYTES = 4096


class _Headers(io.BytesIO):
    """For tarfile, which reads and parses a PAX or GNU header of whatever size it claims."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or not 0 <= size <= _MAX_HEADER_BYTES:
            raise LimitError(f"a header is past the limit of {_MAX_HEADER_BYTES:,} bytes")
        return super().read(size)


def _files(content: bytes) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    with tarfile.open(fileobj=_Headers(content), mode="r:") as archive:
        for index, member in enumerate(archive):
            name = str(PurePosixPath(member.name))
            tree.check_entry(name, index // 3)  # an array is two files and perhaps a folder
            if member.isdir():
                continue
            if not member.isfile() or member.issparse():
                raise InputError(f"{name} is a link or special file, not a plain one")
            if name in files:
                raise InputError(f"it holds {name} twice")
            tree.check_size(member.size)
            if not 0 <= member.size <= len(content) - member.offset_data:
                raise InputError("the archive is damaged or cut short")
            files[name] = content[member.offset_data : member.offset_data + member.size]
        # tarfile takes a damaged or missing header for the end of the archive.
        if not content.startswith(bytes(tarfile.BLOCKSIZE), archive.offset):
            raise InputError("the archive is damaged or cut short")
    return files


def _attributes(name: str, content: bytes) -> dict[str, str]:
    attributes: dict[str, str] = {}
    try:
        lines = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").readlines()
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text") from None
    for line in lines:
        if not line.strip():
            continue
        key, colon, value = line.removesuffix("\n").partition(":")
        if not colon or key.strip() in attributes:
            raise InputError(f"{name} needs a new 'key: value' on each line, unlike {line[:80]!r}")
        attributes[key.strip()] = value.removeprefix(" ")
    return attributes


def _array(name: str, attributes: dict[str, str], content: bytes) -> NDArray[np.generic]:
    kind = attributes.get("dtype", "float32").strip()
    one_of(f"dtype of {name}", kind, (*tree.DTYPES, "bf16"))
    dtype = np.dtype("uint16" if kind == "bf16" else kind)
    shape = tree.stated_shape(name, attributes)
    if len(content) != math.prod(shape) * dtype.itemsize:
        raise InputError(f"{name} has {len(content):,} bytes, which is not {shape} of {kind}")
    array = np.frombuffer(content, dtype.newbyteorder("<")).astype(dtype).reshape(shape)
    return (array.astype(np.uint32) << 16).view(np.float32) if kind == "bf16" else array


def read(archive: bytes) -> Checkpoint:
    files, checkpoint = _files(archive), Checkpoint({}, {})
    for name, content in files.items():
        group, _, leaf = name.rpartition("/")
        if leaf == "data" and tree.child(group, "meta") not in files:
            raise InputError(f"{name} has no meta file beside it")
        if leaf != "meta":
            continue
        attributes = _attributes(name, content)
        if (data := files.get(tree.child(group, "data"))) is not None:
            checkpoint.arrays[group] = _array(group, attributes, data)
        elif attributes.get("type") in ("tensor", "matrix"):
            raise InputError(f"{group}/data is missing")
        else:
            checkpoint.attributes[group] = attributes
    return checkpoint


def _lines(name: str, attributes: dict[str, str]) -> bytes:
    for key, value in attributes.items():
        if ":" in key or key != key.strip() or {"\n", "\r"} & set(key + value):
            raise InputError(f"{key!r} of {name} does not fit on one 'key: value' line of a tar")
    return "".join(f"{key}: {value}\n" for key, value in attributes.items()).encode()


def write(path: Path, checkpoint: Checkpoint) -> None:
    files = {
        tree.child(name, "meta"): _lines(name, attributes)
        for name, attributes in checkpoint.attributes.items()
        if attributes
    }
    for name, array in checkpoint.arrays.items():
        files[f"{name}/meta"] = _lines(
            name, tree.shape_attributes(array) | {"dtype": array.dtype.name}
        )
        files[f"{name}/data"] = array.astype(array.dtype.newbyteorder("<")).tobytes()
    with tarfile.open(path, "w", format=tarfile.USTAR_FORMAT, encoding="utf-8") as archive:
        for name, content in files.items():
            if len(name.encode()) > _MAX_NAME:
                raise InputError(f"{name} is longer than the {_MAX_NAME} bytes of a name in a tar")
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
