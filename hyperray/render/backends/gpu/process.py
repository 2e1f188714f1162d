"""Devices are opened once per process, and do not survive a fork."""

import contextlib
import os
import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Protocol, TypeVar

from hyperray.core.errors import BackendError


class Device(Protocol):
    @property
    def lost(self) -> bool: ...


SomeDevice = TypeVar("SomeDevice", bound=Device)

FORKED = (
    "a GPU driver was loaded before this process forked, and cannot be used in the child; "
    'start workers with multiprocessing\'s "spawn" method, or use backend="cpu" there'
)
_KEEP_MESAS_LAYER = ("XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME", "NODEVICE_SELECT")

_devices: dict[Hashable, Any] = {}
_opening = threading.RLock()
_driver_process: int | None = None


def drivers_inherited() -> bool:
    """Whether a parent process loaded a driver, whose threads this one lacks."""
    return _driver_process not in (None, os.getpid())


def require_own_drivers() -> None:
    if drivers_inherited():
        raise BackendError(FORKED)


@contextlib.contextmanager
def loading_drivers() -> Iterator[None]:
    """Surrounds whatever may load one."""
    global _driver_process
    require_own_drivers()
    _driver_process = os.getpid()
    with _opening, contextlib.ExitStack() as stack:
        # Mesa's layer for sorting devices asks Wayland, which prints errors if there is none.
        if os.environ.keys().isdisjoint(_KEEP_MESAS_LAYER):
            os.environ["NODEVICE_SELECT"] = "1"
            stack.callback(os.environ.pop, "NODEVICE_SELECT")
        yield


def shared_device(key: Hashable, open_device: Callable[[], SomeDevice]) -> SomeDevice:
    """The device of this key, opened on first use and again after it was lost."""
    require_own_drivers()
    with _opening:
        if key not in _devices or _devices[key].lost:
            with loading_drivers():
                _devices[key] = open_device()
        device: SomeDevice = _devices[key]
        return device
