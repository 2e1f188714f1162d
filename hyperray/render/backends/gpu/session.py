"""What the shared host side asks of one GPU API.

Device memory is one space of 64-bit addresses, in which 0 is null; see shaders/memory.slang.
Whatever is made for an `owner` is freed when that closes. Failures are BackendError, or LimitError
where memory runs out.
"""

from contextlib import AbstractContextManager, ExitStack
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from hyperray.core.files import shipped_path
from hyperray.render.backends.dlpack import DeviceArrays

Bytes = NDArray[np.uint8]

# The entry points of every shader, and of its twins for lighting and for scans.
KERNELS = ("geometry", "unlit", "lit", "general_geometry", "general_unlit", "general_lit")
LIGHTING_KERNELS = ("baked", "general_baked", "photo")
SCAN_KERNELS = ("scan_geometry", "scan_unlit", "scan_lit", "scan_baked", "scan_photo")
GROUP_SIDE = 8  # of a compute kernel's workgroup
# Of a pass. An integrated GPU that traces ten million rays a second takes 0.4 s.
MAX_RAYS, MAX_RAYS_IF_DISCRETE = 1 << 22, 1 << 24


class Grid(NamedTuple):
    """The threads of one pass."""

    columns: int
    rows: int
    cameras: int

    @property
    def groups(self) -> tuple[int, int, int]:
        return -(-self.columns // GROUP_SIDE), -(-self.rows // GROUP_SIDE), self.cameras


class Lane(Protocol):
    """The buffers of one pass in flight. They are kept for the next pass."""

    def reserve(self, input_bytes: int, output_bytes: int) -> tuple[int, int]:
        """The addresses of at least this much input and output."""

    def start(self, inputs: Bytes, kernel: str, grid: Grid, output_bytes: int) -> None:
        """Queue the upload, the kernel, and the download of this much output, if any."""

    def finish(self) -> AbstractContextManager[Bytes]:
        """Wait, and lend the output."""

    def close(self) -> None: ...


class Accelerator(Protocol):
    """Builds the driver's own acceleration structures, and returns their handles."""

    def build_triangles(
        self, vertices: NDArray[np.float32], opaque_count: int, owner: ExitStack
    ) -> int:
        """Of (N, 3, 3) vertices, the first `opaque_count` are one group and the rest another."""

    def build_instances(
        self,
        transforms: NDArray[np.float32],
        ids: NDArray[np.intp],
        handles: NDArray[np.uint64],
        owner: ExitStack,
    ) -> int:
        """Transforms are (N, 3, 4), from object to world."""


class Session(Protocol):
    """One Renderer's memory on a device. Devices and compiled kernels last for the process."""

    device: str
    is_software: bool
    max_rays: int  # per pass; a desktop resets a GPU that is busy for two seconds

    @property
    def accelerator(self) -> Accelerator | None:
        """None where the kernels walk our own BVH."""

    @property
    def device_arrays(self) -> DeviceArrays | None: ...

    def active(self) -> AbstractContextManager[None]:
        """Surrounds every other call: it locks the device, and translates the API's errors."""

    def store(self, data: Bytes, owner: ExitStack) -> int:
        """The address of a copy of at least one byte, aligned to 16 bytes or more."""

    def allocate_sums(self, size: int, owner: ExitStack) -> int:
        """The address of the one block that kernels both write and read, in the order of passes."""

    def open_lane(self) -> Lane: ...

    def close(self) -> None: ...


def shader_name(kernel: str, name: str) -> str:
    """Of the generated file that holds a kernel, given that of the one that holds `geometry`."""
    if kernel in SCAN_KERNELS:
        return f"scan_{name}"
    return f"lighting_{name}" if kernel in LIGHTING_KERNELS else name


def shader_code(name: str) -> bytes:
    return shipped_path(f"shaders/generated/{name}").read_bytes()


def as_bytes(array: NDArray[np.generic]) -> Bytes:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)


def round_up(size: int, step: int) -> int:
    return -(-size // step) * step
