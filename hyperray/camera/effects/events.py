"""An event camera: each pixel reports when its log intensity has moved by a threshold."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.camera import MAX_IMAGE_SIDE
from hyperray.camera.effects.batches import checked_rgb, pieces
from hyperray.camera.effects.draws import image_keys, normal
from hyperray.core.checks import broadcast, real_array, real_number, whole_array
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.poses import Floats
from hyperray.core.srgb import decode_srgb

EVENT = np.dtype(
    [("t", "f8"), ("camera", "u4"), ("x", "u2"), ("y", "u2"), ("polarity", "i1")], align=True
)
MIN_THRESHOLD = 0.01

_LUMINANCE = (0.2126, 0.7152, 0.0722)
_TICKS = 2**24  # in a frame interval; as fine as float32 can tell
_SLACK = 1e-4  # of a threshold, so that a return to an earlier level fires whatever the rounding
_BYTES_PER_EVENT = 128

Images = NDArray[np.float32]


class _State(NamedTuple):
    level: Images  # log intensity in the last frame
    reference: Images  # and at each pixel's last event
    time: Floats  # NaN before a camera's first frame


class EventCamera:
    """N event cameras, whose size the first frame sets. That frame gives no events.

    Args:
        threshold: The change of ln(luminance + dark) that makes an event, or a pair
            (brighter, darker). It is at least 0.01.
        mismatch: The standard deviation of the log of each pixel's own factor on its thresholds.
        dark: The luminance, with white as 1, below which changes fade out.
        seed: Fixes the mismatch, with `world` and `sensor`.
        world: (N,) numbers of each camera's world; by default 0 to N − 1.
        sensor: A name that tells apart the cameras of one world.
    """

    def __init__(
        self,
        threshold: float | tuple[float, float] = 0.2,
        *,
        mismatch: float = 0.0,
        dark: float = 0.005,
        seed: int = 0,
        world: ArrayLike | None = None,
        sensor: str = "",
    ) -> None:
        pair = broadcast("threshold", real_array("threshold", threshold, (...,), "f8"), (2,))
        self._nominal = [real_number("threshold", value, MIN_THRESHOLD, 100) for value in pair]
        self._mismatch = real_number("mismatch", mismatch, 0, 1)
        self._dark = real_number("dark", dark, 1e-6, 1)
        worlds = None if world is None else whole_array("world", world, (...,)).copy()
        self._keys = functools.partial(
            image_keys, purpose="thresholds", seed=seed, sensor=sensor, world=worlds, frame=0
        )
        self._keys(1 if worlds is None else worlds.size)  # refuses bad arguments now
        self._state: _State | None = None
        self._thresholds: list[Images] = []

    def events(self, rgb: ArrayLike, time: ArrayLike) -> NDArray[np.void]:
        """Records (t, camera, x, y, polarity) since the last frame, by camera and then by time.

        Args:
            rgb: (N, H, W, 3) uint8 frames.
            time: When they were taken, in seconds: one number, or (N,). It must increase.
        """
        counts, before, after = self._advance(rgb, time)
        total = int(np.abs(counts).sum(dtype=np.int64))
        require_memory(total * _BYTES_PER_EVENT, f"a list of {total:,} events")
        records, start = np.zeros(total, EVENT), 0
        for piece in pieces(counts):
            order = _ordered(counts[piece], before, after, piece)
            part = records[start : start + len(order)]
            start += len(order)
            cameras, ticks, pixels = _fields(order, counts[0].size)
            cameras += piece.start
            early = (_TICKS - 1 - ticks) / _TICKS * (after.time - before.time)[cameras]
            part["t"], part["camera"] = after.time[cameras] - early, cameras
            part["y"], part["x"] = np.divmod((pixels >> 1).astype(np.int32), counts.shape[2])
            part["polarity"] = 2 * (pixels & 1) - 1
        self._state = after
        return records

    def counts(self, rgb: ArrayLike, time: ArrayLike) -> NDArray[np.int16]:
        """In place of `events`, and faster: (N, H, W) sums of the polarities that it would give.

        Args:
            rgb: (N, H, W, 3) uint8 frames.
            time: When they were taken, in seconds: one number, or (N,). It must increase.
        """
        counts, _, self._state = self._advance(rgb, time)
        return counts

    def reset(self, mask: ArrayLike | None = None) -> None:
        """Forget the last frame.

        Args:
            mask: (N,) booleans that choose the cameras; by default all.
        """
        if mask is None or self._state is None:
            self._state = None
            return
        chosen, times = np.asarray(mask), self._state.time
        if chosen.dtype != bool or chosen.shape != times.shape:
            raise InputError(
                f"mask must be {len(times)} booleans, not {chosen.dtype} of shape {chosen.shape}"
            )
        times[chosen] = np.nan

    def _advance(self, rgb: ArrayLike, time: ArrayLike) -> tuple[NDArray[np.int16], _State, _State]:
        frames = checked_rgb(rgb)
        shape = frames.shape[:3]
        times = broadcast("time", real_array("time", time, (...,), np.float64), shape[:1])
        before = self._state or self._first_state(shape)
        if shape != before.level.shape:
            raise InputError(
                f"rgb has shape {frames.shape} after {(*before.level.shape, 3)}; reset() first"
            )
        if (late := np.flatnonzero(times <= before.time)).size:
            raise InputError(
                f"time must increase, but {times[late[0]]} follows {before.time[late[0]]}"
            )
        after = _State(np.empty_like(before.level), np.empty_like(before.level), times.copy())
        counts, fresh = np.empty(shape, np.int16), np.isnan(before.time)
        for piece in pieces(counts):
            level = after.level[piece] = np.log(_luminance(frames[piece]) + self._dark)
            reference = np.where(fresh[piece, None, None], level, before.reference[piece])
            change, moved = level - reference, level != before.level[piece]
            up, down = (threshold[piece] for threshold in self._thresholds)
            size = np.where(change > 0, up, down)
            steps = np.trunc(change / size + np.copysign(_SLACK, change)) * moved
            counts[piece], after.reference[piece] = steps, reference + steps * size
        return counts, before, after

    def _first_state(self, shape: tuple[int, ...]) -> _State:
        if max(shape[1:]) > MAX_IMAGE_SIDE:
            raise InputError(f"images of {shape[2]}×{shape[1]} are past {MAX_IMAGE_SIDE} a side")
        pixels = shape[1:] if self._mismatch else (1, 1)
        factors = np.exp(self._mismatch * normal(self._keys(shape[0]), pixels))
        self._thresholds = [np.maximum(value * factors, MIN_THRESHOLD) for value in self._nominal]
        blank = np.zeros(shape, np.float32)
        return _State(blank, blank, np.full(shape[0], np.nan))


@functools.cache
def _channel_tables() -> Images:
    return np.outer(_LUMINANCE, decode_srgb(np.arange(256, dtype=np.uint8))).astype(np.float32)


def _luminance(rgb: NDArray[np.uint8]) -> Images:
    red, green, blue = (_channel_tables()[i].take(rgb[..., i], mode="wrap") for i in range(3))
    return np.asarray(red + green + blue)


def _ordered(
    counts: NDArray[np.int16], before: _State, after: _State, piece: slice
) -> NDArray[np.int64]:
    """Each event as one sortable number: camera, tick, pixel and polarity, from the top bits."""
    places = np.flatnonzero(counts != 0)
    signed = counts.take(places)
    many = np.abs(signed)
    first, last, old, new = (
        image[piece].take(places)
        for image in (before.level, after.level, before.reference, after.reference)
    )
    cameras, pixels = np.divmod(places, counts[0].size)
    shift = _pixel_bits(counts[0].size)
    codes = (cameras * _TICKS << shift | pixels << 1 | (signed > 0)).repeat(many)
    # Log intensity is taken to move evenly between frames, and meets a level at each event.
    number = np.arange(1, len(codes) + 1) - (many.cumsum() - many).repeat(many)
    rate = _TICKS / (last - first)
    ticks = ((old - first) * rate).repeat(many) + number * ((new - old) / many * rate).repeat(many)
    return np.sort(codes | np.clip(ticks, 0, _TICKS - 1).astype(np.int64) << shift)


def _pixel_bits(pixels: int) -> int:
    return (2 * pixels - 1).bit_length()


def _fields(codes: NDArray[np.int64], pixels: int) -> tuple[NDArray[np.int64], ...]:
    shift = _pixel_bits(pixels)
    return (
        codes >> shift + _TICKS.bit_length() - 1,
        codes >> shift & _TICKS - 1,
        codes & 2**shift - 1,
    )
