from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]
_Records = NDArray[np.void]

COMPRESSED_NODE: np.dtype[np.void]
LEAF_TRIANGLE: np.dtype[np.void]
MAX_WIDE_DEPTH: int

def triangle_tree(
    triangles: _Bytes, threads: int, /
) -> tuple[_Records, _Records, NDArray[np.float32]]: ...
def box_tree(
    boxes: NDArray[np.float32], threads: int, /
) -> tuple[_Records, NDArray[np.uint32]]: ...
def triangles_with_area(triangles: _Bytes, /) -> NDArray[np.uint32]: ...
def export_tensor(
    owner: object,
    address: int,
    shape: Sequence[int],
    type_code: int,
    bits: int,
    device: tuple[int, int],
    versioned: bool,
    is_copy: bool,
    /,
) -> object: ...

class ImportedTensor:
    address: int
    shape: list[int]
    strides: list[int]
    type_code: int
    bits: int
    writes_through: bool
    def __init__(self, capsule: object, /) -> None: ...
