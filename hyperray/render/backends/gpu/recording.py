"""A Session with no device. It notes what WebGPU would be given, for a browser to replay."""

import contextlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from hyperray._render import LAUNCH_RECORD
from hyperray.render.backends.gpu.session import MAX_RAYS, Bytes, Grid, round_up

ROW_BYTES = 16 << 10  # of the heap's texture, as in shaders/memory.slang
INPUT_ADDRESS = 16  # each pass's inputs go to the first row, after the null address
_OUTPUT_ADDRESS = 1 << 32  # as in webgpu/session.py


class RecordedPass(NamedTuple):
    kernel: str
    grid: Grid
    inputs: bytes  # for INPUT_ADDRESS
    pose_offset: int  # of its first camera's seven float32, in `inputs`
    output_bytes: int


class RecordingSession:
    """Nothing is ever freed, and every output is zero."""

    device = "a browser"
    is_software = False
    max_rays = MAX_RAYS
    accelerator = None
    device_arrays = None

    def __init__(self) -> None:
        self.heap = bytearray(ROW_BYTES)
        self.passes: list[RecordedPass] = []

    def active(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def store(self, data: Bytes, owner: ExitStack) -> int:
        address = round_up(len(self.heap), 16)
        self.heap += bytes(address - len(self.heap))
        self.heap += data.data
        return address

    def allocate_sums(self, size: int, owner: ExitStack) -> int:
        return _OUTPUT_ADDRESS

    def open_lane(self) -> "_Lane":
        return _Lane(self.passes)

    def close(self) -> None:
        pass


class _Lane:
    def __init__(self, passes: list[RecordedPass]) -> None:
        self._passes, self._output_bytes = passes, 0

    def reserve(self, input_bytes: int, output_bytes: int) -> tuple[int, int]:
        assert INPUT_ADDRESS + input_bytes <= ROW_BYTES
        self._output_bytes = output_bytes
        return INPUT_ADDRESS, _OUTPUT_ADDRESS

    def start(self, inputs: Bytes, kernel: str, grid: Grid, output_bytes: int) -> None:
        poses = inputs[: LAUNCH_RECORD.itemsize].view(LAUNCH_RECORD)[0]["poses"]
        offset = int(poses["words"]) - INPUT_ADDRESS
        self._passes.append(RecordedPass(kernel, grid, inputs.tobytes(), offset, output_bytes))

    @contextlib.contextmanager
    def finish(self) -> Iterator[Bytes]:
        yield np.zeros(self._output_bytes, np.uint8)

    def close(self) -> None:
        pass
