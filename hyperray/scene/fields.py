"""What the immutable scene records share: checked fields and content digests."""

import dataclasses
import functools
import hashlib
from collections.abc import Iterable, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_array
from hyperray.core.errors import InputError

Rgb = tuple[float, float, float]
Kind = TypeVar("Kind")
Scalar = TypeVar("Scalar", bound=np.generic)


class Record:
    """Base of frozen dataclasses that are identified by their content."""

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __setstate__(self, fields: dict[str, object]) -> None:
        """Copying an array makes it writable, which would let the digest go stale."""
        for value in fields.values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        self._set(**fields)

    @functools.cached_property
    def digest(self) -> str:
        """SHA-256 of the content, in hexadecimal."""
        return digest_of(self._content(pinned=False))

    @functools.cached_property
    def _pinned_digest(self) -> str:
        """The digest without the `unpinned` fields of this record and of those within it."""
        return digest_of(self._content(pinned=True), True) if self._has_unpinned else self.digest

    @functools.cached_property
    def _has_unpinned(self) -> bool:
        content = self._content(pinned=False)
        parts = (part for item in content for part in (item if type(item) is tuple else [item]))
        return len(content) > len(self._content(pinned=True)) or any(
            part._has_unpinned for part in parts if isinstance(part, Record)
        )

    def _content(self, pinned: bool) -> list[object]:
        content: list[object] = []
        for field in dataclasses.fields(self):  # type: ignore[arg-type]
            value = getattr(self, field.name)
            if "pinned" not in field.metadata:
                content += [value] * field.compare
            elif value != field.default and (field.metadata["pinned"] or not pinned):
                content.append((field.name, value))
        return content


def optional(default: Kind) -> Kind:
    """A field that enters digests only when it is set, so adding it changes no stored digest."""
    return dataclasses.field(default=default, metadata={"pinned": True})


def unpinned(default: Kind) -> Kind:
    """An `optional` field that a scene's digest leaves out, since pinned files may set it."""
    return dataclasses.field(default=default, metadata={"pinned": False})


def digest_of(value: object, pinned: bool = False) -> str:
    """SHA-256 of nested records, arrays, sequences, mappings and plain values."""
    hasher = hashlib.sha256()
    _feed(hasher, value, pinned)
    return hasher.hexdigest()


def _feed(hasher: "hashlib._Hash", item: object, pinned: bool) -> None:
    if isinstance(item, Record):
        hasher.update((item._pinned_digest if pinned else item.digest).encode())
    elif isinstance(item, np.ndarray):
        hasher.update(f"{item.dtype.str}{item.shape}".encode())
        hasher.update(np.ascontiguousarray(item).data)
    elif isinstance(item, Mapping):
        _feed(hasher, sorted(item.items()), pinned)
    elif isinstance(item, tuple | list):
        hasher.update(b"[%d]" % len(item))
        for element in item:
            _feed(hasher, element, pinned)
    else:
        hasher.update(f"{item!r};".encode())


def frozen(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """`array` if it is read-only and owns its memory, else such a copy of it."""
    if array.flags.writeable or not array.flags.owndata or not array.flags.c_contiguous:
        array = array.copy()
        array.flags.writeable = False
    return array


def rgb(name: str, value: object, high: float = 1e12) -> Rgb:
    """A linear colour from three numbers, or from one for a grey."""
    channels = real_array(name, (value,) * 3 if np.isscalar(value) else value, (3,), np.float64)
    red, green, blue = channels.tolist()
    if min(red, green, blue) < 0 or max(red, green, blue) > high:
        raise InputError(f"{name} is linear colour from 0 to {high:g}, not {value!r}")
    return red, green, blue


def of_type(name: str, value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def one_or_many(value: object) -> Iterable[object]:
    """A string is one value. What the values are is left for the caller to check."""
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def tuple_of(name: str, values: object, kind: type[Kind]) -> tuple[Kind, ...]:
    """A tuple from one `kind` or from an iterable of them."""
    if isinstance(values, str) or not np.iterable(values):
        return (of_type(name, values, kind),)
    return tuple(of_type(f"{name}[{index}]", value, kind) for index, value in enumerate(values))
