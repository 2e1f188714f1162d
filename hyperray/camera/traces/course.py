"""The one smooth flight along a trace, which commands and datasets share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.camera.clock import SECOND, Stamps
from hyperray.camera.traces.trace import Trace, level_angles, level_turns
from hyperray.core.poses import Floats
from hyperray.core.rigid import compose, invert, multiply, quaternion_of, rotation_vector_of

_STRAY = 0.019  # of a leg: under 2% by more than the samples of a leg can miss
_SPLINE_SHARE = 0.75  # of that, for one end of a leg, which leaves some for a corner at the other
_SHARES = np.arange(1, 12) / 12
# A recording's legs may be as short as its noise, or as its turning points make them. They may
# stray by these metres and radians, and run ahead or behind by ten times as much.
_RECORDED_GAP, _SLACK_METRES, _SLACK_RADIANS = 0.125, 0.001, 0.002
_PEAK = 16 / 81  # of the first weight in _weights


class Course:
    """Passes through each pose at its stamp, with no jump in velocity or acceleration.

    It is the cubic spline wherever that keeps within 2% of a leg of the straight line. Other legs
    are straight, and bend only close to their ends. The body rests before it, and after it.

    mount: the pose, on the trace's body, of the body that `at` gives.
    """

    def __init__(self, trace: Trace, mount: Floats | None = None) -> None:
        assert trace.stamps is not None
        stamps, rows = np.unique(trace.stamps, return_index=True)
        self.start, self.end = int(stamps[0]), int(stamps[-1])
        if len(rows) == 1:
            stamps, rows = stamps[0] + np.array([0, SECOND]), rows.repeat(2)
        poses = trace.poses[rows]
        flips = np.einsum("ij,ij->i", poses[1:, 3:], poses[:-1, 3:]) < 0
        poses[1:, 3:] *= np.where(np.cumsum(flips) % 2, -1, 1)[:, None]
        self._straight, self._stamps, self._mount = Trace(poses, stamps), stamps, mount
        self._places = _Bends(stamps, np.diff(poses[:, :3], axis=0), _SLACK_METRES)
        # Yaw and dip bend apart, so that a level horizon stays level.
        level, angles = level_angles(poses[:, 3:])
        self._angles = np.unwrap(angles, axis=0) if level.all() else None
        if self._angles is None:
            turns = rotation_vector_of(compose(poses[1:], invert(poses[:-1]))[:, 3:])
        else:
            turns = np.diff(self._angles, axis=0)
        self._turns = _Bends(stamps, turns, _SLACK_RADIANS)

    def at(self, stamps: ArrayLike) -> Floats:
        """(N, 7) poses at (N,) nanosecond stamps."""
        wanted = np.clip(stamps, self.start, self.end)
        poses = self._straight.at(wanted)
        legs = (np.searchsorted(self._stamps, wanted, "right") - 1).clip(0, len(self._stamps) - 2)
        since, until = wanted - self._stamps[legs], self._stamps[legs + 1] - wanted
        poses[:, :3] += self._places.offsets(legs, since / SECOND, until / SECOND)
        turns = self._turns.offsets(legs, since / SECOND, until / SECOND)
        if self._angles is None:
            poses[:, 3:] = multiply(quaternion_of(turns), poses[:, 3:])
        else:
            first, last = self._angles[legs], self._angles[legs + 1]
            angles = first + (last - first) * (since / (since + until))[:, None]
            poses[:, 3:] = level_turns(angles + turns, poses[:, 3:])
        return poses if self._mount is None else compose(poses, self._mount)


class _Ends(NamedTuple):
    """How each leg leaves its straight line at one of its ends, in time away from that end."""

    velocities: Floats  # beyond the leg's own
    accelerations: Floats
    seconds: Floats  # until it is back on the line

    def offsets(self, legs: Stamps | slice, away: Floats) -> Floats:
        seconds = self.seconds[legs, None]
        first, second = _weights(np.minimum(away[:, None] / seconds, 1))
        return seconds * (
            first * self.velocities[legs] + second * seconds * self.accelerations[legs]
        )


class _Bends:
    """What to add to steady motion along (N - 1, D) legs to make it smooth."""

    def __init__(self, stamps: Stamps, legs: Floats, slack: float) -> None:
        from scipy.interpolate import CubicSpline

        gaps, times = np.diff(stamps) / SECOND, (stamps - stamps[0]) / SECOND
        steady = legs / gaps[:, None]
        slacks = slack * (gaps <= _RECORDED_GAP)
        room = np.maximum(_STRAY * np.linalg.norm(legs, axis=1), slacks) + 1e-30

        spline = CubicSpline(times, np.cumsum(np.pad(legs, ((1, 0), (0, 0))), axis=0))
        velocities, accelerations = spline(times, 1), spline(times, 2)
        self._starts = _Ends(velocities[:-1] - steady, accelerations[:-1], gaps)
        self._stops = _Ends(steady - velocities[1:], accelerations[1:], gaps)
        corners = self._corners(legs, room, np.maximum(room, 10 * slacks))

        # At a corner the leg with more room takes more of the turn, which evens the two out.
        weights = np.sqrt(room)[:, None]
        before, after = np.r_[0, : len(legs)], np.r_[: len(legs), len(legs) - 1]
        share = weights[before] / (weights[before] + weights[after])
        compromise = steady[before] + share * (steady[after] - steady[before])
        velocities[corners], accelerations[corners] = compromise[corners], 0

        shorter = np.minimum(room[before], room[after]) + 1e-9

        def ends(excess: Floats, own: slice, other: slice) -> _Ends:
            allowed = room * np.where(corners[other], 0.5, 1 - _SPLINE_SHARE)
            # A swing to this leg's side overshoots the leg beside it, which may be far shorter.
            sideways = _aside(excess, legs, -np.inf, np.inf) / shorter[own]
            haste = _PEAK * np.maximum(np.linalg.norm(excess, axis=1) / allowed, sideways)
            seconds = np.where(corners[own], 1 / np.maximum(haste, 1 / gaps), gaps)
            return _Ends(excess, accelerations[own], seconds)

        self._starts = ends(velocities[:-1] - steady, np.s_[:-1], np.s_[1:])
        self._stops = ends(steady - velocities[1:], np.s_[1:], np.s_[:-1])

    def offsets(self, legs: Stamps, since: Floats, until: Floats) -> Floats:
        return self._starts.offsets(legs, since) + self._stops.offsets(legs, until)

    def _corners(self, legs: Floats, room: Floats, lag: Floats) -> NDArray[np.bool_]:
        """The poses beside which the spline strays. Each end is tried alone too, since the other
        may become a corner.
        """
        gaps, corners = self._starts.seconds, np.zeros(len(legs) + 1, bool)

        def stray(offsets: Floats, share: float) -> Floats:
            aside = _aside(offsets, legs, -share, 1 - share)
            worst: Floats = np.maximum(aside / room, np.linalg.norm(offsets, axis=1) / lag)
            return worst

        for share in _SHARES:
            first = self._starts.offsets(np.s_[:], share * gaps)
            last = self._stops.offsets(np.s_[:], (1 - share) * gaps)
            together = stray(first + last, share) > 1
            corners[:-1] |= together | (stray(first, share) > _SPLINE_SHARE)
            corners[1:] |= together | (stray(last, share) > _SPLINE_SHARE)
        return corners


def _aside(points: Floats, legs: Floats, low: float, high: float) -> Floats:
    """How far each point is from its leg, between these shares of it."""
    along = (points * legs).sum(axis=1) / np.maximum((legs**2).sum(axis=1), 1e-60)
    return np.asarray(np.linalg.norm(points - along.clip(low, high)[:, None] * legs, axis=1))


def _weights(shares: Floats) -> tuple[Floats, Floats]:
    """Quintic Hermite's, of a velocity and of an acceleration at the start."""
    fading = shares * (1 - shares) ** 3
    return fading * (1 + 3 * shares), fading * shares / 2
