"""Joining a Ray cluster, or starting one that keeps to this machine."""

import contextlib
import os
import pkgutil
import re
import socket
from collections.abc import Iterator
from types import ModuleType

import psutil

from hyperray.core.errors import BackendError, InputError
from hyperray.core.extras import require_extra
from hyperray.core.stopping import deadline_lifted, is_watching
from hyperray.core.threads import thread_count

_SERVER = re.compile(r"(?:ray://)?([\w.-]+|\[[\da-fA-F:.]+\]):(\d{1,5})")
_CONNECT_SECONDS = 30
_OBJECT_STORE_BYTES = 2**28  # frames go to files, never through Ray
_LOCAL_SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_worker_niceness": "0",  # or any other busy program would starve the workers
    # Despite its name, on every system this keeps Ray's servers to the loopback address.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
# Ray has no public option for these.
_LOCAL_REPLACEMENTS = [
    # The last setting above, which Ray reads on import.
    ("ray._private.ray_constants", "ENABLE_RAY_CLUSTER", False),
    # That server queries cloud metadata addresses, even with the dashboard and statistics off.
    ("ray._private.node:Node", "start_api_server", lambda *_, **__: None),
]


def import_ray() -> ModuleType:
    require_extra("ray", "--ray")
    import ray

    return ray


@contextlib.contextmanager
def connected(address: str) -> Iterator[None]:
    """Start Ray here or join a cluster, unless this process is on one already."""
    address, ray = _checked(address), import_ray()
    if ray.is_initialized():
        yield
        return
    options: dict[str, object] = {"log_to_driver": False, "logging_level": "error"}
    with contextlib.ExitStack() as stack:
        if address == "local":
            _keep_to_this_machine(stack)
            options |= {"include_dashboard": False, "object_store_memory": _OBJECT_STORE_BYTES}
            options["num_cpus"] = thread_count()
        stack.callback(ray.shutdown)
        if address == "local" and is_watching():
            stack.enter_context(_killed_by_a_signal())
        try:
            if server := _SERVER.fullmatch(address):
                # Ray would retry a wrong address for minutes.
                host, port = server[1].strip("[]"), int(server[2])
                socket.create_connection((host, port), _CONNECT_SECONDS).close()
            ray.init(address, **options)
        except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            raise BackendError(f"cannot use Ray at {address}: {error}") from None
        yield


@contextlib.contextmanager
def _killed_by_a_signal() -> Iterator[None]:
    """A command's children are all Ray's. They stop too slowly, and some would outlive it."""

    def kill() -> bool:
        for child in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
        return True

    with deadline_lifted(rescue=kill):
        try:
            yield
        except (KeyboardInterrupt, SystemExit):  # Ray's own handler takes SIGTERM
            kill()
            raise


def _checked(address: object) -> str:
    """Ray has other ways to ask for a new cluster, which would not keep to this machine."""
    text = str(address).strip()
    if text.lower() == "auto":
        text = os.environ.get("RAY_ADDRESS") or text
    if text.lower() in ("local", "auto"):
        return text.lower()
    if not ((server := _SERVER.fullmatch(text)) and int(server[2]) < 2**16):
        raise InputError(f"ray must be local, auto or such as HEAD:6379, not {text!r}")
    return text


def _keep_to_this_machine(stack: contextlib.ExitStack) -> None:
    """Until `stack` closes."""
    for name, value in _LOCAL_SETTINGS.items():
        if name in os.environ:
            stack.callback(os.environ.__setitem__, name, os.environ[name])
        else:
            stack.callback(os.environ.pop, name)
        os.environ[name] = value
    for place, name, replacement in _LOCAL_REPLACEMENTS:
        try:
            owner = pkgutil.resolve_name(place)
            stack.callback(setattr, owner, name, getattr(owner, name))
        except (ImportError, AttributeError):
            raise BackendError(
                f"hyperray cannot keep Ray {import_ray().__version__} to this machine, since it "
                f"has no {name}. Install Ray 2.61, or run `ray start --head` and give --ray auto"
            ) from None
        setattr(owner, name, replacement)
