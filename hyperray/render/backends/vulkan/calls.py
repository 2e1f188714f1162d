"""Vulkan's C interface.

Only the `vulkan` package's declarations are used: some of its Python constants and wrappers are
wrong, those for ray tracing among them.
"""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

from hyperray.core.errors import BackendError, LimitError

try:
    import vulkan
except OSError as error:
    raise BackendError(
        "the Vulkan loader is missing; install your GPU's driver, and on Linux also libvulkan1"
    ) from error

ffi = vulkan.ffi
vk = vulkan.lib
NULL = ffi.NULL

_OUT_OF_MEMORY = (vk.VK_ERROR_OUT_OF_DEVICE_MEMORY, vk.VK_ERROR_OUT_OF_HOST_MEMORY)


class VulkanError(BackendError):
    """A call failed, for another reason than memory."""


@functools.cache
def _structure_type(kind: str) -> dict[str, int]:
    if "sType" not in dict(ffi.typeof(kind).fields):
        return {}
    words = re.findall(r"KHR|[A-Z][a-z]+|\d", kind.removeprefix("Vk"))
    return {"sType": getattr(vk, "_".join(["VK_STRUCTURE_TYPE", *words]).upper())}


def fields(kind: str, **values: object) -> dict[str, object]:
    """A structure to embed in another, or in an array."""
    return {**_structure_type(kind), **values}


def new(kind: str, **values: object) -> Any:
    """A pointer to a structure, which keeps alive all that it points to."""
    return _keeping(ffi.new(f"{kind}*", fields(kind, **values)), values)


def array(kind: str, items: Sequence[object]) -> Any:
    return _keeping(ffi.new(f"{kind}[]", list(items)), items)


def text(value: str) -> Any:
    return ffi.new("char[]", value.encode())


def _keeping(pointer: Any, others: object) -> Any:
    # Adding 0 makes a plain pointer: ffi.gc would corrupt an array's length.
    return ffi.gc(pointer + 0, lambda _: (pointer, others))


class Calls:
    """`calls.QueueSubmit(...)` is vkQueueSubmit, and raises if that fails."""

    def __init__(self, find: Callable[[object, bytes], object], handle: object) -> None:
        self._find, self._handle = find, handle

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = ffi.cast(f"PFN_vk{name}", self._find(self._handle, f"vk{name}".encode()))
        if not function:
            raise VulkanError(f"the Vulkan driver lacks vk{name}")

        def checked(*arguments: object) -> None:
            result = function(*arguments)
            if result in _OUT_OF_MEMORY:
                raise LimitError("the Vulkan device is out of memory; hold fewer scenes at once")
            if result < 0:
                raise VulkanError(f"vk{name} gave {ffi.string(ffi.cast('VkResult', result))}")

        call = checked if ffi.typeof(function).result is ffi.typeof("VkResult") else function
        setattr(self, name, call)
        return call

    def result(self, name: str, kind: str, *arguments: object) -> Any:
        """What a call writes through its last argument."""
        written = ffi.new(f"{kind}*")
        getattr(self, name)(*arguments, written)
        return written[0]

    def listed(self, name: str, kind: str, *arguments: object) -> Any:
        """The array from a call that first gives a count."""
        count = ffi.new("uint32_t*")
        getattr(self, name)(*arguments, count, NULL)
        items = ffi.new(f"{kind}[]", count[0])
        getattr(self, name)(*arguments, count, items)
        return items
