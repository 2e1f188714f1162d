"""Simulated time, in whole nanoseconds. A stamp follows from its index alone, so none drifts."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import real_number
from hyperray.core.errors import LimitError

Stamps = NDArray[np.int64]

SECOND = 10**9
MAX_STAMP = 46 * 10**17  # differences of stamps fit in 64 bits
MAX_FRAMES = 10_000_000
RATE_RANGE = (0.01, 100_000.0)


def ticks(rate: float, start: int, end: int) -> Stamps:
    """The stamps from `start` up to but without `end`, of a sensor that first samples at zero."""
    period = _period(rate)
    first, stop = (math.ceil((edge - Fraction(1, 2)) / period) for edge in (start, end))
    return tick_stamps(rate, stop - first, first)


def tick_stamps(rate: float, count: int, first: int = 0) -> Stamps:
    """The stamps of `count` samples from sample `first`, each to the nearest nanosecond."""
    period = _period(rate)
    whole, part = divmod(period.numerator, period.denominator)
    offset, carry = divmod(first * period.numerator, period.denominator)
    steps = np.arange(checked_frame_count(count, rate), dtype=np.int64)
    rest = (2 * (carry + steps * part) + period.denominator) // (2 * period.denominator)
    return offset + steps * whole + rest


def checked_frame_count(count: int, fps: float) -> int:
    if count > MAX_FRAMES:
        raise LimitError(
            f"{count / fps:g} s at {fps:g} frames a second is past the limit "
            f"of {MAX_FRAMES:,} frames"
        )
    return count


def seconds_text(stamp: int) -> str:
    """With every digit: a float cannot hold an epoch's nanoseconds."""
    return f"{Decimal(int(stamp)).scaleb(-9):.9f}"


def _period(rate: float) -> Fraction:
    return SECOND / Fraction(real_number("rate", rate, *RATE_RANGE)).limit_denominator(100_000)
