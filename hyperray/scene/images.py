"""Encoded pictures to Images, several at a time."""

import io
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.memory import require_memory
from hyperray.core.threads import thread_count
from hyperray.scene.material import MAX_TEXTURE_SIDE, Image
from hyperray.scene.reading import decoder, decoding

# Left to itself, Pillow would also try formats that run outside programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "TGA")
_BASIS_SIGNATURES = (b"\xabKTX 20\xbb", b"sB")
_MAX_THREADS = 8

Pixels = NDArray[np.uint8]


class _Header(NamedTuple):
    width: int
    height: int
    decode: Callable[[], Pixels]


def decode_images(encoded: Mapping[str, bytes | memoryview]) -> dict[str, Image]:
    """Images under the same keys, which name them in errors. Sizes are checked first."""
    headers = {name: _header(name, data) for name, data in encoded.items()}
    texels = sum(header.width * header.height for header in headers.values())
    require_memory(2 * 4 * texels, f"decoding {texels:,} texels")

    def decode(name: str) -> Image:
        with decoding(name):
            pixels = headers.pop(name).decode()
        opaque = pixels.shape[2] == 4 and pixels[..., 3].min() == 255
        return Image(pixels[..., :3] if opaque else pixels)

    with ThreadPoolExecutor(min(thread_count(None), _MAX_THREADS)) as pool:
        return dict(zip(encoded, pool.map(decode, encoded), strict=True))


def _header(name: str, data: bytes | memoryview) -> _Header:
    with decoding(name):
        is_basis = bytes(data[:8]).startswith(_BASIS_SIGNATURES)
        header = _basis_header(name, data) if is_basis else _pillow_header(name, data)
    if max(header.width, header.height) > MAX_TEXTURE_SIDE:
        raise LimitError(
            f"{name} has {header.width}×{header.height} pixels, past the limit of "
            f"{MAX_TEXTURE_SIDE} a side"
        )
    return header


def _basis_header(name: str, data: bytes | memoryview) -> _Header:
    texture = decoder("opengl_basisu", "ktx2", f"{name}, a Basis texture,").open(bytes(data))

    def decode() -> Pixels:
        pixels: Pixels = texture.transcode("rgba8", level=0).data
        return pixels[::-1] if texture.y_flipped else pixels

    return _Header(texture.width, texture.height, decode)


def _pillow_header(name: str, data: bytes | memoryview) -> _Header:
    try:
        picture = PIL.Image.open(io.BytesIO(data), formats=_FORMATS)
    except PIL.UnidentifiedImageError:
        raise SceneError(f"{name} is not a {', '.join(_FORMATS)} or KTX2 image") from None
    except PIL.Image.DecompressionBombError as error:
        raise LimitError(f"{name} is too large: {error}") from None

    def decode() -> Pixels:
        if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            return np.repeat((np.asarray(picture) >> 8).astype(np.uint8)[..., None], 3, axis=2)
        mode = "RGBA" if picture.has_transparency_data else "RGB"
        return np.asarray(picture if picture.mode == mode else picture.convert(mode))

    return _Header(picture.width, picture.height, decode)
