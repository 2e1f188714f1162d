"""The limits of a container or a batch job, which can be far below the host's cores and memory."""

import contextlib
import math
from collections.abc import Iterator
from pathlib import Path

_MEMBERSHIPS, _MOUNT = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def core_limits() -> Iterator[int]:
    for folder in _folders("cpu"):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # v2 and v1
            match _numbers(folder, names):
                case [quota, period] if quota > 0 and period > 0:
                    yield math.ceil(quota / period)


def memory_limits() -> Iterator[int]:
    for folder in _folders("memory"):
        for name in ("memory.max", "memory.limit_in_bytes"):
            yield from _numbers(folder, [name])


def _numbers(folder: Path, names: list[str]) -> list[int]:
    """None where a file is absent, or says "max"."""
    try:
        return [int(word) for name in names for word in (folder / name).read_bytes().split()]
    except (OSError, ValueError):
        return []


def _folders(controller: str) -> set[Path]:
    """This process's groups and those above them. A container may see its own at the top."""
    folders = {_MOUNT, _MOUNT / controller}
    with contextlib.suppress(OSError, ValueError):
        for line in _MEMBERSHIPS.read_text("utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                group = Path(name.lstrip("/"))
                folders |= {_MOUNT / controllers / each for each in (group, *group.parents)}
    return folders
