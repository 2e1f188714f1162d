"""Arrays as the bytes of files, and back. Unknown depth is +inf, and unknown flow is NaN."""

import contextlib
import functools
import io
import struct
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import deflate
import numpy as np

from hyperray.core.arrays import Array

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_JPEG_SIGNATURE = b"\xff\xd8\xff"
_UP_FILTER = 2
_FLO_UNKNOWN = 1e10


class Codec(NamedTuple):
    """`decode` raises ValueError for damaged bytes. It is within `error` of what was encoded."""

    suffix: str
    encode: Callable[[Array], bytes]
    decode: Callable[[bytes], Array]
    error: float = 0.0
    reach: float = np.inf  # values from here up are stored as unknown

    def holds(self, depth: Array) -> bool:
        return self.reach == np.inf or not (np.isfinite(depth) & (depth >= self.reach)).any()


def max_encoded_bytes(pixels: int) -> int:
    """Of any output of an image: three floats a pixel, with room to spare."""
    return 16 * pixels + 2**16


def require_pixels(data: bytes, pixels: int) -> bytes:
    """Refuse an image that would unpack to more, as a small file can."""
    width = height = 0
    if data.startswith(_SIGNATURE) and len(data) >= 24:
        width, height = struct.unpack_from(">II", data, 16)
    elif data.startswith(_JPEG_SIGNATURE):
        with _opened(data, "JPEG") as image:
            width, height = image.size
    if width * height > pixels:
        raise ValueError(f"its image of {width:,}×{height:,} is larger than its camera's")
    return data


def encode_png(pixels: Array) -> bytes:
    """Grey (H, W) or colour (H, W, 3), of uint8 or uint16.

    Pillow at its quickest takes as long as rendering does, and has no 16-bit colour.
    """
    height, width = pixels.shape[:2]
    plain = np.ascontiguousarray(pixels, pixels.dtype.newbyteorder(">"))
    plain = plain.view(np.uint8).reshape(height, -1)
    rows = np.empty((height, 1 + plain.shape[1]), np.uint8)
    rows[:, 0], rows[0, 1:] = _UP_FILTER, plain[0]
    np.subtract(plain[1:], plain[:-1], out=rows[1:, 1:])
    header = struct.pack(">IIBB3x", width, height, 8 * pixels.itemsize, 2 * (pixels.ndim == 3))
    # zlib takes over twice as long. ISA-L is quicker, but its bytes vary from run to run.
    data = deflate.zlib_compress(rows.data, 1)
    chunks = (b"IHDR" + header, b"IDAT" + data, b"IEND")
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", deflate.crc32(chunk))
        for chunk in chunks
    )


@contextlib.contextmanager
def _opened(data: bytes, kind: str) -> Iterator[Any]:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=[kind]) as image:
            yield image
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError(f"it is not a whole {kind} ({type(error).__name__})") from None


def decode_png(data: bytes) -> Array:
    with _opened(data, "PNG") as image:
        return np.array(image)


def _encode_jpeg(rgb: Array) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "JPEG", quality=95, subsampling=0)
    return file.getvalue()


def _decode_jpeg(data: bytes) -> Array:
    with _opened(data, "JPEG") as image:
        return np.array(image)


def encode_npy(array: Array) -> bytes:
    return _npy_header(array.dtype, array.shape) + np.ascontiguousarray(array).data


@functools.lru_cache
def _npy_header(dtype: np.dtype[np.generic], shape: tuple[int, ...]) -> bytes:
    header = io.BytesIO()
    fields = {"descr": dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(header, fields)
    return header.getvalue()


def decode_npy(data: bytes) -> Array:
    try:
        array: Array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # a damaged header fails in Python's parser, in many ways
        raise ValueError(f"it is not a whole NumPy array ({error})") from None
    return array


def _depth_png(steps: int) -> Codec:
    """`steps` to the metre. 0 is a miss, or a depth that 16 bits cannot hold."""

    def encode(depth: Array) -> bytes:
        scaled = np.rint(depth.astype(np.float64) * steps)
        return encode_png(np.where((scaled > 0) & (scaled < 2**16), scaled, 0).astype(np.uint16))

    def decode(data: bytes) -> Array:
        scaled = decode_png(data)
        return np.where(scaled > 0, scaled / steps, np.inf).astype(np.float32)

    return Codec("png", encode, decode, 0.5 / steps, (2**16 - 1) / steps)


def _encode_millimetres(depth: Array) -> bytes:
    return encode_npy(np.where(np.isfinite(depth), depth * 1000, 0).astype(np.float32))


def _decode_millimetres(data: bytes) -> Array:
    scaled = decode_npy(data)
    return np.where(scaled > 0, scaled / 1000, np.inf).astype(np.float32)


def _encode_kitti_flow(flow: Array) -> bytes:
    scaled = np.rint(flow.astype(np.float64) * 64) + 2**15
    valid = ((scaled >= 0) & (scaled < 2**16)).all(axis=-1, keepdims=True)
    return encode_png(np.dstack([np.where(valid, scaled, 0), valid]).astype(np.uint16))


def _decode_kitti_flow(data: bytes) -> Array:
    import av

    try:
        (frame,) = av.CodecContext.create("png", "r").decode(av.Packet(data))
        stored = frame.to_ndarray(format="rgb48le")
    except av.FFmpegError as error:
        raise ValueError(f"it is not a whole PNG ({error.strerror})") from None
    flow = (stored[..., :2].astype(np.float32) - 2**15) / 64
    return np.where(stored[..., 2:] > 0, flow, np.float32(np.nan))


def _encode_flo(flow: Array) -> bytes:
    values = np.where(np.isnan(flow), _FLO_UNKNOWN, flow).astype("<f4")
    return b"PIEH" + struct.pack("<ii", flow.shape[1], flow.shape[0]) + values.tobytes()


def _decode_flo(data: bytes) -> Array:
    if data[:4] != b"PIEH":
        raise ValueError("it is not a .flo file")
    width, height = np.frombuffer(data, "<i4", 2, offset=4)
    values = np.frombuffer(data, "<f4", offset=12).reshape(height, width, 2)
    return np.where(abs(values) > 1e9, np.float32(np.nan), values)


PNG = Codec("png", encode_png, decode_png)
GREY_PNG = Codec(
    "png", lambda rgb: encode_png(rgb[..., 0]), lambda data: np.dstack([decode_png(data)] * 3)
)
JPEG = Codec("jpg", _encode_jpeg, _decode_jpeg)
NPY = Codec("npy", encode_npy, decode_npy)
KITTI_DEPTH, MILLIMETRE_DEPTH = _depth_png(256), _depth_png(1000)
FAR_MILLIMETRE_DEPTH = Codec("npy", _encode_millimetres, _decode_millimetres)
KITTI_FLOW = Codec("png", _encode_kitti_flow, _decode_kitti_flow, 0.5 / 64, 511.99)
FLO = Codec("flo", _encode_flo, _decode_flo)
