"""Scene memory as an array of integer textures, which can be far larger than a buffer binding."""

from contextlib import ExitStack

import numpy as np
import wgpu

from hyperray.core.errors import LimitError
from hyperray.render.backends.gpu.ranges import Ranges
from hyperray.render.backends.gpu.session import Bytes, round_up

# As in shaders/memory.slang.
COLUMNS, LAYER_ROWS = 1 << 10, 1 << 12
MAX_LAYERS = 256
_TEXEL_BYTES = 16
_ROW_BYTES = COLUMNS * _TEXEL_BYTES
_USAGE = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_SRC | wgpu.TextureUsage.COPY_DST


class TextureHeap:
    """Allocates whole rows. It grows by a copy on the device, which keeps every address."""

    def __init__(self, gpu: wgpu.GPUDevice) -> None:
        self._gpu = gpu
        self._rows = 1  # the first is never handed out, since address 0 is null
        self._ranges = Ranges()
        self._texture = self._new_texture(self._rows)
        self.view = self._texture.create_view(dimension="2d-array")

    def allocate(self, size: int, owner: ExitStack) -> int:
        rows = -(-size // _ROW_BYTES)
        while (first := self._ranges.take(rows)) is None:
            self._grow(rows)
        owner.callback(self._ranges.give, first, rows)
        return first * _ROW_BYTES

    def write(self, address: int, data: Bytes) -> None:
        row = address // _ROW_BYTES
        while len(data):
            rows = min(len(data) // _ROW_BYTES, LAYER_ROWS - row % LAYER_ROWS)
            piece = data[: rows * _ROW_BYTES] if rows else data
            if len(piece) % _TEXEL_BYTES:
                piece = np.pad(piece, (0, -len(piece) % _TEXEL_BYTES))
            self._gpu.queue.write_texture(
                {"texture": self._texture, "origin": (0, row % LAYER_ROWS, row // LAYER_ROWS)},
                piece.data,
                {"bytes_per_row": _ROW_BYTES},
                (min(len(piece) // _TEXEL_BYTES, COLUMNS), max(rows, 1), 1),
            )
            data, row = data[len(piece) :], row + rows

    def _grow(self, extra_rows: int) -> None:
        most = MAX_LAYERS * LAYER_ROWS
        if self._rows == most or extra_rows >= most:
            raise LimitError(
                f"WebGPU holds at most {most * _ROW_BYTES / 2**30:g} GiB of scenes; "
                "hold fewer at once, or use another back end"
            )
        rows = max(self._rows + extra_rows, self._rows * 3 // 2, 64)
        rows = min(rows if rows < LAYER_ROWS else round_up(rows, LAYER_ROWS), most)
        texture = self._new_texture(rows)
        encoder = self._gpu.create_command_encoder()
        encoder.copy_texture_to_texture(
            {"texture": self._texture}, {"texture": texture}, self._texture.size
        )
        self._gpu.queue.submit([encoder.finish()])
        self._texture.destroy()
        self._ranges.give(self._rows, rows - self._rows)
        self._rows, self._texture = rows, texture
        self.view = texture.create_view(dimension="2d-array")

    def _new_texture(self, rows: int) -> wgpu.GPUTexture:
        size = (COLUMNS, min(rows, LAYER_ROWS), -(-rows // LAYER_ROWS))
        return self._gpu.create_texture(size=size, format="rgba32uint", usage=_USAGE)

    def close(self) -> None:
        self._texture.destroy()
