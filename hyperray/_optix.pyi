import numpy as np
from numpy.typing import NDArray

VERSION: str

class OptixError(Exception): ...

def instance_records(
    transforms: NDArray[np.float32], ids: NDArray[np.uint32], handles: NDArray[np.uint64], /
) -> NDArray[np.uint8]: ...

class BuildInput:
    @staticmethod
    def triangles(vertices: int, opaque_count: int, count: int, /) -> BuildInput: ...
    @staticmethod
    def instances(records: int, count: int, /) -> BuildInput: ...

class Pipeline:
    @property
    def shader_table(self) -> bytes: ...
    def launch(
        self, stream: int, table: int, record: int, columns: int, rows: int, cameras: int, /
    ) -> None: ...

class Context:
    def __init__(self, cuda_context: int, stream: int, ptx: bytes, /) -> None: ...
    def pipeline(self, kernel: str, /) -> Pipeline: ...
    def build_sizes(self, source: BuildInput, /) -> tuple[int, int]: ...
    def build(
        self,
        source: BuildInput,
        work: int,
        work_bytes: int,
        output: int,
        output_bytes: int,
        compact_size_at: int,
        /,
    ) -> int: ...
    def compact(self, handle: int, output: int, output_bytes: int, /) -> int: ...
