"""Encoded pictures to Images, several at a time."""

import contextlib
import io
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from hyperray.core.errors import LimitError, SceneError
from hyperray.core.memory import require_memory
from hyperray.core.threads import thread_count
from hyperray.scene.material import MAX_TEXTURE_SIDE, Image
from hyperray.scene.reading import BAD_TEXTURES, MissingDecoderError, decoder, decoding

# Left to itself, Pillow would also try formats that run outside programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "TGA")
_BASIS_SIGNATURES = (b"\xabKTX 20\xbb", b"sB")
_MAX_THREADS = 8
_LIMIT_LOCK = threading.Lock()

Pixels = NDArray[np.uint8]


class _Header(NamedTuple):
    width: int
    height: int
    decode: Callable[[], Pixels]


class TextureImages:
    """Decodes a model's images. One that cannot be read is an error, or else is counted."""

    def __init__(self, skip_bad: bool, skipped: Counter[str]) -> None:
        self._skip_bad, self._skipped = skip_bad, skipped

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Around any step of reading one image."""
        try:
            yield
        except MissingDecoderError:
            raise
        except (SceneError, LimitError) as error:
            if not self._skip_bad:
                advice = "--skip-bad-textures (skip_bad_textures=True) loads the model without it"
                raise type(error)(f"{error}; {advice}") from error.__cause__
            self._skipped[BAD_TEXTURES] += 1

    def decode(self, encoded: Mapping[str, bytes | memoryview]) -> dict[str, Image]:
        """Images under the same keys, which name them in errors. Sizes are checked first."""
        headers: dict[str, _Header] = {}
        images = {}

        def decode(name: str) -> Image:
            with decoding(name):
                pixels = headers.pop(name).decode()
            opaque = pixels.shape[2] == 4 and pixels[..., 3].min() == 255
            return Image(pixels[..., :3] if opaque else pixels)

        with _our_size_limit():
            for name, data in encoded.items():
                with self.reading():
                    headers[name] = _header(name, data)
            texels = sum(header.width * header.height for header in headers.values())
            require_memory(2 * 4 * texels, f"decoding {texels:,} texels")
            pool = ThreadPoolExecutor(min(thread_count(None), _MAX_THREADS))
            try:
                for name, job in [(name, pool.submit(decode, name)) for name in list(headers)]:
                    with self.reading():
                        images[name] = job.result()
            finally:
                pool.shutdown(cancel_futures=True)
        return images


def rgba_of(name: str, data: bytes) -> Pixels:
    """Four channels, of a picture that holds numbers and not a texture."""
    with _our_size_limit():
        header = _header(name, data)
    require_memory(8 * header.width * header.height, f"decoding {name}")
    with decoding(name):
        pixels = header.decode()
    return np.pad(pixels, ((0, 0), (0, 0), (0, 4 - pixels.shape[2])), constant_values=255)


@contextlib.contextmanager
def _our_size_limit() -> Iterator[None]:
    """Pillow has one limit for the whole process, and takes a scan's texture for an attack."""
    with _LIMIT_LOCK:
        usual, PIL.Image.MAX_IMAGE_PIXELS = PIL.Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            PIL.Image.MAX_IMAGE_PIXELS = usual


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
    if picture.mode == "F":  # `convert` would make it black
        raise SceneError(f"{name} holds floating-point values, not colours")

    def decode() -> Pixels:
        if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            return np.repeat((np.asarray(picture) >> 8).astype(np.uint8)[..., None], 3, axis=2)
        mode = "RGBA" if picture.has_transparency_data else "RGB"
        return np.asarray(picture if picture.mode == mode else picture.convert(mode))

    return _Header(picture.width, picture.height, decode)
