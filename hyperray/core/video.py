"""Stream frames into an H.264 file that plays in browsers."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import numeric_array, real_number, whole_number
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, as_path, atomic_path
from hyperray.core.memory import require_memory
from hyperray.core.threads import core_quota, thread_count

if TYPE_CHECKING:
    import av

Frames = NDArray[np.uint8]

FPS_RANGE = (0.01, 1000.0)
MAX_VIDEO_SIDE = 16_384

_CONTAINERS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska"}
_ENCODER_OPTIONS = {
    "preset": "veryfast",
    "crf": "19",
    # The frames are sRGB, stored as limited-range BT.709. Untagged, each player guesses.
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
    "colorspace": "bt709",
    "color_range": "tv",
}
_WAITING_BATCHES = 2
# The encoder holds some dozens of frames, to look ahead and to refer back to.
_ENCODER_BYTES_PER_PIXEL = 200


def write_video(path: PathLike, frames: Iterable[ArrayLike], fps: float = 30.0) -> None:
    """Write sRGB bytes as an H.264 video.

    Args:
        path: An .mp4, .mov or .mkv file.
        frames: An (N, H, W, 3) uint8 array, or any iterable of (H, W, 3) frames or of such batches.
        fps: Frames a second.
    """
    if not isinstance(frames, Iterable) or isinstance(frames, Mapping | str):
        raise InputError(f"frames must be images, such as a render's ['rgb'], not {type(frames)}")
    with contextlib.ExitStack() as stack:
        write = None
        for item in frames:
            batch = np.array(numeric_array("frames", item, (..., None, None, 3)), ndmin=4)
            height, width = batch.shape[-3:-1]
            write = write or stack.enter_context(video_writer(path, width, height, fps))
            write(batch)
        if write is None:
            raise InputError(f"cannot write {path}: a video needs at least one frame")


@contextlib.contextmanager
def video_writer(
    path: PathLike, width: int, height: int, fps: float
) -> Iterator[Callable[[Frames], None]]:
    """Yield a function that appends (N, height, width, 3) sRGB frames, and keeps their array.

    Frames are encoded on another thread, while the caller makes the next. The file appears only
    if the block succeeds. H.264 needs even sides, so an odd one repeats its last row or column.
    """
    import av  # which would add a fifth to the time of `import hyperray`

    container_format = _container_format(path)
    rate = Fraction(real_number("fps", fps, *FPS_RANGE)).limit_denominator(1001)
    size = f"a video of {width}×{height} pixels"
    if max(whole_number("width", width, 1), whole_number("height", height, 1)) > MAX_VIDEO_SIDE:
        raise LimitError(f"{size} is past the limit of {MAX_VIDEO_SIDE} a side")
    require_memory(width * height * _ENCODER_BYTES_PER_PIXEL, size)
    # faststart puts the index first, so that a browser plays while it downloads.
    muxing = {} if container_format == "matroska" else {"movflags": "+faststart"}

    with (
        atomic_path(path) as draft,
        _naming_errors(path),
        av.open(str(draft), "w", format=container_format, options=muxing) as container,
        ThreadPoolExecutor(1, "encoder") as encoder,
    ):
        stream = container.add_stream("libx264", rate=rate, options=dict(_ENCODER_OPTIONS))
        stream.width, stream.height = width + width % 2, height + height % 2
        stream.pix_fmt = "yuv420p"
        stream.thread_type = "FRAME"
        stream.thread_count = thread_count() if core_quota() else 0  # 0 is the encoder's choice
        waiting: deque[Future[None]] = deque()

        def encode(frames: Frames) -> None:
            for pixels in frames:
                container.mux(stream.encode(_yuv_frame(pixels)))

        def write(frames: Frames) -> None:
            if frames.dtype != np.uint8 or frames.shape[1:] != (height, width, 3):
                raise InputError(
                    f"frames must be uint8 of shape (N, {height}, {width}, 3), "
                    f"not {frames.dtype} of shape {frames.shape}"
                )
            if len(waiting) >= _WAITING_BATCHES:
                waiting.popleft().result()
            waiting.append(encoder.submit(encode, frames))

        yield write
        if not waiting:
            raise InputError(f"cannot write {path}: a video needs at least one frame")
        for batch in waiting:
            batch.result()
        container.mux(stream.encode(None))


def _container_format(path: PathLike) -> str:
    suffix = as_path("the video", path).suffix.lower()
    if suffix not in _CONTAINERS:
        raise InputError(f"cannot write {path}: a video's name ends in {', '.join(_CONTAINERS)}")
    return _CONTAINERS[suffix]


@contextlib.contextmanager
def _naming_errors(path: PathLike) -> Iterator[None]:
    import av

    try:
        yield
    except av.FFmpegError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _yuv_frame(pixels: Frames) -> "av.VideoFrame":
    import av
    from av.video.reformatter import ColorRange, Colorspace, Interpolation

    height, width, _ = pixels.shape
    if height % 2 or width % 2:
        pixels = np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), mode="edge")
    return av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), format="rgb24").reformat(
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        interpolation=Interpolation.AREA,
    )
